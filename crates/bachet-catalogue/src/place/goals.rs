//! `place most`, `fewest`, `cover` and `no-three`: their arguments. One solver answers them all.

use bachet_library::board::Piece;
use bachet_library::place::Guard;
use bachet_library::place::workings::Goal;

use super::best::Optima;
use super::report::{Item, Report};
use crate::board::{Arena, Borrowed, Setup};
use crate::prelude::*;

/// The parts of [`Question`] that rest on the flags which these four share.
macro_rules! of_optima {
    () => {
        type Evidence = (Borrowed<Report>, Borrowed<Item>);

        const COUNTS: bool = true;
        const ADVICE: &'static str = "--timeout SECONDS or Ctrl-C stops it with the best placement \
                                      so far and a proved bound; --count takes --checkpoint and --shard";

        fn is_listing(&self) -> bool {
            self.optima.list
        }

        fn is_divisible(&self) -> bool {
            self.optima.count
        }

        fn refuses_seed(&self) -> bool {
            true
        }
    };
}

/// Place the most pieces with none attacking another
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Most {
    /// king, queen, rook, bishop, knight, wazir, ferz, camel, zebra, giraffe, nightrider, amazon,
    /// leaper:A,B or rider:A,B, or several joined with +. There is none with --graph
    piece: Option<String>,

    #[command(flatten)]
    #[serde(flatten)]
    optima: Optima,

    #[command(flatten)]
    #[serde(flatten)]
    arena: Arena,
}

impl Question for Most {
    const ASK: &'static str = "place most";
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("bishop --explain", "14, and why not more"),
        ("king --count --distinct", "the classes of 16 kings"),
        ("rook+knight --board 6x5 --without c3,d3 --list --limit 3", "your own piece and board"),
    ];
    of_optima!();

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        let piece = self.arena.piece(self.piece.as_deref())?;
        let (board, arena) = self.arena.read(&inquiry.run)?;
        let (case, optima) = self.optima.read(board, Goal::Most(piece.clone()))?;
        inquiry.restate(&Self { piece: arena.spell(&piece), optima, arena });
        self.optima.answer(case, inquiry)
    }
}

/// Place the fewest pieces that occupy or attack every cell
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Fewest {
    /// A piece, as for `place most`
    piece: Option<String>,

    /// No piece may be attacked
    #[arg(long)]
    #[serde(default)]
    independent: bool,

    /// Every piece must be attacked too
    #[arg(long)]
    #[serde(default)]
    protected: bool,

    #[command(flatten)]
    #[serde(flatten)]
    optima: Optima,

    #[command(flatten)]
    #[serde(flatten)]
    arena: Arena,
}

impl Question for Fewest {
    const ASK: &'static str = "place fewest";
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("queen --draw five.png", "five queens cover the chessboard"),
        ("knight --protected --count", "in how many ways 14 knights do, each protected"),
        ("queen --board 6 --proof proofs", "with a proof that any DRAT checker can read"),
    ];
    of_optima!();

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        let guard = match (self.independent, self.protected) {
            (false, false) => Guard::Free,
            (true, false) => Guard::Independent,
            (false, true) => Guard::Protected,
            (true, true) => refuse!("give only one of --independent and --protected"),
        };
        let piece = self.arena.piece(self.piece.as_deref())?;
        let (board, arena) = self.arena.read(&inquiry.run)?;
        let (case, optima) = self.optima.read(board, Goal::Fewest(piece.clone(), guard))?;
        inquiry.restate(&Self { piece: arena.spell(&piece), optima, arena, ..*self });
        self.optima.answer(case, inquiry)
    }
}

/// Place so many pieces that they occupy or attack the most cells, or the least
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Cover {
    /// Each piece, and how many of it
    #[arg(required = true, value_names = ["PIECE", "K"], num_args = 1..)]
    #[serde(default, skip_serializing)]
    words: Vec<String>,

    /// Each piece, and how many of it
    #[arg(skip)]
    pieces: Vec<Force>,

    /// Cover the fewest cells
    #[arg(long)]
    #[serde(default)]
    least: bool,

    #[command(flatten)]
    #[serde(flatten)]
    optima: Optima,

    #[command(flatten)]
    #[serde(flatten)]
    setup: Setup,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Force {
    piece: String,
    number: usize,
}

impl Question for Cover {
    const ASK: &'static str = "place cover";
    const WORDED: &'static [&'static str] = &["pieces"];
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("queen 4", "four queens leave two cells free"),
        ("queen 4 knight 1 --fixed knight=a1", "mixed pieces, one of them given"),
        ("queen 8 --least", "Turton's question: eight queens leave at most 11 free"),
    ];
    of_optima!();

    fn read_words(&mut self) -> Result<(), Error> {
        for pair in std::mem::take(&mut self.words).chunks(2) {
            pair[0].parse::<Piece>()?;
            let Some(number) = pair.get(1).and_then(|number| number.parse().ok()) else {
                refuse!("`{}` needs a whole number after it, as in queen 4", excerpt(&pair[0]));
            };
            self.pieces.push(Force { piece: pair[0].clone(), number });
        }
        Ok(())
    }

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        let parsed = |force: &Force| Ok((force.piece.parse()?, force.number));
        let army = self.pieces.iter().map(parsed).collect::<Result<Vec<_>, Error>>()?;
        let force =
            |(piece, number): &(Piece, usize)| Force { piece: piece.to_string(), number: *number };
        let pieces = army.iter().map(force).collect();
        let least = self.least;
        let (board, setup) = self.setup.read(&inquiry.run)?;
        let (case, optima) = self.optima.read(board, Goal::Cover { army, least })?;
        inquiry.restate(&Self { words: Vec::new(), pieces, least, optima, setup });
        self.optima.answer(case, inquiry)
    }
}

/// Place the most points with no three in any straight line
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(crate) struct NoThree {
    /// The board, N or WxH [default: 8]
    #[arg(value_name = "N", conflicts_with_all = ["board", "shape"])]
    #[serde(default, skip_serializing)]
    size: Option<String>,

    #[command(flatten)]
    #[serde(flatten)]
    optima: Optima,

    #[command(flatten)]
    #[serde(flatten)]
    setup: Setup,
}

impl Question for NoThree {
    const ASK: &'static str = "place no-three";
    const WORDED: &'static [&'static str] = &["board"];
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("8 --fixed d4,e5", "Dudeney's puzzle with pawns"),
        ("2..8 --count --bfile", "the first terms of A000755"),
    ];
    of_optima!();

    fn read_words(&mut self) -> Result<(), Error> {
        self.setup.board = self.size.take().or(self.setup.board.take());
        Ok(())
    }

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        let (board, setup) = self.setup.read_or_empty(&inquiry.run)?;
        let (case, optima) = self.optima.read(board, Goal::NoThree)?;
        inquiry.restate(&Self { size: None, optima, setup });
        self.optima.answer(case, inquiry)
    }
}
