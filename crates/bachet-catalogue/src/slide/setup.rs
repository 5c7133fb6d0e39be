//! The arguments that the `slide` questions share, and their normal forms.

use std::path::PathBuf;

use bachet_core::Text;
use bachet_core::files::Input;
use bachet_core::read::picture;
use bachet_library::slide::alike::{self, Arrangement, Cell};
use bachet_library::slide::{self, Metric, Notation, Position, Puzzle, Size, UsualGoal};
use clap::{Args, ValueEnum, ValueHint};

use super::case::Case;
use crate::prelude::*;

#[derive(Args, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Rules {
    /// blank-last (the default), blank-first, spiral, or a position. For solve and census its tiles
    /// may be alike or be letters, with several blanks and # for a hole
    #[arg(long)]
    goal: Option<String>,

    /// A bar between two cells, numbered from 1 in reading order, as in 2-5
    #[arg(long = "wall", value_name = "A-B", value_delimiter = ',')]
    walls: Vec<String>,

    /// What counts as one move
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    metric: MetricName,

    /// Whose direction the letters U, D, L, R, F, B name
    #[arg(long = "moves", value_name = "WHOSE", value_enum, ignore_case = true, default_value_t)]
    notation: NotationName,
}

#[derive(Clone, Copy, Default, ValueEnum, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum MetricName {
    /// One tile slides
    #[default]
    Single,
    /// Several tiles in a line may be pushed
    Multi,
}

#[derive(Clone, Copy, Default, ValueEnum, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum NotationName {
    /// The way the tile goes
    #[default]
    #[value(alias = "tiles")]
    Tile,
    /// The way the blank goes
    Blank,
}

impl Rules {
    /// The puzzle, with `listed_goal` as its goal unless these rules name one.
    pub fn puzzle(&self, size: Size, listed_goal: Option<&str>) -> Result<Puzzle, Error> {
        let metric = match self.metric {
            MetricName::Single => Metric::Single,
            MetricName::Multi => Metric::Multi,
        };
        let mut puzzle = Puzzle::new(size).with_metric(metric);
        if let Some(text) = self.goal.as_deref().or(listed_goal) {
            puzzle = puzzle.with_goal(goal(text, size).map_err(|error| error.at("the goal"))?)?;
        }
        for wall in &self.walls {
            let cells = wall.split_once('-').map(|(a, b)| (a.trim().parse(), b.trim().parse()));
            let Some((Ok(a), Ok(b))) = cells else {
                refuse!("`{}` is not a wall: name its two cells, as in 2-5", excerpt(wall));
            };
            puzzle = puzzle.with_wall(a, b)?;
        }
        Ok(puzzle)
    }

    /// The puzzle, if the goal's tiles are not just 1, 2, 3… and one blank.
    pub fn alike(&self, size: Option<Size>) -> Result<Option<alike::Puzzle>, Error> {
        let Some(text) = self.goal.as_deref().filter(|text| usual_goal(text).is_none()) else {
            return Ok(None);
        };
        let Some(goal) = Arrangement::read_unusual(text, size) else {
            // A goal with letters or holes is told of its own fault.
            let has_names = text.contains(|sign: char| sign.is_alphabetic() || sign == '#');
            if has_names && text.contains('/') && Position::read(text, size).is_err() {
                Arrangement::read(text, size).map_err(|error| error.at("the goal"))?;
            }
            return Ok(None);
        };
        let rules = Self { goal: None, ..self.clone() }.puzzle(goal.size(), None)?;
        alike::Puzzle::new(goal).with_rules_of(rules).map(Some)
    }

    pub fn normalised_alike(&self, puzzle: &alike::Puzzle) -> Self {
        self.with_goal(puzzle.goal().to_string(), puzzle.rules())
    }

    pub fn notation(&self) -> Notation {
        match self.notation {
            NotationName::Tile => Notation::Tile,
            NotationName::Blank => Notation::Blank,
        }
    }

    pub fn normalised(&self, puzzle: &Puzzle) -> Self {
        self.with_goal(puzzle.goal().to_string(), puzzle)
    }

    /// The same for a tray that was only named, and so may be far larger than the question.
    pub fn normalised_within(&self, puzzle: &Puzzle, job: &Job) -> Result<Self, Error> {
        Ok(self.with_goal(Text::of(puzzle.goal(), job)?, puzzle))
    }

    fn with_goal(&self, goal: String, puzzle: &Puzzle) -> Self {
        let walls = puzzle.walls().map(|(a, b)| format!("{a}-{b}")).collect();
        Self { goal: Some(goal), walls, ..*self }
    }
}

fn usual_goal(text: &str) -> Option<UsualGoal> {
    let name = text.trim().to_ascii_lowercase().replace(['_', ' '], "-");
    UsualGoal::ALL.into_iter().find(|usual| usual.name() == name)
}

fn goal(text: &str, size: Size) -> Result<Position, Error> {
    match usual_goal(text) {
        Some(usual) => usual.on(size),
        None if Arrangement::read_unusual(text, Some(size)).is_some() => refuse!(
            "its tiles are not 1, 2, 3… and one blank, which only `slide solve` and `slide census` \
             allow"
        ),
        None if !text.contains(|letter: char| letter.is_ascii_digit()) => {
            refuse!("`{}` is none of blank-last, blank-first, spiral or a position", excerpt(text))
        }
        None => Position::read(text, Some(size)),
    }
}

