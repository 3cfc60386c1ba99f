//! The parts of `cargo xtask bench`, which measures Stormglass itself.

mod check;
mod cost;
mod device;
mod keystroke;
mod simulator;

use crate::{Step, needs};

pub const PARTS: &[Step] = &[
    ("check", &[], check::run),
    ("device", &[], device::run),
    ("keystroke", needs::PLUGIN, keystroke::run),
    ("playground", needs::BROWSER, crate::playground::bench),
    ("simulator", &[], simulator::run),
];
