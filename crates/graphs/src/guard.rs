//! Whether a kernel keeps threads that lie past the end of its data from running.

use rustc_hash::FxHashSet;
use stormglass_semantics::ir::{BinaryOp, Expr, ExprKind, Function, StmtKind, UnaryOp};
use stormglass_semantics::{GridValue, Meaning, Node, Program};

/// Looks for `if (i < n)`, a loop that runs while that holds, or `if (i >= n) return;`, where `i` comes from the
/// thread's position in the grid.
pub(crate) fn has_guard(program: &Program, function: &Function) -> bool {
    let mut indices = FxHashSet::default();
    for stmt in function.nodes().filter_map(Node::stmt) {
        let is_index = |expr: &Expr| {
            expr.parts().any(|part| {
                let meaning = program.meaning(part);
                matches!(meaning, Some(Meaning::Grid(GridValue::GlobalId | GridValue::GroupId, _)))
                    || part.local().is_some_and(|local| indices.contains(&local))
            })
        };
        match &stmt.kind {
            StmtKind::Declare(local, Some(value)) if is_index(value) => drop(indices.insert(*local)),
            StmtKind::If { condition, then, otherwise } => {
                let leaves = matches!(then.last().map(|last| &last.kind), Some(StmtKind::Return(_)));
                if (leaves || otherwise.is_empty()) && bounds(condition, !leaves, &is_index) {
                    return true;
                }
            }
            StmtKind::Loop(it) => {
                // Its own index is declared after this statement has been visited.
                let start = |expr: &Expr| {
                    it.init.iter().any(|init| match &init.kind {
                        StmtKind::Declare(local, Some(value)) => expr.local() == Some(*local) && is_index(value),
                        _ => false,
                    })
                };
                if it.condition.as_ref().is_some_and(|test| bounds(test, true, &|it| is_index(it) || start(it))) {
                    return true;
                }
            }
            _ => {}
        }
    }
    false
}

/// Whether an index is known to be below something once the condition has had this value.
fn bounds(condition: &Expr, value: bool, is_index: &dyn Fn(&Expr) -> bool) -> bool {
    match &condition.kind {
        ExprKind::Unary(UnaryOp::Not, inner) => bounds(inner, !value, is_index),
        ExprKind::Binary(op, left, right) => match (op, value) {
            (BinaryOp::And | BinaryOp::BitAnd, true) | (BinaryOp::Or | BinaryOp::BitOr, false) => {
                bounds(left, value, is_index) || bounds(right, value, is_index)
            }
            (BinaryOp::Lt | BinaryOp::Le, true) | (BinaryOp::Gt | BinaryOp::Ge, false) => is_index(left),
            (BinaryOp::Gt | BinaryOp::Ge, true) | (BinaryOp::Lt | BinaryOp::Le, false) => is_index(right),
            _ => false,
        },
        _ => false,
    }
}
