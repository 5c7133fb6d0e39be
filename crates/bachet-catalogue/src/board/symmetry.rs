//! `--symmetry`, and the classes of solutions by their symmetries.

use bachet_library::board::Symmetric;
use bachet_library::board::workings::Kind;

use crate::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Map {
    /// Through 180°
    HalfTurn,
    /// Through 90°
    QuarterTurn,
    /// It exchanges left and right
    Mirror,
    /// The reflection that keeps a1
    Diagonal,
}

impl From<Map> for Symmetric {
    fn from(map: Map) -> Self {
        match map {
            Map::HalfTurn => Self::HalfTurn,
            Map::QuarterTurn => Self::QuarterTurn,
            Map::Mirror => Self::Mirror,
            Map::Diagonal => Self::Diagonal,
        }
    }
}

impl Map {
    /// `, kept by the half turn`, or nothing.
    pub fn clause(map: Option<Self>) -> String {
        map.map_or(String::new(), |map| format!(", kept by {}", Symmetric::from(map)))
    }
}

pub(crate) const ON_ORBITS: &str = "The map takes each cell round an orbit of one, two or four cells, and what it keeps is alike on all \
     of them. So the search decides a whole orbit at a time, and never meets the other solutions.";

/// The classes by kind, as a table.
pub(crate) fn kinds_table(kinds: Option<&[Kind]>) -> String {
    let Some(kinds @ [_, ..]) = kinds else { return String::new() };
    let rows = kinds.iter().map(|kind| vec![kind.name.into(), grouped(&kind.classes)]);
    table(
        &[vec!["symmetry".to_owned(), "classes".into()]]
            .into_iter()
            .chain(rows)
            .collect::<Vec<_>>(),
    )
}
