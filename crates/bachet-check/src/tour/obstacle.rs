//! Replays the reasons why there is no tour.
//!
//! A closed tour without both its ends pinned is a *loop*, and counts as having no ends. Any other
//! tour has two, each fixed by a pin or free.

use super::count::Question;
use super::graph::Graph;
use super::network::Tours;
use super::puzzle::{Pin, Puzzle};
use super::{rotations, special};
use crate::board::{self, Cell};
use crate::breadth_first::UNREACHED;
use crate::budget::Budget;
use crate::envelope::Answer;
use crate::finding::{Exit, Finding, fail, quoted, require};
use crate::recount::judge_none;

pub fn examine(answer: &Answer, puzzle: &Puzzle) -> Result<Finding, Exit> {
    require!(!has_tour_by_theorem(puzzle), "there is a tour, as on every such rectangle");
    let graph = Graph::new(puzzle, &mut Budget::for_replay(puzzle.cells))?;
    let result = answer.result;
    let board = &puzzle.board;
    let cells = board.open_cells_named(&result.list("cells")?)?;
    let pins = puzzle.pins_named(&result.list("numbers")?)?;
    require!(pins.iter().all(|pin| puzzle.pins.contains(pin)), "result.numbers were not given");
    let reason: &str = result.get("reason")?;
    let ends = Ends::of(puzzle);
    let holds = match (reason, &cells[..], &pins[..]) {
        ("too-few-cells", ..) => puzzle.closed && puzzle.cells < 3,
        ("clash", _, [one, other]) => (one.0 == other.0) != (one.1 == other.1),
        ("unreached", &[from, to], _) => graph.distances(from)[to] == UNREACHED,
        ("too-far", _, &[from, to]) => {
            let moves = (to.0 + puzzle.cells - from.0) % puzzle.cells;
            (from.0 < to.0 || puzzle.closed) && graph.distances(from.1)[to.1] as usize > moves
        }
        ("colours", ..) => colours_forbid(puzzle, &graph),
        ("dead-cells", ..) => {
            let is_dead = |&cell: &Cell| graph.near(cell).len() < 2 && !ends.fixed.contains(&cell);
            cells.len() > ends.free && cells.iter().all(is_dead) && puzzle.cells > 1
        }
        ("cut-set", [_, ..], _) => cuts(puzzle, &graph, &ends, &cells),
        ("forced", ..) => {
            let starved =
                result.optional("starved")?.map(|name| board.open_cell(name)).transpose()?;
            ends.free == 0 && puzzle.cells > 2 && forces(puzzle, &graph, &ends, &cells, starved)
        }
        ("shortage", ..) => {
            let shared = board.open_cells_named(&result.list("shared")?)?;
            board.require_different(&[&cells[..], &shared].concat())?;
            puzzle.cells > 1 && starves(puzzle, &graph, &ends, &cells, &shared)
        }
        ("schwenk", ..) => schwenk(puzzle),
        ("special", ..) if special::is_ruled_out(puzzle, &graph) => true,
        ("special" | "exhausted", ..) => {
            let directed =
                puzzle.symmetry.is_none() || puzzle.numbered || answer.input.flag("directed")?;
            return exhaust(
                Question { puzzle, graph: &graph, directed, distinct: false },
                &mut answer.budget(),
            );
        }
        _ => fail!("the reason {} is unknown, or lacks its cells or numbers", quoted(reason)),
    };
    require!(holds, "the reason {} does not hold", quoted(reason));
    Ok(Finding::checked(format!("the reason {} holds, so there is no tour", quoted(reason))))
}

struct Ends {
    fixed: Vec<Cell>,
    free: usize,
    is_loop: bool,
}

impl Ends {
    fn of(puzzle: &Puzzle) -> Self {
        let fixed: Vec<Cell> =
            [0, puzzle.cells - 1].into_iter().filter_map(|place| puzzle.pinned(place)).collect();
        match puzzle.closed && fixed.len() < 2 {
            true => Self { fixed: Vec::new(), free: 0, is_loop: true },
            false => Self { free: 2 - fixed.len(), fixed, is_loop: false },
        }
    }

    fn among(&self, cells: &[Cell]) -> usize {
        self.fixed.iter().filter(|end| cells.contains(end)).count()
    }
}

/// Whether the colours alternate, and neither can be the first.
pub fn colours_forbid(puzzle: &Puzzle, graph: &Graph) -> bool {
    let Some(colours) = graph.colours(puzzle) else { return false };
    let may_lead = |lead: usize| {
        let leading = puzzle.board.open_cells().filter(|&cell| colours[cell] == lead).count();
        let fits = |&(place, cell): &Pin| (colours[cell] + place) % 2 == lead;
        leading == puzzle.cells.div_ceil(2) && puzzle.pins.iter().all(fits)
    };
    puzzle.closed && puzzle.cells % 2 == 1 || !may_lead(0) && !may_lead(1)
}

