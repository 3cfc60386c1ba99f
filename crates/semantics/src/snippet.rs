//! What keeps code that was pasted from a page or a forum from being a whole Java file.

use std::collections::BTreeSet;

use stormglass_syntax::ast::Outline;

use crate::{FileId, Program, TextRange, library, tokens};

#[derive(Debug, Default)]
pub struct Snippet {
    /// The qualified names of TornadoVM's classes that it uses and does not import.
    pub imports: BTreeSet<&'static str>,
    /// Its methods, if no class holds them.
    pub loose_methods: Option<TextRange>,
    /// Spaces that Java does not take for white space.
    pub odd_spaces: Vec<TextRange>,
    /// The first sign of any of these.
    pub place: Option<TextRange>,
}

impl Program {
    /// `None` for a whole file, and for one that shows no sign of TornadoVM.
    pub fn snippet(&self, id: FileId) -> Option<Snippet> {
        let (file, mut snippet) = (self.file(id), Snippet::default());
        let source = &file.source;
        // The census would read the whole file again for each key, so one that imports the API is asked last.
        let is_plain_class = || source.census().words.is_empty() && !source.type_names().is_empty();
        if file.is_api_source() || !file.imports_api && is_plain_class() {
            return None;
        }
        let mut words: Vec<(usize, &str)> = Vec::new();
        for (start, token) in tokens(source.text()).filter(|(_, token)| !token.starts_with(['"', '\''])) {
            let mut from = 0;
            for (at, space) in token.match_indices(|it: char| it.is_whitespace()) {
                snippet.odd_spaces.push(TextRange::new(start + at, start + at + space.len()));
                words.extend((from < at).then(|| (start + from, &token[from..at])));
                from = at + space.len();
            }
            words.extend((from < token.len()).then(|| (start + from, &token[from..])));
        }
        let outline = &source.outline().tree;
        let mut first_use = None;
        let mut seen = BTreeSet::new();
        for (position, &(at, word)) in words.iter().enumerate() {
            if !word.as_bytes()[0].is_ascii_uppercase() {
                continue;
            }
            let Some(name) = library::everyday_class(word) else { continue };
            let is_member = position > 0 && words[position - 1].1 == ".";
            if !is_member && seen.insert(word) && self.lacks(id, outline, word) {
                snippet.imports.insert(name);
                first_use.get_or_insert(TextRange::new(at, at + word.len()));
            }
        }
        // Since Java 25, a file with a `main` needs no class.
        let loose = outline.types.iter().find(|it| it.name.text.is_empty());
        if loose.is_some_and(|it| it.methods.iter().all(|method| method.name.text != "main"))
            && source.type_names().is_empty()
        {
            let (text, head) = (source.text(), source.header_end());
            let start = text[head..].find(|it: char| !it.is_whitespace()).map_or(head, |at| head + at);
            snippet.loose_methods = Some(TextRange::new(start, text.trim_end().len()));
        }
        let first_word = snippet.loose_methods.and_then(|code| words.iter().find(|it| it.0 >= code.start as usize));
        let first_word = first_word.map(|&(at, word)| TextRange::new(at, at + word.len()));
        snippet.place = first_use.or(snippet.odd_spaces.first().copied()).or(first_word);
        if snippet.place.is_none() || is_plain_class() {
            return None;
        }
        // Another library may have a `Parallel` or a `FloatArray`, but hardly in a file that is so marked.
        let is_marked = source.census().marks.iter().any(|mark| mark.starts_loop || snippet.imports.len() > 1);
        let is_ours = file.imports_api || is_marked || source.type_names().is_empty() && !snippet.imports.is_empty();
        is_ours.then_some(snippet)
    }

    /// Whether a simple name certainly means nothing in a file.
    fn lacks(&self, file: FileId, outline: &Outline, name: &str) -> bool {
        let has_unknown_package = outline.imports.iter().any(|import| {
            import.on_demand && !import.path.starts_with("java.") && !library::is_api(&format!("{}.", import.path))
        });
        let declares =
            |(keyword, declared)| declared == name && matches!(keyword, "class" | "record" | "interface" | "enum");
        let classes = self.classes_in(file);
        !has_unknown_package
            && !classes.is_empty()
            && classes.iter().all(|&class| self.class_for(class, name).is_none())
            && !crate::token_pairs(self.file(file).source.text()).any(declares)
    }
}
