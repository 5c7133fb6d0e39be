//! The named games and their sums.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use bachet_core::{Error, excerpt, past_limit, refuse};

use crate::heaps::{self, Heaps};
use crate::partisan::{Heap, Takes};
use crate::sums::{Compound, Part};
use crate::{Player, Position, dynamic, graph, sos};

const MOST_GAMES: usize = 1_000;

/// A named game, such as `nim`, `take:2,5,7`, `0.137`, `dynamic:2`, `chomp` or `sos`, or a sum
/// such as `nim+kayles`. It prints as the text from which it is read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Rules {
    #[doc(hidden)]
    Heaps(Heaps),
    #[doc(hidden)]
    Dynamic(dynamic::Factor),
    #[doc(hidden)]
    ThirtyOne,
    #[doc(hidden)]
    EmptyDivide,
    #[doc(hidden)]
    Wythoff,
    #[doc(hidden)]
    Chomp,
    #[doc(hidden)]
    Sos { diagonals: bool },
    #[doc(hidden)]
    Graph(Arc<graph::Graph>),
    #[doc(hidden)]
    Takes(Takes),
    #[doc(hidden)]
    Sum(Vec<Rules>),
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::sum(Self::summands(text).into_iter().map(Self::named).collect::<Result<_, _>>()?)
    }
}

/// A game's name without its spaces and dashes, and what follows its colon.
fn name_and_detail(text: &str) -> (String, &str) {
    let (name, detail) = text.split_once([':', '=']).unwrap_or((text, ""));
    (
        name.to_lowercase().chars().filter(|letter| !" -_'’".contains(*letter)).collect(),
        detail.trim(),
    )
}

impl Rules {
    /// The text of each game in a sum. A `+` in a number or in the name of a file divides nothing.
    #[doc(hidden)]
    pub fn summands(text: &str) -> Vec<&str> {
        let mut games = Vec::new();
        let mut start = 0;
        let mut end = 0;
        for piece in text.split('+') {
            let is_in_path = name_and_detail(&text[start..end]).0 == "graph";
            let name = name_and_detail(piece).0;
            let is_game = match is_in_path {
                true => {
                    ["graph", "take", "dynamic"].contains(&&*name) || Self::named(piece).is_ok()
                }
                false => {
                    !piece.trim().starts_with(|first: char| first.is_ascii_digit())
                        || piece.contains(['.', '·'])
                        || !text[start..end].contains([':', '='])
                }
            };
            if is_game && end > start {
                games.push(&text[start..end - 1]);
                start = end;
            }
            end = (end + piece.len() + 1).min(text.len());
        }
        games.push(&text[start..]);
        games
    }

    /// Games side by side, of which a move is made in one. The sum of one game is that game.
    pub fn sum(games: Vec<Self>) -> Result<Self, Error> {
        let mut games: Vec<Self> = games.iter().flat_map(Self::games).cloned().collect();
        if games.len() > MOST_GAMES {
            past_limit!("the sum is past the limit of {MOST_GAMES} games");
        }
        match games.len() {
            0 => refuse!("a sum needs a game"),
            1 => Ok(games.remove(0)),
            _ if games.iter().any(|game| matches!(game, Self::Sos { .. })) => {
                refuse!(
                    "sos ends with its first SOS, and not with the last move, so it is in no sum"
                )
            }
            _ => Ok(Self::Sum(games)),
        }
    }

    /// Those of a sum, or else the game itself.
    #[doc(hidden)]
    pub fn games(&self) -> &[Self] {
        if let Self::Sum(games) = self { games } else { std::slice::from_ref(self) }
    }

    /// Whether the two players have different moves.
    pub fn is_partisan(&self) -> bool {
        self.games().iter().any(|game| match game {
            Self::Graph(graph) => graph.is_partisan(),
            game => matches!(game, Self::Takes(_)),
        })
    }

    fn named(text: &str) -> Result<Self, Error> {
        let text = text.trim().to_lowercase();
        let (name, detail) = name_and_detail(&text);
        Ok(match (&*name, detail) {
            ("nim", "") => Self::Heaps(Heaps::Nim),
            ("kayles", "") => Self::Heaps(Heaps::octal("0.77")?),
            ("grundy", "") => Self::Heaps(Heaps::Octal(heaps::Code::grundy())),
            ("take", amounts) if amounts.contains(['/', '|']) => {
                Self::Takes(Takes(heaps::subtraction::read_for_two(amounts)?))
            }
            ("take", amounts) => Self::Heaps(heaps::subtraction::read(amounts)?),
            ("dynamic", factor) => Self::Dynamic(factor.parse()?),
            ("thirtyone", "") => Self::ThirtyOne,
            ("emptydivide" | "emptyanddivide", "") => Self::EmptyDivide,
            ("wythoff", "") => Self::Wythoff,
            ("chomp", "") => Self::Chomp,
            ("sos", "") => Self::Sos { diagonals: true },
            _ if text.starts_with(|first: char| first.is_ascii_digit() || ".·".contains(first)) => {
                Self::Heaps(Heaps::octal(&text)?)
            }
            _ => refuse!(
                "there is no game `{}`: use nim, take:1-3, take:2,5,7, an octal code such as \
                 0.137, kayles, grundy, dynamic:K, thirty-one, empty-divide, wythoff, chomp, sos \
                 or graph:FILE",
                excerpt(&text)
            ),
        })
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Heaps(heaps) => heaps.fmt(f),
            Self::Dynamic(factor) => write!(f, "dynamic:{factor}"),
            Self::ThirtyOne => f.write_str("thirty-one"),
            Self::EmptyDivide => f.write_str("empty-divide"),
            Self::Wythoff => f.write_str("wythoff"),
            Self::Chomp => f.write_str("chomp"),
            Self::Sos { .. } => f.write_str("sos"),
            Self::Graph(_) => f.write_str("graph"),
            Self::Takes(takes) => takes.fmt(f),
            Self::Sum(games) => {
                f.write_str(&games.iter().map(Self::to_string).collect::<Vec<_>>().join("+"))
            }
        }
    }
}

