//! Pinned tools, installed on first use under `target/tools` or the folder that `STORMGLASS_TOOLS` names.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::cache::{self, Key};

mod compilers;
mod java;

pub use compilers::{Clang, Rust};
pub use java::{Jdk, classpath, jars, maven};

pub const MAVEN: &str = if cfg!(windows) { "mvn.cmd" } else { "mvn" };
pub const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

pub fn on_path(sh: &Shell, program: &str) -> Option<PathBuf> {
    which::which_in(program, sh.var_os("PATH"), sh.current_dir()).ok()
}

/// A folder that `fill` sets up once. Its name holds the key, so checkouts that pin different versions can share a
/// tools folder.
pub fn install(name: &str, key: &Key, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let tools = match env::var_os("STORMGLASS_TOOLS") {
        Some(folder) => std::path::absolute(folder)?,
        None => crate::root().join("target/tools"),
    };
    cache::folder(tools.join(format!("{name}-{}", &key.hex()[..8])), key, fill)
}

/// The prefix of an environment with these conda-forge packages.
pub fn conda(sh: &Shell, name: &str, packages: &[&str]) -> Result<PathBuf> {
    let folder = install(name, &Key::default().text(packages.join(" ")), |folder| {
        let prefix = folder.join("env");
        cmd!(sh, "micromamba create --quiet --yes --prefix {prefix} --override-channels -c conda-forge {packages...}")
            .run()
            .with_context(|| format!("cannot install {}", packages.join(" ")))
    })?;
    // On Windows, conda keeps the usual bin and lib folders one level down.
    Ok(folder.join(if cfg!(windows) { "env/Library" } else { "env" }))
}
