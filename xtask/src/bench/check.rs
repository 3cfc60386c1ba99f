//! The cost of `stormglass check` on a whole tree, against only parsing it, and against ten copies of it.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use xshell::Shell;

use super::cost::{Cost, measure};
use crate::cargo::{self, Profile};
use crate::files::java_files;

const ROUNDS: usize = 21;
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
        measure(command)
    };
    let parse = || {
        let mut command = Command::new(&parser);
        command.stdin(std::fs::File::open(&list)?);
        measure(command)
    };
    // A shared machine's speed drifts, so each ratio is taken between neighbouring runs.
    let round = |_| Ok((parse()?, check(copies.join("0"))?));
    let mut rounds = (0..ROUNDS).map(round).collect::<Result<Vec<(Cost, Cost)>>>()?;
    let ratio = |(parse, one): &(Cost, Cost)| one.cpu / parse.cpu;
    rounds.sort_by(|a, b| ratio(a).total_cmp(&ratio(b)));
    let [low, median, high] = [1, 2, 3].map(|quarter| ratio(&rounds[quarter * (ROUNDS - 1) / 4]));
    let (parse, one) = &rounds[ROUNDS / 2];

    println!("{} files, the median of {ROUNDS} rounds", sources.len());
    println!("parse only    {:6.2} s CPU", parse.cpu);
    println!("check         {:6.2} s CPU = {median:.2} x parse (quartiles {low:.2} and {high:.2})", one.cpu);
    println!("              {:6.2} s wall = {:.1} cores busy; {} MB", one.wall, one.cpu / one.wall, one.megabytes);

    let many = check(copies.clone())?;
    let apart: f64 = (0..COPIES).map(|copy| Ok(check(copies.join(copy.to_string()))?.cpu)).sum::<Result<f64>>()?;
    let growth = many.cpu / apart * COPIES as f64;
    println!("check, {COPIES} x   {:6.2} s CPU = {growth:.1} x one copy; {} MB", many.cpu, many.megabytes);
    Ok(())
}
