//! Branches on the way to a reduction's update.

use stormglass_semantics::ir::*;
use stormglass_semantics::{Node, Prim, Span};

use crate::Diagnostic;
use crate::context::{Context, as_loop};
use crate::query::branches::condition_of;
use crate::query::inlined::Inlined;

declare_rule! {
    /// The update of a `@Reduce` array comes after a branch on bits, such as `i % 2 == 0 ? 1f : -1f`, or after two
    /// branches.
    ///
    /// # Why
    /// TornadoVM walks back from the update to find where its loop starts, and expects at most one branch on the way,
    /// with a plain comparison. Graal makes a test of bits of `(x & 4) != 0` and of `x % 2 == 0`, and the task is then
    /// refused. A branch in a helper counts. A choice between two integer constants is no branch, unless it becomes a
    /// `float`.
    ///
    /// # How to fix
    /// Compute with the condition, as in `(1 - 2 * (i & 1)) * x` or `(x > 0 ? 1 : 0) * x`. Or compute the terms into an
    /// array in one task, and reduce that array in the next.
    REDUCTION_BRANCH { name: "reduction-branch", level: Error, on_expr: check }
}

fn check<'a>(cx: &Context<'a>, expr: &'a Expr) -> Option<Diagnostic> {
    let (_, it) = cx.placed_store(expr)?;
    let code = it.body.iter().take_while(|stmt| stmt.span.range.start <= expr.span.range.start);
    let mut walk = Walk { forks: Vec::new(), fuel: MOST_NODES };
    for stmt in code {
        walk.visit(cx, Node::Stmt(stmt), DEEPEST)?;
    }
    let refused = |span: Span, what: &str| {
        Diagnostic::new(span, format!("a reduction does not compile for the device after {what}"))
            .why("between the loop's start and the update, TornadoVM allows one branch, with a plain comparison")
            .help("compute with the condition, as in `(x > 0 ? 1 : 0) * x`, or compute the terms in another task")
    };
    match walk.forks[..] {
        [.., Some((_, first)), Some((_, second))] => {
            let diagnostic = refused(second.span, "two branches").related(first.span, "this is the first");
            Some(diagnostic.fault("reduction-branch/second").error_if(false))
        }
        [.., Some((cx, test))] => tests_bits(&cx, test).then(|| refused(test.span, "a branch on bits")),
        _ => None,
    }
}

/// In helpers.
const DEEPEST: u32 = 4;
const MOST_NODES: u32 = 5_000;

/// Finds the outermost branches and loops of some code, in the order in which they run.
struct Walk<'a> {
    /// The test of each branch, or `None` for a loop.
    forks: Vec<Option<(Context<'a>, &'a Expr)>>,
    fuel: u32,
}

impl<'a> Walk<'a> {
    /// `None` if the code is too long to follow.
    fn visit(&mut self, cx: &Context<'a>, node: Node<'a>, depth: u32) -> Option<()> {
        self.fuel = self.fuel.checked_sub(1)?;
        if cx.frame().guard(node).is_none() {
            return Some(());
        }
        let test = branch_test(cx, node);
        if test.is_some() || as_loop(node).is_some() {
            self.forks.push(test.map(|test| (*cx, test)));
            return Some(());
        }
        let mut children = Vec::new();
        node.push_children(&mut children);
        for child in children {
            self.visit(cx, child, depth)?;
        }
        if let (Some(&[frame]), 1..) = (node.expr().map(|call| cx.frame().entered_by(call)), depth) {
            let helper = cx.in_frame(frame);
            let is_return = |node: Node<'_>| node.stmt().is_some_and(|it| matches!(it.kind, StmtKind::Return(_)));
            for stmt in &helper.function().body {
                self.visit(&helper, Node::Stmt(stmt), depth - 1)?;
                // The rest of the helper is an arm of this branch.
                if Node::Stmt(stmt).descendants().any(is_return) {
                    break;
                }
            }
        }
        Some(())
    }
}

fn branch_test<'a>(cx: &Context<'a>, node: Node<'a>) -> Option<&'a Expr> {
    match node {
        // javac converts each side of a `?:` by itself, and a choice between floats stays a branch.
        Node::Expr(Expr { kind: ExprKind::Convert(choice), ty, .. }) if ty.prim().is_some_and(Prim::is_floating) => {
            condition_of(Node::Expr(choice)).filter(|test| cx.value(test).stage.is_runtime())
        }
        _ => condition_of(node).filter(|_| cx.is_branch(node)),
    }
}

fn tests_bits<'a>(cx: &Context<'a>, test: &'a Expr) -> bool {
    let test = Inlined::new(cx, test);
    let Some((BinaryOp::Eq | BinaryOp::Ne, bits, zero)) = test.expr.operation() else { return false };
    let bits = test.part(bits);
    let is_mask = match bits.expr.operation() {
        Some((BinaryOp::Rem, _, modulus)) => bits.cx.value(modulus).integer().is_some_and(|it| it.count_ones() == 1),
        operation => matches!(operation, Some((BinaryOp::BitAnd, ..))),
    };
    is_mask && test.cx.value(zero).integer() == Some(0)
}
