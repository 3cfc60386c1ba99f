//! Shows that the core answers alike natively, under wasmtime and in the JVM.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::json;
use xshell::{Shell, cmd};

use super::{Toolchain, tests};
use crate::cache::Key;
use crate::cargo::{self, Profile};
use crate::files::java_files;
use crate::tools::{self, PYTHON};

const WASMTIME_HOST: &str = "crates/wasm/hosts/wasmtime_pipe.py";

pub fn run(sh: &Shell) -> Result<()> {
    let tools = &Toolchain::get(sh)?;
    let plugin = super::build(tools, Profile::Dev)?;
    let requests = requests(sh)?;
    let input = requests.join("\n") + "\n";

    let native = cargo::example(sh, Profile::Dev, "stormglass-wasm", "pipe")?;
    let native = cmd!(sh, "{native}").stdin(&input).read()?;
    let native: Vec<&str> = native.lines().collect();
    let findings: usize = native.iter().map(|line| line.matches(r#""call_path":"#).count()).sum();
    ensure!(
        native.len() == requests.len() && findings > 0,
        "the native run left requests unanswered, or found nothing"
    );

    let wasm = &plugin.wasm;
    let wasmtime = cmd!(sh, "{PYTHON} {WASMTIME_HOST} {wasm}").env("PYTHONPATH", python_packages(sh)?);
    let jvm = tools.java(&tests::installed(tools, &plugin)?)?.args(["-XX:TieredStopAtLevel=4", "stormglass.PipeKt"]);
    for (host, command) in [("wasmtime", wasmtime), ("the JVM", jvm)] {
        let output = command.stdin(&input).read()?;
        let mut answers = output.lines();
        for (request, expected) in requests.iter().zip(&native) {
            let actual = answers.next().unwrap_or("no answer");
            ensure!(actual == *expected, "for {request:.200}\nnatively: {expected}\nin {host}: {actual}");
        }
        println!("{host}: {} answers with {findings} findings, the same as natively", native.len());
    }
    Ok(())
}

pub fn lint(sh: &Shell) -> Result<()> {
    let _packages = sh.push_env("PYTHONPATH", python_packages(sh)?);
    cmd!(sh, "{PYTHON} -m ruff format --no-cache --check {WASMTIME_HOST}").run()?;
    cmd!(sh, "{PYTHON} -m ruff check --no-cache {WASMTIME_HOST}").run()?;
    Ok(cmd!(sh, "{PYTHON} -m mypy --strict --cache-dir target/mypy {WASMTIME_HOST}").run()?)
}

/// Each case of the corpus as a project of its own, the example as a project of several files, and a simulation.
fn requests(sh: &Shell) -> Result<Vec<String>> {
    let cases = java_files(crate::root().join("tests/corpus"))?;
    let mut projects: Vec<Vec<PathBuf>> = cases.into_iter().map(|case| vec![case]).collect();
    projects.push(java_files(crate::root().join(crate::ide::EXAMPLE))?);
    let mut requests = vec![json!({ "method": "rules" })];
    for files in projects {
        let on_each = |method| files.iter().map(move |path| json!({ "method": method, "params": { "path": path } }));
        for path in &files {
            requests.push(json!({ "method": "set_file", "params": { "path": path, "text": sh.read_file(path)? } }));
        }
        requests.extend(on_each("check_file"));
        // `check` finds the hazards too, so asking for them file by file adds nothing where there is one file.
        requests.extend(on_each("check_hazards").filter(|_| files.len() > 1));
        requests.push(json!({ "method": "check" }));
        requests.extend(on_each("remove_file"));
    }
    let path = crate::root().join("tests/kernels/Transcendentals.java");
    requests.push(json!({ "method": "set_file", "params": { "path": path, "text": sh.read_file(&path)? } }));
    requests.push(json!({ "method": "test", "params": { "details": true } }));
    Ok(requests.iter().map(ToString::to_string).collect())
}

/// wasmtime comes prebuilt from its makers' Python package, since the crate takes over 7 CPU-minutes to compile.
fn python_packages(sh: &Shell) -> Result<PathBuf> {
    let packages = ["wasmtime==51.0.0", "ruff==0.14.0", "mypy==1.18.2"];
    let key = Key::default().text(packages.join(" ")).text(cmd!(sh, "{PYTHON} --version").read()?);
    tools::install("wasmtime", &key, |folder| {
        Ok(cmd!(sh, "{PYTHON} -m pip install --quiet --no-compile --target {folder} {packages...}").run()?)
    })
}
