//! Sliding blocks, cell by cell.
//!
//! A state says of each cell which part of which kind of block lies there. So alike blocks that
//! have changed places make the same state, with no sorting.

use std::collections::BTreeMap;

use crate::decimal;
use crate::fields::Fields;
use crate::finding::{Exit, Within, fail, quoted, require};
use crate::states::Show;

const MOST_CELLS: usize = 4096;
const EMPTY: u16 = 0;
const WALL: u16 = 1;
const STEPS: [(char, Point); 4] = [('L', [-1, 0]), ('R', [1, 0]), ('U', [0, -1]), ('D', [0, 1])];

type Point = [i64; 2];

/// The signs of a layout or a goal.
#[derive(Clone)]
pub struct Picture {
    width: usize,
    signs: Vec<char>,
}

impl Picture {
    pub fn read(fields: Fields, name: &str) -> Result<Self, Exit> {
        let text: &str = fields.get(name)?;
        let rows: Vec<Vec<char>> =
            text.split_terminator('/').map(|row| row.chars().collect()).collect();
        let width = rows.first().map_or(0, Vec::len);
        let signs = rows.concat();
        let is_sign = |sign: &char| sign.is_alphanumeric() || ".#".contains(*sign);
        let is_sound = rows.iter().all(|row| row.len() == width) && signs.iter().all(is_sign);
        require!(
            is_sound && (1..=MOST_CELLS).contains(&signs.len()),
            "{} is no picture of blocks",
            fields.path(name)
        );
        Ok(Self { width, signs })
    }

