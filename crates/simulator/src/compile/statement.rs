//! Statements and control flow.

use stormglass_semantics::Type;
use stormglass_semantics::ir::{Expr, Label, Loop, Stmt, StmtKind, Switch};

use super::{Compiled, Compiler, Exit};
use crate::arithmetic::Test;
use crate::code::Op;

impl Compiler<'_> {
    pub(super) fn block(&mut self, block: &[Stmt]) -> Compiled<()> {
        block.iter().try_for_each(|stmt| self.nested(stmt.span, |this| this.statement(stmt)))
    }

    fn statement(&mut self, stmt: &Stmt) -> Compiled<()> {
        match &stmt.kind {
            StmtKind::Expr(expr) => self.effect(expr),
            StmtKind::Declare(local, value) => self.declaration(*local, value.as_ref()),
            StmtKind::If { condition, then, otherwise } => self.if_statement(condition, then, otherwise),
            // TornadoVM has three axes, and runs any deeper loop in sequence.
            StmtKind::Loop(it) if it.parallel.is_some() && self.parallel_depth < 3 => self.parallel_loop(it),
            StmtKind::Loop(it) => self.sequential_loop(it),
            StmtKind::Switch(switch) => self.switch(switch, Type::Void).map(drop),
            StmtKind::Labelled(label, body) => {
                let exit = self.open(*label);
                self.block(body).map(|()| self.place(exit.after))
            }
            StmtKind::Break(label) => self.leave(Some(*label), None),
            StmtKind::Yield(label, value) => self.leave(Some(*label), Some(value)),
            StmtKind::Return(value) => self.leave(None, value.as_ref()),
            StmtKind::Continue(label) => self.exit(Some(*label)).map(|exit| self.jump(exit.again)),
            StmtKind::Throw(_) => {
                self.emit(Op::Throw);
                Ok(())
            }
            // Assertions are off unless the JVM is told otherwise.
            StmtKind::Assert(_) => Ok(()),
            StmtKind::Try { .. } => self.refuse("it uses `try`"),
            StmtKind::Synchronized(..) => self.refuse("it uses `synchronized`"),
            StmtKind::Broken(_) => self.refuse("it has a syntax error"),
        }
    }

    pub(super) fn new_exit(&mut self) -> Exit {
        Exit { after: self.target(), again: self.target(), result: self.register() }
    }

    pub(super) fn open(&mut self, label: Label) -> Exit {
        let exit = self.new_exit();
        self.frame().exits.insert(label, exit);
        exit
    }

    /// The exit of a labelled statement, or else of the function.
    fn exit(&mut self, label: Option<Label>) -> Compiled<Exit> {
        let frame = self.frame();
        let exit = label.map_or(Some(frame.end), |label| frame.exits.get(&label).copied());
        exit.map_or_else(|| self.refuse("it jumps out of nothing"), Ok)
    }

    fn leave(&mut self, label: Option<Label>, value: Option<&Expr>) -> Compiled<()> {
        let exit = self.exit(label)?;
        if let Some(value) = value {
            let from = self.value(value)?;
            self.emit(Op::Move { to: exit.result, from });
        }
        self.jump(exit.after);
        Ok(())
    }

    fn if_statement(&mut self, condition: &Expr, then: &[Stmt], otherwise: &[Stmt]) -> Compiled<()> {
        if let Some(known) = condition.constant().and_then(|it| it.as_bool()) {
            return self.block(if known { then } else { otherwise });
        }
        let (second, end) = (self.target(), self.target());
        self.jump_if(condition, false, second)?;
        self.trace_condition(condition, true);
        self.block(then)?;
        if !otherwise.is_empty() || self.is_tracing {
            self.jump(end);
        }
        self.place(second);
        self.trace_condition(condition, false);
        self.block(otherwise)?;
        self.place(end);
        Ok(())
    }

    fn sequential_loop(&mut self, it: &Loop) -> Compiled<()> {
        self.block(&it.init)?;
        let (exit, top) = (self.open(it.label), self.target());
        if let Some(condition) = it.condition.as_ref().filter(|_| it.tests_first) {
            self.jump_if(condition, false, exit.after)?;
        }
        self.place(top);
        self.block(&it.body)?;
        self.place(exit.again);
        it.update.iter().try_for_each(|update| self.effect(update))?;
        // Testing again at the bottom saves a jump in every iteration.
        match &it.condition {
            Some(condition) => self.jump_if(condition, true, top)?,
            None => self.jump(top),
        }
        self.place(exit.after);
        Ok(())
    }

    pub(super) fn switch(&mut self, switch: &Switch, ty: Type) -> Compiled {
        let has_patterns = switch.cases.iter().any(|case| case.pattern.is_some());
        if has_patterns || self.program.is_string(switch.subject.ty) {
            return self.refuse("it switches on a string or a pattern");
        }
        let subject = self.value(&switch.subject)?;
        let exit = self.open(switch.label);
        let entries: Vec<_> = switch.cases.iter().map(|_| self.target()).collect();
        for (case, &entry) in switch.cases.iter().zip(&entries) {
            for value in &case.values {
                let value = self.value(value)?;
                self.branch(Test::Equal, false, [subject, value], true, entry);
            }
        }
        let default = switch.cases.iter().position(|case| case.is_default);
        self.jump(default.map_or(exit.after, |at| entries[at]));
        for (case, entry) in switch.cases.iter().zip(entries) {
            self.place(entry);
            self.block(&case.body)?;
        }
        self.place(exit.after);
        if ty == Type::Unknown { self.refuse("the type of this switch is unknown") } else { Ok(exit.result) }
    }
}
