//! `game solve`, `game moves`, `game grundy` and `game table`: moves are replayed, and claims proved again.

use std::collections::HashSet;

use super::search::{DRAW, Game, Key, LOSS, Search, WIN};
use super::{clipped, coverage, number};
use crate::decimal::Decimal;
use crate::envelope::Answer;
use crate::fields::Fields;
use crate::finding::{Exit, Finding, Verdict, Within, fail, quoted, require};

const OUTCOMES: [(&str, i64); 3] = [("loss", LOSS), ("draw", DRAW), ("win", WIN)];
const TOO_LARGE: &str = "the position was not solved again";

fn name(outcome: i64) -> &'static str {
    OUTCOMES[(outcome - LOSS) as usize].0
}

pub fn examine<P: Key>(
    answer: &Answer,
    game: &mut dyn Game<Position = P>,
) -> Result<Finding, Exit> {
    if answer.ask == "game table" {
        return table(answer, game);
    }
    let at = game.read(answer.input.get("position")?).within("input.position")?;
    let Some(at) = at else { return Ok(Finding::unchecked(TOO_LARGE)) };
    game.expect(&at);
    let mut search = Search::new(game, answer.input.flag("misere")?, answer.budget());
    match answer.ask {
        "game solve" => {
            answer.expect_text(answer.result.get("outcome")?)?;
            solve(answer.result, &at, &mut search)
        }
        "game moves" => moves(answer, &at, &mut search),
        _ => {
            let text = answer.result.get::<Decimal>("grundy")?.text();
            answer.expect_value(text)?;
            grundy(text, &at, &mut search)
        }
    }
}

fn table<P: Key>(answer: &Answer, game: &mut dyn Game<Position = P>) -> Result<Finding, Exit> {
    let rows: Vec<Fields> = answer.result.get("positions")?;
    let column = |name| rows.iter().map(|row| row.get(name)).collect::<Result<Vec<&str>, _>>();
    let texts = column("position")?;
    answer.expect_text(&column("outcome")?.join(" "))?;
    coverage::require_whole(answer, &texts).within("result.positions")?;
    let positions: Option<Vec<P>> =
        texts.iter().map(|text| game.read(text)).collect::<Result<_, _>>()?;
    let Some(positions) = positions else { return Ok(Finding::unchecked(TOO_LARGE)) };
    positions.iter().for_each(|at| game.expect(at));
    let mut search = Search::new(game, answer.input.flag("misere")?, answer.budget());
    // The limit is the first of a board's positions, and all that its method needs.
    search.prepare(&positions[0], &Vec::from_iter(&positions));
    let mut done = 0;
    for ((&row, at), text) in rows.iter().zip(&positions).zip(texts) {
        let place = format!("the position {}", quoted(text));
        let mut is_done = solve(row, at, &mut search).within(&place)?.verdict == Verdict::Checked;
        if let Some(value) = row.optional::<Decimal>("grundy")? {
            is_done &=
                grundy(value.text(), at, &mut search).within(&place)?.verdict == Verdict::Checked;
        }
        done += usize::from(is_done);
    }
    Ok(match done == rows.len() {
        true => Finding::checked(format!(
            "each position is there once, and {} agrees on all",
            search.method
        )),
        false => Finding::partly(format!(
            "each position is there once, and {done} of the {} were solved again",
            rows.len()
        )),
    })
}

fn replay<P: Key>(search: &Search<P>, from: &P, text: &str, field: &str) -> Result<P, Exit> {
    match search.game.read(text).within(field)?.map(|to| search.game.after_a_move(to)) {
        Some(to) if search.game.is_move(from, &to) => Ok(to),
        _ => fail!("in {field}, no move leaves {}", quoted(text)),
    }
}

/// Whether the outcome of what a move leaves was established.
fn confirm<P: Key>(search: &mut Search<P>, to: &P, text: &str, stated: i64) -> Result<bool, Exit> {
    let Some(outcome) = search.outcome(to) else { return Ok(false) };
    let [found, claimed] = [outcome, stated].map(name);
    require!(found == claimed, "the move to {} leaves a {found}, not a {claimed}", quoted(text));
    Ok(true)
}

