//! Sums: different games side by side, or several tokens on a graph. A move is made in one part.

pub(crate) mod atoms;
mod product;
mod values;

use std::fmt;

use bachet_core::exact::UBig;
use bachet_core::{Halt, Job, Stop};

use self::product::Product;
use self::values::Values;
use crate::heaps::Sum;
use crate::partisan::no_grundy_value;
use crate::theory::{Options, solve_by_first_win};
use crate::{Method, Moves, Outcome, Play, Player, Position, Solution, Theory, misere};

/// A token, a board, or all the heaps of one impartial game.
#[derive(Clone, Debug)]
pub struct Part {
    /// The place of its game in the sum.
    pub game: usize,
    /// It is no compound itself.
    pub position: Position,
}

impl Part {
    /// Its heaps, if it has those of an impartial game.
    pub fn as_sum(&self) -> Option<&Sum> {
        if let Position::Sum(sum) = &self.position { Some(sum) } else { None }
    }
}

/// Two or more parts. It prints with `+` between the games, and `,` within one.
#[derive(Clone, Debug)]
pub struct Compound {
    /// In the order of their games.
    pub parts: Vec<Part>,
}

impl fmt::Display for Compound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, part) in self.parts.iter().enumerate() {
            if let Some(before) = self.parts[..index].last() {
                f.write_str(if before.game == part.game { "," } else { "+" })?;
            }
            match &part.position {
                Position::Node(node) if node.needs_quotes() => write!(f, "\"{node}\"")?,
                position => position.fmt(f)?,
            }
        }
        Ok(())
    }
}

/// How a sum is solved.
enum Approach {
    Values,
    Misere,
    Product,
}

impl Compound {
    pub(crate) fn player(&self) -> Option<Player> {
        self.parts.iter().find_map(|part| part.position.player())
    }

    /// What is left after a move in one part.
    pub fn with(&self, index: usize, position: Position) -> Position {
        let mut next = self.clone();
        next.parts[index].position = position;
        Position::Compound(next).with_player(self.player().unwrap_or_default().opponent())
    }

    /// Each move, as a part and what it becomes. All that leave their part as it is are one move.
    fn moves(&self) -> impl Iterator<Item = (usize, Position)> {
        let mut has_passed = false;
        let all = self.parts.iter().enumerate();
        all.flat_map(|(index, part)| part.position.options().map(move |next| (index, next))).filter(
            move |(index, next)| match (&self.parts[*index].position, next) {
                (Position::Node(node), Position::Node(next)) if node.number == next.number => {
                    !std::mem::replace(&mut has_passed, true)
                }
                _ => true,
            },
        )
    }

    fn approach(&self, play: Play, job: &Job) -> Result<Approach, Halt> {
        Ok(match play {
            _ if self.player().is_some() => Approach::Product,
            Play::Normal => Approach::Values,
            Play::Misere if self.can_reach_a_cycle(job)? => Approach::Product,
            Play::Misere => Approach::Misere,
        })
    }

    pub(crate) fn can_reach_a_cycle(&self, job: &Job) -> Result<bool, Stop> {
        self.parts.iter().try_fold(false, |any, it| Ok(any || it.position.can_reach_a_cycle(job)?))
    }

    /// Whether each of its positions takes a search of all that it can reach.
    pub(crate) fn is_searched_whole(&self, play: Play, job: &Job) -> Result<bool, Halt> {
        Ok(matches!(self.approach(play, job)?, Approach::Product))
    }
}

impl Theory for Compound {
    fn find_wins(&self, play: Play, wins: &mut Moves, job: &Job) -> Result<Method, Halt> {
        match self.approach(play, job)? {
            Approach::Values => {
                let values = Values::new(self, job)?;
                values.find_moves_to(&UBig::ZERO, wins, job)?;
                Ok(values.method())
            }
            Approach::Misere => {
                misere::find_wins(&self.parts, &|index, next| self.with(index, next), wins, job)
            }
            Approach::Product => {
                for (next, label) in Product::new(self, play, job)?.options() {
                    if label.outcome == Outcome::Loss {
                        wins.add(|| next.clone())?;
                    }
                }
                Ok(Method::BackwardInduction)
            }
        }
    }

    fn find_moves_to(&self, value: &UBig, moves: &mut Moves, job: &Job) -> Result<(), Halt> {
        Values::new(self, job)?.find_moves_to(value, moves, job)
    }

    fn grundy(&self, play: Play, job: &Job) -> Result<(UBig, Method), Halt> {
        if self.player().is_some() {
            return no_grundy_value();
        }
        if play == Play::Misere
            && let Some(value) = misere::tame_value(&self.parts, job)?
        {
            return Ok((value, Method::NimSum));
        }
        let mut total = UBig::ZERO;
        // This also refuses a token that can come to a cycle.
        for part in &self.parts {
            if play == Play::Normal || matches!(part.position, Position::Node(_)) {
                total ^= part.position.grundy(Play::Normal, job)?.0;
            }
        }
        Ok(match play {
            Play::Normal => (total, Method::NimSum),
            Play::Misere => (misere::grundy(&self.parts, job)?.into(), Method::MisereSearch),
        })
    }

    fn options(&self) -> Options<'_> {
        Box::new(self.moves().map(|(index, next)| self.with(index, next)))
    }

    fn any_move(&self) -> Option<Position> {
        let mut parts = self.parts.iter().enumerate();
        parts.find_map(|(index, part)| Some(self.with(index, part.position.any_move()?)))
    }

    fn leads_to(&self, next: &Position) -> bool {
        let Position::Compound(next) = next else { return false };
        let pairs = || self.parts.iter().zip(&next.parts);
        let is_move = |(old, new): (&Part, &Part)| old.position.leads_to(&new.position);
        let mut changed = pairs().filter(|(old, new)| old.position.key() != new.position.key());
        let games = |sum: &Self| sum.parts.iter().map(|part| part.game).collect::<Vec<_>>();
        games(self) == games(next)
            && match [changed.next(), changed.next()] {
                [Some(only), None] => is_move(only),
                [None, _] => pairs().any(is_move),
                _ => false,
            }
    }

    fn key(&self) -> String {
        self.parts.iter().map(|part| part.position.key()).collect::<Vec<_>>().join(" ")
    }

    fn order(&self) -> Vec<UBig> {
        self.parts.iter().flat_map(|part| part.position.order()).collect()
    }

    fn solve(&self, play: Play, job: &Job) -> Result<Solution, Halt> {
        match self.approach(play, job)? {
            Approach::Values => Values::new(self, job)?.solve(job),
            Approach::Misere => solve_by_first_win(self, play, job),
            Approach::Product => {
                let product = Product::new(self, play, job)?;
                let start = product.start();
                let best = product.options().find(|option| start.is_kept_by(option.1));
                Ok(start.solution(best.map(|option| option.0)))
            }
        }
    }
}
