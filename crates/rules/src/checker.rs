//! Runs the rules, and keeps each kernel's result until an edit changes something that it was drawn from.

use std::cell::Cell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use stormglass_semantics::ir::{ExprKind, Function, StmtKind};
use stormglass_semantics::{Derived, Edit, FileId, Kernel, Memo, Node, Origin, Program, Span, Target};

use crate::context::Context;
use crate::flow::{FrameId, Guard, Trace};
use crate::host::Host;
use crate::query::arguments::deciding_hosts;
use crate::query::launch::Passed;
use crate::registry::RULES;
use crate::{Diagnostic, Level, Rule, Step};

/// A kernel's entry, the number of its tasks, whether it is a task and a spare, its target, and what it is passed.
type KernelKey = (Span, usize, [bool; 2], Target, Passed);

#[derive(Default)]
struct Cache {
    results: Memo<KernelKey, Rc<KernelResult>>,
    reached_files: Memo<Span, Option<Rc<[FileId]>>>,
}

impl Derived for Cache {
    fn edited(&mut self, edit: &Edit<'_>) {
        self.results.forget(edit);
        self.reached_files.forget(edit);
    }
}

#[derive(Default)]
pub struct KernelResult {
    /// One for each rule and place.
    pub diagnostics: Vec<Diagnostic>,
    /// What could not be resolved, and so was not checked.
    pub unresolved: Vec<Step>,
    has_open_types: bool,
}

/// A bug of ours that ended one check.
#[derive(Debug, PartialEq, Eq)]
pub struct Panic {
    /// The rule that was running, if one was.
    pub rule: Option<&'static str>,
    pub message: String,
}

pub fn check_kernel(program: &Program, kernel: &Kernel, target: Target) -> Result<Rc<KernelResult>, Panic> {
    check_kernel_with(RULES, program, kernel, target)
}

