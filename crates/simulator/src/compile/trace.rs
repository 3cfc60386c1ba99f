//! What a kernel prints: `Debug.printf`, and the steps of a trace.

use stormglass_semantics::ir::{Expr, LocalId};
use stormglass_semantics::{ApiFamily, Span, Type};

use super::call::Operand;
use super::container::Cell;
use super::{Compiled, Compiler};
use crate::code::{Message, Op, Printed, Register};
use crate::layout::{self, Layout};
use crate::recipe::Element;

impl Compiler<'_> {
    fn print(&mut self, format: String, arguments: Vec<Printed>, is_trace: bool) {
        self.emit(Op::Print { message: self.code.messages.len() as u32 });
        self.code.messages.push(Message { format, arguments, is_trace });
    }

    fn printed(&mut self, register: Register, ty: Type, span: Span) -> Option<Printed> {
        if let Some(text) = self.strings.get(&register) {
            return Some(Printed::Text(text.clone()));
        }
        if let Some(kind) = layout::scalar(self.program, ty) {
            return Some(Printed::Number(kind, register));
        }
        let layout = Layout::of(self.program, ty).filter(|it| it.is(ApiFamily::Vector))?;
        let lanes = self.lanes(Operand { register, span, scalar: None, layout: Some(layout) })?;
        Some(Printed::Lanes(layout.element, lanes))
    }

    pub(super) fn printf(&mut self, call: &Expr) -> Compiled {
        let mut arguments = Vec::new();
        for argument in self.program.invocation(call).iter().flat_map(|it| it.arguments()) {
            let value = self.value(argument)?;
            let name = || Printed::Text(self.program.type_name(argument.ty));
            let fallback = name();
            arguments.push(self.printed(value, argument.ty, argument.span).unwrap_or(fallback));
        }
        let mut arguments = arguments.into_iter();
        let Some(Printed::Text(format)) = arguments.next() else { return self.refuse("this is not a `printf` call") };
        self.print(format, arguments.collect(), false);
        Ok(self.integer(0))
    }

    /// Source text as part of a format.
    fn quoted(&self, span: Span) -> String {
        self.program.text(span).split_whitespace().collect::<Vec<_>>().join(" ").replace('%', "%%")
    }

    pub(super) fn trace_local(&mut self, id: LocalId) {
        if !self.is_tracing {
            return;
        }
        let (local, register) = (self.frame().function.local(id).clone(), self.local(id).register);
        // A vector may still be null, and then has no lanes to read.
        let is_null = self.code.constant(register) == Some(0) || self.variables.contains(&register);
        if local.name.is_empty() || is_null && layout::scalar(self.program, local.ty).is_none() {
            return;
        }
        if let Some(value) = self.printed(register, local.ty, local.span) {
            self.print(format!("{} = %s", local.name), vec![value], true);
        }
    }

    pub(super) fn trace_condition(&mut self, condition: &Expr, holds: bool) {
        if self.is_tracing {
            let outer = std::mem::replace(&mut self.site.span, condition.span);
            self.print(format!("{} is {holds}", self.quoted(condition.span)), Vec::new(), true);
            self.site.span = outer;
        }
    }

    /// `verb` says whether the cell was read or written.
    pub(super) fn trace_access(&mut self, verb: &str, cell: Cell, value: Register) {
        if self.is_tracing && cell.field.is_none() && cell.container != self.site.span {
            let arguments = vec![Printed::Number(Element::INT, cell.index), Printed::Number(cell.element, value)];
            self.print(format!("{verb} {}[%s] = %s", self.quoted(cell.container)), arguments, true);
        }
    }

    pub(super) fn trace_barrier(&mut self) {
        if self.is_tracing {
            self.print("barrier".to_owned(), Vec::new(), true);
        }
    }
}
