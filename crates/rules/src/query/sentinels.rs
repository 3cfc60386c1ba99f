//! Tests of a value that is a constant on some paths, as in `t = miss ? -1 : distance; if (t > 0)`.
//!
//! Graal moves such a test into those paths (`IfNode.splitIfAtPhi`), where it decides it for the constants. The result
//! has the shape of `!miss && distance > 0`.

use stormglass_semantics::ir::*;
use stormglass_semantics::{Constant, Node, Prim, Span};

use super::branches::condition_of;
use crate::context::Context;
use crate::flow::{Fact, Stage};

/// A test that Graal has moved.
pub(crate) struct Sentinel {
    /// How many paths lead to each arm.
    pub(crate) to_arm: [u32; 2],
    /// The first of the constants.
    pub(crate) constant: Span,
}

/// The values that some code chooses from, and the tests that it chooses by.
struct Alternatives<'a> {
    cx: Context<'a>,
    values: Vec<&'a Expr>,
    tests: Vec<&'a Expr>,
}

impl<'a> Context<'a> {
    /// For the current `if` or `?:`.
    pub(crate) fn sentinel(&self, node: Node<'a>) -> Option<Sentinel> {
        let ExprKind::Binary(op, left, right) = &condition_of(node)?.kind else { return None };
        let (subject, op, bound) = match self.value(right) {
            bound if bound.stage <= Stage::Specialised => (&**left, *op, bound),
            _ => (&**right, op.mirrored(), self.value(left)),
        };
        let subject = subject.without_conversions();
        let alternatives = match subject.local() {
            Some(local) => self.alternatives_before(node.stmt()?, local),
            None => Alternatives::of(self, subject),
        };
        let Alternatives { cx, values, .. } = alternatives.filter(|it| op.is_comparison() && it.stay_branches())?;
        let (mut to_arm, mut constant) = ([0, 0], None);
        for value in values {
            let holds = outcome(&cx.value(value), op, &bound);
            to_arm[0] += u32::from(holds != Some(false));
            to_arm[1] += u32::from(holds != Some(true));
            constant = constant.or(holds.and(cx.value(value).constant).map(|_| value.span));
        }
        // A value that is still needed where those paths meet keeps the test in its place.
        let (_, arms) = self.arms(node)?;
        let is_needed = |local| {
            let mut shared = arms.iter().zip(to_arm).filter(|&(_, paths)| paths > 1).flat_map(|(arm, _)| arm);
            let reads = |it: &Node<'a>| it.descendants().any(|it| it.expr().and_then(Expr::local) == Some(local));
            let has_jump = arms.iter().flatten().any(|it| !node.span().contains(it.span()));
            shared.any(reads) || (!has_jump && self.is_read_after(local, node.span()))
        };
        if subject.local().is_some_and(is_needed) { None } else { Some(Sentinel { to_arm, constant: constant? }) }
    }

    /// Those that an earlier statement gives a local, if only arithmetic lies between that and the current one.
    fn alternatives_before(&self, stmt: &'a Stmt, local: LocalId) -> Option<Alternatives<'a>> {
        /// This keeps the work for each test small.
        const MOST_STATEMENTS: usize = 16;
        let siblings = self.siblings(stmt);
        let before = &siblings[..siblings.len().checked_sub(self.following(stmt).len() + 1)?];
        let mut nearest = before.iter().rev().take(MOST_STATEMENTS);
        let last = nearest.find(|&it| self.has_pinned(&[Node::Stmt(it)]) || written(it, local).is_some())?;
        if self.frame().writes(local, last.span.range.end).first().is_some_and(|&write| write < stmt.span) {
            return None;
        }
        let StmtKind::If { condition, then, otherwise } = &last.kind else {
            return Alternatives::of(self, written(last, local)?);
        };
        // With a second variable to merge, Graal leaves the test alone.
        let mut assigned = Node::Stmt(last).descendants().filter_map(Node::written);
        if assigned.any(|(other, _)| other != local && self.is_read_after(other, last.span)) {
            return None;
        }
        let earlier = self.frame().definition(local, self.keyword(last.span));
        let value = |arm: &'a Block| arm.last().map_or(earlier, |stmt| written(stmt, local));
        Some(Alternatives { cx: *self, values: vec![value(then)?, value(otherwise)?], tests: vec![condition] })
    }
}

impl<'a> Alternatives<'a> {
    /// Of a `?:`, or of a call of a helper.
    fn of(cx: &Context<'a>, expr: &'a Expr) -> Option<Alternatives<'a>> {
        let (cx, mut results, mut tests) = match *cx.frame().entered_by(expr) {
            [frame] => {
                let helper = cx.in_frame(frame);
                let statements = || helper.live_nodes().filter_map(Node::stmt);
                let results = statements().filter_map(|stmt| match &stmt.kind {
                    StmtKind::Return(value) => value.as_ref(),
                    _ => None,
                });
                let tests = statements().filter_map(|stmt| condition_of(Node::Stmt(stmt)));
                (helper, Vec::from_iter(results), Vec::from_iter(tests))
            }
            _ => (*cx, vec![expr], Vec::new()),
        };
        let mut values = Vec::new();
        while let Some(result) = results.pop() {
            match &result.kind {
                ExprKind::Conditional(test, then, otherwise) => {
                    tests.push(test);
                    results.extend([&**then, otherwise].into_iter().filter(|it| cx.frame().value(it).is_some()));
                }
                _ => values.insert(0, result),
            }
        }
        (values.len() > 1).then_some(Alternatives { cx, values, tests })
    }

    /// Whether the device decides it, and Graal cannot make a C `?:` of it.
    fn stay_branches(&self) -> bool {
        let is_ready = |value: &&Expr| self.tests.iter().any(|test| self.cx.frame().is_ready(test, value));
        self.tests.iter().all(|test| self.cx.value(test).stage.is_runtime())
            && (!self.values.iter().all(is_ready) || self.tests.iter().skip(1).any(|it| self.cx.stays_in_place(it)))
    }
}

/// The result of comparing one alternative with a fixed bound, if Graal can tell it.
fn outcome(value: &Fact, op: BinaryOp, bound: &Fact) -> Option<bool> {
    let Some(constant) = &value.constant else { return value.stamp?.compare(op, bound.stamp?) };
    let real = |it: &Constant| it.convert(Prim::Double);
    let is_limit = bound.stage == Stage::Specialised && !bound.range.may_be_negative();
    let bound = match &bound.constant {
        Some(bound) => real(bound)?,
        // A limit that the host passes is taken to be positive, which tells nothing about a positive constant.
        None if is_limit && real(constant)?.as_floating()? <= 0.0 => Constant::Double(1.0),
        None => return None,
    };
    real(constant)?.binary(op, &bound)?.as_bool()
}

/// The value that a declaration or a plain assignment gives `local`.
fn written(stmt: &Stmt, local: LocalId) -> Option<&Expr> {
    match &stmt.kind {
        StmtKind::Declare(target, value) if *target == local => value.as_ref(),
        StmtKind::Expr(Expr { kind: ExprKind::Assign { target, value }, .. }) if target.local() == Some(local) => {
            Some(value)
        }
        _ => None,
    }
}
