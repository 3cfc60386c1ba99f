use crate::fixture::{check, check_fix};

#[test]
fn limits_on_parameters_hold_for_tasks_and_not_for_helpers() {
    check(
        r#"
static class Options { String title; int scale; }
static void helper(KernelContext context, IntArray a, boolean signed) { a.set(context.globalIdx, signed ? -1 : 1); }
static void k(KernelContext context, IntArray constant, boolean on, Options options, Integer boxed) {
//                                            ^^^^^^^^ error[reserved-name]
//                                                              ^^ error[parameter-type]
//                                                                          ^^^^^^^ error[parameter-type]
    helper(context, constant, on);
}
"#,
    );
}

#[test]
fn a_task_returns_nothing_and_avoids_reserved_names() {
    check(
        r#"
static int count(IntArray a) { return a.getSize(); }
//     ^^^ error[non-void-task]
static void kernel(IntArray a) { a.set(0, 1); }
//          ^^^^^^ error[reserved-name]
static void rotate(IntArray a) { a.set(0, dot(2, 3)); }
//          ^^^^^^ warning[reserved-name]
static int dot(int a, int b) { return a * b; }
TaskGraph graph(IntArray a) { return new TaskGraph("g").task("a", K::count, a).task("b", K::kernel, a).task("c", K::rotate, a); }
"#,
    );
}

#[test]
fn fields_of_the_receiver() {
    check(
        r#"
final IntArray fixed = new IntArray(8);
IntArray loose = new IntArray(8);
int scale = 2, scratch;
void k() {
    for (@Parallel int i = 0; i < fixed.getSize(); i++) {
        scratch = loose.get(i);
     // ^^^^^^^ error[argument-field]
        //        ^^^^^ error[argument-field]
        fixed.set(i, scratch * scale);
    }
}
"#,
    );
}

#[test]
fn a_reserved_name_is_renamed_with_its_uses_in_every_file() {
    check_fix(
        r#"
// file: A.java, imports: tornado
class A { static void kernel(IntArray signed) { signed.set(0, 1); } }
// file: B.java, imports: tornado
class B { TaskGraph g(IntArray kernel) { A.kernel(kernel); return new TaskGraph("g").task("t", A::kernel, kernel); } }"#,
        r#"
// file: A.java, imports: tornado
class A { static void kernelTask(IntArray signedArg) { signedArg.set(0, 1); } }
// file: B.java, imports: tornado
class B { TaskGraph g(IntArray kernel) { A.kernelTask(kernel); return new TaskGraph("g").task("t", A::kernelTask, kernel); } }"#,
    );
}

#[test]
fn a_rename_reaches_a_use_through_a_subclass() {
    let files = |name: &str| {
        format!(
            r#"
// file: Base.java, imports: tornado
class Base {{ static void {name}(IntArray a) {{ a.set(0, 1); }} }}
// file: Sub.java
class Sub extends Base {{}}
// file: User.java, imports: tornado
class User {{ TaskGraph g(IntArray a) {{ return new TaskGraph("g").task("t", Sub::{name}, a); }} }}"#
        )
    };
    check_fix(&files("kernel"), &files("kernelTask"));
}

#[test]
fn a_fault_in_a_kernel_that_is_left_out_of_its_class_s_tasks_is_a_warning() {
    check(
        r#"
static void used(KernelContext c, float[] a) { a[c.globalIdx] = a[c.globalIdx] % 2f; }
//                                                              ^^^^^^^^^^^^^^^^^^^ error[float-remainder]
static void spare(KernelContext c, float[] a) { a[c.globalIdx] = a[c.globalIdx] % 2f; }
//                                                               ^^^^^^^^^^^^^^^^^^^ warning[float-remainder]
TaskGraph graph(float[] a) { return new TaskGraph("g").transferToDevice(0, a).task("t", K::used, new KernelContext(), a); }
"#,
    );
}
