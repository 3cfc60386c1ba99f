//! Results as a terminal's table, CSV and a web page.

mod charts;
mod csv;
mod html;
mod plot;
pub mod text;
pub mod timeline;

use std::collections::BTreeMap;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use stormglass_protocol::{BenchReport, BenchResult, Machine, Peaks, Skipped, TaskShare, Timing, Trend};

pub use self::csv::csv;
pub use self::html::html;
use crate::units;

const COLUMNS: [&str; 6] = ["variant", "median", "spread", "samples", "speed-up", "baseline"];

fn is_same_kernel(a: &BenchResult, b: &BenchResult) -> bool {
    (&a.kernel, &a.signature) == (&b.kernel, &b.signature)
}

/// The results of each kernel at each size.
pub fn groups(report: &BenchReport) -> impl DoubleEndedIterator<Item = &[BenchResult]> {
    report.results.chunk_by(|a, b| is_same_kernel(a, b) && (&a.title, a.size) == (&b.title, b.size))
}

/// One line of a table, with a cell for each of [`COLUMNS`].
struct Row {
    cells: [String; 6],
    /// It is a part of the row above.
    is_phase: bool,
    has_failed: bool,
}

fn rows(result: &BenchResult) -> Vec<Row> {
    let row = |name: &str, timing: Option<&Timing>, speedup: Option<f64>| {
        let mut cells: [String; 6] = Default::default();
        cells[0] = name.to_owned();
        if let Some(timing) = timing {
            cells[1] = units::time(timing.median_ns);
            cells[2] = if timing.samples > 1 { format!("±{}", units::percent(timing.spread)) } else { String::new() };
            cells[3] = timing.samples.to_string();
        }
        cells[4] = speedup.map(units::times).unwrap_or_default();
        Row { cells, is_phase: name != result.variant, has_failed: !result.valid }
    };
    let mut rows = vec![row(&result.variant, result.total.as_ref(), result.speedup)];
    if !result.valid {
        rows[0].cells[1] = "FAILED".to_owned();
    }
    let mut compared = 0;
    if let Some(phases) = &result.phases {
        rows.extend(phases.copy_in.map(|timing| row("copy in", Some(&timing), None)));
        compared = rows.len();
        rows.push(row("kernel", Some(&phases.kernel), kernel_speedup(result)));
        rows.extend(phases.copy_out.map(|timing| row("copy out", Some(&timing), None)));
        if let Some(nanos) = phases.rest_ns {
            let mut rest = row("the rest", None, None);
            rest.cells[1] = format!("{}{}", if nanos < 0 { "-" } else { "" }, units::time(nanos.unsigned_abs()));
            rows.push(rest);
        }
        if let Some(nanos) = phases.compile_ns {
            let mut compiling = row("compile, once", None, None);
            compiling.cells[1] = units::time(nanos);
            rows.push(compiling);
        }
    }
    if let Some(change) = &result.change {
        rows[compared].cells[5] = format!("{} ({:+.1}%)", trend_name(change.trend), 100.0 * (change.ratio - 1.0));
        rows[compared].has_failed = change.trend == Trend::Slower;
    }
    rows
}

fn kernel_speedup(result: &BenchResult) -> Option<f64> {
    Some(result.speedup? * result.median_ns? as f64 / result.phases.as_ref()?.kernel.median_ns.max(1) as f64)
}

fn trend_name(trend: Trend) -> &'static str {
    match trend {
        Trend::Faster => "faster",
        Trend::Slower => "slower",
        Trend::Same => "same",
        Trend::Unclear => "unclear",
    }
}

/// The sentences below a table, each once, after the variants that it is about.
fn remarks(group: &[BenchResult]) -> Vec<(String, &str)> {
    let mut remarks: Vec<(String, &str)> = Vec::new();
    for result in group {
        let bottleneck = result.roofline.iter().map(|it| &it.bottleneck);
        for remark in result.reason.iter().chain(bottleneck).chain(&result.notes) {
            match remarks.iter_mut().find(|(_, known)| known == remark) {
                Some((variants, _)) => *variants += &format!(", {}", result.variant),
                None => remarks.push((result.variant.clone(), remark)),
            }
        }
    }
    remarks
}

/// What the results were measured on, as labelled lines.
fn setting(machine: &Machine, peaks: Option<&Peaks>) -> Vec<(&'static str, String)> {
    let Machine { device, backend, driver, processor, cores, tornadovm, java, stormglass, .. } = machine;
    if device.is_empty() {
        return Vec::new();
    }
    let driver = if driver.is_empty() { String::new() } else { format!(", driver {driver}") };
    let mut lines = vec![("Device", format!("{device} ({backend}{driver})"))];
    lines.extend(peaks.map(|peaks| {
        let (bandwidth, rate) =
            (units::bandwidth(peaks.bytes_per_second), units::rate(peaks.float_operations_per_second));
        ("Peaks", format!("{bandwidth}, {rate} in float, {} of cache", units::bytes(peaks.cache_bytes)))
    }));
    lines.push(("Processor", format!("{processor}, {cores} cores")));
    lines.push(("Versions", format!("TornadoVM {tornadovm}, Java {java}, Stormglass {stormglass}")));
    lines
}

/// The table of a pipeline's tasks, with its heading and its sum. It is empty if there is none.
fn pipeline(report: &BenchReport) -> Vec<[String; 5]> {
    if report.pipeline.is_empty() {
        return Vec::new();
    }
    let row = |it: &TaskShare| {
        let (each, all) = (units::time(it.kernel_ns), units::time(it.total_ns));
        [it.task.clone(), it.launches.to_string(), each, all, units::percent(it.share)]
    };
    let whole = units::time(report.pipeline.iter().map(|it| it.total_ns).fold(0, u64::saturating_add));
    let heading = ["task", "launches", "kernel", "in all", "share"].map(str::to_owned);
    let sum = ["these tasks", "", "", &whole, "100%"].map(str::to_owned);
    [heading].into_iter().chain(report.pipeline.iter().map(row)).chain([sum]).collect()
}

/// Such as `ROWS=4 TILE=16`.
pub(crate) fn assignments(constants: &BTreeMap<String, i64>) -> String {
    Vec::from_iter(constants.iter().map(|(name, value)| format!("{name}={value}"))).join(" ")
}

fn skipped(Skipped { kernel, variant, reason }: &Skipped) -> String {
    format!("Skipped {kernel}{}: {reason}.", variant.as_ref().map(|it| format!(" ({it})")).unwrap_or_default())
}

/// A page with no scripts and nothing to fetch.
fn page(title: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body { h1 { (title) } (body) }
        }
    };
    page.into_string()
}
