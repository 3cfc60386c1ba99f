//! The name that a user probably meant.

/// A guess that lets a slip or two through, but not a different word.
const LEAST_SIMILARITY: f64 = 0.85;

/// A remark to follow the name that was typed, or nothing if no known name is like it.
pub(crate) fn did_you_mean<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> String {
    let typed = typed.to_lowercase();
    let scored = known.map(|name| (strsim::jaro_winkler(&typed, &name.to_lowercase()), name));
    match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((similarity, name)) if similarity >= LEAST_SIMILARITY => format!(" (did you mean `{name}`?)"),
        _ => String::new(),
    }
}
