//! The patterns that players learn from HoDoKu, and that Sukaku Explainer's scale lacks.
//!
//! Finned fish are in `fish`, and hidden rectangles in `uniqueness`. `als` finds almost locked sets
//! and their techniques. `aic` finds alternating inference chains in the `link_graph`, whose nodes
//! are groups of candidates. A step's rating here only measures its size.

mod aic;
mod als;
mod colouring;
mod link_graph;
mod sue_de_coq;

pub use aic::aic;
pub use als::{als_xy_wing, als_xz};
pub use colouring::colouring;
pub use sue_de_coq::sue_de_coq;
