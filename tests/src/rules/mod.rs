//! Each rule's findings, with the near misses that must stay quiet.

mod applications;
mod arithmetic;
mod control_flow;
mod java_features;
mod parallel;
mod signatures;
mod targets;
mod task_graphs;
