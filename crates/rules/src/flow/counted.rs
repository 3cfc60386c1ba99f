//! A counted loop, with what one frame knows of its start, its step and its bound.

use stormglass_semantics::CountedLoop;
use stormglass_semantics::ir::Loop;

use super::{Fact, Frame};

/// No loop with more trips than this was seen to be unrolled, however small its body.
pub(crate) const MOST_UNROLLED_TRIPS: i64 = 72;

pub(crate) struct Counted<'a> {
    frame: &'a Frame,
    written: CountedLoop<'a>,
}

impl<'a> std::ops::Deref for Counted<'a> {
    type Target = CountedLoop<'a>;

    fn deref(&self) -> &CountedLoop<'a> {
        &self.written
    }
}

impl<'a> Counted<'a> {
    pub(crate) fn of(frame: &'a Frame, it: &'a Loop) -> Option<Counted<'a>> {
        let mut written = it.counted()?;
        written.start = written.start.or_else(|| frame.definition(written.counter, it.header));
        Some(Counted { frame, written })
    }

    pub(crate) fn start_value(&self) -> Option<&'a Fact> {
        self.frame.value(self.start?)
    }

    pub(crate) fn stride(&self) -> Option<i64> {
        let amount = self.step.constant().or_else(|| self.frame.value(self.step)?.likely())?.as_integer()?;
        Some(if self.is_step_subtracted { amount.wrapping_neg() } else { amount })
    }

    pub(crate) fn bound_value(&self) -> Option<&'a Fact> {
        self.frame.value(self.test?.1)
    }

    pub(crate) fn trips(&self) -> Option<i64> {
        self.trips_by(Fact::integer)
    }

    /// The same, once the host's arguments are compiled in.
    pub(crate) fn launch_trips(&self) -> Option<i64> {
        self.trips_by(Fact::launched)
    }

    fn trips_by(&self, number: fn(&Fact) -> Option<i64>) -> Option<i64> {
        let distance = number(self.bound_value()?)?.checked_sub(number(self.start_value()?)?)?;
        distance.checked_div(self.stride()?)
    }
}
