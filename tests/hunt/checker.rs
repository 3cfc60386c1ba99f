//! What `stormglass check` says of a program, and what `--fix` makes of it.

use std::collections::BTreeSet;

use anyhow::Result;
use stormglass_analysis::{Workspace, plan_fixes};
use stormglass_protocol::{Finding, Options, Severity};

const PATH: &str = "Hunt.java";

pub struct Checker(pub Options);

impl Checker {
    fn check(&self, text: &str) -> Result<(Workspace, Vec<Finding>)> {
        let mut workspace = Workspace::new();
        workspace.set_options(self.0.clone())?;
        workspace.set_file(PATH, text.to_owned());
        let findings = workspace.check()?.findings;
        Ok((workspace, findings))
    }

    /// The errors and warnings, as in `warning[unsigned-shift]`.
    pub fn alarms(&self, text: &str) -> Result<BTreeSet<String>> {
        let alarms = self.check(text)?.1.into_iter().filter(|it| it.severity > Severity::Advice);
        Ok(alarms.map(|it| format!("{}[{}]", it.severity.name(), it.rule)).collect())
    }

    /// The program after `--fix`, if it then checks clean.
    pub fn fixed(&self, text: &str) -> Result<Option<String>> {
        const MOST_ROUNDS: usize = 16;
        let mut text = text.to_owned();
        for _ in 0..MOST_ROUNDS {
            let (workspace, findings) = self.check(&text)?;
            let fixes = findings.iter().filter_map(|it| it.fixes.iter().find(|fix| fix.keeps_meaning));
            let (plan, count) = plan_fixes(&workspace, fixes);
            if count == 0 {
                return Ok(findings.iter().all(|it| it.severity == Severity::Advice).then_some(text));
            }
            for replacement in plan.values().flatten().rev() {
                text.replace_range(replacement.bytes.clone(), &replacement.text);
            }
        }
        Ok(None)
    }
}
