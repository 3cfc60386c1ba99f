//! What fails only on a guess fails no build, and what a call site says is not guessed.

use stormglass_protocol::{KernelId, Severity, TestOptions, Verdict};

use super::{only_run, test};
use crate::fixture;

fn alarms(fixture: &str) -> Vec<String> {
    test(fixture).findings.into_iter().filter(|it| it.severity > Severity::Advice).map(|it| it.rule).collect()
}

fn checked(fixture: &str) -> Vec<String> {
    fixture::workspace(fixture).check_hazards("K.java").unwrap().into_iter().map(|it| it.rule).collect()
}

/// A kernel over `keys`, `in` and `out`, whose host code creates them with these lengths from an unknown `n`.
fn launched(statement: &str, [keys, values, out]: [&str; 3]) -> String {
    format!(
        r#"static void k(int[] keys, float[] in, float[] out) {{ for (@Parallel int i = 0; i < keys.length; i++) {statement} }}
        static void run(int n) {{ new TaskGraph("s").task("t", K::k, new int[{keys}], new float[{values}], new float[{out}]); }}"#
    )
}

#[test]
fn a_working_project_with_index_arrays_passes_and_is_pointed_to_run() {
    let files = [("Indexed.java".to_owned(), include_str!("../../kernels/Indexed.java").to_owned())];
    let workspace = fixture::workspace_for("5.2.0", "opencl", files);
    let report = workspace.test(&TestOptions::default()).unwrap();
    let others = report.results.iter().filter(|it| it.verdict != Verdict::Passed).map(|it| (&it.kernel, &it.reason));
    assert_eq!((report.results.len(), Vec::from_iter(others)), (20, Vec::new()));
    assert!(report.results[0].warnings.iter().any(|it| it.contains("`stormglass run`")));
    assert_eq!(workspace.check_hazards("Indexed.java").unwrap(), []);
}

#[test]
fn a_race_that_real_keys_would_not_cure_is_a_warning() {
    for (statement, out, is_race) in [
        ("out[keys[i]]++;", "n", true),
        ("out[keys[i] & 7] += in[i];", "n", true),
        ("out[(int) Math.abs(in[i])] += keys[i];", "n", true),
        ("out[keys[i]] += in[i];", "n", false),
        ("out[keys[i]] = in[i];", "n", false),
    ] {
        let found = alarms(&launched(statement, ["n", "n", out]));
        assert_eq!(found.iter().any(|it| it == "data-race"), is_race, "{statement}: {found:?}");
    }
    // 500 threads cannot each have one of 16 elements.
    assert!(!alarms(&launched("out[keys[i]] += in[i];", ["500", "500", "16"])).is_empty());
    assert_eq!(alarms(&launched("out[keys[i]] += in[i];", ["500", "500", "500"])), [""; 0]);
    assert_eq!(checked(&launched("out[keys[i] & 3]++;", ["1 << 22", "1", "4"])), ["data-race"]);
}

#[test]
fn a_local_histogram_that_nothing_clears_is_a_warning() {
    let kernel = "static void k(KernelContext c, IntArray in, IntArray out) {
        int[] bins = c.allocateIntLocalArray(64);
        c.atomicAdd(bins, in.get(c.globalIdx) & 63, 1);
        c.localBarrier();
        out.set(c.globalIdx, bins[c.localIdx]);
    }";
    assert!(alarms(kernel).iter().any(|it| it == "uninitialised-read"));
}

#[test]
fn a_known_length_is_kept_beside_an_unknown_one() {
    let blur = launched(
        "for (int k = -in.length / 2; k <= in.length / 2; k++) out[i] += in[k + in.length / 2];",
        ["n", "7", "n"],
    );
    let report = test(&blur);
    assert_eq!((report.findings.len(), only_run(&report).inputs[1].shape.as_deref()), (0, Some(&[7][..])));
    let recipe = fixture::workspace(&blur).recipe(KernelId(0), &TestOptions::default()).unwrap();
    assert_eq!(Vec::from_iter(recipe.buffers().iter().map(|(_, it)| it.length(1000))), [1000, 7, 1000]);
}

#[test]
fn related_lengths_show_an_overrun_that_holds_at_every_size() {
    let difference = "out[i] = in[i + 1] - in[i];";
    assert!(alarms(&launched(difference, ["n", "n", "n"])) == ["out-of-bounds"]);
    assert!(checked(&launched(difference, ["n", "n", "n"])) == ["out-of-bounds"]);
    for lengths in [["n", "n + 1", "n"], ["n", "Library.size()", "n"], ["n", "100", "n"]] {
        assert_eq!(alarms(&launched(difference, lengths)), [""; 0], "{lengths:?}");
    }
}

#[test]
fn a_device_is_not_blamed_for_inputs_that_break_a_precondition() {
    let has_doubt = |statement| {
        let workspace = fixture::workspace(&launched(statement, ["n", "n", "n"]));
        workspace.harness(KernelId(0), &TestOptions::default()).unwrap().unwrap().traits.doubt.is_some()
    };
    assert_eq!(["out[i] = out[keys[i]];", "out[keys[i]] = in[i];"].map(has_doubt), [true, false]);
}

#[test]
fn a_guessed_length_need_not_fit_the_kernels_own_array() {
    for (statements, is_overrun) in [
        ("for (int j = 0; j <= in.length; j++) row[j] = j; out[i] = row[in.length];", false),
        ("for (int j = 0; j <= 17; j++) row[j] = j; out[i] = row[3];", true),
        ("for (int k = 0; k < in.length; k++) for (int j = 0; j <= 17; j++) row[j] = k; out[i] = row[3];", true),
    ] {
        let fixture = launched(&format!("{{ int[] row = new int[17]; {statements} }}"), ["n", "n / 64", "n"]);
        assert_eq!(checked(&fixture).contains(&"out-of-bounds".to_owned()), is_overrun, "{statements}");
        assert_eq!(alarms(&fixture).contains(&"out-of-bounds".to_owned()), is_overrun, "{statements}");
    }
}
