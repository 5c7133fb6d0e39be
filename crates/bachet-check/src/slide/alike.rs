//! `slide solve` and `slide census`, where tiles are alike or are letters, or there are holes or
//! several blanks.

use std::collections::HashMap;

use dashu_int::UBig;

use super::board::Board;
use super::moves::{Metric, Moves, Notation};
use super::puzzle;
use super::tray::{Direction, Size, Tray};
use super::{shortest, solvability};
use crate::budget::{Budget, Spent};
use crate::decimal;
use crate::envelope::{Answer, Status};
use crate::fields::Fields;
use crate::finding::{Exit, Finding, Within, fail, quoted, require};
use crate::states::{self, Ball, Descent, Show};

const MOST_CELLS: usize = 1024;
const BLANK: u16 = 0;
const HOLE: u16 = 1;

fn names(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '/'])
}

/// Whether the line is of this kind, and not of tiles 1, 2, 3… and one blank.
pub fn is_meant(answer: &Answer) -> bool {
    let line = answer.line;
    let goal = line["input"]["goal"].as_str().unwrap_or_default();
    let mut tiles: Vec<Option<u32>> =
        names(goal).take(MOST_CELLS + 1).map(decimal::small).collect();
    tiles.sort_unstable();
    let is_ordinary =
        tiles.len() > MOST_CELLS || (0..).zip(&tiles).all(|(due, &tile)| tile == Some(due));
    !is_ordinary || answer.result.has("slides") || line["result"]["reason"] == "theorem"
}

struct Puzzle<'a> {
    /// With bars round each hole.
    tray: Tray,
    metric: Metric,
    notation: Notation,
    kinds: HashMap<&'a str, u16>,
    goal: Vec<u16>,
}

impl<'a> Puzzle<'a> {
    fn read(input: Fields<'a>) -> Result<Self, Exit> {
        let size = Size::parse(input.get("size")?).within("input.size")?;
        let text = input.get("goal")?;
        let fits = size.cells() <= MOST_CELLS && names(text).count() == size.cells();
        require!(
            fits && names(text).any(|name| name == "0"),
            "input.goal does not fill the tray, with a blank"
        );
        let (mut tray, metric, notation) = puzzle::rules(input, size)?;
        let mut kinds = HashMap::from([("0", BLANK), ("#", HOLE)]);
        for (cell, name) in names(text).enumerate() {
            require!(
                name == "#" || !name.is_empty() && name.chars().all(char::is_alphanumeric),
                "{} is no tile",
                quoted(name)
            );
            let next = kinds.len() as u16;
            if *kinds.entry(name).or_insert(next) == HOLE {
                tray.shut_in(cell);
            }
        }
        let mut puzzle = Self {
            tray,
            metric,
            notation,
            goal: names(text).map(|name| kinds[name]).collect(),
            kinds,
        };
        puzzle.goal = puzzle.position(text).within("input.goal")?;
        Ok(puzzle)
    }

    fn position(&self, text: &str) -> Result<Vec<u16>, Exit> {
        let width = self.tray.size.sides[0] as usize;
        let has_rows =
            !text.contains('/') || text.split('/').all(|row| row.split(' ').count() == width);
        let cells: Vec<u16> =
            names(text).map(|name| self.kinds.get(name).copied().unwrap_or(u16::MAX)).collect();
        let [mut held, mut due] = [cells.clone(), self.goal.clone()];
        held.sort_unstable();
        due.sort_unstable();
        let keeps_holes =
            cells.iter().zip(&self.goal).all(|(&one, &other)| (one == HOLE) == (other == HOLE));
        require!(
            has_rows && held == due && keeps_holes,
            "it does not have the goal's rows, tiles and holes"
        );
        Ok(cells)
    }

    /// Shows the position after each push from one side toward a blank, with the cell that it
    /// leaves.
    fn push(
        &self,
        cells: &mut [u16],
        mut blank: usize,
        side: Direction,
        show: &mut dyn FnMut(usize, &[u16]),
    ) {
        for _ in 0..self.metric.longest_push() {
            let from = self.tray.exits(blank).has(side).then(|| self.tray.beside(blank, side));
            let Some(from) = from.filter(|&from| cells[from] != BLANK) else { return };
            cells.swap(blank, from);
            show(from, cells);
            blank = from;
        }
    }

