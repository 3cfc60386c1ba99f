//! `stormglass harness`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde_json::json;
use stormglass_protocol::{DeviceOptions, HarnessFile, TestOptions};

use crate::Outcome;
use crate::output::{self, Format};
use crate::project::ProjectArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    project: ProjectArgs,
    /// The kernel; add its signature to pick an overload [default: every kernel]
    #[arg(long, value_name = "CLASS.METHOD")]
    kernel: Option<String>,
    /// The folder to write to
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The size that lengths, scalars and the grid are computed from
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i64).range(1..=i64::from(i32::MAX)))]
    size: Option<i64>,
    /// The seed of the generated values
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The device that the test runs on unless it is told another [default: 0:0]
    #[arg(long, value_name = "B:D")]
    device: Option<String>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn files(project: &ProjectArgs, options: &TestOptions, device: DeviceOptions) -> Result<Vec<HarnessFile>> {
    let workspace = project.load()?;
    let device = crate::device::options(&workspace, device)?.device;
    Ok(workspace.harness_files(options, device.as_deref().unwrap_or(stormglass_devices::DEFAULT))?)
}

pub fn run(args: &Args) -> Result<Outcome> {
    let options =
        TestOptions { kernel: args.kernel.clone(), size: args.size, seed: args.seed, ..TestOptions::default() };
    let files =
        files(&args.project, &options, DeviceOptions { device: args.device.clone(), ..DeviceOptions::default() })?;
    ensure!(!files.is_empty(), "there are no kernels here");
    let out = &mut anstream::stdout().lock();
    for file in &files {
        let path = args.out.join(&file.file_name);
        stormglass_harness::write_test(&path, &file.text)
            .with_context(|| format!("cannot write {}", path.display()))?;
        if args.format == Format::Text {
            writeln!(out, "Wrote {} for {}. Its header says how to run it.", path.display(), file.kernel)?;
        }
    }
    if args.format == Format::Json {
        output::json(out, &json!({ "version": stormglass_protocol::VERSION, "files": files }))?;
    }
    Ok(Outcome::Passed)
}
