//! What changes in code that moves onto the device: the host's arrays, fields and objects become flat buffers.

use std::ops::Range;

use rustc_hash::FxHashMap;
use stormglass_semantics::ir::*;
use stormglass_semantics::{FieldId, Node, Prim, Span, Type, TypeKind, tokens};

use super::Result;
use super::data::*;
use super::scope::prim_of;
use super::translate::{Edit, Translator};
use crate::Combiner;
use crate::dependence::{as_loop, is_list};

/// How one kernel uses the host's data. A first translation finds that out, and a second goes by it.
#[derive(Clone, Default)]
pub struct Usage {
    pub accesses: Vec<(Path, Span)>,
    pub read: Vec<Path>,
    pub written: Vec<Path>,
    /// The arrays of records whose elements are replaced.
    pub rebuilt: Vec<Path>,
    /// Each part of the loop updates a copy of its own, and the host combines the copies.
    pub copied: FxHashMap<Path, Combiner>,
    pub atomic: Vec<Path>,
}

pub fn type_of(datum: &Datum) -> String {
    match datum {
        Datum::Context => "KernelContext".to_owned(),
        Datum::Buffer(path) => buffer_class(prim_of(path)),
        Datum::Partials(_, prim) => buffer_class(*prim),
        Datum::Number(path) => stored(prim_of(path)).name().to_owned(),
        Datum::Computed(.., prim) => prim.name().to_owned(),
        Datum::Length(_) | Datum::Part => "int".to_owned(),
    }
}

impl<'a> Translator<'a> {
    /// `None` leaves the node as it is, but for its parts.
    pub fn for_device(&mut self, node: Node<'_>, edits: &mut Vec<Edit>) -> Result<Option<String>> {
        let expr = match node {
            Node::Stmt(stmt) => return self.device_statement(stmt, edits),
            Node::Expr(expr) => expr,
        };
        if let Some(target) = expr.assigned()
            && self.chain(target)?.is_some()
        {
            return self.refuse(expr.span, "changes data inside an expression; give that a statement of its own");
        }
        if let Some(code) = self.as_ordinals(expr, edits)? {
            return Ok(Some(code));
        }
        let measured = match &expr.kind {
            ExprKind::Length(array) => Some(&**array),
            _ => self.sequence_call(expr).filter(|(_, index)| index.is_none()).map(|(sequence, _)| sequence),
        };
        if let Some(array) = measured
            && let Some(chain) = self.chain(array)?
        {
            return Ok(Some(self.name(Datum::Length(chain.path))));
        }
        let Some(chain) = self.chain(expr)? else { return Ok(None) };
        if expr.ty.prim().is_some() || self.is_enum(expr.ty) {
            return Ok(Some(self.load(&chain, expr.span)));
        }
        let Some(components) = self.components(expr.ty) else {
            return self.refuse(expr.span, "is used as a whole, but a kernel gets only the numbers in it");
        };
        let values = Vec::from_iter(components.into_iter().map(|it| self.load(&self.field_of(&chain, it), expr.span)));
        Ok(Some(format!("new {}({})", self.program.type_name(expr.ty), values.join(", "))))
    }

    pub fn is_enum(&self, ty: Type) -> bool {
        ty.class().is_some_and(|it| self.program.class(it).kind == TypeKind::Enum)
    }

    /// On the device an enum is its ordinal, and each of its constants is an `int` of the same name.
    fn as_ordinals(&mut self, expr: &Expr, edits: &mut Vec<Edit>) -> Result<Option<String>> {
        let program = self.program;
        match &expr.kind {
            ExprKind::Field(None, field) if program.field(*field).ordinal.is_some() => {
                self.constants.extend(Some(field).filter(|it| !self.constants.contains(it)));
                return Ok(Some(program.field(*field).name.to_string()));
            }
            ExprKind::Switch(it) if self.is_enum(it.subject.ty) && it.cases.iter().all(|it| !it.is_default) => {
                let brace = self.bytes(expr.span).end - 1;
                let zero = if expr.ty == Type::BOOLEAN { "false" } else { "0" };
                edits.push((brace..brace, format!("default -> {zero};\n")));
            }
            _ => {}
        }
        let asked = program.invocation(expr).filter(|it| it.name == "ordinal").and_then(|it| it.receiver);
        asked.filter(|it| self.is_enum(it.ty)).map(|it| self.code(it)).transpose()
    }

