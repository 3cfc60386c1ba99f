//! Parallel loops in the forms that TornadoVM recognises.

use stormglass_semantics::ir::*;
use stormglass_semantics::{Type, tokens};

use super::edit;
use super::place::{Place, integer};
use crate::Fix;

/// A loop with a start and a step, or one that counts down, gets a new index from which the old one follows.
pub(super) fn count_from_zero<'a>(place: &Place<'a>, stmt: &'a Stmt) -> Option<Fix> {
    let StmtKind::Loop(it) = &stmt.kind else { return None };
    let (index, counted) = (it.parallel?, it.counted().filter(|it| it.is_plain)?);
    let (start, (op, bound)) = (counted.start?, counted.test?);
    let is_up = !counted.is_step_subtracted;
    let is_known = integer(start).is_some() && integer(counted.step).is_some();
    let is_usual =
        is_up && op != BinaryOp::Ne && is_known && (integer(start) == Some(0) || integer(counted.step) == Some(1));
    let changing = it.assigned_locals();
    let is_fixed =
        |part: &Expr| place.is_pure(part) && part.parts().all(|it| it.local().is_none_or(|it| !changing.contains(&it)));
    let is_only_counted = place.values_of(index).count() == 2 && place.function.local(index).ty == Type::INT;
    if is_usual
        || may_have_grid(place)
        || !is_only_counted
        || it.init.len() > 1
        || ![start, counted.step, bound].into_iter().all(is_fixed)
    {
        return None;
    }
    let [start, bound] = [start, bound].map(|it| place.operand(it));
    // The step of `i++` has no text of its own.
    let step = if integer(counted.step) == Some(1) { "1".to_owned() } else { place.operand(counted.step) };
    let (high, low) = if is_up { (&bound, &start) } else { (&start, &bound) };
    let distance = if low == "0" { high.clone() } else { format!("{high} - {low}") };
    let trips = match (op, is_up, &*step) {
        (BinaryOp::Lt, true, "1") | (BinaryOp::Gt, false, "1") | (BinaryOp::Ne, _, "1") => distance,
        (BinaryOp::Le, true, "1") | (BinaryOp::Ge, false, "1") => format!("{distance} + 1"),
        (BinaryOp::Lt, true, _) | (BinaryOp::Gt, false, _) => format!("({distance} + {step} - 1) / {step}"),
        (BinaryOp::Le, true, _) | (BinaryOp::Ge, false, _) => format!("({distance} + {step}) / {step}"),
        _ => return None,
    };
    let (name, trip) = (place.name(index), place.fresh("trip"));
    let declared = place.initialiser(it)?.split_once(&format!("int {name}"))?.0;
    let offset = if step == "1" { trip.clone() } else { format!("{trip} * {step}") };
    let first = format!("int {name} = {start} {} {offset};", if is_up { "+" } else { "-" });
    let body = place.braces(&[vec![first], place.sources(&it.body)].concat());
    let code = format!("for ({declared}int {trip} = 0; {trip} < {trips}; {trip}++) {body}");
    (place.whole(stmt) == stmt.span).then(|| place.replace_stmt(edit(), stmt, &[code]))
}

/// A loop within another parallel one runs from start to end in each thread. To Java the annotation means nothing.
pub(super) fn sequential_inner<'a>(place: &Place<'a>, stmt: &'a Stmt) -> Option<Fix> {
    let StmtKind::Loop(it) = &stmt.kind else { return None };
    if it.parallel.is_none() || place.loops().all(|outer| outer.parallel.is_none()) || may_have_grid(place) {
        return None;
    }
    let header = place.program.text(it.header);
    let from = header.find("@Parallel")?;
    let to = header.len() - header[from + "@Parallel".len()..].trim_start().len();
    let start = it.header.range.start;
    Some(edit().replace(it.header.with(start + from as u32, start + to as u32), ""))
}

/// A grid takes the place of the loops' bounds, and a device test runs without it.
fn may_have_grid(place: &Place<'_>) -> bool {
    let program = place.program;
    let own = program.kernels().iter().filter(|it| it.entry.span == place.function.span);
    let mut hosts = own.flat_map(|it| &it.tasks).map(|task| program.file(task.span.file).source.text());
    hosts.any(|text| tokens(text).any(|(_, token)| token == "GridScheduler"))
}
