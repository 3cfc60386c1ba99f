//! `stormglass check`.

use std::io::Write;

use anyhow::Result;
use stormglass_protocol::{Finding, Severity};
use stormglass_service::{FixOptions, Fixes, Service};

use crate::Outcome;
use crate::baseline::BaselineArgs;
use crate::output::FindingsFormat;
use crate::output::listing::Listing;
use crate::output::{self, count};
use crate::project::ProjectArgs;
use crate::strict::StrictArgs;
use crate::terminal::Terminal;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    project: ProjectArgs,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: FindingsFormat,
    /// Exit with 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
    #[command(flatten)]
    strict: StrictArgs,
    #[command(flatten)]
    baseline: BaselineArgs,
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

pub fn run(service: &mut Service, args: Args) -> Result<Outcome> {
    anyhow::ensure!(!args.unsafe_fixes || args.fix || args.diff, "--unsafe-fixes needs --fix or --diff");
    let params = args.project.params();
    let known = args.baseline.read()?;
    let mut outcome = Outcome::Passed;
    let mut report = if args.fix || args.diff {
        let options = FixOptions { include_unsafe: args.unsafe_fixes, is_preview: args.diff };
        let fixes = service.fix(&params, options, &Terminal)?;
        for (path, reason) in &fixes.refused {
            eprintln!("error: cannot fix {path}: {reason:#}");
            outcome = Outcome::Incomplete;
        }
        if args.diff {
            print_diff(&fixes)?;
            let outcome = outcome.max(verdict(&fixes.findings_before, args.deny_warnings));
            let outcome = outcome.max(args.strict.outcome(fixes.report_after.is_complete()));
            return Ok(outcome.max(output::problems(&fixes.report_after.problems)));
        }
        fixes.write()?;
        eprintln!("Applied {} to {}.", count(fixes.count, "fix", "fixes"), count(fixes.files.len(), "file", "files"));
        if fixes.count > 0 {
            eprintln!(
                "A kernel can check clean and still be wrong. `stormglass test --on device` runs it against Java."
            );
        }
        fixes.report_after
    } else {
        service.check(&params, &Terminal)?
    };
    args.baseline.apply(known, service, &params, &mut report)?;
    let out = &mut anstream::stdout().lock();
    match args.format {
        FindingsFormat::Text => output::text::report(out, service, &report, args.show_unresolved)?,
        FindingsFormat::Short => {
            Listing::of_check(&report)?.short(out)?;
            output::text::summary(&mut std::io::stderr(), &report, false)?;
        }
        FindingsFormat::Json => output::json(out, &report)?,
        FindingsFormat::Sarif => output::json(out, &output::sarif::log(service, &Listing::of_check(&report)?))?,
        FindingsFormat::Github => output::github::annotate(out, &Listing::of_check(&report)?)?,
    }
    out.flush()?;
    outcome = outcome.max(args.strict.outcome(report.is_complete()));
    Ok(outcome.max(verdict(&report.findings, args.deny_warnings)).max(output::problems(&report.problems)))
}

fn print_diff(fixes: &Fixes) -> Result<()> {
    // This bypasses the colour filter, which would drop bytes that are not UTF-8.
    let out = &mut std::io::BufWriter::new(std::io::stdout().lock());
    for file in &fixes.files {
        output::patch::write(out, file)?;
    }
    out.flush()?;
    eprintln!("{} would change {}.", count(fixes.count, "fix", "fixes"), count(fixes.files.len(), "file", "files"));
    Ok(())
}

pub fn verdict(findings: &[Finding], deny_warnings: bool) -> Outcome {
    let lowest_failing = if deny_warnings { Severity::Warning } else { Severity::Error };
    if findings.iter().any(|finding| finding.severity >= lowest_failing) { Outcome::Failed } else { Outcome::Passed }
}
