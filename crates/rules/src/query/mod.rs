//! Questions that several rules ask about device code.

pub(crate) mod arguments;
pub(crate) mod branches;
pub(crate) mod choices;
mod compared;
pub(crate) mod dispatch;
pub(crate) mod exits;
pub(crate) mod filling;
pub(crate) mod inlined;
pub(crate) mod launch;
pub(crate) mod loops;
pub(crate) mod merges;
pub(crate) mod paths;
pub(crate) mod reduction;
pub(crate) mod selection;
mod sentinels;
pub(crate) mod signs;
pub(crate) mod size;
mod totals;
mod trips;
pub(crate) mod types;
mod unused;
