//! A bounds test that an earlier one has already decided.

use stormglass_semantics::ir::*;
use stormglass_semantics::{Node, Span};

use crate::context::Context;
use crate::flow::{Counted, Stage};
use crate::query::branches::ends_in_jump;
use crate::query::exits::leaves;
use crate::query::inlined::Inlined;
use crate::query::loops::Survival;
use crate::{Diagnostic, Level};

declare_rule! {
    /// `base + k < n` is tested where `base < n` is known, and `base` is a multiple of 2, 4 or 8.
    ///
    /// # Why
    /// If `base = 4 * id` is below 250, so is `base + 1`. Graal finds that out so late that the test stays in the
    /// kernel as a constant, which TornadoVM refuses. It needs a constant `k` or a loop that is unrolled, and it
    /// depends on `n`: a limit that is one more than a multiple proves nothing. The earlier test may be the same one in
    /// the trip before, as in `for (int k = 0; k < 4 && base + k < n; k++)` or with a `break`.
    ///
    /// # How to fix
    /// Remove the test of `base` alone, and test each element with an `if` that leaves no loop.
    PROVED_GUARD { name: "proved-guard", level: Error, on_expr: check }
}

fn check<'a>(cx: &Context<'a>, test: &'a Expr) -> Option<Diagnostic> {
    let (index, BinaryOp::Lt | BinaryOp::Ge, limit) = cx.bounded(test)? else { return None };
    let index = index.local().and_then(|local| cx.frame().definition(local, index.span)).unwrap_or(index);
    let ExprKind::Binary(BinaryOp::Add, base, offset) = &index.kind else { return None };
    let multiple = multiple_of(cx, base)?;
    let diagnostic =
        Diagnostic::new(test.span, "a test that an earlier one has decided does not compile for the device")
            .why("Graal makes a constant of it in its last pass, and TornadoVM has no code for a constant test");
    if !cx.value(limit).stage.is_runtime() && !has_bounds(cx, base) && ends_unrolled_loop(cx, test, offset) {
        let diagnostic = diagnostic.why("the loop is unrolled, and the test of one trip decides that of the next");
        return Some(diagnostic.help("let the loop make all its trips, and test each element with an `if`"));
    }
    let least_offset = match cx.value(offset) {
        fact if fact.stage == Stage::Unrolled && cx.survival(cx.loops().next()?) == Survival::Unrolled => 1,
        fact => fact.integer().filter(|&it| it > 0)?,
    };
    let diagnostic = diagnostic
        .related(earlier_test(cx, base, limit, test)?.span, "this decides it for the first elements")
        .help("remove the earlier test, and test each element");
    match cx.value(limit).launched() {
        Some(limit) => (limit.wrapping_sub(1).rem_euclid(multiple) >= least_offset).then_some(diagnostic),
        None if cx.value(limit).stage > Stage::Specialised => None,
        None => {
            Some(diagnostic.at_most(Level::Warning).why("it depends on the limit that is passed").pending_arguments())
        }
    }
}

/// Whether a test ends the unrolled loop that counts `offset`. Of three trips in a row, one is always decided.
fn ends_unrolled_loop<'a>(cx: &Context<'a>, test: &'a Expr, offset: &Expr) -> bool {
    const FEWEST_TRIPS: i64 = 3;
    let Some((it, counted)) = cx.loops().next().and_then(|it| Some((it, Counted::of(cx.frame(), it)?))) else {
        return false;
    };
    let is_exit = |stmt: &Stmt| match &stmt.kind {
        StmtKind::If { condition, then, otherwise } if condition.id == test.id => {
            let outside = if matches!(cx.bounded(test), Some((_, BinaryOp::Lt, _))) { otherwise } else { then };
            outside.last().is_some_and(|last| leaves(it, last))
        }
        _ => false,
    };
    (it.condition.as_ref().is_some_and(|own| own.span.contains(test.span)) || it.body.iter().any(is_exit))
        && (offset.local(), counted.stride()) == (Some(counted.counter), Some(1))
        && counted.trips().is_some_and(|trips| trips >= FEWEST_TRIPS)
        && cx.survival(it) == Survival::Unrolled
}

/// Whether Graal knows bounds for a multiple, as for `(i % 16) * 4`. They decide the tests early, which does no harm.
fn has_bounds<'a>(cx: &Context<'a>, base: &'a Expr) -> bool {
    let Inlined { cx, expr, .. } = Inlined::from_entry(cx, base);
    expr.operation().is_some_and(|(_, a, b)| cx.value(a).stamp.and(cx.value(b).stamp).is_some())
}

/// The power of two that an integer is known to be a multiple of.
fn multiple_of<'a>(cx: &Context<'a>, base: &'a Expr) -> Option<i64> {
    let base = Inlined::from_entry(cx, base);
    let constant = |it: &Expr| base.cx.value(it).integer();
    let zeros = match &base.expr.kind {
        ExprKind::Binary(BinaryOp::Mul, a, b) => constant(a).or(constant(b))?.trailing_zeros(),
        ExprKind::Binary(BinaryOp::Shl, _, count) => constant(count)?.try_into().ok()?,
        _ => return None,
    };
    (1..31).contains(&zeros).then(|| 1 << zeros)
}

/// A test that has established `base < limit` on the way to `test`, in its function or in a caller.
fn earlier_test<'a>(cx: &Context<'a>, base: &'a Expr, limit: &'a Expr, test: &Expr) -> Option<&'a Expr> {
    let (base, limit) = (Inlined::from_entry(cx, base), Inlined::from_entry(cx, limit));
    let mut places = std::iter::successors(Some((cx.frame, test.span)), |&(frame, _)| cx.trace.caller(frame));
    places.find_map(|(frame, place)| {
        let cx = cx.in_frame(frame);
        let is_wanted = |&(condition, wanted): &(&'a Expr, BinaryOp)| {
            cx.bounded(condition).is_some_and(|(own_base, op, own_limit)| {
                op == wanted
                    && Inlined::from_entry(&cx, own_base).expr.span == base.expr.span
                    && Inlined::from_entry(&cx, own_limit).expr.shape() == limit.expr.shape()
            })
        };
        guards(&cx, place).into_iter().find(is_wanted).map(|(condition, _)| condition)
    })
}

/// The conditions of the `if`s around a place with `<`, and of those that jump away before it with `>=`.
fn guards<'a>(cx: &Context<'a>, place: Span) -> Vec<(&'a Expr, BinaryOp)> {
    let (mut guards, mut blocks) = (Vec::new(), vec![&cx.function().body]);
    for parent in cx.nodes_around(place).filter_map(Node::stmt) {
        match &parent.kind {
            StmtKind::If { condition, then, .. } if then.iter().any(|it| it.span.contains(place)) => {
                guards.push((condition, BinaryOp::Lt));
                blocks.push(then);
            }
            StmtKind::Loop(it) => blocks.push(&it.body),
            _ => {}
        }
    }
    for stmt in blocks.into_iter().flatten().filter(|stmt| stmt.span.range.end <= place.range.start) {
        if let StmtKind::If { condition, then, .. } = &stmt.kind
            && ends_in_jump(then)
        {
            guards.push((condition, BinaryOp::Ge));
        }
    }
    guards
}
