//! One kernel's test, with the further runs that make its verdict sure.

use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use stormglass_codegen::{Harness, Precision};
use stormglass_protocol::{Blame, DeviceOptions, DeviceRun, Finding, RunRecord, Verdict};
use stormglass_semantics::Style;

use crate::keep::keep;
use crate::output::{Launch, entry_point};
use crate::verdict::{Evidence, Knowledge};
use crate::{Finished, Job, Observer, Project, Session};

/// A test runs little Java for long, and starts a third faster without the optimising JIT. Never time Java with these.
/// The first flag also shrinks the space for compiled code, which a long-lived worker needs, so the second restores it.
pub const TEST_FLAGS: &[&str] =
    &["-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=240m", "-Dtornado.dump.bytecodes.dir=."];
const BYTECODES: &str = "tornadovm_bytecodes.log";

/// Turns off all that lets the device round differently from Java.
pub const STRICT_FLAGS: [&str; 5] = [
    "-Dtornado.enable.fma=False",
    "-Dtornado.enable.nativeFunctions=False",
    "-Dtornado.enable.mathOptimizations=False",
    "-Dtornado.enable.fastMathOptimizations=False",
    "-Dtornado.opencl.compiler.flags=-w -cl-opt-disable -cl-fp32-correctly-rounded-divide-sqrt",
];

/// A kernel to test, and what the static rules and the simulator made of it.
#[derive(Clone, Debug)]
pub struct Case {
    pub harness: Harness,
    /// The errors and warnings of `check` that the kernel reaches.
    pub findings: Vec<Finding>,
    /// Those of the simulator.
    pub hazards: Vec<Finding>,
    pub simulated: Verdict,
}

struct Test<'a> {
    session: &'a mut Session,
    case: &'a Case,
    project: &'a mut Project,
    observer: &'a dyn Observer,
}

struct Attempt {
    finished: Finished,
    evidence: Evidence,
    bytecodes: String,
}

impl Session {
    /// A fault of the kernel, a hang or a crash is a verdict. An error means that no kernel could be tested.
    pub fn test(
        &mut self,
        case: &Case,
        project: &mut Project,
        options: &DeviceOptions,
        observer: &dyn Observer,
    ) -> Result<DeviceRun> {
        let start = Instant::now();
        let (mut harness, traits) = (case.harness.clone(), &case.harness.traits);
        let mut job = Job::new("stormglass.TestJob", TEST_FLAGS, options)
            .with("size", harness.choices.size)
            .with("seed", harness.choices.seed as i64);
        let mut test = Test { session: self, case, project, observer };
        let edited = options.device_code.as_ref().map(|path| read_device_code(path)).transpose()?;
        if let Some((path, code)) = options.device_code.as_ref().zip(edited.as_ref()) {
            job = test.with_device_code(job, path, code)?;
        }

        let mut attempt = test.attempt(&job)?;
        // The recipe was tried out at its own size. That it also holds at a larger one is only a guess.
        if attempt.evidence.failed_in_java() && harness.choices.size > harness.recipe.size && edited.is_none() {
            harness = harness.at_size(harness.recipe.size);
            job = job.with("size", harness.choices.size);
            attempt = test.attempt(&job)?;
        }
        let is_confirmed = attempt.finished.was_fresh || !attempt.evidence.is_suspect();
        if !is_confirmed {
            observer.progress("Confirming in a fresh JVM");
            attempt = test.attempt(&job)?;
        }
        // Neither the rules nor the simulator have seen edited code.
        let known = match edited {
            Some(_) => Knowledge { traits: *traits, findings: &[], hazards: &[], simulated: Verdict::Skipped },
            None => Knowledge {
                traits: *traits,
                findings: &case.findings,
                hazards: &case.hazards,
                simulated: case.simulated,
            },
        };
        let mut run = attempt.evidence.judge(known);
        if !is_confirmed && run.verdict == Verdict::Passed {
            run.warnings.push("it failed once and then passed in a fresh JVM, which can mean a race".to_owned());
        }
        // No finding explains why a kernel that passed on ordinary values fails on others.
        let has_cause = run.cause.is_some() && harness.variety.is_none();
        let is_unexplained = run.verdict == Verdict::Failed && !has_cause && attempt.evidence.only_differs();
        if is_unexplained && traits.precision != Precision::Exact && edited.is_none() {
            test.blame_rounding(&job, &attempt.evidence, &mut run, known)?;
        }
        if attempt.finished.does_not_compile() {
            run.does_not_compile = true;
            run.reason = run.reason.map(|reason| test.project.with_build_problem(reason));
        }

        let mut record = record(&harness, attempt);
        record.device_code = edited.unwrap_or(record.device_code);
        record.elapsed_ns = start.elapsed().as_nanos() as u64;
        self.runs.set_buffers(record.run, &record.buffers);
        let is_worth_keeping = harness.variety.is_none() || run.verdict == Verdict::Failed;
        if let Some(folder) = options.keep.as_ref().filter(|_| is_worth_keeping) {
            let spared = keep(Path::new(folder), &harness, &record, options);
            run.warnings.extend(spared.with_context(|| format!("cannot write to {folder}"))?);
        }
        Ok(DeviceRun { record: Some(record), ..run })
    }

