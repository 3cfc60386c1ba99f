//! Outputs that must keep what the host has put in the elements that no thread writes.

use stormglass_semantics::ir::*;

use super::edit;
use super::place::Place;
use crate::Fix;
use crate::query::signs::element_store;

/// TornadoVM uploads every array that a kernel reads, so this copies an element onto itself before it is stored.
pub(super) fn read_first<'a>(place: &Place<'a>, stmt: &'a Stmt) -> Option<Fix> {
    let StmtKind::Expr(store) = &stmt.kind else { return None };
    let (array, _) = element_store(place.program, store)?;
    let local = array.local().filter(|it| place.function.parameters.contains(it))?;
    let (index, code) = match &store.kind {
        ExprKind::Assign { target, .. } => (place.element(target)?.1, format!("{0} = {0};", place.text(target))),
        ExprKind::Call(call) if let [index, _] = &call.arguments[..] => {
            (index, format!("{0}.set({1}, {0}.get({1}));", place.text(array), place.text(index)))
        }
        _ => return None,
    };
    let is_overwritten = |it: &Expr| place.function.expressions().any(|own| is_target_of(own, it));
    let is_read =
        |it: &Expr| place.element(it).is_some_and(|(own, _)| own.local() == Some(local)) && !is_overwritten(it);
    // Several threads may store at a constant or a loaded index, and would then race.
    let is_own_index =
        index.constant().is_none() && place.is_pure(index) && index.parts().all(|it| place.element(it).is_none());
    if !is_own_index || place.function.expressions().any(is_read) {
        return None;
    }
    if !place.is_in_block(stmt.span) {
        return Some(place.replace_stmt(edit(), stmt, &[place.source(stmt.span)]));
    }
    let (start, margin) = (stmt.span.with(stmt.span.range.start, stmt.span.range.start), place.margin(stmt.span));
    let line = format!("{code} // Makes TornadoVM upload `{}`.\n{margin}", place.text(array));
    Some(edit().replace_with_comments(start, line))
}

fn is_target_of(assignment: &Expr, element: &Expr) -> bool {
    matches!(&assignment.kind, ExprKind::Assign { target, .. } if target.id == element.id)
}
