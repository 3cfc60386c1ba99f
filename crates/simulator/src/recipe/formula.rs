//! Integer expressions of the size.

use std::fmt;
use std::str::FromStr;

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

    pub fn times(self, factor: impl Into<Formula>) -> Formula {
        self.join(Operator::Multiply, factor)
    }

    pub fn plus(self, term: impl Into<Formula>) -> Formula {
        self.join(Operator::Add, term)
    }

    /// A division that rounds up.
    pub fn covered_by(self, divisor: Formula) -> Formula {
        self.plus(divisor.clone().plus(-1)).join(Operator::Divide, divisor)
    }

    pub fn is_constant(&self) -> bool {
        matches!(self, Formula::Constant(_))
    }
}

impl FromStr for Formula {
    type Err = String;

    /// Reads whole numbers, `size`, `+ - * /` and parentheses.
    fn from_str(text: &str) -> Result<Formula, String> {
        const LONGEST: usize = 200;
        let mut rest = text;
        let formula = (text.len() <= LONGEST).then(|| parse_chain(&mut rest, true)).flatten();
        formula.filter(|_| rest.trim().is_empty()).ok_or_else(|| {
            format!("`{text}` is not a short formula of whole numbers, `size`, `+ - * /` and parentheses")
        })
    }
}

fn eat(rest: &mut &str, symbol: char) -> bool {
    rest.trim_start().strip_prefix(symbol).map(|after| *rest = after).is_some()
}

/// A sum of products, or a product of operands.
fn parse_chain(rest: &mut &str, is_sum: bool) -> Option<Formula> {
    let operators = if is_sum { [Operator::Add, Operator::Subtract] } else { [Operator::Multiply, Operator::Divide] };
    let part = |rest: &mut &str| if is_sum { parse_chain(rest, false) } else { parse_operand(rest) };
    let mut formula = part(rest)?;
    while let Some(operator) = operators.into_iter().find(|it| eat(rest, it.symbol())) {
        let right = part(rest)?;
        if operator == Operator::Divide && right == Formula::Constant(0) {
            return None;
        }
        formula = formula.join(operator, right);
    }
    Some(formula)
}

fn parse_operand(rest: &mut &str) -> Option<Formula> {
    if eat(rest, '(') {
        return parse_chain(rest, true).filter(|_| eat(rest, ')'));
    }
    if eat(rest, '-') {
        return Some(parse_operand(rest)?.times(-1));
    }
    let text = rest.trim_start();
    let word;
    (word, *rest) = text.split_at(text.find(|it: char| !it.is_ascii_alphanumeric()).unwrap_or(text.len()));
    if word == "size" { Some(Formula::Size) } else { word.trim_end_matches('L').parse().ok().map(Formula::Constant) }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_reads_back_as_it_prints() {
        for text in ["size", "(size + 63) / 64 * 64", "size * (size / 32) - (size - 1)", "-3"] {
            assert_eq!(text.parse::<Formula>().unwrap().to_string(), text);
        }
        assert_eq!("2 + 3 * size".parse::<Formula>().unwrap().at(10), 32);
    }

    #[test]
    fn other_text_is_refused() {
        for text in ["", "n", "size +", "(size", "1.5", "size size", "1 / 0"] {
            assert!(text.parse::<Formula>().is_err(), "{text}");
        }
    }
}
