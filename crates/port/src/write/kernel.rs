//! One loop as a kernel.
//!
//! A parallel loop keeps its shape, under `@Parallel`. Counting into `int`s uses atomics and a grid. Every other
//! reduction splits the iterations into parts, each with results of its own that the host combines: that works for any
//! operator, type and backend, which neither `@Reduce` nor the atomics do.

use rustc_hash::FxHashSet;
use stormglass_semantics::ir::*;
use stormglass_semantics::{Node, Prim, Type};

use super::Result;
use super::data::*;
use super::device::{Usage, type_of};
use super::scope::{Scope, prim_of};
use super::translate::{Translator, literal};
use crate::dependence::{as_loop, declared};
use crate::{Combiner, Judgement, Verdict};

/// The most that `TaskGraph.task` takes.
const MOST_PARAMETERS: usize = 20;

const IDLE_READS: &str =
    "// Never true. Without a read, TornadoVM would lose the elements that the loop does not write.";

pub struct Kernel {
    pub name: String,
    pub data: Vec<Datum>,
    /// The host's code for the number of iterations, after any statements that it needs.
    pub count: Datum,
    pub prelude: String,
    pub parts: Option<Datum>,
}

/// How the host counts a loop's iterations, and what a kernel needs to find the counters of one.
struct Iterations {
    count: Datum,
    prelude: String,
    /// Each with its first value, unless that is 0, and its step.
    counters: Vec<(LocalId, Option<Datum>, bool, Datum)>,
}

