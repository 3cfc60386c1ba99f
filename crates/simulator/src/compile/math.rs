//! Static methods on numbers: `Math`, `TornadoMath`, the boxes, `HalfFloat` and `QuantizationUtils`.

use std::f64::consts::PI;

use super::call::LibraryCall;
use super::{Compiler, functions};
use crate::arithmetic::Operation::{self, Add, Divide, Max, Min, Multiply, Remainder, Subtract};
use crate::code::{Address, Op, Register};
use crate::layout;
use crate::recipe::Element;

impl Compiler<'_> {
    pub(super) fn math_method(&mut self, class: &str, call: &LibraryCall) -> Option<Register> {
        let (arguments, returns) = (call.registers(), layout::scalar(self.program, call.returns));
        let first = call.arguments.first();
        if let Some(value) = self.setting(call, returns) {
            return Some(value);
        }
        match (class, call.name) {
            ("HalfFloat", _) => self.half_method(call),
            ("QuantizationUtils", _) => self.quantization_method(call),
            ("FloatOps" | "DoubleOps", "sq") => Some(self.binary(Multiply, returns?, arguments[0], arguments[0])),
            ("TornadoMath", "PI" | "floatPI") => Some(self.number(returns?, PI)),
            ("TornadoMath", "rotate") => self.rotate(call),
            ("TornadoMath", "sin" | "cos") if returns.is_none() => {
                let lanes = self.lanes(*first?)?;
                let lanes = self.lanewise(call.name, Element::FLOAT, &[lanes])?;
                Some(self.vector(Element::FLOAT, &lanes))
            }
            // These two compare the bits, and so order negative numbers backwards.
            ("TornadoMath", "min" | "max") if returns == Some(Element::Half) => {
                let bits =
                    [0, 1].map(|at| self.apply(functions::HALF_TO_BITS, Element::SHORT, arguments[at], arguments[at]));
                let chosen = self.function(call.name, Element::SHORT, &bits)?;
                Some(self.apply(functions::HALF_OF_BITS, Element::Half, chosen, chosen))
            }
            (_, name) if name.ends_with("Value") && arguments.is_empty() => {
                call.receiver.and_then(|it| Some(self.convert(it.register, it.scalar?, returns?)))
            }
            (
                "Math" | "StrictMath" | "TornadoMath" | "Float" | "Double" | "Integer" | "Long" | "Short" | "Byte",
                name,
            ) if call.receiver.is_none() && call.arguments.iter().all(|it| it.scalar.is_some()) => {
                self.numeric(name, first?.scalar?, returns?, &arguments)
            }
            _ => None,
        }
    }

    /// Number parsing and system properties, as static initialisers use them. A property has its default.
    fn setting(&mut self, call: &LibraryCall, returns: Option<Element>) -> Option<Register> {
        match (call.name, &call.registers()[..]) {
            ("getProperty" | "getInteger" | "getLong", &[_, default]) => Some(default),
            ("parseInt" | "parseLong" | "parseFloat" | "parseDouble" | "valueOf", [text]) => {
                let number = self.strings.get(text)?.parse().ok()?;
                Some(self.number(returns?, number))
            }
            _ => None,
        }
    }

    /// A function whose result has the type of its arguments.
    pub(super) fn function(&mut self, name: &str, kind: Element, arguments: &[Register]) -> Option<Register> {
        self.numeric(name, kind, kind, arguments)
    }

    fn numeric(&mut self, name: &str, kind: Element, returns: Element, arguments: &[Register]) -> Option<Register> {
        Some(match (name, arguments) {
            ("valueOf", &[a]) => a,
            ("min", _) => self.fold(Min, kind, arguments),
            ("max", _) => self.fold(Max, kind, arguments),
            ("sum", _) => self.fold(Add, kind, arguments),
            ("toUnsignedInt", &[a]) => self.with(a, Operation::And, (1 << (8 * kind.bytes())) - 1),
            ("toUnsignedLong", _) if kind != Element::INT => return None,
            ("compare" | "compareUnsigned" | "reverseBytes", _) if kind.bytes() < 4 => return None,
            ("clamp", &[value, low, high]) => {
                let below = self.binary(Min, kind, high, value);
                self.binary(Max, kind, low, below)
            }
            ("fma", &[a, b, c]) => self.produce(|to| Op::Fma { kind, to, a, b, c }),
            ("fract", &[a]) => {
                let floor = self.function("floor", kind, arguments)?;
                self.binary(Subtract, kind, a, floor)
            }
            ("log2", &[a]) => {
                let two = self.number(kind, 2.0);
                let logs = [self.function("log", kind, &[a])?, self.function("log", kind, &[two])?];
                self.fold(Divide, kind, &logs)
            }
            ("asinh", &[a]) => self.inverse_hyperbolic(Add, kind, a)?,
            ("acosh", &[a]) => self.inverse_hyperbolic(Subtract, kind, a)?,
            ("floorDiv" | "floorMod", &[a, b]) => self.floor_division(name == "floorMod", kind, a, b)?,
            (_, &[a] | &[a, _]) => self.apply(functions::named(name, kind)?, returns, a, *arguments.last()?),
            _ => return None,
        })
    }

    /// `log(a + sqrt(a * a ± 1))`, with the square in the argument's own precision.
    fn inverse_hyperbolic(&mut self, sign: Operation, kind: Element, a: Register) -> Option<Register> {
        let (square, one) = (self.binary(Multiply, kind, a, a), self.number(kind, 1.0));
        let shifted = self.binary(sign, kind, square, one);
        let root = self.function("sqrt", Element::DOUBLE, &[shifted])?;
        let sum = self.binary(Add, Element::DOUBLE, a, root);
        self.function("log", kind, &[sum])
    }

    fn floor_division(&mut self, wants_rest: bool, kind: Element, a: Register, b: Register) -> Option<Register> {
        let rest = self.binary(Remainder, kind, a, b);
        if self.code.constant(rest).is_none() {
            self.code.floor_divisions.push(self.code.ops.len() as Address - 1);
        }
        let adjustment = self.function("floorAdjustment", kind, &[rest, b])?;
        let (operation, terms) = match wants_rest {
            true => (Add, [rest, self.binary(Multiply, kind, adjustment, b)]),
            false => (Subtract, [self.binary(Divide, kind, a, b), adjustment]),
        };
        Some(self.fold(operation, kind, &terms))
    }

    fn rotate(&mut self, call: &LibraryCall) -> Option<Register> {
        let &[matrix, vector] = &call.arguments[..] else { return None };
        let vector = self.lanes(vector)?;
        let lanes = [0, 4, 8].map(|start| {
            let start = self.integer(start);
            let row = self.load_run(matrix, start, 3);
            self.dot(Element::FLOAT, &row, &vector)
        });
        Some(self.vector(Element::FLOAT, &lanes))
    }

    fn half_method(&mut self, call: &LibraryCall) -> Option<Register> {
        let this = call.receiver.or(call.arguments.first().copied())?;
        let (value, arguments) = (this.register, call.registers());
        Some(match call.name {
            "new" if this.scalar == Some(Element::SHORT) => {
                self.apply(functions::HALF_OF_BITS, Element::Half, value, value)
            }
            "new" => self.convert(value, Element::FLOAT, Element::Half),
            "getFloat32" => value,
            "getHalfFloatValue" => self.apply(functions::HALF_TO_BITS, Element::SHORT, value, value),
            "add" => self.fold(Add, Element::Half, &arguments),
            "sub" => self.fold(Subtract, Element::Half, &arguments),
            "mult" => self.fold(Multiply, Element::Half, &arguments),
            "div" => self.fold(Divide, Element::Half, &arguments),
            _ => return None,
        })
    }

    fn quantization_method(&mut self, call: &LibraryCall) -> Option<Register> {
        let (a, b, sum) = match (call.name, &call.arguments[..]) {
            ("dequantizeFusedResult", &[dot, a, b]) => {
                let dot = self.convert(dot.register, Element::INT, Element::FLOAT);
                return Some(self.fold(Multiply, Element::FLOAT, &[dot, a.register, b.register]));
            }
            ("dp4a", &[a, from_a, b, from_b, sum]) => {
                (self.load_run(a, from_a.register, 4), self.load_run(b, from_b.register, 4), sum)
            }
            ("dp4a_packed", &[a, b, sum]) => (self.bytes_of(a.register), self.bytes_of(b.register), sum),
            _ => return None,
        };
        let dot = self.dot(Element::INT, &a, &b);
        Some(self.binary(Add, Element::INT, sum.register, dot))
    }

    fn bytes_of(&mut self, packed: Register) -> Vec<Register> {
        let byte = |shift| {
            let shifted = self.with(packed, Operation::ShiftRight, shift);
            self.convert(shifted, Element::INT, Element::BYTE)
        };
        [0, 8, 16, 24].map(byte).to_vec()
    }
}
