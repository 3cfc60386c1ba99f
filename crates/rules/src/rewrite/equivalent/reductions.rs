//! `@Reduce` loops in the one form that TornadoVM recognises: over a whole array, with one plain update in each trip.

use stormglass_semantics::ir::*;
use stormglass_semantics::{Meaning, Node, Prim, Type, tokens};

use super::conditions::always_evaluated;
use super::edit;
use super::jumps::Jump;
use super::layout::indented;
use super::place::{Place, bracketed, integer, statements};
use crate::Fix;
use crate::context::as_loop;

/// An assignment to the first element of a `@Reduce` array.
struct Update<'a> {
    array: &'a Expr,
    /// `+`, `*`, or the name of `min` or `max` as it is written.
    operator: &'a str,
    terms: Vec<&'a Expr>,
    is_negated: bool,
}

impl<'a> Place<'a> {
    fn is_reduced(&self, array: &Expr) -> bool {
        array.local().is_some_and(|it| self.function.local(it).is_reduce)
    }

    pub(super) fn is_in_reduction(&self) -> bool {
        self.parents.iter().filter_map(|it| it.stmt()).any(|it| self.update(it).is_some())
    }

    fn update(&self, stmt: &'a Stmt) -> Option<Update<'a>> {
        let StmtKind::Expr(expr) = &stmt.kind else { return None };
        let is_total = |it: &Expr| {
            let element = self.element(it.without_conversions());
            element.is_some_and(|(array, index)| self.is_reduced(array) && integer(index) == Some(0))
        };
        let (array, value) = match &expr.kind {
            ExprKind::Update { op: op @ (BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul), target, value, .. } => {
                let (array, _) = self.element(target).filter(|_| is_total(target))?;
                let operator = if *op == BinaryOp::Mul { "*" } else { "+" };
                return Some(Update { array, operator, terms: vec![value], is_negated: *op == BinaryOp::Sub });
            }
            ExprKind::Assign { target, value } if is_total(target) => (self.element(target)?.0, &**value),
            ExprKind::Call(call) if matches!(self.program.meaning(expr), Some(Meaning::Store(_))) => {
                let [index, value] = &call.arguments[..] else { return None };
                (call.receiver.as_ref().filter(|_| integer(index) == Some(0))?, value)
            }
            _ => return None,
        };
        let (operator, mut terms, is_negated) = match &value.kind {
            ExprKind::Binary(BinaryOp::Sub, total, term) if is_total(total) => ("+", vec![&**total, term], true),
            ExprKind::Binary(op @ (BinaryOp::Add | BinaryOp::Mul), ..) => (op.symbol(), operands(value, *op), false),
            ExprKind::Call(call) if ["min", "max"].contains(&&*self.program.method(call.method).name) => {
                (self.text(value).split_once('(')?.0, call.arguments.iter().collect(), false)
            }
            _ => return None,
        };
        terms.remove(terms.iter().position(|it| is_total(it)).filter(|_| self.is_reduced(array))?);
        Some(Update { array, operator, terms, is_negated })
    }
}

/// The operands of `a + b + c`.
fn operands(expr: &Expr, op: BinaryOp) -> Vec<&Expr> {
    match &expr.kind {
        ExprKind::Binary(own, left, right) if *own == op => [operands(left, op), vec![&**right]].concat(),
        _ => vec![expr],
    }
}

impl Update<'_> {
    /// The terms as one, in the type of the total.
    fn term(&self, place: &Place<'_>) -> Option<String> {
        let ty = self.ty()?;
        let cast = |it: &Expr| match it.without_conversions().ty == Type::Prim(ty) {
            true => place.operand(it),
            false => format!("({}) {}", ty.name(), place.operand(it)),
        };
        let term = match self.terms[..] {
            [only] if !self.is_negated => place.text(only).to_owned(),
            _ => Vec::from_iter(self.terms.iter().map(|it| cast(it))).join(&format!(" {} ", self.operator)),
        };
        Some(if self.is_negated { format!("-{}", bracketed(&term)) } else { term })
    }

    fn ty(&self) -> Option<Prim> {
        self.terms.first()?.ty.prim()
    }

    fn combined(&self, total: &str, term: &str) -> String {
        match self.operator {
            "+" | "*" => format!("{total} {} {}", self.operator, bracketed(term)),
            function => format!("{function}({total}, {term})"),
        }
    }

    /// The same update with another term.
    fn with_term(&self, place: &Place<'_>, term: &str) -> String {
        let name = place.text(self.array);
        match self.array.ty {
            Type::Array(..) => format!("{name}[0] = {};", self.combined(&format!("{name}[0]"), term)),
            _ => format!("{name}.set(0, {});", self.combined(&format!("{name}.get(0)"), term)),
        }
    }

