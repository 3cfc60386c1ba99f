//! Functions that TornadoVM tries to evaluate while it compiles, and cannot.

use stormglass_semantics::ir::{BinaryOp, Expr, ExprKind, Loop};
use stormglass_semantics::{Invocation, Prim, Type};

use crate::context::{Context, as_loop};
use crate::flow::{Counted, Stage};
use crate::query::inlined::Inlined;
use crate::query::loops::Survival;
use crate::{Diagnostic, Fix};

declare_rule! {
    /// `sin`, `cos` or a similar function gets an argument that is known when the kernel is compiled.
    ///
    /// # Why
    /// TornadoVM evaluates a function of a constant on the spot, but has no code to do that for `sin`, `cos`, `tan`,
    /// `tanh` and `atan`, nor for `TornadoMath`'s `ceil`, `toRadians`, `sinpi`, `cospi` and `float` `pow`. It then
    /// refuses the kernel. The task's scalar arguments and array sizes are constants by then, and so is the counter of
    /// a loop that is unrolled. `sqrt`, `exp`, `log`, `floor` and `Math.pow` are safe.
    ///
    /// # How to fix
    /// Compute the value on the host, and pass it to the task. For `pow`, `ceil` and `toRadians`, use `Math`'s.
    CONSTANT_ARGUMENT { name: "constant-argument", level: Error, on_expr: check }
}

fn check<'a>(cx: &Context<'a>, expr: &'a Expr) -> Option<Diagnostic> {
    let (class, call) = cx.call(expr)?;
    let is_tornados = class.is_api("TornadoMath");
    let is_unfoldable = match call.name {
        "sin" | "cos" | "tan" | "tanh" | "atan" => is_tornados || class.name == "java.lang.Math",
        "ceil" | "toRadians" | "sinpi" | "cospi" => is_tornados,
        "pow" => is_tornados && expr.ty == Type::Prim(Prim::Float),
        _ => false,
    };
    if !is_unfoldable {
        return None;
    }
    let stages = call.arguments().map(|argument| constant_from(&Inlined::new(cx, argument), 4));
    let stage = stages.max().filter(|&stage| stage <= Stage::Unrolled)?;
    let message = format!("`{}.{}` of a constant does not compile for the device", class.simple_name, call.name);
    let mut diagnostic = Diagnostic::new(call.name_span, message)
        .why("TornadoVM tries to evaluate it while compiling, and has no code for that")
        .help("compute it on the host, and pass the result to the task");
    if call.name == "pow" {
        diagnostic = diagnostic.fault("constant-argument/power");
    }
    if call.name == "pow" || (matches!(call.name, "ceil" | "toRadians") && stage < Stage::Unrolled) {
        diagnostic = diagnostic.fix(with_math(cx, expr, &call));
    }
    match stage {
        Stage::Sketch => Some(diagnostic.while_sketching()),
        Stage::Specialised => Some(diagnostic.why("scalar arguments and array sizes are compiled in as constants")),
        _ => {
            let diagnostic = diagnostic.why("a short loop is unrolled, which makes its counter a constant");
            is_unrolled(cx).then(|| diagnostic.error_if(false))
        }
    }
}

/// The JDK's method of the same name, which is all that `TornadoMath` calls on the host.
fn with_math(cx: &Context<'_>, expr: &Expr, call: &Invocation<'_>) -> Option<Fix> {
    let mut fix = Fix::keeping_meaning(format!("Replace with `Math.{}`", call.name));
    let math = fix.import(cx.program, cx.program.method(cx.function().method).class, "java.lang.Math");
    let cast = if expr.ty == Type::Prim(Prim::Float) { "(float) " } else { "" };
    // An `int` is rounded to a `float` on its way into `TornadoMath`.
    let written = |it: &Expr| match it.kind {
        ExprKind::Convert(ref from) if from.span == it.span => format!("{cast}{}", cx.operand(it)),
        _ => cx.program.text(it.span).to_owned(),
    };
    let arguments = Vec::from_iter(call.arguments().map(written)).join(", ");
    cx.rewrite(fix, expr, format!("{cast}{math}.{}({arguments})", call.name))
}

/// When it becomes a constant, on one trip at least: an integer times a counter is 0 on the first.
fn constant_from(value: &Inlined<'_>, depth: u32) -> Stage {
    let stage = value.cx.value(value.expr).stage;
    let Some(depth) = depth.checked_sub(1).filter(|_| stage.is_runtime()) else { return stage };
    let starts_at_zero = |factor: &Expr| {
        let fact = value.cx.value(factor);
        factor.local().is_some() && fact.stage == Stage::Unrolled && fact.range.low == 0
    };
    match &value.expr.kind {
        ExprKind::Binary(BinaryOp::Mul, a, b)
            if value.expr.ty == Type::INT && (starts_at_zero(a) || starts_at_zero(b)) =>
        {
            Stage::Unrolled
        }
        ExprKind::Binary(_, a, b) => constant_from(&value.part(a), depth).max(constant_from(&value.part(b), depth)),
        ExprKind::Convert(operand) => constant_from(&value.part(operand), depth + 1),
        _ => stage,
    }
}

/// Whether the innermost loop around the current node, here or in a caller, is unrolled.
fn is_unrolled<'a>(cx: &Context<'a>) -> bool {
    let mut calls = std::iter::successors(cx.trace.caller(cx.frame), |&(caller, _)| cx.trace.caller(caller));
    let innermost = cx.loops().next().map(|it| (*cx, it)).or_else(|| {
        calls.find_map(|(caller, call)| {
            let cx = cx.in_frame(caller);
            Some((cx, cx.nodes_around(call).filter_map(as_loop).last()?))
        })
    });
    let has_fixed_trips = |(cx, it): (Context<'a>, &'a Loop)| {
        cx.survival(it) == Survival::Unrolled && Counted::of(cx.frame(), it).is_some_and(|it| it.trips().is_some())
    };
    // A loop up to an outer counter is unrolled after that loop.
    let is_triangle = |it: &'a Loop| {
        let bound = Counted::of(cx.frame(), it).and_then(|it| it.bound_value());
        bound.is_some_and(|it| it.stage == Stage::Unrolled)
            && cx.loops().nth(1).is_some_and(|it| has_fixed_trips((*cx, it)))
    };
    innermost.is_some_and(has_fixed_trips) || cx.loops().next().is_some_and(is_triangle)
}
