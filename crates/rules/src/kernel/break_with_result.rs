//! `break` that carries a value out of a loop.

use stormglass_semantics::Node;
use stormglass_semantics::ir::{Expr, Loop, Stmt, StmtKind};

use crate::Diagnostic;
use crate::context::Context;

declare_rule! {
    /// A variable is set just before a `break`, and read after the loop.
    ///
    /// # Why
    /// When a loop can end in two ways, TornadoVM gives each variable the value from one of them on both paths. So
    /// after `if (match) { found = i; break; }` the variable is wrong either way. The same holds for a variable that is
    /// updated both before and after the `break`. Breaks that change nothing, stores to arrays, reading the loop's own
    /// counter afterwards and loops that are unrolled are all right.
    ///
    /// # How to fix
    /// Drop the `break` and end the loop through its condition: `for (int i = 0; i < n && found < 0; i++)`.
    BREAK_WITH_RESULT { name: "break-with-result", level: Error, applies: OpenCl, on_stmt: check }
}

fn check<'a>(cx: &Context<'a>, stmt: &'a Stmt) -> Option<Diagnostic> {
    let StmtKind::Break(label) = stmt.kind else { return None };
    let it = cx.loops().next().filter(|it| it.label == label && it.parallel.is_none())?;
    let span = cx.statement_of(it)?.span;
    if !cx.condition_stage_in(it).is_runtime() || !cx.has_several_exits(it) {
        return None;
    }
    let outlives = |assignment: &&Expr| {
        let local = assignment.assigned().and_then(Expr::local);
        local.is_some_and(|local| !span.contains(cx.function().local(local).span) && cx.is_read_after(local, span))
    };
    let mut in_branch = cx.live_in(cx.siblings(stmt)).filter_map(Node::expr).filter(outlives);
    let assignment = in_branch.next().or_else(|| updated_on_both_sides(cx, it, stmt).find(outlives))?;
    let name = cx.quote(assignment.assigned()?.span);
    let diagnostic =
        Diagnostic::new(stmt.span, format!("`{name}` has a wrong value on the device after a loop with this `break`"))
            .related(assignment.span, "this value differs from the one at the loop's other exit")
            .why("TornadoVM gives a variable the value from one exit of a loop on all paths")
            .help("drop the `break`, and end the loop through its condition");
    cx.survival(it).report(diagnostic)
}

/// The assignments before the `break` whose variable is assigned again after it.
fn updated_on_both_sides<'a>(cx: &Context<'a>, it: &'a Loop, stmt: &Stmt) -> impl Iterator<Item = &'a Expr> + use<'a> {
    let at = it.body.iter().position(|outer| outer.span.contains(stmt.span)).unwrap_or(0);
    let assigned =
        |block| cx.live_in(block).filter_map(Node::expr).filter_map(|expr| Some((expr, expr.assigned()?.local()?)));
    let later: Vec<_> = assigned(&it.body[at + 1..]).map(|(_, local)| local).collect();
    assigned(&it.body[..at]).filter(move |(_, local)| later.contains(local)).map(|(expr, _)| expr)
}
