//! Combines the caller's options, `stormglass.toml`, the build files and the SDK, in that order of precedence.

use std::collections::BTreeMap;

use stormglass_protocol::{self as wire, Options};
use stormglass_rules::Level;
use stormglass_semantics::Target;

use crate::config::{Config, RuleName};
use crate::input::Kind;
use crate::{Error, Result, build_file};

#[derive(Debug, Default)]
pub(crate) struct Settings {
    pub(crate) target: Target,
    version_source: Option<String>,
    pub(crate) config: Config,
    /// The folder of `stormglass.toml`, with its final `/`.
    pub(crate) config_folder: String,
}

impl Settings {
    /// `files` holds the text of every input that is not Java. Of several of one kind, the outermost counts.
    pub(crate) fn new(options: &Options, files: &BTreeMap<String, String>) -> Result<Settings> {
        let of_kind = |kind| outermost_first(files, kind);
        let mut settings = Settings::default();
        if let Some(&(path, text)) = of_kind(Kind::Config).first() {
            settings.config =
                toml::from_str(text).map_err(|error| Error(format!("{path}: {}", error.to_string().trim_end())))?;
            settings.config_folder = path.trim_end_matches("stormglass.toml").to_owned();
        }

        let texts = |kind| Vec::from_iter(of_kind(kind).into_iter().map(|(_, text)| text));
        let from_gradle = || {
            let all = texts(Kind::Gradle);
            let mut likely = of_kind(Kind::Gradle).into_iter().filter(|(_, text)| text.contains("tornado-"));
            likely.find_map(|(path, text)| Some((build_file::gradle(text, &all)?, path.rsplit('/').next()?)))
        };
        let chosen = options.tornadovm.as_deref().map(str::parse).transpose().map_err(Error)?;
        let version = (chosen.map(|version| (version, "the options")))
            .or_else(|| Some((settings.config.tornadovm.as_ref()?.0, "stormglass.toml")))
            .or_else(|| Some((build_file::maven(&texts(Kind::Maven))?, "pom.xml")))
            .or_else(from_gradle)
            .or_else(|| Some((build_file::sdk_version(of_kind(Kind::SdkRelease).first()?.1)?, "the SDK")));
        let backend = (options.backend.as_deref().map(str::parse).transpose().map_err(Error)?)
            .or_else(|| Some(settings.config.backend.as_ref()?.0))
            .or_else(|| build_file::sdk_backend(of_kind(Kind::SdkBackend).first()?.1));
        settings.target = Target { version: version.map(|(version, _)| version), backend };
        settings.version_source = version.map(|(_, source)| source.to_owned());
        Ok(settings)
    }

    pub(crate) fn wire_target(&self) -> wire::Target {
        wire::Target {
            tornadovm: self.target.version.map(|version| version.to_string()),
            backend: self.target.backend.map(|backend| backend.key().to_owned()),
            source: self.version_source.clone(),
        }
    }

    pub(crate) fn excludes(&self, path: &str) -> bool {
        path.strip_prefix(&self.config_folder).is_some_and(|relative| self.config.excludes(relative))
    }

    /// The level to report a finding at, if at all.
    pub(crate) fn level(&self, rule: &'static str, found: Level) -> Option<Level> {
        self.config.rules.get(&RuleName(rule)).map_or(Some(found), |chosen| chosen.level())
    }
}

/// The path and the text of each file of one kind.
pub(crate) fn outermost_first(files: &BTreeMap<String, String>, kind: Kind) -> Vec<(&str, &str)> {
    let mut found: Vec<(&str, &str)> =
        files.iter().filter(|(path, _)| Kind::of(path) == Some(kind)).map(|(a, b)| (&**a, &**b)).collect();
    found.sort_by_key(|(path, _)| path.matches('/').count());
    found
}
