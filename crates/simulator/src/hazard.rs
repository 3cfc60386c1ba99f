//! What went wrong in a run, in terms of the source.

use stormglass_semantics::{Program, Span};

use crate::code::Op;
use crate::infer::Subject;
use crate::machine::{Event, Fault, Place, Run, ThreadId, ThreadStep};
use crate::plan::Plan;

#[derive(Clone, Debug)]
pub struct Hazard {
    pub kind: HazardKind,
    pub evidence: Evidence,
    /// Whether values that were made up for the arrays have a part in it.
    pub depends_on_data: bool,
    /// Where it is reported. For a race that is the read, if there is one.
    pub this: Witness,
    /// The other access of a race, the write of a carried local, or a thread that misses a barrier.
    pub other: Option<Witness>,
    /// The memory or the local, as the source names it.
    pub name: String,
    pub space: Option<Space>,
    /// The element's indices, such as `5` or `2, 3`.
    pub element: String,
    pub index: i64,
    pub length: i64,
    /// The size of the run, where `--size` is needed to replay it.
    pub size: Option<i64>,
    /// Whether the index is a constant in the source, as that of a reduction's result is.
    pub is_fixed_element: bool,
    pub(crate) place: Option<Place>,
    /// Whether it is a race that any data of its kind would bring, as in a histogram.
    pub(crate) is_inevitable: bool,
}

impl Hazard {
    pub fn is_precondition(&self) -> bool {
        matches!(self.evidence, Evidence::Precondition(_))
    }

    /// Whether it comes from how threads work together, and not from how long the buffers are.
    pub(crate) fn is_among_threads(&self) -> bool {
        match self.kind {
            HazardKind::Race | HazardKind::CarriedLocal | HazardKind::DivergentBarrier(_) => true,
            HazardKind::OutOfBounds | HazardKind::Uninitialised => self.space == Some(Space::Local),
            _ => false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HazardKind {
    Race,
    /// A race whose reading threads do nothing with the value.
    UnusedRace,
    RepeatedWrite,
    CarriedLocal,
    /// With the condition that parts the threads, where it was found.
    DivergentBarrier(Option<Span>),
    OutOfBounds,
    Uninitialised,
    DivisionByZero,
    UnwrittenOutput {
        /// 0 if the run skipped none, but other data would.
        count: i64,
        /// Whether the host had put values there, and whether it reads them all afterwards.
        is_filled: bool,
        is_read: bool,
    },
    UncoveredData {
        axis: usize,
        threads: u32,
    },
}

/// What a hazard rests on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// The lengths, scalars and grid are those of this `.task(...)` call.
    CallSite(Span),
    /// The inputs are those of the recorded launch with this label.
    Recording(String),
    /// They were inferred, or set by the user.
    Inferred,
    /// Other inferred inputs pass. The phrase says what is special about these, as in "with a size of 251".
    Variation(String),
    /// It shows only on something that was guessed, which real inputs may well rule out.
    Precondition(Guess),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guess {
    /// The indices, counts or flags in an array.
    Values,
    /// How the lengths and the scalars relate.
    Lengths,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    Global,
    Local,
    Private,
}

#[derive(Clone, Debug)]
pub struct Witness {
    pub span: Span,
    pub action: Action,
    pub thread: Thread,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Read,
    Write,
    Atomic,
    Wait,
    Finish,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Thread {
    pub id: ThreadId,
    /// A `@Parallel` loop has no groups that a program could rely on.
    pub group: Option<ThreadId>,
    pub axes: usize,
}

impl Thread {
    fn coordinates(&self, id: ThreadId) -> String {
        let numbers: Vec<String> = id[..self.axes].iter().map(u32::to_string).collect();
        if self.axes == 1 { numbers.concat() } else { format!("({})", numbers.join(", ")) }
    }

    pub fn label(&self) -> String {
        self.coordinates(self.id)
    }

    pub fn group_label(&self) -> Option<String> {
        self.group.map(|group| self.coordinates(group))
    }
}

impl std::fmt::Display for Thread {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "thread {}", self.label())?;
        self.group_label().map_or(Ok(()), |group| write!(out, " of group {group}"))
    }
}

/// Describes the steps and events of one run.
pub(crate) struct Narrator<'a> {
    pub(crate) program: &'a Program,
    pub(crate) subject: &'a Subject,
    pub(crate) plan: &'a Plan,
    pub(crate) run: &'a Run,
}

impl Narrator<'_> {
    pub(crate) fn witness(&self, step: ThreadStep) -> Witness {
        let action = match self.subject.code.op(step.at) {
            Op::Load { .. } | Op::CarriedRead { .. } => Action::Read,
            Op::Store { .. } | Op::CarriedWrite { .. } => Action::Write,
            Op::Atomic { .. } => Action::Atomic,
            Op::Barrier => Action::Wait,
            Op::Halt => Action::Finish,
            _ => Action::Other,
        };
        let [_, local] = self.plan.grid_sizes();
        let group = self.plan.grid.as_ref().map(|_| [0, 1, 2].map(|axis| step.thread[axis] / local[axis]));
        let axes = self.run.extents.iter().rposition(|&it| it > 1).map_or(1, |axis| axis + 1);
        Witness { span: self.subject.code.site(step.at).span, action, thread: Thread { id: step.thread, group, axes } }
    }

