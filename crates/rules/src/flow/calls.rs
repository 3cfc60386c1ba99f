//! Calls: into the project's own methods, and the results of the library's.

use stormglass_semantics::ir::*;
use stormglass_semantics::{
    Addressing, ApiFamily, Constant, Extent, Meaning, MethodId, Origin, Prim, Span, Type, TypeKind,
};

use super::bits::Spoiled;
use super::expressions::allocated;
use super::range::Range;
use super::sign::Sign;
use super::statements::Activation;
use super::{CKind, CType, Fact, Object, Stage};

impl Activation<'_, '_> {
    pub(super) fn call(&mut self, expr: &Expr, call: &Call) -> Fact {
        let operands: Vec<Fact> = call.receiver.iter().chain(&call.arguments).map(|it| self.eval(it)).collect();
        let program = self.tracer.program;
        let mut targets = Vec::new();
        let receivers = if call.is_virtual { &operands[..operands.len().min(1)] } else { &[] };
        for object in receivers.iter().flat_map(|receiver| &receiver.objects) {
            let class = match *object {
                Object::Allocated(_, ty) => ty.class(),
                Object::Static(field) => program.with_initial_value(field, |value| value.ty.class()),
                _ => None,
            };
            if let Some(class) = class.filter(|&class| program.is_subclass(class, program.method(call.method).class)) {
                let target = program.dispatch(class, call.method);
                if !targets.contains(&target) {
                    targets.push(target);
                }
            }
        }
        // Graal binds a call to a class's abstract method if only one implementation has been loaded.
        if call.is_virtual
            && operands.first().is_some_and(Fact::is_from_host)
            && program.owner(call.method).kind == TypeKind::Class
            && let [only] = program.implementations(call.method)[..]
        {
            targets.push(only);
        }
        if targets.is_empty() {
            targets.push(call.method);
        }
        match self.enter(expr, call, &targets, &operands) {
            Some(result) => result,
            None if program.owner(call.method).file().is_some() => Fact::unknown(),
            None => self.library_call(expr, call, operands),
        }
    }

    pub(super) fn construct(&mut self, expr: &Expr, call: &Call) -> Fact {
        let object = allocated(expr);
        let operands: Vec<Fact> =
            [object.clone()].into_iter().chain(call.arguments.iter().map(|it| self.eval(it))).collect();
        if self.enter(expr, call, &[call.method], &operands).is_none() {
            let stage = operands.into_iter().map(|operand| self.consume(operand).stage).max();
            return Fact { stage: stage.unwrap_or(object.stage), ..object };
        }
        object
    }

    /// Follows those of `targets` that have code, and gives their result if any has.
    fn enter(&mut self, expr: &Expr, call: &Call, targets: &[MethodId], operands: &[Fact]) -> Option<Fact> {
        let (program, guard) = (self.tracer.program, self.guard());
        let functions = targets.iter().filter_map(|&target| program.function(target));
        let frames: Vec<_> = functions.map(|function| self.tracer.enter(&function, operands.to_vec(), guard)).collect();
        let results = frames.iter().map(|&id| self.tracer.trace.frame(id).result.clone().unwrap_or_else(Fact::unknown));
        let result = results.reduce(|mut all, result| {
            all.merge(&result, Stage::Data);
            all
        })?;
        self.frame().callees.insert(expr.id, (call.name_span, frames));
        Some(result)
    }

