//! Which methods run on a device: the targets of tasks, and methods that carry a kernel's markers.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{ExprKind, Function, FunctionKind, LocalId, StmtKind};
use crate::sources::mentions_task;
use crate::task_code::Follower;
use crate::tasks::TaskTarget;
use crate::{FileId, MethodId, MethodKind, Origin, Program, Span, TaskSite, Type, is_word};

#[derive(Clone, Debug)]
pub struct Kernel {
    /// `package.Class.method`. A lambda is `lambda$method$N`, unless all it does is call one method of the project.
    /// A method of a local or anonymous class is `member$method`, after the member that holds the class.
    pub name: String,
    /// Where that name is declared.
    pub span: Span,
    /// What TornadoVM compiles.
    pub entry: Rc<Function>,
    pub style: Style,
    /// In order of path and position. A kernel found by its markers alone has none.
    pub tasks: Vec<TaskSite>,
    /// No task names it, although tasks name other methods of its class. It may well never reach a device.
    pub is_spare: bool,
    may_be_helper: bool,
}

impl Kernel {
    /// A plain method taken as a task, to ask what would stand in its way.
    pub fn supposed(name: String, entry: Rc<Function>) -> Kernel {
        let (span, style) = (entry.span, Style::Sequential);
        Kernel { name, span, entry, style, tasks: Vec::new(), is_spare: false, may_be_helper: false }
    }

