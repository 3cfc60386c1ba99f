//! Code as people paste and type it into an editor: snippets, compile errors and typed inputs.

use serde_json::{Value, json};
use stormglass_analysis::Workspace;

use crate::fixture;

const KERNEL: &str = "static void k(FloatArray a) {
    for (@Parallel int i = 0; i < a.getSize(); i++) a.set(i, a.get(i) % 3f);
}";
const PARALLEL: &str = "import uk.ac.manchester.tornado.api.annotations.Parallel;";
const ARRAY: &str = "import uk.ac.manchester.tornado.api.types.arrays.FloatArray;";

fn ask(workspace: &mut Workspace, request: Value) -> Value {
    let response = json!(workspace.answer(serde_json::from_value(request).unwrap()));
    response.get("result").unwrap_or_else(|| panic!("{response}")).clone()
}

fn rules(files: &[(&str, &str)]) -> Vec<String> {
    let files = files.iter().map(|&(path, text)| (path.to_owned(), text.to_owned()));
    fixture::workspace_for("5.2.0", "opencl", files).check().unwrap().findings.into_iter().map(|it| it.rule).collect()
}

#[test]
fn a_snippet_is_completed_and_then_checked() {
    let indented = KERNEL.replace('\n', "\n    ");
    let whole = format!("{PARALLEL}\n{ARRAY}\n\nclass K {{\n    {indented}\n}}\n");
    for (snippet, expected) in [
        (KERNEL.to_owned(), whole.clone()),
        (format!("\n    {indented}"), whole.clone()),
        (whole.replace(&format!("{ARRAY}\n"), ""), whole.clone()),
        (whole.replace("    ", "\u{a0}\u{a0}\u{a0}\u{a0}"), whole.clone()),
        (format!("{}\n", KERNEL).replace('\n', "\r\n"), whole.replace('\n', "\r\n")),
        (format!("package p; // why\nclass K {{\n    {indented}\n}}"), format!("package p; // why\n\n{whole}")),
    ] {
        let (files, left) = fixture::fix_all(vec![("K.java".to_owned(), snippet.clone())], false);
        assert_eq!(files[0].1, expected, "{snippet}");
        assert_eq!(Vec::from_iter(left.iter().map(|it| &*it.rule)), ["float-remainder"], "{snippet}");
    }
}

#[test]
fn a_bare_host_method_is_a_snippet_too() {
    let host =
        "static void go(FloatArray a) { new TaskGraph(\"g\").transferToHost(DataTransferMode.EVERY_EXECUTION, a); }";
    assert_eq!(rules(&[("Host.java", host)]), ["incomplete-file"]);
}

#[test]
fn a_name_that_may_come_from_elsewhere_is_left_alone() {
    let class = format!("class K {{ {} }}", KERNEL.replace("% 3f", "* 3f"));
    let own = ("FloatArray.java", "class FloatArray { int getSize() { return 1; } }");
    for files in [
        vec![("K.java", &*format!("{PARALLEL} import other.*; {class}"))],
        vec![("K.java", &*format!("{PARALLEL} import other.FloatArray; {class}"))],
        vec![("K.java", &*format!("{PARALLEL} {class}")), own],
        vec![("K.java", "class K { @Parallel void test() { task(\"\u{a0}\"); } } // \u{a0}")],
        vec![("K.java", &*format!("{PARALLEL} {ARRAY} {} void main() {{}}", KERNEL.replace("% 3f", "* 3f")))],
    ] {
        assert!(!rules(&files).contains(&"incomplete-file".to_owned()), "{files:?}");
    }
}

fn with_body(body: &str) -> Workspace {
    let kernel = "static void k(FloatArray a, IntArray b, ByteArray c, int n, float f) {";
    fixture::workspace(&format!("{kernel}\nfor (@Parallel int i = 0; i < a.getSize(); i++) {{ {body} }} }}"))
}

#[test]
fn what_javac_refuses_is_unchecked_and_never_passes() {
    for (body, error) in [
        ("int q = a.get(i); b.set(i, q);", "`float` cannot be converted to `int`"),
        ("a.set(i, a.get(i) * 2.0);", "`double` cannot be converted to `float`"),
        ("float x; a.set(i, x);", "`x` may be read before it has a value"),
        ("float x; if (n > 0) x = 1; a.set(i, x);", "`x` may be read before it has a value"),
        ("float x; for (int j = 0; j < n; j++) x += j; a.set(i, 1);", "`x` may be read before it has a value"),
        ("a[i] = 1;", "a `FloatArray` is not a Java array, so it takes `get` and `set`, not `[]`"),
        ("int n = i; b.set(i, n);", "`n` is already declared"),
        ("for (int i = 0; i < 2; i++) {}", "`i` is already declared"),
        ("float x = 0; x == 1; a.set(i, x);", "a value alone is not a statement"),
        ("final int q = 1; q = 2;", "`q` is a constant, and cannot be assigned"),
    ] {
        let mut workspace = with_body(body);
        let review = ask(&mut workspace, json!({ "method": "review" }));
        let [gap] = &review["unchecked"].as_array().unwrap()[..] else { panic!("{body}: {review}") };
        assert_eq!(gap["message"], format!("this does not compile: {error}"));
        assert!(workspace.test(&Default::default()).unwrap().results[0].does_not_compile(), "{body}");
    }
}

