//! Devices and pipes, written without waiting for ever.

use std::fs::{File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

/// How long a reader may take nothing.
const MOST_STALL: Duration = Duration::from_secs(10);
const RETRY: Duration = Duration::from_millis(2);

#[derive(Debug)]
pub(super) struct Stream(File);

impl Stream {
    #[cfg(unix)]
    pub fn open(path: &Path, facts: &Metadata) -> io::Result<Self> {
        use std::os::unix::fs::{FileTypeExt, OpenOptionsExt};

        /// A reader that was started together with the command may come a little later.
        const READER_DELAY: Duration = Duration::from_secs(2);

        let is_pipe = facts.file_type().is_fifo();
        if !is_pipe && !facts.file_type().is_char_device() {
            return Err(io::Error::other("it is a disk or a socket"));
        }
        let started = Instant::now();
        loop {
            match File::options().write(true).custom_flags(libc::O_NONBLOCK).open(path) {
                Err(error) if is_pipe && error.raw_os_error() == Some(libc::ENXIO) => sleep(RETRY),
                opened => return opened.map(Self),
            }
            if started.elapsed() > READER_DELAY {
                return Err(io::Error::other("it is a pipe that no program reads"));
            }
        }
    }

    #[cfg(not(unix))]
    pub fn open(path: &Path, _: &Metadata) -> io::Result<Self> {
        File::options().write(true).open(path).map(Self)
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let started = Instant::now();
        while started.elapsed() < MOST_STALL {
            match self.0.write(bytes) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => sleep(RETRY),
                written => return written,
            }
        }
        Err(io::Error::other(format!("its reader took nothing for {} s", MOST_STALL.as_secs())))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Whether this is the device that discards what is written to it, under any name.
#[cfg(unix)]
pub fn is_null_device(path: &Path) -> bool {
    use std::os::unix::fs::{FileTypeExt, MetadataExt};

    let device = |path: &Path| {
        let facts = path.metadata().ok()?;
        facts.file_type().is_char_device().then(|| facts.rdev())
    };
    device(path).is_some_and(|number| Some(number) == device(Path::new("/dev/null")))
}

/// Whether this is the device that discards what is written to it.
#[cfg(not(unix))]
pub fn is_null_device(path: &Path) -> bool {
    path.as_os_str().eq_ignore_ascii_case("nul")
}
