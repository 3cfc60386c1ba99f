//! Control flow within one frame.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use stormglass_semantics::ir::*;

use super::locals::{Locals, Slot};
use super::select::chosen_values;
use super::sign::Orders;
use super::{Fact, Frame, FrameId, Guard, Stage, Tracer};

/// The locals at one point of a function. Where no path leads, there is no state.
#[derive(Clone)]
pub(super) struct State {
    pub(super) locals: Locals,
    pub(super) guard: Guard,
}

/// Joins two paths that a condition decided at the stage `choice` has parted.
pub(super) fn join(a: Option<State>, b: Option<State>, choice: Stage) -> Option<State> {
    let (mut a, b) = match (a, b) {
        (Some(a), Some(b)) => (a, b),
        (a, b) => return a.or(b),
    };
    a.locals.merge(&b.locals, choice);
    Some(State { guard: a.guard.min(b.guard), ..a })
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Jump {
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
    /// How many copies of the current code unrolling makes.
    pub(super) copies: i64,
    pub(super) orders: OnceCell<Orders>,
    assignments: u32,
    jumps: FxHashMap<Jump, Option<State>>,
    /// The values of `yield` by switch, and those of `return` under `None`.
    pub(super) results: FxHashMap<Option<Label>, Fact>,
}

impl<'t, 'a> Activation<'t, 'a> {
    /// Gives the function's result.
    pub(super) fn run(tracer: &'t mut Tracer<'a>, id: FrameId, function: &'t Function) -> Fact {
        let frame = &tracer.trace.frames[id.0];
        let mut state = State { locals: Locals::new(function.locals.len()), guard: frame.entry_guard };
        for (parameter, argument) in function.parameters.iter().zip(&frame.arguments) {
            state.locals.set(*parameter, Some(Slot { value: argument.clone(), version: 0 }));
        }
        let (jumps, results) = Default::default();
        let mut this = Activation {
            tracer,
            id,
            function,
            state: Some(state),
            choice: Stage::Sketch,
            copies: 1,
            orders: OnceCell::new(),
            assignments: 0,
            jumps,
            results,
        };
        this.block(&function.body);
        this.results.remove(&None).unwrap_or_else(Fact::unknown)
    }

    pub(super) fn frame(&mut self) -> &mut Frame {
        &mut self.tracer.trace.frames[self.id.0]
    }

    pub(super) fn local(&self, local: LocalId) -> Fact {
        self.assigned(local).cloned().unwrap_or_else(Fact::unknown)
    }

    pub(super) fn assigned(&self, local: LocalId) -> Option<&Fact> {
        self.state.as_ref()?.locals.get(local)
    }

    pub(super) fn set_local(&mut self, local: LocalId, value: Fact) {
        let slot = self.new_slot(value);
        if let Some(state) = &mut self.state {
            state.locals.set(local, Some(slot));
        }
    }

    pub(super) fn new_slot(&mut self, value: Fact) -> Slot {
        self.assignments += 1;
        Slot { value, version: self.assignments }
    }

    pub(super) fn block(&mut self, block: &[Stmt]) {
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
            StmtKind::Declare(local, None) => self.state.iter_mut().for_each(|it| it.locals.set(*local, None)),
            StmtKind::If { condition, then, otherwise } => {
                self.branch(condition, |this| this.block(then), |this| this.block(otherwise));
                if let Some((local, arms)) = chosen_values(then, otherwise)
                    && let Some(c_type) = self.selected_type(condition, arms)
                    && let Some(value) = self.state.as_mut().and_then(|state| state.locals.get_mut(local))
                {
                    value.c_type = c_type;
                }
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
            self.set_local(LocalId(at as u32), Fact::unknown());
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

    pub(super) fn land(&mut self, jump: Jump) {
        self.state = join(self.state.take(), self.jumps.remove(&jump).flatten(), self.choice);
    }

    pub(super) fn breakable(&mut self, label: Label, run: impl FnOnce(&mut Self)) {
        let (outer, guard) = (std::mem::replace(&mut self.choice, Stage::Sketch), self.guard());
        run(self);
        self.land(Jump::Break(label));
        self.choice = self.choice.max(outer);
        self.state.iter_mut().for_each(|state| state.guard = guard);
    }

    pub(super) fn guard(&self) -> Guard {
        self.state.as_ref().map_or(Guard::Unknown, |state| state.guard)
    }
}
