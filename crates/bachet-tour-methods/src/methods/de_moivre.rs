//! De Moivre's method: go round the outer ring one way until it is full, stepping inside only when
//! that can't be helped, and leave the inner part to the last.
//!
//! A ring is as deep as the piece's longest step, and a large board has ring within ring. Moves that
//! strand a cell are taken back. A start in the inner part is served by working backwards, and an
//! end outside it by keeping a way out free. A *lapse* is a move the wrong way round, or to a cell
//! inside a ring that is not full. The first runs allow each ring few lapses, and later runs more.
//! Cost: linear for a run, and a bounded search.

use bachet_board::Board;
use bachet_core::{Error, Halt, Random, refuse};
use bachet_search::graph::{Labelled, NONE};
use bachet_tour::Problem;

use super::{Attempt, Task};
use crate::engine::{Guide, Search, most_runs, openers};
use crate::{Ring, Steps};

/// How many moves a run may take back.
const PATIENCE: u64 = 10_000;
/// The lapses allowed to a ring, each for so many runs. After these there is no limit.
const LAPSES: [usize; 8] = [0, 1, 2, 3, 4, 6, 9, 14];
const RUNS_EACH: u64 = 8;
/// Past this, the strict runs would be most of the work.
const MOST_STRICT_CELLS: usize = 10_000;

pub(super) fn admit(board: &Board) -> Result<(), Error> {
    if !board.is_unglued() || board.sides()[2] > 1 {
        refuse!(
            "De Moivre's method goes round the rim of a flat board, which a torus or a box lacks: \
             try Euler's"
        );
    }
    Ok(())
}

pub(super) fn run(task: &Task<'_>) -> Result<Attempt, Halt> {
    let graph = task.graph;
    let rings = Rings::new(task.problem);
    let level = |vertex: u32| rings.level(graph.label(vertex));
    let mut rim = openers(graph, task.job)?;
    rim.retain(|&vertex| level(vertex) == 0);
    rim.extend(rim.is_empty().then_some(0));
    let limits = if graph.order() <= MOST_STRICT_CELLS { &LAPSES[..] } else { &[] };
    let strict_runs = RUNS_EACH * limits.len() as u64;
    task.repeat(strict_runs + 2 * most_runs(graph.order()), |run| {
        let mut random = Random::new(0, run);
        let most_lapses = limits.get((run / RUNS_EACH) as usize).copied().unwrap_or(usize::MAX);
        let run = run.checked_sub(strict_runs).unwrap_or(run % RUNS_EACH);
        let on_rim = rim[run as usize / 2 % rim.len()];
        let (start, last) = match (task.both_ends(), task.anchor()) {
            (Some((from, to)), _) if level(from) > level(to) => (to, Some(from)),
            (Some((from, to)), _) => (from, Some(to)),
            (None, anchor) if task.problem.is_closed() => {
                let start =
                    anchor.filter(|&anchor| run < 2 && level(anchor) == 0).unwrap_or(on_rim);
                let mut homes = graph.neighbours(start).to_vec();
                random.shuffle(&mut homes);
                (start, homes.into_iter().max_by_key(|&home| level(home)))
            }
            (None, Some(end)) if level(end) == rings.count => (on_rim, Some(end)),
            (None, anchor) => (anchor.unwrap_or(on_rim), None),
        };
        let last = last.filter(|&last| last != start);
        let way = last.map_or(vec![], |last| way_out(graph, &rings, start, last, &mut random));
        let mut is_kept = vec![true; graph.order()];
        way.iter().skip(1).for_each(|&vertex| is_kept[vertex as usize] = false);
        let part = graph.induced(|vertex| is_kept[vertex as usize]);
        let cells = part.vertices().map(|vertex| graph.label(part.label(vertex) as u32)).collect();
        let mut left = rings.sizes();
        way.iter().for_each(|&vertex| left[level(vertex)] -= 1);
        let within = |vertex: u32| part.vertex(vertex as usize);
        let goal = way.first().copied().map(within);
        let is_clockwise = run % 2 == 0;
        let end_level = if last.is_none() && run < 4 { rings.count } else { rings.count - 1 };
        let end_level = if last.is_some() || rings.is_hollow() { 0 } else { end_level };
        let mut round = Round {
            rings: &rings,
            left: left.clone(),
            goal,
            cells,
            is_clockwise,
            end_level,
            random: (run >= 2).then_some(random),
            most_lapses,
            lapses: vec![0; rings.count + 1],
            trail: Vec::new(),
        };

        let mut search = Search::new(&part, None, false);
        let budget = 2 * graph.order() as u64 + PATIENCE;
        search.run(within(start), goal, &mut round, budget, task.job)?;
        let mut path: Vec<u32> = search.best.iter().map(|&step| part.label(step) as u32).collect();
        let taken_back = search.moves - path.len() as u64;
        let record = round.record(&search.best, left);
        if path.len() == part.order() {
            path.extend(way.iter().skip(1));
        }
        let depth = rings.depth;
        let way_out = graph.labels(&way);
        let steps = Steps::DeMoivre { depth, is_clockwise, rings: record, way_out, taken_back };
        Ok(task.judge(path, steps))
    })
}

/// A way that leads to `last` from as far inside as steady steps inwards can get.
fn way_out(
    graph: &Labelled,
    rings: &Rings<'_>,
    start: u32,
    last: u32,
    random: &mut Random,
) -> Vec<u32> {
    let inset = |vertex: u32| rings.inset(graph.label(vertex));
    let mut way = vec![last];
    let mut at = last;
    while rings.count > 1 && rings.level(graph.label(at)) < rings.count {
        let mut inwards = graph.neighbours(at).to_vec();
        inwards.retain(|&next| next != start && inset(next) > inset(at));
        if inwards.is_empty() {
            break;
        }
        at = inwards[random.below(inwards.len())];
        way.push(at);
    }
    way.reverse();
    way
}

