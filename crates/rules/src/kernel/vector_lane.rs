//! Lanes of vector types.

use stormglass_semantics::ir::{Expr, StmtKind};
use stormglass_semantics::{ApiFamily, Invocation};

use crate::Diagnostic;
use crate::context::Context;
use crate::rule::Applies;

declare_rule! {
    /// A lane of a vector such as `Float4` is chosen at run time, or is set under a condition.
    ///
    /// # Why
    /// Lanes are registers, so TornadoVM must know the index while compiling. The counter of a short loop is fine,
    /// since the loop is unrolled. It compiles a setter as part of the vector's construction, so a setter under an `if`
    /// takes effect whether or not the branch is taken.
    ///
    /// # How to fix
    /// Use a plain array such as `new float[4]`, or work out each lane first and build a new vector from them.
    VECTOR_LANE { name: "vector-lane", level: Error, applies: Unsupported("TC-E1010"), on_expr: check }
}

fn check(cx: &Context<'_>, expr: &Expr) -> Option<Diagnostic> {
    let (_, call) = cx.call(expr).filter(|(class, _)| class.api_family() == Some(ApiFamily::Vector))?;
    let takes_index = matches!((call.name, call.arguments().count()), ("get", 1) | ("set", 2));
    match call.arguments().next().filter(|index| takes_index && cx.value(index).stage.is_runtime()) {
        Some(index) => Some(
            Diagnostic::new(
                index.span,
                format!("the lane `{}` is not known when the kernel is compiled", cx.quote(index.span)),
            )
            .why("a vector's lanes are registers, which cannot be indexed")
            .help("copy the lanes into a plain array, and index that"),
        ),
        None => conditional_setter(cx, &call),
    }
}

fn conditional_setter(cx: &Context<'_>, call: &Invocation<'_>) -> Option<Diagnostic> {
    let vector = call.receiver.filter(|_| call.name.starts_with("set"))?.local()?;
    let declared =
        cx.function().only_value(vector).filter(|it| cx.value(it).objects.iter().any(|it| it.is_allocated()))?.span;
    let mut branches =
        cx.parents.iter().filter_map(|parent| parent.stmt()).filter(|stmt| !stmt.span.contains(declared));
    let is_conditional = branches
        .any(|stmt| matches!(&stmt.kind, StmtKind::If { condition, .. } if cx.value(condition).stage.is_runtime()));
    is_conditional.then(|| {
        Diagnostic::new(
            call.name_span,
            format!("`{}` takes effect on the device even when this branch is not taken", call.name),
        )
        .why("TornadoVM compiles a setter as part of the vector's construction")
        .help("work out each lane in a variable, and build the vector from those")
        .applies(Applies::Graal)
    })
}
