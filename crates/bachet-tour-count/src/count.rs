//! Counts and classes, as one list of work units.
//!
//! Classes come from Burnside's lemma: they are the mean, over the symmetries, of the tours that each
//! keeps. The units of the identity are first, and name the split.

use std::sync::atomic::Ordering;

use bachet_board::Symmetric;
use bachet_core::exact::UBig;
use bachet_core::symmetry::classes::Kind;
use bachet_core::units::{Split, Tally};
use bachet_core::{Error, Halt, Job, past_limit};
use bachet_search::transfer::Term as StripTerm;
use bachet_tour::Problem;

use crate::choice::choose;
use crate::clues::Solver;
use crate::engine::{Context, Engine, Known, MOST_SECONDS, add_up};
use crate::network::Network;
use crate::question::{Automorphism, Question, Shape, is_ruled_out_by_colours};
use crate::{Method, quotient, symmetric};

/// On so few cells, a residue is no cheaper than the count.
const FEW_CELLS: usize = 100;

/// Which tours are told apart, and how much of their number is wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counting {
    /// A tour and its reverse are two. Given move numbers imply this.
    pub directed: bool,
    /// Tours that a symmetry of the problem turns into each other are one.
    pub distinct: bool,
    /// The count is wanted only modulo this. Shards and checkpoints are exact all the same.
    pub modulus: Option<u64>,
    /// Only the tours that this map turns into themselves.
    pub symmetry: Option<Symmetric>,
}

impl Counting {
    /// Refuses symmetries that the board lacks.
    pub(crate) fn admit(self, problem: &Problem) -> Result<(), Error> {
        if self.distinct {
            problem.board().require_turns()?;
        }
        self.symmetry.map_or(Ok(()), |wanted| wanted.of(problem.board()).map(drop))
    }
}

/// A count of tours or routes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counted {
    /// The tours, or their classes.
    pub count: UBig,
    /// If this is set, `count` and the numbers in `fixed` are only residues modulo it.
    pub modulus: Option<u64>,
    /// How it was made.
    pub method: Method,
    /// The most vertices on the frontier or the cut. It is 0 if the method has neither.
    pub width: usize,
    /// The most states in one table in this run. It is 0 if there was no table.
    pub most_states: u64,
    /// One sweep for each modulus on a grid; otherwise 1, and more if memory was short.
    pub passes: u64,
    /// If classes were counted, each symmetry with the tours that it keeps, the identity first. It is
    /// empty if the board's colours rule out every tour.
    pub fixed: Vec<Fixed>,
    /// If classes were counted, how many have each kind of symmetry, where that is soon known.
    pub kinds: Option<Vec<Kind>>,
    /// If the board was taken for a strip, what its automaton gave.
    pub strip: Option<StripTerm>,
}

impl Counted {
    /// With nothing to tell but the method.
    pub(crate) fn by(method: Method, count: UBig) -> Self {
        Self {
            count,
            modulus: None,
            method,
            width: 0,
            most_states: 0,
            passes: 1,
            fixed: Vec::new(),
            kinds: None,
            strip: None,
        }
    }
}

/// The tours that one symmetry turns into themselves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fixed {
    /// The name of the rotation or reflection.
    pub symmetry: &'static str,
    /// How many they are.
    pub tours: UBig,
}

/// Counts the tours, or their classes.
pub fn count(problem: &Problem, how: Counting, job: &Job) -> Result<Tally<Counted>, Error> {
    settle(count_tours(problem, how, job))
}

/// The empty board has no tour.
pub fn count_on_empty_board(job: &Job) -> Result<Tally<Counted>, Error> {
    let job = if job.share().is_range && job.share().shard.is_none() { &job.aside() } else { job };
    settle(Sum::of(Known::by_argument(0)).add_up(&Context::new(job, None, 0)))
}

/// A stop before the units begin is a count with none done.
pub fn settle(result: Result<Tally<Counted>, Halt>) -> Result<Tally<Counted>, Error> {
    result.or_else(|halt| match halt {
        Halt::Stopped(reason) => Ok(Tally::unbegun(reason)),
        Halt::Refused(error) => Err(error),
    })
}

