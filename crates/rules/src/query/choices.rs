//! Choices between plain values, however they are written. Graal compiles these without branches, and looks for
//! patterns in them.

use stormglass_semantics::ir::*;
use stormglass_semantics::{Constant, Node, Prim};

use super::loops::Survival;
use crate::context::{Context, as_loop};
use crate::flow::Stage;

/// The patterns have two comparisons, so nothing deeper is of interest.
const DEEPEST: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Plain {
    Number(i64),
    Local(LocalId),
}

/// `left op right`, of numbers.
pub(crate) type Comparison<'a> = (BinaryOp, &'a Expr, &'a Expr);

pub(crate) enum Choice<'a> {
    Value(Plain),
    Test(&'a Expr, Box<[Choice<'a>; 2]>),
}

impl<'a> Choice<'a> {
    /// Its comparisons, if its tests consist of nothing else.
    pub(crate) fn comparisons(&self) -> Option<Vec<Comparison<'a>>> {
        let Choice::Test(test, arms) = self else { return Some(Vec::new()) };
        Some([comparisons(test)?, arms[0].comparisons()?, arms[1].comparisons()?].concat())
    }

    /// What it gives when each comparison comes out as `holds` says.
    pub(crate) fn outcome(&self, holds: &dyn Fn(Comparison<'a>) -> bool) -> Plain {
        match self {
            Choice::Value(value) => *value,
            Choice::Test(test, arms) => arms[usize::from(!is_true(test, holds))].outcome(holds),
        }
    }
}

fn comparisons(test: &Expr) -> Option<Vec<Comparison<'_>>> {
    match &test.kind {
        ExprKind::Unary(UnaryOp::Not, inner) => comparisons(inner),
        ExprKind::Binary(BinaryOp::And | BinaryOp::Or, left, right) => {
            Some([comparisons(left)?, comparisons(right)?].concat())
        }
        ExprKind::Binary(op, left, right) if op.is_comparison() && left.ty.prim().is_some() => {
            Some(vec![(*op, left, right)])
        }
        _ => None,
    }
}

fn is_true<'a>(test: &'a Expr, holds: &dyn Fn(Comparison<'a>) -> bool) -> bool {
    match &test.kind {
        ExprKind::Unary(_, inner) => !is_true(inner, holds),
        ExprKind::Binary(BinaryOp::And, left, right) => is_true(left, holds) && is_true(right, holds),
        ExprKind::Binary(BinaryOp::Or, left, right) => is_true(left, holds) || is_true(right, holds),
        ExprKind::Binary(op, left, right) => holds((*op, left, right)),
        _ => false,
    }
}

/// Whether `left op right` holds.
pub(crate) fn compare(left: i64, op: BinaryOp, right: i64) -> bool {
    match op {
        BinaryOp::Lt => left < right,
        BinaryOp::Le => left <= right,
        BinaryOp::Gt => left > right,
        BinaryOp::Ge => left >= right,
        BinaryOp::Eq => left == right,
        _ => left != right,
    }
}

/// Whether two expressions are one value to Graal. Two reads of one element are not.
pub(crate) fn is_same_value(a: &Expr, b: &Expr) -> bool {
    let is_read = |it: &Expr| matches!(it.kind, ExprKind::Index(..) | ExprKind::Call(_)) || it.assigned().is_some();
    a.shape() == b.shape() && !a.parts().any(is_read)
}

impl<'a> Context<'a> {
    /// The current `?:`.
    pub(crate) fn choice_of_expr(&self, expr: &'a Expr) -> Option<Choice<'a>> {
        let ExprKind::Conditional(..) = expr.kind else { return None };
        self.chosen(expr, DEEPEST)
    }

    /// The current `if`, and the local that it assigns. Without a local, it returns.
    pub(crate) fn choice_of_stmt(&self, stmt: &'a Stmt) -> Option<(Choice<'a>, Option<LocalId>)> {
        let StmtKind::If { then, .. } = &stmt.kind else { return None };
        let target = Node::within(then).find_map(Node::written).map(|(local, _)| local);
        let siblings = self.siblings(stmt);
        let code = match target {
            Some(_) => std::slice::from_ref(stmt),
            None => &siblings[siblings.partition_point(|it| it.span < stmt.span)..],
        };
        let before = target.map(|local| (local, self.value_before(local, stmt)));
        Some((self.chosen_by(code, before, DEEPEST)?, target))
    }

    /// In an unrolled loop, the first trip sees the value from before the loop.
    fn value_before(&self, local: LocalId, stmt: &Stmt) -> Plain {
        let on_first_trip = || {
            let it = self.parent().and_then(as_loop).filter(|it| self.survival(it) == Survival::Unrolled)?;
            let first_write = self.frame().writes(local, it.header.range.start).first()?;
            self.frame().definition(local, it.header).filter(|_| stmt.span.contains(*first_write))
        };
        let definition = self.frame().definition(local, stmt.span).or_else(on_first_trip);
        definition.and_then(|it| self.plain(it)).unwrap_or(Plain::Local(local))
    }

    /// A constant that is in the bytecode or in a static field.
    pub(crate) fn early_integer(&self, expr: &Expr) -> Option<i64> {
        self.frame().value(expr).filter(|it| it.stage == Stage::Sketch)?.integer()
    }

    fn plain(&self, expr: &Expr) -> Option<Plain> {
        let local = expr.local().filter(|_| expr.ty.prim().is_some_and(Prim::is_integral));
        self.early_integer(expr).map(Plain::Number).or(local.map(Plain::Local))
    }

    fn chosen(&self, expr: &'a Expr, depth: u32) -> Option<Choice<'a>> {
        let ExprKind::Conditional(test, then, otherwise) = &expr.without_conversions().kind else {
            return self.plain(expr).map(Choice::Value);
        };
        let depth = depth.checked_sub(1)?;
        Some(Choice::Test(test, Box::new([self.chosen(then, depth)?, self.chosen(otherwise, depth)?])))
    }

    /// `before` is the local that `code` assigns, with its earlier value.
    fn chosen_by(&self, code: &'a [Stmt], before: Option<(LocalId, Plain)>, depth: u32) -> Option<Choice<'a>> {
        let Some((first, rest)) = code.split_first() else { return before.map(|(_, value)| Choice::Value(value)) };
        match (&first.kind, before) {
            (_, Some(_)) if !rest.is_empty() => None,
            (StmtKind::If { condition, then, otherwise }, _) => {
                let (depth, otherwise) = (depth.checked_sub(1)?, if otherwise.is_empty() { rest } else { otherwise });
                let arms = [self.chosen_by(then, before, depth)?, self.chosen_by(otherwise, before, depth)?];
                Some(Choice::Test(condition, Box::new(arms)))
            }
            (StmtKind::Return(Some(value)), None) => self.chosen(value, depth),
            (StmtKind::Expr(expr), Some((local, old))) if expr.assigned()?.local() == Some(local) => {
                match (&expr.kind, old) {
                    (ExprKind::Assign { value, .. }, _) => self.chosen(value, depth),
                    (ExprKind::Update { op: BinaryOp::Add, value, .. }, Plain::Number(0)) => self.chosen(value, depth),
                    (ExprKind::Update { op, value, .. }, Plain::Number(old)) => {
                        let (old, amount) = (Constant::Long(old), Constant::Long(self.early_integer(value)?));
                        Some(Choice::Value(Plain::Number(old.binary(*op, &amount)?.as_integer()?)))
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }
}
