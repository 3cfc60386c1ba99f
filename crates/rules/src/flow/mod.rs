//! Predicts what TornadoVM's compiler will know about each value in a kernel.
//!
//! TornadoVM inlines helpers, folds constants, compiles the task's scalars and array sizes in, and only then meets
//! most of what it cannot compile. So the same line can be fine at one call and fatal at another. A [`Trace`] follows
//! a kernel likewise, with one [`Frame`] for each helper and set of arguments, and rules read their facts from it.

mod accesses;
mod bits;
mod branches;
mod c_type;
mod calls;
mod counted;
mod expressions;
mod locals;
mod loops;
mod range;
mod select;
mod sign;
mod stamp;
mod statements;
mod statics;
mod value;

use std::cell::{OnceCell, RefCell};
use std::collections::hash_map::Entry;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use stormglass_semantics::ir::{Expr, ExprId, Function, Label, Stmt};
use stormglass_semantics::{FieldId, Kernel, Node, Prim, Program, Span, Type};

pub(crate) use self::c_type::{CKind, CType, Form};
pub(crate) use self::counted::{Counted, MOST_UNROLLED_TRIPS};
pub(crate) use self::select::chosen_values;
use self::statements::Activation;
pub(crate) use self::value::{Fact, Object, Stage};
use crate::query::filling::contents;
use crate::query::launch::Passed;
use crate::query::loops::Survival;
use crate::{Fix, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FrameId(usize);

/// Whether TornadoVM may prove that some code never runs, and remove it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Guard {
    Certain,
    /// A condition on the task's scalars or array sizes leads to it.
    Arguments,
    /// It is reached unless the host changes a static field from its initial value.
    Setting,
    /// A condition that we cannot evaluate, but that may be constant, leads to it.
    Unknown,
}

/// One function, as called with one set of arguments.
pub(crate) struct Frame {
    pub(crate) function: Rc<Function>,
    arguments: Vec<Fact>,
    pub(crate) entry_guard: Guard,
    /// The tracer's [`Tracer::heap_changes`] on entry, if the arguments lead to objects that the kernel made.
    heap_changes: u32,
    accesses: OnceCell<Vec<accesses::Accesses>>,
    actions: OnceCell<Vec<Span>>,
    /// Kept because each jump out of a loop asks for it.
    pub(crate) survivals: RefCell<FxHashMap<Label, Survival>>,
    /// By expression id. One that cannot run has none.
    values: Vec<Option<(Fact, Guard)>>,
    statements: FxHashMap<*const Stmt, Guard>,
    /// By the id of the call, so that the order does not depend on hashing.
    callees: std::collections::BTreeMap<ExprId, (Span, Vec<FrameId>)>,
    /// `None` until the frame has been followed to its end.
    result: Option<Fact>,
}

impl Frame {
    pub(crate) fn value(&self, expr: &Expr) -> Option<&Fact> {
        self.values[expr.id.0 as usize].as_ref().map(|(value, _)| value)
    }

    /// `None` for a node that cannot run.
    pub(crate) fn guard(&self, node: Node<'_>) -> Option<Guard> {
        match node {
            Node::Expr(expr) => self.values[expr.id.0 as usize].as_ref().map(|&(_, guard)| guard),
            Node::Stmt(stmt) => self.statements.get(&std::ptr::from_ref(stmt)).copied(),
        }
    }

    /// The frames that a call enters: one for each method that it may dispatch to.
    pub(crate) fn entered_by(&self, call: &Expr) -> &[FrameId] {
        self.callees.get(&call.id).map_or(&[], |(_, frames)| frames)
    }

    /// Each call's name and a frame that it enters.
    pub(crate) fn calls(&self) -> impl Iterator<Item = (Span, FrameId)> {
        self.callees.values().flat_map(|(span, frames)| frames.iter().map(|&frame| (*span, frame)))
    }
}