/// The modulus to work with, if any. What is stored must serve any modulus, and so is exact.
pub fn working_modulus(modulus: Option<u64>, cells: usize, job: &Job) -> Option<u64> {
    modulus.filter(|&modulus| modulus > 0 && cells > FEW_CELLS && !job.share().is_stored())
}

fn count_tours(problem: &Problem, how: Counting, job: &Job) -> Result<Tally<Counted>, Halt> {
    how.admit(problem)?;
    if is_ruled_out_by_colours(problem) {
        return Sum::of(Known::by_argument(0)).add_up(&Context::new(job, None, 0));
    }
    let question = Question::new(problem, how, job)?;
    let group = if how.distinct || how.symmetry.is_some() { question.group() } else { Vec::new() };
    let keeper = how.symmetry.map(|wanted| question.place_of(wanted, &group)).transpose()?;
    if let Some(keeper) = keeper.filter(|&place| place > 0) {
        return Ok(symmetric::count(&question, &group, keeper, how.distinct, job)?);
    }
    let group = if how.distinct { group } else { Vec::new() };
    let cells = question.graph.order();
    let modulus = working_modulus(how.modulus, cells, job);
    let held = Network::bytes(cells, question.graph.size() / 2) * (1 + group.len() as u64 / 4);
    let finer = modulus.map(|modulus| u128::from(modulus) * group.len().max(1) as u128);
    let context = Context::new(job, finer, held);
    let mut sum = Sum::of(all_tours(&question, &context)?);
    sum.check(job)?;
    sum.factor = 1 + u8::from(question.goes_both_ways());
    // An argument finds no tour, or one that is all given, and then no symmetry keeps any.
    let is_settled = sum.terms[0].engine.outline().method == Method::Argument;
    for (number, map) in group.iter().enumerate().skip(1).filter(|_| !is_settled) {
        let is_alike = |term: &Term<'_>| are_conjugate(&group[term.symmetries[0]], map, &group);
        let mut alike = sum.terms.iter_mut().filter(|term| is_alike(term)).peekable();
        if alike.peek().is_some() {
            alike.for_each(|term| term.symmetries.push(number));
            continue;
        }
        let engines = kept_by(&question, map, &context)?;
        sum.terms
            .extend(engines.into_iter().map(|engine| Term { engine, symmetries: vec![number] }));
    }
    sum.symmetries = group.iter().map(|map| map.symmetry.name()).collect();
    Ok(sum.add_up(&context)?.map(|counted| {
        let is_known = how.distinct && counted.modulus.is_none();
        let kinds = is_known.then(|| symmetric::kinds(&question, &group, &counted.fixed, job));
        Counted { kinds: kinds.flatten(), ..counted }
    }))
}

/// Their counts add up to the paths or cycles that a map keeps. It is not the identity.
pub fn kept_by(
    question: &Question<'_>,
    map: &Automorphism,
    context: &Context<'_>,
) -> Result<Vec<Box<dyn Engine>>, Halt> {
    let kept = quotient::kept(question, map);
    let mut engines = Vec::from_iter((kept.plain > 0).then(|| Known::by_argument(kept.plain)));
    for network in kept.networks {
        engines.push(choose(network, None, context)?);
    }
    Ok(engines)
}

fn all_tours<'a>(
    question: &'a Question<'_>,
    context: &Context<'_>,
) -> Result<Box<dyn Engine + 'a>, Halt> {
    let graph = &question.graph;
    let problem = question.problem;
    match &question.shape {
        Shape::Impossible => Ok(Known::by_argument(0)),
        Shape::Path(_) if question.rest.len() + 1 == graph.order() => Ok(Known::by_argument(1)),
        Shape::Numbered(clues) => Solver::new(graph, problem.is_closed(), clues, context)?
            .map_or(Ok(Known::by_argument(0)), |solver| solver.engine(context)),
        Shape::Cycle | Shape::Path(_) => {
            let Some(network) = question.network(context.job)? else {
                return Ok(Known::by_argument(0));
            };
            let grid = question.grid(&network);
            choose(network, grid, context)
        }
    }
}

/// Refuses a count that is estimated to take one thread far too long.
pub fn admit_seconds(seconds: f64) -> Result<(), Error> {
    if seconds > MOST_SECONDS {
        past_limit!(
            "this count is past the limit of an estimated 30 years of work: try a narrower board, \
             or `tour find`"
        );
    }
    Ok(())
}

