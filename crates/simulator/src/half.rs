//! IEEE 754 half precision, as `Float.floatToFloat16` and `Float.float16ToFloat` convert it.

const SMALLEST: f32 = 1.0 / (1 << 24) as f32;

/// Rounds to nearest, ties to even.
pub fn from_float(value: f32) -> u16 {
    let sign = (value.to_bits() >> 16) as u16 & 0x8000;
    let (size, bits) = (value.abs(), value.abs().to_bits());
    sign | if size.is_nan() {
        0x7e00 | (bits >> 13) as u16 & 0x3ff
    } else if size >= 65520.0 {
        0x7c00
    } else if size < 1024.0 * SMALLEST {
        (size / SMALLEST).round_ties_even() as u16
    } else {
        ((bits + 0xfff + (bits >> 13 & 1) - (112 << 23)) >> 13) as u16
    }
}

pub fn to_float(half: u16) -> f32 {
    let bits = u32::from(half & 0x7fff);
    let size = match bits >> 10 {
        0 => bits as f32 * SMALLEST,
        31 => f32::from_bits(0x7f80_0000 | bits << 13),
        _ => f32::from_bits((bits << 13) + (112 << 23)),
    };
    if half & 0x8000 == 0 { size } else { -size }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_number_survives_a_round_trip() {
        for half in (0..=u16::MAX).filter(|&half| !to_float(half).is_nan()) {
            assert_eq!(from_float(to_float(half)), half);
        }
    }

    #[test]
    fn ties_go_to_even() {
        assert_eq!([2049.0, 2051.0, 65519.0].map(|it| to_float(from_float(it))), [2048.0, 2052.0, 65504.0]);
    }
}
