//! The cluster expansion of `few`, for a board without holes: a connected set is met once, whatever
//! its place, and is filed by the box that it spans. That gives every board up to a size.

use dashu_int::{IBig, UBig};
use rustc_hash::{FxHashMap, FxHashSet};

use super::few::{MOST_PIECES, Terms, edge, last_count, terms_of};
use crate::board::{Board, Frame, Piece, Point, point};
use crate::budget::{Budget, Spent};
use crate::finding::Exit;

/// Each step of a ride is listed, so a rider's board is no larger than this.
const LONGEST_RIDE: i64 = 10_000;

pub struct Frames {
    largest: Frame,
    pieces: usize,
    steps: FxHashSet<Point>,
    /// How many sets have each span, size and graph.
    sets: FxHashMap<([u32; 3], u8, u64), u64>,
}

impl Frames {
    pub fn new(
        largest: Frame,
        piece: &str,
        pieces: u64,
        budget: &mut Budget,
    ) -> Result<Self, Exit> {
        let pieces = usize::try_from(pieces)
            .ok()
            .filter(|it| (1..=MOST_PIECES).contains(it))
            .ok_or(Spent)?;
        let Frame { size, joins } = largest;
        let sample =
            Board::whole(Frame { size: size.map(|side| side.min(2)), joins: Default::default() })?;
        let mut steps = FxHashSet::default();
        for way in Piece::read(piece, &sample)?.moves {
            // No ring of attacks may go round the board.
            let goes_round = |axis: usize| {
                joins.wraps[axis]
                    && way.step[axis] != 0
                    && (way.rides || way.step[axis].abs() * pieces as i64 >= size[axis])
            };
            if joins.twisted
                || (0..3).any(goes_round)
                || way.rides && size.iter().any(|&side| side > LONGEST_RIDE)
            {
                return Err(Spent.into());
            }
            let multiples = (1..).map(|times| way.step.map(|it| it * times)).take(if way.rides {
                usize::MAX
            } else {
                1
            });
            steps.extend(multiples.take_while(|step| point::is_within(step.map(i64::abs), size)));
        }
        budget.foresee((steps.len() as f64 / 4.0).powi(pieces as i32 - 1))?;
        let mut frames = Self { largest, pieces, steps, sets: FxHashMap::default() };
        frames.grow(&mut Vec::new(), 0, &[[0; 3]], budget)?;
        Ok(frames)
    }

    /// Files each connected set that has these members and some of the `fringe`, but no other cell
    /// beside a member. The first member is the origin, and the least.
    fn grow(
        &mut self,
        members: &mut Vec<Point>,
        edges: u64,
        fringe: &[Point],
        budget: &mut Budget,
    ) -> Result<(), Spent> {
        let size = members.len();
        let corner = |pick: fn(i64, i64) -> i64| {
            members.iter().fold([0; 3], |a: Point, b| [0, 1, 2].map(|it| pick(a[it], b[it])))
        };
        let [low, high] = [corner(i64::min), corner(i64::max)];
        budget.spend(fringe.len() * (40 + 10 * size))?;
        budget.afford_table(self.sets.len(), 40)?;
        for (place, &cell) in fringe.iter().enumerate() {
            let span = [0, 1, 2].map(|axis| high[axis].max(cell[axis]) - low[axis].min(cell[axis]));
            if !point::is_within(span, self.largest.size) {
                continue;
            }
            let is_beside = |member: &Point, cell: Point| {
                self.steps.contains(&point::difference(*member, cell))
            };
            let joined = (0..size).filter(|&member| is_beside(&members[member], cell));
            let edges = joined.fold(edges, |edges, member| edges | edge(member, size));
            if size + 1 < self.pieces {
                budget.spend(self.steps.len() * (10 + 10 * size))?;
                let near =
                    self.steps.iter().map(|step| [0, 1, 2].map(|axis| cell[axis] + step[axis]));
                let fresh = near.filter(|&to| {
                    to > [0; 3] && point::is_within(to.map(i64::abs), self.largest.size)
                });
                let fresh = fresh.filter(|&to| !members.iter().any(|member| is_beside(member, to)));
                let fringe = Vec::from_iter(fringe[place + 1..].iter().copied().chain(fresh));
                members.push(cell);
                self.grow(members, edges, &fringe, budget)?;
                members.pop();
            }
            *self.sets.entry((span.map(|it| it as u32), size as u8 + 1, edges)).or_default() += 1;
        }
        Ok(())
    }

    /// The counts on boards of these sizes, none larger than the largest.
    pub fn counts(&self, sizes: &[Point], budget: &mut Budget) -> Result<Vec<UBig>, Spent> {
        let mut of_graphs = FxHashMap::<(u8, u64), Terms>::default();
        let mut of_spans = FxHashMap::<[u32; 3], Terms>::default();
        for (&(span, size, edges), &sets) in &self.sets {
            budget.spend(if of_graphs.contains_key(&(size, edges)) {
                100
            } else {
                (4 * self.pieces.pow(2)) << size
            })?;
            let terms = of_graphs
                .entry((size, edges))
                .or_insert_with(|| terms_of(size.into(), edges, self.pieces));
            of_spans
                .entry(span)
                .or_default()
                .iter_mut()
                .zip(terms)
                .for_each(|(sum, term)| *sum += *term * i128::from(sets));
        }
        let count = |size: &Point| {
            budget.spend(of_spans.len() * 40 * self.pieces)?;
            let mut sums = vec![IBig::ZERO; self.pieces + 1];
            for (span, terms) in &of_spans {
                let shifts = |axis: usize| {
                    size[axis] - if self.largest.joins.wraps[axis] { 0 } else { span[axis].into() }
                };
                let places: IBig = (0..3).map(|axis| IBig::from(shifts(axis).max(0))).product();
                sums.iter_mut().zip(terms).for_each(|(sum, &term)| *sum += &places * term);
            }
            Ok(last_count(&sums))
        };
        sizes.iter().map(count).collect()
    }
}
