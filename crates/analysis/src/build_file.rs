//! Reads the TornadoVM version out of build files and an SDK's own files. What cannot be read is unknown.

use roxmltree::{Document, Node, ParsingOptions};
use stormglass_semantics::{Backend, Version};

/// The POMs come outermost first.
pub(crate) fn maven(poms: &[&str]) -> Option<Version> {
    poms.iter().find(|text| text.contains("tornado-"))?;
    // The parser recurses, and this bounds how deep.
    let options = || ParsingOptions { nodes_limit: 100_000, ..ParsingOptions::default() };
    let poms = Vec::from_iter(poms.iter().filter_map(|text| Document::parse_with_options(text, options()).ok()));
    poms.iter().find_map(|pom| pom_version(pom, &poms))
}

/// A property may be set in a parent, which is one of the `others`.
fn pom_version(pom: &Document<'_>, others: &[Document<'_>]) -> Option<Version> {
    let property = |name: &str| {
        let mut projects = std::iter::once(pom).chain(others).map(Document::root_element);
        projects.find_map(|project| match name {
            "project.version" => child_text(project, "version"),
            _ => child_text(child(project, "properties")?, name),
        })
    };
    let dependencies = pom.descendants().filter(|node| node.has_tag_name("dependency"));
    let mut api = dependencies.filter(|&it| child_text(it, "artifactId").is_some_and(|id| ARTIFACTS.contains(&&*id)));
    api.find_map(|dependency| expand(&child_text(dependency, "version")?, property))
}

/// The artifacts whose version is TornadoVM's.
const ARTIFACTS: [&str; 4] = ["tornado-api", "tornado-runtime", "tornado-annotation", "tornado-matrices"];

fn child<'a, 'x>(node: Node<'a, 'x>, name: &str) -> Option<Node<'a, 'x>> {
    node.children().find(|child| child.has_tag_name(name))
}

fn child_text(node: Node<'_, '_>, name: &str) -> Option<String> {
    Some(child(node, name)?.text().unwrap_or_default().trim().to_owned())
}

/// `others` are all the project's Gradle files, where a variable or a catalogue's version may be set.
pub(crate) fn gradle(script: &str, others: &[&str]) -> Option<Version> {
    let variable = |name: &str| std::iter::once(&script).chain(others).find_map(|text| setting(text, name));
    let lines = script.lines().filter(|line| !line.trim_start().starts_with(['/', '#', '*']));
    let mut after_artifact = lines.filter_map(|line| ARTIFACTS.iter().find_map(|it| Some(line.split_once(it)?.1)));
    after_artifact.find_map(|rest| {
        let quoted = |text: &str| text.split(['"', '\'']).nth(1).map(str::to_owned);
        let written = match (rest.strip_prefix(':'), rest.split_once("version")) {
            (Some(coordinate), _) => coordinate.split(['"', '\'']).next()?.to_owned(),
            (None, Some((_, reference))) if reference.starts_with(".ref") => variable(&quoted(reference)?)?,
            (None, version) => quoted(version?.1)?,
        };
        let braced = written.strip_prefix('$').filter(|name| !name.starts_with('{')).map(|name| format!("${{{name}}}"));
        expand(&braced.unwrap_or(written), variable)
    })
}

/// The value in a line such as `name=value`, `ext.name = 'value'` or `val name = "value"`.
fn setting(text: &str, name: &str) -> Option<String> {
    let mut assignments = text.lines().filter_map(|line| line.split_once('='));
    let (_, value) = assignments.find(|(key, _)| key.trim().rsplit([' ', '.', '\u{feff}']).next() == Some(name))?;
    Some(value.split_whitespace().next()?.trim_matches(['"', '\'', ';']).to_owned())
}

/// Replaces each `${name}`. One that is not set is dropped, since it is usually a suffix that a profile supplies.
fn expand(written: &str, lookup: impl Fn(&str) -> Option<String>) -> Option<Version> {
    const MOST_REPLACEMENTS: usize = 16;
    let mut text = written.to_owned();
    for _ in 0..MOST_REPLACEMENTS {
        let Some((before, rest)) = text.split_once("${") else { break };
        let (name, after) = rest.split_once('}')?;
        text = format!("{before}{}{after}", lookup(name).unwrap_or_default());
    }
    text.parse().ok()
}

pub(crate) fn sdk_version(release: &str) -> Option<Version> {
    setting(release, "version")?.parse().ok()
}

/// An SDK with several backends does not tell which one a kernel will run on.
pub(crate) fn sdk_backend(backends: &str) -> Option<Backend> {
    setting(backends, "backends")?.parse().ok()
}
