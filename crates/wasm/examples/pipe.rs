//! Answers one request on each line of standard input, natively. The tests compare each WASM host with this.

use std::io::{self, BufRead, Write};

fn main() -> io::Result<()> {
    let mut workspace = stormglass_analysis::Workspace::new();
    let mut out = io::stdout().lock();
    for request in io::stdin().lock().split(b'\n') {
        out.write_all(&stormglass_wasm::answer_json(&mut workspace, &request?))?;
        out.write_all(b"\n")?;
    }
    Ok(())
}
