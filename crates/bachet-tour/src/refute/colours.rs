//! Whether the cells are connected, and whether every move changes colour.

use bachet_core::{Job, Stop};
use bachet_search::graph::{Components, Graph, Labelled};
use bachet_search::turns::Meter;

use crate::constraints::Constraints;
use crate::{Obstacle, Pin, Problem};

/// Fails unless there is room for the graph and every test of it that takes linear time.
pub(crate) fn components(graph: &Graph, job: &Job) -> Result<Components, Stop> {
    job.afford(48 * graph.order() + 4 * graph.size())?;
    graph.components(job)
}

pub(crate) fn unreached(
    terms: &Constraints<'_>,
    graph: &Labelled,
    components: &Components,
) -> Option<Obstacle> {
    let [from, cell] = [0, components.unreached()?].map(|vertex| terms.cell(graph, vertex));
    Some(Obstacle::Unreached { from, cell })
}

/// The argument from the two colours of a connected graph.
pub(super) fn imbalance(
    terms: &Constraints<'_>,
    graph: &Labelled,
    colours: &[u8],
) -> Option<Obstacle> {
    let odd = colours.iter().filter(|&&colour| colour == 1).count();
    judge(terms, false, odd, |index| colours[graph.vertex(index) as usize].into())
}

/// The argument from the board's own colours.
pub(super) fn chequered(
    terms: &Constraints<'_>,
    meter: &mut Meter<'_>,
) -> Result<Option<Obstacle>, Stop> {
    let Problem { board, piece, .. } = terms.problem;
    let [width, _, levels] = board.sides();
    let changes = piece.leaps(levels).iter().all(|leap| leap.iter().sum::<i64>() % 2 != 0);
    if !board.is_chequered() || !changes || !piece.rides(levels).is_empty() {
        return Ok(None);
    }
    let colour = |index: usize| board.point(index).iter().sum::<usize>() % 2;
    let mut light = 0;
    for row in (0..board.area()).step_by(width) {
        meter.spend(width)?;
        light +=
            (row + 1 - colour(row)..row + width).step_by(2).filter(|&at| board.is_open(at)).count();
    }
    Ok(judge(terms, true, light, colour))
}

fn judge(
    terms: &Constraints<'_>,
    is_chequered: bool,
    second: usize,
    colour: impl Fn(usize) -> usize,
) -> Option<Obstacle> {
    let counts = [terms.cells - second, second];
    // The colour that a pin asks of the even places.
    let lead = |pin: &Pin| (colour(pin.index) + pin.place) % 2;
    let pins = match counts[0].abs_diff(counts[1]) {
        0 => {
            let first = terms.pins.first()?;
            vec![*first, *terms.pins.iter().find(|pin| lead(pin) != lead(first))?]
        }
        1 if !terms.is_closed => {
            vec![*terms.pins.iter().find(|pin| counts[lead(pin)] < counts[1 - lead(pin)])?]
        }
        _ => Vec::new(),
    };
    let clues = pins.into_iter().map(|pin| terms.problem.clue(pin)).collect();
    Some(Obstacle::Colours { is_chequered, counts, clues })
}
