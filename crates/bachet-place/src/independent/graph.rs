//! The free cells, and which of them attack each other.
//!
//! A cell is *free* if it is open, and no given piece stands on it or attacks it. Rides are kept as
//! lines, so a graph takes room in proportion to its cells.
//! Invariant: vertices are in reading order, with the board's longest side changing most slowly.

use bachet_board::{Board, Piece, Step, Symmetry};
use bachet_core::permutation::sorted_by;
use bachet_core::{Halt, Job, Stop, past_limit};
use bachet_search::graph::{DisjointSets, Lists, NONE};

const MOST_CELLS: usize = 1 << 22;
const MOST_MOVES: usize = 1 << 26;

/// The lines in one direction. Each vertex is on one.
pub struct Ride {
    pub lines: Lists,
    pub line_of: Vec<u32>,
}

impl Ride {
    /// There is no ride if no two vertices share a key.
    fn by_keys(keys: &[u32]) -> Option<Self> {
        let lines = Lists::grouping(keys);
        (lines.len() < keys.len()).then(|| Self { line_of: lines.owners(keys.len()), lines })
    }

    pub fn through(&self, vertex: u32) -> &[u32] {
        self.lines.get(self.line_of[vertex as usize])
    }
}

pub struct Graph {
    /// Those of the board.
    pub sides: [usize; 3],
    /// Each vertex's index on the board.
    pub cells: Vec<u32>,
    /// Each vertex's neighbours that are on none of its lines.
    pub leaps: Lists,
    pub rides: Vec<Ride>,
}

/// One of each ride and its reverse, but for those that a twist bends.
pub fn directions(board: &Board, piece: &Piece) -> Vec<Step> {
    piece
        .rides(board.sides()[2])
        .into_iter()
        .filter(|&ride| ride > [0; 3] && board.has_lines(ride))
        .collect()
}

