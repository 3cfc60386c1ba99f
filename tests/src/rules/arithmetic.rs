use crate::fixture::{check, check_fix};

#[test]
fn float_remainder_is_refused_unless_it_is_folded() {
    check(
        r#"
static void k(FloatArray a, float period) {
    for (@Parallel int i = 0; i < a.getSize(); i++) {
        float x = a.get(i) % period;
        //        ^^^^^^^^^^^^^^^^^ error[float-remainder]
        a.set(i, x + i % 7 + 5f % 2f);
    }
}
"#,
    );
}

#[test]
fn float_remainder_is_spelled_out() {
    check_fix(
        "static void k(KernelContext c, FloatArray a, float p) { float x = a.get(c.globalIdx); x %= p; a.set(c.globalIdx, 2 * (x + 1) % p + 1); }",
        "static void k(KernelContext c, FloatArray a, float p) { float x = a.get(c.globalIdx); x -= p * (long) (x / p); a.set(c.globalIdx, ((2 * (x + 1)) - p * (long) ((2 * (x + 1)) / p)) + 1); }",
    );
}
