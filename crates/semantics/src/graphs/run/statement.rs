//! Statements and branches.

use super::choice::Alternative;
use super::{Halt, Run, Step};
use crate::Span;
use crate::graphs::paths::Arm;
use crate::graphs::value::{Term, TermId, Value};
use crate::ir::*;

/// Arms nest no deeper, which keeps questions about them cheap.
const DEEPEST_ARM: u32 = 128;
/// The cases of a switch whose outcomes are remembered for other branches on the same subject.
const MOST_TESTS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    Next,
    /// Every path has jumped away.
    Left,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Destination {
    Return,
    Break(Label),
    Continue(Label),
}

#[derive(Clone, Copy)]
pub(super) struct Jump {
    to: Destination,
    from: Arm,
    time: u32,
    value: Option<Value>,
}

/// The state on entering a construct that control may jump out of.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    arm: Arm,
    jumps: usize,
}

impl Run<'_> {
    pub(super) fn block(&mut self, block: &[Stmt]) -> Step<Flow> {
        // The IR has the resources of a `try` as declarations that span the whole statement.
        let mut resources: Vec<(Span, Value)> = Vec::new();
        let mut flow = Flow::Next;
        for stmt in block {
            while let Some((span, resource)) = resources.pop_if(|(span, _)| !span.contains(stmt.span)) {
                self.close(resource, span);
            }
            flow = self.nested(|run| run.statement(stmt))?;
            if let StmtKind::Declare(local, Some(value)) = &stmt.kind
                && self.program.is_api(value.ty, "TornadoExecutionPlan")
                && self.program.text(stmt.span).starts_with("try")
            {
                resources.push((stmt.span, self.read(self.local(*local))));
            }
            if flow == Flow::Left {
                break;
            }
        }
        resources.into_iter().for_each(|(span, resource)| self.close(resource, span));
        Ok(flow)
    }

    fn statement(&mut self, stmt: &Stmt) -> Step<Flow> {
        match &stmt.kind {
            StmtKind::Expr(expr) | StmtKind::Assert(expr) => _ = self.evaluate(expr)?,
            StmtKind::Declare(_, None) => {}
            StmtKind::Declare(local, Some(value)) => {
                let value = self.evaluate(value)?;
                self.write(self.local(*local), value);
            }
            StmtKind::If { condition, then, otherwise } => {
                let condition = self.evaluate(condition)?;
                return self.choose(condition, &mut |run, holds| run.block(if holds { then } else { otherwise }));
            }
            StmtKind::Loop(it) => return self.repeat(it),
            StmtKind::Switch(switch) => return Ok(self.switch(switch)?.0),
            StmtKind::Labelled(label, body) => {
                let entry = self.entry();
                let flow = self.block(body)?;
                return Ok(self.land(entry, Destination::Break(*label), flow).0);
            }
            StmtKind::Break(label) => return self.jump(Destination::Break(*label), None),
            StmtKind::Continue(label) => return self.jump(Destination::Continue(*label), None),
            StmtKind::Yield(label, value) => return self.jump(Destination::Break(*label), Some(value)),
            StmtKind::Return(value) => return self.jump(Destination::Return, value.as_ref()),
            StmtKind::Throw(_) => {
                self.leave(self.now.arm);
                return Ok(Flow::Left);
            }
            // A handler runs only when something has already gone wrong.
            StmtKind::Try { body, finally, .. } => {
                let flow = self.block(body)?;
                return Ok(if self.block(finally)? == Flow::Left { Flow::Left } else { flow });
            }
            StmtKind::Synchronized(_, body) => return self.block(body),
            StmtKind::Broken(_) => return Err(Halt),
        }
        Ok(Flow::Next)
    }

    pub(super) fn entry(&self) -> Entry {
        Entry { arm: self.now.arm, jumps: self.jumps.len() }
    }

    /// Nothing follows what happened in `arm`, until further notice. Returns the time of leaving.
    fn leave(&mut self, arm: Arm) -> u32 {
        let time = self.tick().time;
        self.trace.paths.skip(arm, time..u32::MAX);
        time
    }

    fn jump(&mut self, to: Destination, value: Option<&Expr>) -> Step<Flow> {
        let value = value.map(|value| self.evaluate(value)).transpose()?;
        let time = self.leave(self.now.arm);
        self.jumps.push(Jump { to, from: self.now.arm, time, value });
        Ok(Flow::Left)
    }

    /// Ends the jumps to `here`, and returns the values that they carry.
    pub(super) fn land(&mut self, entry: Entry, here: Destination, mut flow: Flow) -> (Flow, Vec<Alternative>) {
        let now = self.tick().time;
        let mut values = Vec::new();
        for jump in self.jumps.extract_if(entry.jumps.., |jump| jump.to == here) {
            self.trace.paths.skip(jump.from, jump.time..now);
            values.extend(jump.value.map(|value| (value, jump.from)));
            flow = Flow::Next;
        }
        self.rejoin(entry);
        (flow, values)
    }

    /// Returns to the arm of `entry`, or to a part of it if some paths have jumped away since.
    fn rejoin(&mut self, entry: Entry) {
        self.now.arm = entry.arm;
        if self.jumps.len() > entry.jumps {
            self.perhaps();
        }
    }

    /// Enters an arm that may or may not run.
    pub(super) fn perhaps(&mut self) {
        let choice = self.trace.terms.input();
        self.now.arm = self.trace.paths.branch(self.now.arm, choice, 0);
    }

    /// The outcome of a condition, or else its term and the way that means it holds.
    pub(super) fn decide(&mut self, condition: Value) -> Result<bool, (TermId, u32)> {
        let (term, holds) = match condition {
            Value::Bool(holds) => return Ok(holds),
            Value::Unknown(id) => match self.trace.terms.get(id) {
                Term::Not(inner) => (inner, 0),
                _ => (id, 1),
            },
            _ => (self.trace.terms.input(), 1),
        };
        let (paths, arm) = (&self.trace.paths, self.now.arm);
        let by_subject = || Some(u32::from(paths.way(arm, self.subject(term)?)? == term.0 as u32));
        paths.way(arm, term).or_else(by_subject).map(|way| way == holds).ok_or((term, holds))
    }

    /// The unknown that a test compares with a constant.
    fn subject(&self, test: TermId) -> Option<TermId> {
        match self.trace.terms.get(test) {
            Term::Binary(BinaryOp::Eq, Value::Unknown(subject), constant)
                if self.is_definite(constant) && !matches!(constant, Value::Bool(_)) =>
            {
                Some(subject)
            }
            _ => None,
        }
    }

    /// Notes an outcome that follows from the current arm. A subject that equals one constant equals no other.
    fn imply(&mut self, test: TermId, holds: bool) {
        let equality = self.subject(test).filter(|_| holds).map(|subject| (subject, test.0 as u32));
        for (term, way) in std::iter::once((test, holds.into())).chain(equality) {
            if self.trace.paths.way(self.now.arm, term).is_none() {
                self.now.arm = self.trace.paths.branch(self.now.arm, term, way);
                self.trace.paths.make_certain(self.now.arm);
            }
        }
    }

    /// Runs `arm` for each outcome that the condition can have.
    pub(super) fn choose(
        &mut self,
        condition: Value,
        arm: &mut dyn FnMut(&mut Self, bool) -> Step<Flow>,
    ) -> Step<Flow> {
        match self.decide(condition) {
            Ok(holds) => arm(self, holds),
            Err((term, holds)) => {
                let mut take = |run: &mut Self, alternative: u32| {
                    run.imply(term, alternative != holds);
                    arm(run, alternative == 0)
                };
                self.take_each(term, 2, &mut take, |alternative| alternative ^ holds)
            }
        }
    }

    /// Runs `arm` for each of `count` alternatives. `way` numbers them as other branches on the same term do.
    fn take_each(
        &mut self,
        term: TermId,
        count: u32,
        arm: &mut dyn FnMut(&mut Self, u32) -> Step<Flow>,
        way: impl Fn(u32) -> u32,
    ) -> Step<Flow> {
        let entry = self.entry();
        if self.trace.paths.depth(entry.arm) > DEEPEST_ARM {
            return Err(Halt);
        }
        let mut survivors = Vec::new();
        for alternative in 0..count {
            let (start, jumps) = (self.trace.paths.branch(entry.arm, term, way(alternative)), self.jumps.len());
            self.now.arm = start;
            if arm(self, alternative)? == Flow::Next {
                survivors.push((start, self.now.arm));
            } else if start != self.now.arm {
                let time = self.leave(start);
                let last = self.jumps[jumps..].last().copied();
                self.jumps.extend(last.map(|jump| Jump { to: jump.to, from: start, time, value: None }));
            }
        }
        match survivors[..] {
            [(start, _)] if self.jumps.len() == entry.jumps => {
                self.trace.paths.make_certain(start);
                self.now.arm = entry.arm;
            }
            [(_, end)] => self.now.arm = end,
            _ => self.rejoin(entry),
        }
        Ok(if survivors.is_empty() { Flow::Left } else { Flow::Next })
    }

    /// One switch takes the same case whenever it has the same subject.
    fn switch_term(&mut self, switch: &Switch, subject: Value) -> TermId {
        // Two texts with gaps may look alike and still differ.
        if matches!(subject, Value::Text(_)) {
            return self.trace.terms.input();
        }
        *self.switches.entry((switch.subject.span, subject)).or_insert_with(|| self.trace.terms.input())
    }

    pub(super) fn switch(&mut self, switch: &Switch) -> Step<(Flow, Vec<Alternative>)> {
        let (subject, entry) = (self.evaluate(&switch.subject)?, self.entry());
        let mut starts = Vec::new();
        let mut is_decided = false;
        // The undecided tests, each with its case.
        let mut tests = Vec::new();
        for (position, case) in switch.cases.iter().enumerate() {
            let mut may_match = case.pattern.is_some();
            for value in &case.values {
                let value = self.evaluate(value)?;
                let equal = self.equal(subject, value);
                let outcome = self.decide(equal);
                may_match |= outcome != Ok(false);
                is_decided |= outcome == Ok(true);
                tests.extend(outcome.err().map(|(test, _)| (test, position)));
            }
            starts.extend(may_match.then_some(position));
            if is_decided {
                (starts, tests) = (vec![position], Vec::new());
                break;
            }
        }
        if !is_decided {
            starts.push(switch.cases.iter().position(|case| case.is_default).unwrap_or(switch.cases.len()));
        }
        let mut from_case = |run: &mut Self, alternative: u32| {
            let start = starts[alternative as usize];
            let is_only_test = switch.cases.get(start).is_some_and(|case| case.values.len() == 1 && !case.is_default);
            for &(test, case) in tests.iter().take(MOST_TESTS).filter(|&&(_, case)| case != start || is_only_test) {
                run.imply(test, case == start);
            }
            for case in &switch.cases[start..] {
                if let Some((_, Some(binding))) = case.pattern {
                    run.write(run.local(binding), subject);
                }
                if run.block(&case.body)? == Flow::Left {
                    return Ok(Flow::Left);
                }
            }
            Ok(Flow::Next)
        };
        let flow = if starts.len() == 1 {
            from_case(self, 0)?
        } else {
            let term = self.switch_term(switch, subject);
            self.take_each(term, starts.len() as u32, &mut from_case, |alternative| {
                starts[alternative as usize] as u32
            })?
        };
        Ok(self.land(entry, Destination::Break(switch.label), flow))
    }
}
