//! What a rule can ask about the place that it is looking at.

use stormglass_semantics::ir::{Block, Expr, ExprKind, Function, Loop, Stmt, StmtKind};
use stormglass_semantics::{Backend, Class, Invocation, Kernel, Node, Program, Span, Target};

use crate::evidence::{Verdict, verdict};
use crate::flow::{Fact, Frame, FrameId, Trace};

#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) program: &'a Program,
    pub(crate) target: Target,
    pub(crate) kernel: &'a Kernel,
    pub(crate) trace: &'a Trace,
    pub(crate) frame: FrameId,
    /// The nodes around the current one in its function, outermost first.
    pub(crate) parents: &'a [Node<'a>],
}

impl<'a> Context<'a> {
    pub(crate) fn frame(&self) -> &'a Frame {
        self.trace.frame(self.frame)
    }

    pub(crate) fn function(&self) -> &'a Function {
        &self.frame().function
    }

    /// The same kernel, seen from the top of another frame.
    pub(crate) fn in_frame(&self, frame: FrameId) -> Context<'a> {
        Context { frame, parents: &[], ..*self }
    }

    /// Whether the target has a fault, or may have it.
    pub(crate) fn has(&self, fault: &str) -> bool {
        verdict(fault, &self.target) != Verdict::Absent
    }

    /// Whether the user's own profile shows a fault, for one that only a development build has shown to us.
    pub(crate) fn is_probed(&self, fault: &str) -> bool {
        verdict(fault, &self.target) == Verdict::Probed
    }

    /// What TornadoVM generates for the target.
    pub(crate) fn language(&self) -> &'static str {
        match self.target.backend {
            None | Some(Backend::OpenCl) => "OpenCL C",
            Some(Backend::Cuda | Backend::Hip) => "CUDA C",
            Some(Backend::Ptx) => "PTX",
            Some(Backend::SpirV) => "SPIR-V",
            Some(Backend::Metal) => "Metal",
        }
    }

    pub(crate) fn is_entry(&self) -> bool {
        self.frame == Trace::ENTRY
    }

    /// What is known of an expression's value. Nothing is known of one that cannot run.
    pub(crate) fn value(&self, expr: &Expr) -> Fact {
        self.frame().value(expr).cloned().unwrap_or_else(Fact::unknown)
    }

    /// The nodes of the current function that can run.
    pub(crate) fn live_nodes(&self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        self.live_in(&self.function().body)
    }

    pub(crate) fn live_in(&self, block: &'a [Stmt]) -> impl Iterator<Item = Node<'a>> + use<'a> {
        let frame = self.frame();
        Node::within(block).filter(move |&node| frame.guard(node).is_some())
    }

    /// The loops around the current node in its function, innermost first.
    pub(crate) fn loops(&self) -> impl Iterator<Item = &'a Loop> + use<'a> {
        self.parents.iter().rev().filter_map(|parent| as_loop(*parent))
    }

    pub(crate) fn parent(&self) -> Option<Node<'a>> {
        self.parents.last().copied()
    }

    /// The block that holds the current statement.
    pub(crate) fn siblings(&self, stmt: &Stmt) -> &'a [Stmt] {
        let blocks: Vec<&'a Block> = match self.parent() {
            None => vec![&self.function().body],
            Some(
                Node::Stmt(Stmt { kind: StmtKind::Switch(switch), .. })
                | Node::Expr(Expr { kind: ExprKind::Switch(switch), .. }),
            ) => switch.cases.iter().map(|case| &case.body).collect(),
            Some(parent) => match parent.stmt().map(|parent| &parent.kind) {
                Some(StmtKind::If { then, otherwise, .. }) => vec![then, otherwise],
                Some(StmtKind::Loop(it)) => vec![&it.init, &it.body],
                Some(StmtKind::Try { body, finally, .. }) => vec![body, finally],
                Some(StmtKind::Labelled(_, body) | StmtKind::Synchronized(_, body) | StmtKind::Broken(body)) => {
                    vec![body]
                }
                _ => Vec::new(),
            },
        };
        blocks
            .into_iter()
            .find(|block| block.as_ptr_range().contains(&std::ptr::from_ref(stmt)))
            .map_or(&[], |block| block)
    }

    /// The current expression's parent, looking past casts and conversions.
    pub(crate) fn consumer(&self) -> Option<Node<'a>> {
        let is_cast = |node: &&Node<'_>| {
            node.expr().is_some_and(|it| matches!(it.kind, ExprKind::Cast(_) | ExprKind::Convert(_)))
        };
        self.parents.iter().rfind(|parent| !is_cast(parent)).copied()
    }

    /// The first word of a statement, for a finding that should not underline its whole body.
    pub(crate) fn keyword(&self, span: Span) -> Span {
        let length = self.program.text(span).bytes().take_while(u8::is_ascii_alphabetic).count();
        span.with(span.range.start, span.range.start + length as u32)
    }

    /// A call or `new`, with the class that declares it.
    pub(crate) fn call<'e>(&self, expr: &'e Expr) -> Option<(&'a Class, Invocation<'e>)>
    where
        'a: 'e,
    {
        let call = self.program.invocation(expr)?;
        Some((self.program.class(call.owner?), call))
    }

    pub(crate) fn quote(&self, span: Span) -> String {
        quote(self.program, span)
    }
}

pub(crate) fn as_loop(node: Node<'_>) -> Option<&Loop> {
    if let StmtKind::Loop(it) = &node.stmt()?.kind { Some(it) } else { None }
}

/// Source text for a message: on one line, and cut short if it is long.
pub(crate) fn quote(program: &Program, span: Span) -> String {
    const LONGEST: usize = 48;
    let text = program.text(span).split_whitespace().collect::<Vec<_>>().join(" ");
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text,
    }
}
