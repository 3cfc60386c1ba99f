//! Finds out which faults a TornadoVM has on a device, by running a small program from the corpus for each.

mod batch;
mod lane;
mod program;
mod runner;

use anyhow::Result;
use stormglass_harness::{Observer, Runtime};
use stormglass_protocol::{DeviceOptions, PROFILE_VERSION, ProbeOutcome, ProbedFault, Profile, SkippedFault};
use stormglass_rules::{FAULTS, Fault};

pub use crate::batch::judge;
pub use crate::lane::Trial;
pub use crate::program::Program;
pub use crate::runner::Runner;

/// What became of a program, or why it could not be tried.
pub type Judged = std::result::Result<ProbeOutcome, String>;

/// Each name with its text.
static CASES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/cases.rs"));

pub fn probe(runtime: Runtime, options: &DeviceOptions, observer: &dyn Observer) -> Result<Profile> {
    let faults = Vec::from_iter(FAULTS.iter().filter(|fault| !fault.probes.is_empty()));
    let groups = Vec::from_iter(faults.iter().map(|fault| programs(fault)));
    let (tornadovm, jdk) = (runtime.version.to_string(), runtime.jdk.feature);
    let (device, results) = judge(runtime, &groups, options, observer)?;

    let mut profile = Profile {
        version: PROFILE_VERSION,
        tornadovm,
        backend: device.backend.to_lowercase(),
        jdk,
        device: device.name,
        faults: Vec::new(),
        skipped: Vec::new(),
    };
    for (fault, judged) in faults.into_iter().zip(results) {
        let (id, rule) = (fault.id.to_owned(), fault.rule().to_owned());
        match judged {
            Ok(outcome) => profile.faults.push(ProbedFault { id, rule, present: outcome != ProbeOutcome::Ok, outcome }),
            Err(reason) => profile.skipped.push(SkippedFault { id, reason }),
        }
    }
    Ok(profile)
}

fn programs(fault: &Fault) -> Vec<Program<'static>> {
    let cases = fault.probes.iter().flat_map(|probe| CASES.iter().find(|(name, _)| name == probe));
    cases.map(|&(name, text)| Program { name, text }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A task whose name is not found would run on the default device, whichever the user chose.
    #[test]
    fn every_probe_names_its_tasks() {
        for &(name, text) in CASES {
            let names = Program { name, text }.graphs_and_tasks();
            assert!(names.iter().any(|it| it.contains('.')), "{name} has only {names:?}");
        }
    }
}
