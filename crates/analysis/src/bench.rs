//! What a host needs from the project to benchmark its kernels.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use serde::Deserialize;
use stormglass_protocol::TestOptions;
use stormglass_semantics::Kernel;

use crate::{Error, Result, Workspace};

/// A `[bench."Class.method"]` table of `stormglass.toml`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BenchSettings {
    pub size: Option<NonZeroU32>,
    /// The share of the results that may differ from Java's, for a kernel that magnifies rounding errors.
    pub outliers: f64,
    /// Hand-written variants: each name's `Class.method`.
    pub variants: BTreeMap<String, String>,
}

impl Workspace {
    /// The entry that names the kernel most exactly. A misspelt name is an error, since it would have no effect.
    pub fn bench_settings(&self, kernel: &Kernel) -> Result<BenchSettings> {
        let entries = &self.settings()?.config.bench;
        for (name, entry) in entries {
            let is_word = |it: &String| !it.is_empty() && it.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
            let problem = match () {
                _ if !self.program.kernels().iter().any(|it| self.is_named(it, name)) => "there is no such kernel",
                _ if !(0.0..1.0).contains(&entry.outliers) => "`outliers` is a share from 0 up to 1",
                _ if !entry.variants.keys().all(is_word) => "a variant's name has only letters, digits, `-` and `_`",
                _ if entry.variants.contains_key("tornadovm") => "the variant `tornadovm` is the kernel itself",
                _ => continue,
            };
            return Err(Error(format!("stormglass.toml has [bench.\"{name}\"], but {problem}")));
        }
        let named = entries.iter().filter(|(name, _)| self.is_named(kernel, name));
        Ok(named.max_by_key(|(name, _)| name.len()).map(|(_, entry)| entry.clone()).unwrap_or_default())
    }

    /// The static method that supplies some of the kernel's arguments, if `stormglass.toml` names one.
    pub fn setup_method(&self, kernel: &Kernel) -> Result<Option<String>> {
        Ok(self.kernel_settings(kernel, &TestOptions::default())?.setup)
    }
}
