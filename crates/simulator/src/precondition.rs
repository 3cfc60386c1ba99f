//! Tells the faults of a kernel from those of the inputs that were guessed for it.

use crate::arithmetic::{Operation, real};
use crate::code::{Address, Op, Register};
use crate::flow::{Role, Sources, Taint, Varies, bit, members};
use crate::hazard::Guess;
use crate::infer::Origin;
use crate::judge::Judge;
use crate::machine::{self, Event, Fault, Observer, Options, Place};
use crate::plan::Plan;
use crate::simulate::SAMPLE;

impl Judge<'_> {
    /// The guess that an event may be put down to.
    pub(crate) fn guess_behind(&self, event: &Event) -> Option<Guess> {
        let taint = self.planner.deciding(event);
        let is_global = matches!(event.place, Some(Place::Global(_)));
        let data = self.made_up();
        let rests_on_data = taint.values & data != 0 || taint.varies.contains(Varies::DATA) && data != 0;
        let (guess, is_to_blame) = match event.fault {
            Fault::Race if self.lacks_barrier(event) => return None,
            Fault::Race if rests_on_data => (Guess::Values, !self.is_inevitable(event) && !self.is_binned(event)),
            Fault::Race => (Guess::Lengths, is_global && self.relates_guesses(taint)),
            // A mask that is wider than the kernel's own array is the kernel's mistake.
            Fault::OutOfBounds if rests_on_data => {
                let is_masked = taint.values & data != 0 && taint.unbounded & data == 0;
                (Guess::Values, is_global || !is_masked || self.guessed_scalars(taint) != 0)
            }
            Fault::OutOfBounds if self.is_behind_flag(event) => (Guess::Values, true),
            Fault::OutOfBounds => (Guess::Lengths, self.rests_on_lengths(event, taint)),
            Fault::Uninitialised => (Guess::Values, data != 0 && self.may_be_written(event, rests_on_data)),
            Fault::DivisionByZero => (Guess::Values, rests_on_data),
            _ => return None,
        };
        is_to_blame.then_some(guess)
    }

    /// The buffers that the kernel reads, and whose values nobody gave.
    pub(crate) fn made_up(&self) -> Sources {
        let buffers = self.plan.buffers().filter(|&(at, it)| it.is_read && self.planner.has_free_values(at));
        buffers.map(|(position, _)| bit(position)).sum()
    }

    fn guessed_scalars(&self, taint: Taint) -> u32 {
        members(taint.values).filter(|&it| self.planner.is_free(it)).count() as u32
    }

    fn is_length_guessed(&self, position: usize) -> bool {
        let (given, parameters) = (self.planner.given, &self.planner.subject.code.parameters);
        // A set-up method's array was made for the real values of the other arguments.
        let is_among_guesses = given.supplied.contains_key(&parameters[position].path)
            && parameters.iter().any(|it| it.element().is_some() && !given.input(it).has_values());
        given.input(&parameters[position]).shape.is_none()
            || is_among_guesses
            || self.origin() == Some(&Origin::Partial)
    }

    /// Whether an index combines a guessed length with another guess.
    fn relates_guesses(&self, taint: Taint) -> bool {
        let lengths =
            members(taint.lengths & self.planner.subject.flow.buffers).filter(|&it| self.is_length_guessed(it));
        let lengths = lengths.count() as u32;
        lengths > 0 && lengths + self.guessed_scalars(taint) > 1
    }

    /// Whether no real data would keep the threads apart: they count, or outnumber the elements that they write.
    pub(crate) fn is_inevitable(&self, event: &Event) -> bool {
        let Some(store) = self.store_of(event) else { return false };
        let code = &self.planner.subject.code;
        let is_one = |word| if code.site(store).element.is_floating() { real(word) == 1.0 } else { word == 1 };
        let counts = matches!(self.update(store), Some((Operation::Add, by)) if code.constant(by).is_some_and(is_one));
        let has_real_length = matches!(self.origin(), Some(Origin::Task(_) | Origin::Recording(_)))
            && matches!(event.place, Some(Place::Global(position)) if !self.is_length_guessed(position));
        let writers = self.run.counts[store as usize].min(self.run.threads_run);
        counts || has_real_length && writers as i64 > event.length && !self.planner.subject.flow.is_under_data(store)
    }

    /// Whether a step that goes through a tile, or through the bins of atomics, overlaps one that the data steers.
    fn lacks_barrier(&self, event: &Event) -> bool {
        let (code, flow) = (&self.planner.subject.code, &self.planner.subject.flow);
        let steps = || [Some(event.this), event.other].into_iter().flatten().map(|it| it.at);
        let is_shared =
            matches!(event.place, Some(Place::Local(_))) || steps().any(|at| matches!(code.op(at), Op::Atomic { .. }));
        is_shared && steps().any(|at| !flow.deciding(code, at).varies.contains(Varies::DATA))
    }

    /// Whether it updates an element that it works out from a value, as a weighted histogram does.
    fn is_binned(&self, event: &Event) -> bool {
        let (taint, roles) = (self.planner.deciding(event), &self.planner.subject.roles);
        let is_index = |source| {
            let is_raw = taint.unbounded & bit(source) != 0 && self.is_integers(source);
            is_raw || taint.varies.contains(Varies::LOOP) && roles.has(source, Role::BOUND)
        };
        self.store_of(event).is_some_and(|it| self.update(it).is_some()) && !members(self.made_up()).any(is_index)
    }

    fn is_integers(&self, position: usize) -> bool {
        self.plan.buffer(position).is_some_and(|it| !it.element.is_floating())
    }

    /// The store of a race, if the data chooses its element.
    fn store_of(&self, event: &Event) -> Option<Address> {
        let (code, flow) = (&self.planner.subject.code, &self.planner.subject.flow);
        let mut steps = [Some(event.this), event.other].into_iter().flatten().map(|it| it.at);
        steps.find(|&at| {
            matches!(code.op(at), Op::Store { .. }) && flow.deciding(code, at).varies.contains(Varies::DATA)
        })
    }

    /// For a store such as `a[i] += b`, the operation and its other operand.
    fn update(&self, store: Address) -> Option<(Operation, Register)> {
        let (code, flow) = (&self.planner.subject.code, &self.planner.subject.flow);
        let Op::Store { block, value, .. } = code.op(store) else { return None };
        let is_old = |register| {
            let is_same = |from| flow.taint(from).blocks == flow.taint(block).blocks;
            matches!(flow.origin(code, register), Some(Op::Load { block: from, .. }) if is_same(from))
        };
        match flow.origin(code, value)? {
            Op::Binary { operation, a, b, .. } if is_old(a) => Some((operation, b)),
            Op::Binary { operation, a, b, .. } if is_old(b) => Some((operation, a)),
            _ => None,
        }
    }

    /// Whether other data could have made a store reach the element before it was read. Adding to it would not do.
    fn may_be_written(&self, event: &Event, is_chosen_by_data: bool) -> bool {
        let (code, flow) = (&self.planner.subject.code, &self.planner.subject.flow);
        let Op::Load { block: read, .. } = code.op(event.this.at) else { return false };
        (0..).zip(&code.ops).any(|(at, op)| {
            matches!(*op, Op::Store { block, .. } if flow.taint(block).blocks == flow.taint(read).blocks)
                && self.update(at).is_none()
                && (is_chosen_by_data || flow.deciding(code, at).varies.contains(Varies::DATA))
        })
    }

    /// As in `if (isInner[i] == 1) sum += u[i - 1]`, where real flags keep the threads at the border out.
    fn is_behind_flag(&self, event: &Event) -> bool {
        let is_flags = |source| {
            self.is_integers(source)
                && self.planner.subject.roles.has(source, Role::DECIDES)
                && event.place != Some(Place::Global(source))
        };
        self.planner.subject.flow.is_under_data(event.this.at) && members(self.made_up()).any(is_flags)
    }

    fn rests_on_lengths(&self, event: &Event, taint: Taint) -> bool {
        let Some(Place::Global(position)) = event.place else {
            return event.place == Some(Place::Private) && event.index >= 0 && self.counts_to_guess(event, taint);
        };
        if !self.is_length_guessed(position) {
            return self.origin() == Some(&Origin::Scaled) && self.passes_at_another_size(event);
        }
        if event.furthest < 0 {
            return self.relates_guesses(taint);
        }
        let is_own_bound =
            self.planner.subject.roles.has(position, Role::LENGTH_IS_BOUND) || taint.lengths & bit(position) != 0;
        let involves_others = self.guessed_scalars(taint) > 0 || taint.lengths & !bit(position) != 0;
        !is_own_bound || involves_others || self.passes_at_another_size(event)
    }

    /// Whether an index is a guessed length, or counts up to one, as it does over a query that must fit the kernel's
    /// own array.
    fn counts_to_guess(&self, event: &Event, index: Taint) -> bool {
        let (code, flow) = (&self.planner.subject.code, &self.planner.subject.flow);
        let innermost_test = code.ops[event.this.at as usize..].iter().find_map(|op| match *op {
            Op::Branch { a, b, target, .. } if target <= event.this.at => Some(flow.taint(a) | flow.taint(b)),
            _ => None,
        });
        let test = innermost_test.filter(|_| index.varies == Varies::LOOP).unwrap_or_default();
        !index.varies.intersects(Varies::THREAD)
            && members((index | test).lengths & flow.buffers).any(|it| self.is_length_guessed(it))
    }

    /// A kernel may need a size that is smaller, larger, odd, or a multiple of 3 or of 100.
    fn passes_at_another_size(&self, event: &Event) -> bool {
        let (subject, at, size) = (self.planner.subject, event.this.at, self.plan.size);
        let fuel = self.options.sample_fuel.min(SAMPLE.fuel);
        let options = Options { fuel, sample_fuel: fuel, observer: Observer::None, ..self.options };
        let is_another_known_fault =
            |new: &Event| new.this.at != at && self.run.events.iter().any(|it| it.this.at == new.this.at);
        let passes = |size: i64| {
            let run = machine::run(&subject.code, &Plan { size, ..self.plan.clone() }, options);
            run.stop.is_none() && run.counts[at as usize] > 0 && run.events.iter().all(is_another_known_fault)
        };
        let sizes = [size / 8, size / 8 + 1, 15 * size, 15 * (size + 1), 25 * size];
        // Under a condition on the data, it would pass by chance.
        !subject.flow.is_under_data(at) && sizes.into_iter().filter(|it| (8..=i32::MAX.into()).contains(it)).any(passes)
    }
}
