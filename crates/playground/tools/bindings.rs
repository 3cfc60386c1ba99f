//! Does the job of the `wasm-bindgen` command, at the version that `Cargo.lock` holds for the module itself, and then
//! packs the module for the download.

mod likeness;
mod pack;

use std::fs;
use std::path::Path;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { bail!("usage: bindings MODULE FOLDER") };
    Bindgen::new()
        .input_path(module)
        .out_name("core")
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .generate(folder)?;
    let bound = Path::new(folder).join("core_bg.wasm");
    Ok(fs::write(&bound, pack::pack(fs::read(&bound)?)?)?)
}
