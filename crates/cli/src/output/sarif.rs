//! Findings as a SARIF 2.1.0 log.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use stormglass_analysis::rule_pages;
use stormglass_protocol::{CheckReport, Edit, Finding, Fix, Labelled, Location, Problem, RulePage, Severity};

pub fn log(report: &CheckReport) -> Value {
    let pages = rule_pages();
    let rules: Vec<Value> = pages.iter().map(rule).collect();
    let results: Vec<Value> = report.findings.iter().map(|finding| result(finding, &pages)).collect();
    let notifications: Vec<Value> = report.problems.iter().map(notification).collect();
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "Stormglass", "version": env!("CARGO_PKG_VERSION"), "rules": rules } },
            "columnKind": "utf16CodeUnits",
            "invocations": [{
                "executionSuccessful": notifications.is_empty(),
                "toolExecutionNotifications": notifications,
            }],
            "results": results,
        }],
    })
}

fn level(severity: Severity) -> &'static str {
    if severity == Severity::Advice { "note" } else { severity.name() }
}

fn rule(page: &RulePage) -> Value {
    json!({
        "id": page.name,
        "shortDescription": { "text": page.summary },
        "help": { "text": page.markdown, "markdown": page.markdown },
        "defaultConfiguration": { "level": level(page.severity) },
    })
}

fn result(finding: &Finding, pages: &[RulePage]) -> Value {
    let related = finding.related.iter().chain(&finding.call_path).enumerate().map(|(id, Labelled { label, location })| {
        json!({ "id": id, "message": message(label), "physicalLocation": physical(location) })
    });
    json!({
        "ruleId": finding.rule,
        "ruleIndex": pages.iter().position(|page| page.name == finding.rule),
        "level": level(finding.severity),
        "message": message(&super::full_text(finding)),
        "locations": [{ "physicalLocation": physical(&finding.location) }],
        "relatedLocations": related.collect::<Vec<_>>(),
        "fixes": finding.fixes.iter().map(fix).collect::<Vec<_>>(),
    })
}

fn fix(fix: &Fix) -> Value {
    let replacement =
        |edit: &Edit| json!({ "deletedRegion": region(&edit.location), "insertedContent": { "text": edit.text } });
    let changes = fix.edits.chunk_by(|a, b| a.location.path == b.location.path).map(|edits| {
        let replacements: Vec<Value> = edits.iter().map(replacement).collect();
        json!({ "artifactLocation": artifact(&edits[0].location.path), "replacements": replacements })
    });
    json!({
        "description": message(&fix.title),
        "artifactChanges": changes.collect::<Vec<_>>(),
        "properties": { "keepsMeaning": fix.keeps_meaning },
    })
}

fn notification(problem: &Problem) -> Value {
    let locations = [json!({ "physicalLocation": { "artifactLocation": artifact(&problem.path) } })];
    json!({ "level": "error", "message": message(&problem.message), "locations": locations })
}

/// In a SARIF message, braces are placeholders unless they are doubled.
fn message(text: &str) -> Value {
    json!({ "text": text.replace('{', "{{").replace('}', "}}") })
}

fn physical(location: &Location) -> Value {
    json!({ "artifactLocation": artifact(&location.path), "region": region(location) })
}

fn region(it: &Location) -> Value {
    json!({ "startLine": it.line, "startColumn": it.column, "endLine": it.end_line, "endColumn": it.end_column })
}

fn artifact(path: &str) -> Value {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
    let uri = utf8_percent_encode(path, ESCAPED).to_string();
    let is_absolute = std::path::Path::new(path).is_absolute();
    json!({ "uri": if is_absolute { format!("file:///{}", uri.trim_start_matches('/')) } else { uri } })
}
