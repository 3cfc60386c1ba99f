//! The pinned jars that the plugin is built with, and its two compilers.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Cmd, Shell, cmd};

use crate::cache::{self, Key};
use crate::files::java_files;
use crate::tools::{self, Jdk, classpath};

/// Without the optimising compiler the JVM keeps only 48 MB for compiled code, which the Kotlin compiler can fill.
pub const QUICK_JVM: [&str; 3] = ["-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=240m", "-XX:+UseSerialGC"];

/// A real IntelliJ platform core. No whole IDE is on Maven Central, but Dokka's jars each hold one's core.
pub struct Platform {
    pub build: &'static str,
    dokka: &'static str,
}

/// 2024.1, which is just below the oldest IDE that we support; 2025.1; and 2026.1, whose exact build is unknown.
pub const PLATFORMS: [Platform; 3] = [
    Platform { build: "241.19416", dokka: "2.1.0" },
    Platform { build: "251.27812", dokka: "2.2.0" },
    Platform { build: "261.1", dokka: "2.3.0" },
];

/// The libraries that ship in the zip.
pub const BUNDLED: &[&str] =
    &["com.dylibso.chicory:runtime:1.7.5", "com.dylibso.chicory:wasm:1.7.5", "com.google.code.gson:gson:2.11.0"];

/// The Kotlin library of IntelliJ IDEA 2024.2. The IDE supplies it, so nothing newer may be called.
const OLDEST_STDLIB: &str = "org.jetbrains.kotlin:kotlin-stdlib:1.9.24";

const STDLIB: &str = "org.jetbrains.kotlin:kotlin-stdlib:2.3.20";

const KOTLINC: &[&str] = &[
    "org.jetbrains.kotlin:kotlin-compiler:2.3.20",
    "org.jetbrains.kotlin:kotlin-script-runtime:2.3.20",
    "org.jetbrains.kotlin:kotlin-reflect:1.6.10",
    "org.jetbrains.kotlinx:kotlinx-coroutines-core-jvm:1.8.0",
    "org.jetbrains:annotations:13.0",
    STDLIB,
];

/// What the programs in plugin-kotlin/src/build use, today or in the first release, which a benchmark builds.
const GENERATORS: &[&str] = &[
    "com.dylibso.chicory:build-time-compiler:1.7.5",
    "com.dylibso.chicory:compiler:1.7.5",
    "com.github.javaparser:javaparser-core:3.28.0",
    "org.commonmark:commonmark:0.24.0",
    "org.commonmark:commonmark-ext-gfm-tables:0.24.0",
    "org.ow2.asm:asm:9.9.1",
    "org.ow2.asm:asm-analysis:9.9.1",
    "org.ow2.asm:asm-commons:9.9.1",
    "org.ow2.asm:asm-tree:9.9.1",
    "org.ow2.asm:asm-util:9.9.1",
];

pub struct Toolchain<'a> {
    pub sh: &'a Shell,
    pub jdk: Jdk,
}

impl<'a> Toolchain<'a> {
    pub fn get(sh: &'a Shell) -> Result<Self> {
        Ok(Toolchain { sh, jdk: Jdk::get(sh)? })
    }

    pub fn bundled(&self) -> Result<Vec<PathBuf>> {
        tools::jars(self.sh, "plugin-libraries", BUNDLED)
    }

    pub fn generators(&self) -> Result<Vec<PathBuf>> {
        tools::jars(self.sh, "plugin-generators", GENERATORS)
    }

    pub fn oldest_stdlib(&self) -> Result<Vec<PathBuf>> {
        tools::jars(self.sh, "kotlin-stdlib", &[OLDEST_STDLIB])
    }

    pub fn stdlib(&self) -> Result<Vec<PathBuf>> {
        tools::jars(self.sh, "kotlin-stdlib", &[STDLIB])
    }

    pub fn platform(&self, platform: &Platform) -> Result<Vec<PathBuf>> {
        tools::jars(self.sh, "platform", &[&format!("org.jetbrains.dokka:analysis-kotlin-symbols:{}", platform.dokka)])
    }

    /// A JVM for a program that ends in seconds, on which the optimising compiler would only burn time.
    pub fn java(&self, entries: &[PathBuf]) -> Result<Cmd<'a>> {
        let (java, entries) = (self.jdk.tool("java"), classpath(entries)?);
        Ok(cmd!(self.sh, "{java} {QUICK_JVM...} -cp {entries}").quiet())
    }

    /// Compiles the Java under `sources` with every warning an error, but for those about other people's jars.
    pub fn javac(&self, sources: &Path, entries: &[PathBuf], out: &Path) -> Result<()> {
        let (javac, entries) = (self.jdk.tool("javac"), classpath(entries)?);
        let files = java_files(sources)?;
        let flags = ["-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-proc:none", "-Xlint:all,-classfile,-path"];
        Ok(cmd!(self.sh, "{javac} {flags...} -Werror -cp {entries} -d {out} {files...}").quiet().run()?)
    }

    /// Compiles the Kotlin under `sources` so that it links on every IDE from 2024.2.
    pub fn kotlinc(&self, sources: &Path, entries: &[PathBuf], out: &Path) -> Result<()> {
        eprintln!("compiling {}", sources.display());
        let compiler = self.java(&tools::jars(self.sh, "kotlinc", KOTLINC)?)?;
        Ok(compiler
            .args(["-Xmx2g", "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler", "-no-stdlib", "-no-reflect", "-Werror"])
            .args(["-jvm-target", "21", "-api-version", "1.9", "-language-version", "2.2"])
            // By default, Kotlin adds a call to each default method that a class inherits, and those come and go.
            .args(["-jvm-default=no-compatibility", "-Xsuppress-version-warnings", "-cp"])
            .arg(classpath(entries)?)
            .arg("-d")
            .args([out, sources])
            .run()?)
    }

    /// Zips the contents of a folder. A jar is a zip too.
    pub fn zip(&self, archive: &Path, folder: &Path) -> Result<()> {
        let jar = self.jdk.tool("jar");
        Ok(cmd!(self.sh, "{jar} --create --no-manifest --file {archive} -C {folder} .").quiet().run()?)
    }

    pub fn unzip(&self, archive: &Path, folder: &Path) -> Result<()> {
        let jar = self.jdk.tool("jar");
        let _inside = self.sh.push_dir(self.sh.create_dir(folder)?);
        Ok(cmd!(self.sh, "{jar} --extract --file {archive}").quiet().run()?)
    }
}

/// A folder of target/plugin that is filled again when its inputs, our version or the pins above change.
pub fn stage(name: &str, inputs: &[&Path], fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let pins = Key::default().text(crate::VERSION).text(include_str!("toolchain.rs"));
    let key = inputs.iter().try_fold(pins, |key, it| key.files(it))?;
    cache::folder(crate::root().join("target/plugin").join(name), &key, fill)
}
