//! Follows the upper bits that TornadoVM gets wrong, when it compiles `>>>` as `>>` or computes in the wrong C type.
//!
//! A mask, a narrowing cast or a left shift can drop them again, and then the kernel is right. Any other use makes the
//! operation harmful.

use stormglass_semantics::ir::BinaryOp;
use stormglass_semantics::{Prim, Span};

use super::{Fact, Stage};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Spoiled(Vec<Source>);

#[derive(Clone, Copy, Debug, PartialEq)]
struct Source {
    operation: Span,
    /// `None` if the shift's count is unknown. Any mask is then trusted to have been chosen to fit it.
    wrong_bits: Option<u64>,
    /// The value is still the bare result of a shift by a constant. Graal believes its top bits to be zero, and so
    /// deletes a mask that would clear nothing else.
    is_bare: bool,
    /// The device computes the count, so that a mask fits only the shifted bits, and not others joined to them.
    is_variable: bool,
}

fn all_bits(ty: Prim) -> u64 {
    u64::MAX >> (64 - ty.bits())
}

fn is_zero_test(source: &Source, compared: &Fact, ty: Prim) -> bool {
    compared.integer() == Some(0) || (compared.integer() == Some(1) && source.wrong_bits == Some(all_bits(ty) - 1))
}

impl Spoiled {
    pub(super) fn by(operation: Span, wrong_bits: u64) -> Spoiled {
        Spoiled(vec![Source { operation, wrong_bits: Some(wrong_bits), is_bare: false, is_variable: false }])
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn operations(&self) -> impl Iterator<Item = Span> {
        self.0.iter().map(|source| source.operation)
    }

    pub(super) fn add(&mut self, other: &Spoiled) {
        for source in &other.0 {
            match self.0.iter_mut().find(|own| own.operation == source.operation) {
                Some(own) => own.wrong_bits = own.wrong_bits.zip(source.wrong_bits).map(|(a, b)| a | b),
                None => self.0.push(*source),
            }
        }
    }

    /// Where two paths meet. A loop that shifts its own result leaves a value that is no longer bare.
    pub(super) fn merge(&mut self, other: &Spoiled) {
        self.add(other);
        for own in &mut self.0 {
            own.is_bare &= other.0.iter().all(|it| it.operation != own.operation || it.is_bare);
        }
    }

    /// Whether so many shifts have spoiled one value that following each further would cost too much.
    pub(super) fn is_crowded(&self) -> bool {
        self.0.len() > 64
    }

    /// Forgets short shifts of an index. On a negative number they give millions, so Java itself would have failed.
    pub(super) fn drop_if_index(&mut self) {
        const TOP_BYTE: u64 = 0xff00_0000;
        self.0.retain(|it| !it.is_bare || it.wrong_bits.is_none_or(|bits| bits & !TOP_BYTE != 0));
    }

    fn map(&self, change: impl Fn(u64) -> u64, keeps_unknown: bool) -> Spoiled {
        let changed = self.0.iter().map(|it| Source { wrong_bits: it.wrong_bits.map(&change), is_bare: false, ..*it });
        Spoiled(changed.filter(|it| it.wrong_bits.map_or(keeps_unknown, |bits| bits != 0)).collect())
    }

    fn mask(&self, mask: u64, ty: Prim) -> Spoiled {
        let is_deleted =
            |it: &&Source| it.is_bare && it.wrong_bits.is_some_and(|bits| (bits | mask) & all_bits(ty) == all_bits(ty));
        let mut result = Spoiled(self.0.iter().filter(is_deleted).copied().collect());
        result.add(&self.map(|bits| bits & mask, mask >> (ty.bits() - 1) != 0));
        result
    }

    /// `None` if the conversion uses all the bits.
    pub(super) fn convert(&self, from: Prim, to: Prim) -> Option<Spoiled> {
        let extension = |bits: u64| if bits >> (from.bits() - 1) == 0 { 0 } else { !all_bits(from) };
        match to {
            Prim::Char => Some(self.mask(0xffff, from)),
            _ => to
                .is_integral()
                .then(|| self.map(|bits| (bits | extension(bits)) & all_bits(to), to.bits() >= from.bits())),
        }
    }

    /// The wrong bits in the result of an operator, or `None` if it uses all the bits of its operands.
    pub(super) fn binary(op: BinaryOp, left: &Fact, right: &Fact, ty: Prim, span: Span) -> Option<Spoiled> {
        let whole = all_bits(ty);
        let mut both = left.spoiled.clone();
        both.add(&right.spoiled);
        let count = right.range.as_shift_count(ty);
        let mut result = match op {
            BinaryOp::BitAnd => {
                let masked = |value: &Fact, mask: &Fact| match mask.integer() {
                    Some(mask) => value.spoiled.mask(mask as u64, ty),
                    None if !mask.range.may_be_negative() && mask.spoiled.0.is_empty() => Spoiled::default(),
                    None => value.spoiled.clone(),
                };
                let mut result = masked(left, right);
                result.add(&masked(right, left));
                result
            }
            // Graal turns this remainder into a mask.
            BinaryOp::Rem => {
                let modulus = right.integer().map(|it| it as u64).filter(|it| it.is_power_of_two())?;
                left.spoiled.mask(modulus - 1, ty)
            }
            // Both shifts give zero for the same values, and Graal tests a lone bit against zero.
            BinaryOp::Eq | BinaryOp::Ne if both.0.iter().all(|it| it.is_bare && is_zero_test(it, right, ty)) => {
                Spoiled::default()
            }
            BinaryOp::BitOr if both.0.iter().any(|it| it.is_variable) && left.stage.min(right.stage) == Stage::Data => {
                return None;
            }
            BinaryOp::BitOr | BinaryOp::BitXor => both.map(|bits| bits, true),
            // A carry moves only upwards.
            BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul => {
                both.map(|bits| (bits | bits.wrapping_neg()) & whole, true)
            }
            BinaryOp::Shl => left.spoiled.map(|bits| (bits << count.map_or(0, |it| it.low)) & whole, true),
            BinaryOp::Shr | BinaryOp::UnsignedShr => {
                let lowest = |bits: u64| bits.trailing_zeros().saturating_sub(count.map_or(0, |it| it.high as u32));
                left.spoiled.map(|bits| (u64::MAX << lowest(bits)) & whole, true)
            }
            _ => return None,
        };
        let is_signed = left.range.may_be_negative() && !left.c_type.is_unsigned();
        if op == BinaryOp::UnsignedShr && is_signed && left.stage.max(right.stage).is_runtime() {
            let wrong_bits = count.map(|count| whole & !(whole >> count.high));
            // A loop that shifts one value again and again moves the wrong bits all the way down.
            for repeated in result.0.iter_mut().filter(|it| it.operation == span) {
                repeated.wrong_bits = Some(whole);
            }
            let is_variable = right.stage.is_runtime();
            let source = Source { operation: span, wrong_bits, is_bare: right.stage <= Stage::Unrolled, is_variable };
            if wrong_bits != Some(0) {
                result.add(&Spoiled(vec![source]));
            }
        }
        Some(result)
    }
}
