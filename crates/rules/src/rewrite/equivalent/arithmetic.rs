//! Operators, conversions and library methods, computed another way.

use stormglass_semantics::ir::*;
use stormglass_semantics::{Constant, Origin, Prim, Type};

use super::conditions::is_in_parallel_header;
use super::edit;
use super::helpers::Helper;
use super::place::{Place, integer, is_integer};
use crate::Fix;

const LONG: Type = Type::Prim(Prim::Long);

/// The operator, the operands and the type that it works in, of `a op b` or `a op= b`.
fn operation(expr: &Expr) -> Option<(BinaryOp, &Expr, &Expr, Type)> {
    match &expr.kind {
        ExprKind::Binary(op, left, right) => Some((*op, left, right, left.ty)),
        ExprKind::Update { op, target, value, operand, .. } => Some((*op, target, value, *operand)),
        _ => None,
    }
}

/// Puts a helper in the place of an operator.
fn through_helper(place: &Place<'_>, expr: &Expr, name: &str) -> Option<Fix> {
    let (_, left, right, ty) = operation(expr).filter(|_| !is_in_parallel_header(place, expr))?;
    let (target, value) = (place.text(left), place.text(right));
    if expr.assigned().is_none() {
        return place.call_helper(expr, name, ty, &[target, value]);
    }
    let cast = if left.ty == ty { String::new() } else { format!("({}) ", left.ty.prim()?.name()) };
    let fix = place.add_helper(edit(), name, ty).filter(|_| place.is_pure(left))?;
    Some(fix.replace(expr.span, format!("{target} = {cast}{name}({target}, {value})")))
}

pub(super) fn unsigned_shift<'a>(place: &Place<'a>, expr: &'a Expr) -> Option<Fix> {
    let (BinaryOp::UnsignedShr, value, _, _) = operation(expr)? else { return None };
    if place.is_count(value) { None } else { through_helper(place, expr, "shiftUnsigned") }
}

/// The compiler turns a division by a power of two into shifts, and a task's arguments are constants to it.
pub(super) fn division<'a>(place: &Place<'a>, expr: &'a Expr) -> Option<Fix> {
    let (op @ (BinaryOp::Div | BinaryOp::Rem), left, right, ty) = operation(expr)? else { return None };
    let may_shift = integer(right).is_none_or(|it| it > 1 && it.count_ones() == 1) && !place.is_count(left);
    match (op, ty.prim()?.is_floating()) {
        (BinaryOp::Div, false) if may_shift => through_helper(place, expr, "quotientOf"),
        (BinaryOp::Rem, true) => through_helper(place, expr, "remainderOf"),
        _ => None,
    }
}

/// A hash's product. C leaves an overflow undefined, so a driver may take the result for positive.
pub(super) fn wrapping_product<'a>(place: &Place<'a>, expr: &'a Expr) -> Option<Fix> {
    let (BinaryOp::Mul, left, right, Type::INT) = operation(expr)? else { return None };
    let is_multiplier = |it: &Expr| integer(it).is_some_and(|it| it % 2 != 0 && it.abs() >= 31);
    if is_multiplier(left) || is_multiplier(right) { through_helper(place, expr, "wrappedProduct") } else { None }
}

/// A read from a Java array of a narrow type, unless it is only copied to another such array.
pub(super) fn narrow_element<'a>(place: &Place<'a>, expr: &'a Expr) -> Option<Fix> {
    let (target, value) = match &expr.kind {
        ExprKind::Update { op, target, value, .. } if place.is_statement(expr) && place.is_pure(target) => {
            (&**target, Some((op, value)))
        }
        _ => (expr, None),
    };
    let is_copied = place.parent_expr().is_some_and(|parent| {
        place.calls_helper(parent, "promoted")
            || parent.assigned().is_some_and(|to| to.id == expr.id || to.ty == expr.ty && to.local().is_none())
    });
    if !matches!(target.kind, ExprKind::Index(..)) || is_copied {
        return None;
    }
    let text = place.text(target);
    let Some((op, value)) = value else { return place.call_helper(expr, "promoted", expr.ty, &[text]) };
    let value = if place.text(value) == place.text(expr) { "1".to_owned() } else { place.operand(value) };
    let code = format!("{text} = ({}) (promoted({text}) {} {value})", expr.ty.prim()?.name(), op.symbol());
    Some(place.add_helper(edit(), "promoted", expr.ty)?.replace(expr.span, code))
}

/// TornadoVM's compiler fails on a sum of two products that turn out to be the same.
pub(super) fn separate_product<'a>(place: &Place<'a>, expr: &'a Expr) -> Option<Fix> {
    let ExprKind::Binary(BinaryOp::Add, left, right) = &expr.kind else { return None };
    let is_product = |it: &Expr| matches!(it.kind, ExprKind::Binary(BinaryOp::Mul, ..));
    let may_be_same = is_product(left) && is_product(right) || left.shape() == right.shape();
    if may_be_same && !is_integer(expr) {
        place.call_helper(left, "copyOf", expr.ty, &[place.text(left)])
    } else {
        None
    }
}

