//! Routes over a board: the fewest moves, the longest, the shortest, exchanges.
//!
//! A route *passes over* the cells on which a ride lands on its way, as well as its stops.
//! The functions give the outcome alone. The methods of [`Routes`] add the obstacle and the method.
//!
//! ```
//! use bachet::board::Board;
//! use bachet::route::{self, Rules};
//!
//! let (board, run) = (Board::new(8, 8)?, bachet::Run::new());
//! let circuit = route::fewest(&board, &"rook".parse()?, Rules::new().closed(), &run)?;
//! assert_eq!(circuit.proved().unwrap().moves(), 16);
//! # Ok::<(), bachet::Error>(())
//! ```

use std::sync::OnceLock;

use bachet_core::Job;
use bachet_route::Grid;
pub use bachet_route::{Length, LowerBound, Method, Obstacle, Rules, Solved};

use crate::board::{Board, Cell, Piece};
use crate::{Count, Error, Exact, Run, Stop};

/// Counts with a modulus or in shards, and the distances that an explanation shows.
#[doc(hidden)]
pub mod workings {
    use bachet_core::units::Tally;
    use bachet_core::{Error, Job, Run};
    pub use bachet_route::{Grid, Route as Indexed, distances};
    pub use bachet_tour_count::Counted;
    use bachet_tour_count::Course;

    use crate::board::Extent;

    /// `range` has the first and the last of the grids that are asked for with this one.
    pub fn count_self_avoiding(
        grid: &Grid,
        modulus: Option<u64>,
        range: Option<&[Grid; 2]>,
        run: &Run,
    ) -> Result<Tally<Counted>, Error> {
        let job = Job::start(run);
        let points = |grid: &Grid| {
            let [width, height, levels] = grid.points().map(|side| side as u64);
            Extent::with_levels(width, height, levels)
        };
        let extent = points(grid)?;
        let range = range.and_then(|[first, last]| Some([points(first).ok()?, points(last).ok()?]));
        let (axis, longest) = extent.strip_axis(range);
        if let Some(course) = Course::of_routes(&extent, axis)
            && let Some(tally) = course.count(&extent, longest, modulus, &job)?
        {
            return Ok(tally);
        }
        job.share().require_one_count()?;
        bachet_tour_count::self_avoiding(grid.points(), modulus, &job)
    }
}

/// How a search for a best `T` ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub enum Outcome<T, Bound = usize> {
    /// None is better.
    Proved(T),
    /// There is none.
    Impossible,
    /// A budget ran out.
    #[non_exhaustive]
    Stopped {
        /// Which budget.
        reason: Stop,
        /// The best so far.
        best: Option<T>,
        /// None is better than this.
        bound: Bound,
    },
}

impl<T, Bound> Outcome<T, Bound> {
    /// The best, if it is known to be that.
    pub fn proved(self) -> Option<T> {
        match self {
            Self::Proved(best) => Some(best),
            _ => None,
        }
    }

    fn of(solved: Solved<T, Bound>) -> Self {
        match solved.outcome {
            crate::Outcome::Proved(best) => Self::Proved(best),
            crate::Outcome::Impossible(_) => Self::Impossible,
            crate::Outcome::Stopped { reason, best, bound } => {
                Self::Stopped { reason, best, bound }
            }
            _ => unreachable!("every method of routes is complete"),
        }
    }
}

/// The moves of one piece.
#[derive(Clone)]
pub struct Route {
    #[doc(hidden)]
    pub board: Board,
    #[doc(hidden)]
    pub indexed: workings::Indexed,
    // A route may have millions of cells, so they are named only when they are asked for.
    stops: OnceLock<Vec<Cell>>,
    track: OnceLock<Vec<Cell>>,
}

impl Route {
    /// How many moves it has.
    pub fn moves(&self) -> usize {
        self.indexed.moves()
    }

    /// The start, and the end of each move.
    pub fn stops(&self) -> &[Cell] {
        self.stops.get_or_init(|| self.named(&self.indexed.stops))
    }

    /// The cells that it stops on or passes over, in order.
    pub fn track(&self) -> &[Cell] {
        self.track.get_or_init(|| self.named(&self.indexed.track(&self.board)))
    }

    /// The step in columns, rows and levels that each move makes, or repeats up to its stop.
    pub fn steps(&self) -> &[[i64; 3]] {
        &self.indexed.steps
    }

    fn named(&self, indices: &[usize]) -> Vec<Cell> {
        indices.iter().map(|&index| self.board.cell(index)).collect()
    }
}

impl PartialEq for Route {
    fn eq(&self, other: &Self) -> bool {
        self.stops() == other.stops() && self.track() == other.track()
    }
}

impl Eq for Route {}

impl std::fmt::Debug for Route {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Route").field("stops", &self.stops()).field("track", &self.track()).finish()
    }
}

/// A piece on a board, for the calls that say why.
///
/// ```
/// use bachet::route::Routes;
///
/// let (board, bishop) = ("8".parse()?, "bishop".parse()?);
/// let routes = Routes::new(&board, &bishop);
/// let solved = routes.shortest("a1".parse()?, "a2".parse()?, &bachet::Run::new())?;
/// let why = solved.outcome.obstacle().unwrap();
/// assert_eq!(why.to_string(), "the bishop keeps to one colour, and a1 and a2 differ");
/// # Ok::<(), bachet::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Routes<'a> {
    board: &'a Board,
    piece: &'a Piece,
}

impl<'a> Routes<'a> {
    /// The routes of this piece on this board.
    pub fn new(board: &'a Board, piece: &'a Piece) -> Self {
        Self { board, piece }
    }

