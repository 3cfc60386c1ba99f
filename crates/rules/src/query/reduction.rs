//! The stores to a kernel's `@Reduce` arrays, and the expressions behind them.

use stormglass_semantics::ir::*;
use stormglass_semantics::{Addressing, Meaning, Node};

use super::inlined::Inlined;
use crate::context::Context;
use crate::flow::Object;

/// A write of one element of a `@Reduce` array.
pub(crate) struct Store<'a> {
    pub(crate) expr: &'a Expr,
    /// The position of the array among the entry function's parameters.
    pub(crate) array: usize,
    pub(crate) index: &'a Expr,
    /// The operator of a compound assignment.
    pub(crate) op: Option<BinaryOp>,
    pub(crate) value: &'a Expr,
    pub(crate) is_java_array: bool,
}

impl<'a> Context<'a> {
    /// The position of the `@Reduce` parameter that an expression refers to.
    fn reduced(&self, array: &Expr) -> Option<usize> {
        let entry = &self.kernel.entry;
        let [Object::Argument(position)] = self.frame().value(array)?.objects[..] else { return None };
        entry.local(entry.parameters[position]).is_reduce.then_some(position)
    }

    pub(crate) fn reduction_store(&self, expr: &'a Expr) -> Option<Store<'a>> {
        let (array, index, op, value) = match &expr.kind {
            _ if self.kernel.style != stormglass_semantics::Style::Reduce => return None,
            ExprKind::Call(call) if self.program.meaning(expr) == Some(Meaning::Store(Addressing::Element)) => {
                match &call.arguments[..] {
                    [index, value] => (call.receiver.as_ref()?, index, None, value),
                    _ => return None,
                }
            }
            ExprKind::Assign { target, value } | ExprKind::Update { target, value, .. } => {
                let ExprKind::Index(array, index) = &target.kind else { return None };
                let op = if let ExprKind::Update { op, .. } = expr.kind { Some(op) } else { None };
                (&**array, &**index, op, &**value)
            }
            _ => return None,
        };
        Some(Store { expr, array: self.reduced(array)?, index, op, value, is_java_array: expr.assigned().is_some() })
    }

    /// A store that runs on every trip of the task's `@Parallel` loop, with that loop. Any other has a rule of its own.
    pub(crate) fn placed_store(&self, expr: &'a Expr) -> Option<(Store<'a>, &'a Loop)> {
        let store = self.reduction_store(expr).filter(|_| self.is_entry())?;
        let it = self.loops().next().filter(|it| it.parallel.is_some() && !self.condition_stage_in(it).is_runtime())?;
        Some((store, it))
    }

    /// The stores of the current function.
    pub(crate) fn reduction_stores(&self) -> impl Iterator<Item = Store<'a>> {
        self.live_nodes().filter_map(Node::expr).filter_map(|expr| self.reduction_store(expr))
    }
}

impl Inlined<'_> {
    pub(crate) fn is_accumulator(&self) -> bool {
        self.element().is_some_and(|(array, _)| self.cx.reduced(array).is_some())
    }

    /// Whether the accumulator is an operand at any depth, within reason.
    pub(crate) fn uses_accumulator(&self) -> bool {
        const MOST_VISITS: usize = 200;
        let mut pending = vec![self.clone()];
        for _ in 0..MOST_VISITS {
            let Some(next) = pending.pop() else { break };
            if next.is_accumulator() {
                return true;
            }
            let mut children = Vec::new();
            Node::Expr(next.expr).push_children(&mut children);
            pending.extend(children.into_iter().filter_map(Node::expr).map(|child| next.part(child)));
        }
        false
    }
}
