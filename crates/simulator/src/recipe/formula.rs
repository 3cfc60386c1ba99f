//! Integer expressions of the size.

use std::fmt;

/// It prints as a Java expression over a `long` named `size`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Formula {
    Constant(i64),
    Size,
    Binary(Operator, Box<Formula>, Box<Formula>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds toward zero, as in Java.
    Divide,
}

impl Operator {
    fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Operator::Add => left.saturating_add(right),
            Operator::Subtract => left.saturating_sub(right),
            Operator::Multiply => left.saturating_mul(right),
            Operator::Divide => left.checked_div(right).unwrap_or(0),
        }
    }

    fn symbol(self) -> char {
        ['+', '-', '*', '/'][self as usize]
    }

    fn is_sum(self) -> bool {
        matches!(self, Operator::Add | Operator::Subtract)
    }
}

impl Formula {
    /// Its value at a size.
    pub fn at(&self, size: i64) -> i64 {
        match self {
            Formula::Constant(value) => *value,
            Formula::Size => size,
            Formula::Binary(operator, left, right) => operator.apply(left.at(size), right.at(size)),
        }
    }

    /// Joins two formulas, leaving out what changes nothing.
    pub fn join(self, operator: Operator, right: impl Into<Formula>) -> Formula {
        use Formula::Constant;
        use Operator::*;
        match (self, operator, right.into()) {
            (Constant(left), _, Constant(right)) => Constant(operator.apply(left, right)),
            (Constant(0), Add, only) | (Constant(1), Multiply, only) => only,
            (only, Add | Subtract, Constant(0)) | (only, Multiply | Divide, Constant(1)) => only,
            (Constant(0), Multiply, _) | (_, Multiply, Constant(0)) => Constant(0),
            (left, Add, Constant(right)) if right < 0 => left.join(Subtract, right.saturating_neg()),
            (left, _, right) => Formula::Binary(operator, Box::new(left), Box::new(right)),
        }
    }
}

impl From<i64> for Formula {
    fn from(value: i64) -> Formula {
        Formula::Constant(value)
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (operator, left, right) = match self {
            Formula::Constant(value) if i32::try_from(*value).is_err() => return write!(out, "{value}L"),
            Formula::Constant(value) => return write!(out, "{value}"),
            Formula::Size => return out.write_str("size"),
            Formula::Binary(operator, left, right) => (operator, left, right),
        };
        match **left {
            Formula::Binary(inner, ..) if inner.is_sum() && !operator.is_sum() => write!(out, "({left})")?,
            _ => write!(out, "{left}")?,
        }
        match **right {
            Formula::Binary(inner, ..) if inner.is_sum() || !operator.is_sum() => {
                write!(out, " {} ({right})", operator.symbol())
            }
            _ => write!(out, " {} {right}", operator.symbol()),
        }
    }
}
