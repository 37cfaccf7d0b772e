//! Deductions as a player makes them, and ratings on Sukaku Explainer's scale.
//!
//! A [`Solver`] holds a `Board` of candidates. For each [`Step`] it climbs the `ladder`, whose
//! rungs are the finders in `techniques`. Each finder offers what it sees to a `Search`, which
//! keeps the easiest. What the rules say besides their regions comes to the finders as
//! `conditions`. A [`hint`] is a run of steps after `pruning`.

mod board;
mod conditions;
mod difficulty;
mod find;
mod geometry;
mod help;
mod hint;
mod ladder;
mod pruning;
mod search;
mod sets;
mod solver;
mod step;
mod technique;
mod techniques;
mod words;

pub use difficulty::{DIFFICULTIES, difficulty};
pub use find::find;
pub use help::help;
pub use hint::{Lesson, hint};
pub use ladder::lowest_rating;
pub use solver::{Rating, Solver, rate, rate_watching};
pub use step::{Link, Step};
pub use technique::Technique;
