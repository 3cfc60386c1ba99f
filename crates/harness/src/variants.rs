//! Runs many versions of one kernel in a warm worker, and holds each to the original's results in Java.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use anyhow::Result;
use stormglass_codegen::{Harness, Precision};
use stormglass_protocol::{DeviceOptions, DeviceRun, Finding, Verdict};
use tempfile::TempDir;

use crate::verdict::{Evidence, Knowledge};
use crate::{Ending, Job, Observer, Project, Session, TEST_FLAGS};

pub struct Trials<'a> {
    session: &'a mut Session,
    project: &'a mut Project,
    options: &'a DeviceOptions,
    observer: &'a dyn Observer,
    /// The one that last showed a fault comes first.
    inputs: Vec<Input>,
    /// Differences that remained under strict arithmetic. Finding that out takes a new JVM.
    not_rounding: BTreeSet<String>,
    /// For each step of a run, where a hang should cost less than the user's limit.
    pub limit: Option<Duration>,
}

struct Input {
    harness: Harness,
    /// What the original left in its buffers.
    references: TempDir,
    /// Otherwise javac was given the original without some code that the kernel does not reach.
    is_compiled_whole: bool,
    has_shown_fault: bool,
    /// Whether some version agreed with Java here only under strict arithmetic.
    is_sensitive: bool,
}

/// One run of a version on one input.
struct Attempt {
    job: Job,
    harness: Harness,
    evidence: Evidence,
}

/// A kernel as it might be written.
#[derive(Clone, Copy)]
pub struct Version<'v> {
    pub kernel: &'v str,
    /// The files that differ from those on disk.
    pub texts: &'v BTreeMap<String, String>,
    /// What the rules say of it.
    pub findings: &'v [Finding],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scrutiny {
    /// On the input that last showed a fault, against the version's own result in Java, whatever the original gave.
    Alone,
    /// On the inputs that have shown a fault. A pass is only a promise.
    Quick,
    Full,
}