impl Translator<'_> {
    pub fn kernel(&mut self, stmt: &Stmt, it: &Loop, judgement: &Judgement) -> Result<Kernel> {
        if judgement.leaves_counter {
            return self.refuse(it.header, "has a counter that is used after the loop");
        }
        let iterations = self.iterations(it, judgement)?;
        let (members, helpers, host) = (self.members.len(), self.helpers.clone(), self.kernel_scope(it));
        let host = std::mem::replace(&mut self.scope, host);
        self.usage = Usage::default();
        self.kernel_body(stmt, it, judgement, &iterations)?;
        self.share_updates(it, judgement)?;

        self.members.truncate(members);
        self.helpers = helpers.clone();
        self.scope = self.kernel_scope(it);
        let (body, parts) = self.kernel_body(stmt, it, judgement, &iterations)?;
        // A copy of a helper is made for the way in which this kernel holds its data.
        self.helpers.retain(|key, copy| !key.1 || copy.as_ref().is_some_and(|(_, data)| data.is_empty()));
        let mut data = std::mem::replace(&mut self.scope, host).data;
        data.retain(|(datum, _)| *datum != Datum::Part);
        data.sort_by_key(|(datum, _)| match datum {
            Datum::Context => 0,
            Datum::Buffer(_) | Datum::Partials(..) => 1,
            _ => 2,
        });
        if data.len() > MOST_PARAMETERS {
            let reason = format!("needs {} arrays and numbers, and a task takes {MOST_PARAMETERS}", data.len());
            return self.refuse(it.header, &reason);
        }
        let name = self.member_name(&format!("{}Kernel", self.program.method(self.ported.method).name));
        let parameters = Vec::from_iter(data.iter().map(|(datum, name)| format!("{} {name}", type_of(datum))));
        let text = format!("public static void {name}({}) {{\n{body}\n}}", parameters.join(", "));
        self.members.insert(members, (name.clone(), text));
        let Iterations { count, prelude, .. } = iterations;
        Ok(Kernel { name, data: data.into_iter().map(|(datum, _)| datum).collect(), count, prelude, parts })
    }

    /// Every variable from outside that the loop does not assign is the host's data.
    fn kernel_scope(&self, it: &Loop) -> Scope {
        let mut scope = Scope::new(&self.ported, true);
        let inside = Node::within(&it.init).chain(Node::within(&it.body)).filter_map(declared);
        let inside = FxHashSet::from_iter(inside.chain(it.assigned_locals()));
        let start = self.bytes(it.header).start;
        for (at, local) in self.ported.locals.iter().enumerate() {
            let id = LocalId(at as u32);
            if !inside.contains(&id) && (local.name == "this" || self.bytes(local.span).start < start) {
                scope.alias(id, Chain { path: Path { links: vec![(Link::Local(id), local.ty)] }, indices: Vec::new() });
            }
        }
        scope
    }

    fn iterations(&mut self, it: &Loop, judgement: &Judgement) -> Result<Iterations> {
        let number = |name: String, code: String, prim| Datum::Computed(name, code, prim);
        if self.is_for_each(it)
            && let StmtKind::Declare(_, Some(source)) = &it.init[0].kind
        {
            let length = length_of(self.program, source.ty, &operand(&self.code(source)?));
            let count = number("count".to_owned(), length, Prim::Int);
            return Ok(Iterations { count, prelude: String::new(), counters: Vec::new() });
        }
        let header = Node::within(&it.init).chain(it.condition.iter().flat_map(|it| Node::Expr(it).descendants()));
        if let Some(odd) = header.filter_map(Node::expr).find(|expr| self.is_odd_in_header(expr, judgement)) {
            return self.refuse(odd.span, "should be worked out before the loop");
        }
        let (mut counters, mut start_of_first) = (Vec::new(), String::new());
        let extras =
            Node::within(&it.init).filter_map(Node::written).filter(|(it, _)| !judgement.counters.contains(it));
        for (local, value) in extras {
            let Local { name, ty: Type::Prim(prim), .. } = self.ported.local(local).clone() else {
                return self.refuse(value.span, "should be worked out before the loop");
            };
            let (start, step) = (self.code(value)?, number(String::new(), "0".to_owned(), Prim::Int));
            counters.push((local, Some(number(format!("{name}Value"), start, prim)), false, step));
        }
        let has_extras = !counters.is_empty();
        for &local in &judgement.counters {
            let Local { name, ty, .. } = self.ported.local(local).clone();
            let prim = ty.prim().unwrap_or(Prim::Int);
            let first = Node::within(&it.init).filter_map(Node::written).find(|&(written, _)| written == local);
            let start = first.map_or(Ok(name.to_string()), |(_, value)| self.code(value))?;
            let Some((is_down, amount)) = it.repeated().find_map(|change| step_of(change, local)) else {
                return self.refuse(it.header, "does not count in equal steps");
            };
            let amount = amount.constant().map_or_else(|| self.code(amount), |it| Ok(literal(it, amount.ty)))?;
            let first = Some(number(format!("{name}Start"), start.clone(), prim)).filter(|_| start != "0");
            counters.push((local, first, is_down, number(format!("{name}Step"), amount, prim)));
            start_of_first = start;
        }

        let unit = it.counted().filter(|counted| counted.is_plain && judgement.counters.len() == 1 && !has_extras);
        let unit = unit.filter(|it| it.step.constant().and_then(|it| it.as_integer()) == Some(1));
        if let Some((is_down, (op, bound))) = unit.and_then(|it| Some((it.is_step_subtracted, it.test?)))
            && bound.ty == Type::INT
            && matches!((is_down, op), (false, BinaryOp::Lt | BinaryOp::Le) | (true, BinaryOp::Gt | BinaryOp::Ge))
        {
            let bound = self.code(bound)?;
            let (high, low) = if is_down { (start_of_first, bound) } else { (bound, start_of_first) };
            let count = if low == "0" { high } else { format!("{} - {}", operand(&high), operand(&low)) };
            let count = if matches!(op, BinaryOp::Le | BinaryOp::Ge) { operand(&count) + " + 1" } else { count };
            return Ok(Iterations {
                count: number("count".to_owned(), count, Prim::Int),
                prelude: String::new(),
                counters,
            });
        }
        // Running the header alone counts any other loop exactly.
        let (trips, header) = (self.scope.fresh("trips"), self.header_bytes(it));
        let mut edits = Vec::new();
        let parts = it.init.iter().map(Node::Stmt).chain(it.condition.iter().chain(&it.update).map(Node::Expr));
        parts.into_iter().try_for_each(|it| self.edit(it, &mut edits))?;
        let (header, mut before, mut inside) = (self.apply(header, edits), String::new(), String::new());
        for (local, start, is_down, step) in &mut counters {
            let name = self.ported.local(*local).name.clone();
            if let Some(Datum::Computed(wanted, code, prim)) =
                start.as_mut().filter(|it| matches!(it, Datum::Computed(_, code, _) if *code == name))
            {
                *code = self.scope.fresh(wanted);
                before += &format!("{} {code} = {name};\n", prim.name());
            }
            if let (Datum::Computed(_, amount, _), true) = (step, it.update.is_empty()) {
                inside += &format!("{name} {}= {amount};\n", if *is_down { '-' } else { '+' });
            }
        }
        let prelude = format!("{before}int {trips} = 0;\n{header} {{\n{inside}{trips}++;\n}}\n");
        Ok(Iterations { count: number("count".to_owned(), trips, Prim::Int), prelude, counters })
    }

    /// The host evaluates a header's parts more than once, and apart from each other.
    fn is_odd_in_header(&self, expr: &Expr, judgement: &Judgement) -> bool {
        let changes = |it: &Expr| it.assigned().is_some_and(|it| it.local().is_none());
        match &expr.kind {
            ExprKind::Call(call) => (self.program.function(call.method))
                .is_some_and(|it| self.program.reachable(&it).iter().any(|it| it.expressions().any(changes))),
            _ => expr.assigned().is_some_and(|it| it.local().is_none_or(|it| !judgement.counters.contains(&it))),
        }
    }

    /// Decides how the data that several iterations update is held.
    fn share_updates(&mut self, it: &Loop, judgement: &Judgement) -> Result<()> {
        let combiner = |span| judgement.combined.iter().find(|(it, _)| *it == span).map(|(_, combiner)| combiner);
        let accesses = self.usage.accesses.clone();
        for (path, shared) in accesses.iter().filter_map(|(path, span)| Some((path, combiner(*span)?))) {
            // Threads that all store one value need no care.
            if matches!(shared, Combiner::Set(_)) {
                continue;
            }
            if let Some((_, span)) =
                accesses.iter().find(|(other, span)| other == path && combiner(*span) != Some(shared))
            {
                return self
                    .refuse(*span, "is a plain use of data that several iterations update; split the loop in two");
            }
            self.usage.copied.insert(path.clone(), shared.clone());
        }
        let counts = |(path, combiner): (&Path, &Combiner)| prim_of(path) == Prim::Int && *combiner == Combiner::Sum;
        let assigns = |function: &Function| {
            let mut changes =
                function.expressions().filter(|it| it.assigned().is_some_and(|it| combiner(it.span).is_some()));
            changes.any(|it| !matches!(it.kind, ExprKind::Update { operand: Type::INT, .. }))
        };
        if judgement.verdict == Verdict::Atomic
            && judgement.reduced.is_empty()
            && self.usage.copied.iter().all(counts)
            && !self.program.reachable(&self.ported).iter().any(|it| assigns(it))
            && !Node::within(&it.body).filter_map(Node::stmt).any(|stmt| stmt.continues(it))
        {
            self.usage.atomic = self.usage.copied.drain().map(|(path, _)| path).collect();
        }
        Ok(())
    }

    /// Also gives the number of parts, if the loop is split into them.
    fn kernel_body(
        &mut self,
        stmt: &Stmt,
        it: &Loop,
        judgement: &Judgement,
        iterations: &Iterations,
    ) -> Result<(String, Option<Datum>)> {
        let is_split = !judgement.reduced.is_empty() || !self.usage.copied.is_empty();
        let is_plain = !is_split && self.usage.atomic.is_empty();
        let own = if is_plain { self.parallel_header(it, it)? } else { None };
        let (mut index, mut first, mut count) = (String::new(), String::new(), String::new());
        if self.is_for_each(it) {
            (index, count, first) = self.each(it)?;
        } else if own.is_none() {
            (index, first) = self.counters(it, iterations);
            count = self.number(&iterations.count);
        }
        first += &self.temporaries(it, judgement);

        let inner = if let (Some(_), [only]) = (&own, &it.body[..]) { as_loop(Node::Stmt(only)) } else { None };
        let is_parallel =
            |inner: &&Loop| self.judgements.iter().any(|it| it.label == inner.label && it.verdict == Verdict::Parallel);
        let inner = inner.filter(is_parallel).filter(|_| first.is_empty());
        let body = match inner.zip(inner.map(|inner| self.parallel_header(inner, it)).transpose()?.flatten()) {
            Some((inner, header)) => {
                let body = self.block(self.body_bytes(&it.body[0], inner), &inner.body)?;
                self.replaced.insert(it.body[0].span, format!("{header} {{\n{body}\n}}"));
                let whole = self.block(self.body_bytes(stmt, it), &it.body);
                self.replaced.remove(&it.body[0].span);
                whole?
            }
            None => {
                let body = self.block(self.body_bytes(stmt, it), &it.body[usize::from(self.is_for_each(it))..])?;
                // Two counters are related only by the test, so the kernel keeps it and is safe for any arguments.
                match it.condition.as_ref().filter(|_| iterations.counters.len() > 1) {
                    Some(test) => format!("{first}if ({}) {{\n{body}\n}}", self.code(test)?),
                    None => first + &body,
                }
            }
        };
        let label = self.label_before(stmt);
        let (code, parts) = match own {
            Some(header) => (format!("{label}{header} {{\n{body}\n}}"), None),
            None if is_plain => {
                (format!("{label}for (@Parallel int {index} = 0; {index} < {count}; {index}++) {{\n{body}\n}}"), None)
            }
            None if !is_split => {
                let context = self.name(Datum::Context);
                (format!("int {index} = {context}.globalIdx;\nif ({index} < {count}) {{\n{body}\n}}"), None)
            }
            None => {
                let datum = Datum::Computed("parts".to_owned(), String::new(), Prim::Int);
                let (part, parts) = (self.name(Datum::Part), self.name(datum.clone()));
                let (before, after) = self.partial_results(judgement, &part);
                let share =
                    format!("{label}for (int {index} = {part}; {index} < {count}; {index} += {parts}) {{\n{body}\n}}");
                let all = format!(
                    "for (@Parallel int {part} = 0; {part} < {parts}; {part}++) {{\n{before}{share}{after}\n}}"
                );
                (all, Some(datum))
            }
        };
        let derived = self.derived_locals()?;
        Ok((self.local_constants() + &derived + &self.idle_reads() + &code, parts))
    }

    /// `int stride = width * 3` is worked out again in the kernel, whose arguments then cannot contradict each other.
    fn derived_locals(&mut self) -> Result<String> {
        let (function, mut lines) = (self.ported.clone(), String::new());
        for (at, local) in function.locals.iter().enumerate().rev().filter(|(_, it)| it.ty == Type::INT) {
            let id = LocalId(at as u32);
            let datum = Datum::Number(Path { links: vec![(Link::Local(id), local.ty)] });
            if let Some(place) = self.scope.data.iter().position(|(it, _)| *it == datum)
                && let Some(value) = function.only_value(id).filter(|it| matches!(it.kind, ExprKind::Binary(..)))
                && is_settled(&function, value)
            {
                self.scope.data.remove(place);
                lines = format!("int {} = {};\n{lines}", local.name, self.code(value)?);
            }
        }
        Ok(lines)
    }

    /// TornadoVM decides what to copy before it knows the sizes, and then compiles these reads away.
    fn idle_reads(&self) -> String {
        let mut lines = String::new();
        for (datum, name) in &self.scope.data {
            if let Datum::Buffer(path) = datum
                && self.usage.written.contains(path)
                && !self.usage.read.contains(path)
            {
                lines += &format!("if ({name}.getSize() < 0) {name}.set(0, {name}.get(1));\n");
            }
        }
        if lines.is_empty() { lines } else { format!("{IDLE_READS}\n{lines}") }
    }

    /// The name in `rows: for (...)`, which a `continue` may use.
    fn label_before(&self, stmt: &Stmt) -> String {
        let before = self.source()[..self.bytes(stmt.span).start].trim_end().strip_suffix(':');
        let name = before.and_then(|it| it.split_whitespace().last());
        name.filter(|it| it.chars().all(char::is_alphanumeric)).map(|it| format!("{it}:\n")).unwrap_or_default()
    }

    /// The header as it was, if TornadoVM can take its threads from that. `outer` is the kernel's outermost loop.
    fn parallel_header(&mut self, it: &Loop, outer: &Loop) -> Result<Option<String>> {
        let Some(counted) = it.counted().filter(|counted| counted.is_plain && it.init.len() == 1) else {
            return Ok(None);
        };
        let Local { name, ty: Type::INT, .. } = self.ported.local(counted.counter).clone() else { return Ok(None) };
        let (Some(start), Some((op @ (BinaryOp::Lt | BinaryOp::Le), bound))) = (counted.start, counted.test) else {
            return Ok(None);
        };
        let number = |it: &Expr| it.constant().and_then(|it| it.as_integer());
        let is_unit = number(counted.step) == Some(1) && !counted.is_step_subtracted && !self.is_for_each(it);
        let is_declared = matches!(it.init[0].kind, StmtKind::Declare(..)) || it.label == outer.label;
        if !is_unit
            || !is_declared
            || number(start).is_none_or(|it| it < 0)
            || bound.ty != Type::INT
            || !self.is_fixed(bound)
        {
            return Ok(None);
        }
        let (start, mut bound) = (self.code(start)?, self.code(bound)?);
        if op == BinaryOp::Le {
            bound = operand(&bound) + " + 1";
        }
        Ok(Some(format!("for (@Parallel int {name} = {start}; {name} < {bound}; {name}++)")))
    }

    /// Whether it is worked out from the kernel's number parameters alone.
    fn is_fixed(&mut self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Const(_) => true,
            ExprKind::Binary(BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul, a, b) => {
                self.is_fixed(a) && self.is_fixed(b)
            }
            ExprKind::Length(array) => self.chain(array).is_ok_and(|it| it.is_some()),
            _ => self.chain(expr).is_ok_and(|it| it.is_some_and(|it| it.indices.is_empty())),
        }
    }

    /// A constant is written out, and any other number is a parameter.
    fn number(&mut self, datum: &Datum) -> String {
        let Datum::Computed(_, code, _) = datum else { return self.name(datum.clone()) };
        let variable = self
            .scope
            .aliases
            .iter()
            .find(|(local, it)| self.ported.local(**local).name == *code && it.path.ty() == Type::INT);
        match variable.map(|(_, it)| it.path.clone()) {
            _ if code.chars().all(|it| it.is_ascii_digit()) => code.clone(),
            Some(path) => self.name(Datum::Number(path)),
            None => self.name(datum.clone()),
        }
    }

    /// The name of the iteration's number, and the lines that give the counters their values from it.
    fn counters(&mut self, it: &Loop, iterations: &Iterations) -> (String, String) {
        if let [(local, None, false, Datum::Computed(_, step, Prim::Int))] = &iterations.counters[..]
            && step == "1"
            && !it.update.is_empty()
        {
            return (self.ported.local(*local).name.to_string(), String::new());
        }
        let (trip, mut lines) = (self.scope.fresh("trip"), String::new());
        for (local, start, is_down, step) in &iterations.counters {
            let Local { name, ty, .. } = self.ported.local(*local).clone();
            let (start, step) = (start.as_ref().map(|it| self.number(it)), self.number(step));
            let advance = if step == "1" { trip.clone() } else { format!("{trip} * {step}") };
            let value = match (start, is_down) {
                (Some(start), _) if step == "0" => start,
                (Some(start), _) => format!("{start} {} {advance}", if *is_down { '-' } else { '+' }),
                (None, true) => format!("-{advance}"),
                (None, false) => advance,
            };
            lines += &format!("{} {name} = {value};\n", self.program.type_name(ty));
        }
        (trip, lines)
    }

    /// Declares the variables from outside that each iteration assigns before it reads them.
    fn temporaries(&self, it: &Loop, judgement: &Judgement) -> String {
        let own = Vec::from_iter(Node::within(&it.init).chain(Node::within(&it.body)).filter_map(declared));
        let is_temporary = |local: &LocalId| {
            !own.contains(local)
                && !judgement.counters.contains(local)
                && judgement.reduced.iter().all(|it| it.0 != *local)
        };
        let locals = it.assigned_locals().into_iter().filter(is_temporary).map(|it| self.ported.local(it));
        locals.filter_map(|it| Some(format!("{} {};\n", it.ty.prim()?.name(), it.name))).collect()
    }

    fn local_constants(&mut self) -> String {
        let mut lines = String::new();
        for local in std::mem::take(&mut self.scope.constants) {
            let Local { name, ty, .. } = self.ported.local(local);
            let is_parameter = self.scope.data.iter().any(|(_, it)| it == name);
            if let Some(value) = self.ported.only_value(local).and_then(Expr::constant).filter(|_| !is_parameter) {
                lines += &format!("final {} {name} = {};\n", self.program.type_name(*ty), literal(value, *ty));
            }
        }
        lines
    }

    /// The lines that start each reduced variable, and those that store it.
    fn partial_results(&mut self, judgement: &Judgement, part: &str) -> (String, String) {
        let (mut before, mut after) = (String::new(), String::new());
        for (local, combiner) in &judgement.reduced {
            let Local { name, ty, .. } = self.ported.local(*local).clone();
            let prim = ty.prim().unwrap_or(Prim::Int);
            let partials = self.name(Datum::Partials(*local, prim));
            let start = neutral(combiner, prim).unwrap_or(from_stored(prim, &format!("{partials}.get({part})")));
            before += &format!("{} {name} = {start};\n", prim.name());
            after += &format!("\n{partials}.set({part}, {});", to_stored(prim, &name));
        }
        (before, after)
    }
}

