//! Expressions as they are once locals and helpers are gone.

use std::rc::Rc;

use stormglass_semantics::ir::*;
use stormglass_semantics::{Addressing, ApiFamily, Meaning, Node};

use crate::context::Context;
use crate::flow::FrameId;

/// An expression as Graal sees it, with locals and inlined helpers replaced by their values.
#[derive(Clone)]
pub(crate) struct Inlined<'a> {
    pub(crate) cx: Context<'a>,
    pub(crate) expr: &'a Expr,
    /// The operands of the call that this frame was entered by.
    operands: Rc<[Inlined<'a>]>,
}

/// The operation at the top of a value.
pub(crate) enum Operation<'a> {
    Binary(BinaryOp, Inlined<'a>, Inlined<'a>),
    MinOrMax(Inlined<'a>, Inlined<'a>),
}

impl<'a> Inlined<'a> {
    pub(crate) fn new(cx: &Context<'a>, expr: &'a Expr) -> Inlined<'a> {
        Inlined { cx: *cx, expr, operands: Rc::new([]) }.resolved()
    }

    /// Also follows the function's own parameters, back along the shortest chain of calls from the kernel.
    pub(crate) fn from_entry(cx: &Context<'a>, expr: &'a Expr) -> Inlined<'a> {
        const MOST_CALLS: u32 = 4;
        Inlined { cx: *cx, expr, operands: operands_of(cx, MOST_CALLS) }.resolved()
    }

    pub(crate) fn part(&self, expr: &'a Expr) -> Inlined<'a> {
        Inlined { expr, ..self.clone() }.resolved()
    }

    fn resolved(self) -> Inlined<'a> {
        const MOST_STEPS: usize = 32;
        std::iter::successors(Some(self), Inlined::step).take(MOST_STEPS).last().expect("the first step is given")
    }

    fn step(&self) -> Option<Inlined<'a>> {
        let (function, within) = (self.cx.function(), |expr| Inlined { expr, ..self.clone() });
        match &self.expr.kind {
            ExprKind::Cast(inner) => Some(within(inner)),
            ExprKind::Local(local) => match function.parameters.iter().position(|it| it == local) {
                Some(position) if self.cx.frame().writes(*local, 0).is_empty() => self.operands.get(position).cloned(),
                _ => self.cx.frame().definition(*local, self.expr.span).map(within),
            },
            ExprKind::Conditional(test, then, otherwise) => {
                Some(within(if self.cx.value(test).truth()? { then } else { otherwise }))
            }
            ExprKind::Binary(..) | ExprKind::Update { .. } => self.unchanged_operand().map(within),
            ExprKind::Call(call) => {
                let &[frame]: &[FrameId] = self.cx.frame().entered_by(self.expr) else { return None };
                let cx = self.cx.in_frame(frame);
                let operands = call.receiver.iter().chain(&call.arguments).map(within).collect();
                Some(Inlined { cx, expr: cx.function().only_result()?, operands })
            }
            _ => None,
        }
    }

    /// The `x` of `0 + x`, `x * 1` and the like, for integers.
    fn unchanged_operand(&self) -> Option<&'a Expr> {
        use BinaryOp::*;
        let (op, left, right) = self.expr.operation().filter(|(_, left, right)| left.ty == right.ty)?;
        match (op, self.cx.value(left).integer(), self.cx.value(right).integer()) {
            (Add | Sub | BitOr | BitXor, _, Some(0)) | (Mul | Div, _, Some(1)) => Some(left),
            (Add | BitOr | BitXor, Some(0), _) | (Mul, Some(1), _) => Some(right),
            _ => None,
        }
    }

    pub(crate) fn operation(&self) -> Option<Operation<'a>> {
        match &self.expr.kind {
            ExprKind::Binary(op, left, right) | ExprKind::Update { op, target: left, value: right, .. } => {
                Some(Operation::Binary(*op, self.part(left), self.part(right)))
            }
            ExprKind::Call(call) => match (self.library_name()?, &call.arguments[..]) {
                ("min" | "max", [left, right]) => Some(Operation::MinOrMax(self.part(left), self.part(right))),
                ("sum", [left, right]) => Some(Operation::Binary(BinaryOp::Add, self.part(left), self.part(right))),
                _ => None,
            },
            _ => None,
        }
    }

    /// Whether it is one of several values: a `?:`, or the result of a helper with more than one `return`.
    pub(crate) fn is_choice(&self) -> bool {
        let is_return = |node: &Node<'_>| node.stmt().is_some_and(|it| matches!(it.kind, StmtKind::Return(_)));
        let returns_twice = |&frame: &FrameId| self.cx.in_frame(frame).live_nodes().filter(is_return).nth(1).is_some();
        match &self.expr.kind {
            ExprKind::Conditional(condition, ..) => self.cx.value(condition).stage.is_runtime(),
            _ => self.cx.frame().entered_by(self.expr).iter().any(returns_twice),
        }
    }

    /// The name of the static library method that it calls.
    pub(crate) fn library_name(&self) -> Option<&'a str> {
        let (class, call) = self.cx.call(self.expr)?;
        (class.file().is_none() && call.receiver.is_none()).then_some(call.name)
    }

    /// The array and the index of a read from a flat array.
    pub(crate) fn element(&self) -> Option<(&'a Expr, Inlined<'a>)> {
        match &self.expr.kind {
            ExprKind::Index(array, index) => Some((array, self.part(index))),
            ExprKind::Call(call) if self.cx.program.owner(call.method).api_family() == Some(ApiFamily::Array) => {
                let (Meaning::Load(Addressing::Element), [index]) =
                    (self.cx.program.meaning(self.expr)?, &call.arguments[..])
                else {
                    return None;
                };
                Some((call.receiver.as_ref()?, self.part(index)))
            }
            _ => None,
        }
    }
}

fn operands_of<'a>(cx: &Context<'a>, calls: u32) -> Rc<[Inlined<'a>]> {
    let Some((caller, name)) = cx.trace.caller(cx.frame).filter(|_| calls > 0) else { return Rc::new([]) };
    let cx = cx.in_frame(caller);
    let call = cx.nodes_around(name).filter_map(Node::expr).find_map(|it| match &it.kind {
        ExprKind::Call(call) if call.name_span == name => Some(call),
        _ => None,
    });
    let operands = operands_of(&cx, calls - 1);
    let passed = call.into_iter().flat_map(|call| call.receiver.iter().chain(&call.arguments));
    passed.map(|expr| Inlined { cx, expr, operands: operands.clone() }).collect()
}
