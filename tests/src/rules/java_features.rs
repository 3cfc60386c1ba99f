use crate::fixture::check;

#[test]
fn only_recursion_that_a_kernel_reaches_and_that_does_not_end_is_reported() {
    check(
        r#"
// file: Ratios.java, imports: tornado
class Ratios {
    static void reduce(IntArray a) {
        for (@Parallel int i = 0; i < a.getSize(); i++) a.set(i, Maths.gcd(a.get(i), 12) + Maths.power(i, 3));
    }
}
// file: Maths.java
class Maths {
    static int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }
    //                                                 ^^^ error[recursive-call]
    static int power(int x, int n) { return n == 0 ? 1 : x * power(x, n - 1); }
    static int hostOnly(int n) { return n < 2 ? 1 : n * hostOnly(n - 1); }
}
"#,
    );
}

#[test]
fn exceptions() {
    check(
        r#"
static final boolean CHECKS = false;
static int checked(int x, boolean strict) throws IllegalStateException {
    if (strict && x < 0) throw new IllegalStateException();
    return x;
}
static void k(IntArray a, int n) {
    if (n < 0) throw new IllegalArgumentException("n = " + n);
    //         ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[thrown-exception]
    for (@Parallel int i = 0; i < n; i++) {
        if (CHECKS) throw new IllegalStateException();
        assert i >= 0;
     // ^^^^^^^^^^^^^^ warning[assert-statement]
        try { a.set(i, 9 / checked(a.get(i), false)); } catch (ArithmeticException e) { e.printStackTrace(); }
        //                                              ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning[caught-exception]
    }
}
"#,
    );
}

#[test]
fn the_jdk_and_native_code() {
    check(
        r#"
static native int outside(int x);
static synchronized int locked(int x) { return x; }
static void k(IntArray a) {
    for (@Parallel int i = 0; i < a.getSize(); i++) {
        System.out.println("at " + i);
        //         ^^^^^^^ error[library-call]
        java.util.List<Integer> list = new java.util.ArrayList<>();
        //                             ^^^^^^^^^^^^^^^^^^^^^^^^^ error[library-call]
        list.add(i);
        int[] scratch = new int[4];
        java.util.Arrays.fill(scratch, new java.util.Random(i).nextInt(9));
        String label = "v" + i;
        //             ^^^^^^^ error[string-operation]
        java.util.function.IntSupplier one = () -> 1;
        //                                   ^^^^^^^ error[lambda-in-kernel]
        synchronized (a) { a.set(i, outside(i) + locked(i) + "abc".length()); }
     // ^^^^^^^^^^^^ error[synchronized-code]
        //                          ^^^^^^^ error[native-call]
        //                                       ^^^^^^ error[synchronized-code]
        switch (label) { case "v1" -> a.set(i, 1); default -> a.set(i, 2); }
     // ^^^^^^ error[object-switch]
    }
}
"#,
    );
}

#[test]
fn objects_are_fine_until_they_need_a_heap_or_a_method_table() {
    check(
        r#"
static class Shape { int size; Shape(int size) { this.size = size; } int area() { return size; } }
static class Square extends Shape { Square(int size) { super(size); } @Override int area() { return size * size; } }
static void k(IntArray a) {
    for (@Parallel int i = 0; i < a.getSize(); i++) {
        Shape known = new Square(i);
        Shape either = a.get(i) > 0 ? new Shape(1) : new Square(2);
        Shape maybe = null;
        if (a.get(i) > 9) maybe = new Shape(3);
        //                        ^^^^^^^^^^^^ error[escaping-object]
        a.set(i, known.area() + either.area() + (maybe == null ? 0 : maybe.size));
        //                             ^^^^ error[virtual-call]
    }
}
"#,
    );
}

#[test]
fn static_numbers_are_compiled_in_and_static_contents_are_not() {
    check(
        r#"
static final int[] TABLE = {2, 3, 5};
static int factor = 2, last;
static int pick(int[] from, int at) { return from[at]; }
//                                           ^^^^^^^^ error[static-table]
static void k(IntArray a) {
    for (@Parallel int i = 0; i < a.getSize(); i++) {
        last = i;
     // ^^^^ error[static-write]
        a.set(i, pick(TABLE, i % TABLE.length) * factor);
    }
}
"#,
    );
}

#[test]
fn arrays_need_a_length_and_an_identity_that_the_compiler_knows() {
    check(
        r#"
static float[] scratch(int length) { return new float[length]; }
static void k(KernelContext context, FloatArray a, FloatArray b, int width) {
    int i = context.globalIdx;
    float[] fixed = scratch(width * 2), tile = context.allocateFloatLocalArray(a.getSize() / 4);
    float[] varying = new float[i + 1];
    //                ^^^^^^^^^^^^^^^^ error[dynamic-array-size]
    float[] group = context.allocateFloatLocalArray(context.localGroupSizeX);
    //                                              ^^^^^^^^^^^^^^^^^^^^^^^ error[local-array-size]
    int[][] grid = new int[2][2];
    //             ^^^^^^^^^^^^^ error[array-element-type]
    FloatArray made = new FloatArray(4);
    //                ^^^^^^^^^^^^^^ error[host-only-api]
    FloatArray chosen = i > 3 ? a : b;
    //                  ^^^^^^^^^^^^^ error[chosen-array]
    chosen.set(i, fixed.length + tile.length);
    //                           ^^^^^^^^^^^ error[local-array-size]
}
"#,
    );
}

#[test]
fn vector_lanes() {
    check(
        r#"
static void k(FloatArray a) {
    for (@Parallel int i = 0; i < a.getSize(); i++) {
        Float4 v = new Float4(a.get(i), 1, 2, 3);
        float sum = v.get(i & 3);
        //                ^^^^^ error[vector-lane]
        for (int lane = 0; lane < 4; lane++) sum += v.get(lane);
        if (sum > 0) v.setY(sum);
        //             ^^^^ warning[vector-lane]
        a.set(i, v.getY());
    }
}
"#,
    );
}

#[test]
fn a_flag_that_may_be_off_makes_a_fault_less_certain() {
    check(
        r#"
static final boolean DEBUG = Boolean.getBoolean("debug");
static void k(FloatArray a, int mode) {
    for (@Parallel int i = 0; i < a.getSize(); i++) {
        if (DEBUG) System.out.println(i);
        //                    ^^^^^^^ advice[library-call]
        if (mode == 1) a.set(i, a.get(i) % 2f);
        //                      ^^^^^^^^^^^^^ warning[float-remainder]
    }
}
"#,
    );
}
