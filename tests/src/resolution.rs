//! Finding kernels, and resolving the names in them.

use crate::fixture::{check, workspace};

fn kernels(fixture: &str) -> Vec<String> {
    let kernels = workspace(fixture).kernels().unwrap();
    kernels.iter().map(|it| format!("{}{} x{}", it.name, it.signature, it.tasks.len())).collect()
}

#[test]
fn tasks_name_kernels_in_every_way() {
    let found = kernels(
        r#"
// file: lib/Ops.java, imports: tornado
package lib;
public class Ops {
    public static void add(IntArray a) {}
    public static void add(FloatArray a) {}
    public static void add(DoubleArray a) {}
    public static void reflected(IntArray a) {}
    public static void held(IntArray a) {}
    public static void forwarded(IntArray a, int n) {}
    public static void old(int[] a) {}
    public static class Inner { public void bound(IntArray a) {} }
}
// file: app/Main.java, imports: tornado
package app;
import lib.*;
import uk.ac.manchester.tornado.api.common.TornadoFunctions.Task1;
class Main {
    record Buffers(FloatArray floats) {}
    void build(IntArray ints, Buffers buffers, Ops.Inner inner, java.util.List<TaskGraph> graphs) throws Exception {
        var graph = new TaskGraph("g").task("a", Ops::add, ints).task("b", lib.Ops::add, buffers.floats());
        graphs.get(0).task("c", Ops::add, ints);
        graph.task("d", inner::bound, ints).task("e", Ops.class.getMethod("reflected", IntArray.class), ints);
        Task1<IntArray> code = Ops::held;
        graph.task("f", code, ints).task("g", a -> Ops.forwarded(a, 3), ints).task("h", a -> { a.set(0, 1); a.set(1, 1); }, ints);
        new TaskSchedule("s").streamIn(ints).task("i", Ops::old, new int[1]);
    }
}
"#,
    );
    assert_eq!(
        found,
        [
            "app.Main.lambda$build$1(IntArray) x1",
            "lib.Ops.add(IntArray) x2",
            "lib.Ops.add(FloatArray) x1",
            "lib.Ops.reflected(IntArray) x1",
            "lib.Ops.held(IntArray) x1",
            "lib.Ops.forwarded(IntArray) x1",
            "lib.Ops.old(int[]) x1",
            "lib.Ops.Inner.bound(IntArray) x1",
        ]
    );
}

#[test]
fn markers_count_by_symbol_and_helpers_and_host_code_are_not_kernels() {
    let found = kernels(
        r#"
// file: A.java, imports: tornado
import uk.ac.manchester.tornado.api.tile.TileContext;
class A {
    KernelContext kept;
    static void loop(IntArray a) { for (@uk.ac.manchester.tornado.api.annotations.Parallel int i = 0; i < 9; i++) a.set(i, i); }
    static void tiles(TileContext context, IntArray a) {}
    static void groups(KernelContext context, IntArray a) { a.set(id(context), 1); }
    static int id(KernelContext context) { return context.globalIdx; }
    void keep(KernelContext context) { kept = context; }
}
// file: B.java
class B {
    @interface Parallel {}
    static class KernelContext {}
    static class Pool { void task(String id, Runnable code) {} }
    static void loop(KernelContext context) { for (@Parallel int i = 0; i < 9; i++) new Pool().task("t", B::idle); }
    static void idle() {}
}
"#,
    );
    assert_eq!(
        found,
        ["A.loop(IntArray) x0", "A.tiles(TileContext, IntArray) x0", "A.groups(KernelContext, IntArray) x0"]
    );
}

#[test]
fn names_resolve_through_imports_inheritance_and_overloads() {
    check(
        r#"
// file: a/Base.java
package a;
public class Base {
    public interface Limits { int STEP = 1 + 1; }
    protected static float wrap(float x) { return x % 3; }
    //                                            ^^^^^ error[float-remainder]
    protected static int wrap(int x) { return x % 3; }
    protected static double wrap(double x) { return x % 3; }
}
// file: a/Math.java
package a;
public class Math { public static float floor(float x) { return (int) x; } }
// file: b/K.java, imports: tornado
package b;
import a.Math;
import static a.Base.Limits.STEP;
import static java.lang.Math.*;
class K extends a.Base {
    static void k(FloatArray data) {
        for (@Parallel int i = 1; i < data.getSize(); i += STEP) {
     // ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[parallel-start-and-step]
            var x = data.get(i);
            data.set(i, wrap(x) + wrap(i) + Math.floor(x) + abs(x) + abs(i - 9));
            //                                                       ^^^ error[math-method]
        }
    }
}
"#,
    );
}

#[test]
fn what_cannot_be_resolved_is_counted_and_raises_nothing() {
    let report = workspace(
        r#"
static void k(FloatArray a) {
    for (@Parallel int i = Config.START; i < a.getSize(); i++) a.set(i, Math.abs(Library.noise(i)));
}"#,
    )
    .check()
    .unwrap();
    assert_eq!(report.findings, []);
    let labels: Vec<&str> = report.unresolved.iter().map(|it| it.label.as_str()).collect();
    assert_eq!(labels, ["`Config.START`", "`abs`", "`Library`", "`noise`"]);
}

#[test]
fn half_typed_code_is_analysed_around_the_break() {
    check(
        r#"
    static void unclosed(KernelContext c, FloatArray a) {
        a.set(0, a.get(1) % 2);
        //       ^^^^^^^^^^^^ error[float-remainder]
        if (c.globalIdx > 0) {
    }

    static void unfinished(KernelContext c, FloatArray a) {
        float x = a.get(c.globalIdx) + ;
        a.set(0, a.get(1) % 2);
        //       ^^^^^^^^^^^^ error[float-remainder]
    }

    static void quoted(KernelContext c, FloatArray a) {
        a.set(0, a.get(1) % 2);
        //       ^^^^^^^^^^^^ error[float-remainder]
        Debug.printf("unfinished {
    }

    static void whole(KernelContext c, FloatArray a) { a.set(0, a.get(1) % 2); }
    //                                                          ^^^^^^^^^^^^ error[float-remainder]
"#,
    );
}
