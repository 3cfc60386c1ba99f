//! Jumps that leave more than a C `break` can.

use stormglass_semantics::Node;
use stormglass_semantics::ir::{Stmt, StmtKind};

use crate::Diagnostic;
use crate::context::{Context, as_loop};

declare_rule! {
    /// A labelled `break` or `continue` skips more than the innermost loop.
    ///
    /// # Why
    /// TornadoVM compiles every jump out of a loop as a plain `break`, so the code that the label should skip still
    /// runs. A label on the innermost loop, a `break` out of a plain block, a `continue` with nothing left to skip and
    /// loops that are unrolled are all right, and are not reported.
    ///
    /// # How to fix
    /// Set a flag, and test it in the condition of each loop.
    LABELLED_JUMP { name: "labelled-jump", level: Error, applies: OpenCl, on_stmt: check }
}

fn check<'a>(cx: &Context<'a>, stmt: &'a Stmt) -> Option<Diagnostic> {
    let (StmtKind::Break(label) | StmtKind::Continue(label)) = stmt.kind else { return None };
    let (left, loops) = (cx.left_by(stmt), cx.loops_left_by(stmt));
    let (&innermost, &outermost) = loops.first().zip(loops.last())?;
    let is_switch = |node: &Node<'_>| node.stmt().is_some_and(|it| matches!(it.kind, StmtKind::Switch(_)));
    let skips_more = match stmt.kind {
        _ if loops.len() > 1 => true,
        StmtKind::Break(_) if label == innermost.label => left.iter().any(is_switch),
        StmtKind::Break(_) => cx.has_code_after(outermost, left.last().copied()),
        _ => cx.has_code_after(
            outermost,
            cx.parents.iter().copied().find(|&it| as_loop(it).is_some_and(|it| it.label == label)),
        ),
    };
    let survival = loops.iter().filter(|_| skips_more).map(|it| cx.survival(it)).max()?;
    let diagnostic = Diagnostic::new(
        stmt.span,
        format!("`{}` does not jump that far on the device", cx.quote(stmt.span).trim_end_matches(';')),
    )
    .why("TornadoVM compiles it as a plain `break`, so the code that it should skip still runs")
    .help("set a flag, and test it in the condition of each loop");
    survival.report(diagnostic)
}
