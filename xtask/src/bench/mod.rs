//! The parts of `cargo xtask bench`, which measures Stormglass itself.

use crate::Step;

pub const PARTS: &[Step] = &[];
