//! The numbers and sizes that the host passes to a kernel, which TornadoVM compiles in.

use stormglass_graphs::{Amount, ArgumentFacts, CallFacts};
use stormglass_semantics::{Kernel, Program};

/// For each declared parameter, its value or the sizes of its axes: the largest that any task passes, if all are known.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Passed(Vec<Option<Vec<i64>>>);

impl Passed {
    pub(crate) fn to(program: &Program, kernel: &Kernel) -> Passed {
        let mut calls = Vec::new();
        for site in &kernel.tasks {
            let facts = CallFacts::of(program, site);
            if facts.is_empty() {
                return Passed::default();
            }
            calls.extend(facts);
        }
        let numbers = |it: &ArgumentFacts| it.amount.iter().chain(&it.shape).map(Amount::number).collect();
        let largest = |position: usize| {
            let passed = calls.iter().map(|call| numbers(call.arguments.get(position)?));
            passed.collect::<Option<Vec<Vec<i64>>>>()?.into_iter().max()
        };
        Passed((0..kernel.entry.declared_parameters().len()).map(largest).collect())
    }

    /// The value of the entry function's parameter at `position`, or else the size of one of its axes.
    pub(crate) fn number(&self, kernel: &Kernel, position: usize, axis: usize) -> Option<i32> {
        let declared =
            position.checked_sub(kernel.entry.parameters.len() - kernel.entry.declared_parameters().len())?;
        (*self.0.get(declared)?.as_ref()?.get(axis)?).try_into().ok()
    }
}
