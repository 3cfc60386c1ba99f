//! Which numbers host code puts in an array, as far as the usual ways of making data show it.

use stormglass_semantics::ir::*;
use stormglass_semantics::{Kernel, Prim, Program};

use super::arguments::passed;
use super::signs::element_store;

/// The least and the greatest of some numbers.
type Bounds = [f64; 2];

/// In locals, calls and operators.
const DEEPEST: u32 = 12;

/// What the tasks of a kernel pass in the array at `position`, if their code shows it.
pub(crate) fn contents(program: &Program, kernel: &Kernel, position: usize) -> Option<Bounds> {
    union(passed(program, kernel, position).map(|(host, array)| Filling { program, host, depth: 0 }.contents(array)))
}

#[derive(Clone, Copy)]
struct Filling<'a> {
    program: &'a Program,
    host: &'a Function,
    depth: u32,
}

impl<'a> Filling<'a> {
    fn deeper(self) -> Option<Filling<'a>> {
        (self.depth < DEEPEST).then_some(Filling { depth: self.depth + 1, ..self })
    }

    /// `None` if nothing shows what the array holds.
    fn contents(self, array: &Expr) -> Option<Bounds> {
        let this = self.deeper()?;
        match &array.without_casts().kind {
            ExprKind::Local(local) => {
                let initial = self.host.only_value(*local).and_then(|it| this.contents(it));
                union(self.host.expressions().map(|it| this.stored_by(it, *local)).chain([initial]))
            }
            ExprKind::ArrayLiteral(elements) => union(elements.iter().map(|it| this.element(it))),
            ExprKind::Call(call) if let Some(callee) = self.program.function(call.method) => {
                let negative_bound = call.arguments.iter().filter_map(number).find(|&it| it < -1.0);
                let returned = Filling { host: &callee, ..this }.contents(callee.only_result()?);
                union([negative_bound.map(|it| [it, it]), returned])
            }
            _ => {
                let call = self.program.invocation(array.without_casts())?;
                match (call.name, &Vec::from_iter(call.arguments())[..]) {
                    ("fromArray", [source]) => this.contents(source),
                    ("fromElements", elements) => union(elements.iter().map(|it| this.element(it))),
                    ("toArray" | "clone", []) => this.contents(call.receiver?),
                    ("ints" | "longs", [_, low, high]) => union([Some(this.element(low)?), this.bounds(high)]),
                    ("ints" | "longs", [_]) => library("nextInt", &[]),
                    _ => None,
                }
            }
        }
    }

    fn stored_by(self, expr: &Expr, array: LocalId) -> Option<Bounds> {
        if let Some((target, value)) = element_store(self.program, expr) {
            return if target.local() == Some(array) { self.element(value) } else { None };
        }
        let call = self.program.invocation(expr)?;
        let mut arguments = call.arguments();
        if arguments.next()?.local() != Some(array) {
            return None;
        }
        match (call.name, arguments.next().map(|it| &it.kind)) {
            ("nextBytes", None) => Some([i8::MIN.into(), i8::MAX.into()]),
            ("setAll", Some(ExprKind::Lambda(lambda))) => {
                Filling { host: lambda, ..self }.element(lambda.only_result()?)
            }
            _ => None,
        }
    }

    fn element(self, value: &Expr) -> Option<Bounds> {
        match &value.kind {
            // A lone -1 marks a missing index.
            ExprKind::Const(_) if number(value) == Some(-1.0) => Some([0.0, 0.0]),
            ExprKind::Conditional(_, then, otherwise) => union([self.element(then), self.element(otherwise)]),
            _ => self.bounds(value),
        }
    }

    fn bounds(self, value: &Expr) -> Option<Bounds> {
        let this = self.deeper()?;
        match &value.kind {
            ExprKind::Const(_) => number(value).map(|it| [it, it]),
            ExprKind::Local(local) => this.bounds(self.host.only_value(*local)?),
            ExprKind::Cast(inner) | ExprKind::Convert(inner) => Some(wrapped(this.bounds(inner)?, value.ty.prim())),
            ExprKind::Unary(UnaryOp::Negate, inner) => this.bounds(inner).map(|[low, high]| [-high, -low]),
            ExprKind::Conditional(_, then, otherwise) => {
                Some(hull([this.bounds(then)?, this.bounds(otherwise)?].concat()))
            }
            ExprKind::Binary(op, left, right) => {
                let is_counter = left.without_conversions().local().is_some();
                binary(*op, this.bounds(left), this.bounds(right), is_counter)
            }
            _ => {
                let call = self.program.invocation(value)?;
                library(call.name, &Vec::from_iter(call.arguments().map(|it| this.bounds(it))))
            }
        }
    }
}

