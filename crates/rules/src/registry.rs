//! Every rule.

use crate::{Rule, kernel};

/// In order of name within each group.
pub static RULES: &[&Rule] = &[
    // Device code.
    &kernel::float_remainder::FLOAT_REMAINDER,
    &kernel::thrown_exception::THROWN_EXCEPTION,
];

pub fn find(name: &str) -> Option<&'static Rule> {
    RULES.iter().copied().find(|rule| rule.name == name)
}
