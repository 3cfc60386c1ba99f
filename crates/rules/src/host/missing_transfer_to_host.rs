//! Results that stay on the device while something reads the host's copy.

use rustc_hash::FxHashMap;
use stormglass_semantics::graphs::{Access, At, EventKind, Execution, Mode, PlanId, Touch, TransferKind, Value};

use super::{Host, Use};
use crate::Diagnostic;

declare_rule! {
    /// The host, or another graph, reads an array that a task wrote and that was not copied back.
    ///
    /// # Why
    /// A kernel writes to the device's copy of an array. Without `transferToHost` the host's copy keeps its old
    /// contents, and nothing reports it. With `UNDER_DEMAND` or `persistOnDevice`, the copy is made only by
    /// `transferToHost` on the result of `execute`, before the plan is closed. Each graph has buffers of its own, so a
    /// second graph starts from the host's copy unless it uses `consumeFromDevice`.
    ///
    /// # How to fix
    /// Add `transferToHost(DataTransferMode.EVERY_EXECUTION, array)` to the graph, or ask the result for the array
    /// before reading it.
    MISSING_TRANSFER_TO_HOST { name: "missing-transfer-to-host", level: Error, applies: Always, on_host: check }
}

/// A buffer whose newest contents are on the device.
#[derive(Clone, Copy)]
struct Stranded<'a> {
    execution: Execution<'a>,
    writer: Use<'a>,
    /// The graph also takes it as an input, so the host may want what it held before.
    is_updated: bool,
    /// It is updated only as a step towards another output.
    is_scratch: bool,
    is_freed: bool,
}

struct Scan<'a> {
    host: Host<'a>,
    stranded: FxHashMap<Value, Stranded<'a>>,
    found: Vec<Diagnostic>,
}

fn check(host: Host<'_>) -> Vec<Diagnostic> {
    let mut scan = Scan { host, stranded: FxHashMap::default(), found: Vec::new() };
    for event in &host.trace.events {
        match event.kind {
            EventKind::Launch(_) => host.trace.execution(event).into_iter().for_each(|it| scan.execute(it)),
            EventKind::Fetch(plan, ref objects) => scan.fetch(plan, objects),
            EventKind::Free(plan) => {
                let of_plan = scan.stranded.values_mut().filter(|it| it.execution.launch.plan == plan);
                of_plan.for_each(|it| it.is_freed |= host.trace.must_follow(event.at, it.execution.at));
            }
            EventKind::Host(touch @ (Touch::Read | Touch::Rerun), buffer) => {
                scan.read(Value::Buffer(buffer), touch, event.at)
            }
            EventKind::Host(Touch::HandBack, buffer) => scan.hand_back(Value::Buffer(buffer), event.at),
            EventKind::Host(Touch::Write | Touch::Unknown, buffer) => _ = scan.stranded.remove(&Value::Buffer(buffer)),
            _ => {}
        }
    }
    scan.found
}

fn has_output(execution: Execution<'_>) -> bool {
    execution.transfers().any(|transfer| transfer.kind == TransferKind::ToHost)
}

impl<'a> Scan<'a> {
    fn execute(&mut self, execution: Execution<'a>) {
        if !execution.is_whole() || !execution.launch.is_chosen || self.host.trace[execution.launch.plan].is_open {
            return self.stranded.clear();
        }
        let (uses, inputs) = (self.host.uses(execution), self.host.inputs(execution));
        for &input in &inputs {
            self.upload(execution, input);
        }
        // A graph copies back only what its own tasks take.
        let takes =
            |value| execution.tasks().any(|it| it.target.is_none() || it.arguments.iter().any(|it| it.may_hold(value)));
        self.stranded.retain(|&value, _| !(execution.may_copy_back(value) && takes(value)));
        for (position, &writer) in uses.iter().enumerate().filter(|(_, it)| it.access.writes) {
            let value = writer.argument.value;
            // A transfer that comes after the snapshot has a finding of its own.
            let mut late = execution.graph.transfers.iter().filter(|it| execution.snapshot.at.is_before(it.at));
            if !execution.may_copy_back(value) && !late.any(|it| it.may_copy_back() && it.may_hold(value)) {
                let is_updated = inputs.iter().any(|input| input.argument.value == value);
                let mut later = uses[position + 1..].iter().filter(|it| it.argument.value == value);
                let is_used = writer.access.is_reread || later.any(|it| it.access != Access::default());
                // What builds up over several executions is a result in its own right.
                let accumulates = self.stranded.get(&value).is_some_and(|it| {
                    it.execution.launch.snapshot == execution.launch.snapshot && it.execution.at != execution.at
                }) && execution.transfers_of(value).all(|it| it.mode != Some(Mode::EveryExecution));
                let was_scratch =
                    self.stranded.get(&value).is_some_and(|it| it.is_scratch && it.execution.at == execution.at);
                let is_scratch = was_scratch || (is_updated && is_used && !accumulates && has_output(execution));
                self.stranded.insert(value, Stranded { execution, writer, is_updated, is_scratch, is_freed: false });
            }
        }
    }

    fn fetch(&mut self, plan: PlanId, objects: &[Value]) {
        self.stranded.retain(|&value, stranded| {
            // Asked for an object that its graph does not list, TornadoVM copies back everything.
            let is_listed = |&object| stranded.execution.transfers().any(|it| it.position(object).is_some());
            let is_asked = objects.contains(&value) || !objects.iter().all(|it| it.buffer().is_some() && is_listed(it));
            let is_alone = self.host.trace[plan].snapshots.len() == 1;
            (stranded.is_freed && stranded.execution.launch.plan == plan) || (!is_asked && is_alone)
        });
    }