pub(super) fn long_cast<'a>(place: &Place<'a>, expr: &'a Expr) -> Option<Fix> {
    let ExprKind::Convert(inner) = &expr.kind else { return None };
    if expr.ty == LONG { place.call_helper(expr, "longOf", inner.ty, &[place.text(inner)]) } else { None }
}

/// A mask that undoes a sign extension, or a `char` in arithmetic that can go below zero.
pub(super) fn unsigned_value<'a>(place: &Place<'a>, expr: &'a Expr) -> Option<Fix> {
    if let ExprKind::Convert(inner) = &expr.kind
        && inner.ty == Type::Prim(Prim::Char)
        && expr.ty == Type::INT
    {
        let is_compared = place.parent_expr().and_then(operation).is_some_and(|(op, ..)| op.is_comparison());
        let is_kept =
            is_compared || place.parents.last()?.stmt().is_some_and(|it| matches!(it.kind, StmtKind::Switch(_)));
        return if is_kept { None } else { place.call_helper(expr, "codeOf", inner.ty, &[place.text(inner)]) };
    }
    mask(place, expr, false)
}

/// The compiler can see a sign extension where the source shows none, as through a helper's result.
pub(super) fn any_mask<'a>(place: &Place<'a>, expr: &'a Expr) -> Option<Fix> {
    mask(place, expr, true)
}

fn mask(place: &Place<'_>, expr: &Expr, is_any: bool) -> Option<Fix> {
    let ExprKind::Binary(BinaryOp::BitAnd, left, right) = &expr.kind else { return None };
    let (value, mask) = if left.constant().is_some() { (right, left) } else { (left, right) };
    let (narrow, name) = match integer(mask)? {
        0xFF => (Prim::Byte, "unsignedByte"),
        0xFFFF => (Prim::Short, "unsignedShort"),
        0xFFFF_FFFF => (Prim::Int, "unsignedInt"),
        _ => return None,
    };
    let narrow_type = Type::Prim(narrow);
    let is_extended = |it: &Expr| matches!(&it.kind, ExprKind::Convert(from) if from.ty == narrow_type);
    let may_be_extended = |local| place.values_of(local).any(is_extended) || place.is_helper_parameter(local);
    let argument = match (&value.kind, value.local()) {
        (ExprKind::Convert(from), _) if is_extended(value) => place.text(from).to_owned(),
        (_, local) if is_any || local.is_some_and(may_be_extended) => {
            format!("({}) {}", narrow.name(), place.operand(value))
        }
        _ => return None,
    };
    if expr.ty == LONG && narrow != Prim::Int {
        let fix = place.add_helper(edit(), name, narrow_type)?;
        return Some(fix.replace(expr.span, format!("(long) {name}({argument})")));
    }
    place.call_helper(expr, name, narrow_type, &[&argument])
}

/// TornadoVM refuses a `HalfFloat` whose argument reads memory, since Java allocates the object first.
pub(super) fn half<'a>(place: &Place<'a>, expr: &'a Expr) -> Option<Fix> {
    let ExprKind::New(call) = &expr.kind else { return None };
    let [value] = &call.arguments[..] else { return None };
    let is_computed = value.parts().any(|it| matches!(it.kind, ExprKind::Call(_) | ExprKind::Index(..)));
    if !is_computed || !place.text(expr).starts_with("new HalfFloat") {
        return None;
    }
    place.call_helper(expr, "halfOf", value.ty, &[place.text(value)])
}

pub(super) fn widening<'a>(place: &Place<'a>, expr: &'a Expr) -> Option<Fix> {
    let ExprKind::Convert(inner) = &expr.kind else { return None };
    if expr.ty != LONG || inner.ty != Type::INT || is_in_parallel_header(place, expr) {
        return None;
    }
    // The count of a shift has no sign to lose.
    let is_passed_on = place.parent_expr().is_some_and(|it| place.calls_helper(it, "shiftUnsigned"));
    if is_passed_on { None } else { place.call_helper(expr, "signedLong", Type::INT, &[place.text(inner)]) }
}

pub(super) fn saturating_cast<'a>(place: &Place<'a>, expr: &'a Expr) -> Option<Fix> {
    let ExprKind::Convert(inner) = &expr.kind else { return None };
    if expr.ty != Type::INT || is_integer(inner) || is_in_parallel_header(place, expr) {
        return None;
    }
    place.call_helper(expr, "saturatedInt", inner.ty, &[place.text(inner)])
}

