//! The engine against a plain breadth-first search, on random graphs and under every budget.

use std::collections::VecDeque;

use bachet_core::exact::UBig;
use bachet_core::{Job, Random, Run, Stop};

use super::*;

/// A state is its node's number, in each of its words.
struct Graph {
    words: usize,
    is_reversible: bool,
    is_ranked: bool,
    links: [Vec<Vec<u64>>; 2],
}

impl Graph {
    /// Links join nodes that are at most `reach` apart, so a small reach makes a deep graph.
    fn random(nodes: usize, reach: usize, random: &mut Random) -> Self {
        let is_reversible = random.below(2) == 0;
        let mut links = [vec![Vec::new(); nodes], vec![Vec::new(); nodes]];
        for _ in 0..nodes * if is_reversible { 2 } else { 3 } {
            let from = random.below(nodes);
            let to = (from + random.below(reach)) % nodes;
            for [from, to] in
                [[from, to], [to, from]].into_iter().take(1 + usize::from(is_reversible))
            {
                links[0][from].push(to as u64);
                links[1][to].push(from as u64);
            }
        }
        Self { words: 1 + random.below(4), is_reversible, is_ranked: random.below(2) == 0, links }
    }

    fn state(&self, node: usize) -> State {
        vec![node as u64; self.words]
    }

    /// The distance of each node, and the number of shortest paths to it.
    fn plainly(&self, from: usize, way: Way) -> Vec<Option<(u64, UBig)>> {
        let mut known = vec![None; self.links[0].len()];
        known[from] = Some((0, UBig::ONE));
        let mut queue = VecDeque::from([from]);
        while let Some(node) = queue.pop_front() {
            let (depth, ways) = known[node].clone().unwrap();
            for &next in &self.links[way as usize][node] {
                let (its_depth, its_ways) = known[next as usize].get_or_insert_with(|| {
                    queue.push_back(next as usize);
                    (depth + 1, UBig::ZERO)
                });
                if *its_depth == depth + 1 {
                    *its_ways += &ways;
                }
            }
        }
        known
    }

    fn moves_of(&self, answer: Answer, ends: [usize; 2]) -> Option<u64> {
        let Answer::Path(path) = answer else { return None };
        assert_eq!([&path[0], &path[path.len() - 1]], ends.map(|end| self.state(end)).each_ref());
        assert!(
            path.windows(2).all(|pair| self.links[0][pair[0][0] as usize].contains(&pair[1][0]))
        );
        Some(path.len() as u64 - 1)
    }
}

impl Space for Graph {
    fn words(&self) -> usize {
        self.words
    }

    fn is_reversible(&self) -> bool {
        self.is_reversible
    }

    fn neighbours(&self, states: &[u64], way: Way, found: &mut Vec<u64>) {
        for &node in states.iter().step_by(self.words) {
            self.unrank(&self.links[way as usize][node as usize], found);
        }
    }

    fn ranks(&self) -> Option<&dyn Ranks> {
        self.is_ranked.then_some(self as &dyn Ranks)
    }
}

impl Ranks for Graph {
    fn count(&self) -> u64 {
        self.links[0].len() as u64
    }

    fn rank(&self, states: &[u64], ranks: &mut Vec<u64>) {
        ranks.extend(states.iter().step_by(self.words));
    }

    fn unrank(&self, ranks: &[u64], states: &mut Vec<u64>) {
        states.extend(ranks.iter().flat_map(|&rank| std::iter::repeat_n(rank, self.words)));
    }
}

/// The true distance, less a little.
struct Oracle<'a>(&'a Graph, &'a [Option<(u64, UBig)>]);

impl Guide for Oracle<'_> {
    fn estimate(&self, states: &[u64], estimates: &mut Vec<u32>) {
        let estimate = |&node: &u64| match &self.1[node as usize] {
            Some((distance, _)) => distance.saturating_sub(1 + node % 2) as u32,
            None => UNREACHABLE,
        };
        estimates.extend(states.iter().step_by(self.0.words).map(estimate));
    }

    fn bytes(&self) -> u64 {
        0
    }
}

