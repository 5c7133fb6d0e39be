//! A depth-first search for a route over every cell, which can be paused.
//!
//! Idea: lay one link at a time. Going straight on is free, and a turn starts a move, which must
//! leave enough moves for the cells that remain and for the plan, if there is one.

use bachet_core::Random;
use bachet_search::graph::NONE;

use super::lines::{Plan, Use};
use super::problem::Problem;
use super::pruning::Pruning;
use crate::route::Route;
use crate::track::Track;

pub(super) enum Progress {
    Found(Route),
    Paused,
    /// There are no more from this start.
    Exhausted,
}

#[derive(Clone, Copy)]
enum Stage {
    Straight,
    Turns,
    Listed,
}

/// What holds when the head is on a cell.
#[derive(Clone, Copy)]
struct Frame {
    stage: Stage,
    /// Its choices are those from this place on.
    choices: usize,
    moves: u32,
    /// Where the last move began.
    origin: u32,
    /// Where the route must end, if that is known.
    end: u32,
    /// By colour.
    unvisited: [u32; 2],
    /// The unvisited cells on which a move must end.
    stops: u32,
    orphans: u32,
    /// The due line that the last link was the first to use.
    paid: u32,
}

/// A variation in the order of choices.
pub(super) struct Perturbation {
    pub random: Random,
    /// Whether long moves come before those that keep to the wall.
    pub is_greedy: bool,
    /// One choice in so many is made at random.
    pub rarity: usize,
}

pub(super) struct Walk<'a> {
    problem: &'a Problem<'a>,
    track: Track<'a>,
    pruning: Pruning,
    pub plan: Option<Plan<'a>>,
    pub perturbation: Option<Perturbation>,
    frames: Vec<Frame>,
    choices: Vec<u32>,
    ranked: Vec<([u32; 4], u32)>,
    effort: u64,
    pub nodes: u64,
}

impl<'a> Walk<'a> {
    pub fn new(problem: &'a Problem<'a>) -> Self {
        Self {
            problem,
            track: Track::new(problem.graph, &problem.conflict),
            pruning: Pruning::new(problem.graph.order()),
            plan: None,
            perturbation: None,
            frames: Vec::new(),
            choices: Vec::new(),
            ranked: Vec::new(),
            effort: 0,
            nodes: 0,
        }
    }

    /// The work so far, in links looked at.
    pub fn effort(&self) -> u64 {
        self.effort + self.pruning.effort * self.problem.graph.ways.len() as u64
    }

    pub fn add_effort(&mut self, effort: usize) {
        self.effort += effort as u64;
    }

    /// Gives up any search, and begins one from this cell.
    pub fn begin(&mut self, start: u32) {
        while !self.frames.is_empty() {
            self.retreat();
        }
        let problem = self.problem;
        // A closed route that enters no cell twice has its start still to enter.
        let occupy = problem.may_revisit || !problem.is_closed;
        self.track.begin(start, occupy);
        let mut unvisited = problem.sizes;
        unvisited[problem.colour(start)] -= u32::from(occupy);
        let end = if problem.is_closed { start } else { problem.end };
        let stage = Stage::Turns;
        let paid = NONE;
        if problem.may_revisit || self.pruning.is_in_one_piece(&self.track, end) {
            let origin = start;
            let stops = problem.stops - u32::from(occupy && problem.is_stop[start as usize]);
            let frame = Frame {
                stage,
                choices: 0,
                moves: 0,
                origin,
                end,
                unvisited,
                stops,
                orphans: 0,
                paid,
            };
            self.frames.push(frame);
        }
    }

    /// Goes on to the next route of at most `most` moves, or until the effort reaches `until`.
    pub fn go_on(&mut self, most: u32, until: u64) -> Progress {
        while let Some(frame) = self.frames.last_mut() {
            let stage = frame.stage;
            frame.stage =
                if matches!(stage, Stage::Straight) { Stage::Turns } else { Stage::Listed };
            let frame = *frame;
            self.effort += 8;
            let link = match stage {
                Stage::Straight if frame.moves <= most => self.straight(&frame),
                Stage::Turns if frame.moves < most => {
                    self.list_turns(&frame, most - frame.moves);
                    None
                }
                Stage::Turns => None,
                Stage::Listed if frame.moves <= most && self.choices.len() > frame.choices => {
                    self.choices.pop()
                }
                _ => {
                    self.retreat();
                    None
                }
            };
            if link.is_some_and(|link| self.advance(&frame, link, most)) {
                return Progress::Found(self.track.route(0));
            }
            if self.effort() >= until {
                return Progress::Paused;
            }
        }
        Progress::Exhausted
    }

    fn may_lay(&self, frame: &Frame, link: u32) -> bool {
        if self.problem.may_revisit {
            return self.track.is_free(link);
        }
        let is_last = frame.unvisited[0] + frame.unvisited[1] == 1;
        self.track.fresh(link).is_some_and(|cell| cell != frame.end || is_last)
    }

    /// The link that would lengthen the last move.
    fn onward(&self, frame: &Frame) -> Option<u32> {
        let graph = self.problem.graph;
        graph.onward(*self.track.links.last()?).filter(|&link| graph.target(link) != frame.origin)
    }

    /// The way straight on, if it is to be tried before the turns. If not, it is put after them.
    fn straight(&mut self, frame: &Frame) -> Option<u32> {
        let link = self.onward(frame).filter(|&link| self.may_lay(frame, link))?;
        let is_promising = self.track.ray(link).any(|link| self.track.fresh(link).is_some());
        if is_promising && !self.is_random() {
            return Some(link);
        }
        self.choices.push(link);
        None
    }

