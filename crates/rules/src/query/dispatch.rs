//! A `switch` on an integer, or the chain of equality tests that Graal turns into one.

use stormglass_semantics::ir::*;
use stormglass_semantics::{Constant, Node, Prim, Span, Type};

use super::inlined::Inlined;
use crate::context::Context;

/// Graal leaves a shorter chain of tests alone.
const SHORTEST_CHAIN: usize = 4;

pub(crate) struct Dispatch<'a> {
    pub(crate) selector: &'a Expr,
    /// Without the default, and without cases that share the default's code.
    pub(crate) arms: Vec<Arm<'a>>,
    pub(crate) is_switch: bool,
}

pub(crate) struct Arm<'a> {
    pub(crate) keys: Vec<(i64, Span)>,
    pub(crate) body: &'a [Stmt],
}

impl<'a> Dispatch<'a> {
    /// Only a dispatch that the device has to make. Any other is folded away.
    pub(crate) fn at(cx: &Context<'a>, node: Node<'a>) -> Option<Dispatch<'a>> {
        let dispatch = match node {
            Node::Stmt(Stmt { kind: StmtKind::Switch(switch), .. })
            | Node::Expr(Expr { kind: ExprKind::Switch(switch), .. }) => {
                (!is_half_typed(node)).then(|| Self::of_switch(switch))?
            }
            Node::Stmt(stmt @ Stmt { kind: StmtKind::If { .. }, .. }) => Self::of_chain(cx, stmt)?,
            Node::Expr(expr) => Self::of_conditionals(cx, expr)?,
            _ => return None,
        };
        (dispatch.selector.ty == Type::INT && cx.value(dispatch.selector).stage.is_runtime()).then_some(dispatch)
    }

    fn of_switch(switch: &'a Switch) -> Dispatch<'a> {
        let (mut arms, mut keys, mut is_default) = (Vec::new(), Vec::new(), false);
        for case in &switch.cases {
            keys.extend(case.values.iter().filter_map(key));
            is_default |= case.is_default;
            if !case.body.is_empty() {
                let keys = std::mem::take(&mut keys);
                if !is_default {
                    arms.push(Arm { keys, body: &case.body });
                }
                is_default = false;
            }
        }
        Dispatch { selector: &switch.subject, arms, is_switch: true }
    }

    fn of_chain(cx: &Context<'a>, first: &'a Stmt) -> Option<Dispatch<'a>> {
        let StmtKind::If { condition, .. } = &first.kind else { return None };
        if let StmtKind::If { otherwise, .. } = &first.kind
            && let Some((selector, keys)) = comparisons(condition, BinaryOp::Ne, BinaryOp::And)
            && keys.len() >= SHORTEST_CHAIN
        {
            return Some(Dispatch { selector, arms: vec![Arm { keys, body: otherwise }], is_switch: false });
        }
        let selector = equalities(condition)?.0;
        let link = |stmt: &'a Stmt| {
            let StmtKind::If { condition, then, otherwise } = &stmt.kind else { return None };
            let (tested, keys) = equalities(condition)?;
            (tested.without_conversions().local() == selector.without_conversions().local())
                .then_some((Arm { keys, body: then }, otherwise))
        };
        let siblings = cx.siblings(first);
        let at = siblings.iter().position(|stmt| std::ptr::eq(stmt, first))?;
        let exits = |arm: &Arm<'_>| matches!(arm.body.last().map(|it| &it.kind), Some(StmtKind::Return(_)));
        let continues_chain = match at.checked_sub(1) {
            Some(previous) => {
                link(&siblings[previous]).is_some_and(|(arm, otherwise)| otherwise.is_empty() && exits(&arm))
            }
            None => cx
                .parent()
                .and_then(Node::stmt)
                .and_then(link)
                .is_some_and(|(_, otherwise)| std::ptr::eq(&otherwise[..], siblings)),
        };
        if continues_chain {
            return None;
        }
        let (mut arms, mut rest) = (Vec::new(), &siblings[at..]);
        while let Some((arm, otherwise)) = rest.first().and_then(link) {
            rest = if otherwise.is_empty() && exits(&arm) { &rest[1..] } else { otherwise };
            arms.push(arm);
        }
        let dispatch = Dispatch { selector, arms, is_switch: false };
        (dispatch.keys().len() >= SHORTEST_CHAIN).then_some(dispatch)
    }

    fn of_conditionals(cx: &Context<'a>, first: &'a Expr) -> Option<Dispatch<'a>> {
        let ExprKind::Conditional(condition, ..) = &first.kind else { return None };
        let selector = equalities(condition)?.0;
        let link = |expr: &'a Expr| {
            let ExprKind::Conditional(condition, _, otherwise) = &expr.kind else { return None };
            let (tested, keys) = equalities(condition)?;
            (tested.without_conversions().local() == selector.without_conversions().local())
                .then_some((keys, &**otherwise))
        };
        if cx.parent().and_then(Node::expr).and_then(link).is_some() {
            return None;
        }
        let links = std::iter::successors(link(first), |(_, otherwise)| link(otherwise));
        let arms = links.map(|(keys, _)| Arm { keys, body: &[] }).collect();
        Some(Dispatch { selector, arms, is_switch: false }).filter(|it| it.keys().len() >= SHORTEST_CHAIN)
    }

    /// In ascending order.
    pub(crate) fn keys(&self) -> Vec<(i64, Span)> {
        let mut keys: Vec<(i64, Span)> = self.arms.iter().flat_map(|arm| arm.keys.iter().copied()).collect();
        keys.sort();
        keys
    }

    /// How many values lie from the lowest key to the highest.
    pub(crate) fn span(&self) -> usize {
        let keys = self.keys();
        keys.last().zip(keys.first()).map_or(0, |(last, first)| (last.0 - first.0 + 1) as usize)
    }

    /// Whether Graal gets a table that has entries for the gaps: javac makes one of keys that are dense enough, and
    /// Graal drops those entries only if it knows bounds for the selector.
    pub(crate) fn has_gap_entries(&self, cx: &Context<'_>) -> bool {
        let (count, selector) = (self.keys().len(), cx.value(self.selector));
        let source = Inlined::new(cx, self.selector).expr;
        let source = if let ExprKind::Convert(from) = &source.kind { from } else { source };
        let is_narrow = matches!(source.ty, Type::Prim(Prim::Byte | Prim::Short | Prim::Char));
        let is_unbounded = selector.stamp.is_none() && !is_narrow && selector.stage == crate::flow::Stage::Data;
        self.is_switch && is_unbounded && self.span() > count && self.span() + 10 <= 5 * count
    }

    pub(crate) fn noun(&self) -> &'static str {
        if self.is_switch { "switch" } else { "chain of tests" }
    }
}

