//! The questions as a command line: its grammar, and its words, which may hold ranges.

use std::ffi::OsString;

use bachet_core::{Error, refuse};
use clap::{ArgMatches, Command};

use crate::fields::names_a_file;
use crate::question::Asked;
use crate::range::Ranges;
use crate::{Entry, FAMILIES, Family, Request};

/// Adds a subcommand for each family, with the examples in its help.
pub fn with_questions(mut command: Command) -> Command {
    let mut overview = String::from("Examples:");
    for &Family { name, about, entries } in FAMILIES {
        let mut family = Command::new(name);
        let mut firsts = Vec::new();
        for entry in entries {
            let ask = entry.facts().ask;
            let example = |(arguments, note): &(&str, &str)| {
                format!("\n  # {note}\n  bachet {ask} {arguments}")
            };
            let examples: Vec<String> = entry.facts().examples.iter().map(example).collect();
            let help = format!("Examples:{}", examples.concat());
            let verb = ask[name.len()..].trim_start();
            family = match verb {
                // A family of one question needs no verb.
                "" => entry.add_arguments(family).after_help(help),
                _ => family
                    .subcommand(entry.add_arguments(Command::new(verb)).after_help(help))
                    .subcommand_required(true)
                    .arg_required_else_help(true),
            };
            firsts.extend(examples.into_iter().take(1));
        }
        overview += &firsts[0];
        if family.has_subcommands() {
            family = family.after_help(format!("Examples:{}", firsts.concat()));
        }
        command = command.subcommand(family.about(about));
    }
    command.after_help(overview + "\n\nAny integer of a question may be a range, as in 2..4x2, or with a step 10..40:2.")
}

pub struct CommandWords {
    command: Box<Command>,
    /// With values in place of the ranges.
    words: Vec<OsString>,
    pub(crate) ranges: Ranges<usize>,
}

impl CommandWords {
    /// The first word is the program's name.
    pub fn new(command: Command, words: Vec<OsString>) -> Result<Self, Error> {
        let ranges = Ranges::among(may_be_ranges(&command, &words).into_iter())?;
        let mut this = Self { command: Box::new(command), words, ranges };
        this.put(&this.ranges.firsts());
        Ok(this)
    }

    fn put(&mut self, values: &[u64]) {
        self.ranges.texts_with(values).for_each(|(&index, text)| self.words[index] = text.into());
    }

    pub fn is_range(&self) -> bool {
        !self.ranges.all.is_empty()
    }

    pub fn matches(&mut self) -> Result<ArgMatches, clap::Error> {
        self.command.try_get_matches_from_mut(&self.words)
    }

    /// The request, if the words that gave these `matches` ask a question.
    pub fn into_request(self, matches: &ArgMatches) -> Result<Option<Request>, Error> {
        question_in(matches).map(|(entry, _)| Request::of_words(self, entry.facts())).transpose()
    }

    /// The question, with these values in place of the ranges.
    pub(crate) fn asked_with(&mut self, values: &[u64]) -> Result<Box<dyn Asked>, Error> {
        self.put(values);
        let matches = self.matches().map_err(|error| refusal(&error))?;
        let Some((entry, matches)) = question_in(&matches) else { refuse!("this is no question") };
        entry.read_arguments(matches).map_err(|error| refusal(&error))
    }
}

/// What is wrong with the words, without the lines on usage.
pub fn refusal(error: &clap::Error) -> Error {
    let text = error.to_string();
    Error::new(text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ").trim())
}

fn question_in(matches: &ArgMatches) -> Option<(&'static dyn Entry, &ArgMatches)> {
    let (family, matches) = matches.subcommand()?;
    let (verb, matches) = matches.subcommand().unwrap_or(("", matches));
    Some((crate::find(&format!("{family} {verb}")).ok()?, matches))
}

/// The words in which `1..2` is a range: those of a question, apart from file names.
fn may_be_ranges<'a>(command: &Command, words: &'a [OsString]) -> Vec<(usize, &'a str)> {
    let questions = command.get_subcommands().flat_map(Command::get_subcommands);
    let files = questions.flat_map(Command::get_arguments).filter(|flag| names_a_file(flag));
    let shared = command.get_arguments().filter(|flag| flag.get_action().takes_values());
    let literal: Vec<String> =
        shared.chain(files).filter_map(|flag| Some(format!("--{}", flag.get_long()?))).collect();
    let is_literal = |word: &str| literal.iter().any(|flag| flag == word);

    let text = |index: usize| words[index].to_str().unwrap_or_default();
    let is_free = |&index: &usize| {
        !is_literal(text(index - 1))
            && !is_literal(text(index).split('=').next().unwrap_or_default())
    };
    let free: Vec<(usize, &str)> =
        (1..words.len()).filter(is_free).map(|index| (index, text(index))).collect();
    let first = free.iter().find(|word| !word.1.starts_with('-'));
    let family = FAMILIES.iter().find(|family| first.is_some_and(|word| word.1 == family.name));
    if family.is_some_and(|family| !family.entries[0].facts().sweeps) { free } else { Vec::new() }
}
