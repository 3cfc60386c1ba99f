//! Looks for faults of TornadoVM that no rule explains, and counts false alarms. See docs/hunting.md.

mod checker;
mod grammar;
mod kernel;
mod report;

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;
use std::thread;

use anyhow::{Context, Result};
use clap::Parser;
use stormglass_harness::{NO_TORNADOVM, Project, Runtime, Silent};
use stormglass_probe::{Program, Runner, Trial};
use stormglass_protocol::{DeviceOptions, Options, ProbeOutcome};

use crate::checker::Checker;
use crate::kernel::Kernel;

/// Runs generated kernels on the TornadoVM in TORNADOVM_HOME, and compares what fails with what `check` says.
#[derive(Parser)]
#[command(bin_name = "cargo xtask hunt")]
struct Args {
    /// The first kernel's seed. The others follow it
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many kernels to run
    #[arg(long, default_value_t = 200)]
    count: u64,
    /// The backend of that TornadoVM
    #[arg(long, default_value = "opencl")]
    backend: String,
    /// The most device runs to spend on shrinking one kernel
    #[arg(long, default_value_t = 100)]
    shrink: usize,
    /// Also apply `--fix` to the failing kernels, and run those that then check clean
    #[arg(long)]
    fixes: bool,
    /// How many JVMs to run at once
    #[arg(long, default_value_t = 2)]
    jobs: usize,
    /// Where to write the programs
    #[arg(long, default_value = "target/hunt")]
    out: PathBuf,
}

struct Hunt {
    args: Args,
    checker: Checker,
}

/// What became of one seed.
struct Case {
    /// Shrunk, if it is a miss.
    kernel: Kernel,
    trial: Trial,
    alarms: BTreeSet<String>,
    /// After `--fix`, if that made it check clean.
    fixed: Option<ProbeOutcome>,
}

impl Case {
    fn fails(&self) -> bool {
        self.trial.outcome != ProbeOutcome::Ok
    }

    fn is_miss(&self) -> bool {
        self.fails() && self.alarms.is_empty()
    }
}

fn main() -> Result<()> {
    let args = Args::parse();
    let runtime = Runtime::find(&DeviceOptions::default(), &mut Project::default(), &Silent)?.context(NO_TORNADOVM)?;
    let (tornadovm, backend) = (Some(runtime.version.to_string()), Some(args.backend.clone()));
    let hunt = Hunt { args, checker: Checker(Options { tornadovm, backend, ..Options::default() }) };
    report::print(&hunt.run(&runtime)?);
    Ok(())
}

impl Hunt {
    fn run(&self, runtime: &Runtime) -> Result<Vec<Case>> {
        let mut kernels = Vec::from_iter((0..self.args.count).map(|at| Kernel::new(self.args.seed.wrapping_add(at))));
        // A JVM that has run a reduction is replaced before any other kernel.
        kernels.sort_by_key(Kernel::is_reduction);
        let queue = Mutex::new(kernels.into_iter());
        let work = || -> Result<Vec<Case>> {
            let mut runner = Runner::start(runtime.clone())?;
            let taken = std::iter::from_fn(|| queue.lock().ok()?.next());
            taken.map(|kernel| self.examine(kernel, &mut runner)).collect()
        };
        thread::scope(|scope| {
            let mut cases = Vec::new();
            for worker in Vec::from_iter((0..self.args.jobs).map(|_| scope.spawn(work))) {
                cases.extend(worker.join().expect("a worker has panicked")?);
            }
            Ok(cases)
        })
    }

    fn examine(&self, kernel: Kernel, runner: &mut Runner) -> Result<Case> {
        let (name, text) = (kernel.name.clone(), kernel.program(&kernel.name));
        let trial = runner.run(Program { name: &name, text: &text })?;
        let mut case = Case { kernel, trial, alarms: self.checker.alarms(&text)?, fixed: None };
        let folder = match (case.fails(), case.alarms.is_empty()) {
            (false, true) => "working",
            (false, false) => "false-alarms",
            (true, false) => "explained",
            (true, true) => "missed",
        };
        self.save(folder, &name, &text, &case.trial)?;
        if case.is_miss() {
            self.shrink(&mut case, runner)?;
            self.save("shrunk", &name, &case.kernel.program(&name), &case.trial)?;
        } else if case.fails()
            && self.args.fixes
            && let Some(text) = self.checker.fixed(&text)?
        {
            let trial = runner.run(Program { name: &name, text: &text })?;
            if trial.outcome != ProbeOutcome::Ok {
                self.save("fixed", &name, &text, &trial)?;
            }
            case.fixed = Some(trial.outcome);
        }
        Ok(case)
    }

    /// Takes each cut after which the kernel still fails in the same way and has no finding, until none is left.
    fn shrink(&self, case: &mut Case, runner: &mut Runner) -> Result<()> {
        let mut seen = BTreeSet::from([case.kernel.program("")]);
        let (mut cuts, mut at, mut runs) = (case.kernel.smaller(), 0, 0);
        // The cuts before a successful one seldom succeed now, so they wait for the next pass.
        let mut untried = cuts.len();
        while untried > 0 && runs < self.args.shrink {
            (at, untried) = (at % cuts.len(), untried - 1);
            let name = format!("{}Cut{runs}", case.kernel.name);
            let text = cuts[at].program(&name);
            if seen.insert(cuts[at].program("")) && self.checker.alarms(&text)?.is_empty() {
                runs += 1;
                let trial = runner.run(Program { name: &name, text: &text })?;
                if trial.outcome == case.trial.outcome {
                    (case.kernel, case.trial) = (cuts.swap_remove(at), trial);
                    cuts = case.kernel.smaller();
                    untried = cuts.len();
                    continue;
                }
            }
            at += 1;
        }
        Ok(())
    }

    /// The last line tells what became of the program.
    fn save(&self, folder: &str, name: &str, text: &str, trial: &Trial) -> Result<()> {
        let folder = self.args.out.join(folder);
        let path = folder.join(format!("{name}.java"));
        let text = format!("{text}// {}\n", report::symptom(trial));
        let written = fs::create_dir_all(&folder).and_then(|()| fs::write(&path, text));
        written.with_context(|| format!("cannot write {}", path.display()))
    }
}

#[cfg(test)]
mod tests {
    use stormglass_analysis::Workspace;

    use super::*;

    #[test]
    fn every_generated_program_is_one_kernel_that_the_checker_understands() {
        for kernel in (0..60).map(Kernel::new) {
            let mut workspace = Workspace::new();
            let text = kernel.program(&kernel.name);
            workspace.set_file("Hunt.java", text.clone());
            let report = workspace.check().unwrap();
            assert_eq!((report.kernels.len(), report.unchecked.len(), report.unresolved.len()), (1, 0, 0), "{text}");
        }
    }

    #[test]
    fn shrinking_keeps_what_matters_and_drops_the_rest() {
        let has_jump = |it: &Kernel| it.code().0.contains("continue;");
        let mut kernel = (0..).map(Kernel::new).find(|it| has_jump(it) && it.features().len() > 12).unwrap();
        while let Some(smaller) = kernel.smaller().into_iter().find(has_jump) {
            kernel = smaller;
        }
        assert!(kernel.code().0.contains("for (") && kernel.features().len() <= 3, "{}", kernel.code().0);
    }
}
