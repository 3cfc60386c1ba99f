//! How Java arrays and the API's data types hold their elements.

use stormglass_semantics::{ApiFamily, Prim, Program, Type};

use crate::recipe::Element;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub family: Family,
    pub element: Element,
    pub lanes: u32,
    /// How many extents its constructor takes.
    pub rank: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    JavaArray,
    Atomic,
    Api(ApiFamily),
}

const ELEMENT_WORDS: [(&str, Element); 9] = [
    ("HalfFloat", Element::Half),
    ("Half", Element::Half),
    ("Float", Element::FLOAT),
    ("Double", Element::DOUBLE),
    ("Int", Element::INT),
    ("Long", Element::LONG),
    ("Short", Element::SHORT),
    ("Byte", Element::BYTE),
    ("Char", Element::Prim(Prim::Char)),
];

/// The number that a value of this type is: a primitive, its box or a `HalfFloat`.
pub fn scalar(program: &Program, ty: Type) -> Option<Element> {
    let prim = ty.prim().or_else(|| program.unboxed(ty));
    prim.map(Element::Prim).or_else(|| program.is_api(ty, "HalfFloat").then_some(Element::Half))
}

impl Layout {
    pub fn of(program: &Program, ty: Type) -> Option<Layout> {
        if let Type::Array(_, rank @ 1..=3) = ty {
            let element = scalar(program, (0..rank).fold(ty, |ty, _| ty.component()))?;
            return Some(Layout { family: Family::JavaArray, element, lanes: 1, rank });
        }
        let class = program.class(ty.class()?);
        if class.name == "java.util.concurrent.atomic.AtomicInteger" {
            return Some(Layout { family: Family::Atomic, element: Element::INT, lanes: 1, rank: 0 });
        }
        let (family, name) = (class.api_family()?, class.simple_name.as_str());
        let (rank, held) = match (family, name) {
            (_, "Int8Array" | "FP8Array") => (1, "Byte"),
            (_, "BFloat16Array") => (1, "Short"),
            (_, "Matrix4x4Float") => (0, "Float16"),
            // Its elements overlap: it leaves the lanes out when it scales the last two indices.
            (_, "Matrix3DFloat4") => return None,
            (ApiFamily::Array, _) => (1, name.strip_suffix("Array")?),
            (ApiFamily::Vector, _) => (0, name),
            (ApiFamily::Collection, _) => (1, name.strip_prefix("Vector")?),
            (ApiFamily::Matrix, _) if name.starts_with("Matrix2D") => (2, name.strip_prefix("Matrix2D")?),
            (ApiFamily::Matrix, _) => (3, name.strip_prefix("Matrix3D")?),
            (ApiFamily::Image, _) => (2, name.strip_prefix("Image")?),
            (ApiFamily::Volume, _) => (3, name.strip_prefix("Volume")?),
        };
        let (lanes, element) = ELEMENT_WORDS.iter().find_map(|&(word, it)| Some((held.strip_prefix(word)?, it)))?;
        let lanes = if lanes.is_empty() { 1 } else { lanes.parse().ok()? };
        Some(Layout { family: Family::Api(family), element, lanes, rank })
    }

    pub fn is(self, family: ApiFamily) -> bool {
        self.family == Family::Api(family)
    }

    /// Whether the first index varies fastest in storage. For all other types the last does.
    pub fn is_x_first(self) -> bool {
        self.is(ApiFamily::Image) || self.is(ApiFamily::Volume)
    }
}
