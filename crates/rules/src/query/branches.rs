//! Which branches and statements keep a place of their own in the compiled code.
//!
//! Graal lets arithmetic float to wherever it is used. An arm with nothing else in it is empty, and so is no block that
//! TornadoVM could misplace.

use rustc_hash::FxHashSet;
use stormglass_semantics::ir::*;
use stormglass_semantics::{Meaning, Node, Prim};

use super::loops::Survival;
use super::types::is_buffer;
use crate::context::{Context, as_loop};
use crate::flow::chosen_values;

impl<'a> Context<'a> {
    /// Whether it stays a branch on the device. A choice between two ready integers does not, and nor did a returned `||`.
    pub(crate) fn is_branch(&self, node: Node<'_>) -> bool {
        let is_runtime = |expr: &Expr| self.value(expr).stage.is_runtime();
        let is_ready = |condition: &Expr, value: &Expr| self.frame().is_ready(condition, value);
        match node {
            Node::Expr(Expr { kind: ExprKind::Binary(BinaryOp::And, left, right), .. }) => {
                is_runtime(left) && is_runtime(right)
            }
            Node::Expr(Expr { kind: ExprKind::Conditional(condition, a, b), .. }) => {
                is_runtime(condition) && !(is_ready(condition, a) && is_ready(condition, b))
            }
            Node::Stmt(Stmt { kind: StmtKind::If { condition, then, otherwise }, .. }) => {
                let returns_ready =
                    |stmt: &Stmt| matches!(&stmt.kind, StmtKind::Return(Some(value)) if is_ready(condition, value));
                let is_select = match chosen_values(then, otherwise) {
                    Some((_, arms)) => arms.iter().all(|it| is_ready(condition, it)),
                    None => then.iter().chain(otherwise).all(returns_ready),
                };
                is_runtime(condition) && !is_select
            }
            Node::Expr(call @ Expr { kind: ExprKind::Call(_), .. }) => self.rounds_with_branch(call),
            _ => false,
        }
    }

    /// `Math.floorMod` and its kin are inlined, and test the signs of their operands unless Graal knows them.
    fn rounds_with_branch(&self, expr: &Expr) -> bool {
        let Some((_, call)) = self.call(expr).filter(|(class, _)| class.file().is_none()) else { return false };
        let has_known_signs = match call.name {
            "floorMod" | "floorDiv" => call.arguments().all(|it| self.value(it).is_proved_positive()),
            "ceilMod" | "ceilDiv" => false,
            _ => return false,
        };
        !has_known_signs && self.value(expr).stage.is_runtime()
    }

    /// Whether it is an `&&` that stays two branches.
    pub(crate) fn is_two_tests(&self, test: &Expr) -> bool {
        let ExprKind::Binary(BinaryOp::And, left, right) = &test.kind else { return false };
        self.is_branch(Node::Expr(test)) && !self.is_range(left, right)
    }

    /// Whether it cannot float: an access to memory, a branch, or a loop that may stay.
    pub(crate) fn is_pinned(&self, node: Node<'a>) -> bool {
        match node.expr().map(|expr| &expr.kind) {
            Some(ExprKind::Index(..)) => true,
            Some(ExprKind::Call(call)) => match self.program.method_meaning(call.method) {
                Some(Meaning::Barrier) => true,
                Some(Meaning::Extent(_)) => false,
                _ => call.receiver.as_ref().is_some_and(|it| is_buffer(self.program, it.ty)),
            },
            _ => self.is_branch(node) || as_loop(node).is_some_and(|it| self.survival(it) != Survival::Unrolled),
        }
    }

