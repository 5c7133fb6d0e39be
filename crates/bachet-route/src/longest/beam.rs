//! Beam searches of growing width, which find long tracks early and prove nothing.
//!
//! Idea: lengthen the most promising tracks by one move each. A track's promise is its length and a
//! part of what its bounds still allow.

use super::bounds::Bounds;
use super::{Length, Shared};
use crate::track::Track;

/// A ride is tried to its end, and to the stops just short of that.
const STOPS_TRIED: usize = 3;
/// Bounds are never met in full, and no one discount suits every board. Widths take these in turn.
const DISCOUNTS: [f64; 2] = [0.6, 0.85];
const WIDEST: usize = 1 << 12;
/// The most links in the tracks of one layer, and the most work in lengthening one track.
const MOST_LINKS: usize = 1 << 20;
pub(super) const BYTES: u64 = 32 << 20;

struct Candidate {
    start: u32,
    links: Vec<u32>,
    promise: f64,
    cells_in_reach: usize,
}

pub(super) struct Beam<'a> {
    shared: &'a Shared<'a>,
    track: Track<'a>,
    bounds: Bounds,
    units: Vec<f64>,
    width: usize,
    /// The moves of the tracks in `layer`.
    made: usize,
    layer: Vec<Candidate>,
    next: Vec<Candidate>,
    /// The effort that it may still make.
    credit: i64,
}

impl<'a> Beam<'a> {
    /// Gives none where one step would take too long.
    pub fn new(shared: &'a Shared<'a>) -> Option<Self> {
        let graph = shared.graph;
        (graph.link_numbers() * graph.ways.len() <= MOST_LINKS).then(|| Self {
            shared,
            track: Track::new(graph, &shared.conflict),
            bounds: Bounds::new(graph),
            units: shared.units.iter().map(Length::to_f64).collect(),
            width: 0,
            made: 0,
            layer: Vec::new(),
            next: Vec::new(),
            credit: 0,
        })
    }

    pub fn work(&mut self, effort: u64) {
        self.credit += effort as i64;
        while self.credit > 0 && self.width <= WIDEST.min(MOST_LINKS / self.shared.graph.order()) {
            if let Some(candidate) = self.layer.pop() {
                self.lengthen(&candidate);
            } else if self.next.is_empty() {
                self.width = (2 * self.width).max(1);
                self.made = 0;
                let bare =
                    |&start| Candidate { start, links: vec![], promise: 0.0, cells_in_reach: 0 };
                self.layer.extend(self.shared.starts.iter().take(self.width).map(bare));
            } else {
                self.keep_best();
                std::mem::swap(&mut self.layer, &mut self.next);
                self.made += 1;
            }
        }
    }

    fn keep_best(&mut self) {
        self.next.sort_by(|a, b| {
            b.promise.total_cmp(&a.promise).then(b.cells_in_reach.cmp(&a.cells_in_reach))
        });
        self.next.truncate(self.width);
    }

    fn lengthen(&mut self, candidate: &Candidate) {
        let shared = self.shared;
        let graph = self.shared.graph;
        let laid = candidate.links.len();
        self.track.begin(candidate.start, true);
        candidate.links.iter().for_each(|&link| self.track.lay(link));
        self.credit -= 256 + 64 * laid as i64;
        if laid >= shared.least_links {
            let steps = candidate.links.iter().map(|&link| (graph.way(link), graph.span(link)));
            shared.offer(&self.track, self.made, shared.total(steps));
        }
        let has_moves = self.made < shared.moves;
        let onward = candidate.links.last().and_then(|&link| graph.onward(link));
        for first in graph.links(self.track.head).filter(|&link| has_moves && Some(link) != onward)
        {
            let mut link = Some(first);
            while let Some(free) = link.filter(|&link| self.track.fresh(link).is_some()) {
                self.track.lay(free);
                link = graph.onward(free);
            }
            let reached = self.track.links.len();
            for links in (laid + 1..=reached).rev() {
                if reached - links < STOPS_TRIED {
                    self.consider();
                }
                self.track.lift();
            }
        }
        (0..laid).for_each(|_| self.track.lift());
    }

    /// Puts the track into the next layer, if it has room to be finished.
    fn consider(&mut self) {
        let shared = self.shared;
        let graph = self.shared.graph;
        let track = &self.track;
        let left = shared.moves - self.made - 1;
        let units = &self.units;
        self.bounds.by_cells(track, &[track.head], graph.order());
        let cells_in_reach = self.bounds.cells.len();
        self.credit -= (2 * cells_in_reach * graph.ways.len() + track.links.len()) as i64;
        if track.links.len() + cells_in_reach <= shared.least_links {
            return;
        }
        let measure = |way: usize, steps: u64| units[way] * steps as f64;
        let sum = |bounds: &Bounds| {
            bounds.stretches.iter().map(|it| measure(it.way, it.steps)).sum::<f64>()
        };
        let longest = shared.longest_move;
        let mut allowed = sum(&self.bounds).min(measure(longest.way, longest.steps) * left as f64);
        if self.bounds.by_runs(track, left) {
            allowed = allowed.min(sum(&self.bounds));
        }
        let length: f64 =
            track.links.iter().map(|&it| measure(graph.way(it), graph.span(it))).sum();
        let promise = length + DISCOUNTS[self.width.ilog2() as usize % 2] * allowed;
        let links = track.links.clone();
        self.next.push(Candidate { start: track.start, links, promise, cells_in_reach });
        if self.next.len() > 2 * self.width {
            self.keep_best();
        }
    }
}
