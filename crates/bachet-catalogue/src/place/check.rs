//! `place check`

use bachet_library::board::workings::Fen;
use bachet_library::board::{Board, Cell, Piece};
use bachet_library::place;

use super::survey::Surveyed;
use crate::board::{Arena, Borrowed, Witness, names};
use crate::prelude::*;

const MOST_KINDS: usize = 64;

/// Count the cells that given pieces occupy or attack
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Check {
    /// Each piece and its cells, or a position in FEN. A pawn is allowed, and attacks up the board.
    /// With --graph, the vertices alone
    #[arg(required = true, value_names = ["PIECE", "CELLS"], num_args = 1..)]
    #[serde(default, skip_serializing)]
    words: Vec<String>,

    /// Each piece, and its cells
    #[arg(skip)]
    pieces: Vec<Group>,

    #[command(flatten)]
    #[serde(flatten)]
    arena: Arena,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Group {
    piece: String,
    cells: Vec<String>,
}

impl Group {
    fn of((piece, cells): &(Piece, Vec<Cell>)) -> Self {
        Self { piece: piece.to_string(), cells: names(cells.iter().copied()) }
    }
}

impl Question for Check {
    type Evidence = (Borrowed<Surveyed>,);

    const ASK: &'static str = "place check";
    const WORDED: &'static [&'static str] = &["pieces"];
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("queen c5,d1,g6,h2", "four queens that leave two cells free"),
        ("rook a1 pawn a4,b4 --board 5 --explain", "pieces block riders"),
    ];
    const COUNTS: bool = true;

    /// A piece's cells may be one word or several. A FEN gives the size of the board too, and is
    /// left in place until a `--shape` has been held to that.
    fn read_words(&mut self) -> Result<(), Error> {
        if self.arena.is_graph() && !self.words.is_empty() {
            self.pieces = vec![Group {
                piece: Piece::along_edges().to_string(),
                cells: std::mem::take(&mut self.words),
            }];
        }
        if let Some(fen) = Fen::read(&self.words.join(" "))? {
            self.pieces = fen.men.iter().map(Group::of).collect();
            if self.arena.setup.shape.is_none() {
                let size = self.arena.setup.board.get_or_insert(fen.board.size());
                fen.require_sides(size.parse::<Board>()?.sides())?;
            }
            return Ok(());
        }
        let has_words = !self.words.is_empty();
        for word in self.words.drain(..) {
            match self.pieces.last_mut() {
                Some(group) if group.cells.is_empty() || Cell::list(&word).is_ok() => {
                    group.cells.push(word)
                }
                _ => self.pieces.push(Group { piece: word, cells: Vec::new() }),
            }
        }
        if let Some(group) = self.pieces.last().filter(|last| has_words && last.cells.is_empty()) {
            Piece::or_pawn(&group.piece)?;
            refuse!("`{}` needs its cells after it, as in queen c5,d1", excerpt(&group.piece));
        }
        Ok(())
    }

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        let job = inquiry.job();
        let (board, arena) = self.arena.read(&job)?;
        if let Some(fen) = Fen::read(&self.words.join(" "))? {
            fen.require_sides(board.sides())?;
        }
        let mut men: Vec<(Piece, Vec<Cell>)> = Vec::new();
        for group in &self.pieces {
            let piece = match board.is_graph() {
                true => self.arena.piece(
                    Some(group.piece.as_str())
                        .filter(|&name| name != Piece::along_edges().to_string()),
                )?,
                false => Piece::or_pawn(&group.piece)?,
            };
            let cells = board.cells_named(&group.cells)?;
            match men.iter().position(|(kind, _)| *kind == piece) {
                Some(kind) => men[kind].1.extend(cells),
                None if men.len() < MOST_KINDS => men.push((piece, cells)),
                None => past_limit!("the pieces are past the limit of {MOST_KINDS} kinds"),
            }
        }
        let survey = place::check(&board, &men, &job)?.or_error()?;
        let group = |(piece, cells): &(Piece, Vec<Cell>)| {
            let indices: Vec<usize> = cells.iter().flat_map(|&cell| board.index(cell)).collect();
            Group {
                piece: piece.to_string(),
                cells: board.names(&indices).map(|it| it.to_string()).collect(),
            }
        };
        inquiry.restate(&Self {
            words: Vec::new(),
            pieces: men.iter().map(group).collect(),
            arena,
        });
        let headline = Headline::Count(survey.covered.into());
        inquiry.conclude(Surveyed::new(board, men, survey).reply(Status::Proved, headline))
    }
}
