//! `stormglass check`.

use std::io::Write;

use anyhow::Result;
use stormglass_protocol::{Finding, Severity};

use crate::project::ProjectArgs;
use crate::{Outcome, fix, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    project: ProjectArgs,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Exit with 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Apply the fixes that keep the program's meaning
    #[arg(long)]
    fix: bool,
    /// Print what --fix would change as a patch, and change nothing
    #[arg(long, conflicts_with = "format")]
    diff: bool,
    /// With --fix or --diff, also take the fixes that change what the Java means
    #[arg(long)]
    unsafe_fixes: bool,
    /// List the names and calls in device code that could not be resolved
    #[arg(long)]
    show_unresolved: bool,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// Annotations for GitHub Actions
    Github,
}

pub fn run(args: &Args) -> Result<Outcome> {
    anyhow::ensure!(!args.unsafe_fixes || args.fix || args.diff, "--unsafe-fixes needs --fix or --diff");
    let mut workspace = args.project.load()?;
    let out = &mut anstream::stdout().lock();
    let mut report = workspace.check()?;
    let mut outcome = Outcome::Passed;
    if args.diff {
        outcome = verdict(&report.findings, args.deny_warnings);
        fix::repair(&mut workspace, &mut report, args.unsafe_fixes)?.print_diff()?;
    } else {
        if args.fix {
            outcome = fix::repair(&mut workspace, &mut report, args.unsafe_fixes)?.write();
            if outcome != Outcome::Passed {
                workspace = args.project.load()?;
                report = workspace.check()?;
            }
        }
        match args.format {
            Format::Text => output::text::report(out, &workspace, &report, args.show_unresolved)?,
            Format::Json => output::json(out, &report)?,
            Format::Sarif => output::json(out, &output::sarif::log(&report))?,
            Format::Github => output::github::annotate(out, &report)?,
        }
        outcome = outcome.max(verdict(&report.findings, args.deny_warnings));
    }
    out.flush()?;
    // The process is about to end, and freeing a large project piece by piece would only delay that.
    std::mem::forget(workspace);
    Ok(outcome.max(output::problems(&report.problems)))
}

pub fn verdict(findings: &[Finding], deny_warnings: bool) -> Outcome {
    let lowest_failing = if deny_warnings { Severity::Warning } else { Severity::Error };
    if findings.iter().any(|finding| finding.severity >= lowest_failing) { Outcome::Failed } else { Outcome::Passed }
}
