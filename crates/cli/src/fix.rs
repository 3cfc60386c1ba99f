//! Applies fixes to files, byte for byte.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use stormglass_analysis::{Replacement, Workspace, plan_fixes};
use stormglass_protocol::CheckReport;

use crate::Outcome;
use crate::output::count;
use crate::project::key;

/// The files that fixes have changed, so far only in memory.
#[derive(Default)]
pub struct Repairs {
    files: BTreeMap<String, Change>,
    fixes: usize,
}

struct Change {
    before: Vec<u8>,
    after: Vec<u8>,
}

/// Fixes and checks again until nothing is left to fix, and leaves `report` at the last check.
pub fn repair(workspace: &mut Workspace, report: &mut CheckReport, include_unsafe: bool) -> Result<Repairs> {
    // A round is needed for each level at which fixes nest.
    const MOST_ROUNDS: usize = 32;
    let mut repairs = Repairs::default();
    for _ in 0..MOST_ROUNDS {
        let fixes =
            report.findings.iter().filter_map(|it| it.fixes.iter().find(|fix| fix.keeps_meaning || include_unsafe));
        let (plan, fixes) = plan_fixes(workspace, fixes);
        if fixes == 0 {
            break;
        }
        repairs.fixes += fixes;
        for (path, replacements) in plan {
            let change = match repairs.files.remove(&path) {
                Some(change) => change,
                None => Change::open(workspace, &path)?,
            };
            let after = splice(&change.after, &replacements);
            workspace.set_file(&key(&std::path::absolute(&path)?), String::from_utf8_lossy(&after).into_owned());
            repairs.files.insert(path, Change { after, ..change });
        }
        *report = workspace.check()?;
    }
    Ok(repairs)
}

impl Change {
    fn open(workspace: &Workspace, path: &str) -> Result<Change> {
        let before = std::fs::read(path).with_context(|| format!("cannot read {path}"))?;
        let is_as_checked = workspace.text(path) == Some(&String::from_utf8_lossy(&before));
        ensure!(is_as_checked, "{path} changed while it was being checked; nothing was fixed");
        Ok(Change { after: before.clone(), before })
    }
}

/// Replacements refer to the decoded text, where each run of bytes that is not UTF-8 became one U+FFFD.
fn splice(bytes: &[u8], replacements: &[Replacement]) -> Vec<u8> {
    let in_file = |offset: usize| {
        let (mut decoded, mut raw) = (0, 0);
        for chunk in bytes.utf8_chunks() {
            if offset <= decoded + chunk.valid().len() {
                break;
            }
            decoded += chunk.valid().len() + char::REPLACEMENT_CHARACTER.len_utf8();
            raw += chunk.valid().len() + chunk.invalid().len();
        }
        raw + offset - decoded
    };
    let mut result = Vec::with_capacity(bytes.len());
    let mut copied = 0;
    for replacement in replacements {
        let (start, end) = (in_file(replacement.bytes.start), in_file(replacement.bytes.end));
        result.extend(&bytes[copied..start]);
        // Text that a fix carries over from the file keeps the bytes that it had there.
        let originals: Vec<&[u8]> =
            bytes[start..end].utf8_chunks().map(|it| it.invalid()).filter(|it| !it.is_empty()).collect();
        let mut originals = originals.into_iter().cycle();
        for character in replacement.text.chars() {
            match (character == char::REPLACEMENT_CHARACTER).then(|| originals.next()).flatten() {
                Some(original) => result.extend(original),
                None => result.extend(character.encode_utf8(&mut [0; 4]).bytes()),
            }
        }
        copied = end;
    }
    result.extend(&bytes[copied..]);
    result
}

impl Repairs {
    pub fn print_diff(&self) -> Result<()> {
        // This bypasses the colour filter, which would drop bytes that are not UTF-8.
        let out = &mut std::io::stdout().lock();
        for (path, Change { before, after }) in &self.files {
            let diff = similar::TextDiff::from_lines(&before[..], &after[..]);
            diff.unified_diff().header(&format!("a/{path}"), &format!("b/{path}")).to_writer(&mut *out)?;
        }
        eprintln!("{} would change {}.", count(self.fixes, "fix", "fixes"), count(self.files.len(), "file", "files"));
        Ok(())
    }

    /// A file that cannot be written is reported, and does not stop the others.
    pub fn write(&self) -> Outcome {
        let mut outcome = Outcome::Passed;
        for (path, change) in &self.files {
            if let Err(error) = replace_file(Path::new(path), change) {
                eprintln!("error: cannot fix {path}: {error:#}");
                outcome = Outcome::Incomplete;
            }
        }
        if outcome == Outcome::Passed {
            eprintln!("Applied {} to {}.", count(self.fixes, "fix", "fixes"), count(self.files.len(), "file", "files"));
        }
        outcome
    }
}

fn replace_file(path: &Path, change: &Change) -> Result<()> {
    ensure!(!path.metadata()?.permissions().readonly(), "it is read-only");
    ensure!(std::fs::read(path)? == change.before, "it changed while it was being checked");
    Ok(stormglass_harness::save(path, &change.after)?)
}
