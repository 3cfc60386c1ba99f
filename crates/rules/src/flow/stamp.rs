//! The bounds that Graal itself can prove for an integer, which it calls a stamp. It folds comparisons with them.

use stormglass_semantics::Prim;
use stormglass_semantics::ir::BinaryOp;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp {
    pub(crate) low: i64,
    pub(crate) high: i64,
}

impl Stamp {
    /// `None` stands for any value, here and throughout.
    pub(super) fn binary(op: BinaryOp, left: Option<Stamp>, right: Option<Stamp>, ty: Prim) -> Option<Stamp> {
        let (low, high) = match (op, left, right) {
            (BinaryOp::BitAnd, ..) => {
                (0, left.into_iter().chain(right).filter(|it| it.low >= 0).map(|it| it.high).min()?)
            }
            (BinaryOp::Rem, _, Some(Stamp { low: 1.., high })) => {
                (if left.is_some_and(|it| it.low >= 0) { 0 } else { 1 - high }, high - 1)
            }
            (BinaryOp::Add, Some(a), Some(b)) => (a.low.checked_add(b.low)?, a.high.checked_add(b.high)?),
            (BinaryOp::Sub, Some(a), Some(b)) => (a.low.checked_sub(b.high)?, a.high.checked_sub(b.low)?),
            (BinaryOp::Div, Some(a), Some(b)) if b.low > 0 && b.low == b.high => (a.low / b.low, a.high / b.low),
            (BinaryOp::Shr, Some(a), Some(Stamp { low: count @ 0..32, high })) if count == high => {
                (a.low >> count, a.high >> count)
            }
            (BinaryOp::Shl, Some(a @ Stamp { low: 0.., .. }), Some(Stamp { low: least @ 0.., high: most @ 0..32 })) => {
                (a.low.checked_mul(1 << least)?, a.high.checked_mul(1 << most)?)
            }
            _ => return None,
        };
        let fits = ty == Prim::Long || (i32::try_from(low).is_ok() && i32::try_from(high).is_ok());
        fits.then_some(Stamp { low, high })
    }

    pub(super) fn union(self, other: Stamp) -> Stamp {
        Stamp { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// The result of a comparison, if it is the same for all values.
    pub(crate) fn compare(self, op: BinaryOp, other: Stamp) -> Option<bool> {
        let always = |op| match op {
            BinaryOp::Lt => self.high < other.low,
            BinaryOp::Le => self.high <= other.low,
            BinaryOp::Gt => self.low > other.high,
            BinaryOp::Ge => self.low >= other.high,
            BinaryOp::Ne => self.high < other.low || self.low > other.high,
            _ => false,
        };
        [(op, true), (op.negated(), false)].into_iter().find(|&(op, _)| always(op)).map(|(_, result)| result)
    }
}
