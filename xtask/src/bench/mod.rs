//! The parts of `cargo xtask bench`, which measures Stormglass itself.

mod check;
mod cost;
mod device;
mod extremes;
mod keystroke;
mod simulator;

use crate::{Step, needs};

pub const PARTS: &[Step] = &[
    ("check", &[], check::run),
    ("device", &[], device::run),
    ("growth", &[], extremes::growth),
    ("keystroke", needs::PLUGIN, keystroke::run),
    ("limits", &[], extremes::limits),
    ("playground", needs::BROWSER, crate::playground::bench),
    ("simulator", &[], simulator::run),
];
