//! Says what is missing or mismatched in the set-up, and how to mend it.

use anyhow::{Result, bail};
use stormglass_protocol::{DeviceOptions, Diagnosis};

use crate::runtime::Installation;
use crate::{Cancelled, HOW_TO_INSTALL, NO_TORNADOVM, Observer, Project, Runs, Runtime, Session};

#[derive(Default)]
struct Report(Vec<Diagnosis>);

impl Report {
    fn add(&mut self, subject: &str, ok: bool, message: impl ToString, help: Option<&str>) {
        let (subject, help) = (subject.to_owned(), help.map(str::to_owned));
        self.0.push(Diagnosis { subject, ok, message: message.to_string(), help });
    }

    /// Notes a step that failed.
    fn check<T>(&mut self, subject: &str, step: Result<T>, help: &str) -> Result<Option<T>> {
        match step {
            Err(error) if error.is::<Cancelled>() => bail!(error),
            Err(error) => self.add(subject, false, format!("{error:#}"), Some(help)),
            Ok(value) => return Ok(Some(value)),
        }
        Ok(None)
    }
}

/// With `starts_worker`, TornadoVM is really started and asked for its devices. Without, only files are read.
pub fn diagnose(
    options: &DeviceOptions,
    project: &mut Project,
    starts_worker: bool,
    observer: &dyn Observer,
) -> Result<Vec<Diagnosis>> {
    let mut report = Report::default();
    let runtime = check_runtime(&mut report, options, project, observer)?;
    if starts_worker {
        check_devices(&mut report, runtime, options, observer)?;
        check_project(&mut report, project);
    }
    Ok(report.0)
}

fn check_runtime(
    report: &mut Report,
    options: &DeviceOptions,
    project: &mut Project,
    observer: &dyn Observer,
) -> Result<Option<Runtime>> {
    let found = Installation::find(options, project, observer);
    let found = found.and_then(|found| found.ok_or_else(|| anyhow::anyhow!(NO_TORNADOVM)));
    let Some(installation) = report.check("tornadovm", found, HOW_TO_INSTALL)? else { return Ok(None) };
    let version = installation.version;
    let place = match &installation.sdk {
        Some(sdk) => format!("({}) in {}, from {}", sdk.backends.join(", "), sdk.home.display(), sdk.origin),
        None => "on the project's class path".to_owned(),
    };
    let mismatch = project.tornadovm.filter(|declared| declared.number != version.number);
    let help =
        mismatch.map(|it| format!("the project declares {it}; install that version to test what it will run on"));
    report.add("tornadovm", true, format!("TornadoVM {version} {place}"), help.as_deref());

    let help = format!("install {}, and set JAVA_HOME or --java-home to it", installation.requirement());
    let runtime = report.check("jdk", installation.with_jdk(options), &help)?;
    runtime.iter().for_each(|runtime| report.add("jdk", true, &runtime.jdk, None));
    Ok(runtime)
}

fn check_devices(
    report: &mut Report,
    runtime: Option<Runtime>,
    options: &DeviceOptions,
    observer: &dyn Observer,
) -> Result<()> {
    let help = "check that the driver for the SDK's backend is installed; `tornado --devices` must work";
    let devices = match runtime {
        Some(runtime) => {
            let listed =
                Session::new(runtime, Runs::default()).and_then(|mut session| session.devices(options, observer));
            let Some(listed) = report.check("worker", listed, help)? else { return Ok(()) };
            report.add("worker", true, "TornadoVM starts", None);
            listed.into_iter().map(|device| (device.index, device.name)).collect()
        }
        None => {
            let listed = report.check("device", stormglass_devices::list(), help)?;
            let Some(listed) = listed else { return Ok(()) };
            listed.into_iter().map(|device| (device.index, device.name)).collect::<Vec<_>>()
        }
    };
    let wanted = options.device.as_deref().unwrap_or(stormglass_devices::DEFAULT);
    match devices.iter().find(|(index, _)| index == wanted) {
        Some((index, name)) => report.add("device", true, format!("{index} {name}"), None),
        None => {
            report.add("device", false, format!("there is no device {wanted}"), Some("`stormglass devices` lists them"))
        }
    }
    Ok(())
}

fn check_project(report: &mut Report, project: &Project) {
    let missing: Vec<String> =
        project.classpath.iter().filter(|it| !it.exists()).map(|it| it.display().to_string()).collect();
    if let Some(problem) = &project.build_problem {
        report.add("project", false, problem, Some("mend the build, or name the libraries with --classpath"));
    } else if !missing.is_empty() {
        report.add("project", false, format!("not found: {}", missing.join(", ")), Some("correct the class path"));
    } else if !project.classpath.is_empty() {
        report.add("project", true, format!("{} entries on the class path", project.classpath.len()), None);
    } else if let Some(file) = project.build_file() {
        report.add("project", true, format!("libraries will come from {}, if any are needed", file.display()), None);
    } else {
        report.add("project", true, "there is no build file, so any libraries must be named with --classpath", None);
    }
}