    /// The nodes that can run in `code` and in the helpers that it calls, each with its frame. Very long code is cut off.
    pub(crate) fn inlined(&self, code: &[Node<'a>]) -> impl Iterator<Item = (Context<'a>, Node<'a>)> + use<'a> {
        const MOST_NODES: usize = 2_000;
        let mut pending: Vec<_> = code.iter().rev().map(|&node| (*self, node)).collect();
        let (mut entered, mut children) = (FxHashSet::default(), Vec::new());
        let next = move || {
            let (cx, node) =
                std::iter::from_fn(|| pending.pop()).find(|(cx, node)| cx.frame().guard(*node).is_some())?;
            for &frame in node.expr().map_or(&[][..], |call| cx.frame().entered_by(call)) {
                if entered.insert(frame) {
                    let helper = cx.in_frame(frame);
                    pending.extend(helper.function().body.iter().rev().map(|stmt| (helper, Node::Stmt(stmt))));
                }
            }
            node.push_children(&mut children);
            pending.extend(children.drain(..).rev().map(|child| (cx, child)));
            Some((cx, node))
        };
        std::iter::from_fn(next).take(MOST_NODES)
    }

    /// Whether it reads memory, may divide by zero or loops, so that the branch before it has to stay.
    pub(crate) fn stays_in_place(&self, expr: &'a Expr) -> bool {
        self.inlined(&[Node::Expr(expr)]).any(|(cx, node)| match node.expr().map(|it| &it.kind) {
            Some(ExprKind::Binary(BinaryOp::Div | BinaryOp::Rem, _, divisor)) => {
                divisor.ty.prim().is_some_and(Prim::is_integral) && cx.value(divisor).stage.is_runtime()
            }
            _ => !cx.is_branch(node) && cx.is_pinned(node),
        })
    }

    pub(crate) fn has_pinned(&self, code: &[Node<'a>]) -> bool {
        self.inlined(code).any(|(cx, node)| cx.is_pinned(node))
    }

    /// The condition of the current `if` or `?:`, and what runs when it holds and when it does not. Where one arm ends
    /// in a jump, the rest of the block belongs to the other.
    pub(crate) fn arms(&self, node: Node<'a>) -> Option<(&'a Expr, Vec<Vec<Node<'a>>>)> {
        match node {
            Node::Expr(Expr { kind: ExprKind::Conditional(condition, a, b), .. }) => {
                Some((condition, vec![vec![Node::Expr(a)], vec![Node::Expr(b)]]))
            }
            Node::Stmt(stmt @ Stmt { kind: StmtKind::If { condition, then, otherwise }, .. }) => {
                let arm = |own: &'a Block, other: &Block| {
                    let rest = if ends_in_jump(other) { self.following(stmt) } else { &[] };
                    own.iter().chain(rest).map(Node::Stmt).collect()
                };
                Some((condition, vec![arm(then, otherwise), arm(otherwise, then)]))
            }
            _ => None,
        }
    }

    /// The varying side and the fixed side of a comparison of integers by order.
    pub(crate) fn bounded<'e>(&self, test: &'e Expr) -> Option<(&'e Expr, BinaryOp, &'e Expr)> {
        let ExprKind::Binary(op @ (BinaryOp::Lt | BinaryOp::Le | BinaryOp::Gt | BinaryOp::Ge), left, right) =
            &test.kind
        else {
            return None;
        };
        match [left, right].map(|side| self.value(side).stage.is_runtime()) {
            _ if !left.ty.prim().is_some_and(Prim::is_integral) => None,
            [true, false] => Some((left, *op, right)),
            [false, true] => Some((right, op.mirrored(), left)),
            _ => None,
        }
    }

    /// Graal makes one test of two fixed bounds on one value.
    pub(crate) fn is_range(&self, first: &Expr, second: &Expr) -> bool {
        let subject = |test| self.bounded(test).map(|(subject, ..)| subject.shape());
        subject(first).is_some() && subject(first) == subject(second)
    }

    /// The statements after the current one in its block.
    pub(crate) fn following(&self, stmt: &Stmt) -> &'a [Stmt] {
        let siblings = self.siblings(stmt);
        &siblings[siblings.partition_point(|it| std::ptr::from_ref(it) <= std::ptr::from_ref(stmt))..]
    }
}

/// Of an `if` or a `?:`.
pub(crate) fn condition_of(node: Node<'_>) -> Option<&Expr> {
    match node {
        Node::Stmt(Stmt { kind: StmtKind::If { condition, .. }, .. }) => Some(condition),
        Node::Expr(Expr { kind: ExprKind::Conditional(condition, ..), .. }) => Some(condition),
        _ => None,
    }
}

pub(crate) fn ends_in_jump(block: &Block) -> bool {
    matches!(block.last().map(|it| &it.kind), Some(StmtKind::Return(_) | StmtKind::Break(_) | StmtKind::Continue(_)))
}
