//! Sums of games, several tokens on a graph, and players with different moves.
//!
//! In normal play the parts' values add. Misère sums go by a quotient, by the rule of nim if all parts
//! are tame, or by minimax. With cycles or different moves, all that play can reach is laid out as a graph.

use std::collections::HashMap;
use std::rc::Rc;

use dashu_int::UBig;

use super::graph::{self, Graph, Rounds};
use super::heaps::{Heaps, Rules};
use super::partisan::Outcomes;
use super::parts::{Numbered, Part};
use super::quotient::Quotient;
use super::search::{Game, Worth, loss_if, pay};
use super::{chomp, numbers, sos};
use crate::budget::{Budget, Spent};
use crate::fields::Fields;
use crate::finding::{Exit, fail, quoted, require};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Position {
    /// Each part's game, and its position there.
    pub parts: Vec<(usize, u32)>,
    /// Always 0 in an impartial game.
    pub player: usize,
}

pub struct Sum<'a> {
    pub names: Vec<&'a str>,
    pub games: Vec<Box<dyn Part + 'a>>,
    is_partisan: bool,
    first_player: usize,
    misere: bool,
    quotient: Option<Rc<Quotient>>,
    /// If the one game is a subtraction game of two players.
    lone_heaps: Option<Outcomes>,
    /// The positions that are asked about, and all that they can reach once that is laid out.
    starts: Vec<Position>,
    is_loopy: bool,
    laid_out: Option<Option<(HashMap<Position, usize>, Rounds)>>,
}

/// The parts of a text between the separators that stand outside quotes.
pub fn split(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    text.split(move |sign| {
        is_quoted ^= sign == '"';
        sign == separator && !is_quoted
    })
}

impl<'a> Sum<'a> {
    pub fn read(
        input: Fields<'a>,
        misere: bool,
        quotient: Option<Rc<Quotient>>,
    ) -> Result<Self, Exit> {
        let names: Vec<&str> = input.get::<&str>("rules")?.split('+').collect();
        let mut graphs = input.optional::<&str>("edges")?.unwrap_or_default().split("\n+\n");
        let mut lone_heaps = None;
        let mut games = Vec::new();
        for &name in &names {
            games.push(match (name, name.strip_prefix("dynamic:"), name.split_once('/')) {
                (_, Some(factor), _) => {
                    Numbered::boxed(vec![numbers::Dynamic::read(factor, false)?])
                }
                (_, _, Some((left, right))) => {
                    let texts = [left.to_owned(), format!("take:{right}")];
                    let rules = [Rules::read(&texts[0])?, Rules::read(&texts[1])?];
                    lone_heaps =
                        Outcomes::new(rules.each_ref(), misere).filter(|_| names.len() == 1);
                    Numbered::boxed(
                        texts
                            .iter()
                            .map(|it| Heaps::read(it, false, None))
                            .collect::<Result<_, _>>()?,
                    )
                }
                ("thirty-one", ..) => Numbered::boxed(vec![numbers::ThirtyOne]),
                ("empty-divide", ..) => {
                    Numbered::boxed(vec![numbers::EmptyDivide { misere: false }])
                }
                ("wythoff", ..) => Numbered::boxed(vec![numbers::Wythoff { misere: false }]),
                ("chomp", ..) => Numbered::boxed(vec![chomp::Chomp::new(false)]),
                ("sos", ..) if names.len() == 1 => {
                    Numbered::boxed(vec![sos::Sos::read(input, false)?])
                }
                ("graph", ..) => {
                    let Some(text) = graphs.next().filter(|it| !it.is_empty()) else {
                        fail!("input.edges lacks a graph")
                    };
                    let marks = if graph::is_partisan(text) { &[" L", " R"][..] } else { &[""] };
                    Numbered::boxed(
                        marks
                            .iter()
                            .map(|mark| Graph::read(text, mark, false))
                            .collect::<Result<_, _>>()?,
                    )
                }
                _ => Numbered::boxed(vec![Heaps::read(name, false, quotient.clone())?]),
            });
        }
        require!(graphs.all(str::is_empty), "input.edges has a graph that input.rules lacks");
        let is_partisan = games.iter().any(|game| game.is_partisan());
        let first_player = match input.optional::<&str>("player")? {
            None | Some("left") => 0,
            Some("right") => usize::from(is_partisan),
            Some(other) => fail!("there is no player {}", quoted(other)),
        };
        Ok(Self {
            names,
            games,
            is_partisan,
            first_player,
            misere,
            quotient,
            lone_heaps,
            starts: Vec::new(),
            is_loopy: false,
            laid_out: None,
        })
    }

    fn opponent(&self, player: usize) -> usize {
        player ^ usize::from(self.is_partisan)
    }

    /// The outcome and the length of each position that play can reach, unless they are too many.
    fn lay_out(&self, budget: &mut Budget) -> Result<(HashMap<Position, usize>, Rounds), Spent> {
        let mut numbers = HashMap::new();
        let mut positions = Vec::new();
        let mut number = |at: Position, positions: &mut Vec<Position>| {
            *numbers.entry(self.canonical(at)).or_insert_with_key(|new| {
                positions.push(new.clone());
                positions.len() - 1
            })
        };
        for start in &self.starts {
            number(start.clone(), &mut positions);
        }
        let mut edges = Vec::new();
        let mut from = 0;
        while let Some(at) = positions.get(from) {
            for next in self.options(at, budget)? {
                edges.push((from, number(next, &mut positions)));
            }
            budget.afford(400 * positions.len() + 64 * edges.len())?;
            from += 1;
        }
        Ok((numbers, Rounds::new(positions.len(), edges, self.misere)))
    }

