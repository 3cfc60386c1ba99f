//! Which tests Graal turns into a selection between two constants, with no branch.
//!
//! It folds `a ? 1 : (b ? 1 : 0)` into one selection on the chain `a || b` (`IfNode.canonicalizeConditionalCascade`),
//! and writes `a && b` as the chain `!a || !b`. TornadoVM gets the negation of a chain wrong, since it swaps the operator
//! and leaves the operands as they are (`OCLNodeLIRBuilder.emitNegatedLogicNode`).

use stormglass_semantics::ir::*;
use stormglass_semantics::{Constant, Prim, Type};

use crate::context::Context;
use crate::flow::Stage;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Outcome {
    Known(i64),
    /// A scalar argument or a size, which becomes a constant later.
    Argument(ExprId),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Selection {
    Constant(Outcome),
    Select {
        is_chain: bool,
        if_true: Outcome,
        if_false: Outcome,
    },
    /// Anything that needs a branch or a computation.
    Other,
}

pub(crate) const TRUE: Selection = Selection::Constant(Outcome::Known(1));
pub(crate) const FALSE: Selection = Selection::Constant(Outcome::Known(0));

/// Follows one expression or statement through locals and helpers.
pub(crate) struct Selector<'a> {
    cx: Context<'a>,
    depth: u32,
    /// Whether [`Selector::decide`] had to negate a chain. What the operands did by themselves does not count.
    pub(crate) negates_chain: bool,
}

impl<'a> Selector<'a> {
    const DEEPEST: u32 = 5;
    /// Longer blocks are not followed, which keeps the work for each statement small.
    const MOST_STATEMENTS: usize = 6;

    pub(crate) fn new(cx: &Context<'a>) -> Selector<'a> {
        Selector { cx: *cx, depth: Self::DEEPEST, negates_chain: false }
    }

    fn inner(&self, cx: Context<'a>) -> Option<Selector<'a>> {
        Some(Selector { cx, depth: self.depth.checked_sub(1)?, negates_chain: false })
    }

    pub(crate) fn value(&self, expr: &'a Expr) -> Selection {
        let (cx, fact) = (&self.cx, self.cx.value(expr));
        let is_integer = expr.ty.prim().is_some_and(|ty| !ty.is_floating());
        let Some(mut inner) = self.inner(*cx).filter(|_| is_integer) else { return Selection::Other };
        if let Some(known) = fact.integer().or(fact.truth().map(i64::from)) {
            return Selection::Constant(Outcome::Known(known));
        }
        match &expr.kind {
            _ if fact.stage <= Stage::Specialised => Selection::Constant(Outcome::Argument(expr.id)),
            ExprKind::Convert(operand) => inner.value(operand),
            ExprKind::Local(local) => {
                cx.frame().definition(*local, expr.span).map_or(Selection::Other, |value| inner.value(value))
            }
            ExprKind::Conditional(test, a, b) => inner.decide(test, self.arm(a), self.arm(b)),
            ExprKind::Call(_) => match cx.frame().entered_by(expr) {
                &[frame] => {
                    let helper = cx.in_frame(frame);
                    let body = &helper.function().body;
                    let tests = body.iter().position(|it| !matches!(it.kind, StmtKind::Declare(..))).unwrap_or(0);
                    Selector { cx: helper, ..inner }.block(&body[tests..], None, Selection::Other)
                }
                _ => Selection::Other,
            },
            ExprKind::Binary(BinaryOp::And | BinaryOp::Or, ..) | ExprKind::Unary(UnaryOp::Not, _) => {
                inner.decide(expr, TRUE, FALSE)
            }
            _ if expr.ty == Type::Prim(Prim::Boolean) => inner.single(expr, TRUE, FALSE),
            _ => Selection::Other,
        }
    }

    /// The value of code that runs on one side of a test only.
    pub(crate) fn arm(&self, expr: &'a Expr) -> Selection {
        if self.cx.stays_in_place(expr) { Selection::Other } else { self.value(expr) }
    }

    /// What a block returns, or what it leaves in `local`, if it does nothing else. It is `after` if the block is empty.
    pub(crate) fn block(&self, block: &'a [Stmt], local: Option<LocalId>, after: Selection) -> Selection {
        let Some(mut inner) = self.inner(self.cx).filter(|_| block.len() <= Self::MOST_STATEMENTS) else {
            return Selection::Other;
        };
        block.iter().rev().fold(after, |after, stmt| match &stmt.kind {
            StmtKind::Return(Some(value)) if local.is_none() => self.arm(value),
            StmtKind::Expr(Expr { kind: ExprKind::Assign { target, value }, .. })
                if local.is_some() && target.local() == local =>
            {
                self.arm(value)
            }
            StmtKind::Declare(_, Some(value)) if !self.cx.stays_in_place(value) => after,
            StmtKind::If { condition, then, otherwise } if !self.cx.stays_in_place(condition) => {
                let (then, otherwise) = (inner.block(then, local, after), inner.block(otherwise, local, after));
                inner.decide(condition, then, otherwise)
            }
            _ => Selection::Other,
        })
    }

    /// The value of `test ? then : otherwise`.
    pub(crate) fn decide(&mut self, test: &'a Expr, then: Selection, otherwise: Selection) -> Selection {
        let is_constant = |it: Selection| matches!(it, Selection::Constant(_));
        let fact = self.cx.value(test);
        match &test.kind {
            _ if !fact.stage.is_runtime() => {
                if fact.truth().unwrap_or(!is_constant(then)) {
                    then
                } else {
                    otherwise
                }
            }
            ExprKind::Unary(UnaryOp::Not, inner) => self.decide(inner, otherwise, then),
            ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), left, right) => {
                // Both operands lead to this side, and their paths meet there unless it needs no branch.
                let shared = if *op == BinaryOp::And { otherwise } else { then };
                if !is_constant(shared) && self.cx.is_range(left, right) {
                    return self.single(test, then, otherwise);
                }
                if shared == Selection::Other {
                    return Selection::Other;
                }
                let mut rest = self.decide(right, then, otherwise);
                if self.cx.stays_in_place(right) {
                    rest = Selection::Other;
                }
                if *op == BinaryOp::And { self.decide(left, rest, shared) } else { self.decide(left, shared, rest) }
            }
            ExprKind::Local(_) | ExprKind::Call(_) => match self.value(test) {
                Selection::Select { is_chain: true, if_true: Outcome::Known(1), .. } => {
                    self.join(true, then, otherwise)
                }
                Selection::Select { is_chain: true, .. } => self.join(true, otherwise, then),
                _ => self.single(test, then, otherwise),
            },
            _ => self.single(test, then, otherwise),
        }
    }

