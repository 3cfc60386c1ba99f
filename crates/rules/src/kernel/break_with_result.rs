//! `break` that carries a value out of a loop.

use stormglass_semantics::Node;
use stormglass_semantics::ir::*;

use crate::Diagnostic;
use crate::context::{Context, as_loop};
use crate::flow::Counted;
use crate::query::dispatch::Dispatch;

declare_rule! {
    /// A variable is set just before a `break`, and read after the loop.
    ///
    /// # Why
    /// When a loop can end in two ways, TornadoVM gives each variable the value from one of them on both paths. So
    /// after `if (match) { found = i; break; }` the variable is wrong wherever the loop ends without a match.
    /// The same holds if the `break` is under a further `if` or follows a `continue`, and for a variable that is updated
    /// both before and after the `break`. One that is updated only before it is wrong if the loop tests with `&&`, ends
    /// an arm of an `if` or a `switch`, or makes no trip, as `j < i` does in the first thread. Breaks that change
    /// nothing, stores to arrays, reading the loop's own counter afterwards and loops that are unrolled are all right.
    ///
    /// # How to fix
    /// Drop the `break` and end the loop through its condition: `for (int i = 0; i < n && found < 0; i++)`.
    BREAK_WITH_RESULT { name: "break-with-result", level: Warning, on_stmt: check }
}

fn check<'a>(cx: &Context<'a>, stmt: &'a Stmt) -> Option<Diagnostic> {
    let (StmtKind::Break(_) | StmtKind::Continue(_)) = stmt.kind else { return None };
    let [it @ Loop { parallel: None, .. }] = cx.loops_left_by(stmt)[..] else { return None };
    // A jump that skips code after the loop has a rule of its own.
    if cx.skips_more_than_a_break(stmt) {
        return None;
    }
    let span = cx.statement_of(it)?.span;
    let way_out = cx.way_out(it, stmt).filter(|_| cx.has_several_exits(it))?;
    let outlives = |assignment: &&Expr| {
        let local = assignment.assigned().and_then(Expr::local);
        local.is_some_and(|local| {
            !span.contains(cx.function().local(local).span)
                && cx.is_read_after(local, span)
                && !keeps_counter(cx, it, assignment, local)
        })
    };
    let mut in_branch = cx.live_in(way_out).filter_map(Node::expr).filter(outlives);
    let earlier_update = updated_before(cx, it, stmt).find(outlives);
    let always_wrong = in_branch
        .next()
        .or_else(|| replaced_on_the_way(cx, it, stmt).into_iter().find(outlives))
        .or_else(|| updated_on_both_sides(cx, it, stmt).find(outlives))
        .or_else(|| earlier_update.filter(|&update| joins_another_arm(cx, it, update)));
    let assignment = always_wrong.or_else(|| earlier_update.filter(|_| cx.may_be_empty(it)))?;
    let when = if always_wrong.is_some() { "a loop with this `break`" } else { "this loop, if it makes no trip" };
    let name = cx.quote(assignment.assigned()?.span);
    let diagnostic = Diagnostic::new(stmt.span, format!("`{name}` has a wrong value on the device after {when}"))
        .related(assignment.span, "this value differs from the one at the loop's other exit")
        .why("TornadoVM gives a variable the value from one exit of a loop on all paths")
        .help("drop the `break`, and end the loop through its condition");
    cx.survival(it).report(diagnostic)
}

/// In `n = limit; for (k = 0; k < limit; k++) if (...) { n = k; break; }`, both exits give the counter's value.
fn keeps_counter<'a>(cx: &Context<'a>, it: &'a Loop, assignment: &Expr, local: LocalId) -> bool {
    let (ExprKind::Assign { value, .. }, Some(counted)) = (&assignment.kind, Counted::of(cx.frame(), it)) else {
        return false;
    };
    let initial = cx.frame().definition(local, it.header);
    let starts_at_bound =
        initial.zip(counted.test).is_some_and(|(initial, (_, bound))| initial.shape() == bound.shape());
    value.local() == Some(counted.counter) && starts_at_bound
}

