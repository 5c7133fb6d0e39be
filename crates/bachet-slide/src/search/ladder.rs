//! Chooses tables to suit the job: start on small ones, and move up when the nodes spent so far
//! would have paid for a good part of better ones. So an easy position never waits for a big table,
//! and a hard one, or a long file, wastes little before it gets one.

use std::sync::{Arc, Mutex, PoisonError};

use bachet_core::{Job, Stop};

use super::automaton::{Automaton, UNDOING};
use super::direct;
use super::plan::{Plan, Tables};
use super::recipe::Recipe;
use crate::size::SMALL_TRAY;
use crate::tables::cohorts::binomial;
use crate::tables::grid::Grid;
use crate::tables::orders::{MOST_SEARCHED_TILES, Orders};
use crate::tray::Tray;
use crate::{Metric, Puzzle};

/// Tables are opened once the search has cost this fraction of that. They outlast the search, in
/// the cache, and so are worth having early.
const EAGERNESS: u64 = 4;
/// Edges only halve the time, so the search must have cost all that they do.
const EDGE_EAGERNESS: u64 = 1;
const MOST_EDGE_BYTES: u64 = 8_000_000_000;
/// A pass of so many nanoseconds is counted before it is made.
const LONG_PASS: u64 = 400_000_000;
/// Larger tables serve longer searches, which repay the pruning of longer paths. In bytes.
const SMALL_TABLES: u64 = 1_000_000;
const LARGE_TABLES: u64 = 20_000_000;
const SHORT_PATHS: usize = 12;
const LONG_PATHS: usize = 14;
/// What a node costs, and what each view adds.
const NODE_NANOSECONDS: u64 = 20;
const VIEW_NANOSECONDS: u64 = 15;
/// A rung is planned once the search has spent a nanosecond for so many of a table's entries.
const ENTRIES_A_NANOSECOND: u64 = 400;

/// The tables that a run holds, most recently used last.
#[derive(Default)]
struct Ladders(Mutex<Vec<Kept>>);

struct Kept {
    key: (Tray, usize, Metric, Option<Recipe>),
    ladder: Arc<Mutex<Ladder>>,
}

/// Tables in use, with the automaton that suits them.
pub(super) struct Equipment {
    pub tables: Tables,
    pub automaton: Automaton,
    /// What a node costs, in nanoseconds of one core. An estimate keeps the choices repeatable.
    pub node_cost: u64,
}

struct Ladder {
    grid: Grid,
    blank: usize,
    metric: Metric,
    /// The recipes above the one in use, weakest first, each planned when it comes into view.
    above: Vec<(Recipe, Option<Plan>)>,
    /// A small tray is better served by larger patterns, and fixed tables by one course.
    may_have_edges: bool,
    held: Option<Arc<Equipment>>,
    held_bytes: u64,
    spent: u64,
    /// No better tables are due before this much is spent.
    due: u64,
}

/// The run's ladder for this puzzle, or one with the single rung `fixed`.
pub(super) fn of(puzzle: &Puzzle, fixed: Option<&Recipe>, job: &Job) -> Shared {
    const MOST_LADDERS: usize = 32;
    let key = (puzzle.tray.clone(), puzzle.goal.blank(), puzzle.metric, fixed.cloned());
    let ladders = job.kept::<Ladders>();
    let mut ladders = ladders.0.lock().unwrap_or_else(PoisonError::into_inner);
    let kept = match ladders.iter().position(|kept| kept.key == key) {
        Some(index) => ladders.remove(index),
        None => Kept { key, ladder: Arc::new(Mutex::new(Ladder::new(puzzle, fixed))) },
    };
    // The puzzle in hand may use the whole budget, so the others keep only a sliver of it.
    let bytes = |other: &Kept| other.ladder.try_lock().map_or(0, |ladder| ladder.held_bytes);
    while ladders.len() >= MOST_LADDERS
        || ladders.iter().map(bytes).sum::<u64>() > job.memory() / 16
    {
        ladders.remove(0);
    }
    let ladder = Arc::clone(&kept.ladder);
    ladders.push(kept);
    Shared(ladder)
}

/// A ladder that the searches of one run have in common.
pub(super) struct Shared(Arc<Mutex<Ladder>>);

impl Shared {
    /// The best tables that are paid for, and how many nodes to spend before asking again. The
    /// next pass is `expected` to have so many nodes.
    pub fn equip(&self, expected: u64, job: &Job) -> Result<(Arc<Equipment>, u64), Stop> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).equip(expected, job)
    }

    pub fn charge(&self, nanoseconds: u64) {
        let mut ladder = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        ladder.spent = ladder.spent.saturating_add(nanoseconds);
    }
}

/// The most bytes of tables for one puzzle.
fn most_bytes(cells: usize) -> u64 {
    if cells <= SMALL_TRAY { 300_000_000 } else { 800_000_000 }
}

/// The placements of so many distinct tiles.
fn entries(cells: usize, tiles: usize) -> u64 {
    binomial(cells, tiles) as u64 * Orders::count_for(tiles) as u64
}

