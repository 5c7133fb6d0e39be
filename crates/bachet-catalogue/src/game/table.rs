//! `game table`

use bachet_library::game::{self, Outcome, Position, Row};

use super::case::{ADVICE, Case, Unfinished, brief};
use super::quotient::Presented;
use super::setup::{Setup, Start, Variant, as_one_text, from_text_or_numbers};
use super::{explain, picture};
use crate::prelude::*;
use crate::reply::Records;

/// Solve every node of a graph, or every position up to a limit, in one analysis
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(super) struct Table {
    #[command(flatten)]
    #[serde(flatten)]
    setup: Setup,

    /// The largest position, as in 30 or 20,20. For a board or a node: all that play can reach from it
    #[arg(allow_negative_numbers = true)]
    #[serde(default, serialize_with = "as_one_text", deserialize_with = "from_text_or_numbers")]
    #[schemars(with = "String")]
    limit: Vec<String>,

    #[command(flatten)]
    #[serde(flatten)]
    variant: Variant,
}

/// Every position
#[derive(Serialize, JsonSchema)]
pub(super) struct Positions {
    /// In the order of the headline's outcomes
    positions: Vec<Solved>,
    /// The misère quotient that gave them, if one did
    #[serde(skip_serializing_if = "Option::is_none")]
    quotient: Option<Presented>,
}

/// One position
#[derive(Serialize, JsonSchema)]
struct Solved {
    /// As it is written
    position: String,
    /// `win`, `loss` or `draw`, for the player to move
    outcome: Printed<Outcome>,
    /// Its Grundy value in normal play, if it has one
    grundy: Option<Printed<UBig>>,
    /// The position that a best move leaves, if one is known
    r#move: Option<String>,
    /// The moves to the end under best play, if backward induction found them
    length: Option<u32>,
}

impl Question for Table {
    type Evidence = (Positions, Unfinished);

    const ASK: &'static str = "game table";
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("take:2,5,7 12", "outcomes, Grundy values and best moves"),
        ("wythoff 20,20 --draw wythoff.svg", "a chart of the P and N positions"),
    ];
    const COUNTS: bool = false;
    const ADVICE: &'static str = ADVICE;

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        let job = inquiry.job();
        let (case, setup, variant) = Start::read_game(&self.setup, &self.variant, inquiry)?;
        let text = self.limit.join(" ");
        let limit = (!text.trim().is_empty()).then(|| read_limit(&case, &text)).transpose()?;
        inquiry.restate(&Self {
            setup,
            limit: limit.iter().map(Position::to_string).collect(),
            variant,
        });
        let found = game::table(&case.rules, limit.as_ref(), case.player, case.play, &job)?;
        inquiry.conclude(case.reply(found, &job, |case, rows| {
            let solved = |Row { position, solution, grundy, .. }: &Row| Solved {
                position: position.to_string(),
                outcome: Printed(solution.outcome),
                grundy: grundy.clone().map(Printed),
                r#move: solution.best_move.as_ref().map(Position::to_string),
                length: solution.length,
            };
            let last = &rows[rows.len() - 1];
            let method = last.solution.method;
            let quotient = case.certificate(&last.position, method, &job);
            let evidence = Positions { positions: rows.iter().map(solved).collect(), quotient };
            let headline =
                Headline::Words(rows.iter().map(|it| it.solution.outcome.to_string()).collect());
            Reply::proved(headline, evidence, Tabled { case, limit, rows }).by(method, &job)
        }))
    }
}

/// One number stands for both, where a position is a pair.
fn read_limit(case: &Case, text: &str) -> Result<Position, Error> {
    let is_pair = matches!(case.rules, game::Rules::Wythoff | game::Rules::EmptyDivide);
    let both = is_pair.then(|| case.position(&format!("{text},{text}")).ok()).flatten();
    both.map_or_else(|| case.position(text), Ok)
}

struct Tabled {
    case: Case,
    limit: Option<Position>,
    rows: Vec<Row>,
}

const HEADINGS: [&str; 5] = ["position", "outcome", "grundy", "move", "length"];

fn fields(Row { position, solution, grundy, .. }: &Row) -> Vec<String> {
    let text = |field: Option<String>| field.unwrap_or_default();
    vec![
        position.to_string(),
        solution.outcome.to_string(),
        text(grundy.as_ref().map(UBig::to_string)),
        text(solution.best_move.as_ref().map(Position::to_string)),
        text(solution.length.map(|length| length.to_string())),
    ]
}

impl Story for Tabled {
    fn summary(&self) -> String {
        let count =
            |outcome| self.rows.iter().filter(|row| row.solution.outcome == outcome).count();
        let [wins, losses, draws] = [Outcome::Win, Outcome::Loss, Outcome::Draw].map(count);
        let draws =
            if draws > 0 { format!(" and draws {}", grouped(draws)) } else { String::new() };
        let link = if draws.is_empty() { " and" } else { "," };
        format!(
            "{}: of {}, {} wins {}{link} loses {}{draws}, proved",
            self.case,
            counted(self.rows.len(), "position"),
            self.case.mover(),
            grouped(wins),
            grouped(losses)
        )
    }

    fn details(&self) -> String {
        const MOST_ROWS: usize = 1_000;
        let rows: Vec<Vec<String>> = self.rows.iter().take(MOST_ROWS).map(fields).collect();
        let is_used = |&column: &usize| rows.iter().any(|row| !row[column].is_empty());
        let columns: Vec<usize> = (0..HEADINGS.len()).filter(is_used).collect();
        let shown = |row: &[String]| columns.iter().map(|&column| brief(&row[column])).collect();
        let head = HEADINGS.map(String::from);
        let lines: Vec<Vec<String>> =
            [&head[..]].into_iter().chain(rows.iter().map(Vec::as_slice)).map(shown).collect();
        table(&lines)
            + if self.rows.len() > MOST_ROWS { "  …  (--csv and --json give all)\n" } else { "" }
    }

    fn records(&self) -> Option<Records<'_>> {
        Some(Records { headings: &HEADINGS, rows: Box::new(self.rows.iter().map(fields)) })
    }

    fn explain(&self, run: &Run) -> String {
        let is_limit = |row: &&Row| {
            self.limit.as_ref().is_some_and(|it| it.to_string() == row.position.to_string())
        };
        let Row { position, solution, .. } =
            self.rows.iter().find(is_limit).unwrap_or(&self.rows[0]);
        let lead = format!("Each position is decided in the same way as {}.", brief(position));
        paragraphs([lead, explain::position(&self.case, position, solution, run)])
    }

    fn figure(&self, view: View, run: &Run) -> Result<Option<Figure>, Error> {
        picture::table(&self.case, &self.rows, self.limit.as_ref(), self.summary(), view, run)
    }
}
