//! Folders that are filled once and kept until their inputs change.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

use crate::files::files_under;

/// A digest of everything that decides a folder's contents.
#[derive(Clone, Default)]
pub struct Key(Sha256);

impl Key {
    pub fn text(mut self, text: impl AsRef<[u8]>) -> Key {
        self.0.update(text.as_ref().len().to_le_bytes());
        self.0.update(text);
        self
    }

    /// Adds the names and contents of a file, or of all the files under a folder.
    pub fn files(mut self, top: impl AsRef<Path>) -> Result<Key> {
        for file in files_under(&top)? {
            let name = file.strip_prefix(&top)?.as_os_str().as_encoded_bytes();
            self = self.text(name).text(fs::read(&file)?);
        }
        Ok(self)
    }

    pub fn hex(&self) -> String {
        format!("{:x}", self.0.clone().finalize())
    }
}

/// Returns `folder`, after emptying and filling it unless it was last filled for the same key.
///
/// The stamp is written last and a lock is held meanwhile, so neither an interrupted run nor a parallel one can leave
/// a half-filled folder in use.
pub fn folder(folder: PathBuf, key: &Key, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let beside = |suffix: &str| PathBuf::from(format!("{}.{suffix}", folder.display()));
    fs::create_dir_all(folder.parent().context("a cached folder needs a parent")?)?;
    let lock = File::create(beside("lock"))?;
    lock.lock()?;
    let stamp = beside("stamp");
    if !folder.is_dir() || fs::read_to_string(&stamp).ok() != Some(key.hex()) {
        fs::write(&stamp, "")?;
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir(&folder)?;
        fill(&folder)?;
        fs::write(&stamp, key.hex())?;
    }
    Ok(folder)
}