    /// Whether a job whose numbers were off passes once the device rounds as Java does.
    pub(crate) fn is_only_rounding(
        &mut self,
        job: &Job,
        first: &Evidence,
        harness: &Harness,
        project: &mut Project,
        observer: &dyn Observer,
    ) -> Result<bool> {
        let known = Knowledge { traits: harness.traits, findings: &[], hazards: &[], simulated: Verdict::Skipped };
        let case =
            &Case { harness: harness.clone(), findings: Vec::new(), hazards: Vec::new(), simulated: Verdict::Skipped };
        let mut run = DeviceRun::new(Verdict::Failed, None);
        Test { session: self, case, project, observer }.blame_rounding(job, first, &mut run, known)?;
        Ok(run.blame == Some(Blame::Rounding))
    }
}

impl Test<'_> {
    fn attempt(&mut self, job: &Job) -> Result<Attempt> {
        let log = self.session.scratch.path().join(BYTECODES);
        fs::remove_file(&log).ok();
        let finished = self.session.run_kernel(job, &self.case.harness, self.project, self.observer)?;
        fs::rename(log, finished.folder.join(BYTECODES)).ok();
        let evidence = Evidence::of(&finished)?;
        if evidence.is_suspect() {
            self.session.retire();
        }
        Ok(Attempt { bytecodes: finished.file(BYTECODES), finished, evidence })
    }

    /// Edited code gets the grid on which TornadoVM runs the original, since without one it runs on one thread.
    fn with_device_code(&mut self, job: Job, path: &str, code: &str) -> Result<Job> {
        let Harness { traits, recipe, choices, .. } = &self.case.harness;
        ensure!(traits.style != Style::Reduce, "a `@Reduce` task is two kernels, so one file cannot replace it");
        let launch = match &recipe.grid {
            Some(grid) => {
                let sizes = |axes: &[stormglass_simulator::recipe::Formula]| {
                    axes.iter().map(|it| it.at(choices.size) as u64).collect()
                };
                Launch { global: sizes(&grid.global), local: sizes(&grid.local) }
            }
            // If the original does not build, any grid with enough axes will do: generated loops step by its size.
            None => self.attempt(&job)?.evidence.printed.launches.into_iter().next().unwrap_or_else(|| {
                let axes = (0..3).filter(|axis| code.contains(&format!("get_global_id({axis})"))).count();
                Launch { global: if axes == 0 { vec![1] } else { vec![16; axes] }, local: Vec::new() }
            }),
        };
        self.replacing_code(job, Path::new(path), code, launch)
    }

    fn replacing_code(&self, job: Job, path: &Path, code: &str, launch: Launch) -> Result<Job> {
        let entry = entry_point(code).with_context(|| format!("{} declares no kernel", path.display()))?;
        let copy = self.session.scratch.path().join("edited").with_extension(path.extension().unwrap_or_default());
        fs::write(&copy, code)?;
        Ok(job
            .with("deviceCode", copy.display())
            .with("entry", entry)
            .with_list("global", launch.global)
            .with_list("local", launch.local))
    }

    fn blame_rounding(&mut self, job: &Job, first: &Evidence, run: &mut DeviceRun, known: Knowledge<'_>) -> Result<()> {
        self.observer.progress("Trying again with strict floating-point arithmetic");
        let mut job = job.clone();
        job.flags.extend(STRICT_FLAGS.map(str::to_owned));
        let mut strict = self.attempt(&job)?.evidence;
        let mut is_unfused = first.device.backend != "CUDA";
        // NVRTC fuses by itself, and TornadoVM before 8.0 passes it no options.
        if !is_unfused && strict.only_differs() && known.traits.style != Style::Reduce {
            let (code, launch) = (unfused(&strict.printed.device_code), strict.printed.launches.first().cloned());
            if let Ok(job) = self.replacing_code(job, Path::new("unfused.cu"), &code, launch.unwrap_or_default()) {
                strict = self.attempt(&job)?.evidence;
                is_unfused = strict.only_differs();
            }
        }
        let symptom = first.difference();
        if strict.judge(known).verdict == Verdict::Passed {
            let cause = "They agree once fused multiply-add, relaxed arithmetic and the driver's optimiser are off";
            (run.reason, run.blame) = (Some(format!("{symptom}. {cause}")), Some(Blame::Rounding));
        } else if !is_unfused {
            let cause = "Fused multiply-add could not be turned off, so the cause may be rounding or the compiler";
            (run.reason, run.blame) = (Some(format!("{symptom}. {cause}")), None);
            if self.case.harness.variety.is_some() {
                run.verdict = Verdict::Unsupported;
            }
        }
        Ok(())
    }
}

