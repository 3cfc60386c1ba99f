//! `check`, `kernels` and `explain`, run as a user runs them.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const KERNELS: &str = "package demo;

import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class Kernels {
    static void wrap(FloatArray data) {
        for (@Parallel int i = 0; i < data.getSize(); i++) {
            data.set(i, Maths.wrap(data.get(i)));
        }
    }
}
";

const MATHS: &str = "package demo;

class Maths {
    static float wrap(float größe) {
        /* 🌪 */ return (float) Math.floor(größe) + größe % 2f;
    }
}
";

fn project() -> TempDir {
    let folder = tempfile::Builder::new().prefix("é t").tempdir().unwrap();
    fs::create_dir_all(folder.path().join("my src")).unwrap();
    fs::write(folder.path().join("stormglass.toml"), "tornadovm = \"5.2.0\"\nbackend = \"opencl\"\n").unwrap();
    fs::write(folder.path().join("my src/Kernels.java"), KERNELS).unwrap();
    fs::write(folder.path().join("my src/Maths.java"), MATHS).unwrap();
    folder
}

struct Output {
    code: i32,
    out: String,
    err: String,
}

fn run(folder: &impl AsRef<Path>, arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_stormglass"));
    let output =
        command.args(arguments).current_dir(folder).env_remove("TORNADOVM_HOME").env("NO_COLOR", "1").output().unwrap();
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    Output { code: output.status.code().unwrap(), out: text(&output.stdout), err: text(&output.stderr) }
}

fn json(run: &Output) -> Value {
    serde_json::from_str(&run.out).unwrap()
}

#[test]
fn findings_as_text() {
    let run = run(&project(), &["check"]);
    assert_eq!(run.code, 1);
    insta::assert_snapshot!(run.out);
}

#[test]
fn findings_as_json_with_utf16_columns() {
    insta::assert_snapshot!(run(&project(), &["check", "--format", "json"]).out);
}

#[test]
fn findings_as_github_annotations() {
    insta::assert_snapshot!(run(&project(), &["check", "--format", "github"]).out);
}

#[test]
fn findings_as_sarif() {
    let log = json(&run(&project(), &["check", "--format", "sarif"]));
    let (rules, results) = (&log["runs"][0]["tool"]["driver"]["rules"], &log["runs"][0]["results"]);
    assert_eq!(log["version"], "2.1.0");
    let mut first = results[0].clone();
    let index = first.as_object_mut().unwrap().remove("ruleIndex").unwrap();
    assert_eq!(rules[index.as_u64().unwrap() as usize]["id"], "math-method");
    insta::assert_snapshot!(serde_json::to_string_pretty(&first).unwrap());
}

#[test]
fn one_file_is_checked_within_its_project() {
    let folder = project();
    let report = json(&run(&folder.path().join("my src"), &["check", "Kernels.java", "--format", "json"]));
    assert_eq!(report["findings"][0]["path"], "Maths.java");
    assert_eq!((&report["files"], &report["target"]["source"]), (&1.into(), &"stormglass.toml".into()));
}

#[test]
fn warnings_fail_only_on_request() {
    let folder = project();
    assert_eq!(run(&folder, &["check", "--tornadovm", "4.0"]).code, 0);
    assert_eq!(run(&folder, &["check", "--tornadovm", "4.0", "--deny-warnings"]).code, 1);
}

#[test]
fn a_fix_changes_no_other_byte_and_a_second_changes_nothing() {
    let folder = project();
    let path = folder.path().join("my src/Maths.java");
    let saved = |text: &str| {
        [b"\xef\xbb\xbf/* caf\xe9 \xe0\xa0 */ ", text.replace('\n', "\r\n").as_bytes(), b"// \xff"].concat()
    };
    fs::write(&path, saved(MATHS)).unwrap();

    let preview = run(&folder, &["check", "--diff"]);
    assert!(
        preview.out.contains("+++ b/my src/Maths.java") && preview.out.contains("+import uk.ac"),
        "{}",
        preview.out
    );
    assert_eq!(fs::read(&path).unwrap(), saved(MATHS));

    let import = "package demo;\nimport uk.ac.manchester.tornado.api.math.TornadoMath;";
    let safe = MATHS.replace("Math.floor", "TornadoMath.floor").replace("package demo;", import);
    for applied in ["1 fix to 1 file", "0 fixes to 0 files"] {
        let run = run(&folder, &["check", "--fix"]);
        assert!(run.code == 1 && run.err.contains(applied), "{}", run.err);
        assert_eq!(run.err.contains("`stormglass test --on device`"), applied.starts_with('1'));
        assert_eq!(fs::read(&path).unwrap(), saved(&safe));
    }

    assert_eq!(run(&folder, &["check", "--fix", "--unsafe-fixes"]).code, 0);
    assert_eq!(fs::read(&path).unwrap(), saved(&safe.replace("größe % 2f", "(größe - 2f * (long) (größe / 2f))")));
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 2);
}

