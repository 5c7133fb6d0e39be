//! Replaces a plain file in one step, by renaming a draft.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::path::Path;

use tempfile::NamedTempFile;

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// A new file in the target's folder, with the target's mode and owner if it exists.
pub(super) fn beside(target: &Path) -> io::Result<NamedTempFile> {
    super::require_plain(target)?;
    // A rename would pass over a file's protection, so the system is asked first.
    let old = match File::options().write(true).open(target) {
        Ok(file) => Some(file.metadata()?),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let create =
        |path: &Path| old.as_ref().map_or_else(|| File::create_new(path), |old| like(old, path));
    tempfile::Builder::new().prefix(".bachet-").make_in(folder_of(target), create)
}

#[cfg(unix)]
fn like(old: &Metadata, path: &Path) -> io::Result<File> {
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt, fchown};

    // No one else may open it before it has its group and mode.
    let file = File::options().read(true).write(true).create_new(true).mode(0o600).open(path)?;
    // Only root may give a file away, and some file systems have no owners or modes.
    let _ = fchown(&file, None, Some(old.gid()));
    let _ = fchown(&file, Some(old.uid()), None);
    let _ = file.set_permissions(old.permissions());
    Ok(file)
}

#[cfg(not(unix))]
fn like(_: &Metadata, path: &Path) -> io::Result<File> {
    File::create_new(path)
}

/// Puts the draft in the target's place for good, and returns it, still open.
pub(super) fn commit(mut draft: NamedTempFile, target: &Path) -> io::Result<File> {
    draft.as_file().sync_all()?;
    // Unlike `persist`, this replaces a file that is open on Windows too.
    fs::rename(draft.path(), target)?;
    draft.disable_cleanup(true);
    sync_folder_of(target);
    Ok(draft.into_file())
}

/// Makes a new name outlast a power cut, on the systems where a folder can be synced.
pub(super) fn sync_folder_of(path: &Path) {
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}

/// Replaces whatever has this name by a file that carries its own checksum, and so needs no sync.
/// The draft's name is `prefix`, random letters and `suffix`.
pub(crate) fn replace_disposable(
    path: &Path,
    prefix: &str,
    suffix: &str,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    // Created as any file is, so that a folder can be shared between users.
    let create = |path: &Path| File::create_new(path);
    let mut draft =
        tempfile::Builder::new().prefix(prefix).suffix(suffix).make_in(folder_of(path), create)?;
    fill(draft.as_file_mut())?;
    Ok(draft.persist(path).map(drop)?)
}