#[test]
fn a_local_that_every_path_assigns_is_accepted() {
    for assignment in [
        "if (n > 0) x = 1; else x = 2;",
        "if (n > 0) { x = 1; } else { continue; }",
        "if (true) x = 1;",
        "while (true) { x = 1; break; }",
        "do { x = 1; } while (n < 0);",
        "switch (n) { case 1 -> x = 1; default -> x = 2; }",
        "if (n < 0 || (x = n) < 0) return;",
        "if (false && x > 0) return; x = 1;",
    ] {
        let report = with_body(&format!("float x; {assignment} a.set(i, x);")).check().unwrap();
        assert_eq!(report.unchecked, [], "{assignment}");
    }
}

#[test]
fn a_name_may_be_declared_again_outside_its_scope() {
    for body in [
        "{ int x = 1; } int x = 2;",
        "for (int j = 0; j < n; j++) f += j; for (int j = 0; j < n; j++) f += j;",
        "switch (n) { case 1 -> { int x = 1; } default -> { int x = 2; } }",
        "f = switch (n) { case 1 -> { int x = 1; yield x; } default -> { int x = 2; yield x; } };",
        "Object o = a; if (o instanceof IntArray x) return; int x = 1;",
        "try (AutoCloseable x = null) {} catch (Exception e) { int x = 1; }",
        "Object o = new Object() { int n = 1; int get() { int f = n; return f; } };",
    ] {
        assert_eq!(with_body(body).check().unwrap().unchecked, [], "{body}");
    }
}

#[test]
fn a_helper_must_return_its_value_on_every_path() {
    for (body, compiles) in [
        ("if (n > 0) return 1;", false),
        ("if (n > 0) n++; else return 1;", false),
        ("for (int j = 0; j < n; j++) return j;", false),
        ("return 3000000000;", false),
        ("return -2147483648 + 0xFFFFFFFF;", true),
        ("if (n > 0) return 1; else return 2;", true),
        ("while (true) { if (n-- < 0) return 1; }", true),
        ("final int most = Integer.MAX_VALUE; while (most > 0) { if (n-- < 0) return 1; }", true),
        ("do { return 1; } while (n > 0);", true),
        ("switch (n) { case 1: return 1; default: return 2; }", true),
    ] {
        let kernel = "static void k(IntArray a) { for (@Parallel int i = 0; i < a.getSize(); i++) a.set(i, h(i)); }";
        let workspace = fixture::workspace(&format!("{kernel} static int h(int n) {{ {body} }}"));
        let tested = workspace.test(&Default::default()).unwrap();
        assert_eq!(tested.results[0].does_not_compile(), !compiles, "{body}");
    }
}

#[test]
fn a_review_has_the_syntax_errors_of_code_that_no_kernel_reaches() {
    let mut workspace = fixture::workspace("void host() {\nint x = 1\n}");
    let review = ask(&mut workspace, json!({ "method": "review" }));
    assert_eq!(review["unchecked"][0]["reason"], "syntax-error");
    assert_eq!(workspace.check().unwrap().unchecked, []);
}

#[test]
fn a_typed_value_that_would_change_is_refused_by_its_field() {
    let mut workspace = with_body("a.set(i, b.get(i) * f + c.get(i) + n);");
    for (inputs, refused) in [
        (json!({ "n": 2.7, "f": "1/2" }), json!(["value", "value"])),
        (json!({ "n": "3000000000", "f": 1e39 }), json!(["value", "value"])),
        (json!({ "n": "1/0", "f": 1e-50 }), json!(["value", "value"])),
        (json!({ "a": { "length": ["size - size"] }, "c": { "values": [256] } }), json!(["length", "values"])),
        (json!({ "b": { "range": [9, 1], "length": [2, 2] } }), json!(["length", "range"])),
        (json!({ "n": "size / 2", "f": 0.5, "c": { "values": [255, -128] }, "gone": 1 }), json!([])),
    ] {
        let form = ask(&mut workspace, json!({ "method": "form", "params": { "settings": { "inputs": inputs } } }));
        let fields = Vec::from_iter(form["refused"].as_array().unwrap().iter().map(|it| &it["field"]));
        assert_eq!(json!(fields), refused, "{inputs}");
    }
}

#[test]
fn an_entry_repeats_the_run_of_another_seed() {
    let mut workspace = with_body("a.set(i, a.get(i) * 2);");
    let run = |workspace: &mut Workspace, seed: Option<u64>| {
        let report = ask(workspace, json!({ "method": "test", "params": { "seed": seed, "details": true } }));
        report["results"][0]["simulator"]["run"].clone()
    };
    let first = run(&mut workspace, Some(7));
    workspace.set_file("stormglass.toml", first["entry"].as_str().unwrap().to_owned());
    assert_eq!(run(&mut workspace, None)["buffers"], first["buffers"]);
}

#[test]
fn a_flat_image_has_the_rows_that_its_launch_shows() {
    for loops in [["y < 16", "x < 64"], ["x < 64", "y < 16"]] {
        let [outer, inner] = loops.map(|test| format!("for (@Parallel int {0} = 0; {test}; {0}++)", &test[..1]));
        let mut workspace =
            fixture::workspace(&format!("static void k(int[] a) {{ {outer} {inner} a[y * 64 + x] = x; }}"));
        let report = ask(&mut workspace, json!({ "method": "test", "params": { "details": true } }));
        assert_eq!(report["results"][0]["simulator"]["run"]["buffers"][0]["row_length"], 64, "{outer}");
    }
}
