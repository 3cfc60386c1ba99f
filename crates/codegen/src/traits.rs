//! What a kernel's code means for the way that it is tested.

use stormglass_semantics::ir::ExprKind;
use stormglass_semantics::{Kernel, Origin, Prim, Program, Style, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traits {
    pub style: Style,
    pub precision: Precision,
    /// It takes a `KernelContext` or calls `Debug.printf`, so a plain call cannot give Java's result.
    pub needs_emulator: bool,
    /// It calls `simdSum` or the like, whose Java bodies know nothing of other threads.
    pub uses_subgroups: bool,
}

/// The coarsest type of floating-point number that a kernel touches, which bounds how close a device can get.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precision {
    Exact,
    Double,
    Float,
    Half,
}

impl Precision {
    /// TornadoVM turns on fused multiply-add, relaxed arithmetic and the device's fast `native_` functions, and a
    /// reduction adds in another order. These bounds leave room for that.
    pub fn tolerance(self) -> f64 {
        match self {
            Precision::Exact => 0.0,
            Precision::Double => 1e-9,
            Precision::Float => 1e-3,
            Precision::Half => 1e-2,
        }
    }

    fn of(program: &Program, ty: Type) -> Precision {
        let api_name = ty.class().map(|it| program.class(it)).filter(|it| it.origin == Origin::Api);
        let names = |word: &str| api_name.is_some_and(|class| class.simple_name.contains(word));
        match ty.prim() {
            _ if names("Half") || names("BFloat") || names("FP8") => Precision::Half,
            Some(Prim::Float) => Precision::Float,
            Some(Prim::Double) => Precision::Double,
            _ if names("Float") => Precision::Float,
            _ if names("Double") => Precision::Double,
            _ => Precision::Exact,
        }
    }
}

impl Traits {
    pub(crate) fn of(program: &Program, kernel: &Kernel) -> Traits {
        let mut traits = Traits {
            style: kernel.style,
            precision: Precision::Exact,
            needs_emulator: kernel.style == Style::Context,
            uses_subgroups: false,
        };
        for function in program.reachable(&kernel.entry) {
            for expr in function.expressions() {
                traits.precision = traits.precision.max(Precision::of(program, expr.ty));
                if let ExprKind::Call(call) = &expr.kind {
                    let (owner, name) = (program.owner(call.method), &program.method(call.method).name);
                    traits.needs_emulator |= owner.is_api("Debug");
                    traits.uses_subgroups |=
                        owner.is_api("KernelContext") && (name.starts_with("simd") || name.starts_with("mma"));
                }
            }
        }
        traits
    }
}
