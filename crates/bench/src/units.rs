//! Quantities as people read them: three significant digits and a unit.

pub fn digits(value: f64) -> String {
    let decimals = [99.95, 9.995, 0.0995].iter().take_while(|&&least| value.abs() < least).count();
    format!("{value:.decimals$}")
}

fn scaled(value: f64, step: f64, units: &[&str]) -> String {
    let power = (1..units.len()).take_while(|&power| value >= 0.9995 * step.powi(power as i32)).count();
    format!("{} {}", digits(value / step.powi(power as i32)), units[power])
}

pub fn time(nanos: u64) -> String {
    if nanos < 1000 { format!("{nanos} ns") } else { scaled(nanos as f64, 1000.0, &["ns", "µs", "ms", "s"]) }
}

pub fn bytes(count: u64) -> String {
    if count < 1024 { format!("{count} B") } else { scaled(count as f64, 1024.0, &["B", "KiB", "MiB", "GiB"]) }
}

pub fn bandwidth(bytes_per_second: f64) -> String {
    scaled(bytes_per_second / 1e6, 1000.0, &["MB/s", "GB/s", "TB/s"])
}

pub fn rate(operations_per_second: f64) -> String {
    scaled(operations_per_second / 1e6, 1000.0, &["MFLOP/s", "GFLOP/s", "TFLOP/s"])
}

pub fn percent(share: f64) -> String {
    let decimals = [0.0995, 0.000995].iter().filter(|&&least| 0.0 < share && share < least).count();
    format!("{:.decimals$}%", 100.0 * share)
}

pub fn times(ratio: f64) -> String {
    format!("{}×", digits(ratio))
}

/// A local or global size, such as `16×8`.
pub fn shape(sizes: &[u64]) -> String {
    if sizes.is_empty() { "the driver's choice".to_owned() } else { joined(sizes, "×") }
}

pub fn joined(sizes: &[u64], separator: &str) -> String {
    sizes.iter().map(u64::to_string).collect::<Vec<_>>().join(separator)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_gives_a_fourth_digit() {
        let shown = [999, 1_234, 99_960, 999_600, 12_340_000_000].map(time);
        assert_eq!(shown, ["999 ns", "1.23 µs", "100 µs", "1.00 ms", "12.3 s"]);
        assert_eq!([bytes(3 << 20), bandwidth(3.02e12), percent(0.004)], ["3.00 MiB", "3.02 TB/s", "0.4%"]);
    }
}
