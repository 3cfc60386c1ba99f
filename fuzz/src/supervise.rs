//! Runs a target's cases in a child process, and starts another after each crash.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Read, Seek};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::Args;
use crate::seeds::{Seeds, repository};
use crate::targets::Target;

/// The slowest cases take a few seconds.
const HANG: Duration = Duration::from_secs(60);
const DEFAULT_SECONDS: u64 = 60;

/// The child's side. It prints each case's number before it runs that case.
pub fn run_cases(target: &Target, seeds: &Seeds, args: &Args) -> Result<()> {
    #[cfg(target_os = "linux")]
    rlimit::Resource::DATA.set(target.memory_limit(), target.memory_limit())?;
    let (start, limit) = (Instant::now(), args.seconds.map_or(Duration::MAX, Duration::from_secs));
    for number in (args.from..).take_while(|_| start.elapsed() < limit) {
        let Some(case) = target.case(seeds, args.seed, number) else { break };
        println!("{number}");
        (target.run)(&case);
    }
    Ok(())
}

/// Returns how many cases crashed. The first of each kind is saved.
pub fn fuzz(target: &Target, seeds: &Seeds, args: &Args) -> Result<usize> {
    let limit = args.seconds.or(target.is_endless().then_some(DEFAULT_SECONDS));
    let (start, mut next, mut crashes, mut kinds) = (Instant::now(), args.from, 0, BTreeSet::new());
    loop {
        let left = limit.map(|limit| limit.saturating_sub(start.elapsed().as_secs()));
        let (last, crash) = run_child(target, args, next, left)?;
        next = last.map_or(next, |last| last + 1);
        let Some(message) = crash else { break };
        let number = last.with_context(|| format!("the fuzzer itself failed: {message}"))?;
        crashes += 1;
        // A panic's first line gives its place in our source, after a thread id that differs every time.
        let first_line = message.lines().next().unwrap_or_default();
        if kinds.insert(first_line.rsplit(") ").next().map(str::to_owned)) || message.starts_with("no end") {
            let folder = repository().join(format!("target/fuzz/{}-{}-{number}", target.name, args.seed));
            target.case(seeds, args.seed, number).context("the case cannot be made again")?.save(&folder)?;
            println!("cargo xtask fuzz {} --replay {}\n{message:.600}\n", target.name, folder.display());
        }
    }
    let (cases, seconds) = (next - args.from, start.elapsed().as_secs());
    println!("{}: {cases} cases in {seconds} s; {crashes} crashed, in {} ways", target.name, kinds.len());
    Ok(crashes)
}

/// The number of the last case that began, and what ended the child if it did not finish.
fn run_child(
    target: &Target,
    args: &Args,
    from: usize,
    seconds: Option<u64>,
) -> Result<(Option<usize>, Option<String>)> {
    let mut log = tempfile::tempfile()?;
    let mut child = Command::new(std::env::current_exe()?)
        .args([target.name, "--child", &format!("--seed={}", args.seed), &format!("--from={from}")])
        .args(seconds.map(|seconds| format!("--seconds={seconds}")))
        .args(args.java.iter().flat_map(|folder| ["--java".as_ref(), folder.as_os_str()]))
        .env("RUST_BACKTRACE", "0")
        .stdout(Stdio::piped())
        .stderr(log.try_clone()?)
        .spawn()?;
    let (sender, numbers) = mpsc::channel();
    let output = BufReader::new(child.stdout.take().context("the child has no output")?);
    std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));

    let mut last = None;
    loop {
        match numbers.recv_timeout(HANG) {
            Ok(number) => last = Some(number.parse()?),
            Err(RecvTimeoutError::Disconnected) => break,
            Err(RecvTimeoutError::Timeout) => {
                child.kill()?;
                child.wait()?;
                return Ok((last, Some(format!("no end after {HANG:?}"))));
            }
        }
    }
    let (status, mut printed) = (child.wait()?, String::new());
    log.rewind()?;
    log.read_to_string(&mut printed)?;
    Ok((last, (!status.success()).then(|| format!("{}\n{status}", printed.trim()))))
}
