//! One finding, with its place in the source and its repairs.

use serde::{Deserialize, Serialize};

/// A stretch of one file. Lines and columns count from 1, columns in UTF-16 units, and the end is exclusive.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Location {
    pub path: String,
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Speed or portability.
    Advice,
    /// It may fail or give wrong results, depending on data, version or device.
    Warning,
    /// It will fail or give wrong results.
    Error,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Severity::Advice => "advice",
            Severity::Warning => "warning",
            Severity::Error => "error",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    pub rule: String,
    pub severity: Severity,
    /// What is wrong. It stands alone in a tooltip.
    pub message: String,
    #[serde(flatten)]
    pub location: Location,
    /// The qualified name of a kernel that reaches this line, unless the finding is about host code alone.
    pub kernel: Option<String>,
    /// How the line gets onto the device, then why TornadoVM fails, as sentences.
    pub notes: Vec<String>,
    /// One concrete step.
    pub help: String,
    /// The methods from the kernel down to this line. Each after the first is located at its call.
    pub call_path: Vec<Labelled>,
    /// Other places that take part in the fault.
    pub related: Vec<Labelled>,
    pub fixes: Vec<Fix>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Labelled {
    pub label: String,
    #[serde(flatten)]
    pub location: Location,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fix {
    pub title: String,
    /// Whether the program means the same in Java afterwards. `check --fix` applies only such fixes.
    pub keeps_meaning: bool,
    /// Replacements that do not overlap, in source order, all located in the text as it was checked.
    pub edits: Vec<Edit>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edit {
    #[serde(flatten)]
    pub location: Location,
    /// Line breaks in it are those of the file.
    pub text: String,
}
