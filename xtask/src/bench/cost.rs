//! What running a command costs.

use std::process::{Command, ExitStatus, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use wait4::Wait4;

pub struct Cost {
    pub cpu: f64,
    pub wall: f64,
    pub megabytes: u64,
}

/// Runs a command to its end, whatever that is.
pub fn run(command: &mut Command) -> Result<(ExitStatus, Cost)> {
    let start = Instant::now();
    let used = command.spawn()?.wait4()?;
    let cpu = (used.rusage.utime + used.rusage.stime).as_secs_f64();
    Ok((used.status, Cost { cpu, wall: start.elapsed().as_secs_f64(), megabytes: used.rusage.maxrss / 1_000_000 }))
}

pub fn measure(mut command: Command) -> Result<Cost> {
    let (status, cost) = run(command.stdout(Stdio::null()))?;
    ensure!(matches!(status.code(), Some(0 | 1)), "a measured command ended with {status}");
    Ok(cost)
}

/// The run that other work on the machine disturbed least.
pub fn cheapest(runs: usize, command: impl Fn() -> Result<Command>) -> Result<Cost> {
    let costs = (0..runs).map(|_| measure(command()?)).collect::<Result<Vec<Cost>>>()?;
    Ok(costs.into_iter().min_by(|a, b| a.wall.total_cmp(&b.wall)).expect("there is at least one run"))
}