fn job(threads: usize, memory: u64) -> Job {
    Job::start(&Run::new().with_threads(threads).with_memory(memory))
}

#[test]
fn every_search_agrees_with_a_plain_one() {
    let mut random = Random::new(17, 0);
    for round in 0..60 {
        let nodes = if round % 10 == 0 { 200_000 } else { 10 + random.below(20_000) };
        let graph = Graph::random(nodes, if round % 4 == 1 { 200 } else { nodes }, &mut random);
        let ends = [0; 2].map(|_| random.below(nodes));
        let [start, goal] = ends.map(|end| graph.state(end));
        let plain = graph.plainly(ends[0], Way::Forward);
        let (distance, paths) = plain[ends[1]].clone().unzip();
        // So little memory that old levels are dropped.
        let job = job(1 + round % 3, 100_000 + 120 * nodes as u64);

        let census = Census::take(&graph, &start, None, &|_| true, &job);
        let mut counts = vec![0; census.counts.len()];
        plain.iter().flatten().for_each(|(depth, _)| counts[*depth as usize] += 1);
        assert_eq!((&census.counts, census.stop), (&counts, None), "round {round}");
        let depth_of = |state: &State| plain[state[0] as usize].as_ref().unwrap().0 as usize;
        assert!(census.farthest.iter().all(|state| depth_of(state) == counts.len() - 1));
        assert!(!census.farthest.is_empty() && census.is_complete);

        for goal in [Goal::State(&goal), Goal::Test(&|state| state == goal)] {
            let answer = Solver::new(&graph, &job).solve(&start, goal).unwrap();
            assert_eq!(graph.moves_of(answer, ends), distance, "round {round}");
            let (_, counted) =
                Solver::new(&graph, &self::job(2, 1 << 30)).count(&start, goal).unwrap();
            assert_eq!(counted, paths.clone().unwrap_or_default(), "round {round}");
        }
    }
}

#[test]
fn a_guide_takes_over_when_memory_runs_out() {
    let mut random = Random::new(17, 1);
    let mut methods = Vec::new();
    for round in 0..40 {
        let graph = Graph::random(30_000, 30_000, &mut random);
        let ends = [0; 2].map(|_| random.below(30_000));
        let back = graph.plainly(ends[1], Way::Back);
        let job = job(1, if round % 2 == 0 { 300 } else { 6_000 });
        let mut solver = Solver::new(&graph, &job);
        let guides = |_, _| Ok(Box::new(Oracle(&graph, &back)) as Box<dyn Guide>);
        let answer = solver.solve_guided(&graph.state(ends[0]), &graph.state(ends[1]), &guides);
        let distance = back[ends[0]].as_ref().map(|known| known.0);
        assert_eq!(graph.moves_of(answer.unwrap(), ends), distance, "round {round}");
        methods.push(solver.method);
    }
    assert!(methods.contains(&Method::Guided) && methods.contains(&Method::IdaStar));
}

#[test]
fn a_stopped_search_keeps_what_it_has_proved() {
    let mut graph = Graph::random(100_000, 100_000, &mut Random::new(17, 2));
    graph.is_ranked = false;
    let start = (0..).find(|&node| graph.links[0][node].len() > 3).unwrap();
    let plain = graph.plainly(start, Way::Forward);
    let job = job(2, 100_000);
    let census = Census::take(&graph, &graph.state(start), None, &|_| true, &job);
    assert_eq!(census.stop, Some(Stop::Memory));
    let at = |depth| plain.iter().flatten().filter(|known| known.0 == depth).count() as u64;
    assert!((0..).zip(&census.counts).all(|(depth, &count)| at(depth) == count));

    let table = Table::new(&graph, &graph.state(start), u64::MAX, 100_000, &job).unwrap();
    for (node, known) in graph.plainly(start, Way::Back).iter().enumerate() {
        let bound = u64::from(table.distance(&graph.state(node)));
        assert!(
            known.as_ref().is_none_or(|known| bound <= known.0 && (bound > 0 || node == start))
        );
    }
}
