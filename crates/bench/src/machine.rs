//! The processor, as far as the system tells without being asked to run anything. Only Linux tells its cache.

use std::{env, fs};

pub fn processor() -> String {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = info.lines().find_map(|line| Some(line.strip_prefix("model name")?.split_once(':')?.1.trim()));
    model.unwrap_or(env::consts::ARCH).to_owned()
}

pub fn processor_cache_bytes() -> Option<u64> {
    let size = |index| fs::read_to_string(format!("/sys/devices/system/cpu/cpu0/cache/index{index}/size")).ok();
    (0..8).filter_map(|index| size(index)?.trim().strip_suffix('K')?.parse::<u64>().ok()).max().map(|kib| kib << 10)
}
