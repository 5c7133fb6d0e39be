//! A user's graph, as an answer line gives it: a line for each edge, or for a vertex that has none.

use std::collections::{BTreeMap, HashMap, VecDeque};

use super::Cell;
use crate::finding::{Exit, fail, quoted};
use crate::lists::sorted_set;

/// The ends of each edge. A lone vertex has no second.
fn edges_of(text: &str) -> Result<Vec<(&str, Option<&str>)>, Exit> {
    edge_lines(text).map(edge_of).collect()
}

/// The lines below the header, if there is one.
pub(crate) fn edge_lines(text: &str) -> std::str::Lines<'_> {
    text.strip_prefix("FROM -> TO\n").unwrap_or(text).lines()
}

pub(crate) fn edge_of(line: &str) -> Result<(&str, Option<&str>), Exit> {
    match Vec::from_iter(line.split(' ').map(|name| name.trim_matches('"')))[..] {
        [alone] => Ok((alone, None)),
        [from, to] => Ok((from, Some(to))),
        _ => fail!("in input.edges, {} is no edge", quoted(line)),
    }
}

/// The vertices are numbered breadth first, which keeps a sweep narrow.
pub(super) struct Graph {
    pub names: Vec<String>,
    pub cells: HashMap<String, Cell>,
    /// In order.
    pub near: Vec<Vec<Cell>>,
}

impl Graph {
    pub fn read(text: &str) -> Result<Self, Exit> {
        let mut neighbours = BTreeMap::<&str, Vec<&str>>::new();
        for (from, to) in edges_of(text)? {
            neighbours.entry(from).or_default().extend(to.filter(|&to| to != from));
            if let Some(to) = to.filter(|&to| to != from) {
                neighbours.entry(to).or_default().push(from);
            }
        }
        let mut starts = Vec::from_iter(neighbours.keys().copied());
        starts.sort_by_key(|name| neighbours[name].len());
        let mut names = Vec::new();
        let mut cells = HashMap::new();
        for start in starts {
            let mut queue = VecDeque::from([start]);
            while let Some(name) = queue.pop_front() {
                if !cells.contains_key(name) {
                    cells.insert(name.to_owned(), names.len());
                    names.push(name.to_owned());
                    queue.extend(&neighbours[name]);
                }
            }
        }
        let near =
            |name: &String| sorted_set(neighbours[name.as_str()].iter().map(|&other| cells[other]));
        Ok(Self { near: names.iter().map(near).collect(), names, cells })
    }
}
