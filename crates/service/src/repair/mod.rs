//! Rewrites the kernels that a device gets wrong or refuses, until it agrees with the original Java.

mod inputs;
mod search;
mod shrink;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use similar::{DiffTag, TextDiff};
use stormglass_analysis::{Choice, Lines, Replacement, Variant, Workspace};
use stormglass_harness::{Scrutiny, Session, Trials, Version, read_text};
use stormglass_protocol::RepairVerdict::{Failed, Repaired, Unchanged};
use stormglass_protocol::{
    Blame, Edit, Finding, Fix, KernelId, RepairParams, RepairReport, RepairResult, RepairVerdict, Severity,
    TestOptions, TestResult, VERSION, Verdict,
};

use self::inputs::add_inputs;
use self::search::{Candidate, Search};
use crate::device::DeviceSetup;
use crate::fix::write_all;
use crate::test::warm_session;
use crate::{FileChange, FixOptions, Observer, Service, cancellable};

pub struct Repairs {
    pub report: RepairReport,
    pub files: Vec<FileChange>,
}

/// The kernels of one request, and the repairs that it has settled on so far.
struct Repairer<'a> {
    workspace: &'a mut Workspace,
    session: &'a mut Session,
    setup: DeviceSetup,
    options: &'a TestOptions,
    observer: &'a dyn Observer,
    choices: Vec<Choice>,
}

impl Service {
    pub fn repair(&mut self, params: &RepairParams, observer: &dyn Observer) -> Result<Repairs> {
        let RepairParams { project, options, device, write } = params;
        self.project.load_with_recordings(project, device, observer)?;
        let workspace = &mut self.project.workspace;
        for (path, text) in &project.unsaved {
            ensure!(read_text(path).ok().as_ref() == Some(text), "{} must be saved before a repair", path.display());
        }
        let kernels = workspace.kernels_named(options.kernel.as_deref())?;
        ensure!(!kernels.is_empty(), "there is no kernel to repair; `stormglass check` says what was not understood");
        let mut setup = DeviceSetup::new(workspace, &project.paths, device)?;
        let session = warm_session(&mut self.session, &self.runs, &mut setup, observer)?;
        let session = session.with_context(|| setup.no_tornadovm())?;
        observer.progress("Simulating");
        let simulated = cancellable(observer, |it| workspace.test_unless(options, it))?;

        let mut repairer = Repairer { workspace, session, setup, options, observer, choices: Vec::new() };
        let mut results = Vec::new();
        for TestResult { id, kernel, location, simulator, .. } in simulated.results {
            let (start, verdict, changes, warnings) = (Instant::now(), Failed, Vec::new(), Vec::new());
            let mut result =
                RepairResult { kernel, location, verdict, reason: None, changes, warnings, trials: 0, elapsed_ns: 0 };
            let mut hazards = simulator.findings.iter().map(|&at| &simulated.findings[at as usize]);
            let hazard = hazards.find(|it| it.severity > Severity::Advice);
            (result.verdict, result.reason) = repairer.repair(id, hazard, &mut result)?;
            // On a CPU, a wrong version may have written over the worker's memory.
            if result.verdict != Unchanged && result.trials > 0 {
                repairer.session.retire();
            }
            results.push(RepairResult { elapsed_ns: start.elapsed().as_nanos() as u64, ..result });
        }

        let texts = repairer.workspace.variant(&repairer.choices)?.texts;
        let (files, edits) = changes(&self.project.workspace, &texts, *write)?;
        if *write {
            write_all(&files)?;
        }
        let keeps_meaning = results.iter().flat_map(|it| &it.changes).all(|it| it.is_exact);
        let fix = (!edits.is_empty()).then(|| Fix { title: "Repair".to_owned(), keeps_meaning, edits });
        Ok(Repairs { report: RepairReport { version: VERSION, results, fix, problems: simulated.problems }, files })
    }
}

