//! Pinned tools, installed on first use under `target/tools` or the folder that `STORMGLASS_TOOLS` names.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::cache::{self, Key};

mod java;

pub use java::*;

/// A folder that `fill` sets up once. Its name holds the key, so checkouts that pin different versions can share a
/// tools folder.
pub fn install(name: &str, key: &Key, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let tools = match env::var_os("STORMGLASS_TOOLS") {
        Some(folder) => std::path::absolute(folder)?,
        None => crate::root().join("target/tools"),
    };
    cache::folder(tools.join(format!("{name}-{}", &key.hex()[..8])), key, fill)
}

/// The prefix of an environment with these conda-forge packages. `instead` tells a user who has no micromamba what
/// to install by other means.
pub fn conda(sh: &Shell, name: &str, packages: &[&str], instead: &str) -> Result<PathBuf> {
    let folder = install(name, &Key::default().text(packages.join(" ")), |folder| {
        let prefix = folder.join("env");
        cmd!(sh, "micromamba create --quiet --yes --prefix {prefix} --override-channels -c conda-forge {packages...}")
            .run()
            .with_context(|| format!("cannot install {}: install micromamba, or {instead}", packages.join(" ")))
    })?;
    // On Windows, conda keeps the usual bin and lib folders one level down.
    Ok(folder.join(if cfg!(windows) { "env/Library" } else { "env" }))
}
