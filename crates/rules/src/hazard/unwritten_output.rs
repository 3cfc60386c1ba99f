//! Elements of a write-only array that no thread writes.

use stormglass_simulator::Hazard;

use super::element;
use crate::{Diagnostic, Level};

declare_rule! {
    /// A kernel writes only some elements of an array that it never reads, so the others come back as garbage.
    ///
    /// # Why
    /// TornadoVM does not copy an array to the device if the kernel only writes it, even under
    /// `transferToDevice(EVERY_EXECUTION)`. It still copies the whole array back. This is a warning where the host had
    /// filled the array or goes on to read all of it, and advice otherwise.
    ///
    /// An array whose store stands under an `if` is uploaded, and is not reported. That stops working if a `?:`, a
    /// `Math.floorMod` or another `if` comes between the two, or if the test has an `||` that is not a constant range.
    /// It also fails for a Java array at a `@Parallel` index, if an array is read on the way to the `if`. Matrices,
    /// images and collections are always uploaded. An array that another task of the graph uses first, or completes, is
    /// not reported.
    ///
    /// # How to fix
    /// Write every element, such as the border of a stencil, or let the host ignore the others.
    UNWRITTEN_OUTPUT { name: "unwritten-output", level: Warning }
}

pub(super) fn describe(hazard: &Hazard, count: i64, is_filled: bool, is_read: bool) -> Diagnostic {
    let (name, length, first) = (&hazard.name, hazard.length, element(hazard));
    let lost = match (is_filled, is_read) {
        (true, _) => "what the host put there is lost",
        (_, true) => "the host reads garbage there, and not Java's zeros",
        _ => "they come back as garbage",
    };
    let message = match count {
        0 => format!("this store is skipped for some data, which leaves values of `{name}` unwritten"),
        _ => format!("no thread writes {count} of the {length} values of `{name}`, such as {first}"),
    };
    Diagnostic::new(hazard.this.span, message)
        .why(format!("TornadoVM does not copy in an array that a kernel only writes, so {lost}"))
        .help(format!("write every element of `{name}`, or ignore the others on the host"))
        .at_most(if is_filled || is_read { Level::Warning } else { Level::Advice })
}
