//! Series of sizes, and where in one the device overtakes Java.

use stormglass_protocol::{BenchResult, Crossover};
use stormglass_simulator::recipe::Recipe;

use crate::variants::TORNADOVM;

const MOST_SIZES: usize = 10;
const FEWEST_BYTES: i64 = 1024;

/// Valid sizes up to `largest`, each with about four times the data of the one before.
pub fn sizes(recipe: &Recipe, largest: i64) -> Vec<i64> {
    let mut sizes = vec![largest];
    for wanted in (1..32).map(|halvings| largest >> halvings).take_while(|&it| it >= 16) {
        let (size, last) = (recipe.sizes.nearest(wanted), sizes[0]);
        let is_a_step = 3 * recipe.bytes(size) <= recipe.bytes(last) || 4 * size <= last;
        if is_a_step && sizes.len() < MOST_SIZES && recipe.bytes(size) >= FEWEST_BYTES {
            sizes.insert(0, size);
        }
    }
    sizes
}

/// The results are one kernel's, by rising size. There is no answer unless two sizes have both kinds of variant.
pub fn crossover(results: &[BenchResult]) -> Option<Crossover> {
    let outcome = |group: &[BenchResult]| {
        let best = |on_device| {
            group.iter().filter(|it| (it.variant == TORNADOVM) == on_device).filter_map(|it| it.median_ns).min()
        };
        Some((group[0].size, best(true)? < best(false)?))
    };
    let outcomes: Vec<(i64, bool)> = results.chunk_by(|a, b| a.size == b.size).filter_map(outcome).collect();
    let [(smallest, _), .., (largest, _)] = outcomes[..] else { return None };
    let last_loss = outcomes.iter().rposition(|(_, wins)| !wins);
    let size = outcomes.get(last_loss.map_or(0, |at| at + 1)).map(|(size, _)| *size);
    let verdict = match (last_loss, size) {
        (Some(at), Some(size)) => format!("overtakes the fastest Java between sizes {} and {size}", outcomes[at].0),
        (None, _) => format!("beats the fastest Java at every size from {smallest} to {largest}"),
        (_, None) => format!("has not overtaken the fastest Java by size {largest}"),
    };
    Some(Crossover {
        kernel: results[0].kernel.clone(),
        size,
        message: format!("With transfers, the device {verdict}."),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn swept(device_times: &[u64]) -> Option<(Option<i64>, String)> {
        let row = |size, variant: &str, time| BenchResult {
            size,
            variant: variant.to_owned(),
            median_ns: Some(time),
            ..BenchResult::default()
        };
        let rows =
            |(size, &time)| [row(size, "sequential", 900), row(size, "threads", 100), row(size, TORNADOVM, time)];
        crossover(&(1..).zip(device_times).flat_map(rows).collect::<Vec<_>>()).map(|it| (it.size, it.message))
    }

    #[test]
    fn the_device_must_win_from_there_on() {
        let (size, message) = swept(&[500, 90, 110, 80, 20]).unwrap();
        assert_eq!(size, Some(4));
        assert_eq!(message, "With transfers, the device overtakes the fastest Java between sizes 3 and 4.");
        assert_eq!(swept(&[50, 50]).unwrap().0, Some(1));
        assert_eq!(swept(&[50, 500]).unwrap().0, None);
        assert_eq!(swept(&[50]), None);
    }
}