/// A row that starts with a hole would pass for a comment.
fn position(text: &str, size: Option<Size>) -> Result<Position, Error> {
    let has_hole = |it: Arrangement| it.cells().contains(&Cell::Hole);
    if text.contains('#') && Arrangement::read_unusual(text, size).is_some_and(has_hole) {
        refuse!("`#` is a hole, so give `slide solve` a --goal that has the same holes");
    }
    Position::read(text, size)
}

// One position, or a file of them, and the rules. A doc comment here would become the command's.
#[derive(Args, Clone, Serialize, Deserialize, JsonSchema)]
pub(super) struct Start {
    /// The tiles, with / between rows and 0 for the blank, as in "1 2 3/4 5 6/7 0 8"
    #[arg(value_name = "POSITION", required_unless_present = "file")]
    #[serde(default, skip_serializing)]
    pub words: Vec<String>,

    /// The tiles, with / between rows and 0 for the blank, as in "1 2 3/4 5 6/7 0 8"
    #[arg(skip)]
    position: String,

    /// Read positions from a file, or from standard input with -
    #[arg(long, value_hint = ValueHint::FilePath)]
    #[serde(default, skip_serializing)]
    pub file: Option<PathBuf>,

    /// WxH or WxHxD, columns first, for a flat list that is not a square
    #[arg(long)]
    size: Option<String>,

    #[command(flatten)]
    #[serde(flatten)]
    pub rules: Rules,
}

impl Start {
    pub fn normalised(&self, case: &Case) -> Self {
        Self {
            words: Vec::new(),
            position: case.position.to_string(),
            file: None,
            size: Some(case.puzzle.size().to_string()),
            rules: self.rules.normalised(&case.puzzle),
        }
    }

    /// Takes the bare words as the position.
    pub fn read_words(&mut self) {
        self.position.insert_str(0, &std::mem::take(&mut self.words).join(" "));
    }

    /// Sends the `reply` to each position.
    pub fn each(
        &self,
        inquiry: &mut Inquiry<'_>,
        reply: impl Fn(&mut Inquiry<'_>, Case) -> Result<Reply, Error>,
    ) -> Result<(), Error> {
        let size = self.size()?;
        let case = |position: Position, goal: Option<&str>| -> Result<Case, Error> {
            let puzzle = self.rules.puzzle(position.size(), goal)?;
            Ok(Case { puzzle, position: position.into(), notation: self.rules.notation() })
        };
        let Some(mut input) = self.input(inquiry)? else {
            let replied = reply(inquiry, case(position(&self.position, size)?, None)?)?;
            return inquiry.conclude(replied);
        };
        for item in slide::positions(&input.whole()?, size).map_err(|e| e.at(&input.name))? {
            let replied = |inquiry: &mut Inquiry<'_>| {
                reply(inquiry, case(item.position?, item.goal.as_deref())?)
            };
            if inquiry.send_item(&input.name, item.line, item.id, replied).is_break() {
                break;
            }
        }
        Ok(())
    }

    /// The same for a puzzle with alike tiles. The `reply` is also given these fields' normal form.
    pub fn each_alike(
        &self,
        puzzle: &alike::Puzzle,
        inquiry: &mut Inquiry<'_>,
        reply: impl Fn(&mut Inquiry<'_>, Arrangement, Self) -> Result<Reply, Error>,
    ) -> Result<(), Error> {
        let answer = |inquiry: &mut Inquiry<'_>, text: &str| {
            let position = puzzle.position(text).map_err(|error| error.at("the position"))?;
            let normal = Self {
                words: Vec::new(),
                position: position.to_string(),
                file: None,
                size: Some(puzzle.size().to_string()),
                rules: self.rules.normalised_alike(puzzle),
            };
            reply(inquiry, position, normal)
        };
        let Some(mut input) = self.input(inquiry)? else {
            let replied = answer(inquiry, &self.position)?;
            return inquiry.conclude(replied);
        };
        let text = input.whole()?;
        let mut items = picture::items(&text, &|line| puzzle.position(line).is_ok());
        items.retain(|item| !item.is_goal);
        if items.is_empty() {
            refuse!("{}: there is no position in it", input.name);
        }
        for item in items {
            let replied = |inquiry: &mut Inquiry<'_>| answer(inquiry, &item.text);
            if inquiry.send_item(&input.name, item.line.number, None, replied).is_break() {
                break;
            }
        }
        Ok(())
    }

    pub fn size(&self) -> Result<Option<Size>, Error> {
        self.size.as_deref().map(str::parse).transpose()
    }

    fn input(&self, inquiry: &Inquiry<'_>) -> Result<Option<Input>, Error> {
        if self.file.is_some() && !self.position.is_empty() {
            refuse!("give a position or --file, not both");
        }
        self.file.as_ref().map(|path| Input::open(path, &inquiry.run)).transpose()
    }
}
