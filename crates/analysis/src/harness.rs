//! A kernel's stand-alone Java test, for hosts that cannot run it.

use stormglass_protocol::{GeneratedFile, TestOptions};

use crate::{Error, Result, Workspace};

impl Workspace {
    /// The test that `stormglass harness` would write, for the first device.
    pub(crate) fn standalone_harness(&self, options: &TestOptions) -> Result<GeneratedFile> {
        match <[_; 1]>::try_from(self.harness_files(options, "0:0")?) {
            Ok([file]) => Ok(GeneratedFile { path: file.file_name, text: file.text }),
            Err(_) => {
                Err(Error("a harness tests one kernel; name it, with its signature if it is overloaded".to_owned()))
            }
        }
    }
}
