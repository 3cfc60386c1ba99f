use crate::fixture::check;

#[test]
fn the_shapes_of_a_parallel_loop() {
    check(
        r#"
static final int HALO = 2;
static void fine(IntArray a) { for (@Parallel int i = HALO; i <= a.getSize() - HALO; i++) a.set(i, i); }
static void start(IntArray a, int from) { for (@Parallel int i = from; i < a.getSize(); i++) a.set(i, i); }
//                                                               ^^^^ error[parallel-loop-shape]
static void down(IntArray a) { for (@Parallel int i = 9; i >= 0; i--) a.set(i, i); }
//                             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[parallel-loop-shape]
static void test(IntArray a) { for (@Parallel int i = 0; i != a.getSize(); i++) a.set(i, i); }
//                                                       ^^^^^^^^^^^^^^^^ error[parallel-loop-shape]
static void both(IntArray a) { for (@Parallel int i = 1; i < a.getSize(); i += 2) a.set(i, i); }
//                             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[parallel-start-and-step]
static void slow(IntArray a) { for (@Parallel int i = 1; i < a.getSize(); i *= 2) a.set(i, i); }
//                             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ advice[parallel-loop-shape]
"#,
    );
}

#[test]
fn a_start_that_the_caller_makes_constant_is_fine() {
    check(
        r#"
static void fill(IntArray a, int from) { for (@Parallel int i = from; i < a.getSize(); i++) a.set(i, i); }
static void k(IntArray a) { fill(a, 4); }
TaskGraph graph(IntArray a) { return new TaskGraph("g").task("t", K::k, a); }
"#,
    );
}

#[test]
fn a_fourth_parallel_loop_counts_through_helpers() {
    check(
        r#"
static void plane(IntArray a, int base) {
    for (@Parallel int y = 0; y < 4; y++)
        for (@Parallel int x = 0; x < 4; x++) a.set(base + y * 4 + x, x);
     // ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[parallel-loop-count]
}
static void k(IntArray a) {
    for (@Parallel int w = 0; w < 4; w++) for (@Parallel int z = 0; z < 4; z++) plane(a, (w * 4 + z) * 16);
}
"#,
    );
}

#[test]
fn leaving_a_parallel_loop() {
    check(
        r#"
static void k(IntArray a, int n) {
    for (@Parallel int i = 0; i < a.getSize(); i++) {
        if (i >= n) return;
        if (a.get(i) == 7) continue;
        if (a.get(i) == 9) break;
        //                 ^^^^^^ warning[parallel-exit]
        a.set(i, 1);
    }
}
"#,
    );
}

#[test]
fn reductions() {
    check(
        r#"
static float square(float x) { return x * x; }
static void fine(FloatArray in, @Reduce FloatArray out) {
    for (@Parallel int i = 0; i < in.getSize(); i++) { float term = square(in.get(i)); out.set(0, term + out.get(0)); }
}
static void plain(int[] in, @Reduce int[] out) { for (@Parallel int i = 0; i < in.length; i++) out[0] += in[i]; }
static void sometimes(IntArray in, @Reduce IntArray out) {
    for (@Parallel int i = 0; i < in.getSize(); i++) if (in.get(i) > 0) out.set(0, out.get(0) + in.get(i));
    //                                                                  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[reduction-update]
}
static void operator(IntArray in, @Reduce IntArray out) {
    for (@Parallel int i = 0; i < in.getSize(); i++) out.set(0, out.get(0) ^ in.get(i));
    //                                                          ^^^^^^^^^^^^^^^^^^^^^^ error[reduction-term]
}
static void cast(IntArray in, @Reduce FloatArray out) {
    for (@Parallel int i = 0; i < in.getSize(); i++) out.set(0, out.get(0) + in.get(i));
    //                                                          ^^^^^^^^^^^^^^^^^^^^^^ error[reduction-term]
}
static void bound(IntArray in, @Reduce IntArray out, int n) {
    for (@Parallel int i = 0; i < n; i++) out.set(0, out.get(0) + in.get(i));
    //                            ^ error[reduction-bound]
}
"#,
    );
}
