//! An `if` with a loop in both arms.

use stormglass_semantics::Node;
use stormglass_semantics::ir::*;

use crate::Diagnostic;
use crate::context::{Context, as_loop};
use crate::flow::assigned_in;
use crate::query::loops::Survival;

declare_rule! {
    /// Both arms of an `if` have a loop that updates the same variable.
    ///
    /// # Why
    /// Where the arms meet, TornadoVM takes the variable's value from one of the loops on both paths. A loop in one arm
    /// only, and loops that only store to arrays, are right.
    ///
    /// # How to fix
    /// Run the two loops one after the other, each with the `if`'s condition, or its opposite, in its own.
    LOOP_IN_EACH_BRANCH { name: "loop-in-each-branch", level: Warning, applies: OpenCl, on_stmt: check }
}

fn check<'a>(cx: &Context<'a>, stmt: &'a Stmt) -> Option<Diagnostic> {
    let StmtKind::If { condition, then, otherwise } = &stmt.kind else { return None };
    let last_loop = |block: &'a Block| block.iter().rev().find_map(|stmt| as_loop(Node::Stmt(stmt)));
    let (first, second) =
        last_loop(then).zip(last_loop(otherwise)).filter(|_| cx.value(condition).stage.is_runtime())?;
    let in_second = assigned_in(second);
    let local = assigned_in(first).into_iter().find(|it| in_second.contains(it) && cx.is_read_after(*it, stmt.span))?;
    let name = &cx.function().local(local).name;
    let diagnostic = Diagnostic::new(
        condition.span,
        format!("`{name}` has a wrong value on the device after the loops in these two branches"),
    )
    .why("where the branches meet, TornadoVM takes the value from one loop on both paths")
    .help("run the loops one after the other, and put the condition into each loop's own");
    Survival::report(cx.survival(first).min(cx.survival(second)), diagnostic)
}