    /// As [`fewest`].
    pub fn fewest(self, rules: Rules, run: &Run) -> Result<Solved<Route>, Error> {
        let solved = bachet_route::fewest(self.board, self.piece, rules, &Job::start(run))?;
        Ok(solved.map(|route| self.route(route)))
    }

    /// As [`longest`].
    pub fn longest(
        self,
        from: Option<Cell>,
        moves: impl Into<Option<usize>>,
        run: &Run,
    ) -> Result<Solved<(Route, Length), Option<Length>>, Error> {
        let solved =
            bachet_route::longest(self.board, self.piece, from, moves.into(), &Job::start(run))?;
        Ok(solved.map(|(route, length)| (self.route(route), length)))
    }

    /// As [`shortest`].
    pub fn shortest(self, from: Cell, to: Cell, run: &Run) -> Result<Solved<Route>, Error> {
        let solved = bachet_route::shortest(self.board, self.piece, [from, to], &Job::start(run))?;
        Ok(solved.map(|route| self.route(route)))
    }

    /// As [`swap`].
    pub fn swap(
        self,
        white: &[Cell],
        black: &[Cell],
        run: &Run,
    ) -> Result<Solved<Vec<[Cell; 2]>>, Error> {
        self.rearrange([white, black], [black, white], run)
    }

    /// The fewest moves that take White's men and Black's from some cells to any others.
    pub fn rearrange(
        self,
        from: [&[Cell]; 2],
        to: [&[Cell]; 2],
        run: &Run,
    ) -> Result<Solved<Vec<[Cell; 2]>>, Error> {
        bachet_route::swap(self.board, self.piece, [from, to], &Job::start(run))
    }

    fn route(self, indexed: workings::Indexed) -> Route {
        Route { board: self.board.clone(), indexed, stops: OnceLock::new(), track: OnceLock::new() }
    }
}

/// Counts the routes along the lines of a grid, from corner to corner, that never turn back.
/// `sides` are its cells along two or three axes.
///
/// ```
/// assert_eq!(bachet::route::count(&[8, 8], &bachet::Run::new())?.proved().unwrap(), 12_870);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn count(sides: &[u64], run: &Run) -> Result<Exact<Count>, Error> {
    Exact::of(|| Grid::new(sides)?.count(None, &Job::start(run)).map(Count))
}

/// The remainder of [`count`], which takes sides of up to 10¹⁸.
///
/// ```
/// let remainder = bachet::route::count_modulo(&[8, 8], 1_000, &bachet::Run::new())?;
/// assert_eq!(remainder.or_error()?, 870);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn count_modulo(sides: &[u64], modulus: u64, run: &Run) -> Result<Exact<Count>, Error> {
    Exact::of(|| Grid::new(sides)?.count(Some(modulus), &Job::start(run)).map(Count))
}

/// As [`count`], for routes that may go any way but meet no point twice.
///
/// ```
/// let routes = bachet::route::count_self_avoiding(&[4, 4], &bachet::Run::new())?;
/// assert_eq!(routes.proved().unwrap(), 8_512);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn count_self_avoiding(sides: &[u64], run: &Run) -> Result<Exact<Count>, Error> {
    let tally = workings::count_self_avoiding(&Grid::new(sides)?, None, None, run)?;
    Exact::of(|| Ok(Count(tally.whole()?.count)))
}

/// Finds the fewest moves that pass over every cell.
pub fn fewest(
    board: &Board,
    piece: &Piece,
    rules: Rules,
    run: &Run,
) -> Result<Outcome<Route>, Error> {
    Routes::new(board, piece).fewest(rules, run).map(Outcome::of)
}

/// Finds the longest track that never meets itself, of so many moves or of any number, from a cell
/// or from any. A search that was stopped before it began has no bound.
///
/// ```
/// let (board, run) = ("8".parse()?, bachet::Run::new());
/// let found = bachet::route::longest(&board, &"queen".parse()?, Some("d1".parse()?), 5, &run)?;
/// assert_eq!(found.proved().unwrap().1.to_string(), "17 + 12√2");
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn longest(
    board: &Board,
    piece: &Piece,
    from: Option<Cell>,
    moves: impl Into<Option<usize>>,
    run: &Run,
) -> Result<Outcome<(Route, Length), Option<Length>>, Error> {
    Routes::new(board, piece).longest(from, moves, run).map(Outcome::of)
}

/// Finds the fewest moves from one cell to another.
///
/// ```
/// let (board, knight, run) = ("8".parse()?, "knight".parse()?, bachet::Run::new());
/// let found = bachet::route::shortest(&board, &knight, "a1".parse()?, "h8".parse()?, &run)?;
/// assert_eq!(found.proved().unwrap().moves(), 6);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn shortest(
    board: &Board,
    piece: &Piece,
    from: Cell,
    to: Cell,
    run: &Run,
) -> Result<Outcome<Route>, Error> {
    Routes::new(board, piece).shortest(from, to, run).map(Outcome::of)
}

/// Finds the fewest moves, in any order of colours, that exchange two sets of men. Each move is
/// the cell that a man leaves and that to which he goes.
///
/// ```
/// use bachet::board::Cell;
///
/// let (board, knight, run) = ("3".parse()?, "knight".parse()?, bachet::Run::new());
/// let (white, black) = (Cell::list("a3 c3")?, Cell::list("a1 c1")?);
/// let guarini = bachet::route::swap(&board, &knight, &white, &black, &run)?;
/// assert_eq!(guarini.proved().unwrap().len(), 16);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn swap(
    board: &Board,
    piece: &Piece,
    white: &[Cell],
    black: &[Cell],
    run: &Run,
) -> Result<Outcome<Vec<[Cell; 2]>>, Error> {
    Routes::new(board, piece).swap(white, black, run).map(Outcome::of)
}
