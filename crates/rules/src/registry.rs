//! Every rule.

use crate::{Rule, host, kernel};

/// In order of name within each group.
pub static RULES: &[&Rule] = &[
    // Device code.
    &kernel::float_remainder::FLOAT_REMAINDER,
    &kernel::thrown_exception::THROWN_EXCEPTION,
    // Task graphs.
    &host::argument_not_transferred::ARGUMENT_NOT_TRANSFERRED,
    &host::duplicate_task_id::DUPLICATE_TASK_ID,
    &host::empty_task_graph::EMPTY_TASK_GRAPH,
    &host::graph_changed_after_snapshot::GRAPH_CHANGED_AFTER_SNAPSHOT,
    &host::grid_replaces_loop_bound::GRID_REPLACES_LOOP_BOUND,
    &host::indivisible_local_size::INDIVISIBLE_LOCAL_SIZE,
    &host::missing_grid::MISSING_GRID,
    &host::missing_transfer_to_host::MISSING_TRANSFER_TO_HOST,
    &host::null_argument::NULL_ARGUMENT,
    &host::reassigned_argument::REASSIGNED_ARGUMENT,
    &host::scalar_output::SCALAR_OUTPUT,
    &host::stale_field::STALE_FIELD,
    &host::stale_input::STALE_INPUT,
    &host::task_in_class_initialiser::TASK_IN_CLASS_INITIALISER,
    &host::unknown_grid_key::UNKNOWN_GRID_KEY,
];

pub fn find(name: &str) -> Option<&'static Rule> {
    RULES.iter().copied().find(|rule| rule.name == name)
}
