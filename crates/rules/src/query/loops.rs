//! Whether a loop survives compilation, and which values outlive it.

use stormglass_semantics::ir::*;
use stormglass_semantics::{Node, Span};

use super::size::{Phase, Sizes};
use crate::context::{Context, as_loop};
use crate::flow::{Counted, MOST_UNROLLED_TRIPS, Stage};
use crate::{Diagnostic, Level};

/// Graal replaces a short counted loop by copies of its body, and the faults of loops go away with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Survival {
    Unrolled,
    /// The number of trips comes from the task's arguments, and the host passes small ones.
    IfLonger,
    /// The number of trips comes from the task's arguments.
    IfLong,
    Stays,
}

impl Survival {
    /// The finding for a fault that needs the loop to stay.
    pub(crate) fn report(self, diagnostic: Diagnostic) -> Option<Diagnostic> {
        match self {
            Survival::Unrolled => None,
            Survival::IfLonger => Some(
                diagnostic
                    .at_most(Level::Advice)
                    .why("with the sizes that the host passes now, the loop is unrolled and escapes the fault"),
            ),
            Survival::IfLong => Some(
                diagnostic
                    .pending_arguments()
                    .at_most(Level::Warning)
                    .why("a loop of a few dozen trips is unrolled, and escapes the fault"),
            ),
            Survival::Stays => Some(diagnostic),
        }
    }
}

impl<'a> Context<'a> {
    pub(crate) fn survival(&self, it: &'a Loop) -> Survival {
        *self.frame().survivals.borrow_mut().entry(it.label).or_insert_with(|| self.predict_survival(it))
    }

    fn predict_survival(&self, it: &'a Loop) -> Survival {
        // Graal unrolls no `do` loop, however short.
        if it.parallel.is_some() || !it.tests_first {
            return Survival::Stays;
        }
        let Some(counted) = Counted::of(self.frame(), it) else { return Survival::Stays };
        let stage_of = |expr: Option<&Expr>| expr.map_or(Stage::Unknown, |expr| self.value(expr).stage);
        let stage = stage_of(counted.start)
            .max(stage_of(counted.test.map(|(_, bound)| bound)))
            .max(stage_of(Some(counted.step)));
        match counted.trips() {
            Some(trips) if self.fits_unrolled(it, trips) => Survival::Unrolled,
            Some(_) => Survival::Stays,
            None if stage.is_runtime() => Survival::Stays,
            None if stage == Stage::Specialised => match self.launch_trips(it) {
                Some(trips) if self.fits_unrolled(it, trips) => Survival::IfLonger,
                Some(trips) if trips > MOST_UNROLLED_TRIPS => Survival::Stays,
                _ => Survival::IfLong,
            },
            None => Survival::Unrolled,
        }
    }

    /// The number of trips once the host's arguments are compiled in.
    pub(crate) fn launch_trips(&self, it: &'a Loop) -> Option<i64> {
        Counted::of(self.frame(), it)?.launch_trips()
    }

    fn fits_unrolled(&self, it: &'a Loop, trips: i64) -> bool {
        /// Graal's `ExactFullUnrollMaxNodes`.
        const MOST_NODES: i64 = 800;
        /// A small body in 8 by 8 trips was unrolled, and in 16 by 16 it was not.
        const MOST_NESTED_TRIPS: i64 = 200;
        let size = |it: &Loop| i64::from(Sizes::new(self.program, Phase::Unrolling).block(&it.body));
        // Inner loops are unrolled first.
        let inner = self.live_in(&it.body).filter_map(as_loop).filter_map(|it| Some((self.launch_trips(it)?, it)));
        let (inner_trips, longest) = inner.max_by_key(|&(trips, _)| trips).unzip();
        let inner_trips = inner_trips.unwrap_or(1);
        if trips.saturating_mul(inner_trips) > MOST_NESTED_TRIPS {
            return false;
        }
        let copies = longest.map_or(0, size).saturating_mul(inner_trips.saturating_sub(1).max(0));
        trips.saturating_mul(copies.saturating_add(size(it) + 4)) <= MOST_NODES
    }

    /// Whether a value that `local` has at the end of the statement at `span` may be read.
    pub(crate) fn is_read_after(&self, local: LocalId, span: Span) -> bool {
        let declared = self.function().local(local).span;
        let mut outer_loops =
            self.parents.iter().filter(|it| as_loop(**it).is_some() && it.span() != span && it.span().contains(span));
        let carrying = outer_loops.find(|it| !it.span().contains(declared)).map(|it| it.span());
        let is_next_trip = |outer: Span| {
            self.frame()
                .reads(local, outer.range.start)
                .take_while(|&at| outer.contains(at))
                .any(|at| !span.contains(at))
        };
        self.frame().reads(local, span.range.end).next().is_some() || carrying.is_some_and(is_next_trip)
    }

    /// The latest stage among the conditions between the current node and the loop `it`, which is around it.
    pub(crate) fn condition_stage_in(&self, it: &Loop) -> Stage {
        self.conditions_in(it).map(|condition| self.value(condition).stage).max().unwrap_or(Stage::Sketch)
    }

    /// The conditions of the `if` and `switch` statements between the current node and the loop `it`, innermost first.
    pub(crate) fn conditions_in(&self, it: &Loop) -> impl Iterator<Item = &'a Expr> + use<'a> {
        let label = it.label;
        let inside =
            self.parents.iter().rev().take_while(move |&&parent| as_loop(parent).is_none_or(|it| it.label != label));
        inside.filter_map(|parent| match &parent.stmt()?.kind {
            StmtKind::If { condition, .. } => Some(condition),
            StmtKind::Switch(switch) => Some(&switch.subject),
            _ => None,
        })
    }

    /// The nodes of the current function that hold `span`, outermost first.
    pub(crate) fn nodes_around(&self, span: Span) -> impl Iterator<Item = Node<'a>> + use<'a> {
        let outermost = self.function().body.iter().find(|stmt| stmt.span.contains(span));
        std::iter::successors(outermost.map(Node::Stmt), move |node| {
            let mut children = Vec::new();
            node.push_children(&mut children);
            children.into_iter().find(|child| child.span().contains(span))
        })
    }

    /// The statement of a loop around the current node.
    pub(crate) fn statement_of(&self, it: &Loop) -> Option<&'a Stmt> {
        self.parents.iter().find(|&&parent| as_loop(parent).is_some_and(|other| other.label == it.label))?.stmt()
    }
}
