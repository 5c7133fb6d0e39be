//! `slide estimate`: a heuristic's value, worked out for this one position and without tables.

use std::collections::BTreeSet;

use super::board::Board;
use super::moves::Metric;
use super::puzzle::Puzzle;
use super::{check, deepening, relaxed, solvability};
use crate::budget::{Budget, Spent};
use crate::envelope::{Answer, Status};
use crate::fields::Fields;
use crate::finding::{Exit, Finding, Within, fail, quoted, require};

/// For each partition, the tiles of each pattern.
type Partitions = Vec<Vec<BTreeSet<u64>>>;

pub fn examine(answer: &Answer) -> Result<Finding, Exit> {
    let puzzle = Puzzle::read(answer.input)?;
    let board = puzzle.position(answer.input)?;
    let heuristic = answer.input.optional("heuristic")?.unwrap_or("manhattan");
    match answer.status {
        Status::Proved => {}
        Status::Impossible => return check::impossible(answer.result, &puzzle, &board),
        _ => return answer.without_evidence(),
    }
    require!(solvability::is_solvable(&board), "the position cannot reach the goal");
    answer.expect_value(&answer.result.get::<u64>("estimate")?.to_string())?;
    let budget = &mut answer.budget();
    let holds = match heuristic.strip_prefix("tables:") {
        Some(name) => patterns(answer.result, name, &puzzle, &board, budget)?,
        None => axes(answer.result, heuristic, puzzle.metric, &board, budget)?,
    };
    Ok(match holds {
        Ok(method) => Finding::checked(format!("{method} gives the same estimate")),
        Err(Spent) => {
            Finding::partly("the terms make up the estimate, but were not all found again")
        }
    })
}

fn axes(
    result: Fields,
    heuristic: &str,
    metric: Metric,
    board: &Board,
    budget: &mut Budget,
) -> Result<Result<&'static str, Spent>, Exit> {
    let stated: Vec<u64> = result.get("axes")?;
    let due = if board.tray().size.sides[2] > 1 { 3 } else { 2 };
    require!(stated.len() == due, "result.axes has length {}, not {due}", stated.len());
    let conflicts = match (heuristic, metric) {
        ("manhattan" | "walking-distance", _) => 0,
        ("linear-conflict", Metric::Single) => leavers(board),
        _ => fail!("input.heuristic is {}, which is none in this metric", quoted(heuristic)),
    };
    if heuristic == "linear-conflict" || result.has("conflicts") {
        result.expect("conflicts", conflicts)?;
    }
    let sum = stated.iter().fold(2 * conflicts, |sum, &moves| sum.saturating_add(moves));
    let alternating = stated.iter().map(|moves| moves.saturating_mul(2).saturating_sub(1));
    result.expect(
        "estimate",
        if metric == Metric::Multi { alternating.fold(sum, u64::max) } else { sum },
    )?;

    let is_walking = heuristic == "walking-distance";
    for (axis, &moves) in stated.iter().enumerate() {
        let found = match is_walking {
            true => relaxed::walking(board, axis, metric, budget),
            false => Ok(deepening::moves_by_axis(board, metric)[axis]),
        };
        let Ok(found) = found else { return Ok(Err(Spent)) };
        require!(found == moves, "result.axes[{axis}] is {moves}, but should be {found}");
    }
    Ok(Ok(if is_walking { "a search along each axis" } else { "a sum over the tiles" }))
}

