//! The value that a `@Reduce` array is updated with.

use stormglass_semantics::ir::{BinaryOp, Expr, ExprKind, Loop, StmtKind, UnaryOp};
use stormglass_semantics::{Node, Prim, Type};

use crate::context::{Context, as_loop};
use crate::flow::Stage;
use crate::query::inlined::{Inlined, Operation};
use crate::query::reduction::Store;
use crate::{Diagnostic, Fix};

declare_rule! {
    /// A reduction uses an operator other than `+`, `*`, `min` and `max`, or a term that TornadoVM loses.
    ///
    /// # Why
    /// TornadoVM looks only at the outermost operation of the term that is combined with the accumulator. It keeps
    /// the element at the loop's index, arithmetic on two operands, and most `float` functions of `TornadoMath`. For
    /// anything else it reduces the bare input or refuses the kernel: a constant, a cast, a negation, a conditional, an
    /// element at another index, an integer times a power of two, or one divided by a variable. `out.get(0) + a + b`
    /// drops a term. An inner loop before the update is taken for the reduction's own, unless it is in a helper.
    ///
    /// # How to fix
    /// Put a real product or sum outermost, such as `(wanted ? 1 : 0) * in.get(i)`, and group several terms in
    /// parentheses. Adding `0f` to a floating-point term is enough. Or compute the terms into an array in one task, and
    /// reduce that array in the next.
    REDUCTION_TERM { name: "reduction-term", level: Error, on_expr: check }
}

#[derive(Clone, Copy, PartialEq)]
enum Combiner {
    Sum,
    Product,
    /// With whether the accumulator is the first argument.
    MinOrMax(bool),
}

fn check<'a>(cx: &Context<'a>, expr: &'a Expr) -> Option<Diagnostic> {
    let (store, it) = cx.placed_store(expr)?;
    let (combiner, term) = match split(cx, &store) {
        Ok(parts) => parts?,
        Err(diagnostic) => return Some(*diagnostic),
    };
    let follows_loop = it.body.iter().any(|stmt| matches!(stmt.kind, StmtKind::Loop(_)) && stmt.span < expr.span);
    let crashes = follows_loop && !has_sized_loop(cx, it);
    let what =
        lost_term(&term, combiner, it, store.is_java_array).or(crashes.then_some("computed after an inner loop"))?;
    let diagnostic = Diagnostic::new(store.value.span, format!("TornadoVM cannot reduce a term that is {what}"))
        .why("it keeps only terms whose outermost operation it knows, and otherwise refuses the kernel or reduces the bare input")
        .help("compute the terms into an array in one task, and reduce that array in the next")
        .fix(plus_zero(cx, &store, combiner, &term, it));
    // An element at another index gives the right total where the indices are only reordered, and a variable that is
    // assigned more than once may still fold to something that works.
    let has_loop = cx.live_in(&it.body).any(|node| as_loop(node).is_some());
    let is_certain = if has_loop { crashes } else { term.element().is_none() && term.expr.local().is_none() };
    Some(diagnostic.error_if(is_certain))
}

/// TornadoVM sizes the reduction by the nearest loop, and so escapes a crash if that ends at a constant or a `getSize()`.
fn has_sized_loop<'a>(cx: &Context<'a>, it: &'a Loop) -> bool {
    let nearest = cx.live_in(&it.body).filter_map(as_loop).last();
    let bound = nearest.and_then(|it| it.counted()?.test).map(|(_, bound)| bound);
    bound.is_some_and(|bound| bound.constant().is_some() || cx.program.is_extent(bound))
}

/// Graal keeps `x + 0f`, which differs from `x` for a negative zero, and TornadoVM then sees a sum.
fn plus_zero<'a>(
    cx: &Context<'a>,
    store: &Store<'a>,
    combiner: Combiner,
    term: &Inlined<'a>,
    it: &Loop,
) -> Option<Fix> {
    let written = match (&store.value.kind, combiner) {
        _ if !store.value.ty.prim()?.is_floating() || is_from_inner_loop(term, it) => return None,
        (_, Combiner::Sum) if store.op.is_some() => store.value,
        (ExprKind::Binary(_, first, second), Combiner::Sum) if Inlined::new(cx, first).is_accumulator() => second,
        (ExprKind::Call(call), Combiner::MinOrMax(true)) if cx.frame().entered_by(store.value).is_empty() => {
            call.arguments.get(1)?
        }
        _ => return None,
    };
    let is_computed = written.constant().is_none() && cx.value(written).stage.is_runtime();
    let fix = Fix::changing_meaning("Add `0f` to the term");
    is_computed.then(|| fix.replace(written.span, format!("({} + 0f)", cx.operand(written))))
}

