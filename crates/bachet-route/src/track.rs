//! A route being laid link by link, and taken up again.

use std::ops::Range;

use bachet_search::graph::NONE;

use crate::crossing::Crossings;
use crate::graph::MoveGraph;
use crate::route::Route;

/// The lists of conflicts are forgotten when they have this many entries.
const MOST_KEPT_CONFLICTS: usize = 1 << 22;

/// Which links a link rules out, once it is laid.
pub(crate) enum Conflict {
    Never,
    /// Those between the same two cells.
    SameCells,
    Crossing(Crossings),
}

pub(crate) struct Track<'a> {
    pub graph: &'a MoveGraph<'a>,
    conflict: &'a Conflict,
    pub start: u32,
    pub head: u32,
    pub links: Vec<u32>,
    visits: Vec<u32>,
    /// How many of the links that are laid rule out each link. One that leads nowhere has 1 more.
    bars: Vec<u32>,
    /// The conflicts of a link are listed when they are first needed. Its list is in this range.
    listed: Vec<[u32; 2]>,
    conflicts: Vec<u32>,
}

impl<'a> Track<'a> {
    /// The memory of a search that uses one.
    pub fn bytes(graph: &MoveGraph<'_>) -> u64 {
        let links = graph.link_numbers();
        (20 * links + 128 * graph.order() + 8 * MOST_KEPT_CONFLICTS.min(64 * links)) as u64
    }

    pub fn new(graph: &'a MoveGraph<'a>, conflict: &'a Conflict) -> Self {
        let links = graph.link_numbers();
        let bars = (0..links as u32).map(|link| u32::from(graph.target(link) == NONE)).collect();
        let listed = vec![[0; 2]; if matches!(conflict, Conflict::Never) { 0 } else { links }];
        let visits = vec![0; graph.order()];
        let links = Vec::new();
        let conflicts = Vec::new();
        Self { graph, conflict, start: NONE, head: NONE, links, visits, bars, listed, conflicts }
    }

    /// Puts an empty track on a cell. If it does not `occupy` the cell, it may enter it later.
    pub fn begin(&mut self, start: u32, occupy: bool) {
        if let Some(visits) = self.visits.get_mut(self.start as usize) {
            *visits = 0;
        }
        self.start = start;
        self.head = start;
        self.visits[start as usize] = occupy.into();
    }

    pub fn is_visited(&self, cell: u32) -> bool {
        self.visits[cell as usize] > 0
    }

    /// Whether the link leads somewhere and is not ruled out.
    pub fn is_free(&self, link: u32) -> bool {
        self.bars[link as usize] == 0
    }

    /// The cell to which a link leads, if it is free and that cell is new.
    pub fn fresh(&self, link: u32) -> Option<u32> {
        self.is_free(link).then(|| self.graph.target(link)).filter(|&cell| !self.is_visited(cell))
    }

    pub fn fresh_neighbours(&self, cell: u32) -> impl Iterator<Item = u32> {
        self.graph.links(cell).filter_map(|link| self.fresh(link))
    }

    /// The free links of a move from the head that starts with this one, were it to go on and on.
    pub fn ray(&self, first: u32) -> impl Iterator<Item = u32> {
        let may_lay = |link: &u32| self.is_free(*link) && self.graph.target(*link) != self.head;
        let onward = move |&link: &u32| self.graph.onward(link).filter(may_lay);
        std::iter::successors(Some(first).filter(may_lay), onward)
    }

    pub fn lay(&mut self, link: u32) {
        self.links.push(link);
        self.head = self.graph.target(link);
        self.visits[self.head as usize] += 1;
        for at in self.list(link) {
            self.bars[self.conflicts[at] as usize] += 1;
        }
    }

    /// Takes up the last link, if there is one.
    pub fn lift(&mut self) {
        let Some(link) = self.links.pop() else { return };
        self.visits[self.head as usize] -= 1;
        self.head = self.graph.source(link);
        for at in self.list(link) {
            self.bars[self.conflicts[at] as usize] -= 1;
        }
    }

    /// The links that were ruled out by one that has just been laid.
    pub fn barred_by(&self, link: u32) -> &[u32] {
        let [start, end] = self.listed.get(link as usize).copied().unwrap_or_default();
        &self.conflicts[start as usize..end as usize]
    }

    fn list(&mut self, link: u32) -> Range<usize> {
        match self.listed.get(link as usize) {
            None => 0..0,
            // A list is never empty, as it has the link itself.
            Some([_, 0]) => self.list_afresh(link),
            Some(&[start, end]) => start as usize..end as usize,
        }
    }

    #[cold]
    fn list_afresh(&mut self, link: u32) -> Range<usize> {
        if self.conflicts.len() > MOST_KEPT_CONFLICTS {
            self.conflicts.clear();
            self.listed.fill([0; 2]);
        }
        let graph = self.graph;
        let start = self.conflicts.len();
        if let Conflict::Crossing(crossings) = self.conflict {
            crossings.of(graph, link, &mut self.conflicts);
        } else {
            let ends = [graph.source(link), graph.target(link)];
            for [from, to] in [ends, [ends[1], ends[0]]] {
                self.conflicts.extend(graph.links(from).filter(|&other| graph.target(other) == to));
            }
        }
        self.listed[link as usize] = [start as u32, self.conflicts.len() as u32];
        start..self.conflicts.len()
    }

    /// The track in the fewest moves, and then with `splits` more, made by stopping on the way.
    pub fn route(&self, mut splits: usize) -> Route {
        let graph = self.graph;
        let mut route = Route::standing(graph.index(self.start));
        let mut onward = None;
        for &link in &self.links {
            let moves = route.moves();
            let index = graph.index(graph.target(link));
            // No ride goes right round a torus.
            let goes_on = onward == Some(link) && route.stops[moves - 1] != index;
            if goes_on && splits == 0 {
                route.stops[moves] = index;
            } else {
                splits -= usize::from(goes_on);
                route.push(graph.ways[graph.way(link)].step, index);
            }
            onward = graph.onward(link);
        }
        route
    }
}

/// A set of numbers that is emptied in one step.
pub(crate) struct Marks {
    stamps: Vec<u64>,
    now: u64,
}

impl Marks {
    pub fn new(size: usize) -> Self {
        Self { stamps: vec![0; size], now: 1 }
    }

    pub fn clear(&mut self) {
        self.now += 1;
    }

    pub fn has(&self, item: u32) -> bool {
        self.stamps[item as usize] == self.now
    }

    /// Whether the item is new.
    pub fn add(&mut self, item: u32) -> bool {
        std::mem::replace(&mut self.stamps[item as usize], self.now) != self.now
    }
}
