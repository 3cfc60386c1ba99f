//! Derives the stream and thread variants: a copy of the kernel whose parallel loops cover one part of their range.
//!
//! Like a device's threads, each part runs the code around the loops. Parts.java calls the copy.

use stormglass_semantics::ir::{BinaryOp, Expr, ExprKind, FunctionKind, Loop, Stmt, StmtKind};
use stormglass_semantics::{Kernel, Node, Program, Span, Type};

/// The text of the kernel's file with the copy added, or why there can be none.
pub fn with_split_copy(program: &Program, kernel: &Kernel) -> Result<String, &'static str> {
    let entry = &kernel.entry;
    let method = program.method(entry.method);
    let extent = method.extent().filter(|_| entry.kind == FunctionKind::Method).ok_or("the kernel is a lambda")?;
    let text = program.file(extent.file).source.text();
    let (name, end) = (program.locate(entry.span).bytes(), program.locate(extent).bytes().end);

    let mut copy = format!("\n{}void {}$part", if method.is_static() { "static " } else { "" }, method.name);
    let mut from = name.end + text[name.end..end].find('(').ok_or("the kernel has a syntax error")? + 1;
    copy += if method.parameters.is_empty() { "(int part$, int parts$" } else { "(int part$, int parts$, " };
    for parallel in outermost_loops(program, &entry.body)? {
        let header = program.locate(parallel.header).bytes();
        copy += &text[from..header.start];
        copy += &split_header(program, kernel, parallel).ok_or("a `@Parallel` loop does not count up to a bound")?;
        from = header.end;
    }
    Ok([&text[..end], &copy, &text[from..]].concat())
}

fn outermost_loops<'a>(program: &Program, body: &'a [Stmt]) -> Result<Vec<&'a Loop>, &'static str> {
    let (mut loops, mut pending) = (Vec::new(), body.iter().map(Node::Stmt).collect::<Vec<_>>());
    let mut has_effects = false;
    while let Some(node) = pending.pop() {
        match node {
            Node::Stmt(Stmt { kind: StmtKind::Loop(found), .. }) if found.parallel.is_some() => loops.push(&**found),
            _ => {
                has_effects |= node.expr().is_some_and(writes_memory);
                node.push_children(&mut pending);
            }
        }
    }
    loops.sort_by_key(|found| program.locate(found.header).start);
    match () {
        _ if loops.is_empty() => Err("the kernel has no `@Parallel` loop of its own"),
        _ if has_effects => Err("the kernel writes memory outside its `@Parallel` loops"),
        _ => Ok(loops),
    }
}

fn writes_memory(expr: &Expr) -> bool {
    expr.ty == Type::Void || expr.assigned().is_some_and(|target| target.local().is_none())
}

fn split_header(program: &Program, kernel: &Kernel, parallel: &Loop) -> Option<String> {
    let text = |span: Span| program.text(span);
    let ([Stmt { kind: StmtKind::Declare(..), .. }], [update]) = (&parallel.init[..], &parallel.update[..]) else {
        return None;
    };
    let (condition, counted) = (parallel.condition.as_ref()?, parallel.counted()?);
    let (index, start, step, (comparison, bound)) = (counted.counter, counted.start?, counted.step, counted.test?);
    let counts_up = matches!(comparison, BinaryOp::Lt | BinaryOp::Le) && !counted.is_step_subtracted;
    let is_fixed = bound.parts().all(|it| it.local() != Some(index));
    if !counts_up || !is_fixed || bound.ty.prim()?.is_floating() {
        return None;
    }
    let is_inclusive = comparison == BinaryOp::Le;
    let step = match step.constant() {
        Some(constant) => constant.as_integer().filter(|&step| step > 0)?.to_string(),
        None => text(step.span).to_owned(),
    };
    let local = kernel.entry.local(index);
    let (ty, name) = (program.type_name(local.ty), &local.name);
    let range = format!("{}, ({}) + {}L, {step}", text(start.span), text(bound.span), u8::from(is_inclusive));
    let edge = |part| format!("({ty}) stormglass.Parts.edge({range}, {part}, parts$)");
    // A lone comparison is left out, since the JIT compiler does best with a plainly counted loop.
    let is_compound = matches!(condition.kind, ExprKind::Binary(BinaryOp::And, ..));
    let rest = if is_compound { format!(" && ({})", text(condition.span)) } else { String::new() };
    let (first, end) = (edge("part$"), edge("part$ + 1"));
    Some(format!("for ({ty} {name} = {first}, end$ = {end}; {name} < end${rest}; {})", text(update.span)))
}

#[cfg(test)]
mod tests {
    use stormglass_semantics::File;

    use super::*;

    /// The copy of a method `k(int[] a, int n)` with this body.
    fn copy(body: &str) -> Result<String, &'static str> {
        let import = "import uk.ac.manchester.tornado.api.annotations.Parallel;";
        let original = format!("{import} class K {{ /* é */ @Deprecated static void k(int[] a, int n) {{ {body} }}");
        let mut program = Program::default();
        program.set_file(File::new("K.java".to_owned(), format!("{original} }}")));
        let text = with_split_copy(&program, &program.kernels()[0])?;
        let added = text.strip_prefix(&original).and_then(|rest| rest.strip_suffix(" } }")).unwrap();
        let body = added.strip_prefix("\nstatic void k$part(int part$, int parts$, int[] a, int n) { ").unwrap();
        Ok(body.replace("(int) stormglass.Parts.", ""))
    }

    #[test]
    fn only_the_outermost_parallel_loop_is_split() {
        assert_eq!(
            copy("int m = n; for (@Parallel int i = 0; i < m; i++) for (@Parallel int j = 0; j < m; j++) a[i] = j;"),
            Ok("int m = n; for (int i = edge(0, (m) + 0L, 1, part$, parts$), end$ = edge(0, (m) + 0L, 1, part$ + 1, \
                parts$); i < end$; i++) for (@Parallel int j = 0; j < m; j++) a[i] = j;"
                .to_owned())
        );
    }

    #[test]
    fn starts_steps_and_further_conditions_are_kept() {
        let split = copy("for (@Parallel int i = 2; n - 1 >= i && i < 9; i = i + 3) a[i] = 1;").unwrap();
        assert!(split.starts_with("for (int i = edge(2, (n - 1) + 1L, 3, part$, parts$), "), "{split}");
        assert!(split.ends_with("; i < end$ && (n - 1 >= i && i < 9); i = i + 3) a[i] = 1;"), "{split}");
    }

    #[test]
    fn what_would_change_its_meaning_is_not_split() {
        let refusal = |body| copy(body).unwrap_err();
        assert!(refusal("a[0]++; for (@Parallel int i = 1; i < n; i++) a[i] = 1;").contains("outside"));
        assert!(refusal("for (@Parallel int i = n; i > 0; i--) a[i] = 1;").contains("count up"));
        assert!(refusal("for (@Parallel int i = 0; i < n - i; i++) a[i] = 1;").contains("count up"));
    }
}