    fn library_call(&mut self, expr: &Expr, call: &Call, mut operands: Vec<Fact>) -> Fact {
        let program = self.tracer.program;
        let (class, name) = (program.owner(call.method), program.method(call.method).name.as_str());
        let meaning = program.method_meaning(call.method);
        let is_vector = class.api_family() == Some(ApiFamily::Vector);
        if let Some(Meaning::Load(Addressing::Element) | Meaning::Store(Addressing::Element)) = meaning
            && let (Some(ApiFamily::Array), [_, index, ..]) = (class.api_family(), &mut operands[..])
        {
            index.spoiled.drop_if_index();
        }
        let operands: Vec<Fact> = operands.into_iter().map(|operand| self.consume(operand)).collect();
        let stage = operands.iter().map(|operand| operand.stage).max().unwrap_or(Stage::Data);
        let prim = program.unboxed(expr.ty);
        let is_wrapper = program.unboxed(Type::Class(program.method(call.method).class)).is_some();
        match (class.origin, name, &operands[..]) {
            // Tile kernels go through another compiler, of which nothing has been measured.
            (Origin::Api, ..) if class.is_tile_api() => Fact::unknown(),
            (Origin::Jdk, _, [value])
                if is_wrapper
                    && (name == "valueOf" || name.ends_with("Value"))
                    && call.receiver.iter().chain(&call.arguments).all(|it| program.unboxed(it.ty) == prim) =>
            {
                value.clone()
            }
            // These are masks, which leave a narrow value as narrow and as signed as it was.
            (Origin::Jdk, "toUnsignedInt" | "toUnsignedLong", [value])
                if let CKind::Narrow(element) = value.c_type.kind =>
            {
                let spoiled = Spoiled::by(expr.span, u64::from(u32::MAX << element.bits()));
                Fact { c_type: value.c_type.result(), spoiled, ..numeric(name, &operands, prim, stage) }
            }
            (Origin::Jdk, "requireNonNull", [value, ..]) => value.clone(),
            (Origin::Jdk, "length", [Fact { constant: Some(Constant::Str(text)), .. }]) => {
                Fact::constant(Constant::Int(text.encode_utf16().count() as i32))
            }
            (Origin::Api, _, [_, length]) if meaning == Some(Meaning::LocalArray) => {
                let array = Fact { range: length.range, ..allocated(expr) };
                self.tracer.trace.local_arrays.insert(expr.span);
                // Other threads write to it as well.
                self.tracer.heap.insert((expr.span, None), Fact::data(expr.ty.component().prim()));
                array
            }
            (Origin::Api, _, [receiver]) if !is_vector && program.is_extent(expr) => match meaning {
                Some(Meaning::Extent(Extent::Axis(axis))) => self.tracer.extent(receiver, axis),
                _ => receiver.extent(),
            },
            _ if call.receiver.is_none() && prim.is_some() && operands.iter().all(|it| it.objects.is_empty()) => {
                let (c_type, sign) = numeric_type(name, call, &operands, expr.span);
                Fact { c_type, sign, ..numeric(name, &operands, prim, stage) }
            }
            (Origin::Jdk, "ordinal" | "name", _) => Fact::size(stage),
            (Origin::Api, _, [vector, ..]) if is_vector && matches!(meaning, Some(Meaning::Store(_))) => {
                if let Some(local) = call.receiver.as_ref().and_then(Expr::local) {
                    self.set_local(local, Fact { stage, ..vector.clone() });
                }
                Fact::unknown()
            }
            _ if stage == Stage::Unknown => Fact::unknown(),
            // A vector's lanes are as constant as whatever it was built from.
            _ if is_vector && !operands.iter().any(Fact::is_from_host) => {
                Fact { stage: stage.max(Stage::Unknown), ..Fact::data(prim) }
            }
            (Origin::Api, _, [array, ..]) if !is_vector && matches!(meaning, Some(Meaning::Load(_))) => {
                let ty = prim.unwrap_or(Prim::Int);
                Fact { c_type: CType::native_element(ty, expr.span), sign: Sign::of_element(array), ..Fact::data(prim) }
            }
            _ => Fact::data(prim),
        }
    }
}

/// TornadoVM's own forms of these functions have their first operand's C type.
fn numeric_type(name: &str, call: &Call, operands: &[Fact], span: Span) -> (CType, Sign) {
    let ty = call.arguments.first().and_then(|it| it.ty.prim());
    match (name, operands) {
        ("toUnsignedInt" | "toUnsignedLong", _) => (CType::from(CKind::Unsigned, span), Sign::default()),
        _ if !matches!(ty, Some(Prim::Int | Prim::Long)) => (CType::PLAIN, Sign::default()),
        ("bitCount", _) if ty == Some(Prim::Long) => (CType::from(CKind::Long, span), Sign::default()),
        ("abs" | "bitCount", [value]) => (value.c_type.result(), Sign::default()),
        ("min" | "max", [a, b]) => {
            // Taking the seed's type keeps the first trip of an unrolled loop in view on the later passes.
            let first = if b.c_type.is_constant() { b } else { a };
            (first.c_type.result(), Sign::of_extreme(a, b))
        }
        // This one is inlined, and starts with a `%`.
        ("floorMod", [value, _]) => (value.c_type.result().guessed(), Sign::default()),
        ("clamp" | "floorDiv", [value, ..]) => (CType::PLAIN, value.passed_sign()),
        _ => (CType::PLAIN, Sign::default()),
    }
}

/// A static function of numbers, from `Math`, `TornadoMath` or a wrapper class.
fn numeric(name: &str, operands: &[Fact], ty: Option<Prim>, stage: Stage) -> Fact {
    let ranges: Vec<Range> = operands.iter().map(|operand| operand.range).collect();
    let range = match (name, &ranges[..]) {
        ("abs", &[it]) => {
            Range::up_to(it.high.max(it.low.saturating_neg()).min(ty.map_or(0, |ty| Range::any(ty).high)))
        }
        ("max", &[a, b]) => a.given(BinaryOp::Ge, b).union(b.given(BinaryOp::Ge, a)),
        ("min", &[a, b]) => a.given(BinaryOp::Le, b).union(b.given(BinaryOp::Le, a)),
        ("clamp", &[_, low, high]) => low.union(high),
        ("floorMod", &[_, modulus]) if modulus.high > 0 => Range::up_to(modulus.high),
        ("bitCount" | "numberOfLeadingZeros" | "numberOfTrailingZeros", _) => Range::up_to(31),
        ("toUnsignedInt", _) => Range::up_to(0xffff),
        ("toUnsignedLong", _) => Range::up_to(0xffff_ffff),
        _ if name.ends_with("Bits") || ranges.iter().any(|it| it.may_be_negative()) => {
            ty.map_or(Range::SIZE, Range::any)
        }
        _ => Range::SIZE,
    };
    Fact { range, ..Fact::size(stage) }
}
