//! Builds the workspace's programs, and reads what Cargo knows of its packages.

use std::collections::BTreeSet;
use std::env::consts::EXE_EXTENSION;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Deserialize;
use xshell::{Shell, cmd};

#[derive(Clone, Copy)]
pub enum Profile {
    Dev,
    Release,
}

/// Builds `stormglass` and returns its path.
pub fn binary(sh: &Shell, profile: Profile) -> Result<PathBuf> {
    build(sh, profile, &["--package", "stormglass"], "stormglass")
}

/// Builds an example of a package and returns its path.
pub fn example(sh: &Shell, profile: Profile, package: &str, name: &str) -> Result<PathBuf> {
    build(sh, profile, &["--package", package, "--example", name], &format!("examples/{name}"))
}

fn build(sh: &Shell, profile: Profile, selection: &[&str], program: &str) -> Result<PathBuf> {
    let (flags, folder) = match profile {
        // This selection has the features that `cargo test --workspace` has, so neither builds a crate again.
        Profile::Dev => (vec!["--workspace", "--bin", "stormglass", "--examples"], "debug"),
        Profile::Release => ([&["--release"], selection].concat(), "release"),
    };
    cmd!(sh, "cargo build --quiet --locked {flags...}").run()?;
    Ok(Metadata::read(sh, &["--no-deps"])?.target_directory.join(folder).join(program).with_extension(EXE_EXTENSION))
}

/// The target triple of this machine.
pub fn host(sh: &Shell) -> Result<String> {
    Ok(cmd!(sh, "rustc --print host-tuple").read()?)
}

#[derive(Deserialize)]
pub struct Metadata {
    pub packages: Vec<Package>,
    resolve: Option<Resolve>,
    target_directory: PathBuf,
}

#[derive(Deserialize)]
pub struct Package {
    id: String,
    pub name: String,
    pub version: String,
    /// Absent for a member of the workspace.
    pub source: Option<String>,
    pub license: Option<String>,
    pub authors: Vec<String>,
    pub repository: Option<String>,
    pub manifest_path: PathBuf,
    /// As the manifest declares them, of every kind and for every platform.
    pub dependencies: Vec<Dependency>,
}

#[derive(Deserialize)]
pub struct Dependency {
    pub name: String,
}

#[derive(Deserialize)]
struct Resolve {
    nodes: Vec<Node>,
}

#[derive(Deserialize)]
struct Node {
    id: String,
    deps: Vec<Edge>,
}

#[derive(Deserialize)]
struct Edge {
    pkg: String,
    dep_kinds: Vec<EdgeKind>,
}

#[derive(Deserialize)]
struct EdgeKind {
    /// `dev`, `build`, or absent for an ordinary dependency.
    kind: Option<String>,
}

impl Metadata {
    /// The flags are those of `cargo metadata`.
    pub fn read(sh: &Shell, flags: &[&str]) -> Result<Metadata> {
        Ok(serde_json::from_str(&cmd!(sh, "cargo metadata --locked --format-version 1 {flags...}").read()?)?)
    }

    pub fn package(&self, name: &str) -> Result<&Package> {
        self.packages.iter().find(|it| it.name == name).with_context(|| format!("{name} is not a dependency"))
    }

    /// These packages and all that they depend on, less what only tests and build scripts use.
    pub fn compiled_into(&self, names: &[&str]) -> Result<Vec<&Package>> {
        let nodes = &self.resolve.as_ref().context("the metadata was read without dependencies")?.nodes;
        let mut pending = names.iter().map(|name| Ok(&self.package(name)?.id)).collect::<Result<Vec<_>>>()?;
        let mut reached = BTreeSet::new();
        while let Some(id) = pending.pop() {
            if reached.insert(id) {
                let edges = nodes.iter().filter(|node| node.id == *id).flat_map(|node| &node.deps);
                pending.extend(edges.filter(|it| it.dep_kinds.iter().any(|it| it.kind.is_none())).map(|it| &it.pkg));
            }
        }
        Ok(self.packages.iter().filter(|package| reached.contains(&package.id)).collect())
    }
}