    /// Whether its parameters are a task's arguments. A marked method that no task names, and that returns a value
    /// or is called in its own file, may instead be the helper of a kernel that we cannot see.
    pub fn is_task(&self) -> bool {
        !self.may_be_helper
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Style {
    Sequential,
    Loop,
    Reduce,
    Context,
    Tile,
}

pub(crate) struct Discovery {
    kernels: Vec<Kernel>,
    lost_tasks: Vec<Span>,
}

/// The tasks and the marked methods of one file, from which the kernels are worked out.
#[derive(Default)]
pub(crate) struct KernelCandidates {
    sites: Vec<TaskSite>,
    marked: Vec<Rc<Function>>,
    /// The methods that are called by those of its methods that mention a marked one.
    called: Vec<MethodId>,
    /// The methods that those same methods name in a reference, as when a task is chosen by a parameter or a `?:`.
    referenced: Vec<MethodId>,
}

impl Program {
    /// In order of path and position.
    pub fn kernels(&self) -> &[Kernel] {
        &self.model.kernels.get_or_init(|| self.find_kernels()).kernels
    }

    /// The `.task(...)` calls that may run code that was not found.
    pub(crate) fn lost_tasks(&self) -> &[Span] {
        &self.model.kernels.get_or_init(|| self.find_kernels()).lost_tasks
    }

    /// Gives up between two files once `is_cancelled` holds. What was found so far is kept for the next call.
    pub fn kernels_unless(&self, is_cancelled: &dyn Fn() -> bool) -> Option<&[Kernel]> {
        if self.model.kernels.get().is_none() && self.all_candidates().any(|_| is_cancelled()) {
            return None;
        }
        Some(self.kernels())
    }

    /// Every `.task(...)` call, in order of path.
    pub fn tasks(&self) -> Vec<TaskSite> {
        self.all_candidates().flat_map(|candidates| candidates.sites.clone()).collect()
    }

    /// `entry` and the project's methods that it may call, each once. Virtual calls count as written.
    pub fn reachable(&self, entry: &Rc<Function>) -> Vec<Rc<Function>> {
        let mut seen = FxHashSet::default();
        seen.extend((entry.kind == FunctionKind::Method).then_some(entry.method));
        let mut found = vec![entry.clone()];
        let mut next = 0;
        while let Some(function) = found.get(next).cloned() {
            found.extend(function.callees.iter().filter(|&&it| seen.insert(it)).filter_map(|&it| self.function(it)));
            next += 1;
        }
        found
    }

    fn all_candidates(&self) -> impl Iterator<Item = Rc<KernelCandidates>> {
        let candidates = self.files().filter(|&id| self.file(id).may_hold_kernels());
        candidates.map(|file| self.model.candidates.get(self, file, || Rc::new(self.candidates(file))))
    }

    fn candidates(&self, id: FileId) -> KernelCandidates {
        let mut candidates = KernelCandidates::default();
        let file = self.file(id);

        for method in self.methods_in(id) {
            if file.may_add_tasks && mentions_task(self.code_text(method)) {
                candidates.sites.extend(self.task_sites(method));
            }
            if file.may_mark_kernels && self.may_be_marked(method) {
                candidates.marked.extend(self.model.marked.get(self, method, || self.marked_in(method)));
            }
        }
        let is_task = |method| {
            candidates.sites.iter().any(|it| matches!(it.target, Some(TaskTarget::Method(target)) if target == method))
        };
        let methods = candidates.marked.iter().filter(|it| it.kind == FunctionKind::Method);
        let unregistered = methods.map(|it| it.method).filter(|&method| !is_task(method));
        let names: FxHashSet<&[u8]> = unregistered.map(|method| self.method(method).name.as_bytes()).collect();
        if !names.is_empty() {
            // This reads the whole file for each key, and most words are too short to need a look-up.
            let shortest = names.iter().map(|name| name.len()).min().unwrap_or_default();
            let mentions_one = |&it: &MethodId| {
                let mut words = self.code_text(it).as_bytes().split(|&byte| !is_word(byte));
                words.any(|word| word.len() >= shortest && names.contains(word))
            };
            let callers = self.methods_in(id).into_iter().filter(mentions_one).filter_map(|it| self.function(it));
            for caller in callers.collect::<Vec<_>>() {
                candidates.called.extend(&caller.callees);
                candidates.referenced.extend(caller.expressions().flat_map(|expr| match &expr.kind {
                    ExprKind::MethodRef(reference) if reference.overloads.len() == 1 => &reference.overloads[..],
                    _ => &[],
                }));
            }
        }
        candidates
    }

    fn marked_in(&self, method: MethodId) -> Vec<Rc<Function>> {
        let is_marked = |it: &Rc<Function>| self.has_marker(it) && !self.is_host_code(it);
        let functions = self.function(method).map(|it| it.with_lambdas()).unwrap_or_default();
        // A constructor or an initialiser cannot be a task, but a lambda or a class inside it can hold one.
        let skipped = usize::from(self.method(method).kind != MethodKind::Method);
        functions.into_iter().skip(skipped).filter(is_marked).collect()
    }

    fn may_be_marked(&self, id: MethodId) -> bool {
        let method = self.method(id);
        let annotates = |it: &stormglass_syntax::ast::Variable| !it.modifiers.annotations.is_empty();
        let code = self.code_text(id);
        method.parameters.iter().any(|&ty| self.context_style(ty).is_some())
            || method.declaration.as_ref().is_some_and(|it| it.parameters.iter().any(annotates))
            || ["Parallel", "Reduce", "KernelContext", "TileContext"].iter().any(|word| code.contains(word))
    }

    pub(crate) fn context_style(&self, ty: Type) -> Option<Style> {
        let styles = [("KernelContext", Style::Context), ("TileContext", Style::Tile)];
        styles.into_iter().find(|(name, _)| self.is_api(ty, name)).map(|(_, style)| style)
    }

    /// A lambda that only captures a context or a `@Reduce` parameter has no marker of its own.
    fn has_marker(&self, function: &Function) -> bool {
        self.style(function, function.declared_parameters()) != Style::Sequential
    }

    fn own_style(&self, function: &Function) -> Style {
        self.style(function, &function.parameters)
    }

    fn style(&self, function: &Function, parameters: &[LocalId]) -> Style {
        let parameters = parameters.iter().map(|&parameter| function.local(parameter));
        let by_parameter =
            parameters.filter_map(|it| self.context_style(it.ty).or(it.is_reduce.then_some(Style::Reduce)));
        // A function's locals include those of its lambdas, so this needs the statements.
        let declares_index = function.locals.iter().any(|local| local.is_parallel)
            && function
                .nodes()
                .filter_map(|node| node.stmt())
                .any(|stmt| matches!(stmt.kind, StmtKind::Declare(local, _) if function.local(local).is_parallel));
        by_parameter.max().unwrap_or(if declares_index { Style::Loop } else { Style::Sequential })
    }

    /// Host code also takes a `KernelContext`: to keep it, or to hand it to a task.
    pub(crate) fn is_host_code(&self, function: &Rc<Function>) -> bool {
        let is_graph = |ty| ["TaskGraph", "TaskSchedule", "TornadoExecutionPlan"].iter().any(|it| self.is_api(ty, it));
        let keeps_context = |kind: &ExprKind| match kind {
            ExprKind::Assign { target, value } => target.local().is_none() && self.context_style(value.ty).is_some(),
            ExprKind::New(call) => call.arguments.iter().any(|it| self.context_style(it.ty).is_some()),
            _ => false,
        };
        let has_context = self.own_style(function) >= Style::Context;
        let hands_on =
            |method: &&MethodId| self.method(**method).parameters.iter().any(|&it| self.context_style(it).is_some());
        let callees = function.callees.iter().filter(hands_on).filter_map(|&callee| self.function(callee));
        has_context
            && std::iter::once(function.clone())
                .chain(callees)
                .any(|it| it.expressions().any(|expr| is_graph(expr.ty) || keeps_context(&expr.kind)))
    }

    fn find_kernels(&self) -> Discovery {
        let candidates = Vec::from_iter(self.all_candidates());
        let mut kernels: Vec<Kernel> = Vec::new();
        let mut positions: FxHashMap<*const Function, usize> = FxHashMap::default();
        let (mut follower, mut lost_tasks) = (Follower::new(self), Vec::new());
        for site in candidates.iter().flat_map(|candidates| &candidates.sites) {
            let code = follower.code_of(site);
            let mut is_lost = code.is_partial;
            for target in code.targets {
                let entry = match &target {
                    TaskTarget::Method(method) => self.function(*method),
                    TaskTarget::Lambda(lambda) => Some(lambda.clone()),
                };
                // A method of TornadoVM's own, such as `image::fill`, has no code of the user's.
                let is_api = matches!(target, TaskTarget::Method(it) if self.owner(it).origin == Origin::Api);
                is_lost |= entry.is_none() && !is_api;
                let Some(entry) = entry else { continue };
                let at = *positions.entry(Rc::as_ptr(&entry)).or_insert_with(|| {
                    kernels.push(self.kernel(entry));
                    kernels.len() - 1
                });
                kernels[at].tasks.push(TaskSite { target: Some(target), ..site.clone() });
            }
            lost_tasks.extend(is_lost.then_some(site.span));
        }

        // A marked method that another kernel calls is that kernel's helper.
        let marked = || candidates.iter().flat_map(|candidates| &candidates.marked);
        let mut helpers = FxHashSet::default();
        let mut pending: Vec<Rc<Function>> =
            kernels.iter().map(|it| it.entry.clone()).chain(marked().cloned()).collect();
        while let Some(function) = pending.pop() {
            let callees = function.callees.iter().filter(|&&it| it != function.method && helpers.insert(it));
            pending.extend(callees.filter_map(|&callee| self.function(callee)));
        }
        let is_helper = |it: &Function| it.kind == FunctionKind::Method && helpers.contains(&it.method);
        let unlisted = marked().filter(|it| !is_helper(it) && !positions.contains_key(&Rc::as_ptr(it)));
        let called: FxHashSet<MethodId> =
            candidates.iter().flat_map(|candidates| &candidates.called).copied().collect();
        let referenced: FxHashSet<MethodId> =
            candidates.iter().flat_map(|candidates| &candidates.referenced).copied().collect();
        let wired: FxHashSet<_> = kernels.iter().map(|kernel| self.method(kernel.entry.method).class).collect();
        kernels.extend(unlisted.map(|entry| {
            if entry.kind != FunctionKind::Method {
                return Kernel { may_be_helper: self.may_be_inner_helper(entry), ..self.kernel(entry.clone()) };
            }
            let is_referenced = referenced.contains(&entry.method);
            let may_be_helper =
                (called.contains(&entry.method) && !is_referenced) || self.method(entry.method).returns != Type::Void;
            let is_spare = !is_referenced && wired.contains(&self.method(entry.method).class);
            Kernel { may_be_helper, is_spare, ..self.kernel(entry.clone()) }
        }));
        kernels
            .sort_by_cached_key(|it| (&self.file(it.span.file).path, self.locate(it.span), self.locate(it.entry.span)));
        Discovery { kernels, lost_tasks }
    }

    /// Whether a lambda, or a method of a local or anonymous class, returns a value or is called by its neighbours.
    fn may_be_inner_helper(&self, inner: &Function) -> bool {
        let is_block = !matches!(&inner.body[..], [only] if matches!(only.kind, StmtKind::Return(_)));
        let mut statements = inner.nodes().filter_map(|node| node.stmt());
        let name = self.text(inner.span);
        let neighbours = self.function(inner.method).map(|it| it.with_lambdas()).unwrap_or_default();
        let mut calls = neighbours.iter().flat_map(|it| it.expressions()).filter_map(|it| self.invocation(it));
        (is_block && statements.any(|it| matches!(it.kind, StmtKind::Return(Some(_)))))
            || calls.any(|it| it.name == name)
    }

    fn kernel(&self, entry: Rc<Function>) -> Kernel {
        let named = self.forwarded(&entry).unwrap_or_else(|| entry.clone());
        let (class, method) = (&self.owner(named.method).name, &self.method(named.method).name);
        let name = match self.function(named.method).filter(|_| named.kind != FunctionKind::Method) {
            Some(_) if matches!(named.kind, FunctionKind::Anonymous { .. }) => {
                format!("{class}.{}${}", method.trim_matches(['<', '>']), self.text(named.span))
            }
            Some(host) => {
                let number = host.with_lambdas().iter().skip(1).position(|it| Rc::ptr_eq(it, &named)).unwrap_or(0);
                format!("{class}.lambda${}${number}", method.trim_matches(['<', '>']))
            }
            None => format!("{class}.{method}"),
        };
        let style = match self.own_style(&entry) {
            Style::Sequential => {
                // Only a near helper is looked at, so that many kernels over one large library stay cheap.
                let helpers = entry.callees.iter().filter_map(|&callee| self.function(callee));
                helpers.map(|helper| self.own_style(&helper)).max().unwrap_or(Style::Sequential)
            }
            style => style,
        };
        Kernel { name, span: named.span, entry, style, tasks: Vec::new(), is_spare: false, may_be_helper: false }
    }

    /// The method that a lambda such as `(a, b) -> add(a, b)` stands for.
    fn forwarded(&self, lambda: &Function) -> Option<Rc<Function>> {
        use StmtKind::{Expr, Return};
        let [only] = &lambda.body[..] else { return None };
        match (&only.kind, lambda.kind) {
            (Expr(call) | Return(Some(call)), FunctionKind::Lambda { .. }) => match &call.kind {
                ExprKind::Call(call) => self.function(call.method),
                _ => None,
            },
            _ => None,
        }
    }
}
