//! Jumps from under two conditions.

use stormglass_semantics::Node;
use stormglass_semantics::ir::*;

use crate::Diagnostic;
use crate::context::{Context, as_loop};
use crate::query::branches::{condition_of, ends_in_jump};
use crate::query::loops::Survival;
use crate::query::paths::Paths;

declare_rule! {
    /// A `continue`, `return` or `break` stands under two conditions, near a loop.
    ///
    /// # Why
    /// In `if (a) { if (b) continue; }` two paths go on, and one jumps. If a loop or a `break` lies in that `if` or
    /// after it, TornadoVM takes the place where the two paths meet for the end of all three, so the code that the jump
    /// should skip still runs. A helper's `return` is such a jump too, and the outer `if` may be a `switch` with a loop
    /// in it.
    ///
    /// In a loop that is unrolled, TornadoVM instead copies the remaining trips into both paths. So with a `break` or a
    /// `return` under two conditions, under `&&` or after a `continue`, the kernel doubles with each trip, and from
    /// about 12 trips on it takes minutes to compile or never does. A `continue` under `||` gets there sooner.
    ///
    /// # How to fix
    /// Work out a `boolean` first and jump on that alone, or join the conditions with `&`.
    NESTED_JUMP { name: "nested-jump", level: Warning, on_stmt: check }
}

fn check<'a>(cx: &Context<'a>, stmt: &'a Stmt) -> Option<Diagnostic> {
    let innermost = cx.loops().next();
    match (&stmt.kind, innermost) {
        (StmtKind::Continue(label), Some(it)) if *label == it.label => ignored(cx, stmt, innermost),
        (StmtKind::Return(_), None) if !cx.is_entry() => ignored(cx, stmt, None),
        (StmtKind::Break(_), Some(it)) => doubling(cx, stmt, it),
        (StmtKind::Return(_), Some(it)) if !cx.is_entry() => doubling(cx, stmt, it),
        _ => None,
    }
}

/// The `if`s and switches around the current statement in its loop that the device decides and that have a way on,
/// innermost first. Each comes with its position among the parents.
fn forks<'a>(cx: &Context<'a>, jump: &Stmt) -> Vec<(usize, &'a Expr)> {
    let inside = cx.parents.iter().enumerate().rev().take_while(|(_, parent)| as_loop(**parent).is_none());
    let fork = |(at, parent): (usize, &Node<'a>)| {
        let condition = match &parent.stmt()?.kind {
            StmtKind::If { condition, then, otherwise } => {
                let other = if then.iter().any(|it| it.span.contains(jump.span)) { otherwise } else { then };
                Some(condition).filter(|_| !ends_in_jump(other))?
            }
            StmtKind::Switch(switch) if matches!(jump.kind, StmtKind::Continue(_)) => &switch.subject,
            _ => return None,
        };
        cx.value(condition).stage.is_runtime().then_some((at, condition))
    };
    inside.filter_map(fork).collect()
}

fn ignored<'a>(cx: &Context<'a>, jump: &'a Stmt, around: Option<&'a Loop>) -> Option<Diagnostic> {
    let &(at, condition) = forks(cx, jump).get(1)?;
    let outer = cx.parents[at].stmt()?;
    let after = Vec::from_iter(Context { parents: &cx.parents[..at], ..*cx }.following(outer).iter().map(Node::Stmt));
    let has_meeting = match &outer.kind {
        StmtKind::If { then, otherwise, .. } => {
            !ends_in_jump(then) && !ends_in_jump(otherwise) && cx.has_pinned(&after)
        }
        _ => !after.is_empty(),
    };
    if !has_meeting {
        return None;
    }
    // A switch still finds its own end if only the code after it has a loop.
    let rest = if matches!(outer.kind, StmtKind::If { .. }) { &after[..] } else { &[] };
    let code = [&[Node::Stmt(outer)], rest].concat();
    let loops =
        cx.inlined(&code).filter_map(|(cx, node)| Some(cx.survival(as_loop(node).filter(|it| it.parallel.is_none())?)));
    let left = around.filter(|it| it.parallel.is_none() && cx.has_exit(it, &code));
    let diagnostic =
        Diagnostic::new(jump.span, format!("the device ignores this `{}`", cx.quote(cx.keyword(jump.span))))
            .related(condition.span, "the code after this choice still runs")
            .why("near a loop, TornadoVM takes the place where two paths meet for the end of the whole choice")
            .help("set a `boolean` here, and jump on it after the outer `if` or `switch`");
    loops.chain(left.map(|it| cx.survival(it))).max()?.report(diagnostic)
}

fn doubling<'a>(cx: &Context<'a>, jump: &'a Stmt, it: &'a Loop) -> Option<Diagnostic> {
    /// With 2^8 copies the kernel had 220 kB and ran. With 2^12 it had 4.7 MB.
    const FEWEST_COPIES: u64 = 1 << 12;
    let forks = forks(cx, jump);
    let is_split = forks.len() > 1 || forks.iter().any(|(_, test)| cx.is_two_tests(test));
    let passing = u32::from(!forks.is_empty()) + u32::from(is_split);
    let skips = it.body.iter().filter(|stmt| stmt.span < jump.span && cx.may_skip_trip(it, stmt));
    let skipping = skips.map(|stmt| condition_of(Node::Stmt(stmt)).and_then(|test| Paths::of(cx, test)));
    let paths = passing + skipping.map(|paths| paths.map_or(1, |it| it.to_arm[0])).sum::<u32>();
    // The copies end at the first loop that stays.
    let unrolled = cx.loops_left_by(jump).into_iter().take_while(|it| cx.survival(it) < Survival::IfLong);
    let trips = unrolled.map(|it| estimated_trips(cx, it)).fold(1, u32::saturating_mul);
    let message = "the kernel multiplies in size with each trip of this loop, and may never compile";
    let diagnostic = Diagnostic::new(jump.span, message)
        .why("the loop is unrolled, and TornadoVM copies the remaining trips into each path that does not jump")
        .help("end the loop through its condition, or join the tests with `&`");
    (u64::from(paths).saturating_pow(trips) >= FEWEST_COPIES).then(|| diagnostic.fault("nested-jump/unrolled"))
}

/// Exact, unless it is an inner loop whose bound is an outer counter. That is taken to average 2.
fn estimated_trips<'a>(cx: &Context<'a>, it: &'a Loop) -> u32 {
    let is_inclusive = matches!(it.counted().and_then(|it| it.test), Some((BinaryOp::Le | BinaryOp::Ge, _)));
    let trips = cx.launch_trips(it).map_or(2, |trips| trips.saturating_add(is_inclusive.into()));
    trips.try_into().unwrap_or(0)
}