fn solve<P: Key>(result: Fields, at: &P, search: &mut Search<P>) -> Result<Finding, Exit> {
    let word: &str = result.get("outcome")?;
    let Some(&(_, stated)) = OUTCOMES.iter().find(|outcome| outcome.0 == word) else {
        fail!("result.outcome must be win, loss or draw");
    };
    let text: Option<&str> = result.optional("move")?;
    let to = text.map(|text| replay(search, at, text, "result.move")).transpose()?;
    let is_proof = stated == WIN && to.is_some();
    search.prepare(at, &Vec::from_iter(to.iter().chain((!is_proof).then_some(at))));
    let is_best =
        text.zip(to.as_ref()).map(|(text, to)| confirm(search, to, text, -stated)).transpose()?;
    let outcome =
        if stated == WIN && is_best == Some(true) { Some(WIN) } else { search.outcome(at) };
    if let Some(outcome) = outcome {
        require!(outcome == stated, "the position is a {}, not a {word}", name(outcome));
    }
    let mut is_timed = true;
    if let Some(stated_length) = result.optional::<u64>("length")? {
        require!(stated != DRAW, "a draw has no result.length");
        let after = to.as_ref().map(|to| search.length(to).map(|length| length + 1));
        for length in [Some(search.length(at)), after].into_iter().flatten() {
            is_timed &= length.is_some();
            let fits = length.is_none_or(|n| n == stated_length);
            require!(fits, "result.length does not fit best play");
        }
    }
    let word = format!("{word} by {}", search.method);
    Ok(match (outcome.is_some(), is_best) {
        (true, None) if is_timed => Finding::checked(format!("the position is a {word}")),
        (true, Some(true)) if is_timed => Finding::checked(format!(
            "the position is a {word}, and the move is legal and keeps that"
        )),
        (true, _) => {
            Finding::partly(format!("the position is a {word}, but the play was not proved best"))
        }
        (false, Some(_)) => Finding::partly(format!("the move is legal, but {TOO_LARGE}")),
        (false, None) => Finding::unchecked(TOO_LARGE),
    })
}

fn moves<P: Key>(answer: &Answer, at: &P, search: &mut Search<P>) -> Result<Finding, Exit> {
    let text = answer.result.get::<Decimal>("count")?.text();
    let count = number(text)?;
    let listed: Vec<&str> = answer.result.list("moves")?;
    if answer.input.flag("count")? {
        answer.count()?;
    } else {
        require!(listed.len() == clipped(&count), "result.count is not the length of result.moves");
        answer.expect_text(&if listed.is_empty() { "none".into() } else { listed.join(" ") })?;
    }
    if search.game.outcome(at, &mut search.budget) != Some(LOSS) {
        let options = search.game.candidates(at, &mut search.budget.for_cheap_test());
        search.prepare(at, &Vec::from_iter(options.iter().flatten()));
    }
    let mut met = HashSet::new();
    for text in &listed {
        let to = replay(search, at, text, "result.moves")?;
        confirm(search, &to, text, LOSS)?;
        require!(met.insert(to), "result.moves has {} twice", quoted(text));
    }
    if let Some(wins) = count_wins(at, search) {
        require!(
            count == wins.into(),
            "result.count is {}, but a recount gives {wins}",
            quoted(text)
        );
        return Ok(Finding::checked(format!(
            "{} also finds {wins} winning moves, among them each that is listed",
            search.method
        )));
    }
    // In misère play a win may have no move at all.
    let is_win = search.game.outcome(at, &mut search.budget) == Some(WIN);
    let needs_a_move = is_win && !answer.input.flag("misere")?;
    require!(!(needs_a_move && count.is_zero()), "result.count is 0, but the position is a win");
    Ok(match listed.is_empty() {
        true => Finding::unchecked("the moves are too much work to count again"),
        false => Finding::partly("the moves are legal, but too much work to count again"),
    })
}

fn count_wins<P: Key>(at: &P, search: &mut Search<P>) -> Option<usize> {
    if search.game.outcome(at, &mut search.budget) == Some(LOSS) {
        return Some(0);
    }
    let options = search.game.candidates(at, &mut search.budget).ok()?;
    options.iter().map(|option| Some(usize::from(search.outcome(option)? == LOSS))).sum()
}

fn grundy<P: Key>(text: &str, at: &P, search: &mut Search<P>) -> Result<Finding, Exit> {
    let stated = number(text)?;
    if let Some(value) = search.value(at)? {
        let [given, due] = [text, &value.to_string()].map(quoted);
        require!(value == stated, "result.grundy is {given}, but the value is {due}");
        return Ok(Finding::checked(format!("{} gives the same value", search.method)));
    }
    if search.game.outcome(at, &mut search.budget) != Some(WIN) {
        return Ok(Finding::unchecked(TOO_LARGE));
    }
    require!(!stated.is_zero(), "result.grundy is 0, but the position is a win");
    Ok(Finding::partly("the value is not 0, but is too much work to find again"))
}
