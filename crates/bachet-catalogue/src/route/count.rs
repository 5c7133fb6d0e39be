//! `route count`

use bachet_core::exact::decimal;
use bachet_library::route;
use bachet_library::route::workings::{Counted, Grid, count_self_avoiding};

use super::grid;
use crate::counts::{Counts, explain_strip};
use crate::prelude::*;
use crate::tally;

/// With `--mod`, a count of more digits is never made in full.
const MOST_DIGITS_BESIDE_A_REMAINDER: f64 = 1_000.0;

/// Count the routes along the lines of a grid, from corner to corner, that never turn back
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(super) struct Count {
    /// The cells of the grid: N, WxH or WxHxD
    size: String,

    /// Count those that may go any way, but meet no point twice
    #[arg(long)]
    #[serde(default)]
    self_avoiding: bool,
}

/// How many direct routes there are
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum Digits {
    /// The routes, counted in full
    Count(String),
    /// The remainder of their count, if only that was worked out
    Residue(String),
}

impl Question for Count {
    type Evidence = (Digits, Counts);

    const ASK: &'static str = "route count";
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("8x8 --explain", "12,870, by the formula and by Pascal's rule"),
        ("1..8 --self-avoiding --bfile", "terms of A007764"),
        ("1000000x1000000 --mod 1000000007", "a remainder, without the count"),
    ];
    const COUNTS: bool = true;
    const ADVICE: &'static str = tally::ADVICE;
    const STREAMS: bool = true;

    fn is_divisible(&self) -> bool {
        self.self_avoiding
    }

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        let grid: Grid = self.size.parse()?;
        inquiry.restate(&Self { size: grid.to_string(), ..*self });
        let job = inquiry.job_along("size");
        if self.self_avoiding {
            let span = inquiry
                .span_of("size")
                .and_then(|[first, last]| Some([first.parse().ok()?, last.parse().ok()?]));
            let found = count_self_avoiding(&grid, inquiry.modulus, span.as_ref(), &job)?;
            return inquiry.conclude(tally::reply(found, &job, |found| {
                let count = found.count.to_string();
                Tallied { grid, count, modulus: found.modulus, sweep: Some(found) }.reply(&job)
            }));
        }
        let modulus = inquiry.modulus.filter(|_| grid.digits() > MOST_DIGITS_BESIDE_A_REMAINDER);
        let found = match modulus {
            Some(modulus) => route::count_modulo(grid.sides(), modulus, &job)?,
            None => route::count(grid.sides(), &job)?,
        };
        inquiry.conclude(match found.or_error().and_then(|count| Ok(decimal(&count.0, &job)?)) {
            Ok(count) => Tallied { grid, count, modulus, sweep: None }.reply(&job),
            Err(error) => Reply::stopped(error.stop().ok_or(error)?, " before the count was made"),
        })
    }
}

struct Tallied {
    grid: Grid,
    /// In decimal.
    count: String,
    /// If there is one, `count` is only the remainder.
    modulus: Option<u64>,
    /// How self-avoiding routes were counted.
    sweep: Option<Counted>,
}

impl Tallied {
    fn reply(self, job: &Job) -> Reply {
        let digits = self.count.clone();
        let headline = Headline::Digits(digits.clone());
        if let Some(sweep) = &self.sweep {
            let evidence = Counts::of(&sweep.count, sweep.modulus).with_strip(sweep.strip.as_ref());
            let method = sweep.method;
            return Reply::proved(headline, evidence, self).by(method, job);
        }
        let evidence =
            if self.modulus.is_some() { Digits::Residue(digits) } else { Digits::Count(digits) };
        Reply::proved(headline, evidence, self).by("a formula", job)
    }

    fn noun(&self) -> &'static str {
        if self.sweep.is_some() { "self-avoiding route" } else { "direct route" }
    }

    fn place(&self) -> String {
        format!("from corner to corner of the {} grid", self.grid)
    }

    fn explain_formula(&self) -> Vec<String> {
        let sides = self.grid.sides();
        let steps = self.grid.steps();
        let ways = sides.iter().zip(["across", "down", "back"]);
        let ways: Vec<String> =
            ways.map(|(side, way)| format!("{} {way}", grouped(side))).collect();
        let factorials: Vec<String> = sides.iter().map(|side| format!("{side}!")).collect();
        let mut parts = vec![format!(
            "A route that never turns back has {}: {}. Each order of these is one route, so there \
             are {steps}! / ({}).",
            counted(steps, "step"),
            ways.join(", "),
            factorials.join(" ")
        )];
        parts.extend(self.modulus.map(|modulus| {
            format!(
                "With the primes of {modulus} taken out and counted, the factorials can be divided \
                 modulo {modulus}, so the count itself is never made."
            )
        }));
        if let Some(rows) = grid::pascal(&self.grid) {
            parts.push("The routes to a point are those to its left and those above it:".into());
            let row = |row: &Vec<u64>| {
                [String::new()].into_iter().chain(row.iter().map(u64::to_string)).collect()
            };
            parts.push(table(&rows.iter().map(row).collect::<Vec<_>>()));
        }
        parts
    }
}

fn explain_sweep(sweep: &Counted) -> String {
    if let Some(term) = &sweep.strip {
        return explain_strip(term);
    } else if sweep.width == 0 {
        return "The grid is one line, so there is no choice.".into();
    }
    let states = match sweep.most_states {
        0 => String::new(),
        states => format!(", and a table at most {}", counted(states, "such state")),
    };
    format!(
        "The grid is crossed point by point, and each of its lines is taken or left. Parts of routes \
         have the same future if they join the points of the frontier in the same way, so only their \
         number is kept. Here the frontier has at most {}{states}.",
        counted(sweep.width, "point")
    )
}

impl Story for Tallied {
    fn summary(&self) -> String {
        let count = &self.count;
        let noun = self.noun();
        let place = self.place();
        match self.modulus {
            None => format!("{} {place}, proved", counted(count, noun)),
            Some(modulus) => format!("the {noun}s {place} number {count} modulo {modulus}, proved"),
        }
    }

    fn explain(&self, _: &Run) -> String {
        match &self.sweep {
            Some(sweep) => paragraphs([explain_sweep(sweep)]),
            None => paragraphs(self.explain_formula()),
        }
    }

    fn figure(&self, view: View, _: &Run) -> Result<Option<Figure>, Error> {
        let heading = match view {
            View::Unsolved => format!("How many {}s lead {}?", self.noun(), self.place()),
            _ if self.count.parse::<u128>().is_err() => {
                format!("A {} {}", self.noun(), self.place())
            }
            _ => self.summary(),
        };
        grid::figure(&self.grid, self.sweep.is_some(), view, heading).map(Some)
    }
}
