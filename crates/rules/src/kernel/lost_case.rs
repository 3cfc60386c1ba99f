//! Cases of a switch that TornadoVM sends to the default.

use stormglass_semantics::Node;
use stormglass_semantics::ir::{ExprKind, Stmt, StmtKind};

use crate::Diagnostic;
use crate::context::{Context, as_loop};
use crate::query::dispatch::Dispatch;
use crate::query::types::is_buffer;

declare_rule! {
    /// Some cases of a `switch` are silently compiled as the default.
    ///
    /// # Why
    /// TornadoVM emits one `case` label for each arm, and one more. So where labels share an arm, as in
    /// `case 1, 2, 3 ->`, the highest keys are lost. Gaps between nearly consecutive keys use up labels in the same
    /// way, unless the selector is narrower than an `int`, or a mask or a remainder bounds it. Four or more `==` tests
    /// of one variable joined by `||` become such a switch when the code under them touches an array or returns, and so
    /// do `!=` tests joined by `&&`. If a case falls through to the next and any case has a loop, the other cases run
    /// that next one too.
    ///
    /// # How to fix
    /// Give each key an arm of its own, or test ranges with `if`. Join tests with `|` or `&`. Repeat the code
    /// of the next case instead of falling through.
    LOST_CASE {
        name: "lost-case", level: Warning,
        on_stmt: |cx, stmt| check(cx, Node::Stmt(stmt)), on_expr: |cx, expr| check(cx, Node::Expr(expr)),
    }
}

fn check<'a>(cx: &Context<'a>, node: Node<'a>) -> Option<Diagnostic> {
    let dispatch = Dispatch::at(cx, node)?;
    too_few_labels(cx, node, &dispatch).or_else(|| fall_through(cx, node, &dispatch))
}

fn fall_through<'a>(cx: &Context<'a>, node: Node<'a>, dispatch: &Dispatch<'a>) -> Option<Diagnostic> {
    let StmtKind::Switch(switch) = &node.stmt()?.kind else { return None };
    let goes_on = |last: &&Stmt| matches!(last.kind, StmtKind::Expr(_) | StmtKind::Declare(..) | StmtKind::Loop(_));
    let falling = switch.cases.split_last()?.1.iter().find_map(|case| case.body.last().filter(goes_on))?;
    let breaks = |stmt: &Stmt| matches!(stmt.kind, StmtKind::Break(label) if label == switch.label);
    if !dispatch.arms.iter().any(|arm| arm.body.last().is_some_and(breaks)) {
        return None;
    }
    let loops = cx.inlined(&[node]).filter_map(|(cx, node)| Some(cx.survival(as_loop(node)?)));
    let diagnostic = Diagnostic::new(cx.keyword(node.span()), "this switch runs the wrong cases on the device")
        .related(falling.span, "this falls through to the next case")
        .why("with a loop in a case, TornadoVM takes the place where two cases meet for the end of the switch")
        .help("repeat the code of the next case, and end each case with `break`")
        .fault("lost-case/fall-through");
    loops.max()?.report(diagnostic)
}

fn too_few_labels<'a>(cx: &Context<'a>, node: Node<'a>, dispatch: &Dispatch<'a>) -> Option<Diagnostic> {
    let keys = dispatch.keys();
    let labels = dispatch.arms.len() + 1;
    let lowest = keys.first()?.0;
    let &(key, span) = match dispatch.has_gap_entries(cx) {
        true => keys.iter().enumerate().find(|&(at, &(key, _))| key - lowest > at as i64)?.1,
        false => keys.get(labels)?,
    };
    let returns = |block: &[Stmt]| matches!(block.last().map(|it| &it.kind), Some(StmtKind::Return(Some(_))));
    let is_branch_free = || {
        let mut shared = dispatch.arms.iter().filter(|arm| arm.keys.len() > 1);
        !shared.any(|arm| touches_array(cx, arm.body) || (dispatch.arms.len() > 1 && returns(arm.body)))
    };
    if !dispatch.is_switch && is_branch_free() {
        return None;
    }
    let help = if dispatch.is_switch {
        "give each key an arm of its own, with no gaps, or use `if`"
    } else {
        "join the tests with `|` in place of `||`, or with `&` in place of `&&`"
    };
    let diagnostic =
        Diagnostic::new(cx.keyword(node.span()), format!("this {} never matches {key} on the device", dispatch.noun()))
            .related(span, "this key and the higher ones go to the default")
            .why("TornadoVM emits too few `case` labels where keys share an arm or leave gaps");
    let test = match node.stmt().map(|stmt| &stmt.kind) {
        Some(StmtKind::If { condition, .. }) if dispatch.arms.len() == 1 => Some(condition),
        _ => None,
    };
    Some(diagnostic.help(help).fix(test.and_then(|test| cx.without_short_circuit(test))))
}

fn touches_array<'a>(cx: &Context<'a>, block: &'a [Stmt]) -> bool {
    cx.live_in(block).filter_map(Node::expr).any(|expr| match &expr.kind {
        ExprKind::Call(call) => call.receiver.as_ref().is_some_and(|it| is_buffer(cx.program, it.ty)),
        kind => matches!(kind, ExprKind::Index(..)),
    })
}
