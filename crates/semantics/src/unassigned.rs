//! Reads of a local that some path leaves without a value, which javac refuses.
//!
//! This is Java's definite assignment, made lenient wherever the full rule is intricate: there, every assignment is
//! taken to have happened. So it misses some errors, and never invents one.

use rustc_hash::FxHashSet;

use crate::ir::{Expr, ExprKind, Function, LocalId, Stmt, StmtKind};

type Pending = FxHashSet<LocalId>;

impl Function {
    /// The first such read of each local.
    pub fn unassigned_reads(&self) -> Vec<&Expr> {
        let mut search = Search { reads: Vec::new() };
        search.block(&self.body, &mut Pending::default());
        let mut seen = FxHashSet::default();
        search.reads.retain(|read| seen.insert(read.local()));
        search.reads
    }
}

struct Search<'a> {
    reads: Vec<&'a Expr>,
}

impl<'a> Search<'a> {
    fn block(&mut self, block: &'a [Stmt], pending: &mut Pending) {
        block.iter().for_each(|stmt| self.statement(stmt, pending));
    }

    fn statement(&mut self, stmt: &'a Stmt, pending: &mut Pending) {
        match &stmt.kind {
            StmtKind::Declare(local, None) => pending.extend([*local]),
            StmtKind::Declare(_, Some(value)) | StmtKind::Expr(value) => self.expression(value, pending),
            StmtKind::If { condition, then, otherwise } if !has_constant_test(condition) => {
                self.expression(condition, pending);
                let mut after_then = pending.clone();
                self.block(then, &mut after_then);
                self.block(otherwise, pending);
                pending.extend(after_then);
            }
            StmtKind::Loop(it) if it.tests_first && !it.condition.as_ref().is_none_or(has_constant_test) => {
                self.block(&it.init, pending);
                it.condition.iter().for_each(|condition| self.expression(condition, pending));
                self.block(&it.body, &mut pending.clone());
            }
            // Nothing follows a jump on its path.
            StmtKind::Return(value) => {
                value.iter().for_each(|value| self.expression(value, pending));
                pending.clear();
            }
            _ => pending.clear(),
        }
    }

    fn expression(&mut self, expr: &'a Expr, pending: &mut Pending) {
        if pending.is_empty() {
            return;
        }
        let parts = Vec::from_iter(expr.parts());
        for part in &parts {
            match &part.kind {
                ExprKind::Assign { target, .. } => pending.retain(|&local| Some(local) != target.local()),
                ExprKind::Switch(_) | ExprKind::Unresolved(_) => pending.clear(),
                _ if has_constant_test(part) && part.constant().is_none() => pending.clear(),
                _ => {}
            }
        }
        self.reads.extend(parts.into_iter().filter(|it| it.local().is_some_and(|local| pending.contains(&local))));
    }
}

/// Java counts every local as assigned on a branch that a constant rules out.
fn has_constant_test(expr: &Expr) -> bool {
    match &expr.kind {
        // A library's constant has no value here.
        ExprKind::Const(_) | ExprKind::Field(None, _) | ExprKind::Unresolved(_) => expr.ty == crate::Type::BOOLEAN,
        ExprKind::Unary(_, operand) => has_constant_test(operand),
        ExprKind::Conditional(test, ..) => has_constant_test(test),
        ExprKind::Binary(_, left, right) => has_constant_test(left) || has_constant_test(right),
        _ => false,
    }
}
