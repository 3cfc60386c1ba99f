//! The built-in suite, as far as it can be checked without TornadoVM.

use std::fs;

use stormglass_analysis::Workspace;
use stormglass_bench::{Benchmark, suite};
use stormglass_protocol::{BenchOptions, Severity, TestOptions, Verdict};

fn workspace(settings: impl Fn(String) -> String) -> Workspace {
    let (folder, mut workspace) = (suite::unpack().unwrap(), Workspace::new());
    for file in fs::read_dir(folder.path()).unwrap().map(Result::unwrap) {
        let (name, text) = (file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).unwrap());
        workspace.set_file(&name, if name.ends_with(".toml") { settings(text) } else { text });
    }
    workspace
}

fn prepare(workspace: &Workspace, kernel: &str, size: i64) -> anyhow::Result<Benchmark> {
    let options = BenchOptions { sizes: vec![size], ..BenchOptions::default() };
    Benchmark::new(workspace, workspace.kernels_named(Some(kernel))?[0], None, &options).map(Result::unwrap)
}

#[test]
fn every_kernel_has_a_key_and_passes_the_checker_and_the_simulator() {
    let workspace = workspace(|text| text);
    let findings = workspace.check().unwrap().findings;
    assert!(findings.iter().all(|it| it.severity == Severity::Advice), "{findings:#?}");

    let results = workspace.test(&TestOptions { size: Some(4), ..TestOptions::default() }).unwrap().results;
    assert_eq!(results.len(), suite::KERNELS.len());
    for (key, kernel) in suite::KERNELS {
        let simulator = &results.iter().find(|it| it.kernel == kernel).unwrap().simulator;
        assert_eq!(simulator.verdict, Verdict::Passed, "{key}: {:?}", simulator.reason);
        prepare(&workspace, kernel, 4).unwrap();
    }
}

#[test]
fn mistakes_in_the_settings_are_named() {
    let error = |from: &str, to: &str, size| {
        let workspace = workspace(|text| text.replace(from, to));
        format!("{:#}", prepare(&workspace, "Transpose.transpose", size).err().unwrap())
    };
    assert!(error("\"Transpose.vector\"", "\"Transpose.vectr\"", 4).contains("has no such method"));
    assert!(error("bench.\"Saxpy.saxpy", "bench.\"Saxpy.axpy", 4).ends_with("there is no such kernel"));
    assert!(error("outliers = 0.02", "outliers = 2.0", 4).ends_with("`outliers` is a share from 0 up to 1"));
    assert!(error("variants.vector", "variants.tornadovm", 4).contains("is the kernel itself"));
    assert!(error("", "", 50_000).contains("longer than a Java array can be"));
}
