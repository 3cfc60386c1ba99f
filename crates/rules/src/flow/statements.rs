//! Control flow within one frame.

use rustc_hash::FxHashMap;
use stormglass_semantics::Prim;
use stormglass_semantics::ir::*;

use super::counted::{Counted, MOST_UNROLLED_TRIPS, assigned_in};
use super::range::Range;
use super::{Frame, FrameId, Guard, Stage, Tracer, Value};

/// The locals at one point of a function. Where no path leads, there is no state.
#[derive(Clone)]
pub(super) struct State {
    /// `None` until a local is assigned.
    locals: Vec<Option<Slot>>,
    guard: Guard,
}

#[derive(Clone)]
struct Slot {
    value: Value,
    /// Differs for each assignment, so that a merge can tell a changed local from one that was only narrowed.
    version: u32,
}

/// Joins two paths that a condition decided at the stage `choice` has parted.
pub(super) fn join(a: Option<State>, b: Option<State>, choice: Stage) -> Option<State> {
    let (mut a, b) = match (a, b) {
        (Some(a), Some(b)) => (a, b),
        (a, b) => return a.or(b),
    };
    for (own, other) in a.locals.iter_mut().zip(b.locals) {
        match (own.as_mut(), other) {
            (Some(own), Some(other)) if own.version == other.version => {
                own.value.range = own.value.range.union(other.value.range);
            }
            (Some(own), Some(other)) => {
                own.value.merge(&other.value, choice);
                own.version = own.version.max(other.version);
            }
            (None, other) => *own = other,
            (Some(_), None) => {}
        }
    }
    Some(State { guard: a.guard.min(b.guard), ..a })
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Jump {
    Break(Label),
    Continue(Label),
}

/// One pass over a frame's function.
pub(super) struct Activation<'t, 'a> {
    pub(super) tracer: &'t mut Tracer<'a>,
    pub(super) id: FrameId,
    pub(super) function: &'t Function,
    pub(super) state: Option<State>,
    /// The latest stage of the conditions met since the enclosing loop, switch or function began.
    pub(super) choice: Stage,
    assignments: u32,
    jumps: FxHashMap<Jump, Option<State>>,
    /// The values of `yield` by switch, and those of `return` under `None`.
    results: FxHashMap<Option<Label>, Value>,
}

impl<'t, 'a> Activation<'t, 'a> {
    /// Gives the function's result.
    pub(super) fn run(tracer: &'t mut Tracer<'a>, id: FrameId, function: &'t Function) -> Value {
        let frame = &tracer.trace.frames[id.0];
        let mut state = State { locals: vec![None; function.locals.len()], guard: frame.entry_guard };
        for (parameter, argument) in function.parameters.iter().zip(&frame.arguments) {
            state.locals[parameter.0 as usize] = Some(Slot { value: argument.clone(), version: 0 });
        }
        let (jumps, results) = Default::default();
        let mut this = Activation {
            tracer,
            id,
            function,
            state: Some(state),
            choice: Stage::Sketch,
            assignments: 0,
            jumps,
            results,
        };
        this.block(&function.body);
        this.results.remove(&None).unwrap_or_else(Value::unknown)
    }

    pub(super) fn frame(&mut self) -> &mut Frame {
        &mut self.tracer.trace.frames[self.id.0]
    }

    pub(super) fn local(&self, local: LocalId) -> Value {
        self.assigned(local).cloned().unwrap_or_else(Value::unknown)
    }

    fn assigned(&self, local: LocalId) -> Option<&Value> {
        Some(&self.state.as_ref()?.locals[local.0 as usize].as_ref()?.value)
    }

    pub(super) fn set_local(&mut self, local: LocalId, value: Value) {
        self.assignments += 1;
        if let Some(state) = &mut self.state {
            state.locals[local.0 as usize] = Some(Slot { value, version: self.assignments });
        }
    }

    fn block(&mut self, block: &[Stmt]) {
        self.tracer.depth += 1;
        for stmt in block {
            let Some(guard) = self.state.as_ref().map(|state| state.guard) else { break };
            self.frame().statements.insert(stmt, guard);
            self.statement(stmt);
        }
        self.tracer.depth -= 1;
    }

    fn statement(&mut self, stmt: &Stmt) {
        match &stmt.kind {
            StmtKind::Expr(expr) => drop(self.eval(expr)),
            StmtKind::Declare(local, Some(value)) => {
                let value = self.eval(value);
                self.set_local(*local, value);
            }
            StmtKind::Declare(local, None) => self.state.iter_mut().for_each(|it| it.locals[local.0 as usize] = None),
            StmtKind::If { condition, then, otherwise } => {
                self.branch(condition, |this| this.block(then), |this| this.block(otherwise));
            }
            StmtKind::Loop(it) => self.breakable(it.label, |this| this.repeat(it)),
            StmtKind::Switch(switch) => drop(self.switch(switch)),
            StmtKind::Labelled(label, body) => self.breakable(*label, |this| this.block(body)),
            StmtKind::Break(label) => self.jump(Jump::Break(*label)),
            StmtKind::Continue(label) => self.jump(Jump::Continue(*label)),
            StmtKind::Yield(label, value) => {
                self.give(Some(*label), value);
                self.jump(Jump::Break(*label));
            }
            StmtKind::Return(value) => {
                value.iter().for_each(|value| self.give(None, value));
                self.state = None;
            }
            StmtKind::Throw(value) => {
                self.eval(value);
                self.state = None;
            }
            // Assertions are off by default, and TornadoVM drops handlers, so neither is followed.
            StmtKind::Assert(_) => {}
            StmtKind::Try { body, finally, .. } => {
                let before = self.state.clone();
                self.block(body);
                let completes = self.state.is_some();
                self.state = self.state.take().or(before);
                self.block(finally);
                self.state.take_if(|_| !completes);
            }
            StmtKind::Synchronized(lock, body) => {
                self.eval(lock);
                self.block(body);
            }
            StmtKind::Broken(found) => self.broken(found),
        }
    }

    /// The lost text may have assigned any number, or put a condition around the statements that were found.
    fn broken(&mut self, found: &[Stmt]) {
        for (at, _) in self.function.locals.iter().enumerate().filter(|(_, local)| local.ty.prim().is_some()) {
            self.set_local(LocalId(at as u32), Value::unknown());
        }
        let before = self.state.clone();
        self.block(found);
        self.state = join(self.state.take(), before, Stage::Unknown);
    }

    fn give(&mut self, to: Option<Label>, value: &Expr) {
        let (value, choice) = (self.eval(value), self.choice);
        self.results.entry(to).and_modify(|earlier| earlier.merge(&value, choice)).or_insert(value);
    }

    fn jump(&mut self, jump: Jump) {
        let earlier = self.jumps.remove(&jump).flatten();
        self.jumps.insert(jump, join(earlier, self.state.take(), self.choice));
    }

    fn land(&mut self, jump: Jump) {
        self.state = join(self.state.take(), self.jumps.remove(&jump).flatten(), self.choice);
    }

    fn breakable(&mut self, label: Label, run: impl FnOnce(&mut Self)) {
        let (outer, guard) = (std::mem::replace(&mut self.choice, Stage::Sketch), self.guard());
        run(self);
        self.land(Jump::Break(label));
        self.choice = self.choice.max(outer);
        self.state.iter_mut().for_each(|state| state.guard = guard);
    }

    pub(super) fn guard(&self) -> Guard {
        self.state.as_ref().map_or(Guard::Unknown, |state| state.guard)
    }

    /// Runs whichever sides of a condition can be taken, and gives their results with the condition's value.
    pub(super) fn branch<T>(
        &mut self,
        condition: &Expr,
        then: impl FnOnce(&mut Self) -> T,
        otherwise: impl FnOnce(&mut Self) -> T,
    ) -> (Value, [Option<T>; 2]) {
        let guard = self.guard();
        let (decision, when_false) = self.split(condition);
        let first = self.state.is_some().then(|| then(self));
        let after_then = std::mem::replace(&mut self.state, when_false);
        let second = self.state.is_some().then(|| otherwise(self));
        let both_go_on = after_then.is_some() && self.state.is_some();
        self.state = join(after_then, self.state.take(), decision.stage);
        self.state.iter_mut().filter(|_| both_go_on).for_each(|state| state.guard = guard);
        (decision, [first, second])
    }

    /// Leaves the state in which the condition holds, and gives the one in which it does not.
    fn split(&mut self, condition: &Expr) -> (Value, Option<State>) {
        let decision = self.eval(condition);
        match decision.truth() {
            Some(true) => return (decision, None),
            Some(false) => return (decision, self.state.take()),
            None => {
                let doubt = self.doubt(condition);
                self.depend_on(decision.stage, doubt);
            }
        }
        let when_true = self.state.clone();
        self.assume(condition, false);
        let when_false = std::mem::replace(&mut self.state, when_true);
        self.assume(condition, true);
        (decision, when_false)
    }

    fn depend_on(&mut self, stage: Stage, doubt: Guard) {
        self.choice = self.choice.max(stage);
        self.state.iter_mut().for_each(|state| state.guard = state.guard.max(doubt));
    }

    /// In `data && FLAG`, the flag alone can settle the condition.
    fn doubt(&mut self, condition: &Expr) -> Guard {
        match &condition.kind {
            ExprKind::Unary(UnaryOp::Not, inner) => self.doubt(inner),
            ExprKind::Binary(BinaryOp::And | BinaryOp::Or, left, right) => self.doubt(left).max(self.doubt(right)),
            _ => match self.frame().value(condition).filter(|it| it.constant.is_none()).map(|it| it.stage) {
                Some(Stage::Specialised) => Guard::Arguments,
                Some(Stage::Sketch | Stage::Unknown) => Guard::Unknown,
                _ => Guard::Certain,
            },
        }
    }

    /// Narrows the ranges of the locals that an evaluated condition compares.
    fn assume(&mut self, condition: &Expr, holds: bool) {
        match &condition.kind {
            ExprKind::Unary(UnaryOp::Not, inner) => self.assume(inner, !holds),
            ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), left, right) if (*op == BinaryOp::And) == holds => {
                self.assume(left, holds);
                self.assume(right, holds);
            }
            ExprKind::Binary(op, left, right)
                if op.is_comparison() && left.ty.prim().is_some_and(Prim::is_integral) =>
            {
                let op = if holds { *op } else { op.negated() };
                self.narrow(left, op, right);
                self.narrow(right, op.mirrored(), left);
            }
            _ => {}
        }
    }

    fn narrow(&mut self, subject: &Expr, op: BinaryOp, other: &Expr) {
        let Some(local) = subject.without_conversions().local() else { return };
        let (value, other) = (self.local(local), self.frame().value(other).map(|other| other.range));
        let range = other.map_or(value.range, |other| value.range.given(op, other));
        if let Some(slot) = self.state.as_mut().and_then(|state| state.locals[local.0 as usize].as_mut()) {
            slot.value.range = range;
        }
    }

    /// Assumes that the loop keeps each variable's sign, and passes over it again wherever that proves wrong.
    fn repeat(&mut self, it: &Loop) {
        const MOST_PASSES: usize = 4;
        self.block(&it.init);
        let changed = assigned_in(it);
        let stage = self.counter_stage(it, &changed);
        for &local in &changed {
            let Some(before) = self.assigned(local).cloned() else { continue };
            let range = before.range.union(Range::up_to(Range::SIZE.high).given(BinaryOp::Ge, before.range));
            self.set_local(
                local,
                Value {
                    stage: before.stage.max(stage),
                    constant: None,
                    stamp: None,
                    is_unsigned: false,
                    range,
                    ..before
                },
            );
        }
        for pass in 1.. {
            let Some(mut head) = self.state.clone() else { return };
            let exit = self.one_pass(it);
            let is_stable = !self.carry(&mut head, &changed);
            if is_stable || pass == MOST_PASSES || self.tracer.fuel == 0 {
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
        match Counted::of(self.frame(), it) {
            Some(counted) if counted.trips().is_none_or(|trips| trips <= MOST_UNROLLED_TRIPS) => {
                counted.bound_value().map_or(stage, |bound| bound.stage).max(Stage::Unrolled)
            }
            _ => stage.max(Stage::Thread),
        }
    }

    /// Leaves the state at the loop's back edge, and gives the one in which its test fails.
    fn one_pass(&mut self, it: &Loop) -> Option<State> {
        let test = |this: &mut Self| it.condition.as_ref().and_then(|condition| this.split(condition).1);
        let exit = if it.tests_first { test(self) } else { None };
        self.block(&it.body);
        self.land(Jump::Continue(it.label));
        for update in &it.update {
            self.eval(update);
        }
        if it.tests_first { exit } else { test(self) }
    }

    /// Carries the values at the back edge into `head`. Tells whether another pass would see anything new.
    fn carry(&mut self, head: &mut State, changed: &[LocalId]) -> bool {
        let Some(back) = &self.state else { return false };
        let mut is_new = false;
        for &local in changed {
            let (Some(own), Some(after)) = (&mut head.locals[local.0 as usize], &back.locals[local.0 as usize]) else {
                continue;
            };
            let (own, after) = (&mut own.value, &after.value);
            let mut merged = own.clone();
            merged.merge(after, Stage::Unrolled);
            merged.range = match self.function.local(local).ty.prim() {
                Some(ty) if ty.is_integral() => own.range.widen(after.range, ty),
                _ => own.range,
            };
            is_new |= merged != *own;
            *own = merged;
        }
        is_new
    }

    /// Gives the value of a switch expression.
    pub(super) fn switch(&mut self, switch: &Switch) -> Value {
        let subject = self.used(&switch.subject);
        let matches = |case: &Case| {
            case.values.iter().any(|value| value.constant().is_some_and(|it| Some(it) == subject.constant.as_ref()))
        };
        let default = switch.cases.iter().position(|case| case.is_default);
        let chosen = subject.constant.as_ref().map(|_| switch.cases.iter().position(matches).or(default));
        self.breakable(switch.label, |this| {
            if chosen.is_none() {
                let doubt = this.doubt(&switch.subject);
                this.depend_on(subject.stage, doubt);
            }
            let entry = this.state.take();
            for (at, case) in switch.cases.iter().enumerate() {
                if chosen.is_none_or(|chosen| chosen == Some(at)) {
                    this.state = join(this.state.take(), entry.clone(), subject.stage);
                }
                if let Some((_, Some(binding))) = case.pattern {
                    this.set_local(binding, subject.clone());
                }
                this.block(&case.body);
            }
            if chosen.unwrap_or(default).is_none() {
                this.state = join(this.state.take(), entry, subject.stage);
            }
        });
        self.results.remove(&Some(switch.label)).unwrap_or_else(Value::unknown)
    }
}
