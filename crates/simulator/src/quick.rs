//! The tightly bounded pass for `check` and the editor. It reports only what neither data nor a guess could explain.

use stormglass_semantics::{GridValue, Kernel, Program};

use crate::code::Op;
use crate::flow::members;
use crate::hazard::{Evidence, Hazard, HazardKind, Space};
use crate::infer::{Known, Origin, Planner, Subject};
use crate::judge::Judge;
use crate::machine::{Event, Observer, Options};
use crate::settings::Settings;

const MOST_CALL_SITES: usize = 2;
const MOST_TRIALS: usize = 3;

pub(crate) fn hazards(program: &Program, kernel: &Kernel, subject: &Subject, settings: &Settings) -> Vec<Hazard> {
    let has_barrier = subject.code.ops.iter().any(|op| matches!(op, Op::Barrier));
    // Enough for two groups of a tiled product, or for a few iterations of a loop.
    let group_fuel = if has_barrier {
        300_000
    } else if subject.code.needs_grid {
        40_000
    } else {
        10_000
    };
    let options = Options { fuel: 20_000, sample_fuel: 10_000, group_fuel, garbage: 0.0, observer: Observer::None };
    let Known { sites, partial, hints, .. } = subject.known(program, kernel, settings);
    let inferred = Planner { subject, given: settings, hints: &hints, site: None };
    let launched = sites.iter().take(MOST_CALL_SITES).map(|it| inferred.at(it));
    let scaled = partial.as_ref().filter(|it| it.origin == Origin::Scaled).map(|it| inferred.at(it));
    let planners = launched.chain(sites.is_empty().then_some(scaled.unwrap_or(inferred)));
    let mut hazards: Vec<Hazard> = planners.flat_map(|planner| certain(program, planner, options)).collect();
    if let Some(hints) = subject.beyond(&sites, &hints) {
        let larger = certain(program, Planner { hints: &hints, ..inferred }, options);
        hazards.extend(larger.into_iter().filter(Hazard::is_among_threads));
    }
    hazards
}

fn certain(program: &Program, planner: Planner, options: Options) -> Vec<Hazard> {
    let search = planner.search(options, MOST_TRIALS);
    let (plan, run, subject) = (&search.best.plan, &search.best.run, planner.subject);
    let judge = Judge { program, planner, plan, run, options };
    // A run that was cut short cannot tell a race from a read of unwritten memory, or compare its guesses.
    if run.stop.is_some() || !search.is_exhaustive {
        return judge.unwritten_outputs().filter(|it| loses_filling(it) && !it.is_precondition()).collect();
    }
    let has_no_guess = |event: &Event| members(planner.deciding(event).values).all(|it| !planner.is_free(it));
    let mut hazards = judge.hazards(has_no_guess);
    // A kernel that never asks for its group may be meant for a single one.
    let knows_groups = (0..3).any(|axis| subject.reads_id(GridValue::GroupId, axis));
    hazards.retain(|it| {
        let spans_groups = it.other.as_ref().is_some_and(|other| other.thread.group != it.this.thread.group);
        let rests_on_grid = it.space == Some(Space::Global) && spans_groups && it.evidence == Evidence::Inferred;
        let is_advice = matches!(
            it.kind,
            HazardKind::UnusedRace
                | HazardKind::RepeatedWrite
                | HazardKind::UnwrittenOutput { is_filled: false, is_read: false, .. }
        );
        (!it.depends_on_data || it.is_inevitable || loses_filling(it))
            && !is_advice
            && !it.is_precondition()
            && (knows_groups || !rests_on_grid)
    });
    hazards
}

/// Whether some data would make the device lose what the host has put in an output.
fn loses_filling(hazard: &Hazard) -> bool {
    hazard.depends_on_data && matches!(hazard.kind, HazardKind::UnwrittenOutput { is_filled: true, .. })
}
