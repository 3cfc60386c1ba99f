//! TornadoVM's API as declarations without code, for compiling our Java where there is no TornadoVM.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use stormglass_semantics::API_TABLE;

/// Writes one source file for each class of the API table, with the members that `users`, some Java text, names.
pub fn write(folder: &Path, users: &str) {
    let words: HashSet<&str> = users.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    for section in API_TABLE.split("\n// ").skip(1) {
        let (name, text) = section.split_once('\n').unwrap_or((section, ""));
        let file = folder.join(name.replace('.', "/") + ".java");
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, compilable(text, &words)).unwrap();
    }
}

/// The table lists bridge methods, leaves final fields unset and has constructors that call no `super`.
fn compilable(text: &str, words: &HashSet<&str>) -> String {
    let (mut seen, mut is_interface, mut source) = (HashSet::new(), false, String::new());
    // These superclasses are not public, so the table has their methods in each subclass instead.
    let text = text.replace(" extends Matrix2DType", "").replace(" extends Matrix3DType", "");
    for line in text.lines() {
        let (head, parameters) = line.split_once('(').unwrap_or((line.split(" =").next().unwrap(), ""));
        let name = head.trim_end_matches(';').rsplit(' ').next().unwrap();
        if !line.starts_with(' ') {
            (seen, is_interface) = (HashSet::new(), line.contains("interface "));
            source += &match line.split_once(" implements ") {
                Some((class, interfaces)) if !words.contains(interfaces.trim_end_matches(" {")) => {
                    format!("{class} {{")
                }
                _ => line.to_owned(),
            };
            if let Some(class) = line.split_once("class ").and_then(|(_, rest)| rest.split([' ', '<']).next()) {
                source += &format!(" public {class}() {{}}");
                seen.insert((class, ")", 0));
            }
        } else if !line.ends_with([';', '}']) {
            source += line;
        } else if words.contains(name) {
            let first_word = parameters.split([' ', '[', '.', ';']).next().unwrap();
            if seen.insert((name, first_word, parameters.matches(" p").count())) {
                let line = if is_interface { line.replace(" native ", " ") } else { line.to_owned() };
                source += &if line.contains('=') { line } else { line.replace(" final ", " ") };
            }
        }
        source.push('\n');
    }
    source
}
