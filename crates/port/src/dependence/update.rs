//! The statements that combine a value into a variable or an element, so that their order does not matter.

use stormglass_semantics::ir::{BinaryOp, Expr, ExprId, ExprKind, Stmt, StmtKind};
use stormglass_semantics::{Constant, Origin, Prim, Program};

#[derive(Clone, Debug, PartialEq)]
pub enum Combiner {
    Sum,
    Product,
    Min,
    Max,
    And,
    Or,
    Xor,
    /// Always stores this value.
    Set(Constant),
}

impl Combiner {
    pub fn noun(&self) -> &'static str {
        match self {
            Combiner::Sum => "a sum",
            Combiner::Product => "a product",
            Combiner::Min => "a minimum",
            Combiner::Max => "a maximum",
            Combiner::And => "an `and`",
            Combiner::Or => "an `or`",
            Combiner::Xor => "an exclusive `or`",
            Combiner::Set(_) => "a flag",
        }
    }

    fn of(op: BinaryOp) -> Option<Combiner> {
        Some(match op {
            BinaryOp::Add | BinaryOp::Sub => Combiner::Sum,
            BinaryOp::Mul => Combiner::Product,
            BinaryOp::BitAnd | BinaryOp::And => Combiner::And,
            BinaryOp::BitOr | BinaryOp::Or => Combiner::Or,
            BinaryOp::BitXor => Combiner::Xor,
            _ => return None,
        })
    }
}

pub struct Update {
    pub combiner: Combiner,
    /// Where the statement names its target as part of the update. Any other mention is an ordinary read.
    pub mentions: Vec<ExprId>,
}

pub fn recognise(program: &Program, stmt: &Stmt) -> Option<Update> {
    match &stmt.kind {
        StmtKind::Expr(expr) => of_expression(program, expr),
        StmtKind::If { condition, then, otherwise } if otherwise.is_empty() => {
            let [Stmt { kind: StmtKind::Expr(Expr { kind: ExprKind::Assign { target, value }, .. }), .. }] = &then[..]
            else {
                return None;
            };
            let (combiner, tested) = selection(program, condition, target, value)?;
            Some(Update { combiner, mentions: vec![target.id, tested] })
        }
        _ => None,
    }
}

fn of_expression(program: &Program, expr: &Expr) -> Option<Update> {
    let target = expr.assigned()?;
    let (combiner, mut mentions) = match &expr.kind {
        // An amount of unknown type, as from a list, could be a `double`.
        ExprKind::Update { op, operand, .. }
            if wraps_alike(target.ty.prim()?, operand.prim().unwrap_or(Prim::Double)) =>
        {
            (Combiner::of(*op)?, Vec::new())
        }
        ExprKind::Assign { value, .. } if target.ty.prim().is_some() => match value.constant() {
            Some(constant) => (Combiner::Set(constant.clone()), Vec::new()),
            None if has_effect(program, target) || assigns(value) => return None,
            None => of_value(program, target, value)?,
        },
        _ => return None,
    };
    mentions.push(target.id);
    Some(Update { combiner, mentions })
}

/// `count += 0.5f` rounds at each step, so its order matters.
fn wraps_alike(target: Prim, operand: Prim) -> bool {
    target.is_floating() == operand.is_floating()
}

fn of_value(program: &Program, target: &Expr, value: &Expr) -> Option<(Combiner, Vec<ExprId>)> {
    if let ExprKind::Conditional(condition, then, otherwise) = &value.kind {
        let (kept, offered) = if is_same(otherwise, target) { (otherwise, then) } else { (then, otherwise) };
        let (combiner, tested) = selection(program, condition, target, offered).filter(|_| is_same(kept, target))?;
        let combiner = match (kept.id == then.id, combiner) {
            (true, _) if matches!(condition.kind, ExprKind::Binary(BinaryOp::And, ..)) => return None,
            (true, Combiner::Min) => Combiner::Max,
            (true, _) => Combiner::Min,
            (false, combiner) => combiner,
        };
        return Some((combiner, vec![tested, kept.id]));
    }
    let inner = match &value.kind {
        ExprKind::Convert(inner) if wraps_alike(target.ty.prim()?, inner.ty.prim()?) => inner,
        _ => value,
    };
    let (combiner, _) = operation(program, inner)?;
    // Cutting a maximum down to a narrower integer is no maximum.
    if inner.id != value.id && matches!(combiner, Combiner::Min | Combiner::Max) && target.ty.prim()?.is_integral() {
        return None;
    }
    let mention = operand_in(program, inner, target, &combiner)?;
    Some((combiner, vec![mention]))
}