fn recipes(cells: usize, metric: Metric) -> Vec<Recipe> {
    let tiles = cells - 1;
    let least_bytes = |size: usize| {
        let blanks = if metric == Metric::Single { 1 } else { 2 * (cells - size) };
        entries(cells, size) * blanks as u64 / 8
    };
    let sizes = 3.min(tiles)..=MOST_SEARCHED_TILES.min(tiles);
    let sizes: Vec<usize> =
        sizes.filter(|&size| 2 * least_bytes(size) < most_bytes(cells)).collect();
    let mut recipes: Vec<Recipe> =
        sizes.iter().map(|&size| Recipe::greedy(tiles, size, 1)).collect();
    if cells > SMALL_TRAY {
        recipes.push(Recipe::greedy(tiles, sizes[sizes.len() - 1], 2));
    }
    recipes
}

impl Ladder {
    fn new(puzzle: &Puzzle, fixed: Option<&Recipe>) -> Self {
        let recipes = match fixed {
            Some(recipe) => vec![recipe.clone()],
            None => recipes(puzzle.size().cells(), puzzle.metric),
        };
        Self {
            grid: Grid::new(&puzzle.tray),
            blank: puzzle.goal.blank(),
            metric: puzzle.metric,
            above: recipes.into_iter().map(|recipe| (recipe, None)).collect(),
            may_have_edges: fixed.is_none()
                && puzzle.metric == Metric::Single
                && puzzle.size().cells() > SMALL_TRAY,
            held: None,
            held_bytes: 0,
            spent: 0,
            due: 0,
        }
    }

    fn equip(&mut self, expected: u64, job: &Job) -> Result<(Arc<Equipment>, u64), Stop> {
        // A pass that would break off for better tables is better begun on them.
        let foreseen = self.held.as_ref().map_or(0, |held| expected.saturating_mul(held.node_cost));
        if foreseen > LONG_PASS && self.spent.saturating_add(foreseen) >= self.due {
            self.spent = self.spent.max(self.due);
        }
        while self.spent >= self.due {
            let Some(rung) = self.choose(job) else { break };
            match self.climb(rung, job) {
                // The system gave less than the budget promised: stay below that rung.
                Err(Stop::Memory) => self.above.truncate(rung),
                climbed => climbed?,
            }
        }
        let held = self.held.clone().ok_or(Stop::Memory)?;
        let allowance = (self.due - self.spent) / held.node_cost;
        Ok((held, allowance))
    }

    /// The highest rung that is paid for. If there is none, notes when to look again.
    fn choose(&mut self, job: &Job) -> Option<usize> {
        let held = self.held.as_ref().map(|held| &held.tables);
        let mut chosen = None;
        let mut due = u64::MAX;
        for (rung, (recipe, plan)) in self.above.iter_mut().enumerate() {
            // Planning has its own cost, which a rung far out of reach has not earned.
            let planned_at = entries(self.grid.cells(), recipe.sizes[0]) / ENTRIES_A_NANOSECOND;
            if held.is_some() && self.spent < planned_at {
                due = due.min(planned_at);
                continue;
            }
            let plan = plan.get_or_insert_with(|| {
                Plan::new(&self.grid, self.blank, self.metric, recipe.clone())
            });
            if held.is_none() {
                chosen = (plan.peak_bytes() <= job.memory()).then_some(rung);
                break;
            }
            let (most, eagerness) = match recipe.has_edges {
                true => (MOST_EDGE_BYTES, EDGE_EAGERNESS),
                false => (most_bytes(self.grid.cells()), EAGERNESS),
            };
            if plan.bytes() > most || plan.peak_bytes() + self.held_bytes > job.memory() {
                continue;
            }
            let cost = plan.cost(held, job);
            let wall_time = u128::from(cost) * 2 / job.threads() as u128;
            if self.spent < cost / eagerness {
                due = due.min(cost / eagerness);
            } else if job.time_left().is_some_and(|left| left.as_nanos() < wall_time) {
                due = due.min(2 * self.spent + 1);
            } else {
                chosen = Some(rung);
            }
        }
        self.due = if chosen.is_some() { 0 } else { due };
        chosen
    }

    fn climb(&mut self, rung: usize, job: &Job) -> Result<(), Stop> {
        let plan = self.above[rung].1.as_ref().expect("a chosen rung is planned");
        let tables = plan.open(self.held.as_ref().map(|held| &held.tables), job)?;
        let path_length = match (self.metric, plan.bytes()) {
            (Metric::Multi, _) | (_, ..SMALL_TABLES) => UNDOING,
            (_, LARGE_TABLES..) if self.grid.cells() > SMALL_TRAY => LONG_PATHS,
            _ => SHORT_PATHS,
        };
        let automaton = Automaton::new(&self.grid.tray, path_length, job)?;
        let node_cost = NODE_NANOSECONDS + VIEW_NANOSECONDS * plan.view_count() as u64;
        self.held_bytes = plan.bytes();
        let parts: usize = tables.views.iter().map(Vec::len).sum();
        let suits_edges = !tables.recipe.has_edges
            && self.held_bytes >= LARGE_TABLES
            && tables.views.len() <= direct::MOST_VIEWS
            && parts <= direct::MOST_SLOTS;
        let with_edges = suits_edges.then(|| Recipe { has_edges: true, ..tables.recipe.clone() });
        self.held = Some(Arc::new(Equipment { tables, automaton, node_cost }));
        self.above.drain(..=rung);
        self.above.retain(|(recipe, _)| !recipe.has_edges);
        if let Some(recipe) = with_edges.filter(|_| self.may_have_edges) {
            self.above.insert(0, (recipe, None));
        }
        Ok(())
    }
}
