//! Running totals that an element of a `byte[]`, `short[]` or `char[]` makes as narrow as itself.
//!
//! A plain `total += bytes[i]` keeps the width of `total`, which is the older operand and of which Graal knows nothing.

use stormglass_semantics::ir::*;
use stormglass_semantics::{Prim, Type};

use super::loops::Survival;
use crate::context::Context;
use crate::flow::CKind;

impl<'a> Context<'a> {
    /// The narrow term of the current assignment, if it narrows a variable that a loop carries.
    pub(crate) fn narrowing_term(&self, assignment: &'a Expr) -> Option<&'a Expr> {
        let total = assignment.assigned().filter(|it| it.ty == Type::INT)?.local()?;
        let it = self.loops().next().filter(|it| it.parallel.is_none() && self.survival(it) > Survival::IfLonger)?;
        if self.statement_of(it)?.span.contains(self.function().local(total).span) {
            return None;
        }
        let is_bounded = match &assignment.kind {
            ExprKind::Assign { value, .. } => value.operation().is_some_and(|(op, _, bound)| {
                // A total that is kept within a byte may well be stored as one.
                matches!(op, BinaryOp::Rem | BinaryOp::BitAnd) && self.value(bound).integer().is_none_or(|it| it > 256)
            }),
            _ => false,
        };
        let narrows = |&(term, other): &(&'a Expr, &'a Expr)| {
            let c_type = self.value(term).c_type;
            // Flags and small codes may be added under an `if` without harm.
            let is_large = c_type.is_full || c_type.kind == CKind::Narrow(Prim::Short);
            let is_conditional = is_large && self.condition_stage_in(it).is_runtime();
            let is_masked = matches!(term.operation(), Some((BinaryOp::BitAnd, ..)));
            c_type.is_narrow()
                && !is_masked
                && !self.trace.harmful_operations.contains(&term.span)
                && other.parts().any(|it| it.local() == Some(total))
                && (is_bounded || is_conditional || self.becomes_shifts(other))
        };
        let sums = assignment.parts().filter_map(|sum| match sum.operation()? {
            (BinaryOp::Add | BinaryOp::Sub, a, b) if !self.value(sum).c_type.is_narrow() => Some([(a, b), (b, a)]),
            _ => None,
        });
        sums.flatten().find(narrows).map(|(term, _)| term)
    }

    /// Whether it is a shift, or a product that Graal replaces by one or by the sum of two.
    fn becomes_shifts(&self, value: &Expr) -> bool {
        let is_sparse = |it: &Expr| self.value(it).integer().is_some_and(|it| it > 1 && it.count_ones() <= 2);
        match value.operation() {
            Some((BinaryOp::Mul, left, right)) => is_sparse(left) || is_sparse(right),
            operation => matches!(operation, Some((BinaryOp::Shl, ..))),
        }
    }
}
