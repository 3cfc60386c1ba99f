//! A generated kernel, and the program that runs it on the device and in Java.

use std::collections::BTreeSet;

use crate::grammar::Tree;

/// The type and name of each argument that a kernel may use, and the value of a scalar or of the element `i`.
const ARGUMENTS: [(&str, &str, &str); 15] = [
    ("int", "width", "5"),
    ("IntArray", "counts", "random.nextInt(20)"),
    ("IntArray", "levels", "random.nextInt(601) - 300"),
    ("ByteArray", "pixels", "(byte) random.nextInt(256)"),
    ("ShortArray", "samples", "(short) (random.nextInt(20001) - 10000)"),
    ("CharArray", "text", "(char) random.nextInt(32, 127)"),
    ("byte[]", "plain", "(byte) random.nextInt(256)"),
    ("FloatArray", "weights", "(random.nextInt(65) - 32) / 4f"),
    ("LongArray", "stamps", "random.nextLong(1L << 40)"),
    ("DoubleArray", "prices", "random.nextInt(800) / 8.0"),
    ("IntArray", "out", "-77"),
    ("IntArray", "total", "0"),
    ("FloatArray", "real", "-77"),
    ("LongArray", "wide", "-77"),
    ("ByteArray", "bytes", "(byte) -77"),
];
const OUTPUTS: usize = 5;

/// A local other than `acc`.
struct Local {
    name: &'static str,
    /// Each statement that changes it holds this.
    change: &'static str,
    /// For code that changes it, and for code that only reads it. The grammar declares those that have none.
    declarations: Option<[&'static str; 2]>,
    /// Makes the result depend on it.
    usage: &'static str,
}

const TABLE: &str = "int[] table = { 3, 1, 4, 1, 5, 9, 2, 6 };";
const LOCALS: [Local; 6] = [
    Local { name: "a", change: "a = b;", declarations: None, usage: "acc ^= a;" },
    Local { name: "b", change: "\nb = ", declarations: None, usage: "acc += 3 * b;" },
    Local { name: "table", change: "] += ", declarations: Some([TABLE, TABLE]), usage: "acc += table[i & 7];" },
    Local {
        name: "sum",
        change: "sum += ",
        declarations: Some(["float sum = 0f;", "float sum = weights.get(255 - i);"]),
        usage: "acc += (int) sum;",
    },
    Local { name: "hash", change: "hash = ", declarations: Some(["long hash = 17;"; 2]), usage: "acc ^= (int) hash;" },
    Local {
        name: "found",
        change: "found = ",
        declarations: Some(["boolean found = false;", "boolean found = counts.get(i) > 9;"]),
        usage: "acc += found ? 1 : 0;",
    },
];

const ROWS: &str =
    "for (@Parallel int y = 0; y < 16; y++) {\nfor (@Parallel int x = 0; x < 16; x++) {\nint i = y * 16 + x;";

/// How a thread gets its index `i`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Style {
    Loop,
    Rows,
    Context,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kernel {
    pub name: String,
    style: Style,
    body: Tree,
    helper: Tree,
}

impl Kernel {
    pub fn new(seed: u64) -> Kernel {
        let rng = &mut fastrand::Rng::with_seed(seed);
        // In a JVM that has run a reduction, all private arrays are shared, so the result would be another's fault.
        let is_fair = |(body, helper): &(Tree, Tree)| {
            !uses(&body.java(), "total") || !uses(&(body.java() + &helper.java()), "table")
        };
        let mut trees = std::iter::repeat_with(|| (Tree::random("kernel", rng), Tree::random("helper", rng)));
        let (body, helper) = trees.find(is_fair).expect("they never end");
        let style = match rng.u8(..8) {
            _ if uses(&body.java(), "total") => Style::Loop,
            0 | 1 => Style::Context,
            2 => Style::Rows,
            _ => Style::Loop,
        };
        Kernel { name: format!("Hunt{seed}"), style, body, helper }
    }

    pub fn is_reduction(&self) -> bool {
        uses(&self.body.java(), "total")
    }

    pub fn smaller(&self) -> Vec<Kernel> {
        let bodies = self.body.smaller().into_iter().map(|body| Kernel { body, ..self.clone() });
        let helpers = self.helper.smaller().into_iter().map(|helper| Kernel { helper, ..self.clone() });
        let plain = (self.style != Style::Loop).then(|| Kernel { style: Style::Loop, ..self.clone() });
        bodies.chain(helpers).chain(plain).collect()
    }

    pub fn features(&self) -> BTreeSet<&'static str> {
        let helper = if self.code().1.is_empty() { Vec::new() } else { self.helper.features() };
        let style = match self.style {
            Style::Loop => None,
            Style::Rows => Some("two parallel loops"),
            Style::Context => Some("KernelContext"),
        };
        self.body.features().into_iter().chain(helper).chain(style).collect()
    }

    /// The kernel's statements, and its helper's if it calls that.
    pub fn code(&self) -> (String, String) {
        let body = tidy(&self.body.java());
        let helper = if uses(&body, "helper") { tidy(&self.helper.java()) } else { String::new() };
        (body, helper)
    }