/// Generated code gives every intermediate result a variable. Once those are volatile, no two operations can be fused.
fn unfused(code: &str) -> String {
    let line = |line: &str| {
        let is_declaration = ["float ", "double "].iter().any(|it| line.trim_start().starts_with(it));
        let is_plain = line.trim_end().ends_with(';') && !line.contains(['(', '[', '*']);
        format!("{}{line}\n", if is_declaration && is_plain { "volatile " } else { "" })
    };
    code.lines().map(line).collect()
}

fn read_device_code(path: &str) -> Result<String> {
    crate::read_text(path).with_context(|| format!("cannot read {path}"))
}

fn record(harness: &Harness, Attempt { finished, evidence, bytecodes }: Attempt) -> RunRecord {
    let kernel_ns = evidence.kernel_nanos();
    let launch = evidence.printed.launches.into_iter().next().unwrap_or_default();
    RunRecord {
        run: finished.number,
        device: format!("{} {}", evidence.device.index, evidence.device.name).trim().to_owned(),
        size: harness.choices.size,
        seed: harness.choices.seed,
        tolerance: harness.tolerance,
        global_size: launch.global,
        local_size: launch.local,
        elapsed_ns: 0,
        kernel_ns,
        inputs: Vec::new(),
        buffers: evidence.trial.buffers,
        device_code: evidence.printed.device_code,
        bytecodes,
        output: evidence.output,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_declarations_of_scalars_become_volatile() {
        let code = "float twice(float x)\n  float f_1, f_2; \n  float ul_3[4];\n  double d_4;\n  float4 v4f_5;\n";
        let changed: Vec<bool> = super::unfused(code).lines().map(|line| line.starts_with("volatile ")).collect();
        assert_eq!(changed, [false, true, false, true, false]);
    }
}