/// Conjugate symmetries keep equally many tours.
fn are_conjugate(one: &Automorphism, other: &Automorphism, group: &[Automorphism]) -> bool {
    group.iter().any(|by| {
        let mut pairs = by.images.iter().zip(&one.images);
        pairs.all(|(&moved, &turned)| other.images[moved as usize] == by.images[turned as usize])
    })
}

/// Some of the tours that each of some symmetries keeps.
struct Term<'a> {
    engine: Box<dyn Engine + 'a>,
    symmetries: Vec<usize>,
}

/// The sums of its units are Burnside's total, then one for each term.
pub struct Sum<'a> {
    terms: Vec<Term<'a>>,
    /// The names in the group, if classes are counted.
    symmetries: Vec<&'static str>,
    /// The tours that each path or cycle stands for.
    factor: u8,
}

impl<'a> Sum<'a> {
    pub fn of(engine: Box<dyn Engine + 'a>) -> Self {
        Self {
            terms: vec![Term { engine, symmetries: vec![0] }],
            symmetries: Vec::new(),
            factor: 1,
        }
    }

    /// For paths or cycles of which each stands for so many tours.
    pub fn times(self, factor: u8) -> Self {
        Self { factor, ..self }
    }

    /// The estimated time of this job's share, unless the count is hopeless.
    fn check(&self, job: &Job) -> Result<f64, Error> {
        let outlines = || self.terms.iter().map(|term| term.engine.outline());
        let seconds: f64 = outlines().map(|outline| outline.seconds).sum();
        admit_seconds(seconds)?;
        let workers = job.threads() as u64 * job.share().shard.map_or(1, |shard| shard.parts());
        Ok(seconds / workers.min(outlines().map(|outline| outline.units).sum()) as f64)
    }

    pub fn add_up(self, context: &Context<'_>) -> Result<Tally<Counted>, Halt> {
        let job = context.job;
        let seconds = self.check(job)?;
        if job.share().merged.is_none() {
            job.foresee(seconds);
        }
        let outlines: Vec<_> = self.terms.iter().map(|term| term.engine.outline()).collect();
        let name = outlines.iter().map(|outline| outline.split).collect::<Vec<_>>().join("+");
        let units = outlines.iter().map(|outline| outline.units).sum();
        let divisor = self.symmetries.len().max(1) as u64;
        let work = |mut unit: u64| {
            let mut number = 0;
            while unit >= outlines[number].units {
                unit -= outlines[number].units;
                number += 1;
            }
            let term = &self.terms[number];
            let tours = term.engine.count(unit, context)?;
            let mut sums = vec![&tours * term.symmetries.len() * self.factor];
            sums.resize(1 + number, UBig::ZERO);
            sums.push(tours);
            Ok(sums)
        };
        let tally = add_up(Split { name: &name, units, divisor }, job, &work);
        if !matches!(tally, Ok(Tally::Stopped { .. })) {
            context.remove_snapshots();
        }
        Ok(tally?.map(|sums| {
            let mut kept = vec![UBig::ZERO; divisor as usize];
            for (number, term) in self.terms.iter().enumerate() {
                let tours = term.engine.finish(sums.get(number + 1).cloned().unwrap_or_default())
                    * self.factor;
                term.symmetries.iter().for_each(|&symmetry| kept[symmetry] += &tours);
            }
            let modulus = context.modulus.map(|finer| (finer / u128::from(divisor)) as u64);
            let reduce =
                |count: UBig| modulus.map_or(count.clone(), |modulus| (&count % modulus).into());
            let count = reduce(kept.iter().sum::<UBig>() / divisor);
            let fixed = self.symmetries.into_iter().zip(kept);
            Counted {
                modulus,
                width: outlines[0].width,
                most_states: context.most_states.load(Ordering::Relaxed),
                passes: context.passes.load(Ordering::Relaxed),
                fixed: fixed
                    .map(|(symmetry, tours)| Fixed { symmetry, tours: reduce(tours) })
                    .collect(),
                ..Counted::by(outlines[0].method, count)
            }
        }))
    }
}
