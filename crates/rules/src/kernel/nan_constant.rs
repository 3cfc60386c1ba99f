//! Constants that TornadoVM cannot spell in OpenCL C.

use stormglass_graphs::{Argument, Value};
use stormglass_semantics::ir::{BinaryOp, Expr, ExprKind, LocalId, Stmt, StmtKind, UnaryOp};
use stormglass_semantics::{Constant, Node, Prim, Span, Type};

use crate::context::Context;
use crate::flow::{Counted, Stage};
use crate::host::Host;
use crate::query::loops::Survival;
use crate::{Diagnostic, Level};

declare_rule! {
    /// Device code uses a constant NaN, or orders a `double` against a constant infinity.
    ///
    /// # Why
    /// TornadoVM prints a NaN as `NaNF`, which is not OpenCL C. That holds for `Float.NaN`, `Double.NaN` and `0f / 0f`
    /// alike, and for a NaN that the host passes as a scalar argument. It prints every infinity as a `float`, which
    /// makes `<`, `min` or `max` of a `double` ambiguous, also on the first trip of an unrolled loop.
    /// A NaN that the device computes is fine.
    ///
    /// # How to fix
    /// Mark missing values with a number that cannot occur, or read the NaN from an array that the host fills.
    /// Start a minimum or maximum from `Double.MAX_VALUE` or its negation.
    NAN_CONSTANT { name: "nan-constant", level: Error, on_expr: check, on_host: passed }
}

fn passed(host: Host<'_>) -> Vec<Diagnostic> {
    let tasks = host.trace.graphs.iter().flat_map(|graph| &graph.tasks).filter(|task| task.target.is_some());
    let is_nan = |it: &&Argument| matches!(it.value, Value::Real(bits) if f64::from_bits(bits).is_nan());
    let report = |argument: &Argument| {
        Diagnostic::new(argument.span, "a task that is passed a NaN does not compile for the device")
            .why("TornadoVM compiles scalar arguments in, and prints a NaN as `NaNF`, which OpenCL C does not know")
            .help("pass the NaN in an array of one element")
    };
    tasks.flat_map(|task| &task.arguments).filter(is_nan).map(report).collect()
}

fn check<'a>(cx: &Context<'a>, expr: &'a Expr) -> Option<Diagnostic> {
    if let ExprKind::Call(_) | ExprKind::Binary(..) = expr.kind {
        return infinite_operand(cx, expr);
    }
    let is_spelled = matches!(expr.kind, ExprKind::Const(_) | ExprKind::Field(None, _));
    let is_nan = cx.frame().value(expr).filter(|_| is_spelled)?.likely()?.as_floating()?.is_nan();
    (is_nan && !is_only_tested(cx) && !is_overwritten(cx)).then(|| {
        Diagnostic::new(expr.span, format!("`{}` does not compile for the device", cx.quote(expr.span)))
            .why("TornadoVM prints a constant NaN as `NaNF`, which OpenCL C does not know")
            .help("use a number that cannot occur, or read the NaN from an array")
            .error_if(expr.constant().is_some())
    })
}

/// The compiler folds a NaN away where it only flags a local that `isNaN` then tests.
fn is_only_tested(cx: &Context<'_>) -> bool {
    let is_test = |expr: &Expr| cx.call(expr).is_some_and(|(_, call)| call.name == "isNaN");
    let local = cx.parents.iter().rev().find_map(|parent| match parent {
        Node::Stmt(stmt) => Some(if let StmtKind::Declare(local, _) = stmt.kind { Some(local) } else { None }),
        Node::Expr(expr) => expr.assigned().map(Expr::local),
    });
    cx.consumer().and_then(Node::expr).is_some_and(is_test) || local.flatten().is_some_and(|local| is_flag(cx, local))
}

