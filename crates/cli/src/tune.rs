//! `stormglass tune`.

use std::io::Write;

use anyhow::Result;
use serde_json::{Value, json};
use stormglass_bench::report::text;
use stormglass_protocol::{BenchOptions, TuneReport, VERSION};

use crate::Outcome;
use crate::measure::{MeasureArgs, Request, Terminal, Work};
use crate::output::{self, Format};
use crate::sidecar::Call;

#[derive(clap::Args)]
pub struct Args {
    /// Try every size in powers of two
    #[arg(long)]
    exhaustive: bool,
    /// How long the search for one kernel may take [default: 60]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<f64>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    measure: MeasureArgs,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let options = BenchOptions { exhaustive: args.exhaustive, time_limit: args.time_limit, ..BenchOptions::default() };
    let (report, ending) = tune(|work| args.measure.request(options).run(&Terminal::new()?, work));
    if ending.is_ok() || !report.results.is_empty() {
        let out = &mut anstream::stdout().lock();
        match args.format {
            Format::Json => output::json(out, &report)?,
            Format::Text => write!(out, "{}", text::tuning(&report))?,
        }
    }
    ending.map(|()| if report.results.iter().any(|it| it.reason.is_some()) { Outcome::Failed } else { Outcome::Passed })
}

pub fn serve(call: &Call) -> Result<Value> {
    let (report, ending) = tune(|work| call.params::<Request>()?.serve(call, work));
    ending.map(|()| json!(report))
}

/// The report holds what was found before any error.
fn tune(run: impl FnOnce(&mut Work<'_>) -> Result<()>) -> (TuneReport, Result<()>) {
    let mut report = TuneReport { version: VERSION, ..TuneReport::default() };
    let ending = run(&mut |host, benchmarks, skipped| {
        report.skipped.extend(skipped);
        stormglass_bench::tune(host, benchmarks, &mut report)
    });
    report.interrupted = ending.as_ref().err().map(|error| format!("{error:#}"));
    (report, ending)
}