    fn moves(&self, cells: &[u16], show: Show) {
        let mut moved = cells.to_vec();
        for blank in (0..cells.len()).filter(|&cell| cells[cell] == BLANK) {
            for side in self.tray.exits(blank) {
                self.push(&mut moved, blank, side, &mut |_, after| show(after));
                moved.copy_from_slice(cells);
            }
        }
    }

    /// Requires `slides` to reach the goal, and any `moves` to be the same. Gives their number.
    fn replay(&self, start: &[u16], result: Fields) -> Result<u64, Exit> {
        let mut cells = start.to_vec();
        let mut steps = Vec::new();
        let words: Vec<&str> = result.get::<&str>("slides")?.split_terminator(' ').collect();
        for (number, word) in (1..).zip(&words) {
            let cell = |text| Some(decimal::small(text)?.checked_sub(1)? as usize);
            let ends = word.split_once('-').and_then(|(from, to)| cell(from).zip(cell(to)));
            let Some((from, to)) = ends.filter(|&(_, to)| cells.get(to) == Some(&BLANK)) else {
                fail!("move {number}, {}, fills no blank", quoted(word));
            };
            let mut made = None;
            for side in self.tray.exits(to) {
                let mut pushed = 0;
                self.push(&mut cells.clone(), to, side, &mut |left, after| {
                    pushed += 1;
                    if left == from {
                        made = Some((after.to_vec(), side, pushed));
                    }
                });
            }
            let Some((after, side, pushed)) = made else {
                fail!("move {number}, {}, can't be made", quoted(word))
            };
            cells = after;
            steps.extend(std::iter::repeat_n(side, pushed));
        }
        require!(cells == self.goal, "result.slides does not end at the goal");
        if let Some(letters) = result.optional("moves")? {
            let moves = Moves::parse(letters, self.notation).within("result.moves")?;
            require!(moves.steps().eq(steps), "result.moves differs from result.slides");
        }
        Ok(words.len() as u64)
    }

    /// The ordinary position that it is, if no two tiles are alike and there is one blank.
    fn numbered(&self, cells: &[u16]) -> Option<Board<'_>> {
        let home = |(cell, &kind): (usize, &u16)| {
            let mut homes = (0..cells.len()).filter(|&home| self.goal[home] == kind);
            if kind == HOLE {
                Some(cell as u32)
            } else {
                homes.next().filter(|_| homes.next().is_none()).map(|it| it as u32)
            }
        };
        let homes = cells.iter().enumerate().map(home).collect::<Option<Vec<u32>>>()?;
        Some(Board::new(&self.tray, homes, cells.iter().position(|&kind| kind == BLANK)?))
    }

    /// The steps that the tiles need if each axis is taken alone: there, those of a kind keep their
    /// order.
    fn steps_needed(&self, cells: &[u16], goal_lines: &[Vec<(u16, u32)>; 3]) -> u64 {
        let along = |axis: usize| {
            let pairs = self.lines(cells, axis).into_iter().zip(&goal_lines[axis]);
            pairs.map(|(tile, home)| u64::from(tile.1.abs_diff(home.1))).sum::<u64>()
        };
        (0..3).filter(|&axis| self.tray.size.sides[axis] > 1).map(along).sum()
    }

    fn lines(&self, cells: &[u16], axis: usize) -> Vec<(u16, u32)> {
        let tiles = cells.iter().enumerate().filter(|(_, kind)| **kind > HOLE);
        let mut lines: Vec<_> =
            tiles.map(|(cell, &kind)| (kind, self.tray.coordinate(cell, axis))).collect();
        lines.sort_unstable();
        lines
    }

    fn meet(
        &self,
        start: &[u16],
        below: u64,
        counts: bool,
        budget: &mut Budget,
    ) -> Result<Option<(u64, UBig)>, Spent> {
        let moves = &|cells: &[u16], show: Show| self.moves(cells, show);
        states::meet([moves, moves], [start, &self.goal], below, counts, budget)
    }

    fn has_shorter(&self, start: &[u16], below: u64, budget: &mut Budget) -> Result<bool, Spent> {
        if let Some(board) = self.numbered(start).filter(solvability::is_solvable) {
            return match shortest::reprove_bound(&board, self.metric, below, budget) {
                Ok((bound, _)) if bound < below => Err(Spent),
                proved => Ok(proved.is_err()),
            };
        }
        let goal_lines = [0, 1, 2].map(|axis| self.lines(&self.goal, axis));
        let longest =
            self.tray.size.sides.into_iter().max().unwrap_or(1).min(self.metric.longest_push());
        let descent = Descent {
            moves: &|cells, show| self.moves(cells, show),
            goal: &self.goal,
            estimate: &|cells| self.steps_needed(cells, &goal_lines).div_ceil(longest.into()),
        };
        let by_meeting =
            |budget: &mut Budget| Ok(self.meet(start, below, false, budget)?.is_some());
        budget.in_turns(&[&by_meeting, &|budget| descent.finds_any(start, &[], below, budget)])
    }
}

