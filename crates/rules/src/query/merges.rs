//! How often paths meet that carry different objects in one variable.
//!
//! Graal's escape analysis replaces objects by their fields across one such merge. If the merged object enters another,
//! it is allocated.

use stormglass_semantics::Node;
use stormglass_semantics::ir::*;

use super::branches::ends_in_jump;
use super::loops::Survival;
use crate::context::Context;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Held {
    New,
    /// Merged by the `if` that has just ended. Graal can make one merge of that and the next.
    JustMerged,
    /// It is merged unless the loop that did it is unrolled.
    Merged(Survival),
}

/// The assignment that causes a second merge, and how surely the loops involved stay.
type Twice<'a> = (&'a Expr, Survival);

struct Walk<'c, 'a> {
    cx: &'c Context<'a>,
    local: LocalId,
}

impl<'a> Context<'a> {
    pub(crate) fn second_merge(&self, declaration: &'a Stmt, local: LocalId) -> Option<Twice<'a>> {
        if self.frame().writes(local, declaration.span.range.end).is_empty() {
            return None;
        }
        let walk = Walk { cx: self, local };
        let held = Node::Stmt(declaration).written().map_or(Held::New, |(_, value)| walk.assigned(value));
        walk.block(self.following(declaration), held).err()
    }
}

impl<'a> Walk<'_, 'a> {
    /// An object that another variable still holds cannot be merged either.
    fn assigned(&self, value: &Expr) -> Held {
        let is_shared = value.local().is_some_and(|other| self.cx.is_read_after(other, value.span));
        if is_shared { Held::Merged(Survival::Stays) } else { Held::New }
    }

    fn block(&self, block: &'a [Stmt], mut held: Held) -> Result<Held, Twice<'a>> {
        for stmt in block.iter().filter(|&stmt| self.cx.frame().guard(Node::Stmt(stmt)).is_some()) {
            if held == Held::JustMerged {
                held = Held::Merged(Survival::Stays);
            }
            let writes = self.cx.frame().writes(self.local, stmt.span.range.start);
            if writes.first().is_some_and(|&write| stmt.span.contains(write)) {
                held = self.statement(stmt, held)?;
            }
        }
        Ok(held)
    }

    fn statement(&self, stmt: &'a Stmt, held: Held) -> Result<Held, Twice<'a>> {
        let mut expressions = self.cx.live_in(std::slice::from_ref(stmt)).filter_map(Node::expr);
        let Some(assignment) = expressions.find(|it| it.assigned().and_then(Expr::local) == Some(self.local)) else {
            return Ok(held);
        };
        let enter = |held: Held, survival: Survival| match held {
            Held::Merged(earlier) => Err((assignment, earlier.min(survival))),
            _ => Ok(()),
        };
        match &stmt.kind {
            StmtKind::Expr(Expr { kind: ExprKind::Assign { value, .. }, .. }) => Ok(self.assigned(value)),
            StmtKind::If { condition, then, otherwise } => {
                let arms = [(then, self.block(then, held)?), (otherwise, self.block(otherwise, held)?)];
                if !self.cx.value(condition).stage.is_runtime() {
                    return Ok(arms[0].1.min(arms[1].1));
                }
                if let Some(jumping) = arms.iter().position(|(arm, _)| ends_in_jump(arm)) {
                    return Ok(arms[1 - jumping].1);
                }
                enter(arms[0].1.max(arms[1].1), Survival::Stays).map(|()| Held::JustMerged)
            }
            StmtKind::Loop(it) if it.parallel.is_none() => {
                let survival = self.cx.survival(it);
                if survival == Survival::Unrolled {
                    return self.block(&it.body, self.block(&it.body, held)?);
                }
                enter(held, survival)?;
                enter(self.block(&it.body, Held::Merged(survival))?, survival)?;
                // A `continue` before the assignment brings the loop's own merge round again.
                let mut statements = self.cx.live_in(&it.body).filter_map(Node::stmt);
                if statements.any(|jump| jump.continues(it) && jump.span < assignment.span) {
                    return Err((assignment, survival));
                }
                Ok(Held::Merged(survival))
            }
            _ => Ok(Held::New),
        }
    }
}
