//! Turns the lengths that trial runs measured into formulas, and finds the sizes that those hold for.

use super::{Choice, Planner, Trial};
use crate::arithmetic::gcd;
use crate::machine::Options;
use crate::plan::Plan;
use crate::recipe::{Buffer, Fill, Formula, Operator, Sizes};

/// The plainest formula that is at least `need` at `size`.
pub(super) fn covering(need: i64, size: i64) -> Formula {
    match need {
        _ if need <= size + size / 4 => Formula::Size.plus(need - size),
        _ if need <= size * size / 2 => term((need + size - 1) / size, 1, 1),
        _ => term((need + size * size - 1) / (size * size), 1, 2),
    }
}

/// `numerator / denominator * size ^ power`, with the division last.
fn term(numerator: i64, denominator: i64, power: u32) -> Formula {
    let common = gcd(numerator, denominator).max(1);
    let product = (0..power).fold(Formula::Constant(numerator / common), |all, _| all.times(Formula::Size));
    product.join(Operator::Divide, denominator / common)
}

/// A formula through the lengths at `size`, twice that and four times that, or else one above them.
fn through(size: i64, needs: [i64; 3]) -> Formula {
    let [first, second, third] = needs;
    // Six times the square and the linear term at `size`, and the constant.
    let square = third - 3 * second + 2 * first;
    let linear = 6 * (second - first) - 3 * square;
    let constant = first - (square + linear) / 6;
    // Three points always lie on some parabola. Index arithmetic gives one with round coefficients.
    let is_round = square % (6 * size) == 0 && linear % 6 == 0 && gcd(linear / 6, size) * 64 >= size;
    if square >= 0 && is_round && (square > 0 || linear >= 0) && third <= 5 * 4 * first {
        let (operator, linear) = (if linear < 0 { Operator::Subtract } else { Operator::Add }, linear.abs());
        return term(square, 6 * size * size, 2).join(operator, term(linear, 6 * size, 1)).plus(constant);
    }
    let growth = [second * 4 / first.max(1), third * 4 / second.max(1)].into_iter().max().unwrap_or(0);
    let power = [5, 12, 24, 48].iter().filter(|&&step| growth >= step).count() as u32;
    let factor = |(need, scale): (i64, i64)| (need - 1) / (size * scale).saturating_pow(power) + 1;
    term(needs.into_iter().zip([1, 2, 4]).map(factor).max().unwrap_or(1), 1, power)
}

/// How many elements of a growing buffer a trial reached.
fn need(trial: &Trial, position: usize) -> i64 {
    let lanes = trial.plan.buffer(position).map_or(1, |it| i64::from(it.lanes));
    (trial.run.memory.global(position).reach.min(i32::MAX.into()) + lanes - 1) / lanes
}

impl Trial {
    /// The plan with a length for each buffer that was left to grow.
    fn fixed(&self, length: impl Fn(usize) -> Formula) -> Plan {
        let mut plan = self.plan.clone();
        for position in 0..plan.inputs.len() {
            let was_reached = std::mem::take(&mut plan.may_grow[position]) && need(self, position) > 0;
            if let Some(buffer) = plan.buffer_mut(position).filter(|_| was_reached) {
                buffer.shape = vec![length(position)];
            }
        }
        plan
    }

    /// A plan for this size alone.
    pub(crate) fn measured(&self) -> Plan {
        self.fixed(|position| need(self, position).into())
    }

    /// Whether a run of `plan`, which is this trial's with its open lengths fixed, would do just the same.
    pub(crate) fn stands_for(&self, plan: &Plan) -> bool {
        let has_same_values =
            |(at, it): (usize, &Buffer)| !matches!(it.fill, Fill::Ascending { .. }) || self.plan.buffer(at) == Some(it);
        self.fits(plan) && plan.same_as.iter().all(Option::is_none) && plan.buffers().all(has_same_values)
    }

    fn fits(&self, plan: &Plan) -> bool {
        let size = self.plan.size;
        plan.buffers().all(|(at, it)| !self.plan.may_grow[at] || self.run.memory.global(at).reach <= it.length(size))
    }
}

impl Planner<'_> {
    fn trial_at(&self, trial: &Trial, size: i64, options: Options) -> Trial {
        self.trial(Choice { size, ..trial.choice.clone() }, options)
    }

    /// A trial at an odd size just below the one that worked, if the kernel's guards say that it should take it.
    pub(crate) fn awkward(&self, trial: &Trial, options: Options) -> Option<Trial> {
        let is_prime = |number: &i64| (2..=number.isqrt()).all(|it| number % it != 0);
        let size = (3..trial.plan.size - 2).rfind(is_prime)?;
        self.takes_any_size(&trial.plan, &trial.choice).then(|| self.trial_at(trial, size, options))
    }

    /// A plan that scales, and the sizes that it is good for. `awkward` is the result of [`Planner::awkward`].
    pub(crate) fn scaled(&self, trial: &Trial, awkward: Option<&Trial>, options: Options) -> (Plan, Sizes) {
        let size = trial.plan.size;
        // A kernel with a race is still worth running at other sizes, so only new faults count.
        let works = |it: &Trial| {
            let is_known = |at| trial.run.events.iter().any(|event| event.this.at == at);
            it.run.stop.is_none() && it.run.events.iter().all(|event| is_known(event.this.at))
        };
        let larger = |scale: i64| Some(self.trial_at(trial, size * scale, options)).filter(works);
        let may_scale = trial.run.stop.is_none() && !self.hints.is_one_group;
        let samples = may_scale.then(|| larger(2)).flatten().and_then(|it| Some((it, larger(4)?)));
        let Some((twice, four_times)) = samples else {
            return (trial.measured(), Sizes::only(size));
        };
        let plan = trial.fixed(|position| through(size, [trial, &twice, &four_times].map(|it| need(it, position))));
        let holds = |it: &Trial| works(it) && it.fits(&plan);
        let is_any_size = awkward.is_some_and(holds);
        let power_of_two = !is_any_size && size.count_ones() == 1 && !larger(3).is_some_and(|it| holds(&it));
        let grows = plan.buffers().any(|(_, it)| it.length(2 * size) > it.length(size));
        let most = (!grows && twice.run.threads() == trial.run.threads()).then_some(size);
        (plan, Sizes { multiple_of: if is_any_size { 1 } else { size }, power_of_two, most })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fitted(length: impl Fn(i64) -> i64) -> String {
        through(64, [64, 128, 256].map(length)).to_string()
    }

    #[test]
    fn index_arithmetic_is_recovered_exactly() {
        assert_eq!(fitted(|_| 4), "4");
        assert_eq!(fitted(|n| n / 32 + 1), "size / 32 + 1");
        assert_eq!(fitted(|n| n * (n / 32) * 34), "17 * size * size / 16");
        assert_eq!(fitted(|n| (n - 1) * n + 3), "size * size - size + 3");
        assert_eq!(fitted(|n| 2 * n * n * n), "2 * size * size * size");
    }

    #[test]
    fn lengths_that_depend_on_the_data_are_rounded_up() {
        assert_eq!(through(64, [63, 128, 251]).to_string(), "size");
    }
}