#[derive(Default)]
pub(crate) struct Trace {
    frames: Vec<Frame>,
    /// Breadth first from the entry. The other frames are left from early passes over a loop.
    live: Vec<FrameId>,
    /// The frame and the call that each live frame is first reached from.
    callers: FxHashMap<FrameId, (FrameId, Span)>,
    /// The operations whose wrong high bits reach something that matters. See [`bits`].
    pub(crate) harmful_operations: FxHashSet<Span>,
    /// The masks that leave an unsigned value, and their fix. Kept because each finding about such a value offers it.
    pub(crate) unsigned_masks: OnceCell<Option<(Vec<Span>, Fix)>>,
    /// Likewise, the fix for its narrow elements.
    pub(crate) widened_elements: OnceCell<Option<Fix>>,
    /// The calls that allocate local memory.
    pub(crate) local_arrays: FxHashSet<Span>,
    /// Whether the C types may depend on the task's arguments, which decide if a loop is unrolled.
    pub(crate) has_open_types: bool,
}

impl Trace {
    pub(crate) const ENTRY: FrameId = FrameId(0);

    /// `passed` is empty, unless a first pass found something that the task's arguments decide.
    pub(crate) fn of(program: &Program, kernel: &Kernel, passed: &Passed) -> Trace {
        let mut tracer = Tracer {
            program,
            kernel,
            passed,
            odd_types: 0,
            full_arrays: FxHashMap::default(),
            trace: Trace::default(),
            contexts: FxHashMap::default(),
            heap: FxHashMap::default(),
            heap_changes: 0,
            deferred: Vec::new(),
            depth: 0,
            fuel: Tracer::FUEL,
        };
        let entry = &kernel.entry;
        let argument = |(position, &local)| match entry.local(local).ty {
            // A method that may only be a helper could be passed anything.
            ty if program.unboxed(ty).is_some() && !kernel.is_task() => Fact::unknown(),
            ty if program.unboxed(ty).is_some() => {
                let passed = passed.number(kernel, position, 0).filter(|_| ty.prim().is_some_and(Prim::is_integral));
                Fact { passed, ..Fact::size(Stage::Specialised) }
            }
            Type::Unknown => Fact::unknown(),
            _ => Fact::object(Object::Argument(position), Stage::Sketch),
        };
        tracer.enter(entry, entry.parameters.iter().enumerate().map(argument).collect(), Guard::Certain);
        while let Some(frame) = tracer.deferred.pop() {
            tracer.follow(frame);
        }
        tracer.trace.find_live_frames();
        tracer.trace
    }

    fn find_live_frames(&mut self) {
        self.live = vec![Trace::ENTRY];
        let mut next = 0;
        while let Some(&caller) = self.live.get(next) {
            for (span, callee) in self.frames[caller.0].calls().filter(|&(_, callee)| callee != Trace::ENTRY) {
                if let Entry::Vacant(slot) = self.callers.entry(callee) {
                    slot.insert((caller, span));
                    self.live.push(callee);
                }
            }
            next += 1;
        }
    }

    pub(crate) fn frame(&self, id: FrameId) -> &Frame {
        &self.frames[id.0]
    }

    pub(crate) fn live_frames(&self) -> &[FrameId] {
        &self.live
    }

    /// The frame and the call that `frame` is reached from by the shortest way.
    pub(crate) fn caller(&self, frame: FrameId) -> Option<(FrameId, Span)> {
        self.callers.get(&frame).copied()
    }

    /// The shortest chain of calls from the entry to `frame`, or the end of a very long one.
    pub(crate) fn calls_to(&self, program: &Program, frame: FrameId) -> Vec<Step> {
        const LONGEST: usize = 64;
        let frames = std::iter::successors(Some(frame), |&frame| Some(self.caller(frame)?.0));
        let step = |frame| {
            Some(Step { label: program.method_name(self.frame(frame).function.method), span: self.caller(frame)?.1 })
        };
        let mut steps: Vec<Step> = frames.take(LONGEST).filter_map(step).collect();
        steps.reverse();
        steps
    }
}

