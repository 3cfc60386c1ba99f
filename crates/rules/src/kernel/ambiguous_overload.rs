//! `min`, `max` and `clamp` of integers whose C types differ.

use stormglass_semantics::ir::{Expr, ExprKind};
use stormglass_semantics::{Prim, Type};

use crate::context::Context;
use crate::flow::{CKind, CType};
use crate::{Diagnostic, Fix};

declare_rule! {
    /// `min`, `max` or `clamp` gets integers that have one type in Java and different types on the device, as in
    /// `Math.min(255, (b & 0xFF) + 40)`.
    ///
    /// # Why
    /// OpenCL C declares these functions only for operands of one type. TornadoVM makes a masked `byte` and a `char`
    /// [unsigned](unsigned-arithmetic.md), leaves an element of a `byte[]` or `short[]` [narrow](narrow-element.md),
    /// and writes `Integer.MIN_VALUE` and the result of `Long.bitCount` as `long`s. CUDA C also has no `abs` of an
    /// unsigned value.
    ///
    /// # How to fix
    /// Write `255 - (~b & 0xFF)` for the mask, `(short) (s[i] + 0f)` for the element, and `?:` in the other cases.
    AMBIGUOUS_OVERLOAD { name: "ambiguous-overload", level: Error, on_expr: check }
}

fn check(cx: &Context<'_>, expr: &Expr) -> Option<Diagnostic> {
    unsigned_abs(cx, expr).or_else(|| mixed_operands(cx, expr)).filter(|_| !cx.is_unused(expr))
}

/// Where the operand goes below zero, `unsigned-arithmetic` reports it.
fn unsigned_abs(cx: &Context<'_>, expr: &Expr) -> Option<Diagnostic> {
    let ExprKind::Call(_) = expr.kind else { return None };
    let (_, call) = cx.call(expr).filter(|(class, call)| call.name == "abs" && class.is_api("TornadoMath"))?;
    let operand = call.arguments().next()?;
    let value = cx.value(operand);
    (value.c_type.is_unsigned() && !cx.goes_negative(&value)).then(|| {
        let diagnostic = Diagnostic::new(call.name_span, "`abs` of an unsigned value does not compile for the device")
            .why(format!("{} has no overload for it", cx.language()))
            .fault("ambiguous-overload/abs")
            .error_if(value.c_type.is_certain);
        cx.with_signed_operands(diagnostic, value.c_type, expr, &[operand])
    })
}

fn mixed_operands(cx: &Context<'_>, expr: &Expr) -> Option<Diagnostic> {
    let (odd, is_certain) = mismatch(cx, expr)?;
    let (_, call) = cx.call(expr)?;
    let message = format!("`{}` does not compile for the device, where its operands have different types", call.name);
    let diagnostic = Diagnostic::new(call.name_span, message)
        .why(format!("{} has no overload for such a pair", cx.language()))
        .error_if(is_certain);
    let operands = Vec::from_iter(call.arguments());
    Some(match odd.kind {
        CKind::Unsigned => cx.with_signed_operands(diagnostic, odd, expr, &operands),
        CKind::Narrow(_) => cx.with_widened_element(diagnostic, odd),
        _ => diagnostic
            .related(odd.origin?, "TornadoVM writes this as a `long`")
            .help("write the comparison with `?:`")
            .fix(conditional(cx, expr, call.name, &operands))
            .fault("ambiguous-overload/long"),
    })
}

fn conditional(cx: &Context<'_>, expr: &Expr, name: &str, operands: &[&Expr]) -> Option<Fix> {
    let &[a, b] = operands else { return None };
    let (a, b, op) = (cx.repeatable(a)?, cx.repeatable(b)?, if name == "min" { '<' } else { '>' });
    cx.rewrite(Fix::keeping_meaning("Compare with `?:`"), expr, format!("{a} {op} {b} ? {a} : {b}"))
}

/// The type of an operand that differs from a plain one, and whether that is certain.
pub(super) fn mismatch(cx: &Context<'_>, expr: &Expr) -> Option<(CType, bool)> {
    let ExprKind::Call(_) = expr.kind else { return None };
    let (class, call) = cx.call(expr)?;
    let is_limit = matches!(call.name, "min" | "max" | "clamp") && class.file().is_none();
    if !is_limit || !matches!(expr.ty, Type::Prim(Prim::Int | Prim::Long)) || !cx.value(expr).stage.is_runtime() {
        return None;
    }
    let types = Vec::from_iter(call.arguments().map(|it| cx.value(it).c_type));
    let odd = *types.iter().find(|it| it.kind != CKind::Signed)?;
    let differs = |it: &CType| match (it.kind, odd.kind) {
        (CKind::Narrow(a), CKind::Narrow(b)) => a.bits() != b.bits(),
        (a, b) => a != b,
    };
    types.iter().any(differs).then(|| (odd, types.iter().all(|it| it.is_certain)))
}
