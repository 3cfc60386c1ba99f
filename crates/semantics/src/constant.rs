//! Constant values and Java's arithmetic on them.

use std::fmt;

use smol_str::SmolStr;

use crate::Prim;
use crate::ir::{BinaryOp, UnaryOp};

#[derive(Clone, Debug)]
pub enum Constant {
    Bool(bool),
    /// Also a `byte`, `short` or `char`.
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    Str(SmolStr),
    Null,
}

/// Sameness rather than Java's `==`: a NaN equals itself, and the two zeros differ.
impl PartialEq for Constant {
    fn eq(&self, other: &Constant) -> bool {
        use Constant::*;
        match (self, other) {
            (Bool(a), Bool(b)) => a == b,
            (Int(a), Int(b)) => a == b,
            (Long(a), Long(b)) => a == b,
            (Float(a), Float(b)) => a.to_bits() == b.to_bits(),
            (Double(a), Double(b)) => a.to_bits() == b.to_bits(),
            (Str(a), Str(b)) => a == b,
            (Null, Null) => true,
            _ => false,
        }
    }
}

macro_rules! integer_arithmetic {
    ($variant:ident, $op:expr, $a:expr, $b:expr) => {
        match $op {
            BinaryOp::Div | BinaryOp::Rem if $b == 0 => None,
            BinaryOp::Add => Some(Constant::$variant($a.wrapping_add($b))),
            BinaryOp::Sub => Some(Constant::$variant($a.wrapping_sub($b))),
            BinaryOp::Mul => Some(Constant::$variant($a.wrapping_mul($b))),
            BinaryOp::Div => Some(Constant::$variant($a.wrapping_div($b))),
            BinaryOp::Rem => Some(Constant::$variant($a.wrapping_rem($b))),
            BinaryOp::BitAnd => Some(Constant::$variant($a & $b)),
            BinaryOp::BitOr => Some(Constant::$variant($a | $b)),
            BinaryOp::BitXor => Some(Constant::$variant($a ^ $b)),
            op => compare(op, $a, $b),
        }
    };
}

macro_rules! float_arithmetic {
    ($variant:ident, $op:expr, $a:expr, $b:expr) => {
        match $op {
            BinaryOp::Add => Some(Constant::$variant($a + $b)),
            BinaryOp::Sub => Some(Constant::$variant($a - $b)),
            BinaryOp::Mul => Some(Constant::$variant($a * $b)),
            BinaryOp::Div => Some(Constant::$variant($a / $b)),
            BinaryOp::Rem => Some(Constant::$variant($a % $b)),
            op => compare(op, $a, $b),
        }
    };
}

fn compare<T: PartialOrd>(op: BinaryOp, a: T, b: T) -> Option<Constant> {
    Some(Constant::Bool(match op {
        BinaryOp::Eq => a == b,
        BinaryOp::Ne => a != b,
        BinaryOp::Lt => a < b,
        BinaryOp::Le => a <= b,
        BinaryOp::Gt => a > b,
        BinaryOp::Ge => a >= b,
        _ => return None,
    }))
}

impl Constant {
    pub fn as_bool(&self) -> Option<bool> {
        if let Constant::Bool(value) = *self { Some(value) } else { None }
    }

    pub fn as_integer(&self) -> Option<i64> {
        match *self {
            Constant::Int(value) => Some(value.into()),
            Constant::Long(value) => Some(value),
            _ => None,
        }
    }