    fn device_statement(&mut self, stmt: &Stmt, edits: &mut Vec<Edit>) -> Result<Option<String>> {
        match &stmt.kind {
            StmtKind::Declare(local, Some(value)) if value.ty.prim().is_none() => {
                if let ExprKind::NewArray(lengths) = &value.kind
                    && let ([length], Some(Prim::Short | Prim::Int | Prim::Long | Prim::Float | Prim::Double)) =
                        (&lengths[..], value.ty.component().prim())
                {
                    let (end, length) = (self.bytes(stmt.span).end, self.code(length)?);
                    let (array, k) = (&self.scope.function.local(*local).name, &self.scope.temporary(&["k"])[0]);
                    let zeros = format!("for (int {k} = 0; {k} < {length}; {k}++) {{\n{array}[{k}] = 0;\n}}");
                    edits.push((end..end, format!("\n// A device does not clear a new array.\n{zeros}")));
                }
                self.bind(*local, value)
            }
            StmtKind::Expr(change) => match &change.kind {
                ExprKind::Assign { target, value } if target.ty.prim().is_none() => match target.local() {
                    Some(local) => self.bind(local, value),
                    None => self.store_object(change, target, value),
                },
                ExprKind::Assign { target, value } | ExprKind::Update { target, value, .. } => {
                    self.chain(target)?.map(|chain| self.store(change, target, &chain, value)).transpose()
                }
                _ => self.array_routine(change),
            },
            StmtKind::Loop(it) if self.is_for_each(it) => {
                let (counter, length, first) = self.each(it)?;
                let body = self.block(self.body_bytes(stmt, it), &it.body[1..])?;
                Ok(Some(format!("for (int {counter} = 0; {counter} < {length}; {counter}++) {{\n{first}{body}\n}}")))
            }
            StmtKind::Throw(_) => self.refuse(stmt.span, "cannot run on a device; check the data before the loop"),
            _ => Ok(None),
        }
    }

    /// Without a comment after its bracket, which goes with the body.
    pub fn header_bytes(&self, it: &Loop) -> Range<usize> {
        let start = self.bytes(it.header).start;
        let last = tokens(self.program.text(it.header)).last();
        start..start + last.map_or(0, |(at, token)| at + token.len())
    }

    pub fn body_bytes(&self, stmt: &Stmt, it: &Loop) -> Range<usize> {
        self.header_bytes(it).end..self.bytes(stmt.span).end
    }

    /// A `for`-each as a counted loop: its counter, its bound, and the line that its body then starts with.
    pub fn each(&mut self, it: &Loop) -> Result<(String, String, String)> {
        let (StmtKind::Declare(_, Some(source)), StmtKind::Declare(variable, _)) = (&it.init[0].kind, &it.body[0].kind)
        else {
            return self.refuse(it.header, "is not a loop over an array");
        };
        if !matches!(source.ty, Type::Array(..)) && !is_list(self.program, source.ty) {
            return self.refuse(source.span, "is neither an array nor a list; copy it into one first");
        }
        let Local { name, ty, .. } = self.scope.function.local(*variable).clone();
        let counter = self.scope.fresh(&format!("{name}Index"));
        let declared = format!("{} {name}", self.program.type_name(ty));
        let Some(array) = self.chain(source)? else {
            let array = operand(&self.code(source)?);
            return Ok((counter.clone(), format!("{array}.length"), format!("{declared} = {array}[{counter}];\n")));
        };
        let element = element_of(&array, counter.clone(), source.ty.component().prim().map_or(ty, Type::Prim));
        let first = if ty.prim().is_some() {
            format!("{declared} = {};\n", self.load(&element, source.span))
        } else {
            self.scope.alias(*variable, element);
            String::new()
        };
        Ok((counter, self.name(Datum::Length(array.path)), first))
    }

    /// A variable that names a part of the host's data is replaced by its indices.
    fn bind(&mut self, local: LocalId, value: &Expr) -> Result<Option<String>> {
        let function = self.scope.function.clone();
        let writes = function.nodes().filter(|it| it.written().is_some_and(|(written, _)| written == local)).count();
        let is_single = writes == 1 && !function.parameters.contains(&local);
        let chain = self.chain(value)?.filter(|_| is_single || self.components(value.ty).is_none());
        let Some(mut chain) = chain else { return Ok(None) };
        if !is_single {
            return self.refuse(value.span, "is one of several arrays or objects that one variable stands for");
        }
        let is_fixed = |index: &str| {
            let changes =
                |it: &Expr| it.assigned().and_then(Expr::local).is_some_and(|it| function.local(it).name == index);
            let steps = Vec::from_iter(function.nodes().filter_map(as_loop).flat_map(|it| &it.update).map(|it| it.id));
            index.chars().all(char::is_alphanumeric)
                && function.expressions().all(|it| !changes(it) || steps.contains(&it.id))
        };
        let mut lines = Vec::new();
        for index in chain.indices.iter_mut().filter(|it| !is_fixed(it)) {
            let name = self.scope.fresh(&format!("{}Index", function.local(local).name));
            lines.push(format!("int {name} = {};", std::mem::replace(index, name.clone())));
        }
        self.scope.alias(local, chain);
        Ok(Some(if lines.is_empty() { super::layout::NOTHING.to_owned() } else { lines.join("\n") }))
    }

