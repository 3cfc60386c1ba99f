//! Lanes of vector types.

use stormglass_semantics::ir::{Expr, ExprKind, LocalId, Stmt, StmtKind};
use stormglass_semantics::{Addressing, ApiFamily, Meaning, Node};

use crate::context::Context;
use crate::query::inlined::Inlined;
use crate::query::loops::Survival;
use crate::{Diagnostic, Level};

declare_rule! {
    /// A lane of a vector such as `Float4` is chosen at run time, or is set where TornadoVM cannot do that.
    ///
    /// # Why
    /// Lanes are registers, so TornadoVM must know the index while compiling. The counter of a short loop is fine,
    /// since the loop is unrolled. It compiles a setter as part of the vector's construction, so a setter under an `if`
    /// or in a loop takes effect whether or not it runs, which is a warning. For the same reason it refuses a setter on
    /// a vector that was loaded from an array, computed from two others or replaced under an `if` or in a loop, and one
    /// whose value is read from the same vector. TornadoVM 8 refuses a setter on a vector that a helper is given.
    ///
    /// # How to fix
    /// Use a plain array such as `new float[4]`, or work out each lane first and build a new vector from them.
    VECTOR_LANE { name: "vector-lane", level: Error, on_expr: check }
}

fn check<'a>(cx: &Context<'a>, expr: &'a Expr) -> Option<Diagnostic> {
    let (_, call) = cx.call(expr).filter(|(class, _)| class.api_family() == Some(ApiFamily::Vector))?;
    let takes_index = matches!(
        (cx.program.meaning(expr)?, call.arguments().count()),
        (Meaning::Load(Addressing::Element), 1) | (Meaning::Store(Addressing::Element), 2)
    );
    match call.arguments().next().filter(|index| takes_index && cx.value(index).stage.is_runtime()) {
        Some(index) => Some(
            Diagnostic::new(
                index.span,
                format!("the lane `{}` is not known when the kernel is compiled", cx.quote(index.span)),
            )
            .why("a vector's lanes are registers, which cannot be indexed")
            .help("copy the lanes into a plain array, and index that"),
        ),
        None => {
            refused_setter(cx, expr).or_else(|| conditional_setter(cx, expr)).or_else(|| setter_in_helper(cx, expr))
        }
    }
}

/// The local whose vector a setter changes.
fn changed_vector(cx: &Context<'_>, expr: &Expr) -> Option<LocalId> {
    match cx.program.meaning(expr)? {
        Meaning::Store(_) => cx.program.invocation(expr)?.receiver?.local(),
        _ => None,
    }
}

fn refused_setter<'a>(cx: &Context<'a>, expr: &'a Expr) -> Option<Diagnostic> {
    let Meaning::Store(_) = cx.program.meaning(expr)? else { return None };
    let call = cx.program.invocation(expr)?;
    let (vector, made) = (call.receiver?.local(), Inlined::new(cx, call.receiver?));
    let is_load = |expr: &Expr| matches!(cx.program.meaning(expr), Some(Meaning::Load(_)));
    let reads_vector = |expr: &Expr| {
        let expr = expr.local().and_then(|local| cx.frame().definition(local, expr.span)).unwrap_or(expr);
        let mut loads = expr.parts().filter(|it| is_load(it));
        vector.is_some() && loads.any(|load| cx.program.invocation(load).and_then(|it| it.receiver?.local()) == vector)
    };
    let (what, fault) = if is_load(made.expr) {
        ("on a vector that was loaded from an array", "vector-lane/loaded")
    } else if made.is_choice() || is_vector_arithmetic(&made) {
        ("on a vector that was computed as a whole", "vector-lane/loaded")
    } else if vector.is_some_and(|vector| is_merged(cx, vector, expr)) {
        ("on a vector that a branch or a loop has replaced", "vector-lane/loaded")
    } else if made.expr.local().is_none() && call.arguments().last()?.parts().any(reads_vector) {
        ("with a value from the same vector", "vector-lane/own-value")
    } else {
        return None;
    };
    let diagnostic = Diagnostic::new(call.name_span, format!("`{}` {what} does not compile for the device", call.name))
        .why("TornadoVM compiles a setter as part of the vector's construction")
        .help("work out each lane in a variable, and build a new vector from those");
    Some(diagnostic.fault(fault))
}

/// Whether the last assignment to a vector before a setter lies in a branch or a loop that has ended since.
fn is_merged(cx: &Context<'_>, vector: LocalId, setter: &Expr) -> bool {
    let Some(&write) = cx.frame().writes(vector, 0).iter().rfind(|&&write| write < setter.span) else { return false };
    let mut ended = cx.nodes_around(write).filter_map(Node::stmt).filter(|it| !it.span.contains(setter.span));
    ended.any(|stmt| is_decided_late(cx, stmt))
}

fn is_decided_late<'a>(cx: &Context<'a>, stmt: &'a Stmt) -> bool {
    match &stmt.kind {
        StmtKind::If { condition, .. } => cx.value(condition).stage.is_runtime(),
        StmtKind::Loop(it) => it.parallel.is_none() && cx.survival(it) == Survival::Stays,
        _ => false,
    }
}

/// The other operations are Java code that builds a new vector lane by lane.
fn is_vector_arithmetic(value: &Inlined<'_>) -> bool {
    let ExprKind::Call(call) = &value.expr.kind else { return false };
    matches!(value.library_name(), Some("add" | "sub" | "mult" | "div"))
        && call.arguments.iter().all(|it| it.ty == value.expr.ty)
}

fn setter_in_helper(cx: &Context<'_>, expr: &Expr) -> Option<Diagnostic> {
    let call = cx.program.invocation(expr)?;
    if cx.is_entry() || !cx.function().parameters.contains(&changed_vector(cx, expr)?) {
        return None;
    }
    let diagnostic = Diagnostic::new(call.name_span, "a helper cannot change a vector that it is given")
        .why("a vector is passed by value on the device")
        .help("return a new vector");
    Some(diagnostic.fault("vector-lane/in-helper"))
}

/// The first setter under a condition or in a loop, on a vector that comes from outside that and is used beyond it.
fn conditional_setter<'a>(cx: &Context<'a>, expr: &Expr) -> Option<Diagnostic> {
    let vector = changed_vector(cx, expr)?;
    let made = cx.function().only_value(vector).filter(|it| matches!(it.kind, ExprKind::New(_)))?.span;
    let around = cx
        .parents
        .iter()
        .filter_map(|parent| parent.stmt())
        .filter(|it| !it.span.contains(made))
        .find(|stmt| is_decided_late(cx, stmt))?;
    let mut setters =
        Node::Stmt(around).descendants().filter_map(Node::expr).filter(|it| changed_vector(cx, it) == Some(vector));
    let call = cx.program.invocation(expr)?;
    (setters.next()?.id == expr.id && cx.is_read_after(vector, around.span)).then(|| {
        Diagnostic::new(
            call.name_span,
            format!("`{}` takes effect on the device whether or not this line runs", call.name),
        )
        .why("TornadoVM compiles a setter as part of the vector's construction")
        .help("work out each lane in a variable, and build the vector from those")
        .fault("vector-lane/setter")
        .at_most(Level::Warning)
    })
}
