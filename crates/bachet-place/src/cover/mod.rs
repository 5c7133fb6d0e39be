//! Covers: so many pieces, of one kind or several, that occupy or attack the most or fewest cells.
//!
//! A placement's *merit* is the cells that it covers if the most are wanted, and else those that it
//! leaves free.

mod anneal;
mod best;
mod field;
mod least;
mod most;
mod partial;

use std::sync::{Arc, OnceLock};

use bachet_board::{Piece, Symmetry};
use bachet_core::exact::UBig;
use bachet_core::{Error, Halt, Job, Stop, past_limit};
use bachet_search::tree::{Resources, Search};

use self::field::{Field, Table};
use self::least::Least;
use self::most::Most;
use self::partial::{Partial, Rules};
use crate::bits::Bits;
use crate::solver::{Solver, Visitor};
use crate::{Method, Obstacle, Placement, Problem, Scored, Solved};

/// For the cells of the board times the kinds of piece.
const MOST_ITEMS: usize = 1 << 14;

/// Tests hold each of these to brute force, with no annealing to hide its faults.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forced {
    Search,
    Sat,
}

pub struct Cover<'a> {
    problem: &'a Problem,
    army: &'a [(Piece, usize)],
    least: bool,
    forced: Option<Forced>,
    tables: OnceLock<Result<Tables, Stop>>,
}

struct Tables {
    field: Field,
    /// What each item may cover if the most is wanted, and else what it must.
    reach: Arc<Table>,
}

impl<'a> Cover<'a> {
    pub fn new(
        problem: &'a Problem,
        army: &'a [(Piece, usize)],
        least: bool,
        forced: Option<Forced>,
    ) -> Result<Self, Error> {
        let most = MOST_ITEMS / army.len();
        if problem.board.area() > most {
            let size = problem.board.size();
            past_limit!(
                "a board of {size} is past the limit of {most} cells for a cover by these pieces"
            );
        }
        Ok(Self { problem, army, least, forced, tables: OnceLock::new() })
    }

    fn tables(&self, job: &Job) -> Result<&Tables, Stop> {
        let build = || {
            let field = Field::new(self.problem, self.army, job)?;
            let reach =
                field.table(|ride, _| self.least && field.blockers & !ride.riders != 0, job)?;
            Ok(Tables { field, reach: Arc::new(reach) })
        };
        self.tables.get_or_init(build).as_ref().map_err(|&stop| stop)
    }

    /// Turns a score into a merit, and back.
    pub fn flip(&self, score: usize) -> usize {
        if self.least { self.problem.board.open().count().saturating_sub(score) } else { score }
    }

    fn pieces(&self) -> usize {
        self.army.iter().map(|&(_, number)| number).sum()
    }

    /// A bound on the merit that takes no search.
    fn ceiling(&self) -> usize {
        let board = &self.problem.board;
        let pieces = self.pieces();
        let [width, height, _] = board.sides();
        let cells = board.open().count();
        // Rooks leave free the crossings of their empty rows and columns.
        let free = |columns, rows| width.saturating_sub(columns) * height.saturating_sub(rows);
        match self.army {
            [(piece, _)] if piece.is("rook") && board.is_plain() && self.forced.is_none() => {
                let packed = (1..=width).map(|columns| free(columns, pieces.div_ceil(columns)));
                if self.least { packed.max().unwrap_or(0) } else { cells - free(pieces, pieces) }
            }
            _ if self.least => cells - pieces,
            _ => cells,
        }
    }

    /// The given pieces, and the rest on the first cells that are left.
    fn any_placement(&self) -> Placement {
        let mut placement = self.problem.fixed.clone();
        let given = Bits::of(self.problem.board.area(), placement.concat());
        let mut vacant = self.problem.board.open().filter(|&index| !given.has(index));
        for (cells, (_, number)) in placement.iter_mut().zip(self.army) {
            cells.extend(vacant.by_ref().take(number - cells.len()));
            cells.sort_unstable();
        }
        placement
    }

