//! `hanoi solve` and `hanoi at`: solutions are replayed, and lengths are found again.

use dashu_int::UBig;

use super::rules::{Puzzle, Rule, Stacks};
use super::{breadth, three, tower};
use crate::budget::{Budget, Spent};
use crate::decimal::Decimal;
use crate::envelope::{Answer, Status};
use crate::finding::{Exit, Finding, Verdict, Within, require};
use crate::large;

/// Taller towers are answered by formula alone.
const MOST_SET_OUT: u64 = 64;

pub fn examine(answer: &Answer) -> Result<Finding, Exit> {
    if answer.input.flag("count")? {
        return super::count::examine(answer);
    }
    if answer.result.has("index") {
        return examine_listed(answer);
    }
    let puzzle = Puzzle::read(answer.input)?;
    answer.require_stop_reason()?;
    match (answer.status, answer.input.optional::<u64>("discs")?) {
        (Status::Stopped, _) if answer.result.has("lower_bound") => {}
        (Status::Proved | Status::Found, Some(discs)) if discs > MOST_SET_OUT => {
            return by_formula(answer, puzzle, discs);
        }
        (Status::Proved | Status::Found, _) => {
            answer.expect_value(answer.result.get::<Decimal>("length")?.text())?;
        }
        _ => return answer.without_evidence(),
    }
    solution(answer, puzzle, &puzzle.ends(answer.input)?)
}

fn by_formula(answer: &Answer, puzzle: Puzzle, discs: u64) -> Result<Finding, Exit> {
    require!(puzzle.pegs == 3 || puzzle.rule == Rule::Classic, "no formula is known for this rule");
    let length =
        tower::length(puzzle, discs, large::modulus(answer, "length"), &mut answer.budget());
    let finding = large::judge(answer, "length", length, "the formula for a tower")?;
    let least = tower::least(puzzle.pegs, discs);
    let is_backed = match answer.status {
        Status::Proved => {
            puzzle.pegs <= 4
                || tower::length(puzzle, discs, None, &mut answer.budget())
                    .is_ok_and(|n| n == least)
        }
        _ => answer.result.get::<UBig>("lower_bound")? <= least,
    };
    require!(is_backed, "no theorem gives the lower bound that is claimed");
    Ok(finding)
}

/// Judges `result.length` with its evidence, and the lower bound, which for a proof is that length.
fn solution(answer: &Answer, puzzle: Puzzle, [from, to]: &[Vec<u8>; 2]) -> Result<Finding, Exit> {
    let length: Option<UBig> = answer.result.optional("length")?;
    let bound = if answer.status == Status::Proved { "length" } else { "lower_bound" };
    let least: UBig = answer.result.get(bound)?;
    let is_bounded = length.as_ref().is_none_or(|length| least <= *length);
    require!(is_bounded, "result.lower_bound is past the length");
    let mut is_attained = length.is_none();
    let mut budget = answer.budget();
    for field in ["moves", "stages"] {
        if let Some(words) = answer.result.optional::<&str>(field)? {
            let mut stacks = Stacks::new(puzzle, from);
            let made = stacks.replay(words.split_whitespace()).within(field)?;
            require!(stacks.position() == *to, "result.{field} does not reach the goal");
            require!(Some(made) == length, "result.length differs from that of result.{field}");
            is_attained = true;
        }
    }
    let discs = super::moving(from, to);
    let is_tower = |end: &[u8]| end[..discs].iter().all(|&peg| peg == end[0]);
    let is_transfer = puzzle.rule == Rule::Classic && is_tower(from) && is_tower(to);
    let formula =
        is_transfer.then(|| tower::length(puzzle, discs as u64, None, &mut budget).ok()).flatten();
    let distance = match puzzle.pegs {
        // With four pegs, by Bousch's theorem.
        3 | 4 if formula.is_some() => formula.clone(),
        3 => three::distance(puzzle, from, to, &mut budget.for_first_method()).ok(),
        _ => None,
    };
    if let (3, None, Some(length)) = (puzzle.pegs, &distance, &length)
        && let Ok(agrees) = three::may_be_distance(puzzle, [from, to], length, &mut budget)
    {
        require!(agrees, "result.length is not that of a shortest solution");
        return Ok(Finding::partly("the length agrees with a recurrence modulo a large prime"));
    }
    is_attained |= length.is_some() && (length == formula || length == distance);
    let misplaced = from.iter().zip(to).filter(|(here, there)| here != there).count();
    let known =
        if is_transfer { tower::least(puzzle.pegs, discs as u64) } else { misplaced.into() };
    let method = match (&formula, &distance) {
        (Some(_), Some(_)) => "the formula for a tower",
        (None, Some(_)) => "a recurrence on the discs",
        _ if known >= least => "counting the moves of each disc",
        _ => "a search from both ends",
    };
    let known = match (distance, u64::try_from(&least)) {
        (Some(distance), _) => {
            require!(length.is_none_or(|length| length >= distance), "result.length is too short");
            Some(distance)
        }
        _ if known >= least => Some(known),
        (None, Ok(enough)) => {
            breadth::distance(puzzle, from, to, enough, &mut budget).ok().map(UBig::from)
        }
        (None, Err(_)) => None,
    };
    let is_least = known.as_ref().is_none_or(|known| *known >= least);
    require!(is_least, "there is a shorter solution than is claimed");
    Ok(match (is_attained, known.is_some()) {
        (true, true) => {
            Finding::checked(format!("the solution holds, and its lower bound by {method}"))
        }
        (true, false) => {
            Finding::partly("the solution holds, but its lower bound was not proved again")
        }
        (false, true) => {
            Finding::partly("the lower bound holds, but there is no solution to replay")
        }
        (false, false) => Finding::unchecked("the length was not found again"),
    })
}

