//! The Schreier–Sims method, with no random step.
//!
//! Idea: a group's size is that of one point's orbit times that of the point's stabiliser, which
//! Schreier's lemma generates. Each level of the chain holds one such orbit.
//! Invariant: the levels below the one at work are complete, so sifting through them decides
//! membership, and only an element that enlarges a level is added to it.
//! Cost: up to n⁵ steps and n³ bytes on n points; far less if few points pin the group down.
//! Paper: Sims, Computational methods in the study of permutation groups (1970).

use bachet_core::{Error, Job, Stop, past_limit};

use super::Orbit;

const LONG_SEARCH_SECONDS: u64 = 20;
const MOST_POINTS: usize = 20_000;
const ABSENT: u16 = u16::MAX;

/// The image of each point.
type Element = Vec<u16>;

struct Generator {
    forward: Element,
    backward: Element,
    /// How much of the orbit it has been tried on.
    tried: usize,
}

struct Level {
    base: u16,
    generators: Vec<Generator>,
    /// The points of the orbit, each with an element that takes it to the base.
    orbit: Vec<(u16, Element)>,
    index: Vec<u16>,
}

fn inverse(element: &[u16]) -> Element {
    let mut inverse = vec![0; element.len()];
    (0..).zip(element).for_each(|(point, &image)| inverse[usize::from(image)] = point);
    inverse
}

fn follow(element: &mut [u16], by: &[u16]) {
    element.iter_mut().for_each(|image| *image = by[usize::from(*image)]);
}

fn first_moved(element: &[u16]) -> Option<u16> {
    (0..).zip(element).find(|(point, image)| point != *image).map(|found| found.0)
}

impl Level {
    fn new(base: u16, points: usize) -> Self {
        let mut index = vec![ABSENT; points];
        index[usize::from(base)] = 0;
        Self {
            base,
            generators: Vec::new(),
            orbit: vec![(base, (0..points as u16).collect())],
            index,
        }
    }

    fn transversal(&self, point: u16) -> Option<&Element> {
        Some(&self.orbit.get(usize::from(self.index[usize::from(point)]))?.1)
    }

    /// Tries a generator on one more point. That widens the orbit or gives a Schreier generator.
    fn advance(&mut self, generator: usize) -> Option<Element> {
        let at = self.generators[generator].tried;
        self.generators[generator].tried += 1;
        let Generator { forward, backward, .. } = &self.generators[generator];
        let (point, home) = &self.orbit[at];
        let image = forward[usize::from(*point)];
        let mut way = backward.clone();
        follow(&mut way, home);
        if let Some(known) = self.transversal(image) {
            let mut stabiliser = inverse(&way);
            follow(&mut stabiliser, known);
            return Some(stabiliser);
        }
        self.index[usize::from(image)] = self.orbit.len() as u16;
        self.orbit.push((image, way));
        None
    }
}

fn sifts(levels: &[Level], mut element: Element) -> bool {
    for level in levels {
        match element[usize::from(level.base)] {
            image if image == level.base => {}
            image => match level.transversal(image) {
                Some(home) => follow(&mut element, home),
                None => return false,
            },
        }
    }
    first_moved(&element).is_none()
}

/// Adds an element to the level at `depth`, unless it is there already.
fn enlarges(levels: &mut Vec<Level>, depth: usize, element: Element) -> bool {
    if sifts(&levels[depth..], element.clone()) {
        return false;
    }
    if depth == levels.len() {
        levels.push(Level::new(first_moved(&element).unwrap_or(0), element.len()));
    }
    let backward = inverse(&element);
    levels[depth].generators.push(Generator { forward: element, backward, tried: 0 });
    true
}

