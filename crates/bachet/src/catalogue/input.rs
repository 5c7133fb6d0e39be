//! Files and standard input, as text.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use bachet_core::{Error, files, refuse};

/// Enough for one position of the largest tray.
const MOST_FILE_BYTES: u64 = 1 << 28;
const MOST_LINE_BYTES: u64 = 1 << 30;

/// Whether the program is reading from a terminal or a pipe: a wait that no stop flag can end.
pub(crate) static IS_READING: AtomicBool = AtomicBool::new(false);

/// Whether the question came over HTTP, and so may name no file.
pub(crate) static IS_REMOTE: AtomicBool = AtomicBool::new(false);

pub(crate) struct Input {
    pub name: String,
    may_wait: bool,
    reader: Box<dyn BufRead>,
}

impl Input {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self, Error> {
        if IS_REMOTE.load(Ordering::SeqCst) {
            refuse!("a question over HTTP can't name a file: put the contents in the question");
        }
        let is_standard = path == Path::new("-");
        let source = if is_standard { Path::new("/dev/stdin") } else { path };
        files::claim(source, files::INPUT)?;
        let may_wait = !source.is_file();
        let (name, bytes): (String, Box<dyn Read>) = if is_standard {
            ("standard input".into(), Box::new(io::stdin()))
        } else {
            let name = path.display().to_string();
            let file = reading(&name, may_wait, || File::open(path))?;
            (name, Box::new(file))
        };
        let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
        decoder.encoding(Some(encoding_rs::UTF_8)).bom_override(true).strip_bom(true);
        Ok(Self { name, may_wait, reader: Box::new(BufReader::new(decoder.build(bytes))) })
    }

    pub fn whole(&mut self) -> Result<String, Error> {
        let mut text = String::new();
        let mut limited = self.reader.by_ref().take(MOST_FILE_BYTES + 1);
        let read = reading(&self.name, self.may_wait, || limited.read_to_string(&mut text));
        if limited.limit() == 0 {
            refuse!("{} is past the limit of {} MiB", self.name, MOST_FILE_BYTES >> 20);
        }
        read.map(|_| text)
    }

    /// The next line, with its end.
    pub fn line(&mut self) -> Result<Option<String>, Error> {
        let mut line = String::new();
        let mut limited = self.reader.by_ref().take(MOST_LINE_BYTES + 1);
        let read = reading(&self.name, self.may_wait, || limited.read_line(&mut line));
        if limited.limit() == 0 {
            refuse!("a line of {} is past the limit of {} GiB", self.name, MOST_LINE_BYTES >> 30);
        }
        Ok((read? > 0).then_some(line))
    }
}

fn reading<T>(
    name: &str,
    may_wait: bool,
    read: impl FnOnce() -> io::Result<T>,
) -> Result<T, Error> {
    IS_READING.store(may_wait, Ordering::SeqCst);
    let result = read();
    IS_READING.store(false, Ordering::SeqCst);
    result.map_err(|error| Error::new(format!("can't read {name}: {error}")))
}
