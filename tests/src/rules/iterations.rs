//! Faults between the tasks of a graph, and between one execution and the next.

use crate::fixture;

const KERNELS: &str = r#"
static final int FIRST = DataTransferMode.FIRST_EXECUTION, EVERY = DataTransferMode.EVERY_EXECUTION;
static final int DEMAND = DataTransferMode.UNDER_DEMAND;
static void twice(IntArray in, IntArray out) { for (@Parallel int i = 0; i < 64; i++) out.set(i, 2 * in.get(i)); }
static void clear(IntArray out) { for (@Parallel int i = 0; i < 64; i++) out.set(i, 0); }
static void halve(IntArray a, IntArray changed) {
    for (@Parallel int i = 0; i < 64; i++) { int old = a.get(i); if (old > 0) { a.set(i, old / 2); changed.set(0, 1); } }
}
static void first(IntArray a, IntArray out) { for (@Parallel int i = 0; i < 64; i++) if (i == 0) out.set(0, a.get(i)); }
static void count(KernelContext c, IntArray keys, IntArray counts) { c.atomicAdd(counts, keys.get(c.globalIdx) & 3, 1); }
static TornadoExecutionPlan plan(TaskGraph graph) { return new TornadoExecutionPlan(graph.snapshot()); }
"#;

/// The rules that warn of statements which have a filled array `a`, new arrays `b` and `c`, and a graph `g`.
fn warnings(statements: &str) -> Vec<String> {
    let start = r#"IntArray a = new IntArray(64), b = new IntArray(64), c = new IntArray(64); a.init(8);
        TaskGraph g = new TaskGraph("s"); var grid = new GridScheduler("s.count", new WorkerGrid1D(64));"#;
    let java = format!("{KERNELS} public static void main(String[] args) {{ {start} {statements} }}");
    fixture::workspace(&java).check_file("K.java").unwrap().into_iter().map(|it| it.rule).collect()
}

#[track_caller]
fn assert_warns(statements: &str, rule: &str) {
    assert_eq!(warnings(statements), [rule]);
}

#[track_caller]
fn assert_quiet(statements: &str) {
    assert_eq!(warnings(statements), [""; 0]);
}

#[test]
fn a_flag_that_the_host_lowers_must_be_uploaded_again() {
    let program = |mode: &str, kernel: &str| {
        format!(
            r#"g.transferToDevice(FIRST, a).transferToDevice({mode}, b).task("t", K::{kernel}, a, b);
            var p = plan(g.transferToHost(EVERY, b));
            do {{ b.set(0, 0); p.execute(); }} while (b.get(0) != 0);"#
        )
    };
    assert_warns(&program("FIRST", "halve"), "stale-input");
    assert_quiet(&program("EVERY", "halve"));
    assert_quiet(&program("FIRST", "first"));
}

#[test]
fn an_iteration_must_not_upload_its_old_state() {
    let program = |upload: &str, download: &str, between: &str| {
        format!(
            r#"g.transferToDevice({upload}, a).transferToDevice(EVERY, c).task("t", K::twice, a, b).task("u", K::twice, b, a);
            var p = plan(g.task("v", K::twice, c, b).transferToHost({download}, a));
            TornadoExecutionResult result = null;
            for (int step = 0; step < 100; step++) {{ result = p.execute(); {between} }}
            result.transferToHost(a);"#
        )
    };
    assert_warns(&program("EVERY", "DEMAND", ""), "overwritten-result");
    assert_quiet(&program("FIRST", "DEMAND", ""));
    assert_quiet(&program("EVERY", "EVERY", ""));
    for between in ["result.transferToHost(a);", "a.init(step);", "c.init(step);"] {
        assert_quiet(&program("EVERY", "DEMAND", between));
    }
}

#[test]
fn sums_in_a_scratch_array_must_be_cleared_between_executions() {
    let program = |before: &str, executions: u32| {
        format!(
            r#"g{before}.task("count", K::count, new KernelContext(), a, b).task("t", K::twice, b, c);
            var p = plan(g.transferToHost(EVERY, c)).withGridScheduler(grid);
            for (int pass = 0; pass < {executions}; pass++) p.execute();"#
        )
    };
    let unlisted = ".transferToDevice(FIRST, a)";
    assert_warns(&program(unlisted, 8), "uncleared-accumulator");
    assert_quiet(&program(unlisted, 1));
    for before in [r#".task("c", K::clear, b)"#, ".transferToDevice(EVERY, b)", ".transferToDevice(FIRST, b)"] {
        assert_quiet(&program(before, 8));
    }
}

#[test]
fn a_consumer_must_not_come_before_its_producer() {
    let (producer, consumer) = (r#".task("p", K::twice, a, b)"#, r#".task("c", K::twice, b, c)"#);
    let program =
        |tasks: &str, then: &str| format!("var p = plan(g{tasks}.transferToHost(EVERY, c)); p.execute(); {then}");
    let swapped = format!("{consumer}{producer}");
    assert_warns(&program(&swapped, ""), "unwritten-input");
    assert_quiet(&program(&format!("{producer}{consumer}"), ""));
    assert_quiet(&program(&swapped, "p.execute();"));
    assert_quiet(&format!("b.init(1); {}", program(&swapped, "")));
    assert_quiet(&program(&format!(r#"{consumer}.task("back", K::twice, c, b)"#), ""));
}

#[test]
fn a_private_array_is_shared_only_if_its_kernel_first_runs_after_a_reduction() {
    let kernels = "
        static void sum(IntArray a, @Reduce IntArray s) { for (@Parallel int i = 0; i < a.getSize(); i++) s.set(0, s.get(0) + a.get(i)); }
        static void pair(IntArray a) { for (@Parallel int i = 0; i < 64; i++) { int[] p = { i, a.get(i) }; a.set(i, p[i & 1]); } }
        static void table(IntArray a) { for (@Parallel int i = 0; i < 64; i++) { int[] t = { 3, 4 }; a.set(i, t[i & 1]); } }";
    let warns = |kernel: &str, executions: &str| {
        let java = format!(
            r#"{KERNELS} {kernels} public static void main(String[] args) {{
                IntArray a = new IntArray(64), s = new IntArray(1);
                var reduction = plan(new TaskGraph("r").task("sum", K::sum, a, s).transferToHost(EVERY, s));
                var other = plan(new TaskGraph("o").task("k", K::{kernel}, a).transferToHost(EVERY, a));
                {executions}
            }}"#
        );
        fixture::workspace(&java).check_file("K.java").unwrap().iter().any(|it| it.rule == "array-after-reduction")
    };
    assert!(warns("pair", "reduction.execute(); other.execute();"));
    assert!(!warns("pair", "other.execute(); reduction.execute(); other.execute();"));
    assert!(!warns("pair", "if (args.length > 0) reduction.execute(); else other.execute();"));
    assert!(!warns("table", "reduction.execute(); other.execute();"));
}