/// The operator and the term, if they can be told, or else a finding about the operator.
fn split<'a>(cx: &Context<'a>, store: &Store<'a>) -> Result<Option<(Combiner, Inlined<'a>)>, Box<Diagnostic>> {
    let value = Inlined::new(cx, store.value);
    let unsupported = |what: &str| {
        let diagnostic = Diagnostic::new(store.value.span, format!("TornadoVM cannot reduce with {what}"))
            .why("a reduction must combine the accumulator with one term, by `+`, `*`, `min` or `max`")
            .help("write it as `out.get(0) + term`, and finish the result on the host");
        Box::new(diagnostic.fault("reduction-term/operator"))
    };
    let arithmetic = |op: BinaryOp| match op {
        BinaryOp::Add => Ok(Combiner::Sum),
        BinaryOp::Mul => Ok(Combiner::Product),
        _ => Err(unsupported(&format!("`{}`", op.symbol()))),
    };
    if let Some(op) = store.op {
        return Ok(Some((arithmetic(op)?, value)));
    }
    let (combiner, left, right) = match value.operation() {
        Some(Operation::Binary(op, left, right)) if value.uses_accumulator() => (arithmetic(op)?, left, right),
        Some(Operation::MinOrMax(left, right)) => (Combiner::MinOrMax(left.is_accumulator()), left, right),
        _ if (value.is_choice() || matches!(value.expr.kind, ExprKind::Convert(_))) && value.uses_accumulator() => {
            return Err(unsupported("a conditional or a cast around the accumulator"));
        }
        _ if value.element().is_some() => return Err(unsupported("a plain store")),
        _ => return Ok(None),
    };
    match (left.is_accumulator(), right.is_accumulator()) {
        (true, _) => Ok(Some((combiner, right))),
        (_, true) => Ok(Some((combiner, left))),
        _ if !value.uses_accumulator() => Ok(None),
        _ => Err(Box::new(
            Diagnostic::new(store.value.span, "this reduction loses a term on the device")
                .why("TornadoVM expects the accumulator to be a direct operand of the outermost operator")
                .help("group the terms: `out.get(0) + (a + b)`")
                .fault("reduction-term/ungrouped"),
        )),
    }
}

/// What kind of term it is, if TornadoVM does not keep that kind. See `TornadoReduceReplacement.getArithmeticNode`.
fn lost_term(term: &Inlined<'_>, combiner: Combiner, it: &Loop, is_java_array: bool) -> Option<&'static str> {
    let is_integer = term.expr.ty.prim().is_some_and(Prim::is_integral);
    if let Some((_, index)) = term.element() {
        let is_own = index.expr.without_conversions().local() == it.parallel && index.cx.is_entry();
        return (!is_own && index.expr.ty != Type::Unknown).then_some("an element at another index than the loop's");
    }
    if is_from_inner_loop(term, it) {
        return Some("built up by an inner loop");
    }
    match (&term.expr.kind, term.operation(), combiner) {
        _ if term.cx.value(term.expr).constant.is_some() => Some("a constant"),
        (_, Some(Operation::Binary(_, a, b)), _) if is_integer && (folds_into(&a, &b) || folds_into(&b, &a)) => {
            Some("a conditional with a constant, which the compiler folds into it")
        }
        (_, Some(_), Combiner::MinOrMax(false)) => Some("computed, and comes before the accumulator"),
        (_, Some(Operation::Binary(op, left, right)), Combiner::Sum) if is_integer && !is_java_array => {
            let is_power =
                |it: &Inlined<'_>| it.cx.value(it.expr).integer().is_some_and(|it| it > 1 && it.count_ones() == 1);
            let is_shift = op.is_shift()
                || (op == BinaryOp::Mul && is_power(&left))
                || (matches!(op, BinaryOp::Mul | BinaryOp::Div) && is_power(&right));
            let divides =
                matches!(op, BinaryOp::Div | BinaryOp::Rem) && right.cx.value(right.expr).stage != Stage::Sketch;
            let is_widened =
                |it: &Inlined<'_>| matches!(&it.expr.kind, ExprKind::Convert(from) if from.ty == Type::INT);
            if op == BinaryOp::Mul && is_widened(&left) && is_widened(&right) {
                return Some("a product of two widened `int`s");
            }
            is_shift
                .then_some("an integer shifted or scaled by a power of two")
                .or(divides.then_some("an integer division by a variable"))
        }
        (_, Some(Operation::MinOrMax(..)), Combiner::Sum) if is_integer && !is_java_array => {
            Some("an integer `min` or `max`")
        }
        (_, Some(_), _) => None,
        (ExprKind::Local(local), ..) if !term.cx.is_entry() && !term.cx.frame().writes(*local, 0).is_empty() => {
            Some("a variable that a helper's loop or branch assigns")
        }
        (ExprKind::Convert(_), ..) => Some("converted from another type"),
        (ExprKind::Unary(UnaryOp::Negate | UnaryOp::Complement, _), ..) => Some("negated"),
        _ if term.is_choice() => Some("a conditional"),
        (ExprKind::Local(_), ..) if term.cx.is_entry() && term.cx.value(term.expr).stage != Stage::Unknown => {
            Some("a variable and not an expression of the input")
        }
        (ExprKind::Call(call), ..) => {
            let is_kept = match term.library_name()? {
                _ if is_integer => false,
                "sqrt" if !term.cx.program.owner(call.method).is_api("TornadoMath") => false,
                _ => combiner == Combiner::Sum || call.arguments.len() == 2,
            };
            (!is_kept).then_some("the result of that function")
        }
        _ => None,
    }
}

/// As in `3 * (wanted ? 1 : 0)`.
fn folds_into(constant: &Inlined<'_>, choice: &Inlined<'_>) -> bool {
    let ExprKind::Conditional(_, then, otherwise) = &choice.expr.kind else { return false };
    let is_constant = |cx: &Context<'_>, it: &Expr| cx.early_integer(it).is_some();
    is_constant(&constant.cx, constant.expr) && is_constant(&choice.cx, then) && is_constant(&choice.cx, otherwise)
}

/// A loop in a helper does no harm.
fn is_from_inner_loop(term: &Inlined<'_>, it: &Loop) -> bool {
    let carried: Vec<_> = Node::within(&it.body).filter_map(as_loop).flat_map(|it| it.assigned_locals()).collect();
    let mut locals = Node::Expr(term.expr).descendants().filter_map(|node| node.expr()?.local());
    term.cx.is_entry() && locals.any(|local| carried.contains(&local))
}
