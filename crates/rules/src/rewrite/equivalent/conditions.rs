//! Conditions that make fewer branches, or branches that the compiler cannot merge with others.

use stormglass_semantics::ir::*;
use stormglass_semantics::{Node, Type};

use super::edit;
use super::place::Place;
use crate::Fix;

fn short_circuit(expr: &Expr) -> Option<(BinaryOp, &Expr, &Expr)> {
    match &expr.kind {
        ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), left, right) => Some((*op, left, right)),
        _ => None,
    }
}

/// The parts of an expression that run whenever it does.
pub(super) fn always_evaluated(expr: &Expr) -> Vec<&Expr> {
    let mut children = Vec::new();
    Node::Expr(expr).push_children(&mut children);
    if short_circuit(expr).is_some() || matches!(expr.kind, ExprKind::Conditional(..) | ExprKind::Switch(_)) {
        children.truncate(1);
    }
    children.into_iter().filter_map(Node::expr).flat_map(always_evaluated).chain([expr]).collect()
}

/// `a && b` as `a & b`, where evaluating `b` can do no harm.
pub(super) fn eager<'a>(place: &Place<'a>, expr: &'a Expr) -> Option<Fix> {
    let (op, left, right) = short_circuit(expr).filter(|_| !tests_for_nan(place, expr))?;
    let evaluated = if place.is_pure(left) { always_evaluated(left) } else { Vec::new() };
    let guards_reference = left.parts().any(|it| it.ty == Type::Null || matches!(it.kind, ExprKind::InstanceOf { .. }));
    if guards_reference || !place.is_harmless(right, &evaluated) || is_in_parallel_header(place, expr) {
        return None;
    }
    let operand = |it: &Expr| match it.kind {
        ExprKind::Binary(BinaryOp::BitAnd, ..) if op == BinaryOp::And => place.text(it).to_owned(),
        ExprKind::Binary(BinaryOp::BitOr, ..) if op == BinaryOp::Or => place.text(it).to_owned(),
        ExprKind::Binary(inner, ..) if inner.is_comparison() => place.text(it).to_owned(),
        ExprKind::Unary(..) => place.text(it).to_owned(),
        _ => place.operand(it),
    };
    Some(edit().replace(expr.span, format!("{} {} {}", operand(left), &op.symbol()[1..], operand(right))))
}

pub(super) fn is_in_parallel_header(place: &Place<'_>, expr: &Expr) -> bool {
    place.header_of(expr).is_some_and(|it| it.parallel.is_some())
}

/// A short circuit that has to stay, or one of the many tests of a number that the compiler would turn into a `switch`.
pub(super) fn compound<'a>(place: &Place<'a>, expr: &'a Expr) -> Option<Fix> {
    const FEWEST_KEYS: usize = 4;
    let subject = |it: &Expr| match &it.kind {
        ExprKind::Binary(BinaryOp::Eq, subject, key) if key.constant().is_some() => Some(subject.shape()),
        _ => None,
    };
    let is_key = is_branched_on(place, expr)
        && subject(expr).is_some_and(|own| {
            place.function.expressions().filter_map(subject).filter(|other| *other == own).count() >= FEWEST_KEYS
        });
    if is_key || short_circuit(expr).is_some() { evaluated(place, expr) } else { None }
}

pub(super) fn any<'a>(place: &Place<'a>, expr: &'a Expr) -> Option<Fix> {
    if is_branched_on(place, expr) && expr.constant().is_none() { evaluated(place, expr) } else { None }
}

fn is_branched_on(place: &Place<'_>, expr: &Expr) -> bool {
    match place.parents.last() {
        Some(Node::Stmt(Stmt { kind: StmtKind::If { condition, .. }, .. })) => condition.id == expr.id,
        Some(Node::Expr(Expr { kind: ExprKind::Conditional(condition, ..), .. })) => condition.id == expr.id,
        _ => false,
    }
}

/// A driver with relaxed arithmetic may fold such a test once it is a value, and the inputs have no NaN to show it.
fn tests_for_nan(place: &Place<'_>, expr: &Expr) -> bool {
    expr.parts().any(|it| match &it.kind {
        ExprKind::Binary(BinaryOp::Eq | BinaryOp::Ne, left, right) => left.shape() == right.shape(),
        _ => place.program.invocation(it).is_some_and(|call| ["isNaN", "isInfinite", "isFinite"].contains(&call.name)),
    })
}

fn evaluated(place: &Place<'_>, expr: &Expr) -> Option<Fix> {
    let is_done = [Some(expr), place.parent_expr()].into_iter().flatten().any(|it| place.calls_helper(it, "isTrue"));
    if is_done || tests_for_nan(place, expr) || place.header_of(expr).is_some() {
        return None;
    }
    place.call_helper(expr, "isTrue", Type::BOOLEAN, &[place.text(expr)])
}
