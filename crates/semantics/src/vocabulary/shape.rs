//! Equality of expressions, whatever their spaces, comments, brackets and spelling of constants.

use std::mem::{Discriminant, discriminant};

use smol_str::SmolStr;

use crate::ir::{Expr, ExprKind};
use crate::{Constant, Type};

/// Equal for two expressions of one function that apply the same operations to the same variables and constants.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Shape(Vec<(Discriminant<ExprKind>, Type, u64, SmolStr)>);

impl Expr {
    pub fn shape(&self) -> Shape {
        let parts = self.parts().filter(|part| !matches!(part.kind, ExprKind::Cast(_)));
        Shape(parts.map(|part| (discriminant(&part.kind), part.ty, detail(part), name(part))).collect())
    }
}

/// What tells a node from others of its kind. One with an effect or an identity equals only itself.
fn detail(expr: &Expr) -> u64 {
    use ExprKind::*;
    match &expr.kind {
        Const(Constant::Bool(value)) => u64::from(*value),
        Const(it) => it.as_floating().map(f64::to_bits).or(it.as_integer().map(|it| it as u64)).unwrap_or(0),
        Local(local) => local.0.into(),
        Field(_, field) => field.0.into(),
        Call(call) => call.method.0.into(),
        Unary(op, _) => *op as u64,
        Binary(op, ..) => *op as u64,
        Unresolved(it) => it.arguments.len() as u64,
        Index(..) | Length(_) | Conditional(..) | Convert(_) => 0,
        _ => expr.id.0.into(),
    }
}

fn name(expr: &Expr) -> SmolStr {
    match &expr.kind {
        ExprKind::Const(Constant::Str(text)) => text.clone(),
        ExprKind::Unresolved(it) => it.name.clone(),
        _ => SmolStr::default(),
    }
}
