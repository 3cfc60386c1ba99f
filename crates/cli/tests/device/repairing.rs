//! `repair`, and the shrinking of a miscompiled kernel.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::sidecar::Client;
use crate::{IMPORTS, PATIENT, Project};

/// TornadoVM 5.2.0 compiles `>>>` as `>>`.
const MISCOMPILED: &str = "3 * i + (in.get(i) - 5000 >>> 4)";

fn text(project: &Project) -> String {
    fs::read_to_string(project.folder.path().join("K.java")).unwrap()
}

#[test]
fn repair_says_what_it_lacks() {
    let project = Project::without_tornadovm();
    project.write("K.java", "class K {}");
    project.run(&["repair"]).is_refusal("there is no kernel");
    project.kernel(MISCOMPILED);
    project.run(&["repair"]).is_refusal("no TornadoVM was found");
    project.run(&["repair", "--kernel", "K.j"]).is_refusal("there is no kernel `K.j`");
}

#[test]
#[ignore = "needs TornadoVM"]
fn a_repair_is_previewed_then_made_and_then_not_needed() {
    let project = Project::with_tornadovm();
    project.kernel(MISCOMPILED);
    let (before, client) = (text(&project), &mut Client::initialized(&project));
    let preview = &client.call("repair", json!({ "paths": ["."], "size": 64 }))["result"];
    assert_eq!(preview["results"][0]["verdict"], "repaired", "{preview}");
    assert_eq!(preview["results"][0]["changes"][0]["location"]["line"], 2);
    assert!(preview["fix"]["edits"].as_array().is_some_and(|it| !it.is_empty()));
    assert_eq!(text(&project), before);

    let made = project.run(&["repair", "--size", "64"]);
    assert!(made.code == 0 && made.out.contains("1 repaired"), "{}{}", made.out, made.err);
    assert!(!text(&project).contains(">>> 4"));
    let again = project.run(&["repair", "--size", "64", "--format", "json"]).json();
    assert_eq!((&again["results"][0]["verdict"], &again["fix"]), (&json!("unchanged"), &json!(null)));
}

#[test]
#[ignore = "needs TornadoVM"]
fn a_kernel_that_no_rewrite_mends_is_left_as_it_was() {
    let project = Project::with_tornadovm();
    project.kernel("String.valueOf(in.get(i) >>> 1).length()");
    let (before, output) = (text(&project), project.run(&["repair", "--size", "64", "--format", "json"]));
    assert_eq!((output.code, &output.json()["results"][0]["verdict"]), (1, &json!("failed")), "{}", output.out);
    assert_eq!(text(&project), before);
}

#[test]
#[ignore = "needs TornadoVM"]
fn a_miscompilation_that_no_rule_reports_gets_a_line_and_a_small_program() {
    let project = Project::with_tornadovm();
    project.write("stormglass.toml", &format!("{PATIENT}[rules]\nunsigned-shift = \"off\"\n"));
    project.kernel(MISCOMPILED);
    let report = project.run(&["test", "--size", "64", "--shrink", "600", "--keep", "kept", "--format", "json"]).json();
    let run = &report["results"][0]["device"];
    assert_eq!(run["culprit"]["expression"], "in.get(i) - 5000 >>> 4", "{run}");
    assert_eq!((&run["cause"]["line"], &run["culprit"]["is_minimal"]), (&json!(2), &json!(true)));
    let minimal = fs::read_to_string(project.folder.path().join("kept/KKTest-minimal/K.java")).unwrap();
    assert!(minimal.contains(">>> 4") && !minimal.contains("3 * i"), "{minimal}");
}

#[test]
#[ignore = "needs TornadoVM"]
fn reductions_after_loops_or_branches_and_lost_outputs_are_repaired() {
    for (name, added) in [
        ("ReduceAfterInnerLoop", "applyTerm("),
        ("ReduceAfterTwoBranches", "afterLoop("),
        ("UploadLostAfterLoop", "out.set(i, out.get(i));"),
    ] {
        let (project, file) = (Project::with_tornadovm(), format!("{name}.java"));
        let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/corpus/boundaries");
        project.write(&file, &fs::read_to_string(corpus.join(&file)).unwrap());
        let made = project.run(&["repair"]);
        assert!(made.code == 0 && made.out.contains("1 repaired"), "{}{}", made.out, made.err);
        assert!(fs::read_to_string(project.folder.path().join(&file)).unwrap().contains(added), "{name}");
    }
}

#[test]
#[ignore = "needs TornadoVM"]
fn a_version_that_loses_a_nan_is_no_repair() {
    let project = Project::with_tornadovm();
    let store = "for (@Parallel int i = 0; i < in.getSize(); i++) out.set(i, in.get(i) < 0 ? Float.NaN : in.get(i));";
    project.write(
        "K.java",
        &format!("{IMPORTS} class K {{ static void k(FloatArray in, FloatArray out) {{ {store} }} }}"),
    );
    let verdict = project.run(&["repair", "--size", "64", "--format", "json"]).json()["results"][0]["verdict"].clone();
    // Whether a computed NaN survives depends on the driver.
    assert_eq!(verdict == "repaired", project.run(&["test", "--on", "device", "--size", "64"]).code == 0);
}
