//! Atomic additions to a local array, of which TornadoVM drops the index.

use stormglass_semantics::ir::*;
use stormglass_semantics::{AtomicOp, GridValue, Meaning, Node};

use super::edit;
use super::jumps::Jump;
use super::place::{Place, integer, statements};
use crate::Fix;

impl<'a> Place<'a> {
    /// The array, the index and the value of an `atomicAdd`.
    fn addition(&self, expr: &'a Expr) -> Option<&'a [Expr; 3]> {
        let ExprKind::Call(call) = &expr.kind else { return None };
        let is_addition = self.program.meaning(expr) == Some(Meaning::Atomic(AtomicOp::Add));
        call.arguments[..].try_into().ok().filter(|_| is_addition)
    }

    fn is_local_array(&self, array: &Expr) -> bool {
        let value = array.local().and_then(|it| self.function.only_value(it));
        value.is_some_and(|it| self.program.meaning(it) == Some(Meaning::LocalArray))
    }

    /// Whether it is the same for all the threads of a group, and can be written anywhere in the kernel.
    fn is_shared_by_group(&self, expr: &Expr) -> bool {
        expr.parts().all(|it| match it.kind {
            ExprKind::Local(local) => self.function.parameters.contains(&local) && self.is_fixed(it),
            ExprKind::Const(_) | ExprKind::Binary(..) | ExprKind::Cast(_) => true,
            _ => matches!(self.program.meaning(it), Some(Meaning::Grid(GridValue::GroupId, _))),
        })
    }
}

/// If each element of the local array is only ever added to the same element of a global one, the additions can go
/// there at once, and the local array stays zero.
pub(super) fn to_global<'a>(place: &Place<'a>, expr: &'a Expr) -> Option<Fix> {
    let [array, index, _] = place.addition(expr).filter(|[array, ..]| place.is_local_array(array))?;
    let own_index = |it: &'a Expr| {
        let value = it.without_conversions();
        let value = value.local().and_then(|it| place.function.only_value(it)).unwrap_or(value);
        place.element(value).filter(|(of, _)| of.local() == array.local()).map(|(_, index)| index)
    };
    let additions = place.function.expressions().filter_map(|it| place.addition(it));
    let mut flushes = additions.filter(|[_, _, value]| own_index(value).is_some());
    let [global, to, value] = flushes.next().filter(|_| flushes.next().is_none())?;
    let stores_other = |it: &'a Expr| match &it.kind {
        ExprKind::Assign { target, value } => own_index(target).is_some() && integer(value) != Some(0),
        ExprKind::Update { target, .. } => own_index(target).is_some(),
        _ => false,
    };
    let is_parameter = place.function.parameters.contains(&global.local()?);
    if !is_parameter || place.function.expressions().any(stores_other) {
        return None;
    }
    let (from, fix) = (own_index(value)?.shape(), edit().replace(array.span, place.text(global)));
    match &to.kind {
        _ if to.shape() == from => Some(fix),
        ExprKind::Binary(BinaryOp::Add, base, rest) if rest.shape() == from && place.is_shared_by_group(base) => {
            Some(fix.replace(index.span, format!("{} + {}", place.text(base), place.operand(index))))
        }
        _ => None,
    }
}

/// The threads of a group run a statement of the kernel one after the other, with plain additions.
pub(super) fn in_turn<'a>(place: &Place<'a>, stmt: &'a Stmt) -> Option<Fix> {
    let (function, own) = (place.function, std::slice::from_ref(stmt));
    let mut replacements = Vec::new();
    for inner in statements(own) {
        if let StmtKind::Expr(expr) = &inner.kind
            && let Some([array, index, value]) = place.addition(expr).filter(|[array, ..]| place.is_local_array(array))
        {
            let [array, index, value] = [array, index, value].map(|it| place.text(it));
            replacements.push((inner.span, format!("{array}[{index}] += {value};")));
        }
    }
    let is_no_barrier = |it: Node<'_>| it.expr().is_none_or(|it| place.program.meaning(it) != Some(Meaning::Barrier));
    let is_reached_by_all = place.parents.is_empty() && !Jump::Return.is_in(&function.body);
    if replacements.is_empty()
        || !place.is_task()
        || !is_reached_by_all
        || !place.with_callees(Node::Stmt(stmt), is_no_barrier)
    {
        return None;
    }
    let context = function.parameters.iter().find(|&&it| place.program.is_context(function.local(it).ty))?;
    let (context, turn) = (place.name(*context), place.fresh("turn"));
    let is_flat =
        |it: Node<'_>| !matches!(it.expr().and_then(|it| place.program.meaning(it)), Some(Meaning::Grid(_, 1..)));
    let (threads, position) = match function.body.iter().all(|it| place.with_callees(Node::Stmt(it), is_flat)) {
        true => ("$.localGroupSizeX", "$.localIdx"),
        false => (
            "$.localGroupSizeX * $.localGroupSizeY * $.localGroupSizeZ",
            "$.localIdx + $.localGroupSizeX * ($.localIdy + $.localGroupSizeY * $.localIdz)",
        ),
    };
    let [threads, position] = [threads, position].map(|it| it.replace('$', context));
    let own_turn = place.conditional(&format!("{turn} == {position}"), &place.sources_with(own, &replacements), &[]);
    let body = place.braces(&[own_turn, format!("{context}.localBarrier();")]);
    let code = format!("for (int {turn} = 0; {turn} < {threads}; {turn}++) {body}");
    place.initialise(own).or_else(|| Some(place.replace_stmt(edit(), stmt, &[code])))
}
