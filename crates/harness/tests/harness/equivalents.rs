//! The rewrites of `repair` must keep Java's meaning, alone and together. The JVM is the judge.

use std::collections::BTreeSet;
use std::process::Command;
use std::{env, fs};

use stormglass_analysis::{Choice, Workspace};
use stormglass_harness::Sdk;
use stormglass_protocol::KernelId;

use crate::support::{javac, run};

const SAMPLE: &str = include_str!("../java/Equivalents.java");

#[test]
#[ignore = "needs TornadoVM"]
fn every_family_gives_the_originals_results() {
    let mut workspace = Workspace::new();
    workspace.set_file("Equivalents.java", SAMPLE.to_owned());
    let everything = Choice::everything(KernelId(0));
    let alone = everything.families.iter().map(|&it| Choice { families: BTreeSet::from([it]), ..everything.clone() });
    let mut versions = vec![SAMPLE.to_owned()];
    for choice in alone.chain([Choice::usual(KernelId(0)), everything.clone()]) {
        let choices = [0, 1, 2, 3].map(|kernel| Choice { kernel: KernelId(kernel), ..choice.clone() });
        versions.extend(workspace.variant(&choices).unwrap().texts.into_values());
    }
    assert!(versions.len() > 28, "only {} versions differ", versions.len());

    let folder = tempfile::tempdir().unwrap();
    let calls: String = (0..versions.len()).map(|at| format!("v{at}.Equivalents.main(args);")).collect();
    let mut sources = vec![folder.path().join("All.java")];
    fs::write(&sources[0], format!("class All {{ public static void main(String[] args) {{ {calls} }} }}")).unwrap();
    for (at, version) in versions.iter().enumerate() {
        fs::create_dir(folder.path().join(format!("v{at}"))).unwrap();
        sources.push(folder.path().join(format!("v{at}/Equivalents.java")));
        fs::write(&sources[at + 1], format!("package v{at}; {version}")).unwrap();
    }
    let jars = Sdk::named(None).expect("this test needs TORNADOVM_HOME").1.join("share/java/tornado/*");
    let classes = folder.path().join("classes");
    let classpath = env::join_paths([&classes, &jars]).unwrap();
    run(javac(&classes).arg("-cp").arg(&classpath).args(sources));
    let java = std::path::Path::new(&env::var_os("JAVA_HOME").unwrap()).join("bin/java");
    let output = Command::new(java).arg("--enable-preview").arg("-cp").arg(&classpath).arg("All").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let printed = String::from_utf8(output.stdout).unwrap();
    let digests = Vec::from_iter(printed.lines());
    assert_eq!(digests.len(), versions.len());
    for (digest, version) in digests.iter().zip(&versions) {
        assert_eq!(*digest, digests[0], "{version}");
    }
}
