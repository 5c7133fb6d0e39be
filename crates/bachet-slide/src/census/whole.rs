//! Every position of a small tray at one distance, for scrambles. Seeds depend on their order,
//! which is that of the table of a pattern that holds all the tiles.

use bachet_core::pages::Pages;
use bachet_core::{Job, Random, Stop};

use crate::tables::grid::{Cells, Grid, each};
use crate::tables::orders::{MOST_TILES, Orders};
use crate::tables::pattern::Numbering;
use crate::tables::sweep::Sweep;
use crate::{Position, Puzzle};

pub(crate) fn fits(puzzle: &Puzzle, job: &Job) -> bool {
    let tiles = puzzle.size().cells() - 1;
    (1..=MOST_TILES).contains(&tiles) && {
        // A row for each shift, and for each cell a row in each of at most three bitsets.
        let rows = Orders::shifts(&Grid::new(&puzzle.tray), tiles).len() + 3 * (tiles + 1);
        (4 * Orders::words_for(tiles) * (rows + 3 * job.threads().min(tiles))) as u64
            <= job.memory()
    }
}

fn with_sweep<T>(
    puzzle: &Puzzle,
    job: &Job,
    work: impl FnOnce(&mut Sweep<'_>) -> Result<T, Stop>,
) -> Result<(T, Numbering), Stop> {
    let grid = Grid::new(&puzzle.tray);
    let blank = puzzle.goal.blank();
    let numbering = Numbering::new(&grid, grid.cells() - 1, puzzle.metric, job)?;
    let Numbering { cohorts, orders } = &numbering;
    let graph = cohorts.graph(&grid);
    let start = cohorts.of(grid.all ^ 1 << blank, blank);
    let done = work(&mut Sweep::new(cohorts, orders, &graph, start)?)?;
    Ok((done, numbering))
}

/// Every position at one distance, as a bitset.
pub(crate) struct Level {
    goal: Position,
    numbering: Numbering,
    sets: Vec<(Cells, Cells)>,
    plane: Pages,
    /// The positions before each run of [`RUN`] words, and then all of them.
    before: Vec<usize>,
}

const RUN: usize = 1024;

impl Level {
    /// The level at `distance`, from 1 up, or else the distance of the farthest positions.
    pub fn at(puzzle: &Puzzle, distance: usize, job: &Job) -> Result<Result<Self, usize>, Stop> {
        let (plane, numbering) = with_sweep(puzzle, job, |sweep| {
            let mut plane = sweep.plane()?;
            for depth in 1..=distance {
                let marked = if depth == distance { vec![&mut plane] } else { Vec::new() };
                if sweep.advance(marked, job)? == 0 {
                    return Ok(Err(depth - 1));
                }
                job.progress("listing positions", depth as u64, Some(distance as u64));
            }
            Ok(Ok(plane))
        })?;
        Ok(plane.map(|plane| {
            let mut before = vec![0];
            for run in bytemuck::cast_slice::<u8, u32>(&plane).chunks(RUN) {
                let positions: u32 = run.iter().map(|word| word.count_ones()).sum();
                before.push(before[before.len() - 1] + positions as usize);
            }
            let sets = numbering.cohorts.list(&Grid::new(&puzzle.tray));
            Self { goal: puzzle.goal.clone(), numbering, sets, plane, before }
        }))
    }

    pub fn count(&self) -> usize {
        self.before[self.before.len() - 1]
    }

    pub fn draw(&self, random: &mut Random) -> Position {
        let chosen = random.below(self.count());
        let run = self.before.partition_point(|&before| before <= chosen) - 1;
        let words = bytemuck::cast_slice::<u8, u32>(&self.plane).iter().enumerate().skip(run * RUN);
        let mut marks = words.flat_map(|(index, &word)| each(word).map(move |bit| (index, bit)));
        let (index, bit) = marks.nth(chosen - self.before[run]).expect("it was counted");

        let orders = &self.numbering.orders;
        let cells: Vec<usize> = each(self.sets[index / orders.words].0).collect();
        let mut tiles = vec![0; self.goal.tiles().len()];
        let in_goal_order = self.goal.tiles().iter().filter(|&&tile| tile != 0);
        for (&tile, place) in in_goal_order.zip(orders.places(index % orders.words, bit)) {
            tiles[cells[usize::from(place)]] = tile;
        }
        Position::from_valid(self.goal.size(), tiles)
    }
}