struct Rings<'a> {
    board: &'a Board,
    depth: usize,
    /// The level of the inner part.
    count: usize,
}

impl<'a> Rings<'a> {
    fn new(problem: &'a Problem) -> Self {
        let board = problem.board();
        let piece = problem.piece();
        let steps = piece.leaps(1).into_iter().chain(piece.rides(1));
        let depth = steps.map(|step| step[0].unsigned_abs() as usize).max().unwrap_or(1).max(1);
        let narrow = board.sides()[0].min(board.sides()[1]);
        Self { board, depth, count: (narrow.saturating_sub(depth + 1) / (2 * depth)).max(1) }
    }

    fn is_hollow(&self) -> bool {
        self.board.sides()[..2].iter().any(|&side| side <= 2 * self.depth)
    }

    /// The distances to the bottom, right, top and left edges.
    fn margins(&self, index: usize) -> [usize; 4] {
        let [column, row, _] = self.board.point(index);
        let [width, height, _] = self.board.sides();
        [row, width - 1 - column, height - 1 - row, column]
    }

    fn inset(&self, index: usize) -> usize {
        self.margins(index).into_iter().fold(usize::MAX, usize::min)
    }

    fn level(&self, index: usize) -> usize {
        (self.inset(index) / self.depth).min(self.count)
    }

    /// How many cells are on each level.
    fn sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.count + 1];
        self.board.open().for_each(|index| sizes[self.level(index)] += 1);
        sizes
    }

    /// How far a move goes anticlockwise along the edges that are nearest to its two cells.
    fn headway(&self, from: usize, to: usize) -> i64 {
        let [before, after] = [from, to].map(|index| self.margins(index));
        let along = |edge: usize| after[(edge + 3) % 4] as i64 - before[(edge + 3) % 4] as i64;
        let nearest = |margins: [usize; 4], index| {
            let inset = self.inset(index);
            (0..4).filter(|&edge| margins[edge] == inset).map(along).sum::<i64>()
        };
        nearest(before, from) + nearest(after, to)
    }
}

/// One run's order of moves.
struct Round<'a> {
    rings: &'a Rings<'a>,
    /// The index of each vertex.
    cells: Vec<usize>,
    is_clockwise: bool,
    /// The first cell of the way out. It belongs to no level.
    goal: Option<u32>,
    /// The outermost level on which the path may end.
    end_level: usize,
    /// For ties, if they are left to chance.
    random: Option<Random>,
    most_lapses: usize,
    /// The lapses made, and the cells left, on each level.
    lapses: Vec<usize>,
    left: Vec<usize>,
    trail: Vec<Step>,
}

#[derive(Clone, Copy)]
struct Step {
    vertex: u32,
    /// The outermost level that was not full.
    ring: usize,
    is_lapse: bool,
}

impl Round<'_> {
    fn level(&self, vertex: u32) -> usize {
        self.rings.level(self.cells[vertex as usize])
    }

    fn is_against(&self, from: u32, to: u32) -> bool {
        if self.level(from) != self.level(to) || self.level(to) == self.rings.count {
            return false;
        }
        let headway = self.rings.headway(self.cells[from as usize], self.cells[to as usize]);
        headway != 0 && (headway > 0) == self.is_clockwise
    }

    fn record(&self, path: &[u32], mut left: Vec<usize>) -> Vec<Ring> {
        let sizes = self.rings.sizes().into_iter();
        let mut rings: Vec<Ring> = sizes.map(|cells| Ring { cells, ..Ring::default() }).collect();
        let mut before = NONE;
        for (number, &vertex) in (1..).zip(path).filter(|step| Some(*step.1) != self.goal) {
            let level = self.level(vertex);
            let ring = &mut rings[level];
            left[level] -= 1;
            ring.full_at = (left[level] == 0).then_some(number);
            if level > 0 && left[level - 1] > 0 {
                ring.early.push((number, self.cells[vertex as usize]));
            }
            ring.against += usize::from(before != NONE && self.is_against(before, vertex));
            before = vertex;
        }
        rings
    }
}

impl Guide for Round<'_> {
    fn rank(&mut self, from: u32, to: u32, _: usize, links: u32) -> Option<u64> {
        let level = self.level(to);
        let is_against = self.is_against(from, to);
        let chance = self.random.as_mut().map_or(0, |random| random.below(256) as u64);
        Some((level as u64) << 38 | u64::from(is_against) << 37 | u64::from(links) << 8 | chance)
    }

    fn may_end(&self, vertex: u32) -> bool {
        self.level(vertex) >= self.end_level
    }

    fn enter(&mut self, vertex: u32, _: usize) -> bool {
        if Some(vertex) == self.goal {
            return true;
        }
        let level = self.level(vertex);
        let before = self.trail.last();
        let outermost = before.map_or(0, |before| before.ring);
        let ring = (outermost..level).find(|&ring| self.left[ring] > 0).unwrap_or(level);
        let is_lapse = before.is_some_and(|b| ring < level || self.is_against(b.vertex, vertex));
        self.left[level] -= 1;
        self.lapses[ring] += usize::from(is_lapse);
        self.trail.push(Step { vertex, ring, is_lapse });
        self.lapses[ring] <= self.most_lapses
    }

    fn leave(&mut self, vertex: u32, _: usize) {
        if let Some(Step { ring, is_lapse, .. }) = self.trail.pop_if(|step| step.vertex == vertex) {
            let level = self.level(vertex);
            self.left[level] += 1;
            self.lapses[ring] -= usize::from(is_lapse);
        }
    }
}