    /// Whether to make the next choice at random.
    fn is_random(&mut self) -> bool {
        self.perturbation
            .as_mut()
            .is_some_and(|perturbation| perturbation.random.below(perturbation.rarity) == 0)
    }

    /// Whether `left` more moves may be enough.
    fn may_finish(&mut self, frame: &Frame, left: u32) -> bool {
        let problem = self.problem;
        if problem.moves_needed(self.track.head, frame.unvisited, frame.end).max(frame.stops) > left
        {
            return false;
        }
        let Some(plan) = &mut self.plan else { return true };
        if frame.orphans == 0 || plan.due >= left {
            return frame.orphans == 0 && plan.due <= left;
        }
        self.effort += problem.graph.order() as u64;
        plan.may_adopt(&self.track, left)
    }

    fn list_turns(&mut self, frame: &Frame, left: u32) {
        if !self.may_finish(frame, left) {
            return;
        }
        let graph = self.problem.graph;
        let onward = self.onward(frame);
        let first = self.choices.len();
        for link in graph.links(self.track.head) {
            if Some(link) != onward
                && self.may_lay(frame, link)
                && self.plan.as_ref().is_none_or(|it| it.allows(it.lines.of(graph, link), left))
            {
                self.choices.push(link);
            }
        }
        self.effort += graph.ways.len() as u64;
        if self.choices.len() > first + 1 {
            self.put_best_last(first);
        }
    }

    fn put_best_last(&mut self, first: usize) {
        let is_random = self.is_random();
        let track = &self.track;
        let graph = self.problem.graph;
        for link in self.choices.drain(first..) {
            let ray = track.ray(link).map(|link| track.fresh(link).is_some());
            let gain = ray.take_while(|&is_new| is_new || self.problem.may_revisit);
            let gain = gain.filter(|&is_new| is_new).count() as u32;
            let exits = track.fresh_neighbours(graph.target(link)).count() as u32;
            self.effort += graph.ways.len() as u64 + u64::from(gain);
            // On old ground, many new neighbours are a promise and not a loss.
            let constraint = if gain == 0 { exits } else { u32::MAX - exits };
            let luck = self.perturbation.as_mut().map_or(0, |it| it.random.below(1 << 16) as u32);
            let rank = match &self.perturbation {
                _ if is_random => [gain.min(1), luck, 0, 0],
                Some(perturbation) if perturbation.is_greedy => [gain, constraint, luck, 0],
                _ => [gain.min(1), constraint, gain, luck],
            };
            self.ranked.push((rank, link));
        }
        self.ranked.sort_unstable();
        self.choices.extend(self.ranked.drain(..).map(|ranked| ranked.1));
    }

    /// Lays a link, and says whether that ends a route.
    fn advance(&mut self, before: &Frame, link: u32, most: u32) -> bool {
        let problem = self.problem;
        let graph = self.problem.graph;
        let mut frame =
            Frame { stage: Stage::Straight, choices: self.choices.len(), paid: NONE, ..*before };
        if self.onward(before) != Some(link) {
            frame.moves += 1;
            frame.origin = self.track.head;
            if let Some(plan) = &mut self.plan {
                let line = plan.lines.of(graph, link);
                if plan.uses[line as usize] == Use::Due {
                    frame.paid = line;
                    let track = &self.track;
                    plan.release(line, |cell| frame.orphans += u32::from(!track.is_visited(cell)));
                }
            }
        }
        if let Some(cell) = self.track.fresh(link) {
            frame.unvisited[problem.colour(cell)] -= 1;
            frame.stops -= u32::from(problem.is_stop[cell as usize]);
            let is_orphan = self.plan.as_ref().is_some_and(|plan| plan.covers[cell as usize] == 0);
            frame.orphans -= u32::from(is_orphan);
        }
        self.track.lay(link);
        self.nodes += 1;
        self.effort += (2 * graph.ways.len() + self.track.barred_by(link).len()) as u64;
        let unvisited = frame.unvisited[0] + frame.unvisited[1];
        let is_over = unvisited == 0 && [NONE, self.track.head].contains(&frame.end);
        if is_over || !self.is_hopeful(&mut frame, link, most) {
            frame.stage = Stage::Listed;
        }
        self.frames.push(frame);
        is_over && frame.moves <= most
    }

    fn is_hopeful(&mut self, frame: &mut Frame, link: u32, most: u32) -> bool {
        // With no move to spare, the plan prunes sooner and for less.
        if self.plan.as_ref().is_some_and(|plan| frame.moves + plan.due >= most) {
            return true;
        }
        if self.problem.may_revisit {
            let unvisited = frame.unvisited[0] + frame.unvisited[1];
            return self.pruning.is_in_reach(&self.track, link, frame.end, unvisited);
        }
        let Some(end) = Pruning::end(&self.track, link, frame.end) else { return false };
        frame.end = end;
        self.pruning.is_in_one_piece(&self.track, end)
    }

    fn retreat(&mut self) {
        let Some(frame) = self.frames.pop() else { return };
        self.choices.truncate(frame.choices);
        self.track.lift();
        if let Some(plan) = self.plan.as_mut().filter(|_| frame.paid != NONE) {
            plan.owe(frame.paid, |_| {});
        }
    }
}
