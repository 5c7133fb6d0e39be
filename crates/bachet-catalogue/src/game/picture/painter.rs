//! Finds the outcomes that a picture shows, and picks the form that suits the position.

use bachet_draw::Scene;
use bachet_library::game::workings::{Node, Part, at_most};
use bachet_library::game::{self, Method, Outcome, Play, Position, Row, Rules};

use super::KEY;
use super::chart::{Chart, Colouring, coordinates};
use super::layers::Layers;
use super::strip::{Tile, strip};
use crate::game::boards::{self, MOST_CELLS};
use crate::game::case::{Case, brief};
use crate::prelude::*;

/// The last heap of a strip: at least, where each must be searched, and at most.
const SHORT_STRIP: usize = 19;
const SEARCHED_STRIP: usize = 29;
const LONG_STRIP: usize = 119;
pub(super) const MOST_TILES: usize = 1_000;
/// The last number along a chart: at least, where each pair must be searched, and at most.
const SMALL_CHART: usize = 12;
const SEARCHED_CHART: usize = 20;
pub(super) const LARGE_CHART: usize = 1_000;
/// A position that is past the chart is shown its corner.
const CORNER: usize = 30;

/// A scene and the notes below it.
type Drawing = (Scene, Vec<String>);

fn keyed(scene: Scene, note: &str) -> Drawing {
    (scene, [note, KEY].into_iter().filter(|it| !it.is_empty()).map(String::from).collect())
}

/// Finds outcomes for a picture. The question alone shows none.
pub(super) struct Painter<'a> {
    case: &'a Case,
    pub colouring: Colouring,
    job: Job,
}

impl<'a> Painter<'a> {
    pub fn new(case: &'a Case, colouring: Colouring, view: View, run: &Run) -> Self {
        let colouring = if view == View::Unsolved { Colouring::Nothing } else { colouring };
        Self { case, colouring, job: Job::start(run) }
    }

    fn is_solved(&self) -> bool {
        self.colouring != Colouring::Nothing
    }

    pub fn figure(&self, (scene, mut notes): Drawing, summary: String, subject: String) -> Figure {
        if !self.is_solved() {
            return Figure::still(scene, format!("{subject}: who wins?"), Vec::new());
        }
        notes.extend(
            self.case.rules.is_partisan().then(|| format!("{} moves first.", self.case.player)),
        );
        Figure::still(scene, summary, notes)
    }

    pub fn position(&self, position: &Position, wins: &[Position]) -> Result<Drawing, Error> {
        let wins = if self.is_solved() { wins } else { &[] };
        if let Some(drawing) = self.chart(position) {
            return Ok(drawing);
        }
        Ok(match position {
            Position::Shape(_) | Position::Board(_) => {
                let Some(scene) = boards::scene_of(position, wins) else {
                    past_limit!("the board is past the limit of {MOST_CELLS} cells for a picture")
                };
                (
                    scene,
                    Vec::from_iter(
                        (!wins.is_empty()).then(|| "Green marks a winning move.".into()),
                    ),
                )
            }
            Position::Sum(sum) => keyed(self.heaps(&sum.heaps), "Each tile is one heap alone."),
            Position::Heap(heap) => keyed(self.heaps(std::slice::from_ref(&heap.size)), ""),
            Position::Pile(pile) => keyed(
                self.heaps(std::slice::from_ref(&pile.heap)),
                "Each tile is a heap at the opening.",
            ),
            Position::Hand(hand) => {
                let tiles = hand.followers().into_iter().map(|next| {
                    self.tile(next.last().unwrap_or(0).to_string(), &Position::Hand(next))
                });
                keyed(strip(tiles.collect(), None), "Each tile is what that card leaves.")
            }
            Position::Node(node) => self.graph([node.clone()].into_iter(), 1),
            Position::Compound(sum) if matches!(self.case.rules, Rules::Graph(_)) => {
                let node = |part: &Part| {
                    if let Position::Node(node) = &part.position {
                        Some(node.clone())
                    } else {
                        None
                    }
                };
                let mut tokens: Vec<Node> = sum.parts.iter().filter_map(node).collect();
                tokens.sort_by_key(|node| node.number);
                tokens.dedup_by_key(|node| node.number);
                let marked = tokens.len();
                let (scene, mut notes) = self.graph(tokens.into_iter(), marked);
                notes.push("The colours are for one token alone.".into());
                (scene, notes)
            }
            Position::Compound(_) | Position::Pair(_) | Position::Boxes(_) => {
                let tiles = position
                    .options()
                    .take(LONG_STRIP + 1)
                    .map(|next| self.tile(brief(&next), &next));
                keyed(
                    strip(tiles.collect(), None),
                    "Each tile is what a move leaves, so a red one is a winning move.",
                )
            }
        })
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        let solution = self.is_solved().then(|| self.case.solve(position, &self.job))??;
        Some(solution.outcome)
    }