    pub fn as_floating(&self) -> Option<f64> {
        match *self {
            Constant::Float(value) => Some(value.into()),
            Constant::Double(value) => Some(value),
            _ => None,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Constant::Str(text) = self { Some(text) } else { None }
    }

    /// A cast. Rust's `as` saturates and truncates just as Java does.
    pub fn convert(&self, to: Prim) -> Option<Constant> {
        let (int, long, float, double) = match *self {
            Constant::Bool(_) if to == Prim::Boolean => return Some(self.clone()),
            Constant::Float(_) | Constant::Double(_) => {
                self.as_floating().map(|x| (x as i32, x as i64, x as f32, x))?
            }
            _ => self.as_integer().map(|n| (n as i32, n, n as f32, n as f64))?,
        };
        Some(match to {
            Prim::Boolean => return None,
            Prim::Byte => Constant::Int((int as i8).into()),
            Prim::Short => Constant::Int((int as i16).into()),
            Prim::Char => Constant::Int((int as u16).into()),
            Prim::Int => Constant::Int(int),
            Prim::Long => Constant::Long(long),
            Prim::Float => Constant::Float(float),
            Prim::Double => Constant::Double(double),
        })
    }

    pub fn unary(&self, op: UnaryOp) -> Option<Constant> {
        Some(match (op, self) {
            (UnaryOp::Plus, _) => self.clone(),
            (UnaryOp::Not, Constant::Bool(value)) => Constant::Bool(!value),
            (UnaryOp::Complement, Constant::Int(value)) => Constant::Int(!value),
            (UnaryOp::Complement, Constant::Long(value)) => Constant::Long(!value),
            (UnaryOp::Negate, Constant::Int(value)) => Constant::Int(value.wrapping_neg()),
            (UnaryOp::Negate, Constant::Long(value)) => Constant::Long(value.wrapping_neg()),
            (UnaryOp::Negate, Constant::Float(value)) => Constant::Float(-value),
            (UnaryOp::Negate, Constant::Double(value)) => Constant::Double(-value),
            _ => return None,
        })
    }

    /// The operands must already be promoted. An integer division by zero has no value.
    pub fn binary(&self, op: BinaryOp, right: &Constant) -> Option<Constant> {
        use Constant::*;
        if op.is_shift() {
            return self.shift(op, right.as_integer()? as u32);
        }
        match (self, right) {
            (&Int(a), &Int(b)) => integer_arithmetic!(Int, op, a, b),
            (&Long(a), &Long(b)) => integer_arithmetic!(Long, op, a, b),
            (&Float(a), &Float(b)) => float_arithmetic!(Float, op, a, b),
            (&Double(a), &Double(b)) => float_arithmetic!(Double, op, a, b),
            (&Bool(a), &Bool(b)) => match op {
                BinaryOp::And | BinaryOp::BitAnd => Some(Bool(a & b)),
                BinaryOp::Or | BinaryOp::BitOr => Some(Bool(a | b)),
                BinaryOp::BitXor => Some(Bool(a ^ b)),
                op => compare(op, a, b),
            },
            _ => None,
        }
    }

    fn shift(&self, op: BinaryOp, count: u32) -> Option<Constant> {
        Some(match (self, op) {
            (Constant::Int(value), BinaryOp::Shl) => Constant::Int(value.wrapping_shl(count)),
            (Constant::Int(value), BinaryOp::Shr) => Constant::Int(value.wrapping_shr(count)),
            (Constant::Int(value), _) => Constant::Int((*value as u32).wrapping_shr(count) as i32),
            (Constant::Long(value), BinaryOp::Shl) => Constant::Long(value.wrapping_shl(count)),
            (Constant::Long(value), BinaryOp::Shr) => Constant::Long(value.wrapping_shr(count)),
            (Constant::Long(value), _) => Constant::Long((*value as u64).wrapping_shr(count) as i64),
            _ => return None,
        })
    }
}

/// For messages. Floats are not spelled exactly as Java spells them.
impl fmt::Display for Constant {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Constant::Bool(value) => write!(out, "{value}"),
            Constant::Int(value) => write!(out, "{value}"),
            Constant::Long(value) => write!(out, "{value}"),
            Constant::Float(value) => write!(out, "{value:?}"),
            Constant::Double(value) => write!(out, "{value:?}"),
            Constant::Str(text) => out.write_str(text),
            Constant::Null => out.write_str("null"),
        }
    }
}
