//! The parts of `cargo xtask bench`, which measures Stormglass itself.

mod keystroke;

use crate::Step;

pub const PARTS: &[Step] = &[("keystroke", keystroke::run)];
