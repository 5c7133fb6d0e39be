//! Files and standard input, as text.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use bachet_core::{Error, Job, Run, files, refuse};

/// Enough for one position of the largest tray.
const MOST_FILE_BYTES: u64 = 1 << 28;
const MOST_LINE_BYTES: u64 = 1 << 30;
/// For the rows and words of a text, and then its values.
const USUAL_BYTES_A_BYTE: usize = 8;

/// Whether the program is reading from a terminal or a pipe: a wait that no stop flag can end.
pub(crate) static IS_READING: AtomicBool = AtomicBool::new(false);

/// Whether the question came over HTTP, and so may name no file.
pub(crate) static IS_REMOTE: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// That of the question which this thread answers.
    static RUN: RefCell<Option<Run>> = const { RefCell::new(None) };
}

/// Holds the files that `work` reads to the budgets of `run`.
pub(super) fn under<T>(run: &Run, work: impl FnOnce() -> T) -> T {
    let outer = RUN.replace(Some(run.clone()));
    let done = work();
    RUN.set(outer);
    done
}

fn budgets() -> Run {
    RUN.with_borrow(Clone::clone).unwrap_or_default()
}

pub(crate) struct Input {
    pub name: String,
    may_wait: bool,
    /// Its size, where that is known.
    bytes: u64,
    /// The memory that each of its bytes takes to read.
    bytes_a_byte: usize,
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
        let reader = Box::new(BufReader::new(decoder.build(bytes)));
        let bytes = source.metadata().map_or(0, |file| file.len());
        Ok(Self { name, may_wait, bytes, bytes_a_byte: USUAL_BYTES_A_BYTE, reader })
    }

    /// For a text of which each byte takes more memory than is usual.
    pub fn taking(self, bytes_a_byte: usize) -> Self {
        Self { bytes_a_byte, ..self }
    }

    /// What `read` makes of the whole text, within the budgets. A fault names the file.
    pub fn parse<T: Send + 'static>(
        mut self,
        read: impl FnOnce(&str) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        let text = self.whole()?;
        let bytes = self.bytes_a_byte * text.len();
        let read = Job::presenting(&budgets()).in_bulk(bytes, &(), move |(), _| read(&text));
        read.map_err(Error::stopped)?.map_err(|error| error.at(self.name))
    }

    pub fn whole(&mut self) -> Result<String, Error> {
        if self.bytes <= MOST_FILE_BYTES {
            let bytes = self.bytes_a_byte.saturating_mul(self.bytes as usize);
            Job::start(&budgets()).afford(bytes).map_err(Error::stopped)?;
        }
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
