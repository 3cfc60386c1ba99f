//! `stormglass doctor`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use crate::Outcome;
use crate::device::{DeviceArgs, Setup, StatusLine};
use crate::output::{self, Format};

#[derive(clap::Args)]
pub struct Args {
    /// The project's folder
    #[arg(default_value = ".")]
    path: PathBuf,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    device: DeviceArgs,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let mut setup = Setup::of_folder(&args.path, args.device.options())?;
    let checks = stormglass_harness::diagnose(&setup.options, &mut setup.project, true, &StatusLine)?;
    let is_ready = checks.iter().all(|check| check.ok);
    let out = &mut anstream::stdout().lock();
    match args.format {
        Format::Json => output::json(out, &json!({ "version": stormglass_protocol::VERSION, "checks": checks }))?,
        Format::Text => {
            for check in &checks {
                writeln!(out, "{:7}  {:9}  {}", if check.ok { "ok" } else { "problem" }, check.subject, check.message)?;
                check.help.iter().try_for_each(|help| writeln!(out, "{:20}help: {help}", ""))?;
            }
            let state = if is_ready {
                "Kernels can run on the device."
            } else {
                "Until this is mended, kernels can be checked and simulated."
            };
            writeln!(out, "{state}")?;
        }
    }
    Ok(if is_ready { Outcome::Passed } else { Outcome::Failed })
}
