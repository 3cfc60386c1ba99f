//! The runner that runs kernels for real: a worker JVM with BenchJob.java as its handler.

use std::cell::{Cell, RefCell};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use stormglass_harness::output::{Printed, root_cause};
use stormglass_harness::{
    DriverError, Ending, Finished, Job, Observer, Obstacle, Phase, Project, Runs, Session, progress_bar, refusal,
};
use stormglass_protocol::{BenchOptions, Blame, BufferValue, DeviceOptions, Machine};
use stormglass_semantics::Style;

use crate::outputs::Outline;
use crate::runner::{Batch, Fault, FirstRun, Runner, Sample, Sizing, Way};
use crate::{Benchmark, machine, units};

/// For [`stormglass_harness::Runtime::classes`].
pub const JAVA_CLASSES: &[(&str, &str)] = &[
    ("BenchJob", include_str!("../java/stormglass/BenchJob.java")),
    ("DeviceVariant", include_str!("../java/stormglass/DeviceVariant.java")),
    ("JavaVariant", include_str!("../java/stormglass/JavaVariant.java")),
    ("JmhRun", include_str!("../java/stormglass/JmhRun.java")),
    ("Outline", include_str!("../java/stormglass/Outline.java")),
    ("Parts", include_str!("../java/stormglass/Parts.java")),
    ("Reduction", include_str!("../java/stormglass/Reduction.java")),
    ("Variant", include_str!("../java/stormglass/Variant.java")),
    ("Workload", include_str!("../java/stormglass/Workload.java")),
];

/// The seconds that one step may take, unless the user says otherwise. Sequential Java at a large size is slow.
const DEFAULT_TIMEOUT: u32 = 120;

/// Where and how to measure.
pub struct Host<'a> {
    /// Its runtime must have [`JAVA_CLASSES`].
    pub session: Session,
    pub project: &'a mut Project,
    pub device: &'a DeviceOptions,
    pub options: &'a BenchOptions,
    pub observer: &'a dyn Observer,
    /// How many steps are done, and how many there are.
    pub steps: Cell<(usize, usize)>,
}

