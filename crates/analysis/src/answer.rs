//! The façade as one function from a request to a response, which every WASM host shares.

use stormglass_protocol::{Answer, EditorFinding, Finding, Request, Response};

use crate::suppress::suppression;
use crate::{Lines, Result, Workspace, is_input, rule_pages};

impl Workspace {
    pub fn answer(&mut self, request: Request) -> Response {
        self.try_answer(request).map_or_else(|error| Response::Error { message: error.to_string() }, Response::Result)
    }

    fn try_answer(&mut self, request: Request) -> Result<Answer> {
        match request {
            Request::SetFile { path, text } => self.set_file(&path, text),
            Request::RemoveFile { path } => self.remove_file(&path),
            Request::SetOptions(options) => self.set_options(options)?,
            Request::Inputs { paths } => {
                return Ok(Answer::Paths(paths.into_iter().filter(|it| is_input(it)).collect()));
            }
            Request::Check => return self.check().map(Answer::Report),
            Request::CheckFile { path } => return self.check_file(&path).map(|found| self.for_editor(found)),
            Request::CheckHazards { path } => return Ok(self.for_editor(self.check_hazards(&path)?)),
            Request::Kernels => return self.kernels().map(Answer::Kernels),
            Request::Rules => return Ok(Answer::Rules(rule_pages())),
            Request::Test(options) => return self.test(&options).map(Answer::Tested),
            Request::Harness(options) => return self.only_harness_file(&options).map(Answer::Harness),
        }
        Ok(Answer::Done)
    }

    /// The findings are all in one file, which is indexed once for the lot.
    fn for_editor(&self, findings: Vec<Finding>) -> Answer {
        let text = findings.first().and_then(|first| self.text(&first.location.path)).unwrap_or_default();
        let lines = Lines::new(text);
        let with_suppression = |finding| EditorFinding { suppression: suppression(&finding, text, &lines), finding };
        Answer::Findings(findings.into_iter().map(with_suppression).collect())
    }
}
