//! A graph in layers, so that its moves run one way, towards the ends.
//!
//! Idea (Sugiyama): turn round the edges that close a cycle, put each node above all that it leads to,
//! give a long edge a bend in each layer, and sort each layer by the mean place of its neighbours.

use std::collections::HashMap;

use bachet_draw::{Colour, Point, Scene, Style};
use bachet_library::game::workings::Node;
use bachet_library::game::{Outcome, Player};

use super::{CENTRED, fill};

pub(super) const MOST_NODES: usize = 80;
const MOST_EDGES: usize = 300;
const RADIUS: f32 = 18.0;
/// Between two layers, and what a node and a bend take within one.
const LAYER: f32 = 72.0;
const NODE_ROOM: f32 = 54.0;
const BEND_ROOM: f32 = 12.0;
const SORTINGS: usize = 12;

struct Edge {
    ends: [usize; 2],
    player: Option<Player>,
}

pub(super) struct Layers {
    pub nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// Whether some that play can reach were left out.
    pub is_cut: bool,
}

/// A node, or a bend of an edge.
struct Stop {
    layer: usize,
    /// In the layers before and after it.
    neighbours: Vec<usize>,
    place: f32,
}

impl Layers {
    /// The starts, and the nodes nearest to them, as many as can be read.
    pub fn from(starts: impl Iterator<Item = Node>) -> Self {
        let mut layers = Self { nodes: Vec::new(), edges: Vec::new(), is_cut: false };
        let mut places = HashMap::new();
        let mut moves = 0;
        let mut next = 0;
        let mut take = |node: Node, layers: &mut Self| {
            if places.contains_key(&node.number) {
                return;
            }
            moves += node.edges().count().min(layers.nodes.len() + 1);
            layers.is_cut |= layers.nodes.len() == MOST_NODES || moves > MOST_EDGES;
            if !layers.is_cut {
                places.insert(node.number, layers.nodes.len());
                layers.nodes.push(node);
            }
        };
        starts.take(MOST_NODES + 1).for_each(|node| take(node, &mut layers));
        while let Some(node) = layers.nodes.get(next).cloned() {
            node.edges().for_each(|(node, _)| take(node, &mut layers));
            next += 1;
        }
        for (from, node) in layers.nodes.iter().enumerate() {
            let edge = |(to, player): (Node, _)| {
                Some(Edge { ends: [from, *places.get(&to.number)?], player })
            };
            layers.edges.extend(node.edges().filter_map(edge));
        }
        layers
    }

    /// For each node, the most edges on a way to an end, without those that close a cycle.
    fn heights(&self) -> Vec<usize> {
        fn visit(node: usize, edges: &[Edge], heights: &mut [Option<usize>], is_seen: &mut [bool]) {
            if std::mem::replace(&mut is_seen[node], true) {
                return;
            }
            let targets =
                || edges.iter().filter(|edge| edge.ends[0] == node).map(|edge| edge.ends[1]);
            targets().for_each(|target| visit(target, edges, heights, is_seen));
            heights[node] =
                Some(targets().filter_map(|target| Some(heights[target]? + 1)).max().unwrap_or(0));
        }
        let mut heights = vec![None; self.nodes.len()];
        let mut is_seen = vec![false; self.nodes.len()];
        (0..self.nodes.len()).for_each(|node| visit(node, &self.edges, &mut heights, &mut is_seen));
        heights.into_iter().flatten().collect()
    }

    /// The nodes and then the bends, and the stops of each edge in its order.
    fn lay_out(&self) -> (Vec<Stop>, Vec<Vec<usize>>) {
        let heights = self.heights();
        let top = heights.iter().copied().max().unwrap_or(0);
        let stop = |layer| Stop { layer, neighbours: Vec::new(), place: 0.0 };
        let mut stops: Vec<Stop> = heights.iter().map(|height| stop(top - height)).collect();
        let mut routes = Vec::new();
        for &Edge { ends: [from, to], .. } in &self.edges {
            let [start, end] = [stops[from].layer, stops[to].layer];
            let mut route = vec![from];
            for gone in 1..start.abs_diff(end) {
                route.push(stops.len());
                stops.push(stop(if start < end { start + gone } else { start - gone }));
            }
            route.push(to);
            for &[one, other] in route.array_windows().filter(|_| from != to) {
                stops[one].neighbours.push(other);
                stops[other].neighbours.push(one);
            }
            routes.push(route);
        }
        let mut layers = vec![Vec::new(); top + 1];
        stops.iter().enumerate().for_each(|(number, stop)| layers[stop.layer].push(number));
        for round in 0..SORTINGS {
            for layer in 0..=top {
                let is_down = round % 2 == 0;
                self.sort(
                    &mut layers[if is_down { layer } else { top - layer }],
                    &mut stops,
                    is_down,
                );
            }
        }
        (stops, routes)
    }

