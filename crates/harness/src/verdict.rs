//! From what the worker saw to a verdict, its cause and whose fault it is.

use serde::Deserialize;
use stormglass_codegen::Traits;
use stormglass_protocol::Verdict::{Failed, Passed, Rejected, Unsupported};
use stormglass_protocol::{Blame, ComparedBuffer, DeviceRun, Finding, Labelled, Verdict, only_nan};
use stormglass_semantics::Style;

use crate::devices::Reported;
use crate::output::{Printed, plain, root_cause};
use crate::{DriverError, Ending, Finished, Obstacle, Phase, refusal};

/// What TestJob.java returns.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Trial {
    pub(crate) buffers: Vec<ComparedBuffer>,
    java_error: Option<String>,
    device_error: Option<String>,
    kernel_nanos: u64,
    needs_upload: bool,
}

/// All that one run of a test left behind.
#[derive(Clone, Debug)]
pub struct Evidence {
    ending: Ending,
    phase: Phase,
    pub(crate) trial: Trial,
    pub(crate) device: Reported,
    pub(crate) printed: Printed,
    /// What the kernel and the driver printed.
    pub(crate) output: String,
    /// The same from the run in which no upload was forced.
    repeated_output: String,
    build_log: String,
}

/// What is known about the kernel without a device.
#[derive(Clone, Copy)]
pub struct Knowledge<'a> {
    pub traits: Traits,
    /// The errors and warnings of `check` that the kernel reaches.
    pub findings: &'a [Finding],
    /// Those of the simulator.
    pub hazards: &'a [Finding],
    pub simulated: Verdict,
}

impl Evidence {
    pub fn of(finished: &Finished) -> anyhow::Result<Evidence> {
        let native = |phase| finished.native.get(&phase).cloned().unwrap_or_default();
        let has_run = matches!(finished.ending, Ending::Result(_));
        Ok(Evidence {
            trial: match &finished.ending {
                Ending::Result(trial) => Trial::deserialize(trial)?,
                _ => Trial::default(),
            },
            device: finished.notes.first().map(Reported::deserialize).transpose()?.unwrap_or_default(),
            printed: Printed::read(&finished.file("device.out")),
            output: native(if has_run { Phase::Device } else { finished.phase }),
            repeated_output: native(Phase::Repeat),
            build_log: finished.file("device.err"),
            ending: finished.ending.clone(),
            phase: finished.phase,
        })
    }

    /// Whether the launch went well, and only the numbers are off.
    pub(crate) fn only_differs(&self) -> bool {
        self.differs() && self.driver_error().is_none() && !self.trial.needs_upload
    }

    pub(crate) fn differs(&self) -> bool {
        self.trial.buffers.iter().any(|buffer| buffer.different > 0)
    }

    pub(crate) fn failed_in_java(&self) -> bool {
        self.trial.java_error.is_some() && self.trial.device_error.is_none() || self.phase == Phase::Java
    }

    /// Whether a launch went wrong, which an earlier kernel could have caused and which may harm a later one.
    pub(crate) fn is_suspect(&self) -> bool {
        let has_launched = !self.printed.launches.is_empty();
        let failed = self.trial.device_error.is_some() || self.trial.kernel_nanos == 0 || self.driver_error().is_some();
        match self.ending {
            Ending::Result(_) => self.differs() || has_launched && failed,
            Ending::Crashed(_) => true,
            Ending::Failure { .. } | Ending::TimedOut(_) => false,
        }
    }

