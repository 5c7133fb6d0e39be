//! A board with men on it, and its form as text.

use std::sync::OnceLock;

use bachet_draw::Point;
use bachet_library::board::workings::Ground;
use bachet_library::board::{Board, Cell, Piece};

/// The largest board that is shown as text, its levels side by side.
const WIDEST_TEXT: usize = 38;
const TALLEST_TEXT: usize = 64;

#[derive(Clone)]
pub(crate) struct Diagram {
    pub board: Board,
    pub men: Vec<Man>,
    /// Indices that are marked as left free.
    pub free: Vec<usize>,
    /// Pairs of indices with a red line between them.
    pub conflicts: Vec<[usize; 2]>,
    /// A number or a word on an index.
    pub labels: Vec<(usize, String)>,
    /// Where a graph's vertices are drawn, once that is wanted.
    pub centres: OnceLock<Vec<Point>>,
}

#[derive(Clone)]
pub(crate) struct Man {
    pub index: usize,
    /// As in chess, or of [`Diagram::letters`]. A point is `O`.
    pub letter: char,
    /// A man that is given is drawn light, and one that was found dark.
    pub is_given: bool,
}

impl Diagram {
    pub fn new(board: Board) -> Self {
        Self {
            board,
            men: vec![],
            free: vec![],
            conflicts: vec![],
            labels: vec![],
            centres: OnceLock::new(),
        }
    }

    /// A letter for each kind: its own if it has one, and otherwise one that is left over.
    pub fn letters(kinds: &[Piece]) -> Vec<char> {
        const OWN: &str = "king K queen Q rook R bishop B knight N pawn P wazir W ferz F camel C \
                           zebra Z giraffe G nightrider H amazon A";
        let mut spare = "XYUVSTDEJLM23456789".chars();
        let own = |name: String| OWN.split(' ').skip_while(|word| *word != name).nth(1);
        let letter = |kind: &Piece| match *kind == Piece::along_edges() {
            true => Some('O'),
            false => own(kind.to_string()).and_then(|letter| letter.chars().next()),
        };
        kinds.iter().map(|kind| letter(kind).or_else(|| spare.next()).unwrap_or('?')).collect()
    }

    /// What the letters stand for, where the picture has no outline.
    pub fn legend(kinds: &[Piece]) -> Option<String> {
        let lettered = Self::letters(kinds).into_iter().zip(kinds);
        let lettered = lettered.filter(|(letter, _)| !"KQRBNPO".contains(*letter));
        let entries: Vec<String> =
            lettered.map(|(letter, kind)| format!("{letter}: {kind}")).collect();
        (!entries.is_empty()).then(|| entries.join("; "))
    }

    /// `given` is in order.
    pub fn add(&mut self, letter: char, indices: &[usize], given: &[usize]) {
        let man =
            |&index: &usize| Man { index, letter, is_given: given.binary_search(&index).is_ok() };
        self.men.extend(indices.iter().map(man));
    }

    pub fn fits_text(board: &Board) -> bool {
        let [width, height, levels] = board.sides();
        !board.is_graph() && (width + 1) * levels <= WIDEST_TEXT + 1 && height <= TALLEST_TEXT
    }

    /// The signs are those of `--shape`, and `o` for a cell that is left free. A large board gives nothing.
    pub fn text(&self) -> String {
        let board = &self.board;
        let [width, height, levels] = self.board.sides();
        if !Self::fits_text(board) || *board == Board::empty() {
            return String::new();
        }
        let ground = |index| match board.ground(index) {
            Ground::Open => ".".to_owned(),
            Ground::Reserved => "*".into(),
            Ground::Hole => "#".into(),
        };
        let mut signs: Vec<String> = (0..board.area()).map(ground).collect();
        self.free.iter().for_each(|&index| signs[index] = "o".into());
        self.labels.iter().for_each(|(index, label)| signs[*index].clone_from(label));
        self.men.iter().for_each(|man| signs[man.index] = man.letter.into());
        let letters: Vec<String> = (0..width as u32).map(Cell::letters).collect();
        let pitch = 1 + signs.iter().chain(&letters).map(|s| s.chars().count()).max().unwrap_or(1);
        let margin = height.to_string().len();
        let line = |start: String, sign: &dyn Fn(usize, usize) -> String| {
            let level = |level| (0..width).map(|c| format!("{:>pitch$}", sign(c, level))).collect();
            format!(
                "{start:>margin$}{}\n",
                (0..levels).map(level).collect::<Vec<String>>().join("  ")
            )
        };
        let rows = (0..height).rev().map(|row| {
            line((row + 1).to_string(), &|column, level| {
                signs[board.at([column, row, level])].clone()
            })
        });
        rows.collect::<String>() + &line(String::new(), &|column, _| letters[column].clone())
    }
}