/// A syntax error may have swallowed some of the cases.
fn is_half_typed(switch: Node<'_>) -> bool {
    switch.descendants().any(|node| match node {
        Node::Stmt(stmt) => matches!(stmt.kind, StmtKind::Broken(_)),
        Node::Expr(expr) => matches!(&expr.kind, ExprKind::Unresolved(it) if it.name.is_empty()),
    })
}

fn key(value: &Expr) -> Option<(i64, Span)> {
    Some((value.constant().and_then(Constant::as_integer)?, value.span))
}

/// For `x == 1 || x == 2`, the read of the local `x` and the constants.
fn equalities(condition: &Expr) -> Option<(&Expr, Vec<(i64, Span)>)> {
    comparisons(condition, BinaryOp::Eq, BinaryOp::Or)
}

fn comparisons(condition: &Expr, compare: BinaryOp, join: BinaryOp) -> Option<(&Expr, Vec<(i64, Span)>)> {
    let local = |expr: &Expr| expr.without_conversions().local();
    match &condition.kind {
        ExprKind::Binary(op, a, b) if *op == compare => {
            let (tested, constant) = if a.constant().is_some() { (b, a) } else { (a, b) };
            local(tested).and(Some((&**tested, vec![key(constant)?])))
        }
        ExprKind::Binary(op, left, right) if *op == join => {
            let (tested, mut keys) = comparisons(left, compare, join)?;
            let (other, more) = comparisons(right, compare, join)?;
            keys.extend(more);
            (local(tested) == local(other)).then_some((tested, keys))
        }
        _ => None,
    }
}
