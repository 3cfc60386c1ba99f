//! Builds, generators and checks for this repository, run as `cargo xtask`.

mod api_table;
mod bench;
mod cache;
mod ci;
mod docs;
mod ide;
mod playground;
mod plugin;
mod tools;
mod wasm;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Parser;
use xshell::Shell;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about)]
enum Task {
    /// Run the formatters, the linters and every test
    Test {
        /// Run only these steps
        steps: Vec<String>,
    },
    /// Measure Stormglass itself
    Bench {
        /// Run only these parts
        parts: Vec<String>,
    },
    /// Build the IntelliJ plugin as target/dist/stormglass-<version>.zip
    Plugin,
    /// Open the example project in a sandboxed IntelliJ IDEA with the plugin
    RunIde {
        /// The IDE's folder [default: the newest one installed]
        #[arg(long, value_name = "PATH")]
        ide: Option<PathBuf>,
        /// Use IntelliJ IDEA Community 2024.2, downloaded once from JetBrains
        #[arg(long, conflicts_with = "ide")]
        download: bool,
    },
    /// Run JetBrains' Plugin Verifier, and a headless inspection if there is an IDE
    VerifyPlugin {
        /// The IDE's folder [default: the newest one installed]
        #[arg(long, value_name = "PATH")]
        ide: Option<PathBuf>,
    },
    /// Regenerate the rule pages in docs/rules
    Docs,
    /// Write the playground to target/dist/playground and serve it
    Playground(playground::Args),
    /// Regenerate the tables of TornadoVM's API and of the JDK
    ApiTable {
        /// A TornadoVM SDK
        sdk: PathBuf,
        /// The JDK that the SDK was built for
        jdk: PathBuf,
    },
}

fn main() -> Result<()> {
    let task = Task::parse();
    let sh = &Shell::new()?;
    sh.change_dir(root());
    match task {
        Task::Test { steps } => run_steps(sh, ci::STEPS, &steps),
        Task::Docs => docs::write(sh),
        Task::Playground(args) => playground::run(sh, &args),
        Task::ApiTable { sdk, jdk } => api_table::generate(sh, &sdk, &jdk),
        Task::Bench { parts } => run_steps(sh, bench::PARTS, &parts),
        Task::Plugin => plugin::run(sh),
        Task::RunIde { ide, download } => ide::run(sh, ide.as_deref(), download),
        Task::VerifyPlugin { ide } => plugin::verify::run(sh, ide.as_deref()),
    }
}

/// The top of the repository.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies inside the repository")
}

/// Builds `stormglass` in a Cargo profile, and returns its path.
fn binary(sh: &Shell, profile: &str) -> Result<PathBuf> {
    xshell::cmd!(sh, "cargo build --quiet --locked --package stormglass --profile {profile}").run()?;
    let target = root().join(sh.var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()));
    let folder = target.join(if profile == "dev" { "debug" } else { profile });
    Ok(folder.join("stormglass").with_extension(std::env::consts::EXE_EXTENSION))
}

/// A named piece of `test` or `bench`.
type Step = (&'static str, fn(&Shell) -> Result<()>);

/// Runs the chosen steps, or all of them, and carries on after a failure so that one run shows every fault.
fn run_steps(sh: &Shell, steps: &[Step], chosen: &[String]) -> Result<()> {
    let names: Vec<&str> = steps.iter().map(|&(name, _)| name).collect();
    if let Some(unknown) = chosen.iter().find(|name| !names.contains(&name.as_str())) {
        anyhow::bail!("there is no `{unknown}`; choose from: {}", names.join(", "));
    }
    let mut failed = Vec::new();
    for &(name, run) in steps.iter().filter(|(name, _)| chosen.is_empty() || chosen.iter().any(|it| it == name)) {
        eprintln!("== {name}");
        let start = std::time::Instant::now();
        match run(sh) {
            Ok(()) => eprintln!("== {name}: ok in {:.0?}", start.elapsed()),
            Err(error) => {
                eprintln!("== {name}: FAILED: {error:#}");
                failed.push(name);
            }
        }
    }
    anyhow::ensure!(failed.is_empty(), "failed: {}", failed.join(", "));
    Ok(())
}
