//! Builds crates for `wasm32-unknown-unknown`.

mod lexer;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::{Value, json};
use xshell::{Shell, cmd};

use crate::cache::Key;
use crate::tools;

const TARGET: &str = "wasm32-unknown-unknown";

/// Builds a package with the `wasm` profile and returns the path of its module.
pub fn build(sh: &Shell, package: &str, features: &[&str]) -> Result<PathBuf> {
    let (cargo, rustc) = rust(sh)?;
    let (clang, archiver) = c_compiler(sh)?;
    // The compiler may differ from the native one, and two compilers in one folder would keep evicting each other.
    let folder = crate::root().join("target/wasm");
    let features = features.join(",");
    cmd!(sh, "{cargo} build --locked --profile wasm --target {TARGET} -p {package} --features={features}")
        .env("CARGO_TARGET_DIR", &folder)
        .env("RUSTC", rustc)
        .env("CC_wasm32_unknown_unknown", clang)
        .env("AR_wasm32_unknown_unknown", archiver)
        .env("CC_SHELL_ESCAPED_FLAGS", "1")
        .env("CFLAGS_wasm32_unknown_unknown", c_flags(sh)?)
        .run()?;
    Ok(folder.join(TARGET).join("wasm").join(package.replace('-', "_")).with_extension("wasm"))
}

/// The installed cargo and rustc if they have the target's standard library, or else conda-forge's.
fn rust(sh: &Shell) -> Result<(PathBuf, PathBuf)> {
    if Path::new(&cmd!(sh, "rustc --print target-libdir --target {TARGET}").read()?).is_dir() {
        return Ok(("cargo".into(), "rustc".into()));
    }
    let packages = ["rust=1.96.0", "rust-std-wasm32-unknown-unknown=1.96.0"];
    let bin = tools::conda(sh, "rust", &packages, "run `rustup target add wasm32-unknown-unknown`")?.join("bin");
    Ok((bin.join("cargo"), bin.join("rustc")))
}

/// The installed clang and llvm-ar if they can make WASM, which Apple's cannot, or else conda-forge's.
fn c_compiler(sh: &Shell) -> Result<(PathBuf, PathBuf)> {
    let has_wasm = cmd!(sh, "clang --print-targets").ignore_stderr().read().is_ok_and(|it| it.contains("wasm32"));
    if has_wasm && cmd!(sh, "llvm-ar --version").read().is_ok() {
        return Ok(("clang".into(), "llvm-ar".into()));
    }
    let packages = ["clang-19=19.1.7", "llvm-tools-19=19.1.7"];
    let bin = tools::conda(sh, "clang", &packages, "put LLVM's clang and llvm-ar on the PATH")?.join("bin");
    Ok((bin.join("clang-19"), bin.join("llvm-ar-19")))
}

/// Flags for tree-sitter and its grammar that keep each C function small enough for HotSpot to compile.
///
/// A clang overlay swaps in the rewritten `parser.c`, which leaves the grammar's crate and `Cargo.lock` untouched.
fn c_flags(sh: &Shell) -> Result<String> {
    let metadata: Value = serde_json::from_str(
        &cmd!(sh, "cargo metadata --locked --format-version 1 --filter-platform {TARGET}").read()?,
    )?;
    let in_crate = |name: &str, path: &str| -> Result<PathBuf> {
        let package = metadata["packages"].as_array().into_iter().flatten().find(|it| it["name"] == name);
        let manifest = package.and_then(|it| it["manifest_path"].as_str());
        Ok(Path::new(manifest.with_context(|| format!("{name} is not a dependency"))?).with_file_name(path))
    };
    let parser = in_crate("tree-sitter-java", "src/parser.c")?;
    let headers = in_crate("tree-sitter-language", "wasm/include")?;
    let rewritten = lexer::split(&sh.read_file(&parser)?)?;
    let key = Key::default().text(&rewritten).text(parser.as_os_str().as_encoded_bytes());
    let folder = tools::install("grammar", &key, |folder| {
        let copy = folder.join("parser.c");
        sh.write_file(&copy, &rewritten)?;
        let overlay = json!({ "version": 0, "roots": [{ "type": "file", "name": parser, "external-contents": copy }] });
        Ok(sh.write_file(folder.join("overlay.json"), overlay.to_string())?)
    })?;
    let quoted = |path: &Path| format!("'{}'", path.display().to_string().replace('\'', r"'\''"));
    Ok(format!(
        "-O3 -fno-inline-functions -I{} -ivfsoverlay {}",
        quoted(&headers),
        quoted(&folder.join("overlay.json"))
    ))
}