/// Whether the local is first read by a branch on `isNaN`, whose side for a NaN does not use it.
fn is_flag(cx: &Context<'_>, local: LocalId) -> bool {
    let is_test = |expr: &Expr| {
        cx.call(expr)
            .is_some_and(|(_, call)| call.name == "isNaN" && call.arguments().any(|it| it.local() == Some(local)))
    };
    let Some(first_read) = cx.frame().reads(local, 0).next() else { return true };
    let reads_in = |span: Span| cx.frame().reads(local, 0).any(|read| span.contains(read));
    cx.nodes_around(first_read).any(|node| {
        let (condition, when_nan) = match node {
            Node::Expr(Expr { kind: ExprKind::Conditional(condition, then, _), .. }) => (&**condition, vec![then.span]),
            Node::Stmt(Stmt { kind: StmtKind::If { condition, then, .. }, .. }) => {
                (condition, then.iter().map(|it| it.span).collect())
            }
            _ => return false,
        };
        match &condition.kind {
            ExprKind::Unary(UnaryOp::Not, inner) => is_test(inner),
            _ => is_test(condition) && !when_nan.into_iter().any(reads_in),
        }
    })
}

/// An initial value that no read can see is dropped too.
fn is_overwritten(cx: &Context<'_>) -> bool {
    let [outer @ .., Node::Stmt(declaration @ Stmt { kind: StmtKind::Declare(local, _), .. })] = cx.parents else {
        return false;
    };
    let Some(first_read) = cx.frame().reads(*local, 0).next() else { return true };
    let siblings = Context { parents: outer, ..*cx }.siblings(declaration);
    siblings.iter().any(|stmt| stmt.span.range.end <= first_read.range.start && always_assigns(stmt, *local))
}

fn always_assigns(stmt: &Stmt, local: LocalId) -> bool {
    match &stmt.kind {
        StmtKind::Expr(expr) => expr.assigned().and_then(Expr::local) == Some(local),
        StmtKind::If { then, otherwise, .. } => {
            [then, otherwise].iter().all(|arm| arm.iter().any(|it| always_assigns(it, local)))
        }
        _ => false,
    }
}

/// The value that a local has on the first trip of the loop around the current node, if that loop may be unrolled.
fn unrolled_seed<'a>(cx: &Context<'a>, operand: &Expr) -> Option<&'a Expr> {
    let it = cx.loops().next()?;
    let seed = cx.frame().definition(operand.local()?, it.header)?;
    let is_known = Counted::of(cx.frame(), it)?.bound_value()?.stage <= Stage::Specialised;
    (is_known && cx.survival(it) != Survival::Stays).then_some(seed)
}

fn infinite_operand<'a>(cx: &Context<'a>, expr: &'a Expr) -> Option<Diagnostic> {
    use BinaryOp::*;
    let (name, operands) = match &expr.kind {
        ExprKind::Binary(op @ (Lt | Le | Gt | Ge), left, right) => (op.symbol(), vec![&**left, &**right]),
        _ => {
            let (class, call) = cx.call(expr)?;
            let is_limit = class.file().is_none() && matches!(call.name, "min" | "max");
            is_limit.then(|| (call.name, call.arguments().collect()))?
        }
    };
    if operands.first()?.ty != Type::Prim(Prim::Double) || !cx.value(expr).stage.is_runtime() {
        return None;
    }
    let is_infinite =
        |it: &&Expr| matches!(cx.value(it).constant, Some(Constant::Double(value)) if value.is_infinite());
    let own = operands.iter().copied().find(is_infinite);
    let operand = own.or_else(|| operands.iter().filter_map(|it| unrolled_seed(cx, it)).find(is_infinite))?;
    let message = format!("`{name}` of a `double` and an infinity does not compile for the device");
    let diagnostic = Diagnostic::new(operand.span, message)
        .why(format!(
            "TornadoVM prints the infinity as a `float`, and {} has no overload for the mixed pair",
            cx.language()
        ))
        .help("start from `Double.MAX_VALUE` or its negation")
        .fault(if expr.operation().is_some() { "nan-constant/compared" } else { "nan-constant/infinity" });
    Some(match cx.loops().next().filter(|_| own.is_none()).map(|it| cx.survival(it)) {
        Some(Survival::IfLong) => diagnostic
            .at_most(Level::Advice)
            .pending_arguments()
            .why("that happens if the loop is short enough to unroll"),
        Some(Survival::IfLonger) => diagnostic.at_most(Level::Warning),
        _ => diagnostic,
    })
}
