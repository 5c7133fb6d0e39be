//! A game given as a directed graph: a move follows an edge, and endless play is a draw.
//!
//! The whole graph is labelled once, by the general engine, in linear time. Where the players have
//! different moves, each node is two positions: one with Left to move, and the next with Right.

mod smith;

use std::fmt;
use std::sync::{Arc, OnceLock};

use bachet_core::exact::UBig;
use bachet_core::read::graph::Owner;
use bachet_core::{Error, Halt, Job, Stop, excerpt, read, refuse};
use bachet_search::graph::Lists;
use indexmap::IndexSet;

use crate::engine::{Arena, Label};
use crate::partisan::no_grundy_value;
use crate::theory::Options;
use crate::{Method, Moves, Outcome, Play, Player, Position, Solution, Theory};

/// Named nodes and the edges between them.
#[derive(Debug)]
pub struct Graph {
    names: IndexSet<Box<str>>,
    arena: Arena,
    edges: usize,
    /// Whether some edge is for one player alone.
    is_partisan: bool,
    /// Whether some name has a comma, so that two names side by side might pass for it.
    has_commas: bool,
    /// For normal and misère play.
    labels: [OnceLock<Vec<Label>>; 2],
    values: OnceLock<Vec<smith::Value>>,
}

impl Graph {
    /// Reads a graph in any of the forms of [`read::graph`].
    pub fn read(text: &str) -> Result<Self, Error> {
        let read::graph::Graph { names, edges, owned, .. } = read::graph::Graph::read_game(text)?;
        let is_range = |four: &[u8]| matches!(four, [b'0'..=b'9', b'.', b'.', b'0'..=b'9']);
        if let Some(name) = names.iter().find(|name| name.as_bytes().windows(4).any(is_range)) {
            refuse!("`{}` reads as a range: give each edge a line of its own", excerpt(name));
        }
        let is_partisan = !owned.is_empty();
        let arena = Arena(match is_partisan {
            false => Lists::from_pairs(names.len(), edges.iter().copied()),
            true => {
                let shared =
                    edges.iter().flat_map(|&edge| [(edge, Owner::Left), (edge, Owner::Right)]);
                let turn = |([from, to], owner): ([u32; 2], Owner)| {
                    [2 * from + owner as u32, 2 * to + 1 - owner as u32]
                };
                Lists::from_pairs(2 * names.len(), shared.chain(owned.iter().copied()).map(turn))
            }
        });
        Ok(Self {
            has_commas: names.iter().any(|name| name.contains(',')),
            names,
            arena,
            edges: edges.len() + owned.len(),
            is_partisan,
            labels: Default::default(),
            values: OnceLock::new(),
        })
    }

    /// Whether some edge is for one player alone.
    pub fn is_partisan(&self) -> bool {
        self.is_partisan
    }

    /// The edges from a node, each with its player unless both may take it.
    fn edges_from(&self, node: u32) -> Vec<(u32, Option<Owner>)> {
        if !self.is_partisan {
            return self.arena.moves(node).iter().map(|&to| (to, None)).collect();
        }
        let own = |owner: Owner| {
            self.arena.moves(2 * node + owner as u32).iter().map(move |to| (to / 2, Some(owner)))
        };
        let mut edges: Vec<_> = own(Owner::Left).chain(own(Owner::Right)).collect();
        edges.sort_unstable();
        let merged =
            |alike: &[(u32, _)]| (alike[0].0, if alike.len() == 1 { alike[0].1 } else { None });
        edges.chunk_by(|one, other| one.0 == other.0).map(merged).collect()
    }

    /// The text from which the same graph is read again.
    pub fn text(&self) -> String {
        let edges = (0..self.names.len() as u32).flat_map(|from| {
            self.edges_from(from).into_iter().map(move |(to, owner)| ([from, to], owner))
        });
        read::graph::write(&self.names, edges)
    }

    /// How many nodes there are.
    pub fn nodes(&self) -> usize {
        self.names.len()
    }

    /// How many edges there are. One that goes both ways is two.
    pub fn edges(&self) -> usize {
        self.edges
    }

    /// Each node, with Left to move.
    pub fn all_nodes(self: &Arc<Self>) -> impl Iterator<Item = Node> {
        let player = self.is_partisan.then_some(Player::Left);
        (0..self.names.len() as u32).map(move |number| Node { graph: self.clone(), number, player })
    }

    fn number(&self, name: &str) -> Option<usize> {
        self.names.get_index_of(&*read::graph::name(name.trim().trim_matches('"')))
    }

    /// Reads one node, or else several with commas, semicolons or spaces between them.
    pub(crate) fn tokens(self: &Arc<Self>, text: &str) -> Result<Vec<Node>, Error> {
        let is_gap = |sign: char| sign == ';' || sign.is_whitespace();
        let names_between = |is_separator: &dyn Fn(char) -> bool| {
            let mut names = read::graph::split(text, is_separator);
            names.retain(|name| !name.trim().is_empty());
            names
        };
        // Names may have commas or spaces of their own, so the fewest separators are tried first.
        let readings = [
            vec![text],
            names_between(&|sign| sign == ';'),
            names_between(&|sign| sign == ',' && !self.has_commas),
            names_between(&is_gap),
            names_between(&|sign| sign == ',' || is_gap(sign)),
        ];
        let are_nodes = |names: &&Vec<&str>| {
            !names.is_empty() && names.iter().all(|it| self.number(it).is_some())
        };
        let is_doubtful = self.has_commas && !text.contains('"');
        let mut sure = readings[..readings.len() - usize::from(is_doubtful)].iter();
        let fallback = &readings[if is_doubtful || readings[4].is_empty() { 0 } else { 4 }];
        sure.find(are_nodes).unwrap_or(fallback).iter().map(|name| self.node(name)).collect()
    }

