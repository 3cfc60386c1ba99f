//! Keeps one worker warm, replaces it when it can no longer be trusted, and gives it jobs.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf, absolute};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use stormglass_codegen::Harness;
use stormglass_protocol::DeviceOptions;
use stormglass_semantics::Style;
use tempfile::TempDir;

use crate::worker::Worker;
use crate::{Ending, Finished, Observer, Obstacle, Phase, Project, Runs, Runtime, build_tool, cache, output};

const DEFAULT_TIMEOUT: u32 = 30;

/// Its message lists the devices that there are.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct NoSuchDevice(String);

/// A request to the worker.
#[derive(Clone, Debug)]
pub struct Job {
    /// For the JVM. A worker that was started with others is replaced.
    pub flags: Vec<String>,
    /// For each phase of the job.
    pub limit: Duration,
    /// It needs what earlier jobs left in the worker, so only the caller may retire that.
    pub is_series: bool,
    /// Text to compile in the place of some files, by their paths.
    pub rewritten: BTreeMap<String, String>,
    settings: Vec<(String, String)>,
}

impl Job {
    /// The handler is a Java class that implements `Job.Handler`.
    pub fn new(handler: &str, flags: &[&str], options: &DeviceOptions) -> Job {
        let limit = Duration::from_secs(options.timeout.unwrap_or(DEFAULT_TIMEOUT).into());
        let flags = flags.iter().map(|&it| it.to_owned()).collect();
        let job = Job { flags, limit, is_series: false, rewritten: BTreeMap::new(), settings: Vec::new() };
        job.with("handler", handler).with("device", options.device.as_deref().unwrap_or(stormglass_devices::DEFAULT))
    }

    /// A setting for Java's `Job.text` or `Job.number`.
    pub fn with(mut self, key: &str, value: impl Display) -> Job {
        self.settings.push((key.to_owned(), value.to_string()));
        self
    }

    /// A setting for Java's `Job.list`.
    pub fn with_list(self, key: &str, values: impl IntoIterator<Item = impl Display>) -> Job {
        self.with(key, values.into_iter().map(|value| format!("{value}\n")).collect::<String>())
    }
}

/// The text of a Java properties file.
pub(crate) fn properties(pairs: &[(String, String)]) -> String {
    let escape = |text: &str| {
        let escapes = [("\\", "\\\\"), ("\n", "\\n"), ("\r", "\\r"), (" ", "\\ "), ("=", "\\="), (":", "\\:")];
        escapes.iter().fold(text.to_owned(), |text, (plain, escaped)| text.replace(plain, escaped))
    };
    pairs.iter().map(|(key, value)| format!("{}={}\n", escape(key), escape(value))).collect()
}

pub struct Session {
    pub runtime: Runtime,
    // The worker must end before its folder is removed, and fields are dropped in order.
    worker: Option<Worker>,
    pub(crate) runs: Runs,
    /// A digest of the sources and libraries that the compiled classes came from.
    revision: String,
    pub(crate) scratch: TempDir,
}

impl Session {
    pub fn new(runtime: Runtime, runs: Runs) -> Result<Session> {
        let scratch =
            tempfile::Builder::new().prefix("stormglass-").tempdir().context("cannot make a temporary folder")?;
        Ok(Session { runtime, worker: None, runs, revision: String::new(), scratch })
    }

    /// Starts a worker if none with these flags is alive. It goes on starting while the caller does other work.
    pub fn warm_up(&mut self, flags: &[impl AsRef<str>], observer: &dyn Observer) -> Result<()> {
        let flags: Vec<String> = flags.iter().map(|flag| flag.as_ref().to_owned()).collect();
        self.worker.take_if(|worker| worker.flags != flags || worker.is_spent());
        if self.worker.is_none() {
            self.worker = Some(Worker::start(&self.runtime, &flags, self.scratch.path(), observer)?);
        }
        Ok(())
    }

    /// Ends the worker, with every process that it started. The next job gets a fresh one.
    pub fn retire(&mut self) {
        self.worker = None;
    }

    /// Runs a job that needs no kernel. A TornadoVM that does not start, or an unknown device, is an error.
    pub fn run(&mut self, job: &Job, observer: &dyn Observer) -> Result<Finished> {
        self.run_with_file(job, None, observer)
    }

    /// Runs a job whose handler gets the kernel from `Job.subject()`.
    pub fn run_kernel(
        &mut self,
        job: &Job,
        harness: &Harness,
        project: &mut Project,
        observer: &dyn Observer,
    ) -> Result<Finished> {
        let file = (format!("{}.java", harness.class_name), harness.source());
        for (name, bytes) in harness.data_files() {
            fs::write(self.scratch.path().join(name), bytes)?;
        }
        loop {
            let job = self.with_sources(job.clone().with("harness", &harness.class_name), harness, project)?;
            let finished = self.run_with_file(&job, Some(&file), observer)?;
            if finished.does_not_compile()
                && project.ask_build_tool(build_tool::nearest(&absolute(&harness.files[0])?), observer)?
            {
                continue;
            }
            let has_run = !matches!(&finished.ending, Ending::Failure { obstacle: Obstacle::Javac, .. });
            // A reduction sets a flag in TornadoVM's compiler that is never reset, and that miscompiles later kernels.
            if harness.traits.style == Style::Reduce && has_run && !job.is_series {
                self.retire();
            }
            return Ok(finished);
        }
    }

