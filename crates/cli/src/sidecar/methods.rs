//! The sidecar's methods. Each takes its command's flags as params and answers with that command's JSON.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};
use stormglass_protocol::VERSION;

use super::Call;
use crate::device::{Sessions, Setup};
use crate::project::ProjectArgs;
use crate::testing::{Place, Request};

pub type Method = fn(&Call) -> Result<Value>;

pub const METHODS: &[(&str, Method)] = &[
    ("bench", crate::bench::serve),
    ("buffer", buffer),
    ("check", |call| Ok(json!(call.params::<ProjectArgs>()?.load()?.check()?))),
    ("devices", devices),
    ("doctor", doctor),
    ("explain", explain),
    ("harness", harness),
    ("kernels", kernels),
    ("test", test),
    ("tune", crate::tune::serve),
];

pub fn initialize(call: &Call) -> Result<Value> {
    #[derive(Deserialize)]
    struct Params {
        version: u32,
    }
    let (theirs, release) = (call.params::<Params>()?.version, env!("CARGO_PKG_VERSION"));
    ensure!(theirs == VERSION, "Stormglass {release} speaks version {VERSION} of the protocol, not {theirs}");
    Ok(json!({ "version": VERSION, "stormglass": release, "methods": Vec::from_iter(METHODS.iter().map(|it| it.0)) }))
}

fn kernels(call: &Call) -> Result<Value> {
    let workspace = call.params::<ProjectArgs>()?.load()?;
    Ok(crate::kernels::json(&workspace.kernels()?, &workspace.problems()?))
}

fn explain(call: &Call) -> Result<Value> {
    #[derive(Deserialize)]
    struct Params {
        rule: Option<String>,
    }
    Ok(json!({ "version": VERSION, "rules": crate::explain::pages(call.params::<Params>()?.rule.as_deref())? }))
}

fn test(call: &Call) -> Result<Value> {
    #[derive(Deserialize)]
    struct Params {
        #[serde(default)]
        on: Place,
    }
    let (Params { on }, project) = (call.params()?, call.params::<ProjectArgs>()?);
    let (options, device) = (call.params()?, call.params()?);
    let request = Request { workspace: &project.load_for(&device)?, paths: &project.paths, on, options, device };
    Ok(json!(match on {
        Place::Simulator => request.run(&mut Sessions::default(), call)?,
        Place::Auto | Place::Device => request.run(&mut *call.sessions()?, call)?,
    }))
}

fn harness(call: &Call) -> Result<Value> {
    Ok(json!(crate::harness::files(&call.params()?, &call.params()?, call.params()?)?))
}

fn setup(call: &Call) -> Result<Setup> {
    #[derive(Deserialize)]
    struct Params {
        path: Option<PathBuf>,
    }
    Setup::of_folder(&call.params::<Params>()?.path.unwrap_or_else(|| ".".into()), call.params()?)
}

fn devices(call: &Call) -> Result<Value> {
    #[derive(Deserialize)]
    struct Params {
        index: Option<String>,
        property: Option<String>,
    }
    let Params { index, property } = call.params()?;
    let devices = crate::devices::list(&mut setup(call)?, index.as_deref(), property.as_deref(), call)?;
    Ok(json!({ "version": VERSION, "devices": devices }))
}

fn doctor(call: &Call) -> Result<Value> {
    #[derive(Deserialize)]
    struct Params {
        #[serde(default)]
        quick: bool,
    }
    let (Params { quick }, mut setup) = (call.params()?, setup(call)?);
    let checks = stormglass_harness::diagnose(&setup.options, &mut setup.project, !quick, call)?;
    Ok(json!({ "version": VERSION, "checks": checks }))
}

fn buffer(call: &Call) -> Result<Value> {
    #[derive(Deserialize)]
    struct Params {
        run: u32,
        name: String,
        #[serde(default)]
        start: u64,
        count: Option<u64>,
    }
    let Params { run, name, start, count } = call.params()?;
    Ok(json!({ "version": VERSION, "values": call.server.runs.read_buffer(run, &name, start, count.unwrap_or(100))? }))
}
