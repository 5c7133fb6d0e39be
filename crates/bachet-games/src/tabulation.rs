//! Every position of a game up to a limit, solved together.
//!
//! A game with a theory is asked about each position in turn, and the run keeps its tables between
//! them. Any other is analysed once, by the general engine.

use std::hash::{Hash, Hasher};

use bachet_core::exact::UBig;
use bachet_core::{Halt, Job, past_limit, refuse};

use crate::boxes::Boxes;
use crate::dynamic::Pile;
use crate::engine::{Game, analyse_all};
use crate::heaps::Sum;
use crate::numbers::from_to;
use crate::partisan::Heap;
use crate::sums::{Compound, Part};
use crate::wythoff::Pair;
use crate::{Outcome, Play, Player, Position, Rules, Solution};

const MOST_POSITIONS: usize = 10_000_000;
/// A position, what its best move leaves, and both as text.
const BYTES_A_ROW: usize = 700;

/// What is known of one position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Row {
    /// With the player to move, if that matters.
    pub position: Position,
    /// Its outcome and a best move.
    pub solution: Solution,
    /// In normal play, if it has one.
    pub grundy: Option<UBig>,
}

/// With a `limit` of numbers, the positions whose numbers are no larger, the last changing fastest.
/// With a board or a node, those that play can reach. A graph needs no limit.
pub fn tabulate(
    rules: &Rules,
    limit: Option<&Position>,
    player: Player,
    play: Play,
    job: &Job,
) -> Result<Vec<Row>, Halt> {
    let positions = match (limit, rules) {
        (Some(limit), _) => within(limit, job)?,
        (None, Rules::Graph(graph)) => graph.all_nodes().map(Position::Node).collect(),
        (None, Rules::ThirtyOne) => within(&rules.position("")?, job)?,
        (None, _) => refuse!("a table of {rules} needs its limit: the largest position"),
    };
    admit(positions.len(), job)?;
    let positions: Vec<_> = positions.into_iter().map(|it| it.with_player(player)).collect();
    let has_no_theory =
        |it: &Position| matches!(it, Position::Hand(_) | Position::Shape(_) | Position::Board(_));
    let mut is_analysed = positions.first().is_some_and(has_no_theory);
    for position in &positions {
        if let Position::Compound(sum) = position {
            is_analysed |= sum.is_searched_whole(play, job)?;
        }
    }
    if is_analysed {
        by_induction(positions, play, job)
    } else {
        by_theory(positions, limit, play, job)
    }
}

fn admit(positions: usize, job: &Job) -> Result<(), Halt> {
    if positions > MOST_POSITIONS {
        past_limit!("the table is past the limit of {MOST_POSITIONS} positions");
    }
    job.check()?;
    Ok(job.afford(positions * BYTES_A_ROW)?)
}

/// Each way to take one item of every list.
fn combinations<T: Clone>(lists: &[Vec<T>], job: &Job) -> Result<Vec<Vec<T>>, Halt> {
    admit(lists.iter().map(Vec::len).fold(1, usize::saturating_mul), job)?;
    Ok(lists.iter().fold(vec![Vec::new()], |heads, list| {
        let longer = |head: &Vec<T>, item: &T| [head, std::slice::from_ref(item)].concat();
        heads.iter().flat_map(|head| list.iter().map(|item| longer(head, item))).collect()
    }))
}

/// The lists of numbers from `least` up to these.
fn numbers(
    least: u8,
    limits: &[UBig],
    job: &Job,
) -> Result<impl Iterator<Item = Vec<UBig>> + use<>, Halt> {
    let lengths =
        limits.iter().map(|limit| usize::try_from(limit + 1u8 - least).unwrap_or(usize::MAX));
    admit(lengths.fold(1, usize::saturating_mul), job)?;
    let lists: Vec<Vec<UBig>> =
        limits.iter().map(|it| from_to(least.into(), it.clone()).collect()).collect();
    Ok(combinations(&lists, job)?.into_iter())
}

