//! Tours and routes of a whole board that is long and narrow, by the transfer-matrix method.

mod rules;

use std::sync::{Mutex, PoisonError};

use bachet_board::{Cell, Extent, Glue, Piece, Strip};
use bachet_core::exact::UBig;
use bachet_core::modular::Ring;
use bachet_core::units::Tally;
use bachet_core::{Error, Halt, Job, Stop, refuse};
use bachet_search::transfer::{self, Proved, Rules};

use self::rules::{Ends, Frontier, NEAR_SLICES};
use crate::Method;
use crate::count::{Counted, Sum, settle, working_modulus};
use crate::engine::{Context, Engine, Known, Outline, refuse_memory};
use crate::frontier::Order;
use crate::grid::{Grid, Track};
use crate::network::{Edge, Exits, Network, Point};

/// On a shorter board, or one under twice as long as its slices are large, other methods are quicker.
const SHORTEST: u64 = 14;
/// A lone grid that is wider than this is better swept as Motzkin words, unless it is very long.
const WIDEST_LONE_GRID: usize = 12;
const LONG_GRID: u64 = 400;
/// What a state takes while they are numbered, over how far the estimate of them may be too high.
const BYTES_AN_ESTIMATED_STATE: f64 = 2.0;
const WHOLE: &str = "whole-1";

/// What is counted, on the boards of every length along one axis.
pub struct Course {
    axis: usize,
    strip: Strip,
    ends: Ends,
    rules: Frontier,
    /// Paths can't cross.
    is_planar: bool,
    /// The tours that each path or cycle stands for, unless it has one cell.
    factor: u8,
}

impl Course {
    /// The tours of a piece. There is none unless the board is a strip, and each given end is near
    /// one end of it. Given ends must be on the board, and differ.
    pub fn of_tours(
        extent: &Extent,
        axis: usize,
        piece: &Piece,
        is_closed: bool,
        given: [Option<Cell>; 2],
        is_directed: bool,
    ) -> Option<Self> {
        let strip = Strip::new(extent, axis, piece)?;
        // A closed tour with both ends given is a path, if they are a move apart.
        (!is_closed || given.contains(&None)).then_some(())?;
        let last = extent.sides()[axis].saturating_sub(1);
        let place = |cell: &Cell| {
            let point = [cell.column(), cell.row(), cell.level()].map(|along| along as usize);
            (point[axis] as u64, strip.cell_at(point))
        };
        let mut places: Vec<_> = given.iter().flatten().filter(|_| !is_closed).map(place).collect();
        if places.iter().all(|place| place.0 >= NEAR_SLICES) {
            places.iter_mut().for_each(|place| place.0 = last - place.0);
        }
        let mut ends = Ends { is_path: !is_closed, ..Ends::default() };
        for &(slice, cell) in &places {
            match slice < NEAR_SLICES {
                true => ends.near.push((slice as u8, cell)),
                false if slice == last && ends.far.is_none() => ends.far = Some(cell),
                false => return None,
            }
        }
        let is_planar =
            piece.is("wazir") && strip.sides.contains(&1) && extent.glue() == Glue::Flat;
        let factor = 1 + u8::from(is_directed && places.is_empty());
        let rules = Frontier::new(&strip, ends.clone())?;
        Some(Self { axis, strip, ends, rules, is_planar, factor })
    }

    /// The self-avoiding routes from corner to corner of a grid of so many points.
    pub fn of_routes(points: &Extent, axis: usize) -> Option<Self> {
        let strip = Strip::new(points, axis, &"wazir".parse().ok()?).filter(|it| it.cells() > 1)?;
        let far = Some(strip.cells() - 1);
        let ends = Ends { is_path: true, near: vec![(0, 0)], far, may_skip: true };
        let rules = Frontier::new(&strip, ends.clone())?;
        Some(Self { axis, is_planar: strip.sides.contains(&1), strip, ends, rules, factor: 1 })
    }

    /// The least recurrence of the counts, where a tour and its reverse are one.
    pub fn recurrence(&self, job: &Job) -> Result<Proved, Halt> {
        self.admit(job)?;
        transfer::recurrence(&self.rules, job)
    }

    /// The count for one board, unless the general methods are the better, or must go on from stored
    /// work. `longest` is the length at which its range ends, if it is one of a range.
    pub fn count(
        &self,
        extent: &Extent,
        longest: Option<u64>,
        modulus: Option<u64>,
        job: &Job,
    ) -> Result<Option<Tally<Counted>>, Error> {
        let share = job.share();
        let is_kept_range = longest.is_some() && share.checkpoint.is_some();
        let has_choice = !extent.is_huge() && !is_kept_range;
        let stored = share.stored_split();
        if share.shard.is_some() && !has_choice {
            refuse!("so long a strip is not counted in shards: leave out --shard");
        }
        let length = extent.sides()[self.axis];
        let is_theirs =
            share.shard.is_some() || stored.as_ref().is_some_and(|split| split != WHOLE);
        if has_choice && (is_theirs || !self.suits(length, longest)) {
            return Ok(None);
        }
        let counted = match has_choice && share.is_stored() {
            true => self.count_into_ledger(length, stored.is_some(), job),
            false => {
                let cells = usize::try_from(extent.area()).unwrap_or(usize::MAX);
                let modulus = match longest.is_some() || !has_choice {
                    true => modulus,
                    false => working_modulus(modulus, cells, job),
                };
                self.count_once(length, modulus, job).map(Tally::Whole)
            }
        };
        match counted {
            Err(Halt::Stopped(Stop::Memory) | Halt::Refused(_))
                if has_choice && !share.is_stored() =>
            {
                Ok(None)
            }
            counted => settle(counted).map(Some),
        }
    }

