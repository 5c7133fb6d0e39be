//! `claims`: asks the catalogue what the classic texts state, and holds the answers to the record.

mod reading;
mod record;

use std::ops::ControlFlow;

use bachet_core::{Error, ErrorKind, Stop, excerpt, refuse};
use clap::Command;
use reading::Reading;
use record::{Claim, Proof, TOPICS};
use serde::Serialize;
use serde_json::json;

use super::arguments;
use super::output::{Form, Printer, warn};
use bachet_catalogue::words::{counted, wrapped};
use bachet_catalogue::{Answer, Audience, CommandWords, Context, Headline, Reply, Status, Story};

#[derive(clap::Args)]
pub(super) struct Wanted {
    /// A family such as hanoi, or a word of the claims' names such as fifteen, monge or knight
    topic: Option<String>,

    /// Only what was printed wrongly
    #[arg(long)]
    errata: bool,

    /// Also those that take more than a few seconds
    #[arg(long)]
    slow: bool,
}

pub(super) fn run(wanted: &Wanted, context: &Context, printer: &mut Printer) -> Result<(), Error> {
    let mut claims = record::claims();
    if let Some(topic) = &wanted.topic {
        let word = topic.trim().to_lowercase().replace(' ', "-");
        let is_family = TOPICS.iter().any(|family| family.0 == word);
        claims.retain(|claim| match is_family {
            true => claim.topic == word,
            false => {
                format!("-{}-", claim.id).contains(&format!("-{}-", word.trim_end_matches('s')))
                    || format!("-{}-", claim.id).contains(&format!("-{word}-"))
                    || claim.topic == word.trim_end_matches('s')
            }
        });
        if claims.is_empty() {
            let topics = TOPICS.map(|topic| topic.0).join(", ");
            refuse!("no claim is about `{}`: the topics are {topics}", excerpt(topic));
        }
    }
    claims.retain(|claim| claim.is_misprint || !wanted.errata);
    let (claims, left_out): (Vec<Claim>, Vec<Claim>) =
        claims.into_iter().partition(|claim| wanted.slow || !claim.is_slow);

    printer.is_listing = true;
    let command = arguments::command();
    let mut verdicts = Vec::new();
    for claim in claims {
        let shown = claim.proofs.iter().map(|proof| compute(proof, &command, context));
        let replay = Replay { shown: shown.collect::<Result<_, _>>()?, claim };
        verdicts.push(replay.verdict());
        if printer.take(replay.answer()).is_break() {
            break;
        }
    }
    let outcome = outcome(&verdicts, left_out.len());
    if printer.form == Form::Text {
        printer.write(&format!("{}{outcome}\n", if verdicts.is_empty() { "" } else { "\n" }));
    } else if !left_out.is_empty() {
        warn(&outcome);
    }
    Ok(())
}

