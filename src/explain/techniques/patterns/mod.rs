//! The patterns that players learn from HoDoKu, and that Sukaku Explainer's scale lacks.
//!
//! Finned fish are with the other `fish`, and hidden rectangles under `uniqueness`. Here an
//! `almost` locked set serves the ALS moves, and is also a link in the `web` of which the short
//! `paths` are made. A step's rating here is only its size.

mod almost;
mod colouring;
mod paths;
mod sue_de_coq;
mod web;

pub use almost::{als_xy_wing, als_xz};
pub use colouring::colouring;
pub use paths::paths;
pub use sue_de_coq::sue_de_coq;
