//! Fits the weights of the score, on positions that it draws itself.
//!
//! Idea: a beam shows by hindsight which of its states were worth keeping: those that its later
//! levels descend from. The score is read as the odds of that, within a level, and is moved toward
//! the hindsight by gradient descent. As in TD(λ), the goal's word fades with the moves in between,
//! and the later levels' own odds take its place.
//! Paper: Sutton, Machine Learning 3 (1988); Kingma and Ba, ICLR (2015).

use std::fmt::Write;
use std::sync::{Mutex, PoisonError};

use bachet_core::{Job, Random, Run};
use bachet_search::beam::{Beam, Level, Node, Space};
use rayon::prelude::*;

use super::network::{self, CLASSES, PATCH, UNITS};
use super::region::Region;
use super::score::{CONFLICT, Fitted, SMOOTH, Score, UNIT, WEIGHTS};
use super::window::{Window, tiles_of};
use crate::board::Board;
use crate::{Metric, Position, Puzzle, Size, solvability};

/// The share of a level's hindsight that is handed on to the level before.
const LAMBDA: f32 = 0.985;
/// At each level, so many states are drawn that were underrated, and so many that were overrated.
const DRAWS: usize = 2;
const PATIENCE: usize = 60;
/// A unit's sum that goes beyond this is drawn back, before it can wrap round.
const MOST_SUM: f32 = 96.0;
/// The sides of the trays, each as often as it is listed.
const SIDES: [usize; 16] = [3, 4, 5, 5, 5, 6, 6, 6, 6, 7, 7, 7, 7, 8, 9, 11];
/// The odds are read at a temperature of their own for each of so many stages of a solution.
const STAGES: usize = 16;
const PARAMETERS: usize = WEIGHTS + STAGES;

/// A run of the fit.
pub struct Course<'a> {
    /// The metric whose weights it fits.
    pub metric: Metric,
    /// How many positions it solves.
    pub positions: usize,
    /// The width of their beams.
    pub width: usize,
    /// The size of the first steps. They shrink evenly to nothing.
    pub rate: f32,
    /// The weights of an earlier run, to go on from.
    pub start: Option<&'a str>,
}

/// Adam's state. Parameters are in units of the odds' logarithm.
struct Optimiser {
    parameters: Vec<f32>,
    means: Vec<f32>,
    squares: Vec<f32>,
    steps: i32,
}

impl Course<'_> {
    /// Runs on all cores, and returns the text of a file in `weights`. `report` is told the moves
    /// of each solution, or `None` for a beam that got stuck, and the tiles' first distances.
    pub fn run(&self, report: impl Fn(Option<usize>, usize) + Sync) -> String {
        let parameters = self.first_parameters();
        let zeros = vec![0.0; PARAMETERS];
        let optimiser =
            Mutex::new(Optimiser { parameters, means: zeros.clone(), squares: zeros, steps: 0 });
        let optimiser = || optimiser.lock().unwrap_or_else(PoisonError::into_inner);
        (0..self.positions).into_par_iter().for_each(|number| {
            let parameters = optimiser().parameters.clone();
            let mut random = Random::new(self.positions as u64, number as u64);
            let gradient = self.lesson(&parameters, &mut random, &report);
            optimiser().step(&gradient, self);
        });
        let mut text =
            String::from("# Written by examples/fit.rs. score.rs says what each weight is.\n");
        for line in optimiser().parameters[..WEIGHTS].chunks(2 * PATCH) {
            let words: Vec<String> =
                line.iter().map(|weight| format!("{:.0}", weight * UNIT)).collect();
            let _ = writeln!(text, "{}", words.join(" "));
        }
        text
    }

    fn first_parameters(&self) -> Vec<f32> {
        let mut parameters = vec![0.0; PARAMETERS];
        if let Some(text) = self.start {
            let weights = Fitted::read(text).weights;
            parameters
                .iter_mut()
                .zip(weights)
                .for_each(|(parameter, weight)| *parameter = weight / UNIT);
            return parameters;
        }
        let mut random = Random::new(0, 0);
        parameters[..network::WEIGHTS].fill_with(|| (fraction(&mut random) - 0.5) / 16.0);
        // A cost that rises faster than the distance is enough to solve small trays.
        parameters[SMOOTH..][..4].copy_from_slice(&[0.15, 0.15, 0.35, 0.25]);
        parameters[CONFLICT] = 0.75;
        parameters
    }

    /// Solves one position, and returns the gradient of the loss.
    fn lesson(
        &self,
        parameters: &[f32],
        random: &mut Random,
        report: impl Fn(Option<usize>, usize),
    ) -> Vec<f32> {
        let (puzzle, position) = draw(self.metric, random);
        let fitted =
            Fitted::new(parameters[..WEIGHTS].iter().map(|weight| weight * UNIT).collect());
        let score = Score::new(&puzzle, &fitted);
        let board = Board::new(&puzzle.tray, &position, &puzzle.goal);
        let window = Window::new(
            &board,
            Region::whole(puzzle.size()),
            &score,
            self.metric,
            |_| true,
            |_, _| 0.0,
        );
        let (levels, is_solved) = search(&window, self.width);
        report(is_solved.then_some(levels.len()), window.distance(&window.start()));

        let lines = Lines::new(&window, &levels);
        let mut gradient = Gradient::new(&window, &fitted);
        let mut worth = odds(&levels[levels.len() - 1], 1.0);
        for depth in (0..levels.len() - 1).rev() {
            let level = &levels[depth];
            let mut hindsight = vec![0.0; level.len()];
            for (child, worth) in levels[depth + 1].iter().zip(&worth) {
                hindsight[child.link.parent()] += worth;
            }
            let mean_distance =
                window.distance(&lines.best[depth].1) as f32 / window.spots.len() as f32;
            let stage = WEIGHTS + ((5.0 * mean_distance.sqrt()) as usize).min(STAGES - 1);
            let coldness = parameters[stage].exp();
            let odds = odds(level, coldness);
            let errors: Vec<f32> =
                hindsight.iter().zip(&odds).map(|(seen, odds)| seen - odds).collect();
            // A beam that is stuck has no hindsight of its last levels.
            if is_solved || depth + PATIENCE < levels.len() {
                let scores = level.iter().map(|node| (node.score - level[0].score) as f32 / UNIT);
                gradient.parameters[stage] +=
                    coldness * scores.zip(&errors).map(|(s, e)| s * e).sum::<f32>();
                for (index, error) in
                    sample(&errors, 1.0, random).into_iter().chain(sample(&errors, -1.0, random))
                {
                    gradient.add(&lines.state(depth, index), coldness * error);
                }
            }
            worth = hindsight
                .iter()
                .zip(&odds)
                .map(|(seen, odds)| LAMBDA * seen + (1.0 - LAMBDA) * odds)
                .collect();
        }
        gradient.finish()
    }
}

