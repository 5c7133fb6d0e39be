//! A count of tours, as a person takes it in.

use std::ops::ControlFlow;
use std::time::Duration;

use bachet_library::Exact;
use bachet_library::board::Cell;
use bachet_library::tour::workings::{Counted, Method};
use bachet_library::tour::{self, Tours};

use super::case::Case;
use super::refutation::Refutation;
use crate::board::{ON_ORBITS, kinds_table};
use crate::counts::{Counts, explain_strip};
use crate::prelude::*;

/// The longest that an explanation or a picture looks for examples.
const ASIDE: Duration = Duration::from_secs(5);
const MOST_NUMBERS_NAMED: usize = 12;

pub(super) fn reply(found: &Counted, story: impl Story + 'static, job: &Job) -> Reply {
    let evidence = Counts::of(&found.count, found.modulus)
        .with_kinds(found.kinds.as_deref())
        .with_strip(found.strip.as_ref());
    let reply = Reply::proved(Headline::Count(found.count.clone()), evidence, story);
    reply
        .with_stat("states", found.most_states)
        .with_stat("passes", found.passes)
        .by(found.method, job)
}

pub(super) struct CountStory {
    pub tours: Tours,
    pub case: Case,
    pub found: Counted,
    pub directed: bool,
    pub distinct: bool,
    pub half_board: bool,
}

impl CountStory {
    pub fn reply(self, job: &Job) -> Reply {
        reply(&self.found.clone(), self, job)
    }

    fn is(&self, count: u8) -> bool {
        self.found.modulus.is_none() && self.found.count == UBig::from(count)
    }

    fn is_puzzle(&self) -> bool {
        !self.case.problem.given().is_empty()
    }

    fn convention(&self) -> &'static str {
        match (self.is_puzzle(), self.directed, self.case.problem.is_closed()) {
            (true, ..) => "The given numbers fix the direction and the start of each tour.",
            (_, true, true) => "Each circuit counts once in each direction, wherever it begins.",
            (_, false, true) => {
                "Each circuit counts once, wherever it begins, and in either direction."
            }
            (_, true, false) => {
                "A tour and its reverse are two. Those that could be closed count too."
            }
            _ => "A tour and its reverse are one. Those that could be closed count too.",
        }
    }

    fn method(&self) -> String {
        const FRONTIER: &str = "All that matters of the moves made so far is how they leave the \
            cells at the frontier: untouched, full, or at the ends of paths, and which ends belong \
            together. So the ways to come to each such state are counted, and no tour is listed.";
        if let Some(term) = &self.found.strip {
            return explain_strip(term);
        } else if self.case.symmetry.is_some() {
            return ON_ORBITS.into();
        }
        let Counted { method, width, most_states, passes, .. } = self.found;
        let idea = match method {
            Method::Motzkin => {
                "Paths on a grid can't cross, so their ends at the frontier nest like brackets, \
                 and each such word has its place in one array. The ways to come to each word are \
                 counted modulo several numbers, and the residues give the whole."
            }
            Method::Sieve => {
                "A walk of as many cells as the board has is a tour if it misses none. So the \
                 walks within each set of cells are counted, and added with alternating signs."
            }
            _ if width > 0 => FRONTIER,
            _ => "",
        };
        let mut text = format!("The count is by {method}. {idea}");
        if width > 0 && most_states > 0 {
            let cells = counted(width, "cell");
            let states = counted(most_states, "state");
            text += &format!(" Here the frontier has {cells}, and the largest table {states}.");
        }
        if passes > 1 {
            text += &format!(" It took {}.", counted(passes, "pass"));
        }
        text.trim_end().into()
    }

    fn classes(&self) -> Vec<String> {
        let fixed = &self.found.fixed;
        if fixed.len() < 2 || self.found.modulus.is_some() {
            return Vec::new();
        }
        let rows = fixed.iter().map(|kept| vec![kept.symmetry.into(), grouped(&kept.tours)]);
        let sum: UBig = fixed.iter().map(|kept| &kept.tours).sum();
        vec![
            "By Burnside's lemma, the classes are the mean of the tours that each symmetry turns \
             into themselves:"
                .into(),
            table(&rows.collect::<Vec<_>>()),
            format!("{} / {} = {}.", grouped(sum), fixed.len(), grouped(&self.found.count)),
        ]
    }

    /// Where a puzzle's designer could add a number.
    fn ambiguity(&self, run: &Run) -> Option<String> {
        let mut two = Vec::new();
        let listed = tour::list(&self.tours, run, |tour| {
            two.push(tour.to_vec());
            if two.len() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        let (Ok(_), [one, other]) = (listed, &two[..]) else { return None };
        let places: Vec<usize> = (0..one.len()).filter(|&at| one[at] != other[at]).collect();
        let pins = |tour: &[Cell]| {
            let numbers = places
                .iter()
                .map(|&place| format!("{}={}", self.case.board().name(tour[place]), place + 1));
            abridged(numbers, MOST_NUMBERS_NAMED, " ")
        };
        Some(format!(
            "One solution has {}. Another has {}. Any of these, if given, rules one of the two out.",
            pins(one),
            pins(other)
        ))
    }
}

impl Story for CountStory {
    fn summary(&self) -> String {
        let count = &self.found.count;
        let setting = self.case.setting();
        let directed = if self.directed && !self.is_puzzle() { "directed " } else { "" };
        let half = if self.half_board { "half-board " } else { "" };
        let noun = format!("{directed}{half}{}", self.case.noun());
        let what = match self.found.modulus {
            Some(_) if self.distinct => format!("the classes of {noun}s"),
            Some(_) => format!("the {noun}s"),
            None if self.distinct => format!("{} of {noun}s", counted(count, "class")),
            None => counted(count, &noun),
        };
        let verdict = match self.is(1) {
            _ if !self.is_puzzle() || self.distinct || self.found.modulus.is_some() => "",
            true => ": the solution is unique",
            false if self.is(0) => ": there is no solution",
            false => ": the solution is not unique",
        };
        format!("{what} {setting}, proved{verdict}")
    }

    fn details(&self) -> String {
        kinds_table(self.found.kinds.as_deref())
    }

    fn explain(&self, run: &Run) -> String {
        let run = run.clone().with_timeout(ASIDE);
        let job = Job::start(&run);
        if self.is(0)
            && let Ok(Exact::Proved(Some(obstacle))) = tour::refute(&self.tours, &job)
        {
            return Refutation::of(self.case.clone(), obstacle).explain(&run);
        }
        let is_ambiguous = self.is_puzzle() && !self.is(0) && !self.is(1);
        let ambiguity = is_ambiguous.then(|| self.ambiguity(&job)).flatten();
        let opening = [self.convention().into(), self.method()];
        paragraphs(opening.into_iter().chain(self.classes()).chain(ambiguity))
    }

    fn figure(&self, view: View, run: &Run) -> Result<Option<Figure>, Error> {
        let run = run.clone().with_timeout(ASIDE);
        let example = (view != View::Unsolved && !self.is(0) && !self.half_board)
            .then(|| self.tours.solve(&run).ok()?.outcome.proved());
        let Some(tour) = example.flatten() else {
            let question = format!("How many {}s {}?", self.case.noun(), self.case.setting());
            let heading = if view == View::Unsolved { question } else { self.summary() };
            return self.case.figure(&[], View::Unsolved, heading, false).map(Some);
        };
        let mut figure = self.case.figure(tour.indices(), view, self.summary(), false)?;
        figure.notes.extend((!self.is(1)).then(|| "This is one of them.".into()));
        Ok(Some(figure))
    }
}
