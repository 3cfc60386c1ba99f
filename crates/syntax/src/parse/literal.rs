//! The values of Java's literals.

use crate::ast::Literal;

/// `kind` is the grammar's name for the node.
pub(super) fn read(kind: &str, spelling: &str) -> Option<Literal> {
    let digits = || spelling.replace('_', "").to_ascii_lowercase();
    match kind {
        "true" | "false" => Some(Literal::Bool(kind == "true")),
        "null_literal" => Some(Literal::Null),
        "decimal_integer_literal" | "hex_integer_literal" | "octal_integer_literal" | "binary_integer_literal" => {
            integer(&digits())
        }
        "decimal_floating_point_literal" => match digits().strip_suffix('f') {
            Some(number) => number.parse().ok().map(Literal::Float),
            None => digits().trim_end_matches('d').parse().ok().map(Literal::Double),
        },
        "hex_floating_point_literal" => hex_float(&digits()),
        "character_literal" => unescape(spelling.get(1..spelling.len() - 1)?).first().copied().map(Literal::Char),
        "string_literal" => {
            let content = match spelling.strip_prefix("\"\"\"") {
                Some(block) => strip_indentation(block.strip_suffix("\"\"\"")?),
                None => spelling.get(1..spelling.len() - 1)?.to_owned(),
            };
            Some(Literal::Str(String::from_utf16_lossy(&unescape(&content)).into()))
        }
        _ => None,
    }
}

fn integer(text: &str) -> Option<Literal> {
    let number = text.trim_end_matches('l');
    let (radix, digits) = match number.as_bytes() {
        [b'0', b'x', ..] => (16, &number[2..]),
        [b'0', b'b', ..] => (2, &number[2..]),
        [b'0', _, ..] => (8, &number[1..]),
        _ => (10, number),
    };
    let value = u64::from_str_radix(digits, radix).ok()?;
    // Only the other radixes may reach into the sign bit. The lowest number is written as this limit with a minus.
    let limit = if text.ends_with('l') { 1 << 63 } else { 1 << 31 };
    if radix == 10 && value > limit {
        return None;
    }
    Some(if text.ends_with('l') {
        Literal::Long(value as i64)
    } else {
        Literal::Int(u32::try_from(value).ok()? as i32)
    })
}

fn hex_float(text: &str) -> Option<Literal> {
    let (mantissa, exponent) = text.get(2..)?.split_once('p')?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let significand = u128::from_str_radix(&format!("{whole}{fraction}"), 16).ok()? as f64;
    let scale = i32::from(exponent.trim_end_matches(['f', 'd']).parse::<i16>().ok()?) - 4 * fraction.len() as i32;
    // Scaling in two halves keeps each factor finite and non-zero at both ends of the range.
    let value = significand * 2f64.powi(scale / 2) * 2f64.powi(scale - scale / 2);
    Some(if exponent.ends_with('f') { Literal::Float(value as f32) } else { Literal::Double(value) })
}

/// A text block's content, from the rest of its opening line on.
fn strip_indentation(block: &str) -> String {
    let lines: Vec<&str> = block.split('\n').skip(1).map(|line| line.trim_end_matches('\r')).collect();
    let counted = lines.iter().enumerate().filter(|(at, line)| at + 1 == lines.len() || !line.trim().is_empty());
    let indent = counted.map(|(_, line)| line.len() - line.trim_ascii_start().len()).min().unwrap_or(0);
    lines.iter().map(|line| line.get(indent..).unwrap_or_default().trim_end()).collect::<Vec<_>>().join("\n")
}

fn unescape(text: &str) -> Vec<u16> {
    let mut units = Vec::new();
    let mut rest = text;
    while let Some((plain, escape)) = rest.split_once('\\') {
        units.extend(plain.encode_utf16());
        let octal_digits = if escape.starts_with(['0', '1', '2', '3']) { 3 } else { 2 };
        let octal = escape.bytes().take(octal_digits).take_while(|byte| matches!(byte, b'0'..=b'7')).count();
        let hex = escape.strip_prefix('u').map(|hex| hex.trim_start_matches('u'));
        rest = if let Some((digits, after)) = hex.and_then(|hex| hex.split_at_checked(4)) {
            units.extend(u16::from_str_radix(digits, 16));
            after
        } else if octal > 0 {
            units.extend(u16::from_str_radix(&escape[..octal], 8));
            &escape[octal..]
        } else {
            let mut characters = escape.chars();
            units.extend(match characters.next() {
                Some('n') => Some(10),
                Some('t') => Some(9),
                Some('r') => Some(13),
                Some('b') => Some(8),
                Some('f') => Some(12),
                Some('s') => Some(32),
                Some('\n') | None => None,
                Some(other) => Some(other as u16),
            });
            characters.as_str()
        };
    }
    units.extend(rest.encode_utf16());
    units
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn literals_have_the_values_that_javac_gives_them() {
        for (kind, spelling, value) in [
            ("hex_integer_literal", "0x9E37_79B9", Literal::Int(-1_640_531_527)),
            ("octal_integer_literal", "017L", Literal::Long(15)),
            ("binary_integer_literal", "0b101", Literal::Int(5)),
            ("decimal_floating_point_literal", "1e-3F", Literal::Float(0.001)),
            ("decimal_floating_point_literal", "2.d", Literal::Double(2.0)),
            ("hex_floating_point_literal", "0x1.8p-1f", Literal::Float(0.75)),
            ("character_literal", r"'\u00e9'", Literal::Char(0xe9)),
            ("character_literal", r"'\''", Literal::Char(39)),
            ("string_literal", r#""a\tb\101\\""#, Literal::Str("a\tbA\\".into())),
            ("string_literal", "\"\"\"\r\n    a\r\n     b\r\n    \"\"\"", Literal::Str("a\n b\n".into())),
        ] {
            assert_eq!(read(kind, spelling), Some(value), "{spelling}");
        }
    }
}
