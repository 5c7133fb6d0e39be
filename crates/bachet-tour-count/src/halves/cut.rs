//! A cut across a board, and the reflections that keep it.

use bachet_core::sort;
use rustc_hash::FxHashMap;

use crate::network::{Edge, Network, Point, sorted};

/// The cells below a `limit` along an axis, their other neighbours with the terminals, and the rest.
pub(super) struct Cut {
    pub axis: usize,
    pub parts: [Vec<u32>; 2],
    pub vertices: Vec<u32>,
}

impl Cut {
    fn new(network: &Network, axis: usize, limit: u32) -> Self {
        let is_below = |at: u32| !network.is_terminal(at) && network.points(at)[0][axis] < limit;
        let (below, others): (Vec<_>, Vec<_>) =
            (0..network.order() as u32).partition(|&at| is_below(at));
        let is_cut = |&at: &u32| network.is_terminal(at) || network.neighbours(at).any(is_below);
        let (vertices, above) = others.into_iter().partition(is_cut);
        Self { axis, parts: [below, above], vertices }
    }

    /// The one with few vertices and even sides. Neither side is empty, so no cycle closes in one.
    pub fn best(network: &Network) -> Option<Self> {
        let limits = |axis: usize| {
            (0..network.cells() as u32).map(move |at| (axis, network.points(at)[0][axis]))
        };
        let mut limits: Vec<_> = (0..3).flat_map(limits).collect();
        sort::by_key(&mut limits, |&item| item);
        limits.dedup();
        let cuts = limits.into_iter().map(|(axis, limit)| Self::new(network, axis, limit));
        cuts.filter(|cut| cut.parts.iter().all(|part| !part.is_empty()))
            .min_by_key(|cut| 4 * cut.vertices.len() + cut.parts[0].len().max(cut.parts[1].len()))
    }

    pub fn holds(&self, edge: &Edge) -> bool {
        edge.ends.iter().all(|end| self.vertices.contains(end))
    }

    /// The reflection across the cut, if it swaps the sides and moves every edge.
    pub fn mirror(&self, network: &Network) -> Option<Reflection> {
        let mirror = Reflection::new(network, self.axis)?;
        let [below, above] = &self.parts;
        let swaps = below.len() == above.len()
            && below.iter().all(|&cell| above.contains(&mirror.of(cell)));
        let moves = |edge: &Edge| mirror.ends(edge.ends) != sorted(edge.ends);
        (swaps && network.edges.iter().all(moves)).then_some(mirror)
    }

    /// A reflection along the cut that takes no edge within it where a `mirror` does.
    pub fn flip(&self, network: &Network, mirror: Option<&Reflection>) -> Option<Reflection> {
        let differs = |flip: &Reflection| {
            let mut within = network.edges.iter().filter(|edge| self.holds(edge));
            self.vertices.iter().any(|&vertex| flip.of(vertex) != vertex)
                && within
                    .all(|edge| mirror.is_none_or(|it| flip.ends(edge.ends) != it.ends(edge.ends)))
        };
        let axes = (0..3).filter(|&axis| axis != self.axis);
        axes.filter_map(|axis| Reflection::new(network, axis)).find(differs)
    }
}

/// The image of each vertex.
pub(super) struct Reflection(Vec<u32>);

impl Reflection {
    /// That in the middle of an axis, if it keeps the network. Terminals stay.
    fn new(network: &Network, axis: usize) -> Option<Self> {
        let [least, most] = network.bounds().map(|corner| corner[axis]);
        let cells = 0..network.cells() as u32;
        let at: FxHashMap<Point, u32> =
            cells.clone().map(|cell| (network.points(cell)[0], cell)).collect();
        let image = |cell: u32| {
            let mut point = network.points(cell)[0];
            point[axis] = least + most - point[axis];
            at.get(&point).copied()
        };
        let terminals = (cells.end..network.order() as u32).map(Some);
        let reflection = Self(cells.map(image).chain(terminals).collect::<Option<_>>()?);
        let is_kept = |edge: &Edge| {
            let [one, other] = reflection.ends(edge.ends);
            let mut near = network.incident(one).iter().map(|&at| network.edges[at as usize]);
            near.any(|image| image.other(one) == other && image.is_forced == edge.is_forced)
        };
        network.edges.iter().all(is_kept).then_some(reflection)
    }

    pub fn of(&self, vertex: u32) -> u32 {
        self.0[vertex as usize]
    }

    /// The images of an edge's ends, in order.
    pub fn ends(&self, ends: [u32; 2]) -> [u32; 2] {
        sorted(ends.map(|end| self.of(end)))
    }
}
