//! Counts of arithmetic and of bytes moved.

use stormglass_semantics::Span;

use crate::code::{Address, Op};
use crate::flow::members;
use crate::infer::Subject;
use crate::machine::Run;
use crate::recipe::Element;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub integer_operations: u64,
    /// In `float` or half precision. A library function counts as one operation, and a fused multiply-add as two.
    pub float_operations: u64,
    pub double_operations: u64,
    /// Every access to global memory counts, as if there were no cache.
    pub bytes_read: u64,
    pub bytes_written: u64,
}

impl std::ops::AddAssign for Counts {
    fn add_assign(&mut self, other: Counts) {
        self.integer_operations = self.integer_operations.saturating_add(other.integer_operations);
        self.float_operations = self.float_operations.saturating_add(other.float_operations);
        self.double_operations = self.double_operations.saturating_add(other.double_operations);
        self.bytes_read = self.bytes_read.saturating_add(other.bytes_read);
        self.bytes_written = self.bytes_written.saturating_add(other.bytes_written);
    }
}

#[derive(Clone, Debug, Default)]
pub struct Work {
    pub threads: u64,
    /// If these are fewer than `threads`, the counts were scaled up from them.
    pub threads_run: u64,
    pub total: Counts,
    /// One for each operation that counted. An inlined helper has several for one span.
    pub parts: Vec<Part>,
    /// Whether no input is a `double` and some buffer holds `float` or half precision.
    pub has_only_floats: bool,
}

#[derive(Clone, Debug)]
pub struct Part {
    pub span: Span,
    pub counts: Counts,
    /// For an access: the buffer, and how many of its elements lie between neighbouring threads.
    pub stride: Option<(String, i64)>,
}

impl Work {
    pub(crate) fn of(subject: &Subject, run: &Run) -> Work {
        let (code, threads) = (&subject.code, run.threads());
        let scale = threads as f64 / run.threads_run.clamp(1, threads.max(1)) as f64;
        let parts = (0..code.ops.len() as Address).filter_map(|at| {
            let counts = counts(subject, run, at, scale);
            (counts != Counts::default()).then(|| Part {
                span: code.site(at).span,
                counts,
                stride: stride(subject, run, at),
            })
        });
        let parts: Vec<Part> = parts.collect();
        let mut total = Counts::default();
        parts.iter().for_each(|part| total += part.counts);
        let elements: Vec<Element> = code.parameters.iter().filter_map(|it| it.element()).collect();
        let has_only_floats = !elements.contains(&Element::DOUBLE) && elements.iter().any(|it| it.is_floating());
        Work { threads, threads_run: run.threads_run.min(threads), total, parts, has_only_floats }
    }
}

fn counts(subject: &Subject, run: &Run, at: Address, scale: f64) -> Counts {
    let scaled = |count: u64| (count as f64 * scale).round() as u64;
    let bytes = scaled(run.tallies[at as usize].global * u64::from(subject.code.site(at).element.bytes()));
    let (none, times) = (Counts::default(), run.counts[at as usize]);
    let (kind, operations) = match subject.code.op(at) {
        Op::Load { .. } => return Counts { bytes_read: bytes, ..none },
        Op::Store { .. } => return Counts { bytes_written: bytes, ..none },
        Op::Atomic { .. } => return Counts { bytes_read: bytes, bytes_written: bytes, ..none },
        Op::Binary { kind, .. } | Op::Apply { kind, .. } => (kind, scaled(times)),
        Op::Fma { kind, .. } => (kind, scaled(2 * times)),
        _ => return none,
    };
    match kind {
        Element::DOUBLE => Counts { double_operations: operations, ..none },
        _ if kind.is_floating() => Counts { float_operations: operations, ..none },
        _ => Counts { integer_operations: operations, ..none },
    }
}

fn stride(subject: &Subject, run: &Run, at: Address) -> Option<(String, i64)> {
    let (code, flow) = (&subject.code, &subject.flow);
    let [Some((left, first)), Some((right, second))] = run.tallies[at as usize].neighbours else { return None };
    let buffer = code.parameters.get(members(flow.taint(code.op(at).access()?.0).blocks).next()?)?;
    let are_neighbours = (0..3).all(|axis| axis == code.fastest_axis || left[axis] == right[axis]);
    let is_regular = are_neighbours && flow.deciding(code, at).values & flow.buffers == 0;
    is_regular.then_some((buffer.path.clone(), (second - first) / i64::from(buffer.layout()?.lanes)))
}
