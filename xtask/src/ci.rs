//! The steps of `cargo xtask test`.

use xshell::cmd;

use crate::{Step, plugin};

pub const STEPS: &[Step] = &[
    ("rustfmt", |sh| Ok(cmd!(sh, "cargo fmt --all --check").run()?)),
    ("clippy", |sh| Ok(cmd!(sh, "cargo clippy --workspace --all-targets --locked -- -D warnings").run()?)),
    ("rust", |sh| Ok(cmd!(sh, "cargo test --workspace --locked --no-fail-fast").run()?)),
    ("docs", crate::docs::check),
    ("ktlint", plugin::tests::lint),
    ("python-lint", plugin::parity::lint),
    ("plugin", plugin::tests::run),
    ("verifier", |sh| plugin::verify::verify(sh, None)),
    ("parity", plugin::parity::run),
    ("playground-lint", crate::playground::lint),
    ("playground", crate::playground::test),
];
