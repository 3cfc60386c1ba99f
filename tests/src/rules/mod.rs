//! Each rule's findings, with the near misses that must stay quiet.

mod arithmetic;
mod task_graphs;
