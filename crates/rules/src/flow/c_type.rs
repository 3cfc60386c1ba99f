//! The C type that TornadoVM gives an integer, which is not always Java's.
//!
//! Each operation gets a variable of its left operand's type (`LIRKind.combine` in `OCLArithmeticTool`). So an odd type
//! spreads from where it arises until a loop or a branch merges the value into a plain variable.

use stormglass_semantics::ir::BinaryOp;
use stormglass_semantics::{Constant, Prim, Span};

use super::range::Range;
use super::{Fact, Stage};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CKind {
    /// The same as in Java.
    Signed,
    /// `uint` or `ulong`, from what Graal takes for a zero extension.
    Unsigned,
    /// `char` or `short`, from a Java array of this type, whose elements TornadoVM forgets to widen.
    Narrow(Prim),
    /// `long`, where Java has an `int`.
    Long,
}

/// When Graal made a value's node. Of the operands of `+`, `*`, `&`, `|` and `^`, it puts the older one on the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Age {
    Computed,
    Loaded,
    /// The mask of a loaded byte or short.
    Masked,
    ParallelIndex,
    /// A division and a cast from floating point get their final nodes late.
    Lowered,
    Constant,
}

/// What Graal recognises in a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Other,
    /// Widened from this type. Masking just those bits is a zero extension.
    Extended(Prim),
    /// A constant plus some value, which may be the difference of two others.
    Offset {
        by: i32,
        is_difference: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CType {
    pub(crate) kind: CKind,
    /// The expression that an odd kind comes from.
    pub(crate) origin: Option<Span>,
    /// False if it rests on a guess about the order of operands or about unrolling.
    pub(crate) is_certain: bool,
    /// It is narrow, and comes from an array that the host fills up to the limits of its type.
    pub(crate) is_full: bool,
    pub(crate) form: Form,
    age: Age,
}

impl CType {
    pub(super) const PLAIN: CType = CType {
        kind: CKind::Signed,
        origin: None,
        is_certain: true,
        is_full: false,
        form: Form::Other,
        age: Age::Computed,
    };
    pub(super) const PARALLEL_INDEX: CType = CType { age: Age::ParallelIndex, ..CType::PLAIN };

    pub(super) fn from(kind: CKind, origin: Span) -> CType {
        CType { kind, origin: Some(origin), ..CType::PLAIN }
    }

    /// Of a value that the device does not compute.
    pub(super) fn folded(value: &Fact, span: Span) -> CType {
        // C reads `-2147483648` as the negation of a `long`.
        let is_smallest = value.constant == Some(Constant::Int(i32::MIN));
        let plain = match value.c_type.kind {
            CKind::Long if value.constant.is_none() => value.c_type,
            _ if is_smallest => CType::from(CKind::Long, span),
            _ => CType::PLAIN,
        };
        CType { age: Age::Constant, is_certain: value.stage <= Stage::Specialised, ..plain }
    }

    /// Of an element of one of TornadoVM's own arrays.
    pub(super) fn native_element(ty: Prim, span: Span) -> CType {
        CType { age: Age::Loaded, ..CType::cast_to(ty, span) }
    }

    pub(super) fn java_element(ty: Prim, span: Span, is_full: bool) -> CType {
        let is_narrow = matches!(ty, Prim::Byte | Prim::Short | Prim::Char);
        CType {
            age: Age::Loaded,
            is_full,
            ..if is_narrow { CType::from(CKind::Narrow(ty), span) } else { CType::PLAIN }
        }
    }

    fn cast_to(ty: Prim, span: Span) -> CType {
        match ty {
            Prim::Char => CType::from(CKind::Unsigned, span),
            Prim::Byte | Prim::Short => CType { form: Form::Extended(ty), ..CType::PLAIN },
            _ => CType::PLAIN,
        }
    }

    pub(crate) fn is_unsigned(self) -> bool {
        self.kind == CKind::Unsigned
    }

    pub(crate) fn is_narrow(self) -> bool {
        matches!(self.kind, CKind::Narrow(_))
    }

    /// Whether it is a bare element of a `char[]` that may not fit in a `short`.
    pub(super) fn is_large_character(self) -> bool {
        self.is_full && (self.kind, self.age) == (CKind::Narrow(Prim::Char), Age::Loaded)
    }

    /// Where two paths meet, a variable gets the width of its values. A constant from -1 up adds none.
    pub(super) fn merged(a: &Fact, b: &Fact) -> CType {
        let fits = |it: &Fact| it.c_type.is_narrow() || (it.c_type.is_constant() && it.range.low >= -1);
        let narrow = [a, b].into_iter().find(|it| it.c_type.is_narrow() && fits(a) && fits(b));
        narrow.map_or(CType::PLAIN, |it| it.c_type.result().guessed())
    }

    pub(super) fn is_constant(self) -> bool {
        self.age == Age::Constant
    }

    pub(super) fn guessed(self) -> CType {
        CType { is_certain: false, ..self }
    }

    /// Of the result of an operation that has this on its left.
    pub(super) fn result(self) -> CType {
        CType { form: Form::Other, age: Age::Computed, ..self }
    }

    pub(super) fn converted(value: &Fact, from: Prim, to: Prim, span: Span) -> CType {
        let own = value.c_type;
        let is_positive = value.is_proved_positive() || (own.is_unsigned() && value.range.low >= 0);
        match to {
            _ if !to.is_integral() => CType::PLAIN,
            _ if !from.is_integral() => CType { age: Age::Lowered, ..CType::cast_to(to, span) },
            Prim::Long if own.is_unsigned() && is_positive => own,
            Prim::Long if is_positive => CType::from(CKind::Unsigned, span),
            Prim::Long if matches!(own.form, Form::Extended(_)) => own,
            Prim::Long => CType { form: Form::Extended(Prim::Int), ..CType::PLAIN },
            _ if to.bits() > from.bits() && to != Prim::Char => own,
            // Graal drops a cast that cannot change the value.
            _ if own.is_narrow() && own.age == Age::Loaded && to != Prim::Char => own,
            _ if own.is_unsigned() && from != Prim::Long && value.range.fits(to) => own.guessed(),
            _ => CType::cast_to(to, span),
        }
    }

    /// `is_right_older` tells that the right operand was computed in an earlier statement than the left.
    pub(super) fn binary(op: BinaryOp, left: &Fact, right: &Fact, is_right_older: bool, span: Span) -> CType {
        use BinaryOp::*;
        let (a, b) = (left.c_type, right.c_type);
        let commutes = matches!(op, Add | Mul | BitAnd | BitOr | BitXor);
        let is_swapped = commutes && (b.age < a.age || (b.age == a.age && is_right_older));
        let (first, second) = if is_swapped { (right, left) } else { (left, right) };
        let (own, other) = (first.c_type, second.c_type);
        let mask = match op {
            BitAnd => second.integer(),
            Rem => second.integer().filter(|&it| it > 0 && it.count_ones() == 1).map(|it| it - 1),
            _ => None,
        };
        if let (BitAnd, Form::Extended(ty)) = (op, own.form)
            && mask == Some((1 << ty.bits()) - 1)
        {
            let age = if own.age == Age::Loaded { Age::Masked } else { Age::Computed };
            return CType { age, ..CType::from(CKind::Unsigned, span) };
        }
        // Two masks become one before the load is lowered.
        if own.age == Age::Masked && mask.is_some_and(|mask| mask & first.range.high != first.range.high) {
            return CType::PLAIN;
        }
        let is_order_settled = !commutes || other.is_constant() || own.kind == other.kind;
        let is_certain = own.is_certain && is_order_settled && (other.is_certain || !commutes);
        let (by, is_difference) = own.form.offset();
        // The task's scalars are constants too. This is the value that the result's range assumes for one.
        let assumed = if op == Sub { second.range.high } else { second.range.low };
        let argument = (second.stage == Stage::Specialised).then_some(assumed);
        let form = match (op, second.integer().or(argument).map(|it| it as i32)) {
            (Add, Some(constant)) => Form::Offset { by: by.wrapping_add(constant), is_difference },
            (Sub, Some(constant)) => Form::Offset { by: by.wrapping_sub(constant), is_difference },
            (Sub, None) => Form::Offset { by: 0, is_difference: left.range.low >= 0 && right.range.low >= 0 },
            _ => Form::Other,
        };
        let is_divided = matches!(op, Div | Rem) && second.integer().is_none_or(|it| it.count_ones() != 1);
        CType { is_certain, form, age: if is_divided { Age::Lowered } else { Age::Computed }, ..own }
    }

    /// The bits of an operation's result that are wrong because of its type, if any are likely to be.
    pub(super) fn wrong_bits(self, op: BinaryOp, left: &Fact, right: &Fact, range: Range, ty: Prim) -> Option<u64> {
        let whole = u64::MAX >> (64 - ty.bits());
        match self.kind {
            CKind::Unsigned if op == BinaryOp::Shr && left.range.low < 0 => {
                Some(whole & !(whole >> right.range.as_shift_count(ty).map_or(1, |count| count.high)))
            }
            // A left shift also loses the bits that were still right.
            CKind::Narrow(element) if op == BinaryOp::Shl || (left.spoiled.is_empty() && right.spoiled.is_empty()) => {
                let held_as = if element == Prim::Byte { Prim::Byte } else { Prim::Short };
                let overflows = !range.fits(held_as) && may_overflow(op, left, right, held_as);
                overflows.then_some(whole << held_as.bits() & whole)
            }
            _ => None,
        }
    }
}

impl Form {
    /// The constant that is added last, and whether it is added to a difference of two numbers that are not negative.
    pub(crate) fn offset(self) -> (i32, bool) {
        if let Form::Offset { by, is_difference } = self { (by, is_difference) } else { (0, false) }
    }
}

/// Bytes are often text, flags or small codes, which stay in range when they are added, offset or scaled a little.
fn may_overflow(op: BinaryOp, left: &Fact, right: &Fact, held_as: Prim) -> bool {
    const SMALL_FACTOR: u64 = 8;
    let constant = right.integer().or(left.integer());
    let is_small = |it: &Fact| match it.c_type.kind {
        CKind::Narrow(element) => element.bits() <= held_as.bits(),
        _ => it.stage != Stage::Data && it.range.fits(held_as),
    };
    let is_sample = |it: &Fact| it.c_type.kind == CKind::Narrow(Prim::Short);
    match op {
        BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul | BinaryOp::Shl
            if left.c_type.is_full || right.c_type.is_full =>
        {
            true
        }
        BinaryOp::Add | BinaryOp::Sub if is_sample(left) && is_sample(right) => true,
        BinaryOp::Add | BinaryOp::Sub if held_as == Prim::Byte && left.stage.min(right.stage) == Stage::Thread => true,
        BinaryOp::Add | BinaryOp::Sub | BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor => {
            !(is_small(left) && is_small(right))
        }
        BinaryOp::Mul => constant.is_none_or(|factor| factor.unsigned_abs() > SMALL_FACTOR),
        BinaryOp::Shl => right.integer().is_none_or(|count| count > SMALL_FACTOR.ilog2().into()),
        _ => false,
    }
}
