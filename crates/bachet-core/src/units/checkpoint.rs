//! The file that keeps a count's ledger.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use super::Ledger;
use crate::Error;
use crate::files::Locked;

const MOST_FILE_BYTES: u64 = 1 << 28;

pub(super) struct Checkpoint {
    path: PathBuf,
    file: Locked,
    turns_saved: u64,
}

/// The split that a file names, if it holds a ledger. Any fault shows when it is opened.
pub(super) fn split_in(path: &Path) -> Option<String> {
    let file = path.is_file().then(|| File::open(path).ok())??;
    let mut line = String::new();
    BufReader::new(file.take(MOST_FILE_BYTES)).read_line(&mut line).ok()?;
    Some(serde_json::from_str::<serde_json::Value>(&line).ok()?["split"].as_str()?.to_owned())
}

impl Checkpoint {
    /// Goes on from the file, or starts it with `fresh`. A file that is not ours is left as it is.
    pub fn open(path: &Path, fresh: Ledger) -> Result<(Self, Ledger), Error> {
        let place = format!("checkpoint {}", path.display());
        let unusable = |error: std::io::Error| Error::of_system(error.to_string()).at(&place);
        let file = Locked::open(path).map_err(unusable)?;
        let mut bytes = Vec::new();
        let read = file.file().take(MOST_FILE_BYTES).read_to_end(&mut bytes);
        let ledger = match read.map_err(unusable)? {
            0 => fresh,
            _ => Ledger::from_json(&serde_json::from_slice(&bytes).unwrap_or_default())
                .and_then(|stored| fresh.resume(stored))
                .map_err(|error| Error::new(format!("{error}; name another file")).at(&place))?,
        };
        let mut checkpoint = Self { path: path.into(), file, turns_saved: 0 };
        // A file that can't be replaced is refused now, and not after the work.
        checkpoint.write(&ledger)?;
        Ok((checkpoint, ledger))
    }

    /// Writes the ledger, if it has grown since the last time.
    pub fn save(&mut self, ledger: &Ledger) -> Result<(), Error> {
        if ledger.turns_done() > self.turns_saved { self.write(ledger) } else { Ok(()) }
    }

    fn write(&mut self, ledger: &Ledger) -> Result<(), Error> {
        let written = self.file.replace(format!("{}\n", ledger.to_checkpoint()).as_bytes());
        written.map_err(|why| {
            Error::of_system(format!("can't write {}: {why}", self.path.display()))
        })?;
        self.turns_saved = ledger.turns_done();
        Ok(())
    }
}
