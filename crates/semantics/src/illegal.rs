//! Slips in the form of a method that javac refuses, although they parse. Whatever may be valid Java is let through.

use rustc_hash::FxHashSet;

use crate::ir::{Expr, ExprKind, Function, FunctionKind, LocalId, Stmt, StmtKind};
use crate::{MethodKind, Node, Origin, Program, Span, Type};

impl Program {
    pub(crate) fn illegal_forms(&self, function: &Function) -> Vec<(Span, String)> {
        let mut errors = Vec::from_iter(function.expressions().filter_map(|expr| self.illegal_expression(expr)));
        for local in function.redeclared() {
            let local = function.local(local);
            errors.push((local.span, format!("`{}` is already declared", local.name)));
        }
        // A lambda's body may be a bare value, and the IR does not know what it must return.
        let method = self.method(function.method);
        if function.kind == FunctionKind::Method && method.kind == MethodKind::Method {
            let unused = function.nodes().filter_map(Node::stmt).filter(|stmt| is_bare_value(stmt));
            errors.extend(unused.map(|stmt| (stmt.span, "a value alone is not a statement".to_owned())));
            if method.returns != Type::Void && function.can_run_past(&function.body) {
                errors.push((function.span, format!("`{}` can end without returning a value", method.name)));
            }
        }
        errors
    }

    fn illegal_expression(&self, expr: &Expr) -> Option<(Span, String)> {
        if let ExprKind::Index(array, _) = &expr.kind
            && let Type::Class(class) = array.ty
            && self.class(class).origin == Origin::Api
        {
            let name = self.type_name(array.ty);
            return Some((expr.span, format!("a `{name}` is not a Java array, so it takes `get` and `set`, not `[]`")));
        }
        let constant = expr.assigned().filter(|target| target.constant().is_some())?;
        Some((constant.span, format!("`{}` is a constant, and cannot be assigned", self.text(constant.span))))
    }
}

fn is_bare_value(stmt: &Stmt) -> bool {
    use ExprKind::{Binary, Const, Index, Local, Unary};
    let StmtKind::Expr(expr) = &stmt.kind else { return false };
    matches!(expr.kind, Binary(..) | Const(_) | Index(..) | Local(_) | Unary(..))
}

impl Function {
    /// Only its own parameters and declarations count: the IR keeps a pattern's variable in scope for too long, and a
    /// method of an inner class may hide what is outside it.
    fn redeclared(&self) -> Vec<LocalId> {
        let mut own = FxHashSet::from_iter(self.declared_parameters().iter().copied());
        let mut redeclared = Vec::new();
        for stmt in self.nodes().filter_map(Node::stmt) {
            match stmt.kind {
                // Its resources stay in scope for too long as well.
                StmtKind::Try { .. } => return Vec::new(),
                StmtKind::Declare(id, _) if !matches!(self.local(id).name.as_str(), "" | "_") => {
                    redeclared.extend(self.local(id).hides.filter(|hidden| own.contains(hidden)).map(|_| id));
                    own.insert(id);
                }
                _ => {}
            }
        }
        redeclared
    }

    /// Whether Java certainly lets control pass the end of a block.
    fn can_run_past(&self, block: &[Stmt]) -> bool {
        let is_variable = |expr: &Expr| expr.local().is_some_and(|local| self.only_value(local).is_none());
        let can_fail = |test: &Expr| test.parts().any(is_variable);
        match block.last().map(|stmt| &stmt.kind) {
            None | Some(StmtKind::Expr(_) | StmtKind::Declare(..)) => true,
            Some(StmtKind::If { then, otherwise, .. }) => self.can_run_past(then) || self.can_run_past(otherwise),
            Some(StmtKind::Loop(it)) => it.tests_first && it.condition.as_ref().is_some_and(can_fail),
            _ => false,
        }
    }
}
