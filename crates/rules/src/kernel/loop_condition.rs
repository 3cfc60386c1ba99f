//! Loops whose first branch is not their exit.

use stormglass_semantics::ir::*;
use stormglass_semantics::{Node, Span, Type};

use crate::context::{Context, as_loop};
use crate::query::exits::leaves;
use crate::query::loops::Survival;
use crate::{Diagnostic, Level};

declare_rule! {
    /// The first branch in a loop is not a way out of it, as in `while (a || b)`.
    ///
    /// # Why
    /// TornadoVM takes a loop's first branch for its exit. Where that is the left side of `||`, the first half of
    /// `if (a && b) break;` in a `while (true)`, or an ordinary `if` at the top of a `do` loop, the kernel gives wrong
    /// results or hangs. `a && b` in the condition is right. A `?:` or a helper that branches counts too if it comes
    /// before the exit test, as in `while (inside(x))`; that is a warning, since the compiler removes some such branches.
    /// So do a `switch`, and an inner loop that tests with `&&`. Any other inner loop counts if the outer one has two
    /// exits, is followed by a branch, or lies in a helper or in a loop that is unrolled.
    ///
    /// # How to fix
    /// Write `a | b`, which has no branch, or move the exit test to the top of the loop.
    LOOP_CONDITION { name: "loop-condition", level: Error, on_stmt: check }
}

fn check<'a>(cx: &Context<'a>, stmt: &'a Stmt) -> Option<Diagnostic> {
    let StmtKind::Loop(it) = &stmt.kind else { return None };
    let own_test = it.condition.as_ref().filter(|condition| cx.value(condition).truth().is_none());
    let diagnostic = match own_test.filter(|_| it.tests_first) {
        Some(test) => split_test(cx, test, false).or_else(|| hidden_branch(cx, first_operand(test))),
        None => before_first_test(cx, it).or_else(|| match first_test(cx, it) {
            Some((test, exits_if)) => split_test(cx, test, exits_if),
            None => ordinary_branch(cx, it)
                .or_else(|| leading_structure(cx, it, stmt))
                .or_else(|| split_test(cx, own_test?, false)),
        }),
    };
    let diagnostic = diagnostic.filter(|_| has_effect(cx, it, stmt.span))?;
    // Inside a loop that computes nothing, wrong values do no harm, though the kernel may still hang.
    let is_idle = |&outer: &Node<'a>| as_loop(outer).is_some_and(|it| !has_effect(cx, it, outer.span()));
    cx.survival(it).report(diagnostic.error_if(!cx.parents.iter().any(is_idle)))
}

fn first_operand(test: &Expr) -> &Expr {
    match &test.kind {
        ExprKind::Binary(BinaryOp::And | BinaryOp::Or, first, _) | ExprKind::Unary(UnaryOp::Not, first) => {
            first_operand(first)
        }
        _ => test,
    }
}

/// A branch hidden in the plain statements that a `do` or `while (true)` loop starts with.
fn before_first_test<'a>(cx: &Context<'a>, it: &'a Loop) -> Option<Diagnostic> {
    let plain = it.body.iter().map_while(|stmt| match &stmt.kind {
        StmtKind::Expr(expr) => Some(Some(expr)),
        StmtKind::Declare(_, value) => Some(value.as_ref()),
        _ => None,
    });
    plain.flatten().find_map(|expr| hidden_branch(cx, expr))
}

/// A `?:`, or a call of a method that branches.
fn hidden_branch<'a>(cx: &Context<'a>, within: &'a Expr) -> Option<Diagnostic> {
    let enters_branch = |expr: &Expr| {
        let mut helpers = cx.frame().entered_by(expr).iter().map(|&frame| cx.in_frame(frame));
        helpers.any(|cx| cx.live_nodes().take_while(|&node| as_loop(node).is_none()).any(|node| cx.is_branch(node)))
    };
    let is_choice = |expr: &Expr| {
        matches!(expr.kind, ExprKind::Conditional(..) | ExprKind::Call(_)) && cx.is_branch(Node::Expr(expr))
    };
    let branch = within.parts().find(|&expr| is_choice(expr) || enters_branch(expr))?;
    let what = format!("a loop that branches in `{}` before its exit test", cx.quote(branch.span));
    let help = "test a variable at the top of the loop, and compute it before the loop and at the end of each trip";
    Some(miscompiled(branch.span, &what).help(help).fault("loop-condition/branch").at_most(Level::Warning))
}

/// Graal removes a loop that computes nothing.
fn has_effect<'a>(cx: &Context<'a>, it: &'a Loop, span: Span) -> bool {
    let acts = |expr: &Expr| {
        expr.ty == Type::Void
            || !cx.frame().entered_by(expr).is_empty()
            || expr.assigned().is_some_and(|it| it.local().is_none())
    };
    let returns = |stmt: &Stmt| matches!(stmt.kind, StmtKind::Return(_));
    cx.live_in(&it.body).any(|node| node.expr().is_some_and(acts) || node.stmt().is_some_and(returns))
        || it.assigned_locals().into_iter().any(|local| cx.is_read_after(local, span))
}