impl Optimiser {
    fn step(&mut self, gradient: &[f32], course: &Course<'_>) {
        const MEAN_DECAY: f32 = 0.8;
        const SQUARE_DECAY: f32 = 0.998;
        const WARMING_STEPS: f32 = 50.0;
        /// Weights that are seldom used take smaller steps.
        const DAMPING: f32 = 0.3;
        self.steps += 1;
        let left = 1.0 - self.steps as f32 / course.positions as f32;
        let rate = course.rate * left * (self.steps as f32 / WARMING_STEPS).min(1.0);
        let weight_of_squares = 1.0 - SQUARE_DECAY.powi(self.steps);
        for (index, &slope) in gradient.iter().enumerate() {
            self.means[index] += (1.0 - MEAN_DECAY) * (slope - self.means[index]);
            self.squares[index] += (1.0 - SQUARE_DECAY) * (slope * slope - self.squares[index]);
            // Many of the network's weights act on each move.
            let rate = if index < network::WEIGHTS { rate / 2.0 } else { rate };
            let spread = (self.squares[index] / weight_of_squares).sqrt() + DAMPING;
            self.parameters[index] -= rate * self.means[index] / spread;
        }
    }
}

fn fraction(random: &mut Random) -> f32 {
    random.below(1 << 24) as f32 / (1 << 24) as f32
}

/// A uniform solvable position, mostly of a square tray whose blank belongs in a corner.
fn draw(metric: Metric, random: &mut Random) -> (Puzzle, Position) {
    let width = SIDES[random.below(SIDES.len())];
    let height = if random.below(3) == 0 { SIDES[random.below(SIDES.len())] } else { width };
    let size = Size::new(width, height).expect("the sides are small");
    let mut puzzle = Puzzle::new(size).with_metric(metric);
    if random.below(6) == 0 {
        puzzle.goal.move_blank(random.below(size.cells()));
    }
    let mut tiles = puzzle.goal.tiles().to_vec();
    loop {
        random.shuffle(&mut tiles);
        let position = Position::from_valid(size, tiles.clone());
        if position != puzzle.goal && solvability::obstacle(&puzzle, &position) == Ok(None) {
            return (puzzle, position);
        }
    }
}

/// Every level of a beam, and whether the last is the goal.
fn search(window: &Window<'_>, width: usize) -> (Vec<Vec<Node>>, bool) {
    let job = Job::start(&Run::new());
    let mut beam = Beam::new(window, &window.start(), width);
    let mut levels = Vec::new();
    let mut lowest = 0;
    let mut lowest_at = 0;
    while levels.len() < lowest_at + PATIENCE {
        let level = beam.advance(width, 1, &job).expect("nothing can stop it");
        if level == Level::Empty {
            break;
        }
        levels.push(beam.nodes().to_vec());
        if level == Level::Goal {
            return (levels, true);
        }
        let score = beam.nodes()[beam.leader()].score;
        if score < lowest {
            lowest = score;
            lowest_at = levels.len();
        }
    }
    (levels, false)
}

