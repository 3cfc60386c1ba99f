//! Compiles and runs one program at a time, for a caller that chooses each by the result of the last.

use anyhow::{Result, anyhow, bail};
use stormglass_harness::{Runtime, Silent};
use stormglass_protocol::DeviceOptions;
use tempfile::TempDir;

use crate::lane::{CONTROLS, Lane, classes_folder};
use crate::{Program, Trial};

pub struct Runner {
    lane: Lane,
    _classes: TempDir,
}

impl Runner {
    pub fn start(runtime: Runtime) -> Result<Runner> {
        let classes = classes_folder()?;
        let mut lane = Lane::start(runtime, classes.path(), &DeviceOptions::default(), &Silent)?;
        lane.compile(&CONTROLS, &Silent)?;
        Ok(Runner { lane, _classes: classes })
    }

    pub fn run(&mut self, program: Program<'_>) -> Result<Trial> {
        if let Some((file, error)) = self.lane.compile([&program], &Silent)?.pop_first() {
            bail!("{file} does not compile: {error}\n{}", program.text);
        }
        self.lane.judge(program, &Silent)?.map_err(|why| anyhow!("cannot judge {}: {why}", program.name))
    }
}
