//! The type errors that are certain without a class path. Whatever may be valid Java is let through.

use super::Lowerer;
use crate::ir::*;
use crate::{Element, MethodId, Origin, Prim, Program, Span, Type};

impl Program {
    /// What javac certainly refuses in a function whose syntax is right, in source order.
    pub fn type_errors(&self, function: &Function) -> Vec<(Span, String)> {
        let mismatch = |it: &Mismatch| {
            (it.span, format!("`{}` cannot be converted to `{}`", self.type_name(it.found), self.type_name(it.wanted)))
        };
        let unassigned =
            |read: &Expr| (read.span, format!("`{}` may be read before it has a value", self.text(read.span)));
        let mut errors = Vec::from_iter(function.mismatches.iter().map(mismatch));
        errors.extend(function.unassigned_reads().into_iter().map(unassigned));
        errors.extend(self.illegal_forms(function));
        errors.sort_by_key(|(span, _)| span.range);
        errors
    }
}

impl Lowerer<'_> {
    /// Converts a value where Java allows no narrowing, and notes one that does not fit.
    pub(super) fn assigned(&mut self, value: Expr, to: Type) -> Expr {
        if !self.may_fit(&value, to) {
            self.note_mismatch(&value, to);
        }
        self.coerce(value, to)
    }

    pub(super) fn check_unary(&mut self, op: UnaryOp, operand: &Expr) {
        let Type::Prim(prim) = operand.ty else { return };
        if (op == UnaryOp::Not) != (prim == Prim::Boolean) {
            self.note_mismatch(operand, if op == UnaryOp::Not { Type::BOOLEAN } else { Type::INT });
        }
    }

    pub(super) fn check_operands(&mut self, op: BinaryOp, left: &Expr, right: &Expr) {
        let (Type::Prim(first), Type::Prim(_)) = (left.ty, right.ty) else { return };
        let is_bitwise = matches!(op, BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor);
        let takes_booleans = is_bitwise || matches!(op, BinaryOp::Eq | BinaryOp::Ne);
        let wanted = match op {
            BinaryOp::And | BinaryOp::Or => Prim::Boolean,
            _ if takes_booleans && first == Prim::Boolean => Prim::Boolean,
            _ if is_bitwise || op.is_shift() => Prim::Long,
            _ => Prim::Double,
        };
        for operand in [left, right] {
            if operand.ty.prim().is_some_and(|it| !it.widens_to(wanted)) {
                self.note_mismatch(operand, Type::Prim(wanted));
            }
        }
    }

    /// For a call that no overload takes. A library may have more overloads than our tables, so only an array's `set`
    /// and the project's own static methods are judged.
    pub(super) fn check_arguments(&mut self, overloads: &[MethodId], arguments: &[Expr]) {
        let program = self.program;
        let mut candidates = overloads.iter().filter(|&&it| program.method(it).parameters.len() == arguments.len());
        let (Some(&only), None) = (candidates.next(), candidates.next()) else { return };
        let is_store = program.owner(only).origin == Origin::Api && program.method(only).name == "set";
        let inherits_nothing = program.supertypes(program.method(only).class).is_empty();
        let is_own = program.method(only).is_static() && inherits_nothing && program.owner(only).file().is_some();
        if !is_store && !is_own {
            return;
        }
        for (argument, &wanted) in arguments.iter().zip(&program.method(only).parameters) {
            if argument.ty.prim().zip(wanted.prim()).is_some_and(|(from, to)| !from.widens_to(to)) {
                self.note_mismatch(argument, wanted);
            }
        }
    }

    fn note_mismatch(&mut self, value: &Expr, wanted: Type) {
        // The type of these is a guess, or depends on where they stand.
        if !matches!(value.kind, ExprKind::Unresolved(_) | ExprKind::Switch(_) | ExprKind::Conditional(..)) {
            self.mismatches.push(Mismatch { span: value.span, found: value.ty, wanted });
        }
    }

    fn may_fit(&self, value: &Expr, to: Type) -> bool {
        let program = self.program;
        let is_api = |class| program.class(class).origin == Origin::Api;
        match (value.ty, to) {
            (from, to) if from == to => true,
            (Type::Prim(from), Type::Prim(prim)) if from.promoted() == Prim::Int && prim.promoted() == Prim::Int => {
                from.widens_to(prim) || self.may_be_narrowed(value, prim)
            }
            (Type::Prim(from), Type::Prim(prim)) => from.widens_to(prim),
            (Type::Array(Element::Prim(_), _), Type::Array(Element::Prim(_), _))
            | (Type::Void | Type::Null | Type::Array(..), Type::Prim(_))
            | (Type::Prim(_), Type::Array(..) | Type::Void) => false,
            (Type::Class(class), Type::Prim(_)) | (Type::Prim(_), Type::Class(class)) => {
                !is_api(class) && !program.is_string(Type::Class(class))
            }
            // Erasure can leave a value with a supertype of its own type.
            (Type::Class(from), Type::Class(class)) if is_api(from) && is_api(class) => {
                program.is_subtype(value.ty, to) || program.is_subtype(to, value.ty)
            }
            _ => true,
        }
    }

    /// Java narrows an `int` constant that fits. One from a library has no value here.
    fn may_be_narrowed(&self, value: &Expr, to: Prim) -> bool {
        let may_be_constant = |expr: &Expr| match &expr.kind {
            ExprKind::Local(local) => self.final_locals.contains(local),
            ExprKind::Call(_) | ExprKind::Index(..) | ExprKind::Length(_) => false,
            _ => true,
        };
        match value.constant() {
            Some(constant) => constant.convert(to).as_ref() == Some(constant),
            None => value.parts().all(may_be_constant),
        }
    }
}