#[test]
fn a_file_saved_as_utf16_is_checked_but_not_fixed() {
    let folder = project();
    let (path, plain) = (folder.path().join("my src/Maths.java"), run(&folder, &["check"]).out);
    let wide = Vec::from_iter(format!("\u{feff}{MATHS}").encode_utf16().flat_map(u16::to_le_bytes));
    fs::write(&path, &wide).unwrap();
    assert_eq!(run(&folder, &["check"]).out, plain);
    let fixing = run(&folder, &["check", "--fix"]);
    assert!(fixing.code == 2 && fixing.err.contains("save it as UTF-8"), "{}", fixing.err);
    assert_eq!(fs::read(&path).unwrap(), wide);
}

#[test]
fn a_read_only_file_is_left_as_it_is() {
    let folder = project();
    let path = folder.path().join("my src/Maths.java");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let run = run(&folder, &["check", "--fix"]);
    assert!(run.code == 2 && run.err.contains("cannot fix my src/Maths.java: it is read-only"), "{}", run.err);
    assert!(run.out.contains("error[math-method]"));
    assert_eq!(fs::read_to_string(&path).unwrap(), MATHS);
}

#[test]
fn a_rename_changes_all_its_files_or_none() {
    let folder = project();
    let texts = |name: &str| {
        [
            ("my src/Kernels.java", KERNELS.replace("void wrap", &format!("void {name}"))),
            ("my src/Main.java", format!("package demo; class Main {{ void f() {{ Kernels.{name}(null); }} }}")),
            ("stormglass.toml", format!("\u{feff}# é\r\n[kernels.\"Kernels.{name}\"]\r\nsize = 8\r\n")),
        ]
    };
    let assert_named = |name| {
        for (path, text) in texts(name) {
            assert_eq!(fs::read_to_string(folder.path().join(path)).unwrap(), text);
        }
    };
    for (path, text) in texts("kernel") {
        fs::write(folder.path().join(path), text).unwrap();
    }
    for (path, _) in texts("kernel") {
        let file = folder.path().join(path);
        let writable = file.metadata().unwrap().permissions();
        let mut read_only = writable.clone();
        read_only.set_readonly(true);
        fs::set_permissions(&file, read_only).unwrap();
        let run = run(&folder, &["check", "--fix"]);
        assert!(run.code == 2 && run.err.contains(&format!("cannot fix {path}: it is read-only")), "{}", run.err);
        assert_named("kernel");
        fs::set_permissions(&file, writable).unwrap();
    }
    assert!(fs::read_to_string(folder.path().join("my src/Maths.java")).unwrap().contains("TornadoMath.floor"));
    assert_eq!(run(&folder, &["check", "--fix"]).code, 0);
    assert_named("kernelTask");
}

#[cfg(unix)]
#[test]
fn a_fixed_file_keeps_its_owner_its_mode_and_its_links() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
    for has_second_name in [false, true] {
        let folder = project();
        let [link, file, second] = ["my src/Maths.java", "maths.txt", "second.txt"].map(|it| folder.path().join(it));
        fs::rename(&link, &file).unwrap();
        symlink(&file, &link).unwrap();
        if has_second_name {
            fs::hard_link(&file, second).unwrap();
        }
        // Only root may give a file away.
        chown(&file, Some(1234), Some(1234)).ok();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        let facts = || file.metadata().map(|it| (it.uid(), it.gid(), it.mode(), it.nlink())).unwrap();
        let before = facts();
        run(&folder, &["check", "--fix"]);
        assert!(link.is_symlink() && fs::read_to_string(&file).unwrap().contains("TornadoMath.floor"));
        assert_eq!(facts(), before);
    }
}

#[test]
fn a_patch_has_hunks_with_context_and_marks_a_missing_line_end() {
    let folder = project();
    let text = MATHS.replace("class Maths {", "class Maths {\n\n\n\n\n\n\n");
    fs::write(folder.path().join("my src/Maths.java"), text.trim_end()).unwrap();
    insta::assert_snapshot!(run(&folder, &["check", "--diff"]).out);
}

#[test]
fn bad_input_is_named_and_exits_with_2() {
    let folder = project();
    fs::write(folder.path().join("notes.txt"), "").unwrap();
    for (arguments, cause) in [
        (&["check", "missing"][..], "cannot open missing"),
        (&["check", "notes.txt"], "notes.txt is not a Java file"),
        (&["check", "--tornadovm", "new"], "`new` is not a TornadoVM version"),
        (&["explain", "nothing"], "there is no rule `nothing`; "),
        (&["explain", "Flaot_remainder"], "(did you mean `float-remainder`?)"),
        (&["test", "--kernel", "Kernels::wrap"], "(did you mean `Kernels.wrap`?)"),
        (&["harness", "--out", "notes.txt"], "--out takes a folder"),
    ] {
        let run = run(&folder, arguments);
        assert!(run.code == 2 && run.err.contains(cause) && run.out.is_empty(), "{}", run.err);
    }
}

