//! A multiple of the period of the count of so many riders on n×n.
//!
//! Idea: the placements are the lattice points of a cube that lie on none of the planes where two
//! pieces attack. So their number is a quasi-polynomial for every n, whose period divides the
//! denominators of the points in which the planes and the cube's faces meet.
//! Paper: Chaiken, Hanusa and Zaslavsky, Electronic Journal of Combinatorics 21 (2014).

use bachet_board::Step;
use bachet_core::exact::Gcd;
use bachet_core::{Job, Stop};
use rustc_hash::FxHashSet;

/// Five queens have the period 60 already, which would take boards of over 600×600.
pub const MOST_PIECES: usize = 4;
/// With more rides, or longer ones, the planes or the numbers would not fit in their words.
const MOST_RIDES: usize = 16;
const LONGEST_RIDE: i64 = 64;

/// The column and the row of each piece, and last the side of the cube.
type Vector = [i128; 2 * MOST_PIECES + 1];
const SIDE: usize = 2 * MOST_PIECES;

/// Two pieces, and the place of the ride that joins them.
type Attack = ([usize; 2], usize);

/// There is none if it is above `most`. Each ride is in lowest terms, and is not given both ways.
pub fn period(rides: &[Step], pieces: usize, most: u64, job: &Job) -> Result<Option<u64>, Stop> {
    if rides.len() > MOST_RIDES || rides.as_flattened().iter().any(|it| it.abs() > LONGEST_RIDE) {
        return Ok(None);
    }
    let pairs = (0..pieces).flat_map(|later| (0..later).map(move |earlier| [earlier, later]));
    let attacks: Vec<Attack> =
        pairs.flat_map(|pair| (0..rides.len()).map(move |it| (pair, it))).collect();
    let off_plane = |&([one, other], ride): &Attack, vector: &Vector| {
        let [across, up] = [0, 1].map(|axis| vector[2 * one + axis] - vector[2 * other + axis]);
        across * i128::from(rides[ride][1]) - up * i128::from(rides[ride][0])
    };
    let orders = orders(pieces);
    let axis = |axis: usize| std::array::from_fn(|place| i128::from(place == axis));
    let mut flats: Vec<Vec<Vector>> = vec![(0..2 * pieces).chain([SIDE]).map(axis).collect()];
    let mut seen = FxHashSet::default();
    let mut period = 1;
    while let Some(flat) = flats.pop() {
        job.check()?;
        meet_faces(&flat, 0..2 * pieces, &mut period);
        if period > most.into() {
            return Ok(None);
        }
        for smaller in attacks.iter().filter_map(|attack| cut(&flat, |it| off_plane(attack, it))) {
            let holds = |attack: &&Attack| smaller.iter().all(|it| off_plane(attack, it) == 0);
            let holding: Vec<&Attack> = attacks.iter().filter(holds).collect();
            // A flat is known by its attacks, and the order of the pieces makes no difference.
            let named = |order: &Vec<usize>| -> u128 {
                let bit = |(pair, ride): &&Attack| {
                    let [one, other] = pair.map(|piece| order[piece]);
                    let (earlier, later) = (one.min(other), one.max(other));
                    1 << ((later * (later - 1) / 2 + earlier) * MOST_RIDES + ride)
                };
                holding.iter().map(bit).sum()
            };
            if seen.insert(orders.iter().map(named).min()) {
                flats.push(smaller);
            }
        }
    }
    Ok(Some(period as u64))
}

fn orders(pieces: usize) -> Vec<Vec<usize>> {
    (0..pieces).fold(vec![Vec::new()], |orders, piece| {
        let with =
            |order: &Vec<usize>, place| [&order[..place], &[piece], &order[place..]].concat();
        orders.iter().flat_map(|order| (0..=piece).map(move |place| with(order, place))).collect()
    })
}

/// A basis of the part of a flat where a linear form is 0, unless that is all of it.
fn cut(flat: &[Vector], form: impl Fn(&Vector) -> i128) -> Option<Vec<Vector>> {
    let pivot = flat.iter().position(|vector| form(vector) != 0)?;
    let unit = form(&flat[pivot]);
    let flatten = |vector: &Vector| {
        let excess = form(vector);
        let flat: Vector =
            std::array::from_fn(|axis| vector[axis] * unit - flat[pivot][axis] * excess);
        let nonzero = flat.iter().map(|it| it.unsigned_abs()).filter(|&it| it != 0);
        let common = nonzero.reduce(|common, it| if common == 1 { 1 } else { common.gcd(it) });
        flat.map(|it| it / common.unwrap_or(1) as i128)
    };
    Some(flat[..pivot].iter().chain(&flat[pivot + 1..]).map(flatten).collect())
}

/// Takes into the period each point of the cube in which a flat meets faces along these axes.
fn meet_faces(flat: &[Vector], axes: std::ops::Range<usize>, period: &mut u128) {
    if let [point] = flat {
        let side = point[SIDE];
        if side != 0 && point.iter().all(|it| (0..=side.abs()).contains(&(it * side.signum()))) {
            *period =
                (*period / period.gcd(side.unsigned_abs())).saturating_mul(side.unsigned_abs());
        }
        return;
    }
    for axis in axes.clone() {
        for face in [0, 1] {
            if let Some(smaller) = cut(flat, |vector| vector[axis] - face * vector[SIDE]) {
                meet_faces(&smaller, axis + 1..axes.end, period);
            }
        }
    }
}
