//! A kernel's inputs as a recipe: lengths, scalars and grid are formulas of one size, and values come from a seed.
//!
//! A recipe holds no ids, so it outlives the program that it was inferred from.

mod fill;
mod formula;

pub use fill::{Fill, Stream};
pub use formula::{Formula, Operator};
use stormglass_semantics::Prim;

pub use crate::arithmetic::Operation;
use crate::arithmetic::{self, Word};

#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    /// The size that the simulator ran.
    pub size: i64,
    /// The sizes for which the formulas are meant.
    pub sizes: Sizes,
    /// One for each of the entry function's `parameters`, so `this` and a lambda's captures come first.
    pub arguments: Vec<Argument>,
    /// Present for a `KernelContext` kernel. Loops need no `WorkerGrid`.
    pub grid: Option<Grid>,
    /// The relative tolerance that `stormglass.toml` asks for.
    pub tolerance: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sizes {
    /// At least 1.
    pub multiple_of: i64,
    pub power_of_two: bool,
    /// The largest size, when fixed lengths or a single work-group set a limit.
    pub most: Option<i64>,
}

impl Sizes {
    pub const ANY: Sizes = Sizes { multiple_of: 1, power_of_two: false, most: None };

    pub fn only(size: i64) -> Sizes {
        Sizes { multiple_of: size, power_of_two: false, most: Some(size) }
    }

    /// The first valid size from `wanted` up, or else the largest.
    pub fn nearest(self, wanted: i64) -> i64 {
        let size = (wanted.clamp(1, i32::MAX.into()) as u64).next_multiple_of(self.multiple_of as u64);
        let size = if self.power_of_two { size.next_power_of_two() } else { size };
        (size as i64).min(self.most.unwrap_or(i64::MAX))
    }
}

/// One to three axes, x first. Each local size divides its global size.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    pub global: Vec<Formula>,
    pub local: Vec<Formula>,
}

/// A parameter, or a field of one.
#[derive(Clone, Debug, PartialEq)]
pub struct Argument {
    pub name: String,
    /// As Java source would name it in full: `int`, `float[][]`, `uk.ac.manchester.tornado.api.types.arrays.IntArray`.
    /// For an object it is the class to instantiate.
    pub java_type: String,
    pub input: Input,
    /// Why it got this input, as a phrase.
    pub reason: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// `new KernelContext()`.
    Context,
    /// A primitive or its box, or a `HalfFloat`.
    Scalar(Element, Number),
    Buffer(Buffer),
    /// An object of the project, such as the receiver or a record, with every instance field, superclasses first.
    /// No constructor runs: the fields are set directly.
    Object(Vec<Argument>),
    /// A reference that the kernel never follows, or one of a type that cannot be made up.
    Null,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Number {
    /// A `boolean` is 0 or 1.
    Integer(Formula),
    Real(f64),
}

impl Number {
    pub fn at(&self, size: i64) -> f64 {
        arithmetic::real(self.word(Element::DOUBLE, size))
    }

    pub(crate) fn word(&self, kind: Element, size: i64) -> Word {
        match self {
            Number::Integer(value) => arithmetic::from_integer(kind, value.at(size)),
            Number::Real(value) => arithmetic::from_real(kind, *value),
        }
    }
}

/// Anything that holds elements: a Java array, an API array, vector, collection, matrix, image or volume, or an
/// `AtomicInteger`.
///
/// Its values are numbered in storage order, the order of `getSegment()`: lanes vary fastest, then the last index of a
/// Java array, the columns of a matrix, or the x of an image or volume.
#[derive(Clone, Debug, PartialEq)]
pub struct Buffer {
    pub element: Element,
    /// 4 for `Float4`, `VectorFloat4` and `ImageFloat4`, 16 for `Matrix4x4Float`, and 1 for plain elements.
    pub lanes: u32,
    /// The arguments of its constructor, or the dimensions of a Java array. Empty for a type of fixed size, such as
    /// `Float4`, `Matrix4x4Float` or `AtomicInteger`.
    pub shape: Vec<Formula>,
    pub fill: Fill,
    /// Distinct for each buffer of a recipe. See [`Stream::new`].
    pub stream: u32,
    /// Values that replace the fill's, by storage index.
    pub slots: Vec<(u32, Number)>,
    /// What the simulated kernel did with it.
    pub is_read: bool,
    pub is_written: bool,
    /// The operator of a `@Reduce` result, whose identity it starts at. Only its first value means anything afterwards.
    pub reduction: Option<Operation>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Element {
    Prim(Prim),
    /// 16 bits: `Float.floatToFloat16((float) value)`.
    Half,
}

impl Element {
    pub const INT: Element = Element::Prim(Prim::Int);
    pub const LONG: Element = Element::Prim(Prim::Long);
    pub const FLOAT: Element = Element::Prim(Prim::Float);
    pub const DOUBLE: Element = Element::Prim(Prim::Double);
    pub const BYTE: Element = Element::Prim(Prim::Byte);
    pub const SHORT: Element = Element::Prim(Prim::Short);
    pub const BOOLEAN: Element = Element::Prim(Prim::Boolean);

    pub fn name(self) -> &'static str {
        match self {
            Element::Prim(prim) => prim.name(),
            Element::Half => "half",
        }
    }

    pub fn bytes(self) -> u32 {
        match self {
            Element::Prim(prim) => prim.bits() / 8,
            Element::Half => 2,
        }
    }

    pub fn is_floating(self) -> bool {
        !matches!(self, Element::Prim(prim) if !prim.is_floating())
    }
}

impl Buffer {
    /// How many values it holds, counting each lane.
    pub fn length(&self, size: i64) -> i64 {
        self.shape.iter().fold(self.lanes.into(), |length: i64, extent| length.saturating_mul(extent.at(size).max(0)))
    }
}

impl Recipe {
    /// Every buffer, those in objects too, with its path such as `this.weights`.
    pub fn buffers(&self) -> Vec<(String, &Buffer)> {
        fn collect<'a>(arguments: &'a [Argument], prefix: &str, found: &mut Vec<(String, &'a Buffer)>) {
            for Argument { name, input, .. } in arguments {
                match input {
                    Input::Buffer(buffer) => found.push((format!("{prefix}{name}"), buffer)),
                    Input::Object(fields) => collect(fields, &format!("{prefix}{name}."), found),
                    _ => {}
                }
            }
        }
        let mut found = Vec::new();
        collect(&self.arguments, "", &mut found);
        found
    }

    /// The memory that all buffers take at a size.
    pub fn bytes(&self, size: i64) -> i64 {
        let sizes = self.buffers().into_iter().map(|(_, it)| it.length(size).saturating_mul(it.element.bytes().into()));
        sizes.fold(0, i64::saturating_add)
    }
}
