//! Whether a table has each position up to its limit, once.

use std::collections::HashSet;

use dashu_int::UBig;

use super::graph::Graph;
use super::search::{Game, pay};
use super::sums::{Sum, split};
use super::{clipped, list};
use crate::budget::{Budget, Spent};
use crate::envelope::Answer;
use crate::finding::{Exit, Within, fail, quoted, require};

fn too_much(_: Spent) -> Exit {
    Exit::Unchecked("the table is too much work to lay out again".into())
}

/// The texts of a game's positions whose numbers are no larger, if its positions are numbers.
fn numbered(game: &str, limit: &str, rows: usize) -> Result<Option<Vec<String>>, Exit> {
    if ["graph", "chomp", "sos", "thirty-one"].contains(&game) {
        return Ok(None);
    }
    let limits = list(limit)?;
    let least = usize::from(game == "empty-divide");
    let is_opening = game.starts_with("dynamic:")
        && limits.get(1) == Some(&(limits[0].clone().max(UBig::ONE) - 1u8));
    let mut texts = vec![String::new()];
    for limit in limits.iter().take(if is_opening { 1 } else { limits.len() }).map(clipped) {
        require!(
            texts.len().saturating_mul(limit + 1 - least) <= rows,
            "result.positions lacks some"
        );
        let longer = |head: &String, number: usize| match (is_opening, head.is_empty()) {
            (true, _) => format!("{number},{}", number.saturating_sub(1)),
            (_, true) => number.to_string(),
            _ => format!("{head},{number}"),
        };
        texts = texts
            .iter()
            .flat_map(|head| (least..=limit).map(|number| longer(head, number)))
            .collect();
    }
    Ok(Some(texts))
}

/// By the moves of either player.
fn reachable(
    sum: &Sum,
    game: usize,
    start: u32,
    budget: &mut Budget,
) -> Result<HashSet<u32>, Spent> {
    let game = &sum.games[game];
    let mut open = vec![game.canonical(start)];
    let mut reached = HashSet::from([open[0]]);
    while let Some(at) = open.pop() {
        for player in 0..1 + usize::from(game.is_partisan()) {
            let options =
                game.options(at, player, budget)?.into_iter().map(|it| game.canonical(it));
            open.extend(options.filter(|&it| reached.insert(it)));
        }
    }
    Ok(reached)
}

pub fn require_whole(answer: &Answer, rows: &[&str]) -> Result<(), Exit> {
    let budget = &mut answer.budget();
    pay(budget, rows.len(), 1).map_err(too_much)?;
    let sum = Sum::read(answer.input, false, None)?;
    let limit = match (answer.input.optional::<&str>("limit")?.unwrap_or_default(), &sum.names[..])
    {
        ("", ["graph"]) => {
            let graph = Graph::read(answer.input.get("edges")?, " L", false)?;
            let nodes =
                rows.iter().map(|row| graph.read(row)).collect::<Result<HashSet<_>, _>>()?;
            require!(
                nodes.len() == rows.len() && rows.len() == graph.nodes(),
                "result.positions must have each node once"
            );
            return Ok(());
        }
        ("", ["thirty-one"]) => "none",
        (limit, _) => limit,
    };
    let Some(largest) = sum.read(limit).within("input.limit")? else { return Err(too_much(Spent)) };
    let texts: Vec<&str> = split(limit, '+').collect();
    // For each part: its positions, and whether they are known by their canonical forms.
    let mut due: Vec<(HashSet<u32>, bool)> = Vec::new();
    for &(game, part) in &largest.parts {
        due.push(match numbered(sum.names[game], texts[game], rows.len())? {
            Some(texts) => {
                let parts = texts.iter().filter_map(|text| sum.games[game].read(text).transpose());
                (parts.collect::<Result<_, _>>()?, false)
            }
            None => (reachable(&sum, game, part, budget).map_err(too_much)?, true),
        });
    }
    let mut met = HashSet::new();
    for row in rows {
        let Some(at) = sum.read(row)? else { return Err(too_much(Spent)) };
        let known =
            |(&(game, part), (due, is_canonical)): (&(usize, u32), &(HashSet<u32>, bool))| {
                Some(if *is_canonical { sum.games[game].canonical(part) } else { part })
                    .filter(|it| due.contains(it))
            };
        let games = |at: &[(usize, u32)]| at.iter().map(|part| part.0).collect::<Vec<_>>();
        match at.parts.iter().zip(&due).map(known).collect::<Option<Vec<u32>>>() {
            Some(parts) if games(&at.parts) == games(&largest.parts) => {
                require!(met.insert(parts), "result.positions has {} twice", quoted(row));
            }
            _ => fail!("{} is not within the limit", quoted(row)),
        }
    }
    require!(
        met.len() == due.iter().map(|it| it.0.len()).fold(1, usize::saturating_mul),
        "result.positions lacks some"
    );
    Ok(())
}
