//! Output, traces, buffers, witnesses and counts.

use stormglass_protocol::{TestOptions, TestReport};

use super::{only_run, test, test_with};
use crate::fixture;

fn output(report: &TestReport) -> Vec<String> {
    only_run(report).output.iter().map(|it| format!("{}@{} {}", it.thread, it.location.line, it.text)).collect()
}

fn showing(buffer: &str) -> TestOptions {
    TestOptions { show: vec![buffer.to_owned()], ..TestOptions::default() }
}

#[test]
fn printf_takes_any_argument_and_names_the_thread() {
    let report = test(
        r#"static void k(KernelContext c) {
            if (c.globalIdx == 70) Debug.printf("%d %5.2f|%-4d|%x %s %f %% %e", c.localIdx, 1f / 3, 7L, -1, "a", new Float2(1, 2), 1500.0);
        }"#,
    );
    assert_eq!(output(&report), ["70@3 6  0.33|7   |ffffffff a (1.000000, 2.000000) % 1.500000e+03"]);
}

#[test]
fn a_trace_follows_one_thread() {
    let kernel = "static void k(IntArray out) {
        for (@Parallel int i = 0; i < 8; i++) {
            int twice = 2 * i;
            if (twice % 4 == 0) twice++;
            out.set(i, twice);
        }
    }";
    let tracing = |thread| TestOptions { trace: Some(vec![thread]), ..TestOptions::default() };
    let steps = ["2@3 i = 2", "2@4 twice = 4", "2@5 twice % 4 == 0 is true", "2@5 twice = 5", "2@6 writes out[2] = 5"];
    assert_eq!(output(&test_with(kernel, tracing(2))), steps);
    assert!(fixture::workspace(kernel).test(&tracing(8)).is_err());
}

#[test]
fn a_slice_of_a_matrix_keeps_its_shape() {
    let kernel = "static void k(Matrix2DInt m) {
        for (@Parallel int r = 0; r < m.getNumRows(); r++) for (int c = 1; c < m.getNumColumns(); c++) m.set(r, c, 100 * r + c);
    }";
    let report = test_with(kernel, showing("m[2..4, ..2]"));
    let view = &only_run(&report).buffers[0];
    assert_eq!((&view.shape[..], &view.written[..]), (&[32, 32][..], &[false, true, false, true][..]));
    assert_eq!(view.after, [&view.before[0], "201", &view.before[2], "301"]);
    assert!(["n", "m[x]"].iter().all(|it| fixture::workspace(kernel).test(&showing(it)).is_err()));
}

#[test]
fn simd_groups_exchange_values_and_a_reduction_sums() {
    let simd = "static void k(KernelContext c, FloatArray out) {
        out.set(c.globalIdx, c.simdSum(c.localIdx) + 1000 * c.simdShuffleDown(c.localIdx, 16));
    }";
    assert_eq!(only_run(&test_with(simd, showing("out[15..17]"))).buffers[0].after, ["31496.0", "16496.0"]);
    let sum = "static void k(IntArray in, @Reduce IntArray sum) {
        sum.set(0, 0);
        for (@Parallel int i = 0; i < in.getSize(); i++) sum.set(0, sum.get(0) + in.get(i));
    }";
    let report = test_with(sum, TestOptions { details: true, ..TestOptions::default() });
    let [values, sum] = &only_run(&report).buffers[..] else { panic!() };
    assert_eq!(sum.after, [values.before.iter().map(|it| it.parse::<i32>().unwrap()).sum::<i32>().to_string()]);
}

#[test]
fn a_race_has_a_witness_a_replay_and_a_picture() {
    let kernel = "static void k(IntArray a) {
        for (@Parallel int i = 1; i < a.getSize(); i++) {
            int left = a.get(i - 1);
            a.set(i, left + 1);
        }
    }";
    let report = test_with(kernel, TestOptions { details: true, seed: Some(7), ..TestOptions::default() });
    let (finding, witness) = (&report.findings[0], &only_run(&report).witnesses[0]);
    assert_eq!(finding.message, "thread 1 reads `a[1]` while thread 0 writes it");
    assert_eq!((finding.location.line, finding.related[0].location.line), (4, 5));
    assert_eq!(
        finding.notes.last().unwrap(),
        "replay it with `stormglass test K.java --on simulator --kernel K.k --seed 7`"
    );
    let picture: Vec<_> = witness.around.iter().take(3).map(|it| (&it.thread[..], &it.action[..], it.index)).collect();
    assert_eq!(picture, [("0", "read", 0), ("0", "write", 1), ("1", "read", 1)]);
}

#[test]
fn counts_give_advice_on_strides_and_doubles() {
    let report = test(
        "static void k(FloatArray in, FloatArray out, int n) {
            for (@Parallel int i = 0; i < n; i++) {
                float sum = 0;
                for (int j = 0; j < n; j++) sum += in.get(i * n + j);
                out.set(i, (float) (sum * 0.5));
            }
        }",
    );
    let run = only_run(&report);
    assert_eq!((run.counts.float_operations, run.counts.double_operations), (64 * 64, 64));
    assert_eq!(run.lines.iter().filter_map(|it| Some((it.line, it.stride?))).collect::<Vec<_>>(), [(5, 64), (6, 1)]);
    assert_eq!(
        report.findings.iter().map(|it| &it.rule).collect::<Vec<_>>(),
        ["uncoalesced-access", "double-in-float-kernel"]
    );
}
