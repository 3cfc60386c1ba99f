//! Fixes that rename a method or a local with all its uses.

use std::rc::Rc;

use stormglass_semantics::ir::{ExprKind, Function, LocalId};
use stormglass_semantics::{Flags, MethodId, Program, Span, token_pairs};

use crate::Fix;

pub(crate) fn local(program: &Program, function: &Rc<Function>, id: LocalId, wanted: &str) -> Option<Fix> {
    let declared = function.local(id).span;
    let mut spans = vec![declared];
    for function in function.with_lambdas() {
        spans.extend(function.expressions().filter(|expr| expr.local() == Some(id)).map(|expr| expr.span));
    }
    rename(program, spans, &function.local(id).name, wanted)
}

/// There is no fix unless every use is certain: none by an unresolved call, a static import, reflection or overriding.
pub(crate) fn method(program: &Program, id: MethodId, wanted: &str) -> Option<Fix> {
    let method = program.method(id);
    let name = method.name.as_str();
    let is_alone = program.methods_named(method.class, name).len() == 1;
    if !is_alone || !method.flags.intersects(Flags::STATIC | Flags::PRIVATE) {
        return None;
    }
    let mut spans = vec![method.span?];
    let class = program.owner(id).simple_name.as_str();
    let text = |file| program.file(file).source.text();
    // Through a subclass or an instance, a file can use the method without naming its class.
    let is_use = |pair: (&str, &str)| pair == (name, "(") || pair == (":", name);
    let may_use = |text: &str| text.contains(name) && (text.contains(class) || token_pairs(text).any(is_use));
    for file in program.files().filter(|&file| may_use(text(file))) {
        let imports = &program.file(file).source.outline().tree.imports;
        if imports.iter().any(|import| import.is_static && import.path.rsplit('.').next() == Some(name)) {
            return None;
        }
        let users = program.methods_in(file).into_iter().filter(|&it| program.code_text(it).contains(name));
        for function in users.filter_map(|it| program.function(it)).flat_map(|it| it.with_lambdas()) {
            for expr in function.expressions() {
                match &expr.kind {
                    ExprKind::Call(call) if call.method == id => spans.push(call.name_span),
                    ExprKind::MethodRef(it) if it.overloads.contains(&id) => spans.push(it.name_span),
                    ExprKind::Unresolved(it) if it.name == name && it.is_call => return None,
                    ExprKind::ClassLiteral(ty) if ty.class() == Some(method.class) => return None,
                    _ => {}
                }
            }
        }
    }
    rename(program, spans, name, wanted)
}

/// Numbers the new name until none of the files has it.
fn rename(program: &Program, mut spans: Vec<Span>, old: &str, wanted: &str) -> Option<Fix> {
    spans.sort();
    spans.dedup();
    spans.retain(|&span| program.text(span) == old);
    let is_taken =
        |name: &String| spans.iter().any(|span| program.file(span.file).source.text().contains(name.as_str()));
    let mut candidates = std::iter::once(wanted.to_owned()).chain((2..100).map(|number| format!("{wanted}{number}")));
    let name = candidates.find(|name| !is_taken(name))?;
    Some(spans.iter().fold(Fix::keeping_meaning(format!("Rename to `{name}`")), |fix, &span| fix.replace(span, &name)))
}