/// The first `if` of the body that the device has to decide.
fn first_branch<'a>(cx: &Context<'a>, it: &'a Loop) -> Option<(&'a Expr, &'a Block, &'a Block)> {
    for stmt in &it.body {
        match &stmt.kind {
            StmtKind::If { condition, then, otherwise } if cx.is_branch(Node::Stmt(stmt)) => {
                return Some((condition, then, otherwise));
            }
            StmtKind::Loop(inner) if cx.survival(inner) == Survival::Unrolled => {
                if let Some(branch) = first_branch(cx, inner) {
                    return Some(branch);
                }
            }
            StmtKind::Loop(_) | StmtKind::Switch(_) => break,
            _ => {}
        }
    }
    None
}

/// The condition of a first `if` that leaves the loop, with the value that makes it leave.
fn first_test<'a>(cx: &Context<'a>, it: &'a Loop) -> Option<(&'a Expr, bool)> {
    let (condition, then, otherwise) = first_branch(cx, it)?;
    let exits = |block: &Block| block.last().is_some_and(|last| leaves(it, last));
    (exits(then) || exits(otherwise)).then(|| (condition, exits(then)))
}

/// A test whose first operand cannot decide on its own to leave the loop.
fn split_test(cx: &Context<'_>, test: &Expr, exits_if: bool) -> Option<Diagnostic> {
    match &test.kind {
        ExprKind::Unary(UnaryOp::Not, inner) => split_test(cx, inner, !exits_if),
        ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), left, _) if (*op == BinaryOp::Or) == exits_if => {
            split_test(cx, left, exits_if)
        }
        ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), left, right) => {
            let is_runtime = |side: &Expr| cx.value(side).stage.is_runtime();
            let (long, short) = (op.symbol(), &op.symbol()[1..]);
            (is_runtime(left) && is_runtime(right)).then(|| {
                miscompiled(test.span, &format!("a loop that ends on a test with `{long}`"))
                    .help(format!("write `{short}` in place of `{long}`"))
                    .fix(cx.without_short_circuit(test))
            })
        }
        _ => None,
    }
}

fn ordinary_branch<'a>(cx: &Context<'a>, it: &'a Loop) -> Option<Diagnostic> {
    let (condition, ..) = first_branch(cx, it)?;
    Some(
        miscompiled(condition.span, "a loop whose first branch is not its exit")
            .help("move the loop's exit test before this `if`")
            .fault("loop-condition/branch"),
    )
}

/// A `switch` or an inner loop before the first exit. TornadoVM then finds no end of the loop, and emits the code after it
/// only up to the next place where paths split or meet.
fn leading_structure<'a>(cx: &Context<'a>, it: &'a Loop, stmt: &'a Stmt) -> Option<Diagnostic> {
    let first = it.body.iter().find(|it| matches!(it.kind, StmtKind::Loop(_) | StmtKind::Switch(_)))?;
    let help = "test a variable at the top of the loop, as in `while (again)`";
    let diagnostic = |what: &str| {
        miscompiled(cx.keyword(first.span), &format!("a loop with {what} before its exit test"))
            .help(help)
            .fault("loop-condition/branch")
            .at_most(Level::Warning)
    };
    match &first.kind {
        StmtKind::Switch(switch) => cx.value(&switch.subject).stage.is_runtime().then(|| diagnostic("a `switch`")),
        StmtKind::Loop(inner) => {
            let after = Vec::from_iter(cx.following(stmt).iter().map(Node::Stmt));
            let stays = |cx: Context<'a>, node| as_loop(node).is_some_and(|it| cx.survival(it) == Survival::Stays);
            let is_repeated = |outer: &'a Loop| cx.survival(outer) < Survival::IfLong;
            let is_cut = cx.has_several_exits(it)
                || !cx.is_entry()
                || cx.loops().any(is_repeated)
                || it.condition.as_ref().is_some_and(|test| cx.is_branch(Node::Expr(test)))
                || cx.inlined(&after).any(|(cx, node)| cx.is_branch(node) || stays(cx, node));
            let splits_test = |it: &'a Loop| {
                let test = it.condition.as_ref().map(|it| &it.kind);
                matches!(test, Some(ExprKind::Binary(BinaryOp::And, _, second)) if cx.value(second).stage.is_runtime())
            };
            let survivals = cx.live_in(std::slice::from_ref(first)).filter_map(as_loop).map(|it| cx.survival(it));
            match survivals.max()?.report(diagnostic("an inner loop")) {
                None => splits_test(inner).then(|| diagnostic("a branch in an inner loop")),
                report => report.filter(|_| is_cut),
            }
        }
        _ => None,
    }
}

fn miscompiled(span: Span, what: &str) -> Diagnostic {
    Diagnostic::new(span, format!("{what} gives wrong results or hangs on the device"))
        .why("TornadoVM takes the first branch in a loop for the loop's exit")
}
