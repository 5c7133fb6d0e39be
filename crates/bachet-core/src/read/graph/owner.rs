//! The player whose edge it is, in a game.

/// The one player who may take an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    /// `L` or `left`.
    Left,
    /// `R` or `right`.
    Right,
}

impl Owner {
    pub(super) fn read(word: &str) -> Option<Self> {
        let is = |names: [&str; 2]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
        [(["l", "left"], Self::Left), (["r", "right"], Self::Right)]
            .into_iter()
            .find_map(|(names, owner)| is(names).then_some(owner))
    }

    /// Reads a field that is meant for a player. The inner `None` is both.
    pub(super) fn of_field(field: &str) -> Option<Option<Self>> {
        let is_shared =
            ["", "both", "lr", "either"].iter().any(|it| it.eq_ignore_ascii_case(field));
        if is_shared { Some(None) } else { Self::read(field).map(Some) }
    }

    /// What ends the line of its edge.
    pub(super) fn mark(self) -> &'static str {
        if self == Self::Left { " L" } else { " R" }
    }
}
