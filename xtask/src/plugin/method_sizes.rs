//! Refuses a core with a hot method that HotSpot would never compile.

use anyhow::{Context, Result, ensure};
use regex::RegexSet;

/// HotSpot interprets any longer method for ever, and a plugin cannot change that setting.
const MOST_BYTES: u32 = 8_000;

/// `sizes` has a length and a symbol on each line, and `cold` has patterns for the functions that may be long.
pub fn check(sizes: &str, cold: &str) -> Result<()> {
    let cold = RegexSet::new(cold.lines().filter(|line| !line.is_empty() && !line.starts_with('#')))?;
    let mut too_long = String::new();
    for line in sizes.lines() {
        let (size, symbol) = line.split_once(' ').with_context(|| format!("cannot read `{line}`"))?;
        let name = format!("{:#}", rustc_demangle::demangle(symbol));
        if size.parse::<u32>()? > MOST_BYTES && !cold.is_match(&name) {
            too_long += &format!("\n{size:>7}  {name}");
        }
    }
    ensure!(
        too_long.is_empty(),
        "these functions become JVM methods of over {MOST_BYTES} bytes, which run at least ten times slower:{too_long}\n\
         Put #[inline(never)] on what they call, or split them. If one runs only a few times in a check, \
         list it in plugin-kotlin/cold-functions.txt instead."
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIZES: &str = "8000 ts_lex\n9000 _ZN4toml5parse17h0123456789abcdefE\n";

    #[test]
    fn a_long_function_is_refused_by_its_rust_name() {
        let message = check(SIZES, "# nothing\n\n").unwrap_err().to_string();
        assert!(message.contains("9000  toml::parse\n") && !message.contains("ts_lex"), "{message}");
    }

    #[test]
    fn a_cold_function_may_be_long() {
        check(SIZES, "^toml::").unwrap();
    }
}
