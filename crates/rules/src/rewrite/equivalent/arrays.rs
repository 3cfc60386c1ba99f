//! Arrays that a thread keeps for itself.

use stormglass_semantics::ir::*;
use stormglass_semantics::{Element, Prim, Type};

use super::edit;
use super::layout::indented;
use super::place::{Place, integer, statements, zero};
use crate::Fix;
use crate::context::as_loop;

/// The array at the bottom of `a[i][j]`.
pub(super) fn root(mut expr: &Expr) -> &Expr {
    while let ExprKind::Index(array, _) = &expr.kind {
        expr = array;
    }
    expr
}

/// A local that is only ever the array that its declaration makes.
struct PrivateArray<'a> {
    id: LocalId,
    element: Prim,
    dimensions: u8,
    value: &'a Expr,
}

impl<'a> PrivateArray<'a> {
    fn declared_by(place: &Place<'a>, stmt: &'a Stmt) -> Option<Self> {
        let &StmtKind::Declare(id, _) = &stmt.kind else { return None };
        Self::of(place, id)
    }

    fn of(place: &Place<'a>, id: LocalId) -> Option<Self> {
        let value = place.function.only_value(id)?;
        let Type::Array(Element::Prim(element), dimensions) = value.ty else { return None };
        let is_new = matches!(value.kind, ExprKind::NewArray(_) | ExprKind::ArrayLiteral(_));
        is_new.then_some(PrivateArray { id, element, dimensions, value })
    }

    fn is(&self, expr: &Expr) -> bool {
        expr.local() == Some(self.id)
    }

    /// The accesses to single elements, if the array has no other use than those and the taking of its length.
    fn elements(&self, place: &Place<'a>) -> Option<Vec<&'a Expr>> {
        let all = || place.function.expressions();
        let elements = Vec::from_iter(all().filter(|it| it.ty.prim().is_some() && self.is(root(it))));
        let lengths = all().filter(|it| matches!(&it.kind, ExprKind::Length(of) if self.is(root(of)))).count();
        let is_nested = elements.iter().any(|a| elements.iter().any(|b| a.id != b.id && a.span.contains(b.span)));
        let is_plain = all().filter(|it| self.is(it)).count() == elements.len() + lengths;
        (is_plain && (self.dimensions == 1 || !is_nested)).then_some(elements)
    }
}

/// Whether it is a private array of a kind that TornadoVM does not have, or a row of one.
pub(super) fn is_of_refused_array(place: &Place<'_>, expr: &Expr) -> bool {
    let is_refused = |it: PrivateArray<'_>| it.dimensions > 1 || it.element < Prim::Int && it.element != Prim::Short;
    expr.ty.is_reference() && root(expr).local().and_then(|it| PrivateArray::of(place, it)).is_some_and(is_refused)
}

/// `int[] a = .., b = ..` as two statements, so that each array can get a type of its own.
pub(super) fn declare_apart<'a>(place: &Place<'a>, stmt: &'a Stmt) -> Option<Fix> {
    PrivateArray::declared_by(place, stmt).filter(|it| it.dimensions > 1 || it.element < Prim::Int)?;
    let mut code = Vec::new();
    for same in statements(&place.function.body).filter(|it| it.span == stmt.span) {
        let StmtKind::Declare(id, Some(value)) = &same.kind else { return None };
        let ty = place.program.type_name(place.function.local(*id).ty);
        code.push(format!("{ty} {} = {};", place.name(*id), place.source(value.span)));
    }
    (code.len() > 1).then(|| place.replace_stmt(edit(), stmt, &code))
}

/// A variable for a row of a private array becomes the row's number.
pub(super) fn number_row<'a>(place: &Place<'a>, stmt: &'a Stmt) -> Option<Fix> {
    let StmtKind::Declare(id, Some(value)) = &stmt.kind else { return None };
    let ExprKind::Index(rows, number) = &value.kind else { return None };
    let replaces_row = |it: &Expr| it.assigned().is_some_and(|it| it.ty == value.ty);
    if !is_of_refused_array(place, value) || !place.is_alone(stmt) || place.function.expressions().any(replaces_row) {
        return None;
    }
    let (name, rows) = (place.name(*id), place.name(rows.local()?));
    let fix = place.replace_stmt(edit(), stmt, &[format!("int {name} = {};", place.text(number))]);
    let uses = place.function.expressions().filter(|it| it.local() == Some(*id));
    Some(uses.fold(fix, |fix, it| fix.replace(it.span, format!("{rows}[{name}]"))))
}

