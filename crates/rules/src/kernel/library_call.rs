//! Calls into the JDK other than its numeric methods and strings.

use stormglass_semantics::ir::{Expr, ExprKind};
use stormglass_semantics::{Class, Invocation, Origin, TypeKind};

use crate::Diagnostic;
use crate::context::Context;
use crate::flow::Object;

declare_rule! {
    /// Device code uses a part of the JDK that cannot run on a device: printing, clocks, threads, files, collections,
    /// streams, big numbers, shared random generators and the like.
    ///
    /// # Why
    /// TornadoVM inlines a library method's bytecode. These methods allocate, throw or end in native code, so the
    /// kernel is refused with an error from deep inside the JDK, even if the call never runs. Small pure methods work,
    /// such as `Arrays.fill(array, value)` and those of a `Random` that the kernel creates with a seed.
    ///
    /// # How to fix
    /// Do that work on the host and pass the numbers in native arrays. Print with `Debug.printf`.
    LIBRARY_CALL { name: "library-call", level: Error, applies: Unsupported("TC-E1003"), on_expr: check }
}

const ON_THE_HOST: &str = "do this on the host, and pass the numbers in a native array";
const RANDOM: &str = "fill an array with random numbers on the host, or use `new Random(seed)` inside the kernel";

fn check(cx: &Context<'_>, expr: &Expr) -> Option<Diagnostic> {
    let (class, call) = cx.call(expr).filter(|(class, _)| class.origin == Origin::Jdk)?;
    let receiver = call.receiver.map(|receiver| cx.value(receiver));
    let made_here = receiver.as_ref().and_then(|it| it.objects.iter().find(|it| it.is_allocated()).copied());
    let is_record =
        call.receiver.and_then(|it| it.ty.class()).is_some_and(|it| cx.program.class(it).kind == TypeKind::Record);
    let (help, is_certain) = advice(class, &call, made_here.is_some(), is_record)?;
    // One finding at the `new` is enough for an object that cannot exist at all.
    if let Some(Object::Allocated(_, ty)) = made_here
        && ty.class().is_some_and(|it| cx.program.class(it).origin == Origin::Jdk)
        && !matches!(&*class.simple_name, "Random" | "AtomicInteger")
    {
        return None;
    }
    let what = match call.name {
        "new" => format!("new {}", class.simple_name),
        _ if matches!(expr.kind, ExprKind::Unresolved(_)) && call.name_span == expr.span => {
            format!("a loop over a {}", class.simple_name)
        }
        name => format!(
            "{}.{name}",
            call.receiver
                .filter(|_| class.simple_name == "PrintStream")
                .map_or(class.simple_name.to_string(), |it| cx.quote(it.span))
        ),
    };
    let diagnostic = Diagnostic::new(call.name_span, format!("`{what}` cannot run on the device"))
        .why("its code in the JDK allocates, throws or is native, and TornadoVM has no replacement for it")
        .help(help);
    Some(diagnostic.error_if(is_certain).while_sketching().covering())
}

/// What to do instead, and whether calls of this kind were seen to fail. `None` if it works, or may well work.
fn advice(class: &Class, call: &Invocation<'_>, is_made_here: bool, is_record: bool) -> Option<(&'static str, bool)> {
    let count = call.arguments().count();
    let help = match (&*class.simple_name, call.name) {
        ("PrintStream" | "PrintWriter", _) => "print with `Debug.printf`",
        ("System", "arraycopy") | ("Arrays", "copyOf" | "copyOfRange") | ("Object", "clone") => {
            "copy the elements in a loop"
        }
        ("System", _) => "ask the system on the host, and pass the answer to the task",
        ("Arrays", "fill") if count == 2 => return None,
        ("Arrays", "hashCode") => return None,
        ("Arrays", _) | ("Objects", "hash") => "write this as a loop over the elements",
        ("Math" | "StrictMath", "random") | ("ThreadLocalRandom" | "SplittableRandom" | "SecureRandom", _) => RANDOM,
        ("Random", "new") if count == 0 => RANDOM,
        ("Random", name) if name == "nextGaussian" || !(is_made_here || name == "new") => RANDOM,
        ("Character", name)
            if name.starts_with("to")
                || matches!(name, "digit" | "getNumericValue" | "forDigit")
                || (name.starts_with("is") && !name.contains("Surrogate")) =>
        {
            "compare the character with the ranges that you need"
        }
        ("AtomicInteger", "addAndGet" | "getAndAdd" | "set" | "compareAndSet") | ("AtomicLong", _) => {
            "use `KernelContext.atomicAdd` on an array"
        }
        ("Object", "hashCode") if is_made_here => "combine the fields yourself",
        ("Object", "equals") if is_record => "compare the components yourself",
        ("Integer" | "Long" | "Float" | "Double", "compareTo") => "compare the numbers with `<` and `>`",
        ("Thread" | "Runtime" | "BigDecimal" | "BigInteger" | "BitSet" | "ArrayList" | "HashMap" | "IntStream", _) => {
            ON_THE_HOST
        }
        ("Random" | "AtomicInteger" | "Objects" | "Optional", _) | ("List", "of") => return None,
        // `List.of(a, b).get(0)` works, and a list from anywhere else is reported where it comes from.
        ("List" | "Collection" | "Iterable", _) => return None,
        _ => {
            let package = class.package();
            let is_heavy =
                ["java.util", "java.io", "java.nio", "java.net", "java.time", "java.text", "java.lang.reflect"];
            let is_heavy = is_heavy.iter().any(|it| package.starts_with(it)) && package != "java.util.function";
            return is_heavy.then_some((ON_THE_HOST, call.name == "new" || package == "java.util.stream"));
        }
    };
    Some((help, true))
}