fn distance(puzzle: Puzzle, from: &[u8], to: &[u8], budget: &mut Budget) -> Result<UBig, Spent> {
    match puzzle.pegs {
        3 => three::distance(puzzle, from, to, budget),
        _ => breadth::distance(puzzle, from, to, u64::MAX, budget).map(UBig::from),
    }
}

/// Whether it was established that a shortest solution reaches the position after so many moves.
fn is_on_the_way(
    puzzle: Puzzle,
    [from, position, to]: [&[u8]; 3],
    moves: &UBig,
    budget: &mut Budget,
) -> Result<bool, Exit> {
    let legs = [[from, position], [position, to], [from, to]];
    let [Ok(made), Ok(left), Ok(all)] = legs.map(|[a, b]| distance(puzzle, a, b, budget)) else {
        return Ok(false);
    };
    let is_there = made == *moves && made + left == all;
    require!(is_there, "no shortest solution is there after that many moves");
    Ok(true)
}

pub fn examine_position(answer: &Answer) -> Result<Finding, Exit> {
    answer.require_status(&[Status::Proved, Status::Found])?;
    let puzzle = Puzzle::read(answer.input)?;
    let moves: UBig = answer.input.get("moves")?;
    let ends @ [from, to] = &puzzle.ends(answer.input)?;
    let position = puzzle.position(answer.value, from.len())?;
    let finding = solution(answer, puzzle, ends)?;
    require!(moves <= answer.result.get("length")?, "input.moves is past the end of the solution");
    if let Some(words) = answer.result.optional::<&str>("moves")? {
        let mut stacks = Stacks::new(puzzle, from);
        let made =
            stacks.replay(words.split_whitespace().take((&moves).try_into().unwrap_or(0)))?;
        let is_there = made == moves && stacks.position() == position;
        require!(is_there, "result.moves leads to another position");
        return Ok(finding);
    }
    let is_placed = answer.status == Status::Proved
        && is_on_the_way(puzzle, [from, &position, to], &moves, &mut answer.budget())?;
    Ok(match finding.verdict {
        _ if is_placed => Finding::checked("the position lies that far along a shortest solution"),
        Verdict::Unchecked => finding,
        _ => Finding::partly("the solution holds, but the position was not found again"),
    })
}

fn examine_listed(answer: &Answer) -> Result<Finding, Exit> {
    if !matches!(answer.status, Status::Proved | Status::Found) {
        return answer.without_evidence();
    }
    let puzzle = Puzzle::read(answer.input)?;
    let index = answer.index()?;
    let [left, reached] = puzzle.read_move(answer.value)?;
    let [from, to] = puzzle.ends(answer.input)?;
    let Some(after) = answer.result.optional("position")? else {
        return Ok(Finding::unchecked("the line has no position, since there are many discs"));
    };
    let after = puzzle.position(after, from.len())?;
    let mut stacks = Stacks::new(puzzle, &after);
    answer.result.expect("disc", stacks.top(reached).map_or(0, |disc| disc as u64 + 1))?;
    require!(stacks.shift([reached, left], 1), "the move can't have led to result.position");
    let mut is_placed = answer.status == Status::Proved;
    let mut budget = answer.budget().for_listed_line();
    for (position, moves) in [(&stacks.position(), index - 1), (&after, index)] {
        is_placed =
            is_placed && is_on_the_way(puzzle, [&from, position, &to], &moves.into(), &mut budget)?;
    }
    Ok(match is_placed {
        true => Finding::checked(format!("it is move {index} of a shortest solution")),
        false => Finding::partly("the move is legal, but was not placed in a shortest solution"),
    })
}