    /// The answer of a search that was stopped before it had its tables.
    pub fn unsearched(&self, stop: Stop) -> Solved {
        let board = &self.problem.board;
        let placement = self.any_placement();
        let occupied = Bits::of(board.area(), placement.concat());
        let mut covered = occupied.clone();
        for (cells, (piece, _)) in placement.iter().zip(self.army) {
            let attacks = |&from: &usize| board.attacks_among(piece, from, |it| occupied.has(it));
            cells.iter().flat_map(attacks).for_each(|index| covered.insert(index));
        }
        let score = covered.len();
        let bound = self.flip(self.ceiling());
        Solved::new(Scored { placement, score }, bound, Some(stop), Method::Inspection)
    }

    /// A search for the completions of `root` whose merit reaches the target.
    fn search<'t>(
        &self,
        tables: &'t Tables,
        rules: Rules<'t>,
        target: usize,
        root: Partial,
    ) -> Box<dyn Search + 't> {
        if self.least {
            Box::new(Least::search(rules, Arc::clone(&tables.reach), target, root))
        } else {
            Box::new(Most::search(rules, &tables.reach, target, root))
        }
    }

    /// The base and the number of digits of the split `first-pieces-1`.
    ///
    /// Order the pieces that are not given by kind, and then by cell. A part's digits, lowest first,
    /// are the ranks among the open cells of the first two, or the first alone above 256 cells.
    fn digits(&self) -> (u64, u32) {
        let cells = self.problem.board.open().count() as u64;
        let pieces = self.pieces() - self.problem.fixed.concat().len();
        (cells, pieces.min(if cells <= 256 { 2 } else { 1 }) as u32)
    }
}

impl Solver for Cover<'_> {
    fn best(&self, job: &Job) -> Result<Solved, Error> {
        Ok(match self.tables(job) {
            Ok(tables) => best::best(self, tables, Resources::all(job)),
            Err(stop) => self.unsearched(stop),
        })
    }

    fn count(&self, score: usize, symmetry: &Symmetry, with: Resources<'_>) -> Result<UBig, Halt> {
        let tables = self.tables(with.job)?;
        let rules = Rules::kept_by(&tables.field, symmetry);
        let root = rules.root();
        Ok(self.search(tables, rules, self.flip(score), root).count(with)?)
    }

    fn quick_bound(&self, _: &Job) -> Result<Result<usize, Obstacle>, Halt> {
        Ok(Ok(self.flip(self.ceiling())))
    }

    fn each(
        &self,
        score: usize,
        symmetry: &Symmetry,
        job: &Job,
        visit: Visitor<'_>,
    ) -> Result<(), Halt> {
        let tables = self.tables(job)?;
        let rules = Rules::kept_by(&tables.field, symmetry);
        let root = rules.root();
        let mut search = self.search(tables, rules, self.flip(score), root);
        while let Some(items) = search.next_solution(Resources::in_order(job))?
            && visit(&tables.field.placement(&items)).is_continue()
        {}
        Ok(())
    }

    fn split(&self, _: usize) -> Option<(&'static str, u64)> {
        let (base, digits) = self.digits();
        Some(("first-pieces-1", base.pow(digits)))
    }

    fn count_part(&self, score: usize, part: u64, job: &Job) -> Result<UBig, Halt> {
        let tables = self.tables(job)?;
        let (base, digits) = self.digits();
        let rules = Rules::all(&tables.field);
        let mut root = rules.root();
        for cell in (0..digits).map(|place| (part / base.pow(place) % base) as usize) {
            let first = tables.field.item(root.kinds_left().trailing_zeros() as usize, 0);
            (first..first + cell).for_each(|passed| rules.ban(&mut root, passed));
            let Some(with) = rules.with(&root, first + cell) else { return Ok(UBig::ZERO) };
            root = with;
        }
        Ok(self.search(tables, rules, self.flip(score), root).count(Resources::one_share(job))?)
    }
}
