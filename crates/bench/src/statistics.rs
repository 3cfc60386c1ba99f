//! Summaries of samples. They rest on ranks, since timings have long tails and no known distribution.

use stormglass_protocol::Timing;

/// There must be at least one sample.
pub fn summarise(samples: impl IntoIterator<Item = f64>) -> Timing {
    let mut sorted: Vec<f64> = samples.into_iter().collect();
    sorted.sort_by(f64::total_cmp);
    let count = sorted.len();
    let median = quantile(&sorted, 0.5);
    // How many samples lie below the true median is binomial, with a standard deviation of half the root of the count.
    let outside = ((count as f64 - 1.96 * (count as f64).sqrt()) / 2.0 - 0.5).max(0.0) as usize;
    let half_range = (quantile(&sorted, 0.75) - quantile(&sorted, 0.25)) / 2.0;
    Timing {
        median_ns: median.round() as u64,
        low_ns: sorted[outside].round() as u64,
        high_ns: sorted[count - 1 - outside].round() as u64,
        spread: if median > 0.0 { half_range / median } else { 0.0 },
        samples: count as u32,
    }
}

/// How far the true median may be from the measured one, as a share of it.
pub fn uncertainty(timing: &Timing) -> f64 {
    (timing.high_ns - timing.low_ns) as f64 / 2.0 / timing.median_ns.max(1) as f64
}

fn quantile(sorted: &[f64], share: f64) -> f64 {
    let position = share * (sorted.len() - 1) as f64;
    let (below, above) = (sorted[position.floor() as usize], sorted[position.ceil() as usize]);
    below + (above - below) * position.fract()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fake::Noise;

    #[test]
    fn an_outlier_moves_nothing() {
        let timing = summarise([100.0, 102.0, 98.0, 101.0, 99.0, 100.0, 100.0, 103.0, 97.0, 100.0, 1e9]);
        assert_eq!((timing.median_ns, timing.low_ns, timing.high_ns, timing.samples), (100, 98, 103, 11));
        assert_eq!(timing.spread, 0.01);
    }

    #[test]
    fn one_sample_and_zeros_are_summarised() {
        assert_eq!(summarise([7.0]), Timing { median_ns: 7, low_ns: 7, high_ns: 7, spread: 0.0, samples: 1 });
        assert_eq!(summarise([0.0, 0.0]).spread, 0.0);
    }

    #[test]
    fn the_interval_holds_the_true_median_nineteen_times_in_twenty() {
        let mut noise = Noise::new(1, 0.2);
        for count in [10, 25, 200] {
            let holds = |timing: &Timing| (timing.low_ns..=timing.high_ns).contains(&1_000_000);
            let hits = (0..1000).map(|_| summarise((0..count).map(|_| noise.around(1e6)))).filter(holds).count();
            assert!((940..=995).contains(&hits), "{hits} of 1000 with {count} samples");
        }
    }
}
