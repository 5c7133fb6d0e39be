//! What any question may be given beside its own fields: budgets, a seed, a modulus and a share.

use std::path::PathBuf;
use std::time::Duration;

use bachet_core::files::{self, Files};
use bachet_core::read::number;
use bachet_core::units::{Shard, Share};
use bachet_core::{Error, Run, refuse};
use clap::{Args, Command, ValueHint, value_parser};

use crate::Context;

pub const OUTPUT: &str = "Output";
const BUDGETS: &str = "Budgets";
const LONG_COUNTS: &str = "Long counts";

/// A bare number of bytes below this was surely meant as megabytes or gigabytes.
const LEAST_BARE_BYTES: f64 = 1e6;

// A doc comment here would become the program's.
#[derive(Args)]
pub struct Settings {
    /// Reduce counts modulo M, as in 10^9+7
    #[arg(long = "mod", global = true, help_heading = OUTPUT, value_name = "M", value_parser = modulus)]
    pub modulus: Option<u64>,

    /// Make the same random choices on every machine
    #[arg(long = "seed", global = true, help_heading = OUTPUT, value_name = "S", value_parser = number::small::<u64>)]
    shared_seed: Option<u64>,

    /// The most threads [default: all cores]
    #[arg(long, global = true, help_heading = BUDGETS, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,

    /// The most time for each answer [default: none]
    #[arg(long, global = true, help_heading = BUDGETS, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub timeout: Option<Duration>,

    /// The most memory, as in 500M or 2GiB [default: three quarters of what there is]
    #[arg(long, global = true, help_heading = BUDGETS, value_name = "SIZE", value_parser = bytes)]
    pub memory: Option<u64>,

    /// Do part I of N, and print a line for `merge`
    #[arg(long, global = true, help_heading = LONG_COUNTS, value_name = "I/N")]
    pub shard: Option<Shard>,

    /// Save progress in this file, and resume from it
    #[arg(long, global = true, help_heading = LONG_COUNTS, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub checkpoint: Option<PathBuf>,
}

fn modulus(text: &str) -> Result<u64, Error> {
    match number::small(text)? {
        0 => refuse!("a modulus must be 1 or more"),
        modulus => Ok(modulus),
    }
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("give seconds, from 0 up, as in 60 or 0.5")
}

/// Reads an amount of memory.
pub fn bytes(text: &str) -> Result<u64, &'static str> {
    let is_doubtful = text.parse::<f64>().is_ok_and(|number| number < LEAST_BARE_BYTES);
    parse_size::parse_size(text)
        .ok()
        .filter(|_| !is_doubtful)
        .ok_or("give a size with its unit, as in 500M or 2GiB")
}

impl Settings {
    /// Their flags alone.
    pub fn grammar() -> Command {
        Self::augment_args(Command::new("bachet"))
    }

    /// What the questions of one command are answered under.
    pub fn context(&self, mut run: Run, files: Files) -> Result<Context, Error> {
        self.checkpoint.iter().try_for_each(|path| files.claim(path, files::CHECKPOINT))?;
        run = run.with_files(files);
        run = self.threads.into_iter().fold(run, |run, threads| run.with_threads(threads.into()));
        run = self.timeout.into_iter().fold(run, Run::with_timeout);
        run = self.memory.into_iter().fold(run, Run::with_memory);
        let checkpoint = self.checkpoint.clone().filter(|path| !files::is_null_device(path));
        let share = Share { shard: self.shard, checkpoint, ..Share::default() };
        Ok(Context { seed: self.shared_seed, modulus: self.modulus, share, ..Context::new(run) })
    }
}