/// Taking k cells from a path leaves k + 1 stretches at most.
fn cuts(puzzle: &Puzzle, graph: &Graph, ends: &Ends, taken: &[Cell]) -> bool {
    let mut distances = vec![UNREACHED; puzzle.board.cells()];
    taken.iter().for_each(|&cell| distances[cell] = 0);
    let mut parts = 0;
    let mut share_a_part = false;
    for cell in puzzle.board.open_cells() {
        if distances[cell] == UNREACHED {
            let unreached =
                |it: &[u32]| ends.fixed.iter().filter(|&&end| it[end] == UNREACHED).count();
            let before = unreached(&distances);
            distances = graph.spread(distances, cell);
            share_a_part |= before - unreached(&distances) == 2;
            parts += 1;
        }
    }
    parts > taken.len() + 1 - ends.among(taken) - usize::from(ends.is_loop || share_a_part)
}

/// Each of `cells` in turn must make all the moves that it still can. Two ends count as linked.
fn forces(
    puzzle: &Puzzle,
    graph: &Graph,
    ends: &Ends,
    cells: &[Cell],
    starved: Option<Cell>,
) -> bool {
    let mut links = vec![Vec::new(); puzzle.board.cells()];
    if let [one, other] = ends.fixed[..] {
        links[one].push(other);
        links[other].push(one);
    }
    let options = |links: &[Vec<Cell>], cell: Cell| -> Vec<Cell> {
        let is_option = |to: &Cell| links[*to].len() < 2 && !links[cell].contains(to);
        graph.near(cell).iter().copied().filter(is_option).collect()
    };
    for &cell in cells {
        let options = options(&links, cell);
        if links[cell].len() + options.len() != 2 {
            return false;
        }
        for to in options {
            links[cell].push(to);
            links[to].push(cell);
        }
    }
    if let Some(cell) = starved {
        return links[cell].len() + options(&links, cell).len() < 2;
    }
    let Some(&start) = cells.last() else { return false };
    let mut from = start;
    let mut at = links[start][0];
    for _ in 1..puzzle.cells {
        if at == start {
            return true;
        }
        let Some(&next) = links[at].iter().find(|&&to| to != from) else { return false };
        (from, at) = (at, next);
    }
    false
}

/// The needy cells get at most two moves from each shared one, and all their moves to others.
fn starves(puzzle: &Puzzle, graph: &Graph, ends: &Ends, needy: &[Cell], shared: &[Cell]) -> bool {
    let mut is_shared = vec![false; puzzle.board.cells()];
    shared.iter().for_each(|&cell| is_shared[cell] = true);
    let others = needy.iter().flat_map(|&cell| graph.near(cell)).filter(|&&to| !is_shared[to]);
    let supply = 2 * shared.len() + others.count();
    supply + ends.among(needy) + ends.free < 2 * needy.len() + ends.among(shared)
}

/// The shorter and the longer side, if the puzzle is a knight's on a whole rectangle.
fn knights_rectangle(puzzle: &Puzzle) -> Option<(i64, i64)> {
    let board = &puzzle.board;
    let [width, height, levels] = puzzle.board.size;
    let is_plain = levels == 1 && board.is_flat() && puzzle.cells == board.cells();
    let is_knight = board::are_alike(puzzle.piece.name, "knight");
    (is_plain && is_knight).then_some((width.min(height), width.max(height)))
}

/// Schwenk (1991): just these rectangles have no closed tour.
fn lacks_circuit((short, long): (i64, i64)) -> bool {
    matches!((short, long), (1 | 2 | 4, _) | (3, 4 | 6 | 8)) || short * long % 2 == 1
}

fn schwenk(puzzle: &Puzzle) -> bool {
    puzzle.closed && knights_rectangle(puzzle).is_some_and(lacks_circuit)
}

pub fn has_tour_by_theorem(puzzle: &Puzzle) -> bool {
    let is_special =
        puzzle.symmetric || puzzle.half_board || puzzle.magic || puzzle.symmetry.is_some();
    let Some(sides) = knights_rectangle(puzzle).filter(|_| !is_special) else { return false };
    // Cull and De Curtins (1978): sides of 5 or more have an open tour.
    let has_path = !puzzle.closed && puzzle.pins.is_empty() && sides.0 >= 5;
    // A circuit can be numbered from any cell.
    has_path || puzzle.pins.len() <= 1 && !lacks_circuit(sides)
}

fn exhaust(question: Question, budget: &mut Budget) -> Result<Finding, Exit> {
    let tours =
        Tours::of(question.puzzle, question.graph).filter(|_| question.puzzle.symmetry.is_none());
    let is_found = tours.is_some_and(|it| rotations::finds_one(&it, &mut budget.for_cheap_test()));
    require!(!is_found, "the status is impossible, but rotating a path finds a tour");
    judge_none(question.any(budget), "tour")
}
