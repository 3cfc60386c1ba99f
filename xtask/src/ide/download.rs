//! Downloads IntelliJ IDEA Community from JetBrains.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};
use xshell::{Shell, cmd};

use super::installation::{Host, Ide};
use crate::cache::Key;
use crate::tools;

const RELEASE: &str = "https://download.jetbrains.com/idea/ideaIC-2024.2.6";

pub fn download(sh: &Shell) -> Result<Ide> {
    let host = Host::this();
    let arch = if host.arch == "aarch64" { "-aarch64" } else { "" };
    let url = match host.os {
        "macOS" => format!("{RELEASE}{arch}.dmg"),
        "Windows" => format!("{RELEASE}.win.zip"),
        _ => format!("{RELEASE}{arch}.tar.gz"),
    };
    let folder = tools::install("ide", &Key::default().text(&url), |folder| {
        let (archive, ide) = (folder.join("archive"), folder.join("ide"));
        let failed = || format!("cannot download {url}");
        let published =
            cmd!(sh, "curl --fail --silent --show-error --location {url}.sha256").read().with_context(failed)?;
        cmd!(sh, "curl --fail --location --output {archive} {url}").run().with_context(failed)?;
        check_sum(&archive, &published)?;
        unpack(sh, host, &archive, &ide)?;
        Ok(sh.remove_path(&archive)?)
    })?;
    Ide::open(&folder.join("ide"))
}

/// `published` is a line of `sha256sum`.
fn check_sum(archive: &Path, published: &str) -> Result<()> {
    let mut digest = Sha256::new();
    std::io::copy(&mut File::open(archive)?, &mut digest)?;
    let (actual, expected) = (format!("{:x}", digest.finalize()), published.split_whitespace().next().unwrap_or(""));
    ensure!(actual == expected, "the download is damaged: its SHA-256 is {actual}, and JetBrains gives {expected}");
    Ok(())
}

fn unpack(sh: &Shell, host: Host, archive: &Path, ide: &Path) -> Result<()> {
    sh.create_dir(ide)?;
    if host.os != "macOS" {
        // Windows' tar reads zips, and that zip has no top folder.
        let strip = (host.os != "Windows").then_some("--strip-components=1");
        return Ok(cmd!(sh, "tar -xf {archive} -C {ide} {strip...}").run()?);
    }
    let volume = ide.with_file_name("volume");
    cmd!(sh, "hdiutil attach -quiet -readonly -nobrowse -mountpoint {volume} {archive}").run()?;
    let bundle = volume.join("IntelliJ IDEA CE.app");
    let copied = cmd!(sh, "ditto {bundle} {ide}").run();
    cmd!(sh, "hdiutil detach -quiet {volume}").run()?;
    Ok(copied?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_download_must_match_its_published_sum() {
        const EMPTY: &str = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855 *idea.tar.gz\n";
        let file = tempfile::NamedTempFile::new().unwrap();
        check_sum(file.path(), EMPTY).unwrap();
        std::fs::write(&file, "x").unwrap();
        assert!(check_sum(file.path(), EMPTY).unwrap_err().to_string().contains("damaged"));
    }
}
