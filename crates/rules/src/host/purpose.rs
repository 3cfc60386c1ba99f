//! What a kernel keeps in a buffer, as far as the way that it writes there shows.

use rustc_hash::FxHashSet;
use stormglass_semantics::ir::{Expr, ExprId, ExprKind, Function, LocalId, Stmt, StmtKind};
use stormglass_semantics::{Addressing, AtomicOp, Meaning, Node, Program};

use super::{Host, Use};

impl Host<'_> {
    /// Whether the kernel only ever raises it: it writes a constant or a fixed element, and only if the data says so.
    /// What the buffer held before then matters, although the kernel never reads it.
    pub(super) fn is_flag(self, it: Use<'_>) -> bool {
        let Some(kernel) = it.task.kernel(self.program) else { return false };
        let conditional = under_conditions_on_data(self.program, &kernel);
        self.is_only_used_by(it, |expr| {
            let (buffer, index, value) = store(self.program, expr)?;
            let is_fixed = index.constant().is_some() || value.without_conversions().constant().is_some();
            (is_fixed && conditional.contains(&expr.id)).then_some(buffer)
        })
    }

    /// Whether the kernel does nothing but add to it with atomics.
    pub(super) fn is_accumulator(self, it: Use<'_>) -> bool {
        self.is_only_used_by(it, |expr| match (&expr.kind, self.program.meaning(expr)?) {
            (ExprKind::Call(call), Meaning::Atomic(AtomicOp::Add)) => call.arguments.first(),
            _ => None,
        })
    }

    /// Whether each mention of the parameter is the operand that `operand` picks from some expression.
    fn is_only_used_by(self, it: Use<'_>, operand: impl Fn(&Expr) -> Option<&Expr>) -> bool {
        let Some(kernel) = it.task.kernel(self.program) else { return false };
        let position = it.task.arguments.iter().position(|argument| std::ptr::eq(argument, it.argument));
        let Some(&parameter) = position.and_then(|at| kernel.declared_parameters().get(at)) else { return false };
        let is_mention = |expr: &&Expr| expr.local() == Some(parameter);
        let mentions = kernel.expressions().filter(is_mention).count();
        mentions > 0 && kernel.expressions().filter_map(operand).filter(is_mention).count() == mentions
    }
}

/// The buffer, the index and the value of `a[i] = x` or `a.set(i, x)`.
fn store<'a>(program: &Program, expr: &'a Expr) -> Option<(&'a Expr, &'a Expr, &'a Expr)> {
    match &expr.kind {
        ExprKind::Assign { target, value } => match &target.kind {
            ExprKind::Index(array, index) => Some((array, index, value)),
            _ => None,
        },
        ExprKind::Call(call) if program.meaning(expr) == Some(Meaning::Store(Addressing::Element)) => {
            Some((call.receiver.as_ref()?, call.arguments.first()?, call.arguments.last()?))
        }
        _ => None,
    }
}

/// The expressions inside an `if` that has no `else`, and whose condition comes from the contents of an array.
fn under_conditions_on_data(program: &Program, kernel: &Function) -> FxHashSet<ExprId> {
    let (mut data, mut found) = (FxHashSet::<LocalId>::default(), FxHashSet::default());
    for node in kernel.nodes() {
        let is_data = |part: &Expr| {
            matches!(part.kind, ExprKind::Index(..))
                || matches!(program.meaning(part), Some(Meaning::Load(_)))
                || part.local().is_some_and(|it| data.contains(&it))
        };
        let has_data = |expr: &Expr| expr.parts().any(is_data);
        if let Some(Stmt { kind: StmtKind::If { condition, then, otherwise }, .. }) = node.stmt()
            && otherwise.is_empty()
            && has_data(condition)
        {
            found.extend(Node::within(then).filter_map(Node::expr).map(|it| it.id));
        } else if let Some((local, _)) = node.written().filter(|(_, value)| has_data(value)) {
            data.insert(local);
        }
    }
    found
}
