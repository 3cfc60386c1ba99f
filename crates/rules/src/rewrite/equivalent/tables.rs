//! Tables in static fields and in strings, which a device cannot reach, as arrays of each thread's own.

use std::rc::Rc;

use stormglass_semantics::ir::*;
use stormglass_semantics::{Element, FieldId, MethodKind, Node, Program, Type};

use super::arrays::root;
use super::edit;
use super::layout::indented;
use super::place::Place;
use crate::Fix;

fn reads(expr: &Expr, field: FieldId) -> bool {
    matches!(expr.kind, ExprKind::Field(_, own) if own == field)
}

/// The methods of the project that may assign an element of a table, whether directly or through another name for it.
fn writers(program: &Program, field: FieldId) -> Vec<Rc<Function>> {
    let name = &*program.field(field).name;
    let files = program.files().filter(|&file| program.file(file).source.text().contains(name));
    let methods = files.flat_map(|file| program.methods_in(file)).filter(|&it| program.code_text(it).contains(name));
    let functions = methods.filter_map(|it| program.function(it)).flat_map(|it| it.with_lambdas());
    functions.filter(|function| !only_reads(program, function, &|it| reads(it, field), 0)).collect()
}

fn only_reads(program: &Program, function: &Function, is_table: &dyn Fn(&Expr) -> bool, depth: usize) -> bool {
    const DEEPEST: usize = 6;
    let is_array = |it: &Expr| it.ty.is_reference() && is_table(root(it));
    let through = |function: &Function, local| {
        depth < DEEPEST && only_reads(program, function, &|it| it.local() == Some(local), depth + 1)
    };
    function.nodes().all(|node| match (node, node.written()) {
        (_, Some((local, value))) if is_array(value) => through(function, local),
        (Node::Stmt(stmt), _) => !matches!(&stmt.kind, StmtKind::Return(Some(value)) if is_array(value)),
        (Node::Expr(expr), _) => match &expr.kind {
            ExprKind::Index(..) | ExprKind::Length(_) => true,
            ExprKind::Call(call) if let Some(callee) = program.function(call.method) => {
                let mut pairs = call.arguments.iter().zip(callee.declared_parameters());
                pairs.all(|(argument, &parameter)| !is_array(argument) || through(&callee, parameter))
            }
            _ => {
                let mut children = Vec::new();
                node.push_children(&mut children);
                !children.into_iter().filter_map(Node::expr).any(is_array)
                    && !expr.assigned().is_some_and(|target| is_table(root(target)))
            }
        },
    })
}

/// A local of the same name takes the place of a constant table, from the start of the method.
pub(super) fn copy_literal<'a>(place: &Place<'a>, expr: &'a Expr) -> Option<Fix> {
    let (program, id) = (place.program, first_read(place, expr)?);
    let is_near = program.field(id).class == program.method(place.function.method).class;
    let literal = program.with_initial_value(id, |value| {
        let is_literal = |it: &Expr| is_near || !program.text(it.span).starts_with(char::is_alphabetic);
        let is_part =
            |it: &Expr| matches!(it.kind, ExprKind::ArrayLiteral(_)) || it.constant().is_some() && is_literal(it);
        value.parts().all(is_part).then(|| place.source(value.span))
    })?;
    writers(program, id).is_empty().then(|| shadow(place, edit(), id, &literal))
}

/// Likewise for a table that a method or a static block computes from nothing but constants.
pub(super) fn recompute<'a>(place: &Place<'a>, expr: &'a Expr) -> Option<Fix> {
    let (program, id) = (place.program, first_read(place, expr)?);
    let (field, method) = (program.field(id), program.method(place.function.method));
    let is_closed = |node: Node<'_>| match node.expr().map(|it| (it, &it.kind)) {
        Some((_, ExprKind::Field(_, other))) => *other == id,
        Some((_, ExprKind::New(_) | ExprKind::Unresolved(_) | ExprKind::Lambda(_))) => false,
        Some((it, ExprKind::Call(call))) => program.function(call.method).is_some() || place.keeps_memory(it),
        _ => true,
    };
    let value = program.with_initial_value(id, |value| {
        let is_made = matches!(value.kind, ExprKind::Call(_) | ExprKind::NewArray(_));
        (is_made && place.with_callees(Node::Expr(value), is_closed)).then(|| place.source(value.span))
    });
    let value = value.filter(|_| field.class == method.class)?;
    match &writers(program, id)[..] {
        [] => Some(shadow(place, edit(), id, &value)),
        [block] if program.method(block.method).kind == MethodKind::Initialiser => {
            let (ty, name, extent) = (program.type_name(field.ty), &field.name, method.extent()?);
            let maker = format!("compute_{name}");
            let mut fix = edit();
            if program.own_methods_named(method.class, &maker).is_empty() {
                let lines = [
                    vec![format!("{ty} {name} = {value};")],
                    place.sources(&block.body),
                    vec![format!("return {name};")],
                ];
                let code = format!("\n\nprivate static {ty} {maker}() {}", place.braces(&lines.concat()));
                let end = place.end_of_class()?;
                fix = fix.replace_with_comments(end, indented(&code, place.margin(extent)));
            }
            let is_closed = block.body.iter().all(|it| place.with_callees(Node::Stmt(it), is_closed));
            is_closed.then(|| shadow(place, fix, id, &format!("{maker}()")))
        }
        _ => None,
    }
}

/// The table, if this is the function's first read of one that a local can hide.
fn first_read(place: &Place<'_>, expr: &Expr) -> Option<FieldId> {
    let &ExprKind::Field(_, id) = &expr.kind else { return None };
    let field = place.program.field(id);
    let is_table = matches!(field.ty, Type::Array(Element::Prim(_), _)) && field.is_static() && field.is_final();
    let is_taken = place.function.locals.iter().any(|it| it.name == field.name);
    (is_table && !is_taken && place.function.expressions().find(|it| reads(it, id))?.id == expr.id).then_some(id)
}

fn shadow(place: &Place<'_>, fix: Fix, id: FieldId, value: &str) -> Fix {
    let (field, start) = (place.program.field(id), place.whole(&place.function.body[0]));
    let declaration = format!("{} {} = {value};\n", place.program.type_name(field.ty), field.name);
    let fix = fix.insert_before(start, indented(&declaration, place.margin(start)) + place.margin(start));
    let qualified = place.function.expressions().filter(|it| reads(it, id) && place.text(it) != field.name);
    qualified.fold(fix, |fix, read| fix.replace(read.span, &*field.name))
}

/// `"0123".charAt(i)`, as an element of an array.
pub(super) fn characters<'a>(place: &Place<'a>, expr: &'a Expr) -> Option<Fix> {
    let call = place.program.invocation(expr).filter(|it| it.name == "charAt")?;
    let spell = |unit: u16| match char::from_u32(unit.into()) {
        Some(plain @ ' '..='~') if !"'\\".contains(plain) => format!("'{plain}'"),
        _ => unit.to_string(),
    };
    let cells = Vec::from_iter(call.receiver?.constant()?.as_str()?.encode_utf16().map(spell)).join(", ");
    Some(edit().replace(expr.span, format!("(char) new int[] {{{cells}}}[{}]", place.text(call.arguments().next()?))))
}
