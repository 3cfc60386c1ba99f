//! Rules about code that runs on a device.

pub(crate) mod float_remainder;
pub(crate) mod thrown_exception;
