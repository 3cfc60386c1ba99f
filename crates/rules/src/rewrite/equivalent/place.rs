//! What a rewrite can ask about the code around it.

use std::rc::Rc;

use stormglass_semantics::ir::*;
use stormglass_semantics::{Addressing, Constant, Meaning, Node, Origin, Prim, Program, Type, tokens};

use crate::context::as_loop;
use crate::rewrite::operand::is_primary;

pub(super) struct Place<'a> {
    pub(super) program: &'a Program,
    pub(super) function: &'a Rc<Function>,
    /// The nodes around the current one, outermost first.
    pub(super) parents: Vec<Node<'a>>,
}

impl<'a> Place<'a> {
    pub(super) fn visit(program: &'a Program, function: &'a Rc<Function>, visit: &mut dyn FnMut(&Place<'a>, Node<'a>)) {
        let mut place = Place { program, function, parents: Vec::new() };
        let mut pending = Vec::from_iter(function.body.iter().rev().map(|stmt| (0, Node::Stmt(stmt))));
        while let Some((depth, node)) = pending.pop() {
            place.parents.truncate(depth);
            visit(&place, node);
            place.parents.push(node);
            let mut children = Vec::new();
            node.push_children(&mut children);
            pending.extend(children.into_iter().rev().map(|child| (depth + 1, child)));
        }
    }

