//! `shuffle solve` and `shuffle census`: whole packs are shuffled, and searched breadth first.

use std::collections::HashMap;

use super::group;
use super::pack::{self, Pack};
use crate::breadth_first::UNREACHED;
use crate::budget::{Budget, Spent};
use crate::cards::one_of;
use crate::envelope::{Answer, Status};
use crate::finding::{Exit, Finding, fail, quoted, require};
use crate::lists::all_differ;
use crate::permutation::inverse;
use crate::states::{self, Ball, Descent, Show};

const MOST_CARDS: usize = 10_000;

/// The shuffles, and all that may be done as one move.
fn read(answer: &Answer) -> Result<(Vec<Pack>, Vec<Pack>), Exit> {
    let packs = pack::read(answer.input)?;
    require!(packs[0].len() <= MOST_CARDS, "input.cards is past the limit of {MOST_CARDS}");
    let undone = if answer.input.flag("inverses")? { undone(&packs) } else { Vec::new() };
    let turns = [packs.clone(), undone].concat();
    Ok((packs, turns))
}

fn undone(packs: &[Pack]) -> Vec<Pack> {
    packs.iter().map(|pack| inverse(pack)).collect()
}

fn moves_by(turns: &[Pack]) -> impl Fn(&[u16], Show) {
    move |cards, show| {
        let mut after = cards.to_vec();
        for turn in turns {
            after.iter_mut().zip(turn).for_each(|(card, &place)| *card = cards[place as usize]);
            show(&after);
        }
    }
}

/// The two orders, with each name as a number.
fn ends(answer: &Answer, cards: usize) -> Result<[Vec<u16>; 2], Exit> {
    let in_order: Vec<String> = (1..=cards).map(|card| card.to_string()).collect();
    let from: Vec<&str> = match answer.input.optional::<&str>("from")? {
        Some(names) => names.split(' ').collect(),
        None => in_order.iter().map(String::as_str).collect(),
    };
    let to: Vec<&str> = answer.input.get::<&str>("to")?.split(' ').collect();
    let [mut one, mut other] = [from.clone(), to.clone()];
    one.sort_unstable();
    other.sort_unstable();
    require!(from.len() == cards && one == other, "input.to is no order of the pack");
    let numbers: HashMap<&str, u16> = from.iter().copied().zip(0..).collect();
    Ok([from, to].map(|names| names.iter().map(|name| numbers[name]).collect()))
}

pub fn solve(answer: &Answer) -> Result<Finding, Exit> {
    let (packs, turns) = &read(answer)?;
    let ends @ [from, to] = &ends(answer, packs[0].len())?;
    answer.require_status(&[Status::Proved, Status::Impossible, Status::Stopped])?;
    if answer.status == Status::Impossible {
        return impossible(answer, packs, turns, ends);
    }
    let mut length = None;
    if let Some(route) = answer.result.optional::<&str>("route")? {
        let mut cards = from.clone();
        for word in route.split_terminator(' ') {
            let (offset, number) =
                word.strip_prefix('-').map_or((0, word), |number| (packs.len(), number));
            let Some(turn) = turns.get(offset + one_of(number, packs.len() as u64)? as usize)
            else {
                fail!("result.route undoes a shuffle, without input.inverses");
            };
            cards = turn.iter().map(|&place| cards[place as usize]).collect();
        }
        require!(cards == *to, "result.route does not lead to input.to");
        length = Some(route.split_terminator(' ').count() as u64);
    }
    if answer.status == Status::Proved {
        answer.expect_value(&length.unwrap_or(0).to_string())?;
    }
    states::judge_fewest(answer, length, |bound| {
        let by_meeting = |budget: &mut Budget| has_route_within(turns, ends, bound, budget);
        let by_gaps = |budget: &mut Budget| descends(turns, ends, bound, budget);
        answer.budget().in_turns(&[&by_meeting, &by_gaps])
    })
}