    /// Sorts a layer by the one before it or after it, and spaces it evenly about the middle.
    fn sort(&self, layer: &mut [usize], stops: &mut [Stop], is_down: bool) {
        let mean = |&number: &usize| {
            let own = &stops[number];
            let near = own
                .neighbours
                .iter()
                .map(|&it| &stops[it])
                .filter(|it| (it.layer < own.layer) == is_down);
            let places: Vec<f32> = near.map(|stop| stop.place).collect();
            if places.is_empty() {
                own.place
            } else {
                places.iter().sum::<f32>() / places.len() as f32
            }
        };
        layer.sort_by(|one, other| mean(one).total_cmp(&mean(other)));
        let room = |&number: &usize| if number < self.nodes.len() { NODE_ROOM } else { BEND_ROOM };
        let mut edge = -layer.iter().map(room).sum::<f32>() / 2.0;
        for number in &*layer {
            stops[*number].place = edge + room(number) / 2.0;
            edge += room(number);
        }
    }

    /// The first `marked` nodes get a ring.
    pub fn draw(&self, outcomes: &[Option<Outcome>], marked: usize) -> Scene {
        let (stops, routes) = self.lay_out();
        let margin = 2.0 * RADIUS + 4.0;
        let half = stops.iter().map(|stop| stop.place.abs()).fold(0.0, f32::max) + margin;
        let depth =
            LAYER * stops.iter().map(|stop| stop.layer).max().unwrap_or(0) as f32 + 2.0 * margin;
        // A long, thin graph lies on its side.
        let turned = |[across, down]: Point| {
            if depth > 3.0 * half { [down, across] } else { [across, down] }
        };
        let at = |number: usize| {
            turned([half + stops[number].place, margin + LAYER * stops[number].layer as f32])
        };
        let mut scene = Scene::new(turned([2.0 * half, depth]));
        for (Edge { ends: [from, to], player }, route) in self.edges.iter().zip(&routes) {
            let is_winning =
                self.nodes[*from].player.is_none() && outcomes[*to] == Some(Outcome::Loss);
            let (colour, width) = match player {
                Some(Player::Left) => (Colour::BLUE, 1.5),
                Some(Player::Right) => (Colour::RED, 1.5),
                None if is_winning => (Colour::INK, 2.0),
                None => (Colour::GREY, 0.9),
            };
            if from == to {
                let [dx, dy] = turned([RADIUS + 3.0, 0.0]);
                let centre = [at(*from)[0] + dx, at(*from)[1] + dy];
                scene.disc(centre, 10.0 + width, colour);
                scene.disc(centre, 10.0, Colour::WHITE);
                continue;
            }
            let mut points: Vec<Point> = route.iter().map(|&stop| at(stop)).collect();
            // An edge and its reverse would cover each other.
            if let [start, end] = points[..]
                && self.edges.iter().any(|edge| edge.ends == [*to, *from])
            {
                let aside = [end[1] - start[1], start[0] - end[0]].map(|it| it / 7.0);
                points.insert(1, [0, 1].map(|axis| start[axis].midpoint(end[axis]) + aside[axis]));
            }
            arrow(&mut scene, rounded(&points), width, colour);
        }
        for (number, node) in self.nodes.iter().enumerate() {
            scene.disc(at(number), RADIUS + if number < marked { 3.0 } else { 0.7 }, Colour::INK);
            scene.disc(at(number), RADIUS, fill(outcomes[number]));
            let mut name: Vec<char> = node.to_string().chars().collect();
            if name.len() > 12 {
                name.splice(11.., ['…']);
            }
            let size = (54.0 / name.len() as f32).min(13.0);
            scene.text(at(number), String::from_iter(name), Style { size, ..CENTRED });
        }
        scene
    }
}

/// The same line with its corners cut, twice (Chaikin).
fn rounded(points: &[Point]) -> Vec<Point> {
    let cut = |points: &[Point]| {
        let inner = points.array_windows().flat_map(|[one, other]| {
            [0.25, 0.75].map(|part| [0, 1].map(|axis| one[axis] + part * (other[axis] - one[axis])))
        });
        [points[0]].into_iter().chain(inner).chain([points[points.len() - 1]]).collect::<Vec<_>>()
    };
    if points.len() > 2 { cut(&cut(points)) } else { points.to_vec() }
}

/// Along a line that ends at the centre of a node.
fn arrow(scene: &mut Scene, mut points: Vec<Point>, width: f32, colour: Colour) {
    const HEAD: f32 = 8.0;
    let Some(to) = points.pop() else { return };
    let distance = |from: &Point| (to[0] - from[0]).hypot(to[1] - from[1]);
    while points.len() > 1 && points.pop_if(|last| distance(last) < RADIUS + 2.0 * HEAD).is_some() {
    }
    let from = points[points.len() - 1];
    let [dx, dy] = [0, 1].map(|axis| (to[axis] - from[axis]) / distance(&from));
    let at =
        |back: f32, aside: f32| [to[0] - dx * back - dy * aside, to[1] - dy * back + dx * aside];
    let tip = RADIUS + 2.0;
    points.push(at(tip + HEAD / 2.0, 0.0));
    scene.line(&points, width, colour);
    scene.polygon(&[at(tip, 0.0), at(tip + HEAD, 3.2), at(tip + HEAD, -3.2)], colour);
}
