//! One thread's depth-first search for a longer track.

use std::sync::atomic::Ordering;

use bachet_core::{Job, Stop};
use bachet_search::tree::{self, SLICE, Team, locked};

use super::beam::Beam;
use super::bounds::{Bounds, Stretch};
use super::{Length, Shared};
use crate::track::Track;

/// Threads share out the tracks by the first links of this many moves.
const SHARED_MOVES: usize = 3;
/// The relative error of a sum of a million floats is less than this.
const DOUBT: f64 = 1e-9;

type Branch = [u32; SHARED_MOVES];

#[derive(Clone, Copy)]
struct Frame {
    /// Its choices are those from this place on.
    choices: usize,
    has_turned: bool,
    is_surveyed: bool,
    moves: usize,
    length: f64,
}

pub(super) struct Search<'a> {
    shared: &'a Shared<'a>,
    team: &'a Team<Branch>,
    job: &'a Job,
    track: Track<'a>,
    bounds: Bounds,
    beam: Option<Beam<'a>>,
    units: Vec<f64>,
    /// The steps of the track in each way.
    steps: Vec<u64>,
    frames: Vec<Frame>,
    choices: Vec<u32>,
    branch: Branch,
    /// The best length as this thread last heard of it.
    best: Option<(f64, Length)>,
    /// The first descent makes no surveys, so that an easy question on a large board is quick.
    has_retreated: bool,
    effort: u64,
    nodes: u64,
}

impl<'a> Search<'a> {
    pub fn new(shared: &'a Shared<'a>, team: &'a Team<Branch>, job: &'a Job) -> Self {
        let has_beam = shared.wants_beam.swap(false, Ordering::Relaxed);
        Self {
            shared,
            beam: has_beam.then(|| Beam::new(shared)).flatten(),
            team,
            job,
            track: Track::new(shared.graph, &shared.conflict),
            bounds: Bounds::new(shared.graph),
            units: shared.units.iter().map(Length::to_f64).collect(),
            steps: vec![0; shared.units.len()],
            frames: Vec::new(),
            choices: Vec::new(),
            branch: Branch::default(),
            best: None,
            has_retreated: false,
            effort: 0,
            nodes: 0,
        }
    }

    pub fn run(mut self) -> Result<(), Stop> {
        let ended = self.search();
        self.shared.nodes.fetch_add(self.nodes, Ordering::Relaxed);
        ended
    }

    fn search(&mut self) -> Result<(), Stop> {
        let shared = self.shared;
        for &start in &shared.starts {
            self.track.begin(start, true);
            self.enter(0, 0.0);
            while let Some(&frame) = self.frames.last() {
                self.step(frame);
                self.effort += 16;
                if self.effort > SLICE {
                    self.effort = 0;
                    if let Some(beam) = &mut self.beam {
                        beam.work(SLICE / 2);
                    }
                    self.refresh_best();
                    if self.best.as_ref().is_some_and(|best| best.1 == shared.ceiling) {
                        return Ok(());
                    }
                    let nodes = std::mem::take(&mut self.nodes);
                    let nodes = shared.nodes.fetch_add(nodes, Ordering::Relaxed) + nodes;
                    tree::poll(self.job, "lengthening the track", nodes)?;
                }
            }
        }
        Ok(())
    }

    /// Opens a frame, whose first choice is to go straight on.
    fn enter(&mut self, moves: usize, length: f64) {
        let choices = self.choices.len();
        self.frames.push(Frame { choices, has_turned: false, is_surveyed: false, moves, length });
        self.choices.extend(self.onward().filter(|&link| self.track.fresh(link).is_some()));
    }

    fn onward(&self) -> Option<u32> {
        self.shared.graph.onward(*self.track.links.last()?)
    }

    fn step(&mut self, frame: Frame) {
        let top = self.frames.len() - 1;
        let has_choice = self.choices.len() > frame.choices;
        if !frame.has_turned && !has_choice {
            self.frames[top].has_turned = true;
            self.list_turns(&frame);
        } else if !has_choice {
            self.retreat(&frame);
        } else if frame.has_turned && !frame.is_surveyed && self.has_retreated {
            self.frames[top].is_surveyed = true;
            if !self.has_room(&frame) {
                self.choices.truncate(frame.choices);
            }
        } else if let Some(link) = self.choices.pop() {
            self.advance(&frame, link);
        }
    }

