//! A floating-point product that is added to itself.

use stormglass_semantics::Meaning;
use stormglass_semantics::ir::{BinaryOp, Expr, ExprKind};

use crate::context::Context;
use crate::query::inlined::{Inlined, Operation};
use crate::{Diagnostic, Fix};

declare_rule! {
    /// Both sides of a floating-point sum are the same product, as in `x * y + y * x`.
    ///
    /// # Why
    /// TornadoVM turns a product and a sum into `fma(x, y, z)`, and crashes where no other operand is left for `z`. It
    /// happens when a complex number is squared by a general `multiply(z, z)`. Operands that are read from an array in
    /// the sum itself are safe.
    ///
    /// # How to fix
    /// Write `2 * (x * y)`, in a `square` method of its own if need be.
    DOUBLED_PRODUCT { name: "doubled-product", level: Error, on_expr: check }
}

fn check<'a>(cx: &Context<'a>, expr: &'a Expr) -> Option<Diagnostic> {
    let (ExprKind::Binary(BinaryOp::Add, left, right)
    | ExprKind::Update { op: BinaryOp::Add, target: left, value: right, .. }) = &expr.kind
    else {
        return None;
    };
    let may_be_product = |it: &Expr| matches!(it.kind, ExprKind::Local(_) | ExprKind::Binary(BinaryOp::Mul, ..));
    if !expr.ty.prim()?.is_floating() || !may_be_product(left) || !may_be_product(right) {
        return None;
    }
    let factors = |side: &Inlined<'a>| match side.operation()? {
        Operation::Binary(BinaryOp::Mul, a, b) if side.expr.assigned().is_none() => Some((a, b)),
        _ => None,
    };
    let (first, second) = (Inlined::from_entry(cx, left), Inlined::from_entry(cx, right));
    let ((a, b), (c, d)) = (factors(&first)?, factors(&second)?);
    let is_doubled = (is_same(&a, &c) && is_same(&b, &d)) || (is_same(&a, &d) && is_same(&b, &c));
    if !is_doubled || !cx.value(expr).stage.is_runtime() {
        return None;
    }
    let diagnostic = Diagnostic::new(expr.span, "adding a product to itself does not compile for the device")
        .why("TornadoVM makes an `fma` of the sum, and crashes when both sides are the same product")
        .help("multiply the product by 2 instead");
    // In a helper, the sides may be the same at this call only.
    let fix = (cx.is_entry() && expr.assigned().is_none()).then(|| {
        cx.rewrite(Fix::keeping_meaning("Multiply the product by 2"), expr, format!("2 * {}", cx.operand(left)))
    });
    Some(diagnostic.fix(fix.flatten()))
}

/// Whether Graal has one node for both.
fn is_same(a: &Inlined<'_>, b: &Inlined<'_>) -> bool {
    let program = a.cx.program;
    match (&a.expr.kind, &b.expr.kind) {
        (ExprKind::Const(a), ExprKind::Const(b)) => a == b,
        (ExprKind::Convert(x), ExprKind::Convert(y)) => is_same(&a.part(x), &b.part(y)),
        (ExprKind::Field(Some(x), f), ExprKind::Field(Some(y), g)) => f == g && is_same(&a.part(x), &b.part(y)),
        (ExprKind::Call(x), ExprKind::Call(y)) if x.method == y.method && x.arguments.is_empty() => {
            let is_getter =
                matches!(program.meaning(a.expr), Some(Meaning::Load(_))) || program.function(x.method).is_none();
            is_getter
                && x.receiver.as_ref().zip(y.receiver.as_ref()).is_some_and(|(x, y)| is_same(&a.part(x), &b.part(y)))
        }
        _ if a.cx.frame != b.cx.frame => false,
        (ExprKind::Local(x), ExprKind::Local(y)) => {
            let (first, last) = (a.expr.span.min(b.expr.span), a.expr.span.max(b.expr.span));
            let next_write = a.cx.frame().writes(*x, first.range.start).first();
            x == y && next_write.is_none_or(|&write| write > last)
        }
        _ => a.expr.id == b.expr.id,
    }
}