    fn with_sources(&mut self, job: Job, harness: &Harness, project: &Project) -> Result<Job> {
        let files = harness.files.iter().map(absolute).collect::<Result<Vec<_>, _>>()?;
        let (index, sources) = project.index(&files[0]);
        // The API that runs must be the one that is compiled against. The SDK's other libraries only fill gaps.
        let api = self.runtime.api();
        let classpath: Vec<&PathBuf> = api.iter().chain(&project.classpath).chain(&self.runtime.jars).collect();
        let libraries = cache::digest(classpath.iter().map(|entry| cache::stamp(entry)).collect::<Vec<_>>());

        let compiled = self.scratch.path().join("classes");
        let revision = cache::digest((sources, &libraries));
        if revision != self.revision {
            fs::remove_dir_all(&compiled).ok();
            self.revision = revision;
        }
        fs::create_dir_all(&compiled)?;
        let setup = harness.choices.setup.as_deref().and_then(|method| project.file_of(method));
        let mut chosen = files.clone();
        chosen.extend(setup.map(Path::to_owned).filter(|file| !files.contains(file)));
        let lines = |(path, first, last): &(String, _, _)| Ok(format!("{first} {last} {}", absolute(path)?.display()));
        let needed = harness.methods.iter().map(lines).collect::<Result<Vec<String>>>()?;
        for (path, text) in &job.rewritten {
            let path = absolute(path)?;
            let copy = self.scratch.path().join(cache::digest(text)).join(path.file_name().unwrap_or_default());
            fs::create_dir_all(copy.with_file_name(""))?;
            fs::write(&copy, text)?;
            chosen.retain(|file| *file != path);
            chosen.push(copy);
        }
        let classes = compiled.join(cache::digest((&self.revision, &chosen)));
        let job = project.unsaved().fold(job, |job, (path, text)| job.with(&cache::digest(path), text));
        Ok(job
            .with_list(
                "unsaved",
                project.unsaved().map(|(path, _)| format!("{} {}", cache::digest(path), path.display())),
            )
            .with_list("compile", chosen.iter().map(|file| file.display()))
            .with_list("sources", index)
            .with_list("needed", needed)
            .with_list("classpath", classpath.iter().map(|entry| entry.display()))
            .with_list("api", api.iter().map(|entry| entry.display()))
            .with("classpathRevision", libraries)
            .with("classes", classes.display()))
    }

    fn run_with_file(
        &mut self,
        job: &Job,
        file: Option<&(String, String)>,
        observer: &dyn Observer,
    ) -> Result<Finished> {
        let (number, folder) = self.runs.add(self.scratch.path());
        fs::create_dir_all(&folder)?;
        fs::write(folder.join("job.properties"), properties(&job.settings))?;
        file.map_or(Ok(()), |(name, text)| fs::write(folder.join(name), text))?;

        if !job.is_series || self.worker.is_none() {
            self.warm_up(&job.flags, observer)?;
        }
        let mut worker = self.worker.take().context("the worker has just been started")?;
        let finished = worker.run(number, folder, job.limit, observer)?;
        match &finished.ending {
            Ending::Failure { obstacle: Obstacle::Start, detail } => {
                let (cause, printed) = (output::root_cause(&output::plain(detail)), complaints(&finished));
                if detail.contains("No OpenCL platforms") || printed.contains("clGetPlatformIDs") {
                    bail!(
                        "TornadoVM found no OpenCL platform; install the OpenCL driver for your GPU, or PoCL for the CPU"
                    );
                }
                bail!("TornadoVM did not start: {cause}{printed}")
            }
            Ending::Failure { obstacle: Obstacle::Device, detail } => bail!(NoSuchDevice(detail.clone())),
            Ending::Crashed(status) if finished.phase == Phase::Start => {
                bail!("the JVM did not start ({status}):{}", complaints(&finished))
            }
            Ending::Result(_) | Ending::Failure { .. } => self.worker = Some(worker),
            Ending::Crashed(_) | Ending::TimedOut(_) => {}
        }
        Ok(finished)
    }
}

/// What a worker printed while it started, without stack frames and the warnings that the JVM gives in every run.
fn complaints(finished: &Finished) -> String {
    let logs = ["javac.out", "javac.err", "start.out", "start.err"].map(|name| finished.file(name));
    let printed = finished.printed() + &logs.concat();
    let is_noise =
        |line: &str| line.trim().is_empty() || ["WARNING: ", "\tat ", "\t... "].iter().any(|it| line.starts_with(it));
    let lines = printed.lines().filter(|line| !is_noise(line));
    lines.take(20).map(|line| format!("\n{line}")).collect()
}