    pub(super) fn parent_expr(&self) -> Option<&'a Expr> {
        self.parents.last()?.expr()
    }

    /// Whether an expression's value goes unused.
    pub(super) fn is_statement(&self, expr: &Expr) -> bool {
        statements(&self.function.body).any(|it| matches!(&it.kind, StmtKind::Expr(own) if own.id == expr.id))
    }

    pub(super) fn is_task(&self) -> bool {
        self.program.kernels().iter().any(|it| it.entry.span == self.function.span)
    }

    /// Otherwise it is one of several variables of a declaration.
    pub(super) fn is_alone(&self, stmt: &Stmt) -> bool {
        statements(&self.function.body).filter(|it| it.span == stmt.span).count() == 1
    }

    /// Innermost first.
    pub(super) fn loops(&self) -> impl Iterator<Item = &'a Loop> {
        self.parents.iter().rev().copied().filter_map(as_loop)
    }

    /// The loop in whose header or closing test an expression stands.
    pub(super) fn header_of(&self, expr: &Expr) -> Option<&'a Loop> {
        let is_in_test = |it: &Loop| it.condition.as_ref().is_some_and(|test| test.span.contains(expr.span));
        self.loops().next().filter(|it| it.header.contains(expr.span) || is_in_test(it))
    }

    pub(super) fn text(&self, expr: &Expr) -> &'a str {
        self.program.text(expr.span)
    }

    /// The text of an expression, ready to be an operand.
    pub(super) fn operand(&self, expr: &Expr) -> String {
        bracketed(self.text(expr))
    }

    pub(super) fn name(&self, local: LocalId) -> &'a str {
        &self.function.local(local).name
    }

    /// A name for a new variable, which nothing in the method has.
    pub(super) fn fresh(&self, wanted: &str) -> String {
        let code = self.program.code_text(self.function.method);
        let is_taken = |name: &str| {
            tokens(code).any(|(_, token)| token == name) || self.function.locals.iter().any(|it| it.name == name)
        };
        let numbered = (2..).map(|number| format!("{wanted}{number}"));
        std::iter::once(wanted.to_owned()).chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
    }

    /// Every value that the function gives a local.
    pub(super) fn values_of(&self, local: LocalId) -> impl Iterator<Item = &'a Expr> {
        self.function.nodes().filter_map(Node::written).filter(move |it| it.0 == local).map(|it| it.1)
    }

    /// The array and the index of a read of one element.
    pub(super) fn element<'e>(&self, expr: &'e Expr) -> Option<(&'e Expr, &'e Expr)> {
        match &expr.kind {
            ExprKind::Index(array, index) => Some((array, index)),
            ExprKind::Call(call) if self.program.meaning(expr) == Some(Meaning::Load(Addressing::Element)) => {
                call.receiver.as_ref().zip(call.arguments.first())
            }
            _ => None,
        }
    }

    /// Whether evaluating it changes nothing.
    pub(super) fn is_pure(&self, expr: &Expr) -> bool {
        expr.parts().all(|it| it.assigned().is_none())
            && self.with_callees(Node::Expr(expr), |node| node.expr().is_none_or(|it| self.keeps_memory(it)))
    }

    pub(super) fn keeps_memory(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Call(call) => {
                let (class, method) = (self.program.owner(call.method), self.program.method(call.method));
                match self.program.meaning(expr) {
                    Some(meaning) => meaning.is_pure(),
                    None if class.origin == Origin::Jdk => {
                        method.is_static() && method.name != "random" && method.returns != Type::Void
                    }
                    None => class.file().is_some() && !call.is_virtual,
                }
            }
            ExprKind::Unresolved(_) => false,
            _ => expr.assigned().is_none_or(|target| target.local().is_some()),
        }
    }

    /// Whether it is pure, ends, and cannot throw once `evaluated` has not.
    pub(super) fn is_harmless(&self, expr: &Expr, evaluated: &[&Expr]) -> bool {
        let may_throw = |it: &Expr| match &it.kind {
            ExprKind::Binary(BinaryOp::Div | BinaryOp::Rem, _, divisor)
            | ExprKind::Update { op: BinaryOp::Div | BinaryOp::Rem, value: divisor, .. } => {
                is_integer(divisor) && integer(divisor).is_none_or(|divisor| divisor == 0)
            }
            ExprKind::Call(call) if self.program.owner(call.method).origin == Origin::Jdk => {
                let name = &self.program.method(call.method).name;
                ["Exact", "Div", "Mod", "Unsigned", "clamp"].iter().any(|end| name.ends_with(end))
            }
            _ => self.element(it).is_some(),
        };
        let is_repeat = |it: &Expr| expr.span.contains(it.span) && evaluated.iter().any(|e| e.shape() == it.shape());
        self.is_pure(expr)
            && self.with_callees(Node::Expr(expr), |node| match node {
                Node::Expr(it) => !may_throw(it) || is_repeat(it),
                Node::Stmt(it) => !matches!(it.kind, StmtKind::Loop(_) | StmtKind::Throw(_)),
            })
    }

    /// Whether every node in some code, and in the project's methods that it calls, passes a test.
    pub(super) fn with_callees(&self, code: Node<'_>, test: impl Fn(Node<'_>) -> bool) -> bool {
        let mut called = code.descendants().filter_map(|node| match &node.expr()?.kind {
            ExprKind::Call(call) | ExprKind::New(call) => self.program.function(call.method),
            _ => None,
        });
        code.descendants().all(&test)
            && called.all(|callee| self.program.reachable(&callee).iter().all(|it| it.nodes().all(&test)))
    }

    pub(super) fn has_loop(&self, block: &[Stmt]) -> bool {
        block.iter().any(|stmt| !self.with_callees(Node::Stmt(stmt), |node| as_loop(node).is_none()))
    }

    /// Whether it has the same value wherever it is in scope.
    pub(super) fn is_fixed(&self, expr: &Expr) -> bool {
        expr.parts().all(|it| match it.kind {
            ExprKind::Local(local) => {
                self.values_of(local).count() + usize::from(self.function.parameters.contains(&local)) == 1
            }
            ExprKind::Const(_) | ExprKind::Binary(..) | ExprKind::Length(_) => true,
            _ => self.program.is_extent(it),
        })
    }

    /// Whether it plainly counts something: a size, a thread's position, or a loop's trips.
    pub(super) fn is_count(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Const(_) => integer(expr).is_some_and(|value| value >= 0),
            ExprKind::Length(_) => true,
            ExprKind::Binary(BinaryOp::BitAnd, a, b) => self.is_count(b) || self.is_count(a),
            ExprKind::Binary(BinaryOp::Rem | BinaryOp::Shr, a, _) => self.is_count(a),
            ExprKind::Binary(BinaryOp::Add | BinaryOp::Div, a, b) => self.is_count(b) && self.is_count(a),
            &ExprKind::Local(local) => match self.function.only_value(local) {
                Some(value) => value.parts().all(|it| it.local() != Some(local)) && self.is_count(value),
                None => self.loops().filter_map(Loop::counted).any(|it| {
                    let is_constant = |it: &Expr| it.constant().is_some() && self.is_count(it);
                    let rises = !it.is_step_subtracted && is_constant(it.step) && it.start.is_some_and(is_constant);
                    it.counter == local && rises && self.values_of(local).count() == 2
                }),
            },
            _ => matches!(self.program.meaning(expr), Some(Meaning::Extent(_) | Meaning::Grid(..))),
        }
    }

    /// The opposite of a condition.
    pub(super) fn negated(&self, test: &Expr) -> String {
        use BinaryOp::*;
        let opposite = |op, a: &Expr| match op {
            Eq => Some(Ne),
            Ne => Some(Eq),
            // A comparison with a NaN is false both ways.
            _ if !is_integer(a) => None,
            Lt => Some(Ge),
            Le => Some(Gt),
            Gt => Some(Le),
            Ge => Some(Lt),
            _ => None,
        };
        match &test.kind {
            ExprKind::Unary(UnaryOp::Not, inner) => self.text(inner).to_owned(),
            ExprKind::Binary(op, a, b) if let Some(new) = opposite(*op, a) => self.with_operator(test, a, b, new),
            _ => format!("!{}", self.operand(test)),
        }
    }

    /// The text of a binary expression with another operator of about the same precedence.
    fn with_operator(&self, whole: &Expr, left: &Expr, right: &Expr, op: BinaryOp) -> String {
        let part = |start, end| self.program.text(whole.span.with(start, end));
        let between = part(left.span.range.end, right.span.range.start);
        let count = |bracket| tokens(between).filter(|it| it.1 == bracket).count();
        let (closing, opening) = (")".repeat(count(")")), "(".repeat(count("(")));
        let (before, after) =
            (part(whole.span.range.start, left.span.range.end), part(right.span.range.start, whole.span.range.end));
        format!("{before}{closing} {} {opening}{after}", op.symbol())
    }
}

pub(super) fn bracketed(text: &str) -> String {
    if is_primary(text) || tokens(text).nth(1).is_none() { text.to_owned() } else { format!("({text})") }
}

pub(super) fn statements(block: &[Stmt]) -> impl Iterator<Item = &Stmt> {
    Node::within(block).filter_map(Node::stmt)
}

pub(super) fn is_integer(expr: &Expr) -> bool {
    expr.ty.prim().is_some_and(Prim::is_integral)
}

pub(super) fn integer(expr: &Expr) -> Option<i64> {
    expr.constant().and_then(Constant::as_integer)
}

/// What a variable of this type holds before it is assigned.
pub(super) fn zero(ty: Type) -> &'static str {
    match ty.prim() {
        Some(Prim::Boolean) => "false",
        Some(_) => "0",
        None => "null",
    }
}
