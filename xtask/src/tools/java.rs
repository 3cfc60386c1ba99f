//! A JDK, and jars from Maven.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use xshell::{Shell, cmd};

use crate::cache::{self, Key};

pub struct Jdk {
    pub home: PathBuf,
}

impl Jdk {
    /// JDK 21, which IntelliJ IDEA 2024.2 runs on: `JAVA_HOME` if it is that, or else conda-forge's.
    pub fn get(sh: &Shell) -> Result<Jdk> {
        let is_21 = |home: &PathBuf| sh.read_file(home.join("release")).is_ok_and(|it| it.contains("_VERSION=\"21"));
        let home = match env::var_os("JAVA_HOME").map(PathBuf::from).filter(is_21) {
            Some(home) => home,
            None => super::conda(sh, "jdk", &["openjdk=21.0.10"], "set JAVA_HOME to a JDK 21")?.join("lib/jvm"),
        };
        Ok(Jdk { home })
    }

    /// The path of `java`, `javac` or `jar`.
    pub fn tool(&self, name: &str) -> PathBuf {
        self.home.join("bin").join(name)
    }
}

/// Exactly these jars, without their dependencies. Each is written `group:artifact:version[:classifier]`.
pub fn jars(sh: &Shell, name: &str, coordinates: &[&str]) -> Result<Vec<PathBuf>> {
    let folder = super::install(name, &Key::default().text(coordinates.join(" ")), |folder| {
        let pom = folder.join("pom.xml");
        let items = coordinates.iter().map(|it| artifact_item(it)).collect::<Result<String>>()?;
        sh.write_file(&pom, include_str!("jars.pom.xml").replace("<!-- items -->", &items))?;
        let mvn = if cfg!(windows) { "mvn.cmd" } else { "mvn" };
        cmd!(sh, "{mvn} --batch-mode --quiet --file {pom} dependency:copy")
            .run()
            .with_context(|| format!("cannot fetch {}; this needs Maven on the PATH", coordinates.join(" ")))
    })?;
    cache::files_under(folder.join("jars"))
}

fn artifact_item(coordinate: &str) -> Result<String> {
    let parts: Vec<&str> = coordinate.split(':').collect();
    if !(3..=4).contains(&parts.len()) {
        bail!("`{coordinate}` is not group:artifact:version[:classifier]");
    }
    let tags = ["groupId", "artifactId", "version", "classifier"].iter().zip(parts);
    let fields: String = tags.map(|(tag, value)| format!("<{tag}>{value}</{tag}>")).collect();
    Ok(format!("<artifactItem>{fields}</artifactItem>"))
}

pub fn classpath(entries: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<OsString> {
    Ok(env::join_paths(entries.into_iter().map(|entry| entry.as_ref().to_owned()))?)
}
