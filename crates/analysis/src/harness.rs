//! A kernel's stand-alone Java test, for hosts that cannot run it.

use stormglass_codegen::{Choices, Harness};
use stormglass_protocol::{GeneratedFile, TestOptions};
use stormglass_simulator::DEFAULT_SEED;

use crate::{Error, Result, Workspace};

impl Workspace {
    /// The test has the inputs that the simulator would use, and runs on the first device unless told otherwise.
    pub(crate) fn standalone_harness(&self, options: &TestOptions) -> Result<GeneratedFile> {
        let [kernel] = self.kernels_named(options.kernel.as_deref())?[..] else {
            return Err(Error(
                "a harness tests one kernel; name it, with its signature if it is overloaded".to_owned(),
            ));
        };
        let recipe = self.recipe(kernel, options)?;
        let choices = Choices { size: recipe.size, seed: options.seed.unwrap_or(DEFAULT_SEED), setup: None };
        let harness = Harness::new(&self.program, kernel, recipe, choices).map_err(Error)?;
        Ok(GeneratedFile { path: format!("{}.java", harness.class_name), text: harness.standalone("0:0") })
    }
}
