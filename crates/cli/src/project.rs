//! Loads the files that the user named, and the project around them, into a workspace.

use std::collections::BTreeSet;
use std::fs::FileType;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use stormglass_analysis::{Input, MAX_FILE_BYTES, Workspace, is_input};
use stormglass_harness::{BUILD_FILES, Sdk};
use stormglass_protocol::{DeviceOptions, Options};

// The sidecar reads these from a request's params.
#[derive(clap::Args, Clone, Default, serde::Deserialize)]
pub struct ProjectArgs {
    /// Java files and folders
    #[arg(default_value = ".")]
    pub paths: Vec<PathBuf>,
    /// Another folder of the project's sources, read only to resolve names
    #[arg(long, value_name = "DIR")]
    #[serde(default)]
    pub sources: Vec<PathBuf>,
    /// The TornadoVM version to check for, such as 5.2.0 or 5.2.0-jdk21
    #[arg(long, value_name = "VERSION")]
    pub tornadovm: Option<String>,
    /// The backend to check for: opencl, ptx, cuda, spirv, metal or hip
    #[arg(long, value_name = "NAME")]
    pub backend: Option<String>,
}

impl ProjectArgs {
    pub fn load(&self) -> Result<Workspace> {
        self.load_for(&DeviceOptions::default())
    }

    /// The SDK that would run its kernels gives the target, if nothing else does.
    pub fn load_for(&self, device: &DeviceOptions) -> Result<Workspace> {
        let mut workspace = Workspace::new();
        let (tornadovm, backend) = (self.tornadovm.clone(), self.backend.clone());
        workspace.set_options(Options { tornadovm, backend })?;
        workspace.set_base(&key(&dunce::canonicalize(".")?));

        let named = self.paths.iter().map(|path| resolve(path)).collect::<Result<Vec<PathBuf>>>()?;
        workspace.set_focus(named.iter().map(|path| key(path)).collect());
        let roots = named.iter().filter_map(|path| project_root(path));
        let sources = self.sources.iter().map(|path| resolve(path)).collect::<Result<Vec<PathBuf>>>()?;
        let mut files = BTreeSet::new();
        // A named folder is usually its own project's root, and is then walked once.
        let starts: BTreeSet<&Path> = named.iter().chain(&sources).map(PathBuf::as_path).chain(roots).collect();
        for start in starts {
            for entry in ignore::Walk::new(start) {
                match entry {
                    Ok(entry) if is_wanted(&entry) => {
                        files.insert(entry.into_path());
                    }
                    Ok(_) => {}
                    Err(error) => eprintln!("warning: {error}"),
                }
            }
        }
        for input in files.par_iter().map(|path| read(path).parsed()).collect::<Vec<Input>>() {
            workspace.add(input);
        }
        let sdk = Sdk::named(workspace.device_options(device.clone())?.tornadovm_home.as_deref());
        sdk.iter().flat_map(|(_, home)| sdk_files(home)).for_each(|file| workspace.add(read(&file)));
        if let [used, ignored @ ..] = &workspace.config_files()[..] {
            ignored.iter().for_each(|file| eprintln!("warning: {file} is ignored, since {used} applies to this run"));
        }
        Ok(workspace)
    }

    /// A workspace with only the settings and build files at the top of the project that a path lies in.
    pub fn settings_around(path: &Path) -> Result<Workspace> {
        let (mut workspace, path) = (Workspace::new(), resolve(path)?);
        let names = BUILD_FILES.iter().chain(&["stormglass.toml"]);
        let files = project_root(&path).into_iter().flat_map(|root| names.clone().map(|name| root.join(name)));
        files.filter(|file| file.is_file()).for_each(|file| workspace.add(read(&file)));
        Ok(workspace)
    }
}

fn is_wanted(entry: &ignore::DirEntry) -> bool {
    // The walk knows an entry's type already, and only a link takes another look.
    let is_file = |kind: FileType| kind.is_file() || (kind.is_symlink() && !entry.path().is_dir());
    is_input(&entry.file_name().to_string_lossy()) && entry.file_type().is_some_and(is_file)
}

fn resolve(path: &Path) -> Result<PathBuf> {
    let resolved = dunce::canonicalize(path).with_context(|| format!("cannot open {}", path.display()))?;
    ensure!(resolved.is_dir() || is_input(&key(&resolved)), "{} is not a Java file or a folder", path.display());
    Ok(resolved)
}

/// The nearest folder with a `stormglass.toml`, or else the top module of the nearest build, within the repository.
pub fn project_root(path: &Path) -> Option<&Path> {
    let repository = path.ancestors().position(|folder| folder.join(".git").exists());
    let folders = || path.ancestors().take(repository.map_or(usize::MAX, |depth| depth + 1));
    let has_build = |folder: &&Path| BUILD_FILES.iter().any(|name| folder.join(name).is_file());
    let configured = folders().find(|folder| folder.join("stormglass.toml").is_file());
    configured.or_else(|| folders().skip_while(|folder| !has_build(folder)).take_while(has_build).last())
}

/// The files that tell an installed SDK's version and backends.
fn sdk_files(home: &Path) -> impl Iterator<Item = PathBuf> {
    ["etc/tornado.release", "etc/tornado.backend"].map(|name| home.join(name)).into_iter().filter(|file| file.is_file())
}

pub fn read(path: &Path) -> Input {
    match path.metadata() {
        Ok(metadata) if metadata.len() > MAX_FILE_BYTES as u64 => return Input::too_large(key(path)),
        // Reading a pipe or a device may never end.
        Ok(metadata) if !metadata.is_file() => return Input::refused(key(path), "it is not a plain file".to_owned()),
        _ => {}
    }
    match std::fs::read(path) {
        Ok(bytes) => Input::new(key(path), String::from_utf8_lossy(&bytes).into_owned()),
        Err(error) => Input::refused(key(path), format!("it cannot be read: {error}")),
    }
}

/// A path as the core spells it.
pub fn key(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