    fn tile(&self, name: String, position: &Position) -> Tile {
        Tile { name, outcome: self.outcome(position), word: None, is_framed: false }
    }

    /// Whether positions of some size each take a search of their own.
    fn is_searched(&self, position: &Position) -> bool {
        let is_quick = |it: Method| !matches!(it, Method::MisereSearch | Method::BackwardInduction);
        let has_no_search = self.case.play == Play::Normal && !self.case.rules.is_partisan();
        !has_no_search
            && !self.case.solve(position, &self.job).is_some_and(|it| is_quick(it.method))
    }

    /// The single heaps from 0, as far as the largest of these if that is near.
    fn heaps(&self, heaps: &[UBig]) -> Scene {
        let largest =
            heaps.iter().max().and_then(|heap| self.case.position(&heap.to_string()).ok());
        let most = if largest.is_none_or(|it| self.is_searched(&it)) {
            SEARCHED_STRIP
        } else {
            LONG_STRIP
        };
        let last = heaps
            .iter()
            .map(|heap| at_most(heap, most).unwrap_or(most))
            .fold(SHORT_STRIP, usize::max);
        let tile = |heap: usize| {
            let position = self.case.position(&heap.to_string()).ok()?;
            Some(Tile {
                is_framed: heaps.contains(&heap.into()),
                ..self.tile(heap.to_string(), &position)
            })
        };
        strip((0..=last).filter_map(tile).collect(), None)
    }

    /// That of all pairs up to a position, if it is a pair.
    fn chart(&self, position: &Position) -> Option<Drawing> {
        let at = coordinates(position);
        let last = match (position, at) {
            (Position::Node(_), Some(_)) => None,
            (Position::Pile(_), _) => return None,
            (Position::Compound(sum), _)
                if sum
                    .parts
                    .iter()
                    .any(|it| !matches!(it.position, Position::Sum(_) | Position::Heap(_))) =>
            {
                return None;
            }
            (_, Some(at))
                if at[0].max(at[1])
                    <= if self.is_searched(position) { SEARCHED_CHART } else { LARGE_CHART } =>
            {
                Some(at.map(|number| number.max(SMALL_CHART)))
            }
            (Position::Pair(_) | Position::Boxes(_), _) => Some([CORNER; 2]),
            _ => return None,
        };
        let link = if matches!(self.case.rules, Rules::Sum(_)) { '+' } else { ',' };
        let limit = last
            .map(|[across, up]| self.case.position(&format!("{across}{link}{up}")))
            .transpose()
            .ok()?;
        let Case { rules, play, player } = self.case;
        let rows = game::table(rules, limit.as_ref(), *player, *play, &self.job).ok()?.proved()?;
        Some(Chart::of(&rows)?.draw(self.colouring, at))
    }

    /// The first `marked` of the starts get a ring.
    pub fn graph(&self, starts: impl Iterator<Item = Node>, marked: usize) -> Drawing {
        let layers = Layers::from(starts);
        let outcomes: Vec<_> =
            layers.nodes.iter().map(|node| self.outcome(&Position::Node(node.clone()))).collect();
        let notes = [
            match layers.nodes[0].player {
                Some(_) => "Blue moves are Left's, red ones Right's, and grey ones for both.",
                None => "Dark arrows are winning moves.",
            },
            if outcomes.contains(&Some(Outcome::Draw)) { " Grey nodes are draws." } else { "" },
            if layers.is_cut { " Only the nearest nodes are shown." } else { "" },
        ];
        keyed(layers.draw(&outcomes, marked), &notes.concat())
    }

    pub fn tiles(&self, rows: &[Row]) -> Drawing {
        let mut rows: Vec<&Row> = rows.iter().collect();
        rows.sort_by_cached_key(|row| row.position.to_string().parse::<u64>().ok());
        let has_values = rows.iter().any(|row| row.grundy.is_some());
        let tile = |row: &&Row| Tile {
            name: match &row.position {
                Position::Pile(pile) => pile.heap.to_string(),
                position => brief(position),
            },
            outcome: self.is_solved().then_some(row.solution.outcome),
            word: row.grundy.as_ref().map(UBig::to_string),
            is_framed: false,
        };
        let notes = [
            if has_values {
                "Below each position stands its Grundy value.".into()
            } else {
                String::new()
            },
            if rows.len() > MOST_TILES {
                format!(" The first {} are shown.", grouped(MOST_TILES))
            } else {
                String::new()
            },
        ];
        keyed(strip(rows.iter().take(MOST_TILES).map(tile).collect(), None), notes.concat().trim())
    }
}
