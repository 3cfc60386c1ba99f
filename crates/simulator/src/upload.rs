//! Whether TornadoVM copies an array to the device although the kernel only writes it.
//!
//! `TornadoDataflowAnalysis` walks back from each store to the nearest condition, and gives up where two paths join.
//! It uploads the array if it finds stores on one side of a condition only. Each case here was run on 5.2.0.

use stormglass_semantics::{ApiFamily, Prim};

use crate::arithmetic::{Operation, Test};
use crate::code::{Address, Code, Op};
use crate::flow::{Role, Varies, bit};
use crate::infer::Subject;
use crate::layout::{Family, Layout};
use crate::recipe::Element;

/// The condition that a store was found under.
#[derive(Clone, Copy, PartialEq)]
struct Guard {
    branch: Address,
    is_taken: bool,
}

/// Whether the kernel only writes a buffer, and in a way that keeps it from being uploaded. If in doubt, it does not.
pub(crate) fn is_never_uploaded(subject: &Subject, position: usize) -> bool {
    let (role, parameter) = (subject.roles.of(position), &subject.code.parameters[position]);
    // Fetching the storage of a matrix, an image or any other object counts as a read.
    let is_flat = |it: Layout| it.is(ApiFamily::Array) || (it.family, it.rank) == (Family::JavaArray, 1);
    let is_plain = parameter.layout().is_some_and(is_flat) && parameter.field.is_none() && !parameter.is_reduced;
    is_plain && role.contains(Role::WRITTEN) && !role.contains(Role::READ) && !is_guarded(subject, position)
}

pub(crate) fn stores(subject: &Subject, position: usize) -> Vec<Address> {
    let is_store = |op| matches!(op, Op::Store { block, .. } if subject.flow.taint(block).blocks & bit(position) != 0);
    (0..).zip(&subject.code.ops).filter(|&(_, &op)| is_store(op)).map(|(at, _)| at).collect()
}

fn is_guarded(subject: &Subject, position: usize) -> bool {
    let (code, before) = (&subject.code, predecessors(&subject.code));
    let is_java_array = code.parameters[position].layout().is_some_and(|it| it.family == Family::JavaArray);
    let counts = |&(store, guard): &(Address, Guard)| !is_java_array || !seems_to_cover(subject, store, guard);
    let guarded = stores(subject, position)
        .into_iter()
        .filter_map(|store| Some((store, guard(subject, &before, store)?)))
        .filter(counts);
    match &Vec::from_iter(guarded.map(|(_, guard)| guard))[..] {
        [] => false,
        [first, others @ ..] => {
            others.iter().any(|it| it.branch != first.branch) || others.iter().all(|it| it == first)
        }
    }
}

fn guard(subject: &Subject, predecessors: &[Vec<Address>], store: Address) -> Option<Guard> {
    let code = &subject.code;
    let is_branch = |at: &Address| matches!(code.op(*at), Op::Branch { .. });
    let mut at = store;
    // A loop with no way in would lead round for ever.
    for _ in 0..code.ops.len() {
        if code.floor_divisions.contains(&at) && !has_known_signs(subject, at) {
            return None;
        }
        let before = &predecessors[at as usize];
        let (&first, &last) = before.first().zip(before.last())?;
        if before.iter().all(is_branch) {
            // A loop's test is compiled twice.
            let is_one_test = code.site(first).span == code.site(last).span || is_range(code, first, last);
            let guard = Guard { branch: first, is_taken: first + 1 != at };
            return (is_one_test && !is_plain_parallel_test(code, first)).then_some(guard);
        }
        at = match first == last {
            true => first,
            false => selection(code, at).filter(|_| !code.site(store).element.is_floating())?,
        };
    }
    None
}