    /// The way to an expression from the host's data, if there is one.
    pub fn chain(&mut self, expr: &Expr) -> Result<Option<Chain>> {
        let program = self.program;
        Ok(match &expr.kind {
            ExprKind::Local(local) => self.scope.aliases.get(local).cloned(),
            ExprKind::Field(None, field)
                if program.field(*field).span.is_some() && program.field(*field).ordinal.is_none() =>
            {
                Some(Chain { path: Path { links: vec![(Link::Field(*field), expr.ty)] }, indices: Vec::new() })
            }
            ExprKind::Field(Some(object), field) => self.chain(object)?.map(|it| self.field_of(&it, *field)),
            ExprKind::Index(array, index) => self.indexed(array, index, expr.ty)?,
            ExprKind::Call(call) if program.owner(call.method).file().is_some() => {
                match (&call.receiver, self.getter(call)) {
                    (Some(object), Some(field)) => self.chain(object)?.map(|it| self.field_of(&it, field)),
                    _ => None,
                }
            }
            _ => match self.sequence_call(expr.without_casts()) {
                Some((sequence, Some(index))) => self.indexed(sequence, index, expr.ty)?,
                _ => None,
            },
        })
    }

    fn indexed(&mut self, array: &Expr, index: &Expr, ty: Type) -> Result<Option<Chain>> {
        self.chain(array)?.map(|array| Ok(element_of(&array, self.code(index)?, ty))).transpose()
    }

    fn field_of(&self, object: &Chain, field: FieldId) -> Chain {
        Chain { path: object.path.then(Link::Field(field), self.program.field(field).ty), ..object.clone() }
    }

    /// The field that a call only reads.
    fn getter(&self, call: &Call) -> Option<FieldId> {
        let function =
            self.program.function(call.method).filter(|it| it.body.len() == 1 && call.arguments.is_empty())?;
        match &function.only_result()?.kind {
            ExprKind::Field(Some(object), field) if object.local().is_some() => Some(*field),
            _ => None,
        }
    }

