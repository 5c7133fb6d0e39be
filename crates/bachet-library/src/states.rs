//! A puzzle of your own, by its states and its moves: implement [`Puzzle`].
//!
//! [`solve`] and [`census`] search breadth first, and keep each state that they meet. They call the
//! puzzle on the caller's thread. Moves need not be reversible, nor the states finite.
//!
//! ```
//! use bachet::states::{self, Puzzle};
//!
//! /// Reach a number from 1, by adding one or by doubling.
//! struct Reach(u32);
//!
//! impl Puzzle for Reach {
//!     type State = u32;
//!
//!     fn moves(&self, &number: &u32) -> impl IntoIterator<Item = u32> {
//!         [number + 1, 2 * number]
//!     }
//!
//!     fn is_goal(&self, &number: &u32) -> bool {
//!         number == self.0
//!     }
//! }
//!
//! let run = bachet::Run::new();
//! assert_eq!(states::solve(&Reach(10), 1, &run).proved().unwrap(), [1, 2, 4, 5, 10]);
//! assert_eq!(states::census(&Reach(10), 1, Some(3), &run).counts, [1, 1, 2, 3]);
//! ```

pub use bachet_search::states::own::{Census, Exhausted, Puzzle, census, solve};