/// What a part starts from. For the other combiners that is the value so far, which may be combined in any number of times.
pub fn neutral(combiner: &Combiner, prim: Prim) -> Option<String> {
    match combiner {
        Combiner::Xor if prim == Prim::Boolean => Some("false".to_owned()),
        Combiner::Sum | Combiner::Xor => Some(narrowed(prim, "0")),
        Combiner::Product => Some(narrowed(prim, "1")),
        _ => None,
    }
}

/// Whether it is arithmetic on variables that never change.
fn is_settled(function: &Function, expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Const(_) => true,
        ExprKind::Local(local) => function.expressions().all(|it| it.assigned().and_then(Expr::local) != Some(*local)),
        ExprKind::Binary(_, left, right) => is_settled(function, left) && is_settled(function, right),
        _ => false,
    }
}

/// Whether a change of the local subtracts, and the amount.
fn step_of(change: &Expr, local: LocalId) -> Option<(bool, &Expr)> {
    let (op, amount) = match &change.kind {
        _ if change.assigned()?.local() != Some(local) => return None,
        ExprKind::Update { op, value, .. } => (op, value),
        ExprKind::Assign { value, .. } => match &value.kind {
            ExprKind::Binary(op, left, right) => (op, if left.local() == Some(local) { right } else { left }),
            _ => return None,
        },
        _ => return None,
    };
    Some((*op == BinaryOp::Sub, amount))
}
