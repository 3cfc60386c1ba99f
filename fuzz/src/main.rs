//! A mutation fuzzer, run as `cargo xtask fuzz`. See docs/robustness.md.
//!
//! A case depends only on its target, the seed and its number. It runs in a child process, so that a panic, a stack
//! overflow, a huge allocation and a hang all end the same way: the parent makes that case again and saves it.

mod case;
mod mutate;
mod seeds;
mod supervise;
mod targets;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;

use crate::case::Case;
use crate::seeds::Seeds;
use crate::targets::{TARGETS, Target};

/// What the core has as a WASM module.
const STACK_BYTES: usize = 4 << 20;

#[derive(Parser)]
#[command(bin_name = "cargo xtask fuzz", about)]
struct Args {
    /// What to fuzz [default: everything]
    #[arg(value_parser = Vec::from_iter(TARGETS.iter().map(|it| it.name)))]
    targets: Vec<String>,
    /// How long to spend on each target [default: 60, and as long as it takes for `prefixes`]
    #[arg(long)]
    seconds: Option<u64>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The number of the first case
    #[arg(long, default_value_t = 0)]
    from: usize,
    /// A folder with more Java to mutate
    #[arg(long, value_name = "DIR")]
    java: Vec<PathBuf>,
    /// Run only the case that was saved in this folder
    #[arg(long, value_name = "DIR", requires = "targets")]
    replay: Option<PathBuf>,
    #[arg(long, hide = true)]
    child: bool,
}

fn main() -> ExitCode {
    let args = Args::parse();
    let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || run(&args));
    match worker.expect("a thread can be started").join() {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => eprintln!("error: {error:#}"),
        // The panic has printed its own message.
        Err(_) => {}
    }
    ExitCode::FAILURE
}

fn run(args: &Args) -> Result<()> {
    let is_chosen = |target: &&Target| args.targets.is_empty() || args.targets.iter().any(|it| it == target.name);
    let seeds = Seeds::load(&args.java)?;
    let mut crashes = 0;
    for target in TARGETS.iter().filter(is_chosen) {
        match &args.replay {
            Some(folder) => (target.run)(&Case::load(folder)?),
            None if args.child => supervise::run_cases(target, &seeds, args)?,
            None => crashes += supervise::fuzz(target, &seeds, args)?,
        }
    }
    ensure!(crashes == 0, "{crashes} cases crashed");
    Ok(())
}
