//! Advice and fixes that give an integer Java's type on the device too.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use stormglass_semantics::ir::{BinaryOp, Expr, ExprKind};
use stormglass_semantics::{Constant, Node, Prim, Span};

use crate::context::Context;
use crate::flow::{CKind, CType};
use crate::{Diagnostic, Fix};

/// In a fix for a whole kernel, of which each finding carries a copy.
const MOST_PLACES: usize = 64;

impl Context<'_> {
    /// Adds where an unsigned operand of `expr` comes from, and what to do about it.
    pub(crate) fn with_signed_operands(
        &self,
        diagnostic: Diagnostic,
        unsigned: CType,
        expr: &Expr,
        operands: &[&Expr],
    ) -> Diagnostic {
        let Some(origin) = unsigned.origin else { return diagnostic };
        let diagnostic = diagnostic.related(origin, "TornadoVM makes this unsigned");
        let (help, fix) = match self.trace.unsigned_masks.get_or_init(|| self.unsigned_masks()) {
            Some((masks, fix)) if masks.contains(&origin) => {
                ("write `255 - (~b & 0xFF)` for `b & 0xFF`, which stays signed", Some(fix.clone()))
            }
            _ => (
                "write `-1 - ~x` for the unsigned `x`, which is the same number with a signed type",
                self.signed_operands(expr, operands),
            ),
        };
        diagnostic.help(help).fix(fix.and_then(|fix| self.widening_too(fix)))
    }

    /// A narrow element that only some data overflows gets no finding, so a kernel that is mended must not keep one.
    fn widening_too(&self, mut fix: Fix) -> Option<Fix> {
        let widening = self.trace.widened_elements.get_or_init(|| self.widened_elements()).as_ref()?;
        if widening.edits.iter().any(|edit| fix.edits.iter().any(|own| own.touches(edit))) {
            // The next check finds the rest again.
            return Some(widening.clone());
        }
        if !widening.edits.is_empty() {
            fix.title += ", and widen the narrow elements";
            fix.edits.extend_from_slice(&widening.edits);
        }
        Some(fix)
    }

    fn signed_operands(&self, expr: &Expr, operands: &[&Expr]) -> Option<Fix> {
        let mut fix = Fix::keeping_meaning("Give the operands a signed type");
        for operand in operands.iter().filter(|it| self.value(it).c_type.is_unsigned()) {
            // The result is an `int` or a `long`, which cannot stand for anything narrower.
            let ty = operand.ty.prim().filter(|&ty| ty >= Prim::Int)?;
            let cast = if operand.without_conversions().ty.prim()?.promoted() < ty { "(long) " } else { "" };
            fix = match expr.operation() {
                Some((op, target, value)) if expr.assigned().is_some() && target.id == operand.id => {
                    let (target, value) = (
                        self.repeatable(target).filter(|_| target.ty == value.ty || op.is_shift())?,
                        self.operand(value),
                    );
                    return Some(
                        fix.replace(expr.span, format!("{target} = (-1 - ~{target}) {} {value}", op.symbol())),
                    );
                }
                _ => fix.replace(operand.span, format!("(-1 - ~{cast}{})", self.operand(operand))),
            };
        }
        Some(fix)
    }

    /// Mends all the masks of the kernel at once. Leaving some would mix the types in ways that are hard to predict.
    fn unsigned_masks(&self) -> Option<(Vec<Span>, Fix)> {
        let mut masks = BTreeMap::new();
        for cx in self.trace.live_frames().iter().map(|&frame| self.in_frame(frame)) {
            for expr in cx.live_nodes().filter_map(Node::expr) {
                if let ExprKind::Binary(BinaryOp::BitAnd, left, right) = &expr.kind
                    && expr.ty.prim() == Some(Prim::Int)
                    && cx.value(expr).c_type.origin == Some(expr.span)
                {
                    masks.insert(expr.span, (&**left, &**right));
                }
            }
        }
        if masks.len() > MOST_PLACES {
            return None;
        }
        let mut fix = Fix::keeping_meaning("Keep the kernel's masked values signed");
        for (&span, &(left, right)) in &masks {
            let is_compound = |it: &Expr| it.assigned().is_some() || matches!(it.kind, ExprKind::Conditional(..));
            // `-` binds more tightly than `&`, so the whole needs no brackets.
            fix = match (left.constant(), right.constant()) {
                (_, Some(mask)) => fix.insert_before(span, format!("{} - (~", mask.as_integer()?)),
                (Some(mask), _) if !is_compound(right.without_conversions()) => {
                    fix.insert_before(span, format!("{} - (", mask.as_integer()?)).insert_before(right.span, "~")
                }
                _ => return None,
            };
            fix = fix.insert_after(span, ")");
        }
        Some((masks.into_keys().collect(), fix))
    }

    /// Adds the element that a narrow value comes from, and what to do about it.
    pub(crate) fn with_widened_element(&self, diagnostic: Diagnostic, narrow: CType) -> Diagnostic {
        let CKind::Narrow(element) = narrow.kind else { return diagnostic };
        let (ty, array) = (element.name(), if element == Prim::Char { "Char" } else { element.box_name() });
        let diagnostic = diagnostic.help(format!("use a `{array}Array`, or read the element as `({ty}) (a[i] + 0f)`"));
        let Some(origin) = narrow.origin else { return diagnostic };
        let fix = self.trace.widened_elements.get_or_init(|| self.widened_elements());
        diagnostic.related(origin, "TornadoVM does not widen this").fix(fix.clone())
    }

    /// Mends all the elements at once, since a narrow operand on either side can cut a later store short.
    fn widened_elements(&self) -> Option<Fix> {
        let mut elements = BTreeMap::new();
        for cx in self.trace.live_frames().iter().map(|&frame| self.in_frame(frame)) {
            let expressions = || cx.live_nodes().filter_map(Node::expr);
            let spared = FxHashSet::from_iter(expressions().flat_map(|it| cx.not_computed_with(it)).map(|it| it.id));
            for expr in expressions().filter(|it| matches!(it.kind, ExprKind::Index(..)) && !spared.contains(&it.id)) {
                if let CType { kind: CKind::Narrow(element), origin: Some(_), .. } = cx.value(expr).c_type {
                    elements.insert(expr.span, element.name());
                }
            }
        }
        let widen = |fix: Fix, (&span, ty)| fix.insert_before(span, format!("({ty}) (")).insert_after(span, " + 0f)");
        let fix = Fix::keeping_meaning("Widen the kernel's narrow elements through `float`s");
        (elements.len() <= MOST_PLACES).then(|| elements.iter().fold(fix, widen))
    }

    /// The operands that are widened already, or only written to, compared, or copied to an array of their own type.
    fn not_computed_with<'e>(&self, expr: &'e Expr) -> Vec<&'e Expr> {
        match &expr.kind {
            ExprKind::Assign { target, value } if target.local().is_none() => vec![target, value],
            ExprKind::Update { target, .. } => vec![target],
            ExprKind::Binary(op, left, right) if op.is_comparison() && left.ty.prim() == Some(Prim::Int) => {
                let operands = [left, right].map(|it| it.without_conversions());
                operands.into_iter().filter(|it| !self.trace.harmful_operations.contains(&it.span)).collect()
            }
            ExprKind::Binary(_, left, _) if is_widening(expr) => vec![left.without_conversions()],
            _ => Vec::new(),
        }
    }
}

/// Whether it is `x + 0f`.
pub(crate) fn is_widening(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Binary(BinaryOp::Add, _, zero) if zero.constant() == Some(&Constant::Float(0.0)))
}
