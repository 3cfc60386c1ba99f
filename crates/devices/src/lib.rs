//! OpenCL devices, their properties and peak rates. OpenCL is loaded on first use, so the binary starts without it.

mod peak;

use std::cmp::Reverse;

use anyhow::{Result, anyhow};
pub use opencl3::device::Device as OpenClDevice;
use opencl3::device::{CL_DEVICE_TYPE_ACCELERATOR, CL_DEVICE_TYPE_ALL, CL_DEVICE_TYPE_CPU, CL_DEVICE_TYPE_GPU};
use opencl3::platform::{Platform, get_platforms};
use stormglass_protocol::{Device, Property};

pub use self::peak::peaks;

/// The device that TornadoVM uses unless it is told otherwise.
pub const DEFAULT: &str = "0:0";

const KINDS: [(u64, &str); 3] =
    [(CL_DEVICE_TYPE_GPU, "gpu"), (CL_DEVICE_TYPE_CPU, "cpu"), (CL_DEVICE_TYPE_ACCELERATOR, "accelerator")];

/// In the order of TornadoVM's OpenCL backend: GPUs, CPUs, then others, and larger work-groups first within a kind.
pub fn opencl() -> Result<Vec<OpenClDevice>> {
    let help = "install the OpenCL driver of your GPU, or PoCL for the CPU";
    let platforms = get_platforms().map_err(|error| anyhow!("OpenCL is not available ({error}); {help}"))?;
    // A platform without devices reports an error.
    let ids = platforms.iter().flat_map(|platform| platform.get_devices(CL_DEVICE_TYPE_ALL).unwrap_or_default());
    let mut devices: Vec<OpenClDevice> = ids.map(OpenClDevice::new).collect();
    anyhow::ensure!(!devices.is_empty(), "OpenCL has no devices; {help}");
    devices.sort_by_key(|device| (kind(device).unwrap_or(KINDS.len()), Reverse(device.max_work_group_size().ok())));
    Ok(devices)
}

/// The OpenCL devices, numbered as on an SDK whose first backend is OpenCL.
pub fn list() -> Result<Vec<Device>> {
    let describe = |(position, device): (usize, &OpenClDevice)| {
        let name = device.name().unwrap_or_default().trim().to_owned();
        Device { index: format!("0:{position}"), name, is_default: position == 0, properties: properties(device) }
    };
    Ok(opencl()?.iter().enumerate().map(describe).collect())
}

fn kind(device: &OpenClDevice) -> Option<usize> {
    KINDS.iter().position(|(bit, _)| device.dev_type().is_ok_and(|bits| bits & bit != 0))
}

/// Those that the driver does not report are left out.
fn properties(device: &OpenClDevice) -> Vec<Property> {
    fn text<T: ToString>(value: opencl3::Result<T>) -> Option<String> {
        value.ok().map(|value| value.to_string().trim().to_owned())
    }
    let extensions = device.extensions().unwrap_or_default();
    let extensions: Vec<&str> = extensions.split_whitespace().collect();
    let has = |extension| Some(extensions.contains(&extension).to_string());
    let sizes = |sizes: Vec<usize>| sizes.iter().map(usize::to_string).collect::<Vec<_>>().join(" ");
    let all = [
        ("backend", Some("opencl".to_owned())),
        ("type", Some(kind(device).map_or("custom", |at| KINDS[at].1).to_owned())),
        ("vendor", text(device.vendor())),
        ("platform", text(device.platform().and_then(|id| Platform::new(id).name()))),
        ("driver", text(device.driver_version())),
        ("opencl-version", text(device.version())),
        ("opencl-c-version", text(device.opencl_c_version())),
        ("compute-units", text(device.max_compute_units())),
        ("clock-mhz", text(device.max_clock_frequency())),
        ("global-memory", text(device.global_mem_size())),
        ("cache-memory", text(device.global_mem_cache_size())),
        ("local-memory", text(device.local_mem_size())),
        ("constant-memory", text(device.max_constant_buffer_size())),
        ("max-allocation", text(device.max_mem_alloc_size())),
        ("unified-memory", text(device.host_unified_memory())),
        ("max-work-group-size", text(device.max_work_group_size())),
        ("max-work-item-sizes", text(device.max_work_item_sizes().map(sizes))),
        ("fp16", has("cl_khr_fp16")),
        ("fp64", has("cl_khr_fp64")),
        ("int32-atomics", has("cl_khr_global_int32_base_atomics")),
        ("int64-atomics", has("cl_khr_int64_base_atomics")),
        ("extensions", Some(extensions.join(" "))),
    ];
    all.into_iter().filter_map(|(name, value)| Some(Property { name: name.to_owned(), value: value? })).collect()
}

/// The error lists the valid numbers.
pub fn choose<'a>(devices: &'a [Device], index: &str) -> Result<&'a Device> {
    devices.iter().find(|device| device.index == index).ok_or_else(|| {
        let choices: Vec<String> = devices.iter().map(|it| format!("{} ({})", it.index, it.name)).collect();
        anyhow!("there is no device {index}; choose from {}", choices.join(", "))
    })
}

/// Case does not matter, nor `_` for `-`. The error lists the valid names.
pub fn property<'a>(device: &'a Device, name: &str) -> Result<&'a Property> {
    let wanted = name.to_lowercase().replace('_', "-");
    device.properties.iter().find(|property| property.name == wanted).ok_or_else(|| {
        let choices: Vec<&str> = device.properties.iter().map(|it| it.name.as_str()).collect();
        anyhow!("device {} has no property `{name}`; choose from {}", device.index, choices.join(", "))
    })
}
