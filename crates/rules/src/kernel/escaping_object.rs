//! Objects that Graal cannot take apart into their fields.

use stormglass_semantics::Span;
use stormglass_semantics::ir::{BinaryOp, Expr, ExprKind, Stmt, StmtKind};

use crate::Diagnostic;
use crate::context::Context;
use crate::flow::{Fact, Object};
use crate::query::types::{is_enum, is_project_class, is_record};

declare_rule! {
    /// An object that a kernel creates would have to exist in memory.
    ///
    /// # Why
    /// A device has no heap. `new` works only where the compiler can replace the object by its fields, which it can in
    /// most code. It cannot when a variable may hold either the new object or `null`, an argument or a static object;
    /// when the data chooses between two objects that are both still in use; when a loop replaces the object on some trips
    /// only; when it is replaced in two nested or consecutive loops or `if`s; or when it is stored in an argument.
    /// TornadoVM 8 probably refuses every `new` of an ordinary class.
    ///
    /// # How to fix
    /// Keep the fields in local variables, with a `boolean` in place of `null`.
    ESCAPING_OBJECT { name: "escaping-object", level: Error, on_expr: check, on_stmt: merged_twice }
}

fn check<'a>(cx: &Context<'a>, expr: &'a Expr) -> Option<Diagnostic> {
    match &expr.kind {
        ExprKind::New(_) => any_object(cx, expr).or_else(|| record(cx, expr)),
        ExprKind::Field(Some(object), _) => mixed(cx, object),
        ExprKind::Call(call) => mixed(cx, call.receiver.as_ref()?),
        ExprKind::Binary(BinaryOp::Eq | BinaryOp::Ne, object, _) if object.ty.is_reference() => {
            mixed(cx, object).or_else(|| one_of_many_constants(cx, expr, object))
        }
        // A bare test of the class folds into the choice. Reading the object as that class does not.
        ExprKind::InstanceOf { value, binding: Some(_), .. } => of_several_classes(cx, value),
        ExprKind::Cast(boxed) if expr.ty.prim().is_some() => boxed_or_null(cx, boxed),
        ExprKind::Conditional(condition, a, b) if cx.value(condition).stage.is_runtime() => {
            // Graal can merge two objects into one only if neither goes on by itself.
            let lives_on = |side: &&Expr| side.local().is_some_and(|local| cx.is_read_after(local, expr.span));
            let kept =
                [&**a, &**b].into_iter().find(lives_on).filter(|_| cx.value(a).objects != cx.value(b).objects)?;
            Some(escapes(
                cx,
                expr.span,
                site(cx, &cx.value(kept))?,
                "is chosen by the data and also used under its own name",
            ))
        }
        ExprKind::Assign { target, value } => {
            let site = site(cx, &cx.value(value))?;
            match &target.kind {
                ExprKind::Field(Some(holder), _) if cx.value(holder).is_from_host() => {
                    Some(escapes(cx, expr.span, site, "is stored in an argument of the task"))
                }
                _ => replaced_on_some_trips(cx, expr, target, site),
            }
        }
        _ => None,
    }
}

fn merged_twice<'a>(cx: &Context<'a>, stmt: &'a Stmt) -> Option<Diagnostic> {
    let StmtKind::Declare(local, _) = stmt.kind else { return None };
    let declared = cx.function().local(local);
    if !is_project_class(cx.program, declared.ty) || is_enum(cx.program, declared.ty) {
        return None;
    }
    let (assignment, survival) = cx.second_merge(stmt, local)?;
    let site = site(cx, &cx.value(assignment))?;
    let is_accumulated = cx.frame().reads(local, assignment.span.range.start).any(|it| assignment.span.contains(it));
    if !is_accumulated && !cx.is_read_after(local, assignment.span) {
        return None;
    }
    let message = format!("`{}` is replaced in more than one loop or branch, so it would need a heap", declared.name);
    let diagnostic = Diagnostic::new(assignment.span, message)
        .related(site, "created here")
        .why("TornadoVM can take apart an object that passes one loop or one `if`, but not one that passes two")
        .help("keep its fields in local variables, or change one mutable object in place");
    survival.report(diagnostic.fault("escaping-object/merged").error_if(is_accumulated))
}

fn any_object(cx: &Context<'_>, new: &Expr) -> Option<Diagnostic> {
    const FAULT: &str = "escaping-object/any";
    if !is_project_class(cx.program, new.ty) || !cx.has(FAULT) {
        return None;
    }
    let diagnostic = Diagnostic::new(new.span, format!("a kernel cannot create a `{}`", cx.program.type_name(new.ty)))
        .why("a device has no heap, and this TornadoVM does not replace an object by its fields")
        .help("keep its fields in local variables instead");
    Some(diagnostic.fault(FAULT))
}

fn record(cx: &Context<'_>, new: &Expr) -> Option<Diagnostic> {
    if !is_record(cx.program, new.ty) {
        return None;
    }
    let diagnostic =
        Diagnostic::new(new.span, format!("a kernel cannot create the record `{}`", cx.program.type_name(new.ty)))
            .why("the development core of TornadoVM 6.0 refuses records")
            .help("use a final class, or keep its components in local variables");
    Some(diagnostic.fault("escaping-object/record").error_if(cx.is_probed("escaping-object/record")))
}

