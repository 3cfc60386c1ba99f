//! Calls whose target the compiler cannot work out.

use stormglass_semantics::ir::{Expr, ExprKind};
use stormglass_semantics::{Flags, Origin};

use crate::Diagnostic;
use crate::context::Context;
use crate::query::types::is_project_class;

declare_rule! {
    /// Which method a call runs depends on an object's class at run time.
    ///
    /// # Why
    /// A device has no method tables, so TornadoVM must know each call's target while compiling. It knows the class of
    /// an object that the kernel creates, or that a static field holds. It does not know it where the data chooses
    /// between two classes, or where an argument is declared as an interface or an abstract class.
    ///
    /// # How to fix
    /// Branch on a number and call each method directly, or write one task for each class.
    VIRTUAL_CALL { name: "virtual-call", level: Error, applies: Unsupported("TC-E1003"), on_expr: check }
}

fn check(cx: &Context<'_>, expr: &Expr) -> Option<Diagnostic> {
    let reason = match &expr.kind {
        ExprKind::InstanceOf { value, class, .. } => {
            let is_needed = cx.value(value).is_from_host() && !cx.program.is_subtype(value.ty, *class);
            return is_needed
                .then(|| unknown_class(expr.span, "`instanceof`", "the object is an argument of the task"));
        }
        ExprKind::Cast(value) if is_project_class(cx.program, value.ty) && is_project_class(cx.program, expr.ty) => {
            let is_needed = cx.value(value).is_from_host() && !cx.program.is_subtype(value.ty, expr.ty);
            return is_needed.then(|| unknown_class(expr.span, "this cast", "the object is an argument of the task"));
        }
        ExprKind::Call(_) | ExprKind::Unresolved(_) => reason(cx, expr)?,
        _ => return None,
    };
    let call = cx.program.invocation(expr)?;
    Some(unknown_class(call.name_span, &format!("the call of `{}`", call.name), reason))
}

fn reason(cx: &Context<'_>, expr: &Expr) -> Option<&'static str> {
    let (class, call) = cx.call(expr)?;
    let receiver = cx.frame().value(call.receiver?)?;
    let has_no_code = match &expr.kind {
        ExprKind::Call(call) => {
            class.file().is_some() && cx.program.method(call.method).flags.contains(Flags::ABSTRACT)
        }
        _ => class.origin == Origin::Jdk && class.package() == "java.util.function",
    };
    if has_no_code && receiver.is_from_host() && cx.kernel.is_task() {
        return Some("the object is an argument whose declared type has no code for it");
    }
    (cx.frame().entered_by(expr).len() > 1 && receiver.stage.is_runtime())
        .then_some("the data chooses the object's class")
}

fn unknown_class(span: stormglass_semantics::Span, what: &str, reason: &str) -> Diagnostic {
    Diagnostic::new(span, format!("{what} cannot be resolved for the device: {reason}"))
        .why("a device knows nothing of classes, so TornadoVM must settle this while compiling")
        .help("branch on a number and call each method directly")
}
