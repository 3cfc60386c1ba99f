//! Whether a loop makes no trip in some threads.

use stormglass_semantics::ir::*;
use stormglass_semantics::{GridValue, Meaning, Node};

use super::branches::condition_of;
use super::choices::compare;
use super::filling::contents;
use super::inlined::Inlined;
use crate::context::{Context, as_loop};
use crate::flow::{Counted, Object, Stage};

impl<'a> Context<'a> {
    /// Whether the source shows a reason.
    pub(crate) fn may_be_empty(&self, it: &'a Loop) -> bool {
        let Some(counted) = Counted::of(self.frame(), it).filter(|_| it.tests_first) else { return false };
        let Some((start, (op, bound))) = counted.start.zip(counted.test) else { return false };
        let [start, bound] = [start, bound].map(|end| Inlined::from_entry(self, end));
        is_empty_for_some_data(&start, op, &bound) || is_empty_at_an_edge(&start, op, &bound) == Some(true)
    }
}

/// It runs over a sparse row, or up to a count that the host lets be zero.
fn is_empty_for_some_data<'a>(start: &Inlined<'a>, op: BinaryOp, bound: &Inlined<'a>) -> bool {
    let least_element = |end: &Inlined<'a>| {
        let [Object::Argument(position)] = end.cx.value(end.element()?.0).objects[..] else { return None };
        Some(contents(end.cx.program, end.cx.kernel, position).map(|[low, _]| low))
    };
    match (number(start), least_element(bound)) {
        (Some(start), Some(Some(least))) => !compare(start, op, least as i64),
        (_, least) => least.is_some() && least_element(start).is_some(),
    }
}

/// It scans what lies before or after the thread's own element, as `j < i` does, and so nothing at one end.
fn is_empty_at_an_edge<'a>(start: &Inlined<'a>, op: BinaryOp, bound: &Inlined<'a>) -> Option<bool> {
    let [(from, from_offset), (to, to_offset)] = [start, bound].map(split_offset);
    // What is added to the bound may be a large argument.
    if to_offset > 0 {
        return None;
    }
    if let Some(start) = number(start) {
        return Some(!compare(start, op, Threads::of(&to)?.first.checked_add(to_offset)?));
    }
    let threads = Threads::of(&from)?;
    if number(bound).is_some_and(|bound| !compare(threads.first.saturating_add(from_offset), op, bound)) {
        return Some(true);
    }
    // Both ends are measured from the number of threads, which the last index is one short of.
    let distance = match threads.count {
        Some(count) if count.expr.shape() == bound.expr.shape() => 0,
        Some(count) if count.expr.shape() == to.expr.shape() => to_offset,
        None if to.cx.value(to.expr).stage == Stage::Specialised => to_offset,
        _ => return None,
    };
    Some(matches!(op, BinaryOp::Lt | BinaryOp::Le) && !compare(from_offset.checked_sub(1)?, op, distance))
}

/// The values of a `@Parallel` index or of a global id.
struct Threads<'a> {
    first: i64,
    /// The loop's bound, or that of the test which a grid's kernel starts with.
    count: Option<Inlined<'a>>,
}

impl<'a> Threads<'a> {
    /// `None` for any other value, and where a further test of the index may keep the threads at an edge out.
    fn of(index: &Inlined<'a>) -> Option<Threads<'a>> {
        /// Each loop that asks scans the whole kernel.
        const MOST_EXPRESSIONS: u32 = 2_000;
        let cx = Some(index.cx).filter(|cx| cx.is_entry() && cx.function().expression_count <= MOST_EXPRESSIONS)?;
        let mut limits = limits_of(index);
        let (first, count) = match index.expr.local() {
            Some(local) => {
                let it = cx.live_nodes().filter_map(as_loop).find(|it| it.parallel == Some(local))?;
                let counted = Counted::of(cx.frame(), it)?;
                let (BinaryOp::Lt, count) = counted.test? else { return None };
                (counted.start_value()?.integer()?, Some(count))
            }
            None if matches!(cx.program.meaning(index.expr)?, Meaning::Grid(GridValue::GlobalId, _)) => {
                (0, limits.next())
            }
            None => return None,
        };
        limits.next().is_none().then(|| Threads { first, count: count.map(|it| Inlined::new(&cx, it)) })
    }
}

/// What the kernel's `if`s and `?:`s compare an index with.
fn limits_of<'a>(index: &Inlined<'a>) -> impl Iterator<Item = &'a Expr> + use<'a> {
    let (cx, shape) = (index.cx, index.expr.shape());
    let is_index = move |side: &'a Expr| first_operand(Inlined::new(&cx, side)).expr.shape() == shape;
    let tests = cx.live_nodes().filter_map(condition_of).flat_map(|test| Node::Expr(test).descendants());
    tests.filter_map(move |node| match node.expr()?.operation()? {
        (op, left, right) if op.is_comparison() && is_index(left) => Some(right),
        (op, left, right) if op.is_comparison() && is_index(right) => Some(left),
        _ => None,
    })
}

/// The `i` of `i % 16 - 1`.
fn first_operand(value: Inlined<'_>) -> Inlined<'_> {
    match &value.expr.kind {
        ExprKind::Binary(_, left, _) => first_operand(value.part(left)),
        _ => value,
    }
}

/// The `x` and the 3 of `x + 3`. An argument that is added or taken off counts as 1.
fn split_offset<'a>(value: &Inlined<'a>) -> (Inlined<'a>, i64) {
    let (sign, left, right) = match &value.expr.kind {
        ExprKind::Binary(BinaryOp::Add, left, right) => (1, left, value.cx.value(right)),
        ExprKind::Binary(BinaryOp::Sub, left, right) => (-1, left, value.cx.value(right)),
        _ => return (value.clone(), 0),
    };
    match right.integer().or((right.stage == Stage::Specialised).then_some(1)) {
        Some(distance) => (value.part(left), distance.saturating_mul(sign)),
        None => (value.clone(), 0),
    }
}

fn number(value: &Inlined<'_>) -> Option<i64> {
    value.cx.value(value.expr).integer()
}
