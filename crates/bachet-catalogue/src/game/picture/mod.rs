//! The picture of a position or a table: a board, a chart, a graph, or tiles of P and N.

mod chart;
mod layers;
mod strip;

use bachet_draw::{Anchor, Colour, Scene, Style};
use bachet_library::game::workings::{Node, Part, at_most};
use bachet_library::game::{self, Outcome, Play, Position, Quotient, Row, Rules};

use self::chart::{Chart, Colouring, coordinates};
use self::layers::{Layers, MOST_NODES};
use self::strip::{Tile, strip};
use super::boards::{self, MOST_CELLS};
use super::case::{Case, brief};
use super::plot;
use crate::prelude::*;

const KEY: &str = "P (red): the player to move loses. N (green): the player to move wins.";
const ROSE: Colour = Colour(0xf0, 0xb4, 0xae);
const CENTRED: Style = Style { anchor: Anchor::Middle, colour: Colour::INK, ..Style::NOTE };
/// The last heap of a strip: at least, where each must be searched, and at most.
const SHORT_STRIP: usize = 19;
const SEARCHED_STRIP: usize = 29;
const LONG_STRIP: usize = 119;
const MOST_TILES: usize = 1_000;
/// The last number along a chart: at least, where each pair must be searched, and at most.
const SMALL_CHART: usize = 12;
const SEARCHED_CHART: usize = 20;
const LARGE_CHART: usize = 1_000;
/// A position that is past the chart is shown its corner.
const CORNER: usize = 30;

fn fill(outcome: Option<Outcome>) -> Colour {
    match outcome {
        Some(Outcome::Loss) => ROSE,
        Some(Outcome::Win) => Colour::SAGE,
        _ => Colour::MIST,
    }
}

/// A scene and the notes below it.
type Drawing = (Scene, Vec<String>);

fn keyed(scene: Scene, note: &str) -> Drawing {
    (scene, [note, KEY].into_iter().filter(|it| !it.is_empty()).map(String::from).collect())
}

/// Finds outcomes for a picture. The question alone shows none.
struct Painter<'a> {
    case: &'a Case,
    colouring: Colouring,
    job: Job,
}

/// With the moves that leave `wins` marked, if it is a board.
pub(super) fn position(
    case: &Case,
    position: &Position,
    wins: &[Position],
    summary: String,
    view: View,
    run: &Run,
) -> Result<Option<Figure>, Error> {
    let painter = Painter::new(case, Colouring::Outcomes, view, run);
    Ok(Some(painter.figure(painter.position(position, wins)?, summary, case.at(position))))
}

/// The same for its Grundy value.
pub(super) fn value(
    case: &Case,
    position: &Position,
    summary: String,
    view: View,
    run: &Run,
) -> Result<Option<Figure>, Error> {
    let painter = Painter::new(case, Colouring::Values, view, run);
    if let Position::Sum(sum) = position
        && sum.rules.has_values(case.play)
        && (case.play == Play::Misere
            || coordinates(position).is_none_or(|it| it[0].max(it[1]) > LARGE_CHART))
    {
        let last = sum.heaps.iter().max().cloned().unwrap_or_default();
        return Ok(plot::values(case, &last, None, summary, view, run));
    }
    Ok(Some(painter.figure(painter.position(position, &[])?, summary, case.at(position))))
}

pub(super) fn table(
    case: &Case,
    rows: &[Row],
    limit: Option<&Position>,
    summary: String,
    view: View,
    run: &Run,
) -> Result<Option<Figure>, Error> {
    let painter = Painter::new(case, Colouring::Outcomes, view, run);
    let node = |row: &Row| {
        if let Position::Node(node) = &row.position { Some(node.clone()) } else { None }
    };
    let is_number = |row: &Row| row.position.to_string().parse::<u64>().is_ok();
    let is_graph =
        node(&rows[0]).is_some() && (rows.len() <= MOST_NODES || !rows.iter().all(is_number));
    let drawing = match (Chart::of(rows), limit) {
        (Some(chart), _) => {
            chart.draw(painter.colouring, limit.filter(|_| is_graph).and_then(coordinates))
        }
        _ if is_graph => painter.graph(rows.iter().filter_map(node), usize::from(limit.is_some())),
        (_, Some(Position::Sum(sum)))
            if rows.len() > MOST_TILES
                && sum.heaps.len() == 1
                && sum.rules.has_values(case.play) =>
        {
            return Ok(plot::values(case, &sum.heaps[0], None, summary, view, run));
        }
        _ => painter.tiles(rows),
    };
    Ok(Some(painter.figure(drawing, summary, case.to_string())))
}

/// The element of each heap of the first game, a period to a row if that fits.
pub(super) fn quotient(case: &Case, quotient: &Quotient, summary: String, view: View) -> Figure {
    const MOST_HEAPS: usize = 240;
    let presentation = quotient.presentation();
    let map = &quotient.maps()[0];
    let period = map.period().map(|cycle| cycle[1]).filter(|&period| period <= 20);
    let across = period.map(|period| period * (12 / period).max(1));
    let known = map.elements().len();
    let heaps = across.map_or(known, |across| known.next_multiple_of(across) + across);
    let tile = |heap: usize| {
        let word = presentation.elements[usize::from(map.element(&heap.into())?)].clone();
        let outcome =
            if presentation.p_portion.contains(&word) { Outcome::Loss } else { Outcome::Win };
        let outcome = (view != View::Unsolved).then_some(outcome);
        Some(Tile { name: heap.to_string(), outcome, word: Some(word), is_framed: false })
    };
    let scene = strip((0..heaps.min(MOST_HEAPS)).filter_map(tile).collect(), across);
    match view {
        View::Unsolved => {
            Figure::still(scene, format!("{case}: what is each heap worth?"), Vec::new())
        }
        _ => {
            let note = format!(
                "Each tile is a heap of {} with its element. A red one loses alone.",
                map.rules()
            );
            Figure::still(scene, summary, vec![note])
        }
    }
}

impl<'a> Painter<'a> {
    fn new(case: &'a Case, colouring: Colouring, view: View, run: &Run) -> Self {
        let colouring = if view == View::Unsolved { Colouring::Nothing } else { colouring };
        Self { case, colouring, job: Job::start(run) }
    }

    fn is_solved(&self) -> bool {
        self.colouring != Colouring::Nothing
    }

    fn figure(&self, (scene, mut notes): Drawing, summary: String, subject: String) -> Figure {
        if !self.is_solved() {
            return Figure::still(scene, format!("{subject}: who wins?"), Vec::new());
        }
        notes.extend(
            self.case.rules.is_partisan().then(|| format!("{} moves first.", self.case.player)),
        );
        Figure::still(scene, summary, notes)
    }

    fn position(&self, position: &Position, wins: &[Position]) -> Result<Drawing, Error> {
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
        let is_quick = |it: game::Method| {
            !matches!(it, game::Method::MisereSearch | game::Method::BackwardInduction)
        };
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
    fn graph(&self, starts: impl Iterator<Item = Node>, marked: usize) -> Drawing {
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

    fn tiles(&self, rows: &[Row]) -> Drawing {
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