impl Repairer<'_> {
    /// Gives the verdict and its reason, and fills in the rest of the result.
    fn repair(
        &mut self,
        id: KernelId,
        hazard: Option<&Finding>,
        result: &mut RepairResult,
    ) -> Result<(RepairVerdict, Option<String>)> {
        let failed = |reason: String| Ok((Failed, Some(reason)));
        let least = match hazard {
            None => Choice::nothing(id),
            Some(it) if let Some(cure) = self.cure_of_hazards(id, it)? => cure,
            // A device can get such a kernel right by luck, so a pass would prove nothing.
            Some(it) => {
                return failed(format!("the fault is the kernel's own, and no rewrite mends it: {}", cited(it)));
            }
        };
        let quiet = Quiet(self.observer);
        let mut trials = Trials::new(self.session, &mut self.setup.project, &self.setup.options, &quiet);
        let coverage = match add_inputs(&mut trials, self.workspace, id, self.options)? {
            Ok(coverage) => coverage,
            Err(reason) => return failed(format!("it could not be judged: {reason}")),
        };
        let mut search = Search::new(self.workspace, &mut trials, &self.choices, least.clone(), self.observer);
        let original = search.candidate(least)?;
        let run = search.run(&original, Scrutiny::Full)?;
        let suspicion = original.variant.findings.first().map(|it| format!("these inputs hide it, but {}", cited(it)));
        let symptom = hazard.map(cited).or(run.reason).or(suspicion).unwrap_or_default();
        let found = match run.verdict {
            Verdict::Passed if coverage.is_complete() => Some(original),
            Verdict::Passed => Some(search.precaution(original, &coverage)?),
            // A rewrite may do without what the device lacks.
            Verdict::Unsupported if run.blame != Some(Blame::Device) => {
                return failed(format!("it could not be judged: {symptom}"));
            }
            _ => search.improve_on(original)?,
        };
        result.trials = search.count;
        let Some(found) = found else { return failed(format!("{symptom}. {}", search.shortfall())) };
        result.warnings = search.run(&found, Scrutiny::Full)?.warnings;
        let Candidate { choice, variant } = found;
        result.warnings.extend(coverage.warning());
        result.warnings.extend(variant.findings.iter().map(|it| format!("no input showed it, but {}", cited(it))));
        if variant.changes.is_empty() {
            return Ok((Unchanged, None));
        }

        let error = variant.findings.iter().find(|it| it.severity == Severity::Error);
        if let Some(error) = error.filter(|_| !coverage.is_complete()) {
            return failed(format!("{symptom}. A rewrite passes, but other inputs would fail: {}", cited(error)));
        }
        if let Some(other) = self.broken_by(&choice)? {
            return failed(format!("{symptom}. The rewrite that mends it breaks `{other}`, which shares its code"));
        }
        result.changes = variant.changes.into_values().collect();
        result.changes.sort_by(|a, b| a.location.cmp(&b.location));
        self.choices.push(choice);
        Ok((Repaired, Some(symptom)))
    }

    /// The one family after which the simulator finds no hazard, such as a read of an array that a device does not
    /// clear.
    fn cure_of_hazards(&mut self, id: KernelId, hazard: &Finding) -> Result<Option<Choice>> {
        // A lost output is TornadoVM's doing. A last resort could also hide a race, by running threads in turn.
        let offered = if hazard.rule == "unwritten-output" { Choice::everything(id) } else { Choice::usual(id) };
        let changes = self.workspace.variant(&self.with(&offered))?.changes;
        for family in BTreeSet::from_iter(changes.into_keys().map(|site| site.family)) {
            let choice = Choice::nothing(id).toggled(family);
            if self.workspace.is_sound_after(&self.with(&choice), self.options)? {
                return Ok(Some(choice));
            }
        }
        Ok(None)
    }

    fn with(&self, choice: &Choice) -> Vec<Choice> {
        [&self.choices, std::slice::from_ref(choice)].concat()
    }

    /// Another kernel that passes without a repair, and not with it.
    fn broken_by(&mut self, choice: &Choice) -> Result<Option<String>> {
        let before = self.workspace.variant(&self.choices)?;
        let after = self.workspace.variant(&self.with(choice))?;
        let quiet = Quiet(self.observer);
        for (at, (old, new)) in before.kernels.iter().zip(&after.kernels).enumerate() {
            if at == choice.kernel.0 || old.1 == new.1 {
                continue;
            }
            let mut trials = Trials::new(self.session, &mut self.setup.project, &self.setup.options, &quiet);
            if add_inputs(&mut trials, self.workspace, KernelId(at), self.options)?.is_err() {
                continue;
            }
            let mut passes = |kernel: &str, variant: &Variant| -> Result<bool> {
                let version = Version { kernel, texts: &variant.texts, findings: &[] };
                Ok(trials.run(version, Scrutiny::Full)?.verdict == Verdict::Passed)
            };
            if !passes(&new.0, &after)? && passes(&old.0, &before)? {
                return Ok(Some(old.0.clone()));
            }
        }
        Ok(None)
    }
}

fn cited(finding: &Finding) -> String {
    format!("{} ({})", finding.message, finding.rule)
}

/// The new texts as changes of the files' bytes, and as edits of whole lines.
fn changes(
    workspace: &Workspace,
    texts: &BTreeMap<String, String>,
    write: bool,
) -> Result<(Vec<FileChange>, Vec<Edit>)> {
    let (mut files, mut edits) = (Vec::new(), Vec::new());
    for (path, new) in texts {
        let file = FileChange::open(workspace, path, FixOptions { include_unsafe: true, is_preview: !write });
        let mut file = file.with_context(|| format!("cannot repair {path}, so nothing was changed"))?;
        let old = workspace.text(path).unwrap_or_default();
        let (lines, diff) = (Lines::new(old), TextDiff::from_lines(old, new));
        let offset = |line: usize| lines.line(line as u32 + 1).start;
        let mut replacements = Vec::<Replacement>::new();
        for step in diff.ops().iter().filter(|it| it.tag() != DiffTag::Equal) {
            let bytes = offset(step.old_range().start)..offset(step.old_range().end);
            let text = diff.new_slices()[step.new_range()].concat();
            edits.push(Edit { location: lines.location(path.clone(), bytes.clone()), text: text.clone() });
            replacements.push(Replacement { bytes, text });
        }
        file.apply(&replacements);
        files.push(file);
    }
    Ok((files, edits))
}

/// The steps of each trial, and what wrong versions print, would drown the progress of the search.
struct Quiet<'a>(&'a dyn Observer);

impl Observer for Quiet<'_> {
    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }
}
