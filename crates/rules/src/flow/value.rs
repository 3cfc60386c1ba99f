//! What is known about one value.

use smallvec::{SmallVec, smallvec};
use stormglass_semantics::{Constant, FieldId, Prim, Span, Type};

use super::bits::Spoiled;
use super::c_type::CType;
use super::range::Range;
use super::sign::Sign;
use super::stamp::Stamp;

/// When TornadoVM's compiler learns a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    /// In `.task(...)`, from the bytecode and the JVM: literals, and static fields whether final or not.
    Sketch,
    /// At the first execution, when scalar arguments and array sizes are compiled in.
    Specialised,
    /// If it unrolls a loop with a fixed number of iterations.
    Unrolled,
    /// We cannot tell, so no rule may conclude anything.
    Unknown,
    /// Never, since it depends on the thread or on a loop's progress.
    Thread,
    /// Never, since it depends on the data.
    Data,
}

impl Stage {
    /// Whether the device has to compute it.
    pub(crate) fn is_runtime(self) -> bool {
        self >= Stage::Thread
    }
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

impl Object {
    /// When its primitive fields and its size are compiled in.
    pub(super) fn known_at(self) -> Stage {
        if matches!(self, Object::Static(_) | Object::Text) { Stage::Sketch } else { Stage::Specialised }
    }

    pub(crate) fn is_allocated(self) -> bool {
        matches!(self, Object::Allocated(..))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fact {
    pub(crate) stage: Stage,
    pub(crate) constant: Option<Constant>,
    /// The constant that it is while static fields keep their initial values.
    pub(super) presumed: Option<Constant>,
    /// The number that it is with the scalars and sizes that the host passes.
    pub(super) passed: Option<i32>,
    /// Of an integer, or of the length of an array that the kernel allocates.
    pub(crate) range: Range,
    pub(crate) stamp: Option<Stamp>,
    pub(crate) objects: SmallVec<[Object; 1]>,
    pub(crate) c_type: CType,
    pub(crate) sign: Sign,
    pub(super) spoiled: Spoiled,
}

impl Fact {
    pub(crate) fn unknown() -> Fact {
        Fact::size(Stage::Unknown)
    }

    /// A size, an index, or anything else that is not read from the data.
    pub(super) fn size(stage: Stage) -> Fact {
        Fact {
            stage,
            constant: None,
            presumed: None,
            passed: None,
            range: Range::SIZE,
            stamp: None,
            objects: SmallVec::new(),
            c_type: CType::PLAIN,
            sign: Sign::default(),
            spoiled: Spoiled::default(),
        }
    }

    /// An element of an array, which may hold any bits.
    pub(super) fn data(ty: Option<Prim>) -> Fact {
        Fact { range: ty.map_or(Range::SIZE, Range::any), ..Fact::size(Stage::Data) }
    }

    pub(super) fn object(object: Object, stage: Stage) -> Fact {
        Fact { objects: smallvec![object], ..Fact::size(stage) }
    }

    pub(super) fn constant(constant: Constant) -> Fact {
        let plain = match constant {
            Constant::Null => Fact::object(Object::Null, Stage::Sketch),
            Constant::Str(_) => Fact::object(Object::Text, Stage::Sketch),
            _ => Fact::size(Stage::Sketch),
        };
        let (range, stamp) = constant.as_integer().map(|it| (Range::exactly(it), Stamp { low: it, high: it })).unzip();
        Fact { range: range.unwrap_or(Range::SIZE), stamp, constant: Some(constant), ..plain }
    }

    /// The size of this array, or another fact about the object as a whole.
    pub(super) fn extent(&self) -> Fact {
        Fact::size(self.objects.iter().map(|object| object.known_at()).fold(self.stage, Stage::max))
    }

    /// The static field that this reference comes from, if it certainly comes from one.
    pub(crate) fn static_field(&self) -> Option<FieldId> {
        if let [Object::Static(field)] = self.objects[..] { Some(field) } else { None }
    }

    /// Whether it is certainly an argument of the task, or something that one holds.
    pub(crate) fn is_from_host(&self) -> bool {
        matches!(self.objects[..], [Object::Argument(_) | Object::Held(_)])
    }

    pub(crate) fn integer(&self) -> Option<i64> {
        self.constant.as_ref()?.as_integer()
    }

    /// Its value once the host's arguments are compiled in.
    pub(crate) fn launched(&self) -> Option<i64> {
        self.integer().or(self.passed.map(i64::from))
    }

    /// Whether Graal itself knows that it is not negative.
    pub(crate) fn is_proved_positive(&self) -> bool {
        self.stamp.is_some_and(|it| it.low >= 0)
    }

    /// Its constant, certain or presumed.
    pub(crate) fn likely(&self) -> Option<&Constant> {
        self.constant.as_ref().or(self.presumed.as_ref())
    }

    /// Forgets which number it is, and keeps whether the device computes it and whether it may be negative.
    pub(super) fn blur(&mut self) {
        let stage = if self.stage.is_runtime() || !self.objects.is_empty() { self.stage } else { Stage::Unknown };
        let range = if self.range.may_be_negative() { Range::any(Prim::Int) } else { Range::SIZE };
        *self = Fact { range, objects: std::mem::take(&mut self.objects), ..Fact::size(stage) };
    }

    pub(crate) fn truth(&self) -> Option<bool> {
        self.constant.as_ref()?.as_bool()
    }

    /// One of two values, chosen by a condition that is decided at the stage `choice`.
    pub(super) fn merge(&mut self, other: &Fact, choice: Stage) {
        if self == other && (self.constant.is_some() || self.objects.len() == 1) {
            return;
        }
        self.stage = self.stage.max(other.stage).max(choice);
        (self.constant, self.presumed, self.passed) = (None, None, None);
        self.c_type = CType::merged(self, other);
        self.range = self.range.union(other.range);
        self.stamp = self.stamp.zip(other.stamp).map(|(a, b)| a.union(b));
        self.sign = self.sign.union(other.sign);
        self.spoiled.merge(&other.spoiled);
        for object in &other.objects {
            // Rules ask whether there is one object or several, so a few are as good as all.
            if self.objects.len() < 8 && !self.objects.contains(object) {
                self.objects.push(*object);
            }
        }
    }
}
