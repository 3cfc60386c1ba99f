//! One loop variable that takes over the previous value of another.

use rustc_hash::FxHashMap;
use stormglass_semantics::ir::*;
use stormglass_semantics::{Node, tokens};

use crate::context::Context;
use crate::flow::Counted;
use crate::{Diagnostic, Fix};

declare_rule! {
    /// A loop copies the old value of one variable into another that is declared after it, as in `previous = current`.
    ///
    /// # Why
    /// At the end of each trip TornadoVM updates the loop's variables one by one, in the order of their declarations.
    /// If `current` comes first it is overwritten first, and `previous` gets the new value. A copy under an `if`, a loop
    /// with a `continue`, and a loop that is unrolled are right.
    ///
    /// # How to fix
    /// Declare the variable that receives the copy before the one that it copies.
    LOOP_VARIABLE_COPY { name: "loop-variable-copy", level: Error, on_stmt: check }
}

/// For each local that a trip has assigned so far: the local whose old value it now holds, and the assignment.
type Copies<'a> = FxHashMap<LocalId, Option<(LocalId, &'a Expr)>>;

fn check<'a>(cx: &Context<'a>, stmt: &'a Stmt) -> Option<Diagnostic> {
    let StmtKind::Loop(it) = &stmt.kind else { return None };
    let changed = Some(it.assigned_locals()).filter(|changed| changed.len() > 1 && it.parallel.is_none())?;
    // A `do` loop with a fixed number of trips was seen both right and wrong.
    if !it.tests_first && Counted::of(cx.frame(), it).is_some_and(|counted| counted.trips().is_some()) {
        return None;
    }
    // The paths of a `continue` meet before the end of the trip, and each value gets a variable of its own there.
    if cx.live_in(&it.body).filter_map(Node::stmt).any(|stmt| stmt.continues(it)) {
        return None;
    }
    let mut copies = Copies::default();
    for node in it.body.iter().map(Node::Stmt).chain(it.update.iter().map(Node::Expr)) {
        follow(node, &mut copies);
    }
    let is_carried = |local: LocalId| {
        let declared = cx.function().local(local);
        declared.ty.prim().is_some()
            && changed.contains(&local)
            && !it.body.iter().any(|it| it.span.contains(declared.span))
    };
    let (target, source, copy) = changed.iter().find_map(|&target| {
        let (source, copy) = (*copies.get(&target)?)?;
        let is_needed = || {
            let mut in_loop = cx.frame().reads(target, stmt.span.range.start).take_while(|&at| stmt.span.contains(at));
            in_loop.any(|at| is_before(it, at, copy)) || is_read_after_test(cx, it, stmt, target)
        };
        (source < target && is_carried(source) && is_carried(target) && is_needed()).then_some((target, source, copy))
    })?;
    let swap = swap_declarations(cx, source, target);
    let (target, source) = (&cx.function().local(target).name, &cx.function().local(source).name);
    let diagnostic = Diagnostic::new(
        copy.span,
        format!("`{target}` gets the new value of `{source}` on the device, not the old one"),
    )
    .why("TornadoVM updates a loop's variables in the order of their declarations")
    .help(format!("declare `{target}` before `{source}`"))
    .fix(swap);
    cx.survival(it).report(diagnostic)
}

/// Exchanges the declarations of two neighbouring locals of one type that start from constants.
fn swap_declarations(cx: &Context<'_>, first: LocalId, second: LocalId) -> Option<Fix> {
    let declarator = |local: LocalId| {
        let declared = cx.function().local(local);
        let value = cx.function().nodes().find_map(|node| match node.stmt()?.kind {
            StmtKind::Declare(it, ref value) if it == local => value.as_ref(),
            _ => None,
        })?;
        // Comments stay where they are.
        let text = String::from_iter(tokens(cx.program.text(value.span)).map(|(_, token)| token));
        let is_plain = value.constant().is_some() && !text.contains("--") && !text.contains("++");
        is_plain.then_some((declared, value.span, text))
    };
    let ((a, a_value, a_text), (b, b_value, b_text)) = (declarator(first)?, declarator(second)?);
    let between = cx.program.text(a_value.with(a_value.range.end, b.span.range.start));
    let is_filler = |token: &str| matches!(token, "," | ";" | ")") || token == cx.program.type_name(a.ty);
    if a.ty != b.ty || !tokens(between).all(|(_, token)| is_filler(token)) {
        return None;
    }
    let fix = Fix::keeping_meaning("Exchange the two declarations");
    Some(fix.replace(a.span, &*b.name).replace(a_value, b_text).replace(b.span, &*a.name).replace(b_value, a_text))
}

/// Whether a trip reaches `read` before `copy`, so that it sees the value from the trip before.
fn is_before(it: &Loop, read: stormglass_semantics::Span, copy: &Expr) -> bool {
    let is_in_test = it.condition.as_ref().is_some_and(|it| it.span.contains(read));
    if is_in_test { it.tests_first } else { read < copy.span || it.header.contains(copy.span) }
}

/// Whether the loop can end before a trip's copy, and the variable is then read before it is overwritten.
fn is_read_after_test<'a>(cx: &Context<'a>, it: &'a Loop, stmt: &Stmt, local: LocalId) -> bool {
    let (frame, end) = (cx.frame(), stmt.span.range.end);
    let copy = frame.writes(local, stmt.span.range.start).first();
    let tests_first = it.tests_first && it.condition.as_ref().is_some_and(|it| cx.value(it).truth().is_none());
    let ends_early = tests_first || cx.exits(it).next().is_some_and(|exit| Some(&exit.span) < copy);
    let next_read = frame.reads(local, end).next();
    let is_overwritten = next_read.is_some_and(|read| frame.definition(local, read).is_some());
    ends_early && !is_overwritten && cx.is_read_after(local, stmt.span)
}

fn follow<'a>(node: Node<'a>, copies: &mut Copies<'a>) {
    let (target, value, at) = match node {
        Node::Stmt(Stmt { kind: StmtKind::Declare(local, Some(value)), .. }) => (Some(*local), Some(value), value),
        Node::Stmt(Stmt { kind: StmtKind::Expr(expr), .. }) | Node::Expr(expr) => match &expr.kind {
            ExprKind::Assign { target, value } => (target.local(), Some(&**value), expr),
            _ => (None, None, expr),
        },
        Node::Stmt(_) => return forget_assigned(node, copies),
    };
    let read = value.and_then(|value| match &value.kind {
        ExprKind::Update { target, postfix: true, .. } => target.local(),
        _ => value.local(),
    });
    let source = read.and_then(|read| copies.get(&read).map_or(Some(read), |copy| copy.map(|(source, _)| source)));
    forget_assigned(node, copies);
    copies.extend(target.map(|target| (target, source.map(|source| (source, at)))));
}

fn forget_assigned(node: Node<'_>, copies: &mut Copies<'_>) {
    copies.extend(node.descendants().filter_map(|node| Some((node.expr()?.assigned()?.local()?, None))));
}
