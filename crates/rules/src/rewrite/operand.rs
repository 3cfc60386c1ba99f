//! Spelling expressions for fixes, with the parentheses that they need and no more.

use stormglass_semantics::ir::{BinaryOp, Expr, ExprKind, StmtKind, UnaryOp};
use stormglass_semantics::{Constant, Node, Origin, is_word, tokens};

use crate::Fix;
use crate::context::Context;

/// In tokens. Fixes that nest would otherwise double the code at each level.
const LONGEST_REPEATED: usize = 80;

impl Context<'_> {
    /// The text of an expression that a fix may write twice, ready to be an operand. One with effects has none.
    pub(crate) fn repeatable(&self, expr: &Expr) -> Option<String> {
        if tokens(self.program.text(expr.span)).nth(LONGEST_REPEATED).is_some() {
            return None;
        }
        self.without_effects(expr)
    }

    fn without_effects(&self, expr: &Expr) -> Option<String> {
        let has_effect = |inner: &Expr| match &inner.kind {
            ExprKind::Call(call) => {
                let (class, method) = (self.program.owner(call.method), self.program.method(call.method));
                class.file().is_some()
                    || self.program.meaning(inner).is_some_and(|it| !it.is_pure())
                    || method.name == "random"
                    || (class.origin == Origin::Jdk && !method.is_static())
            }
            ExprKind::Unresolved(_) | ExprKind::New(_) | ExprKind::Switch(_) => true,
            _ => inner.assigned().is_some(),
        };

        let is_plain = !expr.parts().any(has_effect);
        is_plain.then(|| self.operand(expr))
    }

    /// The text of an expression, ready to be an operand.
    pub(crate) fn operand(&self, expr: &Expr) -> String {
        let text = self.program.text(expr.span);
        if is_primary(text) { text.to_owned() } else { format!("({text})") }
    }

    /// Turns `&&` and `||` into `&` and `|`. Evaluating every operand is safe only where none reads an array or divides.
    pub(crate) fn without_short_circuit(&self, test: &Expr) -> Option<Fix> {
        let mut operands = Vec::new();
        let text = self.eager(test, &mut operands)?;
        if operands.len() < 2 {
            return None;
        }
        let may_fail = |expr: &Expr| match &expr.kind {
            ExprKind::Call(_) => !self.program.is_extent(expr),
            ExprKind::Binary(BinaryOp::Div | BinaryOp::Rem, _, divisor) => {
                divisor.constant().and_then(Constant::as_integer).is_none_or(|divisor| divisor == 0)
            }
            kind => matches!(kind, ExprKind::Index(..)),
        };
        let mut later = operands.iter().skip(1).flat_map(|it| Node::Expr(it).descendants()).filter_map(Node::expr);
        let title = "Evaluate every operand, with `&` or `|`";
        let fix = if later.any(may_fail) { Fix::changing_meaning(title) } else { Fix::keeping_meaning(title) };
        Some(fix.replace(test.span, text))
    }

    fn eager<'e>(&self, test: &'e Expr, operands: &mut Vec<&'e Expr>) -> Option<String> {
        let mut part = |inner: &'e Expr, outer: Option<BinaryOp>| {
            let text = self.eager(inner, operands)?;
            let is_other_chain =
                matches!(inner.kind, ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), ..) if Some(op) != outer);
            Some(if is_other_chain { format!("({text})") } else { text })
        };
        match &test.kind {
            ExprKind::Unary(UnaryOp::Not, inner) => Some(format!("!{}", part(inner, None)?)),
            ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), left, right) => {
                Some(format!("{} {} {}", part(left, Some(*op))?, &op.symbol()[1..], part(right, Some(*op))?))
            }
            _ => {
                operands.push(test);
                self.without_effects(test)
            }
        }
    }

    /// Replaces the current expression, with brackets if its place needs them. Where Java wants a statement and
    /// `text` is none, there is no fix. What replaces an assignment must be one too.
    pub(crate) fn rewrite(&self, fix: Fix, expr: &Expr, text: String) -> Option<Fix> {
        let is_call = is_primary(&text) && text.ends_with(')');
        if is_call || expr.assigned().is_some() {
            return Some(fix.replace(expr.span, text));
        }
        // An implicit conversion has the span of its operand.
        let parent = self.parents.iter().rfind(|it| it.expr().is_none_or(|it| it.span != expr.span));
        let is_free = match parent {
            Some(Node::Expr(parent)) => self.stands_free(expr, parent),
            Some(Node::Stmt(stmt)) => match &stmt.kind {
                StmtKind::Expr(_) => return None,
                StmtKind::Loop(it) if it.update.iter().any(|it| it.span == expr.span) => return None,
                // The body of a lambda, whose interface may return nothing.
                StmtKind::Return(_) if stmt.span == expr.span => return None,
                _ => true,
            },
            None => false,
        };
        Some(fix.replace(expr.span, if is_free || is_primary(&text) { text } else { format!("({text})") }))
    }

    /// Whether no operator of `parent` competes for `expr`.
    fn stands_free(&self, expr: &Expr, parent: &Expr) -> bool {
        match &parent.kind {
            ExprKind::Assign { value, .. } | ExprKind::Update { value, .. } if value.span == expr.span => return true,
            ExprKind::ArrayLiteral(_) => return true,
            _ if !parent.span.contains(expr.span) => return false,
            _ => {}
        }
        let (outer, inner) = (parent.span.range, expr.span.range);
        let before = tokens(self.program.text(expr.span.with(outer.start, inner.start))).last();
        let after = tokens(self.program.text(expr.span.with(inner.end, outer.end))).next();
        matches!((before, after), (Some((_, "(" | "[" | ",")), Some((_, ")" | "]" | ","))))
    }
}

/// Whether Java text is a name, a number, or a chain of calls and indexings.
pub(super) fn is_primary(text: &str) -> bool {
    let (mut depth, mut previous) = (0, "");
    tokens(text).all(|(_, token)| {
        let is_allowed = match token {
            _ if depth > 0 => true,
            "(" | "[" => !previous.is_empty(),
            "." => true,
            _ => token.bytes().all(is_word) && matches!(previous, "" | "."),
        };
        depth += i32::from(matches!(token, "(" | "[")) - i32::from(matches!(token, ")" | "]"));
        previous = token;
        is_allowed
    })
}