fn has_route_within(
    turns: &[Pack],
    [from, to]: &[Vec<u16>; 2],
    below: u64,
    budget: &mut Budget,
) -> Result<bool, Spent> {
    let back = undone(turns);
    Ok(states::meet([&moves_by(turns), &moves_by(&back)], [from, to], below, false, budget)?
        .is_some())
}

/// Counts the cards that lie on one which is not their neighbour at the end, the table being one.
/// No shuffle mends more of those than it makes in a pack that is in order.
fn descends(
    turns: &[Pack],
    [from, to]: &[Vec<u16>; 2],
    below: u64,
    budget: &mut Budget,
) -> Result<bool, Spent> {
    if !all_differ(&Vec::from_iter(to.iter().map(|&card| u64::from(card)))) {
        return Err(Spent);
    }
    let gaps = |places: &mut dyn Iterator<Item = u64>| {
        let mut above = None;
        let is_gap = |&place: &u64| {
            above.replace(place).is_some_and(|above: u64| above.abs_diff(place) != 1)
        };
        places.chain([to.len() as u64]).filter(is_gap).count() as u64
    };
    let most_mended =
        turns.iter().map(|turn| gaps(&mut turn.iter().copied())).max().unwrap_or(0).max(1);
    let homes = inverse(&Vec::from_iter(to.iter().map(|&card| u64::from(card))));
    let estimate = &|cards: &[u16]| {
        gaps(&mut cards.iter().map(|&card| homes[usize::from(card)])).div_ceil(most_mended)
    };
    Descent { moves: &moves_by(turns), goal: to, estimate }.finds_any(from, &[], below, budget)
}

fn impossible(
    answer: &Answer,
    packs: &[Pack],
    turns: &[Pack],
    ends: &[Vec<u16>; 2],
) -> Result<Finding, Exit> {
    let mut budget = answer.budget();
    match answer.result.get("reason")? {
        "orbit" => {
            let place =
                one_of(&answer.result.get::<u64>("place")?.to_string(), packs[0].len() as u64)?;
            let distances = pack::distances(packs, place as usize);
            let [before, after] = ends.each_ref().map(|cards| {
                let in_orbit = cards.iter().zip(&distances).filter(|it| *it.1 != UNREACHED);
                let mut held: Vec<u16> = in_orbit.map(|it| *it.0).collect();
                held.sort_unstable();
                held
            });
            require!(
                before != after,
                "the orbit of result.place holds the same cards at both ends"
            );
            Ok(Finding::checked("an orbit of the places would have to hold other cards"))
        }
        "group" => {
            let order: Pack = ends[1].iter().map(|&card| card.into()).collect();
            require!(all_differ(&order), "the group does not decide where cards are alike");
            let members = group::members(packs, &mut budget)?;
            let is_member = members == group::members(&[packs, &[order]].concat(), &mut budget)?;
            require!(!is_member, "the status is impossible, but the order is in the group");
            Ok(Finding::checked("with the order as one more shuffle, the group is larger"))
        }
        "exhausted" => states::judge_none(has_route_within(turns, ends, u64::MAX, &mut budget)),
        other => fail!("shuffle solve has no reason {}", quoted(other)),
    }
}

pub fn census(answer: &Answer) -> Result<Finding, Exit> {
    let (packs, turns) = &read(answer)?;
    answer.require_status(&[Status::Proved, Status::Stopped])?;
    let cards = packs[0].len();
    let order = |text: &str| {
        text.split(' ').map(|card| one_of(card, cards as u64).map(|card| card as u16)).collect()
    };
    let farthest = answer.result.get::<Vec<&str>>("farthest")?.into_iter().map(order);
    let farthest = farthest.collect::<Result<Vec<Vec<u16>>, Exit>>()?;
    let members = group::members(packs, &mut answer.budget().for_cheap_test()).ok();
    let in_order = Vec::from_iter(0..cards as u16);
    states::judge_census(answer, Ball::round(&moves_by(turns), &in_order), &farthest, members)
}
