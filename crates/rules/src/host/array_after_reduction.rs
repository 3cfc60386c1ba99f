//! Private arrays in a kernel that is compiled after a reduction.

use stormglass_graphs::Task;
use stormglass_semantics::Span;
use stormglass_semantics::ir::{Expr, ExprKind, Local};

use super::Host;
use crate::Diagnostic;

declare_rule! {
    /// A kernel creates an array, and first runs after a task with a `@Reduce` array.
    ///
    /// # Why
    /// Compiling a reduction sets a flag in TornadoVM that is never reset. From then on, every array that a kernel
    /// creates goes to local memory, where all threads of a group share it and overwrite each other's values. That
    /// holds for any graph in the same JVM. A table of constants is right, and so is a kernel that has run before the
    /// reduction.
    ///
    /// # How to fix
    /// Execute this kernel once before the first reduction, or use a variable for each element.
    ARRAY_AFTER_REDUCTION { name: "array-after-reduction", level: Warning, on_host: check }
}

fn check(host: Host<'_>) -> Vec<Diagnostic> {
    let executions = host.first_executions().map(|(first, _)| first);
    let mut tasks = executions.flat_map(|execution| execution.tasks().map(move |task| (execution.at, task)));
    let Some((reduced_at, reduction)) = tasks.find(|(_, task)| reduces(host, task)) else { return Vec::new() };
    let later = tasks.filter(|&(at, task)| host.trace.can_meet(reduced_at, at) && task.at != reduction.at);
    later.filter_map(|(_, task)| report(host, task, reduction)).collect()
}

fn reduces(host: Host<'_>, task: &Task) -> bool {
    task.kernel(host.program).is_some_and(|kernel| kernel.locals.iter().any(|it| it.is_reduce))
}

fn report(host: Host<'_>, task: &Task, reduction: &Task) -> Option<Diagnostic> {
    let message = format!("after a reduction, the threads of task {} share its private array", task.id);
    let diagnostic = Diagnostic::new(task.at.span, message)
        .related(private_array(host, task)?, "each thread should get its own")
        .related(reduction.at.span, "this reduction runs first")
        .why("once TornadoVM has compiled a reduction, it puts every new array in local memory")
        .help("execute this task once before the reduction, or use a variable for each element");
    Some(diagnostic)
}

fn private_array(host: Host<'_>, task: &Task) -> Option<Span> {
    let is_variable = |expr: &&Expr| match &expr.kind {
        ExprKind::NewArray(_) => true,
        ExprKind::ArrayLiteral(elements) => {
            expr.ty.component().prim().is_some() && elements.iter().any(|it| it.constant().is_none())
        }
        _ => false,
    };
    let has_threads = |it: &Local| it.is_parallel || host.program.is_api(it.ty, "KernelContext");
    let kernel = task.kernel(host.program).filter(|kernel| kernel.locals.iter().any(has_threads))?;
    let functions = host.program.reachable(&kernel);
    functions.iter().find_map(|function| Some(function.expressions().find(is_variable)?.span))
}
