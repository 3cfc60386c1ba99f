//! What `bench` and `tune` share: choosing kernels, of a project or of the built-in suite, and Ctrl-C.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use stormglass_bench::{Benchmark, Host, JAVA_CLASSES, suite};
use stormglass_harness::{Cancelled, Observer, Runs, Runtime, Session};
use stormglass_protocol::{BenchOptions, DeviceOptions, Skipped};

use crate::device::{DeviceArgs, Setup, StatusLine};
use crate::project::ProjectArgs;
use crate::sidecar::Call;

#[derive(clap::Args)]
pub struct MeasureArgs {
    /// Java files and folders, or keys of the built-in suite such as mxm [default: .]
    #[arg(value_name = "PATH|KEY")]
    paths: Vec<PathBuf>,
    /// Another folder of the project's sources, read only to resolve names
    #[arg(long, value_name = "DIR")]
    sources: Vec<PathBuf>,
    /// Only this kernel
    #[arg(long, value_name = "CLASS.METHOD")]
    kernel: Option<String>,
    /// Every benchmark of the built-in suite
    #[arg(long)]
    suite: bool,
    /// The sizes to measure [default: one that keeps a device busy]
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    size: Vec<i64>,
    #[command(flatten)]
    device: DeviceArgs,
    /// How much of the device's memory TornadoVM may use, such as 8GB [default: 4GB]
    #[arg(long, value_name = "SIZE")]
    device_memory: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Request {
    paths: Vec<PathBuf>,
    sources: Vec<PathBuf>,
    kernel: Option<String>,
    suite: bool,
    #[serde(flatten)]
    device: DeviceOptions,
    #[serde(flatten)]
    pub options: BenchOptions,
}

impl MeasureArgs {
    /// The options are those that only one of the commands has.
    pub fn request(&self, options: BenchOptions) -> Request {
        Request {
            paths: self.paths.clone(),
            sources: self.sources.clone(),
            kernel: self.kernel.clone(),
            suite: self.suite,
            device: self.device.options(),
            options: BenchOptions { sizes: self.size.clone(), device_memory: self.device_memory.clone(), ..options },
        }
    }
}

/// Measures one project's kernels. It is also told of those that cannot be run.
pub type Work<'a> = dyn FnMut(&mut Host<'_>, &[Benchmark], Vec<Skipped>) -> Result<()> + 'a;

impl Request {
    /// Does the work for the user's project and for the suite, as far as each is named. A key beats a folder.
    pub fn run(&self, observer: &dyn Observer, work: &mut Work<'_>) -> Result<()> {
        validate(&self.options)?;
        let (mut paths, mut keyed) = (Vec::new(), Vec::from_iter(suite::KERNELS.iter().filter(|_| self.suite)));
        for path in &self.paths {
            match suite::KERNELS.iter().find(|(key, _)| path.as_os_str() == *key) {
                Some(entry) => keyed.extend((!keyed.contains(&entry)).then_some(entry)),
                None if path.exists() => paths.push(path.clone()),
                None => bail!("`{}` is neither a path nor a benchmark: {}", path.display(), keys()),
            }
        }
        ensure!(self.kernel.is_none() || keyed.is_empty(), "--kernel chooses among your own kernels, not the suite's");
        if keyed.is_empty() && paths.is_empty() {
            paths.push(".".into());
        }
        if !paths.is_empty() {
            let project = ProjectArgs { paths, sources: self.sources.clone(), ..ProjectArgs::default() };
            self.run_on(&project, self.device.clone(), &[(None, self.kernel.as_deref())], observer, work)?;
        }
        if !keyed.is_empty() {
            let folder = suite::unpack()?;
            let project = ProjectArgs { paths: vec![folder.path().to_owned()], ..ProjectArgs::default() };
            // The `[device]` settings of the current folder's project apply to the suite too.
            let device = ProjectArgs::settings_around(".".as_ref())?.device_options(self.device.clone())?;
            let chosen: Vec<_> = keyed.iter().map(|(key, kernel)| (Some(*key), Some(*kernel))).collect();
            self.run_on(&project, device, &chosen, observer, work)?;
        }
        Ok(())
    }

    /// Each choice is a title and the name of a kernel, if it has them.
    fn run_on(
        &self,
        project: &ProjectArgs,
        device: DeviceOptions,
        choices: &[(Option<&str>, Option<&str>)],
        observer: &dyn Observer,
        work: &mut Work<'_>,
    ) -> Result<()> {
        let workspace = project.load()?;
        crate::output::warn_of(&workspace.problems()?);
        let mut kernels = Vec::new();
        for &(title, name) in choices {
            kernels.extend(workspace.kernels_named(name)?.into_iter().map(|kernel| (title, kernel)));
        }
        ensure!(!kernels.is_empty(), "there is no kernel here; name a Java file, or one of the benchmarks {}", keys());
        let mut setup = Setup::new(&workspace, &project.paths, device)?;
        let mut runtime = Runtime::find(&setup.options, &mut setup.project, observer)?
            .with_context(|| format!("measuring needs TornadoVM, but {}", setup.no_tornadovm()))?;
        runtime.classes.extend(JAVA_CLASSES);

        let (mut benchmarks, mut skipped) = (Vec::new(), Vec::new());
        for (title, kernel) in kernels {
            ensure!(!observer.is_cancelled(), Cancelled);
            observer.progress(&format!("Inferring the inputs of {}", kernel.name));
            match Benchmark::new(&workspace, kernel, title, &self.options)? {
                Ok(benchmark) => benchmarks.push(benchmark),
                Err(reason) => skipped.push(Skipped { kernel: kernel.name.clone(), variant: None, reason }),
            }
        }
        let (session, project) = (Session::new(runtime, Runs::default())?, &mut setup.project);
        work(
            &mut Host { session, project, device: &setup.options, options: &self.options, observer },
            &benchmarks,
            skipped,
        )
    }

    /// As [`Request::run`], once no other request is using the device.
    pub fn serve(&self, call: &Call, work: &mut Work<'_>) -> Result<()> {
        let _turn = call.sessions()?;
        self.run(call, work)
    }
}

fn keys() -> String {
    suite::KERNELS.map(|(key, _)| key).join(", ")
}

fn validate(options: &BenchOptions) -> Result<()> {
    let is_size = |size: &i64| (1..=i32::MAX.into()).contains(size);
    ensure!(options.sizes.iter().all(is_size), "a size must be from 1 to {}", i32::MAX);
    ensure!(options.runs != Some(0), "there must be at least 1 run");
    let is_limit = |seconds| (0.01..=86_400.0).contains(&seconds);
    ensure!(options.time_limit.is_none_or(is_limit), "the time limit must be from 0.01 to 86400 seconds");
    if let Some(memory) = &options.device_memory {
        let amount = ["MB", "GB"].iter().find_map(|unit| memory.to_uppercase().strip_suffix(unit)?.parse::<u32>().ok());
        ensure!(amount.is_some_and(|it| it > 0), "`{memory}` is not an amount of memory, such as 512MB or 8GB");
    }
    Ok(())
}

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Shows progress, and turns Ctrl-C into a cancel, so that what has been measured is still reported.
pub struct Terminal(pub StatusLine);

impl Terminal {
    pub fn new() -> Result<Terminal> {
        ctrlc::set_handler(|| IS_INTERRUPTED.store(true, Ordering::Relaxed))?;
        Ok(Terminal(StatusLine))
    }
}

impl Observer for Terminal {
    fn progress(&self, message: &str) {
        self.0.progress(message);
    }

    fn is_cancelled(&self) -> bool {
        IS_INTERRUPTED.load(Ordering::Relaxed)
    }
}
