//! Checks the built zip with JetBrains' Plugin Verifier, and in a headless IDE where there is one.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::Shell;

use super::toolchain::{PLATFORMS, Platform, stage};
use super::{Plugin, Toolchain, source};
use crate::cargo::Profile;
use crate::files::{copy_tree, files_under};
use crate::ide::{self, Ide};
use crate::tools;

/// `cargo xtask verify-plugin`.
pub fn run(sh: &Shell, ide: Option<&Path>) -> Result<()> {
    let ide = ide::find(ide)?;
    verify(sh, ide.as_ref())?;
    if ide.is_none() {
        println!("No IntelliJ IDEA was found, so no real IDE was checked. Name one with --ide PATH.");
    }
    Ok(())
}

pub fn verify(sh: &Shell, ide: Option<&Ide>) -> Result<()> {
    let tools = &Toolchain::get(sh)?;
    let plugin = super::build(tools, Profile::Dev)?;
    let mut targets = PLATFORMS.iter().map(|it| stand_in(tools, &plugin, it)).collect::<Result<Vec<_>>>()?;
    targets.extend(ide.map(|ide| ide.home.clone()));

    let work = crate::root().join("target/plugin/verifier");
    sh.remove_path(&work)?;
    let verifier = tools::jars(sh, "verifier", &["org.jetbrains.intellij.plugins:verifier-cli:1.411:all"])?;
    let log = (tools.java(&verifier)?.arg(format!("-Dplugin.verifier.home.dir={}", work.display())))
        .args(["com.jetbrains.pluginverifier.PluginVerifierMain", "check-plugin", "-offline", "-runtime-dir"])
        .arg(&tools.jdk.home)
        .arg("-verification-reports-dir")
        .args([&work.join("reports"), &plugin.zip])
        .args(&targets)
        .read()?;

    // The Verifier exits with 0 whatever it finds, and writes no verdict for a plugin that it cannot read.
    let verdicts = files_under(&work)?.into_iter().filter(|file| file.ends_with("verification-verdict.txt"));
    let mut compatible = 0;
    for file in verdicts {
        let verdict = sh.read_file(&file)?;
        let build = file.strip_prefix(work.join("reports"))?.iter().next().unwrap_or_default();
        println!("{}: {}", build.display(), verdict.trim());
        compatible += usize::from(is_compatible(&verdict));
    }
    ensure!(compatible == targets.len(), "{log}\nthe Plugin Verifier found problems; see {}", work.display());
    ide.map_or(Ok(()), |ide| ide::inspect(tools, ide, &plugin))
}

/// Uses of deprecated API still link, but the Marketplace refuses uses of internal API.
fn is_compatible(verdict: &str) -> bool {
    verdict.starts_with("Compatible") && !verdict.contains("internal API")
}

/// The least that the Verifier takes for an IDE: a real platform core, with our declarations for what it lacks.
fn stand_in(tools: &Toolchain, plugin: &Plugin, platform: &Platform) -> Result<PathBuf> {
    let (sh, descriptor) = (tools.sh, source("platform/META-INF"));
    stage(&format!("stand-in-{}", platform.build), &[&plugin.declarations, &descriptor], |out| {
        // The Verifier would refuse 2024.1 by its number alone, so it stands in for 2024.2.
        sh.write_file(out.join("build.txt"), format!("IC-{}", platform.build.replace("241.", "242.")))?;
        sh.create_dir(out.join("plugins"))?;
        let (lib, classes) = (sh.create_dir(out.join("lib"))?, out.join("classes"));
        copy_tree(sh, &plugin.declarations, &classes)?;
        copy_tree(sh, &descriptor, &classes.join("META-INF"))?;
        tools.zip(&lib.join("declarations.jar"), &classes)?;
        let jars = [tools.oldest_stdlib()?, tools.platform(platform)?].concat();
        Ok(jars.iter().try_for_each(|jar| sh.copy_file(jar, &lib))?)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plain_or_deprecated_verdict_passes() {
        assert!(is_compatible("Compatible"));
        assert!(is_compatible("Compatible. 1 usage of deprecated API"));
        assert!(!is_compatible("Compatible. 2 usages of internal API"));
        assert!(!is_compatible("1 compatibility problem"));
        assert!(!is_compatible(""));
    }
}
