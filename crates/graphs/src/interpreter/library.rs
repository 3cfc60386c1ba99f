//! The parts of the JDK that host code keeps graphs, buffers and names in: arrays, lists, maps and strings.

use stormglass_semantics::{Element, Prim, Type};

use super::call::LibraryCall;
use super::memory::{Object, ObjectKind, Sequence};
use super::{Interpreter, OrHalt};
use crate::text::Text;
use crate::trace::*;
use crate::value::{Term, Value};

/// Positions from here on are not told apart.
const LONGEST_SEQUENCE: usize = 256;

impl Interpreter<'_> {
    pub(super) fn new_array(&mut self, ty: Type, lengths: Vec<Value>) -> Value {
        if self.is_buffer(ty) {
            return self.new_buffer(ty, lengths, false);
        }
        let sequence = Sequence { items: Vec::new(), is_ordered: lengths.len() == 1, length: lengths.first().copied() };
        self.allocate(ObjectKind::Sequence(sequence))
    }

    pub(super) fn array_of(&mut self, ty: Type, items: Vec<Value>) -> Value {
        let length = Value::Integer(items.len() as i64);
        if self.is_buffer(ty) {
            let array = self.new_buffer(ty, vec![length], true);
            self.literals.insert(array, items);
            return array;
        }
        self.allocate(ObjectKind::Sequence(Sequence { items, is_ordered: true, length: Some(length) }))
    }

    fn list_of(&mut self, items: Vec<Value>, is_ordered: bool) -> Value {
        self.allocate(ObjectKind::Sequence(Sequence { items, is_ordered, length: None }))
    }

    /// A sequence whose contents are all known.
    pub(super) fn sequence(&mut self, value: Value) -> Option<&mut Sequence> {
        match self.memory.object(value) {
            Some(Object { kind: ObjectKind::Sequence(sequence), is_lost: false, .. }) => Some(sequence),
            _ => None,
        }
    }

    /// The arguments of a varargs call, with an array in their place unpacked, and whether their order is known.
    pub(super) fn spread(&mut self, arguments: &[Argument]) -> (Vec<Argument>, bool) {
        if let [array] = arguments
            && let Some(sequence) = self.sequence(array.value).filter(|it| it.length.is_some()).cloned()
        {
            let items = sequence.items.into_iter().map(|value| Argument {
                value: self.settle(value),
                ty: Type::Unknown,
                is_repeatable: false,
                ..*array
            });
            return (items.collect(), sequence.is_ordered);
        }
        (arguments.to_vec(), true)
    }

    pub(super) fn length(&mut self, value: Value) -> Value {
        let known = match value {
            Value::Buffer(id) if matches!(self.trace[id].ty, Type::Array(..)) => self.trace[id].shape.first().copied(),
            Value::Unknown(term) => Some(self.trace.terms.value(Term::Part(term, Value::Null))),
            _ => self
                .sequence(value)
                .and_then(|it| it.length.or(it.is_ordered.then_some(Value::Integer(it.items.len() as i64)))),
        };
        known.unwrap_or_else(|| self.unknown())
    }

    pub(super) fn item(&mut self, sequence: Value, index: Value) -> Value {
        match (self.sequence(sequence), index.index()) {
            (Some(Sequence { items, is_ordered: true, .. }), Some(index)) => {
                return items.get(index).copied().unwrap_or(Value::Null);
            }
            (Some(Sequence { items, .. }), _) => items.clone().into_iter().for_each(|item| self.lose(item)),
            (None, index) => {
                if let Some(&item) = self.literals.get(&sequence).and_then(|items| items.get(index?)) {
                    return item;
                }
            }
        }
        self.unknown()
    }

    /// Without an index, appends.
    pub(super) fn set_item(&mut self, target: Value, index: Option<Value>, value: Value) {
        let created = self.memory.object(target).map(|object| object.created.arm);
        let is_unconditional = created.is_some_and(|created| self.trace.paths.must_follow(self.now.arm, created));
        self.progress += u32::from(value.has_identity());
        let Some(sequence) = self.sequence(target) else {
            self.lose(target);
            return self.lose(value);
        };
        let is_free = |index: usize| sequence.items.get(index).is_none_or(|&old| old == Value::Null);
        let position = match index {
            Some(index) => index.index().filter(|&index| is_unconditional || is_free(index)),
            None => is_unconditional.then_some(sequence.items.len()),
        };
        match position.filter(|&position| sequence.is_ordered && position < LONGEST_SEQUENCE) {
            Some(position) => {
                sequence.items.resize(sequence.items.len().max(position + 1), Value::Null);
                sequence.items[position] = value;
            }
            None => {
                sequence.is_ordered = false;
                sequence.items.push(value);
            }
        }
    }

    pub(super) fn sequence_call(&mut self, list: Value, call: &LibraryCall) -> OrHalt<Option<Value>> {
        let Some(Sequence { items, is_ordered, .. }) = self.sequence(list).cloned() else { return Ok(None) };
        self.spend(items.len() / 8)?;
        match (call.written.name, &call.values()[..]) {
            ("add" | "addLast", &[value]) => self.set_item(list, None, value),
            ("set", &[index, value]) => self.set_item(list, Some(index), value),
            ("addAll", &[other]) => {
                let Some(other) = self.sequence(other).cloned() else { return Ok(None) };
                other.items.into_iter().for_each(|item| self.set_item(list, None, item));
                self.sequence(list).into_iter().for_each(|own| own.is_ordered &= other.is_ordered);
            }
            ("get", &[index]) => return Ok(Some(self.item(list, index))),
            ("size", []) => return Ok(Some(self.length(list))),
            ("isEmpty", []) => {}
            ("toArray", arguments) => {
                let length = Some(self.length(list));
                // The array that is passed in gets the items if it is long enough.
                if let Some(array) = arguments.first().and_then(|&array| self.sequence(array)) {
                    (array.items, array.is_ordered) = (items.clone(), is_ordered);
                }
                return Ok(Some(self.allocate(ObjectKind::Sequence(Sequence { items, is_ordered, length }))));
            }
            ("forEach", &[code]) if is_ordered => {
                for item in items {
                    if self.apply(code, Some(vec![item]), call.span())?.is_none() {
                        return Ok(None);
                    }
                }
            }
            ("iterator", []) => return Ok(self.iterate(list, call)),
            _ => return Ok(None),
        }
        Ok(Some(self.unknown()))
    }

    /// The test or the element of a `for`-each loop. Its counter is the made-up local after the one with the list.
    fn iterate(&mut self, list: Value, call: &LibraryCall) -> Option<Value> {
        let kept = call.written.receiver?.local()?;
        self.frames.last().filter(|frame| frame.function.local(kept).name.is_empty())?;
        let index = self.read(Variable(self.local(kept).0 + 1));
        if call.expr.ty != Type::BOOLEAN {
            return Some(self.item(list, index));
        }
        let length = self.length(list);
        Some(self.binary(stormglass_semantics::ir::BinaryOp::Lt, [(index, Type::INT), (length, Type::INT)]))
    }

    pub(super) fn map_call(&mut self, map: Value, call: &LibraryCall) -> Option<Value> {
        match (call.written.name, &call.values()[..]) {
            ("put", &[key, value]) => {
                let entry = self.map_entry(map, key)?;
                self.progress += u32::from(value.has_identity());
                self.write(entry, value);
            }
            ("get", &[key]) => return self.map_entry(map, key).map(|entry| self.read(entry)),
            ("containsKey" | "size" | "isEmpty", _) => {}
            _ => return None,
        }
        Some(self.unknown())
    }

    fn map_entry(&mut self, map: Value, key: Value) -> Option<Variable> {
        // Two objects may be equal keys.
        let is_constant = matches!(key, Value::Text(_) | Value::Integer(_)) && self.is_definite(key);
        let absent = self.memory.variable_with(Value::Null);
        let Object { kind: ObjectKind::Map(entries), is_lost: false, .. } =
            self.memory.object(map).filter(|_| is_constant)?
        else {
            return None;
        };
        let known = entries.iter().find(|entry| entry.0 == key).map(|entry| entry.1);
        if known.is_none() {
            entries.push((key, absent));
        }
        (entries.len() <= LONGEST_SEQUENCE).then_some(known.unwrap_or(absent))
    }

    pub(super) fn construct(&mut self, call: &LibraryCall) -> Option<Value> {
        let class = self.program.class(call.written.owner?);
        match class.simple_name.as_str() {
            _ if self.is_buffer(call.expr.ty) => Some(self.construct_buffer(call)),
            name if class.origin == stormglass_semantics::Origin::Api => self.construct_api(name, call),
            _ if call.arguments.iter().any(|it| it.ty.prim().is_none()) => None,
            "ArrayList" | "LinkedList" => Some(self.list_of(Vec::new(), true)),
            "HashMap" | "LinkedHashMap" | "TreeMap" | "ConcurrentHashMap" => {
                Some(self.allocate(ObjectKind::Map(Vec::new())))
            }
            _ => None,
        }
    }

    pub(super) fn string_call(&mut self, call: &LibraryCall) -> Option<Value> {
        let receiver = call.receiver?;
        let text = self.text(receiver, Type::Unknown);
        match (call.written.name, &call.arguments[..]) {
            ("equals", [other]) => Some(self.equal(receiver, other.value)),
            ("concat", [other]) => Some(self.string(text.then(&self.text(other.value, other.ty)))),
            (name @ ("getBytes" | "toCharArray"), arguments)
                if arguments.iter().all(|it| self.is_ascii_encoding(it)) =>
            {
                let length = text.exact().filter(|it| it.is_ascii())?.len();
                // The call has no type of its own where the class of its encoding is not known.
                let ty = Type::Array(Element::Prim(if name == "getBytes" { Prim::Byte } else { Prim::Char }), 1);
                Some(self.new_buffer(ty, vec![Value::Integer(length as i64)], true))
            }
            ("formatted", arguments) => self.format(&text, arguments),
            _ => None,
        }
    }

    /// Whether it names an encoding in which each letter of ASCII is one byte.
    fn is_ascii_encoding(&self, charset: &Argument) -> bool {
        let name = self.program.text(charset.span);
        ["UTF_8", "US_ASCII", "ISO_8859_1"].iter().any(|it| name.ends_with(it))
    }

    /// Follows `%s` and `%d`.
    fn format(&mut self, pattern: &Text, arguments: &[Argument]) -> Option<Value> {
        let mut pieces = pattern.exact()?.split('%');
        let mut text = Text::Exact(pieces.next()?.into());
        let mut arguments = arguments.iter();
        for piece in pieces {
            let (argument, rest) = (arguments.next()?, piece.strip_prefix(['s', 'd'])?);
            text = text.then(&self.text(argument.value, argument.ty)).then(&Text::Exact(rest.into()));
        }
        Some(self.string(text))
    }

    /// A static method of a library, or a method of an object that is not known.
    pub(super) fn utility_call(&mut self, call: &LibraryCall) -> Option<Value> {
        let owner = call.written.owner.map(|owner| self.program.class(owner));
        let (values, span) = (call.values(), call.expr.span);
        match (owner.map_or("", |owner| &owner.simple_name), call.written.name, &values[..]) {
            ("String", "format", [pattern, ..]) => {
                return self.format(&self.text(*pattern, Type::Unknown), &call.arguments[1..]);
            }
            ("String", "valueOf", &[value]) | ("Integer" | "Long", "toString", &[value]) => {
                return Some(self.string(self.text(value, call.arguments[0].ty)));
            }
            (_, "equals", &[other]) if call.receiver.is_some() && self.is_definite(other) => {
                return Some(self.equal(call.receiver?, other));
            }
            ("Integer", "parseInt", _) => return Some(self.trace.terms.setting(None)),
            ("Integer", "getInteger", &[_, default]) => return Some(self.trace.terms.setting(default.integer())),
            ("Objects", "requireNonNull", &[value, ..]) => return Some(value),
            ("Math" | "TornadoMath", name, _) => return math(name, &values),
            ("List", "of", _) | ("Arrays", "asList", _) => {
                let (items, is_ordered) = self.spread(&call.arguments);
                return Some(self.list_of(items.iter().map(|item| item.value).collect(), is_ordered));
            }
            ("Arrays", "fill" | "setAll" | "sort", &[array @ Value::Buffer(_), ..]) => {
                self.touch(array, Touch::Write, span)
            }
            ("System", "arraycopy", &[from, _, to @ Value::Buffer(_), _, _]) => self.copy(from, to, call),
            ("MemorySegment", "copy", _) if call.arguments.len() >= 5 => {
                let to = call.arguments[1..].iter().find(|it| it.value.buffer().is_some());
                self.copy(values[0], to.map_or(Value::Null, |to| to.value), call);
            }
            _ if call.receiver.is_none() && owner.is_some_and(|it| it.api_family().is_some()) => {
                return self.buffer_utility(call);
            }
            (class, name, _)
                if only_looks(class, name)
                    && values
                        .iter()
                        .all(|&it| matches!(self.memory.kind(it), None | Some(ObjectKind::Grid { .. }))) =>
            {
                // Printing an array shows its address, and only `Arrays` and assertions look inside.
                if class == "Arrays" || name == "assertArrayEquals" {
                    values.iter().for_each(|&value| self.touch(value, Touch::Read, span));
                }
                if matches!(name, "equals" | "assertArrayEquals") && values.len() <= 3 {
                    values.iter().for_each(|&value| self.scan(value, span));
                }
            }
            _ => return None,
        }
        Some(self.unknown())
    }

    fn copy(&mut self, from: Value, to: Value, call: &LibraryCall) {
        self.touch(from, Touch::Read, call.expr.span);
        self.touch(to, Touch::Write, call.expr.span);
    }
}

fn only_looks(class: &str, method: &str) -> bool {
    class == "Arrays" || method.starts_with("assert") || method.starts_with("print")
}

fn math(name: &str, arguments: &[Value]) -> Option<Value> {
    let real = |bits, op: fn(f64) -> f64| Value::Real(op(f64::from_bits(bits)).to_bits());
    Some(match (name, arguments) {
        ("min", &[Value::Integer(a), Value::Integer(b)]) => Value::Integer(a.min(b)),
        ("max", &[Value::Integer(a), Value::Integer(b)]) => Value::Integer(a.max(b)),
        ("ceilDiv", &[Value::Integer(a @ 0..), Value::Integer(b @ 1..)]) => {
            Value::Integer(a / b + i64::from(a % b != 0))
        }
        ("ceil", &[Value::Real(bits)]) => real(bits, f64::ceil),
        ("floor", &[Value::Real(bits)]) => real(bits, f64::floor),
        ("sqrt", &[Value::Real(bits)]) => real(bits, f64::sqrt),
        _ => return None,
    })
}
