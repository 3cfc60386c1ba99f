//! The loops that `@Parallel` accepts.

use stormglass_semantics::ir::*;
use stormglass_semantics::{Node, Prim, Span, Type};

use crate::context::Context;
use crate::flow::{Counted, Stage};
use crate::{Diagnostic, Level};

declare_rule! {
    /// A `@Parallel` loop is not of the form `for (int i = START; i < bound; i += STEP)` with a constant start and step.
    ///
    /// # Why
    /// TornadoVM maps iterations to threads before it sees the task's arguments, so the start and the step must be
    /// literals or static fields. The condition must compare the bare index with an integer, by `<` or `<=`. A loop that
    /// counts down, tests the data, or declares two variables is refused or gives wrong results. A loop whose index is
    /// multiplied gives right results on one thread, which is reported as advice. PTX refuses a `long` index.
    ///
    /// # How to fix
    /// Count from 0 by 1, and compute the index that you need inside the loop.
    PARALLEL_LOOP_SHAPE { name: "parallel-loop-shape", level: Error, on_stmt: check }
}

const COUNT_FROM_ZERO: &str = "count from 0 by 1, and compute the index that you need inside the loop";

fn check<'a>(cx: &Context<'a>, stmt: &'a Stmt) -> Option<Diagnostic> {
    let StmtKind::Loop(it) = &stmt.kind else { return None };
    let index = cx.function().local(it.parallel?);
    let is_half_typed = it
        .condition
        .iter()
        .chain(&it.update)
        .flat_map(|it| Node::Expr(it).descendants())
        .any(|it| it.expr().is_some_and(|it| it.ty == Type::Unknown));
    if is_half_typed {
        return None;
    }
    let counted = Counted::of(cx.frame(), it).filter(|_| matches!(index.ty.prim(), Some(Prim::Int | Prim::Long)));
    let Some(counted) = counted.filter(|counted| !reads_memory(cx, counted.step)) else {
        let diagnostic =
            misshapen(it.header, "runs on one thread: its index does not advance by a constant", COUNT_FROM_ZERO);
        return Some(diagnostic.fault("parallel-loop-shape/uncounted").at_most(Level::Warning).or_advice());
    };
    let found = progression(cx, it, &counted).or_else(|| condition(cx, it, &counted));
    found.map(Diagnostic::while_sketching).or_else(|| long_index(index))
}

fn long_index(index: &Local) -> Option<Diagnostic> {
    if index.ty != Type::Prim(Prim::Long) {
        return None;
    }
    let diagnostic = Diagnostic::new(index.span, "this `@Parallel` loop has a `long` index")
        .why("TornadoVM generates invalid code for it on this backend")
        .help("make the index an `int`");
    Some(diagnostic.fault("parallel-loop-shape/long-index"))
}

/// Graal does not see a counter in an index whose step is loaded on each trip.
fn reads_memory(cx: &Context<'_>, step: &Expr) -> bool {
    let loads =
        |expr: &Expr| matches!(expr.kind, ExprKind::Call(_) | ExprKind::Field(Some(_), _) | ExprKind::Index(..));
    cx.value(step).stage != Stage::Sketch && step.parts().any(loads)
}

fn progression(cx: &Context<'_>, it: &Loop, counted: &Counted<'_>) -> Option<Diagnostic> {
    let is_late = |expr: &&Expr| !matches!(cx.value(expr).stage, Stage::Sketch | Stage::Unknown);
    if counted.stride().is_some_and(|stride| stride < 0) {
        return Some(misshapen(it.header, "counts down", COUNT_FROM_ZERO).fault("parallel-loop-shape/down"));
    }
    if let Some(start) = counted.start.filter(is_late) {
        let diagnostic = misshapen(
            start.span,
            &format!("starts at `{}`, which is not a constant", cx.quote(start.span)),
            COUNT_FROM_ZERO,
        );
        return Some(diagnostic.fault("parallel-loop-shape/start"));
    }
    if let Some(step) = Some(counted.step).filter(is_late) {
        return Some(
            misshapen(
                step.span,
                &format!("advances by `{}`, which is not a constant", cx.quote(step.span)),
                COUNT_FROM_ZERO,
            )
            .fault("parallel-loop-shape/step"),
        );
    }
    let is_stepped = |stmt: &Stmt| match stmt.kind {
        StmtKind::Declare(local, _) => {
            local != counted.counter && it.update.iter().any(|it| it.assigned().and_then(Expr::local) == Some(local))
        }
        _ => false,
    };
    it.init.iter().any(is_stepped).then(|| {
        misshapen(it.header, "steps two variables", "compute the second from the index inside the loop")
            .fault("parallel-loop-shape/two-variables")
    })
}

fn condition(cx: &Context<'_>, it: &Loop, counted: &Counted<'_>) -> Option<Diagnostic> {
    let condition = it.condition.as_ref()?;
    let bound = match counted.test {
        Some((BinaryOp::Lt | BinaryOp::Le, bound)) => bound,
        _ => {
            return Some(
                misshapen(
                    condition.span,
                    "does not compare its bare index with `<` or `<=`",
                    "write the condition as `index < bound`",
                )
                .fault("parallel-loop-shape/condition"),
            );
        }
    };
    let is_wide = bound.ty == Type::Prim(Prim::Long)
        && bound.without_casts().local().is_some()
        && cx.value(bound).stage == Stage::Specialised;
    if bound.ty.prim().is_some_and(Prim::is_floating) || is_wide {
        let what = format!("has a `{}` bound", cx.program.type_name(bound.ty));
        return Some(misshapen(bound.span, &what, "make the bound an `int`").fault("parallel-loop-shape/bound-type"));
    }
    let ExprKind::Binary(BinaryOp::And, left, right) = &condition.kind else { return None };
    let on_data = [left, right]
        .into_iter()
        .find(|side| cx.value(side).stage == Stage::Data && !side.span.contains(bound.span))?;
    Some(
        misshapen(on_data.span, "is ended by the data", "test this with an `if` inside the loop")
            .fault("parallel-loop-shape/ended-by-data")
            .at_most(Level::Warning),
    )
}

fn misshapen(span: Span, what: &str, help: &str) -> Diagnostic {
    Diagnostic::new(span, format!("this `@Parallel` loop {what}"))
        .why("TornadoVM can map only `for (int i = START; i < bound; i += STEP)` to threads, with a constant start and step")
        .help(help)
}
