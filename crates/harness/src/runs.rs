//! The folders of finished jobs, and the buffers that tests left in them.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, anyhow, ensure};
use stormglass_protocol::{BufferValue, ComparedBuffer};
use stormglass_simulator::half;

use crate::sdk::children;

const MOST_VALUES: u64 = 10_000;
/// The files of older jobs are removed.
const KEPT_JOBS: usize = 256;
const KEPT_BYTES: u64 = 512 << 20;

/// Clones share one list, so a finished run can be read while the session is busy with the next.
#[derive(Clone, Default)]
pub struct Runs(Arc<Mutex<VecDeque<Kept>>>);

struct Kept {
    number: u32,
    folder: PathBuf,
    buffers: Vec<ComparedBuffer>,
    bytes: u64,
}

impl Runs {
    fn list(&self) -> MutexGuard<'_, VecDeque<Kept>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The number and folder of a new job.
    pub(crate) fn add(&self, scratch: &Path) -> (u32, PathBuf) {
        let mut list = self.list();
        let number = list.back().map_or(1, |last| last.number + 1);
        if let Some(last) = list.back_mut() {
            last.bytes = children(&last.folder).iter().filter_map(|it| it.metadata().ok()).map(|it| it.len()).sum();
        }
        while list.len() >= KEPT_JOBS || list.len() > 1 && list.iter().map(|it| it.bytes).sum::<u64>() > KEPT_BYTES {
            list.pop_front().and_then(|oldest| fs::remove_dir_all(oldest.folder).ok());
        }
        let folder = scratch.join(format!("job-{number}"));
        list.push_back(Kept { number, folder: folder.clone(), buffers: Vec::new(), bytes: 0 });
        (number, folder)
    }

    pub(crate) fn set_buffers(&self, run: u32, buffers: &[ComparedBuffer]) {
        self.list().iter_mut().filter(|it| it.number == run).for_each(|it| it.buffers = buffers.to_vec());
    }

    /// Up to `count` values from `start`, fewer at the buffer's end.
    pub fn read_buffer(&self, run: u32, name: &str, start: u64, count: u64) -> Result<Vec<BufferValue>> {
        let list = self.list();
        let kept = list.iter().find(|it| it.number == run && it.folder.exists());
        let kept = kept.with_context(|| format!("run {run} is unknown or no longer kept; run the kernel again"))?;
        let position = kept.buffers.iter().position(|buffer| buffer.name == name).ok_or_else(|| {
            let names: Vec<&str> = kept.buffers.iter().map(|buffer| buffer.name.as_str()).collect();
            anyhow!("run {run} has no buffer `{name}`; it has [{}]", names.join(", "))
        })?;
        let buffer = &kept.buffers[position];
        ensure!(count <= MOST_VALUES, "at most {MOST_VALUES} values can be read at once");
        ensure!(start < buffer.length, "index {start} is past the end of `{name}`, which has {} values", buffer.length);

        let (width, show) = reader(&buffer.element);
        let read = |stage: &str| -> Result<Vec<String>> {
            let file = File::open(kept.folder.join(format!("{position}.{stage}")));
            let mut file = file.with_context(|| format!("`{name}` was not kept, since it is over 64 MiB"))?;
            let mut bytes = vec![0; count.min(buffer.length - start) as usize * width];
            file.seek(SeekFrom::Start(start * width as u64))?;
            file.read_exact(&mut bytes)?;
            let bits = |value: &[u8]| value.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
            Ok(bytes.chunks(width).map(bits).map(show).collect())
        };
        let rows = (start..).zip(read("before")?).zip(read("expected")?).zip(read("actual")?);
        Ok(rows.map(|(((index, before), expected), actual)| BufferValue { index, before, expected, actual }).collect())
    }
}

/// An element's width in bytes, and how its bits read.
fn reader(element: &str) -> (usize, fn(u64) -> String) {
    match element {
        "byte" => (1, |bits| (bits as i8).to_string()),
        "short" => (2, |bits| (bits as i16).to_string()),
        "char" => (2, |bits| bits.to_string()),
        "half" => (2, |bits| format!("{:?}", half::to_float(bits as u16))),
        "int" => (4, |bits| (bits as i32).to_string()),
        "float" => (4, |bits| format!("{:?}", f32::from_bits(bits as u32))),
        "double" => (8, |bits| format!("{:?}", f64::from_bits(bits))),
        _ => (8, |bits| (bits as i64).to_string()),
    }
}
