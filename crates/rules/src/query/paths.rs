//! The branches that a condition with `&&` or `||` is compiled to.

use stormglass_semantics::Span;
use stormglass_semantics::ir::*;

use super::inlined::Inlined;
use crate::context::Context;
use crate::flow::Counted;

/// Through locals and helpers.
const DEEPEST: u32 = 3;

#[derive(Clone, Copy)]
pub(crate) struct Paths<'a> {
    /// How many lead to each arm.
    pub(crate) to_arm: [u32; 2],
    /// Whether several lead to one of its own tests, as to `c` in `(a || b) && c`.
    pub(crate) meet_inside: bool,
    /// Whether an operand after the first has to stay behind its branch, so that a `boolean` cannot replace the paths.
    is_pinned: bool,
    first: &'a Expr,
    last: &'a Expr,
}

impl<'a> Paths<'a> {
    /// There are none if the compiler may settle it.
    pub(crate) fn of(cx: &Context<'a>, test: &'a Expr) -> Option<Paths<'a>> {
        Paths::within(cx, test, DEEPEST)
    }

    fn within(cx: &Context<'a>, test: &'a Expr, depth: u32) -> Option<Paths<'a>> {
        match &test.kind {
            ExprKind::Unary(UnaryOp::Not, inner) => Paths::within(cx, inner, depth).map(Paths::negated),
            ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), left, right) => {
                Paths::joined(cx, *op, Paths::within(cx, left, depth), Paths::within(cx, right, depth))
            }
            _ if !cx.value(test).stage.is_runtime() || is_implied(cx, test) => None,
            _ => {
                let single = Paths { to_arm: [1, 1], meet_inside: false, is_pinned: false, first: test, last: test };
                let hidden = depth.checked_sub(1).and_then(|depth| Paths::behind(cx, test, depth));
                Some(hidden.filter(|it| it.is_pinned).map_or(single, |it| Paths { first: test, last: test, ..it }))
            }
        }
    }

    /// Those of the test in a `boolean` local or a helper, if nothing comes between them and its use.
    fn behind(cx: &Context<'a>, test: &'a Expr, depth: u32) -> Option<Paths<'a>> {
        if let [frame] = *cx.frame().entered_by(test) {
            let helper = cx.in_frame(frame);
            return Paths::returned_by(&helper, &helper.function().body, depth);
        }
        let defined = Inlined::new(cx, test);
        let is_between = |at: &&Span| defined.expr.span.range.end <= at.range.start && !at.contains(test.span);
        let next = cx.frame().actions(defined.expr.span.range.end).first();
        let is_adjacent = defined.cx.frame != cx.frame || next.filter(is_between).is_none();
        Paths::within(&defined.cx, defined.expr, depth).filter(|_| test.local().is_some() && is_adjacent)
    }

    /// `if (a) return true; return b;` is `a || b`.
    fn returned_by(cx: &Context<'a>, block: &'a [Stmt], depth: u32) -> Option<Paths<'a>> {
        let StmtKind::Return(Some(result)) = &block.last()?.kind else { return None };
        let early = block.iter().rev().skip(1).map_while(|stmt| match &stmt.kind {
            StmtKind::If { condition, then, otherwise } if otherwise.is_empty() => match &then[..] {
                [Stmt { kind: StmtKind::Return(Some(value)), .. }] => Some((condition, value.constant()?.as_bool()?)),
                _ => None,
            },
            _ => None,
        });
        early.fold(Paths::within(cx, result, depth), |rest, (condition, returned)| {
            let own = Paths::within(cx, condition, depth);
            match returned {
                true => Paths::joined(cx, BinaryOp::Or, own, rest),
                false => Paths::joined(cx, BinaryOp::And, own.map(Paths::negated), rest),
            }
        })
    }

    fn negated(self) -> Paths<'a> {
        Paths { to_arm: [self.to_arm[1], self.to_arm[0]], ..self }
    }

    fn joined(cx: &Context<'a>, op: BinaryOp, left: Option<Paths<'a>>, right: Option<Paths<'a>>) -> Option<Paths<'a>> {
        let (Some(left), Some(right)) = (left, right) else { return left.or(right) };
        let (early, late) = if op == BinaryOp::And { (1, 0) } else { (0, 1) };
        let mut to_arm = right.to_arm;
        to_arm[early] += left.to_arm[early] - u32::from(cx.is_range(left.last, right.first));
        let meet_inside = left.meet_inside || right.meet_inside || left.to_arm[late] > 1;
        let is_pinned = left.is_pinned || right.is_pinned || cx.stays_in_place(right.first);
        Some(Paths { to_arm, meet_inside, is_pinned, first: left.first, last: right.last })
    }
}

/// Whether Graal may know the answer: the sign of something that is not data, or a counter against an upper bound.
fn is_implied(cx: &Context<'_>, test: &Expr) -> bool {
    let Some((subject, BinaryOp::Lt | BinaryOp::Ge, bound)) = cx.bounded(test) else { return false };
    let is_loops_own = |it: &Loop| {
        Counted::of(cx.frame(), it).is_some_and(|counted| {
            subject.local() == Some(counted.counter)
                && counted.test.is_some_and(|(_, own)| own.shape() == bound.shape())
        })
    };
    (cx.value(bound).integer() == Some(0) && !cx.value(subject).range.may_be_negative()) || cx.loops().any(is_loops_own)
}
