//! Writing statements. Code is put together without indentation, and gets that of its place at the end.

use stormglass_semantics::ir::*;
use stormglass_semantics::{Node, Span, is_word, tokens};

use super::edit;
use super::place::{Place, statements, zero};
use crate::Fix;

impl<'a> Place<'a> {
    /// The file's text before a span, and after it.
    fn around(&self, span: Span) -> (&'a str, &'a str) {
        let (text, bytes) = (self.program.file(span.file).source.text(), self.program.locate(span).bytes());
        (&text[..bytes.start], &text[bytes.end..])
    }

    /// The last tokens before a span, nearest first, each with its distance.
    fn tokens_before(&self, span: Span) -> Vec<(u32, &'a str)> {
        let before = self.program.text(span.with(0, span.range.start));
        let mut all = Vec::from_iter(tokens(before).map(|(at, token)| ((before.len() - at) as u32, token)));
        all.reverse();
        all
    }

    /// The white space at the start of a span's line.
    pub(super) fn margin(&self, span: Span) -> &'a str {
        let before = self.around(span).0;
        let line = &before[before.rfind(['\n', '\r']).map_or(0, |at| at + 1)..];
        &line[..line.len() - line.trim_start().len()]
    }

    /// One level of indentation, as the file has it.
    pub(super) fn step(&self) -> &'a str {
        let lines = self.program.file(self.function.span.file).source.text().lines();
        let code = lines.filter(|line| line.trim_start().starts_with(char::is_alphabetic));
        let margins = code.map(|line| &line[..line.len() - line.trim_start().len()]);
        margins.filter(|it| !it.is_empty()).min_by_key(|it| it.len()).unwrap_or("    ")
    }

    /// A statement with its labels.
    pub(super) fn whole(&self, stmt: &Stmt) -> Span {
        match self.tokens_before(stmt.span)[..] {
            [(_, ":"), (distance, name), (_, "{" | "}" | ";" | ")" | "else"), ..] if name != "default" => {
                stmt.span.with(stmt.span.range.start - distance, stmt.span.range.end)
            }
            _ => stmt.span,
        }
    }

    /// An expression with the brackets that only group it.
    pub(super) fn with_brackets(&self, span: Span) -> Span {
        let (before, after) = self.around(span);
        let Some(outside) = before.strip_suffix('(').filter(|_| after.starts_with(')')) else { return span };
        let outside = outside.trim_end();
        let is_syntax = outside.bytes().next_back().is_some_and(is_word) && !outside.ends_with("return");
        if is_syntax || outside.ends_with("*/") { span } else { span.with(span.range.start - 1, span.range.end + 1) }
    }

    pub(super) fn source(&self, span: Span) -> String {
        self.source_with(span, &[])
    }

    pub(super) fn source_with(&self, span: Span, parts: &[(Span, String)]) -> String {
        let mut code = self.program.text(span).to_owned();
        let offset = |at: u32| (at - span.range.start) as usize;
        for (part, text) in parts.iter().rev().filter(|(part, _)| span.contains(*part)) {
            code.replace_range(offset(part.range.start)..offset(part.range.end), text);
        }
        code.replace("\r\n", "\n").replace(&format!("\n{}", self.margin(span)), "\n")
    }

    /// Each statement as it is written. A declaration of several variables is one.
    pub(super) fn sources(&self, block: &[Stmt]) -> Vec<String> {
        self.sources_with(block, &[])
    }

    /// Likewise, with new text for some parts, which are in order and do not overlap.
    pub(super) fn sources_with(&self, block: &[Stmt], parts: &[(Span, String)]) -> Vec<String> {
        block.chunk_by(|a, b| a.span == b.span).map(|same| self.source_with(self.whole(&same[0]), parts)).collect()
    }

    pub(super) fn braces(&self, block: &[String]) -> String {
        let lines: String = block.iter().map(|stmt| format!("\n{stmt}")).collect();
        format!("{{{}\n}}", indented(&lines, self.step()))
    }

    pub(super) fn conditional(&self, test: &str, then: &[String], otherwise: &[String]) -> String {
        let otherwise = match otherwise {
            [] => String::new(),
            [only] if only.starts_with("if (") => format!(" else {only}"),
            _ => format!(" else {}", self.braces(otherwise)),
        };
        format!("if ({test}) {}{otherwise}", self.braces(then))
    }

    pub(super) fn is_in_block(&self, stmt: Span) -> bool {
        matches!(self.tokens_before(stmt).first(), Some((_, "{" | "}" | ";" | ":")))
    }

    /// Takes a statement out, with the white space before it.
    pub(super) fn remove_stmt(&self, fix: Fix, stmt: &Stmt) -> Fix {
        let span = self.whole(stmt);
        if !self.is_in_block(span) {
            return fix.replace(span, "{}");
        }
        let before = self.around(span).0;
        let is_after_code = before.trim_end().ends_with(['{', '}', ';']);
        let space = if is_after_code { before.len() - before.trim_end().len() } else { 0 };
        fix.replace(span.with(span.range.start - space as u32, span.range.end), "")
    }

    /// Puts statements in the place of one, with braces if it stands alone under an `if` or a loop.
    pub(super) fn replace_stmt(&self, fix: Fix, stmt: &Stmt, new: &[String]) -> Fix {
        let span = self.whole(stmt);
        let code = if self.is_in_block(span) { new.join("\n") } else { self.braces(new) };
        fix.replace(span, indented(&code, self.margin(span)))
    }

    /// What a `for` loop's header has before its first semicolon. Other loops have nothing there, and a for-each loop
    /// has no such place.
    pub(super) fn initialiser(&self, it: &Loop) -> Option<&'a str> {
        let header = self.program.text(it.header);
        if !header.starts_with("for") {
            return Some("");
        }
        let at = |wanted| tokens(header).find(|it| it.1 == wanted).map(|it| it.0);
        Some(header[at("(")? + 1..at(";")?].trim())
    }

    /// javac may not see that a variable is assigned on every path through rewritten code. This gives a first value
    /// to those that the code assigns and that have none, if there are any.
    pub(super) fn initialise(&self, code: &[Stmt]) -> Option<Fix> {
        let is_assigned = |local| Node::within(code).filter_map(Node::written).any(|it| it.0 == local);
        let mut fix = edit();
        for stmt in statements(&self.function.body) {
            if let StmtKind::Declare(id, None) = stmt.kind
                && is_assigned(id)
            {
                let local = self.function.local(id);
                fix = fix.insert_after(local.span, format!(" = {}", zero(local.ty)));
                if self.program.text(stmt.span).starts_with("final ") {
                    let start = stmt.span.range.start;
                    fix = fix.replace(stmt.span.with(start, start + "final ".len() as u32), "");
                }
            }
        }
        Some(fix).filter(|fix| !fix.edits.is_empty())
    }
}

/// Indents every line but the first.
pub(super) fn indented(code: &str, margin: &str) -> String {
    let mut lines = code.split('\n');
    let first = lines.next().unwrap_or_default().to_owned();
    lines.fold(first, |code, line| code + "\n" + if line.is_empty() { "" } else { margin } + line)
}
