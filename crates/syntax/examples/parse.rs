//! Parses the Java files named on standard input with tree-sitter alone. `cargo xtask bench check` compares against it.

fn main() -> std::io::Result<()> {
    let mut nodes = 0;
    for path in std::io::stdin().lines() {
        nodes += stormglass_syntax::parse_whole_file(&String::from_utf8_lossy(&std::fs::read(path?)?));
    }
    println!("{nodes} nodes");
    Ok(())
}