    /// The string or the list that a call reads, with the index unless it asks for the length.
    fn sequence_call<'e>(&self, expr: &'e Expr) -> Option<(&'e Expr, Option<&'e Expr>)>
    where
        'a: 'e,
    {
        let call = self.program.invocation(expr)?;
        let sequence = call.receiver?;
        let methods = sequence_methods(self.program, sequence.ty)?;
        methods.contains(&call.name).then(|| (sequence, call.arguments().next()))
    }

    /// The fields of a record of numbers, which can be taken apart and put together again.
    pub fn components(&self, ty: Type) -> Option<Vec<FieldId>> {
        let fields =
            self.program.instance_fields(ty.class().filter(|&it| self.program.class(it).kind == TypeKind::Record)?);
        fields.iter().all(|&it| self.program.field(it).ty.prim().is_some()).then_some(fields)
    }

    /// The buffer's name and the index into it.
    fn element(&mut self, chain: &Chain, span: Span) -> (String, String) {
        self.usage.accesses.push((chain.path.clone(), span));
        let (buffer, mut indices) = (self.name(Datum::Buffer(chain.path.clone())), chain.indices.clone());
        let is_copied = self.usage.copied.contains_key(&chain.path);
        if is_copied {
            indices.insert(0, self.name(Datum::Part));
        }
        let arrays = chain.path.arrays().into_iter().skip(usize::from(!is_copied));
        let lengths = Vec::from_iter(arrays.map(|it| self.name(Datum::Length(it))));
        (buffer, flat_index(&indices, &lengths))
    }

    fn load(&mut self, chain: &Chain, span: Span) -> String {
        let code = if chain.indices.is_empty() && !self.usage.written.contains(&chain.path) {
            self.usage.accesses.push((chain.path.clone(), span));
            self.name(Datum::Number(chain.path.clone()))
        } else {
            self.usage.read.push(chain.path.clone());
            let (buffer, index) = self.element(chain, span);
            format!("{buffer}.get({index})")
        };
        from_stored(prim_of(&chain.path), &code)
    }

    fn set(&mut self, chain: &Chain, span: Span, value: &str) -> String {
        self.usage.written.push(chain.path.clone());
        let (buffer, index) = self.element(chain, span);
        format!("{buffer}.set({index}, {});", to_stored(prim_of(&chain.path), value))
    }

    fn store(&mut self, change: &Expr, target: &Expr, chain: &Chain, value: &Expr) -> Result<String> {
        let mut parts = target.parts();
        let is_update = matches!(change.kind, ExprKind::Update { .. });
        if is_update && parts.any(|it| it.assigned().is_some()) {
            return self.refuse(target.span, "changes its own index; give that a statement of its own");
        }
        if let (true, ExprKind::Update { op, .. }) = (self.usage.atomic.contains(&chain.path), &change.kind) {
            let amount = if value.span == change.span { "1".to_owned() } else { self.code(value)? };
            let amount = if *op == BinaryOp::Sub { format!("-{}", operand(&amount)) } else { amount };
            let (context, (buffer, index)) = (self.name(Datum::Context), self.element(chain, target.span));
            return Ok(format!("{context}.atomicAdd({buffer}, {index}, {amount});"));
        }
        let old = if is_update { self.load(chain, target.span) } else { String::new() };
        let value = self.new_value(change, value, &old)?;
        Ok(self.set(chain, target.span, &value))
    }

    /// `points[i] = new Point(x, y)` stores each component.
    fn store_object(&mut self, change: &Expr, target: &Expr, value: &Expr) -> Result<Option<String>> {
        let Some(chain) = self.chain(target)? else { return Ok(None) };
        let Some(components) = self.components(target.ty).filter(|_| matches!(target.kind, ExprKind::Index(..))) else {
            return self.refuse(change.span, "stores an object or an array, and a kernel can store only numbers");
        };
        self.usage.rebuilt.push(chain.path.clone());
        let name = self.scope.fresh("stored");
        let mut lines = vec![format!("{{\n{} {name} = {};", self.program.type_name(target.ty), self.code(value)?)];
        for field in components {
            let value = format!("{name}.{}()", self.program.field(field).name);
            lines.push(self.set(&self.field_of(&chain, field), target.span, &value));
        }
        Ok(Some(lines.join("\n") + "\n}"))
    }

    /// `Arrays.fill` and `System.arraycopy` as loops.
    fn array_routine(&mut self, expr: &Expr) -> Result<Option<String>> {
        let program = self.program;
        let Some(call) = program.invocation(expr) else { return Ok(None) };
        let owner = call.owner.map_or("", |it| program.class(it).name.as_str());
        let k = self.scope.temporary(&["k"]).remove(0);
        let (target, index, from, to, value) = match (owner, call.name, &Vec::from_iter(call.arguments())[..]) {
            ("java.util.Arrays", "fill", &[array, from, to, value]) => {
                (array, k.clone(), self.code(from)?, self.code(to)?, self.code(value)?)
            }
            ("java.util.Arrays", "fill", &[array, value]) => {
                let length = match self.chain(array)? {
                    Some(chain) => self.name(Datum::Length(chain.path)),
                    None => format!("{}.length", self.code(array)?),
                };
                (array, k.clone(), "0".to_owned(), length, self.code(value)?)
            }
            ("java.lang.System", "arraycopy", &[source, from, target, to, count])
                if source.shape() != target.shape() =>
            {
                let index = format!("{} + {k}", operand(&self.code(from)?));
                let value = match self.chain(source)? {
                    Some(chain) => self.load(&element_of(&chain, index, source.ty.component()), expr.span),
                    None => format!("{}[{index}]", self.code(source)?),
                };
                (target, format!("{} + {k}", operand(&self.code(to)?)), "0".to_owned(), self.code(count)?, value)
            }
            _ => return Ok(None),
        };
        if target.ty.component().prim().is_none() {
            return Ok(None);
        }
        let store = match self.chain(target)? {
            Some(chain) => self.set(&element_of(&chain, index, target.ty.component()), expr.span, &value),
            None => format!("{}[{index}] = {value};", self.code(target)?),
        };
        Ok(Some(format!("for (int {k} = {from}; {k} < {}; {k}++) {{\n{store}\n}}", operand(&to))))
    }
}

fn element_of(array: &Chain, index: String, ty: Type) -> Chain {
    Chain { path: array.path.then(Link::Index, ty), indices: [&array.indices[..], &[index]].concat() }
}
