//! The command line and the server: they parse, ask the catalogue, and print.
//!
//! This crate is a part of `bachet` and promises nothing of its own. Depend on `bachet`.

mod arguments;
mod batch;
mod bfile;
mod claims;
mod exhaustion;
mod grid;
mod manual;
mod output;
mod play;
mod progress;
mod rows;
mod serve;
mod signals;
mod tables;
mod verify;

use std::ffi::OsString;
use std::path::Path;

use arguments::{Shared, Tool, command, suggest_verbs};
use bachet_catalogue::settings::Settings;
use bachet_catalogue::{Answer, Audience, CommandWords, Context, Request, Status, refusal};
use bachet_core::files::Files;
use bachet_core::simd::Simd;
use bachet_core::{Error, Run, Stopper, refuse};
use clap::FromArgMatches;
use output::{Form, Printer};
use progress::Progress;

/// Runs the `bachet` command on these words, the program's name first, and returns its exit code.
///
/// In a host such as an interpreter, the words of `launcher` start the command again.
pub fn command_line(launcher: Vec<OsString>, words: Vec<OsString>) -> u8 {
    run(launcher, &words).unwrap_or_else(|error| {
        output::warn(&format!("error: {error}"));
        Status::Error.exit_code()
    })
}

fn run(launcher: Vec<OsString>, typed: &[OsString]) -> Result<u8, Error> {
    let mut words = CommandWords::new(command(), typed.to_vec())?;
    let matches = match words.matches() {
        Ok(matches) => matches,
        Err(mut message) => {
            suggest_verbs(&mut message, typed);
            let _ = message.print();
            return Ok(message.exit_code() as u8);
        }
    };
    let shared = Shared::from_arg_matches(&matches).map_err(|error| refusal(&error))?;
    Simd::from_environment()?;
    let tool = Tool::from_arg_matches(&matches);
    if let Ok(Tool::Serve(options)) = tool {
        let Settings { threads, timeout, memory, .. } = shared.settings;
        let budgets = serve::Budgets::new(threads, timeout, memory);
        return serve::run(&options, budgets, launcher);
    }
    let (context, mut printer) = prepare(&shared)?;

    if let Some(game) = play::asked_in(&matches) {
        if !printer.is_plain_text() || words.is_range() || context.share.is_stored() {
            refuse!("`game play` takes one position, and no flag of output or of long counts");
        }
        return Ok(game.run(&context.run, &mut printer)?.max(printer.finish()?));
    }
    match words.into_request(&matches)? {
        Some(request) => ask(request, &shared, context, &mut printer)?,
        None => use_tool(tool.map_err(|error| refusal(&error))?, &shared, &context, &mut printer)?,
    }
    printer.finish()
}

/// Sets up the signals, the budgets and the output.
fn prepare(shared: &Shared) -> Result<(Context, Printer), Error> {
    exhaustion::prepare();
    let stopper = Stopper::default();
    let signalled = stopper.clone();
    signals::on_signal(move || signalled.stop());
    let progress = Progress::new();
    let observer = progress.clone();
    let run = Run::new().with_stopper(stopper).with_observer(move |event| observer.show(event));
    let context = shared.settings.context(run, Files::of_command())?;
    // The shell may have sent these to a file that the command also names.
    for stream in ["/dev/stdout", "/dev/stderr"] {
        context.run.files().claim(Path::new(stream), "the printed output")?;
    }
    exhaustion::enforce(shared.settings.memory, &context.run);
    let printer = Printer::new(shared, context.run.clone(), progress)?;
    Ok((context, printer))
}

fn ask(
    request: Request,
    shared: &Shared,
    context: Context,
    printer: &mut Printer,
) -> Result<(), Error> {
    if shared.bfile && !request.facts.counts {
        refuse!("--bfile is for counts, and `{}` gives none", request.facts.ask);
    }
    if shared.bfile && shared.offset.is_none() && request.skips_numbers() {
        refuse!(
            "with a step or two ranges, no one number serves as n: --offset N numbers the terms in turn"
        );
    }
    if shared.csv.is_some() && !request.facts.sweeps {
        if shared.settings.shard.is_some() {
            refuse!("a shard is no row of a table: give --csv to `merge`");
        }
        printer.use_csv()?;
        printer.rows.ranges = request.dimensions();
        printer.rows.has_listings = request.is_listing();
    }
    printer.progress.advise(request.facts.advice);
    printer.is_listing = request.is_range() || request.is_listing();
    if request.dimensions() > 1 && !request.is_listing() && shared.settings.shard.is_none() {
        printer.use_grid();
    }
    let is_text = printer.form == Form::Text;
    request.answer(&Context { is_text, explains: shared.explain, ..context }, printer)
}

fn use_tool(
    tool: Tool,
    shared: &Shared,
    context: &Context,
    printer: &mut Printer,
) -> Result<(), Error> {
    if shared.settings.checkpoint.is_some() && !matches!(tool, Tool::Verify { .. }) {
        refuse!("a checkpoint holds one count: give one question, without a range");
    }
    if shared.settings.shard.is_some() && !matches!(tool, Tool::Batch { .. }) {
        refuse!("--shard is for questions and batches");
    }
    let shapes_answers = shared.bfile || shared.settings.modulus.is_some() || shared.draw.is_some();
    if shapes_answers && !matches!(tool, Tool::Batch { .. } | Tool::Merge { .. }) {
        refuse!("--bfile, --mod and --draw are for questions and batches");
    }
    if shared.csv.is_some() {
        if !matches!(tool, Tool::Batch { .. } | Tool::Merge { .. } | Tool::Verify { .. })
            || shared.settings.shard.is_some()
        {
            refuse!("--csv is for whole answers: of a question, `batch`, `merge` or `verify`");
        }
        printer.use_csv()?;
    }
    match tool {
        Tool::Verify { file, full } => verify::run(&file, full, context, printer)?,
        Tool::Batch { file } => batch::run(&file, context, printer)?,
        Tool::Merge { files } => {
            if let Err(error) = bachet_catalogue::merge(&files, context, printer) {
                let _ = printer.take(Answer::refusal("merge", &error));
            }
        }
        Tool::Serve(_) => unreachable!("the server takes over before any output is set up"),
        Tool::Tables(action) => tables::run(action, printer)?,
        Tool::Claims(wanted) => claims::run(&wanted, context, printer)?,
        Tool::Schema => printer.write(&format!("{:#}\n", bachet_catalogue::schema::document())),
        Tool::Man { folder } => manual::run(folder.as_deref(), context.run.files(), printer)?,
        Tool::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command(), "bachet", &mut script);
            printer.write(&String::from_utf8_lossy(&script));
        }
    }
    Ok(())
}
