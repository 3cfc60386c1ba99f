//! `stormglass completions`.

use std::io::Write;

use anyhow::Result;
use clap::CommandFactory;

use crate::{Command, Outcome};

#[derive(clap::Args)]
pub struct Args {
    shell: clap_complete::Shell,
}

pub fn run(args: &Args) -> Result<Outcome> {
    // The generator would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Command::command(), "stormglass", &mut script);
    std::io::stdout().write_all(&script)?;
    Ok(Outcome::Passed)
}
