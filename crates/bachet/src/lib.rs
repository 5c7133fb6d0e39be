//! Exact answers to the classic puzzles and to your own variants of them.
//!
//! Each family of puzzles is a module of typed calls. A call that may take long is given a
//! [`Run`], which holds the budgets. Bad input is an [`Error`]; a budget that runs out is an
//! outcome, and is never mistaken for a proof.
//!
//! ```
//! use bachet::Run;
//! use bachet::slide::{self, Outcome, Position, Puzzle};
//!
//! let position: Position = "8 6 7/2 5 4/3 0 1".parse()?;
//! let solution = slide::solve(&Puzzle::new(position.size()), &position, &Run::new())?;
//! assert!(matches!(solution.outcome, Outcome::Shortest(_)));
//! assert_eq!(solution.lower_bound, 31);
//! # Ok::<(), bachet::Error>(())
//! ```
//!
//! A [`Question`] asks anything that the command can. Its [`Answer`] has the explanation, the
//! picture and the check, and a long count can be divided into shards or kept in a checkpoint.
//!
//! ```
//! use bachet::{Question, Run, Status, Verdict};
//!
//! let answer = "tour find --board 7 --closed".parse::<Question>()?.answer(&Run::new())?;
//! assert_eq!(answer.status(), Status::Impossible);
//! assert!(answer.explain().contains("colour"));
//! assert_eq!(answer.verify().verdict, Verdict::Checked);
//! # Ok::<(), bachet::Error>(())
//! ```
//!
//! Enums of methods and of obstacles gain variants as the solvers grow, so match them with `_`.
//!
//! | Feature, on by default | Adds |
//! | --- | --- |
//! | `cli` | The `bachet` command and its server |
//! | `raster` | PNG and GIF pictures |
//! | `sat` | CaDiCaL, which is C++. Without it the hardest placements and tours take longer |

mod answer;
mod question;

pub use answer::{Answer, Sheet, verify};
pub use bachet_catalogue::{Status, Value, View};
pub use bachet_core::{Event, Stopper};
pub use bachet_library::*;
pub use question::{Answers, Question};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Manual;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/states.md")]
struct OwnPuzzles;
