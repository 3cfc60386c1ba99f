//! `stormglass.toml`, build files and suppressions.

use stormglass_analysis::Workspace;
use stormglass_protocol::{Severity, Target};

use crate::fixture::{check, files, workspace_for};

const KERNEL: &str = "class K { static void k(KernelContext c, float[] a) { a[c.globalIdx] %= 2; } }";

fn project(version: &str, others: &str) -> Workspace {
    workspace_for(version, "", files(&format!("// file: /p/src/K.java, imports: tornado\n{KERNEL}\n{others}")))
}

fn version(others: &str) -> Option<String> {
    project("", others).check().unwrap().target.tornadovm
}

const POM: &str = r#"// file: /p/pom.xml
<project><properties><base>5.2.0</base><tornado>${base}${profile.suffix}</tornado></properties></project>
// file: /p/app/pom.xml
<project xmlns="http://maven.apache.org/POM/4.0.0"><dependencies><dependency>
  <artifactId>tornado-api</artifactId><version>${tornado}</version>
</dependency></dependencies></project>"#;

const SDK: &str = "// file: /sdk/etc/tornado.release\nversion=4.0.1-jdk21\n// file: /sdk/etc/tornado.backend\ntornado.backends=ptx-backend";

#[test]
fn the_target_comes_from_flags_then_settings_then_the_build_then_the_sdk() {
    let toml = "// file: /p/stormglass.toml\ntornadovm = \"6.0\"";
    let target = |version, others: &str| project(version, others).check().unwrap().target;
    let expected = |version: &str, source: &str| Target {
        tornadovm: Some(version.to_owned()),
        backend: Some("ptx".to_owned()),
        source: Some(source.to_owned()),
    };
    assert_eq!(target("7.3.1-jdk22plus", &[toml, POM, SDK].join("\n")), expected("7.3.1-jdk22plus", "the options"));
    assert_eq!(target("", &[toml, POM, SDK].join("\n")), expected("6.0.0", "stormglass.toml"));
    assert_eq!(target("", &[POM, SDK].join("\n")), expected("5.2.0", "pom.xml"));
    assert_eq!(target("", SDK), expected("4.0.1-jdk21", "the SDK"));
    assert_eq!(target("", ""), Target::default());
}

#[test]
fn gradle_versions() {
    for build in [
        "// file: /p/build.gradle\nimplementation 'io.github.beehive-lab:tornado-api:5.1.0'",
        "// file: /p/build.gradle\nimplementation group: 'tornado', name: 'tornado-api', version: '5.1.0'",
        "// file: /p/build.gradle.kts\nimplementation(\"io.github.beehive-lab:tornado-api:$tv\")\n// file: /p/gradle.properties\ntv=5.1.0",
        "// file: /p/gradle/libs.versions.toml\ntv = \"5.1.0\"\napi = { module = \"x:tornado-api\", version.ref = \"tv\" }",
    ] {
        assert_eq!(version(build).as_deref(), Some("5.1.0"), "{build}");
    }
    assert_eq!(version("// file: /p/pom.xml\n<project><dependency>tornado-api"), None);
}

#[test]
fn rule_levels_and_excluded_paths() {
    let severities = |toml: &str| -> Vec<Severity> {
        let report = project("", &format!("// file: /p/stormglass.toml\n{toml}")).check().unwrap();
        report.findings.iter().map(|finding| finding.severity).collect()
    };
    assert_eq!(severities(""), [Severity::Warning]);
    assert_eq!(severities("\u{feff}[rules]\r\nfloat-remainder = \"error\"\r\n"), [Severity::Error]);
    assert_eq!(severities("[rules]\nfloat-remainder = \"off\""), []);
    for pattern in ["src", "src/", "./src", "/src", "**/K.java", "*/*.java"] {
        assert_eq!(severities(&format!("exclude = [\"{pattern}\"]")), [], "{pattern}");
    }
    assert_eq!(severities("exclude = [\"sr\", \"*.java\"]"), [Severity::Warning]);
}

#[test]
fn bad_settings_name_the_file_the_line_and_the_cause() {
    for (toml, cause) in [
        ("\ntornadovm = ", "line 2"),
        ("tornadovm = \"latest\"", "`latest` is not a TornadoVM version"),
        ("backend = \"vulkan\"", "choose one of opencl"),
        ("[rules]\nrecursion = \"off\"", "there is no rule `recursion` (did you mean `recursive-call`?)"),
        ("[rules]\nrecursive-call = \"fatal\"", "unknown variant `fatal`"),
        ("exclud = []", "unknown field `exclud`"),
    ] {
        let error = project("", &format!("// file: /p/stormglass.toml\n{toml}")).check().unwrap_err().to_string();
        assert!(error.starts_with("/p/stormglass.toml: ") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_suppression_silences_one_rule_in_one_place() {
    check(
        r#"
static void comments(KernelContext c, double[] a) {
    a[0] %= 2; // stormglass: allow(float-remainder)
    a[1] %= 2;
 // ^^^^^^^^^ error[float-remainder]
    // stormglass: allow(math-method, float-remainder) because the inputs are whole
    // numbers.
    a[2] %= Math.floor(a[3]);
    /* stormglass: allow(math-method) */ a[4] %= 2;
    //                                   ^^^^^^^^^ error[float-remainder]
    /* stormglass: allow(float-remainder) */ a[7] %= 2;
    a[8] %= 2;
 // ^^^^^^^^^ error[float-remainder]
    // stormglass: allow(float-remainder)

    a[9] %= 2;
    @SuppressWarnings("stormglass:float-remainder") double x = a[5] % 2;
    a[6] %= x;
 // ^^^^^^^^^ error[float-remainder]
}
@SuppressWarnings({"unused", "stormglass:float-remainder"})
static void annotated(KernelContext c, double[] a) { a[0] %= Math.floor(a[1]); }
//                                                                ^^^^^ error[math-method]
"#,
    );
}