    /// The first cell of each block, and where its cells lie from there.
    fn blocks(&self) -> BTreeMap<char, (Point, Vec<Point>)> {
        let mut blocks = BTreeMap::<char, (Point, Vec<Point>)>::new();
        for (cell, &sign) in self.signs.iter().enumerate().filter(|it| it.1.is_alphanumeric()) {
            let point = [cell % self.width, cell / self.width].map(|along| along as i64);
            let (first, shape) = blocks.entry(sign).or_insert((point, Vec::new()));
            shape.push([point[0] - first[0], point[1] - first[1]]);
        }
        blocks
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Metric {
    Piece,
    Line,
    Step,
}

struct Kind {
    /// The goal names it so.
    name: Option<char>,
    shape: Vec<Point>,
    /// Its cells are marked with this number and the next ones.
    first_part: u16,
    steps: Vec<Point>,
}

pub struct Rules {
    pub layout: Picture,
    kinds: Vec<Kind>,
    metric: Metric,
    /// The cell on which each named kind's first part must end. There is none without a goal.
    ends: Option<Vec<(usize, u16)>>,
}

impl Rules {
    pub fn read(input: Fields) -> Result<Self, Exit> {
        let layout = Picture::read(input, "layout")?;
        let goal = input.has("goal").then(|| Picture::read(input, "goal")).transpose()?;
        let metric = match input.optional("metric")? {
            None | Some("piece") => Metric::Piece,
            Some("line") => Metric::Line,
            Some("step") => Metric::Step,
            Some(other) => fail!("input.metric is {}, not piece, line or step", quoted(other)),
        };
        let has_rails = input.flag("rails")?;
        let named = goal.as_ref().map(Picture::blocks).unwrap_or_default();
        let mut rules = Self { layout, kinds: Vec::new(), metric, ends: None };
        for (name, (_, shape)) in rules.layout.blocks() {
            let name = named.contains_key(&name).then_some(name);
            let span = |axis: usize| {
                let along = shape.iter().map(|point| point[axis]);
                along.clone().max().unwrap_or(0) - along.min().unwrap_or(0)
            };
            require!(!has_rails || span(0) != span(1), "a block on rails is as wide as it is tall");
            let runs = |step: &Point| !has_rails || step[usize::from(span(1) > span(0))] != 0;
            let steps = STEPS.into_iter().map(|step| step.1).filter(runs).collect();
            let first_part =
                rules.kinds.last().map_or(WALL + 1, |it| it.first_part + it.shape.len() as u16);
            if rules.kind(name, &shape).is_none() {
                rules.kinds.push(Kind { name, shape, first_part, steps });
            }
        }
        if let Some(goal) = goal {
            let fits =
                goal.width == rules.layout.width && goal.signs.len() == rules.layout.signs.len();
            require!(fits && !goal.signs.contains(&'#'), "input.goal does not fit input.layout");
            let end = |(name, (first, shape)): (char, (Point, Vec<Point>))| {
                Some((rules.cell(first)?, rules.kind(Some(name), &shape)?.first_part))
            };
            rules.ends = named.into_iter().map(end).collect();
            require!(rules.ends.is_some(), "input.goal has a block that input.layout lacks");
        }
        Ok(rules)
    }

    pub fn has_goal(&self) -> bool {
        self.ends.is_some()
    }

    pub fn is_goal(&self, state: &[u16]) -> bool {
        self.ends.as_ref().is_some_and(|ends| ends.iter().all(|&(cell, part)| state[cell] == part))
    }

    fn kind(&self, name: Option<char>, shape: &[Point]) -> Option<&Kind> {
        self.kinds.iter().find(|kind| kind.name == name && kind.shape == shape)
    }

    fn kind_of(&self, name: char, shape: &[Point]) -> Option<&Kind> {
        self.kind(Some(name), shape).or_else(|| self.kind(None, shape))
    }

    fn cell(&self, [x, y]: Point) -> Option<usize> {
        let width = self.layout.width as i64;
        let cell = y * width + x;
        ((0..width).contains(&x) && (0..self.layout.signs.len() as i64).contains(&cell))
            .then_some(cell as usize)
    }

    fn cells<'a>(&'a self, kind: &'a Kind, at: Point) -> impl Iterator<Item = Option<usize>> + 'a {
        kind.shape.iter().map(move |point| self.cell([at[0] + point[0], at[1] + point[1]]))
    }

    fn fits(&self, kind: &Kind, at: Point, state: &[u16]) -> bool {
        self.cells(kind, at).all(|cell| cell.is_some_and(|cell| state[cell] == EMPTY))
    }

    fn put(&self, kind: &Kind, at: Point, state: &mut [u16]) {
        self.cells(kind, at)
            .flatten()
            .zip(kind.first_part..)
            .for_each(|(cell, part)| state[cell] = part);
    }

    fn lift(&self, kind: &Kind, at: Point, state: &mut [u16]) {
        self.cells(kind, at).flatten().for_each(|cell| state[cell] = EMPTY);
    }

    pub fn state(&self, picture: &Picture) -> Result<Vec<u16>, Exit> {
        let fits =
            picture.width == self.layout.width && picture.signs.len() == self.layout.signs.len();
        require!(fits, "it is not of the layout's size");
        let mut state: Vec<u16> =
            picture.signs.iter().map(|&sign| if sign == '#' { WALL } else { EMPTY }).collect();
        for (name, (first, shape)) in picture.blocks() {
            let Some(kind) = self.kind_of(name, &shape) else {
                fail!("block {name} is none of the layout's")
            };
            self.put(kind, first, &mut state);
        }
        Ok(state)
    }

    pub fn moves(&self, state: &[u16], show: Show) {
        let mut moved = state.to_vec();
        let mut places: Vec<Point> = Vec::new();
        for (cell, &part) in state.iter().enumerate() {
            let Ok(kind) = self.kinds.binary_search_by_key(&part, |kind| kind.first_part) else {
                continue;
            };
            let kind = &self.kinds[kind];
            let home =
                [cell % self.layout.width, cell / self.layout.width].map(|along| along as i64);
            self.lift(kind, home, &mut moved);
            places.clear();
            places.push(home);
            let mut tried = 0;
            while let Some(&from) =
                places.get(tried).filter(|_| tried == 0 || self.metric == Metric::Piece)
            {
                for step in &kind.steps {
                    let farthest = if self.metric == Metric::Line { i64::MAX } else { 1 };
                    let line = (1..=farthest)
                        .map(|cells| [0, 1].map(|axis| from[axis] + cells * step[axis]));
                    for at in line.take_while(|&at| self.fits(kind, at, &moved)) {
                        if !places.contains(&at) {
                            places.push(at);
                        }
                    }
                }
                tried += 1;
            }
            for &at in &places[1..] {
                self.put(kind, at, &mut moved);
                show(&moved);
                self.lift(kind, at, &mut moved);
            }
            self.put(kind, home, &mut moved);
        }
    }

    /// Requires `result.moves` to take this picture to a goal, and gives their number.
    pub fn replay(&self, picture: &Picture, result: Fields) -> Result<u64, Exit> {
        let mut state = self.state(picture)?;
        let mut blocks = picture.blocks();
        let words: Vec<&str> = result.get::<&str>("moves")?.split_terminator(' ').collect();
        for (number, word) in (1..).zip(&words) {
            let named =
                word.split_once(':').and_then(|(name, path)| Some((name.parse().ok()?, path)));
            let Some((name, (at, shape), path)) =
                named.and_then(|(name, path)| Some((name, blocks.get_mut(&name)?, path)))
            else {
                fail!("move {number}, {}, names no block", quoted(word));
            };
            let kind = self.kind_of(name, shape).expect("it is in the state");
            self.lift(kind, *at, &mut state);
            *at = self.follow(kind, *at, path, &state).within(&format!("move {number}"))?;
            self.put(kind, *at, &mut state);
        }
        require!(self.is_goal(&state), "result.moves does not end at the goal");
        Ok(words.len() as u64)
    }

    /// Where a path such as `R2D` takes a block that has been lifted.
    fn follow(&self, kind: &Kind, mut at: Point, path: &str, state: &[u16]) -> Result<Point, Exit> {
        let mut legs = Vec::new();
        let mut rest = path;
        while !rest.is_empty() {
            let Some((_, step)) = STEPS.into_iter().find(|step| rest.starts_with(step.0)) else {
                fail!("{} is no path", quoted(path));
            };
            let (digits, after) =
                rest[1..].split_at(rest[1..].bytes().take_while(u8::is_ascii_digit).count());
            let cells = if digits.is_empty() { 1 } else { decimal::small(digits).unwrap_or(0) };
            require!(cells > 0 && kind.steps.contains(&step), "the block can't go that way");
            for _ in 0..cells {
                at = [at[0] + step[0], at[1] + step[1]];
                require!(self.fits(kind, at, state), "something is in the way");
            }
            legs.push(cells);
            rest = after;
        }
        let is_one_move = match self.metric {
            Metric::Piece => !legs.is_empty(),
            Metric::Line => legs.len() == 1,
            Metric::Step => legs == [1],
        };
        require!(is_one_move, "{} is not one move in this metric", quoted(path));
        Ok(at)
    }
}