    /// Whether a board of this length is best counted so, unless work on it is stored.
    pub fn suits(&self, length: u64, longest: Option<u64>) -> bool {
        let cells = self.strip.cells();
        let is_wide_grid = self.is_planar && cells > WIDEST_LONE_GRID;
        longest.unwrap_or(length) >= SHORTEST.max(2 * cells as u64 + 2)
            && (longest.is_some() || !is_wide_grid || length > LONG_GRID)
    }

    fn count_once(&self, length: u64, modulus: Option<u64>, job: &Job) -> Result<Counted, Halt> {
        self.admit(job)?;
        let ring = Ring::new(modulus)?;
        let term = transfer::term(&self.rules, length, ring, job)?;
        let count = ring.reduce(&term.count * self.factor(length));
        let method = if term.recurrence.is_some() { Method::Recurrence } else { Method::Transfer };
        Ok(Counted {
            modulus,
            width: self.strip.span(),
            most_states: term.states as u64,
            strip: Some(term),
            ..Counted::by(method, count)
        })
    }

    fn factor(&self, length: u64) -> u8 {
        if length == 1 && self.strip.cells() == 1 { 1 } else { self.factor }
    }

    /// The checkpoint holds the sweep while that lasts, and then the count, as any other's does.
    fn count_into_ledger(
        &self,
        length: u64,
        has_ledger: bool,
        job: &Job,
    ) -> Result<Tally<Counted>, Halt> {
        let context = Context::new(job, None, 0);
        let aside = job.aside();
        let paths = |job: &Job| -> Result<UBig, Halt> {
            Ok(self.count_once(length, None, job)?.count / self.factor(length))
        };
        let afresh = || paths(&aside);
        let engine: Box<dyn Engine> = match has_ledger {
            true => Box::new(Later(&afresh)),
            false => {
                let count = paths(job)?;
                transfer::release_checkpoint(job)?;
                Box::new(Known { count, method: Method::Transfer, width: self.strip.span() })
            }
        };
        Sum::of(engine).times(self.factor(length)).add_up(&context)
    }

    /// Refuses a strip whose states are plainly too many to number.
    fn admit(&self, job: &Job) -> Result<(), Halt> {
        let known = job.kept::<Admitted>();
        let mut known = known.0.lock().unwrap_or_else(PoisonError::into_inner);
        let name = self.rules.name();
        if known.0 != name {
            *known = (name, self.estimated_states() * self.strip.cells() as f64);
        }
        let bytes = known.1 * BYTES_AN_ESTIMATED_STATE;
        if bytes > job.memory() as f64 { Err(refuse_memory(40.0 * bytes, job)) } else { Ok(()) }
    }

    fn estimated_states(&self) -> f64 {
        let cells = self.strip.cells();
        let all = cells * (2 * cells + 4 * self.strip.span().div_ceil(cells));
        let points: Vec<Point> =
            (0..all).map(|it| [(it % cells) as u32, (it / cells) as u32, 0]).collect();
        let track = match self.ends {
            Ends { may_skip: true, .. } => Track::Route,
            Ends { is_path: true, .. } => Track::Path,
            _ => Track::Cycle,
        };
        if let Some(grid) = Grid::new(&points, &[], track).filter(|_| self.is_planar) {
            return grid.words();
        }
        let edges = (0..all).flat_map(|from| {
            let later =
                self.strip.forward[from % cells].iter().map(move |to| from / cells * cells + to);
            later.filter(|&to| to < all).map(move |to| Edge::new(from as u32, to as u32))
        });
        let network = Network::new(points, 1, edges.collect(), Exits::None);
        Order::best(&network).map_or(f64::INFINITY, |order| order.peak)
    }
}

/// The rules that were last estimated, and their states in all phases.
#[derive(Default)]
struct Admitted(Mutex<(String, f64)>);

/// A count of one unit, which is made only if its ledger lacks it.
struct Later<'a>(&'a (dyn Fn() -> Result<UBig, Halt> + Sync));

impl Engine for Later<'_> {
    fn outline(&self) -> Outline {
        Outline::new(WHOLE, Method::Transfer, 1, 0.0)
    }

    fn count(&self, _: u64, _: &Context<'_>) -> Result<UBig, Halt> {
        self.0()
    }
}
