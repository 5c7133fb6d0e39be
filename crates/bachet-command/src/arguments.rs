//! The command's grammar: the flags that all commands share, the tools, and the catalogue.

use std::ffi::OsString;
use std::path::PathBuf;

use bachet_catalogue::settings::{OUTPUT, Settings};
use bachet_catalogue::with_questions;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Args, Command, Subcommand, ValueHint};

// The flags of every command. A doc comment here would become the program's.
#[derive(Args)]
pub(super) struct Shared {
    /// Print the headline alone, a line for each answer
    #[arg(long, global = true, help_heading = OUTPUT)]
    pub value: bool,

    /// Print a line of JSON for each answer, with its evidence
    #[arg(long, global = true, help_heading = OUTPUT)]
    pub json: bool,

    /// Print a table, with a row for each answer: what varies, status, value, seconds and nodes
    // It has the type of the flag of this name in `mechanics`, which takes its place there.
    #[arg(long, global = true, help_heading = OUTPUT, num_args = 0, default_missing_value = "-")]
    pub csv: Option<PathBuf>,

    /// Print `n value` lines for the OEIS, up to the first value that is not proved
    #[arg(long, global = true, help_heading = OUTPUT)]
    pub bfile: bool,

    /// Number the terms of --bfile in turn, from N [default: the number that the question has]
    #[arg(long, global = true, help_heading = OUTPUT, value_name = "N", allow_negative_numbers = true)]
    pub offset: Option<i64>,

    /// Give the argument, worked on this input
    #[arg(long, global = true, help_heading = OUTPUT)]
    pub explain: bool,

    /// Draw a .svg, .png or .tex picture, or a .gif animation. Several answers make a sheet
    #[arg(long, global = true, help_heading = OUTPUT, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub draw: Option<PathBuf>,

    /// With --draw, draw the questions alone
    #[arg(long, global = true, help_heading = OUTPUT)]
    pub unsolved: bool,

    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Subcommand)]
pub(super) enum Tool {
    /// Check answers written by --json: checked, partly, unchecked or invalid
    #[command(
        after_help = "Example:\n  bachet slide solve \"8 6 7/2 5 4/3 0 1\" --json | bachet verify -"
    )]
    Verify {
        /// Answer lines, or - for standard input
        #[arg(value_hint = ValueHint::FilePath)]
        file: PathBuf,
        /// Run each check to its end [default: about ten seconds' work a line, or --timeout]
        #[arg(long)]
        full: bool,
    },
    /// Answer lines of JSON, each with an ask and its input
    #[command(
        after_help = "Example:\n  echo '{\"ask\":\"slide solve\",\"input\":{\"position\":\"8 6 7/2 5 4/3 0 1\"}}' | bachet batch - --json"
    )]
    Batch {
        /// Question lines, or - for standard input
        #[arg(value_hint = ValueHint::FilePath)]
        file: PathBuf,
    },
    /// Add up the shards of one count
    #[command(
        after_help = "Example:\n  for i in 1 2 3; do bachet queens count 12 --shard $i/3; done | bachet merge -"
    )]
    Merge {
        /// Lines written by --shard, or finished checkpoints; - is standard input
        #[arg(required = true, value_hint = ValueHint::FilePath)]
        files: Vec<PathBuf>,
    },
    /// Recompute what the classic texts say, and test this machine with it
    #[command(after_help = "Examples:\n  bachet claims hanoi\n  bachet claims rings --errata")]
    Claims(super::claims::Wanted),
    /// Open the workbench: play, ask and watch in a browser
    #[command(after_help = "Example:\n  bachet serve --port 8015")]
    Serve(crate::serve::Options),
    /// List or clear the cached tables, which are kept in BACHET_CACHE
    #[command(subcommand, after_help = "Example:\n  bachet tables list")]
    Tables(TablesAction),
    /// Print the JSON Schema of every question
    #[command(after_help = "Example:\n  bachet schema > bachet.schema.json")]
    Schema,
    /// Print the man page, or write one for every command
    #[command(after_help = "Example:\n  bachet man man1")]
    Man {
        /// The folder for all the pages
        #[arg(value_hint = ValueHint::DirPath)]
        folder: Option<PathBuf>,
    },
    /// Print a script that completes commands in a shell
    #[command(after_help = "Example:\n  bachet completions bash > bachet.bash")]
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

#[derive(Clone, Copy, Subcommand)]
pub(super) enum TablesAction {
    /// List the cached tables and their sizes
    #[command(after_help = "Example:\n  bachet tables list")]
    List,
    /// Remove the cached tables. They are built again when needed
    #[command(after_help = "Example:\n  bachet tables clear")]
    Clear,
}

/// The whole grammar.
pub(super) fn command() -> Command {
    let command = Command::new("bachet").bin_name("bachet").version(env!("CARGO_PKG_VERSION"));
    let command = Shared::augment_args(Tool::augment_subcommands(with_questions(command)));
    let command = command.mut_subcommand("game", super::play::add_to);
    command
        .about("Exact answers to the classic puzzles and to your own variants of them")
        .subcommand_required(true)
        .arg_required_else_help(true)
}

/// Where a family's verb is missing or wrong, as in `queens 8`, names the verbs that it has.
pub(super) fn suggest_verbs(message: &mut clap::Error, words: &[OsString]) {
    if message.kind() != ErrorKind::InvalidSubcommand {
        return;
    }
    let command = command();
    let Some(family) = words.iter().skip(1).find_map(|word| command.find_subcommand(word)) else {
        return;
    };
    let verbs: Vec<&str> = family.get_subcommands().map(Command::get_name).collect();
    if !verbs.is_empty() {
        let tip = format!("`{}` is followed by one of: {}", family.get_name(), verbs.join(", "));
        message.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
}
