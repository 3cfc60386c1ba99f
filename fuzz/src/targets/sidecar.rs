//! The real `stormglass sidecar`, on a stream with mutated requests and frames.

use std::fs;
use std::process::Command;

use fastrand::Rng;
use serde_json::Value;

use crate::case::{Case, File};
use crate::mutate::mutate;
use crate::seeds::{Seeds, pick};

const STREAM: &str = "stream";

pub fn stream(seeds: &Seeds, rng: &mut Rng) -> Case {
    let script = &pick(rng, &seeds.sidecar).text;
    let frame = |line: &str| {
        // Nothing else is served unless the handshake succeeds.
        let is_spared = line.contains("initialize") && rng.u8(..8) > 0;
        let body = if is_spared { line.to_owned() } else { mutate(line, script, false, rng) };
        let frame = format!("Content-Length: {}\r\nContent-Type: application/json\r\n\r\n{body}", body.len());
        if !is_spared && rng.u8(..4) == 0 { mutate(&frame, &frame, false, rng) } else { frame }
    };
    let text = script.lines().map(frame).collect::<String>();
    Case([&[File { name: STREAM.to_owned(), text: confined(&text) }], &seeds.project[..]].concat())
}

/// Without separators and escapes, no path in a request can lead out of the sidecar's folder. Lengths stay the same.
fn confined(stream: &str) -> String {
    let plain = stream.replace(['/', '\\'], "_").replace("\"..\"", "\"__\"");
    plain.replace("\"$_cancelRequest\"", "\"$/cancelRequest\"")
}

pub fn serve(case: &Case) {
    let folder = tempfile::tempdir().unwrap();
    case.0.iter().for_each(|file| fs::write(folder.path().join(&file.name), &file.text).unwrap());
    // This makes the folder a project of its own.
    fs::write(folder.path().join("stormglass.toml"), "").unwrap();
    let binary = std::env::current_exe().unwrap().with_file_name("stormglass");
    // With no environment it finds no TornadoVM, and so starts no JVM.
    let mut sidecar = Command::new(binary);
    sidecar.arg("sidecar").env_clear().env("HOME", folder.path()).current_dir(folder.path());
    let output = sidecar.stdin(fs::File::open(folder.path().join(STREAM)).unwrap()).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && !errors.contains("panicked"), "{}: {errors}", output.status);

    let mut rest = str::from_utf8(&output.stdout).expect("the output is UTF-8");
    while !rest.is_empty() {
        let (header, after) = rest.split_once("\r\n\r\n").expect("a message has a header");
        let length = header.strip_prefix("Content-Length: ").and_then(|it| it.parse().ok());
        let (body, after) = after.split_at(length.expect("the header gives a length"));
        let message: Value = serde_json::from_str(body).expect("a message is JSON");
        assert_eq!(["result", "error", "method"].iter().filter(|key| message.get(key).is_some()).count(), 1);
        rest = after;
    }
}