    /// The term that leaves the total as it is. TornadoVM misprints an infinity.
    fn identity(&self) -> Option<String> {
        let (ty, class) = (self.ty()?, self.ty()?.box_name());
        Some(match self.operator {
            "+" => "0".to_owned(),
            "*" => "1".to_owned(),
            function if function.ends_with("min") => format!("{class}.MAX_VALUE"),
            _ if ty.is_floating() => format!("-{class}.MAX_VALUE"),
            _ => format!("{class}.MIN_VALUE"),
        })
    }
}

/// Gives the term a form that TornadoVM keeps. There is none for a `long`: TornadoVM adds such terms up in the input
/// array (`partialReduceLongAddCarrierValue`), and so spoils it.
pub(super) fn plain_term<'a>(place: &Place<'a>, stmt: &'a Stmt) -> Option<Fix> {
    as_loop(*place.parents.last()?)?.parallel?;
    let update = place.update(stmt).filter(|it| !it.terms.iter().any(|term| place.calls_helper(term, "asTerm")))?;
    let code = update.with_term(place, &format!("asTerm({})", update.term(place)?));
    let mut fix = place.add_helper(edit(), "asTerm", Type::Prim(update.ty()?))?;
    fix.keeps_meaning = update.terms.len() == 1 || update.ty()?.is_integral();
    Some(place.replace_stmt(fix, stmt, &[code]))
}

/// Hands the term through a loop of one trip, at which TornadoVM stops when it walks back over the branches before it.
pub(super) fn after_loop<'a>(place: &Place<'a>, stmt: &'a Stmt) -> Option<Fix> {
    as_loop(*place.parents.last()?)?.parallel?;
    let update = place.update(stmt)?;
    let [term @ Expr { kind: ExprKind::Call(call), .. }] = update.terms[..] else { return None };
    let inner = call
        .arguments
        .first()
        .filter(|it| place.calls_helper(term, "asTerm") && !place.calls_helper(it, "afterLoop"))?;
    let fix = place.add_helper(edit(), "afterLoop", term.ty)?;
    Some(fix.replace(inner.span, format!("afterLoop({})", place.text(inner))))
}

/// Updates under a condition, in an inner loop or in several places go to a variable, which the trip then hands in
/// once. A loop over a part of an array runs over all of it, with nothing to hand in outside that part.
pub(super) fn one_update<'a>(place: &Place<'a>, stmt: &'a Stmt) -> Option<Fix> {
    let it = as_loop(Node::Stmt(stmt)).filter(|it| it.parallel.is_some() && place.whole(stmt) == stmt.span)?;
    let updates = Vec::from_iter(statements(&it.body).filter_map(|stmt| Some((stmt, place.update(stmt)?))));
    let (first_stmt, first) = updates.first()?;
    let is_alike = |other: &Update<'_>| {
        (other.array.local(), other.operator, other.ty()) == (first.array.local(), first.operator, first.ty())
    };
    let mut uses = Node::within(&it.body).filter_map(Node::expr).filter(|it| place.is_reduced(it));
    let has_other_use = uses.any(|it| !updates.iter().any(|(stmt, _)| stmt.span.contains(it.span)));
    let part = part_of_array(place, it);
    let is_plain = updates.len() == 1 && it.body.iter().any(|it| std::ptr::eq(it, *first_stmt)) && part.is_none();
    if is_plain || has_other_use || has_jump(it) || !updates.iter().all(|(_, update)| is_alike(update)) {
        return None;
    }

    let term = place.fresh("term");
    let is_inner = |inner: &Stmt| as_loop(Node::Stmt(inner)).is_some() && inner.span.contains(first_stmt.span);
    let is_once = updates.len() == 1 && !statements(&it.body).any(is_inner);
    let mut replacements = Vec::new();
    for (stmt, update) in &updates {
        let value = if is_once { update.term(place)? } else { update.combined(&term, &update.term(place)?) };
        replacements.push((stmt.span, format!("{term} = {value};")));
    }
    let mut body = place.sources_with(&it.body, &replacements);
    let mut header = place.source(it.header).trim_end_matches('{').trim_end().to_owned();
    if let Some((size, test)) = &part {
        let index = place.name(it.parallel?);
        header = format!("for (@Parallel int {index} = 0; {index} < {size}; {index}++)");
        body = vec![place.conditional(test, &body, &[])];
    }
    body.insert(0, format!("{} {term} = {};", first.ty()?.name(), first.identity()?));
    body.push(first.with_term(place, &term));
    let mut fix = edit();
    fix.keeps_meaning = part.is_none() && first.ty()?.is_integral();
    Some(place.replace_stmt(fix, stmt, &[format!("{header} {}", place.braces(&body))]))
}

fn has_jump(it: &Loop) -> bool {
    [Jump::Continue(it.label), Jump::Break(it.label), Jump::Return].iter().any(|jump| jump.is_in(&it.body))
}

