//! Repairs, as edits of the source.

use stormglass_semantics::{ClassId, Piece, Program, Span, TextRange};

#[derive(Clone, Debug)]
pub struct Fix {
    pub title: String,
    /// Whether the program means the same in Java afterwards.
    pub keeps_meaning: bool,
    pub edits: Vec<Edit>,
}

#[derive(Clone, Debug)]
pub struct Edit {
    pub span: Span,
    /// A `\n` in it becomes the file's own line break.
    pub text: String,
}

impl Fix {
    pub(crate) fn keeping_meaning(title: impl Into<String>) -> Fix {
        Fix { title: title.into(), keeps_meaning: true, edits: Vec::new() }
    }

    pub(crate) fn changing_meaning(title: impl Into<String>) -> Fix {
        Fix { keeps_meaning: false, ..Fix::keeping_meaning(title) }
    }

    pub(crate) fn replace(mut self, span: Span, text: impl Into<String>) -> Fix {
        self.edits.push(Edit { span, text: text.into() });
        self
    }

    pub(crate) fn insert_before(self, span: Span, text: impl Into<String>) -> Fix {
        self.replace(span.with(span.range.start, span.range.start), text)
    }

    pub(crate) fn insert_after(self, span: Span, text: impl Into<String>) -> Fix {
        self.replace(span.with(span.range.end, span.range.end), text)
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
                self.edits.push(match last.or(outline.package) {
                    Some(last) => Edit { span: at(last.end), text: format!("\nimport {qualified};") },
                    None => Edit {
                        span: at(outline.imports.first().map_or(0, |it| it.range.start)),
                        text: format!("import {qualified};\n"),
                    },
                });
            }
            _ => return qualified.to_owned(),
        }
        simple_name.to_owned()
    }
}
