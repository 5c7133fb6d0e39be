//! The picture of a position or a table: a board, a chart, a graph, or tiles of P and N.

mod chart;
mod layers;
mod painter;
mod strip;

use bachet_draw::{Anchor, Colour, Style};
use bachet_library::game::{Outcome, Play, Position, Quotient, Row};

use self::chart::{Chart, Colouring, coordinates};
use self::layers::MOST_NODES;
use self::painter::{LARGE_CHART, MOST_TILES, Painter};
use self::strip::{Tile, strip};
use super::case::Case;
use super::plot;
use crate::prelude::*;

const KEY: &str = "P (red): the player to move loses. N (green): the player to move wins.";
const ROSE: Colour = Colour(0xf0, 0xb4, 0xae);
const CENTRED: Style = Style { anchor: Anchor::Middle, colour: Colour::INK, ..Style::NOTE };
fn fill(outcome: Option<Outcome>) -> Colour {
    match outcome {
        Some(Outcome::Loss) => ROSE,
        Some(Outcome::Win) => Colour::SAGE,
        _ => Colour::MIST,
    }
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
