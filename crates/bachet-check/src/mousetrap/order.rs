//! `mousetrap decks`: the decks are played, and counted again place by place.

use std::collections::VecDeque;

use dashu_int::UBig;

use super::game::{self, Game};
use crate::budget::{Budget, Spent};
use crate::envelope::{Answer, Status};
use crate::finding::{Fault, Finding, Verdict, quoted, require};
use crate::large;

const MOST_CARDS: u64 = 100_000;
const MOST_FREE: usize = 21;

pub fn examine(answer: &Answer) -> Result<Finding, Fault> {
    let (cards, more): (u64, _) = (answer.input.get("cards")?, answer.input.flag("more")?);
    require!((1..=MOST_CARDS).contains(&cards), "input.cards must be from 1 to {MOST_CARDS}");
    let (cards, mut budget) = (cards as usize, Budget::for_search());
    let order = game::cards(answer.input.get("order")?, cards)?;
    if answer.status == Status::Impossible {
        let Ok(decks) = count(cards, &order, more, &mut budget) else {
            return Ok(Finding::unchecked("there are too many cards to count the decks again"));
        };
        require!(decks == 0, "{decks} decks give that order");
        return Ok(Finding::checked("a recount finds no such deck"));
    }
    if let Some(finding) = answer.without_whole_count()? {
        return Ok(finding);
    }
    let is_listed = answer.input.flag("list")?;
    let decks = if is_listed {
        answer.index().map(|_| vec![answer.value])?
    } else {
        answer.result.list("decks")?
    };
    for &text in &decks {
        let mut game = Game::default();
        let Ok(hits) = game.play(&game::deck(text, cards)?, &mut budget) else {
            return Ok(Finding::unchecked("the decks are too long to play again"));
        };
        require!(
            if more { hits.starts_with(&order) } else { hits == order },
            "{} gives other hits",
            quoted(text)
        );
    }
    if is_listed {
        return Ok(Finding::checked("the deck gives those hits"));
    }
    let finding =
        large::judge(answer, "count", count(cards, &order, more, &mut budget).map(UBig::from))?;
    Ok(match finding.verdict {
        Verdict::Unchecked if !decks.is_empty() => {
            Finding::partly("the decks shown give those hits")
        }
        _ => finding,
    })
}

/// The decks with these hits, and with `more` perhaps others after them.
pub fn count(
    cards: usize,
    order: &[usize],
    more: bool,
    budget: &mut Budget,
) -> Result<u128, Spent> {
    // Play with the places for cards, and note each number that is called at a place in vain.
    let mut circle = VecDeque::from_iter(0..cards);
    let (mut is_hit, mut called_at) = (vec![false; cards + 1], vec![Vec::new(); cards + 1]);
    for &end in order.iter().chain((!more && order.len() < cards).then_some(&(cards + 1))) {
        budget.spend(50 * end)?;
        for call in 1..end {
            if !is_hit[call] {
                called_at[call].push(circle[0]);
            }
            circle.rotate_left(1);
        }
        if end <= cards {
            is_hit[end] = true;
            if circle.pop_front().is_some_and(|place| called_at[end].contains(&place)) {
                return Ok(0);
            }
        }
    }
    if circle.len() > MOST_FREE {
        return Err(Spent);
    }
    budget.spend((4 * circle.len()) << circle.len())?;
    let open = |card: usize| {
        (0..circle.len()).filter(|&p| !called_at[card].contains(&circle[p])).collect()
    };
    let open: Vec<Vec<usize>> = (1..=cards).filter(|&card| !is_hit[card]).map(open).collect();
    // The ways to fill each set of places with the first of the other cards.
    let mut ways = vec![0u128; 1 << open.len()];
    ways[0] = 1;
    for filled in 0..ways.len() - 1 {
        for place in
            open[filled.count_ones() as usize].iter().filter(|&place| filled >> place & 1 == 0)
        {
            ways[filled | 1 << place] += ways[filled];
        }
    }
    Ok(ways[ways.len() - 1])
}
