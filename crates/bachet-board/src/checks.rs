//! The chance that a king, placed at random, is in check from one piece or two.
//!
//! Idea: attack is mutual, so look outward from the king. That gives the cells from which each
//! piece would check, and the cases in which one piece stands in the other's way are taken off.
//! Cost: the cells times a piece's reach; for one piece on a bare board, the reach alone.

use bachet_core::exact::UBig;
use bachet_core::units::{self, Split, Tally};
use bachet_core::{Error, Fraction, Halt, Job, refuse};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Board, Colour, Formula, Piece, Step};

/// A unit of `kings-1` is this many indices of the king, in order.
const KINGS_IN_A_UNIT: usize = 64;
const LONGEST_FITTED_LEAP: usize = 1000;

/// Favourable cases among equally likely ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Odds {
    /// The favourable cases.
    pub favourable: UBig,
    /// All of them; never 0.
    pub cases: UBig,
}

impl Odds {
    /// In lowest terms.
    pub fn chance(&self) -> Fraction {
        Fraction::new(self.favourable.clone(), self.cases.clone())
    }
}

/// A king and one or two hostile pieces, on different cells. Two bishops are on opposite colours.
#[derive(Clone, Debug)]
pub struct Check<'a> {
    board: &'a Board,
    pieces: &'a [Piece],
    /// The steps from which a check does not count.
    too_near: Vec<Step>,
    on_opposite_colours: bool,
    /// The open cells of each colour.
    colours: [u128; 2],
}

/// What the king sees of one piece's moves.
struct Sight {
    /// The cells from which the piece checks unless it is blocked.
    checking: FxHashSet<usize>,
    rays: Vec<Vec<usize>>,
    /// For each cell that only rides reach, the rays that do, and how far along.
    ways: FxHashMap<usize, Vec<(usize, usize)>>,
}

impl<'a> Check<'a> {
    /// A check is *safe* if it comes from a piece that is not next to the king.
    pub fn new(board: &'a Board, pieces: &'a [Piece], safe: bool) -> Result<Self, Error> {
        board.require_unglued_or_torus("the chances of a check")?;
        if !matches!(pieces.len(), 1 | 2) {
            refuse!("name one piece or two, as in rook or rook,bishop");
        }
        let too_near = if safe { "king".parse::<Piece>()?.leaps(board.sides()[2]) } else { vec![] };
        let on_opposite_colours = Self::are_two_bishops(pieces);
        let area = board.area() as u128;
        let mut colours = [area.div_ceil(2), area / 2];
        let closed = (0..board.area()).filter(|&index| !board.is_open(index));
        closed.for_each(|index| colours[Colour::of(board.cell(index)) as usize] -= 1);
        let check = Self { board, pieces, too_near, on_opposite_colours, colours };
        match (check.cases(), check.open()) {
            (0, 3..) => {
                refuse!("two bishops stand on opposite colours, but the board has only one")
            }
            (0, open) => {
                refuse!("the king and the pieces need {} cells, not {open}", pieces.len() + 1)
            }
            _ => Ok(check),
        }
    }

    /// Whether they stand on opposite colours, as bishops do however they are spelt.
    pub fn are_two_bishops(pieces: &[Piece]) -> bool {
        pieces.len() == 2 && pieces.iter().all(|piece| piece.is("bishop"))
    }

    fn open(&self) -> u128 {
        self.colours[0] + self.colours[1]
    }

    fn cases(&self) -> u128 {
        let open = self.open();
        let stands = match self.pieces.len() {
            1 => open,
            _ if self.on_opposite_colours => 2 * self.colours[0] * self.colours[1],
            _ => open * open.saturating_sub(1),
        };
        stands * open.saturating_sub(self.pieces.len() as u128)
    }

