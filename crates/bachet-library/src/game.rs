//! Games of two players: who wins, with which move, and why.
//!
//! A named game is a [`Rules`], read from the same text as on the command line, and it is answered
//! by its theory.
//!
//! ```
//! use bachet::game::{self, Outcome, Play, Rules};
//!
//! let heaps = "nim".parse::<Rules>()?.position("3,4,5")?;
//! let solution = game::solve(&heaps, Play::Normal, &bachet::Run::new())?.proved().unwrap();
//! assert_eq!(solution.outcome, Outcome::Win);
//! assert_eq!(solution.best_move.unwrap().to_string(), "1,4,5");
//! # Ok::<(), bachet::Error>(())
//! ```
//!
//! A game of your own implements [`Game`], and [`analyse`] solves it.

use bachet_core::{Job, refuse};
pub use bachet_games::engine::{Analysis, Game, Label};
use bachet_games::heaps::Heaps;
pub use bachet_games::heaps::Period;
pub use bachet_games::misere::quotient::{Map, Presentation, Quotient, Sought};
pub use bachet_games::tabulation::Row;
pub use bachet_games::{Method, Outcome, Play, Player, Position, Rules, Solution, Want};

use crate::{Count, Error, Exact, Run};

/// The parts of each game's theory that explanations, pictures and play show.
#[doc(hidden)]
pub mod workings {
    pub use bachet_games::boxes::Boxes;
    pub use bachet_games::chomp::Shape;
    pub use bachet_games::dynamic::{Factor, Pile};
    pub use bachet_games::graph::Node;
    pub use bachet_games::heaps::{Heaps, Sum};
    pub use bachet_games::numbers::{at_most, nim_sum, number};
    pub use bachet_games::partisan::Heap;
    pub use bachet_games::sos::{Board, Letter};
    pub use bachet_games::sums::{Compound, Part};
    pub use bachet_games::thirty_one::Hand;
    pub use bachet_games::wythoff::{Pair, loss_with_gap};
}

/// Solves every position that play can reach from `start`, by backward induction.
///
/// Time and memory are linear in the positions and moves. Cycles are allowed, and give draws.
///
/// ```
/// use bachet::game::{self, Game, Outcome, Play};
///
/// /// Take a square number of counters.
/// struct Squares;
///
/// impl Game for Squares {
///     type Position = u32;
///
///     fn moves(&self, &heap: &u32) -> impl IntoIterator<Item = u32> {
///         (1..=heap.isqrt()).map(move |root| heap - root * root)
///     }
/// }
///
/// let analysis = game::analyse(&Squares, 29, Play::Normal, &bachet::Run::new())?.proved().unwrap();
/// assert_eq!(analysis.start().outcome, Outcome::Win);
/// assert_eq!(analysis.winning_moves(&29), [&20]);
/// assert_eq!(analysis.of(&20).unwrap().grundy, Some(0));
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn analyse<G: Game>(
    game: &G,
    start: G::Position,
    play: Play,
    run: &Run,
) -> Result<Exact<Analysis<G::Position>>, Error> {
    Exact::of(|| bachet_games::engine::analyse(game, start, play, &Job::start(run)))
}

/// As [`analyse`], for one or more starts.
pub fn analyse_all<G: Game>(
    game: &G,
    starts: impl IntoIterator<Item = G::Position>,
    play: Play,
    run: &Run,
) -> Result<Exact<Analysis<G::Position>>, Error> {
    Exact::of(|| bachet_games::engine::analyse_all(game, starts, play, &Job::start(run)))
}

