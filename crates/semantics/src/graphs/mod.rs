//! What host code does with task graphs.
//!
//! Host code is run abstractly from each of its entry points, with an identity for every object. The outcome of one run
//! is a [`Trace`]. It does not depend on the bodies of kernels, which [`Effects`] summarises apart from it.

mod effects;
mod facts;
mod paths;
mod roots;
mod run;
mod text;
mod trace;
mod usage;
mod value;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

pub use effects::{Access, Bound, Effects};
pub use facts::{Amount, ArgumentFacts, CallFacts, GridFacts};
pub use paths::At;
pub use text::Text;
pub use trace::*;
pub use usage::{Execution, TaskGrid};
pub use value::{BufferId, GraphId, ObjectId, PlanId, SchedulerId, SnapshotId, Value};

use crate::{FileId, MethodId, Program};

#[derive(Default)]
pub(crate) struct Cache {
    roots: OnceCell<roots::Roots>,
    /// Each file's capitalised and called words, by which the callers of a class are found without parsing.
    telling_words: RefCell<FxHashMap<FileId, Rc<[u32]>>>,
    by_root: RefCell<FxHashMap<MethodId, Rc<Trace>>>,
    traces: OnceCell<Vec<Rc<Trace>>>,
    by_file: OnceCell<FxHashMap<FileId, Vec<Rc<Trace>>>>,
    effects: effects::Cache,
}

impl Cache {
    /// Notes an edit inside method bodies. `texts` holds each of them as it was and as it is.
    pub(crate) fn edited<'a>(&mut self, file: FileId, mut texts: impl Iterator<Item = &'a str>) {
        if self.roots.get().is_some_and(|roots| texts.any(|text| roots.may_depend_on(text))) {
            self.roots.take();
        }
        self.telling_words.get_mut().remove(&file);
        self.traces.take();
        self.by_file.take();
        self.effects = effects::Cache::default();
    }
}

impl Program {
    /// One trace for each entry point of the host code. Several may pass through the same line.
    pub fn traces(&self) -> &[Rc<Trace>] {
        let cache = &self.model.graphs;
        cache.traces.get_or_init(|| {
            let mut followed = FxHashSet::default();
            let mut traces = Vec::new();
            for &root in &cache.roots.get_or_init(|| roots::find(self)).outermost_first {
                if !followed.contains(&root) {
                    let trace = self.trace(root);
                    followed.extend(trace.followed.iter().copied());
                    traces.extend((!trace.graphs.is_empty()).then_some(trace));
                }
            }
            traces
        })
    }

    /// The traces that pass through any code of a file.
    pub fn traces_through(&self, file: FileId) -> &[Rc<Trace>] {
        let by_file = self.model.graphs.by_file.get_or_init(|| {
            let mut by_file: FxHashMap<FileId, Vec<Rc<Trace>>> = FxHashMap::default();
            for trace in self.traces() {
                trace.files.iter().for_each(|&file| by_file.entry(file).or_default().push(trace.clone()));
            }
            by_file
        });
        by_file.get(&file).map_or(&[], Vec::as_slice)
    }

    fn trace(&self, root: MethodId) -> Rc<Trace> {
        let by_root = &self.model.graphs.by_root;
        let known = by_root.borrow().get(&root).cloned();
        known.filter(|trace| trace.functions.iter().all(|function| self.is_current(function))).unwrap_or_else(|| {
            let trace = Rc::new(run::from(self, root));
            by_root.borrow_mut().insert(root, trace.clone());
            trace
        })
    }
}
