//! Walks and views of the IR.

use std::rc::Rc;

use crate::ir::*;
use crate::{ClassId, Program, Span};

#[derive(Clone, Copy, Debug)]
pub enum Node<'a> {
    Stmt(&'a Stmt),
    Expr(&'a Expr),
}

impl<'a> Node<'a> {
    /// Every node of a block, parents before children and otherwise in order of execution. Lambdas are not entered.
    pub fn within(block: &'a [Stmt]) -> impl Iterator<Item = Node<'a>> + use<'a> {
        Descendants { pending: block.iter().rev().map(Node::Stmt).collect() }
    }

    /// This node and everything in it, in the same order.
    pub fn descendants(self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        Descendants { pending: vec![self] }
    }

    pub fn expr(self) -> Option<&'a Expr> {
        if let Node::Expr(expr) = self { Some(expr) } else { None }
    }

    pub fn stmt(self) -> Option<&'a Stmt> {
        if let Node::Stmt(stmt) = self { Some(stmt) } else { None }
    }

    /// The local that it writes, and the expression for its new value. For an update, that is the update itself.
    pub fn written(self) -> Option<(LocalId, &'a Expr)> {
        match self {
            Node::Stmt(Stmt { kind: StmtKind::Declare(local, Some(value)), .. }) => Some((*local, value)),
            Node::Expr(Expr { kind: ExprKind::Assign { target, value }, .. }) => Some((target.local()?, value)),
            Node::Expr(update) => Some((update.assigned()?.local()?, update)),
            Node::Stmt(_) => None,
        }
    }

    pub fn span(self) -> Span {
        match self {
            Node::Stmt(stmt) => stmt.span,
            Node::Expr(expr) => expr.span,
        }
    }

    /// Appends the direct children, in order of execution.
    pub fn push_children(self, out: &mut Vec<Node<'a>>) {
        let mut out = Children(out);
        match self {
            Node::Stmt(stmt) => out.of_stmt(stmt),
            Node::Expr(expr) => out.of_expr(expr),
        };
    }
}

struct Descendants<'a> {
    pending: Vec<Node<'a>>,
}

impl<'a> Iterator for Descendants<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        let node = self.pending.pop()?;
        let first_child = self.pending.len();
        node.push_children(&mut self.pending);
        self.pending[first_child..].reverse();
        Some(node)
    }
}

struct Children<'v, 'a>(&'v mut Vec<Node<'a>>);

impl<'a> Children<'_, 'a> {
    fn exprs(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) -> &mut Self {
        self.0.extend(exprs.into_iter().map(Node::Expr));
        self
    }

    fn block(&mut self, block: &'a [Stmt]) -> &mut Self {
        self.0.extend(block.iter().map(Node::Stmt));
        self
    }

    fn of_switch(&mut self, switch: &'a Switch) -> &mut Self {
        self.exprs([&switch.subject]);
        switch.cases.iter().fold(self, |out, case| out.exprs(&case.values).exprs(&case.guard).block(&case.body))
    }

    fn of_stmt(&mut self, stmt: &'a Stmt) -> &mut Self {
        use StmtKind::*;
        match &stmt.kind {
            Expr(expr) | Yield(_, expr) | Throw(expr) | Assert(expr) => self.exprs([expr]),
            Declare(_, value) | Return(value) => self.exprs(value),
            If { condition, then, otherwise } => self.exprs([condition]).block(then).block(otherwise),
            Loop(it) if it.tests_first => self.block(&it.init).exprs(&it.condition).block(&it.body).exprs(&it.update),
            Loop(it) => self.block(&it.body).exprs(&it.condition),
            Switch(switch) => self.of_switch(switch),
            Labelled(_, block) | Broken(block) => self.block(block),
            Break(_) | Continue(_) => self,
            Try { body, catches, finally } => {
                catches.iter().fold(self.block(body), |out, catch| out.block(&catch.body)).block(finally)
            }
            Synchronized(lock, body) => self.exprs([lock]).block(body),
        }
    }

    fn of_expr(&mut self, expr: &'a Expr) -> &mut Self {
        use ExprKind::*;
        match &expr.kind {
            Const(_) | Local(_) | Lambda(_) | ClassLiteral(_) => self,
            Field(object, _) => self.exprs(object.as_deref()),
            Length(value) | Unary(_, value) | Convert(value) | Cast(value) | InstanceOf { value, .. } => {
                self.exprs([&**value])
            }
            Index(a, b) | Binary(_, a, b) | Concat(a, b) => self.exprs([&**a, b]),
            Assign { target, value } | Update { target, value, .. } => self.exprs([&**target, value]),
            Conditional(condition, then, otherwise) => self.exprs([&**condition, then, otherwise]),
            Call(call) | New(call) => self.exprs(&call.receiver).exprs(&call.arguments),
            NewArray(operands) | ArrayLiteral(operands) => self.exprs(operands),
            MethodRef(reference) => self.exprs(&reference.receiver),
            Switch(switch) => self.of_switch(switch),
            Unresolved(it) => self.exprs(&it.receiver).exprs(&it.arguments),
        }
    }
}

