//! Which skipped elements come back as garbage. Each kernel's form was run on TornadoVM 5.2.0.

use stormglass_protocol::Severity;

use super::test;
use crate::fixture;

const EACH: &str = "for (@Parallel int i = 0; i < n; i++)";
const INNER: &str = "for (@Parallel int i = 1; i < n - 1; i++)";

/// `before` and `after` stand around the execution, and `tasks` around the kernel's own.
fn program(array: &str, body: &str, [before, after]: [&str; 2], tasks: [&str; 2]) -> String {
    let new = if array == "float[]" { "new float[n]".to_owned() } else { format!("new {array}(n)") };
    format!(
        r#"static void k({array} in, {array} out, int n) {{ {body} }}
        static void clear(FloatArray a) {{ for (@Parallel int i = 0; i < a.getSize(); i++) a.set(i, 0); }}
        static float relu(float x) {{ if (x < 0) return 0; return x * x; }}
        public static void main(String[] args) {{
            int n = 200; {array} in = {new}, out = {new}; float sum = 0; {before}
            new TornadoExecutionPlan(new TaskGraph("s").transferToDevice(DataTransferMode.EVERY_EXECUTION, in, out)
                {}.task("t", K::k, in, out, n){}.transferToHost(DataTransferMode.EVERY_EXECUTION, out).snapshot()).execute();
            {after}
        }}"#,
        tasks[0], tasks[1]
    )
}

fn warns(program: &str) -> bool {
    test(program).findings.iter().any(|it| it.rule == "unwritten-output" && it.severity == Severity::Warning)
}

#[test]
fn a_guard_gets_an_array_uploaded_unless_paths_join_before_the_store() {
    for (body, is_lost) in [
        (format!("{INNER} out.set(i, 1);"), true),
        (format!("{EACH} if (i >= 16) out.set(i, Math.max(in.get(i), 0));"), false),
        (format!("{EACH} if (in.get(i) > 0 && in.get(i) < 9) out.set(i, 1);"), false),
        (format!("{EACH} if (i < 4 || i > 20) out.set(i, 1);"), false),
        (format!("{EACH} {{ if (i < 16) continue; out.set(i, 1); }}"), false),
        (format!("{INNER} {{ float s = 0; for (int k = 0; k < n; k++) s += in.get(k); out.set(i, s); }}"), false),
        ("for (@Parallel int i = 0; i < n; i += 2) out.set(i, 1);".to_owned(), false),
        (format!("{EACH} if (i >= 16) out.set(i, Math.floorMod(i & 63, 7));"), false),
        (format!("{EACH} if (i >= 16) out.set(i, in.get(Math.floorMod(i - 20, n)));"), true),
        (format!("{EACH} if (i == 4 || i == 20) out.set(i, 1);"), true),
        (format!("{EACH} if (i < 4 || in.get(i) > 2) out.set(i, 1);"), true),
        (format!("{EACH} if (i >= 16) out.set(i, i > 20 ? 1 : 0);"), true),
        (format!("{EACH} if (i >= 16) out.set(i, relu(in.get(i)));"), true),
        (format!("{EACH} if (i >= 16) {{ if (in.get(i) > 0) out.set(i, 1); else out.set(i, in.get(i - 2)); }}"), true),
    ] {
        assert_eq!(warns(&program("FloatArray", &body, ["out.init(7);", ""], ["", ""])), is_lost, "{body}");
    }
}

#[test]
fn check_reports_a_skip_that_depends_on_the_data_only_if_the_host_filled_the_output() {
    let is_reported = |body: &str, before: &str| {
        let report = fixture::workspace(&program("FloatArray", body, [before, ""], ["", ""])).check().unwrap();
        report.findings.iter().any(|it| it.rule == "unwritten-output")
    };
    let either = format!("{EACH} if (in.get(i) < 0 || i < 4) out.set(i, 1);");
    let slow = "float s = 0; for (int k = 0; k < 100000; k++) s += in.get(k % n);";
    let after_long_loop = format!("{EACH} {{ {slow} if (in.get(i) > 0) out.set(i, relu(s)); }}");
    for body in [either, after_long_loop] {
        assert!(is_reported(&body, "out.init(7);"), "{body}");
        assert!(!is_reported(&body, ""), "{body}");
    }
}

#[test]
fn a_read_before_the_guard_spoils_it_for_a_java_array() {
    for (body, is_lost) in [
        (format!("{EACH} if (i >= 16) out[i] = in[i];"), false),
        (format!("{EACH} if (in[i] > 0) out[0] = 1;"), false),
        (format!("{EACH} if (in[i] > 0) out[i] = 1;"), true),
        (format!("{INNER} {{ float s = 0; for (int k = 0; k < n; k++) s += in[k]; out[i] = s; }}"), true),
    ] {
        assert_eq!(warns(&program("float[]", &body, ["out[0] = 7;", ""], ["", ""])), is_lost, "{body}");
    }
}

#[test]
fn only_flat_arrays_go_without_an_upload() {
    let is_lost = |array| warns(&program(array, &format!("{INNER} out.set(i, 1);"), ["out.set(0, 7);", ""], ["", ""]));
    assert_eq!(["IntArray", "VectorFloat"].map(is_lost), [true, false]);
}

#[test]
fn another_task_may_write_what_is_skipped() {
    let (inner, clear) = (&format!("{INNER} out.set(i, 1);"), r#".task("c", K::clear, out)"#);
    assert!(!warns(&program("FloatArray", inner, ["out.init(7);", ""], [clear, ""])));
    assert!(!warns(&program("FloatArray", inner, ["out.init(7);", ""], ["", clear])));
}

#[test]
fn the_border_of_a_new_array_matters_if_the_host_reads_it() {
    for (after, is_read) in [
        ("for (float value : out) sum += value;", true),
        ("for (int i = 0; i < n; i++) if (out[i] != 0) sum++;", true),
        ("for (int i = 1; i < n - 1; i++) sum += out[i];", false),
        ("for (int i = 0; i < n; i++) if (i > 0 && out[i] != 0) sum++;", false),
        ("out[0] = out[n - 1] = 0; for (float value : out) sum += value;", false),
    ] {
        let small = program("float[]", &format!("{INNER} out[i] = in[i];"), ["", after], ["", ""]);
        assert_eq!(warns(&small), is_read, "{after}");
        let large = fixture::workspace(&small.replace("200", "1 << 24")).check_hazards("K.java").unwrap();
        assert_eq!(large.len(), usize::from(is_read), "{after}");
    }
}