fn within(limit: &Position, job: &Job) -> Result<Vec<Position>, Halt> {
    let pair = |numbers: Vec<UBig>| [0, 1].map(|place| numbers[place].clone());
    let up_to = |last: &UBig| Ok::<_, Halt>(numbers(0, std::slice::from_ref(last), job)?.flatten());
    Ok(match limit {
        Position::Sum(Sum { rules, heaps }) => numbers(0, heaps, job)?
            .map(|heaps| Position::Sum(Sum { rules: rules.clone(), heaps }))
            .collect(),
        Position::Pair(Pair(heaps)) => {
            numbers(0, heaps, job)?.map(|it| Position::Pair(Pair(pair(it)))).collect()
        }
        Position::Boxes(Boxes(boxes)) => {
            numbers(1, boxes, job)?.map(|it| Position::Boxes(Boxes(pair(it)))).collect()
        }
        Position::Heap(heap) => {
            up_to(&heap.size)?.map(|size| Position::Heap(Heap { size, ..heap.clone() })).collect()
        }
        Position::Pile(pile) if pile.is_opening() => up_to(&pile.heap)?
            .map(|heap| Position::Pile(Pile::opening(&pile.factor, heap)))
            .collect(),
        Position::Pile(pile) => {
            let piles = numbers(0, &[pile.heap.clone(), pile.limit.clone()], job)?.map(pair);
            piles
                .map(|[heap, limit]| Position::Pile(Pile { heap, limit, ..pile.clone() }))
                .collect()
        }
        Position::Compound(sum) => {
            let parts = |part: &Part| -> Result<Vec<Part>, Halt> {
                let positions = within(&part.position, job)?.into_iter();
                Ok(positions.map(|position| Part { game: part.game, position }).collect())
            };
            let lists = sum.parts.iter().map(parts).collect::<Result<Vec<_>, _>>()?;
            combinations(&lists, job)?
                .into_iter()
                .map(|parts| Position::Compound(Compound { parts }))
                .collect()
        }
        Position::Hand(_) | Position::Shape(_) | Position::Board(_) | Position::Node(_) => {
            reachable(limit, job)?
        }
    })
}

/// By the moves of either player, in any order.
fn reachable(start: &Position, job: &Job) -> Result<Vec<Position>, Halt> {
    let mut seen = rustc_hash::FxHashSet::from_iter([start.key()]);
    let mut all = vec![start.clone()];
    let mut next = 0;
    while let Some(position) = all.get(next).cloned() {
        next += 1;
        for &player in position.movers() {
            for option in position.clone().with_player(player).options() {
                admit(all.len(), job)?;
                all.extend(seen.insert(option.key()).then_some(option));
            }
        }
    }
    Ok(all)
}

fn by_theory(
    positions: Vec<Position>,
    limit: Option<&Position>,
    play: Play,
    job: &Job,
) -> Result<Vec<Row>, Halt> {
    // These two would make a table of their own for each value.
    let mut values = match limit.filter(|_| play == Play::Normal) {
        Some(Position::Pair(pair)) => pair.values_within(job)?,
        Some(Position::Pile(pile)) => pile.values_within(job)?,
        _ => Vec::new(),
    };
    let total = positions.len() as u64;
    let mut rows = Vec::with_capacity(positions.len());
    // The largest comes first, so that its tables serve all the others.
    for position in positions.into_iter().rev() {
        job.check()?;
        job.progress("solving positions", rows.len() as u64, Some(total));
        let grundy = match values.pop() {
            Some(value) => Some(value.into()),
            None if play == Play::Misere || position.player().is_some() => None,
            None if position.can_reach_a_cycle(job)? => None,
            None => Some(position.grundy(play, job)?.0),
        };
        rows.push(Row { solution: position.solve(play, job)?, position, grundy });
    }
    rows.reverse();
    Ok(rows)
}

/// A position that is known by its key and its player.
struct Keyed((String, Option<Player>), Position);

impl Keyed {
    fn new(position: Position) -> Self {
        Self((position.key(), position.player()), position)
    }
}

impl PartialEq for Keyed {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for Keyed {}

impl Hash for Keyed {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

struct AnyGame;

impl Game for AnyGame {
    type Position = Keyed;

    fn moves(&self, Keyed(_, position): &Keyed) -> impl IntoIterator<Item = Keyed> {
        position.options().map(Keyed::new)
    }

    fn ends_in_a_draw(&self, Keyed(_, position): &Keyed) -> bool {
        matches!(position, Position::Board(it) if it.plain_outcome(Play::Normal) == Some(Outcome::Draw))
    }
}

fn by_induction(positions: Vec<Position>, play: Play, job: &Job) -> Result<Vec<Row>, Halt> {
    let analysis = analyse_all(&AnyGame, positions.iter().cloned().map(Keyed::new), play, job)?;
    let label =
        |position: &Position| analysis.of(&Keyed::new(position.clone())).expect("play reaches it");
    let row = |position: Position| {
        job.check()?;
        let mut own = label(&position);
        let best_move = position.options().find(|next| own.is_kept_by(label(next)));
        // As in any other answer, SOS has an outcome and no more.
        if let Position::Board(_) = position {
            (own.grundy, own.length) = (None, None);
        }
        let grundy = own.grundy.filter(|_| play == Play::Normal && position.player().is_none());
        Ok(Row { solution: own.solution(best_move), grundy: grundy.map(UBig::from), position })
    };
    positions.into_iter().map(row).collect()
}
