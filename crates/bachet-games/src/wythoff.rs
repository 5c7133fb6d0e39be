//! Wythoff's game: take any number from one heap, or the same number from both.
//!
//! Idea: the losses are the pairs ⌊kφ⌋, ⌊kφ⌋ + k, found exactly with an integer square root. Each
//! row, column and diagonal holds one, so there are at most three winning moves. Misère play has
//! 0,1 and 2,2 in place of 0,0 and 1,2.
//!
//! Grundy values have no known formula. They come from a table with a bit set for each line, at a
//! cost of about m²n/64 for heaps m ≤ n.

use std::fmt;
use std::str::FromStr;

use bachet_core::exact::UBig;
use bachet_core::{Error, Halt, Job, Stop, past_limit};
use dashu_int::ops::SquareRoot;

use crate::numbers::{at_most, from_to, pair};
use crate::theory::Options;
use crate::{Method, Moves, Play, Position, Theory};

const MOST_TABULATED: usize = 1_000_000_000;
/// The budgets are looked at after each column that is taller than this, or else after so many.
const TALL_COLUMN: usize = 256;
const COLUMNS_PER_POLL: usize = 1024;

/// The two heaps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pair(pub [UBig; 2]);

impl FromStr for Pair {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        pair(text).map(Self)
    }
}

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.0[0], self.0[1])
    }
}

/// ⌊kφ⌋.
fn golden(k: &UBig) -> UBig {
    (k + (k * k * 5u8).sqrt()) / 2u8
}

/// The smaller heap of the loss whose heaps differ by `gap`.
pub fn loss_with_gap(gap: &UBig, play: Play) -> UBig {
    match (play, at_most(gap, 1)) {
        (Play::Misere, Some(gap)) => (2 - 2 * gap).into(),
        _ => golden(gap),
    }
}

/// The one heap that makes a loss with this one.
fn partner(heap: &UBig, play: Play) -> UBig {
    if let (Play::Misere, Some(heap)) = (play, at_most(heap, 2)) {
        return [1u8, 0, 2][heap].into();
    }
    // ⌊(heap + 1)/φ⌋ smaller heaps of losses lie in 1..=heap, and the other numbers are larger ones.
    let smaller = golden(&(heap + 1u8)) - heap - 1u8;
    if golden(&smaller) == *heap { heap + smaller } else { smaller }
}

/// The values met along one line of the table.
#[derive(Clone)]
struct Line {
    words: Vec<u64>,
    /// The words that have been written to.
    used: std::ops::Range<usize>,
}

impl Line {
    fn insert(&mut self, value: usize) {
        let word = value / 64;
        self.words[word] |= 1 << (value % 64);
        let start = if self.used.is_empty() { word } else { self.used.start.min(word) };
        self.used = start..self.used.end.max(word + 1);
    }

    fn clear(&mut self) {
        self.words[std::mem::take(&mut self.used)].fill(0);
    }
}

/// Shows `visit` the value of each pair up to this one, the first heap changing fastest.
fn tabulate(
    [short, long]: [usize; 2],
    play: Play,
    job: &Job,
    mut visit: impl FnMut([usize; 2], usize),
) -> Result<(), Stop> {
    // A position has at most this many options, which bounds its value.
    let words = (2 * short + long) / 64 + 2;
    if (8 * words * (2 * short + 3)) as u64 > job.memory() {
        return Err(Stop::Memory);
    }
    let mut column = Line { words: vec![0; words], used: 0..0 };
    let mut rows = vec![column.clone(); short + 1];
    let mut diagonals = vec![column.clone(); short + 1];
    let mut full = vec![0; short + 1];
    for along in 0..=long {
        if short > TALL_COLUMN || along % COLUMNS_PER_POLL == 0 {
            job.check()?;
            job.progress("tabulating", along as u64, Some(long as u64));
        }
        column.clear();
        // Each diagonal moves up a row, and the one that leaves the table starts again below.
        diagonals.rotate_right(1);
        diagonals[0].clear();
        for (across, (row, diagonal)) in rows.iter_mut().zip(&mut diagonals).enumerate() {
            full[across] += row.words[full[across]..].iter().take_while(|&&w| w == !0).count();
            let seen = |word: usize| row.words[word] | column.words[word] | diagonal.words[word];
            let word = (full[across]..words).find(|&word| seen(word) != !0).unwrap_or(0);
            let value = match along + across {
                0 => play.end_value().into(),
                _ => 64 * word + seen(word).trailing_ones() as usize,
            };
            [row, diagonal, &mut column].into_iter().for_each(|line| line.insert(value));
            visit([across, along], value);
        }
    }
    Ok(())
}

impl Pair {
    fn sorted(&self) -> [&UBig; 2] {
        let [one, other] = &self.0;
        [one.min(other), one.max(other)]
    }

