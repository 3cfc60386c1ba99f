//! Other ways to write device code that mean the same in Java, for a compiler that gets the first way wrong.
//!
//! A [`Family`] knows one kind of construct, and offers a rewrite wherever that occurs, whether or not it is at fault.
//! Only a run can tell which are needed. A rewrite takes one step, so a family is applied until it offers no more.

mod arithmetic;
mod arrays;
mod atomics;
mod conditions;
mod cuts;
mod helpers;
mod inline;
mod jumps;
mod layout;
mod loops;
mod parallel;
mod place;
mod records;
mod reductions;
mod swapped;
mod switches;
mod tables;
mod uploads;

use std::rc::Rc;

use stormglass_semantics::ir::{Expr, Function, Stmt};
use stormglass_semantics::{Node, Program, Span};

pub use self::cuts::{cuts, without_other_methods};
use self::place::Place;
use crate::Fix;

pub struct Family {
    /// What it does, as a command.
    pub title: &'static str,
    /// It touches much code, or seldom helps, so it is tried only when the others are not enough.
    pub is_last_resort: bool,
    hook: Hook,
}

#[derive(Clone, Copy)]
enum Hook {
    Expr(for<'a> fn(&Place<'a>, &'a Expr) -> Option<Fix>),
    Stmt(for<'a> fn(&Place<'a>, &'a Stmt) -> Option<Fix>),
}

pub struct Rewrite {
    /// The code that it is about.
    pub span: Span,
    /// If it does not keep the meaning, it differs only in rounding, in the sign of a zero, or where Java throws.
    pub fix: Fix,
}

const fn usual(title: &'static str, hook: Hook) -> Family {
    Family { title, is_last_resort: false, hook }
}

const fn last_resort(title: &'static str, hook: Hook) -> Family {
    Family { title, is_last_resort: true, hook }
}

/// In the order in which they are applied: data, then values, then control flow. Later ones clean up after earlier.
pub const FAMILIES: &[Family] = &[
    usual("Copy the static table into a local array", Hook::Expr(tables::copy_literal)),
    usual("Compute the static table in each thread; an argument would be faster", Hook::Expr(tables::recompute)),
    usual("Look the character up in an array", Hook::Expr(tables::characters)),
    usual("Write out the method on arrays", Hook::Expr(arrays::library_call)),
    usual("Write out the copying of the array", Hook::Stmt(arrays::copy)),
    usual("Keep the arrays that take turns in one", Hook::Stmt(swapped::join)),
    usual("Declare each array by itself", Hook::Stmt(arrays::declare_apart)),
    usual("Loop over the array by index", Hook::Stmt(loops::with_index)),
    usual("Copy the helper that takes a private array into its caller", Hook::Stmt(inline::array_helper)),
    usual("Keep the row's number in place of the row", Hook::Stmt(arrays::number_row)),
    usual("Flatten the private array", Hook::Stmt(arrays::flatten)),
    usual("Keep the private array's elements as `int`s", Hook::Stmt(arrays::widen)),
    usual("Fill the private array with zeros", Hook::Stmt(arrays::clear)),
    usual("Keep the object's components in variables", Hook::Stmt(records::take_apart)),
    last_resort("Make a new vector in place of setting a lane", Hook::Expr(records::new_vector)),
    usual("Name the array's size in the reduction's loop", Hook::Expr(reductions::inline_bound)),
    usual("Add to the global array directly", Hook::Expr(atomics::to_global)),
    last_resort("Let the group's threads add in turn, which is slow", Hook::Stmt(atomics::in_turn)),
    last_resort("Run the inner loop within each thread", Hook::Stmt(parallel::sequential_inner)),
    usual("Count the parallel loop from 0 by 1", Hook::Stmt(parallel::count_from_zero)),
    usual("Write out the library method", Hook::Expr(arithmetic::library_call)),
    usual("Promote the element to an `int` by way of a `float`", Hook::Expr(arithmetic::narrow_element)),
    usual("Convert to a `long` in parts", Hook::Expr(arithmetic::long_cast)),
    usual("Take the unsigned value without a mask", Hook::Expr(arithmetic::unsigned_value)),
    usual("Shift with `>>` and mask the result", Hook::Expr(arithmetic::unsigned_shift)),
    usual("Write out the division or remainder", Hook::Expr(arithmetic::division)),
    usual("Compute the value before making the `HalfFloat`", Hook::Expr(arithmetic::half)),
    last_resort("Take the low bits without a mask", Hook::Expr(arithmetic::any_mask)),
    last_resort("Multiply so that an overflow wraps round", Hook::Expr(arithmetic::wrapping_product)),
    last_resort("Widen the number as a signed one", Hook::Expr(arithmetic::widening)),
    last_resort("Write the limit as a comparison", Hook::Expr(arithmetic::limit)),
    last_resort("Convert to an integer within its range", Hook::Expr(arithmetic::saturating_cast)),
    last_resort("Keep the two products apart", Hook::Expr(arithmetic::separate_product)),
    last_resort("Compute the value on the device", Hook::Expr(arithmetic::unfolded)),
    usual("Write the `switch` with `if`", Hook::Stmt(switches::statement)),
    usual("Write the `switch` with `?:`", Hook::Expr(switches::expression)),
    usual("End the loop through its condition", Hook::Stmt(jumps::break_or_continue)),
    usual("Return once, at the end", Hook::Stmt(jumps::early_return)),
    usual("Update the reduction once in every trip", Hook::Stmt(reductions::one_update)),
    usual("Compute the reduction's term in a method of its own", Hook::Stmt(reductions::term_method)),
    usual("Make the reduction's term one that TornadoVM keeps", Hook::Stmt(reductions::plain_term)),
    last_resort("Keep the branches away from the reduction", Hook::Stmt(reductions::after_loop)),
    usual("Evaluate every operand, with `&` or `|`", Hook::Expr(conditions::eager)),
    usual("Keep the loop's condition in a variable", Hook::Stmt(loops::plain_test)),
    usual("Run the two arms one after the other", Hook::Stmt(loops::separate_arms)),
    usual("Copy the value before it changes", Hook::Expr(loops::early_copy)),
    usual("Evaluate the condition before branching on it", Hook::Expr(conditions::compound)),
    last_resort("Copy the large helper into its caller", Hook::Stmt(inline::large_helper)),
    last_resort("Read the output, so that it is uploaded", Hook::Stmt(uploads::read_first)),
    last_resort("Keep the test apart from its neighbours", Hook::Expr(conditions::any)),
];

impl Family {
    /// What it offers in a function and all that it calls. Expressions may overlap. A function has at most one rewrite
    /// of a statement, its last, since two could choose the same name for a new variable.
    pub fn rewrites(&self, program: &Program, entry: &Rc<Function>, is_wanted: &dyn Fn(Span) -> bool) -> Vec<Rewrite> {
        let mut found = Vec::new();
        for function in program.reachable(entry).iter().filter(|it| !helpers::is_helper(program, it)) {
            let others = found.len();
            Place::visit(program, function, &mut |place, node| {
                let fix = match (self.hook, node) {
                    (Hook::Expr(hook), Node::Expr(expr)) => hook(place, expr),
                    (Hook::Stmt(hook), Node::Stmt(stmt)) => hook(place, stmt),
                    _ => None,
                };
                if let Some(fix) = fix.filter(|_| is_wanted(node.span())) {
                    if matches!(self.hook, Hook::Stmt(_)) {
                        found.truncate(others);
                    }
                    found.push(Rewrite { span: node.span(), fix });
                }
            });
        }
        found
    }
}

/// Rewrites take their title from their family.
fn edit() -> Fix {
    Fix::keeping_meaning("")
}
