//! A needless test of a `@Parallel` index that TornadoVM takes for the loop's own.

use stormglass_semantics::ir::{BinaryOp, Expr, ExprKind};

use crate::Diagnostic;
use crate::context::Context;

declare_rule! {
    /// A `?:` tests the sign of a `@Parallel` index and something else, as in `i >= 0 && a < b ? 1 : 0`.
    ///
    /// # Why
    /// TornadoVM takes the number of threads from the first `<` that it finds on the index. Graal rebuilds such a `?:`,
    /// which can put `i < 0` first, and then no thread runs. The same test in an `if` is right, and so is one whose
    /// other half reads an array or has a constant. With another constant than 0 the results are right, but
    /// the kernel may run on only that many threads.
    ///
    /// # How to fix
    /// Remove the test. The index is never negative.
    INDEX_SIGN_TEST { name: "index-sign-test", level: Warning, on_expr: check }
}

fn check<'a>(cx: &Context<'a>, expr: &'a Expr) -> Option<Diagnostic> {
    let ExprKind::Conditional(condition, ..) = &expr.kind else { return None };
    let (BinaryOp::And | BinaryOp::Or, left, right) = condition.operation()? else { return None };
    let tests_sign = |test: &Expr| match cx.bounded(test) {
        Some((index, BinaryOp::Lt | BinaryOp::Ge, zero)) => {
            index.local().is_some_and(|it| cx.function().local(it).is_parallel) && cx.early_integer(zero) == Some(0)
        }
        _ => false,
    };
    let (test, other) = [(left, right), (right, left)].into_iter().find(|(test, _)| tests_sign(test))?;
    let (op, a, b) = other.operation()?;
    let compares_variables = op.is_comparison() && [a, b].iter().all(|it| cx.value(it).stage.is_runtime());
    (compares_variables && !cx.stays_in_place(other)).then(|| {
        Diagnostic::new(test.span, "this test can keep the whole kernel from running on the device")
            .why("TornadoVM takes it for the condition of the `@Parallel` loop, and starts no thread")
            .help("remove it, since the index is never negative")
    })
}