    fn driver_error(&self) -> Option<DriverError<'_>> {
        let thrown = self.trial.device_error.as_deref().unwrap_or_default();
        [&self.output, &self.repeated_output, thrown].into_iter().find_map(DriverError::find)
    }

    /// CUDA also times a launch that it refused.
    pub(crate) fn kernel_nanos(&self) -> u64 {
        if DriverError::find(&self.output).is_some() { 0 } else { self.trial.kernel_nanos }
    }

    /// Which values differ.
    pub(crate) fn difference(&self) -> String {
        let count = |it: &ComparedBuffer| format!("{} of {} values of `{}`", it.different, it.length, it.name);
        let counts: Vec<String> = self.trial.buffers.iter().filter(|it| it.different > 0).map(count).collect();
        format!("the device and Java differ in {}", counts.join(" and "))
    }

    pub fn judge(&self, known: Knowledge<'_>) -> DeviceRun {
        match &self.ending {
            Ending::Result(_) => self.judge_trial(known),
            Ending::Failure { obstacle, detail } => unprepared(*obstacle, detail),
            Ending::TimedOut(seconds) => self.judge_loss(known, &format!("did not finish in {seconds} s")),
            Ending::Crashed(status) => self.judge_loss(known, &format!("ended the JVM ({status})")),
        }
    }

    fn judge_trial(&self, known: Knowledge<'_>) -> DeviceRun {
        let failed_call = self.driver_error();
        let has_built = failed_call.is_some_and(|error| !error.is_from_build());
        if let Some(trace) = &self.trial.device_error
            && !has_built
        {
            let (blame, reason) = refusal::explain(&plain(trace), &self.build_log);
            let run = if blame == Blame::Device {
                blamed(Unsupported, blame, reason)
            } else if known.findings.is_empty() || refusal::coded(trace).is_some() {
                blamed(Rejected, blame, reason)
            } else {
                citing(blamed(Rejected, Blame::Kernel, reason), known.findings)
            };
            return DeviceRun { raw: Some(self.build_log.clone() + &plain(trace)), ..run };
        }
        if let Some(trace) = &self.trial.java_error {
            let reason =
                format!("it compiles, but was not launched, because in plain Java it throws {}", root_cause(trace));
            let run = match known.simulated {
                Failed => citing(blamed(Failed, Blame::Kernel, reason), known.hazards),
                _ => DeviceRun::new(Unsupported, format!("{reason}. The made-up inputs may be at fault")),
            };
            return DeviceRun { raw: Some(trace.clone()), ..run };
        }
        if let Some(error) = failed_call {
            return self.judge_failed_call(error, known);
        }
        if self.trial.kernel_nanos == 0 {
            let symptom = "TornadoVM reported no error, but the device never ran the kernel";
            return self.cpu_reduction(symptom, known).unwrap_or_else(|| DeviceRun::new(Failed, symptom.to_owned()));
        }
        if self.printed.dropped_local_size() {
            return blamed(Unsupported, Blame::Device, "its work-groups are larger than this device allows");
        }
        if let Some(doubt) = known.traits.doubt.filter(|_| self.differs() && known.hazards.is_empty()) {
            return DeviceRun::new(Unsupported, format!("it ran, but Java's result is no reference for it: {doubt}"));
        }
        let run = if self.differs() { self.judge_difference(known) } else { DeviceRun::new(Passed, None) };
        DeviceRun { warnings: self.warnings(known), ..run }
    }

    fn judge_failed_call(&self, error: DriverError<'_>, known: Knowledge<'_>) -> DeviceRun {
        let trace = self.trial.device_error.as_deref().map(plain);
        let symptom = format!("{error}{}", if trace.is_some() { "" } else { ", and TornadoVM threw nothing" });
        let run = match error.limit() {
            Some(limit) => blamed(Failed, Blame::Device, format!("{symptom}. {limit}")),
            None => self.failed_on_device(symptom, known),
        };
        DeviceRun { raw: Some(self.output.clone() + &self.repeated_output + &trace.unwrap_or_default()), ..run }
    }

    fn failed_on_device(&self, symptom: String, known: Knowledge<'_>) -> DeviceRun {
        self.cpu_reduction(&symptom, known).unwrap_or_else(|| went_wrong(symptom, known))
    }

    /// TornadoVM gives a reduction on a CPU one slot for each processor, but every work-group writes one.
    fn cpu_reduction(&self, symptom: &str, known: Knowledge<'_>) -> Option<DeviceRun> {
        let has_cause = !known.hazards.is_empty() || !known.findings.is_empty();
        if known.traits.style != Style::Reduce || self.device.kind != "cpu" || has_cause {
            return None;
        }
        let reason =
            format!("TornadoVM's reductions are unreliable on a CPU device, so this proves nothing: {symptom}");
        Some(blamed(Unsupported, Blame::Device, reason))
    }

    pub(crate) fn differs_where_not_finite(&self) -> bool {
        self.trial.buffers.iter().any(|it| it.not_finite > 0)
    }

    fn judge_difference(&self, known: Knowledge<'_>) -> DeviceRun {
        let symptom = self.difference();
        if self.trial.needs_upload && known.hazards.is_empty() {
            let cause = "TornadoVM takes an array that the kernel reads for write-only, and does not upload it";
            return blamed(Failed, Blame::Compiler, format!("{symptom}. {cause}"));
        }
        self.failed_on_device(symptom, known)
    }

    /// The worker hung or crashed.
    fn judge_loss(&self, known: Knowledge<'_>, what: &str) -> DeviceRun {
        let run = match self.phase {
            Phase::Java if known.simulated == Failed => went_wrong(format!("in plain Java it {what}"), known),
            Phase::Java => {
                DeviceRun::new(Unsupported, format!("in plain Java it {what}. The made-up inputs may be at fault"))
            }
            Phase::Sketch | Phase::Device
                if self.printed.launches.is_empty() && matches!(self.ending, Ending::TimedOut(_)) =>
            {
                let symptom = format!("compiling it for the device {what}");
                // With no known cause, the machine may only be busy.
                match known.findings {
                    [] => DeviceRun::new(Unsupported, format!("{symptom}. `--timeout` allows more")),
                    findings => citing(blamed(Rejected, Blame::Kernel, symptom), findings),
                }
            }
            Phase::Sketch | Phase::Device | Phase::Repeat => {
                self.failed_on_device(format!("running it on the device {what}"), known)
            }
            _ => DeviceRun::new(Unsupported, format!("preparing the test {what}")),
        };
        DeviceRun { raw: Some(self.output.clone()).filter(|it| !it.is_empty()), ..run }
    }

    fn warnings(&self, known: Knowledge<'_>) -> Vec<String> {
        let mut warnings = Vec::new();
        let is_single = self.printed.launches.first().is_some_and(|it| it.global.iter().all(|&size| size == 1));
        if is_single && known.traits.style != Style::Sequential {
            warnings.push("this parallel kernel ran on one thread".to_owned());
        }
        if self.trial.buffers.iter().all(|buffer| buffer.written == 0) {
            warnings.push("on these inputs the kernel changes nothing, so the comparison proves little".to_owned());
        }
        let spoilt = self.trial.buffers.iter().filter(|it| it.nan > 0 && it.nan == it.written && !self.differs());
        warnings.extend(spoilt.map(|it| only_nan(&it.name)));
        // Java lets a small negative index read an array's header, and PoCL keeps a division by zero from throwing.
        if let Some(hazard) = known.hazards.first().filter(|_| !self.differs()) {
            warnings.push(format!("the simulator finds a fault that this run did not show: {}", hazard.message));
        }
        warnings
    }
}

