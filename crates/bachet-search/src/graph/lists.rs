//! Lists of numbers, end to end in one array.

use std::ops::Range;

use super::NONE;

/// Lists, numbered from 0, with fewer than 2³² items in all.
#[derive(Clone, Debug)]
pub struct Lists {
    /// Where each list starts, and where the last one ends.
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Lists {
    /// No lists yet, and room for so many items.
    pub fn with_capacity(items: usize) -> Self {
        Self { starts: vec![0], items: Vec::with_capacity(items) }
    }

    /// So many lists, from pairs of a list and an item. Each list keeps the order of its items.
    pub fn from_pairs(lists: usize, pairs: impl Iterator<Item = [u32; 2]> + Clone) -> Self {
        // A counting sort. While a list is filled, the start of the next is its cursor.
        let mut starts = vec![0; lists + 2];
        pairs.clone().for_each(|[list, _]| starts[list as usize + 2] += 1);
        (2..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let mut items = vec![0; starts[lists + 1] as usize];
        for [list, item] in pairs {
            let cursor = &mut starts[list as usize + 1];
            items[*cursor as usize] = item;
            *cursor += 1;
        }
        starts.pop();
        Self { starts, items }
    }

    /// From where each list starts and the last one ends, and all their items.
    pub fn from_parts(starts: Vec<u32>, items: Vec<u32>) -> Self {
        Self { starts, items }
    }

    /// The other way.
    pub fn parts(&self) -> [&[u32]; 2] {
        [&self.starts, &self.items]
    }

    /// For each key in order, the positions at which `keys` has it.
    pub fn grouping(keys: &[u32]) -> Self {
        let mut items: Vec<u32> = (0..keys.len() as u32).collect();
        items.sort_by_key(|&item| keys[item as usize]);
        let groups = items.chunk_by(|&a, &b| keys[a as usize] == keys[b as usize]);
        groups.map(|group| group.iter().copied()).collect()
    }

    /// Adds the next list.
    pub fn push(&mut self, list: impl IntoIterator<Item = u32>) {
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
    }

    /// How many lists there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// Whether there is no list.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// One list.
    #[inline]
    pub fn get(&self, list: u32) -> &[u32] {
        &self.items[self.span(list)]
    }

    /// Where a list lies among the [`items`](Self::items).
    #[inline]
    pub fn span(&self, list: u32) -> Range<usize> {
        self.starts[list as usize] as usize..self.starts[list as usize + 1] as usize
    }

    /// Each list in turn.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &[u32]> + Clone {
        (0..self.len() as u32).map(|list| self.get(list))
    }

    /// All the lists as one.
    #[inline]
    pub fn items(&self) -> &[u32] {
        &self.items
    }

    /// The list that holds each number below `bound`, or [`NONE`].
    pub fn owners(&self, bound: usize) -> Vec<u32> {
        let mut owners = vec![NONE; bound];
        for (owner, list) in (0..).zip(self.iter()) {
            list.iter().for_each(|&item| owners[item as usize] = owner);
        }
        owners
    }
}

impl Default for Lists {
    fn default() -> Self {
        Self::with_capacity(0)
    }
}

impl<L: IntoIterator<Item = u32>> FromIterator<L> for Lists {
    fn from_iter<I: IntoIterator<Item = L>>(all: I) -> Self {
        let mut lists = Self::default();
        all.into_iter().for_each(|list| lists.push(list));
        lists
    }
}
