//! The ways to join a board's edges.

/// Which edges of a board are joined. Two cells are neighbours once, however many moves join them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Glue {
    /// None.
    #[default]
    Flat,
    /// The left and the right.
    Cylinder,
    /// All opposite ones.
    Torus,
    /// The left and the right, upside down.
    Moebius,
    /// The same, and the top and the bottom too.
    Klein,
}

#[doc(hidden)]
impl Glue {
    /// Whether the two ends of an axis are joined.
    #[inline]
    pub fn wraps(self, axis: usize) -> bool {
        match self {
            Self::Flat => false,
            Self::Cylinder | Self::Moebius => axis == 0,
            Self::Klein => axis < 2,
            Self::Torus => true,
        }
    }

    /// Whether what crosses the left or the right edge comes back upside down.
    #[inline]
    pub fn is_twisted(self) -> bool {
        matches!(self, Self::Moebius | Self::Klein)
    }

    /// What a board with these joins is called.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Flat => "board",
            Self::Cylinder => "cylinder",
            Self::Torus => "torus",
            Self::Moebius => "Möbius strip",
            Self::Klein => "Klein bottle",
        }
    }
}