impl<'a> Trials<'a> {
    /// It needs an input before anything can run.
    pub fn new(
        session: &'a mut Session,
        project: &'a mut Project,
        options: &'a DeviceOptions,
        observer: &'a dyn Observer,
    ) -> Trials<'a> {
        Trials { session, project, options, observer, inputs: Vec::new(), not_rounding: BTreeSet::new(), limit: None }
    }

    /// Runs the original in Java on one more input. The inner error says why it gave no result there.
    pub fn add(&mut self, harness: &Harness) -> Result<Result<(), String>> {
        let references = tempfile::tempdir_in(self.session.scratch.path())?;
        let mut job =
            self.job("stormglass.VariantJob$Original", harness).with("references", references.path().display());
        // Nothing is compiled for the device, so the worker stays fit even after a reduction.
        job.is_series = true;
        let finished = self.session.run_kernel(&job, harness, self.project, self.observer)?;
        let Ending::Result(is_whole) = &finished.ending else {
            return Ok(Err(Evidence::of(&finished)?.judge(knowledge(harness, &[])).reason.unwrap_or_default()));
        };
        self.inputs.push(Input {
            harness: harness.clone(),
            references,
            is_compiled_whole: *is_whole == true,
            has_shown_fault: false,
            is_sensitive: false,
        });
        Ok(Ok(()))
    }

    /// The input that last showed a fault.
    pub fn harness(&self) -> &Harness {
        &self.inputs[0].harness
    }

    /// Whether some version agreed with Java only under strict arithmetic.
    pub fn has_met_rounding(&self) -> bool {
        self.inputs.iter().any(|it| it.is_sensitive)
    }

    /// Gives a run that does not pass, if there is one. A pass has the warnings of the inputs with ordinary values.
    pub fn run(&mut self, version: Version<'_>, scrutiny: Scrutiny) -> Result<DeviceRun> {
        let count = match scrutiny {
            Scrutiny::Alone => 1,
            Scrutiny::Quick => self.inputs.iter().filter(|it| it.has_shown_fault).count().max(1),
            Scrutiny::Full => self.inputs.len(),
        };
        let (mut warnings, mut doubtful) = (BTreeSet::new(), Vec::new());
        for at in 0..count {
            let attempt = self.attempt(at, version, scrutiny)?;
            let run = attempt.evidence.judge(knowledge(&attempt.harness, version.findings));
            let is_worth_asking =
                self.inputs[at].is_sensitive || scrutiny == Scrutiny::Full && version.findings.is_empty();
            match run.verdict {
                Verdict::Passed if attempt.harness.variety.is_none() => warnings.extend(run.warnings),
                Verdict::Passed => {}
                _ if is_worth_asking && self.may_be_rounding(&attempt) => doubtful.push((at, attempt, run)),
                _ => return Ok(self.faulted(at, run)),
            }
        }
        // Strict arithmetic takes another JVM, which these can share.
        for (at, Attempt { job, harness, evidence }, run) in doubtful {
            if !self.session.is_only_rounding(&job, &evidence, &harness, self.project, self.observer)? {
                self.not_rounding.insert(evidence.difference());
                return Ok(self.faulted(at, run));
            }
            self.inputs[at].is_sensitive = true;
            if harness.variety.is_none() {
                warnings.insert(
                    "it agrees with Java only once the device's fused and relaxed arithmetic is off".to_owned(),
                );
            }
        }
        Ok(DeviceRun { warnings: Vec::from_iter(warnings), ..DeviceRun::new(Verdict::Passed, None) })
    }

    /// Moves an input to the front, and names its values in the run that they made go wrong.
    fn faulted(&mut self, at: usize, mut run: DeviceRun) -> DeviceRun {
        if let Some(variety) = self.inputs[at].harness.variety.filter(|_| run.verdict != Verdict::Rejected) {
            run.reason = run.reason.map(|reason| format!("{}, {reason}", variety.phrase()));
        }
        self.inputs[at].has_shown_fault = true;
        self.inputs[..=at].rotate_right(1);
        run
    }

    fn may_be_rounding(&self, Attempt { harness, evidence, .. }: &Attempt) -> bool {
        // Relaxed arithmetic may also drop a NaN or an infinity, which is no small error if ordinary inputs give one.
        let loses_special_value = harness.variety.is_none() && evidence.differs_where_not_finite();
        evidence.only_differs()
            && !loses_special_value
            && harness.traits.precision != Precision::Exact
            && !self.not_rounding.contains(&evidence.difference())
    }

    fn job(&self, handler: &str, harness: &Harness) -> Job {
        let mut job = Job::new(handler, TEST_FLAGS, self.options);
        job.limit = self.limit.map_or(job.limit, |limit| limit.min(job.limit));
        job.with("size", harness.choices.size).with("seed", harness.choices.seed as i64)
    }

    fn attempt(&mut self, at: usize, version: Version<'_>, scrutiny: Scrutiny) -> Result<Attempt> {
        let input = &self.inputs[at];
        let harness = input.harness.renamed(version.kernel);
        let mut job = self.job("stormglass.VariantJob", &harness).with("mustCompile", input.is_compiled_whole);
        if scrutiny != Scrutiny::Alone {
            job = job.with("references", input.references.path().display());
        }
        job.rewritten = version.texts.clone();
        job.rewritten.retain(|path, _| path.ends_with(".java"));

        let mut finished = self.session.run_kernel(&job, &harness, self.project, self.observer)?;
        // On a CPU, an earlier version may have written over the worker's memory.
        if matches!(finished.ending, Ending::Crashed(_)) && !finished.was_fresh && scrutiny == Scrutiny::Full {
            finished = self.session.run_kernel(&job, &harness, self.project, self.observer)?;
        }
        let evidence = Evidence::of(&finished)?;
        // After a failed launch, a CUDA context refuses all further work.
        if evidence.is_suspect() && !evidence.only_differs() {
            self.session.retire();
        }
        Ok(Attempt { job, harness, evidence })
    }
}

fn knowledge<'a>(harness: &Harness, findings: &'a [Finding]) -> Knowledge<'a> {
    Knowledge { traits: harness.traits, findings, hazards: &[], simulated: Verdict::Skipped }
}
