//! The cost of `stormglass check` on a whole tree, against only parsing it, and against ten copies of it.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use xshell::Shell;

use super::cost::cheapest;
use crate::cargo::{self, Profile};
use crate::files::java_files;

const RUNS: usize = 5;
const COPIES: usize = 10;

pub fn run(sh: &Shell) -> Result<()> {
    let tree = crate::root().join(sh.var_os("STORMGLASS_BENCH_TREE").unwrap_or_else(|| {
        println!("Using the corpus. For figures that mean more, set STORMGLASS_BENCH_TREE to a large project.");
        "tests/corpus".into()
    }));
    let binary = cargo::binary(sh, Profile::Release)?;
    let parser = cargo::example(sh, Profile::Release, "stormglass-syntax", "parse")?;
    let sources = java_files(&tree)?;

    let scratch = sh.create_temp_dir()?;
    let (list, copies) = (scratch.path().join("list"), scratch.path().join("copies"));
    sh.write_file(&list, sources.iter().map(|path| format!("{}\n", path.display())).collect::<String>())?;
    for (copy, source) in (0..COPIES).flat_map(|copy| sources.iter().map(move |source| (copy, source))) {
        sh.write_file(copies.join(copy.to_string()).join(source.strip_prefix(&tree)?), sh.read_binary_file(source)?)?;
    }

    let check = |folder: PathBuf| {
        let mut command = Command::new(&binary);
        command.arg("check").arg(folder).args(["--tornadovm", "5.2.0", "--backend", "opencl", "--format", "json"]);
        Ok(command)
    };
    let parse = cheapest(RUNS, || {
        let mut command = Command::new(&parser);
        command.stdin(std::fs::File::open(&list)?);
        Ok(command)
    })?;
    let (one, many) = (cheapest(RUNS, || check(copies.join("0")))?, cheapest(2, || check(copies.clone()))?);

    println!("{} files, best of {RUNS} runs", sources.len());
    println!("parse only    {:6.2} s CPU", parse.cpu);
    println!(
        "check         {:6.2} s CPU = {:.2} x parse; {:.2} s wall = {:.1} cores busy; {} MB at most",
        one.cpu,
        one.cpu / parse.cpu,
        one.wall,
        one.cpu / one.wall,
        one.megabytes
    );
    println!(
        "check, {COPIES} x   {:6.2} s CPU = {:.1} x one copy; {} MB at most",
        many.cpu,
        many.cpu / one.cpu,
        many.megabytes
    );
    Ok(())
}
