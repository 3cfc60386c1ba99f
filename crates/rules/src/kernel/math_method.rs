//! Numeric methods of the JDK that TornadoVM refuses or gets wrong.

use stormglass_semantics::ir::{Call, Expr, ExprKind};
use stormglass_semantics::{Node, Origin, Prim, Type};

use super::numeric_methods::{Failure, Instead, fault, lookup};
use crate::context::Context;
use crate::flow::Stage;
use crate::{Diagnostic, Fix, Level};

declare_rule! {
    /// Device code calls a numeric method that TornadoVM refuses or gets wrong, such as `Math.floor`, `Math.round`,
    /// `Math.abs(int)` or `Integer.signum`.
    ///
    /// # Why
    /// TornadoVM has device forms for `sqrt`, `exp`, `log`, `pow`, `min`, `max`, the floating-point `abs` and most
    /// trigonometry. It inlines the JDK's own code for the rest, which throws, is too large, or takes floats apart into
    /// bits. Most such calls are harmless when their arguments are constants or scalar arguments of the task.
    /// `rotateLeft`, `rotateRight`, `divideUnsigned` and `remainderUnsigned` are wrong for negative numbers only.
    /// PTX also lacks `acos`, and CUDA refuses `min`, `max` and `clamp` of a `long` and a constant.
    ///
    /// # How to fix
    /// Use `TornadoMath`, which has `floor`, `ceil` and `abs`, or write the function in terms of those that work.
    MATH_METHOD { name: "math-method", level: Error, on_expr: |cx, expr| check(cx, expr).or_else(|| long_constant(cx, expr)) }
}

fn check(cx: &Context<'_>, expr: &Expr) -> Option<Diagnostic> {
    let ExprKind::Call(call) = &expr.kind else { return None };
    let (class, method) = (cx.program.owner(call.method), cx.program.method(call.method));
    let ty = method.parameters.first()?.prim().filter(|_| matches!(class.origin, Origin::Jdk | Origin::Api))?;
    let (failure, instead) = lookup(&class.simple_name, &method.name, ty)?;
    let name =
        format!("`{}.{}{}`", class.simple_name, method.name, cx.program.signature(method.parameters.iter().copied()));
    let stage = call.arguments.iter().map(|argument| cx.value(argument).stage).max()?;
    let refused = || {
        Diagnostic::new(call.name_span, format!("{name} does not compile for the device"))
            .why("TornadoVM has no device form of it, and cannot compile the JDK's own code")
    };
    let wrong = |how: &str| {
        Diagnostic::new(call.name_span, format!("{name} {how} on the device"))
            .why("TornadoVM compiles it without an error, but not as Java defines it")
    };
    let diagnostic = match failure {
        _ if is_optimised_away(cx, expr, &method.name, call) => {
            let is_signed = |it: &Expr| cx.value(it).range.may_be_negative();
            let is_wrong =
                method.name == "compareUnsigned" && stage.is_runtime() && call.arguments.iter().any(is_signed);
            is_wrong.then(|| wrong("is wrong for a negative number").at_most(Level::Warning))?
        }
        Failure::Refused(None) => refused().while_sketching(),
        Failure::Refused(Some(Stage::Sketch)) if stage > Stage::Sketch && stage != Stage::Unknown => {
            refused().while_sketching()
        }
        _ if !stage.is_runtime() => return None,
        Failure::Refused(_) => refused(),
        Failure::Wrong(how) => wrong(how).at_most(Level::Warning),
        Failure::WrongIfNegative if cx.value(&call.arguments[0]).range.may_be_negative() => {
            wrong("is wrong for a negative number").at_most(Level::Warning)
        }
        Failure::WrongIfNegative => return None,
    };
    let fault = fault(&class.simple_name, &method.name, ty);
    // These fail only with the builds for a newer JDK, so for an unknown build they are a matter of portability.
    let is_jdk_unknown = cx.target.version.is_none_or(|it| it.jdk.is_none()) && !cx.is_probed(fault);
    let level = if fault == "math-method/leading-zeros" && is_jdk_unknown { Level::Advice } else { Level::Error };
    let diagnostic = diagnostic.fault(fault).at_most(level);
    let (template, fix) = match instead {
        Instead::Advice(help) => return Some(diagnostic.help(help)),
        Instead::Same(template) => (template.replace("{f}", &method.name), Fix::keeping_meaning as fn(String) -> Fix),
        Instead::Near(template) => (template.replace("{f}", &method.name), Fix::changing_meaning as _),
    };
    let shown = template.replace("{T}", "TornadoMath").replace("{0}", "x").replace("{1}", "y").replace("{2}", "z");
    Some(diagnostic.help(format!("write `{shown}`")).fix(rewrite(
        cx,
        expr,
        call,
        &template,
        fix(format!("Replace with `{shown}`")),
    )))
}