    /// For one comparison.
    fn single(&mut self, test: &'a Expr, then: Selection, otherwise: Selection) -> Selection {
        let is_the_bit = match lowest_bit(&self.cx, test) {
            Some(true) => (then, otherwise) == (TRUE, FALSE),
            Some(false) => (then, otherwise) == (FALSE, TRUE),
            None => false,
        };
        if is_the_bit { Selection::Other } else { self.join(false, then, otherwise) }
    }

    /// Folds a test, which may be a chain already, with the sides that it chooses between.
    fn join(&mut self, is_chain: bool, then: Selection, otherwise: Selection) -> Selection {
        let (constant, rest, is_negated) = match (then, otherwise) {
            (Selection::Constant(a), Selection::Constant(b)) if a == b => return then,
            (Selection::Constant(if_true), Selection::Constant(if_false)) => {
                return Selection::Select { is_chain, if_true, if_false };
            }
            (Selection::Constant(constant), rest) => (constant, rest, false),
            (rest, Selection::Constant(constant)) => (constant, rest, true),
            _ => return Selection::Other,
        };
        match rest {
            Selection::Select { is_chain: is_rest_chain, if_true, if_false }
                if [if_true, if_false].contains(&constant) =>
            {
                self.negates_chain |= (is_chain && is_negated) || (is_rest_chain && if_true != constant);
                let other = if if_true == constant { if_false } else { if_true };
                Selection::Select { is_chain: true, if_true: constant, if_false: other }
            }
            _ => Selection::Other,
        }
    }
}

/// For a test such as `(x & 1) == 1`, whether it holds when the bit is set. Graal uses the bit itself as its value.
fn lowest_bit(cx: &Context<'_>, test: &Expr) -> Option<bool> {
    let test = test.local().and_then(|local| cx.frame().definition(local, test.span)).unwrap_or(test);
    let ExprKind::Binary(op @ (BinaryOp::Eq | BinaryOp::Ne), bit, wanted) = &test.kind else { return None };
    let wanted = wanted.constant().and_then(Constant::as_integer)?;
    let stamp = cx.value(bit).stamp?;
    ((stamp.low, stamp.high) == (0, 1)).then_some((wanted == 1) == (*op == BinaryOp::Eq))
}
