//! Projects that are very deep, long or tangled, for the command line's tests and for `cargo xtask bench`.
//!
//! Each shape has a heading, `== name | count | command | words`, and then the inside of a class `K`. A line
//! `// file: PATH` starts another file, and the file `input` is the command's standard input. Text between `«` and `»`
//! is repeated, with `#` counting from 0 and `¶` from 1. `§` is the count, and `KERNEL {` opens a kernel.

use std::path::Path;
use std::process::Command;
use std::{fs, io};

pub const LIMITS: &str = include_str!("limits.txt");
pub const GROWTH: &str = include_str!("growth.txt");

const IMPORTS: &str = "import uk.ac.manchester.tornado.api.*; import uk.ac.manchester.tornado.api.annotations.*; \
    import uk.ac.manchester.tornado.api.exceptions.*;";
const KERNEL: &str = "static void k(KernelContext c, int[] a, int n) { int i = c.globalIdx;";

pub struct Shape {
    pub name: &'static str,
    pub count: usize,
    command: &'static str,
    /// What the command must print.
    pub words: &'static str,
    template: &'static str,
}

pub fn shapes(list: &'static str) -> impl Iterator<Item = Shape> {
    list.split("\n== ").skip(1).map(|section| {
        let (heading, template) = section.split_once('\n').expect("a shape has a heading");
        let mut parts = heading.split('|').map(str::trim);
        let [name, count, command, words] = std::array::from_fn(|_| parts.next().unwrap_or_default());
        let command = if command.is_empty() { "check --tornadovm 5.2.0 --backend opencl" } else { command };
        Shape { name, count: count.parse().expect("a count is a number"), command, words, template }
    })
}

impl Shape {
    /// Writes the project into an empty folder, and gives its command, capped at 1 GiB of data and 60 CPU-seconds.
    pub fn prepare(&self, count: usize, folder: &Path, stormglass: &Path) -> io::Result<Command> {
        let text = self.expand(count);
        let mut sections = text.split("// file: ");
        let class = format!("K.java\nclass K {{ {}\n}}", sections.next().unwrap_or_default());
        fs::write(folder.join("input"), "")?;
        for (name, text) in sections.chain([&*class]).filter_map(|section| section.split_once('\n')) {
            let (path, imports) = (folder.join(name.trim()), if name.contains(".java") { IMPORTS } else { "" });
            fs::create_dir_all(path.with_file_name(""))?;
            fs::write(path, format!("{imports}{text}"))?;
        }
        let mut command = Command::new("/bin/sh");
        command.args(["-c", r#"ulimit -d 1048576; ulimit -t 60; exec "$0" "$@" < input"#]).arg(stormglass);
        // Each thread's stack counts as data.
        command.args(self.command.split(' ')).env("RAYON_NUM_THREADS", "2").current_dir(folder);
        Ok(command)
    }

    fn expand(&self, count: usize) -> String {
        let template = self.template.replace('§', &count.to_string()).replace("KERNEL {", KERNEL);
        let part = |(position, part): (usize, &str)| match position % 2 {
            0 => part.to_owned(),
            _ => (0..count).map(|at| part.replace('#', &at.to_string()).replace('¶', &(at + 1).to_string())).collect(),
        };
        template.split(['«', '»']).enumerate().map(part).collect()
    }
}