impl Graph {
    pub fn new(board: &Board, piece: &Piece, fixed: &[usize], job: &Job) -> Result<Self, Halt> {
        let steps = piece.leaps(board.sides()[2]);
        let directions = directions(board, piece);
        let mut bent = piece.rides(board.sides()[2]);
        bent.retain(|&ride| !board.has_lines(ride));
        let [width, height, _] = board.sides();
        let longest_ray = if board.glue().wraps(1) { 2 * width * height } else { height };
        let edges =
            (0..board.area()).take_while(|_| board.is_graph()).map(|it| board.edges(it).len());
        let moves = steps.len()
            + 2 * directions.len()
            + bent.len() * longest_ray
            + edges.sum::<usize>() / board.area();
        let most = MOST_CELLS.min(MOST_MOVES / moves.max(1));
        if board.area() > most {
            past_limit!(
                "a board of {} is past the limit of {most} cells for {piece}",
                board.size()
            );
        }
        // This allows for the matchings, covers and orbits that are built on the graph.
        if (board.area() * (64 + 8 * moves)) as u64 > job.memory() {
            return Err(Stop::Memory.into());
        }
        let cells = free_cells(board, piece, fixed, job)?;
        let vertex_at = vertices(&cells, board.area());
        let mut rides = Vec::new();
        for direction in directions {
            job.check()?;
            let mut keys = vec![NONE; cells.len()];
            for (key, line) in (0..).zip(board.lines(direction)) {
                let free = line.iter().map(|&index| vertex_at[index]).filter(|&v| v != NONE);
                free.for_each(|vertex| keys[vertex as usize] = key);
            }
            rides.extend(Ride::by_keys(&keys));
        }
        let mut leaps = Lists::default();
        let mut near = Vec::new();
        for (vertex, &cell) in cells.iter().enumerate() {
            poll(job, vertex)?;
            let landings = steps.iter().filter_map(|&step| board.step(cell as usize, step));
            let landings = landings
                .chain(board.edges(cell as usize).iter().copied())
                .chain(bent.iter().flat_map(|&ride| board.ray(cell as usize, ride)));
            near.extend(landings.map(|index| vertex_at[index]).filter(|&other| {
                let is_off_line =
                    |ride: &Ride| ride.line_of[other as usize] != ride.line_of[vertex];
                other != NONE && other as usize != vertex && rides.iter().all(is_off_line)
            }));
            near.sort_unstable();
            near.dedup();
            leaps.push(near.drain(..));
        }
        Ok(Self { sides: board.sides(), cells, leaps, rides })
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn vertices(&self) -> std::ops::Range<u32> {
        0..self.len() as u32
    }

    pub fn cell(&self, vertex: u32) -> usize {
        self.cells[vertex as usize] as usize
    }

    /// One that shares several lines with the vertex comes several times.
    #[inline]
    pub fn each_neighbour(&self, vertex: u32, mut visit: impl FnMut(u32)) {
        self.leaps.get(vertex).iter().for_each(|&other| visit(other));
        for ride in &self.rides {
            ride.through(vertex).iter().filter(|&&v| v != vertex).for_each(|&other| visit(other));
        }
    }

    /// How often [`Self::each_neighbour`] visits.
    pub fn degree(&self, vertex: u32) -> usize {
        let along = self.rides.iter().map(|ride| ride.through(vertex).len() - 1);
        self.leaps.get(vertex).len() + along.sum::<usize>()
    }

    /// Whether two different vertices attack each other.
    pub fn joins(&self, a: u32, b: u32) -> bool {
        self.rides.iter().any(|ride| ride.line_of[a as usize] == ride.line_of[b as usize])
            || self.leaps.get(a).binary_search(&b).is_ok()
    }

    /// The connected parts of what is not `gone`, each in order.
    pub fn components(&self, gone: &[bool]) -> Lists {
        let is_kept = |vertex: &u32| !gone[*vertex as usize];
        let mut sets = DisjointSets::new(self.len());
        for vertex in self.vertices().filter(is_kept) {
            let earlier = self.leaps.get(vertex).iter().copied().take_while(|&it| it < vertex);
            earlier.filter(is_kept).for_each(|other| sets.union(vertex, other));
        }
        for line in self.rides.iter().flat_map(|ride| ride.lines.iter()) {
            let mut kept = line.iter().copied().filter(is_kept);
            if let Some(first) = kept.next() {
                kept.for_each(|other| sets.union(first, other));
            }
        }
        let leaders: Vec<u32> = self.vertices().map(|vertex| sets.find(vertex)).collect();
        let parts = Lists::grouping(&leaders);
        parts.iter().filter(|part| is_kept(&part[0])).map(|part| part.iter().copied()).collect()
    }

    /// The graph on these vertices, which are in order.
    pub fn induced(&self, kept: &[u32]) -> Self {
        let place = |vertex: &u32| kept.binary_search(vertex).ok().map(|place| place as u32);
        let pick = |all: &[u32]| kept.iter().map(|&v| all[v as usize]).collect::<Vec<u32>>();
        Self {
            sides: self.sides,
            cells: pick(&self.cells),
            leaps: kept.iter().map(|&v| self.leaps.get(v).iter().filter_map(place)).collect(),
            rides: self.rides.iter().filter_map(|r| Ride::by_keys(&pick(&r.line_of))).collect(),
        }
    }
}

/// Checks the job once in a few thousand cheap turns.
#[inline]
pub fn poll(job: &Job, turn: usize) -> Result<(), Stop> {
    if turn % 4096 == 4095 { job.check() } else { Ok(()) }
}

fn free_cells(board: &Board, piece: &Piece, fixed: &[usize], job: &Job) -> Result<Vec<u32>, Stop> {
    let mut is_free: Vec<bool> = (0..board.area()).map(|index| board.is_open(index)).collect();
    for &given in fixed {
        job.check()?;
        is_free[given] = false;
        board.attacks(piece, given).into_iter().for_each(|index| is_free[index] = false);
    }
    let [width, height, levels] = board.sides();
    let axes = sorted_by([(width, 1), (height, width), (levels, width * height)], |axis| axis.0);
    let along = |(side, stride): (usize, usize)| (0..side).map(move |at| at * stride);
    let [fast, middle, slow] = [0, 1, 2].map(|rank| along(axes[rank]));
    let rows = slow.flat_map(|plane| middle.clone().map(move |row| plane + row));
    let indices = rows.flat_map(|row| fast.clone().map(move |along| row + along));
    Ok(indices.filter(|&index| is_free[index]).map(|index| index as u32).collect())
}

fn vertices(cells: &[u32], area: usize) -> Vec<u32> {
    let mut vertex_at = vec![NONE; area];
    (0..).zip(cells).for_each(|(vertex, &cell)| vertex_at[cell as usize] = vertex);
    vertex_at
}

/// A placement that a symmetry keeps is made of its orbits. These are the orbits that hold no
/// attack, in the order of their first vertices.
pub struct Orbits<'a> {
    pub graph: &'a Graph,
    pub members: Lists,
    /// For each vertex, or [`NONE`].
    pub orbit_of: Vec<u32>,
}

impl<'a> Orbits<'a> {
    pub fn single(graph: &'a Graph) -> Self {
        let members = graph.vertices().map(|vertex| [vertex]).collect();
        Self { graph, members, orbit_of: graph.vertices().collect() }
    }

    pub fn new(graph: &'a Graph, symmetry: &Symmetry, board: &Board) -> Self {
        if symmetry.is_identity() {
            return Self::single(graph);
        }
        let vertex_at = vertices(&graph.cells, board.area());
        let mut members = Lists::default();
        for first in graph.vertices() {
            let orbit = || symmetry.orbit(graph.cell(first)).map(|cell| vertex_at[cell]);
            if orbit().skip(1).all(|other| other > first && !graph.joins(first, other)) {
                members.push(orbit());
            }
        }
        Self { graph, orbit_of: members.owners(graph.len()), members }
    }

    pub fn len(&self) -> usize {
        self.members.len()
    }

    pub fn weight(&self, orbit: u32) -> usize {
        self.members.get(orbit).len()
    }

    /// A neighbour may come several times.
    #[inline]
    pub fn each_neighbour(&self, orbit: u32, mut visit: impl FnMut(u32)) {
        self.graph.each_neighbour(self.members.get(orbit)[0], |vertex| {
            if self.orbit_of[vertex as usize] != NONE {
                visit(self.orbit_of[vertex as usize]);
            }
        });
    }
}
