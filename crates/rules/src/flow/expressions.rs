//! The values of expressions other than calls.

use stormglass_semantics::ir::*;
use stormglass_semantics::{Constant, FieldId, Prim, Span, Type};

use super::bits::Spoiled;
use super::range::Range;
use super::sign::Sign;
use super::stamp::Stamp;
use super::statements::Activation;
use super::{CKind, CType, Fact, Object, Stage, statics};

impl Activation<'_, '_> {
    pub(super) fn eval(&mut self, expr: &Expr) -> Fact {
        if self.state.is_none() {
            return Fact::unknown();
        }
        self.tracer.fuel = self.tracer.fuel.saturating_sub(1);
        self.tracer.depth += 1;
        let guard = self.guard();
        let mut value = self.compute(expr);
        self.tracer.depth -= 1;
        if !value.stage.is_runtime() {
            value.c_type = CType::folded(&value, expr.span);
        }
        self.tracer.odd_types += u32::from(value.c_type.kind != CKind::Signed);
        if value.spoiled.is_crowded() {
            value = self.consume(value);
        }
        // Rules never ask about spoiled bits, which would take most of the memory.
        let spoiled = std::mem::take(&mut value.spoiled);
        self.frame().values[expr.id.0 as usize] = Some((value.clone(), guard));
        value.spoiled = spoiled;
        value
    }

    /// Evaluates an expression of which every bit matters.
    pub(super) fn used(&mut self, expr: &Expr) -> Fact {
        let value = self.eval(expr);
        self.consume(value)
    }

    pub(super) fn consume(&mut self, mut value: Fact) -> Fact {
        self.tracer.trace.harmful_operations.extend(std::mem::take(&mut value.spoiled).operations());
        value
    }

