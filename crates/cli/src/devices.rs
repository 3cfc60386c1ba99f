//! `stormglass devices`.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use serde_json::json;
use stormglass_harness::Observer;
use stormglass_protocol::Device;

use crate::Outcome;
use crate::device::{DeviceArgs, Setup, StatusLine};
use crate::output::{self, Format};

#[derive(clap::Args)]
pub struct Args {
    /// Show this device's properties
    #[arg(value_name = "B:D")]
    index: Option<String>,
    /// Print only this property, such as max-work-group-size
    property: Option<String>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    device: DeviceArgs,
}

/// Every device, or only the one asked for, with all of its properties or only one.
pub fn list(
    setup: &mut Setup,
    index: Option<&str>,
    property: Option<&str>,
    observer: &dyn Observer,
) -> Result<Vec<Device>> {
    let mut devices = stormglass_harness::devices(&setup.options, &mut setup.project, observer)?;
    if let Some(index) = index {
        devices = vec![stormglass_devices::choose(&devices, index)?.clone()];
    }
    if let Some(name) = property {
        for device in &mut devices {
            device.properties = vec![stormglass_devices::property(device, name)?.clone()];
        }
    }
    Ok(devices)
}

pub fn run(args: &Args) -> Result<Outcome> {
    let mut setup = Setup::of_folder(Path::new("."), args.device.options())?;
    let devices = list(&mut setup, args.index.as_deref(), args.property.as_deref(), &StatusLine)?;
    let out = &mut anstream::stdout().lock();
    if args.format == Format::Json {
        output::json(out, &json!({ "version": stormglass_protocol::VERSION, "devices": devices }))?;
    } else if args.property.is_some() {
        writeln!(out, "{}", devices[0].properties[0].value)?;
    } else {
        for device in &devices {
            let value = |name| stormglass_devices::property(device, name).map_or("", |it| &it.value);
            let default = if device.is_default { "  (default)" } else { "" };
            writeln!(out, "{}  {}  [{}, {}]{default}", device.index, device.name, value("backend"), value("type"))?;
            for property in device.properties.iter().filter(|_| args.index.is_some()) {
                writeln!(out, "  {:20} {}", property.name, property.value)?;
            }
        }
    }
    Ok(Outcome::Passed)
}
