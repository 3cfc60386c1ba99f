//! The steps of `cargo xtask test`.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::needs::{self, Need};
use crate::{Step, dist, docs, layers, platforms, playground, plugin, tools};

pub const STEPS: &[Step] = &[
    ("rustfmt", &[Need::Rustfmt], |sh| Ok(cmd!(sh, "cargo fmt --all --check").run()?)),
    ("layers", &[], layers::check),
    ("clippy", &[Need::Clippy], clippy),
    ("platforms", &[Need::Clang, Need::OtherTargets], platforms::check),
    ("rust", &[Need::Git, Need::Maven, Need::Jdk, Need::OpenCl], rust),
    ("docs", &[], docs::check),
    ("ktlint", needs::JARS, plugin::tests::lint),
    ("python-lint", &[Need::Python], plugin::parity::lint),
    ("plugin", needs::PLUGIN, plugin::tests::run),
    ("verifier", needs::PLUGIN, |sh| plugin::verify::verify(sh, None)),
    ("parity", &[Need::Maven, Need::Jdk, Need::Clang, Need::WasmTarget, Need::Python], plugin::parity::run),
    ("playground-lint", &[Need::Clippy, Need::Node, Need::Clang, Need::WasmTarget], playground::lint),
    ("playground", needs::BROWSER, playground::test),
    ("dist", needs::DIST, dist::test),
];

/// The version in TornadoVM's SDK.
const JMH: &str = "org.openjdk.jmh:jmh-core:1.29";

fn clippy(sh: &Shell) -> Result<()> {
    Ok(cmd!(sh, "cargo clippy --workspace --all-targets --locked -- -D warnings").run()?)
}

fn rust(sh: &Shell) -> Result<()> {
    let mut test = cmd!(sh, "cargo test --workspace --locked --no-fail-fast");
    test = test.env("JMH_JAR", &tools::jars(sh, "jmh", &[JMH])?[0]);
    // With a TornadoVM, JAVA_HOME is the JDK that it needs.
    if sh.var_os("TORNADOVM_HOME").is_none() {
        test = test.env("JAVA_HOME", tools::Jdk::get(sh)?.home);
    }
    if !has_opencl_driver(sh) {
        let prefix = tools::conda(sh, "pocl", &["pocl-cpu=6.0", "ocl-icd=2.3"])?;
        test = test.env("OPENCL_DYLIB_PATH", prefix.join("lib/libOpenCL.so.1"));
        test = test.env("OCL_ICD_VENDORS", prefix.join("etc/OpenCL/vendors"));
    }
    Ok(test.run()?)
}

/// macOS comes with one, and so does a graphics driver on Windows.
pub fn has_opencl_driver(sh: &Shell) -> bool {
    !cfg!(target_os = "linux") || !sh.read_dir("/etc/OpenCL/vendors").unwrap_or_default().is_empty()
}