impl<'a> Host<'a> {
    /// A second worker on the same device, for another version of the project.
    pub(crate) fn twin<'b>(&self, project: &'b mut Project) -> Result<Host<'b>>
    where
        'a: 'b,
    {
        let session = Session::new(self.session.runtime.clone(), Runs::default())?;
        let Host { device, options, observer, .. } = *self;
        Ok(Host { session, project, device, options, observer, steps: self.steps.clone() })
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Opened {
    pub device: DeviceFacts,
    java: String,
    cores: u32,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DeviceFacts {
    name: String,
    kind: String,
    pub backend: String,
    pub work_item_sizes: Vec<u64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Selected {
    first_run: First,
    check: Check,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct First {
    sample: Sample,
    compile: u64,
    thread_info: String,
}

#[derive(Deserialize)]
struct Check {
    values: u64,
    different: u64,
    buffer: Option<String>,
    first: Option<BufferValue>,
}

/// One kernel in a worker of its own, so that no other kernel shapes what the JIT compiler makes of it.
pub struct Jvm<'a, 'h> {
    pub host: &'a mut Host<'h>,
    pub benchmark: &'a Benchmark,
    /// Whether the next inputs get results from Java, to which each way is then held.
    pub is_checked: bool,
    pub size: i64,
    /// Whether the current worker has the inputs.
    is_open: bool,
    /// Whether the kernel's class gets the copy for the derived variants.
    is_split: bool,
    /// The name of the device that the worker found.
    device: String,
    label: RefCell<String>,
}

/// Puts what is being measured in front of the harness's steps, and drops what a kernel prints in every run.
struct Labelled<'a>(&'a str, &'a dyn Observer);

impl Observer for Labelled<'_> {
    fn progress(&self, message: &str) {
        self.1.progress(&format!("{}: {message}", self.0));
    }

    fn is_cancelled(&self) -> bool {
        self.1.is_cancelled()
    }
}

impl<'a, 'h> Jvm<'a, 'h> {
    pub fn new(host: &'a mut Host<'h>, benchmark: &'a Benchmark, is_split: bool) -> Jvm<'a, 'h> {
        host.session.retire();
        let is_split = is_split && benchmark.split_source.is_some();
        Jvm {
            host,
            benchmark,
            is_checked: true,
            size: 0,
            is_open: false,
            is_split,
            device: String::new(),
            label: RefCell::default(),
        }
    }

    /// The next step starts in a fresh JVM.
    pub fn restart(&mut self) {
        self.host.session.retire();
        self.is_open = false;
    }

    /// Lets a fresh JVM start while other work goes on.
    pub fn warm_up(&mut self) -> Result<()> {
        if self.is_open { Ok(()) } else { self.host.session.warm_up(&self.job("open").flags, self.host.observer) }
    }

    /// Each JVM numbers the devices for itself, and one that misses a device gives its number to the next.
    pub fn ensure_same_device(&self, other: &Jvm) -> Result<()> {
        let (one, another) = (&self.device, &other.device);
        ensure!(one == another, "TornadoVM chose {one} in one JVM and {another} in the next; try again");
        Ok(())
    }

    /// Of what the last first run wrote.
    pub fn outlines(&mut self) -> Result<Vec<Outline>> {
        let finished = self.run(self.job("outlines"), false)?;
        self.read(&finished)
    }

    /// Makes the inputs for a size, and the results to expect.
    pub fn open(&mut self, size: i64) -> Result<Opened> {
        // A reduction leaves TornadoVM's compiler unfit for the next kernel, and every size is a new kernel.
        if self.benchmark.harness.traits.style == Style::Reduce {
            self.restart();
        }
        (self.size, self.is_open) = (size, false);
        self.announce("");
        let mut finished = self.run(self.job("open"), true)?;
        if self.is_split && finished.does_not_compile() {
            // Either the copy is at fault, or the user's own code is and deserves errors with its own line numbers.
            self.is_split = false;
            finished = self.run(self.job("open"), true)?;
        }
        let opened: Opened = self.read(&finished)?;
        (self.is_open, self.device) = (true, opened.device.name.clone());
        Ok(opened)
    }

    pub fn machine(&self, opened: &Opened) -> Machine {
        Machine {
            device: opened.device.name.clone(),
            device_type: opened.device.kind.clone(),
            backend: opened.device.backend.to_lowercase(),
            driver: opened.device.opencl().and_then(|it| it.driver_version().ok()).unwrap_or_default(),
            processor: machine::processor(),
            cores: opened.cores,
            tornadovm: self.host.session.runtime.version.to_string(),
            java: opened.java.clone(),
            stormglass: env!("CARGO_PKG_VERSION").to_owned(),
        }
    }

    /// The mean time of each of JMH's iterations.
    pub fn jmh(&mut self, way: &Way) -> Result<Vec<f64>> {
        let options = self.host.options;
        let (warmup, runs) = (options.warmup.unwrap_or(3), options.runs.unwrap_or(5));
        let iteration = Duration::from_secs_f64(options.time_limit.unwrap_or(5.0) / f64::from(runs));
        let millis = iteration.as_millis().max(1);
        let flags = format!("-f 1 -bm avgt -tu ns -wi {warmup} -w {millis}ms -i {runs} -r {millis}ms");
        let named = |path: &Path, name: &str| path.file_name().is_some_and(|it| it.to_string_lossy().starts_with(name));
        let given = self.host.device.classpath.iter().map(std::path::absolute).collect::<Result<Vec<_>, _>>()?;
        let mut jars: Vec<_> = given.iter().chain(&self.host.session.runtime.jars).collect();
        jars.retain(|jar| ["jmh-core", "jopt-simple", "commons-math3"].iter().any(|name| named(jar, name)));
        ensure!(
            jars.iter().any(|jar| named(jar, "jmh-core")),
            "this TornadoVM has no JMH; name the jars of jmh-core, jopt-simple and commons-math3 in --classpath"
        );
        let mut job = with_way(self.job("jmh"), way)
            .with_list("jmhOptions", flags.split(' '))
            .with_list("jmhJars", jars.iter().map(|jar| jar.display()))
            .with("jmhSource", include_str!("../java/jmh/JmhBenchmark.java"));
        job.limit = job.limit.saturating_add(iteration).saturating_mul(warmup.saturating_add(runs));
        self.progress("Measuring with JMH");
        let finished = self.run(job, true)?;
        let report: serde_json::Value = serde_json::from_str(&self.read::<String>(&finished)?)?;
        Vec::deserialize(&report[0]["primaryMetric"]["rawData"][0]).context("JMH reported no times")
    }

    fn progress(&self, message: &str) {
        Labelled(&self.label.borrow(), self.host.observer).progress(message);
    }

    fn job(&self, command: &str) -> Job {
        let Host { device, options, .. } = *self.host;
        let memory = options.device_memory.as_ref().map(|it| format!("-Dtornado.device.memory={}", it.to_uppercase()));
        let device = DeviceOptions { timeout: device.timeout.or(Some(DEFAULT_TIMEOUT)), ..device.clone() };
        let mut job = Job::new("stormglass.BenchJob", memory.as_deref().as_slice(), &device);
        job.is_series = true;
        job.with("command", command)
    }

    fn run(&mut self, mut job: Job, needs_kernel: bool) -> Result<Finished> {
        let (label, host) = (self.label.borrow(), &mut *self.host);
        let observer = &Labelled(&label, host.observer);
        if !needs_kernel {
            return host.session.run(&job, observer);
        }
        if let Some(text) = self.benchmark.split_source.clone().filter(|_| self.is_split) {
            job.rewritten.insert(self.benchmark.harness.files[0].clone(), text);
        }
        host.session.run_kernel(
            &self.benchmark.describe(job, self.size, self.is_checked),
            &self.benchmark.harness,
            host.project,
            observer,
        )
    }

    /// After a fault the worker is replaced, since a driver or a half-made plan may be in any state.
    fn read<T: DeserializeOwned>(&mut self, finished: &Finished) -> Result<T> {
        let mut printed = finished.printed();
        if let Ending::Failure { detail, .. } = &finished.ending {
            printed += detail;
        }
        let fault = match (&finished.ending, DriverError::find(&printed)) {
            (Ending::Failure { obstacle: Obstacle::Javac, detail }, _) => {
                fault(self.host.project.with_build_problem(refusal::by_javac(detail)))
            }
            (ending, Some(error)) if !(error.is_from_build() && matches!(ending, Ending::Failure { .. })) => {
                let limit = error.limit().map(|sentence| format!(". {sentence}")).unwrap_or_default();
                fault(format!("it did not run on the device: {error}{limit}"))
            }
            (Ending::Failure { obstacle, detail }, _) => failure(*obstacle, detail, finished),
            (Ending::Result(value), _) => return T::deserialize(value).context("the worker's reply is malformed"),
            (Ending::Crashed(status), _) => fault(format!("it crashed the JVM ({status})")),
            (Ending::TimedOut(seconds), _) => {
                fault(format!("one run took over {seconds} s; try a smaller --size or a longer --timeout"))
            }
        };
        self.restart();
        Err(fault.into())
    }
}

impl DeviceFacts {
    /// In one work-group.
    pub fn most_threads(&self) -> u64 {
        self.opencl().and_then(|it| it.max_work_group_size().ok()).map_or(self.work_item_sizes[0], |it| it as u64)
    }

    /// The same device as OpenCL knows it, whichever backend TornadoVM uses.
    pub fn opencl(&self) -> Option<stormglass_devices::OpenClDevice> {
        let devices = stormglass_devices::opencl().ok()?;
        devices.into_iter().find(|device| device.name().is_ok_and(|name| name.trim() == self.name))
    }
}

fn fault(reason: String) -> Fault {
    Fault { reason, is_limit: false }
}

fn failure(obstacle: Obstacle, detail: &str, finished: &Finished) -> Fault {
    match (obstacle, finished.phase) {
        _ if detail.contains("TornadoOutOfMemoryException") => {
            fault("its data exceeds TornadoVM's share of the device; raise --device-memory".to_owned())
        }
        (Obstacle::Jmh, _) => fault(format!("JMH failed:\n{}", detail.trim_end())),
        (Obstacle::Inputs, _) => fault(format!("its inputs could not be made: {}", root_cause(detail))),
        (_, Phase::Device) => {
            let (blame, reason) = refusal::explain(detail, &finished.file("device.err"));
            Fault { reason: format!("it did not run on the device: {reason}"), is_limit: blame == Blame::Device }
        }
        _ => fault(format!("it threw {}", root_cause(detail))),
    }
}

fn with_way(job: Job, way: &Way) -> Job {
    match way {
        Way::Kernel => job.with("kind", "kernel"),
        Way::Method(name) => job.with("kind", "method").with("method", name),
        Way::Streams => job.with("kind", "streams"),
        Way::Threads => job.with("kind", "threads"),
        Way::Device => job.with("kind", "device"),
        Way::Resident(sizes, sizing) => {
            let job = job.with("kind", "resident").with("hasGrid", *sizing != Sizing::Properties);
            job.with_list("global", &sizes.global).with_list("local", &sizes.local)
        }
    }
}

impl Check {
    /// A fault if too many values differ, and a note if some do.
    fn judge(&self, outliers: f64) -> Result<Option<String>> {
        let (Some(buffer), Some(first)) = (&self.buffer, &self.first) else { return Ok(None) };
        let share = self.different as f64 / self.values as f64;
        let count = format!("{} of {} values ({})", self.different, self.values, units::percent(share));
        if share <= outliers {
            return Ok(Some(format!("{count} differ from Java's, which `outliers` allows.")));
        }
        let example = format!("{buffer}[{}] is {}, not {}", first.index, first.actual, first.expected);
        Err(Fault::error(format!("wrong results: {count} differ from Java's; {example}")))
    }
}

impl Runner for Jvm<'_, '_> {
    fn announce(&self, subject: &str) {
        let (done, total) = self.host.steps.get();
        let label = format!("{} {} {} {subject}", progress_bar(done, total), self.benchmark.title, self.size);
        self.host.observer.progress(label.trim_end());
        self.label.replace(label.trim_end().to_owned());
    }

    fn advance(&self, done: usize, total: usize) {
        self.host.steps.set((done, total));
    }

    fn select(&mut self, way: &Way) -> Result<FirstRun> {
        if !self.is_open {
            let label = self.label.take();
            self.open(self.size)?;
            self.label.replace(label);
        }
        let finished = self.run(with_way(self.job("select"), way), false)?;
        if matches!(way, Way::Streams | Way::Threads) && (!self.is_split || finished.does_not_compile()) {
            bail!(Fault::limit("the parallel copy of the kernel does not compile"));
        }
        let Selected { first_run, check } = self.read(&finished)?;
        let printed = Printed::read(&first_run.thread_info);
        if way.is_on_device() && first_run.sample.kernel == 0.0 {
            bail!(Fault::error("it did not run on the device, which reports no kernel time"));
        } else if printed.dropped_local_size() {
            bail!(Fault { reason: "the device cannot take its local size".to_owned(), is_limit: *way != Way::Device });
        }
        let mut launch = printed.launches.into_iter().next().unwrap_or_default();
        launch.local.truncate(launch.global.len());
        Ok(FirstRun {
            note: check.judge(self.benchmark.outliers)?,
            elapsed: Duration::from_nanos(first_run.sample.total as u64),
            compile_ns: first_run.compile,
            launch,
        })
    }

    fn sample(&mut self, time: Duration, most: usize) -> Result<Batch> {
        let start = Instant::now();
        let finished = self.run(self.job("sample").with("nanos", time.as_nanos()).with("most", most), false)?;
        Ok(Batch { elapsed: start.elapsed(), ..self.read(&finished)? })
    }
}