/// `clone` and `Arrays.copyOf`, as a new array that is then filled.
pub(super) fn copy<'a>(place: &Place<'a>, stmt: &'a Stmt) -> Option<Fix> {
    let StmtKind::Declare(id, Some(value)) = &stmt.kind else { return None };
    let call = place.program.invocation(value.without_casts()).filter(|_| place.is_alone(stmt))?;
    let is_jdk = call.owner.is_some_and(|it| place.program.class(it).name == "java.util.Arrays");
    let (from, length) = match (call.name, &Vec::from_iter(call.arguments())[..]) {
        ("clone", []) => (call.receiver?.without_casts(), None),
        ("copyOf", &[from, length]) if is_jdk && place.is_pure(length) => (from, Some(place.text(length))),
        _ => return None,
    };
    let Type::Array(Element::Prim(element), 1) = from.ty else { return None };
    let (source, name, element) = (place.name(from.local()?), place.name(*id), element.name());
    let all = format!("{source}.length");
    let count = length.map_or(all.clone(), |length| format!("Math.min({length}, {all})"));
    let code = [
        format!("{element}[] {name} = new {element}[{}];", length.unwrap_or(&all)),
        format!("copyElements({source}, 0, {name}, 0, {count});"),
    ];
    Some(place.replace_stmt(place.add_helper(edit(), "copyElements", from.ty)?, stmt, &code))
}

/// `new float[3][4]` as `new float[3 * 4]`, and a literal with rows of one length likewise.
pub(super) fn flatten<'a>(place: &Place<'a>, stmt: &'a Stmt) -> Option<Fix> {
    let array = PrivateArray::declared_by(place, stmt).filter(|it| it.dimensions == 2 && place.is_alone(stmt))?;
    let (name, element) = (place.name(array.id), array.element.name());
    let (rows, columns, value) = match &array.value.kind {
        ExprKind::NewArray(lengths) if let [rows, columns] = &lengths[..] => {
            let [rows, columns] = [rows, columns].map(|it| place.is_fixed(it).then(|| place.operand(it)));
            let (rows, columns) = (rows?, columns?);
            let value = format!("new {element}[{rows} * {columns}]");
            (rows, columns, value)
        }
        ExprKind::ArrayLiteral(rows) => {
            let cells = |row: &'a Expr| if let ExprKind::ArrayLiteral(cells) = &row.kind { Some(cells) } else { None };
            let rows = rows.iter().map(cells).collect::<Option<Vec<_>>>()?;
            let columns = rows.first().map(|row| row.len()).filter(|&it| rows.iter().all(|row| row.len() == it))?;
            let lines = rows.iter().map(|row| Vec::from_iter(row.iter().map(|it| place.text(it))).join(", ") + ",");
            (rows.len().to_string(), columns.to_string(), place.braces(&Vec::from_iter(lines)))
        }
        _ => return None,
    };
    let mut fix = place.replace_stmt(edit(), stmt, &[format!("{element}[] {name} = {value};")]);
    for access in array.elements(place)? {
        let ExprKind::Index(row, column) = &access.kind else { return None };
        let ExprKind::Index(_, row) = &row.kind else { return None };
        fix =
            fix.replace(access.span, format!("{name}[{} * {columns} + {}]", place.operand(row), place.operand(column)));
    }
    for expr in place.function.expressions() {
        if let ExprKind::Length(of) = &expr.kind
            && array.is(root(of))
        {
            fix = fix.replace(expr.span, if array.is(of) { &rows } else { &columns });
        }
    }
    Some(fix)
}

