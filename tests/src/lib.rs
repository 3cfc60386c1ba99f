//! Tests that go through the façade, in one binary so that they link once.
#![cfg(test)]

mod fixture;
mod graphs;
mod rules;