    /// Counts the ways to put down the king and the pieces, and those that are checks.
    pub fn odds(&self, job: &Job) -> Result<Tally<Odds>, Error> {
        let board = self.board;
        let is_bare = self.open() == board.area() as u128;
        let tally = if is_bare && board.is_torus() && !self.on_opposite_colours {
            units::at_once(job, || Ok((self.checks_on(0) * self.open()).into()))?
        } else if is_bare && self.pieces.len() == 1 {
            units::at_once(job, || Ok(self.checks_in_frame(board.sides()).into()))?
        } else {
            let work = |(): &mut (), unit: u64| -> Result<_, Halt> {
                let kings = (unit as usize * KINGS_IN_A_UNIT..board.area()).take(KINGS_IN_A_UNIT);
                let mut checks = 0;
                for king in kings.filter(|&king| board.is_open(king)) {
                    job.check()?;
                    checks += self.checks_on(king);
                }
                Ok(vec![checks.into()])
            };
            let units = board.area().div_ceil(KINGS_IN_A_UNIT) as u64;
            let split = Split { name: "kings-1", units, divisor: 1 };
            units::add_up(split, job, || (), work)?.map(|sums| sums.into_iter().sum())
        };
        Ok(tally.map(|favourable| Odds { favourable, cases: self.cases().into() }))
    }

    /// The chance on n×n cells, if there is one piece and it rides only from cell to cell.
    pub fn formula(&self) -> Option<Formula> {
        let [piece] = self.pieces else { return None };
        let longest = |steps: Vec<Step>| steps.into_iter().flatten().max().unwrap_or(0) as usize;
        let first = longest(piece.leaps(1)).max(2);
        (longest(piece.rides(1)) <= 1 && first <= LONGEST_FITTED_LEAP).then_some(())?;
        // Each step adds (n − a)(n − b), and each ride a sum of those, so this is a cubic.
        let checks = (first..first + 4).map(|n| self.checks_in_frame([n, n, 1]).into());
        Formula::of_chance(first, checks.collect(), 2).map(Formula::reduced)
    }

    /// For one piece in a frame with no holes: each displacement fits in so many places.
    fn checks_in_frame(&self, sides: [usize; 3]) -> u128 {
        let places = |step: &Step| -> u128 {
            let room = |axis: usize| sides[axis].saturating_sub(step[axis].unsigned_abs() as usize);
            (0..3).map(|axis| room(axis) as u128).product()
        };
        let piece = &self.pieces[0];
        let mut checks = 0;
        let rides = piece.rides(sides[2]);
        let is_new = |step: &Step, earlier: &[Step]| {
            !self.too_near.contains(step) && !earlier.iter().any(|ride| is_multiple(*step, *ride))
        };
        for (index, ride) in rides.iter().enumerate() {
            let steps = (1..).map(|times| ride.map(|length| length * times));
            let steps = steps.take_while(|step| places(step) > 0);
            checks += steps
                .filter(|step| is_new(step, &rides[..index]))
                .map(|step| places(&step))
                .sum::<u128>();
        }
        let leaps = piece.leaps(sides[2]);
        checks + leaps.iter().filter(|leap| is_new(leap, &rides)).map(places).sum::<u128>()
    }

    /// The ways to put down the pieces so that a king on this open cell is in check.
    pub fn checks_on(&self, king: usize) -> u128 {
        let first = self.sight(&self.pieces[0], king);
        let Some(second) = self.pieces.get(1).map(|piece| self.sight(piece, king)) else {
            return first.checking.len() as u128;
        };
        let by_colour = |cells: &FxHashSet<usize>| {
            let mut left = self.colours;
            cells.iter().chain([&king]).for_each(|&index| left[self.colour(index)] -= 1);
            left
        };
        // The pairs of places that avoid some cells for the first piece, and some for the second.
        let pairs = |one: &FxHashSet<usize>, other: &FxHashSet<usize>| {
            let ones = by_colour(one);
            let others = by_colour(other);
            if self.on_opposite_colours {
                return ones[0] * others[1] + ones[1] * others[0];
            }
            let shared = self.open() - 1 - one.union(other).count() as u128;
            (ones[0] + ones[1]) * (others[0] + others[1]) - shared
        };
        let nothing = FxHashSet::default();
        let unblocked = pairs(&nothing, &nothing) - pairs(&first.checking, &second.checking);
        let [alone, mutual] = self.blocked(&first, &second);
        let [other_alone, _] = self.blocked(&second, &first);
        unblocked - alone - other_alone - mutual
    }

