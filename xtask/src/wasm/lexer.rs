//! Cuts the lexers that tree-sitter generates into small functions.
//!
//! Each lexer is one `switch` over its states. Translated to JVM bytecode it passes the 8,000 bytes above which
//! HotSpot never compiles a method, and parsing becomes ten times slower.

use std::fmt::Write;

use anyhow::{Result, ensure};
use regex::{Captures, Regex};

const LINES_PER_PART: usize = 200;

/// Rewrites the text of a `parser.c`.
pub fn split(parser: &str) -> Result<String> {
    let lexer = Regex::new(concat!(
        r"(?s)static bool (\w+)\(TSLexer \*lexer, TSStateId state\) \{\s+START_LEXER\(\);\s+",
        r"eof = lexer->eof\(lexer\);\s+switch \(state\) \{\n(.*?)    default:\s+return false;\s+\}\s+\}",
    ))?;
    let rewritten = lexer.replace_all(parser, |found: &Captures| in_parts(&found[1], &found[2]));
    ensure!(rewritten != parser, "found no lexer in the grammar's parser.c; has tree-sitter changed its layout?");
    Ok(rewritten.into_owned())
}

/// One function for each run of states, and a loop that calls them.
///
/// A part returns 0 or 1 as the lexer's result. To hand over to another part it returns 2 + 2 * state, plus 1 if a
/// token has been accepted on the way.
fn in_parts(name: &str, cases: &str) -> String {
    let mut parts: Vec<(u32, Vec<&str>)> = Vec::new();
    for line in cases.lines() {
        let state = line.strip_prefix("    case ").and_then(|rest| rest.strip_suffix(':')?.parse().ok());
        if state.is_some() && parts.last().is_none_or(|(_, lines)| lines.len() >= LINES_PER_PART) {
            parts.push((0, Vec::new()));
        }
        if let Some((last_state, lines)) = parts.last_mut() {
            *last_state = state.unwrap_or(*last_state);
            lines.push(line);
        }
    }
    let (mut functions, mut choice) = (String::new(), String::new());
    for (last_state, lines) in parts {
        let cases = lines.join("\n");
        let _ = writeln!(
            functions,
            "__attribute__((noinline)) static int {name}_to_{last_state}(TSLexer *lexer, TSStateId state, bool accepted) {{
  START_LEXER();
  result |= accepted;
  eof = lexer->eof(lexer);
  switch (state) {{
{cases}
    default:
      return 2 + 2 * state + result;
  }}
}}"
        );
        let _ = write!(choice, "state <= {last_state} ? {name}_to_{last_state}(lexer, state, next & 1) : ");
    }
    format!(
        "{functions}static bool {name}(TSLexer *lexer, TSStateId state) {{
  int next = 2 + 2 * state;
  while (next >= 2) {{
    state = next / 2 - 1;
    next = {choice}0;
  }}
  return next;
}}"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_state_lands_in_exactly_one_part() {
        let cases: String = (0..250).map(|state| format!("    case {state}:\n      END_STATE();\n")).collect();
        let parts = in_parts("lex", &cases);
        assert_eq!(parts.matches("    case ").count(), 250);
        assert!(parts.contains("state <= 99 ? lex_to_99(lexer, state, next & 1) : state <= 199 ? lex_to_199("));
        assert!(parts.contains("state <= 249 ? lex_to_249(lexer, state, next & 1) : 0;"));
    }

    #[test]
    fn an_unknown_layout_is_refused() {
        assert!(split("int main() {}").unwrap_err().to_string().contains("found no lexer"));
    }
}
