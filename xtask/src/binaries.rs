//! The `stormglass` binary, for this system or for all that we ship to.

use std::env::consts::{ARCH, OS};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::cargo::{self, Profile};
use crate::tools::Zig;

/// Each platform, and its Rust target.
pub const SHIPPED: [(&str, &str); 5] = [
    (LINUX_ARM, "aarch64-unknown-linux-gnu"),
    ("linux-x86_64", "x86_64-unknown-linux-gnu"),
    ("macos-aarch64", "aarch64-apple-darwin"),
    ("macos-x86_64", "x86_64-apple-darwin"),
    (WINDOWS, "x86_64-pc-windows-gnu"),
];
pub const LINUX_ARM: &str = "linux-aarch64";
pub const WINDOWS: &str = "windows-x86_64";

/// The oldest that Rust supports. A static binary with musl could not load an OpenCL driver.
const GLIBC: &str = "2.17";

pub struct Binary {
    /// The system and the processor as `std::env::consts` names them. The plugin and the extension choose by it.
    pub platform: String,
    pub target: String,
    pub file: PathBuf,
}

pub fn this_platform() -> String {
    format!("{OS}-{ARCH}")
}

pub fn native(sh: &Shell, profile: Profile) -> Result<Binary> {
    Ok(Binary { platform: this_platform(), target: cargo::host(sh)?, file: cargo::binary(sh, profile)? })
}

/// zig also links this system's binary, which would otherwise need a C library as new as this machine's.
pub fn cross_build(sh: &Shell, zig: &Zig) -> Result<Vec<Binary>> {
    let (folder, targets) = (crate::root().join("target/cross"), SHIPPED.map(|(_, target)| target));
    cmd!(sh, "rustup target add {targets...}").run().context("building for other systems needs rustup")?;
    let mut binaries = Vec::new();
    for (platform, target) in SHIPPED {
        let spelling = if platform.starts_with("linux") { format!("{target}.{GLIBC}") } else { target.to_owned() };
        let flags = ["--locked", "--release", "--package", "stormglass", "--target", &spelling];
        zig.build(sh).args(flags).env("CARGO_TARGET_DIR", &folder).run()?;
        let file = folder.join(target).join("release").join(file_name(platform));
        binaries.push(Binary { platform: platform.to_owned(), target: target.to_owned(), file });
    }
    Ok(binaries)
}

pub fn file_name(platform: &str) -> &'static str {
    if platform.starts_with("windows") { "stormglass.exe" } else { "stormglass" }
}

/// Copies each into a subfolder that is named after its platform.
pub fn lay_out(sh: &Shell, binaries: &[Binary], folder: &Path) -> Result<()> {
    for binary in binaries {
        sh.copy_file(&binary.file, sh.create_dir(folder.join(&binary.platform))?)?;
    }
    Ok(())
}
