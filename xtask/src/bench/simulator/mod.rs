//! The simulator against Oclgrind on one tiled matrix product, its memory, and its time for a project's kernels.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

use super::cost::{Cost, cheapest, measure};
use crate::cargo::{self, Profile};

const KERNELS: &str = "xtask/src/bench/simulator/Kernels.java";
const ORDER: u32 = 128;

pub fn run(sh: &Shell) -> Result<()> {
    let binary = &cargo::binary(sh, Profile::Release)?;
    product(sh, binary)?;
    memory(binary)?;
    project(sh, binary)
}

fn test(binary: &Path, path: impl AsRef<OsStr>, options: &[&str]) -> Command {
    let mut command = Command::new(binary);
    command.arg("test").arg(path).args(["--on", "simulator", "--format", "json"]).args(options);
    command.current_dir(crate::root());
    command
}

fn results(mut command: Command) -> Result<Vec<Value>> {
    let report: Value = serde_json::from_slice(&command.output()?.stdout)?;
    report["results"].as_array().cloned().context("the report has no results")
}

/// The cost of a launch that passes and is run in full.
fn whole_launch(binary: &Path, kernel: &str, size: u32) -> Result<Cost> {
    let command = || test(binary, KERNELS, &["--kernel", kernel, "--size", &size.to_string()]);
    let result = &results(command())?[0]["simulator"];
    let run = &result["run"];
    ensure!(result["verdict"] == "passed" && run["threads"] == run["threads_run"], "{kernel} did not pass in full");
    cheapest(3, || Ok(command()))
}

fn product(sh: &Shell, binary: &Path) -> Result<()> {
    let ours = whole_launch(binary, "product", ORDER)?.cpu;
    println!("tiled product, {ORDER} x {ORDER}: {ours:.3} s CPU, with start-up and inference");
    if cmd!(sh, "oclgrind-kernel --version").quiet().read().is_err() {
        println!("Oclgrind: skipped, since oclgrind-kernel is not on the PATH");
        return Ok(());
    }
    let scratch = sh.create_temp_dir()?;
    let buffers = format!("<size={} float fill=1>\n", 4 * ORDER * ORDER).repeat(3);
    let launch = format!("product.cl\nproduct\n{ORDER} {ORDER} 1\n16 16 1\n{buffers}<size=4 int>\n{ORDER}\n");
    sh.write_file(scratch.path().join("product.cl"), include_str!("product.cl"))?;
    sh.write_file(scratch.path().join("product.sim"), launch)?;
    let oclgrind = || {
        let mut command = Command::new("oclgrind-kernel");
        command.args(["--data-races", "--num-threads", "1", "product.sim"]).current_dir(scratch.path());
        command
    };
    let output = oclgrind().output()?;
    ensure!(output.status.success() && output.stderr.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    let theirs = measure(oclgrind())?.cpu;
    println!("oclgrind --data-races:    {theirs:.3} s CPU = {:.0} x the simulator", theirs / ours);
    Ok(())
}

fn memory(binary: &Path) -> Result<()> {
    for size in [1 << 17, 1 << 18, 1 << 19, 1 << 20] {
        println!("sum of {size:7} elements: {:4} MB at most", whole_launch(binary, "sum", size)?.megabytes);
    }
    Ok(())
}

/// Each kernel in a process of its own, so the time includes reading the project.
fn project(sh: &Shell, binary: &Path) -> Result<()> {
    let project = sh.var_os("STORMGLASS_BENCH_PROJECT").map_or_else(|| "tests/kernels".into(), PathBuf::from);
    let time = |result: Value| {
        let name = [&result["kernel"], &result["signature"]].map(|it| it.as_str().unwrap_or_default()).concat();
        Ok(measure(test(binary, &project, &["--kernel", &name]))?.cpu)
    };
    let mut times = results(test(binary, &project, &[]))?.into_iter().map(time).collect::<Result<Vec<f64>>>()?;
    times.sort_by(f64::total_cmp);
    let (median, slowest) = (times.get(times.len() / 2).context("the project has no kernels")?, times[times.len() - 1]);
    println!("{} kernels of {}: median {median:.3} s CPU, slowest {slowest:.3} s", times.len(), project.display());
    let Some(home) = sh.var_os("TORNADOVM_HOME") else {
        println!("TornadoVM's start: skipped, since TORNADOVM_HOME is not set");
        return Ok(());
    };
    let start = cheapest(3, || {
        let mut command = Command::new(Path::new(&home).join("bin/tornado"));
        command.arg("--devices");
        Ok(command)
    })?;
    println!("tornado --devices: {:.3} s CPU = {:.0} x the median kernel", start.cpu, start.cpu / median);
    Ok(())
}
