//! `stormglass run`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use stormglass_protocol::{ProgramEnding, RunParams};
use stormglass_service::{Service, Streams};

use crate::device::DeviceArgs;
use crate::output::FindingsFormat;
use crate::output::listing::Listing;
use crate::project::ProjectArgs;
use crate::strict::StrictArgs;
use crate::terminal::Terminal;
use crate::test::Place;
use crate::{Outcome, output};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("program").required(true))]
#[command(mut_arg("timeout", |it| it.help("How long the whole program may take [default: 120 for one execution]")))]
#[command(mut_arg("strict", |it| it.help("Check every launch, and exit with 2 if one cannot be or there is none")))]
pub struct Args {
    #[command(flatten)]
    project: ProjectArgs,
    /// Compile this class and run its `main` method
    #[arg(long, value_name = "CLASS", group = "program")]
    main: Option<String>,
    /// Run the command after `--`, such as `mvn test`, and watch each JVM that it starts
    #[arg(long, group = "program", requires = "arguments")]
    exec: bool,
    /// Where the tasks run; `simulator` needs only a JDK and TornadoVM's API
    #[arg(long, value_enum, default_value_t)]
    on: Place,
    /// Keep real launches in .stormglass/recordings, for test, repair, bench and tune
    #[arg(long)]
    record: bool,
    /// List each transfer and launch in order, as well as their totals
    #[arg(long)]
    timeline: bool,
    /// Write the timeline as one HTML page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// How to print the result; with json and sarif, the program's output goes to standard error
    #[arg(long, value_enum, default_value_t)]
    format: FindingsFormat,
    #[command(flatten)]
    strict: StrictArgs,
    #[command(flatten)]
    device: DeviceArgs,
    /// The program's arguments, or the command for --exec
    #[arg(last = true)]
    arguments: Vec<String>,
}

/// What a shell gives for a command that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

pub fn run(service: &mut Service, args: Args) -> Result<Outcome> {
    let Args { main, exec, record, html, arguments, strict, format, .. } = args;
    let (project, on, device) = (args.project.params(), args.on.into(), args.device.options());
    let params = RunParams {
        project,
        on,
        main,
        exec,
        arguments,
        directory: None,
        record,
        strict: strict.is_set(),
        html,
        device,
    };
    let streams = if matches!(format, FindingsFormat::Json | FindingsFormat::Sarif) {
        Streams::OutputToError
    } else {
        Streams::Inherited
    };
    let report = service.run(&params, streams, &Terminal::cancelling_on_interrupt()?)?;

    let out = &mut anstream::stdout().lock();
    match format {
        FindingsFormat::Json => output::json(out, &report)?,
        FindingsFormat::Sarif => output::json(out, &output::sarif::log(service, &Listing::of_run(&report)?))?,
        FindingsFormat::Github => output::github::annotate(out, &Listing::of_run(&report)?)?,
        FindingsFormat::Short => Listing::of_run(&report)?.short(out)?,
        FindingsFormat::Text => output::run::report(out, service, &report, args.timeline)?,
    }
    if matches!(format, FindingsFormat::Sarif | FindingsFormat::Github | FindingsFormat::Short) {
        output::run::summary(&mut std::io::stderr(), &report)?;
    }
    out.flush()?;
    let gaps = output::problems(&report.problems).max(strict.outcome(report.is_complete()));
    match (report.ending, report.exit_code) {
        _ if report.has_failed() => Ok(gaps.max(Outcome::Failed)),
        (ProgramEnding::Interrupted, _) => std::process::exit(INTERRUPTED),
        (_, Some(0)) => Ok(gaps),
        (_, Some(code)) => std::process::exit(code),
        (_, None) => Ok(Outcome::Incomplete),
    }
}
