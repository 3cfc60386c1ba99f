//! Faults and near misses as they occur in programs of several files, and kinds that `corpus/applications` lacks.

use crate::fixture::check;

#[test]
fn a_fault_is_found_through_imports_and_inheritance() {
    check(
        r#"
// file: app/Meter.java, imports: tornado
package app;
import static units.Loudness.*;
class Meter {
    static void measure(DoubleArray in, DoubleArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) out.set(i, decibels(floor(in.get(i))));
    }
}
// file: units/Loudness.java
package units;
public class Loudness extends Scale {
    public static double floor(double power) { return Math.max(power, 1e-9); }
    public static String floor(String label) { return label.toLowerCase(); }
}
// file: units/Scale.java
package units;
public abstract class Scale {
    public static double decibels(double power) { return 10 * Math.log10(power); }
    //                                                             ^^^^^ error[math-method]
}
"#,
    );
}

#[test]
fn the_only_implementation_of_an_abstract_method_is_followed() {
    check(
        r#"
// file: Job.java, imports: tornado
abstract class Job {
    abstract int shape(int value);
    void run(IntArray a) { for (@Parallel int i = 0; i < a.getSize(); i++) a.set(i, shape(a.get(i))); }
}
// file: Magnitude.java
class Magnitude extends Job {
    int shape(int value) { return Math.abs(value); }
    //                                 ^^^ error[math-method]
}
"#,
    );
}

#[test]
fn an_override_is_reported_only_if_a_task_passes_it() {
    check(
        r#"
// file: Pricing.java, imports: tornado
class Pricing {
    static void flat(IntArray a, Curve curve) { a.set(0, curve.at(a.get(0))); }
    static void steep(IntArray a, Curve curve) { a.set(0, curve.at(a.get(0))); }
    //                                                          ^^ warning[virtual-call]
    static void add(TaskGraph graph, IntArray a) {
        Curve steep = new Steep();
        graph.task("flat", Pricing::flat, a, new Curve()).task("steep", Pricing::steep, a, steep);
    }
}
// file: Curve.java
class Curve { int at(int t) { return t; } }
class Steep extends Curve { int at(int t) { return 2 * t; } }
"#,
    );
}

#[test]
fn a_static_flag_is_presumed_to_keep_its_initial_value() {
    check(
        r#"
// file: Filter.java, imports: tornado
class Filter {
    static void run(IntArray a) {
        for (@Parallel int i = 0; i < a.getSize(); i++) {
            if (Settings.tracing) System.out.println(i);
            if (Settings.level > 1 && a.get(i) < 0) a.set(i, Math.abs(a.get(i)));
            //                                                    ^^^ warning[math-method]
            if (Settings.MODE == Settings.Mode.EXACT) a.set(i, Math.round(a.get(i) / 3f));
        }
    }
}
// file: Settings.java
class Settings {
    enum Mode { FAST, EXACT }
    static final Mode MODE = Mode.FAST;
    static boolean tracing = Boolean.getBoolean("trace");
    static int level = Integer.getInteger("level", 2);
}
"#,
    );
}

#[test]
fn a_generator_outgrows_its_small_seed() {
    check(
        r#"
// file: Paths.java, imports: tornado
class Paths {
    static void walk(IntArray out) {
        for (@Parallel int i = 0; i < out.getSize(); i++) {
            Xorshift random = new Xorshift(i + 1);
            int packed = 0;
            for (int step = 0; step < 100; step++) out.set(i, out.get(i) + (random.next() & 7));
            for (int k = 0; k < 3; k++) packed = packed << 8 | out.get(k) & 0xFF;
            out.set(out.get(i) >>> 5, packed >>> 6);
        }
    }
}
// file: Xorshift.java
class Xorshift {
    private int x;
    Xorshift(int seed) { x = seed; }
    int next() {
        x ^= x << 13;
        x ^= x >>> 17;
        //   ^^^^^^^^ warning[unsigned-shift]
        return x ^= x << 5;
    }
}
"#,
    );
}

#[test]
fn a_helper_is_still_checked_after_many_different_calls() {
    let calls: String = (1..30).map(|count| format!("x = mix(x + k, {count});")).collect();
    check(&format!(
        r#"
static int mix(int x, int n) {{ return x * n + Math.abs(x); }}
//                                                 ^^^ error[math-method]
static void hash(IntArray a) {{
    for (@Parallel int i = 0; i < a.getSize(); i++) {{
        int x = i;
        for (int k = 0; k < a.get(i); k++) {{ {calls} }}
        a.set(i, x);
    }}
}}
"#
    ));
}

#[test]
fn a_copy_that_the_next_trip_never_reads_is_right() {
    check(
        r#"
static void roots(DoubleArray a) {
    for (@Parallel int i = 0; i < a.getSize(); i++) {
        double x = a.get(i), old;
        do { old = x; x = (x + a.get(i) / x) / 2; } while (Math.abs(x - old) > 1e-9);
        a.set(i, x + old);
    }
}
"#,
    );
}

#[test]
fn a_helper_that_branches_in_a_loop_test_is_reported() {
    check(
        r#"
static boolean inside(int v) { return v > 0 && v < 300; }
static int lesser(int a, int b) { if (a < b) return a; return b; }
static void march(IntArray a) {
    for (@Parallel int i = 0; i < a.getSize(); i++) {
        int v = a.get(i);
        while (inside(v)) v += 13;
        //     ^^^^^^^^^ warning[loop-condition]
        for (int k = 0; k < lesser(a.get(i), 40); k++) v += a.get(k);
        a.set(i, v);
    }
}
"#,
    );
}

#[test]
fn a_reduction_is_followed_through_assignments() {
    check(
        r#"
static void squares(FloatArray in, @Reduce FloatArray out) {
    for (@Parallel int i = 0; i < in.getSize(); i++) {
        float d = in.get(i) - 5;
        d *= d;
        if (i < in.getSize()) out.set(0, out.get(0) + d);
    }
}
static void debit(IntArray in, @Reduce IntArray out) {
    for (@Parallel int i = 0; i < in.getSize(); i++) {
        int left = out.get(0);
        left -= in.get(i);
        out.set(0, left);
        //         ^^^^ error[reduction-term]
    }
}
"#,
    );
}

#[test]
fn a_kernel_chosen_by_a_conditional_is_a_task_although_the_host_calls_it() {
    check(
        r#"
static void negate(IntArray a, int signed) { for (@Parallel int i = 0; i < 8; i++) a.set(i, -signed); }
//                                 ^^^^^^ error[reserved-name]
static void clear(IntArray a, int value) { for (@Parallel int i = 0; i < 8; i++) a.set(i, value); }
static void add(TaskGraph graph, IntArray a, boolean flips) {
    graph.task("t", flips ? K::negate : K::clear, a, 1);
    negate(a, 1);
}
"#,
    );
}

#[test]
fn a_half_typed_case_or_term_raises_nothing() {
    check(
        r#"
static void decode(IntArray a) {
    for (@Parallel int i = 0; i < a.getSize(); i++) {
        int r = switch (a.get(i) % 3) {
            case 0 -
            case 1 -> 3;
            case 2 -> 7;
            default -> 0;
        };
        a.set(i, r);
    }
}
static void total(FloatArray in, @Reduce FloatArray out) {
    for (@Parallel int i = 0; i < in.getSize(); i++) {
        float term = loss(
        out.set(0, term + out.get(0));
    }
}
"#,
    );
}