/// What the command shows, unless a budget stops it.
fn compute(proof: &Proof, command: &Command, context: &Context) -> Result<Option<String>, Error> {
    let mut reading = Reading::new(proof.reading, proof.recorded);
    let mut is_stopped = false;
    for words in proof.commands() {
        let mut words =
            CommandWords::new(command.clone(), words.into_iter().map(Into::into).collect())?;
        let matches = words.matches().map_err(|error| bachet_catalogue::refusal(&error))?;
        let Some(request) = words.into_request(&matches)? else { refuse!("this is no question") };
        request.answer(context, &mut |answer: Answer| {
            reading.take(&answer, &context.run);
            // A count that is too large for this machine's memory says nothing against its claim.
            let is_too_large =
                answer.reply.error.as_ref().map(Error::kind) == Some(ErrorKind::Limit);
            is_stopped |= answer.reply.status == Status::Stopped || is_too_large;
            if is_stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        // An explanation that is cut short does not say so.
        if is_stopped || bachet_core::Job::start(&context.run).check() == Err(Stop::Interrupt) {
            return Ok(None);
        }
    }
    Ok(Some(reading.finish()))
}

fn outcome(verdicts: &[&str], left_out: usize) -> String {
    let number = |name: &str| verdicts.iter().filter(|&&verdict| verdict == name).count();
    let mut text = format!(
        "{}: {} right, {} wrong as printed, {} answered. ",
        counted(verdicts.len(), "claim"),
        number("holds"),
        number("misprint"),
        number("answered"),
    );
    text += &match (number("differs"), number("stopped")) {
        (0, 0) => "Every result is as recorded.".into(),
        (0, stopped) => format!("A budget stopped {stopped}."),
        (differ, _) => format!("{differ} NOT AS RECORDED: distrust this machine or this build."),
    };
    if left_out > 0 {
        text += &format!(" --slow adds {left_out}.");
    }
    text
}

#[derive(Serialize)]
struct Record {
    source: &'static str,
    claim: &'static str,
    printed: Option<&'static str>,
    r#true: Option<&'static str>,
    commands: Vec<Recomputed>,
}

#[derive(Serialize)]
struct Recomputed {
    command: String,
    reading: &'static str,
    recorded: &'static str,
    computed: Option<String>,
}

struct Replay {
    claim: Claim,
    /// For each of its commands.
    shown: Vec<Option<String>>,
}

impl Replay {
    fn proofs(&self) -> impl Iterator<Item = (&Proof, Option<&str>)> {
        self.claim.proofs.iter().zip(self.shown.iter().map(Option::as_deref))
    }

    fn verdict(&self) -> &'static str {
        let differs =
            self.proofs().any(|(proof, shown)| shown.is_some_and(|it| it != proof.recorded));
        match self.claim.printed {
            _ if differs => "differs",
            _ if self.shown.contains(&None) => "stopped",
            None => "answered",
            Some(_) if self.claim.is_misprint => "misprint",
            Some(_) => "holds",
        }
    }

    fn answer(self) -> Answer {
        let claim = &self.claim;
        let verdict = self.verdict();
        let commands = self.proofs().map(|(proof, shown)| Recomputed {
            command: proof.typed(),
            reading: proof.reading,
            recorded: proof.recorded,
            computed: shown.map(str::to_owned),
        });
        let evidence = Record {
            source: claim.source,
            claim: claim.statement,
            printed: claim.printed,
            r#true: claim.truth.or(claim.printed),
            commands: commands.collect(),
        };
        let status = match verdict {
            "differs" => Status::Invalid,
            "stopped" => Status::Stopped,
            _ => Status::Proved,
        };
        let input = json!({ "topic": claim.topic, "id": claim.id });
        Answer::new(
            "claims",
            input,
            Reply::new(status, Headline::Text(verdict.into()), evidence, self),
        )
    }
}

impl Story for Replay {
    fn summary(&self) -> String {
        format!("{}: {}", self.claim.id, self.verdict())
    }

    fn details(&self) -> String {
        let Claim { source, statement, printed, truth, .. } = self.claim;
        let printed = format!("{} [{source}]", printed.unwrap_or("no answer"));
        let truth = truth.or(self.claim.printed).unwrap_or_default();
        let mut text = wrapped(&format!("  {statement}")) + "\n";
        for (label, words) in [("  printed  ", &*printed), ("  true     ", truth)] {
            let hanging = wrapped(&format!("{:1$}{words}", "", label.len()));
            text += &format!("{label}{}\n", hanging.trim_start());
        }
        for (proof, shown) in self.proofs() {
            let label = if proof.reading == "value" {
                String::new()
            } else {
                format!("[{}] ", proof.reading)
            };
            text += &format!("  $ {}\n    {label}{}\n", proof.typed(), shown.unwrap_or("stopped"));
            if shown.is_some_and(|shown| shown != proof.recorded) {
                text += &format!("    but the record has {}\n", proof.recorded);
            }
        }
        text
    }
}
