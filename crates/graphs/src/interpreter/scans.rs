//! Host code that reads every element of a buffer.

use stormglass_semantics::ir::{BinaryOp, Expr, ExprKind, LocalId, Loop, StmtKind};
use stormglass_semantics::{Addressing, CountedLoop, Meaning, Span};

use super::{Interpreter, OrHalt};
use crate::value::Value;

impl Interpreter<'_> {
    pub(super) fn scan(&mut self, value: Value, span: Span) {
        let at = self.at(span);
        self.trace.scans.extend(value.buffer().map(|buffer| (at, buffer)));
    }

    /// Looks for `a[i]` in a loop in which `i` counts from 0 to the length of `a`.
    pub(super) fn find_scans(&mut self, it: &Loop) -> OrHalt<()> {
        let counted = it.counted().filter(|it| it.is_plain && !it.is_step_subtracted);
        let Some(CountedLoop { counter, start: Some(start), step, test: Some((BinaryOp::Lt, bound)), .. }) = counted
        else {
            return Ok(());
        };
        let number = |expr: &Expr| expr.constant()?.as_integer();
        let has_no_effects = |part: &Expr| match part.kind {
            ExprKind::Call(_) => matches!(self.program.meaning(part), Some(Meaning::Extent(_))),
            ExprKind::Const(_) | ExprKind::Local(_) | ExprKind::Length(_) | ExprKind::Binary(..) => true,
            _ => false,
        };
        if self.trace.plans.is_empty()
            || (number(start), number(step)) != (Some(0), Some(1))
            || !bound.parts().all(has_no_effects)
        {
            return Ok(());
        }
        let arrays = Vec::from_iter(always_evaluated(it).into_iter().filter_map(|it| self.indexed_by(it, counter)));
        let length = self.evaluate(bound)?;
        for array in arrays {
            let value = self.read(self.local(array));
            if value.buffer().is_some_and(|id| self.trace[id].shape == [length]) {
                self.scan(value, it.header);
            }
        }
        Ok(())
    }

    /// The `a` of `a[counter]` or `a.get(counter)`.
    fn indexed_by(&self, expr: &Expr, counter: LocalId) -> Option<LocalId> {
        let (array, index) = match &expr.kind {
            ExprKind::Index(array, index) => (&**array, &**index),
            ExprKind::Call(call) if self.program.meaning(expr) == Some(Meaning::Load(Addressing::Element)) => {
                (call.receiver.as_ref()?, call.arguments.first()?)
            }
            _ => return None,
        };
        array.local().filter(|_| index.local() == Some(counter))
    }
}

/// What each turn of a loop evaluates before it takes any decision.
fn always_evaluated(it: &Loop) -> Vec<&Expr> {
    let decides =
        |it: &Expr| matches!(it.kind, ExprKind::Conditional(..) | ExprKind::Binary(BinaryOp::And | BinaryOp::Or, ..));
    let mut found = Vec::new();
    for stmt in &it.body {
        let (StmtKind::Expr(expr) | StmtKind::Declare(_, Some(expr)) | StmtKind::If { condition: expr, .. }) =
            &stmt.kind
        else {
            break;
        };
        let read = if let ExprKind::Assign { value, .. } = &expr.kind { value } else { expr };
        found.extend(read.parts().take_while(|it| !decides(it)));
        if matches!(stmt.kind, StmtKind::If { .. }) {
            break;
        }
    }
    found
}
