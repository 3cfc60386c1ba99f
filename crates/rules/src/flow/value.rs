//! What is known about one value.

use smallvec::{SmallVec, smallvec};
use stormglass_semantics::{Constant, FieldId, Prim, Span, Type};

use super::bits::Spoiled;
use super::range::Range;

/// When TornadoVM's compiler learns a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    /// In `.task(...)`, from the bytecode: literals and static final fields.
    Sketch,
    /// At the first execution, when scalar arguments and array sizes are compiled in.
    Specialised,
    /// If it unrolls a loop with a fixed number of iterations.
    Unrolled,
    /// Never: the value depends on the data or on the thread.
    Runtime,
    /// We cannot tell, so no rule may conclude anything.
    Unknown,
}

/// What a reference may point to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Object {
    /// The task's argument at this position of the entry function's parameters.
    Argument(usize),
    /// Held in this field by an argument, or by something that an argument holds.
    Held(FieldId),
    /// Reached through this static field, and so on the JVM's heap.
    Static(FieldId),
    /// Created on the device by the expression at this span.
    Allocated(Span, Type),
    /// A string constant.
    Text,
    Null,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Value {
    pub(crate) stage: Stage,
    pub(crate) constant: Option<Constant>,
    /// Of an integer, or of the length of an array that the kernel allocates.
    pub(crate) range: Range,
    pub(crate) objects: SmallVec<[Object; 1]>,
    pub(super) spoiled: Spoiled,
}

impl Value {
    pub(crate) fn unknown() -> Value {
        Value::size(Stage::Unknown)
    }

    /// A size, an index, or anything else that is not read from the data.
    pub(super) fn size(stage: Stage) -> Value {
        Value { stage, constant: None, range: Range::SIZE, objects: SmallVec::new(), spoiled: Spoiled::default() }
    }

    /// An element of an array, which may hold any bits.
    pub(super) fn data(ty: Option<Prim>) -> Value {
        Value { range: ty.map_or(Range::SIZE, Range::any), ..Value::size(Stage::Runtime) }
    }

    pub(super) fn object(object: Object, stage: Stage) -> Value {
        Value { objects: smallvec![object], ..Value::size(stage) }
    }

    pub(super) fn constant(constant: Constant) -> Value {
        let plain = match constant {
            Constant::Null => Value::object(Object::Null, Stage::Sketch),
            Constant::Str(_) => Value::object(Object::Text, Stage::Sketch),
            _ => Value::size(Stage::Sketch),
        };
        Value { range: constant.as_integer().map_or(Range::SIZE, Range::exactly), constant: Some(constant), ..plain }
    }

    pub(crate) fn integer(&self) -> Option<i64> {
        self.constant.as_ref()?.as_integer()
    }

    pub(crate) fn truth(&self) -> Option<bool> {
        self.constant.as_ref()?.as_bool()
    }

    /// Whether TornadoVM computes it on the JVM while compiling, so that it never reaches the device.
    pub(crate) fn is_folded(&self) -> bool {
        self.stage <= Stage::Specialised
    }

    /// One of two values, chosen by a condition that is decided at the stage `choice`.
    pub(super) fn merge(&mut self, other: &Value, choice: Stage) {
        if self == other && (self.constant.is_some() || !self.objects.is_empty()) {
            return;
        }
        self.stage = self.stage.max(other.stage).max(choice);
        self.constant = None;
        self.range = self.range.union(other.range);
        self.spoiled.add(&other.spoiled);
        for object in &other.objects {
            // Rules ask whether there is one object or several, so a few are as good as all.
            if self.objects.len() < 8 && !self.objects.contains(object) {
                self.objects.push(*object);
            }
        }
    }
}
