//! Builds, serves, tests and measures the web page.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::cache::{self, Key};
use crate::cargo::{self, Profile};
use crate::tools::{NPM, on_path};
use crate::{VERSION, wasm};

const PAGE: &str = "crates/playground";

#[derive(clap::Args)]
pub struct Args {
    /// Only write the files
    #[arg(long)]
    no_serve: bool,
    /// The port on 127.0.0.1 [default: the first free one from 8000]
    #[arg(long, conflicts_with = "no_serve")]
    port: Option<u16>,
}

pub fn run(sh: &Shell, args: &Args) -> Result<()> {
    let site = build(sh)?;
    println!("Wrote {}", site.display());
    if args.no_serve {
        return Ok(());
    }
    let port = args.port.map(|port| port.to_string());
    Ok(cmd!(sh, "{NPM} --prefix {PAGE} run --silent serve -- {site} {port...}").quiet().run()?)
}

pub fn lint(sh: &Shell) -> Result<()> {
    let packages = ["-p", "stormglass-wasm", "-p", "stormglass-playground"];
    cmd!(sh, "cargo clippy --locked {packages...} --features browser,bindings -- -D warnings").run()?;
    // The type checker needs the module's bindings.
    build(sh)?;
    Ok(cmd!(sh, "{NPM} --prefix {PAGE} run --silent lint").run()?)
}

pub fn test(sh: &Shell) -> Result<()> {
    in_browser(sh, "test", Profile::Dev)
}

pub fn bench(sh: &Shell) -> Result<()> {
    in_browser(sh, "bench", Profile::Release)
}

/// Runs a script of `package.json` that compares the page with the native core of that profile.
fn in_browser(sh: &Shell, script: &str, profile: Profile) -> Result<()> {
    let native = cargo::example(sh, profile, "stormglass-wasm", "pipe")?;
    cmd!(sh, "{NPM} --prefix {PAGE} run --silent {script}")
        .env("PLAYGROUND_SITE", build(sh)?)
        .env("PLAYGROUND_NATIVE", native)
        .env("CHROMIUM", chromium(sh)?)
        .run()?;
    Ok(())
}

/// Writes the static site and returns its folder.
pub fn build(sh: &Shell) -> Result<PathBuf> {
    let page = crate::root().join(PAGE);
    install_packages(sh, &page)?;
    let module = wasm::build(sh, &["browser"])?;
    let generated = page.join("generated");
    cmd!(sh, "cargo run --quiet --locked -p stormglass-playground --features bindings -- {module} {generated}")
        .run()?;
    let site = crate::dist_folder().join("playground");
    sh.remove_path(&site)?;
    cmd!(sh, "{NPM} --prefix {PAGE} run --silent build -- {site} {VERSION}").run()?;
    Ok(site)
}

fn install_packages(sh: &Shell, page: &Path) -> Result<()> {
    let key = Key::default().files(page.join("package-lock.json"))?;
    let install = |_: &Path| {
        let command = cmd!(sh, "{NPM} --prefix {page} ci --ignore-scripts --no-audit --no-fund");
        command.run().context("cannot install the page's packages")
    };
    cache::folder(page.join("node_modules"), &key, install).map(drop)
}

/// The browser that `CHROMIUM` names, or one on the PATH.
pub fn installed_chromium(sh: &Shell) -> Option<PathBuf> {
    let names = ["chromium", "chromium-browser", "google-chrome"];
    sh.var_os("CHROMIUM").map(PathBuf::from).or_else(|| names.into_iter().find_map(|name| on_path(sh, name)))
}

/// An installed browser, or else Debian's, newly installed.
fn chromium(sh: &Shell) -> Result<PathBuf> {
    if let Some(browser) = installed_chromium(sh) {
        return Ok(browser);
    }
    let advice = "the playground's tests need Chromium or Chrome: install one, or set CHROMIUM to its path";
    let _quiet = sh.push_env("DEBIAN_FRONTEND", "noninteractive");
    cmd!(sh, "apt-get update -qq").run().context(advice)?;
    cmd!(sh, "apt-get install -qq --no-install-recommends chromium fonts-liberation").run().context(advice)?;
    installed_chromium(sh).context(advice)
}
