//! A condition with `&&` or `||` that has a loop under it.

use stormglass_semantics::Node;
use stormglass_semantics::ir::*;

use crate::context::{Context, as_loop};
use crate::flow::Counted;
use crate::query::branches::condition_of;
use crate::query::loops::Survival;
use crate::query::paths::Paths;
use crate::{Diagnostic, Level};

declare_rule! {
    /// An `if` or `?:` tests with `&&` or `||`, and one of its arms has a loop or leaves one. Both arms then run.
    ///
    /// # Why
    /// With `a || b` two paths lead to the first arm, and with `a && b` two lead to the second. When either arm holds a
    /// loop, TornadoVM takes the place where those paths meet for the end of the whole `if`
    /// (`OCLStructuredControlFlow.computeFollow`), so every thread runs that arm. The code after
    /// `if (a && b) continue;` counts as a second arm. It does no harm if that arm only computes values, if the loop is
    /// unrolled, or if the `if` is at the top level of a `KernelContext` kernel. A `break` in an arm has the same
    /// effect as a loop, and in `if (a || b) { store; break; }` the store is lost. The test may be in a `boolean` or a
    /// helper, if a later operand reads an array.
    ///
    /// Graal also makes such a test of `t > 0`, if `t` has just been chosen and is a constant on some path: say, the
    /// result of a helper that returns -1 for a miss.
    ///
    /// # How to fix
    /// Write `&` and `|`, which have no branch, or nest one `if` in another. For a chosen value, run
    /// [`stormglass repair`](../repair.md).
    SHORT_CIRCUIT_AROUND_LOOP {
        name: "short-circuit-around-loop", level: Warning,
        on_stmt: |cx, stmt| check(cx, Node::Stmt(stmt)), on_expr: |cx, expr| check(cx, Node::Expr(expr)),
    }
}

fn check<'a>(cx: &Context<'a>, node: Node<'a>) -> Option<Diagnostic> {
    let condition = condition_of(node)?;
    let (paths, sentinel) = (Paths::of(cx, condition)?, cx.sentinel(node));
    let to_arm = sentinel.as_ref().map_or(paths.to_arm, |it| it.to_arm);
    if !paths.meet_inside && to_arm == [1, 1] {
        return None;
    }
    let (_, arms) = cx.arms(node)?;
    let is_misplaced = |arm: usize| to_arm[arm] > 1 && !leaves(cx, &arms[1 - arm]) && cx.has_pinned(&arms[arm]);
    let is_wrong = is_misplaced(0) || is_misplaced(1) || (paths.meet_inside && !arms.iter().any(|it| leaves(cx, it)));
    if !is_wrong || !is_nested(cx) {
        return None;
    }
    let code = [arms.concat(), vec![Node::Expr(condition)]].concat();
    let loops = cx.inlined(&code).filter_map(|(cx, node)| Some((cx, as_loop(node)?)));
    let left = cx.loops().next().filter(|it| arms.iter().any(|arm| cx.has_exit(it, arm)));
    let (survival, is_long, it) = loops
        .chain(left.map(|it| (*cx, it)))
        .filter(|(_, it)| it.parallel.is_none())
        .map(|(cx, it)| (cx.survival(it), is_over_array(&cx, it), it))
        .max_by_key(|&(survival, is_long, _)| (survival, is_long))?;
    let diagnostic = Diagnostic::new(
        condition.span,
        "the device runs the wrong arm of this test, which has a loop or a `break` under it",
    )
    .related(it.header, "the loop");
    let diagnostic = match sentinel {
        Some(sentinel) => diagnostic
            .related(sentinel.constant, "this path goes straight to one arm")
            .why("Graal joins the test to the choice before it, and TornadoVM ends the `if` where two paths meet")
            .help("run `stormglass repair`, which hides the test from that optimisation"),
        None => diagnostic
            .why("TornadoVM takes the place where the paths of `&&` or `||` meet for the end of the whole `if`")
            .help("write `&` and `|` in place of `&&` and `||`, or nest one `if` in another")
            .fix(cx.without_short_circuit(condition)),
    };
    // A radius or a count of taps is usually small enough to be unrolled.
    survival.report(diagnostic.at_most(if survival == Survival::Stays || is_long {
        Level::Warning
    } else {
        Level::Advice
    }))
}

/// Whether an arm ends in a jump that C has too, and so cannot fall into the other.
fn leaves(cx: &Context<'_>, arm: &[Node<'_>]) -> bool {
    match arm.last().and_then(|last| last.stmt()).map(|last| &last.kind) {
        Some(StmtKind::Break(_)) => true,
        Some(StmtKind::Return(_)) => cx.is_entry() || cx.loops().next().is_some(),
        _ => false,
    }
}

/// Outside every loop and branch, each arm is followed by a copy of the rest of the kernel and by its `return`.
fn is_nested(cx: &Context<'_>) -> bool {
    let encloses = |cx: &Context<'_>, node: Node<'_>| match node.stmt().map(|stmt| &stmt.kind) {
        Some(StmtKind::If { condition, .. }) => cx.value(condition).stage.is_runtime(),
        Some(StmtKind::Loop(it)) => cx.survival(it) != Survival::Unrolled,
        _ => false,
    };
    let mut calls = std::iter::successors(cx.trace.caller(cx.frame), |&(caller, _)| cx.trace.caller(caller));
    cx.parents.iter().any(|&parent| encloses(cx, parent))
        || calls.any(|(caller, call)| {
            let cx = cx.in_frame(caller);
            cx.nodes_around(call).any(|node| encloses(&cx, node))
        })
}

fn is_over_array(cx: &Context<'_>, it: &Loop) -> bool {
    let bound = Counted::of(cx.frame(), it).and_then(|counted| counted.test).map(|(_, bound)| bound);
    let bound = bound.map(|bound| bound.local().and_then(|local| cx.function().only_value(local)).unwrap_or(bound));
    bound.is_some_and(|bound| cx.program.is_extent(bound))
}
