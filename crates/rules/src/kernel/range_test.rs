//! `x >= low && x < high` as the condition of a choice between two plain values.

use stormglass_semantics::Prim;
use stormglass_semantics::ir::*;

use crate::Diagnostic;
use crate::context::Context;
use crate::flow::{Form, Stage};
use crate::query::choices::{Choice, Comparison, Plain, compare, is_same_value};

declare_rule! {
    /// A test such as `x >= 10 && x < 100` chooses between two integer constants.
    ///
    /// # Why
    /// Graal joins the two comparisons into one unsigned comparison. Where the choice is simple enough to become a C
    /// `?:`, TornadoVM writes that as a signed `<`, so numbers below the range pass the test. A range from zero also
    /// fails when it chooses between `x` and a constant. The test is right when a bound is a parameter, when it has a
    /// third part, when an arm computes or loads anything, and for bytes, characters and `test ? 1 : 0`.
    ///
    /// # How to fix
    /// Join the comparisons with `&` or `|`.
    RANGE_TEST { name: "range-test", level: Warning, on_expr: expression, on_stmt: statement }
}

fn expression<'a>(cx: &Context<'a>, expr: &'a Expr) -> Option<Diagnostic> {
    let choice = cx.choice_of_expr(expr)?;
    // Graal's parser has a case of its own for what looks like a `boolean`.
    if let Choice::Test(_, arms) = &choice
        && let [Choice::Value(Plain::Number(0 | 1)), Choice::Value(Plain::Number(0 | 1))] = **arms
    {
        return None;
    }
    check(cx, &choice)
}

fn statement<'a>(cx: &Context<'a>, stmt: &'a Stmt) -> Option<Diagnostic> {
    check(cx, &cx.choice_of_stmt(stmt)?.0)
}

fn check<'a>(cx: &Context<'a>, choice: &Choice<'a>) -> Option<Diagnostic> {
    let (Choice::Test(test, _), &[first, second]) = (choice, &choice.comparisons()?[..]) else { return None };
    let ((subject, _, a), (other, _, b)) = (threshold(cx, first)?, threshold(cx, second)?);
    let (low, high) = (a.min(b), a.max(b));
    let outcome = |x: i64| choice.outcome(&|it| threshold(cx, it).is_some_and(|(_, op, bound)| compare(x, op, bound)));
    let (outside, inside) = (outcome(low.checked_sub(1)?), outcome(low));
    let is_ready = |arm| match arm {
        Plain::Number(_) => true,
        Plain::Local(local) => low == 0 && subject.local() == Some(local),
    };
    let is_range = is_same_value(subject, other) && outside != inside && outside == outcome(high);
    if !(is_range && is_ready(outside) && is_ready(inside) && may_lie_below(cx, subject, low)) {
        return None;
    }
    let message =
        format!("on the device, this test takes `{}` to be in range when it is below {low}", cx.quote(subject.span));
    let diagnostic = Diagnostic::new(test.span, message)
        .why("Graal makes one unsigned comparison of the two, which TornadoVM writes as a signed one")
        .help("join the comparisons with `&` or `|`");
    let is_one_test = test.span.contains(other.span);
    Some(diagnostic.fix(cx.without_short_circuit(test).filter(|_| is_one_test)))
}

/// A comparison with a constant, as `x < bound` or `x >= bound`.
fn threshold<'a>(cx: &Context<'_>, (op, left, right): Comparison<'a>) -> Option<(&'a Expr, BinaryOp, i64)> {
    let (subject, op, bound) = match cx.early_integer(left) {
        Some(bound) => (right, op.mirrored(), bound),
        None => (left, op, cx.early_integer(right)?),
    };
    match op {
        BinaryOp::Lt | BinaryOp::Ge => Some((subject, op, bound)),
        BinaryOp::Le => Some((subject, BinaryOp::Lt, bound.checked_add(1)?)),
        BinaryOp::Gt => Some((subject, BinaryOp::Ge, bound.checked_add(1)?)),
        _ => None,
    }
}

/// Graal compares a value that it knows to be positive in another way, which works.
fn may_lie_below(cx: &Context<'_>, subject: &Expr, low: i64) -> bool {
    let value = cx.value(subject);
    // Bytes are usually text, for which the fault does not show.
    let is_text = value.c_type.form == Form::Extended(Prim::Byte) && !cx.goes_negative(&value);
    let is_safe = value.is_proved_positive() || value.c_type.is_unsigned() || is_text;
    let is_character = subject.without_conversions().ty.prim() == Some(Prim::Char);
    !is_safe && !is_character && (value.stage == Stage::Data || (value.stage == Stage::Thread && value.range.low < low))
}
