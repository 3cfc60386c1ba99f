//! Whole folders of files.

use std::path::{Path, PathBuf};

use anyhow::Result;
use walkdir::WalkDir;
use xshell::Shell;

/// Every file at or under `top`, in a fixed order.
pub fn files_under(top: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
    let entries = WalkDir::new(top).sort_by_file_name().into_iter().collect::<Result<Vec<_>, _>>()?;
    Ok(entries.into_iter().filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path()).collect())
}

/// The `.java` files at or under `top`, in a fixed order.
pub fn java_files(top: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
    Ok(files_under(top)?.into_iter().filter(|file| file.extension().is_some_and(|it| it == "java")).collect())
}

pub fn copy_tree(sh: &Shell, from: &Path, to: &Path) -> Result<()> {
    for file in files_under(from)? {
        sh.write_file(to.join(file.strip_prefix(from)?), sh.read_binary_file(&file)?)?;
    }
    Ok(())
}
