//! The real binary on extreme input, under a cap on memory and time.
#![cfg(unix)]

#[path = "../../../tests/shapes/mod.rs"]
mod shapes;

use shapes::{GROWTH, LIMITS, Shape, shapes};

fn assert_answered(shape: &Shape, count: usize, codes: &[i32]) {
    assert_answered_in(tempfile::tempdir().unwrap().path(), shape, count, codes);
}

fn assert_answered_in(folder: &std::path::Path, shape: &Shape, count: usize, codes: &[i32]) {
    let mut command = shape.prepare(count, folder, env!("CARGO_BIN_EXE_stormglass").as_ref()).unwrap();
    let output = command.output().unwrap();
    let printed = String::from_utf8_lossy(&[output.stderr, output.stdout].concat()).into_owned();
    let has_ended_well = output.status.code().is_some_and(|it| codes.contains(&it)) && !printed.contains("panicked");
    assert!(has_ended_well && printed.contains(shape.words), "{}: {}\n{printed:.2000}", shape.name, output.status);
}

#[test]
fn input_past_a_limit_is_refused_with_the_reason() {
    shapes(LIMITS).for_each(|shape| assert_answered(&shape, shape.count, &[0, 2]));
}

#[test]
fn a_source_that_never_ends_is_set_aside() {
    let shape = shapes("\n== a link to a device | 1 | check | not a plain file\n").next().unwrap();
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink("/dev/zero", folder.path().join("Zero.java")).unwrap();
    assert_answered_in(folder.path(), &shape, 1, &[2]);
}

/// Whatever doubles with each step would never end.
#[test]
fn tangled_input_is_checked() {
    shapes(GROWTH).for_each(|shape| assert_answered(&shape, 70, &[0, 1]));
}
