//! Generates the rule reference from the rule files, through `stormglass explain`.

use anyhow::{Result, ensure};
use serde::Deserialize;
use xshell::{Shell, cmd};

use crate::cargo::{self, Profile};

const FOLDER: &str = "docs/rules";

#[derive(Deserialize)]
struct Listing {
    rules: Vec<Page>,
}

#[derive(Deserialize)]
struct Page {
    name: String,
    severity: String,
    summary: String,
    markdown: String,
}

pub fn write(sh: &Shell) -> Result<()> {
    let files = generate(sh)?;
    sh.remove_path(FOLDER)?;
    files.iter().try_for_each(|(path, text)| Ok(sh.write_file(path, text)?))
}

pub fn check(sh: &Shell) -> Result<()> {
    let files = generate(sh)?;
    let is_current = sh.read_dir(FOLDER)?.len() == files.len()
        && files.iter().all(|(path, text)| sh.read_file(path).is_ok_and(|written| written == *text));
    ensure!(is_current, "{FOLDER} is out of date; run `cargo xtask docs`");
    Ok(())
}

fn generate(sh: &Shell) -> Result<Vec<(String, String)>> {
    let binary = cargo::binary(sh, Profile::Dev)?;
    let listing: Listing = serde_json::from_str(&cmd!(sh, "{binary} explain --format json").read()?)?;
    let row = |Page { name, severity, summary, .. }: &Page| {
        format!("| [{name}]({name}.md) | {severity} | {} |\n", summary.replace('|', "\\|"))
    };
    let index = format!(
        "# Rules\n\n`cargo xtask docs` generates these pages from the rule files, and `stormglass explain RULE` prints them.\n\n\
         | Rule | At most | Reports |\n|---|---|---|\n{}",
        listing.rules.iter().map(row).collect::<String>()
    );
    let pages = listing.rules.into_iter().map(|page| (format!("{FOLDER}/{}.md", page.name), page.markdown));
    Ok(pages.chain([(format!("{FOLDER}/README.md"), index)]).collect())
}
