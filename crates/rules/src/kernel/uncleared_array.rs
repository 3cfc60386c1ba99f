//! New arrays that rely on Java's zeros.

use stormglass_semantics::Node;
use stormglass_semantics::ir::*;

use crate::context::Context;
use crate::{Diagnostic, Fix};

declare_rule! {
    /// The first use of a new array updates an element, as in `counts[key]++`.
    ///
    /// # Why
    /// Java fills a new array with zeros, but TornadoVM declares a C array, which starts with whatever was there. On a
    /// GPU that is often zero by luck.
    ///
    /// # How to fix
    /// Clear it first, with `Arrays.fill` or a loop. An initialiser such as `{0, 0, 0, 0}` works too.
    UNCLEARED_ARRAY { name: "uncleared-array", level: Warning, on_stmt: check }
}

fn check<'a>(cx: &Context<'a>, stmt: &'a Stmt) -> Option<Diagnostic> {
    let StmtKind::Declare(array, Some(new @ Expr { kind: ExprKind::NewArray(_), .. })) = &stmt.kind else {
        return None;
    };
    let element = new.ty.component().prim()?;
    let parent_of = |read| cx.nodes_around(read).filter_map(Node::expr).filter(move |it| it.span != read).last();
    let is_length = |read| parent_of(read).is_some_and(|it| matches!(it.kind, ExprKind::Length(_)));
    let first = cx.frame().reads(*array, 0).find(|&read| !is_length(read))?;
    let access = parent_of(first).filter(|it| matches!(it.kind, ExprKind::Index(..)))?;
    let is_reread = |value: &Expr| value.parts().any(|it| it.shape() == access.shape());
    // A plain read may wait for a store that comes later in the same loop, as with a stack.
    match &parent_of(access.span)?.kind {
        ExprKind::Update { target, .. } if target.id == access.id => {}
        ExprKind::Assign { target, value } if target.id == access.id && is_reread(value) => {}
        _ => return None,
    }
    let name = &cx.function().local(*array).name;
    let diagnostic = Diagnostic::new(access.span, format!("`{name}` does not start with zeros on the device"))
        .related(new.span, "it is created here")
        .why("TornadoVM does not fill a new array as Java does")
        .help(format!("call `Arrays.fill({name}, 0)` first"));
    let is_in_block = cx
        .parent()
        .and_then(Node::stmt)
        .is_none_or(|it| !matches!(&it.kind, StmtKind::Loop(it) if it.header.contains(stmt.span)));
    let fix = (is_in_block && element.bits() >= 32 && cx.following(stmt).first()?.span != stmt.span).then(|| {
        let mut fix = Fix::keeping_meaning("Fill it with zeros");
        let arrays = fix.import(cx.program, cx.program.method(cx.function().method).class, "java.util.Arrays");
        fix.insert_after(stmt.span, format!(" {arrays}.fill({name}, 0);"))
    });
    Some(diagnostic.fix(fix))
}
