//! What it costs to refuse input past each limit, and how the cost of tangled input grows with its size.

#[path = "../../../tests/shapes/mod.rs"]
mod shapes;

use std::fs::File;
use std::path::Path;

use anyhow::{Result, ensure};
use xshell::Shell;

use self::shapes::{GROWTH, LIMITS, Shape, shapes};
use super::cost::{self, Cost};
use crate::cargo::{self, Profile};

pub fn limits(sh: &Shell) -> Result<()> {
    let binary = cargo::binary(sh, Profile::Release)?;
    for shape in shapes(LIMITS) {
        let Cost { cpu, megabytes, .. } = measure(sh, &binary, &shape, shape.count)?;
        println!("{:48} {cpu:5.2} s CPU {megabytes:4} MB", shape.name);
    }
    Ok(())
}

pub fn growth(sh: &Shell) -> Result<()> {
    let binary = cargo::binary(sh, Profile::Release)?;
    println!("Ten times the count should take at most about ten times the CPU time.");
    for shape in shapes(GROWTH) {
        let (count, name) = (10 * shape.count, shape.name);
        let few = measure(sh, &binary, &shape, shape.count)?.cpu;
        let Cost { cpu, megabytes, .. } = measure(sh, &binary, &shape, count)?;
        println!("{count:6} {name:48} {cpu:5.2} s CPU = {:4.1} x a tenth; {megabytes} MB", cpu / few);
    }
    Ok(())
}

fn measure(sh: &Shell, binary: &Path, shape: &Shape, count: usize) -> Result<Cost> {
    let folder = sh.create_temp_dir()?;
    let (mut command, log) = (shape.prepare(count, folder.path(), binary)?, folder.path().join("log"));
    // On Linux a child's peak memory starts at its parent's, which this resets.
    std::fs::write("/proc/self/clear_refs", "5").ok();
    let file = File::create(&log)?;
    let (status, cost) = cost::run(command.stdout(file.try_clone()?).stderr(file))?;
    let is_answered = status.code().is_some() && sh.read_file(log)?.contains(shape.words);
    ensure!(is_answered, "`{}` ended with {status} and not as expected", shape.name);
    Ok(cost)
}
