//! Whether a result such as that of `Integer.compare` is only compared with fixed numbers. Graal turns each such test
//! back into a test of the operands, and the result itself is never computed.

use stormglass_semantics::Node;
use stormglass_semantics::ir::*;

use crate::context::Context;

impl Context<'_> {
    /// For the current expression, which may be tested on the spot, kept in a local or returned.
    pub(crate) fn is_only_compared(&self, value: &Expr) -> bool {
        match self.parent().and_then(Node::stmt).map(|it| &it.kind) {
            Some(StmtKind::Return(_)) => self.is_result_only_compared(),
            _ => self.is_only_compared_here(value),
        }
    }

    pub(crate) fn is_local_only_compared(&self, local: LocalId) -> bool {
        let compared = self.compared_values();
        let is_compared = |read| compared.iter().any(|it| it.span == read);
        self.frame().reads(local, 0).all(is_compared)
    }

    /// Of the current helper.
    pub(crate) fn is_result_only_compared(&self) -> bool {
        let Some((caller, _)) = self.trace.caller(self.frame) else { return false };
        let caller = self.in_frame(caller);
        let mut calls =
            caller.function().expressions().filter(|it| caller.frame().entered_by(it).contains(&self.frame));
        calls.all(|call| caller.is_only_compared_here(call))
    }

    fn is_only_compared_here(&self, value: &Expr) -> bool {
        match self.function().nodes().filter_map(Node::written).find(|(_, written)| written.id == value.id) {
            Some((local, _)) => self.is_local_only_compared(local),
            None => self.compared_values().iter().any(|it| it.id == value.id),
        }
    }

    /// The operands that the function compares with a fixed number.
    fn compared_values(&self) -> Vec<&Expr> {
        let comparisons = self.function().expressions().filter_map(Expr::operation).filter(|it| it.0.is_comparison());
        let sides = comparisons.flat_map(|(_, left, right)| [(left, right), (right, left)]);
        sides.filter(|(_, other)| !self.value(other).stage.is_runtime()).map(|(own, _)| own).collect()
    }
}
