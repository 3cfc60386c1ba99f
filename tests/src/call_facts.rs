//! What call sites and kernel bodies say about a kernel's parameters.

use stormglass_graphs::{Amount, CallFacts, Effects};
use stormglass_semantics::ir::BinaryOp;
use stormglass_semantics::{Constant, File, Program};

use crate::fixture::files;

fn program(fixture: &str) -> Program {
    let mut program = Program::default();
    files(fixture).into_iter().for_each(|(path, text)| program.set_file(File::new(path, text)));
    program
}

fn facts(program: &Program) -> Vec<CallFacts> {
    CallFacts::of(program, &program.tasks()[0])
}

const N: Amount = Amount::Unknown(0);

fn times_n(factor: Amount) -> Amount {
    Amount::Binary(BinaryOp::Mul, Box::new(factor), Box::new(N))
}

const RUNNER: &str = r#"
// file: Runner.java, imports: tornado
class Runner {
    static void k(KernelContext c, FloatArray a, FloatArray b, FloatArray out, int n, float scale) {}
    static void run(int n) {
        FloatArray a = new FloatArray(n * n), out = new FloatArray(2 * n);
        a.init(1f);
        var graph = new TaskGraph("g").task("t", Runner::k, new KernelContext(), a, a, out, n, 0.5f);
        var grid = new WorkerGrid2D(n, out.getSize());
        grid.setLocalWork(4, 8, 1);
        new TornadoExecutionPlan(graph.snapshot()).withGridScheduler(new GridScheduler("g.t", grid)).execute();
    }
}"#;

#[test]
fn sizes_are_related_where_they_are_not_known() {
    let [CallFacts { arguments, grid: Some(grid) }] = &facts(&program(RUNNER))[..] else { panic!() };
    assert_eq!((&arguments[1].shape, arguments[1].is_filled), (&vec![times_n(N)], Some(true)));
    assert_eq!(arguments[2].same_as, Some(1));
    assert_eq!((&arguments[3].shape, arguments[3].is_filled), (&vec![times_n(Amount::Number(2))], Some(false)));
    assert_eq!(arguments[4].amount, Some(N));
    assert_eq!(arguments[5].constant, Some(Constant::Float(0.5)));
    assert_eq!(grid.global, [N, times_n(Amount::Number(2))]);
    assert_eq!(grid.local, Some(vec![Amount::Number(4), Amount::Number(8)]));
}

#[test]
fn each_caller_gives_its_own_numbers() {
    let caller = "\n// file: App.java\nclass App { void go() { Runner.run(16); Runner.run(32); Runner.run(16); } }";
    let all = facts(&program(&format!("{RUNNER}{caller}")));
    assert_eq!(all.iter().map(|it| it.arguments[1].shape[0].number()).collect::<Vec<_>>(), [Some(256), Some(1024)]);
}

#[test]
fn reads_and_writes_are_followed_through_helpers_and_aliases() {
    let program = program(
        r#"
static void put(FloatArray to, int i, float value) { to.set(i, value); }
static void k(KernelContext c, FloatArray in, FloatArray out, int[] both, IntArray counter, IntArray sized, IntArray given) {
    FloatArray target = out;
    put(target, c.globalIdx, in.get(sized.getSize()));
    both[0] += 1;
    c.atomicAdd(counter, 0, 1);
    Library.use(given);
}"#,
    );
    let effects = Effects::of(&program, &program.kernels()[0].entry);
    let letters = effects.parameters[1..].iter().map(|it| match (it.reads, it.writes, it.is_unknown) {
        (_, _, true) => "?",
        (true, true, _) => "rw",
        (true, false, _) => "r",
        (false, true, _) => "w",
        (false, false, _) => "-",
    });
    assert_eq!(letters.collect::<Vec<_>>(), ["r", "w", "rw", "rw", "-", "?"]);
}

#[test]
fn the_bytes_of_a_literal_have_its_length_if_each_letter_is_one_byte() {
    for (array, length) in [
        (r#""GATTACA".getBytes()"#, Amount::Number(7)),
        (r#""GATTACA".getBytes(java.nio.charset.StandardCharsets.US_ASCII)"#, Amount::Number(7)),
        (r#""GATTACA".getBytes(java.nio.charset.StandardCharsets.UTF_16)"#, N),
        (r#""café".getBytes()"#, N),
    ] {
        let fixture = format!(
            r#"static void k(ByteArray motif) {{}}
            static void run() {{ new TaskGraph("g").task("t", K::k, ByteArray.fromArray({array})); }}"#
        );
        assert_eq!(facts(&program(&fixture))[0].arguments[0].shape, [length], "{array}");
    }
}
