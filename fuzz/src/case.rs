//! One input to a target.

use std::fs;
use std::path::Path;

use anyhow::Result;

#[derive(Clone, Debug, PartialEq)]
pub struct File {
    pub name: String,
    pub text: String,
}

/// Files in order. Two with one name are versions of one file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Case(pub Vec<File>);

impl Case {
    /// Each file gets a numbered folder, which keeps the order and lets `stormglass` be run on the lot.
    pub fn save(&self, folder: &Path) -> Result<()> {
        for (number, file) in self.0.iter().enumerate() {
            let folder = folder.join(format!("{number:03}"));
            fs::create_dir_all(&folder)?;
            fs::write(folder.join(&file.name), &file.text)?;
        }
        Ok(())
    }

    pub fn load(folder: &Path) -> Result<Case> {
        crate::seeds::read(folder, "").map(Case)
    }
}
