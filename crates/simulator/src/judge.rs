//! Decides which events of a run are hazards, and looks for those that only a whole run can show.

use stormglass_semantics::Program;

use crate::code::{Address, Op};
use crate::flow::{Role, Varies};
use crate::hazard::{Evidence, Guess, Hazard, HazardKind, Narrator, Space};
use crate::infer::{Origin, Planner};
use crate::machine::{self, Event, Fault, Observer, Options, Place, Run, ThreadStep};
use crate::plan::Plan;
use crate::upload;

pub(crate) struct Judge<'a> {
    pub(crate) program: &'a Program,
    pub(crate) planner: Planner<'a>,
    pub(crate) plan: &'a Plan,
    pub(crate) run: &'a Run,
    /// Those of `run`, for the runs that confirm it.
    pub(crate) options: Options,
}

impl Judge<'_> {
    pub(crate) fn narrator(&self) -> Narrator<'_> {
        Narrator { program: self.program, subject: self.planner.subject, plan: self.plan, run: self.run }
    }

    pub(crate) fn origin(&self) -> Option<&Origin> {
        self.planner.site.map(|it| &it.origin)
    }

    fn rerun(&self, options: Options) -> Run {
        machine::run(&self.planner.subject.code, self.plan, options)
    }

    /// The hazards that single events show.
    pub(crate) fn events(&self, is_wanted: impl Fn(&Event) -> bool) -> Vec<Hazard> {
        let narrator = self.narrator();
        let mut events: Vec<&Event> = narrator.events().filter(|it| is_wanted(it)).collect();
        if events.iter().any(|it| it.fault == Fault::Uninitialised) && !self.garbage_shows(Observer::None) {
            events.retain(|it| it.fault != Fault::Uninitialised);
        }
        let describe = |event| {
            let hazard = narrator.of_event(event);
            Hazard {
                kind: if self.is_unused_race(event) { HazardKind::UnusedRace } else { hazard.kind },
                evidence: self.guess_behind(event).map_or(Evidence::Inferred, Evidence::Precondition),
                is_inevitable: event.fault == Fault::Race && self.is_inevitable(event),
                ..hazard
            }
        };
        events.into_iter().map(describe).collect()
    }

    pub(crate) fn hazards(&self, is_wanted: impl Fn(&Event) -> bool) -> Vec<Hazard> {
        let mut hazards = self.events(is_wanted);
        let is_clean = hazards.iter().all(|it| it.kind == HazardKind::RepeatedWrite);
        if self.run.stop.is_none() && is_clean {
            match self.uncovered_data() {
                Some(uncovered) => hazards.push(uncovered),
                None => hazards.extend(self.unwritten_outputs()),
            }
        }
        let given = |position: usize| self.planner.given.input(&self.planner.subject.code.parameters[position]);
        if self.plan.buffers().all(|(at, it)| !it.is_read || it.reduction.is_some() || given(at).contents.is_some()) {
            hazards.iter_mut().for_each(|it| it.depends_on_data = false);
        }
        let evidence = match self.origin() {
            Some(Origin::Task(span)) => Evidence::CallSite(*span),
            Some(Origin::Recording(label)) => Evidence::Recording(label.clone()),
            _ => return hazards,
        };
        // Without a local size from the host, the groups were ours.
        let has_groups = self.plan.grid.is_none() || self.planner.given.local.is_some();
        let is_proven =
            |it: &Hazard| has_groups || it.kind == HazardKind::OutOfBounds && it.space == Some(Space::Global);
        for hazard in hazards.iter_mut().filter(|it| !it.is_precondition() && is_proven(it)) {
            hazard.evidence = evidence.clone();
        }
        hazards
    }

    /// Reductions often let every thread read `sums[0]` and reuse the array at once, though only its writer needs it.
    fn is_unused_race(&self, event: &Event) -> bool {
        let code = &self.planner.subject.code;
        let (Fault::Race, Some(Place::Local(_)), Some(other)) = (event.fault, event.place, event.other) else {
            return false;
        };
        [(event.this, other), (other, event.this)].into_iter().any(|(read, write)| {
            // An integer could be a flag, whose one telling value no garbage would hit.
            matches!(code.op(read.at), Op::Load { index, .. } if code.constant(index).is_some())
                && code.site(read.at).element.is_floating()
                && !self.garbage_shows(Observer::Spoil(ThreadStep { at: read.at, thread: write.thread }))
        })
    }

    /// Whether garbage in memory changes what the kernel writes. Lanes that are masked off later do not.
    fn garbage_shows(&self, observer: Observer) -> bool {
        [f64::NAN, 1e6 + 3.0, -1e6 - 3.0].into_iter().any(|garbage| {
            let run = self.rerun(Options { garbage, observer, ..self.options });
            run.digest != self.run.digest
        })
    }

    pub(crate) fn unwritten_outputs(&self) -> impl Iterator<Item = Hazard> {
        self.plan.buffers().filter_map(|(position, _)| self.unwritten_output(position))
    }

    /// TornadoVM seldom copies in an array that the kernel only writes, so what it skips comes back as garbage.
    fn unwritten_output(&self, position: usize) -> Option<Hazard> {
        let (subject, buffer) = (self.planner.subject, self.plan.buffer(position)?);
        let host = self.planner.site.map(|it| it.host_use[position]).unwrap_or_default();
        let is_shared =
            host.is_shared || self.plan.same_as[position].is_some() || self.plan.same_as.contains(&Some(position));
        if is_shared || self.plan.may_grow[position] || buffer.is_read || !buffer.is_written {
            return None;
        }
        let length = buffer.length(self.plan.size).min(i32::MAX.into());
        let stores = upload::stores(subject, position);
        // Whoever fills an output and guards its only store expects some data to skip it, even if ours did not.
        let is_skippable = host.is_filled && matches!(stores[..], [only] if subject.flow.is_under_data(only));
        let (count, first) = self.skipped(position, length, &stores).or(is_skippable.then_some((0, 0)))?;
        if !upload::is_never_uploaded(subject, position) {
            return None;
        }
        // With a guessed size, only a thin border is likely to be left out at the real size too.
        let is_real = match self.origin() {
            Some(Origin::Partial) => false,
            Some(Origin::Scaled) => 4 * count < length,
            _ => true,
        };
        let (is_filled, is_read) = (is_real && host.is_filled, is_real && host.is_read_in_full);
        let kind = HazardKind::UnwrittenOutput { count, is_filled, is_read };
        let step = ThreadStep { at: *stores.first()?, thread: [0; 3] };
        let depends_on_data = stores.iter().any(|&at| subject.flow.depends_on_data(&subject.code, at));
        // An index that only counts what the data selects is no scatter: real data leave gaps too.
        let is_scatter = stores.iter().any(|&at| {
            let index = subject.flow.deciding(&subject.code, at);
            index.varies.contains(Varies::DATA) && (index.values & subject.flow.buffers != 0 || !host.is_filled)
        });
        let is_guess = (is_filled || is_read) && is_scatter && self.made_up() != 0;
        Some(Hazard {
            length,
            depends_on_data,
            evidence: if is_guess { Evidence::Precondition(Guess::Values) } else { Evidence::Inferred },
            ..self.narrator().hazard(kind, step, Some(Place::Global(position)), first)
        })
    }

    /// How many elements no thread writes, and one of them.
    fn skipped(&self, position: usize, length: i64, stores: &[Address]) -> Option<(i64, i64)> {
        let (code, memory) = (&self.planner.subject.code, &self.run.memory);
        let is_skipped = |&index: &i64| memory.written(position, index as usize).is_none();
        if self.run.stop.is_some() {
            return None;
        }
        if self.run.is_complete {
            return Some((length - memory.written_count(position), (0..length).find(is_skipped)?));
        }
        // Only the edges of the launch have run, but its threads may simply be too few.
        let most = self.run.threads().saturating_mul(stores.len() as u64);
        if most >= length as u64 || stores.iter().any(|&at| code.is_in_loop(at)) {
            return None;
        }
        Some((length - most as i64, [0, length - 1].into_iter().find(is_skipped)?))
    }

    /// Whether one more group would find elements that no thread of the given grid touches.
    fn uncovered_data(&self) -> Option<Hazard> {
        let (subject, global) = (self.planner.subject, self.planner.given.global.as_ref()?);
        if !self.run.is_complete || self.origin() == Some(&Origin::Partial) {
            return None;
        }
        // An array of partial results may well be too long. It only counts where there is no input to go by.
        let has_input = self.plan.buffers().any(|(at, _)| subject.roles.of(at).contains(Role::READ | Role::BY_THREAD));
        (0..global.len().min(subject.axes())).find_map(|axis| {
            let run = self.rerun(Options { observer: Observer::Beyond(axis), ..self.options });
            let (step, place, index) = run.untouched[usize::from(!has_input)]?;
            let Place::Global(position) = place else { return None };
            let varies = subject.flow.deciding(&subject.code, step.at).varies;
            let is_sound = run.events.iter().all(|it| it.fault != Fault::OutOfBounds || it.this.thread > step.thread);
            let has_length = self.planner.given.input(&subject.code.parameters[position]).shape.is_some();
            (is_sound && has_length && !varies.contains(Varies::DATA)).then(|| {
                let kind = HazardKind::UncoveredData { axis, threads: self.run.extents[axis] };
                let length = self.plan.buffer(position).map_or(0, |it| it.length(self.plan.size) / i64::from(it.lanes));
                Hazard { length, ..self.narrator().hazard(kind, step, Some(place), index) }
            })
        })
    }
}
