use bachet_core::exact::UBig;
use bachet_core::modular::Ring;
use bachet_core::{Job, Random, Run};

use super::*;

/// The successors of each state in each phase. The states that are multiples of 3 are accepted.
struct Drawn(u64, Vec<Vec<Vec<u64>>>);

impl Drawn {
    fn new(seed: u64) -> Self {
        let mut random = Random::new(seed, 0);
        let phases = 1 + random.below(3);
        let states = 1 + random.below(12);
        let mut successors =
            |_| (0..random.below(4)).map(|_| random.below(states) as u64).collect();
        Self(seed, (0..phases).map(|_| (0..states).map(&mut successors).collect()).collect())
    }

    fn plain_counts(&self, lengths: usize) -> Vec<UBig> {
        let mut ways = vec![UBig::ZERO; self.1[0].len()];
        ways[0] = UBig::ONE;
        let mut counts = Vec::new();
        for _ in 0..lengths {
            counts.push(ways.iter().step_by(3).sum());
            for phase in &self.1 {
                let mut next = vec![UBig::ZERO; ways.len()];
                for (ways, successors) in ways.iter().zip(phase) {
                    successors.iter().for_each(|&state| next[state as usize] += ways);
                }
                ways = next;
            }
        }
        counts
    }
}

impl Rules for Drawn {
    fn name(&self) -> String {
        self.0.to_string()
    }

    fn phases(&self) -> usize {
        self.1.len()
    }

    fn follow(&self, phase: usize, state: State, next: &mut Vec<State>) {
        next.extend(self.1[phase][state[0] as usize].iter().map(|&it| [it, 0]));
    }

    fn accepts(&self, state: State) -> bool {
        state[0].is_multiple_of(3)
    }
}

#[test]
fn sweeps_and_recurrences_agree_with_plain_products() {
    let job = Job::start(&Run::new());
    for seed in 0..30 {
        let rules = Drawn::new(seed);
        let counts = rules.plain_counts(5001);
        for modulus in [None, Some(6), Some(1_000_000_007), Some(u64::MAX)] {
            let ring = Ring::new(modulus).unwrap();
            for length in [0, 1, 2, 70, 9, 5000] {
                let found = term(&rules, length as u64, ring, &job).unwrap();
                assert_eq!(found.count, ring.reduce(counts[length].clone()), "{seed} {length}");
                assert_eq!(found.recurrence.is_some(), length == 5000);
            }
        }
        let least = recurrence(&rules, &job).unwrap().recurrence;
        assert_eq!(least.term(777, Ring::EXACT, &job).unwrap(), counts[777]);
    }
}
