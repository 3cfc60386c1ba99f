//! Operations of the API that only some backends have.

use stormglass_semantics::Backend::{self, *};
use stormglass_semantics::ir::Expr;
use stormglass_semantics::{Class, Invocation, Node, Prim};

use crate::context::Context;
use crate::{Diagnostic, Level};

declare_rule! {
    /// Device code uses an operation that the target's backend does not have.
    ///
    /// # Why
    /// Floating-point atomics, SIMD-group operations, tensor-core and swizzled operations, `dp4a` and `TileContext`
    /// exist on some backends only. The others refuse the kernel, or compile the method's single-threaded Java body and
    /// give wrong results. The table behind this rule was read from TornadoVM 5.2.0's source and run on OpenCL only.
    /// A method gets one finding: an error for a floating-point atomic on that target, and otherwise a warning, since
    /// a program may choose such a kernel only where it works. With no backend set, it is advice.
    ///
    /// # How to fix
    /// Run on a backend that has the operation, and set `backend` in `stormglass.toml`. For a floating-point sum, use
    /// `@Reduce` or a tree in local memory.
    BACKEND_OPERATION { name: "backend-operation", level: Error, applies: Always, on_expr: check }
}

fn check(cx: &Context<'_>, expr: &Expr) -> Option<Diagnostic> {
    let (class, call) = cx.call(expr)?;
    let available = backends(class, &call)?;
    // What only SPIR-V lacks is not worth advice, since that backend is gone from 6.0.
    let backend = cx.target.backend.or(available.contains(&OpenCl).then_some(OpenCl));
    if (cx.is_8() && !class.is_api("TileContext"))
        || backend.is_some_and(|backend| available.contains(&backend) || backend == Hip)
    {
        return None;
    }
    let is_alike = |other: &Expr| cx.call(other).is_some_and(|(class, call)| backends(class, &call) == Some(available));
    if cx.live_nodes().filter_map(Node::expr).find(|other| is_alike(other))?.id != expr.id {
        return None;
    }
    let names = available.iter().map(Backend::to_string).collect::<Vec<_>>().join(", ");
    let operation = format!("`{}.{}`", class.simple_name, call.name);
    let diagnostic = match cx.target.backend {
        Some(backend) => {
            Diagnostic::new(call.name_span, format!("{operation} is not available on the {backend} backend"))
        }
        None => Diagnostic::new(call.name_span, format!("{operation} is not available on every backend"))
            .at_most(Level::Advice),
    };
    // The other operations are written for one backend on purpose, and the host usually picks the kernel to suit.
    let is_seen = crate::rule::is_tested(cx.target) && call.name == "atomicAdd";
    let diagnostic =
        diagnostic.why(format!("as of TornadoVM 5.2.0 and its documentation, only these backends have it: {names}"));
    Some(
        diagnostic
            .help("run on one of those backends, and set `backend` in stormglass.toml")
            .error_if(is_seen)
            .while_sketching(),
    )
}

/// The backends that have an operation, unless all do.
fn backends(class: &Class, call: &Invocation<'_>) -> Option<&'static [Backend]> {
    let name = call.name;
    let simple_name =
        if class.origin == stormglass_semantics::Origin::Api { &*class.simple_name } else { return None };
    Some(match (simple_name, name) {
        ("TileContext", _) | ("KernelContext", "allocateHalf2LocalArray") => &[Cuda],
        ("Debug", "printf") => &[OpenCl, Ptx, Cuda, Metal],
        ("QuantizationUtils", "dp4a") => &[Ptx, Cuda, Metal],
        ("QuantizationUtils", "dp4a_packed") => &[Ptx, Cuda],
        ("KernelContext", "atomicAdd") if call.arguments().last()?.ty.prim().is_some_and(Prim::is_floating) => {
            &[Ptx, Cuda, Metal]
        }
        ("KernelContext", "atomicAdd") => &[OpenCl, Ptx, Cuda, Metal],
        ("KernelContext", _) if name.starts_with("simdgroup") || name == "matrixMultiply8x8" => &[Metal],
        ("KernelContext", _) if name.starts_with("simd") => &[Ptx, Cuda, Metal],
        ("KernelContext", _) if name.starts_with("asyncCopy") || name.contains("FP8") || name == "mmaBF16" => &[Cuda],
        ("KernelContext", _) if name.starts_with("swizzle") && !name.ends_with("Stride32") => &[Ptx],
        ("KernelContext", _) if name.starts_with("swizzle") || name.starts_with("mma") => &[Ptx, Cuda],
        _ => return None,
    })
}
