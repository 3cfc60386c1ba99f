//! Arithmetic on the elements of Java's own `byte[]`, `short[]` and `char[]`.

use stormglass_semantics::ir::{BinaryOp, Expr, ExprKind};
use stormglass_semantics::{Node, Prim, Type};

use crate::Diagnostic;
use crate::context::Context;
use crate::flow::{CKind, Fact, Stage};
use crate::query::inlined::Inlined;
use crate::query::signs::element_store;
use crate::rewrite::is_widening;

declare_rule! {
    /// An element of a plain `byte[]`, `short[]` or `char[]` is used as an `int`, and the result needs more bits than
    /// the element has.
    ///
    /// # Why
    /// TornadoVM does not widen such an element when it loads it, and gives each result the type of its left operand.
    /// So `bytes[i] & 0xFF` and `Byte.toUnsignedInt(bytes[i])` are still negative above 127, and `shorts[i] * gain`
    /// keeps only 16 bits. Storing the value in an array of `int` writes one or two bytes of the four, and converting
    /// it to `long` drops its sign. Both also happen to `(x & 15) + bytes[i]`, whose other operand has known bounds,
    /// and after a choice between an element and a constant. A running total such as `10 * total + bytes[i]` or
    /// `(total + bytes[i]) % m` gets the element's width. A `char` above 32,767 is read as a negative number. Comparing
    /// elements, copying them, and arithmetic that is cast straight back to the element's type all work.
    ///
    /// # How to fix
    /// Use `ByteArray`, `ShortArray` or `CharArray`, or an `int[]` inside the kernel. To keep the array, read it as
    /// `(byte) (bytes[i] + 0f)`, which is exact and makes the compiler widen it.
    NARROW_ELEMENT { name: "narrow-element", level: Warning, on_expr: check }
}

fn check<'a>(cx: &Context<'a>, expr: &'a Expr) -> Option<Diagnostic> {
    let (value, harm) = match &expr.kind {
        ExprKind::Convert(value) if expr.ty == Type::Prim(Prim::Long) && cx.goes_negative(&cx.value(value)) => {
            (narrowest_part(cx, value), "loses its sign as a `long`")
        }
        ExprKind::Call(call) if is_bit_count(cx, expr) && cx.goes_negative(&cx.value(call.arguments.first()?)) => {
            (&call.arguments[0], "has too few bits to count")
        }
        _ if is_cut_short(cx, expr) => (expr, "loses its upper bits"),
        _ if let Some(term) = cx.narrowing_term(expr) => (term, "cuts the running total down to its own width"),
        _ => (narrowest_part(cx, stored_int(cx, expr)?), "makes the store overwrite only a part of the `int`"),
    };
    let c_type = cx.value(value).c_type;
    let CKind::Narrow(element) = c_type.kind else { return None };
    let diagnostic =
        Diagnostic::new(value.span, format!("`{}` {harm} on the device", cx.quote(value.span))).why(format!(
            "TornadoVM keeps what is computed from an element of a `{}[]` in {} signed bits",
            element.name(),
            element.bits()
        ));
    Some(cx.with_widened_element(diagnostic, c_type))
}

fn is_bit_count(cx: &Context<'_>, expr: &Expr) -> bool {
    cx.call(expr).is_some_and(|(class, call)| call.name == "bitCount" && class.file().is_none())
}

fn is_cut_short(cx: &Context<'_>, expr: &Expr) -> bool {
    let is_narrow_operation = match expr.kind {
        ExprKind::Index(..) => !cx.consumer().and_then(Node::expr).is_some_and(is_widening),
        ExprKind::Call(_) => true,
        _ => expr.operation().is_some_and(|(op, ..)| op != BinaryOp::UnsignedShr),
    };
    is_narrow_operation && cx.trace.harmful_operations.contains(&expr.span)
}

/// Graal gives a sum or a product the width of a narrow operand, if it knows something of the other.
fn narrowest_part<'a>(cx: &Context<'a>, value: &'a Expr) -> &'a Expr {
    let defined = Inlined::new(cx, value);
    let operation = defined.expr.operation().filter(|_| defined.cx.frame == cx.frame);
    let Some((BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul, left, right)) = operation else {
        return value;
    };
    let is_narrow = |it: &Expr| cx.value(it).c_type.is_narrow();
    match [(right, left), (left, right)].into_iter().find(|&(it, other)| is_narrow(it) && is_partly_known(cx, other)) {
        Some((narrow, _)) if !is_narrow(value) => narrow,
        _ => value,
    }
}

/// Whether Graal knows bounds or low bits of a value.
fn is_partly_known<'a>(cx: &Context<'a>, value: &'a Expr) -> bool {
    let Inlined { cx, expr, .. } = Inlined::new(cx, value);
    let is_even = match expr.operation() {
        Some((BinaryOp::Mul, _, factor)) => cx.value(factor).integer().is_some_and(|it| it.count_ones() == 1),
        operation => matches!(operation, Some((BinaryOp::Shl, ..))),
    };
    let Fact { stage, range, .. } = cx.value(expr);
    is_even || (stage != Stage::Thread && range.low > i32::MIN.into() && range.high < i32::MAX.into())
}

/// The value of a store to an array of `int` in global memory.
fn stored_int<'a>(cx: &Context<'_>, expr: &'a Expr) -> Option<&'a Expr> {
    let (array, value) = element_store(cx.program, expr)?;
    (value.ty == Type::INT && cx.value(array).is_from_host()).then_some(value)
}
