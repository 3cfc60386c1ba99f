//! `stormglass kernels`.

use std::io::Write;

use anyhow::Result;
use serde_json::{Value, json};
use stormglass_protocol::{Kernel, Problem, VERSION};

use crate::Outcome;
use crate::output::{self, Format, count};
use crate::project::ProjectArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    project: ProjectArgs,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn json(kernels: &[Kernel], problems: &[Problem]) -> Value {
    json!({ "version": VERSION, "kernels": kernels, "problems": problems })
}

pub fn run(args: &Args) -> Result<Outcome> {
    let workspace = args.project.load()?;
    let (kernels, problems) = (workspace.kernels()?, workspace.problems()?);
    let out = &mut anstream::stdout().lock();
    match args.format {
        Format::Json => output::json(out, &json(&kernels, &problems))?,
        Format::Text => {
            for kernel in &kernels {
                writeln!(
                    out,
                    "{}{}  {}:{}",
                    kernel.name, kernel.signature, kernel.location.path, kernel.location.line
                )?;
                for task in &kernel.tasks {
                    writeln!(out, "    task {}  {}:{}", task.label, task.location.path, task.location.line)?;
                }
            }
            let registered = kernels.iter().filter(|kernel| !kernel.tasks.is_empty()).count();
            writeln!(out, "{}, {registered} of them named by a task.", count(kernels.len(), "kernel", "kernels"))?;
        }
    }
    Ok(output::problems(&problems))
}
