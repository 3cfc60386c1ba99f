//! Reports of results that were recorded on an NVIDIA H200.

use stormglass_bench::has_failed;
use stormglass_bench::report::{csv, groups, html, text};
use stormglass_protocol::{BenchReport, BenchResult, Change, Trend, TuneReport};

fn recorded() -> BenchReport {
    serde_json::from_str(include_str!("../recorded/bench.json")).unwrap()
}

fn plain(text: &str) -> String {
    stormglass_harness::output::plain(text)
}

fn failed(like: &BenchResult, reason: &str) -> BenchResult {
    let BenchResult { kernel, signature, title, variant, size, .. } = like.clone();
    BenchResult { kernel, signature, title, variant, size, reason: Some(reason.to_owned()), ..BenchResult::default() }
}

#[test]
fn the_terminal_shows_phases_failures_and_regressions() {
    let mut report = recorded();
    assert!(!has_failed(&report));
    let last = report.results.len() - 1;
    report.results[last].change = Some(Change { trend: Trend::Slower, baseline_ns: 1, ratio: 1.1 });
    assert!(has_failed(&report));
    report.results[last - 1] = failed(&report.results[last - 1], "wrong results");
    insta::assert_snapshot!(plain(&(text::group(groups(&report).next_back().unwrap()) + &text::summary(&report))));
}

#[test]
fn tuning_ends_with_the_lines_to_paste() {
    let report: TuneReport = serde_json::from_str(include_str!("../recorded/tune.json")).unwrap();
    insta::assert_snapshot!(plain(&text::tuning(&report)));
}

#[test]
fn the_page_has_three_charts_and_needs_nothing_else() {
    let mut report = recorded();
    assert_eq!(html(&report).matches("<svg").count(), 2);
    let smaller = groups(&report).next().unwrap().iter().map(|it| BenchResult { size: 16, ..it.clone() });
    report.results = smaller.chain(report.results.clone()).collect();
    let page = html(&report);
    assert_eq!(page.matches("<svg").count(), 3);
    for absent in ["<script", "http", "src=", "NaN", "inf,", "inf "] {
        assert!(!page.contains(absent), "{absent}");
    }
    assert!(!html(&BenchReport::default()).contains("<svg"));
}

#[test]
fn a_users_text_stays_text() {
    let mut report = recorded();
    report.results.iter_mut().for_each(|it| it.title = "<img>".to_owned());
    report.results[0] = failed(&report.results[0], "=1+\"<img>\",\nand so on");
    assert!(!html(&report).contains("<img>"));

    let table = csv(&report).unwrap();
    let rows: Vec<_> = ::csv::Reader::from_reader(table.as_bytes()).into_records().map(Result::unwrap).collect();
    assert!(table.starts_with("kernel,variant,size,valid,median_ns,spread,samples,speedup,compile_ns,"));
    assert_eq!((rows.len(), &rows[0][4], &rows[0][14]), (report.results.len(), "", "'=1+\"<img>\",\nand so on"));
    assert_eq!(rows[1][4].parse().ok(), report.results[1].median_ns);
}
