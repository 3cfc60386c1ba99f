//! Packs all that a user needs into one archive for each system.

mod licences;
mod trial;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::binaries::{self, Binary};
use crate::cargo::Profile;
use crate::files::copy_tree;
use crate::plugin::{self, Toolchain};
use crate::tools::Zig;
use crate::{VERSION, extension, playground};

/// The manual, and what it links to.
const PAGES: &[&str] = &["CONTRIBUTING.md", "LICENSE", "README.md", "docs", "examples", "tests/corpus/README.md"];

/// Each shell, and the name under which it looks for a command's completions.
const COMPLETIONS: &[(&str, &str)] = &[
    ("bash", "stormglass.bash"),
    ("elvish", "stormglass.elv"),
    ("fish", "stormglass.fish"),
    ("powershell", "_stormglass.ps1"),
    ("zsh", "_stormglass"),
];

#[derive(clap::Args)]
pub struct Args {
    /// Build only for this system, which needs neither zig nor rustup
    #[arg(long)]
    native: bool,
    /// Also try the Windows archive, with the `wine` on the PATH
    #[arg(long, conflicts_with = "native")]
    wine: bool,
    /// Also try the Linux Arm archive, with the `qemu-aarch64` on the PATH and the C library in QEMU_LD_PREFIX
    #[arg(long, conflicts_with = "native")]
    qemu: bool,
}

/// `cargo xtask dist`.
pub fn run(sh: &Shell, args: &Args) -> Result<()> {
    let scratch = sh.create_temp_dir()?;
    let (common, out) = (scratch.path().join("common"), sh.create_dir(crate::dist_folder())?);
    let binaries = if args.native {
        vec![binaries::native(sh, Profile::Release)?]
    } else {
        let zig = Zig::get(sh)?;
        sh.write_file(common.join("licences/mingw-w64.txt"), sh.read_binary_file(zig.mingw_licence())?)?;
        binaries::cross_build(sh, &zig)?
    };
    gather(sh, &binaries, &common)?;
    for name in [plugin::zip_name(), extension::file_name()] {
        sh.copy_file(common.join(&name), &out)?;
        println!("Wrote {}", out.join(name).display());
    }
    for binary in &binaries {
        let archive = pack(sh, &common, binary, &out)?;
        if binary.platform == binaries::this_platform() {
            trial::run(sh, &archive, binary, None)?;
        } else if binary.platform == binaries::WINDOWS && args.wine {
            trial::run(sh, &archive, binary, Some("wine"))?;
        } else if binary.platform == binaries::LINUX_ARM && args.qemu {
            trial::run(sh, &archive, binary, Some("qemu-aarch64"))?;
        }
        println!("Wrote {}", archive.display());
    }
    Ok(())
}

/// Packs and tries this system's unoptimised build, which the other tests have left behind.
pub fn test(sh: &Shell) -> Result<()> {
    let scratch = sh.create_temp_dir()?;
    let (common, binary) = (scratch.path().join("common"), binaries::native(sh, Profile::Dev)?);
    gather(sh, std::slice::from_ref(&binary), &common)?;
    trial::run(sh, &pack(sh, &common, &binary, scratch.path())?, &binary, None)
}

/// Of the archive, and of the one folder in it.
fn name(binary: &Binary) -> String {
    format!("stormglass-{VERSION}-{}", binary.target)
}

/// Fills a folder with what is the same in every archive.
fn gather(sh: &Shell, binaries: &[Binary], common: &Path) -> Result<()> {
    let runnable = binaries.iter().find(|it| it.platform == binaries::this_platform());
    let program = &runnable.context("this system is not among those that we ship to, so pass --native")?.file;
    for (shell, file) in COMPLETIONS {
        let script = cmd!(sh, "{program} completions {shell}").output()?.stdout;
        sh.write_file(common.join("completions").join(file), script)?;
    }
    copy_tree(sh, &playground::build(sh)?, &common.join("playground"))?;
    sh.copy_file(plugin::build_with(&Toolchain::get(sh)?, binaries)?.zip, common.join(plugin::zip_name()))?;
    extension::pack(sh, binaries, &common.join(extension::file_name()))?;
    // Git leaves out what building an example has left in its folder.
    for page in cmd!(sh, "git ls-files -z {PAGES...}").read()?.split_terminator('\0') {
        sh.write_file(common.join(page), sh.read_binary_file(page)?)?;
    }
    licences::write(sh, binaries, common)
}

/// Writes a binary's archive into `out`, and returns its path.
fn pack(sh: &Shell, common: &Path, binary: &Binary, out: &Path) -> Result<PathBuf> {
    let (scratch, name) = (sh.create_temp_dir()?, name(binary));
    let (parent, top, archive) = (scratch.path(), scratch.path().join(&name), out.join(format!("{name}.tar.gz")));
    copy_tree(sh, common, &top)?;
    sh.copy_file(&binary.file, sh.create_dir(top.join("bin"))?)?;
    cmd!(sh, "tar -czf {archive} -C {parent} {name}").run()?;
    Ok(archive)
}
