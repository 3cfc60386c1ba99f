//! The steps of `cargo xtask test`.

use xshell::cmd;

use crate::{Step, wasm};

pub const STEPS: &[Step] = &[
    ("rustfmt", |sh| Ok(cmd!(sh, "cargo fmt --all --check").run()?)),
    ("clippy", |sh| Ok(cmd!(sh, "cargo clippy --workspace --all-targets --locked -- -D warnings").run()?)),
    ("rust", |sh| Ok(cmd!(sh, "cargo test --workspace --locked --no-fail-fast").run()?)),
    ("wasm", |sh| wasm::build(sh, "stormglass-analysis", &[]).map(drop)),
];
