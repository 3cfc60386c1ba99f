//! The formats that results are printed in.

mod buffer;
mod device;
pub mod gaps;
pub mod github;
pub mod junit;
pub mod listing;
pub mod patch;
pub mod run;
pub mod sarif;
pub mod test;
pub mod text;

use std::io::Write;

use anyhow::Result;
use stormglass_protocol::{Finding, Problem};

use crate::Outcome;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum FindingsFormat {
    #[default]
    Text,
    /// One line for each finding
    Short,
    Json,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// Annotations for GitHub Actions
    Github,
}

pub fn json(out: &mut impl Write, value: &impl serde::Serialize) -> Result<()> {
    Ok(writeln!(out, "{}", serde_json::to_string_pretty(value)?)?)
}

/// Names the files that were set aside on standard error, whatever the format.
pub fn problems(problems: &[Problem]) -> Outcome {
    for problem in problems {
        eprintln!("error: {}: {}", problem.path, problem.message);
    }
    if problems.is_empty() { Outcome::Passed } else { Outcome::Incomplete }
}

pub fn count(number: usize, one: &str, several: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { several })
}

/// What a kernel or a driver prints must not be able to move the cursor or change the terminal's state.
pub fn printable(line: &str) -> String {
    line.replace(|it: char| it.is_control() && it != '\t', "\u{fffd}")
}

/// All that a finding says, for formats that have only one field of text.
pub fn full_text(finding: &Finding) -> String {
    let notes: String = finding.notes.iter().map(|note| format!("\nnote: {note}")).collect();
    format!("{}{notes}\nhelp: {}", finding.message, finding.help)
}
