//! Whether an integer goes below zero, judged by the kernel and by what the host puts in its arrays.

use stormglass_semantics::ir::*;
use stormglass_semantics::{Meaning, Prim, Program, Type};

use super::filling::contents;
use crate::context::Context;
use crate::flow::Fact;

impl Context<'_> {
    /// Whether there is a reason to expect negative values. [`crate::flow`] says which reasons count.
    pub(crate) fn goes_negative(&self, value: &Fact) -> bool {
        value.range.high < 0 || (value.range.low < 0 && self.has_signed_source(value))
    }

    /// The same, before tests and constant offsets.
    pub(crate) fn has_signed_source(&self, value: &Fact) -> bool {
        let mut positions = (0..u16::BITS as usize).filter(|position| value.sign.arguments >> position & 1 == 1);
        value.sign.is_mixed || positions.any(|position| self.holds_negatives(position))
    }

    /// Where the host's stores cannot be seen, `short`s are taken to be samples of a signal, and the rest to be counts.
    fn holds_negatives(&self, position: usize) -> bool {
        let (program, entry) = (self.program, &self.kernel.entry);
        match contents(program, self.kernel, position) {
            Some([low, _]) => low <= -1.0,
            None => {
                let ty = entry.local(entry.parameters[position]).ty;
                ty.component() == Type::Prim(Prim::Short) || program.is_api(ty, "ShortArray")
            }
        }
    }
}

/// The array and the value of `array[i] = value` or `array.set(i, value)`.
pub(crate) fn element_store<'a>(program: &Program, expr: &'a Expr) -> Option<(&'a Expr, &'a Expr)> {
    match &expr.kind {
        ExprKind::Assign { target, value } => match &target.kind {
            ExprKind::Index(array, _) => Some((array, value)),
            _ => None,
        },
        ExprKind::Call(call) if matches!(program.meaning(expr), Some(Meaning::Store(_))) => {
            call.receiver.as_ref().zip(call.arguments.last())
        }
        _ => None,
    }
}
