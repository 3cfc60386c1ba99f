//! The project as a whole: its files, and what has been worked out from them so far.

use std::cell::{Cell, OnceCell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use elsa::FrozenVec;
use rustc_hash::{FxHashMap, FxHashSet};
use stormglass_syntax as syntax;

use crate::classes::NamedClass;
use crate::ir::{Expr, Function};
use crate::kernels::{Discovery, KernelCandidates};
use crate::memo::{Derived, Fact, Facts, Memo};
use crate::sources::{Piece, Slot, Sources};
use crate::{Class, ClassId, Constant, Field, FieldId, File, FileId, Method, MethodId, Span, TextRange, Type, lower};

#[derive(Default)]
pub struct Program {
    pub(crate) sources: Sources,
    pub(crate) model: Model,
}

/// Everything is worked out on first use. `edit.rs` says what an edit drops.
#[derive(Default)]
pub(crate) struct Model {
    pub(crate) classes: FrozenVec<Box<NamedClass>>,
    pub(crate) methods: FrozenVec<Box<Method>>,
    pub(crate) fields: FrozenVec<Box<Field>>,
    pub(crate) slots: RefCell<Vec<Slot>>,
    /// How many ids belong to declarations that have been edited away.
    pub(crate) dead_ids: usize,
    pub(crate) file_classes: RefCell<FxHashMap<FileId, Rc<[ClassId]>>>,
    /// Every class of a file that has an id so far.
    pub(crate) file_symbols: RefCell<FxHashMap<FileId, Vec<ClassId>>>,
    pub(crate) source_classes: RefCell<FxHashMap<(FileId, String), ClassId>>,
    pub(crate) library_classes: RefCell<FxHashMap<String, ClassId>>,
    /// The files that have looked for a top-level class, found or not, by the hash of its simple name.
    pub(crate) type_users: RefCell<FxHashMap<u32, FxHashSet<FileId>>>,
    /// The classes whose supertypes are being resolved, innermost last.
    pub(crate) inheriting: RefCell<Vec<ClassId>>,
    pub(crate) functions: Memo<MethodId, Option<Rc<Function>>>,
    /// By the field's initialiser.
    pub(crate) constants: Memo<MethodId, Option<Constant>>,
    constant_depth: Cell<u32>,
    /// What carries a kernel's markers, of a method and the lambdas in it.
    pub(crate) marked: Memo<MethodId, Vec<Rc<Function>>>,
    pub(crate) candidates: Memo<FileId, Rc<KernelCandidates>>,
    pub(crate) kernels: OnceCell<Discovery>,
    pub(crate) derived: FrozenVec<Box<dyn Derived>>,
    /// What the innermost [`Memo`] at work has read so far.
    pub(crate) reads: RefCell<Option<Facts>>,
}

impl Program {
    /// Gives the message of a panic in `work`, and leaves the program fit for use. In WASM a panic still aborts.
    pub fn catch_panic<T>(&self, work: impl FnOnce() -> T) -> Result<T, String> {
        catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
            self.model.reads.take();
            self.model.inheriting.take();
            self.model.constant_depth.take();
            let formatted = panic.downcast_ref::<String>().map(String::as_str);
            formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message").to_owned()
        })
    }

    /// In order of path.
    pub fn files(&self) -> impl Iterator<Item = FileId> {
        self.note(Fact::AllText);
        self.sources.ids()
    }

    pub fn file_id(&self, path: &str) -> Option<FileId> {
        self.sources.id(path)
    }

    pub fn file(&self, id: FileId) -> &File {
        self.note(Fact::Text(id));
        self.sources.get(id)
    }

    pub fn method(&self, id: MethodId) -> &Method {
        &self.model.methods[id.0 as usize]
    }

    pub fn field(&self, id: FieldId) -> &Field {
        &self.model.fields[id.0 as usize]
    }

    /// The class that declares a method.
    pub fn owner(&self, method: MethodId) -> &Class {
        self.class(self.method(method).class)
    }

    /// Where a span lies in its file's text, in bytes.
    pub fn locate(&self, span: Span) -> TextRange {
        let (piece, range) = self.place(span);
        self.sources.get(span.file).source.locate(piece, range)
    }

    /// Where a span lies in the trees of its file's present text.
    pub fn place(&self, span: Span) -> (syntax::Piece, TextRange) {
        let slots = self.model.slots.borrow();
        match span.piece {
            Piece::Outline => (syntax::Piece::Outline, span.range),
            Piece::Member(slot) => (syntax::Piece::Outline, slots[slot as usize].shifted(span.range)),
            Piece::Body(slot) => (syntax::Piece::Body(slots[slot as usize].body.unwrap_or_default()), span.range),
        }
    }

    /// Puts the methods and initialisers of one file in the order of its source.
    pub fn position(&self, method: MethodId) -> Option<TextRange> {
        self.method(method).span.map(|span| self.place(span).1)
    }

    /// The position of a method's body among those of its file.
    pub(crate) fn body_of(&self, method: MethodId) -> Option<u32> {
        self.model.slots.borrow()[self.method(method).span?.piece.slot()? as usize].body
    }

    pub fn text(&self, span: Span) -> &str {
        // An edit to the white space in a declaration changes its text and nothing else.
        if !matches!(span.piece, Piece::Body(_)) {
            self.note(Fact::Text(span.file));
        }
        self.unnoted_text(span)
    }

    fn unnoted_text(&self, span: Span) -> &str {
        &self.sources.get(span.file).source.text()[self.locate(span).bytes()]
    }

    /// The text of a source method's code, for skipping a method cheaply before lowering it. A [`Memo`] does not note
    /// it, so one that skips methods must have read their file or their IR.
    pub fn code_text(&self, id: MethodId) -> &str {
        let method = self.method(id);
        let Some(span) = method.span else { return "" };
        let value = match method.kind {
            crate::MethodKind::FieldValue(field) => self.field(field).declaration.as_ref(),
            _ => None,
        };
        match (self.body_of(id), value.and_then(|field| field.value.as_ref())) {
            (Some(index), _) => self.sources.get(span.file).source.body_text(index),
            (None, Some(value)) => self.unnoted_text(Span { range: value.range, ..span }),
            (None, None) => method.extent().map_or("", |extent| self.unnoted_text(extent)),
        }
    }

    /// The IR of a method that has code in the project.
    pub fn function(&self, method: MethodId) -> Option<Rc<Function>> {
        self.note(Fact::Code(method));
        self.model.functions.get_unnoted(self, method, || {
            self.note(Fact::Code(method));
            lower::function(self, method).map(Rc::new)
        })
    }

    /// Applies `read` to the expression that a field is initialised with.
    pub fn with_initial_value<T>(&self, field: FieldId, read: impl FnOnce(&Expr) -> Option<T>) -> Option<T> {
        read(self.function(self.field(field).initialiser?)?.only_result()?)
    }

    /// The value of a constant variable, as javac would inline it.
    pub fn constant(&self, id: FieldId) -> Option<Constant> {
        // This also ends a cycle of constants, which javac would not treat as constant either.
        const LONGEST_CHAIN: u32 = 48;
        let field = self.field(id);
        let (depth, initialiser) = (self.model.constant_depth.get(), field.initialiser?);
        if depth >= LONGEST_CHAIN || !field.is_final() || !(field.ty.prim().is_some() || self.is_string(field.ty)) {
            return None;
        }
        self.note(Fact::Code(initialiser));
        self.model.constants.get_unnoted(self, initialiser, || {
            self.note(Fact::Code(initialiser));
            self.model.constant_depth.set(depth + 1);
            let value = lower::constant(self, id);
            self.model.constant_depth.set(depth);
            value
        })
    }

    /// A type as a programmer would write it, with simple names.
    pub fn type_name(&self, ty: Type) -> String {
        match ty {
            Type::Unknown => "?".to_owned(),
            Type::Void => "void".to_owned(),
            Type::Null => "null".to_owned(),
            Type::Prim(prim) => prim.name().to_owned(),
            Type::Class(class) => self.class(class).simple_name.to_string(),
            Type::Array(..) => self.type_name(ty.component()) + "[]",
        }
    }

    /// `Class.method`, or `new Class` for a constructor.
    pub fn method_name(&self, method: MethodId) -> String {
        let class = &self.owner(method).simple_name;
        match self.method(method) {
            Method { kind: crate::MethodKind::Constructor, .. } => format!("new {class}"),
            Method { name, .. } => format!("{class}.{name}"),
        }
    }

    /// A parameter list such as `(IntArray, int)`.
    pub fn signature(&self, parameters: impl IntoIterator<Item = Type>) -> String {
        format!("({})", parameters.into_iter().map(|ty| self.type_name(ty)).collect::<Vec<_>>().join(", "))
    }
}
