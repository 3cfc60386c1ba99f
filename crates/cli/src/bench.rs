//! `stormglass bench`.

use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};
use stormglass_bench::report::{self, text};
use stormglass_bench::{Baseline, has_failed};
use stormglass_protocol::{BenchMode, BenchOptions, BenchReport, VERSION};

use crate::Outcome;
use crate::measure::{MeasureArgs, Request, Terminal, Work};
use crate::sidecar::Call;

#[derive(clap::Args)]
pub struct Args {
    /// Which variants: all, onlyJavaSeq, onlyJavaPar, onlyJava, onlyTornadoVM, or jmh for all through JMH
    #[arg(long, default_value = "all")]
    mode: BenchMode,
    /// Also measure smaller sizes, to find where the device overtakes Java
    #[arg(long)]
    sweep: bool,
    /// How many samples to discard [default: until the time stops falling]
    #[arg(long, value_name = "N")]
    warmup: Option<u32>,
    /// How many samples to take [default: until the median is known to 0.5%]
    #[arg(long, value_name = "N")]
    runs: Option<u32>,
    /// How long to sample one variant at most [default: 3, and 5 for JMH]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<f64>,
    /// How to print the result
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    measure: MeasureArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
    Html,
}

// The sidecar reads these from a request's params.
#[derive(clap::Args, Deserialize)]
struct Files {
    /// Also write the results as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Also write the results as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Also write a web page with charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Compare with a saved baseline, and fail on a clear regression
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Add the results to a baseline
    #[arg(long, value_name = "FILE")]
    save_baseline: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let Args { mode, sweep, warmup, runs, time_limit, format, .. } = *args;
    let request = args.measure.request(BenchOptions { mode, sweep, warmup, runs, time_limit, ..Default::default() });
    let (terminal, out, mut shown) = (Terminal::new()?, &mut anstream::stdout().lock(), 0);
    let mut show = |report: &BenchReport| {
        terminal.0.clear();
        for group in report::groups(report).skip(shown).filter(|_| format == Format::Text) {
            write!(out, "{}", text::group(group))?;
            shown += 1;
        }
        Ok(())
    };
    let (report, ending) = args.files.bench(mode, |work| request.run(&terminal, work), &mut show)?;
    write!(out, "{}", format.render(&report)?)?;
    ending.map(|()| if has_failed(&report) { Outcome::Failed } else { Outcome::Passed })
}

pub fn serve(call: &Call) -> Result<Value> {
    let request: Request = call.params()?;
    let mut show = |report: &BenchReport| {
        call.notify("$/partialResult", "result", report);
        Ok(())
    };
    let (report, ending) =
        call.params::<Files>()?.bench(request.options.mode, |it| request.serve(call, it), &mut show)?;
    ending.map(|()| json!(report))
}

impl Format {
    /// As text, only what follows the tables, which are shown as they are measured.
    fn render(self, report: &BenchReport) -> Result<String> {
        match self {
            Format::Text => Ok(text::summary(report)),
            Format::Json => Ok(serde_json::to_string_pretty(report)? + "\n"),
            Format::Csv => report::csv(report),
            Format::Html => Ok(report::html(report)),
        }
    }
}

impl Files {
    /// Saves and shows the report whenever it has grown. An error comes beside it if anything had been measured.
    fn bench(
        &self,
        mode: BenchMode,
        run: impl FnOnce(&mut Work<'_>) -> Result<()>,
        show: &mut dyn FnMut(&BenchReport) -> Result<()>,
    ) -> Result<(BenchReport, Result<()>)> {
        for path in [&self.json, &self.csv, &self.html, &self.save_baseline].into_iter().flatten() {
            let has_folder = std::path::absolute(path)?.parent().is_some_and(Path::is_dir);
            ensure!(
                has_folder && !path.is_dir(),
                "cannot write {}: it must be a file in a folder that exists",
                path.display()
            );
        }
        let baseline = self.baseline.as_deref().map(read_baseline).transpose()?;
        let saved = self.save_baseline.as_deref().filter(|path| path.exists()).map(read_baseline);
        let mut saved = saved.transpose()?.unwrap_or_default();
        let mut publish = |report: &BenchReport| {
            for (path, format) in [(&self.json, Format::Json), (&self.csv, Format::Csv), (&self.html, Format::Html)] {
                path.as_ref().map_or(Ok(()), |path| write(path, &format.render(report)?))?;
            }
            if let Some(path) = &self.save_baseline {
                saved.update(report, mode);
                write(path, &(serde_json::to_string_pretty(&saved)? + "\n"))?;
            }
            show(report)
        };

        let mut report = BenchReport { version: VERSION, ..BenchReport::default() };
        let ending = run(&mut |host, benchmarks, skipped| {
            report.skipped.extend(skipped);
            stormglass_bench::bench(host, benchmarks, baseline.as_ref(), &mut report, &mut publish)
        });
        match ending {
            Err(error) if report.results.is_empty() => Err(error),
            _ => {
                report.interrupted = ending.as_ref().err().map(|error| format!("{error:#}"));
                publish(&report).map(|()| (report, ending))
            }
        }
    }
}

fn read_baseline(path: &Path) -> Result<Baseline> {
    // That is over 20,000 results.
    const MOST_BYTES: u64 = 16 << 20;
    let read = || {
        let mut file = fs::File::open(path)?.take(MOST_BYTES + 1);
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        ensure!(file.limit() > 0, "it is larger than the limit of {} MiB for a baseline", MOST_BYTES >> 20);
        Baseline::parse(&String::from_utf8_lossy(&bytes))
    };
    read().with_context(|| format!("cannot use {}", path.display()))
}

fn write(path: &Path, text: &str) -> Result<()> {
    stormglass_harness::save(path, text).with_context(|| format!("cannot write {}", path.display()))
}
