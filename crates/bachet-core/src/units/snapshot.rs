//! The checkpoint of a search that is not made of units: its progress, and then its memory.
//!
//! The file is one line of JSON, followed by the blocks of bytes whose hashes that line lists.

use std::io::{BufRead, BufReader, Read, Seek};
use std::path::PathBuf;
use std::time::Duration;

use serde_json::{Value, json};
use twox_hash::XxHash3_64;

use super::ledger::{checksum, without_defaults};
use crate::files::Locked;
use crate::{Error, Job, refuse};

const MOST_LINE_BYTES: u64 = 1 << 20;
/// Saving waits this long at least, and takes no more than one part in so many of the time.
const LEAST_INTERVAL: Duration = Duration::from_secs(60);
const SAVING_SHARE: u32 = 10;

/// An open checkpoint.
#[derive(Debug)]
pub struct Snapshot {
    path: PathBuf,
    file: Locked,
    /// The name of the layout, with its version.
    layout: &'static str,
    question: Value,
    next_save: Duration,
}

fn hash(block: &[u8]) -> String {
    format!("{:016x}", XxHash3_64::oneshot(block))
}

impl Snapshot {
    /// The job's checkpoint, if it has one.
    pub fn open(layout: &'static str, job: &Job) -> Result<Option<Self>, Error> {
        let Some(path) = job.share().checkpoint.clone() else { return Ok(None) };
        let file = Locked::open(&path).map_err(|why| {
            Error::of_system(why.to_string()).at(format!("checkpoint {}", path.display()))
        })?;
        let question = without_defaults(&job.share().question);
        Ok(Some(Self { path, file, layout, question, next_save: job.elapsed() + LEAST_INTERVAL }))
    }

    /// The progress that was saved, unless the file is new. Its blocks, if any, go into these.
    pub fn load(&self, blocks: &mut [&mut [u8]]) -> Result<Option<Value>, Error> {
        self.read(blocks).map_err(|error| {
            let advised = Error::new(format!("{error}; name another file"));
            advised.at(format!("checkpoint {}", self.path.display()))
        })
    }

    fn read(&self, blocks: &mut [&mut [u8]]) -> Result<Option<Value>, Error> {
        let damaged = |_| Error::new("it is damaged");
        let mut reader = BufReader::new(self.file.file());
        reader.rewind().map_err(damaged)?;
        let mut line = Vec::new();
        if reader.by_ref().take(MOST_LINE_BYTES).read_until(b'\n', &mut line).map_err(damaged)? == 0
        {
            return Ok(None);
        }
        let mut header: Value = serde_json::from_slice(&line).unwrap_or_default();
        if header["layout"] != self.layout {
            refuse!("it is no checkpoint of this kind of question");
        }
        if header["checksum"] != checksum(&header) {
            refuse!("it is damaged");
        }
        if header["question"] != self.question {
            refuse!("it belongs to another question");
        }
        for (block, stated) in
            blocks.iter_mut().zip(header["blocks"].as_array().into_iter().flatten())
        {
            reader.read_exact(block).map_err(damaged)?;
            if *stated != hash(block) {
                refuse!("it is damaged");
            }
        }
        Ok(Some(header["progress"].take()))
    }

    /// Empties the file and lets go of it, so that a ledger can take its place.
    pub fn discard(mut self) -> Result<(), Error> {
        let emptied = self.file.replace(&[]);
        emptied
            .map_err(|why| Error::of_system(format!("can't write {}: {why}", self.path.display())))
    }

    /// Whether it is time to save again.
    pub fn is_due(&self, job: &Job) -> bool {
        job.elapsed() >= self.next_save
    }

    /// Replaces the file in one step.
    pub fn save(&mut self, progress: Value, blocks: &[&[u8]], job: &Job) -> Result<(), Error> {
        let began = job.elapsed();
        let hashes: Vec<String> = blocks.iter().map(|block| hash(block)).collect();
        let mut header = json!({
            "layout": self.layout, "question": self.question, "progress": progress, "blocks": hashes,
        });
        header["checksum"] = checksum(&header).into();
        let line = format!("{header}\n");
        self.file.replace_with(&[&[line.as_bytes()], blocks].concat()).map_err(|why| {
            Error::of_system(format!("can't write {}: {why}", self.path.display()))
        })?;
        let taken = job.elapsed() - began;
        self.next_save = job.elapsed() + LEAST_INTERVAL.max(SAVING_SHARE * taken);
        Ok(())
    }
}
