//! Why there is no route: in words, and as evidence.

use bachet_library::route::Obstacle;

use crate::prelude::*;

/// Why there is no route
#[derive(Serialize, JsonSchema)]
pub(super) struct Refutation {
    /// unreachable, too-few-cells, dead-ends, colours, no-tour, unbalanced, stranded or exhausted
    reason: &'static str,
    /// The reason in words
    message: String,
    /// The cells that it names
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cells: Vec<String>,
    /// The cells of each class, or the men of each colour
    #[serde(skip_serializing_if = "Option::is_none")]
    counts: Option<[usize; 2]>,
}

impl Refutation {
    pub fn of(obstacle: &Obstacle) -> Self {
        let (reason, counts) = match *obstacle {
            Obstacle::Unreachable(_) | Obstacle::Colourbound(..) => ("unreachable", None),
            Obstacle::TooFewCells(..) => ("too-few-cells", None),
            Obstacle::DeadEnds(_) => ("dead-ends", None),
            Obstacle::Colours { sizes, .. } => ("colours", Some(sizes)),
            Obstacle::NoTour => ("no-tour", None),
            Obstacle::Unbalanced { men, .. } => ("unbalanced", Some(men)),
            Obstacle::Stranded { men, .. } => ("stranded", Some(men)),
            Obstacle::Exhausted => ("exhausted", None),
        };
        let cells = obstacle.cells().iter().map(ToString::to_string).collect();
        Self { reason, message: obstacle.to_string(), cells, counts }
    }
}

/// The argument behind the message.
pub(super) fn explain(obstacle: &Obstacle) -> String {
    let why = match obstacle {
        Obstacle::Colourbound(..) => {
            "A move changes the sum of the coordinates by an even number. --colour dark or \
             --colour light leaves out the other colour."
        }
        Obstacle::Unreachable(_) => "Every cell that moves reach from the first was listed.",
        Obstacle::TooFewCells(..) => {
            "Each move of a track that never meets itself needs a new cell, and a closed route \
             needs three cells."
        }
        Obstacle::DeadEnds(_) => {
            "To go on from such a cell would repeat the step into it. An open route has two ends, \
             those that are given among them, and a closed one has none."
        }
        Obstacle::Colours { .. } => {
            "Such a route needs equal classes if it is closed or its ends are in different ones. \
             Otherwise the class of its ends must have one cell more."
        }
        Obstacle::NoTour => {
            "A route that enters each cell once is a tour by single steps. `tour find` gives the \
             reason for the leaper that makes those steps."
        }
        Obstacle::Unbalanced { .. } => {
            "No man enters or leaves those cells, so they can't come to hold the opposite numbers."
        }
        Obstacle::Stranded { .. } => "No man enters or leaves those cells.",
        Obstacle::Exhausted => "No shorter reason is known to the program.",
    };
    format!("It is impossible, because {obstacle}. {why}")
}