/// `Math.clamp` of an `int` counts too, since it computes with `long`s.
fn long_constant(cx: &Context<'_>, expr: &Expr) -> Option<Diagnostic> {
    let (class, call) = cx.call(expr)?;
    let is_limit = matches!(call.name, "min" | "max" | "clamp") && class.name == "java.lang.Math";
    if !is_limit || call.arguments().next()?.ty != Type::Prim(Prim::Long) || !cx.value(expr).stage.is_runtime() {
        return None;
    }
    let constant = call.arguments().find(|argument| cx.value(argument).integer().is_some())?;
    let message = format!("`Math.{}` of a `long` and a constant does not compile for the device", call.name);
    let diagnostic = Diagnostic::new(call.name_span, message)
        .related(constant.span, "the constant")
        .why("TornadoVM prints the constant with another C type than the variable, and no overload takes the pair")
        .help("write the comparison with `?:`, or use `TornadoMath.clamp`");
    Some(diagnostic.fault("math-method/long-constant"))
}

/// Cases in which the troublesome part cannot run, or Graal removes it before TornadoVM meets it.
fn is_optimised_away(cx: &Context<'_>, expr: &Expr, name: &str, call: &Call) -> bool {
    let is_constant = |argument: &Expr| cx.value(argument).stage == Stage::Sketch;
    match (name, &call.arguments[..]) {
        ("clamp", [_, low, high]) => is_constant(low) && is_constant(high),
        ("pow", [_, exponent]) => exponent.constant().and_then(|it| it.as_floating()) == Some(2.0),
        ("abs", [value]) if value.ty == Type::Prim(Prim::Byte) => cx.value(value).range.low > i8::MIN.into(),
        ("toIntExact", [value]) => matches!(value.kind, ExprKind::Convert(_)) || cx.value(value).stamp.is_some(),
        ("compare" | "compareUnsigned", [first, _]) if first.ty.prim().is_some_and(Prim::is_integral) => {
            cx.is_only_compared(expr)
        }
        _ => false,
    }
}

fn rewrite(cx: &Context<'_>, expr: &Expr, call: &Call, template: &str, mut fix: Fix) -> Option<Fix> {
    let class = cx.program.method(cx.function().method).class;
    let mut text = template.to_owned();
    if template.contains("Math.") {
        text = text.replace("Math.", &format!("{}.", fix.import(cx.program, class, "java.lang.Math")));
    }
    if template.contains("{T}") {
        text = text.replace("{T}", &fix.import(cx.program, class, "uk.ac.manchester.tornado.api.math.TornadoMath"));
    }
    let mut result = String::new();
    let mut parts = text.split('{');
    result += parts.next()?;
    for part in parts {
        let (position, after) = part.split_once('}')?;
        let argument = call.arguments.get(position.parse::<usize>().ok()?)?;
        let is_repeated = text.matches(&format!("{{{position}}}")).count() > 1;
        let stands_alone = result.ends_with('(') && after.starts_with(')');
        result += &spell(cx, argument, is_repeated, stands_alone)?;
        result += after;
    }
    cx.rewrite(fix, expr, result)
}

/// An argument, converted as the call converted it, so that the replacement computes in the same type.
fn spell(cx: &Context<'_>, argument: &Expr, is_repeated: bool, stands_alone: bool) -> Option<String> {
    let operand = if is_repeated { cx.repeatable(argument)? } else { cx.operand(argument) };
    let written = match &argument.kind {
        ExprKind::Convert(inner) if inner.span == argument.span => inner.ty,
        _ => argument.ty,
    };
    // Rounding a `float` gives a number that a `float` holds exactly, so a cast of the result makes widening needless.
    let is_narrowed = matches!(cx.parent().and_then(Node::expr).map(|it| &it.kind), Some(ExprKind::Convert(_)));
    Some(match written == argument.ty || (stands_alone && is_narrowed && written == Type::Prim(Prim::Float)) {
        true if stands_alone => cx.program.text(argument.span).to_owned(),
        true => operand,
        false => format!("({}) {operand}", cx.program.type_name(argument.ty)),
    })
}