impl Rules {
    /// SOS in rows and columns only.
    pub fn sos_without_diagonals() -> Self {
        Self::Sos { diagonals: false }
    }

    /// The game of moving along edges, given as lines of `FROM TO`. One that ends in `L` or `R` is
    /// for that player alone.
    pub fn graph(edges: &str) -> Result<Self, Error> {
        Ok(Self::Graph(Arc::new(graph::Graph::read(edges)?)))
    }

    /// Reads a position, and refuses one that breaks the rules. Left is to move.
    pub fn position(&self, text: &str) -> Result<Position, Error> {
        let text = text.trim();
        let example = match self {
            Self::Heaps(_) | Self::Takes(_) => "heaps, as in 3,4,5",
            Self::Dynamic(_) => "N, or N,LIMIT",
            Self::ThirtyOne => "the cards played",
            Self::EmptyDivide | Self::Wythoff => "two numbers, as in 3,5",
            Self::Chomp => "WxH or the lengths of the rows, as in 7x4 or 5,5,2",
            Self::Sos { .. } => "WxH or rows, as in 4x4 or S../.O./...",
            Self::Graph(_) => "the name of a node",
            Self::Sum(_) => "one for each game, with + between them, as in 3,4+7",
        };
        Ok(match self {
            Self::ThirtyOne => Position::Hand(text.parse()?),
            _ if text.is_empty() => refuse!("{self} needs a position: {example}"),
            Self::Heaps(heaps) => Position::Sum(heaps::Sum::read(heaps, text)?),
            Self::Dynamic(factor) => Position::Pile(dynamic::Pile::read(factor, text)?),
            Self::EmptyDivide => Position::Boxes(text.parse()?),
            Self::Wythoff => Position::Pair(text.parse()?),
            Self::Chomp => Position::Shape(text.parse()?),
            Self::Sos { diagonals } => Position::Board(sos::Board::read(text, *diagonals)?),
            Self::Graph(graph) => side_by_side(graph.tokens(text)?.into_iter().map(Position::Node)),
            Self::Takes(rules) => {
                let heap = |size| Heap { rules: rules.clone(), size, player: Player::Left };
                side_by_side(heaps::sizes(text)?.into_iter().map(heap).map(Position::Heap))
            }
            Self::Sum(games) => Position::Compound(compound(games, text)?),
        })
    }

    /// The rules, if they are for sums of heaps, as the `question` requires.
    #[doc(hidden)]
    pub fn heaps(&self, question: &str) -> Result<&Heaps, Error> {
        match self {
            Self::Heaps(heaps) => Ok(heaps),
            _ => refuse!(
                "{question} is for impartial games in which a heap alone is a position, and {self} is not \
                 one: use nim, take:…, an octal code, kayles or grundy"
            ),
        }
    }
}

/// One or more positions of one game.
fn side_by_side(positions: impl Iterator<Item = Position>) -> Position {
    let mut parts: Vec<Part> = positions.map(|position| Part { game: 0, position }).collect();
    if parts.len() == 1 { parts.remove(0).position } else { Position::Compound(Compound { parts }) }
}

fn compound(games: &[Rules], text: &str) -> Result<Compound, Error> {
    let texts = bachet_core::read::graph::split(text, |sign| sign == '+');
    if texts.len() != games.len() {
        refuse!(
            "the sum has {} games, and `{}` has positions for {}: give one for each, with + between \
             them and nowhere else",
            games.len(),
            excerpt(text),
            texts.len()
        );
    }
    let mut parts = Vec::new();
    for (game, (rules, text)) in games.iter().zip(texts).enumerate() {
        match rules.position(text).map_err(|error| error.at(format!("game {}", game + 1)))? {
            Position::Compound(own) => {
                parts.extend(own.parts.into_iter().map(|it| Part { game, ..it }))
            }
            position => parts.push(Part { game, position }),
        }
    }
    Ok(Compound { parts })
}
