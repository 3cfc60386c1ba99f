//! What the crate offers its callers, as far as it can be tested without TornadoVM.

mod reports;
mod suite;
