//! Compiles many programs once, and shares them out among a few workers.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::{Result, bail};
use stormglass_harness::{Cancelled, Observer, Runtime};
use stormglass_protocol::{DeviceOptions, ProbeOutcome};

use crate::lane::{CONTROLS, Device, Lane, classes_folder};
use crate::{Judged, Program};

/// Judges each group of programs by the first of them that fails. The results are in the order of the groups.
pub fn judge(
    runtime: Runtime,
    groups: &[Vec<Program<'_>>],
    options: &DeviceOptions,
    observer: &dyn Observer,
) -> Result<(Device, Vec<Judged>)> {
    let folder = classes_folder()?;
    // With two, a hang holds up only itself. Each further JVM must warm up, which soon costs more than it saves.
    let count = thread::available_parallelism().map_or(2, |cores| cores.get().clamp(2, 4));
    let lanes = (0..count).map(|_| Lane::start(runtime.clone(), folder.path(), options, observer));
    let mut lanes = lanes.collect::<Result<Vec<_>>>()?;
    let errors = lanes[0].compile(groups.iter().flatten().chain(&CONTROLS), observer)?;

    // The queue is taken from its end, so that reductions come last in every worker.
    let mut queue = Vec::from_iter(0..groups.len());
    queue.sort_by_key(|&at| !groups[at].iter().any(Program::is_reduction));
    let batch = Batch { groups, errors, queue: Mutex::new(queue), stop: Stop::default() };
    batch.run(lanes, observer)
}

struct Batch<'a> {
    groups: &'a [Vec<Program<'a>>],
    errors: BTreeMap<String, String>,
    queue: Mutex<Vec<usize>>,
    stop: Stop,
}

/// What the lanes' threads have in place of the caller's observer.
#[derive(Default)]
struct Stop(AtomicBool);

impl Observer for Stop {
    fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

impl Batch<'_> {
    fn run(&self, lanes: Vec<Lane>, observer: &dyn Observer) -> Result<(Device, Vec<Judged>)> {
        thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            for mut lane in lanes {
                let sender = sender.clone();
                scope.spawn(move || {
                    while let Some(at) = self.next() {
                        let result = self.judge_group(&mut lane, &self.groups[at]);
                        sender.send(result.map(|judged| (at, judged, lane.device.clone()))).ok();
                    }
                });
            }
            drop(sender);
            let collected = self.collect(&results, observer);
            self.stop.0.store(true, Ordering::Relaxed);
            collected
        })
    }

    fn next(&self) -> Option<usize> {
        if self.stop.is_cancelled() { None } else { self.queue.lock().ok()?.pop() }
    }

    fn judge_group(&self, lane: &mut Lane, group: &[Program<'_>]) -> Result<Judged> {
        for &program in group {
            let files = [program.name.to_owned(), program.main_class()].map(|class| class + ".java");
            if let Some(error) = files.iter().find_map(|file| self.errors.get(file)) {
                let error = error.split_whitespace().collect::<Vec<_>>().join(" ");
                return Ok(Err(format!("it does not compile against this TornadoVM's API: {error}")));
            }
            let judged = lane.judge(program, &self.stop)?.map(|it| it.outcome);
            if judged != Ok(ProbeOutcome::Ok) {
                return Ok(judged);
            }
        }
        Ok(Ok(ProbeOutcome::Ok))
    }

    fn collect(
        &self,
        results: &mpsc::Receiver<Result<(usize, Judged, Device)>>,
        observer: &dyn Observer,
    ) -> Result<(Device, Vec<Judged>)> {
        let (mut device, mut done) = (Device::default(), BTreeMap::new());
        loop {
            match results.recv_timeout(Duration::from_millis(100)) {
                _ if observer.is_cancelled() => bail!(Cancelled),
                Ok(result) => {
                    let (at, judged, ran_on) = result?;
                    if judged.is_ok() {
                        device = ran_on;
                    }
                    done.insert(at, judged);
                    observer.progress(&format!(
                        "Probing {}",
                        stormglass_harness::progress_bar(done.len(), self.groups.len())
                    ));
                }
                Err(mpsc::RecvTimeoutError::Timeout) => {}
                Err(mpsc::RecvTimeoutError::Disconnected) => return Ok((device, done.into_values().collect())),
            }
        }
    }
}
