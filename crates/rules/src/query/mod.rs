//! Questions that several rules ask about device code.

pub(crate) mod arguments;
pub(crate) mod branches;
pub(crate) mod choices;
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
pub(crate) mod signs;
pub(crate) mod size;
pub(crate) mod types;
mod unused;
