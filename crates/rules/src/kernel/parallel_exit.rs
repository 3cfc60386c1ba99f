//! Early exits from `@Parallel` loops.

use stormglass_semantics::ir::{BinaryOp, Expr, ExprKind, Stmt, StmtKind};

use crate::Diagnostic;
use crate::context::Context;
use crate::flow::Stage;

declare_rule! {
    /// A `break` or `return` leaves a `@Parallel` loop.
    ///
    /// # Why
    /// Each iteration is a thread of its own, and leaving the loop ends only that thread. The later iterations, which
    /// Java would skip, still run. A guard such as `if (i >= n) return;` holds for all of those too, and is fine.
    ///
    /// # How to fix
    /// Write `continue` if only this iteration should stop. Otherwise find the stopping point first, in another task.
    PARALLEL_EXIT { name: "parallel-exit", level: Warning, applies: Always, on_stmt: check }
}

fn check<'a>(cx: &Context<'a>, stmt: &'a Stmt) -> Option<Diagnostic> {
    let (StmtKind::Break(_) | StmtKind::Return(_)) = stmt.kind else { return None };
    let it = *cx.loops_left_by(stmt).first().filter(|it| it.parallel.is_some())?;
    let holds_for_some = |condition: &Expr| match cx.value(condition).stage {
        Stage::Data => true,
        Stage::Thread => matches!(condition.kind, ExprKind::Binary(BinaryOp::Eq, ..)),
        _ => false,
    };
    cx.conditions_in(it).any(holds_for_some).then(|| {
        Diagnostic::new(stmt.span, "this ends one thread on the device, not the whole `@Parallel` loop")
            .why("the later iterations are other threads, and they still run")
            .help("write `continue` if that is what you mean, or find the stopping point in an earlier task")
    })
}
