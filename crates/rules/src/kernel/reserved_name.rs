//! Names that mean something else in the generated code.

use stormglass_semantics::ir::{FunctionKind, LocalId};
use stormglass_semantics::{Backend, Span};

use super::reserved_words::{Bearer, clashes};
use crate::Diagnostic;
use crate::context::Context;
use crate::rewrite::rename;

declare_rule! {
    /// A task's method or one of its parameters has a name that the generated code cannot hold.
    ///
    /// # Why
    /// TornadoVM copies those names into the generated code. A keyword, a type or a macro there, such as `kernel`,
    /// `constant`, `float4` or `M_PI`, breaks the build. So does a scalar called `half`, `local` or `global`. A task
    /// named after a built-in function, such as `rotate` or `min`, works with NVIDIA's driver and crashes the JVM with
    /// PoCL, so that is a warning. CUDA refuses C++'s keywords, and a task named after one of its functions, such as
    /// `sqrt`. Letters outside ASCII break a task's name, and on CUDA and PTX a parameter's too. The names of helpers
    /// and locals never reach the device.
    ///
    /// # How to fix
    /// Rename it. The automatic fix changes every use in the files that were checked.
    RESERVED_NAME { name: "reserved-name", level: Error, on_kernel: check }
}

fn check(cx: &Context<'_>) -> Vec<Diagnostic> {
    let parameters = cx.kernel.entry.declared_parameters().iter().filter_map(|&local| parameter(cx, local));
    task(cx).into_iter().chain(parameters).filter(|_| cx.kernel.is_task()).collect()
}

fn task(cx: &Context<'_>) -> Option<Diagnostic> {
    let entry = Some(&cx.kernel.entry).filter(|entry| entry.kind == FunctionKind::Method)?;
    let name = &cx.program.method(entry.method).name;
    let diagnostic = report(cx, entry.span, name, Bearer::Task)?;
    if !name.is_ascii() {
        return Some(diagnostic);
    }
    Some(diagnostic.fix(rename::kernel(cx.program, entry.method, &format!("{name}Task"))))
}

fn parameter(cx: &Context<'_>, id: LocalId) -> Option<Diagnostic> {
    let local = cx.kernel.entry.local(id);
    let bearer = if local.ty.prim().is_some() { Bearer::Scalar } else { Bearer::Reference };
    let diagnostic = report(cx, local.span, &local.name, bearer)?;
    if !local.name.is_ascii() {
        return Some(diagnostic);
    }
    Some(diagnostic.fix(rename::local(cx.program, &cx.kernel.entry, id, &format!("{}Arg", local.name))))
}

fn report(cx: &Context<'_>, span: Span, name: &str, bearer: Bearer) -> Option<Diagnostic> {
    let clash = clashes(name, bearer).find(|clash| cx.has(clash.fault))?;
    let what = if bearer == Bearer::Task { "task" } else { "task parameter" };
    let backend = cx.target.backend.unwrap_or(Backend::OpenCl);
    let problem = if name.is_ascii() { "reserves" } else { "cannot spell" };
    let diagnostic = Diagnostic::new(span, format!("the {what} `{name}` has a name that {backend} {problem}"));
    Some(diagnostic.fault(clash.fault).why(clash.why).help("rename it").error_if(clash.is_certain))
}
