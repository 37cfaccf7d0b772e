//! The patterns that players learn from HoDoKu, and that Sukaku Explainer's scale lacks.
//!
//! Finned fish are in `fish`, and hidden rectangles in `uniqueness`. `almost` finds almost locked
//! sets (ALS) and their techniques. `web` links groups of candidates, also through such sets, and
//! `paths` finds short chains in it. A step's rating here only measures its size.

mod almost;
mod colouring;
mod paths;
mod sue_de_coq;
mod web;

pub use almost::{als_xy_wing, als_xz};
pub use colouring::colouring;
pub use paths::paths;
pub use sue_de_coq::sue_de_coq;
