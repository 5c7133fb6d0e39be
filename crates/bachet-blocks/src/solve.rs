//! The fewest moves, the positions in reach, and the hardest of them.

use bachet_core::{Error, Job, Outcome, Stop, refuse};
use bachet_search::states::{Answer, Goal, Levels, Solver, State, Way};

use crate::floor::Floor;
use crate::model::{Model, goal_test, model};
use crate::{Layout, Move, Puzzle};

/// No position in reach is a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exhausted;

/// All that came of a search for a `T`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Search<T> {
    /// How it ended. A stop comes with a number of moves that is needed.
    pub outcome: Outcome<T, Exhausted, u64>,
    /// The method, in words.
    pub method: String,
    /// The positions that it met.
    pub nodes: u64,
}

/// The positions that can be reached.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reach {
    /// How many lie at 0, 1, 2… moves from the layout.
    pub counts: Vec<u64>,
    /// The moves to the nearest goal, if one was met.
    pub fewest: Option<u64>,
    /// The budget that ended the count early, if one did.
    pub stopped: Option<Stop>,
}

impl Reach {
    /// How many there are in all.
    pub fn positions(&self) -> u64 {
        self.counts.iter().sum()
    }
}

/// A position in reach that needs the most moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hardest {
    /// The position. Blocks that are alike may have changed letters.
    pub layout: Layout,
    /// A shortest solution of it.
    pub moves: Vec<Move>,
    /// How many positions need 0, 1, 2… moves.
    pub counts: Vec<u64>,
}

struct Case<'a> {
    floor: &'a Floor,
    model: &'a dyn Model,
    job: &'a Job,
}

fn require_goal(puzzle: &Puzzle) -> Result<(), Error> {
    if puzzle.goal.is_none() {
        refuse!(
            "give --goal: a picture with the blocks that matter where they must end, and . elsewhere"
        );
    }
    Ok(())
}

/// Finds a shortest solution.
pub fn solve(puzzle: &Puzzle, job: &Job) -> Result<Search<Vec<Move>>, Error> {
    require_goal(puzzle)?;
    let floor = &Floor::new(puzzle);
    let model = &*model(floor, puzzle, job);
    Ok(Case { floor, model, job }.solve(&model.state(&floor.start())))
}

/// Counts the positions that can be reached, those past the goal too.
pub fn count(puzzle: &Puzzle, job: &Job) -> Reach {
    let floor = &Floor::new(puzzle);
    let model = &*model(floor, puzzle, job);
    let mut reach = Reach::default();
    let has_goal = puzzle.goal.is_some();
    let ended =
        Case { floor, model, job }.explore(&mut reach, |reach| has_goal && reach.fewest.is_none());
    Reach { stopped: ended.err(), ..reach }
}

/// Finds the most moves that any position in reach needs.
pub fn hardest(puzzle: &Puzzle, job: &Job) -> Result<Search<Hardest>, Error> {
    require_goal(puzzle)?;
    let floor = &Floor::new(puzzle);
    let model = &*model(floor, puzzle, job);
    let mut reach = Reach::default();
    let mut counts = Vec::new();
    let outcome = match (Case { floor, model, job }).hardest(&mut reach, &mut counts) {
        Ok(hardest) => hardest.map_or(Outcome::Impossible(Exhausted), Outcome::Proved),
        Err(reason) => {
            let bound = reach.fewest.unwrap_or(0).max(counts.len().saturating_sub(1) as u64);
            Outcome::Stopped { reason, best: None, bound }
        }
    };
    let method = "breadth-first search from the layout, and then from every goal".into();
    Ok(Search { outcome, method, nodes: reach.positions() + counts.iter().sum::<u64>() })
}

impl Case<'_> {
    fn solve(&self, start: &[u64]) -> Search<Vec<Move>> {
        let is_goal = goal_test(self.floor, self.model);
        // A goal that names every block is one state, unless rails keep a car from it.
        let anchors: Option<Vec<u32>> = self.floor.blocks.iter().map(|block| block.goal).collect();
        let whole = anchors.map(|anchors| self.model.state(&anchors)).filter(|goal| is_goal(goal));
        let mut solver = Solver::new(self.model, self.job);
        let goal = whole.as_deref().map_or(Goal::Test(&is_goal), Goal::State);
        let outcome = match solver.solve(start, goal) {
            Ok(Answer::Path(path)) => {
                let anchors = |state: &State| self.model.anchors(state);
                Outcome::Proved(self.floor.moves(&path.iter().map(anchors).collect::<Vec<_>>()))
            }
            Ok(_) => Outcome::Impossible(Exhausted),
            Err(reason) => Outcome::Stopped { reason, best: None, bound: solver.bound },
        };
        Search { outcome, method: solver.method.to_string(), nodes: solver.nodes }
    }

    /// Goes through every position in reach, and gives the goals that it met while it `wants` any.
    fn explore(&self, reach: &mut Reach, wants: impl Fn(&Reach) -> bool) -> Result<Vec<u64>, Stop> {
        let is_goal = goal_test(self.floor, self.model);
        let start = self.model.state(&self.floor.start());
        let mut levels = Levels::new(self.model, Way::Forward, &start)?;
        let mut goals = Vec::new();
        loop {
            if wants(reach) {
                goals.extend(levels.select(&is_goal, self.job)?);
                reach.fewest = reach.fewest.or((!goals.is_empty()).then_some(levels.depth()));
            }
            reach.counts.push(levels.size());
            self.job.progress("counting positions", levels.visited(), None);
            // The goals will be the first level of another search.
            let for_goals = 4 * size_of_val(&goals[..]) as u64;
            if !levels.advance(self.job.memory().saturating_sub(for_goals), self.job)? {
                return Ok(goals);
            }
        }
    }

    /// Moves can be undone, so the hardest positions are the last level of a search from the goals.
    fn hardest(&self, reach: &mut Reach, counts: &mut Vec<u64>) -> Result<Option<Hardest>, Stop> {
        let goals = self.explore(reach, |_| true)?;
        if goals.is_empty() {
            return Ok(None);
        }
        let mut levels = Levels::new(self.model, Way::Back, &goals)?;
        drop(goals);
        counts.push(levels.size());
        while levels.advance(self.job.memory(), self.job)? {
            counts.push(levels.size());
            self.job.progress("measuring positions", levels.visited(), Some(reach.positions()));
        }
        let farthest = levels.examples(1).swap_remove(0);
        let path = levels.way_back(&farthest);
        drop(levels);
        let moves = match path {
            Some(path) => {
                self.floor.moves(&path.iter().map(|it| self.model.anchors(it)).collect::<Vec<_>>())
            }
            None => match self.solve(&farthest).outcome {
                Outcome::Stopped { reason, .. } => return Err(reason),
                solved => solved.proved().expect("a goal led there"),
            },
        };
        let layout = self.floor.layout(&self.model.anchors(&farthest));
        Ok(Some(Hardest { layout, moves, counts: counts.clone() }))
    }
}
