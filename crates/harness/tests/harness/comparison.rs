//! What counts as the same result.

use stormglass_harness::{Ending, Job, Silent};
use stormglass_protocol::{ComparedBuffer, DeviceOptions};

use crate::support::{FLAGS, session};

#[test]
fn integers_are_exact_and_floats_are_close() {
    // The element, whether the buffer was uploaded, its values before, in Java and on the device, and the differences.
    let table: &[(&str, bool, [&str; 3], &[u64])] = &[
        ("INT", true, ["0 0", "100000 -5", "100001 -5"], &[0]),
        ("LONG", true, ["0", "9007199254740992", "9007199254740993"], &[0]),
        ("BYTE", true, ["0 0", "-1 127", "-1 127"], &[]),
        ("FLOAT", true, ["0 0 0", "1000 1000 1000", "1000.9 999.1 1001.1"], &[2]),
        // A small result among small ones is held to their size, and one among large ones to theirs.
        ("FLOAT", true, ["0 0 0", "1e-6 1e-6 1e-6", "1e-6 1e-6 2e-6"], &[2]),
        ("FLOAT", true, ["0 0 0", "1 -1 1e-6", "1 -1 2e-6"], &[]),
        ("FLOAT", true, ["0 0 0", "1 1 1e30", "1 2 1e30"], &[1]),
        ("DOUBLE", true, ["0 0 0", "NaN NaN 1", "NaN 1 NaN"], &[1, 2]),
        ("FLOAT", true, ["0 0 0", "Infinity Infinity 1", "Infinity -Infinity Infinity"], &[1, 2]),
        ("FLOAT", true, ["1 1", "0.0 1e-40", "-0.0 0"], &[]),
        ("HALF", true, ["0 0", "1 1", "1.0009765625 1.002"], &[1]),
        // Where Java writes nothing, a device must not either, but only an uploaded buffer can show it.
        ("INT", true, ["7 7", "1 7", "1 99"], &[1]),
        ("INT", false, ["7 7", "1 7", "1 99"], &[]),
        ("INT", false, ["7 7", "1 7", "2 99"], &[0]),
    ];
    let session = &mut session();
    for &(element, uploaded, [before, expected, actual], wanted) in table {
        let job = Job::new("stormglass.ComparisonJob", FLAGS, &DeviceOptions::default())
            .with("element", element)
            .with("uploaded", uploaded)
            .with_list("before", before.split(' '))
            .with_list("expected", expected.split(' '))
            .with_list("actual", actual.split(' '));
        let Ending::Result(json) = session.run(&job, &Silent).unwrap().ending else { panic!("no result") };
        let compared: ComparedBuffer = serde_json::from_value(json).unwrap();
        let indices: Vec<u64> = compared.first.iter().map(|it| it.index).collect();
        assert_eq!((&indices[..], compared.different), (wanted, wanted.len() as u64), "{expected} against {actual}");
    }
}
