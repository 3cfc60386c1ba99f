//! `KernelContext`.

use super::call::LibraryCall;
use super::{Compiled, Compiler};
use crate::code::{Exchange, Id, Op, Register};
use crate::layout::Layout;
use crate::recipe::Element;

const FIELDS: [(&str, Id); 5] = [
    ("globalId", Id::Global),
    ("localId", Id::Local),
    ("groupId", Id::Group),
    ("globalGroupSize", Id::GlobalSize),
    ("localGroupSize", Id::LocalSize),
];

impl Compiler<'_> {
    pub(super) fn context_field(&mut self, name: &str) -> Compiled {
        let found = FIELDS.iter().find_map(|&(prefix, id)| {
            let axis = name.strip_prefix(prefix)?;
            Some((id, ["x", "y", "z"].iter().position(|it| it.eq_ignore_ascii_case(axis))? as u8))
        });
        let Some((id, axis)) = found else { return self.refuse(format!("`KernelContext.{name}` is not modelled")) };
        self.code.needs_grid = true;
        Ok(self.produce(|to| Op::Id { to, id, axis }))
    }

    pub(super) fn context_method(&mut self, call: &LibraryCall) -> Option<Register> {
        let none = self.integer(0);
        let mut simd = |exchange, value, delta| self.produce(|to| Op::Simd { exchange, to, value, delta });
        Some(match (call.name, &call.registers()[..]) {
            ("new", []) => none,
            ("simdSum", &[value]) => simd(Exchange::Sum, value, none),
            ("simdShuffleDown", &[value, delta]) => simd(Exchange::ShuffleDown, value, delta),
            ("simdBroadcastFirst", &[value]) => simd(Exchange::BroadcastFirst, value, none),
            // Both kinds make one group wait, and neither orders anything between groups.
            ("localBarrier" | "globalBarrier", []) => {
                self.trace_barrier();
                self.emit(Op::Barrier);
                none
            }
            ("atomicAdd", &[_, index, value]) => self.atomic_add(call.arguments[0].cell(index), value),
            (name, &[length]) if name.starts_with("allocate") && name.ends_with("LocalArray") => {
                let array = self.code.local_arrays.len() as u32;
                self.code
                    .local_arrays
                    .push(Layout::of(self.program, call.returns).map_or(Element::LONG, |it| it.element));
                self.produce(|to| Op::AllocateLocal { to, array, length })
            }
            _ => return None,
        })
    }
}
