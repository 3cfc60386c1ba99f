//! The time from a keystroke to findings, in the plugin's own code on a warm JVM.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::cargo::Profile;
use crate::plugin::{self, Toolchain};
use crate::tools::classpath;

pub fn run(sh: &Shell) -> Result<()> {
    let project = sh.var_os("STORMGLASS_BENCH_PROJECT").unwrap_or_else(|| {
        println!("Using the examples. For figures that mean more, set STORMGLASS_BENCH_PROJECT to a real project.");
        "examples".into()
    });
    let tools = &Toolchain::get(sh)?;
    let entries = classpath(plugin::tests::installed(tools, &plugin::build(tools, Profile::Dev)?)?)?;
    let java = tools.jdk.tool("java");
    // The heap and the collector are IntelliJ IDEA's defaults.
    Ok(cmd!(sh, "{java} -Xmx2g -XX:+UseG1GC -cp {entries} stormglass.KeystrokeBenchKt {project}").quiet().run()?)
}
