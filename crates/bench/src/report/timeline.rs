//! The timeline of `stormglass run`, as rows of text and as one page with no scripts and nothing to fetch.

use maud::{Markup, html};
use stormglass_protocol::{Location, RunReport, StepKind, Timeline, TimelineEvent, TimelineTotal};

use crate::units;

pub const COLUMNS: [&str; 6] = ["step", "what", "count", "bytes", "time each", "not needed"];
pub const SIMULATION: &str =
    "This was a simulation: the tasks ran as Java, and no device or TornadoVM compiler was used.";

const WIDTH: f64 = 860.0;
const LABEL_WIDTH: f64 = 230.0;
const ROW_HEIGHT: usize = 22;

/// One for each of [`COLUMNS`].
pub fn cells(total: &TimelineTotal) -> [String; 6] {
    [
        total.kind.name().to_owned(),
        label(total),
        total.count.to_string(),
        if total.kind == StepKind::Launch { String::new() } else { units::bytes(total.bytes) },
        total.mean_ns.map(units::time).unwrap_or_default(),
        if total.needless == 0 { String::new() } else { total.needless.to_string() },
    ]
}

fn label(total: &TimelineTotal) -> String {
    format!("{}{}{}", total.graph, if total.kind == StepKind::Launch { "." } else { ": " }, total.name)
}

/// A sentence on the copies that were not needed, if there were any.
pub fn waste(total: &TimelineTotal) -> Option<String> {
    let bytes = units::bytes(total.bytes / total.count.max(1) * total.needless);
    let (why, kind) = (total.why.as_ref()?, total.kind.name());
    let place = total.location.as_ref().map(|it| format!("{}: ", place(it))).unwrap_or_default();
    Some(format!(
        "{place}{} of {} {kind}s of `{}` ({bytes}) were not needed: {why}",
        total.needless, total.count, total.name
    ))
}

/// One event in words.
pub fn describe(timeline: &Timeline, event: &TimelineEvent) -> String {
    let total = &timeline.totals[event.total];
    let mut text = format!("execution {}: {} {}", event.execution, total.kind.name(), label(total));
    text.extend((total.kind != StepKind::Launch).then(|| format!(", {}", units::bytes(event.bytes))));
    text.extend(event.ns.map(|nanos| format!(", {}", units::time(nanos))));
    text + if event.is_needless { ", not needed" } else { "" }
}

fn place(location: &Location) -> String {
    format!("{}:{}", location.path, location.line)
}

pub fn html(report: &RunReport) -> String {
    let timeline = &report.timeline;
    let body = html! {
        @if report.is_simulation { p { (SIMULATION) } }
        @for it in &report.findings {
            p.failed { b { (place(&it.location)) " " (it.rule) ": " } (it.message) }
        }
        @for it in &report.unchecked { p.remark { (place(&it.location)) ": " (it.message) } }
        @if timeline.totals.is_empty() { p { "No task was launched." } } @else { (chart(timeline)) }
        h2 { "Totals" }
        table.steps {
            tr { @for name in COLUMNS { th { (name) } } th { "line" } }
            @for total in &timeline.totals {
                tr {
                    @for cell in cells(total) { td { (cell) } }
                    td { @if let Some(location) = &total.location { (place(location)) } }
                }
            }
        }
        @for sentence in timeline.totals.iter().filter_map(waste) { p.remark { (sentence) } }
        details {
            summary { "Each step, in order" }
            ol { @for event in &timeline.events { li { (describe(timeline, event)) } } }
        }
    };
    super::page("Stormglass timeline", &body)
}

/// A row for each transfer and task. Steps are as wide as their times, or all alike if none has one.
fn chart(timeline: &Timeline) -> Markup {
    let is_timed = timeline.events.iter().any(|it| it.ns.is_some_and(|nanos| nanos > 0));
    let shown = Vec::from_iter(timeline.events.iter().filter(|it| !is_timed || it.ns.is_some()));
    let length = |event: &TimelineEvent| event.ns.filter(|_| is_timed).unwrap_or(1) as f64;
    let scale = (WIDTH - LABEL_WIDTH - 1.0) / shown.iter().map(|it| length(it)).sum::<f64>();
    let start = |position: usize, event: &TimelineEvent| if is_timed { event.start_ns as f64 } else { position as f64 };
    let all = timeline.events.len() as u64 + timeline.events_left_out;
    html! {
        svg viewBox={ "0 0 " (WIDTH) " " (ROW_HEIGHT * timeline.totals.len()) } role="img" aria-label="Transfers and launches in order" {
            @for (row, total) in timeline.totals.iter().enumerate() {
                text x="0" y=(ROW_HEIGHT * row + ROW_HEIGHT / 2) { (format!("{} {:.24}", total.kind.name(), label(total))) }
                line.grid x1="0" x2=(WIDTH) y1=(ROW_HEIGHT * (row + 1)) y2=(ROW_HEIGHT * (row + 1)) {}
            }
            @for (position, event) in shown.iter().enumerate() {
                rect class=(if event.is_needless { "needless" } else { timeline.totals[event.total].kind.name() })
                    x=(format!("{:.1}", LABEL_WIDTH + scale * start(position, event))) y=(ROW_HEIGHT * event.total + 3)
                    width=(format!("{:.1}", (scale * length(event)).max(1.0))) height=(ROW_HEIGHT - 6) {
                    title { (describe(timeline, event)) }
                }
            }
        }
        p.remark {
            (shown.len()) " of " (all) " steps, from left to right. "
            @if is_timed { "Each is as wide as its time on the device; the host's time is left out. " }
            "Copies that were not needed are red. Point at a step for its bytes and time."
        }
    }
}
