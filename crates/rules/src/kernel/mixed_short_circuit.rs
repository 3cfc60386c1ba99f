//! Values that are chosen by both `&&` and `||`.

use stormglass_semantics::ir::*;
use stormglass_semantics::{Node, Prim, Span};

use crate::Diagnostic;
use crate::context::Context;
use crate::query::selection::{FALSE, Outcome, Selection, Selector, TRUE};

declare_rule! {
    /// A test that mixes `&&` and `||` gives a `boolean`, or chooses between two integer constants.
    ///
    /// # Why
    /// Graal compiles `a || (b && c) ? 1 : 0` and `return a && (b || c);` without branches, and needs the opposite of
    /// the inner test for that. TornadoVM gets that opposite wrong, so the value is wrong for most inputs. The inner
    /// test may also be in a `boolean` variable or a helper, or follow `if (a) return false;`. A test that chooses
    /// between computed values or guards a store is right, and so is one whose later operands read an array.
    /// `(a && b) || (c && d)` has the same fault. It escapes it only now and then, where `a` decides `c`.
    ///
    /// # How to fix
    /// Write `&` and `|` in place of `&&` and `||`.
    MIXED_SHORT_CIRCUIT { name: "mixed-short-circuit", level: Warning, on_expr: expression, on_stmt: statement }
}

fn expression<'a>(cx: &Context<'a>, expr: &'a Expr) -> Option<Diagnostic> {
    match &expr.kind {
        ExprKind::Conditional(test, then, otherwise) if !is_made_floating(cx) => {
            let selector = Selector::new(cx);
            check(cx, test, selector.arm(then), selector.arm(otherwise))
        }
        ExprKind::Binary(BinaryOp::And | BinaryOp::Or, ..) if is_value(cx, expr) => check(cx, expr, TRUE, FALSE),
        _ => None,
    }
}

/// javac converts each side of a `?:` by itself, and a choice between floats stays a branch.
fn is_made_floating(cx: &Context<'_>) -> bool {
    let parent = cx.parent().and_then(Node::expr);
    parent.is_some_and(|it| matches!(it.kind, ExprKind::Convert(_)) && it.ty.prim().is_some_and(Prim::is_floating))
}

/// Whether it is a whole test whose result is kept, and not just branched on.
fn is_value(cx: &Context<'_>, test: &Expr) -> bool {
    let is_negation = |node: &&Node<'_>| node.expr().is_some_and(|it| matches!(it.kind, ExprKind::Unary(..)));
    match cx.parents.iter().rfind(|parent| !is_negation(parent)) {
        Some(Node::Expr(Expr { kind: ExprKind::Binary(BinaryOp::And | BinaryOp::Or, ..), .. })) => false,
        Some(Node::Expr(Expr { kind: ExprKind::Conditional(own, ..), .. })) => !own.span.contains(test.span),
        Some(Node::Stmt(stmt)) => !matches!(stmt.kind, StmtKind::If { .. } | StmtKind::Loop(_)),
        _ => true,
    }
}

fn statement<'a>(cx: &Context<'a>, stmt: &'a Stmt) -> Option<Diagnostic> {
    let selector = Selector::new(cx);
    match &stmt.kind {
        StmtKind::If { condition, then, otherwise } => {
            let (local, after) = match &then.last()?.kind {
                StmtKind::Return(Some(_)) => (None, selector.block(cx.following(stmt), None, Selection::Other)),
                StmtKind::Expr(Expr { kind: ExprKind::Assign { target, .. }, .. }) => {
                    let before = cx.frame().definition(target.local()?, cx.keyword(stmt.span));
                    (target.local(), before.map_or(Selection::Other, |value| selector.value(value)))
                }
                _ => return None,
            };
            check(cx, condition, selector.block(then, local, after), selector.block(otherwise, local, after))
        }
        StmtKind::Loop(it) if it.tests_first => {
            // TornadoVM also negates a test that leaves a loop when it holds. `loop-condition` reports a helper's `&&`.
            let ExprKind::Unary(UnaryOp::Not, test) = &it.condition.as_ref()?.kind else { return None };
            let is_helper = matches!(test.kind, ExprKind::Call(_));
            match selector.value(test) {
                Selection::Select { is_chain: true, if_true: Outcome::Known(1), .. } if is_helper => {
                    cx.survival(it).report(wrong(test.span))
                }
                _ => None,
            }
        }
        _ => None,
    }
}

fn check<'a>(cx: &Context<'a>, test: &'a Expr, then: Selection, otherwise: Selection) -> Option<Diagnostic> {
    let fails = |then, otherwise| {
        let mut selector = Selector::new(cx);
        selector.decide(test, then, otherwise);
        selector.negates_chain
    };
    if !fails(then, otherwise) {
        return None;
    }
    let is_own_fault = [then, otherwise].iter().all(|side| matches!(side, Selection::Constant(_)));
    Some(wrong(test.span).fix(cx.without_short_circuit(test).filter(|_| is_own_fault)))
}

fn wrong(span: Span) -> Diagnostic {
    Diagnostic::new(span, "this mix of `&&` and `||` gives a wrong value on the device")
        .why("TornadoVM negates the inner `&&` or `||` without negating its operands")
        .help("write `&` and `|` in place of `&&` and `||`")
}
