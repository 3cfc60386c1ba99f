//! Walks a loop: what its variables hold in an arbitrary trip, and what can end it.

use stormglass_semantics::ir::*;
use stormglass_semantics::{Node, Type};

use super::polynomial::Polynomial;
use super::solver::Fact;
use super::trace::*;
use super::walker::{Jump, Value, Walker, comparison};

/// Each level adds its counter and its bounds to every proof inside it.
const DEEPEST_NEST: usize = 12;

impl Walker<'_> {
    pub fn run_loop(&mut self, it: &Loop) {
        self.block(&it.init);
        let (at, before, first_jump) = (self.trace.loops.len(), self.state.clone(), self.frame.jumps.len());
        let starts = (self.trace.accesses.len(), self.trace.uses.len(), self.trace.doubts.len());
        let (depth, trip) = (self.depth() + 1, self.trace.symbols.len() as u32);
        self.trace.is_cut_short |= depth > DEEPEST_NEST;
        self.symbol(SymbolInfo { depth, counters: vec![trip], data_depth: 0 });
        self.assume(Fact::NotNegative(Polynomial::symbol(trip)));
        let (label, first_object) = (self.callers.is_empty().then_some(it.label), self.trace.objects.len());
        self.trace.loops.push(LoopTrace {
            label,
            parent: self.current,
            depth,
            trip,
            first_object,
            ..Default::default()
        });
        let parent = self.current.replace(at);

        let assigned = it.assigned_locals();
        let swapped = self.swapped(it);
        self.start_trip(it, at, &assigned);
        swapped.iter().for_each(|(local, value)| self.replace(*local, value.clone()));
        let sequence = self.sequence(it);
        if it.tests_first && sequence.is_none() {
            it.condition.iter().for_each(|condition| self.loop_test(condition, at, &assigned));
        }
        match sequence {
            Some((variable, element)) => {
                self.trace.loops[at].counters.push(variable);
                let value = self.read(element, self.frame.function.local(variable).ty, it.header, Effect::Read);
                self.set(variable, value);
                self.block(&it.body[1..]);
            }
            None => self.block(&it.body),
        }
        self.join_jumps(Jump::Continue(it.label));
        it.update.iter().chain(it.condition.iter().filter(|_| !it.tests_first)).for_each(|it| drop(self.value(it)));

        let trace = &mut self.trace;
        let record = &mut trace.loops[at];
        record.exits.extend(self.frame.jumps[first_jump..].iter().map(|&(_, span, _)| span));
        record.carried.extend(assigned.iter().filter(|&&local| trace.seen.contains(&Mark::Head(at, local))));
        record.accesses = starts.0..trace.accesses.len();
        record.uses = starts.1..trace.uses.len();
        record.doubts = starts.2..trace.doubts.len();
        self.current = parent;

        self.join_jumps(Jump::Break(it.label));
        let end = std::mem::replace(&mut self.state, before);
        for local in assigned {
            self.forget(local);
            let (ending, slot) = (end.locals.get(&local), self.state.locals.get_mut(&local));
            let ending = ending.map_or(&[][..], |it| &it.marks);
            self.flows.extend(ending.iter().map(|&mark| (Mark::Head(at, local), mark)));
            let from_inside = ending.iter().filter(|&&mark| matches!(mark, Mark::Exit(inner, _) if inner > at));
            if let Some(slot) = slot {
                slot.marks.extend(from_inside.copied().chain([Mark::Exit(at, local)]));
            }
        }
        swapped.into_iter().for_each(|(local, value)| self.replace(local, value));
    }

    fn start_trip(&mut self, it: &Loop, at: usize, assigned: &[LocalId]) {
        let (before, trip) = (self.state.clone(), Polynomial::symbol(self.trace.loops[at].trip));
        for &local in assigned {
            self.forget(local);
            self.state.locals.entry(local).and_modify(|slot| slot.marks.push(Mark::Head(at, local)));
        }
        let declared = Vec::from_iter(Node::within(&it.body).filter_map(super::declared));
        for &local in assigned.iter().filter(|it| !declared.contains(it)) {
            let Some(Value::Integer(start)) = before.locals.get(&local).map(|it| &it.value) else { continue };
            let Value::Integer(now) = self.state.locals[&local].value.clone() else { continue };
            let changes = it.repeated().filter(|expr| expr.assigned().and_then(Expr::local) == Some(local));
            let steps: Option<Vec<_>> = changes.map(|change| Some((change, self.step(change, &declared)?))).collect();
            let steps = steps.unwrap_or_default();
            let all_go = |sign| steps.iter().all(|(_, by)| by.as_constant().is_some_and(|it| it.signum() == sign));
            match &steps[..] {
                [] => {}
                [(change, step)] if runs_once(it, change) => {
                    let advance = self.product(step, &trip);
                    self.replace(local, Value::Integer(start + &advance));
                    let is_counter = it.update.iter().any(|update| update.id == change.id)
                        || it.counted().is_some_and(|counted| counted.counter == local);
                    let record = &mut self.trace.loops[at];
                    if is_counter { &mut record.counters } else { &mut record.running }.push(local);
                    if is_counter && step.as_constant().is_none() {
                        record.unknown_step = Some(change.span);
                    }
                }
                _ if all_go(1) => self.assume(Fact::at_most(start, &now)),
                _ if all_go(-1) => self.assume(Fact::at_most(&now, start)),
                _ => {}
            }
        }
    }

    /// What an assignment adds to its own variable, if that is the same in every trip.
    fn step(&mut self, change: &Expr, declared: &[LocalId]) -> Option<Polynomial> {
        let local = change.assigned()?.local()?;
        let (op, amount) = match &change.kind {
            ExprKind::Update { op, value, .. } => (op, value),
            ExprKind::Assign { value, .. } => match &value.kind {
                ExprKind::Binary(op, left, right) if left.local() == Some(local) => (op, right),
                ExprKind::Binary(op @ BinaryOp::Add, left, right) if right.local() == Some(local) => (op, left),
                _ => return None,
            },
            _ => return None,
        };
        let is_plain = amount.parts().all(|it| {
            it.assigned().is_none()
                && self.program.invocation(it).is_none()
                && it.local().is_none_or(|it| !declared.contains(&it))
        });
        if !is_plain || !matches!(op, BinaryOp::Add | BinaryOp::Sub) || change.ty.prim()?.bits() < 32 {
            return None;
        }
        let Value::Integer(amount) = self.value(amount) else { return None };
        let is_fixed = self.trace.depth_of(&amount) < self.depth() && amount.fits(20);
        is_fixed.then(|| amount.times(if *op == BinaryOp::Sub { -1 } else { 1 }))
    }

    /// A loop is counted if each part of its test compares counters with what does not change. Data may be part of
    /// that, since a trip that changed it would conflict with the tests of the others.
    fn loop_test(&mut self, condition: &Expr, at: usize, assigned: &[LocalId]) {
        let is_fixed = |expr: &Expr| {
            let mut locals = Node::Expr(expr).descendants().filter_map(|it| it.expr()?.local());
            locals.all(|it| !assigned.contains(&it))
        };
        let is_counted = match &condition.kind {
            ExprKind::Binary(BinaryOp::And, left, right) => {
                self.loop_test(left, at, assigned);
                return self.loop_test(right, at, assigned);
            }
            ExprKind::Binary(op, left, right) if op.is_comparison() => {
                let values = [self.value(left), self.value(right)];
                if let [Value::Integer(left), Value::Integer(right)] = &values {
                    self.bound_trips(comparison(*op, left, right), at);
                }
                [left, right].iter().zip(&values).all(|(side, value)| is_fixed(side) || self.counts(side, value, at))
            }
            _ => {
                self.test(condition);
                is_fixed(condition)
            }
        };
        if !is_counted {
            self.trace.loops[at].exits.push(condition.span);
        }
    }

    /// Whether the number of the trip decides an expression's value.
    fn counts(&self, expr: &Expr, value: &Value, at: usize) -> bool {
        let record = &self.trace.loops[at];
        match value {
            Value::Integer(it) => it.symbols().all(|it| it == record.trip || self.trace.info(it).depth < record.depth),
            _ => expr.without_conversions().local().is_some_and(|it| record.counters.contains(&it)),
        }
    }

    fn bound_trips(&mut self, test: Fact, at: usize) {
        let record = &mut self.trace.loops[at];
        let (step, distance) = test.subject().split(record.trip);
        if let Some((step @ ..0, distance)) = step.as_constant().zip(distance.as_constant()) {
            record.trips = Some((distance / -step + 1).max(0) as f64);
        }
        let tested = Vec::from_iter(test.subject().symbols());
        self.assume(test);
        // Inside `for (j = 0; j < length / 2; j++)`, the length is positive and so at least twice that bound.
        for [dividend, remainder] in self.remainders.clone() {
            if remainder.symbols().any(|it| tested.contains(&it)) && self.proves(&dividend) {
                self.assume(Fact::NotNegative(remainder));
            }
        }
    }

    /// The variable and the element of a `for`-each over a list.
    fn sequence(&mut self, it: &Loop) -> Option<(LocalId, Place)> {
        let ExprKind::Unresolved(next) = &it.condition.as_ref()?.kind else { return None };
        let source = next
            .receiver
            .as_ref()
            .filter(|source| next.name == "iterator" && super::is_list(self.program, source.ty))?;
        let variable = super::declared(Node::Stmt(it.body.first()?))?;
        let (list, trip) = (self.reference(source), Polynomial::symbol(self.trace.loops[self.current?].trip));
        self.access(self.then(&list, Step::State), Effect::Read, Type::Unknown, source.span);
        Some((variable, self.then(&list, Step::Index(trip, Type::Unknown))))
    }

    /// Two locals that the loop changes only by `t = a; a = b; b = t;` stay two different arrays.
    fn swapped(&mut self, it: &Loop) -> Vec<(LocalId, Value)> {
        let copy = |stmt: &Stmt| {
            let node = if let StmtKind::Expr(expr) = &stmt.kind { Node::Expr(expr) } else { Node::Stmt(stmt) };
            node.written().and_then(|(to, from)| Some((to, from.local()?)))
        };
        let changes = |local| it.repeated().filter(|expr| expr.assigned().and_then(Expr::local) == Some(local)).count();
        let mut values = Vec::new();
        for three in it.body.windows(3) {
            let [Some((t, a)), Some((a2, b)), Some((b2, t2))] = [0, 1, 2].map(|at| copy(&three[at])) else { continue };
            let held = [a, b].map(|local| self.state.locals.get(&local).map(|slot| slot.value.clone()));
            let [Some(Value::Reference(first)), Some(Value::Reference(second))] = held else { continue };
            let is_plain = |it: &Place| {
                matches!(self.trace.objects[it.object].kind, ObjectKind::Given | ObjectKind::New) && it.steps.is_empty()
            };
            let are_distinct = is_plain(&first) && is_plain(&second) && first.object != second.object;
            if (t, a, b) == (t2, a2, b2) && changes(a) == 1 && changes(b) == 1 && are_distinct {
                let (next, among) = (self.trace.objects.len(), [first.object, second.object]);
                for (local, partner) in [(a, next + 1), (b, next)] {
                    values.push((local, Value::Reference(self.object(ObjectKind::Swapped { partner, among }))));
                }
            }
        }
        values
    }
}

/// Whether every trip evaluates an expression exactly once.
fn runs_once(it: &Loop, change: &Expr) -> bool {
    let holds = |whole: &Expr| {
        let branches = |part: &Expr| {
            use ExprKind::*;
            matches!(part.kind, Conditional(..) | Switch(_) | Binary(BinaryOp::And | BinaryOp::Or, ..))
                && part.parts().any(|inner| inner.id == change.id)
        };
        whole.parts().any(|part| part.id == change.id) && !whole.parts().any(branches)
    };
    let continues = |stmt: &Stmt| {
        let mut inner = Node::Stmt(stmt).descendants().filter_map(Node::stmt);
        inner.any(|inner| inner.continues(it))
    };
    it.update.iter().any(holds)
        || it.body.iter().take_while(|stmt| !continues(stmt)).any(|stmt| match &stmt.kind {
            StmtKind::Expr(expr) | StmtKind::Declare(_, Some(expr)) => holds(expr),
            _ => false,
        })
}
