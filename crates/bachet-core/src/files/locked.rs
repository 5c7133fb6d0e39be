//! A plain file that one run at a time reads and goes on writing: a checkpoint.
//!
//! The lock is the system's, on the file itself, so it ends with the process and leaves nothing
//! behind. Invariant: while a run has the file, whatever bears its name is locked.

use std::fs::{File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant};

use same_file::Handle;

use super::{draft, follow_links, require_plain};

/// A run that was just stopped may need a moment to let go.
const PATIENCE: Duration = Duration::from_secs(1);
const RETRY: Duration = Duration::from_millis(10);

/// An open file that no other run can open until this is dropped.
#[derive(Debug)]
pub struct Locked {
    target: PathBuf,
    file: File,
}

/// False if another has the lock. A file system that has no locks is no reason to refuse the work.
fn lock(file: &File) -> bool {
    !matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}

fn is_named(file: &File, path: &Path) -> io::Result<bool> {
    Ok(Handle::from_file(file.try_clone()?)? == Handle::from_path(path)?)
}

impl Locked {
    /// Opens the file as it is, or makes an empty one.
    pub fn open(path: &Path) -> io::Result<Self> {
        require_plain(path)?;
        let target = follow_links(path)?;
        let started = Instant::now();
        while started.elapsed() < PATIENCE {
            // Windows can't shorten a file that was opened for appending.
            let file = File::options()
                .read(true)
                .write(true)
                .create(true)
                .truncate(false)
                .open(&target)?;
            // The holder may have replaced the file between the opening and the locking.
            if lock(&file) && is_named(&file, &target)? {
                draft::sync_folder_of(&target);
                return Ok(Self { target, file });
            }
            sleep(RETRY);
        }
        Err(io::Error::other("another run is using it: let that one end, or name another file"))
    }

    /// For reading and syncing.
    pub fn file(&self) -> &File {
        &self.file
    }

    /// Replaces all the contents in one step.
    pub fn replace(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.replace_with(&[bytes])
    }

    /// The same, for contents in several parts.
    pub fn replace_with(&mut self, parts: &[&[u8]]) -> io::Result<()> {
        let mut draft = draft::beside(&self.target)?;
        lock(draft.as_file());
        parts.iter().try_for_each(|part| draft.as_file_mut().write_all(part))?;
        self.file = draft::commit(draft, &self.target)?;
        Ok(())
    }

    /// Drops all but the first `length` bytes.
    pub fn truncate(&mut self, length: u64) -> io::Result<()> {
        self.file.set_len(length)
    }

    /// Adds bytes at the end, without a sync.
    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.seek(SeekFrom::End(0))?;
        self.file.write_all(bytes)
    }
}
