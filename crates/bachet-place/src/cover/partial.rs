//! A placement in the making, and what the searches for the most and the least cover share.

use bachet_board::Symmetry;
use bachet_core::exact::{UBig, binomial};
use bachet_core::symmetry::{Group, Subgroup};
use bachet_core::{Job, Stop};
use bachet_search::tree::Expansion;
use bachet_search::turns::Work;

use super::field::{Field, Kinds, Table};
use crate::bits::{Bits, members, shared};

/// The most mixes of pieces that a count of completions keeps apart.
const MOST_MIXES: usize = 1 << 14;

#[derive(Clone)]
pub(super) struct Partial {
    pub taken: Vec<u32>,
    /// The items that may still be taken.
    pub allowed: Bits,
    /// How many of each kind are still to be placed.
    pub left: Vec<usize>,
    pub symmetries: Subgroup,
}

impl Partial {
    pub fn pieces_left(&self) -> usize {
        self.left.iter().sum()
    }

    pub fn kinds_left(&self) -> Kinds {
        self.left.iter().enumerate().map(|(kind, &left)| Kinds::from(left > 0) << kind).sum()
    }

    /// The cells that are allowed to one kind.
    #[inline(always)]
    pub fn cells_for(&self, kind: usize, field: &Field) -> &[u64] {
        &self.allowed.words()[kind * field.stride / 64..][..field.stride / 64]
    }

    /// How many of the allowed items cover a cell.
    #[inline(always)]
    pub fn coverers(&self, cell: usize, table: &Table, field: &Field) -> usize {
        let mut coverers = 0;
        for kind in field.kinds() {
            coverers += shared(self.cells_for(kind, field), table.row(field.item(kind, cell)));
        }
        coverers
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.allowed.bytes() + size_of_val(&*self.taken)
    }
}

/// Which placements a search is to meet.
pub(super) struct Rules<'a> {
    pub field: &'a Field,
    /// Of placements that are images under these, one is enough.
    pub group: Group,
    /// A permutation of the items that every placement must keep.
    pub mirror: Option<Vec<u32>>,
}

impl<'a> Rules<'a> {
    pub fn all(field: &'a Field) -> Self {
        Self { field, group: Group::default(), mirror: None }
    }

    pub fn kept_by(field: &'a Field, symmetry: &Symmetry) -> Self {
        Self {
            mirror: (!symmetry.is_identity()).then(|| field.moves(symmetry)),
            ..Self::all(field)
        }
    }

    /// The given pieces alone.
    pub fn root(&self) -> Partial {
        let field = self.field;
        let items = (0..field.items()).filter(|item| item % field.stride < field.cells());
        let allowed = Bits::of(field.items(), items);
        let left = field.numbers.clone();
        let mut partial =
            Partial { taken: Vec::new(), allowed, left, symmetries: self.group.whole() };
        field.given.iter().for_each(|&item| self.put(&mut partial, item as usize));
        partial
    }

    /// The items that stand or fall with this one.
    #[inline(always)]
    fn twins(&self, item: usize) -> impl Iterator<Item = usize> {
        let next = move |&last: &usize| Some(self.mirror.as_ref()?[last] as usize);
        std::iter::successors(Some(item), move |last| next(last).filter(|&twin| twin != item))
    }

    fn put(&self, partial: &mut Partial, item: usize) {
        let field = self.field;
        let (kind, cell) = self.field.kind_and_cell(item);
        partial.taken.push(item as u32);
        field.kinds().for_each(|any| partial.allowed.remove(field.item(any, cell)));
        partial.left[kind] -= 1;
        if partial.left[kind] == 0 {
            partial.allowed.words_mut()[kind * field.stride / 64..][..field.stride / 64].fill(0);
        }
    }

    /// The same with one more item, and its twins, if they may all be taken.
    pub fn with(&self, partial: &Partial, item: usize) -> Option<Partial> {
        let symmetries = self.group.stabiliser(partial.symmetries, item);
        let mut partial = Partial { symmetries, ..partial.clone() };
        for twin in self.twins(item) {
            partial.allowed.has(twin).then(|| self.put(&mut partial, twin))?;
        }
        Some(partial)
    }

    #[inline(always)]
    pub fn ban(&self, partial: &mut Partial, item: usize) {
        self.twins(item).for_each(|twin| partial.allowed.remove(twin));
    }