/// The operands that may be the running value: of a subtraction, only the left one.
fn operation<'a>(program: &Program, expr: &'a Expr) -> Option<(Combiner, Vec<&'a Expr>)> {
    match &expr.kind {
        ExprKind::Binary(BinaryOp::Sub, left, _) => Some((Combiner::Sum, vec![left])),
        ExprKind::Binary(BinaryOp::And | BinaryOp::Or, _, right) if has_effect(program, right) => None,
        ExprKind::Binary(op, left, right) => Some((Combiner::of(*op)?, vec![left, right])),
        ExprKind::Call(call) if is_library(program, expr) && call.receiver.is_none() => {
            match (program.method(call.method).name.as_str(), &call.arguments[..]) {
                ("min", [a, b]) => Some((Combiner::Min, vec![a, b])),
                ("max", [a, b]) => Some((Combiner::Max, vec![a, b])),
                ("sum", [a, b]) => Some((Combiner::Sum, vec![a, b])),
                ("fma", [_, _, addend]) => Some((Combiner::Sum, vec![addend])),
                _ => None,
            }
        }
        _ => None,
    }
}

fn operand_in(program: &Program, expr: &Expr, target: &Expr, combiner: &Combiner) -> Option<ExprId> {
    if is_same(expr.without_conversions(), target) {
        let is_widened = |it: &Expr| it.ty.prim() >= target.ty.prim() && wraps_like(it, target);
        let mut layers = expr.parts();
        let mention = expr.without_conversions().id;
        return layers.find(|it| it.id == mention || !is_widened(it)).map(|it| it.id).filter(|&it| it == mention);
    }
    let (_, operands) = operation(program, expr).filter(|(own, _)| own == combiner)?;
    operands.into_iter().find_map(|operand| operand_in(program, operand, target, combiner))
}

fn wraps_like(a: &Expr, b: &Expr) -> bool {
    a.ty.prim().zip(b.ty.prim()).is_some_and(|(a, b)| wraps_alike(a, b))
}

/// For a target that gets `offered` when `condition` holds, as in `if (x > best) best = x`.
fn selection(program: &Program, condition: &Expr, target: &Expr, offered: &Expr) -> Option<(Combiner, ExprId)> {
    if [condition, target, offered].iter().any(|it| has_effect(program, it)) {
        return None;
    }
    let ExprKind::Binary(op, left, right) = &condition.kind else { return None };
    if *op == BinaryOp::And {
        return [left, right].iter().find_map(|it| selection(program, it, target, offered));
    }
    let (left, right, offered) = (widened(left), widened(right), widened(offered));
    let (op, tested) = match () {
        _ if is_same(left, offered) && is_same(right, target) => (*op, right),
        _ if is_same(right, offered) && is_same(left, target) => (op.mirrored(), left),
        _ => return None,
    };
    match op {
        BinaryOp::Gt | BinaryOp::Ge => Some((Combiner::Max, tested.id)),
        BinaryOp::Lt | BinaryOp::Le => Some((Combiner::Min, tested.id)),
        _ => None,
    }
}

/// What lies under a conversion that keeps the value.
fn widened(expr: &Expr) -> &Expr {
    match &expr.kind {
        ExprKind::Convert(inner) if inner.ty.prim() < expr.ty.prim() && expr.ty.prim() > Some(Prim::Char) => inner,
        _ => expr,
    }
}

fn is_same(a: &Expr, b: &Expr) -> bool {
    a.shape() == b.shape()
}

fn is_library(program: &Program, expr: &Expr) -> bool {
    let owner = program.invocation(expr).and_then(|call| call.owner);
    owner.is_some_and(|it| matches!(program.class(it).origin, Origin::Jdk | Origin::Api))
}

fn assigns(expr: &Expr) -> bool {
    expr.parts().any(|it| it.assigned().is_some())
}

/// Whether evaluating it once more or once less could be noticed.
fn has_effect(program: &Program, expr: &Expr) -> bool {
    let stores = |it: &Expr| it.assigned().is_some_and(|target| target.local().is_none());
    let helper_stores = |it: &Expr| match &it.kind {
        ExprKind::Call(call) => program
            .function(call.method)
            .is_some_and(|helper| program.reachable(&helper).iter().any(|it| it.expressions().any(stores))),
        _ => false,
    };
    assigns(expr) || expr.parts().any(helper_stores)
}
