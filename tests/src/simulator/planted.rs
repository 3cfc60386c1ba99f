//! Correct kernels, and the faults that their comments plant in them one at a time.
//!
//! A line of `tests/kernels` that ends in `// RULE OFFSET...: CODE` is replaced by `CODE`. The rule must then report
//! above advice at one of those distances from that line.

use std::collections::BTreeSet;

use stormglass_analysis::Workspace;
use stormglass_protocol::{Finding, Severity, TestOptions, Verdict};

use crate::fixture;

const FILES: [&str; 3] = [
    include_str!("../../kernels/Groups.java"),
    include_str!("../../kernels/Launches.java"),
    include_str!("../../kernels/Loops.java"),
];

fn workspace(text: &str) -> Workspace {
    fixture::workspace_for("5.2.0", "opencl", [("K.java".to_owned(), text.to_owned())])
}

fn alarms(findings: Vec<Finding>) -> BTreeSet<(String, u32)> {
    findings.into_iter().filter(|it| it.severity > Severity::Advice).map(|it| (it.rule, it.location.line)).collect()
}

struct Fault {
    text: String,
    line: u32,
    expected: BTreeSet<(String, u32)>,
}

fn faults(text: &str) -> impl Iterator<Item = Fault> {
    (1u32..).zip(text.lines()).filter_map(move |(line, old)| {
        let (head, code) = old.split_once("// ")?.1.split_once(':')?;
        let (rule, offsets) = head.split_once(' ').unwrap();
        let expected = offsets.split(' ').map(|it| (rule.to_owned(), line.saturating_add_signed(it.parse().unwrap())));
        let lines = (1..).zip(text.lines()).map(|(number, old)| if number == line { code } else { old });
        Some(Fault { text: lines.collect::<Vec<_>>().join("\n"), line, expected: expected.collect() })
    })
}

#[test]
fn the_repaired_kernels_pass_without_a_warning() {
    for text in FILES {
        let workspace = workspace(text);
        let report = workspace.test(&TestOptions::default()).unwrap();
        let failed = report.results.iter().filter(|it| it.simulator.verdict != Verdict::Passed);
        assert_eq!(failed.map(|it| (&it.kernel, &it.simulator.reason)).collect::<Vec<_>>(), []);
        assert_eq!(workspace.check_hazards("K.java").unwrap(), []);
    }
}

#[test]
fn every_planted_fault_is_found_on_its_line() {
    let (mut missed, mut planted, mut found_while_typing) = (Vec::new(), 0, 0);
    for fault in FILES.into_iter().flat_map(faults) {
        let workspace = workspace(&fault.text);
        // The nearest kernel above the expected line holds it, or is the last to call the helper that does.
        let line = fault.expected.first().unwrap().1;
        let kernel = workspace.kernels().unwrap().into_iter().rfind(|it| it.location.line <= line).unwrap().name;
        let options = TestOptions { kernel: Some(kernel.clone()), ..TestOptions::default() };
        let found = alarms(workspace.test(&options).unwrap().findings);
        if found.is_disjoint(&fault.expected) {
            missed.push(format!("{kernel}, line {}: wanted {:?}, found {found:?}", fault.line, fault.expected));
        }
        planted += 1;
        found_while_typing +=
            usize::from(!alarms(workspace.check_hazards("K.java").unwrap()).is_disjoint(&fault.expected));
    }
    println!("{planted} planted, {} missed; the editor's pass finds {found_while_typing}", missed.len());
    assert!(missed.is_empty(), "{}", missed.join("\n"));
    assert!(3 * found_while_typing >= 2 * planted, "the editor's pass finds {found_while_typing} of {planted}");
}