/// TornadoVM has no private arrays of the narrow types.
pub(super) fn widen<'a>(place: &Place<'a>, stmt: &'a Stmt) -> Option<Fix> {
    let array = PrivateArray::declared_by(place, stmt).filter(|it| it.dimensions == 1 && it.element < Prim::Int)?;
    let (is_boolean, element) = (array.element == Prim::Boolean, array.element.name());
    let value = match &array.value.kind {
        _ if !place.is_alone(stmt) => return None,
        ExprKind::ArrayLiteral(cells) => {
            let cell = |it: &Expr| format!("{}{}", place.text(it), if is_boolean { " ? 1 : 0" } else { "" });
            format!("{{{}}}", Vec::from_iter(cells.iter().map(cell)).join(", "))
        }
        _ => place.text(array.value).replacen(element, "int", 1),
    };
    let mut fix = place.replace_stmt(edit(), stmt, &[format!("int[] {} = {value};", place.name(array.id))]);
    for access in array.elements(place)? {
        let write = place.function.expressions().find(|it| it.assigned().is_some_and(|it| it.id == access.id));
        fix = match write.map(|it| (place.is_statement(it), &it.kind)) {
            None if is_boolean => fix.insert_before(access.span, "(").insert_after(access.span, " != 0)"),
            // Narrowing each read also covers sums that an `int` holds and the element would not.
            None => fix.insert_before(access.span, format!("({element}) ")),
            Some((true, ExprKind::Assign { value, .. })) if is_boolean && value.constant().is_some() => {
                fix.replace(value.span, if value.constant()?.as_bool()? { "1" } else { "0" })
            }
            Some((true, ExprKind::Assign { value, .. } | ExprKind::Update { value, .. })) if is_boolean => {
                let ends =
                    |it: &&Stmt| matches!(&it.kind, StmtKind::Expr(own) if Some(own.id) == write.map(|it| it.id));
                let span = statements(&place.function.body).find(ends)?.span;
                let semicolon = span.with(span.range.end - 1, span.range.end);
                if matches!(value.kind, ExprKind::Conditional(..)) || place.program.text(semicolon) != ";" {
                    return None;
                }
                fix.replace(semicolon, " ? 1 : 0;")
            }
            Some((true, ExprKind::Assign { .. })) => fix,
            Some((
                true,
                ExprKind::Update {
                    op: BinaryOp::Add | BinaryOp::Sub | BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor,
                    operand: Type::INT,
                    ..
                },
            )) => fix,
            Some(_) => return None,
        };
    }
    Some(fix)
}

/// TornadoVM does not clear a new array.
pub(super) fn clear<'a>(place: &Place<'a>, stmt: &'a Stmt) -> Option<Fix> {
    let array = PrivateArray::declared_by(place, stmt).filter(|it| it.dimensions == 1)?;
    let ExprKind::NewArray(lengths) = &array.value.kind else { return None };
    let (name, zero) = (place.name(array.id), zero(Type::Prim(array.element)));
    // A loop over the whole array that starts by assigning the element fills it, unless something reads it first.
    let first_use = place.function.expressions().find(|it| matches!(&it.kind, ExprKind::Index(of, _) if array.is(of)));
    let fills = |it: &Loop| {
        let Some(StmtKind::Expr(Expr { kind: ExprKind::Assign { target, value }, .. })) =
            it.body.first().map(|it| &it.kind)
        else {
            return None;
        };
        let (counted, ExprKind::Index(_, index)) = (it.counted()?, &target.kind) else { return None };
        let (BinaryOp::Lt, bound) = counted.test? else { return None };
        let is_whole =
            bound.shape() == lengths[0].shape() || matches!(&bound.kind, ExprKind::Length(of) if array.is(of));
        let is_first = target.id == first_use?.id && !value.parts().any(|it| array.is(it));
        let is_each = integer(counted.start?)? == 0 && integer(counted.step)? == 1 && index.local()? == counted.counter;
        Some(is_whole && is_first && is_each)
    };
    let is_filled = place.function.nodes().filter_map(as_loop).any(|it| fills(it) == Some(true));
    if is_filled || place.header_of(array.value).is_some() {
        return None;
    }
    let index = place.fresh("slot");
    let code = format!("\nfor (int {index} = 0; {index} < {name}.length; {index}++) {name}[{index}] = {zero};");
    Some(edit().insert_after(stmt.span, indented(&code, place.margin(stmt.span))))
}

/// The JDK's methods on whole arrays.
pub(super) fn library_call<'a>(place: &Place<'a>, expr: &'a Expr) -> Option<Fix> {
    let call = place.program.invocation(expr)?;
    let arguments = Vec::from_iter(call.arguments());
    let is_own =
        |it: &Expr| it.local().and_then(|it| place.function.only_value(it)).is_some_and(|it| it.local().is_none());
    let name = match (&*place.program.class(call.owner?).name, call.name, &arguments[..]) {
        // Overlapping ranges of one array would have to be copied in the right direction.
        ("java.lang.System", "arraycopy", [from, _, to, _, _])
            if from.local() != to.local() && (is_own(from) || is_own(to)) =>
        {
            "copyElements"
        }
        ("java.util.Arrays", "sort", [_]) => "sortElements",
        _ => return None,
    };
    place.call_helper(expr, name, arguments[0].ty, &Vec::from_iter(arguments.iter().map(|it| place.text(it))))
}
