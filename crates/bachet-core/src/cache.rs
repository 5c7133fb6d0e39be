//! Tables on disk. They are disposable: a missing, damaged or foreign one is built again, and a
//! cache that can't be written costs time, never the answer.
//!
//! A file is the table's bytes and then a trailer: a mark, and a checksum seeded with the table's
//! name. It is written under a temporary name and renamed, so readers and rival writers see a
//! whole file or none. It is copied into memory and never mapped, since another program may change
//! or shorten it at any moment. The checksum is taken of the copy.

use std::fs;
use std::hash::Hasher;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::time::Duration;

use twox_hash::XxHash3_64;

use crate::pages::Pages;
use crate::{Stop, files};

/// Ends with the version of the file layout. A table's own layout is versioned by its name.
const MARK: &[u8; 8] = b"bachet\x00\x01";
const TRAILER: usize = 16;
/// So few bytes are still in the processor's cache when they are hashed.
const PIECE: usize = 1 << 18;
const WHOLE: &str = ".bachet-table";
const PART: &str = ".bachet-part";
/// A part file this old was left by a killed process.
const ABANDONED: Duration = Duration::from_secs(600);

/// A folder of tables, or none.
#[derive(Clone, Debug)]
pub struct Cache {
    folder: Option<PathBuf>,
}

/// The bytes of a table, read from its file or just built.
#[derive(Debug)]
pub struct Table(Pages);

/// One file in the cache.
#[derive(Debug)]
pub struct Entry {
    /// The table's name.
    pub name: String,
    /// The file's size.
    pub bytes: u64,
    /// False for a file that is being written, or whose writer was killed.
    pub whole: bool,
    path: PathBuf,
}

impl Cache {
    /// The folder in `BACHET_CACHE`, or else the user's cache folder.
    pub fn from_environment() -> Self {
        let named = std::env::var_os("BACHET_CACHE").filter(|name| !name.is_empty());
        let usual = || directories::BaseDirs::new().map(|base| base.cache_dir().join("bachet"));
        Self { folder: named.map(PathBuf::from).or_else(usual) }
    }

    pub(crate) fn in_folder(folder: PathBuf) -> Self {
        Self { folder: Some(folder) }
    }

    pub(crate) fn nowhere() -> Self {
        Self { folder: None }
    }

    /// Where the files are.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Whether a file of that name exists. It may yet prove damaged.
    pub fn has(&self, name: &str) -> bool {
        self.path(name).is_some_and(|path| path.is_file())
    }

    /// The table of that name: read and checked, or else built and stored.
    ///
    /// The name must settle the contents, and be fit for a file name.
    pub fn get(
        &self,
        name: &str,
        build: impl FnOnce() -> Result<Pages, Stop>,
    ) -> Result<Table, Stop> {
        if let Some(table) = self.read(name) {
            return Ok(table);
        }
        let pages = build()?;
        // Failing to store it only means building it again next time.
        let _ = self.write(name, [&*pages]);
        Ok(pages.into())
    }

    /// The cache's files, by name. Other files in the folder are not ours and are left out.
    pub fn entries(&self) -> io::Result<Vec<Entry>> {
        let listing = match self.folder().map(fs::read_dir) {
            None => return Ok(Vec::new()),
            Some(Err(error)) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            Some(listing) => listing?,
        };
        let entry = |file: fs::DirEntry| {
            let file_name = file.file_name().into_string().ok()?;
            let whole = file_name.ends_with(WHOLE);
            let name = file_name.strip_suffix(if whole { WHOLE } else { PART })?.to_owned();
            Some(Entry { name, bytes: file.metadata().ok()?.len(), whole, path: file.path() })
        };
        let mut entries: Vec<Entry> = listing.flatten().filter_map(entry).collect();
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(entries)
    }

