//! Loops, which are followed until their variables settle.

use stormglass_semantics::Node;
use stormglass_semantics::ir::*;

use super::counted::{Counted, MOST_UNROLLED_TRIPS};
use super::range::Range;
use super::statements::{Activation, Jump, State};
use super::{CKind, CType, Fact, Stage};

impl Activation<'_, '_> {
    /// Assumes that the loop keeps each variable's sign, and passes over it again wherever that proves wrong.
    pub(super) fn repeat(&mut self, it: &Loop) {
        /// Enough for a `long` that is multiplied by 8 on each trip to overflow.
        const MOST_PASSES: i64 = 20;
        /// Beyond this, a loop that loads anything is seldom unrolled.
        const MOST_COPIES: i64 = 32;
        self.block(&it.init);
        let changed = it.assigned_locals();
        let stage = self.counter_stage(it, &changed);
        // A second way out of an unrolled loop merges its variables.
        let trips = Counted::of(self.frame(), it).filter(|it| it.is_plain).and_then(|it| it.launch_trips());
        let copies = trips.map(|trips| trips.max(1).saturating_mul(self.copies));
        let copies = copies.filter(|&copies| copies <= MOST_COPIES && !stage.is_runtime());
        for &local in &changed {
            let Some(before) = self.assigned(local).cloned() else { continue };
            let range = before.range.union(Range::up_to(Range::SIZE.high).given(BinaryOp::Ge, before.range));
            let c_type = match copies {
                Some(_) => before.c_type.guessed(),
                None if self.function.local(local).is_parallel => CType::PARALLEL_INDEX,
                None if before.c_type.is_narrow() && is_only_replaced(it, local) => before.c_type.result().guessed(),
                None => CType::PLAIN,
            };
            self.set_local(
                local,
                Fact {
                    stage: before.stage.max(stage),
                    constant: None,
                    presumed: None,
                    passed: None,
                    stamp: None,
                    c_type,
                    range,
                    ..before
                },
            );
        }
        let entry = self.state.clone().filter(|_| copies.is_some());
        for pass in 1.. {
            let Some(mut head) = self.state.clone() else { return };
            let (heap_changes, odd_types) = (self.tracer.heap_changes, self.tracer.odd_types);
            let exit = self.one_pass(it, copies);
            let trips = Counted::of(self.frame(), it).and_then(|counted| counted.trips());
            let is_open = trips.is_none() && stage == Stage::Unrolled;
            self.tracer.trace.has_open_types |= is_open && odd_types != self.tracer.odd_types;
            let may_grow = trips.is_none_or(|trips| pass < trips);
            let is_new = self.carry(&mut head, &changed, may_grow, copies.is_some())
                || (may_grow && heap_changes != self.tracer.heap_changes);
            if !is_new || pass == MOST_PASSES || self.tracer.fuel == 0 {
                if self.tracer.fuel > 0 && entry.is_some_and(|entry| restore_odd_types(&mut head, &entry, &changed)) {
                    self.state = Some(head);
                    self.one_pass(it, copies);
                }
                self.state = exit;
                return;
            }
            self.state = Some(head);
        }
    }

    /// A counted loop with a folded bound may be unrolled, which makes its counter a constant in each copy.
    fn counter_stage(&mut self, it: &Loop, changed: &[LocalId]) -> Stage {
        let is_index = changed.iter().any(|&local| self.function.local(local).is_parallel);
        let Some(condition) = it.condition.as_ref().filter(|_| !is_index && it.tests_first) else {
            return Stage::Thread;
        };
        let before = self.state.clone();
        let stage = self.eval(condition).stage;
        self.state = before;
        let start = it.counted().and_then(|counted| self.assigned(counted.counter)).map_or(stage, |start| start.stage);
        match Counted::of(self.frame(), it) {
            Some(counted) if counted.trips().is_none_or(|trips| trips <= MOST_UNROLLED_TRIPS) => {
                counted.bound_value().map_or(stage, |bound| bound.stage).max(start).max(Stage::Unrolled)
            }
            _ => stage.max(Stage::Thread),
        }
    }

    /// Leaves the state at the loop's back edge, and gives the one in which its test fails.
    fn one_pass(&mut self, it: &Loop, copies: Option<i64>) -> Option<State> {
        let outer = std::mem::replace(&mut self.copies, copies.unwrap_or(1));
        let test = |this: &mut Self| it.condition.as_ref().and_then(|condition| this.split(condition).1);
        let exit = if it.tests_first { test(self) } else { None };
        self.block(&it.body);
        self.land(Jump::Continue(it.label));
        for update in &it.update {
            self.eval(update);
        }
        let exit = if it.tests_first { exit } else { test(self) };
        self.copies = outer;
        exit
    }

    /// Carries the values at the back edge into `head`. Tells whether another pass would see anything new.
    fn carry(&mut self, head: &mut State, changed: &[LocalId], may_grow: bool, is_unrolled: bool) -> bool {
        let Some(back) = self.state.take() else { return false };
        let mut is_new = false;
        for &local in changed {
            let (Some(own), Some(after)) = (head.locals.get(local), back.locals.get(local)) else {
                continue;
            };
            let mut merged = own.clone();
            merged.merge(after, Stage::Unrolled);
            // Only an unrolled loop leaves a variable the type of what is added to it.
            merged.c_type = match after.c_type.kind {
                _ if own.c_type.is_constant() && after.c_type.is_constant() => own.c_type,
                _ if own.c_type.is_constant() => after.c_type.result().guessed(),
                CKind::Unsigned if is_unrolled && own.c_type.kind == CKind::Signed => after.c_type.result().guessed(),
                CKind::Signed if own.c_type.kind != CKind::Signed => CType::PLAIN,
                _ => own.c_type,
            };
            let is_negative =
                after.range.may_be_negative() || (after.passed_sign().is_mixed && after.stage == Stage::Data);
            merged.range = match self.function.local(local).ty.prim() {
                Some(ty) if ty.is_integral() && is_negative => Range::any(ty),
                Some(ty) if ty.is_integral() && may_grow && after.range.outgrows(own.range) => merged.range,
                _ => own.range,
            };
            if merged != *own {
                is_new = true;
                head.locals.set(local, Some(self.new_slot(merged)));
            }
        }
        is_new
    }
}

/// Rules see only the last pass, but the first trip of an unrolled loop has the types from before it. This gives a
/// local its odd type back if it has lost that, and tells whether any had.
fn restore_odd_types(head: &mut State, entry: &State, changed: &[LocalId]) -> bool {
    let mut is_restored = false;
    for &local in changed {
        if let (Some(own), Some(first)) = (head.locals.get_mut(local), entry.locals.get(local))
            && own.c_type.kind == CKind::Signed
            && first.c_type.kind != CKind::Signed
        {
            (own.c_type, is_restored) = (first.c_type, true);
        }
    }
    is_restored
}

/// Whether a loop gives a local only other locals and elements, and nothing that it computes.
fn is_only_replaced(it: &Loop, local: LocalId) -> bool {
    let mut values = Node::within(&it.body).filter_map(Node::written).filter(|&(target, _)| target == local);
    values.all(|(_, value)| matches!(value.without_conversions().kind, ExprKind::Local(_) | ExprKind::Index(..)))
}
