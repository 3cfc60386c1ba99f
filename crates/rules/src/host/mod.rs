//! Rules about the host code that builds and executes task graphs. They read the traces of `stormglass_graphs`.

pub(crate) mod argument_not_transferred;
pub(crate) mod array_after_reduction;
pub(crate) mod batched_choice;
pub(crate) mod consumed_buffer;
pub(crate) mod duplicate_task_id;
pub(crate) mod empty_task_graph;
pub(crate) mod graph_changed_after_snapshot;
pub(crate) mod grid_replaces_loop_bound;
pub(crate) mod indivisible_local_size;
pub(crate) mod missing_grid;
pub(crate) mod missing_transfer_to_host;
pub(crate) mod null_argument;
pub(crate) mod oversized_graph;
pub(crate) mod overwritten_result;
mod purpose;
pub(crate) mod reassigned_argument;
pub(crate) mod scalar_output;
pub(crate) mod stale_field;
pub(crate) mod stale_input;
mod stranded;
pub(crate) mod task_in_class_initialiser;
mod transfer_fix;
pub(crate) mod uncleared_accumulator;
pub(crate) mod unknown_grid_key;
pub(crate) mod unselected_graph;
pub(crate) mod unwritten_input;

use stormglass_graphs::{Access, Argument, EventKind, Execution, Task, Touch, Trace, TransferKind, Value};
use stormglass_semantics::{Program, Span};

#[derive(Clone, Copy)]
pub(crate) struct Host<'a> {
    pub(crate) program: &'a Program,
    pub(crate) trace: &'a Trace,
}

/// One argument of one task.
#[derive(Clone, Copy)]
struct Use<'a> {
    task: &'a Task,
    argument: &'a Argument,
    access: Access,
}

impl<'a> Host<'a> {
    /// What the tasks of an execution do with buffers, in order.
    fn uses(self, execution: Execution<'a>) -> Vec<Use<'a>> {
        let of_task =
            |task: &'a Task| task.accesses(self.program).map(move |(argument, access)| Use { task, argument, access });
        execution.tasks().flat_map(of_task).filter(|it| it.argument.value.buffer().is_some()).collect()
    }

    fn first_uses(self, execution: Execution<'a>) -> impl Iterator<Item = Use<'a>> {
        let mut seen = rustc_hash::FxHashSet::default();
        self.uses(execution)
            .into_iter()
            .filter(move |it| it.access != Access::default() && seen.insert(it.argument.value))
    }

    /// The first use of each buffer, where that needs what the buffer held before the execution.
    fn inputs(self, execution: Execution<'a>) -> Vec<Use<'a>> {
        self.first_uses(execution).filter(|it| it.access.is_input).collect()
    }

    /// Whether it is known which graph runs, and all that the graph does.
    fn is_followed(self, execution: Execution<'a>) -> bool {
        let is_lost =
            self.trace[execution.launch.plan].lost.by(execution.at) || execution.snapshot.lost.by(execution.at);
        execution.is_whole() && execution.launch.is_chosen && !is_lost && !execution.graph.is_legacy
    }

    /// The first execution of each snapshot that is followed, with the next if there is one.
    fn first_executions(self) -> impl Iterator<Item = (Execution<'a>, Option<Execution<'a>>)> {
        let mut seen = rustc_hash::FxHashSet::default();
        let firsts = self.trace.executions().filter(move |it| seen.insert(it.launch.snapshot) && self.is_followed(*it));
        firsts.map(move |first| {
            let repeats = |it: &Execution| it.launch.snapshot == first.launch.snapshot && first.at.is_before(it.at);
            (first, self.trace.executions().find(repeats))
        })
    }

    /// Whether only the tasks of this graph put anything into a buffer, and no transfer uploads it.
    fn is_scratch(self, execution: Execution<'a>, value: Value) -> bool {
        let Some(id) = value.buffer().filter(|&id| !self.trace[id].is_foreign && !self.trace[id].is_filled) else {
            return false;
        };
        let may_fill =
            |kind: &EventKind| matches!(*kind, EventKind::Host(touch, it) if it == id && touch != Touch::Read);
        let is_own = |task: &Task| execution.tasks().any(|own| own.at == task.at);
        let may_write_unseen = |task: &Task| {
            let mut holders = task.accesses(self.program).filter(|(it, _)| it.may_hold(value));
            holders.any(|(it, access)| !is_own(task) || it.value != value || access.is_unknown)
        };
        self.trace.is_complete
            && execution.transfers_of(value).all(|it| it.kind == TransferKind::ToHost)
            && !self.trace.events.iter().any(|it| may_fill(&it.kind))
            && !self.trace.graphs.iter().flat_map(|it| &it.tasks).any(may_write_unseen)
    }

    fn quote(self, span: Span) -> String {
        crate::context::quote(self.program, span)
    }
}