#[test]
fn one_bad_file_does_not_stop_the_rest() {
    let folder = project();
    fs::File::create(folder.path().join("Huge.java")).unwrap().set_len(1 << 32).unwrap();
    let run = run(&folder, &["check"]);
    assert!(run.code == 2 && run.err.contains("Huge.java: not checked: it is larger than the limit"), "{}", run.err);
    assert!(run.out.contains("error[math-method]"));
}

#[test]
fn kernels_and_rules_are_listed() {
    let folder = project();
    assert_eq!(
        run(&folder, &["kernels"]).out,
        "demo.Kernels.wrap(FloatArray)  my src/Kernels.java:7\n1 kernel, 0 of them named by a task.\n"
    );
    assert_eq!(json(&run(&folder, &["kernels", "--format", "json"]))["kernels"][0]["name"], "demo.Kernels.wrap");
    assert!(run(&folder, &["explain"]).out.lines().any(|line| line.starts_with("recursive-call ")));
    assert!(run(&folder, &["explain", "recursive-call"]).out.contains("## How to fix"));
}

#[test]
fn settings_that_do_not_apply_are_named_and_a_configured_sdk_gives_the_target() {
    let folder = project();
    fs::create_dir_all(folder.path().join("sdk/etc")).unwrap();
    fs::write(folder.path().join(".ignore"), "sdk").unwrap();
    fs::write(folder.path().join("sdk/etc/tornado.release"), "version=4.0.1").unwrap();
    fs::write(folder.path().join("stormglass.toml"), "device.tornadovm-home = \"sdk\"").unwrap();
    fs::write(folder.path().join("my src/stormglass.toml"), "tornadovm = \"5.2.0\"").unwrap();
    let Output { out, err, .. } = run(&folder, &["check", "--format", "json"]);
    assert_eq!(err, "warning: my src/stormglass.toml is ignored, since stormglass.toml applies to this run\n");
    assert_eq!(serde_json::from_str::<Value>(&out).unwrap()["target"]["tornadovm"], "4.0.1");
}

#[test]
fn a_replay_names_the_folder_that_was_tested() {
    let folder = project();
    fs::write(folder.path().join("my src/Kernels.java"), KERNELS.replace("data.set(i,", "data.set(0,")).unwrap();
    let replay = |path| {
        let out = run(&folder, &["test", path, "--on", "simulator"]).out;
        out.split_once("stormglass test").unwrap().1.split_once("--on").unwrap().0.trim().to_owned()
    };
    assert_eq!([replay("my src"), replay(".")], ["'my src'", ""]);
}

#[test]
fn a_nested_module_is_checked_with_the_build_that_names_it() {
    let folder = tempfile::tempdir().unwrap();
    let write = |path: &str, text: &str| {
        fs::create_dir_all(folder.path().join(path).parent().unwrap()).unwrap();
        fs::write(folder.path().join(path), text).unwrap();
    };
    write("settings.gradle", "include 'modules:a', 'modules:b'");
    write("gradle.properties", "tornado=5.2.0");
    write("modules/a/build.gradle", "api \"g:tornado-drivers-opencl:$tornado\"");
    write("modules/a/Kernels.java", KERNELS);
    write("modules/b/build.gradle", "api 'g:tornado-api:8.2.0-jdk22plus'\njvmToolchain(25)");
    write("modules/b/Maths.java", &format!("{MATHS}// uk.ac.manchester.tornado.api"));
    let a = "TornadoVM 5.2.0 (from gradle.properties), backend opencl (from modules/a/build.gradle).\n";
    let b = "TornadoVM 8.2.0-jdk22plus (from modules/b/build.gradle), backend unknown (set --backend), JDK 25.\n";

    let one = run(&folder, &["check", "modules/a"]);
    assert!(one.code == 1 && one.out.ends_with(&format!("Target: {a}")), "{}", one.out);
    let both = run(&folder, &["check"]).out;
    assert!(both.ends_with(&format!("Target of modules/a: {a}Target of modules/b: {b}")), "{both}");
    write("modules/a/stormglass.toml", "");
    assert!(run(&folder, &["check", "modules/a"]).out.contains(a));
    let refused = run(&folder, &["check", "--backend", "ptx"]);
    assert!(refused.code == 2 && refused.err.contains("8.2.0-jdk22plus (from modules/b/build.gradle) has no PTX"));
}
