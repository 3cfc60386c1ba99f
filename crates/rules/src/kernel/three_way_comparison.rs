//! -1, 0 or 1, chosen by two comparisons of the same numbers.

use stormglass_semantics::ir::*;
use stormglass_semantics::{Prim, Type};

use crate::context::Context;
use crate::query::choices::{Choice, Comparison, Plain, compare, is_same_value};
use crate::query::inlined::Inlined;
use crate::{Diagnostic, Fix};

declare_rule! {
    /// Two comparisons of the same numbers choose between -1, 0 and 1, as in `a < b ? -1 : a > b ? 1 : 0`.
    ///
    /// # Why
    /// Graal recognises `Integer.compare` in it, however it is written, and TornadoVM has no code for that. It works
    /// where the result is only compared with a constant, for floating-point numbers unless one test is `==`, and for
    /// `x > 0 ? 1 : x < 0 ? -1 : 0`, which Graal reads as comparisons with two different constants.
    ///
    /// # How to fix
    /// Write `(a > b ? 1 : 0) - (a < b ? 1 : 0)`.
    THREE_WAY_COMPARISON { name: "three-way-comparison", level: Warning, on_expr: expression, on_stmt: statement }
}

fn expression<'a>(cx: &Context<'a>, expr: &'a Expr) -> Option<Diagnostic> {
    let (diagnostic, [a, b]) = check(cx, &cx.choice_of_expr(expr)?)?;
    if cx.is_only_compared(expr) {
        return None;
    }
    let is_floating = a.ty.prim().is_some_and(Prim::is_floating);
    let fix = cx.repeatable(a).zip(cx.repeatable(b)).filter(|_| expr.ty == Type::INT);
    let fix = fix.and_then(|(a, b)| {
        let text = format!("({a} > {b} ? 1 : 0) - ({a} < {b} ? 1 : 0)");
        // A NaN gives 0 afterwards.
        let fix = if is_floating { Fix::changing_meaning } else { Fix::keeping_meaning };
        cx.rewrite(fix("Subtract the results of the two comparisons"), expr, text)
    });
    Some(diagnostic.fix(fix))
}

fn statement<'a>(cx: &Context<'a>, stmt: &'a Stmt) -> Option<Diagnostic> {
    let (choice, target) = cx.choice_of_stmt(stmt)?;
    let (diagnostic, _) = check(cx, &choice)?;
    let is_folded = match target {
        Some(local) => cx.is_local_only_compared(local),
        None => cx.is_result_only_compared(),
    };
    (!is_folded).then_some(diagnostic)
}

/// Also gives the operands, in the order in which `Integer.compare` would take them.
fn check<'a>(cx: &Context<'a>, choice: &Choice<'a>) -> Option<(Diagnostic, [&'a Expr; 2])> {
    let (Choice::Test(test, _), &[first, second]) = (choice, &choice.comparisons()?[..]) else { return None };
    let (_, left, right) = first;
    let (a, b) = if cx.value(left).stage.is_runtime() { (left, right) } else { (right, left) };
    let relation = |(op, left, right): Comparison<'_>| match (left, right) {
        _ if is_same_value(left, a) && is_same_value(right, b) => Some(op),
        _ => (is_same_value(left, b) && is_same_value(right, a)).then(|| op.mirrored()),
    };
    let relations = [relation(first)?, relation(second)?];
    if !cx.value(a).stage.is_runtime() || !is_recognised(cx, a, b, relations) {
        return None;
    }
    let outcomes = [-1, 0, 1].map(|order| choice.outcome(&|it| relation(it).is_some_and(|op| compare(order, op, 0))));
    let operands = match outcomes {
        [Plain::Number(-1), Plain::Number(0), Plain::Number(1)] => [a, b],
        [Plain::Number(1), Plain::Number(0), Plain::Number(-1)] => [b, a],
        _ => return None,
    };
    let diagnostic = Diagnostic::new(test.span, "a comparison that gives -1, 0 or 1 does not compile for the device")
        .why("Graal makes one operation of it, for which TornadoVM has no code")
        .help("write `(a > b ? 1 : 0) - (a < b ? 1 : 0)`");
    Some((diagnostic, operands))
}

/// Whether both comparisons still have the same operands once Graal has rewritten each by itself.
fn is_recognised<'a>(cx: &Context<'a>, a: &'a Expr, b: &Expr, relations: [BinaryOp; 2]) -> bool {
    let has = |wanted: [BinaryOp; 2]| relations.iter().any(|it| wanted.contains(it));
    let is_difference = matches!(Inlined::new(cx, a).expr.operation(), Some((BinaryOp::Sub, ..)));
    match cx.early_integer(b) {
        _ if a.ty.prim().is_some_and(Prim::is_floating) => has([BinaryOp::Eq, BinaryOp::Ne]),
        // It compares the operands of a difference instead, but by order only if that cannot overflow.
        Some(0) if is_difference => cx.value(a).stamp.is_some(),
        // It turns `x > 0` into `x >= 1`.
        Some(_) => !has([BinaryOp::Gt, BinaryOp::Le]),
        None => true,
    }
}
