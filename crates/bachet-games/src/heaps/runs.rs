//! A long sequence that is periodic piece by piece.

use std::ops::Range;

/// From its start to that of the next, the values go round a cycle.
struct Run {
    start: u128,
    cycle: Vec<u16>,
}

impl Run {
    fn value(&self, place: u128) -> u16 {
        self.cycle[((place - self.start) % self.cycle.len() as u128) as usize]
    }
}

/// Each run goes on for as long as its cycle fits.
#[derive(Default)]
pub(super) struct Runs {
    runs: Vec<Run>,
    /// How many values there are.
    pub end: u128,
    /// Those that are written out in the cycles.
    pub stored: usize,
}

/// The rest of a run, from some place in it.
pub(super) struct Stretch<'a> {
    cycle: &'a [u16],
    phase: usize,
    pub length: u128,
}

impl Stretch<'_> {
    pub fn period(&self) -> usize {
        self.cycle.len()
    }

    pub fn value(&self, place: usize) -> u16 {
        self.cycle[(self.phase + place) % self.cycle.len()]
    }

    /// For how long two stretches agree. If they do so for both periods together, they always will
    /// (Fine and Wilf).
    fn agreement(&self, other: &Stretch<'_>) -> u128 {
        let length = self.length.min(other.length);
        let telling = length.min((self.period() + other.period()) as u128) as usize;
        let differs = |&place: &usize| self.value(place) != other.value(place);
        (0..telling).find(differs).map_or(length, |place| place as u128)
    }
}

impl Runs {
    pub fn bytes(&self) -> usize {
        3 * size_of::<Run>() * self.runs.len() + 2 * self.stored
    }

    pub fn stretch(&self, place: u128) -> Stretch<'_> {
        let next = self.runs.partition_point(|run| run.start <= place);
        let Run { start, cycle } = &self.runs[next - 1];
        let end = self.runs.get(next).map_or(self.end, |run| run.start);
        let phase = ((place - start) % cycle.len() as u128) as usize;
        Stretch { cycle, phase, length: end - place }
    }

    pub fn value(&self, place: u128) -> u16 {
        self.stretch(place).value(0)
    }

    /// Where the last run starts, and its period.
    pub fn last(&self) -> Option<(u128, usize)> {
        self.runs.last().map(|run| (run.start, run.cycle.len()))
    }

    /// Adds so many values that go round a cycle.
    pub fn push(&mut self, cycle: &[u16], length: u128) {
        let first = self.end;
        self.end += length;
        let new = Stretch { cycle, phase: 0, length };
        let shared = self.runs.last().map_or(0, |_| self.stretch(first).agreement(&new));
        if shared == length {
            return;
        }
        let mut start = first + shared;
        let mut phase = (shared % cycle.len() as u128) as usize;
        // It takes over the values before it that fit, so that no run is left of a passing doubt.
        while let Some(last) = self.runs.last()
            && cycle.len() > 1
            && last.value(start - 1) == cycle[(phase + cycle.len() - 1) % cycle.len()]
        {
            start -= 1;
            phase = (phase + cycle.len() - 1) % cycle.len();
            if last.start == start {
                self.stored -= last.cycle.len();
                self.runs.pop();
            }
        }
        self.stored += cycle.len();
        self.runs.push(Run { start, cycle: [&cycle[phase..], &cycle[..phase]].concat() });
    }

    /// Whether the values of some places come again `shift` places on.
    pub fn repeats(&self, mut places: Range<u128>, shift: u128) -> bool {
        while !places.is_empty() {
            let mut here = self.stretch(places.start);
            let there = self.stretch(places.start + shift);
            here.length = here.length.min(there.length).min(places.end - places.start);
            if here.agreement(&there) < here.length {
                return false;
            }
            places.start += here.length;
        }
        true
    }

    /// How often a value comes before a place.
    pub fn count(&self, value: u16, end: u128) -> u128 {
        let among = |values: &[u16]| values.iter().filter(|&&it| it == value).count() as u128;
        let in_run = |run: &Run| {
            let length = self.stretch(run.start).length.min(end - run.start);
            let period = run.cycle.len() as u128;
            length / period * among(&run.cycle) + among(&run.cycle[..(length % period) as usize])
        };
        self.runs.iter().take_while(|run| run.start < end).map(in_run).sum()
    }
}
