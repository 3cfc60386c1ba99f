//! The speed-up, sweep and roofline charts. Each is absent when there is nothing to draw.

use maud::{Markup, html};
use stormglass_protocol::{BenchResult, Peaks};

use super::kernel_speedup;
use super::plot::{Axis, RIGHT, TOP, colour, labels, legend, marker, picture, width_of};
use crate::units;
use crate::variants::{SEQUENTIAL, TORNADOVM};

const KERNEL_ALONE: &str = "tornadovm, kernel alone";
const ROW: f64 = 26.0;
const LEFT: f64 = 95.0;
const BOTTOM: f64 = 380.0;

/// The names of all series. Its position here gives each the same look in every chart.
pub fn series(results: &[BenchResult]) -> Vec<&str> {
    let mut names = vec![TORNADOVM, KERNEL_ALONE, SEQUENTIAL, "streams", "threads"];
    for result in results {
        if !names.contains(&&*result.variant) {
            names.push(&result.variant);
        }
    }
    names
}

struct Point {
    series: usize,
    size: f64,
    nanos: u64,
    speedup: Option<f64>,
}

fn points(results: &[BenchResult], series: &[&str]) -> Vec<Point> {
    let point = |result: &BenchResult, name: &str, nanos: Option<u64>, speedup| {
        let series = series.iter().position(|it| *it == name)?;
        Some(Point { series, size: result.size as f64, nanos: nanos?.max(1), speedup })
    };
    let both = |it: &BenchResult| {
        let kernel_ns = it.phases.as_ref().map(|phases| phases.kernel.median_ns);
        [point(it, &it.variant, it.median_ns, it.speedup), point(it, KERNEL_ALONE, kernel_ns, kernel_speedup(it))]
    };
    results.iter().flat_map(both).flatten().collect()
}

fn legend_of<'a>(points: impl Iterator<Item = &'a Point> + Clone, series: &[&str]) -> Markup {
    legend(series.iter().copied().enumerate().filter(|(at, _)| points.clone().any(|it| it.series == *at)))
}

/// A power of ten, as short as it can be written.
fn round(value: f64) -> String {
    match value {
        ..0.5 => format!("{value:.*}", -value.log10().round() as usize),
        ..999.0 => format!("{value:.0}"),
        ..999e3 => format!("{:.0}k", value / 1e3),
        _ => format!("{:.0}M", value / 1e6),
    }
}

/// A row for each group of results.
pub fn speedups(groups: &[&[BenchResult]], series: &[&str]) -> Option<Markup> {
    let mut rows: Vec<(&str, Vec<Point>)> = groups.iter().map(|it| (&*it[0].title, points(it, series))).collect();
    rows.retain(|(_, points)| points.iter().filter(|it| it.speedup.is_some()).count() > 1);
    let left = 16.0 + rows.iter().map(|(title, _)| width_of(title)).reduce(f64::max)?.min(300.0);
    let all = rows.iter().flat_map(|(_, points)| points);
    let (x, bottom) =
        (Axis::new(all.clone().filter_map(|it| it.speedup), left + 14.0, RIGHT), TOP + ROW * rows.len() as f64);
    let content = html! {
        (legend_of(all, series))
        (x.along_bottom(bottom, |it| round(it) + "×", "times faster than sequential Java"))
        @for (row, (title, points)) in rows.iter().enumerate() {
            @let y = TOP + ROW * (row as f64 + 0.5);
            text x=(left) y=(y) text-anchor="end" { (title) }
            path.grid d={ "M" (x.from) " " (y) "H" (RIGHT) } {}
            @for (point, speedup) in points.iter().filter_map(|it| Some((it, it.speedup?))) {
                @let tooltip = format!("{}: {}, {}", series[point.series], units::times(speedup), units::time(point.nanos));
                (marker(point.series, (x.at(speedup), y), &tooltip))
            }
        }
    };
    Some(picture(bottom, "The speed-up of each variant", &content))
}

/// The results are one kernel's, by rising size.
pub fn sweep(results: &[BenchResult], series: &[&str]) -> Option<Markup> {
    let points = points(results, series);
    if points.first()?.size == points.last()?.size {
        return None;
    }
    let x = Axis::new(points.iter().map(|it| it.size), LEFT, RIGHT);
    let y = Axis::new(points.iter().map(|it| it.nanos as f64), BOTTOM, TOP);
    let place = |point: &Point| (x.at(point.size), y.at(point.nanos as f64));
    let content = html! {
        (legend_of(points.iter(), series))
        (x.along_bottom(BOTTOM, round, "size"))
        (y.along_side(LEFT, |it| whole(&units::time(it.round() as u64))))
        @for at in 0..series.len() {
            @let line = points.iter().filter(|it| it.series == at).map(place).map(|(x, y)| format!("{x},{y} "));
            polyline points=(line.collect::<String>()) fill="none" stroke=(colour(at)) stroke-width="2" {}
        }
        @for point in &points {
            @let tooltip = format!("{} at {}: {}", series[point.series], point.size, units::time(point.nanos));
            (marker(point.series, place(point), &tooltip))
        }
    };
    Some(picture(BOTTOM, "The time of each variant by size", &content))
}

/// Drops the decimals of a power of ten that has a unit.
fn whole(quantity: &str) -> String {
    quantity.replace(".00 ", " ").replace(".0 ", " ")
}

pub fn roofline(groups: &[&[BenchResult]], peaks: &Peaks) -> Option<Markup> {
    let placed = groups.iter().copied().flatten().filter_map(|result| {
        let found = result.roofline.as_ref().filter(|it| it.operations > 0.0 && it.bytes > 0.0)?;
        let rate = found.operations * 1e9 / result.phases.as_ref()?.kernel.median_ns.max(1) as f64;
        Some((&*result.title, found.operations / found.bytes, rate, &*found.bottleneck))
    });
    let placed: Vec<(&str, f64, f64, &str)> = placed.collect();
    placed.first()?;

    let (bandwidth, peak) = (peaks.bytes_per_second, peaks.float_operations_per_second);
    let ridge = peak / bandwidth;
    let x = Axis::new(placed.iter().flat_map(|it| [it.1, 3.0 * it.1]).chain([ridge / 3.0, 3.0 * ridge]), LEFT, RIGHT);
    let (least, most) = x.ends();
    let y = Axis::new(placed.iter().map(|it| it.2).chain([least * bandwidth, 1.2 * peak]), BOTTOM, TOP);
    let labels = labels(&placed.iter().map(|it| (it.0, x.at(it.1), y.at(it.2))).collect::<Vec<_>>());
    let content = html! {
        (x.along_bottom(BOTTOM, round, "floating-point operations per byte"))
        (y.along_side(LEFT, |it| whole(&units::rate(it))))
        path.roof d={ "M" (LEFT) " " (y.at(least * bandwidth)) "L" (x.at(ridge)) " " (y.at(peak)) "H" (x.at(most)) } {}
        text x=(RIGHT) y=(y.at(peak) - 12.0) text-anchor="end" { (units::bandwidth(bandwidth)) ", " (units::rate(peak)) }
        @for &(_, intensity, rate, bottleneck) in &placed { (marker(1, (x.at(intensity), y.at(rate)), bottleneck)) }
        (labels)
    };
    Some(picture(BOTTOM, "Each kernel's arithmetic rate against the device's limits", &content))
}