    /// A hazard at one access, on inferred inputs.
    pub(crate) fn hazard(&self, kind: HazardKind, step: ThreadStep, place: Option<Place>, index: i64) -> Hazard {
        let (code, site) = (&self.subject.code, self.subject.code.site(step.at));
        let (name, element) = match (code.op(step.at), site.field, place) {
            (Op::CarriedRead { local, .. }, ..) => (code.carried[local as usize].clone(), String::new()),
            (_, Some(field), Some(_)) => (self.program.field(field).name.to_string(), String::new()),
            (_, _, Some(Place::Global(position))) => {
                (code.parameters[position].path.clone(), self.indices(position, index))
            }
            (_, _, Some(_)) => (self.program.text(site.container).to_owned(), index.to_string()),
            _ => Default::default(),
        };
        let space = place.map(|place| match place {
            Place::Global(_) => Space::Global,
            Place::Local(_) => Space::Local,
            Place::Private => Space::Private,
        });
        let depends_on_data = self.subject.flow.depends_on_data(code, step.at);
        let (this, evidence) = (self.witness(step), Evidence::Inferred);
        Hazard {
            kind,
            evidence,
            depends_on_data,
            this,
            other: None,
            name,
            space,
            element,
            index,
            length: 0,
            size: None,
            is_fixed_element: code.op(step.at).access().is_none_or(|(_, index)| code.constant(index).is_some()),
            place,
            is_inevitable: false,
        }
    }

    /// A storage index as the kernel would write it, if it lies inside the buffer.
    fn indices(&self, position: usize, index: i64) -> String {
        let layout = self.subject.code.parameters[position].layout();
        let Some((layout, buffer)) = layout.zip(self.plan.buffer(position)) else { return index.to_string() };
        let mut rest = if layout.rank == 0 { index } else { index.div_euclid(layout.lanes.into()) };
        if layout.rank < 2 || !(0..buffer.length(self.plan.size)).contains(&index) {
            return rest.to_string();
        }
        let mut fastest_first: Vec<usize> = (0..buffer.shape.len()).collect();
        if !layout.is_x_first() {
            fastest_first.reverse();
        }
        let mut indices = vec![String::new(); buffer.shape.len()];
        for axis in fastest_first {
            let extent = buffer.shape[axis].at(self.plan.size).max(1);
            (indices[axis], rest) = ((rest % extent).to_string(), rest / extent);
        }
        indices.join(", ")
    }

    /// The events that do not merely follow from another.
    pub(crate) fn events(&self) -> impl Iterator<Item = &Event> {
        let races_at = |at| {
            let races = self.run.events.iter().filter(|it| it.fault == Fault::Race);
            races.flat_map(|it| [Some(it.this), it.other]).flatten().any(|step| step.at == at)
        };
        let follows =
            move |it: &Event| matches!(it.fault, Fault::Uninitialised | Fault::RepeatedWrite) && races_at(it.this.at);
        self.run.events.iter().filter(move |it| !follows(it))
    }

    pub(crate) fn of_event(&self, event: &Event) -> Hazard {
        let (code, flow) = (&self.subject.code, &self.subject.flow);
        let kind = match event.fault {
            Fault::Race => HazardKind::Race,
            Fault::RepeatedWrite => HazardKind::RepeatedWrite,
            Fault::CarriedLocal => HazardKind::CarriedLocal,
            Fault::OutOfBounds => HazardKind::OutOfBounds,
            Fault::Uninitialised => HazardKind::Uninitialised,
            Fault::DivisionByZero => HazardKind::DivisionByZero,
            Fault::DivergentBarrier => {
                HazardKind::DivergentBarrier(flow.parting_branch(code, event.this.at).map(|at| code.site(at).span))
            }
        };
        let (this, other) = match event.other {
            Some(other) if matches!(code.op(other.at), Op::Load { .. }) => (other, Some(event.this)),
            other => (event.this, other),
        };
        let hazard = self.hazard(kind, this, event.place, event.index);
        let lanes = match event.place {
            Some(Place::Global(position)) => {
                self.plan.buffer(position).filter(|it| !it.shape.is_empty()).map(|it| it.lanes)
            }
            _ => None,
        };
        Hazard {
            depends_on_data: hazard.depends_on_data || other.is_some_and(|it| flow.depends_on_data(code, it.at)),
            other: other.map(|it| self.witness(it)),
            length: event.length / i64::from(lanes.unwrap_or(1)),
            ..hazard
        }
    }
}
