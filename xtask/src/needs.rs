//! What a task needs and cannot install itself. It is looked for first, so that no long build ends for want of it.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::tools::{Clang, Jdk, MAVEN, NPM, PYTHON, Rust, on_path};
use crate::{ci, platforms, playground, wasm};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    Rustfmt,
    Clippy,
    Git,
    Maven,
    Python,
    Node,
    Chromium,
    // micromamba can supply those from here on.
    Jdk,
    Clang,
    WasmTarget,
    OtherTargets,
    OpenCl,
}

pub const JARS: &[Need] = &[Need::Maven, Need::Jdk];
pub const PLUGIN: &[Need] = &[Need::Maven, Need::Jdk, Need::Clang, Need::WasmTarget];
pub const PLAYGROUND: &[Need] = &[Need::Node, Need::Clang, Need::WasmTarget];
pub const BROWSER: &[Need] = &[Need::Node, Need::Clang, Need::WasmTarget, Need::Chromium];
pub const DIST: &[Need] = &[Need::Git, Need::Maven, Need::Jdk, Need::Node, Need::Clang, Need::WasmTarget];

/// Names all that is missing, and how to get each.
pub fn check<'a>(sh: &Shell, needs: impl IntoIterator<Item = &'a Need>) -> Result<()> {
    let needs = BTreeSet::from_iter(needs);
    let has_micromamba = on_path(sh, "micromamba").is_some();
    let is_missing = |need: &&Need| !(need.is_on_conda() && has_micromamba || need.is_installed(sh));
    let (on_conda, others): (Vec<&Need>, Vec<&Need>) =
        needs.into_iter().filter(is_missing).partition(|need| need.is_on_conda());
    let mut list: String = others.iter().map(|need| format!("\n  - {}", need.advice())).collect();
    if !on_conda.is_empty() {
        list += "\n  - micromamba (https://mamba.readthedocs.io), which would fetch the rest; or else:";
        list.extend(on_conda.iter().map(|need| format!("\n      - {}", need.advice())));
    }
    ensure!(list.is_empty(), "install these first:{list}");
    Ok(())
}

impl Need {
    fn is_on_conda(self) -> bool {
        self >= Need::Jdk
    }

    fn is_installed(self, sh: &Shell) -> bool {
        let printed = |command: Cmd| command.ignore_stderr().read();
        let works = |command| printed(command).is_ok();
        let prints_version = |command, oldest| printed(command).is_ok_and(|version| is_at_least(&version, oldest));
        match self {
            Need::Rustfmt => works(cmd!(sh, "cargo fmt --version")),
            Need::Clippy => works(cmd!(sh, "cargo clippy --version")),
            Need::Git => works(cmd!(sh, "git --version")),
            Need::Maven => works(cmd!(sh, "{MAVEN} --version")),
            Need::Python => {
                prints_version(cmd!(sh, "{PYTHON} --version"), [3, 9]) && works(cmd!(sh, "{PYTHON} -m pip -V"))
            }
            Need::Node => prints_version(cmd!(sh, "node --version"), [20, 19]) && works(cmd!(sh, "{NPM} --version")),
            Need::Chromium => playground::installed_chromium(sh).is_some() || can_use_apt(sh),
            Need::Jdk => Jdk::installed(sh).is_some(),
            Need::Clang => Clang::is_installed(sh),
            Need::WasmTarget => Rust::is_installed(sh, &[wasm::TARGET]),
            Need::OtherTargets => Rust::is_installed(sh, platforms::TARGETS),
            Need::OpenCl => ci::has_opencl_driver(sh),
        }
    }

    fn advice(self) -> String {
        let add = |targets: &[&str]| format!("Rust's standard library: `rustup target add {}`", targets.join(" "));
        match self {
            Need::Rustfmt => "rustfmt: `rustup component add rustfmt`".into(),
            Need::Clippy => "Clippy: `rustup component add clippy`".into(),
            Need::Git => "Git: the package `git`".into(),
            Need::Maven => "Maven, with a JDK to run it: the package `maven`".into(),
            Need::Python => "Python 3.9 or later, with pip: the package `python3-pip` or `python`".into(),
            Need::Node => "Node.js 20.19 or later, with npm: https://nodejs.org".into(),
            Need::Chromium => {
                "Chromium or Chrome: the package `chromium`, or set CHROMIUM to the program's path".into()
            }
            Need::Jdk => "JDK 21: install one, and set JAVA_HOME to it".into(),
            Need::Clang => "LLVM's clang and llvm-ar on the PATH: the packages `clang` and `llvm`".into(),
            Need::WasmTarget => add(&[wasm::TARGET]),
            Need::OtherTargets => add(platforms::TARGETS),
            Need::OpenCl => "an OpenCL driver: your GPU's, or the package `pocl-opencl-icd`".into(),
        }
    }
}

/// The version is as a program prints it, such as `v20.19.1` or `Python 3.11.7`.
fn is_at_least(version: &str, oldest: [u32; 2]) -> bool {
    version.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse::<u32>().ok()).ge(oldest)
}

fn can_use_apt(sh: &Shell) -> bool {
    on_path(sh, "apt-get").is_some() && cmd!(sh, "id -u").read().is_ok_and(|id| id == "0")
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// What `cargo xtask test` says on a machine that has only programs of these names.
    fn complaint(programs: &[&str]) -> String {
        let (sh, bin) = (Shell::new().unwrap(), tempfile::tempdir().unwrap());
        programs.iter().for_each(|name| std::os::unix::fs::symlink("/bin/sh", bin.path().join(name)).unwrap());
        ["PATH", "JAVA_HOME"].into_iter().for_each(|name| sh.set_var(name, bin.path()));
        check(&sh, ci::STEPS.iter().flat_map(|&(_, needs, _)| needs)).unwrap_err().to_string()
    }

    #[test]
    fn all_that_is_missing_is_named_at_once() {
        let bare = complaint(&[]);
        for name in ["Clippy", "Maven", "Python", "Node.js", "micromamba", "JDK 21", "target add wasm32"] {
            assert_eq!(bare.matches(name).count(), 1, "{name} in {bare}");
        }
    }

    #[test]
    fn micromamba_stands_for_what_it_can_fetch() {
        let rest = complaint(&["micromamba"]);
        assert!(rest.contains("Maven") && !rest.contains("JDK 21") && !rest.contains("micromamba"), "{rest}");
    }

    #[test]
    fn versions_are_compared_as_numbers() {
        let is_refused = |version| !is_at_least(version, [20, 19]);
        assert_eq!(["v20.9.0", "v20.19.0", "v22.1.0"].map(is_refused), [true, false, false]);
    }
}
