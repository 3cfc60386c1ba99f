//! Chooses fixes that can be applied together.

use std::collections::BTreeMap;
use std::ops::Range;

use stormglass_protocol::{Edit, Fix};

use crate::{Lines, Workspace};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replacement {
    /// In the file's text.
    pub bytes: Range<usize>,
    pub text: String,
}

/// The replacements for each file, in source order, and how many fixes they make up.
///
/// A fix that touches an earlier one is left out, to be found again by the next check. An edit that several fixes
/// share, such as an import, is made once.
pub fn plan_fixes<'f>(
    workspace: &Workspace,
    fixes: impl IntoIterator<Item = &'f Fix>,
) -> (BTreeMap<String, Vec<Replacement>>, usize) {
    let mut chosen: Vec<&Edit> = Vec::new();
    let mut count = 0;
    for fix in fixes {
        let new: Vec<&Edit> = fix.edits.iter().filter(|edit| !chosen.contains(edit)).collect();
        if !new.is_empty() && !new.iter().any(|edit| chosen.iter().any(|other| touch(edit, other))) {
            chosen.extend(new);
            count += 1;
        }
    }
    chosen.sort_by_key(|edit| &edit.location);
    let by_file = chosen.chunk_by(|a, b| a.location.path == b.location.path).filter_map(|edits| {
        let path = &edits[0].location.path;
        let lines = Lines::new(workspace.text(path)?);
        let replacement = |edit: &&Edit| Replacement { bytes: lines.bytes(&edit.location), text: edit.text.clone() };
        Some((path.clone(), edits.iter().map(replacement).collect()))
    });
    (by_file.collect(), count)
}

fn touch(a: &Edit, b: &Edit) -> bool {
    let (a, b) = (&a.location, &b.location);
    a.path == b.path
        && (a.line, a.column) <= (b.end_line, b.end_column)
        && (b.line, b.column) <= (a.end_line, a.end_column)
}