    /// The buffer's state, if it is known to be stranded on a path through `at`.
    fn at(&self, value: Value, at: At) -> Option<Stranded<'a>> {
        let trace = self.host.trace;
        self.stranded.get(&value).copied().filter(|it| {
            let is_followed = !trace[it.execution.launch.plan].lost.by(at) && !it.execution.snapshot.lost.by(at);
            is_followed && trace.can_meet(it.execution.at, at) && trace.can_meet(it.writer.task.at, at)
        })
    }

    fn read(&mut self, value: Value, touch: Touch, read: At) {
        let Some(stranded) = self.at(value, read) else { return };
        let (host, Stranded { execution, writer, .. }) = (self.host, stranded);
        let name = host.quote(writer.argument.span);
        self.stranded.remove(&value);
        if let Some(transfer) = execution.transfers_of(value).find(|it| it.kind == TransferKind::ToHost) {
            let when = if stranded.is_freed { "before the plan is closed" } else { "before this line" };
            let diagnostic = Diagnostic::new(read.span, format!("`{name}` is read here but is still on the device"))
                .error_if(false)
                .why("an output that is persisted or `UNDER_DEMAND` is copied back only when it is asked for")
                .help(format!("call `transferToHost({name})` on the result of `execute()` {when}"))
                .related(transfer.at.span, "this leaves it on the device")
                .related(writer.task.at.span, format!("task {} writes it", writer.task.id));
            return self.found.push(diagnostic);
        }
        // Tests often compute what they expect from the input as it was.
        if stranded.is_scratch || (stranded.is_updated && touch == Touch::Rerun && has_output(execution)) {
            return;
        }
        let is_certain = !stranded.is_updated
            && !execution.graph.is_legacy
            && [execution.at, writer.task.at].iter().all(|&it| host.trace.must_follow(it, read));
        self.found.push(self.never_copied(stranded).error_if(is_certain).related(read.span, "the host reads it here"));
    }

    /// A caller that is not in the project can only want the result, if the graph has no other.
    fn hand_back(&mut self, value: Value, end: At) {
        let Some(stranded) = self.at(value, end) else { return };
        let Stranded { execution, writer, .. } = stranded;
        let is_over = stranded.is_freed || !self.host.trace[execution.launch.plan].lost.ever();
        let is_last = execution.tasks().last().is_some_and(|task| task.at == writer.task.at);
        if is_over && is_last && !has_output(execution) {
            let diagnostic = self.never_copied(stranded).error_if(false);
            self.found.push(diagnostic.related(end.span, "the caller of this method is left with the old contents"));
        }
    }

    fn upload(&mut self, execution: Execution<'a>, input: Use<'a>) {
        let value = input.argument.value;
        let is_other = |it: &Stranded| {
let is_kept = it.execution.transfers_of(value).any(|transfer| transfer.kind == TransferKind::ToHost);
it.execution.snapshot.graph != execution.snapshot.graph && (is_kept || !it.is_updated || !has_output(it.execution))
};
        let Some(stranded) = self.at(value, execution.at).filter(is_other) else { return };
        if execution.graph.is_legacy || execution.transfers_of(value).any(|it| it.kind == TransferKind::Consume) {
            return;
        }
        let Stranded { execution: source, writer, .. } = stranded;
        let (name, graph) = (self.host.quote(input.argument.span), &source.graph.name);
        let diagnostic = match source.transfers_of(value).find(|it| it.kind == TransferKind::ToHost) {
            Some(transfer) => Diagnostic::new(
                input.argument.span,
                format!("`{name}` was left on the device by {graph}, but is not consumed"),
            )
            .why("without `consumeFromDevice`, a graph starts from the host's copy")
            .help(format!("add `consumeFromDevice({graph}, {name})` to this graph"))
            .related(transfer.at.span, "it is left on the device here")
            .related(writer.task.at.span, format!("task {} writes it", writer.task.id)),
            None => {
                self.never_copied(stranded).related(input.argument.span, "another graph takes the host's copy here")
            }
        };
        self.found.push(diagnostic.error_if(false));
    }

    fn never_copied(&self, Stranded { execution, writer, is_updated, .. }: Stranded<'a>) -> Diagnostic {
        let name = self.host.quote(writer.argument.span);
        let call = match execution.graph.is_legacy {
            true => format!("streamOut({name})"),
            false => format!("transferToHost(DataTransferMode.EVERY_EXECUTION, {name})"),
        };
        // Beside another output, an updated input may be scratch space whose old contents the host relies on.
        let is_wanted = !is_updated || !has_output(execution);
        let fix = self.host.copy_back(execution.graph, writer.task, writer.argument);
        let message = format!("task {} writes `{name}`, but it is never copied back to the host", writer.task.id);
        Diagnostic::new(writer.argument.span, message)
            .why("the kernel changes only the device's copy, so the host keeps the old contents")
            .help(format!("add `{call}` to the graph"))
            .related(execution.at.span, "the graph is executed here")
            .fix(fix.map(|fix| crate::Fix { keeps_meaning: is_wanted, ..fix }))
    }
}
