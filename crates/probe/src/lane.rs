//! One worker JVM that runs programs in turn, and is trusted only while a control still passes in it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use stormglass_harness::{Ending, Job, Observer, Runs, Runtime, Session, TEST_FLAGS, output};
use stormglass_protocol::{DeviceOptions, ProbeOutcome};
use tempfile::TempDir;

use crate::Program;

const CLASSES: [(&str, &str); 3] = [
    ("CaseData", include_str!("../java/stormglass/CaseData.java")),
    ("CompileCasesJob", include_str!("../java/stormglass/CompileCasesJob.java")),
    ("RunCaseJob", include_str!("../java/stormglass/RunCaseJob.java")),
];

const CONTROL: Program<'_> = Program { name: "Control", text: include_str!("../java/Control.java.txt") };
/// A reduction changes TornadoVM's compiler for good, so that only another reduction can vouch for the worker.
const REDUCTION_CONTROL: Program<'_> =
    Program { name: "ReductionControl", text: include_str!("../java/ReductionControl.java.txt") };
/// These must be compiled before a lane judges anything.
pub(crate) const CONTROLS: [Program<'_>; 2] = [CONTROL, REDUCTION_CONTROL];

/// A program has hung once it takes this many times as long as the control did in a new JVM, and at least `SHORTEST`.
const PATIENCE: u32 = 3;
const SHORTEST: Duration = Duration::from_secs(4);

/// The device that programs ran on.
#[derive(Clone, Debug, Default, serde::Deserialize)]
pub struct Device {
    pub name: String,
    pub backend: String,
}

/// What became of one program.
#[derive(Clone, Debug)]
pub struct Trial {
    pub outcome: ProbeOutcome,
    /// The exception's message, or what a wrong program printed.
    pub detail: String,
}

pub(crate) fn classes_folder() -> Result<TempDir> {
    tempfile::Builder::new().prefix("stormglass-").tempdir().context("cannot make a temporary folder")
}

pub(crate) struct Lane {
    session: Session,
    classes: PathBuf,
    options: DeviceOptions,
    /// The control that last passed in the worker, if the worker is still to be trusted.
    vouched_by: Option<&'static str>,
    limit: Duration,
    pub(crate) device: Device,
}

impl Lane {
    pub(crate) fn start(
        mut runtime: Runtime,
        classes: &Path,
        options: &DeviceOptions,
        observer: &dyn Observer,
    ) -> Result<Lane> {
        runtime.classes.extend(CLASSES);
        let mut session = Session::new(runtime, Runs::default())?;
        session.warm_up(TEST_FLAGS, observer)?;
        let (classes, options) = (classes.to_owned(), options.clone());
        Ok(Lane { session, classes, options, vouched_by: None, limit: SHORTEST, device: Device::default() })
    }

    /// Gives javac's error for each file that it refused.
    pub(crate) fn compile<'p>(
        &mut self,
        programs: impl IntoIterator<Item = &'p Program<'p>>,
        observer: &dyn Observer,
    ) -> Result<BTreeMap<String, String>> {
        let mut sources = Vec::new();
        for program in programs {
            sources.extend(program.write(&self.classes)?);
        }
        let job = Job::new("stormglass.CompileCasesJob", TEST_FLAGS, &self.options)
            .with("classes", self.classes.display())
            .with_list("sources", sources.iter().map(|file| file.display()))
            .with_list("api", self.session.runtime.api().iter().map(|jar| jar.display()));
        match self.session.run(&job, observer)?.ending {
            Ending::Result(errors) => Ok(serde_json::from_value(errors)?),
            Ending::Failure { detail: why, .. } | Ending::Crashed(why) => bail!("cannot compile the probes: {why}"),
            Ending::TimedOut(seconds) => bail!("cannot compile the probes in {seconds} s"),
        }
    }

    /// The inner error says why a reduction cannot be judged. If the plain control fails, nothing can be.
    pub(crate) fn judge(&mut self, program: Program<'_>, observer: &dyn Observer) -> Result<Result<Trial, String>> {
        let control = if program.is_reduction() { REDUCTION_CONTROL } else { CONTROL };
        if self.vouched_by == Some(REDUCTION_CONTROL.name) && !program.is_reduction() {
            self.session.retire();
        }
        if self.vouched_by != Some(control.name)
            && let Some(why) = self.vouch(control, observer)?
        {
            return self.cannot_judge(program, &why, observer);
        }
        loop {
            let limit = self.limit;
            let (outcome, detail) = self.run(program, self.options.timeout.is_none().then_some(limit), observer)?;
            if outcome == ProbeOutcome::Ok {
                return Ok(Ok(Trial { outcome, detail }));
            }
            if let Some(why) = self.vouch(control, observer)? {
                return self.cannot_judge(program, &why, observer);
            }
            // If the control has become much slower too, the machine is busy and the program may only have been slow.
            if outcome != ProbeOutcome::Hang || self.limit < limit * 2 || self.options.timeout.is_some() {
                return Ok(Ok(Trial { outcome, detail }));
            }
        }
    }

    fn cannot_judge(
        &mut self,
        program: Program<'_>,
        why: &str,
        observer: &dyn Observer,
    ) -> Result<Result<Trial, String>> {
        // A device may be unable to reduce, and yet be sound.
        if program.is_reduction() && self.vouch(CONTROL, observer)?.is_none() {
            return Ok(Err(format!("a correct reduction {why}")));
        }
        bail!("a correct kernel {why}\nNo profile was written. `stormglass doctor` may tell what is wrong.")
    }

    /// Runs a control, in a new worker if the old one fails it. It gives the reason if that fails too.
    fn vouch(&mut self, control: Program<'static>, observer: &dyn Observer) -> Result<Option<String>> {
        let began = Instant::now();
        let (mut outcome, mut detail) = self.run(control, None, observer)?;
        if outcome != ProbeOutcome::Ok {
            self.session.retire();
            (outcome, detail) = self.run(control, None, observer)?;
        }
        self.limit = self.limit.max(began.elapsed() * PATIENCE);
        self.vouched_by = (outcome == ProbeOutcome::Ok).then_some(control.name);
        Ok(match outcome {
            ProbeOutcome::Ok => None,
            ProbeOutcome::Wrong => Some(format!("gave wrong results on this TornadoVM {detail}")),
            _ => Some(format!("did not run on this TornadoVM: {detail}")),
        })
    }

    fn run(
        &mut self,
        program: Program<'_>,
        limit: Option<Duration>,
        observer: &dyn Observer,
    ) -> Result<(ProbeOutcome, String)> {
        let mut job = Job::new("stormglass.RunCaseJob", TEST_FLAGS, &self.options)
            .with("classes", self.classes.display())
            .with_list("tasks", program.graphs_and_tasks())
            .with("main", program.main_class());
        job.limit = limit.unwrap_or(job.limit);
        let finished = self.session.run(&job, observer)?;
        let result = match &finished.ending {
            Ending::Result(result) => result,
            Ending::Crashed(status) => return Ok((ProbeOutcome::Crash, format!("the JVM ended ({status})"))),
            Ending::TimedOut(seconds) => return Ok((ProbeOutcome::Hang, format!("it took over {seconds} s"))),
            Ending::Failure { detail, .. } => {
                bail!("cannot run the probe {}: {}", program.name, output::root_cause(detail))
            }
        };
        self.device = serde_json::from_value(result["device"].clone())?;
        let printed = finished.file("device.out");
        Ok(match result["thrown"].as_str() {
            Some(thrown) => (ProbeOutcome::Rejected, output::root_cause(thrown).to_owned()),
            None if printed.contains("RESULT ok") => (ProbeOutcome::Ok, String::new()),
            None => (ProbeOutcome::Wrong, finished.printed()),
        })
    }
}
