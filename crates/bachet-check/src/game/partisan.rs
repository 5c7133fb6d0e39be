//! One heap, from which Left and Right take different amounts.

use dashu_int::UBig;

use super::clipped;
use super::heaps::Rules;
use crate::budget::{Budget, Spent};

/// For each heap: whether Left wins it by beginning, and whether Right does.
pub struct Outcomes {
    /// Each player's runs of amounts.
    amounts: [Vec<(usize, usize)>; 2],
    misere: bool,
    wins: Vec<[bool; 2]>,
    /// For each player and heap: how many smaller heaps that player loses.
    losses: [Vec<u32>; 2],
    /// Later heaps are compared with this one, which doubles, by the window below each.
    landmark: usize,
    period: Option<usize>,
}

impl Outcomes {
    pub fn new(rules: [&Rules; 2], misere: bool) -> Option<Self> {
        let runs = |rules: &Rules| match rules {
            Rules::Take(runs) => {
                Some(runs.iter().map(|run| (clipped(&run.0), clipped(&run.1))).collect())
            }
            _ => None,
        };
        let amounts = [runs(rules[0])?, runs(rules[1])?];
        Some(Self {
            amounts,
            misere,
            wins: Vec::new(),
            losses: [vec![0], vec![0]],
            landmark: 0,
            period: None,
        })
    }

    pub fn is_win(
        &mut self,
        heap: &UBig,
        player: usize,
        budget: &mut Budget,
    ) -> Result<bool, Spent> {
        while self.period.is_none() && self.wins.len() <= clipped(heap) {
            budget.afford(32 * self.wins.len())?;
            self.add_heap(budget)?;
        }
        let place = match self.period {
            Some(period) if clipped(heap) >= self.landmark => {
                self.landmark + (heap - self.landmark) % period
            }
            _ => clipped(heap),
        };
        Ok(self.wins[place][player])
    }

    fn add_heap(&mut self, budget: &mut Budget) -> Result<(), Spent> {
        let heap = self.wins.len();
        let wins = [0, 1].map(|player| {
            let mut runs = self.amounts[player].iter().filter(|run| run.0 <= heap).peekable();
            let losses = &self.losses[1 - player];
            match runs.peek() {
                None => self.misere,
                Some(_) => {
                    runs.any(|run| losses[heap - run.0 + 1] > losses[heap.saturating_sub(run.1)])
                }
            }
        });
        self.wins.push(wins);
        for (losses, wins) in self.losses.iter_mut().zip(wins) {
            losses.push(losses[heap] + u32::from(!wins));
        }
        let reach = self.amounts.iter().flatten().map(|run| run.1).max().unwrap_or(1);
        let pairs = self.wins.iter().rev().zip(self.wins[..self.landmark].iter().rev());
        let alike = pairs.take(reach).take_while(|(one, other)| one == other).count();
        if alike == reach {
            self.period = Some(self.wins.len() - self.landmark);
        } else if self.wins.len() >= (2 * self.landmark).max(reach) {
            self.landmark = self.wins.len();
        }
        budget.spend(20 + alike + 4 * (self.amounts[0].len() + self.amounts[1].len()))
    }
}