impl Expr {
    /// This expression and every one in it, parents first.
    pub fn parts(&self) -> impl Iterator<Item = &Expr> {
        Node::Expr(self).descendants().filter_map(Node::expr)
    }
}

impl Stmt {
    /// Whether it is a `continue` of this loop.
    pub fn continues(&self, it: &Loop) -> bool {
        matches!(self.kind, StmtKind::Continue(label) if label == it.label)
    }
}

impl Function {
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        Node::within(&self.body)
    }

    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.nodes().filter_map(Node::expr)
    }

    /// The function itself, then the lambdas and anonymous methods in it at any depth.
    pub fn with_lambdas(self: &Rc<Self>) -> Vec<Rc<Function>> {
        let mut all = vec![self.clone()];
        let mut next = 0;
        while let Some(function) = all.get(next).cloned() {
            all.extend_from_slice(&function.lambdas);
            next += 1;
        }
        all
    }

    /// The value of the function's one `return`, if that is its last statement.
    pub fn only_result(&self) -> Option<&Expr> {
        let mut returns = self.nodes().filter_map(Node::stmt).filter(|stmt| matches!(stmt.kind, StmtKind::Return(_)));
        let StmtKind::Return(value) = &self.body.last()?.kind else { return None };
        value.as_ref().filter(|_| returns.nth(1).is_none())
    }

    /// The initial value of a local that is never assigned again.
    pub fn only_value(&self, local: LocalId) -> Option<&Expr> {
        let mut values = self.nodes().filter_map(|node| match node {
            Node::Stmt(Stmt { kind: StmtKind::Declare(declared, value), .. }) if *declared == local => {
                Some(value.as_ref())
            }
            Node::Expr(expr) if expr.assigned().and_then(Expr::local) == Some(local) => Some(None),
            _ => None,
        });
        values.next().flatten().filter(|_| values.next().is_none())
    }
}

/// A call or `new`, whether or not its overload could be resolved. A newer API has methods that our table lacks.
#[derive(Clone, Copy, Debug)]
pub struct Invocation<'a> {
    pub owner: Option<ClassId>,
    /// `new` for a constructor.
    pub name: &'a str,
    pub receiver: Option<&'a Expr>,
    arguments: &'a [Expr],
    packed: &'a [Expr],
    pub name_span: Span,
}

impl<'a> Invocation<'a> {
    /// The arguments as they were written: varargs unpacked, and without boxing.
    pub fn arguments(&self) -> impl Iterator<Item = &'a Expr> + use<'a> {
        self.arguments_with_casts().map(Expr::without_casts)
    }

    pub(crate) fn arguments_with_casts(&self) -> impl Iterator<Item = &'a Expr> + use<'a> {
        self.arguments.iter().chain(self.packed)
    }
}

impl Program {
    pub fn invocation<'a>(&'a self, expr: &'a Expr) -> Option<Invocation<'a>> {
        match &expr.kind {
            ExprKind::Call(call) | ExprKind::New(call) => {
                let method = self.method(call.method);
                let (arguments, packed) = match &call.arguments[..] {
                    [fixed @ .., Expr { kind: ExprKind::ArrayLiteral(packed), .. }]
                        if method.flags.contains(crate::Flags::VARARGS) =>
                    {
                        (fixed, &packed[..])
                    }
                    all => (all, &[][..]),
                };
                let (owner, receiver) = (Some(method.class), call.receiver.as_ref());
                Some(Invocation { owner, name: &method.name, receiver, arguments, packed, name_span: call.name_span })
            }
            ExprKind::Unresolved(it) if it.is_call => Some(Invocation {
                owner: it.owner,
                name: &it.name,
                receiver: it.receiver.as_ref(),
                arguments: &it.arguments,
                packed: &[],
                name_span: it.name_span,
            }),
            _ => None,
        }
    }
}
