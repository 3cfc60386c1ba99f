//! The cost of `stormglass check` on a whole tree, against only parsing it, and against ten copies of it.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use wait4::Wait4;
use xshell::{Shell, cmd};

use crate::cache::files_under;

const RUNS: usize = 5;
const COPIES: usize = 10;

pub fn run(sh: &Shell) -> Result<()> {
    let tree = crate::root().join(sh.var_os("STORMGLASS_BENCH_TREE").unwrap_or_else(|| {
        println!("Using the corpus. For figures that mean more, set STORMGLASS_BENCH_TREE to a large project.");
        "tests/corpus".into()
    }));
    cmd!(sh, "cargo build --quiet --release --package stormglass --bins --package stormglass-syntax --example parse")
        .run()?;
    let release = crate::root().join("target/release");
    let mut sources: Vec<PathBuf> = files_under(&tree)?;
    sources.retain(|path| path.extension().is_some_and(|it| it == "java"));

    let scratch = sh.create_temp_dir()?;
    let (list, copies) = (scratch.path().join("list"), scratch.path().join("copies"));
    sh.write_file(&list, sources.iter().map(|path| format!("{}\n", path.display())).collect::<String>())?;
    for (copy, source) in (0..COPIES).flat_map(|copy| sources.iter().map(move |source| (copy, source))) {
        sh.write_file(copies.join(copy.to_string()).join(source.strip_prefix(&tree)?), sh.read_binary_file(source)?)?;
    }

    let check = |folder: PathBuf| {
        let mut command = Command::new(release.join("stormglass"));
        command.arg("check").arg(folder).args(["--tornadovm", "5.2.0", "--backend", "opencl", "--format", "json"]);
        Ok(command)
    };
    let parse = cheapest(RUNS, || {
        let mut command = Command::new(release.join("examples/parse"));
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

pub(super) struct Cost {
    pub(super) cpu: f64,
    wall: f64,
    pub(super) megabytes: u64,
}

/// The run that other work on the machine disturbed least.
pub(super) fn cheapest(runs: usize, command: impl Fn() -> Result<Command>) -> Result<Cost> {
    let measure = |_| {
        let start = Instant::now();
        let used = command()?.stdout(Stdio::null()).spawn()?.wait4()?;
        ensure!(matches!(used.status.code(), Some(0 | 1)), "a measured command ended with {}", used.status);
        let cpu = (used.rusage.utime + used.rusage.stime).as_secs_f64();
        Ok(Cost { cpu, wall: start.elapsed().as_secs_f64(), megabytes: used.rusage.maxrss / 1_000_000 })
    };
    let costs = (0..runs).map(measure).collect::<Result<Vec<Cost>>>()?;
    Ok(costs.into_iter().min_by(|a, b| a.wall.total_cmp(&b.wall)).expect("there is at least one run"))
}
