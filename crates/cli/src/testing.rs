//! Tests kernels in the simulator and on a device, for `stormglass test` and for the sidecar.

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};
use stormglass_analysis::{Workspace, describe_inputs};
use stormglass_harness::{Cancelled, Case, NO_TORNADOVM, Observer, Session, TEST_FLAGS};
use stormglass_protocol::{
    DeviceOptions, DeviceRun, Finding, Problem, Severity, Simulation, TestOptions, TestReport, Verdict,
};

use crate::device::{Sessions, Setup};

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Place {
    /// The simulator, and the device too if there is a TornadoVM
    #[default]
    Auto,
    Simulator,
    Device,
}

pub struct Request<'a> {
    pub workspace: &'a Workspace,
    pub paths: &'a [PathBuf],
    pub on: Place,
    pub options: TestOptions,
    pub device: DeviceOptions,
}

impl Request<'_> {
    pub fn run(&self, sessions: &mut Sessions, observer: &dyn Observer) -> Result<TestReport> {
        let kernels = self.workspace.kernels_named(self.options.kernel.as_deref())?.len();
        let has_code = self.device.device_code.is_some();
        ensure!(!has_code || self.on != Place::Simulator, "the simulator cannot run device code");
        ensure!(!has_code || kernels == 1, "device code replaces one kernel; choose it with --kernel");
        if self.on == Place::Simulator || kernels == 0 {
            return Ok(self.workspace.test(&self.options)?);
        }
        let mut setup = Setup::new(self.workspace, self.paths, self.device.clone())?;
        // The JVM starts while the simulator runs.
        let session = sessions.get(&mut setup, observer).and_then(|session| {
            session.map(|session| session.warm_up(TEST_FLAGS, observer).map(|()| session)).transpose()
        });
        observer.progress("Simulating");
        let mut report = self.workspace.test(&self.options)?;
        let is_optional = self.on == Place::Auto && !has_code;
        let ran = match session {
            Ok(Some(session)) => self.on_device(&mut report, session, &mut setup, observer),
            Ok(None) if is_optional => return Ok(skipping(report, NO_TORNADOVM)),
            Ok(None) => Err(anyhow!(setup.no_tornadovm())),
            Err(error) => Err(error),
        };
        match ran {
            Err(error) if !is_optional || error.is::<Cancelled>() => bail!(error),
            // The simulator's results still stand.
            Err(error) => {
                let message = format!("{error:#} (`stormglass doctor` checks the set-up)");
                report = skipping(report, &message);
                report.problems.push(Problem { path: "TornadoVM".to_owned(), message });
            }
            Ok(()) if self.on == Place::Device => {
                report.findings.clear();
                report.results.iter_mut().for_each(|it| it.simulator = Simulation::not_run(Verdict::Skipped, None));
            }
            Ok(()) => {}
        }
        Ok(report)
    }

    /// Even with `--on device` the simulator has run, since its verdict says whose fault a difference is.
    fn on_device(
        &self,
        report: &mut TestReport,
        session: &mut Session,
        setup: &mut Setup,
        observer: &dyn Observer,
    ) -> Result<()> {
        let kernels = self.workspace.kernels_named(self.options.kernel.as_deref())?;
        let checked = self.workspace.check()?;
        for (at, (kernel, result)) in kernels.iter().zip(&mut report.results).enumerate() {
            let harness = match self.workspace.harness(kernel, &self.options)? {
                Ok(harness) => harness,
                Err(reason) => {
                    result.device = DeviceRun::new(Verdict::Unsupported, reason);
                    continue;
                }
            };
            let hazards = serious(&report.findings, &result.simulator.findings);
            let listed = checked.kernels.iter().filter(|it| it.location == result.location);
            let mut findings: Vec<Finding> = listed.flat_map(|it| serious(&checked.findings, &it.findings)).collect();
            findings.retain(|finding| hazards.iter().all(|hazard| hazard.rule != finding.rule));
            let case = Case { harness, findings, hazards, simulated: result.simulator.verdict };

            let prefix = if kernels.len() > 1 { format!("{} of {}: ", at + 1, kernels.len()) } else { String::new() };
            result.device = session.test(&case, &mut setup.project, &setup.options, &Prefixed { prefix, observer })?;
            if let Some(record) = &mut result.device.record {
                record.inputs = describe_inputs(&case.harness.at_size(record.size));
            }
        }
        // A failure retires the worker, and is when an edit and another run are most likely to follow.
        session.warm_up(TEST_FLAGS, observer)
    }
}

fn serious(findings: &[Finding], positions: &[u32]) -> Vec<Finding> {
    positions.iter().map(|&at| &findings[at as usize]).filter(|it| it.severity > Severity::Advice).cloned().collect()
}

/// Tells the kernels that did not reach the device why.
fn skipping(mut report: TestReport, reason: &str) -> TestReport {
    for result in report.results.iter_mut().filter(|it| it.device.verdict == Verdict::Skipped) {
        result.device.reason = Some(reason.to_owned());
    }
    report
}

struct Prefixed<'a> {
    prefix: String,
    observer: &'a dyn Observer,
}

impl Observer for Prefixed<'_> {
    fn progress(&self, message: &str) {
        self.observer.progress(&format!("{}{message}", self.prefix));
    }

    fn output(&self, text: &str) {
        self.observer.output(text);
    }

    fn is_cancelled(&self) -> bool {
        self.observer.is_cancelled()
    }
}