    fn node(self: &Arc<Self>, name: &str) -> Result<Node, Error> {
        let Some(number) = self.number(name) else {
            let alike = self.names.iter().find(|known| known.eq_ignore_ascii_case(name));
            refuse!(
                "the graph has no node `{}`: it has `{}`, among {} in all",
                excerpt(name),
                excerpt(alike.unwrap_or(&self.names[0])),
                self.names.len()
            );
        };
        let player = self.is_partisan.then_some(Player::Left);
        Ok(Node { graph: self.clone(), number: number as u32, player })
    }

    fn labels(&self, play: Play, job: &Job) -> Result<&[Label], Stop> {
        once(&self.labels[usize::from(play.end_value())], || self.arena.label(play, &[], job))
    }

    fn values(&self, job: &Job) -> Result<&[smith::Value], Stop> {
        once(&self.values, || smith::values(&self.arena, job))
    }
}

fn once<T>(
    kept: &OnceLock<Vec<T>>,
    make: impl FnOnce() -> Result<Vec<T>, Stop>,
) -> Result<&[T], Stop> {
    if kept.get().is_none() {
        let _ = kept.set(make()?);
    }
    Ok(kept.get().map_or(&[], Vec::as_slice))
}

/// A node of a graph.
#[derive(Clone, Debug)]
pub struct Node {
    graph: Arc<Graph>,
    /// Tells it from the graph's other nodes.
    pub number: u32,
    /// Who is to move, if that matters.
    pub player: Option<Player>,
}

impl Node {
    /// Its number among the positions.
    fn place(&self) -> u32 {
        self.player.map_or(self.number, |player| 2 * self.number + player as u32)
    }

    fn at(&self, place: u32) -> Self {
        let number = if self.player.is_some() { place / 2 } else { place };
        Self { graph: self.graph.clone(), number, player: self.player.map(Player::opponent) }
    }

    /// Where the edges of the player to move lead.
    pub fn followers(&self) -> impl ExactSizeIterator<Item = Self> {
        self.graph.arena.moves(self.place()).iter().map(|&place| self.at(place))
    }

    /// Where all its edges lead, each with its player unless both may take it. The turn stays.
    pub fn edges(&self) -> impl Iterator<Item = (Self, Option<Player>)> {
        let player = |owner: Owner| Player::BOTH[owner as usize];
        let edges = self.graph.edges_from(self.number).into_iter();
        edges.map(move |(number, owner)| (Self { number, ..self.clone() }, owner.map(player)))
    }

    /// Whether its name could be misread among others.
    pub(crate) fn needs_quotes(&self) -> bool {
        self.graph.has_commas || self.graph.names[self.number as usize].contains(['+', ';'])
    }

    fn label(&self, play: Play, job: &Job) -> Result<Label, Stop> {
        Ok(self.graph.labels(play, job)?[self.place() as usize])
    }

    pub(crate) fn can_reach_a_cycle(&self, job: &Job) -> Result<bool, Stop> {
        Ok(self.label(Play::Normal, job)?.grundy.is_none())
    }

    /// Its Grundy value or else Smith's, unless that is infinite.
    pub fn value(&self, job: &Job) -> Result<Option<u32>, Stop> {
        match self.label(Play::Normal, job)?.grundy {
            None => Ok(self.graph.values(job)?[self.number as usize].finite),
            value => Ok(value),
        }
    }

    pub(crate) fn counter(&self, job: &Job) -> Result<u32, Stop> {
        Ok(self.graph.values(job)?[self.number as usize].counter)
    }
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.graph.names[self.number as usize])
    }
}

impl Theory for Node {
    fn find_wins(&self, play: Play, wins: &mut Moves, job: &Job) -> Result<Method, Halt> {
        let labels = self.graph.labels(play, job)?;
        let is_loss = |node: &Self| labels[node.place() as usize].outcome == Outcome::Loss;
        let mut losses: Vec<Self> = self.followers().filter(is_loss).collect();
        losses.sort_by_cached_key(|node| {
            let name = node.to_string();
            (name.parse().unwrap_or(i128::MAX), name)
        });
        wins.add_run(&losses.len().into(), |nth| Position::Node(losses[nth].clone()))?;
        Ok(Method::BackwardInduction)
    }

    fn find_moves_to(&self, value: &UBig, moves: &mut Moves, job: &Job) -> Result<(), Halt> {
        for next in self.followers() {
            if next.value(job)?.is_some_and(|own| *value == own.into()) {
                moves.add(|| Position::Node(next.clone()))?;
            }
        }
        Ok(())
    }

    fn grundy(&self, play: Play, job: &Job) -> Result<(UBig, Method), Halt> {
        if self.player.is_some() {
            return no_grundy_value();
        }
        let Some(value) = self.label(play, job)?.grundy else {
            refuse!(
                "play from `{}` can run into a cycle, and a game with draws has no Grundy value: \
                 use `game solve`",
                excerpt(&self.to_string())
            );
        };
        Ok((value.into(), Method::BackwardInduction))
    }

    fn options(&self) -> Options<'_> {
        Box::new(self.followers().map(Position::Node))
    }

    fn leads_to(&self, next: &Position) -> bool {
        matches!(next, Position::Node(next) if self.followers().any(|node| node.number == next.number))
    }

    fn solve(&self, play: Play, job: &Job) -> Result<Solution, Halt> {
        let labels = self.graph.labels(play, job)?;
        let next = self.graph.arena.best_move(labels, self.place());
        Ok(labels[self.place() as usize].solution(next.map(|place| Position::Node(self.at(place)))))
    }
}
