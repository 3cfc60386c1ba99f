//! Code that has to run on the way out of a loop.

use stormglass_semantics::ir::*;
use stormglass_semantics::{Node, Type};

use crate::Diagnostic;
use crate::context::{Context, as_loop};
use crate::query::exits::leaves;
use crate::query::loops::Survival;

declare_rule! {
    /// The arm that ends in a `break` has a branch or a loop of its own, and stores to an array.
    ///
    /// # Why
    /// On the way out of a loop, TornadoVM emits only the code up to the first branch. In
    /// `if (found) { if (wanted) out.set(i, k); break; }` the store is lost, and so is one of a value that `?:` or
    /// `Math.floorMod` computes.
    ///
    /// # How to fix
    /// End the loop through its condition, and do the work after the loop.
    BRANCH_BEFORE_BREAK { name: "branch-before-break", level: Warning, on_stmt: check }
}

fn check<'a>(cx: &Context<'a>, jump: &'a Stmt) -> Option<Diagnostic> {
    let it = cx.loops().next().filter(|it| it.parallel.is_none() && leaves(it, jump))?;
    // The code after a loop's first test is its continuation, which is emitted in full.
    let has_own_test = it.tests_first && it.condition.as_ref().is_some_and(|it| cx.value(it).truth().is_none());
    let way_out = cx.way_out(it, jump).filter(|_| has_own_test)?;
    let way_out = way_out.rsplit(|stmt| cx.may_skip_trip(it, stmt)).next()?;
    let arm = Vec::from_iter(way_out.iter().map(Node::Stmt));
    let splits = |(cx, node): &(Context<'a>, Node<'a>)| {
        cx.is_branch(*node) || as_loop(*node).is_some_and(|it| cx.survival(it) == Survival::Stays)
    };
    let is_store = |expr: &Expr| expr.ty == Type::Void || expr.assigned().is_some_and(|it| it.local().is_none());
    let (_, branch) = cx.inlined(&arm).find(splits)?;
    let mut stores = cx.live_in(way_out).filter_map(Node::expr).filter(|expr| is_store(expr));
    let store = stores.find(|store| store.span.range.end >= branch.span().range.start)?;
    let diagnostic = Diagnostic::new(store.span, "this never runs on the device, since it is on the way out of a loop")
        .related(jump.span, "the loop is left here")
        .why("before a jump out of a loop, TornadoVM emits only the code up to the first branch")
        .help("end the loop through its condition, and do this after the loop");
    cx.survival(it).report(diagnostic)
}
