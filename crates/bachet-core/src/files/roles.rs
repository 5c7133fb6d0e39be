//! What each file is to the command in hand, so that none serves two ends.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::follow_links;
use crate::{Error, refuse};

/// The role of every file that is only read.
pub const INPUT: &str = "the input";
/// The role of the file that keeps a run's progress.
pub const CHECKPOINT: &str = "the checkpoint";

thread_local! {
    static CURRENT: RefCell<Option<Roles>> = const { RefCell::new(None) };
}

/// The files of one command, by role. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct Roles(Arc<Mutex<BTreeMap<&'static str, BTreeSet<PathBuf>>>>);

impl Roles {
    /// From now on, the claims of this thread are entered here. A front end calls it on the thread
    /// that answers a command, which is the one that opens the command's files.
    pub fn enter(&self) {
        CURRENT.set(Some(self.clone()));
    }

    /// Gives a file a role, and refuses one that has another. The claim stands even then, so that an
    /// input which was refused is not overwritten later.
    pub fn claim(&self, path: &Path, role: &'static str) -> Result<(), Error> {
        // A device or a pipe has no contents to lose.
        if path.metadata().is_ok_and(|facts| !facts.is_file()) {
            return Ok(());
        }
        let name = full_name(path);
        let mut roles = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_this = |other: &PathBuf| *other == name || are_one_file(other, &name);
        let rival = roles.iter().find(|(it, files)| **it != role && files.iter().any(is_this));
        let rival = rival.map(|(rival, _)| *rival);
        roles.entry(role).or_default().insert(name);
        match rival {
            Some(rival) => {
                refuse!("{} would be both {rival} and {role}: name another file", path.display())
            }
            None => Ok(()),
        }
    }

    /// Refuses a file that has another role here, and enters nothing.
    pub fn admit(&self, path: &Path, role: &'static str) -> Result<(), Error> {
        let roles = self.0.lock().unwrap_or_else(PoisonError::into_inner).clone();
        Self(Arc::new(Mutex::new(roles))).claim(path, role)
    }
}

/// Claims a file for the command that this thread answers, if it answers one.
pub fn claim(path: &Path, role: &'static str) -> Result<(), Error> {
    CURRENT.with_borrow(|roles| roles.as_ref().map_or(Ok(()), |roles| roles.claim(path, role)))
}

/// One spelling for all the names that lead to a file, even before it exists.
fn full_name(path: &Path) -> PathBuf {
    let target = follow_links(path).unwrap_or_else(|_| path.into());
    let in_true_folder = || Some(target.parent()?.canonicalize().ok()?.join(target.file_name()?));
    in_true_folder().unwrap_or(target)
}

/// Sees through hard links, and file systems that ignore case.
fn are_one_file(one: &Path, other: &Path) -> bool {
    one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false)
}