    fn list_turns(&mut self, frame: &Frame) {
        let shared = self.shared;
        let left = self.shared.moves - frame.moves;
        let longest = |moves| (shared.longest_move.way, shared.longest_move.steps * moves as u64);
        if left == 0 || !self.is_better(frame, [longest(left)]) {
            return;
        }
        let track = &self.track;
        let graph = shared.graph;
        let onward = self.onward();
        let mut turns = Vec::new();
        for link in graph.links(track.head).filter(|&link| Some(link) != onward) {
            let ray = track.ray(link).take_while(|&link| track.fresh(link).is_some());
            let way = graph.way(link);
            let steps = ray.map(|link| graph.span(link)).sum();
            self.effort += 4 + steps;
            if steps > 0 && self.is_better(frame, [(way, steps), longest(left - 1)]) {
                turns.push((Stretch::new(graph, way, steps), link));
            }
        }
        turns.sort_unstable();
        self.choices.extend(turns.iter().map(|turn| turn.1));
    }

    /// Whether the moves that are left may still make a better track.
    fn has_room(&mut self, frame: &Frame) -> bool {
        let moves = self.shared.moves;
        let graph = self.shared.graph;
        let left = moves - frame.moves;
        // Two moves are sooner tried than surveyed.
        if left <= 2 {
            return true;
        }
        self.bounds.by_cells(&self.track, &[self.track.head], left);
        self.effort += (2 * self.bounds.cells.len() * graph.ways.len()) as u64;
        let may_gain = |it: &Self| {
            it.is_better(frame, it.bounds.stretches.iter().map(|it| (it.way, it.steps)))
        };
        self.track.links.len() + self.bounds.cells.len() > self.shared.least_links
            && may_gain(self)
            && (!self.bounds.by_runs(&self.track, left) || may_gain(self))
    }

    /// Whether the track, with `more` steps in some ways, would be longer than the best.
    fn is_better<More>(&self, frame: &Frame, more: More) -> bool
    where
        More: IntoIterator<Item = (usize, u64)> + Clone,
    {
        let Some((rough, exact)) = &self.best else { return true };
        let added = more.clone().into_iter().map(|(way, steps)| self.units[way] * steps as f64);
        let gain = frame.length + added.sum::<f64>() - rough;
        if gain.abs() > DOUBT * rough {
            return gain > 0.0;
        }
        self.shared.total(self.steps.iter().copied().enumerate().chain(more)) > *exact
    }

    fn advance(&mut self, frame: &Frame, link: u32) {
        let graph = self.shared.graph;
        let moves = frame.moves + usize::from(frame.has_turned);
        if frame.has_turned && moves <= SHARED_MOVES {
            self.branch[moves - 1] = link;
            if moves == SHARED_MOVES && !self.team.claim(self.branch) {
                return;
            }
        }
        self.track.lay(link);
        self.nodes += 1;
        self.effort += self.track.barred_by(link).len() as u64;
        self.steps[graph.way(link)] += graph.span(link);
        self.enter(moves, frame.length + self.units[graph.way(link)] * graph.span(link) as f64);
    }

    /// A track is judged when it is taken up, after any that are longer.
    fn retreat(&mut self, frame: &Frame) {
        let shared = self.shared;
        if self.track.links.len() >= shared.least_links && self.is_better(frame, []) {
            let length = shared.total(self.steps.iter().copied().enumerate());
            shared.offer(&self.track, frame.moves, length);
            self.effort += self.track.links.len() as u64;
            self.refresh_best();
        }
        if let Some(&link) = self.track.links.last() {
            self.steps[shared.graph.way(link)] -= shared.graph.span(link);
        }
        self.track.lift();
        self.frames.pop();
        self.has_retreated = true;
    }

    fn refresh_best(&mut self) {
        let best = locked(&self.shared.best);
        self.best = best.as_ref().map(|(_, length)| (length.to_f64(), length.clone()));
    }
}