fn blamed(verdict: Verdict, blame: Blame, reason: impl Into<String>) -> DeviceRun {
    DeviceRun { blame: Some(blame), ..DeviceRun::new(verdict, reason.into()) }
}

/// Adds the first of the gravest findings as the cause.
fn citing(run: DeviceRun, findings: &[Finding]) -> DeviceRun {
    let Some(finding) = findings.iter().rev().max_by_key(|finding| finding.severity) else { return run };
    let reason = run.reason.as_ref().map(|reason| format!("{reason}. Likely cause: {}", finding.message));
    DeviceRun {
        reason,
        cause: Some(Labelled { label: finding.rule.clone(), location: finding.location.clone() }),
        ..run
    }
}

/// The simulator runs a kernel as a faultless device would, so its verdict tells the kernel's faults from others'.
fn went_wrong(symptom: String, known: Knowledge<'_>) -> DeviceRun {
    match known.simulated {
        _ if !known.hazards.is_empty() => citing(blamed(Failed, Blame::Kernel, symptom), known.hazards),
        Passed if known.findings.is_empty() => {
            let reason =
                format!("{symptom}. The simulator finds no fault in the kernel, so it is probably miscompiled");
            blamed(Failed, Blame::Compiler, reason)
        }
        Passed => citing(blamed(Failed, Blame::Compiler, symptom), known.findings),
        _ if known.findings.is_empty() => DeviceRun::new(Failed, symptom),
        _ => citing(blamed(Failed, Blame::Kernel, symptom), known.findings),
    }
}

pub(crate) fn unprepared(obstacle: Obstacle, detail: &str) -> DeviceRun {
    let reason = match obstacle {
        Obstacle::Javac => refusal::by_javac(detail),
        Obstacle::Inputs => format!("its inputs could not be made: {}", root_cause(detail)),
        Obstacle::Java => format!("in plain Java it throws {}", root_cause(detail)),
        _ => format!("its test could not be set up: {}", root_cause(detail)),
    };
    DeviceRun { raw: Some(detail.to_owned()), ..DeviceRun::new(Unsupported, reason) }
}
