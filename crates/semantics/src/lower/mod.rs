//! From the syntax tree of one method to its IR.

mod call;
mod expression;
mod implicit;
mod inner_class;
mod mismatch;
mod name;
mod operator;
mod statement;
mod task_lambda;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;
use stormglass_syntax::ast;

use crate::ir::*;
use crate::names::Scope;
use crate::{Constant, FieldId, MethodId, MethodKind, Node, Piece, Program, Span, TextRange, Type};

pub(crate) fn function(program: &Program, id: MethodId) -> Option<Function> {
    let method = program.method(id);
    let span = method.span?;
    let mut lowerer = Lowerer::new(program, id, span);
    let parameters = lowerer.parameters();
    let body = match method.kind {
        MethodKind::Method | MethodKind::Initialiser => lowerer.declared_body()?,
        MethodKind::Constructor => lowerer.constructor(&parameters),
        MethodKind::FieldValue(field) => returning(lowerer.field_value(field)?),
        MethodKind::Accessor(field) => returning(lowerer.own_field(field, span)),
    };
    let mut function = lowerer.finish(FunctionKind::Method, span, parameters, body);
    // A method of a local class is already there if a task names it.
    let named: FxHashSet<Span> = function.lambdas.iter().flat_map(|it| it.with_lambdas()).map(|it| it.span).collect();
    function
        .lambdas
        .extend(lowerer.local_methods.into_iter().map(|it| it.function).filter(|it| !named.contains(&it.span)));
    Some(function)
}

/// The value of a field's initialiser, if that is a constant expression.
pub(crate) fn constant(program: &Program, id: FieldId) -> Option<Constant> {
    let field = program.field(id);
    // A field from the tables has no place in the project, and a constant needs none.
    let span = field.span.unwrap_or(Span::NOWHERE);
    let value = Lowerer::new(program, field.initialiser?, span).field_value(id)?;
    value.constant().filter(|&value| *value != Constant::Null).cloned()
}

fn returning(value: Expr) -> Block {
    vec![Stmt { span: value.span, kind: StmtKind::Return(Some(value)) }]
}

#[derive(Clone, Copy)]
enum Binding {
    Local(LocalId),
    /// A local class, by the place of its name. Its type is unknown, but hides any other type of that name.
    LocalType(TextRange),
}

/// A method of a local class.
struct LocalMethod {
    class: TextRange,
    name: SmolStr,
    function: Rc<Function>,
}

/// A statement that a jump can name.
struct JumpTarget {
    label: Label,
    names: Vec<SmolStr>,
    kind: JumpKind,
}

#[derive(Clone, Copy, PartialEq)]
enum JumpKind {
    Loop,
    Switch,
    SwitchExpression,
    Labelled,
}

struct Lowerer<'a> {
    program: &'a Program,
    method: MethodId,
    scope: Scope<'a>,
    /// Gives the file and the piece that ranges refer to.
    piece: Span,
    locals: Vec<Local>,
    /// The values of final locals that javac treats as constants.
    local_constants: FxHashMap<LocalId, Constant>,
    final_locals: FxHashSet<LocalId>,
    bindings: Vec<(SmolStr, Binding)>,
    jump_targets: Vec<JumpTarget>,
    returns: Type,
    mismatches: Vec<Mismatch>,
    local_methods: Vec<LocalMethod>,
    /// The parameter types of a lambda in the expression that is being lowered, where that becomes a task.
    task_parameters: Vec<Type>,
    /// The same, for each local that is declared as a task.
    task_locals: FxHashMap<LocalId, Vec<Type>>,
    label_count: u32,
    expression_count: u32,
}

