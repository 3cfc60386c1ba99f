//! The counter of a loop: its start, its step and its bound.

use stormglass_semantics::Node;
use stormglass_semantics::ir::*;

use super::{Frame, Value};

/// No loop with more trips than this was seen to be unrolled, however small its body.
pub(super) const MOST_UNROLLED_TRIPS: i64 = 72;

pub(crate) struct Counted<'a> {
    frame: &'a Frame,
    pub(crate) counter: LocalId,
    pub(crate) start: Option<&'a Expr>,
    /// The amount, and whether it is subtracted.
    pub(crate) step: (&'a Expr, bool),
    /// The comparison `counter op bound` among the conditions that must all hold.
    pub(crate) test: Option<(BinaryOp, &'a Expr)>,
}

impl<'a> Counted<'a> {
    /// The `@Parallel` index, or else the first local that is stepped and tested.
    pub(crate) fn of(frame: &'a Frame, it: &'a Loop) -> Option<Counted<'a>> {
        let statements =
            it.body.iter().filter_map(|stmt| if let StmtKind::Expr(expr) = &stmt.kind { Some(expr) } else { None });
        let mut counters = it.update.iter().chain(statements).filter_map(|update| {
            let (counter, step) = step(update)?;
            let test = it.condition.as_ref().and_then(|condition| test(condition, counter));
            Some(Counted { frame, counter, start: start(frame, it, counter), step, test })
        });
        counters.find(|counted| it.parallel.map_or(counted.test.is_some(), |index| index == counted.counter))
    }

    pub(crate) fn start_value(&self) -> Option<&'a Value> {
        self.frame.value(self.start?)
    }

    pub(crate) fn stride(&self) -> Option<i64> {
        let (amount, is_subtracted) = self.step;
        let amount = amount
            .constant()
            .and_then(|it| it.as_integer())
            .or_else(|| self.frame.value(amount)?.likely()?.as_integer())?;
        Some(if is_subtracted { amount.wrapping_neg() } else { amount })
    }

    pub(crate) fn bound_value(&self) -> Option<&'a Value> {
        self.frame.value(self.test?.1)
    }

    pub(crate) fn trips(&self) -> Option<i64> {
        let distance = self.bound_value()?.integer()?.checked_sub(self.start_value()?.integer()?)?;
        distance.checked_div(self.stride()?)
    }
}

fn step(update: &Expr) -> Option<(LocalId, (&Expr, bool))> {
    let counter = update.assigned()?.local()?;
    let (op, amount) = match &update.kind {
        ExprKind::Update { op, value, .. } => (*op, &**value),
        ExprKind::Assign { value, .. } => match &value.kind {
            ExprKind::Binary(op, left, right) if left.local() == Some(counter) => (*op, &**right),
            ExprKind::Binary(BinaryOp::Add, left, right) if right.local() == Some(counter) => (BinaryOp::Add, &**left),
            _ => return None,
        },
        _ => return None,
    };
    matches!(op, BinaryOp::Add | BinaryOp::Sub).then_some((counter, (amount, op == BinaryOp::Sub)))
}

fn start<'a>(frame: &'a Frame, it: &'a Loop, counter: LocalId) -> Option<&'a Expr> {
    let given = |node: Node<'a>| match node {
        Node::Stmt(Stmt { kind: StmtKind::Declare(local, value), .. }) if *local == counter => value.as_ref(),
        Node::Expr(Expr { kind: ExprKind::Assign { target, value }, .. }) if target.local() == Some(counter) => {
            Some(&**value)
        }
        _ => None,
    };
    Node::within(&it.init).find_map(given).or_else(|| frame.definition(counter, it.header))
}

fn test(condition: &Expr, counter: LocalId) -> Option<(BinaryOp, &Expr)> {
    let is_counter = |expr: &Expr| expr.without_conversions().local() == Some(counter);
    match &condition.kind {
        ExprKind::Binary(BinaryOp::And, left, right) => test(left, counter).or_else(|| test(right, counter)),
        ExprKind::Binary(op, left, right) if op.is_comparison() && is_counter(left) => Some((*op, right)),
        ExprKind::Binary(op, left, right) if op.is_comparison() && is_counter(right) => Some((op.mirrored(), left)),
        ExprKind::Unary(UnaryOp::Not, inner) if !matches!(inner.kind, ExprKind::Binary(BinaryOp::And, ..)) => {
            test(inner, counter).map(|(op, bound)| (op.negated(), bound))
        }
        _ => None,
    }
}

/// The locals that a loop's test, body or update assigns.
pub(crate) fn assigned_in(it: &Loop) -> Vec<LocalId> {
    let header = it.condition.iter().chain(&it.update).flat_map(|expr| Node::Expr(expr).descendants());
    let mut locals: Vec<LocalId> =
        header.chain(Node::within(&it.body)).filter_map(|node| node.expr()?.assigned()?.local()).collect();
    locals.sort();
    locals.dedup();
    locals
}
