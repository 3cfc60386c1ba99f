//! Choices that Graal compiles to a C `?:` and not to a branch.

use stormglass_semantics::Prim;
use stormglass_semantics::ir::*;

use super::statements::Activation;
use super::{CType, Frame};

/// The two values that an `if` chooses between, if that is all it does, and the local that gets one.
pub(crate) fn chosen_values<'a>(then: &'a Block, otherwise: &'a Block) -> Option<(LocalId, [&'a Expr; 2])> {
    let assignment = |block: &'a Block| match &block[..] {
        [Stmt { kind: StmtKind::Expr(Expr { kind: ExprKind::Assign { target, value }, .. }), .. }] => {
            Some((target.local()?, &**target, &**value))
        }
        _ => None,
    };
    match (assignment(then), assignment(otherwise)) {
        (Some((local, old, new)), None) if otherwise.is_empty() => Some((local, [new, old])),
        (Some((local, _, a)), Some((other, _, b))) if local == other => Some((local, [a, b])),
        _ => None,
    }
}

impl Frame {
    /// Whether a value needs no code in its arm: it is an integer constant, or the test has computed it already.
    pub(crate) fn is_ready(&self, condition: &Expr, value: &Expr) -> bool {
        let is_value = |it: &Expr| it.without_conversions().local().is_some_and(|it| Some(it) == value.local());
        // `x % 2 == 0` and `(x & 4) != 0` become one test of `x`.
        let is_operand = |it: &Expr| match it.operation() {
            Some((BinaryOp::Rem | BinaryOp::BitAnd, tested, _)) => is_value(tested),
            _ => is_value(it),
        };
        let is_compared = condition.operation().is_some_and(|(_, left, right)| is_operand(left) || is_operand(right));
        let is_constant = self.value(value).is_none_or(|it| !it.stage.is_runtime());
        (is_compared || is_constant) && !value.ty.prim().is_some_and(Prim::is_floating)
    }
}

impl Activation<'_, '_> {
    /// A `?:` has the type of its first value, once Graal has rewritten the test with `<` or `==`.
    pub(super) fn selected_type(&mut self, condition: &Expr, arms: [&Expr; 2]) -> Option<CType> {
        let frame = &*self.frame();
        let (op, left, right) = condition.operation()?;
        let is_constant = |it: &Expr| frame.value(it).is_some_and(|it| it.constant.is_some());
        // `x > 9` becomes `!(x < 10)`.
        let is_negated = match if is_constant(left) { op.mirrored() } else { op } {
            BinaryOp::Lt | BinaryOp::Eq => false,
            BinaryOp::Gt => is_constant(left) || is_constant(right),
            BinaryOp::Le => !is_constant(left) && !is_constant(right),
            BinaryOp::Ge | BinaryOp::Ne => true,
            _ => return None,
        };
        let first = frame.value(arms[usize::from(is_negated)])?.c_type;
        let is_select =
            frame.value(condition)?.stage.is_runtime() && arms.iter().all(|it| frame.is_ready(condition, it));
        (is_select && first.is_unsigned()).then(|| first.result().guessed())
    }
}
