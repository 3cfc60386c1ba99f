use crate::fixture::{check, check_fix};

#[test]
fn returns_from_loops() {
    check(
        r#"
static int divisor(int v) {
    for (int d = 2; d < v; d++) if (v % d == 0) return d;
    //                                          ^^^^^^^^^ error[return-from-loop]
    return v;
}
static int smallDivisor(int v) {
    for (int d = 2; d < 8; d++) if (v % d == 0) return d;
    return v;
}
static int root(int v) {
    for (int d = 0; ; d++) if (d * d > v) return d;
}
static void k(IntArray a) {
    for (@Parallel int i = 0; i < a.getSize(); i++) a.set(i, divisor(a.get(i)) + smallDivisor(a.get(i)) + root(a.get(i)));
}
"#,
    );
}

#[test]
fn breaks_and_labels() {
    check(
        r#"
static void k(IntArray a) {
    for (@Parallel int i = 0; i < a.getSize(); i++) {
        int v = a.get(i), found = -1, sum = 0, escape = 900;
        for (int d = 2; d < v; d++) if (v % d == 0) { found = d; break; }
        //                                                       ^^^^^^ warning[break-with-result]
        own: for (int d = 2; d < v; d++) { if (v % d == 0) break own; sum += d; }
        for (int d = 0; d < 900; d++) if (d * d > v) { escape = d; break; }
        outer: for (int x = 0; x < v; x++) for (int y = 0; y < x; y++) if (x * y > v) break outer;
        //                                                                            ^^^^^^^^^^^^ error[labelled-jump]
        a.set(i, found + sum + escape);
    }
}
"#,
    );
}

#[test]
fn loop_tests_and_loop_variables() {
    check(
        r#"
static void k(IntArray a) {
    for (@Parallel int i = 0; i < a.getSize(); i++) {
        int v = a.get(i), n = 0, older = 0, current = 1, previous = 0, r = 0;
        while (n < 3 || n * n < v) n++;
        //     ^^^^^^^^^^^^^^^^^^ error[loop-condition]
        while (n < 90 && n * n < v) n++;
        for (int t = 0; t < v; t++) { int next = older + current; older = current; current = next; }
        for (int t = 0; t < v; t++) { int next = previous + current; previous = current; current = next; }
        //                                                           ^^^^^^^^^^^^^^^^^^ error[loop-variable-copy]
        if (v > 9) { for (int t = 0; t < v; t++) r += t; } else { for (int t = v; t < 9; t++) r--; }
        //  ^^^^^ warning[loop-in-each-branch]
        a.set(i, n + older + previous + r);
    }
}
"#,
    );
}

#[test]
fn a_loop_test_loses_its_short_circuit() {
    check_fix(
        "static void k(KernelContext c, int[] a) { int v = a[c.globalIdx], n = 0; while (n < 3 || n * n < v) n++; a[c.globalIdx] = n; }",
        "static void k(KernelContext c, int[] a) { int v = a[c.globalIdx], n = 0; while ((n < 3) | (n * n < v)) n++; a[c.globalIdx] = n; }",
    );
}

#[test]
fn a_short_circuit_with_a_loop_under_it() {
    check(
        r#"
static int sum(IntArray a, int n) { int s = 0; for (int t = 0; t < n; t++) s += a.get(t); return s; }
static void k(IntArray a, IntArray out, int radius) {
    for (@Parallel int i = 0; i < a.getSize(); i++) {
        int v = a.get(i) & 7;
        if (v > 2 && i > 9) out.set(i, sum(a, v)); else out.set(i, 0);
        //  ^^^^^^^^^^^^^^ warning[short-circuit-around-loop]
        if (v > 2 || i > 9) out.set(i, sum(a, v));
        //  ^^^^^^^^^^^^^^ warning[short-circuit-around-loop]
        if (v > 2 || i > 9) out.set(i, sum(a, radius));
        //  ^^^^^^^^^^^^^^ advice[short-circuit-around-loop]
        if (v > 2 && i > 9) out.set(i, sum(a, v));
        if (v > 2 && v < 6) out.set(i, sum(a, v)); else out.set(i, 0);
        if (v > 2 && i < a.getSize()) out.set(i, sum(a, v)); else out.set(i, 0);
        if (v > 2 && radius > 1) out.set(i, sum(a, v)); else out.set(i, 0);
        if (v > 2 || i > 9) out.set(i, sum(a, 3));
        if (v == 1 || i == 9) continue;
        if (v > 2 && i > 9) continue;
        //  ^^^^^^^^^^^^^^ warning[short-circuit-around-loop]
        out.set(i, sum(a, v));
    }
}
static void top(KernelContext c, IntArray a, IntArray out) {
    int i = c.globalIdx, v = a.get(i) & 7;
    if (v > 2 && i > 9) out.set(i, sum(a, v)); else out.set(i, 0);
}
"#,
    );
    let kernel = |test: &str| {
        format!(
            "static void k(int[] a) {{ for (@Parallel int i = 0; i < a.length; i++) {{ int v = a[i]; \
             if ({test}) for (int t = 0; t < v; t++) a[i] += t; }} }}"
        )
    };
    check_fix(
        &kernel("v > 2 && i > 9 || !(v < 9 || i % 2 == 0)"),
        &kernel("((v > 2) & (i > 9)) | !((v < 9) | (i % 2 == 0))"),
    );
}

#[test]
fn switches() {
    check(
        r#"
static void k(IntArray a, int mode) {
    for (@Parallel int i = 0; i < a.getSize(); i++) {
        int v = a.get(i) & 7;
        int lost = switch (v) { case 0, 1, 2 -> i; case 3, 4 -> -i; default -> 0; };
        //         ^^^^^^ warning[lost-case]
        int kept = switch (v) { case 0, 1 -> i; case 2 -> -i; default -> 0; };
        int folded = switch (mode) { case 0, 1, 2 -> i; default -> 0; };
        int single = switch (v) { case 5 -> i; default -> 0; };
        //           ^^^^^^ error[switch-size]
        a.set(i, lost + kept + folded + single);
    }
}
"#,
    );
}

#[test]
fn a_helper_is_measured_and_the_task_is_not() {
    let reads: String = (0..60).map(|k| format!("sum += a.get(i + {k}); ")).collect();
    check(&format!(
        r#"
static int wide(IntArray a, int i) {{ int sum = 0; {reads} return sum; }}
//         ^^^^ error[oversized-helper]
static void k(IntArray a, IntArray out) {{
    for (@Parallel int i = 0; i < out.getSize(); i++) {{ int sum = wide(a, i); {reads} out.set(i, sum); }}
}}
"#
    ));
}
