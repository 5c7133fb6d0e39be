//! `verify`: hands answer lines to the independent checker. One that is invalid outranks all
//! others.

use std::path::Path;

use bachet_core::Error;
use bachet_library::{Verdict, Verifier};
use serde_json::json;

use super::batch::labels;
use super::output::Printer;
use bachet_catalogue::{Answer, Audience, Context, Headline, Reply, Status, lines};

const ASK: &str = "verify";

#[derive(serde::Serialize)]
struct Judged {
    verdict: String,
    detail: String,
}

pub(super) fn run(
    path: &Path,
    is_full: bool,
    context: &Context,
    printer: &mut Printer,
) -> Result<(), Error> {
    let mut verifier = Verifier::new(&context.run);
    if is_full {
        verifier = verifier.full();
    }
    if let Some(checkpoint) = &context.share.checkpoint {
        context.run.files().claim(path, "the input")?;
        verifier = verifier.with_checkpoint(checkpoint)?;
    }
    printer.is_listing = true;
    let mut has_invalid = false;
    lines::each(path, &context.run, |line, place| {
        let answer = match line {
            Ok(line) => line,
            Err(error) => {
                let mut refusal = Answer::refusal(ASK, &error.at(&place));
                refusal.reply.labels = labels(&place, "");
                return printer.take(refusal);
            }
        };
        let finding = verifier.verify_parsed(&answer);
        let status = match finding.verdict {
            Verdict::Checked => Status::Proved,
            Verdict::Partly | Verdict::Unchecked => Status::GaveUp,
            Verdict::Invalid => Status::Invalid,
        };
        has_invalid |= status == Status::Invalid;
        let input =
            json!({ "ask": answer["ask"], "status": answer["status"], "value": answer["value"] });
        let judged = Judged { verdict: finding.verdict.to_string(), detail: finding.detail };
        let summary = format!("{}: {}", judged.verdict, judged.detail);
        let mut reply = Reply::new(status, Headline::Text(judged.verdict.clone()), judged, summary);
        reply.labels = labels(&place, answer["ask"].as_str().unwrap_or_default());
        reply.origin = Some(place);
        printer.take(Answer::new(ASK, input, reply))
    })?;
    if has_invalid {
        printer.exit_code = Status::Invalid.exit_code();
    }
    Ok(())
}
