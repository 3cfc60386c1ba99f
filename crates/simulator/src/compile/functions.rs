//! Library functions of one or two numbers. `libm` gives the same bits natively and in WASM.

use std::f64::consts::PI;

use crate::arithmetic::{Word, real};
use crate::code::Function;
use crate::half;
use crate::recipe::Element;

macro_rules! on_reals {
    (|$a:ident, $b:pat_param| $body:expr) => {
        |a, b| {
            let ($a, $b) = (real(a), real(b));
            f64::to_bits($body)
        }
    };
    ($function:path) => {
        |a, _| $function(real(a)).to_bits()
    };
}

pub(super) const HALF_OF_BITS: Function = |bits, _| f64::from(half::to_float(bits as u16)).to_bits();
pub(super) const HALF_OF_BYTES: Function = |low, high| HALF_OF_BITS(low & 0xff | high << 8, 0);
pub(super) const HALF_TO_BITS: Function = |value, _| half::from_float(real(value) as f32).into();

/// A function of `Math`, `TornadoMath`, `Float`, `Double`, `Integer` or `Long`, by the type of its first argument.
pub(super) fn named(name: &str, kind: Element) -> Option<Function> {
    match kind {
        _ if kind.is_floating() => elementary(name).or_else(|| exact(name, kind == Element::FLOAT)),
        Element::LONG => long_bits(name).or_else(|| integral(name)),
        _ => int_bits(name).or_else(|| integral(name)),
    }
}

fn elementary(name: &str) -> Option<Function> {
    Some(match name {
        "exp" => on_reals!(libm::exp),
        "expm1" => on_reals!(libm::expm1),
        "log" => on_reals!(libm::log),
        "log10" => on_reals!(libm::log10),
        "log1p" => on_reals!(libm::log1p),
        "cbrt" => on_reals!(libm::cbrt),
        "sin" => on_reals!(libm::sin),
        "cos" => on_reals!(libm::cos),
        "tan" => on_reals!(libm::tan),
        "asin" => on_reals!(libm::asin),
        "acos" => on_reals!(libm::acos),
        "atan" => on_reals!(libm::atan),
        "sinh" => on_reals!(libm::sinh),
        "cosh" => on_reals!(libm::cosh),
        "tanh" => on_reals!(libm::tanh),
        "sinpi" => on_reals!(|a, _| libm::sin(a * PI)),
        "cospi" => on_reals!(|a, _| libm::cos(a * PI)),
        "atan2" => on_reals!(|a, b| libm::atan2(a, b)),
        "hypot" => on_reals!(|a, b| libm::hypot(a, b)),
        // Unlike C, Java gives NaN for 1 to the power of NaN or infinity.
        "pow" => on_reals!(|a, b| if a.abs() == 1.0 && !b.is_finite() { f64::NAN } else { libm::pow(a, b) }),
        _ => return None,
    })
}

fn exact(name: &str, is_float: bool) -> Option<Function> {
    Some(match name {
        "sqrt" => on_reals!(f64::sqrt),
        "abs" => on_reals!(f64::abs),
        "floor" => on_reals!(f64::floor),
        "ceil" => on_reals!(f64::ceil),
        "rint" => on_reals!(f64::round_ties_even),
        "signum" => on_reals!(|a, _| if a == 0.0 { a } else { a.signum() }),
        "copySign" => on_reals!(|a, b| a.copysign(b)),
        "toRadians" => on_reals!(|a, _| a * (PI / 180.0)),
        "toDegrees" => on_reals!(|a, _| a * (180.0 / PI)),
        "round" if is_float => |a, _| round_half_up(real(a)) as i32 as Word,
        "round" => |a, _| round_half_up(real(a)) as i64 as Word,
        "isNaN" => |a, _| real(a).is_nan().into(),
        "isInfinite" => |a, _| real(a).is_infinite().into(),
        "isFinite" => |a, _| real(a).is_finite().into(),
        "compare" => |a, b| canonical(a).total_cmp(&canonical(b)) as Word,
        "floatToIntBits" | "floatToRawIntBits" => |a, _| (canonical(a) as f32).to_bits().into(),
        "doubleToLongBits" | "doubleToRawLongBits" => |a, _| canonical(a).to_bits(),
        "floatToFloat16" => HALF_TO_BITS,
        _ => return None,
    })
}

fn round_half_up(value: f64) -> f64 {
    if value - value.floor() >= 0.5 { value.ceil() } else { value.floor() }
}

/// Processors differ in the sign of the NaN that they make.
fn canonical(word: Word) -> f64 {
    if real(word).is_nan() { f64::from_bits(0x7ff8 << 48) } else { real(word) }
}

fn integral(name: &str) -> Option<Function> {
    Some(match name {
        "abs" => |a, _| (a as i64).wrapping_abs() as Word,
        "signum" => |a, _| (a as i64).signum() as Word,
        "compare" => |a, b| (a as i64).cmp(&(b as i64)) as Word,
        "compareUnsigned" => |a, b| a.cmp(&b) as Word,
        "lowestOneBit" => |a, _| a & a.wrapping_neg(),
        "float16ToFloat" => HALF_OF_BITS,
        "intBitsToFloat" => |a, _| f64::from(f32::from_bits(a as u32)).to_bits(),
        "longBitsToDouble" => |a, _| a,
        "toUnsignedLong" => |a, _| a & 0xffff_ffff,
        // The adjustment that turns a division that rounds to zero into one that rounds down.
        "floorAdjustment" => |rest, divisor| (rest != 0 && ((rest ^ divisor) as i64) < 0).into(),
        _ => return None,
    })
}

macro_rules! bit_functions {
    ($function:ident, $unsigned:ty) => {
        fn $function(name: &str) -> Option<Function> {
            Some(match name {
                "bitCount" => |a, _| (a as $unsigned).count_ones().into(),
                "numberOfLeadingZeros" => |a, _| (a as $unsigned).leading_zeros().into(),
                "numberOfTrailingZeros" => |a, _| (a as $unsigned).trailing_zeros().into(),
                "highestOneBit" => |a, _| (a as $unsigned).checked_ilog2().map_or(0, |bit| 1 << bit),
                "reverse" => |a, _| (a as $unsigned).reverse_bits() as Word,
                "reverseBytes" => |a, _| (a as $unsigned).swap_bytes() as Word,
                "rotateLeft" => |a, b| (a as $unsigned).rotate_left(b as u32) as Word,
                "rotateRight" => |a, b| (a as $unsigned).rotate_right(b as u32) as Word,
                _ => return None,
            })
        }
    };
}

bit_functions!(int_bits, u32);
bit_functions!(long_bits, Word);
