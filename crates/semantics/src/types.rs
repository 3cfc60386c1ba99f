//! Java's types, erased.

use crate::ClassId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Prim {
    Boolean,
    Byte,
    Short,
    Char,
    Int,
    Long,
    Float,
    Double,
}

impl Prim {
    pub const ALL: [Prim; 8] =
        [Self::Boolean, Self::Byte, Self::Short, Self::Char, Self::Int, Self::Long, Self::Float, Self::Double];

    pub fn name(self) -> &'static str {
        ["boolean", "byte", "short", "char", "int", "long", "float", "double"][self as usize]
    }

    /// The simple name of its wrapper class.
    pub fn box_name(self) -> &'static str {
        ["Boolean", "Byte", "Short", "Character", "Integer", "Long", "Float", "Double"][self as usize]
    }

    pub fn bits(self) -> u32 {
        [8, 8, 16, 16, 32, 64, 32, 64][self as usize]
    }

    pub fn is_integral(self) -> bool {
        (Prim::Byte..=Prim::Long).contains(&self)
    }

    pub fn is_floating(self) -> bool {
        self >= Prim::Float
    }

    /// The type that arithmetic on it happens in.
    pub fn promoted(self) -> Prim {
        if self == Prim::Boolean { self } else { self.max(Prim::Int) }
    }

    pub(crate) fn widens_to(self, wider: Prim) -> bool {
        self == wider || (self != Prim::Boolean && self < wider && wider != Prim::Char)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// It could not be resolved. This also is the type of lambdas and of most type variables.
    Unknown,
    Void,
    Null,
    Prim(Prim),
    Class(ClassId),
    /// The innermost element, and the number of dimensions.
    Array(Element, u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Element {
    Unknown,
    Prim(Prim),
    Class(ClassId),
}

impl Type {
    pub const BOOLEAN: Type = Type::Prim(Prim::Boolean);
    pub const INT: Type = Type::Prim(Prim::Int);

    pub fn prim(self) -> Option<Prim> {
        if let Type::Prim(prim) = self { Some(prim) } else { None }
    }

    pub fn class(self) -> Option<ClassId> {
        if let Type::Class(class) = self { Some(class) } else { None }
    }

    pub fn is_reference(self) -> bool {
        matches!(self, Type::Null | Type::Class(_) | Type::Array(..))
    }

    /// This type with `dimensions` more pairs of brackets.
    pub fn array(self, dimensions: u8) -> Type {
        match self {
            _ if dimensions == 0 => self,
            Type::Array(element, own) => Type::Array(element, own.saturating_add(dimensions)),
            Type::Prim(prim) => Type::Array(Element::Prim(prim), dimensions),
            Type::Class(class) => Type::Array(Element::Class(class), dimensions),
            _ => Type::Array(Element::Unknown, dimensions),
        }
    }

    /// The type that indexing gives.
    pub fn component(self) -> Type {
        match self {
            Type::Array(Element::Prim(prim), 1) => Type::Prim(prim),
            Type::Array(Element::Class(class), 1) => Type::Class(class),
            Type::Array(element, dimensions @ 2..) => Type::Array(element, dimensions - 1),
            _ => Type::Unknown,
        }
    }
}
