//! Lints the Kotlin, and runs its tests against the built zip on each platform core.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use super::toolchain::{PLATFORMS, stage};
use super::{Plugin, Toolchain, source};
use crate::cargo::Profile;
use crate::counts;
use crate::files::files_under;
use crate::tools::{self, classpath};

/// JUnit, and a look and feel like the IDE's for the screenshots.
const LIBRARIES: &[&str] = &["junit:junit:4.13.2", "org.hamcrest:hamcrest-core:1.3", "com.formdev:flatlaf:3.5.4"];

pub fn lint(sh: &Shell) -> Result<()> {
    let ktlint = tools::jars(sh, "ktlint", &["com.pinterest.ktlint:ktlint-cli:1.8.0:all"])?;
    let _inside = sh.push_dir(source(""));
    Ok(Toolchain::get(sh)?.java(&ktlint)?.args(["com.pinterest.ktlint.Main", "--relative", "src/**/*.kt"]).run()?)
}

/// The plugin as an IDE would unpack it, and the compiled tests: all that a test JVM needs but a platform.
pub fn installed(tools: &Toolchain, plugin: &Plugin) -> Result<Vec<PathBuf>> {
    let unpacked = stage("unpacked", &[&plugin.zip], |out| tools.unzip(&plugin.zip, out))?;
    let libraries = tools::jars(tools.sh, "plugin-tests", LIBRARIES)?;
    let sources = source("src/test/kotlin");
    let tests = stage("tests", &[&sources, &plugin.classes, &plugin.declarations], |out| {
        let ours = vec![plugin.declarations.clone(), plugin.classes.clone()];
        let entries =
            [tools.oldest_stdlib()?, tools.bundled()?, libraries.clone(), tools.platform(&PLATFORMS[0])?, ours];
        tools.kotlinc(&sources, &entries.concat(), out)
    })?;
    Ok([files_under(unpacked)?, libraries, vec![tests], tools.stdlib()?].concat())
}

pub fn run(sh: &Shell) -> Result<()> {
    let tools = &Toolchain::get(sh)?;
    let plugin = super::build(tools, Profile::Dev)?;
    let installed = installed(tools, &plugin)?;
    // With no X server the panels are painted off screen, which tests all but the window itself.
    let has_xvfb = tools::on_path(sh, "xvfb-run").is_some();
    // The tests see a TornadoVM only where they name it in the plugin's settings.
    let path = sh.var_os("PATH").unwrap_or_default();
    let path_without_sdk = classpath(std::env::split_paths(&path).filter(|it| !it.join("tornado").exists()))?;
    for (index, platform) in PLATFORMS.iter().enumerate() {
        eprintln!("platform {}", platform.build);
        // What does not touch the platform runs once.
        let classes = test_classes(if index == 0 { "" } else { "stormglass/ide" })?;
        let entries =
            classpath([installed.clone(), tools.platform(platform)?, vec![plugin.declarations.clone()]].concat())?;
        let java = tools.jdk.tool("java");
        let jvm = if has_xvfb { cmd!(sh, "xvfb-run --auto-servernum {java}") } else { cmd!(sh, "{java}") };
        let home = sh.create_temp_dir()?;
        let property = |name: &str, path: &Path| format!("-D{name}={}", path.display());
        let runner = jvm
            .env_remove("TORNADOVM_HOME")
            .env_remove("TORNADO_SDK")
            .env("SDKMAN_DIR", home.path())
            .env("PATH", &path_without_sdk)
            .arg(property("stormglass.sdk", Path::new(&sh.var_os("TORNADOVM_HOME").unwrap_or_default())))
            .args(super::toolchain::QUICK_JVM)
            .arg(format!("-Djava.awt.headless={}", !has_xvfb))
            .args(["idea.home.path", "idea.config.path", "idea.system.path"].map(|name| property(name, home.path())))
            .args([property("stormglass.root", crate::root()), property("stormglass.zip", &plugin.zip)])
            .arg("-cp")
            .arg(entries)
            .arg("stormglass.RunTestsKt")
            .args(classes);
        counts::run(runner).with_context(|| format!("the tests failed on platform {}", platform.build))?;
    }
    Ok(())
}

/// The class of each file named `*Test.kt` under a package's folder.
fn test_classes(package: &str) -> Result<Vec<String>> {
    let top = source("src/test/kotlin");
    let mut classes = Vec::new();
    for file in files_under(top.join(package))? {
        let relative = file.strip_prefix(&top)?.to_str().context("a test's name is not Unicode")?;
        classes.extend(relative.strip_suffix("Test.kt").map(|name| name.replace(['/', '\\'], ".") + "Test"));
    }
    Ok(classes)
}
