//! Repairs, as edits of the source.
//!
//! A rule says what code to write. What every fix must get right is done here: brackets and statements in `operand`,
//! imports in [`Fix::import`], and comments and spacing in [`Edit::fitted`].

mod c_types;
mod comments;
pub mod equivalent;
mod operand;
pub(crate) mod rename;

use std::ops::Range;

use stormglass_semantics::{ClassId, Piece, Program, Span, TextRange, is_word};

pub(crate) use self::c_types::is_widening;

#[derive(Clone, Debug)]
pub struct Fix {
    pub title: String,
    /// Whether the program means the same in Java afterwards.
    pub keeps_meaning: bool,
    pub edits: Vec<Edit>,
    /// If it renames the finding's kernel, which files other than Java may name too.
    pub new_kernel_name: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Edit {
    pub span: Span,
    text: String,
    /// Otherwise the text's comments are taken for copies of those that it replaces.
    has_own_comments: bool,
}

impl Edit {
    fn touches(&self, other: &Edit) -> bool {
        let (a, b) = (self.span, other.span);
        (a.file, a.piece) == (b.file, b.piece) && a.range.start <= b.range.end && b.range.start <= a.range.end
    }

    /// The bytes of the file to replace, and their new text, in which a `\n` stands for the file's own line break.
    pub fn fitted(&self, program: &Program) -> (Range<usize>, String) {
        let (source, place) = (program.file(self.span.file).source.text(), program.locate(self.span).bytes());
        if self.has_own_comments {
            return (place, self.text.clone());
        }
        let mut text = comments::carry_over(&source[place.clone()], &self.text);
        let (before, after) = (&source[..place.start], &source[place.end..]);
        // A comment at the end of a line stays on that line.
        if place.is_empty() && text.starts_with('\n') && after.trim_start_matches([' ', '\t']).starts_with("//") {
            let end = place.end + after.find(['\r', '\n']).unwrap_or(after.len());
            return (end..end, text);
        }
        // Without its brackets, `return(x)` would become one word.
        if before.bytes().next_back().is_some_and(is_word) && text.bytes().next().is_some_and(is_word) {
            text.insert(0, ' ');
        }
        (place, text)
    }
}

impl Fix {
    pub(crate) fn keeping_meaning(title: impl Into<String>) -> Fix {
        Fix { title: title.into(), keeps_meaning: true, edits: Vec::new(), new_kernel_name: None }
    }

    pub(crate) fn changing_meaning(title: impl Into<String>) -> Fix {
        Fix { keeps_meaning: false, ..Fix::keeping_meaning(title) }
    }

    pub(crate) fn replace(mut self, span: Span, text: impl Into<String>) -> Fix {
        self.edits.push(Edit { span, text: text.into(), has_own_comments: false });
        self
    }

    pub(crate) fn insert_before(self, span: Span, text: impl Into<String>) -> Fix {
        self.replace(span.with(span.range.start, span.range.start), text)
    }

    pub(crate) fn insert_after(self, span: Span, text: impl Into<String>) -> Fix {
        self.replace(span.with(span.range.end, span.range.end), text)
    }

    /// The old comments go, and those of the new code stay.
    pub(crate) fn replace_with_comments(mut self, span: Span, text: String) -> Fix {
        self.edits.push(Edit { span, text, has_own_comments: true });
        self
    }

    /// How code in `class` can name the library class `qualified`. Adds an import if that takes one.
    pub(crate) fn import(&mut self, program: &Program, class: ClassId, qualified: &str) -> String {
        let simple_name = qualified.rsplit('.').next().unwrap_or(qualified);
        match (program.class_for(class, simple_name), program.class(class).file()) {
            (Some(known), _) if program.class(known).name == qualified => {}
            (None, Some(file)) => {
                let outline = &program.file(file).source.outline().tree;
                let last = outline.imports.iter().rfind(|import| !import.is_static).map(|import| import.range);
                let at = |offset| Span { file, piece: Piece::Outline, range: TextRange { start: offset, end: offset } };
                let (offset, text) = match last.or(outline.package) {
                    Some(last) => (last.end, format!("\nimport {qualified};")),
                    None => (outline.imports.first().map_or(0, |it| it.range.start), format!("import {qualified};\n")),
                };
                self.edits.push(Edit { span: at(offset), text, has_own_comments: false });
            }
            _ => return qualified.to_owned(),
        }
        simple_name.to_owned()
    }
}