/// Solves every position of a named game up to a limit, or every node of a graph.
///
/// Numbers run from the least up to those of the `limit`, the last changing fastest. For a board or a
/// node they are the positions that play can reach. The `player` matters only if their moves differ.
///
/// ```
/// use bachet::game::{self, Outcome, Play, Player, Rules};
///
/// let rules: Rules = "wythoff".parse()?;
/// let limit = rules.position("5,5")?;
/// let rows = game::table(&rules, Some(&limit), Player::Left, Play::Normal, &bachet::Run::new())?.or_error()?;
/// assert_eq!(rows.iter().filter(|row| row.solution.outcome == Outcome::Loss).count(), 5);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn table(
    rules: &Rules,
    limit: Option<&Position>,
    player: Player,
    play: Play,
    run: &Run,
) -> Result<Exact<Vec<Row>>, Error> {
    Exact::of(|| bachet_games::tabulation::tabulate(rules, limit, player, play, &Job::start(run)))
}

/// Seeks the misère quotient of a game of heaps, or of a sum of such games. Nim has none that is finite.
///
/// It gives up after some seconds, or at the run's timeout if that has one. The quotient is then
/// partial: it is right for all sums of the heaps that it reaches.
///
/// ```
/// let kayles = bachet::game::quotient(&"kayles".parse()?, &bachet::Run::new())?.unwrap().quotient;
/// assert!(kayles.is_whole() && kayles.order() == 40);
/// assert_eq!(kayles.presentation().relations[0], ["a2", "1"]);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn quotient(rules: &Rules, run: &Run) -> Result<Option<Sought>, Error> {
    let games = rules.games().iter().map(|game| game.heaps("a misère quotient"));
    let games: Vec<&Heaps> = games.collect::<Result<_, _>>()?;
    if games.contains(&&Heaps::Nim) {
        return Ok(None);
    }
    Exact::of(|| Quotient::seek(&games, &Job::start(run)))?.or_error().map(Some)
}

/// A misère quotient that reaches all the heaps of a position, if it has nothing else and one is found.
pub fn quotient_for(position: &Position, run: &Run) -> Result<Exact<Option<Quotient>>, Error> {
    Exact::of(|| bachet_games::misere::quotient_for(position, &Job::start(run)))
}

/// Finds the outcome and a best move.
///
/// ```
/// use bachet::game::{self, Outcome, Play, Rules};
///
/// let node = Rules::graph("a b\nb a")?.position("a")?;
/// let solution = game::solve(&node, Play::Normal, &bachet::Run::new())?;
/// assert_eq!(solution.proved().unwrap().outcome, Outcome::Draw);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn solve(position: &Position, play: Play, run: &Run) -> Result<Exact<Solution>, Error> {
    Exact::of(|| position.solve(play, &Job::start(run)))
}

/// The winning moves of a position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Wins {
    /// How many there are. With [`Want::First`], only as many as were met.
    pub count: Count,
    /// The positions that they leave, as far as those were wanted.
    pub listed: Vec<Position>,
    /// How they were found.
    pub method: Method,
}

/// Finds one winning move, or counts them, or lists them. Unlike [`solve`], it never rests on an
/// argument that names no move.
///
/// ```
/// use bachet::game::{self, Method, Play, Rules, Want};
///
/// let bar = "chomp".parse::<Rules>()?.position("5x5")?;
/// let wins = game::wins(&bar, Play::Normal, Want::First, &bachet::Run::new())?.or_error()?;
/// assert_eq!((wins.listed[0].to_string(), wins.method), ("5,1,1,1,1".into(), Method::Mirror));
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn wins(position: &Position, play: Play, want: Want, run: &Run) -> Result<Exact<Wins>, Error> {
    Exact::of(|| {
        let (moves, method) = position.wins(play, want, &Job::start(run))?;
        Ok(Wins { count: Count(moves.count), listed: moves.listed, method })
    })
}

/// Lists the positions that the winning moves leave.
///
/// ```
/// use bachet::game::{self, Play, Rules};
///
/// let bar = "chomp".parse::<Rules>()?.position("4x3")?;
/// let moves = game::winning_moves(&bar, Play::Normal, &bachet::Run::new())?.proved().unwrap();
/// assert_eq!(moves[0].to_string(), "4,2,2");
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn winning_moves(
    position: &Position,
    play: Play,
    run: &Run,
) -> Result<Exact<Vec<Position>>, Error> {
    Ok(wins(position, play, Want::All, run)?.map(|wins| wins.listed))
}