    /// Removes the cache's files and returns them.
    pub fn clear(&self) -> io::Result<Vec<Entry>> {
        let entries = self.entries()?;
        for entry in &entries {
            match fs::remove_file(&entry.path) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
        Ok(entries)
    }

    fn path(&self, name: &str) -> Option<PathBuf> {
        Some(self.folder()?.join(format!("{name}{WHOLE}")))
    }

    /// The table of that name, if it is there and sound.
    pub fn read(&self, name: &str) -> Option<Table> {
        let mut file = files::open_plain(&self.path(name)?).ok()?;
        let length = file.seek(SeekFrom::End(-(TRAILER as i64))).ok()?;
        let mut found = [0; TRAILER];
        file.read_exact(&mut found).and_then(|()| file.rewind()).ok()?;
        found.starts_with(MARK).then_some(())?;
        let mut pages = Pages::zeroed(length.try_into().ok()?).ok()?;
        let mut hasher = hasher_for(name);
        for piece in pages.chunks_mut(PIECE) {
            file.read_exact(piece).ok()?;
            hasher.write(piece);
        }
        (found == trailer(&hasher)).then_some(Table(pages))
    }

    /// Stores a table that comes in pieces.
    pub fn write(
        &self,
        name: &str,
        pieces: impl IntoIterator<Item = impl AsRef<[u8]>>,
    ) -> io::Result<()> {
        let (Some(folder), Some(path)) = (self.folder(), self.path(name)) else { return Ok(()) };
        fs::create_dir_all(folder)?;
        self.sweep_abandoned()?;
        let mut hasher = hasher_for(name);
        files::replace_disposable(&path, name, PART, |file| {
            for piece in pieces {
                hasher.write(piece.as_ref());
                file.write_all(piece.as_ref())?;
            }
            file.write_all(&trailer(&hasher))
        })
    }

    /// Removes a table that has served its end, if it is there.
    pub fn remove(&self, name: &str) {
        let _ = self.path(name).map(fs::remove_file);
    }

    fn sweep_abandoned(&self) -> io::Result<()> {
        for entry in self.entries()?.into_iter().filter(|entry| !entry.whole) {
            let written = fs::metadata(&entry.path).and_then(|facts| facts.modified());
            if written.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > ABANDONED)) {
                let _ = fs::remove_file(&entry.path);
            }
        }
        Ok(())
    }
}

fn hasher_for(name: &str) -> XxHash3_64 {
    XxHash3_64::with_seed(fingerprint(name.as_bytes()))
}

fn trailer(hasher: &XxHash3_64) -> [u8; TRAILER] {
    let mut trailer = [0; TRAILER];
    trailer[..8].copy_from_slice(MARK);
    trailer[8..].copy_from_slice(&hasher.finish().to_le_bytes());
    trailer
}

/// A hash that is the same on every machine, to put a long description into a table's name.
pub fn fingerprint(description: &[u8]) -> u64 {
    XxHash3_64::oneshot(description)
}

impl From<Pages> for Table {
    fn from(pages: Pages) -> Self {
        Self(pages)
    }
}

impl Deref for Table {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use std::fs::File;

    use super::*;

    /// Whether the table had to be built. Its contents are checked either way.
    fn built(cache: &Cache, name: &str) -> bool {
        let mut built = false;
        let table = cache.get(name, || {
            built = true;
            let mut pages = Pages::zeroed(1000)?;
            pages.fill(name.len() as u8);
            Ok(pages)
        });
        assert_eq!(*table.unwrap(), [name.len() as u8; 1000]);
        built
    }

    #[test]
    fn damaged_and_foreign_files_are_rebuilt() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::in_folder(folder.path().join("new"));
        assert!(built(&cache, "one") && built(&cache, "other"));
        assert!(!built(&cache, "one"));

        let path = cache.path("one").unwrap();
        let good = fs::read(&path).unwrap();
        let mut damaged = vec![vec![], good[..500].to_vec(), good[1..].to_vec()];
        damaged.push(fs::read(cache.path("other").unwrap()).unwrap());
        for at in [0, 999, 1000, 1007, 1015] {
            let mut flipped = good.clone();
            flipped[at] ^= 4;
            damaged.push(flipped);
        }
        for bytes in damaged {
            fs::write(&path, bytes).unwrap();
            assert!(built(&cache, "one"));
            assert!(!built(&cache, "one"));
        }
    }

    #[test]
    fn an_open_table_outlives_what_befalls_its_file() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::in_folder(folder.path().into());
        built(&cache, "one");
        let table = cache.read("one").unwrap();
        for bytes in [&[9; 2000][..], &[]] {
            fs::write(cache.path("one").unwrap(), bytes).unwrap();
            assert_eq!(*table, [3; 1000]);
        }
    }

    #[test]
    fn clearing_spares_other_files() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::in_folder(folder.path().into());
        built(&cache, "one");
        fs::write(folder.path().join(format!("half{PART}")), "x").unwrap();
        fs::write(folder.path().join("notes.table"), "mine").unwrap();
        assert_eq!(cache.clear().unwrap().len(), 2);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn an_abandoned_part_goes_with_the_next_write() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::in_folder(folder.path().into());
        let part = File::create(folder.path().join(format!("old{PART}"))).unwrap();
        part.set_modified(std::time::SystemTime::UNIX_EPOCH).unwrap();
        File::create(folder.path().join(format!("young{PART}"))).unwrap();
        built(&cache, "one");
        let names: Vec<_> = cache.entries().unwrap().into_iter().map(|e| e.name).collect();
        assert_eq!(names, ["one", "young"]);
    }
}