/// The chance of each node of a level, by its score.
fn odds(level: &[Node], coldness: f32) -> Vec<f32> {
    let lowest = level.iter().map(|node| node.score).min().unwrap_or(0);
    let odds = level.iter().map(|node| (coldness * (lowest - node.score) as f32 / UNIT).exp());
    let mut odds: Vec<f32> = odds.collect();
    let sum: f32 = odds.iter().sum();
    odds.iter_mut().for_each(|odds| *odds /= sum);
    odds
}

/// Draws from the errors of one sign, at even gaps, and gives each draw an equal share of their
/// sum.
fn sample(errors: &[f32], sign: f32, random: &mut Random) -> Vec<(usize, f32)> {
    let sizes = errors.iter().map(|error| (sign * error).max(0.0));
    let gap = sizes.clone().sum::<f32>() / DRAWS as f32;
    let mut draws = Vec::new();
    let mut until_next = gap * fraction(random);
    for (index, size) in sizes.enumerate().filter(|_| gap > f32::EPSILON) {
        until_next -= size;
        while until_next < 0.0 {
            until_next += gap;
            draws.push((index, sign * gap));
        }
    }
    draws
}

/// Finds the state of any node, by replaying it from where it left the best line.
struct Lines<'a> {
    window: &'a Window<'a>,
    levels: &'a [Vec<Node>],
    /// The best line's node in each level, and its state.
    best: Vec<(usize, Vec<u8>)>,
}

impl<'a> Lines<'a> {
    fn new(window: &'a Window<'a>, levels: &'a [Vec<Node>]) -> Self {
        let mut numbers = vec![0; levels.len()];
        for depth in (1..levels.len()).rev() {
            numbers[depth - 1] = levels[depth][numbers[depth]].link.parent();
        }
        let mut state = window.start();
        let step = |(number, level): (usize, &Vec<Node>)| {
            window.apply(&mut state, level[number].link.label());
            (number, state.clone())
        };
        Self { window, levels, best: numbers.into_iter().zip(levels).map(step).collect() }
    }

    fn state(&self, depth: usize, number: usize) -> Vec<u8> {
        if self.best[depth].0 == number {
            return self.best[depth].1.clone();
        }
        let link = self.levels[depth][number].link;
        let mut state =
            if depth == 0 { self.window.start() } else { self.state(depth - 1, link.parent()) };
        self.window.apply(&mut state, link.label());
        state
    }
}

/// The sum of the score's gradients at some states, each with a factor.
struct Gradient<'a> {
    window: &'a Window<'a>,
    fitted: &'a Fitted,
    parameters: Vec<f32>,
    /// By cell and tile.
    costs: Vec<f32>,
    /// By class and place.
    inputs: Vec<[f32; UNITS]>,
}

impl<'a> Gradient<'a> {
    fn new(window: &'a Window<'a>, fitted: &'a Fitted) -> Self {
        Self {
            window,
            fitted,
            parameters: vec![0.0; PARAMETERS],
            costs: vec![0.0; window.spots.len().pow(2)],
            inputs: vec![[0.0; UNITS]; CLASSES * PATCH],
        }
    }

    fn add(&mut self, state: &[u8], factor: f32) {
        let cells = self.window.spots.len();
        for (cell, &tile) in tiles_of(state).iter().enumerate() {
            self.costs[cell * cells + usize::from(tile)] += factor;
        }
        self.parameters[CONFLICT] += factor * self.window.reversed_pairs(state) as f32;
        let outputs: [f32; UNITS] =
            std::array::from_fn(|unit| if unit < UNITS / 2 { factor } else { -factor });
        for patch in self.window.patches(state) {
            let sums = self.fitted.network.sums(&patch).0;
            let slopes: [f32; UNITS] = std::array::from_fn(|unit| {
                let excess =
                    f32::from(sums[unit]) - f32::from(sums[unit]).clamp(-MOST_SUM, MOST_SUM);
                excess * factor.abs() + if sums[unit] > 0 { outputs[unit] } else { 0.0 }
            });
            for (place, class) in patch.into_iter().enumerate() {
                let inputs = &mut self.inputs[usize::from(class) * PATCH + place];
                inputs.iter_mut().zip(slopes).for_each(|(input, slope)| *input += slope);
            }
        }
    }

    fn finish(mut self) -> Vec<f32> {
        for (index, inputs) in self.inputs.iter().enumerate() {
            for (unit, slope) in inputs.iter().enumerate() {
                self.parameters[network::weight_number(index / PATCH, index % PATCH, unit)] +=
                    slope;
            }
        }
        let Window { score, spots, homes, .. } = self.window;
        for (spot, slopes) in spots.iter().zip(self.costs.chunks(spots.len())) {
            for (home, slope) in homes.iter().zip(slopes) {
                score.terms(spot, home, |weight, value| self.parameters[weight] += slope * value);
            }
        }
        self.parameters
    }
}