fn complete(levels: &mut Vec<Level>, generators: &[Vec<u32>], job: &Job) -> Result<(), Stop> {
    let mut elements = 0;
    for generator in generators {
        let element = generator.iter().map(|&image| image as u16).collect();
        // How many levels are at work. The deepest of them goes first.
        let mut open = usize::from(enlarges(levels, 0, element));
        while let Some(level) = levels[..open].last_mut() {
            crate::afford(job, 2 * elements * generator.len())?;
            if job.elapsed().as_secs() >= LONG_SEARCH_SECONDS {
                job.warn_of_long_search();
            }
            let size = level.orbit.len();
            let Some(untried) = level.generators.iter().position(|it| it.tried < size) else {
                open -= 1;
                continue;
            };
            match level.advance(untried).map(|stabiliser| enlarges(levels, open, stabiliser)) {
                Some(true) => {
                    open += 1;
                    elements += 4;
                }
                Some(false) => {}
                None => elements += 1,
            }
        }
    }
    Ok(())
}

/// The orbits of the chain. If the work was stopped, their product is a lower bound.
pub fn orbits(generators: &[Vec<u32>], job: &Job) -> Result<(Vec<Orbit>, Option<Stop>), Error> {
    if generators[0].len() > MOST_POINTS {
        past_limit!(
            "no theorem settles this group, and its {} moved cards are past the limit of \
             {MOST_POINTS} for the general method",
            generators[0].len()
        );
    }
    let mut levels = Vec::new();
    let stop = complete(&mut levels, generators, job).err();
    let orbits = levels
        .iter()
        .map(|level| Orbit { place: u32::from(level.base) + 1, size: level.orbit.len() });
    Ok((orbits.filter(|orbit| orbit.size > 1).collect(), stop))
}

/// A whole chain, which numbers the members of its group. A member is known by the images of the
/// base.
pub struct Chain {
    levels: Vec<Level>,
    /// For each level and each point of its orbit, an element that takes the base there.
    outward: Vec<Vec<Element>>,
    points: usize,
}

impl Chain {
    /// The group must have fewer than 2⁶⁴ members.
    pub fn new(generators: &[Vec<u32>], job: &Job) -> Result<Self, Stop> {
        let mut levels = Vec::new();
        complete(&mut levels, generators, job)?;
        levels.retain(|level| level.orbit.len() > 1);
        let outward = |level: &Level| level.orbit.iter().map(|(_, home)| inverse(home)).collect();
        Ok(Self {
            outward: levels.iter().map(outward).collect(),
            levels,
            points: generators[0].len(),
        })
    }

    pub fn base(&self) -> Vec<u32> {
        self.levels.iter().map(|level| level.base.into()).collect()
    }

    pub fn size(&self) -> u64 {
        self.levels.iter().map(|level| level.orbit.len() as u64).product()
    }

    /// The number of the member that has these images, which are spoilt.
    pub fn rank(&self, images: &mut [u32]) -> u64 {
        let mut rank = 0;
        for (depth, level) in self.levels.iter().enumerate() {
            let index = usize::from(level.index[images[depth] as usize]);
            rank = rank * level.orbit.len() as u64 + index as u64;
            let home = &level.orbit[index].1;
            images[depth + 1..].iter_mut().for_each(|image| *image = home[*image as usize].into());
        }
        rank
    }

    /// The elements whose product is a member, each with its depth, the deepest first.
    fn factors(&self, mut rank: u64) -> impl Iterator<Item = (usize, &Element)> {
        self.outward.iter().enumerate().rev().map(move |(depth, elements)| {
            let index = rank % elements.len() as u64;
            rank /= elements.len() as u64;
            (depth, &elements[index as usize])
        })
    }

    /// Undoes [`rank`](Self::rank).
    pub fn unrank(&self, rank: u64, images: &mut [u32]) {
        for (depth, element) in self.factors(rank) {
            images[depth] = self.levels[depth].base.into();
            images[depth..].iter_mut().for_each(|image| *image = element[*image as usize].into());
        }
    }

    /// The image of every point.
    pub fn member(&self, rank: u64) -> Vec<u32> {
        let mut images: Element = (0..self.points as u16).collect();
        self.factors(rank).for_each(|(_, element)| follow(&mut images, element));
        images.into_iter().map(u32::from).collect()
    }
}
