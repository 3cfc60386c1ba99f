//! The parts of `cargo xtask bench`, which measures Stormglass itself.

mod check;
mod device;
mod keystroke;
mod simulator;

use crate::Step;

pub const PARTS: &[Step] = &[
    ("check", check::run),
    ("device", device::run),
    ("keystroke", keystroke::run),
    ("playground", crate::playground::bench),
    ("simulator", simulator::run),
];