pub(super) fn library_call<'a>(place: &Place<'a>, expr: &'a Expr) -> Option<Fix> {
    written_out(place, expr, false).or_else(|| not_strict(place, expr))
}

pub(super) fn limit<'a>(place: &Place<'a>, expr: &'a Expr) -> Option<Fix> {
    if place.is_in_reduction() { None } else { written_out(place, expr, true) }
}

fn written_out(place: &Place<'_>, expr: &Expr, is_limit: bool) -> Option<Fix> {
    let ExprKind::Call(call) = &expr.kind else { return None };
    let (class, method) = (place.program.owner(call.method), place.program.method(call.method));
    let mut ty = *method.parameters.first().filter(|_| class.file().is_none())?;
    // `Math.clamp` takes a `long` where it is given an `int`.
    if method.name == "clamp" && call.arguments.iter().all(|it| it.without_conversions().ty == Type::INT) {
        ty = Type::INT;
    }
    let helper = Helper::replacing(&class.simple_name, &method.name, ty.prim()?)?;
    if helper.has("limit") != is_limit || place.is_statement(expr) || is_in_parallel_header(place, expr) {
        return None;
    }
    let arguments = Vec::from_iter(call.arguments.iter().map(|it| place.text(it)));
    let is_other_type = match &*method.name {
        "floorMod" | "clamp" => method.returns != ty,
        name => name == "toUnsignedLong" && ty != Type::INT,
    };
    if !is_other_type {
        return place.call_helper(expr, helper.name, ty, &arguments);
    }
    let code = format!("({}) {}({})", method.returns.prim()?.name(), helper.name, arguments.join(", "));
    Some(place.add_helper(edit(), helper.name, ty)?.replace(expr.span, code))
}

/// `Math` has every method of `StrictMath`, and may round differently.
fn not_strict(place: &Place<'_>, expr: &Expr) -> Option<Fix> {
    let call = place.program.invocation(expr)?;
    let is_strict = place.program.class(call.owner?).name == "java.lang.StrictMath";
    let code = place.text(expr).strip_prefix("Strict").filter(|_| is_strict)?;
    Some(Fix::changing_meaning("").replace(expr.span, code))
}

/// TornadoVM misprints a constant NaN or infinity, and cannot fold most functions of a constant. A zero that it does
/// not know to be one leaves the work to the device.
pub(super) fn unfolded<'a>(place: &Place<'a>, expr: &'a Expr) -> Option<Fix> {
    const UNFOLDABLE: [&str; 10] = ["sin", "cos", "tan", "tanh", "atan", "sinpi", "cospi", "toRadians", "ceil", "pow"];
    let zero = format!("unfoldedZero({})", place.varying()?);
    let (target, code) = match &expr.kind {
        ExprKind::Const(constant @ (Constant::Float(_) | Constant::Double(_))) => {
            let value = constant.as_floating().filter(|it| !it.is_finite())?;
            let suffix = if matches!(constant, Constant::Float(_)) { "f" } else { ".0" };
            (expr, format!("({}{suffix} / {zero})", if value.is_nan() { 0 } else { value.signum() as i32 }))
        }
        ExprKind::Call(call) if matches!(place.program.owner(call.method).origin, Origin::Api | Origin::Jdk) => {
            let argument = call.arguments.first().filter(|it| it.ty.prim().is_some_and(Prim::is_floating))?;
            let is_wanted = UNFOLDABLE.contains(&&*place.program.method(call.method).name);
            if !is_wanted || place.text(argument).contains("unfoldedZero(") {
                return None;
            }
            (argument, format!("{} - {zero}", place.operand(argument)))
        }
        _ => return None,
    };
    Some(place.add_helper(edit(), "unfoldedZero", Type::INT)?.replace(target.span, code))
}

impl Place<'_> {
    fn is_helper_parameter(&self, local: LocalId) -> bool {
        self.function.parameters.contains(&local) && self.program.method(self.function.method).returns != Type::Void
    }

    /// An `int` that is likely to differ from thread to thread.
    fn varying(&self) -> Option<String> {
        if let Some(index) = self.loops().find_map(|it| it.parallel) {
            return Some(self.name(index).to_owned());
        }
        let parameters = || self.function.declared_parameters().iter().map(|&it| self.function.local(it));
        if let Some(context) = parameters().find(|it| self.program.is_context(it.ty)) {
            return Some(format!("{}.globalIdx", context.name));
        }
        let numbers = parameters().filter(|it| it.ty.prim().is_some_and(|prim| prim != Prim::Boolean));
        let terms = numbers.map(|it| format!("{}{}", if it.ty == Type::INT { "" } else { "(int) " }, it.name));
        Some(Vec::from_iter(terms).join(" + ")).filter(|it| !it.is_empty())
    }
}