/// Of those that are known.
fn union(bounds: impl IntoIterator<Item = Option<Bounds>>) -> Option<Bounds> {
    bounds.into_iter().flatten().reduce(|a, b| hull([a, b].concat()))
}

fn number(expr: &Expr) -> Option<f64> {
    expr.constant()?.convert(Prim::Double)?.as_floating()
}

fn hull(numbers: impl IntoIterator<Item = f64>) -> Bounds {
    numbers.into_iter().fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], it| [low.min(it), high.max(it)])
}

/// `(byte) random.nextInt(256)` has both signs.
fn wrapped(bounds: Bounds, to: Option<Prim>) -> Bounds {
    let Some(to @ (Prim::Byte | Prim::Short)) = to else { return bounds };
    let limit = 2_f64.powi(to.bits() as i32 - 1);
    if bounds[1] >= limit { [-limit, limit - 1.0] } else { bounds }
}

/// An unknown operand is taken to be a positive scale or, if it is a local on the left, a counter.
fn binary(op: BinaryOp, left: Option<Bounds>, right: Option<Bounds>, is_counter: bool) -> Option<Bounds> {
    let corners = |[a, b]: Bounds, [c, d]: Bounds, apply: fn(f64, f64) -> f64| {
        Some(hull([apply(a, c), apply(a, d), apply(b, c), apply(b, d)]))
    };
    match (op, left, right) {
        (BinaryOp::Add, Some(a), Some(b)) => corners(a, b, |a, b| a + b),
        (BinaryOp::Sub, Some(a), Some(b)) => corners(a, b, |a, b| a - b),
        (BinaryOp::Sub, None, Some([bias, _])) if is_counter && bias > 1.0 => Some([-bias, bias]),
        (BinaryOp::Mul, Some(a), Some(b)) => corners(a, b, |a, b| a * b),
        (BinaryOp::Div, Some(a), Some(b)) if b[0] > 0.0 => corners(a, b, |a, b| a / b),
        (BinaryOp::Mul | BinaryOp::Div, Some(known), None) | (BinaryOp::Mul, None, Some(known)) => Some(known),
        (BinaryOp::Rem, _, Some([_, modulus])) => {
            Some([left.map_or(0.0, |[low, _]| low.max(1.0 - modulus).min(0.0)), modulus - 1.0])
        }
        (BinaryOp::BitAnd, _, Some([low, mask])) if low >= 0.0 => Some([0.0, mask]),
        _ => None,
    }
}

fn library(name: &str, arguments: &[Option<Bounds>]) -> Option<Bounds> {
    match (name, arguments) {
        ("nextInt" | "nextLong", []) => Some([i32::MIN.into(), i32::MAX.into()]),
        ("nextInt" | "nextLong", [bound]) => Some([0.0, bound.map_or(1.0, |[_, high]| high - 1.0)]),
        ("nextInt" | "nextLong", [from, to]) => Some([(*from)?[0], (*to)?[1] - 1.0]),
        ("nextFloat" | "nextDouble" | "random", []) => Some([0.0, 1.0]),
        ("nextGaussian", []) => Some([-3.0, 3.0]),
        ("sin" | "cos", _) => Some([-1.0, 1.0]),
        ("round" | "floor" | "rint", [only]) => *only,
        ("min", [Some(a), Some(b)]) => Some([a[0].min(b[0]), a[1].min(b[1])]),
        ("max", [Some(a), Some(b)]) => Some([a[0].max(b[0]), a[1].max(b[1])]),
        _ => None,
    }
}
