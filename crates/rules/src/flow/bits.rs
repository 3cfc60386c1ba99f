//! Follows the bits that TornadoVM gets wrong when it compiles `>>>` as `>>`.
//!
//! Those are the bits shifted in at the top. A mask, a narrowing cast or a left shift can drop them again, and then
//! the kernel is right. Any other use makes the shift harmful.

use stormglass_semantics::ir::BinaryOp;
use stormglass_semantics::{Prim, Span};

use super::Value;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Spoiled(Vec<Source>);

#[derive(Clone, Copy, Debug, PartialEq)]
struct Source {
    shift: Span,
    /// `None` if the shift's count is unknown. Any mask is then trusted to have been chosen to fit it.
    wrong_bits: Option<u64>,
}

fn all_bits(ty: Prim) -> u64 {
    u64::MAX >> (64 - ty.bits())
}

impl Spoiled {
    pub(super) fn shifts(&self) -> impl Iterator<Item = Span> {
        self.0.iter().map(|source| source.shift)
    }

    pub(super) fn add(&mut self, other: &Spoiled) {
        for source in &other.0 {
            match self.0.iter_mut().find(|own| own.shift == source.shift) {
                Some(own) => own.wrong_bits = own.wrong_bits.zip(source.wrong_bits).map(|(a, b)| a | b),
                None => self.0.push(*source),
            }
        }
    }

    fn map(&self, change: impl Fn(u64) -> u64, keeps_unknown: bool) -> Spoiled {
        let changed = self.0.iter().map(|it| Source { wrong_bits: it.wrong_bits.map(&change), ..*it });
        Spoiled(changed.filter(|it| it.wrong_bits.map_or(keeps_unknown, |bits| bits != 0)).collect())
    }

    /// `None` if the conversion uses all the bits.
    pub(super) fn convert(&self, from: Prim, to: Prim) -> Option<Spoiled> {
        let extension = |bits: u64| if bits >> (from.bits() - 1) == 0 { 0 } else { !all_bits(from) };
        to.is_integral().then(|| self.map(|bits| (bits | extension(bits)) & all_bits(to), to.bits() >= from.bits()))
    }

    /// The wrong bits in the result of an operator, or `None` if it uses all the bits of its operands.
    pub(super) fn binary(op: BinaryOp, left: &Value, right: &Value, ty: Prim, span: Span) -> Option<Spoiled> {
        let whole = all_bits(ty);
        let mut both = left.spoiled.clone();
        both.add(&right.spoiled);
        let count = right.range.as_shift_count(ty);
        let mut result = match op {
            BinaryOp::BitAnd => {
                let masked = |value: &Value, mask: &Value| match mask.integer() {
                    Some(mask) => value.spoiled.map(|bits| bits & mask as u64, mask < 0),
                    None if !mask.range.may_be_negative() && mask.spoiled.0.is_empty() => Spoiled::default(),
                    None => value.spoiled.clone(),
                };
                let mut result = masked(left, right);
                result.add(&masked(right, left));
                result
            }
            BinaryOp::BitOr | BinaryOp::BitXor => both,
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
        if op == BinaryOp::UnsignedShr && left.range.may_be_negative() && !(left.is_folded() && right.is_folded()) {
            let wrong_bits = count.map(|count| whole & !(whole >> count.high));
            result.add(&Spoiled(vec![Source { shift: span, wrong_bits }]).map(|bits| bits, true));
        }
        Some(result)
    }
}
