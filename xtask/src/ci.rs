//! The steps of `cargo xtask test`.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{Step, plugin, tools};

pub const STEPS: &[Step] = &[
    ("rustfmt", |sh| Ok(cmd!(sh, "cargo fmt --all --check").run()?)),
    ("clippy", |sh| Ok(cmd!(sh, "cargo clippy --workspace --all-targets --locked -- -D warnings").run()?)),
    ("rust", rust),
    ("docs", crate::docs::check),
    ("ktlint", plugin::tests::lint),
    ("python-lint", plugin::parity::lint),
    ("plugin", plugin::tests::run),
    ("verifier", |sh| plugin::verify::verify(sh, None)),
    ("parity", plugin::parity::run),
    ("playground-lint", crate::playground::lint),
    ("playground", crate::playground::test),
];

fn rust(sh: &Shell) -> Result<()> {
    let mut test = cmd!(sh, "cargo test --workspace --locked --no-fail-fast");
    // With a TornadoVM, JAVA_HOME is the JDK that it needs.
    if sh.var_os("TORNADOVM_HOME").is_none() {
        test = test.env("JAVA_HOME", tools::Jdk::get(sh)?.home);
    }
    if cfg!(target_os = "linux") && sh.read_dir("/etc/OpenCL/vendors").unwrap_or_default().is_empty() {
        let prefix =
            tools::conda(sh, "pocl", &["pocl-cpu=6.0", "ocl-icd=2.3"], "install an OpenCL driver such as PoCL")?;
        test = test.env("OPENCL_DYLIB_PATH", prefix.join("lib/libOpenCL.so.1"));
        test = test.env("OCL_ICD_VENDORS", prefix.join("etc/OpenCL/vendors"));
    }
    Ok(test.run()?)
}
