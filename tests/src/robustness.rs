//! Input that is cut short, very deep or very tangled.

use crate::corpus::{cases, sets};
use crate::fixture::{workspace, workspace_for};

/// The stack that the command line gives the core.
fn with_large_stack(test: fn()) {
    std::thread::Builder::new().stack_size(256 << 20).spawn(test).unwrap().join().unwrap();
}

/// `cargo xtask fuzz prefixes` tries every prefix of every corpus file. This takes a sample.
#[test]
fn a_file_cut_off_anywhere_is_analysed_without_a_panic() {
    const STRIDE: usize = 41;
    let (mut checked, mut findings) = (0, 0);
    for (number, case) in sets().iter().flat_map(|set| cases(set)).enumerate() {
        let mut workspace = workspace_for("5.2.0", "opencl", []);
        for (end, _) in case.text.char_indices().skip(number % STRIDE).step_by(STRIDE) {
            workspace.set_file(&case.path, case.text[..end].to_owned());
            (checked, findings) = (checked + 1, findings + workspace.check_file(&case.path).unwrap().len());
        }
    }
    assert!(checked > 10_000 && findings > 500, "{findings} findings in {checked} prefixes");
}

#[test]
fn a_file_past_a_limit_is_set_aside_and_the_others_are_checked() {
    with_large_stack(|| {
        let kernel = |name: &str, value: &str| {
            format!(
                "// file: {name}.java, imports: tornado\nclass {name} {{ static void k(KernelContext c, float[] a) {{ a[c.globalIdx] = {value}; }} }}"
            )
        };
        let files = [
            kernel("Brackets", &format!("{}1{}", "(".repeat(50_000), ")".repeat(50_000))),
            kernel("Chain", &("a[0] + ".repeat(5_000) + "1")),
            kernel("Good", "a[c.globalIdx] % 2"),
            kernel("Large", &format!("1 /*{}*/", " ".repeat(5 << 20))),
            "// file: Wide.java\n\0c\0l\0a\0s\0s".to_owned(),
        ];
        let report = workspace(&files.join("\n")).check().unwrap();
        let problems: Vec<String> = report.problems.iter().map(|it| format!("{}: {}", it.path, it.message)).collect();
        insta::assert_debug_snapshot!(problems);
        assert!(report.findings.iter().any(|it| it.rule == "float-remainder" && it.location.path == "Good.java"));
    });
}

#[test]
fn helpers_are_followed_to_any_depth_and_along_exponentially_many_paths() {
    with_large_stack(|| {
        for (depth, calls) in [(3000, "f{next}(x + 1)"), (60, "f{next}(x + 1) + f{next}(x * 2)")] {
            let helper = |at: usize| {
                format!(
                    "static float f{at}(float x) {{ return {}; }}\n",
                    calls.replace("{next}", &(at + 1).to_string())
                )
            };
            let helpers: String = (0..depth).map(helper).collect();
            let fixture = format!(
                "static void k(KernelContext c, float[] a) {{ a[c.globalIdx] = f0(a[c.globalIdx]); }}\n{helpers}static float f{depth}(float x) {{ return x % 2; }}"
            );
            let findings = workspace(&fixture).check_file("K.java").unwrap();
            assert!(findings.iter().any(|finding| finding.rule == "float-remainder"), "{findings:#?}");
        }
    });
}

#[test]
fn an_index_that_no_int_could_hold_overflows_nothing() {
    for index in ["Long.MAX_VALUE", "Long.MIN_VALUE", "Long.MAX_VALUE / 2 + c.globalIdx"] {
        for access in ["a[$] = a.length", "m[$][$] = m.length", "(new int[2])[$] = 1", "a[0] = a[$] + a.length"] {
            let statement = access.replace('$', index);
            let workspace =
                workspace(&format!("static void k(KernelContext c, int[] a, int[][] m) {{ {statement}; }}"));
            workspace.check().unwrap();
            let report = workspace.test(&Default::default()).unwrap();
            assert_eq!(report.results.len(), 1, "{statement}");
        }
    }
}

#[test]
fn extreme_constants_overflow_no_rule() {
    for statement in [
        "c.allocateIntLocalArray(Long.MAX_VALUE)",
        "a[0] = a[1] >>> Math.floorMod(a[2], Integer.MIN_VALUE)",
        "if (a[2] > 5 && a[2] < -5) a[0] = a[1] >>> a[2]",
    ] {
        let fixture = format!("static void k(KernelContext c, int[] a) {{ {statement}; }}");
        assert_eq!(workspace(&fixture).check().unwrap().kernels.len(), 1, "{statement}");
    }
}

#[test]
fn cyclic_declarations_end() {
    let report = workspace(
        r#"
static class A extends B { static final int X = B.Y; }
static class B extends A { static final int Y = A.X; }
static void k(KernelContext c, int[] a) { int z = z; a[c.globalIdx] = A.X + z + new A().hashCode(); }"#,
    )
    .check()
    .unwrap();
    assert_eq!(report.kernels.len(), 1);
}