    /// A corpus case with the class `name`.
    pub fn program(&self, name: &str) -> String {
        let (body, helper) = self.code();
        let used_in = |code: &str| Vec::from_iter(ARGUMENTS.into_iter().filter(|(_, name, _)| uses(code, name)));
        let (all, passed) = (used_in(&format!("{body} {helper}")), used_in(&helper));
        let parameters =
            |list: &[(&str, &str, &str)]| String::from_iter(list.iter().map(|(ty, it, _)| format!(", {ty} {it}")));
        let names = |list: &[(&str, &str, &str)]| String::from_iter(list.iter().map(|(_, it, _)| format!(", {it}")));
        let body = body.replace(", @", &names(&passed));

        let outputs = &ARGUMENTS[ARGUMENTS.len() - OUTPUTS..];
        let (mut declarations, mut fills, mut buffers) = (String::new(), String::new(), Vec::new());
        for argument @ (ty, it, value) in &all {
            match *ty {
                _ if *it == "total" => declarations += "IntArray total = new IntArray(1);\n",
                "int" => declarations += &format!("int {it} = {value};\n"),
                "byte[]" => declarations += &format!("byte[] {it} = new byte[256];\n"),
                _ => declarations += &format!("{ty} {it} = new {ty}(256);\n"),
            }
            match *ty {
                _ if *it == "total" => {}
                "int" => continue,
                "byte[]" => fills += &format!("{it}[i] = {value};\n"),
                _ if outputs.contains(argument) => {
                    fills += &format!("{it}.set(i, {value});\nexpected.set(i, {value});\n")
                }
                _ => fills += &format!("{it}.set(i, {value});\n"),
            }
            buffers.push(*argument);
        }
        let (output_type, output, _) = all.iter().find(|it| outputs.contains(it)).expect("a kernel has an output");
        let has_context = self.style == Style::Context;
        let (header, footer) = match self.style {
            Style::Loop if self.is_reduction() => ("for (@Parallel int i = 0; i < 256; i++) {", "}"),
            Style::Loop => ("for (@Parallel int i = 0; i < $OUTPUT.getSize(); i++) {", "}"),
            Style::Rows => (ROWS, "}\n}"),
            Style::Context => ("int i = context.globalIdx;\nif (i < $OUTPUT.getSize()) {", "}"),
        };
        let helper = match helper.as_str() {
            "" => helper,
            _ => format!("static int helper(int i, int a, int b{}) {{\n{helper}\n}}\n\n", parameters(&passed)),
        };
        let holes = [
            ("$HELPER", helper.as_str()),
            ("$HEADER", header),
            ("$BODY", &body),
            ("$FOOTER", footer),
            ("$CONTEXT", if has_context { "KernelContext context, " } else { "" }),
            ("$NEW_CONTEXT", if has_context { "new KernelContext(), " } else { "" }),
            ("$HAS_GRID", &has_context.to_string()),
            ("$TASK_PARAMETERS", &parameters(&all)[2..].replace("IntArray total", "@Reduce IntArray total")),
            ("$PARAMETERS", &parameters(&all)[2..]),
            ("$ARGUMENTS", &names(&all)[2..]),
            ("$JAVA_ARGUMENTS", &(names(&all[..all.len() - 1]) + ", expected")[2..]),
            ("$BUFFERS", &names(&buffers)[2..]),
            ("$DECLARATIONS", &declarations),
            ("$FILLS", &fills),
            ("$OUTPUT_TYPE", output_type),
            ("$OUTPUT_SIZE", if self.is_reduction() { "1" } else { "256" }),
            ("$OUTPUT", output),
            ("$NAME", name),
        ];
        let text =
            holes.iter().fold(include_str!("program.template").to_owned(), |text, (hole, it)| text.replace(hole, it));
        indented(&text)
    }
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|it: char| !it.is_alphanumeric())
}

fn uses(code: &str, name: &str) -> bool {
    words(code).any(|word| word == name)
}

/// Declares the locals that are used, drops the others, and lets those that change reach the result.
fn tidy(code: &str) -> String {
    let usages = LOCALS.iter().filter(|it| code.contains(it.change)).map(|it| it.usage);
    let code = code.replace("%%", &Vec::from_iter(usages).join("\n"));
    let is_unused = |line: &str| {
        let is_only_mention = |name: &str| words(&code).filter(|&word| word == name).count() == 1;
        line.is_empty() || ["a", "b"].iter().any(|it| line.starts_with(&format!("int {it} =")) && is_only_mention(it))
    };
    let used = LOCALS.iter().filter(|it| uses(&code, it.name));
    let declarations = used.filter_map(|it| Some(it.declarations?[usize::from(!code.contains(it.change))]));
    Vec::from_iter(declarations.chain(code.lines().filter(|line| !is_unused(line)))).join("\n")
}

pub fn indented(code: &str) -> String {
    let (mut depth, mut text) = (0_usize, String::new());
    for line in code.lines().map(str::trim) {
        depth -= usize::from(line.starts_with('}'));
        text += format!("{}{line}", "    ".repeat(depth)).trim_end();
        text.push('\n');
        depth += usize::from(line.ends_with('{'));
    }
    text
}
