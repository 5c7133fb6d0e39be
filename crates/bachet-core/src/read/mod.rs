//! The grammars of what people type and save: numbers, lists, grids, pictures, tables and graphs.
//!
//! They keep one rule: a line is either understood or named in a refusal. A title is passed over
//! only where it can't be data. A family says what the fields mean, and never splits text itself.

pub mod graph;
pub mod grid;
mod line;
pub mod list;
pub mod number;
pub mod picture;
pub mod table;

pub use line::{Line, folded, has_word, is_rule, lines, names_a_goal, statements, without_comment};
