//! Estimates whether an integer really goes below zero.
//!
//! Any element of an array could, but most are counts, indices or text, and a warning on each would be noise. So this
//! asks for a reason: a difference of two measurements, a bias taken off, or a negative factor. For a bare
//! element it notes the argument, so that a rule can look at how the host fills it.

use rustc_hash::FxHashSet;
use stormglass_semantics::ir::*;
use stormglass_semantics::{Prim, Shape, Span};

use super::range::Range;
use super::statements::Activation;
use super::{Fact, Form, Object, Stage};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sign {
    pub(crate) is_mixed: bool,
    /// It has the sign of an element of these arguments of the task. There is a bit for each position.
    pub(crate) arguments: u16,
    /// It is the least or the greatest of some values, so that its distance from them has a known sign.
    is_extreme: bool,
    /// It is the result of this product, or of this sum of a product and a constant, which is meant to wrap round.
    pub(crate) overflow: Option<Span>,
}

impl Sign {
    pub(super) const MIXED: Sign = Sign { is_mixed: true, arguments: 0, is_extreme: false, overflow: None };

    pub(super) fn of_element(array: &Fact) -> Sign {
        let arguments = match array.objects[..] {
            [Object::Argument(position)] => 1_u16.checked_shl(position as u32).unwrap_or(0),
            _ => 0,
        };
        Sign { arguments, ..Sign::default() }
    }

    /// Notes whether the operation at `span` is a step of a hash.
    pub(super) fn with_overflow(self, op: BinaryOp, a: &Fact, b: &Fact, ty: Prim, span: Span) -> Sign {
        // A scale would be a round number.
        let is_multiplier = |it: &Fact| it.integer().is_some_and(|it| it.unsigned_abs() > 0xffff && it % 2 != 0);
        let wraps = match op {
            BinaryOp::Mul => {
                (is_multiplier(a) || is_multiplier(b)) && a.range.binary(op, b.range, ty) == Range::any(ty)
            }
            BinaryOp::Add | BinaryOp::Sub => a.sign.overflow.is_some() && b.constant.is_some(),
            _ => false,
        };
        Sign { overflow: wraps.then_some(span), ..self }
    }

    /// Of `min` or `max`.
    pub(super) fn of_extreme(a: &Fact, b: &Fact) -> Sign {
        Sign { is_extreme: a.constant.is_none() && b.constant.is_none(), ..a.passed_sign().union(b.passed_sign()) }
    }

    pub(super) fn union(self, other: Sign) -> Sign {
        Sign {
            is_mixed: self.is_mixed || other.is_mixed,
            arguments: self.arguments | other.arguments,
            is_extreme: self.is_extreme || other.is_extreme,
            overflow: self.overflow.or(other.overflow),
        }
    }
}

impl Fact {
    /// What it hands on to a result. A test or a mask may have ruled its negative values out.
    pub(super) fn passed_sign(&self) -> Sign {
        match self.constant {
            _ if self.range.low >= 0 => Sign::default(),
            Some(_) => Sign::MIXED,
            None => Sign { is_extreme: false, overflow: None, ..self.sign },
        }
    }
}

/// What a function's own comparisons show its author to know about the order of its values.
#[derive(Default)]
pub(super) struct Orders {
    pairs: FxHashSet<[Shape; 2]>,
    /// Running bounds such as `low`, `high` and `largest`, and the limits of loops.
    bounds: FxHashSet<LocalId>,
}

impl Orders {
    fn of(function: &Function) -> Orders {
        let reassigned = FxHashSet::from_iter(function.expressions().filter_map(|it| it.assigned()?.local()));
        let mut orders = Orders::default();
        for node in function.nodes() {
            if let Some(StmtKind::Loop(it)) = node.stmt().map(|it| &it.kind) {
                let sides = it.condition.iter().filter_map(ordered).flatten();
                orders.bounds.extend(sides.filter_map(Expr::local));
            }
            let Some([left, right]) = node.expr().and_then(ordered) else { continue };
            orders.pairs.extend([[left.shape(), right.shape()], [right.shape(), left.shape()]]);
            if left.constant().is_none() && right.constant().is_none() {
                orders
                    .bounds
                    .extend([left, right].iter().filter_map(|it| it.local()).filter(|it| reassigned.contains(it)));
            }
        }
        orders
    }

    fn compares(&self, left: &Expr, right: &Expr) -> bool {
        !self.pairs.is_empty() && self.pairs.contains(&[left, right].map(|it| it.without_conversions().shape()))
    }

    fn is_bound(&self, expr: &Expr) -> bool {
        expr.without_conversions().local().is_some_and(|it| self.bounds.contains(&it))
    }
}

fn ordered(expr: &Expr) -> Option<[&Expr; 2]> {
    use BinaryOp::*;
    let ExprKind::Binary(Lt | Le | Gt | Ge, left, right) = &expr.kind else { return None };
    Some([left.without_conversions(), right.without_conversions()])
}

/// An expression and its value.
pub(super) type Operand<'a> = (&'a Expr, &'a Fact);