/// Whether Graal may know that the operands of a remainder are positive: the divisor is a constant, and the dividend is
/// a `char`, is masked, or has been compared with a constant.
fn has_known_signs(subject: &Subject, remainder: Address) -> bool {
    let (code, flow) = (&subject.code, &subject.flow);
    let Op::Binary { a: dividend, b: divisor, .. } = code.op(remainder) else { return true };
    let is_bounded = |(at, &op): (Address, &Op)| match op {
        Op::Branch { a, b, .. } => [a, b].contains(&dividend) && code.constant(a).or(code.constant(b)).is_some(),
        Op::Load { to, .. } => to == dividend && code.site(at).element == Element::Prim(Prim::Char),
        _ => false,
    };
    let is_masked = matches!(flow.origin(code, dividend), Some(Op::Binary { operation: Operation::And, .. }));
    code.constant(divisor).is_some() && (is_masked || (0..remainder).zip(&code.ops).any(is_bounded))
}

/// For each operation, those that can run just before it, in order.
fn predecessors(code: &Code) -> Vec<Vec<Address>> {
    let mut before = vec![Vec::new(); code.ops.len() + 1];
    for (at, &op) in (0..).zip(&code.ops) {
        // The jump over an `else` is never reached if its `then` ends in a jump too.
        if at > 0 && before[at as usize].is_empty() {
            continue;
        }
        if let Op::Jump { target } | Op::Branch { target, .. } = op {
            before[target as usize].push(at);
        }
        if !matches!(op, Op::Jump { .. } | Op::Halt | Op::Throw) {
            before[at as usize + 1].push(at);
        }
    }
    before
}

/// The branch of a choice that ends just before `end`, if Graal makes a C `?:` of it: each arm only copies a constant
/// or an operand of the test.
fn selection(code: &Code, end: Address) -> Option<Address> {
    let branch = last_decision(code, end)?;
    let Op::Branch { is_real: false, a, b, .. } = code.op(branch) else { return None };
    let is_ready = |at| match code.op(at) {
        Op::Move { from, .. } => code.constant(from).is_some() || [a, b].contains(&from),
        op => matches!(op, Op::Jump { target } if target == end),
    };
    (branch + 1..end).all(is_ready).then_some(branch)
}

/// Graal makes one test of two constant bounds on one integer.
fn is_range(code: &Code, first: Address, second: Address) -> bool {
    let subject = |at| match code.op(at) {
        Op::Branch { test: Test::Equal, .. } | Op::Branch { is_real: true, .. } => None,
        Op::Branch { a, b, .. } => code.constant(a).map(|_| b).or(code.constant(b).map(|_| a)),
        _ => None,
    };
    first + 1 == second && subject(first).is_some() && subject(first) == subject(second)
}

fn touches_memory(code: &Code, from: Address, to: Address) -> bool {
    (from..to).any(|at| code.op(at).access().is_some())
}

/// The last branch before an operation, or else the start of its `@Parallel` loop.
fn last_decision(code: &Code, before: Address) -> Option<Address> {
    (0..before).rfind(|&at| matches!(code.op(at), Op::Branch { .. } | Op::Iterations { .. }))
}

/// Whether a branch is the test of a `@Parallel` loop with steps of 1.
fn is_plain_parallel_test(code: &Code, branch: Address) -> bool {
    let start = last_decision(code, branch).map(|at| code.op(at));
    matches!(start, Some(Op::Iterations { step, .. }) if code.constant(step) == Some(1))
}

/// A store to a Java array at a `@Parallel` index is taken to write every element, unless its `if` comes first in a block.
fn seems_to_cover(subject: &Subject, store: Address, Guard { branch, .. }: Guard) -> bool {
    let (code, index) = (&subject.code, subject.flow.deciding(&subject.code, store).varies);
    let has_unit_steps =
        code.ops.iter().all(|op| !matches!(*op, Op::Iterations { step, .. } if code.constant(step) != Some(1)));
    let is_loop_test =
        (branch + 1..store).any(|at| matches!(code.op(at), Op::Branch { target, .. } if target == branch + 1));
    let follows_read = touches_memory(code, last_decision(code, branch).unwrap_or(0), branch);
    !code.needs_grid && index == Varies::THREAD && has_unit_steps && (follows_read || is_loop_test)
}