/// Where the kernel creates the object of the project's class that a value may be.
fn site(cx: &Context<'_>, value: &Fact) -> Option<Span> {
    value.objects.iter().find_map(|object| match *object {
        Object::Allocated(site, ty) if is_project_class(cx.program, ty) => Some(site),
        _ => None,
    })
}

fn mixed(cx: &Context<'_>, object: &Expr) -> Option<Diagnostic> {
    // What a field may hold is known without regard to order, so only variables and results prove a choice.
    let value =
        cx.frame().value(object).filter(|it| it.stage.is_runtime() && !matches!(object.kind, ExprKind::Field(..)))?;
    let other = value.objects.iter().find(|object| !object.is_allocated())?;
    let reason = if *other == Object::Null {
        "shares a variable with `null`"
    } else {
        "shares a variable with an object of the host"
    };
    let site = site(cx, value)?;
    Some(escapes(cx, site, site, reason).related(object.span, "either can arrive here"))
}

fn of_several_classes(cx: &Context<'_>, object: &Expr) -> Option<Diagnostic> {
    let value =
        cx.frame().value(object).filter(|it| it.stage.is_runtime() && !matches!(object.kind, ExprKind::Field(..)))?;
    let [Object::Allocated(site, first), ref others @ ..] = value.objects[..] else { return None };
    let is_mixed = others.iter().any(|other| matches!(other, Object::Allocated(_, ty) if *ty != first));
    is_mixed.then(|| {
        escapes(cx, site, site, "shares a variable with an object of another class")
            .related(object.span, "either can arrive here")
    })
}

/// Graal folds the comparison into a choice of two constants, but not into one of more.
fn one_of_many_constants(cx: &Context<'_>, comparison: &Expr, object: &Expr) -> Option<Diagnostic> {
    let value = cx.frame().value(object)?;
    (is_enum(cx.program, object.ty) && value.stage.is_runtime() && value.objects.len() > 2).then(|| {
        escapes(cx, comparison.span, object.span, "is one of three or more enum constants")
            .help("compare `ordinal()`s, or use `int` constants")
            .fault("escaping-object/enum")
            .error_if(false)
    })
}

fn boxed_or_null(cx: &Context<'_>, boxed: &Expr) -> Option<Diagnostic> {
    let value = cx.frame().value(boxed)?;
    (value.stage.is_runtime() && value.objects.contains(&Object::Null))
        .then(|| escapes(cx, boxed.span, boxed.span, "is a boxed number that may be `null`"))
}

fn replaced_on_some_trips<'a>(cx: &Context<'a>, assignment: &Expr, target: &Expr, site: Span) -> Option<Diagnostic> {
    let (local, it) = (target.local()?, cx.loops().next()?);
    let span = cx.statement_of(it)?.span;
    let before = cx.value(target);
    let is_carried =
        it.parallel.is_none() && !span.contains(cx.function().local(local).span) && !before.objects.is_empty();
    let after = cx.value(assignment);
    // A helper such as `closer(candidate, best)` may hand the old object back.
    let may_keep = matches!(&assignment.kind, ExprKind::Assign { value, .. } if matches!(value.kind, ExprKind::Call(_)))
        && after.stage.is_runtime()
        && after.objects.len() > 1
        && before
            .objects
            .first()
            .is_some_and(|old| after.objects.contains(old) && after.objects.len() == before.objects.len());
    // With `null` among the values, the place where it is used reports the object.
    let may_be_skipped = it.body.iter().any(|stmt| stmt.span < assignment.span && cx.may_skip_trip(it, stmt));
    if !is_carried
        || !(may_keep || may_be_skipped || cx.condition_stage_in(it).is_runtime())
        || before.objects.contains(&Object::Null)
        || is_replaced_on_every_path(cx, local)
    {
        return None;
    }
    cx.survival(it).report(escapes(cx, assignment.span, site, "replaces another on some trips of a loop only"))
}

fn is_replaced_on_every_path(cx: &Context<'_>, local: stormglass_semantics::ir::LocalId) -> bool {
    use stormglass_semantics::Node;
    let assigns = |block| {
        Node::within(block).any(|node| node.expr().and_then(Expr::assigned).and_then(Expr::local) == Some(local))
    };
    let mut branches = cx.parents.iter().filter_map(|parent| match &parent.stmt()?.kind {
        StmtKind::If { then, otherwise, .. } => Some((then, otherwise)),
        _ => None,
    });
    branches.next_back().is_some_and(|(then, otherwise)| assigns(then) && assigns(otherwise))
}

fn escapes(cx: &Context<'_>, span: Span, site: Span, reason: &str) -> Diagnostic {
    Diagnostic::new(span, format!("`{}` {reason}, so it would need a heap", cx.quote(site)))
        .why("a device has no heap, and TornadoVM can remove only objects whose identity is fixed at each point")
        .help("keep its fields in local variables instead")
}
