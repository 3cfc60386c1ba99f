//! Tests that go through the façade, in one binary so that they link once.
#![cfg(test)]

mod call_facts;
mod fixture;
mod graphs;
mod rules;