impl Activation<'_, '_> {
    pub(super) fn sign(&self, op: BinaryOp, (left, a): Operand<'_>, (right, b): Operand<'_>, ty: Prim) -> Sign {
        use BinaryOp::*;
        /// A factor this large is a hash's.
        const HUGE: u64 = 1 << 24;
        // An offset that is added to an index usually stays within the array.
        let of_term = |it: &Fact| if it.stage == Stage::Data { it.passed_sign() } else { Sign::default() };
        let is_unit = |it: &Fact| it.range.low == -1 && it.range.high <= 1;
        let wraps = || a.range.binary(op, b.range, ty).may_be_negative();
        match op {
            Add if b.integer().is_some_and(|it| it < -1) && a.stage == Stage::Data => Sign::MIXED,
            Add if b.integer().is_some_and(is_origin) => Sign::default(),
            // As in `if (angle < 0) angle += 360`.
            Add if a.constant.is_none() && a.range.high < 0 => Sign::default(),
            Add => of_term(a).union(of_term(b)),
            Sub if b.constant.is_none() && self.orders().compares(left, right) => Sign::default(),
            Sub if self.is_crossing((left, a), (right, b)) => Sign::MIXED,
            Sub => of_term(a),
            Mul if is_square(left, right) => Sign::default(),
            Mul if is_unit(a) || is_unit(b) => Sign::MIXED,
            Mul if b.integer().is_some_and(|it| it.unsigned_abs() >= HUGE) && wraps() => Sign::MIXED,
            Shl if b.constant.is_some() && a.range.low >= 0 && wraps() => Sign::MIXED,
            // The top byte of a signed number, as in `low | high << 16`.
            Shl if a.c_type.form == Form::Extended(Prim::Byte) && b.integer() >= Some(8) => Sign::MIXED,
            BitXor if flips_sign(a, b) || flips_sign(b, a) => Sign::MIXED,
            Mul | Div | BitOr | BitXor => a.passed_sign().union(b.passed_sign()),
            Rem | Shl | Shr => a.passed_sign(),
            _ => Sign::default(),
        }
    }

    /// Whether a difference is likely to have both signs.
    fn is_crossing(&self, (left, a): Operand<'_>, (right, b): Operand<'_>) -> bool {
        /// These turn a character into a digit or a letter's position, or count from one.
        const BASES: [u8; 8] = [1, b' ', b'!', b'0', b'A', b'a', b'A' - 10, b'a' - 10];
        let is_sample = |it: &Fact| it.stage == Stage::Data && it.range.high <= 0xffff;
        // As in `x - width / 2`, or a parallel index less an argument.
        let is_index = left.local().is_some_and(|it| self.function.local(it).is_parallel);
        let is_half = matches!(right.operation(), Some((BinaryOp::Div | BinaryOp::Shr, ..)));
        let is_centred = a.stage == Stage::Thread && b.stage == Stage::Specialised && (is_index || is_half);
        // As in `n * squares - sum * sum`.
        let is_variance = matches!(right.operation(), Some((BinaryOp::Mul, x, y)) if is_square(x, y));
        let is_plausible = match (a.stage, b.integer()) {
            (_, Some(constant)) if is_sample(a) => !BASES.map(i64::from).contains(&constant),
            (Stage::Data, Some(bias)) => bias >= 64 && bias.count_ones() == 1,
            (Stage::Thread, Some(centre)) => centre >= if a.stamp.is_some() { 2 } else { 8 },
            _ if is_centred => true,
            (_, Some(_)) => false,
            (Stage::Data, None) => b.stage == Stage::Data || is_sample(a),
            (_, None) => is_sample(b) && a.constant.is_some(),
        };
        // As in `x - x % 4`, or `day - day / 1460 - day / 146096`.
        let takes_part = |local| right.parts().any(|it| it.local() == Some(local));
        is_plausible
            && !(a.sign.is_extreme || b.sign.is_extreme)
            && !first_term(left).local().is_some_and(takes_part)
            && (b.constant.is_some() || is_centred || !(self.orders().is_bound(left) || self.orders().is_bound(right)))
            && !is_variance
    }

    fn orders(&self) -> &Orders {
        self.orders.get_or_init(|| Orders::of(self.function))
    }
}

/// Whether a term moves the origin, as to a calendar's first day. One that rounds is a power of two, or one less.
fn is_origin(term: i64) -> bool {
    term > 0xffff && !term.cast_unsigned().is_power_of_two() && !(term.cast_unsigned() + 1).is_power_of_two()
}

fn first_term(sum: &Expr) -> &Expr {
    match &sum.without_conversions().kind {
        ExprKind::Binary(BinaryOp::Add | BinaryOp::Sub, left, _) => first_term(left),
        _ => sum.without_conversions(),
    }
}

/// Whether `value ^ mask` makes a character, or another number that is proved not to be negative, a negative one.
fn flips_sign(value: &Fact, mask: &Fact) -> bool {
    let is_positive = value.is_proved_positive() || (value.c_type.is_unsigned() && value.range.low >= 0);
    is_positive && mask.integer().is_some_and(i64::is_negative)
}

/// `d * d`, or `k * d * d`.
fn is_square(left: &Expr, right: &Expr) -> bool {
    let is_same = |it: &Expr| it.without_conversions().shape() == right.without_conversions().shape();
    match &left.kind {
        ExprKind::Binary(BinaryOp::Mul, _, last) => is_same(last),
        _ => is_same(left),
    }
}