    /// Shows `visit` the value of each pair up to this one, and this one last.
    fn tabulate(
        &self,
        play: Play,
        job: &Job,
        mut visit: impl FnMut([usize; 2], usize),
    ) -> Result<(), Halt> {
        let [least, most] = self.sorted();
        if least.max(&UBig::ONE) * most > MOST_TABULATED.into() {
            past_limit!(
                "the product of the heaps is past the limit of {MOST_TABULATED} for a Grundy value \
                 of wythoff: `game solve` and `game moves` take any size of it alone"
            );
        }
        let heaps = [least, most].map(|heap| usize::try_from(heap).unwrap_or(0));
        let is_turned = self.0[0] > self.0[1];
        let turned =
            |[short, long]: [usize; 2]| if is_turned { [long, short] } else { [short, long] };
        Ok(tabulate(heaps, play, job, |heaps, value| visit(turned(heaps), value))?)
    }

    /// The values in normal play of the pairs up to this one, the second heap changing fastest.
    pub(crate) fn values_within(&self, job: &Job) -> Result<Vec<usize>, Halt> {
        let [rows, columns] = self.0.each_ref().map(|it| usize::try_from(it).unwrap_or(0) + 1);
        let mut values = vec![0; rows * columns];
        self.tabulate(Play::Normal, job, |[row, column], value| {
            values[row * columns + column] = value
        })?;
        Ok(values)
    }
}

impl Theory for Pair {
    fn find_wins(&self, play: Play, wins: &mut Moves, _: &Job) -> Result<Method, Halt> {
        let [one, other] = &self.0;
        let [least, most] = self.sorted();
        let mut losses =
            vec![[partner(other, play), other.clone()], [one.clone(), partner(one, play)]];
        let smaller = loss_with_gap(&(most - least), play);
        if smaller < *least {
            losses.push([one, other].map(|heap| heap - (least - &smaller)));
        }
        for loss in losses.into_iter().map(|heaps| Position::Pair(Self(heaps))) {
            if self.leads_to(&loss) {
                wins.add(|| loss.clone())?;
            }
        }
        Ok(Method::GoldenRatio)
    }

    fn grundy(&self, play: Play, job: &Job) -> Result<(UBig, Method), Halt> {
        let [least, most] = self.sorted();
        if partner(least, play) == *most {
            return Ok((UBig::ZERO, Method::GoldenRatio));
        }
        if least.is_zero() && *most > UBig::ONE {
            return Ok((most.clone(), Method::NimHeap));
        }
        let mut last = 0;
        self.tabulate(play, job, |_, value| last = value)?;
        Ok((last.into(), Method::Table))
    }

    fn find_moves_to(&self, value: &UBig, moves: &mut Moves, job: &Job) -> Result<(), Halt> {
        let mut pairs = Vec::new();
        match self.sorted() {
            _ if value.is_zero() => return self.find_wins(Play::Normal, moves, job).map(drop),
            [least, _] if least.is_zero() => {
                pairs.push(self.0.each_ref().map(|it| it.min(value).clone()))
            }
            _ => {
                let wanted = at_most(value, usize::MAX);
                self.tabulate(Play::Normal, job, |heaps, value| {
                    pairs.extend((Some(value) == wanted).then(|| heaps.map(UBig::from)));
                })?;
            }
        }
        let mut options = pairs
            .into_iter()
            .map(|heaps| Position::Pair(Self(heaps)))
            .filter(|it| self.leads_to(it));
        Ok(options.try_for_each(|next| moves.add(|| next.clone()))?)
    }

    fn options(&self) -> Options<'_> {
        let takes =
            [[1u8, 0], [0, 1], [1, 1]].into_iter().zip([&self.0[0], &self.0[1], self.sorted()[0]]);
        Box::new(takes.flat_map(move |(from, most)| {
            let left = move |taken: UBig| [0, 1].map(|heap| &self.0[heap] - &taken * from[heap]);
            from_to(UBig::ONE, most.clone()).map(left).map(Self).map(Position::Pair)
        }))
    }

    fn any_move(&self) -> Option<Position> {
        let mut heaps = self.0.clone();
        let larger = usize::from(self.0[1] > self.0[0]);
        (!heaps[larger].is_zero()).then(|| {
            heaps[larger] -= 1u8;
            Position::Pair(Self(heaps))
        })
    }

    fn leads_to(&self, next: &Position) -> bool {
        let Position::Pair(Self([a, b])) = next else { return false };
        let [one, other] = &self.0;
        (a == one && b < other) || (a < one && (b == other || one + b == other + a))
    }

    fn order(&self) -> Vec<UBig> {
        self.0.to_vec()
    }
}