fn check_kernel_with(
    rules: &[&'static Rule],
    program: &Program,
    kernel: &Kernel,
    target: Target,
) -> Result<Rc<KernelResult>, Panic> {
    let running = Cell::new(None);
    let check = |passed: Passed| {
        let key = (kernel.entry.span, kernel.tasks.len(), [kernel.is_task(), kernel.is_spare], target, passed.clone());
        let run = || Rc::new(run_rules(rules, &running, program, kernel, target, &passed));
        program.derived::<Cache>().results.get(program, key, run)
    };
    // Most kernels never need the host's arguments, and so do not depend on its code.
    let result = program.catch_panic(|| {
        let result = check(Passed::default());
        let is_open = result.has_open_types || result.diagnostics.iter().any(|it| it.depends_on_arguments);
        if is_open { check(Passed::to(program, kernel)) } else { result }
    });
    result.map_err(|message| Panic { rule: running.get(), message })
}

/// Whether a kernel can have findings in a file. This costs far less than checking it.
pub fn may_reach(program: &Program, kernel: &Kernel, file: FileId) -> bool {
    let files = || reached_files(program, &kernel.entry);
    kernel.tasks.iter().any(|site| site.span.file == file)
        || program
            .derived::<Cache>()
            .reached_files
            .get(program, kernel.entry.span, files)
            .is_none_or(|it| it.contains(&file))
}

/// `None` if fields, lambdas or virtual calls may lead anywhere, which only a trace can tell.
fn reached_files(program: &Program, entry: &Rc<Function>) -> Option<Rc<[FileId]>> {
    program.depend_on(entry);
    let functions = program.reachable(entry);
    let leads_elsewhere = |kind: &ExprKind| match kind {
        ExprKind::Field(_, field) => program.class(program.field(*field).class).file().is_some(),
        ExprKind::Call(call) => call.is_virtual && program.owner(call.method).origin != Origin::Api,
        _ => matches!(kind, ExprKind::Lambda(_) | ExprKind::MethodRef(_)),
    };
    if functions.iter().any(|function| function.expressions().any(|expr| leads_elsewhere(&expr.kind))) {
        return None;
    }
    // A method without code, such as a native one, is not among the functions.
    let callees = functions.iter().flat_map(|it| &it.callees).filter_map(|&it| program.owner(it).file());
    Some(FxHashSet::from_iter(callees.chain([entry.span.file])).into_iter().collect())
}

/// The findings about one run through host code. `target_of` gives the target of the file that each lies in.
pub fn check_host(
    program: &Program,
    trace: &stormglass_graphs::Trace,
    target_of: &dyn Fn(FileId) -> Target,
) -> Result<Vec<Diagnostic>, Panic> {
    let mut diagnostics = Vec::new();
    for &rule in RULES {
        let Some(check) = rule.hooks.on_host else { continue };
        let found = program.catch_panic(|| check(Host { program, trace }));
        for diagnostic in found.map_err(|message| Panic { rule: Some(rule.name), message })? {
            let target = target_of(diagnostic.span.file);
            diagnostics.extend(rule.finish(diagnostic, target));
        }
    }
    Ok(diagnostics)
}

/// `running` is set to the name of each rule before that rule runs.
fn run_rules(
    rules: &[&'static Rule],
    running: &Cell<Option<&'static str>>,
    program: &Program,
    kernel: &Kernel,
    target: Target,
    passed: &Passed,
) -> KernelResult {
    for function in deciding_hosts(program, kernel).iter().chain([&kernel.entry]) {
        program.depend_on(function);
    }
    let trace = Trace::of(program, kernel, passed);
    let entry = Context { program, target, kernel, trace: &trace, frame: Trace::ENTRY, parents: &[] };
    let mut walk = Walk { rules, running, entry, result: KernelResult::default(), reported: FxHashMap::default() };
    for &rule in rules {
        running.set(Some(rule.name));
        for diagnostic in rule.hooks.on_kernel.map(|check| check(&entry)).unwrap_or_default() {
            let Some(diagnostic) = rule.finish(diagnostic, target) else { continue };
            let frames = trace.live_frames().iter().copied();
            let mut holding = frames.filter(|&it| holds(&trace.frame(it).function, diagnostic.span));
            let frame = holding.next().unwrap_or(Trace::ENTRY);
            walk.report(diagnostic, frame);
        }
    }
    for &frame in trace.live_frames() {
        walk.frame(frame);
    }
    let mut seen = FxHashSet::default();
    walk.result.unresolved.retain(|step| seen.insert(step.span));
    KernelResult { has_open_types: trace.has_open_types, ..walk.result }
}

fn holds(function: &Function, span: Span) -> bool {
    function.span.contains(span) || function.body.iter().any(|stmt| stmt.span.contains(span))
}

struct Walk<'a> {
    rules: &'a [&'static Rule],
    running: &'a Cell<Option<&'static str>>,
    entry: Context<'a>,
    result: KernelResult,
    /// Indices into the result's diagnostics.
    reported: FxHashMap<(&'static str, Span), usize>,
}

impl<'a> Walk<'a> {
    fn frame(&mut self, id: FrameId) {
        let frame = self.entry.trace.frame(id);
        let mut pending: Vec<(usize, Node<'a>)> =
            frame.function.body.iter().rev().map(|it| (0, Node::Stmt(it))).collect();
        let (mut parents, mut children) = (Vec::new(), Vec::new());
        while let Some((depth, node)) = pending.pop() {
            let Some(guard) = frame.guard(node) else { continue };
            parents.truncate(depth);
            if self.node(&Context { frame: id, parents: &parents, ..self.entry }, node, guard) {
                node.push_children(&mut children);
                pending.extend(children.drain(..).rev().map(|child| (depth + 1, child)));
                parents.push(node);
            }
        }
    }

    /// Tells whether the node's children should be visited.
    fn node<'n>(&mut self, cx: &Context<'n>, node: Node<'n>, guard: Guard) -> bool {
        let (mut descend, mut is_reported) = (true, false);
        for &rule in self.rules {
            self.running.set(Some(rule.name));
            let found = match node {
                Node::Expr(expr) => rule.hooks.on_expr.and_then(|check| check(cx, expr)),
                Node::Stmt(stmt) => rule.hooks.on_stmt.and_then(|check| check(cx, stmt)),
            };
            let Some(diagnostic) = found.and_then(|it| rule.finish(it.under(guard), cx.target)) else { continue };
            descend &= !diagnostic.covers_children;
            is_reported = true;
            self.report(diagnostic, cx.frame);
        }
        self.running.set(None);
        if !is_reported {
            self.result.unresolved.extend(unresolved(node));
        }
        descend
    }

    fn report(&mut self, mut diagnostic: Diagnostic, frame: FrameId) {
        if self.entry.kernel.is_spare && diagnostic.level == Level::Error {
            diagnostic =
                diagnostic.at_most(Level::Warning).why("no task names this kernel so far, unlike others of its class");
        }
        let diagnostics = &mut self.result.diagnostics;
        let at = *self.reported.entry((diagnostic.rule, diagnostic.span)).or_insert(diagnostics.len());
        if diagnostics.get(at).is_some_and(|earlier| earlier.level >= diagnostic.level) {
            return;
        }
        diagnostic.calls = self.entry.trace.calls_to(self.entry.program, frame);
        match diagnostics.get_mut(at) {
            Some(earlier) => *earlier = diagnostic,
            None => diagnostics.push(diagnostic),
        }
    }
}

fn unresolved(node: Node<'_>) -> Option<Step> {
    const SYNTAX_ERROR: &str = "a syntax error";
    let (label, span) = match node {
        Node::Stmt(stmt) if matches!(stmt.kind, StmtKind::Broken(_)) => (SYNTAX_ERROR.to_owned(), stmt.span),
        Node::Stmt(_) => return None,
        Node::Expr(expr) => match &expr.kind {
            ExprKind::Unresolved(it) if it.name.is_empty() => (SYNTAX_ERROR.to_owned(), expr.span),
            ExprKind::Unresolved(it) => (format!("`{}`", it.name), it.name_span),
            _ => return None,
        },
    };
    Some(Step { label, span })
}

#[cfg(test)]
mod tests {
    use stormglass_semantics::File;

    use super::*;
    use crate::rule::Hooks;

    #[test]
    fn a_panic_in_a_rule_names_it_and_costs_only_that_kernel() {
        let real = crate::registry::find("float-remainder").unwrap();
        let on_expr: fn(&Context<'_>, &stormglass_semantics::ir::Expr) -> _ = |cx, _| {
            assert!(cx.kernel.name != "K.bad", "a bug");
            None
        };
        let hooks = Hooks { on_expr: Some(on_expr), ..real.hooks };
        let rules = [real, Box::leak(Box::new(Rule { name: "faulty", hooks, ..*real }))];
        let kernel = |name| format!("static void {name}(KernelContext c, float[] a) {{ a[c.globalIdx] %= 2; }}");
        let text = format!("import uk.ac.manchester.tornado.api.*; class K {{ {} {} }}", kernel("bad"), kernel("good"));
        let mut program = Program::default();
        program.set_file(File::new("K.java".to_owned(), text));

        // The second round shows that a failure is never kept as a clean result.
        for _ in 0..2 {
            let check = |at: usize| check_kernel_with(&rules, &program, &program.kernels()[at], Target::default());
            assert_eq!(check(0).err(), Some(Panic { rule: Some("faulty"), message: "a bug".to_owned() }));
            assert_eq!(check(1).unwrap().diagnostics[0].rule, "float-remainder");
        }
    }
}