    fn compute(&mut self, expr: &Expr) -> Fact {
        match &expr.kind {
            ExprKind::Const(constant) => Fact::constant(constant.clone()),
            ExprKind::Local(local) => self.local(*local),
            ExprKind::Field(object, field) => self.field(object.as_deref(), *field),
            ExprKind::Index(array, index) => self.element(expr, array, index),
            ExprKind::Length(array) => self.length(array),
            ExprKind::Unary(op, operand) => self.unary(*op, operand, expr.ty),
            ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), left, right) => self.logical(*op, left, right),
            ExprKind::Binary(op, left, right) => self.operator(*op, left, right, expr.span),
            ExprKind::Conditional(condition, then, otherwise) => self.conditional(condition, then, otherwise),
            ExprKind::Convert(operand) => {
                let value = self.eval(operand);
                self.convert(value, operand.ty, expr.ty, expr.span)
            }
            ExprKind::Cast(operand) => self.eval(operand),
            ExprKind::InstanceOf { value, binding, .. } => {
                let value = self.eval(value);
                binding.iter().for_each(|&binding| self.set_local(binding, value.clone()));
                Fact::size(value.stage)
            }
            ExprKind::Assign { target, value } => {
                self.eval(target);
                let value = self.eval(value);
                self.store(target, value)
            }
            ExprKind::Update { .. } => self.update(expr),
            ExprKind::Call(call) => self.call(expr, call),
            ExprKind::New(call) => self.construct(expr, call),
            ExprKind::NewArray(_) | ExprKind::ArrayLiteral(_) => self.allocate_array(expr),
            ExprKind::Concat(left, right) => Fact::size(self.used(left).stage.max(self.used(right).stage)),
            ExprKind::Switch(switch) => self.switch(switch),
            ExprKind::Lambda(_) | ExprKind::MethodRef(_) | ExprKind::ClassLiteral(_) => allocated(expr),
            ExprKind::Unresolved(it) => {
                for operand in it.receiver.iter().chain(&it.arguments) {
                    self.eval(operand);
                }
                if it.name == "new" { allocated(expr) } else { Fact::unknown() }
            }
        }
    }

    fn field(&mut self, object: Option<&Expr>, id: FieldId) -> Fact {
        let program = self.tracer.program;
        let field = program.field(id);
        let prim = program.unboxed(field.ty);
        let Some(object) = object else { return statics::read(program, id) };
        let object = self.eval(object);
        if program.field_meaning(id).is_some() {
            return Fact::size(Stage::Thread);
        }
        self.read(&object, Some(id), |source| match source {
            _ if prim.is_some() => Fact::size(source.known_at()),
            Object::Static(_) => Fact::object(source, Stage::Sketch),
            _ => Fact::object(Object::Held(id), Stage::Sketch),
        })
    }

    fn element(&mut self, expr: &Expr, array: &Expr, index: &Expr) -> Fact {
        let is_written = index.local().is_none_or(|local| !self.function.local(local).name.is_empty());
        let (array, mut index) = (self.eval(array), self.eval(index));
        index.spoiled.drop_if_index();
        let index = self.consume(index);
        let mut value = self.read(&array, None, |source| match expr.ty {
            // Text is taken to be ASCII.
            Type::Prim(Prim::Char) => Fact { range: Range::up_to(127), ..Fact::data(None) },
            Type::Prim(prim) => Fact { sign: Sign::of_element(&array), ..Fact::data(Some(prim)) },
            _ => Fact::object(source, Stage::Data),
        });
        if index.stage.is_runtime() {
            value.merge(&Fact { constant: None, objects: Default::default(), ..value.clone() }, index.stage);
        }
        if let Some(ty) = expr.ty.prim() {
            value.c_type = CType::java_element(ty, expr.span, self.tracer.is_full(&array, ty));
            if value.c_type.is_large_character() {
                value.spoiled = Spoiled::by(expr.span, 0xffff_0000);
            }
            // A `for`-each loop has no text for its element.
            value.c_type.origin.take_if(|_| !is_written);
        }
        value
    }

    /// Reads a field or an element of each object that `from` may be. `outside` reads those that the kernel did not make.
    fn read(&self, from: &Fact, field: Option<FieldId>, outside: impl Fn(Object) -> Fact) -> Fact {
        let values = from.objects.iter().filter(|&&object| object != Object::Null).map(|&object| match object {
            Object::Allocated(site, _) => self.tracer.heap.get(&(site, field)).cloned().unwrap_or_else(Fact::unknown),
            _ => outside(object),
        });
        let merged = values.reduce(|mut all, value| {
            all.merge(&value, from.stage);
            all
        });
        merged.unwrap_or_else(Fact::unknown)
    }

    fn length(&mut self, array: &Expr) -> Fact {
        let array = self.eval(array);
        match array.objects[..] {
            [Object::Allocated(..)] if array.range.low == array.range.high => {
                Fact::constant(Constant::Int(array.range.low as i32))
            }
            _ => self.tracer.extent(&array, 0),
        }
    }

    fn allocate_array(&mut self, expr: &Expr) -> Fact {
        let mut array = allocated(expr);
        match &expr.kind {
            ExprKind::NewArray(lengths) => {
                let lengths: Vec<Fact> = lengths.iter().map(|length| self.used(length)).collect();
                array.range = lengths.first().map_or(Range::SIZE, |length| length.range);
            }
            ExprKind::ArrayLiteral(elements) => {
                array.range = Range::exactly(elements.len() as i64);
                for element in elements {
                    let value = self.eval(element);
                    self.write(&array, None, value);
                }
            }
            _ => {}
        }
        array
    }

    /// The order of stores is not followed, so only a final field keeps a constant.
    fn write(&mut self, to: &Fact, field: Option<FieldId>, value: Fact) {
        let mut value = self.consume(value);
        if !field.is_some_and(|field| self.tracer.program.field(field).is_final()) {
            (value.constant, value.presumed, value.passed, value.stamp) = (None, None, None, None);
            value.stage = value.stage.max(Stage::Unrolled);
        }
        for object in &to.objects {
            if let Object::Allocated(site, _) = *object {
                let held = self.tracer.heap.entry((site, field)).or_insert_with(|| value.clone());
                let is_news =
                    value.range.outgrows(held.range) || (value.stage.is_runtime() && !held.stage.is_runtime());
                self.tracer.heap_changes += u32::from(is_news);
                held.merge(&value, Stage::Unrolled);
            }
        }
    }

    /// The target has been evaluated.
    fn store(&mut self, target: &Expr, value: Fact) -> Fact {
        let (holder, field) = match &target.kind {
            ExprKind::Local(local) => {
                self.set_local(*local, value.clone());
                return value;
            }
            ExprKind::Field(Some(object), field) => (object, Some(*field)),
            ExprKind::Index(array, _) => (array, None),
            _ => return self.consume(value),
        };
        let holder = self.frame().value(holder).cloned().unwrap_or_else(Fact::unknown);
        self.write(&holder, field, value.clone());
        value
    }

    fn update(&mut self, expr: &Expr) -> Fact {
        let ExprKind::Update { op, target, value, operand, postfix } = &expr.kind else { return Fact::unknown() };
        let (mut old, right) = (self.eval(target), self.eval(value));
        // A fix can wrap an element that is read, but not one that is updated.
        old.c_type.origin.take_if(|origin| *origin == target.span);
        let left = self.convert(old.clone(), target.ty, *operand, expr.span);
        let result = self.typed(*op, (target, left), (value, right), *operand, expr.span);
        let mut result = self.convert(result, *operand, target.ty, expr.span);
        if target.local().is_none() {
            // Memory has no merges of its own, and how often it is updated decides what it holds.
            result.stage = result.stage.max(self.choice);
        }
        let result = self.store(target, result);
        if *postfix { old } else { result }
    }

    fn unary(&mut self, op: UnaryOp, operand: &Expr, ty: Type) -> Fact {
        let value = self.eval(operand);
        match value.constant.as_ref().and_then(|constant| constant.unary(op)) {
            Some(constant) => Fact::constant(constant),
            None => Fact {
                range: value.range.unary(op, ty.prim().unwrap_or(Prim::Int)),
                presumed: value.presumed.as_ref().and_then(|it| it.unary(op)),
                passed: value.passed.and_then(|it| small(Constant::Int(it).unary(op)?)),
                constant: None,
                stamp: None,
                c_type: value.c_type.result(),
                sign: if value.range.high < 0 { value.sign } else { Sign::MIXED },
                ..value
            },
        }
    }

    fn logical(&mut self, op: BinaryOp, left: &Expr, right: &Expr) -> Fact {
        let settled = Fact::constant(Constant::Bool(op == BinaryOp::Or));
        let side = |runs_right: bool| {
            let settled = settled.clone();
            move |this: &mut Self| if runs_right { this.eval(right) } else { settled }
        };
        let (decision, sides) = self.branch(left, side(op == BinaryOp::And), side(op == BinaryOp::Or));
        choose(&decision, sides)
    }

    fn conditional(&mut self, condition: &Expr, then: &Expr, otherwise: &Expr) -> Fact {
        let (decision, sides) = self.branch(condition, |this| this.eval(then), |this| this.eval(otherwise));
        let value = choose(&decision, sides);
        Fact { c_type: self.selected_type(condition, [then, otherwise]).unwrap_or(value.c_type), ..value }
    }

    fn operator(&mut self, op: BinaryOp, left: &Expr, right: &Expr, span: Span) -> Fact {
        let (mut a, mut b) = (self.eval(left), self.eval(right));
        match (op, &left.kind) {
            // Graal makes a mask of `(x << n) >>> n`.
            (BinaryOp::UnsignedShr, ExprKind::Binary(BinaryOp::Shl, _, count))
                if b.constant.is_some() && count.constant() == b.constant.as_ref() =>
            {
                a.c_type.kind = CKind::Unsigned;
                return Fact { c_type: CType::PLAIN, ..self.binary(op, a, b, left.ty, span) };
            }
            // `(low + high) >>> 1` is the idiom for the midpoint of two indices, wherever they were loaded from.
            (BinaryOp::UnsignedShr, ExprKind::Binary(BinaryOp::Add, low, high))
                if b.integer() == Some(1) && low.local().is_some() && high.local().is_some() =>
            {
                a.range = a.range.given(BinaryOp::Ge, Range::SIZE);
            }
            // So is `low + ((high - low) >>> 1)`.
            (BinaryOp::Add, &ExprKind::Local(low)) if is_half_distance_from(right, low) => {
                b.spoiled = Spoiled::default()
            }
            // `-1 - ~x` and `x + 0f` are the idioms that change only the C type.
            (BinaryOp::Sub, _)
                if let (Some(-1), ExprKind::Unary(UnaryOp::Complement, x)) = (a.integer(), &right.kind) =>
            {
                let same = self.frame().value(x).cloned().unwrap_or_else(Fact::unknown);
                return Fact { c_type: CType::PLAIN, stamp: None, spoiled: b.spoiled, ..same };
            }
            // A character that is read as a negative number still differs from all ordinary ones.
            _ if op.is_comparison() && [&a, &b].iter().all(|it| it.integer() <= Some(i16::MAX.into())) => {
                for character in [&mut a, &mut b].into_iter().filter(|it| it.c_type.is_large_character()) {
                    character.spoiled = Spoiled::default();
                }
            }
            (BinaryOp::Add, _) if b.constant == Some(Constant::Float(0.0)) && a.stage.is_runtime() => return a,
            (BinaryOp::UnsignedShr, ExprKind::Const(_)) if a.integer() == Some(-1) => a.range = Range::any(Prim::Int),
            _ => {}
        }
        self.typed(op, (left, a), (right, b), left.ty, span)
    }

    /// A binary operation, with the C type and the sign of an integer result.
    fn typed(
        &mut self,
        op: BinaryOp,
        (left, a): (&Expr, Fact),
        (right, b): (&Expr, Fact),
        ty: Type,
        span: Span,
    ) -> Fact {
        let is_computed = a.stage.max(b.stage).is_runtime() && !op.is_comparison();
        let Some(prim) = ty.prim().filter(|it| it.is_integral() && is_computed) else {
            // A scaled sample keeps its sign, and so does a sum of samples.
            let sign = match op {
                BinaryOp::Mul | BinaryOp::Div if is_computed && b.stage <= Stage::Specialised => a.passed_sign(),
                BinaryOp::Add if is_computed && b.stage == Stage::Data => a.passed_sign().union(b.passed_sign()),
                _ => Sign::default(),
            };
            let result = self.binary(op, a, b, ty, span);
            return if sign == Sign::default() { result } else { Fact { sign, range: Range::OFFSET, ..result } };
        };
        // Widening to `long` makes a new node, and widening to `int` does not.
        let local = |it: &Expr| if prim == Prim::Long { it } else { it.without_conversions() }.local();
        let is_right_older = local(right).is_some_and(|right| local(left).is_none_or(|left| right < left));
        let c_type = CType::binary(op, &a, &b, is_right_older, span);
        let wrong_bits = c_type.wrong_bits(op, &a, &b, a.range.binary(op, b.range, prim), prim);
        let sign = self.sign(op, (left, &a), (right, &b), prim).with_overflow(op, &a, &b, prim, span);
        // A narrow value is reported where it first goes wrong.
        let cause = a.spoiled.operations().next().filter(|_| c_type.is_narrow()).unwrap_or(span);
        let mut result = Fact { c_type, sign, ..self.binary(op, a, b, ty, span) };
        if let Some(bits) = wrong_bits {
            result.spoiled.add(&Spoiled::by(cause, bits));
        }
        result
    }

    /// `ty` is that of the left operand.
    fn binary(&mut self, op: BinaryOp, left: Fact, right: Fact, ty: Type, span: Span) -> Fact {
        if let Some(constant) = left.constant.as_ref().zip(right.constant.as_ref()).and_then(|(a, b)| a.binary(op, b)) {
            return Fact::constant(constant);
        }
        if op.is_comparison()
            && let Some(result) = left.stamp.zip(right.stamp).and_then(|(a, b)| a.compare(op, b))
        {
            return Fact::constant(Constant::Bool(result));
        }
        if let Some(is_same) = self.identity(&left, &right) {
            return Fact::constant(Constant::Bool(is_same == (op == BinaryOp::Eq)));
        }
        let mut result = if ty.is_reference() { left.extent() } else { Fact::size(left.stage) };
        result.stage = result.stage.max(right.stage);
        result.presumed = left.likely().zip(right.likely()).and_then(|(a, b)| a.binary(op, b));
        let integer = ty.prim().filter(|ty| ty.is_integral());
        if let Some(ty) = integer.filter(|_| !op.is_comparison()) {
            result.range = left.range.binary(op, right.range, ty);
            result.stamp = Stamp::binary(op, left.stamp, right.stamp, ty);
            let operands = left.launched().zip(right.launched());
            result.passed = operands.and_then(|(a, b)| small(Constant::Long(a).binary(op, &Constant::Long(b))?));
        }
        match integer.and_then(|ty| Spoiled::binary(op, &left, &right, ty, span)) {
            Some(spoiled) => result.spoiled = spoiled,
            None if ty == Type::Unknown => {}
            None => drop((self.consume(left), self.consume(right))),
        }
        result
    }

    /// Whether two references are the same, if the compiler can tell.
    pub(super) fn identity(&self, left: &Fact, right: &Fact) -> Option<bool> {
        let is_constant = |field| self.tracer.program.field(field).ordinal.is_some();
        match (&left.objects[..], &right.objects[..]) {
            _ if left.stage.max(right.stage) != Stage::Sketch => None,
            (&[Object::Static(a)], &[Object::Static(b)]) if is_constant(a) && is_constant(b) => Some(a == b),
            ([Object::Allocated(..)], [Object::Null]) | ([Object::Null], [Object::Allocated(..)]) => Some(false),
            _ => None,
        }
    }

    fn convert(&mut self, value: Fact, from: Type, to: Type, span: Span) -> Fact {
        let program = self.tracer.program;
        let Some((from, to)) = program.unboxed(from).zip(program.unboxed(to)).filter(|(from, to)| from != to) else {
            return value;
        };
        if let Some(constant) = value.constant.as_ref().and_then(|constant| constant.convert(to)) {
            return Fact::constant(constant);
        }
        let (range, stamp) = (value.range.convert(from, to), value.stamp.filter(|_| to == Prim::Long));
        let presumed = value.presumed.as_ref().and_then(|it| it.convert(to));
        let (c_type, sign) = (CType::converted(&value, from, to, span), value.passed_sign());
        let sign = if to == Prim::Short && !value.range.fits(to) { Sign::MIXED } else { sign };
        let range =
            if from.is_floating() && to >= Prim::Int && sign != Sign::default() { Range::OFFSET } else { range };
        let passed = value.passed.filter(|_| matches!(to, Prim::Int | Prim::Long));
        let value = Fact { stamp, presumed, passed, c_type, sign, ..value };
        match value.spoiled.convert(from, to) {
            Some(spoiled) => Fact { range, spoiled, ..value },
            None => Fact { range, ..self.consume(value) },
        }
    }
}

pub(super) fn allocated(expr: &Expr) -> Fact {
    Fact::object(Object::Allocated(expr.span, expr.ty), Stage::Sketch)
}

fn small(number: Constant) -> Option<i32> {
    number.as_integer()?.try_into().ok()
}

/// Whether it is `(high - low) >>> 1`.
fn is_half_distance_from(expr: &Expr, low: LocalId) -> bool {
    let ExprKind::Binary(BinaryOp::UnsignedShr, distance, count) = &expr.kind else { return false };
    let subtracts = |it: &Expr| matches!(&it.kind, ExprKind::Binary(BinaryOp::Sub, _, it) if it.local() == Some(low));
    count.constant() == Some(&Constant::Int(1)) && distance.parts().any(subtracts)
}

fn choose(decision: &Fact, sides: [Option<Fact>; 2]) -> Fact {
    match sides {
        [Some(mut first), Some(second)] => {
            first.merge(&second, decision.stage);
            first
        }
        [first, second] => first.or(second).unwrap_or_else(Fact::unknown),
    }
}
