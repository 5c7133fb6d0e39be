//! Deepening on pattern tables, for trays of up to 32 cells.

use std::sync::Arc;

use bachet_core::{Stop, permutation};

use super::additive::{Additive, Node};
use super::automaton::{Automaton, UNDOING};
use super::batches::walk;
use super::direct::{self, Direct};
use super::heuristic::{Heuristic, Kind};
use super::ladder;
use super::pass::{Deepening, Pass};
use super::plan::{MOST_SLOTS, MOST_VIEWS};
use super::pushes::Pushes;
use super::recipe::Recipe;
use crate::{Metric, Position, Puzzle};

enum Kernel<'a> {
    Pushes(Pushes<'a>),
    Additive(Box<Additive<'a>>),
    /// It is made for each pass, since those on edges are long.
    Direct,
}

/// Searches on the tables that suit the job, or on the `fixed` ones.
pub(super) fn run(
    puzzle: &Puzzle,
    position: &Position,
    fixed: Option<&Recipe>,
    search: &mut Deepening<'_>,
) -> Result<(), Stop> {
    let job = search.job;
    let ladder = ladder::of(puzzle, fixed, search.job);
    let homes = position.homes(&puzzle.goal);
    let blank = position.blank();
    // Paths of equal length and effect are different solutions, so none may be pruned from `all`.
    let gentle = search.all.then(|| Automaton::new(&puzzle.tray, UNDOING, job)).transpose()?;
    let (mut equipment, mut allowance) = ladder.equip(0, job)?;
    while !search.is_done() {
        let held = Arc::clone(&equipment);
        let (slots, sums) = held.tables.look_up(&permutation::inverse(&homes), blank);
        search.estimate = Some(Heuristic(Kind::Tables(held.tables.recipe.clone())));
        search.bound = sums.iter().copied().fold(search.bound, usize::max);
        let automaton = gentle.as_ref().unwrap_or(&held.automaton);
        let kernel = match puzzle.metric {
            Metric::Multi => Kernel::Pushes(Pushes::new(&held.tables)),
            Metric::Single if held.tables.recipe.has_edges => Kernel::Direct,
            Metric::Single => Kernel::Additive(Box::new(Additive::new(&held.tables, automaton))),
        };
        let walk_once = |pass: &Pass<'_>| {
            macro_rules! additive {
                ($space:expr, $slots:expr) => {
                    walk(
                        &**$space,
                        Node::<$slots>::root(&homes, blank, &slots, &sums, pass.bound),
                        pass,
                    )
                };
            }
            macro_rules! direct {
                ($slots:expr) => {{
                    let root =
                        Direct::<$slots>::root(&held.tables, &homes, blank, &sums, pass.bound);
                    walk(&Direct::<$slots>::new(&held.tables, automaton), root, pass)
                }};
            }
            // A node is copied for each child, so it has no more slots than it needs.
            match (&kernel, slots.len()) {
                (Kernel::Pushes(space), ..=4) => {
                    walk(space, Pushes::root::<4>(blank, &slots), pass)
                }
                (Kernel::Pushes(space), _) => {
                    walk(space, Pushes::root::<MOST_VIEWS>(blank, &slots), pass)
                }
                (Kernel::Direct, ..=8) => direct!(8),
                (Kernel::Direct, _) => direct!({ direct::MOST_SLOTS }),
                (Kernel::Additive(space), ..=8) => additive!(space, 8),
                (Kernel::Additive(space), 9..=16) => additive!(space, 16),
                (Kernel::Additive(space), 17..=32) => additive!(space, 32),
                (Kernel::Additive(space), _) => additive!(space, MOST_SLOTS),
            }
        };
        while Arc::ptr_eq(&held, &equipment) && !search.is_done() {
            let nodes = search.pass(allowance, walk_once)?;
            ladder.charge(nodes.saturating_mul(held.node_cost));
            if !search.is_done() {
                let expected = search.expected_nodes().unwrap_or(0);
                (equipment, allowance) = ladder.equip(expected, job)?;
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use bachet_core::simd::Simd;
    use bachet_core::{Job, Run};

    use super::*;
    use crate::{Draws, Scramble, Wanted};

    #[test]
    fn edges_make_the_same_nodes_as_tables_on_every_path() {
        let barred = Puzzle::new("3x4".parse().unwrap()).with_wall(5, 6).unwrap();
        let [square, wide] = ["3x3", "5x2"].map(|size| Puzzle::new(size.parse().unwrap()));
        for (puzzle, name) in [(square, "3-3-2x2"), (wide, "5-4"), (barred, "4-4-3")] {
            for (seed, simd) in (0..).zip(Simd::available()) {
                let job = Job::start(&Run::new().without_cache().with_threads(1)).with_simd(simd);
                let drawn = Draws::new(&puzzle, Wanted::Solvable, seed, 0).unwrap().draw(&job);
                let Scramble::Drawn(start) = drawn else { panic!("{drawn:?}") };
                let [plain, direct] = [false, true].map(|has_edges| {
                    let recipe = Recipe { has_edges, ..Recipe::read(name).unwrap() };
                    let mut search = Deepening::new(&job, Metric::Single, 0);
                    run(&puzzle, &start, Some(&recipe), &mut search).unwrap();
                    (search.passes, search.solutions.listed, search.spare)
                });
                assert_eq!(plain, direct, "{start}");
            }
        }
    }
}