/// The fewest tiles that must leave their own lines for the rest to be in order. In a box one step
/// aside can settle two lines, so only those along the last of the longest sides count.
fn leavers(board: &Board) -> u64 {
    let tray = board.tray();
    let sides = tray.size.sides;
    let longest = (0..3).rev().find(|&axis| sides.iter().all(|&side| side <= sides[axis]));
    let axes = if sides[2] == 1 { vec![0, 1] } else { longest.into_iter().collect() };
    let mut leavers = 0;
    for axis in axes {
        let stride: usize = sides[..axis].iter().map(|&side| side as usize).product();
        for first in (0..tray.cells()).filter(|&cell| tray.coordinate(cell, axis) == 0) {
            // The least last home of a rising run of each length.
            let mut ends = BTreeSet::new();
            for cell in (first..).step_by(stride).take(sides[axis] as usize) {
                let home = board.homes()[cell] as usize;
                let gaps = tray.gaps(cell, home);
                if cell != board.blank() && gaps.iter().sum::<u64>() == gaps[axis] {
                    if let Some(&higher) = ends.range(home..).next() {
                        ends.remove(&higher);
                        leavers += 1;
                    }
                    ends.insert(home);
                }
            }
        }
    }
    leavers
}

fn patterns(
    result: Fields,
    name: &str,
    puzzle: &Puzzle,
    board: &Board,
    budget: &mut Budget,
) -> Result<Result<&'static str, Spent>, Exit> {
    let mut partitions = Partitions::new();
    let mut distances = Vec::new();
    let mut greatest = 0;
    for patterns in result.get::<Vec<Vec<Fields>>>("partitions")? {
        let mut partition: Vec<BTreeSet<u64>> = Vec::new();
        let mut used = BTreeSet::new();
        let mut sum = 0u64;
        for pattern in patterns {
            let tiles: Vec<u64> = pattern.get("tiles").within("result.partitions")?;
            let distance: u64 = pattern.get("distance").within("result.partitions")?;
            let homes: Option<Vec<usize>> =
                tiles.iter().map(|&tile| puzzle.home_of(tile)).collect();
            let Some(homes) = homes else {
                fail!("result.partitions names a tile that the tray lacks")
            };
            require!(tiles.iter().all(|&tile| used.insert(tile)), "a partition has a tile twice");
            sum = sum.saturating_add(distance);
            partition.push(tiles.into_iter().collect());
            distances.push((homes, distance));
        }
        require!(
            puzzle.metric == Metric::Single || partition.len() == 1,
            "pushes of patterns don't add up"
        );
        greatest = greatest.max(sum);
        partitions.push(partition);
    }
    require!(
        is_as_named(&partitions, name, puzzle.metric),
        "result.partitions are not those of input.heuristic"
    );
    result.expect("estimate", greatest)?;
    for (homes, distance) in distances {
        let Ok(found) = relaxed::pattern(board, &homes, puzzle.metric, budget) else {
            return Ok(Err(Spent));
        };
        require!(
            found == distance,
            "a pattern is said to need {distance} moves, but needs {found}"
        );
    }
    Ok(Ok("a search for each pattern"))
}

/// A name gives the patterns' tiles, or only their sizes. With pushes, each pattern stands alone.
fn is_as_named(partitions: &Partitions, name: &str, metric: Metric) -> bool {
    let stated = || partitions.iter().flatten();
    if name.contains([',', '/']) {
        let pattern = |text: &str| text.split(',').map(|tile| tile.parse().unwrap_or(0)).collect();
        let named: Partitions =
            name.split('+').map(|text| text.split('/').map(pattern).collect()).collect();
        return match metric {
            Metric::Single => named == *partitions,
            Metric::Multi => named.iter().flatten().collect::<BTreeSet<_>>() == stated().collect(),
        };
    }
    let sizes = name.split('x').next().unwrap_or_default().split('-');
    let mut sizes: Vec<usize> = sizes.map(|size| size.parse().unwrap_or(0)).collect();
    sizes.sort_unstable();
    let has_the_sizes = |partition: &Vec<BTreeSet<u64>>| {
        let mut own: Vec<usize> = partition.iter().map(BTreeSet::len).collect();
        own.sort_unstable();
        own == sizes
    };
    !partitions.is_empty()
        && match metric {
            Metric::Single => partitions.iter().all(has_the_sizes),
            Metric::Multi => stated().all(|pattern| sizes.contains(&pattern.len())),
        }
}