pub fn solve(answer: &Answer) -> Result<Finding, Exit> {
    let puzzle = Puzzle::read(answer.input)?;
    let start = &puzzle.position(answer.input.get("position")?).within("input.position")?;
    let is_fast = answer.input.flag("fast")?;
    let is_short = answer.input.optional::<f64>("shorten")?.is_some() || is_fast;
    let counts = answer.input.flag("all")?;
    let mut budget = answer.budget();
    answer.require_status(&[Status::Proved, Status::Found, Status::Impossible, Status::Stopped])?;
    if answer.status == Status::Impossible {
        return match (answer.result.get("reason")?, puzzle.numbered(start)) {
            ("theorem", Some(board)) => {
                require!(
                    !solvability::is_solvable(&board),
                    "the status is impossible, but the position is solvable"
                );
                Ok(Finding::checked(
                    "with its tiles numbered, parity or the tray's blocks forbid it",
                ))
            }
            ("exhausted", _) => states::judge_none(
                puzzle.meet(start, u64::MAX, false, &mut budget).map(|it| it.is_some()),
            ),
            (other, _) => fail!("the reason {} does not hold", quoted(other)),
        };
    }
    require!(
        answer.status != Status::Found || is_short,
        "the status is found, but a shortest solution was asked for"
    );
    let length =
        answer.result.has("slides").then(|| puzzle.replay(start, answer.result)).transpose()?;
    if counts && answer.status == Status::Proved {
        let stated = answer.count()?.big();
        let mut recounted = None;
        let finding = states::judge_fewest(answer, length, |bound| {
            recounted = puzzle.meet(start, bound + 1, true, &mut budget)?;
            Ok(recounted.as_ref().is_some_and(|it| it.0 < bound))
        })?;
        let ways = if length == Some(0) { Some(UBig::ONE) } else { recounted.map(|it| it.1) };
        require!(ways.is_none_or(|ways| ways == stated), "result.count differs from a recount");
        return Ok(finding);
    }
    if answer.status != Status::Stopped {
        answer.expect_value(&length.unwrap_or(0).to_string())?;
    }
    states::judge_fewest(answer, length, |bound| puzzle.has_shorter(start, bound, &mut budget))
}

pub fn census(answer: &Answer) -> Result<Finding, Exit> {
    let puzzle = Puzzle::read(answer.input)?;
    answer.require_status(&[Status::Proved, Status::Stopped])?;
    let farthest =
        answer.result.get::<Vec<&str>>("farthest")?.into_iter().map(|it| puzzle.position(it));
    let farthest = farthest.collect::<Result<Vec<_>, _>>().within("result.farthest")?;
    let moves = &|cells: &[u16], show: Show| puzzle.moves(cells, show);
    states::judge_census(answer, Ball::round(moves, &puzzle.goal), &farthest, None)
}
