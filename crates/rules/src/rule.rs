//! What a rule is, and how its severity follows the target.

use stormglass_semantics::ir::{Expr, Stmt};
use stormglass_semantics::{Backend, Target};

use crate::context::Context;
use crate::host::Host;
use crate::{Diagnostic, Level};

/// Declares a rule. Its doc comment is its manual page, whose first paragraph is the summary.
macro_rules! declare_rule {
    ($(#[doc = $doc:literal])+ $id:ident {
        name: $name:literal, level: $level:ident, applies: $applies:expr $(, $hook:ident: $check:expr)* $(,)?
    }) => {
        $(#[doc = $doc])+
        pub static $id: $crate::Rule = $crate::Rule {
            name: $name,
            level: $crate::Level::$level,
            doc: concat!($($doc, "\n"),+),
            applies: {
                use $crate::rule::Applies::*;
                $applies
            },
            hooks: $crate::rule::Hooks { $($hook: Some($check),)* ..$crate::rule::Hooks::NONE },
        };
    };
}

pub struct Rule {
    pub name: &'static str,
    /// The highest level that it reports.
    pub level: Level,
    pub(crate) doc: &'static str,
    pub(crate) applies: Applies,
    pub(crate) hooks: Hooks,
}

type NodeHook<T> = for<'a> fn(&Context<'a>, &'a T) -> Option<Diagnostic>;

pub(crate) struct Hooks {
    /// Each expression that can run on a device.
    pub(crate) on_expr: Option<NodeHook<Expr>>,
    /// Each statement that can run on a device.
    pub(crate) on_stmt: Option<NodeHook<Stmt>>,
    /// Each kernel, with the context at its entry.
    pub(crate) on_kernel: Option<fn(&Context<'_>) -> Vec<Diagnostic>>,
    /// Each run of host code that builds a task graph.
    pub(crate) on_host: Option<fn(Host<'_>) -> Vec<Diagnostic>>,
}

impl Hooks {
    pub(crate) const NONE: Hooks = Hooks { on_expr: None, on_stmt: None, on_kernel: None, on_host: None };
}

/// The targets that a rule's evidence speaks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Applies {
    /// A mistake in the program, whatever compiles it.
    Always,
    /// Java that no TornadoVM supports. The 8.x compiler, which we have not run, documents this code for it.
    Unsupported(&'static str),
    /// A fault or gap of the Graal-based compiler, which 8.0 replaced.
    Graal,
    /// As `Graal`, but in the generation of OpenCL C, so that other backends are spared.
    OpenCl,
    /// Only the 8.x compiler refuses it, with this code.
    From8(&'static str),
}

/// Whether it is the one release and backend that compiler faults were seen on.
pub(crate) fn is_tested(target: Target) -> bool {
    target.version.is_some_and(|version| version.number == [5, 2, 0]) && target.backend == Some(Backend::OpenCl)
}

/// Whether it has the compiler that replaced Graal.
pub(crate) fn is_8(target: Target) -> bool {
    target.version.is_some_and(|version| version.number[0] >= 8)
}

impl Rule {
    /// The manual page, as Markdown.
    pub fn page(&self) -> String {
        let lines = self.doc.lines().map(|line| line.strip_prefix(' ').unwrap_or(line));
        let lines = lines.map(|line| if line.starts_with("# ") { format!("#{line}\n\n") } else { format!("{line}\n") });
        let (level, scope) = (self.level.name(), self.applies.describe());
        format!("# {}\n\n{}\n## Severity\n\nAt most `{level}`. {scope}\n", self.name, lines.collect::<String>())
    }

    pub fn summary(&self) -> String {
        self.doc.lines().map(str::trim).take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
    }

    /// Names the diagnostic after this rule and lowers it to what the evidence supports for `target`.
    pub(crate) fn finish(&'static self, mut diagnostic: Diagnostic, target: Target) -> Option<Diagnostic> {
        diagnostic.rule = self.name;
        diagnostic.level = diagnostic.level.min(self.level);
        let is_8 = is_8(target);
        let (applies, is_other_backend) =
            (diagnostic.applies.unwrap_or(self.applies), target.backend.is_some_and(|it| it != Backend::OpenCl));
        let doubt = match applies {
            Applies::Unsupported(code) | Applies::From8(code) if is_8 => {
                Some(format!("TornadoVM 8 documents this as {code}; Stormglass has not been run against that version"))
            }
            Applies::Always | Applies::Unsupported(_) => None,
            Applies::From8(_) => return None,
            Applies::Graal | Applies::OpenCl if is_8 => return None,
            Applies::OpenCl if is_other_backend => return None,
            Applies::Graal | Applies::OpenCl => {
                let jdk = target.version.and_then(|version| version.jdk);
                // Both flavours of the tested release were run, so a fault of one is known to spare the other.
                if matches!((diagnostic.jdk, jdk), (Some(21), Some(25)) | (Some(25), Some(21))) {
                    return None;
                }
                let is_tested = is_tested(target) && diagnostic.jdk.is_none_or(|seen| Some(seen) == jdk);
                let flavour = diagnostic.jdk.map(|jdk| format!("-jdk{jdk}")).unwrap_or_default();
                (!is_tested).then(|| {
                    format!("seen on TornadoVM 5.2.0{flavour} with the OpenCL backend; your target may differ")
                })
            }
        };
        Some(match doubt {
            Some(doubt) => diagnostic.at_most(Level::Warning).why(doubt),
            None => diagnostic,
        })
    }
}

impl Applies {
    fn describe(self) -> String {
        const SEEN: &str = "It was seen on TornadoVM 5.2.0 with the OpenCL backend. For any other or an unknown target \
                            it is at most a warning, and from 8.0 it is silent";
        match self {
            Applies::Always => "It applies to every TornadoVM version and backend.".to_owned(),
            Applies::Unsupported(code) => {
                format!("From TornadoVM 8.0 ({code}), which was not run, it is at most a warning.")
            }
            Applies::Graal => format!("{SEEN}."),
            Applies::OpenCl => format!("{SEEN}, as it is on other backends."),
            Applies::From8(code) => format!("It applies from TornadoVM 8.0 ({code}), which was not run."),
        }
    }
}