    /// Parts its completions by an item. Returns those with it, and keeps the others.
    pub fn fork(&self, partial: &mut Partial, item: usize) -> Option<Partial> {
        let with = self.with(partial, item);
        self.group.orbit(partial.symmetries, item).for_each(|image| self.ban(partial, image));
        with
    }

    /// Whether each kind has cells enough, and all have together.
    #[inline(always)]
    pub fn has_room(&self, partial: &Partial) -> bool {
        let field = self.field;
        let fits = |kind: usize| {
            let cells = partial.cells_for(kind, field);
            shared(cells, cells) >= partial.left[kind]
        };
        let any = |word| field.kinds().fold(0, |any, it| any | partial.cells_for(it, field)[word]);
        let cells: u32 = (0..field.stride / 64).map(|word| any(word).count_ones()).sum();
        field.kinds().all(fits) && cells as usize >= partial.pieces_left()
    }

    /// Bans the items that are in no completion whose `values` reach `wanted`. `values` has each
    /// allowed item, kind by kind, and each kind's best come to be first. Returns by how much the
    /// best completion may exceed `wanted`, if it can reach it.
    #[inline(always)]
    pub fn weigh(
        &self,
        partial: &mut Partial,
        values: &mut [(i32, u32)],
        wanted: i64,
    ) -> Option<i64> {
        let mut slack = -wanted;
        let mut marginal = [0; Kinds::BITS as usize];
        let mut rest = &mut *values;
        for (kind, &left) in partial.left.iter().enumerate() {
            let end = rest.partition_point(|it| (it.1 as usize) < self.field.item(kind + 1, 0));
            let own = rest.split_off_mut(..end)?;
            if left > own.len() {
                return None;
            } else if left > 0 {
                marginal[kind] = own.select_nth_unstable_by_key(left - 1, |it| -it.0).1.0;
                slack += own[..left].iter().map(|it| i64::from(it.0)).sum::<i64>();
            }
        }
        if slack < 0 {
            return None;
        }
        let mut kind = 0;
        for &mut (value, item) in values {
            while item as usize >= self.field.item(kind + 1, 0) {
                kind += 1;
            }
            if i64::from(marginal[kind] - value) > slack {
                self.ban(partial, item as usize);
            }
        }
        Some(slack)
    }

    /// For a placement of which every completion is wanted. Counts them if it may, or else returns an
    /// item to fork on.
    pub fn settle<Node>(
        &self,
        partial: &Partial,
        out: &mut Expansion<'_, Node>,
    ) -> Result<Option<usize>, Stop> {
        if out.is_counting
            && let Some(ways) = self.completions(partial, &mut out.findings.work, out.job)?
        {
            *out.findings.count(0) += ways;
            return Ok(None);
        }
        Ok(partial.allowed.iter().next())
    }

    fn completions(
        &self,
        partial: &Partial,
        work: &mut Work,
        job: &Job,
    ) -> Result<Option<UBig>, Stop> {
        let field = self.field;
        if self.mirror.is_none() && partial.kinds_left().is_power_of_two() {
            return Ok(Some(binomial(partial.allowed.len() as u64, partial.pieces_left() as u64)));
        }
        // A mix is how many of each kind are placed, as digits with these place values.
        let mut places = vec![1];
        for (kind, left) in partial.left.iter().enumerate() {
            places.push(places[kind] * (left + 1));
            if places[kind + 1] > MOST_MIXES {
                return Ok(None);
            }
        }
        let mut ways = vec![UBig::ZERO; places[partial.left.len()]];
        ways[0] = UBig::ONE;
        for cell in (0..field.cells()).filter(|&cell| self.twins(cell).all(|twin| twin >= cell)) {
            let size = self.twins(cell).count();
            let is_allowed = |&kind: &usize| partial.allowed.has(field.item(kind, cell));
            let kinds: u64 = field.kinds().filter(is_allowed).map(|kind| 1 << kind).sum();
            for mix in (0..ways.len()).rev() {
                for kind in members(&[kinds]) {
                    if mix % places[kind + 1] >= size * places[kind] {
                        let (fewer, own) = ways.split_at_mut(mix);
                        own[0] += &fewer[mix - size * places[kind]];
                    }
                }
            }
            *work += 10 * ways.len() as Work;
            if ways.len() > 64 {
                job.check()?;
            }
        }
        Ok(ways.pop())
    }
}
