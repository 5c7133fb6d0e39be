//! The classes of solutions on a flat board, by the symmetries that their members have.
//!
//! Idea: the solutions that have just a subgroup's symmetries are those that it keeps, less those
//! of each larger subgroup. A class whose members have h of the g symmetries has g/h members.

use super::{Isometry, Symmetry};
use crate::exact::UBig;

/// Some members of a group, a bit for each.
type Members = u8;

/// The classes whose members have one kind of symmetry, and no more.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kind {
    /// `none`, `half-turn`, `quarter-turn`, `mirror`, `flip`, `diagonal`, `antidiagonal`,
    /// `both-mirrors`, `both-diagonals` or `all`. Where a turn makes two alike, it has the first.
    pub name: &'static str,
    /// How many classes there are.
    pub classes: UBig,
}

/// A subgroup, by the places of its members in the group.
#[derive(Clone, Debug)]
pub enum Subgroup {
    /// The powers of this one.
    Cyclic(usize),
    /// All of these, but for the identity.
    Dihedral(Vec<usize>),
}

/// The kinds that have any class, among the solutions that the member `within` keeps.
///
/// `kept` counts the solutions that a subgroup keeps. There is no list if it declines, or if the
/// group is not one of the plane.
pub fn kinds<E>(
    group: &[Symmetry],
    within: usize,
    kept: &mut dyn FnMut(Subgroup) -> Result<Option<UBig>, E>,
) -> Result<Option<Vec<Kind>>, E> {
    let Some(table) = Table::of(group) else { return Ok(None) };
    let mut subgroups: Vec<Members> =
        (1..=Members::MAX >> (8 - group.len())).filter(|&it| table.is_closed(it)).collect();
    subgroups.retain(|subgroup| subgroup >> within & 1 == 1);
    crate::sort::by_key(&mut subgroups, |it| std::cmp::Reverse(it.count_ones()));
    let mut exact: Vec<(Members, UBig)> = Vec::new();
    for subgroup in subgroups {
        let Some(mut solutions) = kept(table.describe(subgroup))? else { return Ok(None) };
        for (_, more) in exact.iter().filter(|larger| larger.0 & subgroup == subgroup) {
            solutions -= more;
        }
        exact.push((subgroup, solutions));
    }
    let mut kinds: Vec<Kind> = Vec::new();
    for (subgroup, solutions) in exact.into_iter().rev().filter(|it| !it.1.is_zero()) {
        let conjugates = table.conjugates(subgroup);
        let name = name(group, conjugates[0]);
        let share = conjugates.len() * subgroup.count_ones() as usize;
        if kinds.iter().all(|kind| kind.name != name) {
            kinds.push(Kind { name, classes: solutions * share / group.len() });
        }
    }
    Ok(Some(kinds))
}

fn members(subgroup: Members) -> impl Iterator<Item = usize> + Clone {
    (0..8).filter(move |place| subgroup >> place & 1 == 1)
}

/// The place of the product of each two members.
struct Table(Vec<Vec<usize>>);

impl Table {
    fn of(group: &[Symmetry]) -> Option<Self> {
        let place = |product: Isometry| group.iter().position(|it| it.isometry == product);
        let row = |one: &Symmetry| {
            group.iter().map(|other| place(one.isometry.then(other.isometry))).collect()
        };
        let is_flat = group.iter().all(|it| it.frame[2] == 1);
        is_flat.then(|| group.iter().map(row).collect::<Option<_>>().map(Self))?
    }

    fn is_closed(&self, set: Members) -> bool {
        members(set).all(|one| members(set).all(|other| set >> self.0[one][other] & 1 == 1))
    }

    fn describe(&self, subgroup: Members) -> Subgroup {
        let powers = |first: usize| {
            let all = std::iter::successors(Some(first), move |&last| Some(self.0[last][first]));
            all.take(4).fold(0, |powers: Members, place| powers | 1 << place)
        };
        let generator = members(subgroup).find(|&first| powers(first) == subgroup);
        generator.map_or_else(
            || Subgroup::Dihedral(members(subgroup).skip(1).collect()),
            Subgroup::Cyclic,
        )
    }

    /// In order, and each once.
    fn conjugates(&self, subgroup: Members) -> Vec<Members> {
        let conjugate = |by: usize| {
            let inverse = self.0[by].iter().position(|&product| product == 0).unwrap_or(0);
            members(subgroup).map(|it| 1 << self.0[self.0[inverse][it]][by]).sum()
        };
        let mut conjugates: Vec<Members> = (0..self.0.len()).map(conjugate).collect();
        conjugates.sort_unstable();
        conjugates.dedup();
        conjugates
    }
}

fn name(group: &[Symmetry], subgroup: Members) -> &'static str {
    let has = |isometry| members(subgroup).any(|place| group[place].isometry == isometry);
    match subgroup.count_ones() {
        1 => "none",
        2 if has(Isometry::HALF_TURN) => "half-turn",
        2 if has(Isometry::MIRROR) => "mirror",
        2 if has(Isometry::FLIP) => "flip",
        2 if has(Isometry::DIAGONAL) => "diagonal",
        2 => "antidiagonal",
        4 if has(Isometry::QUARTER_TURN) => "quarter-turn",
        4 if has(Isometry::MIRROR) => "both-mirrors",
        4 => "both-diagonals",
        _ => "all",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_colourings_of_a_square_of_four_cells() {
        let group: Vec<Symmetry> = Symmetry::of_box([2, 2, 1]).collect();
        let mut kept = |subgroup| {
            let places = match subgroup {
                Subgroup::Cyclic(place) => vec![place],
                Subgroup::Dihedral(places) => places,
            };
            let is_kept = |set: &u8| {
                let keeps = |it: &Symmetry| (0..4).all(|c| set >> c & 1 == set >> it.apply(c) & 1);
                places.iter().all(|&place| keeps(&group[place]))
            };
            Ok::<_, ()>(Some((0..16).filter(is_kept).count().into()))
        };
        let listed = |kinds: Vec<Kind>| {
            let mut all =
                Vec::from_iter(kinds.iter().map(|it| format!("{} {}", it.name, it.classes)));
            all.sort();
            all.join(", ")
        };
        let all = kinds(&group, 0, &mut kept).unwrap().unwrap();
        assert_eq!(listed(all), "all 2, both-diagonals 1, diagonal 2, mirror 1");
        assert_eq!(listed(kinds(&group, 2, &mut kept).unwrap().unwrap()), "all 2, mirror 1");
    }
}
