//! The ways out of a loop.
//!
//! TornadoVM's OpenCL backend turns every early exit into one C `break`. Code that is meant for the normal exit alone
//! goes after the loop and so runs for both, and a variable that differs between the exits gets one exit's value on
//! all paths (`OCLStructuredControlFlow`, `OCLNodeLIRBuilder.visitMerge`).

use stormglass_semantics::ir::*;
use stormglass_semantics::{Node, Span};

use super::branches::condition_of;
use crate::context::{Context, as_loop};

/// The label that a loop, switch or labelled block answers to.
fn label_of(node: Node<'_>) -> Option<Label> {
    match node {
        Node::Stmt(Stmt { kind: StmtKind::Loop(it), .. }) => Some(it.label),
        Node::Stmt(Stmt { kind: StmtKind::Labelled(label, _), .. }) => Some(*label),
        Node::Stmt(Stmt { kind: StmtKind::Switch(switch), .. })
        | Node::Expr(Expr { kind: ExprKind::Switch(switch), .. }) => Some(switch.label),
        _ => None,
    }
}

impl<'a> Context<'a> {
    /// What the current jump passes on its way out, innermost first. A `break` includes its target.
    fn left_by(&self, jump: &Stmt) -> Vec<Node<'a>> {
        let position = |label| self.parents.iter().position(|&parent| label_of(parent) == Some(label));
        let outermost = match jump.kind {
            StmtKind::Return(_) => Some(0),
            StmtKind::Break(label) => position(label),
            StmtKind::Continue(label) => position(label).map(|at| at + 1),
            _ => None,
        };
        outermost.map_or(Vec::new(), |at| self.parents[at..].iter().rev().copied().collect())
    }

    pub(crate) fn loops_left_by(&self, jump: &Stmt) -> Vec<&'a Loop> {
        self.left_by(jump).into_iter().filter_map(as_loop).collect()
    }

    /// Whether the current `break` or `continue` leaves a loop and goes on somewhere else than a C `break` would.
    pub(crate) fn skips_more_than_a_break(&self, jump: &Stmt) -> bool {
        let left = self.left_by(jump);
        let is_switch = |node: &Node<'_>| node.stmt().is_some_and(|it| matches!(it.kind, StmtKind::Switch(_)));
        match (&self.loops_left_by(jump)[..], &jump.kind) {
            ([], _) => false,
            ([it], StmtKind::Break(label)) if *label == it.label => left.iter().any(is_switch),
            ([it], StmtKind::Break(label) | StmtKind::Continue(label)) => {
                self.has_code_after(it, self.parents.iter().copied().find(|&parent| label_of(parent) == Some(*label)))
            }
            _ => true,
        }
    }

    /// The statements that lead to the current jump out of `it` and that only some trips reach: its arm of a choice, or
    /// else what follows the last `continue`. `None` if the device decides nothing on the way.
    pub(crate) fn way_out(&self, it: &'a Loop, jump: &Stmt) -> Option<&'a [Stmt]> {
        let siblings = self.siblings(jump);
        if self.condition_stage_in(it).is_runtime() {
            return Some(siblings);
        }
        Some(&siblings[siblings.iter().rposition(|stmt| self.may_skip_trip(it, stmt))? + 1..])
    }

    /// Whether a statement holds a `continue` of `it`, under a condition that the device decides.
    pub(crate) fn may_skip_trip(&self, it: &Loop, stmt: &'a Stmt) -> bool {
        let nodes = || self.live_in(std::slice::from_ref(stmt));
        nodes().filter_map(Node::stmt).any(|stmt| stmt.continues(it))
            && nodes().filter_map(condition_of).any(|test| self.value(test).stage.is_runtime())
    }

    /// Whether the loop can end in more than one way.
    pub(crate) fn has_several_exits(&self, it: &'a Loop) -> bool {
        let tests = it.condition.as_ref().is_some_and(|condition| self.value(condition).truth().is_none());
        self.exits(it).nth(usize::from(!tests)).is_some()
    }

    /// The jumps out of a loop that can run.
    pub(crate) fn exits(&self, it: &'a Loop) -> impl Iterator<Item = &'a Stmt> + use<'a> {
        self.live_in(&it.body).filter_map(Node::stmt).filter(|stmt| leaves(it, stmt))
    }

    /// Whether some code inside a loop jumps out of it.
    pub(crate) fn has_exit(&self, it: &Loop, code: &[Node<'a>]) -> bool {
        let nodes = code.iter().flat_map(|node| node.descendants()).filter(|&node| self.frame().guard(node).is_some());
        nodes.filter_map(Node::stmt).any(|stmt| leaves(it, stmt))
    }

    /// Whether any code runs between the end of a loop around the current node and the end of `outer`, which is around
    /// that loop. Without `outer`, up to the end of the function.
    pub(crate) fn has_code_after(&self, it: &Loop, outer: Option<Node<'a>>) -> bool {
        let Some(span) = self.statement_of(it).map(|stmt| stmt.span) else { return false };
        let is_within = |later: &&Span| outer.is_none_or(|outer| outer.span().contains(**later));
        // The other arm of an `if` around the loop comes later in the text, but does not run after it.
        let is_alternative = |later: Span| {
            self.parents.iter().filter_map(|parent| parent.stmt()).any(|parent| match &parent.kind {
                StmtKind::If { then, otherwise, .. } => {
                    then.iter().any(|it| it.span.contains(span)) && otherwise.iter().any(|it| it.span.contains(later))
                }
                _ => false,
            })
        };
        self.frame().actions(span.range.end).iter().take_while(is_within).any(|&later| !is_alternative(later))
    }
}

/// Whether a statement inside `it` jumps out of it. Labels are numbered from the outside in.
pub(crate) fn leaves(it: &Loop, stmt: &Stmt) -> bool {
    match stmt.kind {
        StmtKind::Return(_) => true,
        StmtKind::Break(label) => label <= it.label,
        StmtKind::Continue(label) => label < it.label,
        _ => false,
    }
}