/// The state that all frames of one trace share.
struct Tracer<'a> {
    program: &'a Program,
    kernel: &'a Kernel,
    passed: &'a Passed,
    /// Counts the values so far whose C type is not Java's.
    odd_types: u32,
    /// For each argument asked about, whether the host fills it up to the limits of its type.
    full_arrays: FxHashMap<usize, bool>,
    trace: Trace,
    contexts: FxHashMap<*const Function, Vec<FrameId>>,
    /// Everything stored so far in a field, or in any element, of what the kernel allocates.
    heap: FxHashMap<(Span, Option<FieldId>), Fact>,
    /// Counts the stores that changed `heap` so much that code which read it earlier is worth following again.
    heap_changes: u32,
    /// Frames that lay too deep to follow on the spot.
    deferred: Vec<FrameId>,
    depth: usize,
    /// How many more expressions may be evaluated before loops get one pass each.
    fuel: u32,
}

impl Tracer<'_> {
    const FUEL: u32 = 200_000;
    /// Further calls of a function share frames that know only the kind of each argument.
    const MOST_EXACT_CONTEXTS: usize = 12;
    /// And calls beyond these share frames that assume nothing, which keeps a trace linear in the code.
    const MOST_CONTEXTS: usize = 18;
    /// In nested statements, expressions and calls. One more function's nesting may come on top.
    const DEEPEST: usize = 200;

    fn enter(&mut self, function: &Rc<Function>, mut arguments: Vec<Fact>, guard: Guard) -> FrameId {
        let known = self.contexts.entry(Rc::as_ptr(function)).or_default();
        let heap_changes = |arguments: &[Fact]| {
            let reads_heap = arguments.iter().flat_map(|it| &it.objects).any(|it| it.is_allocated());
            if reads_heap { self.heap_changes } else { 0 }
        };
        let find = |arguments: &[Fact]| {
            let key = (arguments, guard, heap_changes(arguments));
            let is_same = |frame: &Frame| (&frame.arguments[..], frame.entry_guard, frame.heap_changes) == key;
            known.iter().copied().find(|id| is_same(&self.trace.frames[id.0]))
        };
        let mut found = find(&arguments);
        if found.is_none() && known.len() >= Self::MOST_EXACT_CONTEXTS {
            arguments.iter_mut().for_each(Fact::blur);
            found = find(&arguments);
        }
        if found.is_none() && known.len() >= Self::MOST_CONTEXTS {
            arguments.fill(Fact::unknown());
            found = find(&arguments);
        }
        if let Some(id) = found {
            return id;
        }
        let heap_changes = heap_changes(&arguments);
        let id = FrameId(self.trace.frames.len());
        known.push(id);
        self.trace.frames.push(Frame {
            function: function.clone(),
            arguments,
            entry_guard: guard,
            heap_changes,
            accesses: OnceCell::new(),
            actions: OnceCell::new(),
            survivals: RefCell::default(),
            values: vec![None; function.expression_count as usize],
            statements: FxHashMap::default(),
            callees: Default::default(),
            result: None,
        });
        if self.depth < Self::DEEPEST {
            self.follow(id)
        } else {
            self.deferred.push(id)
        }
        id
    }

    /// The size of an array, or another fact about an object as a whole.
    fn extent(&self, object: &Fact, axis: u8) -> Fact {
        let [Object::Argument(position)] = object.objects[..] else { return object.extent() };
        Fact { passed: self.passed.number(self.kernel, position, axis.into()), ..object.extent() }
    }

    /// Whether the host visibly puts large bytes of both signs in an array, or characters beyond the range of a
    /// `short`.
    fn is_full(&mut self, array: &Fact, element: Prim) -> bool {
        const LARGE_BYTE: f64 = 100.0;
        let ([Object::Argument(position)], Prim::Byte | Prim::Char) = (&array.objects[..], element) else {
            return false;
        };
        let is_full = |[low, high]: [f64; 2]| match element {
            Prim::Byte => low <= -LARGE_BYTE && high >= LARGE_BYTE,
            _ => high > i16::MAX.into(),
        };
        let (program, kernel) = (self.program, self.kernel);
        *self.full_arrays.entry(*position).or_insert_with(|| contents(program, kernel, *position).is_some_and(is_full))
    }

    fn follow(&mut self, id: FrameId) {
        let function = self.trace.frames[id.0].function.clone();
        let result = Activation::run(self, id, &function);
        self.trace.frames[id.0].result = Some(result);
    }
}