    fn colour(&self, index: usize) -> usize {
        Colour::of(self.board.cell(index)) as usize
    }

    fn sight(&self, piece: &Piece, king: usize) -> Sight {
        let board = self.board;
        let levels = self.board.sides()[2];
        let landings = |steps: &[Step]| -> Vec<usize> {
            let cells = steps.iter().filter_map(|&step| board.step(king, step));
            cells.filter(|&cell| cell != king && board.is_open(cell)).collect()
        };
        let leaps = landings(&piece.leaps(levels));
        let rays: Vec<Vec<usize>> =
            piece.rides(levels).into_iter().map(|ride| board.ray(king, ride).collect()).collect();
        let mut checking: FxHashSet<usize> = rays.iter().flatten().chain(&leaps).copied().collect();
        landings(&self.too_near).iter().for_each(|cell| _ = checking.remove(cell));
        let mut ways: FxHashMap<usize, Vec<_>> = FxHashMap::default();
        if self.pieces.len() > 1 {
            for (ray, cells) in rays.iter().enumerate() {
                for (along, &cell) in cells.iter().enumerate() {
                    ways.entry(cell).or_default().push((ray, along));
                }
            }
            leaps.iter().for_each(|cell| _ = ways.remove(cell));
        }
        Sight { checking, rays, ways }
    }

    /// The cases in which a check by one piece is blocked by the other, which gives none itself:
    /// because of where it stands, and because it is blocked in turn.
    fn blocked(&self, sight: &Sight, other: &Sight) -> [u128; 2] {
        // Only round a torus can bishops of two colours meet, or two pieces block each other.
        let is_torus = self.board.is_torus();
        let mut blocked = [0; 2];
        if self.on_opposite_colours && !is_torus {
            return blocked;
        }
        for (ray, cells) in sight.rays.iter().enumerate() {
            let mut harmless = 0;
            for (along, &cell) in cells.iter().enumerate() {
                match sight.ways.get(&cell).filter(|_| sight.checking.contains(&cell)) {
                    Some(ways) if ways.len() == 1 && !is_torus => blocked[0] += harmless,
                    Some(ways) if ways[0].0 == ray => {
                        let may_stand = |&&blocker: &&usize| {
                            !self.on_opposite_colours || self.colour(blocker) != self.colour(cell)
                        };
                        for &blocker in cells[..along].iter().filter(may_stand) {
                            if sight.is_blocked(cell, blocker) {
                                let would_check = other.checking.contains(&blocker);
                                let is_lost = !would_check || other.is_blocked(blocker, cell);
                                blocked[usize::from(would_check)] += u128::from(is_lost);
                            }
                        }
                    }
                    _ => {}
                }
                harmless += u128::from(!other.checking.contains(&cell));
            }
        }
        blocked
    }
}

impl Sight {
    /// Whether `blocker` stands on every way between the king and `cell`.
    fn is_blocked(&self, cell: usize, blocker: usize) -> bool {
        let is_on = |&(ray, along): &(usize, usize)| match self.ways.get(&blocker) {
            Some(ways) => ways.iter().any(|way| way.0 == ray && way.1 < along),
            None => self.rays[ray][..along].contains(&blocker),
        };
        self.ways.get(&cell).is_some_and(|ways| ways.iter().all(is_on))
    }
}

fn is_multiple(step: Step, ride: Step) -> bool {
    let times = (0..3).find_map(|axis| step[axis].checked_div(ride[axis])).unwrap_or(0);
    times > 0 && ride.map(|length| length * times) == step
}