/// Counts the winning moves, which may be far too many to list.
pub fn count_winning_moves(
    position: &Position,
    play: Play,
    run: &Run,
) -> Result<Exact<Count>, Error> {
    Ok(wins(position, play, Want::Count, run)?.map(|wins| wins.count))
}

/// The Grundy value. A game with draws has none, which is an error.
///
/// The run keeps its latest table of values, so a loop over heaps costs little more than its last.
///
/// ```
/// use bachet::game::{self, Play, Rules};
///
/// let heap = "0.07".parse::<Rules>()?.position("10^18")?;
/// assert_eq!(game::grundy(&heap, Play::Normal, &bachet::Run::new())?.proved().unwrap(), 3);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn grundy(position: &Position, play: Play, run: &Run) -> Result<Exact<Count>, Error> {
    Ok(grundy_with_method(position, play, run)?.map(|(value, _)| value))
}

/// As [`grundy`], and says how the value was found.
pub fn grundy_with_method(
    position: &Position,
    play: Play,
    run: &Run,
) -> Result<Exact<(Count, Method)>, Error> {
    let found = Exact::of(|| position.grundy(play, &Job::start(run)))?;
    Ok(found.map(|(value, method)| (Count(value), method)))
}

/// The Grundy value of each of these heaps alone, from one formula or table.
///
/// ```
/// use bachet::game::{self, Play};
///
/// let values = game::values(&"kayles".parse()?, &[3, 4, 5], Play::Normal, &bachet::Run::new())?;
/// assert_eq!(values.or_error()?, [3, 1, 4]);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn values(
    rules: &Rules,
    heaps: &[u64],
    play: Play,
    run: &Run,
) -> Result<Exact<Vec<Count>>, Error> {
    let rules = rules.heaps("a table of values")?;
    if !rules.has_values(play) {
        refuse!("{rules} splits heaps, so no table gives its misère values: ask for each in turn");
    }
    let heaps: Vec<_> = heaps.iter().map(|&heap| heap.into()).collect();
    let found = Exact::of(|| rules.values(&heaps, play, &Job::start(run)))?;
    Ok(found.map(|(values, _)| values.into_iter().map(Count).collect()))
}

/// Proves the least preperiod and period, or that there is none, as in nim. Some games have no
/// known period, so give the run a timeout.
///
/// ```
/// use bachet::game::{self, Play};
///
/// let found = game::period(&"kayles".parse()?, Play::Normal, &bachet::Run::new())?;
/// let found = found.proved().flatten().unwrap();
/// assert!(found.preperiod == 71 && found.period == 12);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn period(rules: &Rules, play: Play, run: &Run) -> Result<Exact<Option<Period>>, Error> {
    Exact::of(|| rules.heaps("a period")?.period(play, &Job::start(run)))
}

/// Counts the single heaps from 1 to `last` that are wins.
///
/// ```
/// use bachet::game::{self, Play};
///
/// let wins = game::count_wins(&"0.07".parse()?, 50, Play::Normal, &bachet::Run::new())?;
/// assert_eq!(wins.proved().unwrap(), 40);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn count_wins(
    rules: &Rules,
    last: impl Into<Count>,
    play: Play,
    run: &Run,
) -> Result<Exact<Count>, Error> {
    Ok(count_wins_with_method(rules, &last.into(), play, run)?.map(|(count, _)| count))
}

/// As [`count_wins`], and says how they were counted.
pub fn count_wins_with_method(
    rules: &Rules,
    last: &Count,
    play: Play,
    run: &Run,
) -> Result<Exact<(Count, Method)>, Error> {
    let job = Job::start(run);
    let found = Exact::of(|| match rules {
        Rules::Dynamic(factor) => factor.count_wins(&last.0, play, &job),
        _ => rules.heaps("a count of winning heaps")?.count_wins(&last.0, play, &job),
    })?;
    Ok(found.map(|(count, method)| (Count(count), method)))
}
