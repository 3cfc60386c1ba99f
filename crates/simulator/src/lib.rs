//! Runs a kernel's IR as a device would, on inputs that it infers, and finds the hazards that a device survives by luck.

pub mod half;
pub mod recipe;