    fn laid_out(&self, at: &Position) -> Option<(&Rounds, usize)> {
        let (numbers, rounds) = self.laid_out.as_ref()?.as_ref()?;
        Some((rounds, *numbers.get(&self.canonical(at.clone()))?))
    }

    fn worths(&mut self, at: &Position, budget: &mut Budget) -> Option<Vec<Worth>> {
        at.parts.iter().map(|&(game, part)| self.games[game].worth(part, budget)).collect()
    }
}

impl Game for Sum<'_> {
    type Position = Position;

    fn read(&self, text: &str) -> Result<Option<Position>, Exit> {
        // One token stands without quotes, whatever is in its name.
        if self.names == ["graph"]
            && let Ok(Some(node)) = self.games[0].read(text)
        {
            return Ok(Some(Position { parts: vec![(0, node)], player: self.first_player }));
        }
        let texts: Vec<&str> = split(text, '+').collect();
        require!(texts.len() == self.games.len(), "{} has no position for each game", quoted(text));
        let mut parts = Vec::new();
        for (game, text) in texts.into_iter().enumerate() {
            let tokens =
                if self.names[game] == "graph" { split(text, ',').collect() } else { vec![text] };
            for token in tokens {
                let Some(part) = self.games[game].read(token.trim_matches('"'))? else {
                    return Ok(None);
                };
                parts.push((game, part));
            }
        }
        Ok(Some(Position { parts, player: self.first_player }))
    }

    fn after_a_move(&self, at: Position) -> Position {
        Position { player: self.opponent(at.player), ..at }
    }

    fn options(&self, at: &Position, budget: &mut Budget) -> Result<Vec<Position>, Spent> {
        let mut options = Vec::new();
        let mut has_passed = false;
        for (index, &(game, part)) in at.parts.iter().enumerate() {
            let own = self.games[game].options(part, at.player, budget)?;
            pay(budget, own.len(), at.parts.len())?;
            for next in own
                .into_iter()
                .filter(|&next| next != part || !std::mem::replace(&mut has_passed, true))
            {
                let mut option = self.after_a_move(at.clone());
                option.parts[index].1 = next;
                options.push(option);
            }
        }
        Ok(options)
    }

    fn is_move(&self, from: &Position, to: &Position) -> bool {
        let pairs = || from.parts.iter().zip(&to.parts);
        let is_move = |(old, new): (&(usize, u32), &(usize, u32))| {
            old.0 == new.0 && self.games[old.0].is_move(old.1, new.1, from.player)
        };
        let changed: Vec<_> = pairs().filter(|(old, new)| old != new).collect();
        from.parts.len() == to.parts.len()
            && match changed[..] {
                [] => pairs().any(is_move),
                [only] => is_move(only),
                _ => false,
            }
    }

    fn canonical(&self, mut at: Position) -> Position {
        at.parts.iter_mut().for_each(|(game, part)| *part = self.games[*game].canonical(*part));
        at.parts.sort_unstable();
        at
    }

    fn may_cycle(&self, at: &Position) -> bool {
        self.is_partisan || at.parts.iter().any(|&(game, part)| self.games[game].may_cycle(part))
    }

    fn expect(&mut self, at: &Position) {
        self.is_loopy |= self.may_cycle(at);
        self.starts.push(at.clone());
    }

    fn outcome(&mut self, at: &Position, budget: &mut Budget) -> Option<i64> {
        if let Some(outcomes) = &mut self.lone_heaps
            && let Some(heap) = self.games[0].lone_heap(at.parts[0].1)
        {
            return loss_if(!outcomes.is_win(&heap, at.player, budget).ok()?);
        }
        if self.is_loopy || self.may_cycle(at) {
            if self.laid_out.is_none() {
                self.laid_out = Some(self.lay_out(budget).ok());
            }
            return self.laid_out(at).map(|(rounds, node)| rounds.outcome(node));
        }
        if let Some(quotient) = self.quotient.clone().filter(|_| self.misere) {
            let element = |worth: Worth| worth.element;
            let elements: Vec<usize> =
                self.worths(at, budget)?.into_iter().map(element).collect::<Option<_>>()?;
            return loss_if(
                quotient.is_p
                    [elements.into_iter().fold(0, |all, it| quotient.monoid.times(all, it))],
            );
        }
        loss_if(self.value(at, budget).ok()??.is_zero())
    }

    fn value(&mut self, at: &Position, budget: &mut Budget) -> Result<Option<UBig>, Exit> {
        require!(!self.may_cycle(at), "with a cycle or different moves, there is no Grundy value");
        let mut total = UBig::ZERO;
        if self.misere {
            let are_small = self
                .worths(at, budget)
                .and_then(|all| all.iter().map(|it| it.is_small).collect::<Option<Vec<_>>>());
            let Some(are_small) = are_small else { return Ok(None) };
            total = are_small.into_iter().all(|is_small| is_small).into();
        }
        let values = at.parts.iter().map(|&(game, part)| self.games[game].value(part, budget));
        Ok(values
            .collect::<Option<Vec<_>>>()
            .map(|values| values.into_iter().fold(total, |total, value| total ^ value)))
    }

    fn length(&self, at: &Position) -> Option<u64> {
        self.laid_out(at).and_then(|(rounds, node)| rounds.length(node))
    }
}