/// The assignments that every path to the `break` passes, and whose value goes on changing on trips that do not
/// make them: those under a condition, as in `if (d < best) { best = d; if (d == 0) break; }`, and copies of the counter.
fn replaced_on_the_way<'a>(cx: &Context<'a>, it: &'a Loop, stmt: &Stmt) -> Vec<&'a Expr> {
    let counter = it.counted().map(|counted| counted.counter);
    let mut blocks = vec![(&it.body, false)];
    for parent in cx.parents.iter().filter_map(|parent| parent.stmt()).filter(|parent| parent.span > it.header) {
        if let StmtKind::If { condition, then, otherwise } = &parent.kind {
            let arm = if then.iter().any(|it| it.span.contains(stmt.span)) { then } else { otherwise };
            blocks.push((arm, cx.value(condition).stage.is_runtime()));
        }
    }
    let mut found = Vec::new();
    for (block, mut is_conditional) in blocks {
        for earlier in block.iter().take_while(|it| !it.span.contains(stmt.span)) {
            is_conditional |= cx.may_skip_trip(it, earlier);
            let StmtKind::Expr(assignment @ Expr { kind: ExprKind::Assign { value, .. }, .. }) = &earlier.kind else {
                continue;
            };
            let copied = value.without_conversions().local();
            if (is_conditional && (copied.is_some() || value.constant().is_some()))
                || (copied.is_some() && copied == counter)
            {
                found.push(assignment);
            }
        }
    }
    found
}

/// The assignments before the statement that holds the `break`.
fn updated_before<'a>(cx: &Context<'a>, it: &'a Loop, stmt: &Stmt) -> impl Iterator<Item = &'a Expr> + use<'a> {
    let before = it.body.iter().position(|outer| outer.span.contains(stmt.span));
    cx.live_in(&it.body[..before.unwrap_or(0)]).filter_map(Node::expr)
}

/// Whether a loop ends an arm of an `if` or a `switch`, so that its exits and the other arm meet in one place with the
/// updated value.
fn joins_another_arm<'a>(cx: &Context<'a>, it: &'a Loop, update: &Expr) -> bool {
    let Some(at) = cx.parents.iter().position(|&parent| as_loop(parent).is_some_and(|own| own.label == it.label))
    else {
        return false;
    };
    let (outside, local) = (Context { parents: &cx.parents[..at], ..*cx }, update.assigned().and_then(Expr::local));
    let (Some(choice), Some(stmt), Some(local)) = (outside.parent(), cx.parents[at].stmt(), local) else {
        return false;
    };
    let rest = Vec::from_iter(outside.following(stmt).iter().map(Node::Stmt));
    (cx.is_branch(choice) || Dispatch::at(&outside, choice).is_some())
        && !cx.has_pinned(&rest)
        && cx.is_read_after(local, choice.span())
}

/// The assignments before the `break` whose variable is assigned again after it, or that come after another exit.
fn updated_on_both_sides<'a>(cx: &Context<'a>, it: &'a Loop, stmt: &Stmt) -> impl Iterator<Item = &'a Expr> + use<'a> {
    let at = it.body.iter().position(|outer| outer.span.contains(stmt.span)).unwrap_or(0);
    let (after, end) =
        (it.body.get(at).map_or(0, |it| it.span.range.end), it.body.last().map_or(0, |it| it.span.range.end));
    let (frame, first_exit) = (cx.frame(), cx.exits(it).next().map(|exit| exit.span));
    let has_two_tests = it.condition.as_ref().is_some_and(|test| cx.is_two_tests(test));
    updated_before(cx, it, stmt).filter(move |expr| {
        let Some(local) = expr.assigned().and_then(Expr::local) else { return false };
        let is_assigned_later = frame.writes(local, after).first().is_some_and(|write| write.range.start < end);
        is_assigned_later || has_two_tests || first_exit.is_some_and(|exit| exit < expr.span)
    })
}
