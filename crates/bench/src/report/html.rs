//! One page with no scripts and nothing to fetch.

use maud::{Markup, html};
use stormglass_protocol::{BenchReport, BenchResult};

use super::{COLUMNS, charts, groups, is_same_kernel, pipeline, remarks, rows, setting, skipped};

pub fn html(report: &BenchReport) -> String {
    let kernels: Vec<&[BenchResult]> = report.results.chunk_by(is_same_kernel).collect();
    let largest: Vec<&[BenchResult]> =
        kernels.iter().filter_map(|results| results.chunk_by(|a, b| a.size == b.size).next_back()).collect();
    let series = charts::series(&report.results);
    let body = html! {
        dl { @for (label, text) in setting(&report.machine, report.peaks.as_ref()) { dt { (label) } dd { (text) } } }
        @if let Some(why) = &report.interrupted { p.failed { "The run ended early: " (why) } }
        @for entry in &report.skipped { p.remark { (skipped(entry)) } }
        @if let Some(chart) = charts::speedups(&largest, &series) {
            h2 { "Speed-up over sequential Java" }
            (chart)
        }
        @if let Some(chart) = report.peaks.and_then(|peaks| charts::roofline(&largest, &peaks)) {
            h2 { "Roofline" }
            p.remark {
                "The roof is what the device's memory and arithmetic allow. Bytes are the least that a kernel "
                "must move, and kernels without floating-point arithmetic are left out."
            }
            (chart)
        }
        @for results in &kernels {
            @if let Some(chart) = charts::sweep(results, &series) {
                h2 { (results[0].title) " by size" }
                @for it in report.crossovers.iter().filter(|it| it.kernel == results[0].kernel) { p { (it.message) } }
                (chart)
            }
        }
        @if let [heading, tasks @ ..] = &pipeline(report)[..] {
            h2 { "The recorded run" }
            table {
                tr { @for name in heading { th { (name) } } }
                @for task in tasks { tr { @for cell in task { td { (cell) } } } }
            }
        }
        h2 { "Results" }
        @for group in groups(report) { (table(group)) }
    };
    super::page("Stormglass benchmarks", &body)
}

fn table(group: &[BenchResult]) -> Markup {
    let columns = COLUMNS.len() - usize::from(group.iter().all(|it| it.change.is_none()));
    html! {
        h3 { (group[0].title) ", size " (group[0].size) }
        table {
            tr { @for name in &COLUMNS[..columns] { th { (name) } } }
            @for row in group.iter().flat_map(rows) {
                tr.phase[row.is_phase].failed[row.has_failed] { @for cell in &row.cells[..columns] { td { (cell) } } }
            }
        }
        @for (variant, remark) in remarks(group) { p.remark { b { (variant) ": " } (remark) } }
    }
}
