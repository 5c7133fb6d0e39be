//! `batch`: answers lines of `{"ask":…,"input":…}`. An answer line will do as well.

use std::path::Path;

use bachet_catalogue::{Answer, Audience, Context, Reply, Request, lines};
use bachet_core::Error;
use serde_json::Value;

use super::output::Printer;

pub(super) fn run(path: &Path, context: &Context, printer: &mut Printer) -> Result<(), Error> {
    printer.is_listing = true;
    printer.rows.ranges = 1;
    printer.rows.has_listings = true;
    lines::each(path, &context.run, |line, place| {
        let answered = match &line {
            Ok(line) => answer(line, &place, context, printer),
            Err(error) => Err(error.clone()),
        };
        let Err(error) = answered else { return printer.flow() };
        let line = line.unwrap_or_default();
        let ask = line["ask"].as_str().unwrap_or("batch");
        let mut reply = Reply::error(&error.at(&place));
        reply.labels = labels(&place, ask);
        printer.take(Answer::new(ask, line["input"].clone(), reply))
    })
}

fn answer(
    line: &Value,
    place: &str,
    context: &Context,
    printer: &mut Printer,
) -> Result<(), Error> {
    let request = Request::of_line(line)?;
    printer.progress.advise(request.facts.advice);
    printer.expect(request.facts.ask, &|| line["input"].clone());
    request.answer(context, &mut |mut answer: Answer| {
        match answer.reply.error.take() {
            Some(error) => answer.reply = Reply::error(&error.at(place)),
            None => answer.reply.origin = Some(place.to_owned()),
        }
        answer.reply.labels = labels(place, &answer.ask);
        printer.take(answer)
    })
}

/// What tells the answers to the lines of a file apart.
pub(super) fn labels(place: &str, ask: &str) -> Vec<(&'static str, String)> {
    vec![("line", place.trim_start_matches("line ").into()), ("ask", ask.into())]
}
