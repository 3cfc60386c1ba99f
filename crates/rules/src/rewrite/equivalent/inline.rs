//! A helper's code in the place of its call.

use stormglass_semantics::ir::*;
use stormglass_semantics::{Node, Type, tokens};

use super::arrays::is_of_refused_array;
use super::edit;
use super::jumps::{Jump, Remover};
use super::place::{Place, zero};
use crate::Fix;

/// In nodes of our IR, with those of each call. TornadoVM's limit is some 40 accesses to arrays, so this is well below.
const LARGE: usize = 250;

fn size(place: &Place<'_>, function: &Function, depth: usize) -> usize {
    let weight = |node: Node<'_>| match node.expr().map(|it| (it, &it.kind)) {
        Some((it, _)) if place.element(it).is_some() => 6,
        Some((_, ExprKind::Call(call))) if depth < 3 => {
            place.program.function(call.method).map_or(1, |it| size(place, &it, depth + 1))
        }
        _ => 1,
    };
    function.nodes().map(weight).sum()
}

/// TornadoVM limits the size of a helper, and not that of the task's own method.
pub(super) fn large_helper<'a>(place: &Place<'a>, stmt: &'a Stmt) -> Option<Fix> {
    if place.is_task() { copied(place, stmt, |_, callee| size(place, callee, 0) > LARGE) } else { None }
}

/// A private array can take another form only where all of its uses are in one method.
pub(super) fn array_helper<'a>(place: &Place<'a>, stmt: &'a Stmt) -> Option<Fix> {
    copied(place, stmt, |call, _| call.arguments.iter().any(|it| is_of_refused_array(place, it)))
}

/// Copies the first wanted helper that a statement calls.
fn copied(place: &Place<'_>, stmt: &Stmt, is_wanted: impl Fn(&Call, &Function) -> bool) -> Option<Fix> {
    let program = place.program;
    let (StmtKind::Expr(whole) | StmtKind::Declare(_, Some(whole)) | StmtKind::If { condition: whole, .. }) =
        &stmt.kind
    else {
        return None;
    };
    if place.header_of(whole).is_some() {
        return None;
    }
    let (expr, call, callee) = whole.parts().find_map(|it| match &it.kind {
        ExprKind::Call(call) => Some((it, call, program.function(call.method).filter(|it| is_wanted(call, it))?)),
        _ => None,
    })?;
    // The call moves ahead of the rest of its statement, which must neither guard it nor notice.
    let is_movable = |it: &Expr| match &it.kind {
        _ if expr.span.contains(it.span) => true,
        ExprKind::Conditional(..) | ExprKind::Switch(_) | ExprKind::Binary(BinaryOp::And | BinaryOp::Or, ..) => {
            !it.span.contains(expr.span)
        }
        _ => it.span.contains(expr.span) || place.is_pure(it) && (place.is_pure(expr) || place.is_harmless(it, &[])),
    };
    let method = program.method(call.method);
    let is_recursive = program.reachable(&callee).iter().any(|it| it.callees.contains(&call.method));
    let is_near = method.is_static() && method.class == program.method(place.function.method).class;
    if !is_near
        || is_recursive
        || !place.is_alone(stmt)
        || !whole.parts().all(is_movable)
        || method.returns.is_reference()
    {
        return None;
    }

    let result = place.fresh(&format!("{}Result", method.name));
    let inside = Place { program, function: &callee, parents: Vec::new() };
    let body = Remover::new(&inside, Jump::Return, "left", &result).remove(&Vec::from_iter(&callee.body))?;
    let are_arguments_pure = call.arguments.iter().all(|it| place.is_pure(it));
    let pairs = callee.parameters.iter().copied().zip(&call.arguments);
    let (aliases, others): (Vec<_>, Vec<_>) = pairs.partition(|&(parameter, argument)| {
        argument.local().is_some() && inside.values_of(parameter).next().is_none() && are_arguments_pure
    });
    let rename = |name: &str| match aliases.iter().find(|&&(parameter, _)| inside.name(parameter) == name) {
        Some((_, argument)) => place.text(argument).to_owned(),
        // Java lets no local hide another.
        None if callee.locals.iter().any(|it| it.name == name) || name == "left" => place.fresh_beside(name, &inside),
        None => name.to_owned(),
    };
    let mut code = Vec::new();
    for (parameter, argument) in others {
        let local = callee.local(parameter);
        code.push(format!("{} {} = {};", program.type_name(local.ty), rename(&local.name), place.text(argument)));
    }
    code.extend(body.iter().map(|text| renamed(text, &rename)));
    let code = match method.returns {
        Type::Void => vec![place.braces(&code)],
        _ if place.is_statement(expr) => return None,
        ty => vec![
            format!("{} {result} = {};", program.type_name(ty), zero(ty)),
            place.braces(&code),
            place.source_with(stmt.span, &[(expr.span, result.clone())]),
        ],
    };
    Some(place.replace_stmt(edit(), stmt, &code))
}

impl Place<'_> {
    /// The name itself if this function lacks it, and otherwise one that both functions lack.
    fn fresh_beside(&self, name: &str, other: &Place<'_>) -> String {
        let mut new = self.fresh(name);
        while new != name && (other.fresh(&new) != new || self.fresh(&new) != new) {
            new.push('_');
        }
        new
    }
}

/// Renames variables, and leaves fields and methods alone.
fn renamed(code: &str, rename: &dyn Fn(&str) -> String) -> String {
    let (mut result, mut copied, mut previous) = (String::new(), 0, "");
    for (at, token) in tokens(code) {
        if previous != "." && !code[at + token.len()..].starts_with('(') {
            result = result + &code[copied..at] + &rename(token);
            copied = at + token.len();
        }
        previous = token;
    }
    result + &code[copied..]
}
