//! `stormglass explain`.

use std::io::Write;

use anyhow::Result;
use serde_json::json;
use stormglass_analysis::{rule_page, rule_pages};
use stormglass_protocol::RulePage;

use crate::Outcome;
use crate::output::{self, Format};

#[derive(clap::Args)]
pub struct Args {
    /// A rule's name, such as recursive-call
    rule: Option<String>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn pages(rule: Option<&str>) -> Result<Vec<RulePage>> {
    Ok(match rule {
        Some(name) => vec![rule_page(name)?],
        None => rule_pages(),
    })
}

pub fn run(args: &Args) -> Result<Outcome> {
    let pages = pages(args.rule.as_deref())?;
    let out = &mut anstream::stdout().lock();
    match args.format {
        Format::Json => output::json(out, &json!({ "version": stormglass_protocol::VERSION, "rules": pages }))?,
        Format::Text if args.rule.is_some() => write!(out, "{}", pages[0].markdown)?,
        Format::Text => {
            let width = pages.iter().map(|page| page.name.len()).max().unwrap_or(0);
            for page in &pages {
                writeln!(out, "{:width$}  {:7}  {}", page.name, page.severity.name(), page.summary)?;
            }
        }
    }
    Ok(Outcome::Passed)
}
