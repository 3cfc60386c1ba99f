//! Chooses among overloads as javac does, and makes no choice where an unknown type could change it.

use crate::{Element, Flags, MethodId, Program, Type};

/// The passes of JLS 15.12.2.
#[derive(Clone, Copy, PartialEq)]
enum Pass {
    Strict,
    Boxing,
    Varargs,
}

#[derive(Clone, Copy)]
pub(crate) struct Choice {
    pub(crate) method: MethodId,
    /// Whether the trailing arguments must be packed into an array.
    pub(crate) packs_varargs: bool,
}

impl Program {
    pub(crate) fn choose(&self, overloads: &[MethodId], arguments: &[Type]) -> Option<Choice> {
        let applicable = |pass| {
            let accepting = overloads.iter().filter(move |&&method| self.accepts(method, arguments, pass));
            accepting.map(move |&method| Choice { method, packs_varargs: pass == Pass::Varargs })
        };
        if arguments.iter().any(|&ty| matches!(ty, Type::Unknown | Type::Array(Element::Unknown, _))) {
            // An unknown last argument is far more often one element than the whole varargs array.
            let packed: Vec<Choice> = applicable(Pass::Varargs).collect();
            let plain = applicable(Pass::Boxing).filter(|plain| packed.iter().all(|it| it.method != plain.method));
            let all: Vec<Choice> = plain.chain(packed.iter().copied()).collect();
            return (all.len() == 1).then(|| all[0]);
        }
        let passes = [Pass::Strict, Pass::Boxing, Pass::Varargs].into_iter();
        let found = passes.map(|pass| applicable(pass).collect::<Vec<_>>()).find(|found| !found.is_empty())?;
        let beats = |a: &Choice, b: &Choice| {
            let parameter = |choice: &Choice, at| self.parameter_type(choice.method, at, choice.packs_varargs);
            let count = arguments.len().max(self.method(a.method).parameters.len());
            (0..count).all(|at| self.is_subtype(parameter(a, at), parameter(b, at)))
        };
        found.iter().find(|a| found.iter().all(|b| beats(a, b))).copied()
    }

    /// The type that the argument at a position is converted to.
    fn parameter_type(&self, method: MethodId, at: usize, packs_varargs: bool) -> Type {
        match &self.method(method).parameters[..] {
            [fixed @ .., last] if packs_varargs && at >= fixed.len() => last.component(),
            parameters => parameters.get(at).copied().unwrap_or(Type::Unknown),
        }
    }

    fn accepts(&self, id: MethodId, arguments: &[Type], pass: Pass) -> bool {
        let method = self.method(id);
        let count_fits = match pass {
            Pass::Varargs => method.flags.contains(Flags::VARARGS) && arguments.len() + 1 >= method.parameters.len(),
            _ => arguments.len() == method.parameters.len(),
        };
        count_fits
            && arguments.iter().enumerate().all(|(at, &argument)| {
                let parameter = self.parameter_type(id, at, pass == Pass::Varargs);
                self.is_subtype(argument, parameter) || (pass != Pass::Strict && self.converts(argument, parameter))
            })
    }

    /// Boxing, unboxing, and the benefit of the doubt for classes whose supertypes we do not know.
    fn converts(&self, from: Type, to: Type) -> bool {
        match (from, to) {
            (Type::Prim(prim), Type::Class(_)) => self.is_subtype(self.lang_type(prim.box_name()), to),
            (Type::Class(_), Type::Prim(prim)) => self.unboxed(from).is_some_and(|own| own.widens_to(prim)),
            (Type::Class(own), Type::Class(wanted)) => {
                let is_opaque = |&class: &_| self.class(class).is_opaque();
                is_opaque(&wanted) && self.ancestors(own).iter().any(is_opaque)
            }
            _ => false,
        }
    }

    /// Widening counts, and an unknown type fits every reference.
    pub fn is_subtype(&self, from: Type, to: Type) -> bool {
        match (from, to) {
            (Type::Unknown, _) => true,
            (_, Type::Unknown) => from.is_reference(),
            (Type::Prim(from), Type::Prim(to)) => from.widens_to(to),
            (Type::Null, _) => to.is_reference(),
            (Type::Class(from), Type::Class(to)) => self.is_subclass(from, to),
            (Type::Array(..), Type::Class(to)) => self.class(to).name == "java.lang.Object",
            (Type::Array(..), Type::Array(..)) => match (from.component(), to.component()) {
                (from @ Type::Prim(_), to) | (from, to @ Type::Prim(_)) => from == to,
                (from, to) => self.is_subtype(from, to),
            },
            _ => false,
        }
    }
}
