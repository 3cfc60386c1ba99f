//! Type-checks the workspace for the systems that the tests do not run on.

use anyhow::Result;
use xshell::Shell;

use crate::tools::{Clang, Rust};

pub const TARGETS: &[&str] = &["aarch64-apple-darwin", "x86_64-pc-windows-msvc"];

pub fn check(sh: &Shell) -> Result<()> {
    let clang = Clang::get(sh)?;
    let mut check = Rust::get(sh, TARGETS)?.cargo(sh, &crate::root().join("target/platforms"));
    check = check.args(["check", "--quiet", "--locked", "--workspace"]).env("CARGO_INCREMENTAL", "0");
    // Build scripts compile tree-sitter's C, for which these systems' headers are missing. Nothing is linked, so
    // objects for this machine will do, and without its default flags the `cc` crate names no target.
    check = check.env("CRATE_CC_NO_DEFAULTS", "1");
    for target in TARGETS {
        check = clang.for_target(check.args(["--target", target]), target);
    }
    Ok(check.run()?)
}