impl<'a> Lowerer<'a> {
    fn new(program: &'a Program, id: MethodId, piece: Span) -> Lowerer<'a> {
        let method = program.method(id);
        let type_parameters = method.declaration.as_ref().map_or(&[][..], |it| &it.type_parameters);
        Lowerer {
            program,
            method: id,
            scope: Scope { class: method.class, type_parameters },
            piece,
            locals: Vec::new(),
            local_constants: FxHashMap::default(),
            final_locals: FxHashSet::default(),
            bindings: Vec::new(),
            jump_targets: Vec::new(),
            returns: method.returns,
            mismatches: Vec::new(),
            local_methods: Vec::new(),
            task_parameters: Vec::new(),
            task_locals: FxHashMap::default(),
            label_count: 0,
            expression_count: 0,
        }
    }

    fn parameters(&mut self) -> Vec<LocalId> {
        let method = self.program.method(self.method);
        let mut parameters = Vec::new();
        if !method.is_static() {
            parameters.push(self.add_local("this", Type::Class(method.class), self.piece));
        }
        let components = self.program.class(method.class).declaration.as_ref().map(|(it, _)| &it.components);
        let declared = match &method.declaration {
            Some(declaration) if declaration.kind != ast::MethodKind::CompactConstructor => {
                Some(&declaration.parameters)
            }
            _ => components.filter(|_| method.kind == MethodKind::Constructor),
        };
        for parameter in declared.into_iter().flatten() {
            parameters.push(self.declare(parameter, self.ty(&parameter.ty)));
        }
        parameters
    }

    fn declared_body(&mut self) -> Option<Block> {
        let program = self.program;
        Some(match program.method(self.method).declaration.as_ref()?.body.as_ref()? {
            ast::Body::Inline(block) => self.block(block),
            ast::Body::Separate(_) => {
                self.piece.piece = Piece::Body(self.piece.piece.slot()?);
                self.block(&program.sources.get(self.piece.file).source.body(program.body_of(self.method)?).tree)
            }
        })
    }

    fn field_value(&mut self, id: FieldId) -> Option<Expr> {
        let field = self.program.field(id);
        let value = field.declaration.as_ref()?.value.as_ref()?;
        Some(self.as_task(self.task_field(id), |this| this.initial_value(value, field.ty)))
    }

    fn finish(&self, kind: FunctionKind, span: Span, parameters: Vec<LocalId>, body: Block) -> Function {
        let (mut seen, mut callees, mut lambdas) = (FxHashSet::default(), Vec::new(), Vec::new());
        let mut inner = FxHashSet::default();
        for expr in Node::within(&body).filter_map(Node::expr) {
            match &expr.kind {
                ExprKind::Call(call) | ExprKind::New(call) if seen.insert(call.method) => callees.push(call.method),
                ExprKind::Lambda(lambda) if inner.insert(lambda.span) => lambdas.push(lambda.clone()),
                _ => {}
            }
        }
        let is_lambda = matches!(kind, FunctionKind::Lambda { .. });
        Function {
            method: self.method,
            kind,
            span,
            parameters,
            locals: self.locals.clone(),
            callees,
            mismatches: self.mismatches.iter().filter(|it| !is_lambda || span.contains(it.span)).copied().collect(),
            lambdas,
            body,
            expression_count: self.expression_count,
        }
    }

    fn span(&self, range: TextRange) -> Span {
        Span { range, ..self.piece }
    }

    fn expr(&mut self, kind: ExprKind, ty: Type, span: Span) -> Expr {
        self.expression_count += 1;
        Expr { kind, ty, span, id: ExprId(self.expression_count - 1) }
    }

    fn ty(&self, ty: &ast::TypeRef) -> Type {
        match self.binding(&ty.name) {
            Some(Binding::LocalType(_)) => Type::Unknown.array(ty.dimensions),
            _ => self.program.value_type(self.scope, ty),
        }
    }

    fn binding(&self, name: &str) -> Option<Binding> {
        self.bindings.iter().rev().find(|(bound, _)| bound == name).map(|&(_, binding)| binding)
    }

    /// Runs `lower` in a scope of its own.
    fn scoped<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.bindings.len();
        let result = lower(self);
        self.bindings.truncate(outer);
        result
    }

    fn add_local(&mut self, name: &str, ty: Type, span: Span) -> LocalId {
        let id = LocalId(self.locals.len() as u32);
        let hides = if let Some(Binding::Local(outer)) = self.binding(name) { Some(outer) } else { None };
        self.locals.push(Local { name: name.into(), ty, span, is_parallel: false, is_reduce: false, hides });
        self.bindings.push((name.into(), Binding::Local(id)));
        id
    }

    fn declare(&mut self, variable: &ast::Variable, ty: Type) -> LocalId {
        let id = self.add_local(&variable.name.text, ty, self.span(variable.name.range));
        if !variable.ty.task_arguments.is_empty() {
            self.task_locals.insert(id, self.task_types(self.scope, &variable.ty));
        }
        for annotation in &variable.modifiers.annotations {
            let annotation = self.ty(annotation);
            let local = &mut self.locals[id.0 as usize];
            local.is_parallel |= self.program.is_api(annotation, "Parallel");
            local.is_reduce |= self.program.is_api(annotation, "Reduce");
        }
        id
    }

    fn read_local(&mut self, id: LocalId, span: Span) -> Expr {
        self.expr(ExprKind::Local(id), self.locals[id.0 as usize].ty, span)
    }

    /// Something that is not a call and could not be resolved.
    fn unknown(&mut self, name: &str, ty: Type, span: Span) -> Expr {
        let (name, arguments) = (name.into(), Vec::new());
        let unresolved = Unresolved { owner: None, name, is_call: false, receiver: None, arguments, name_span: span };
        self.expr(ExprKind::Unresolved(Box::new(unresolved)), ty, span)
    }
}