/// For a loop that does not plainly cover a whole array: the size of an array that it reads at its index in every
/// trip, and so cannot outrun, and the test for its own trips.
fn part_of_array(place: &Place<'_>, it: &Loop) -> Option<(String, String)> {
    let counted = it.counted().filter(|it| it.is_plain && !it.is_step_subtracted && integer(it.step) == Some(1))?;
    let (start, (op, bound)) = (integer(counted.start?).filter(|&start| start >= 0)?, counted.test?);
    let is_size = matches!(bound.kind, ExprKind::Length(_)) || place.program.is_extent(bound);
    if start == 0 && op == BinaryOp::Lt && is_size || !place.is_fixed(bound) {
        return None;
    }
    let every_trip = it.body.iter().filter_map(|stmt| match &stmt.kind {
        StmtKind::Expr(expr) | StmtKind::Declare(_, Some(expr)) | StmtKind::If { condition: expr, .. } => Some(expr),
        _ => None,
    });
    let (array, _) = every_trip.flat_map(always_evaluated).filter_map(|it| place.element(it)).find(|(array, at)| {
        at.local() == it.parallel && array.local().is_some_and(|it| place.function.parameters.contains(&it))
    })?;
    let size = if matches!(array.ty, Type::Array(..)) { "length" } else { "getSize()" };
    let (index, condition) = (place.name(counted.counter), place.text(it.condition.as_ref()?));
    let test = if start == 0 { condition.to_owned() } else { format!("{index} >= {start} & {condition}") };
    Some((format!("{}.{size}", place.text(array)), test))
}

/// TornadoVM reads a reduction's size from the loop's condition, and does not follow a variable.
pub(super) fn inline_bound<'a>(place: &Place<'a>, expr: &'a Expr) -> Option<Fix> {
    let (_, bound) = place.header_of(expr).filter(|it| it.parallel.is_some())?.counted()?.test?;
    let value = place.function.only_value(expr.local().filter(|_| expr.id == bound.id)?)?;
    let is_reduction = place.function.locals.iter().any(|it| it.is_reduce);
    (is_reduction && place.is_fixed(value)).then(|| edit().replace(expr.span, place.operand(value)))
}

/// TornadoVM takes a loop in the task's own method for the reduction's, but does not look into helpers for one. So the
/// code before the update becomes a method that gives the term.
pub(super) fn term_method<'a>(place: &Place<'a>, stmt: &'a Stmt) -> Option<Fix> {
    let it = as_loop(Node::Stmt(stmt)).filter(|it| it.parallel.is_some())?;
    let (last, before) = it.body.split_last()?;
    let update = place.update(last).filter(|it| it.terms.len() == 1 || it.ty().is_some_and(Prim::is_integral))?;
    let has_loop = Node::within(before).any(|node| as_loop(node).is_some());
    let method = place.program.method(place.function.method);
    let name = format!("{}Term", method.name);
    let is_taken = !place.program.own_methods_named(method.class, &name).is_empty();
    if !has_loop || has_jump(it) || is_taken || !method.is_static() {
        return None;
    }

    let parameters = inputs(place, it, update.array)?;
    let declared =
        |&it: &LocalId| format!("{} {}", place.program.type_name(place.function.local(it).ty), place.name(it));
    let header =
        format!("{} {name}({})", update.ty()?.name(), Vec::from_iter(parameters.iter().map(declared)).join(", "));
    // The comments between the statements move with them.
    let moved = last.span.with(place.whole(before.first()?).range.start, last.span.range.start);
    let body = [place.source(moved).trim_end().to_owned(), format!("return {};", update.term(place)?)];
    let code = format!("\n\nprivate static {header} {}", place.braces(&body));
    let call = format!("{name}({})", Vec::from_iter(parameters.iter().map(|&it| place.name(it))).join(", "));
    let fix = edit().replace_with_comments(place.end_of_class()?, indented(&code, place.margin(method.extent()?)));
    Some(fix.replace_with_comments(moved, String::new()).replace(last.span, update.with_term(place, &call)))
}

/// The locals from outside that a reduction's trip names, unless it changes one or uses the total before its update.
fn inputs(place: &Place<'_>, it: &Loop, total: &Expr) -> Option<Vec<LocalId>> {
    let (first, last) = it.body.first().zip(it.body.last())?;
    let is_outer = |local: LocalId| place.function.local(local).span < first.span;
    let changes_outer = Node::within(&it.body).filter_map(Node::written).any(|(local, _)| is_outer(local));
    let mut reads = Node::within(&it.body).filter_map(Node::expr);
    if changes_outer || reads.any(|it| place.is_reduced(it) && !last.span.contains(it.span)) {
        return None;
    }
    // Constants have left no trace in the IR, so this goes by the text.
    let code = place.program.text(first.span.with(first.span.range.start, last.span.range.end));
    let is_named = |local: LocalId| tokens(code).any(|(_, token)| token == place.name(local));
    let locals = (0..place.function.locals.len() as u32).map(LocalId);
    Some(locals.filter(|&it| is_outer(it) && Some(it) != total.local() && is_named(it)).collect())
}
