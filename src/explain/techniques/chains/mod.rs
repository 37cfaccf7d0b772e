//! Chains of every kind: assume that a candidate is true or false, and follow what that forces.
//!
//! A `Graph` holds the links between claims, and a `Grower` follows them from one assumption into
//! a `Tree`. `linear` reads a single chain out of one tree. `forcing` looks for a tree that
//! contradicts itself, or for a claim common to the trees of cases one of which must hold.
//! `nested` lets a tree go on by the chains that a `Prober` finds within it. A `Proof` is the part
//! of the trees that a step needs, and `telling` puts it into words.

mod claim;
mod forcing;
mod graph;
mod grower;
mod length;
mod linear;
mod nested;
mod pencil;
mod prober;
mod proof;
mod ruling;
mod telling;
mod tree;

pub use forcing::{dynamic, dynamic_plus, multiple, nishio};
pub use linear::linear;
pub use nested::nested;
pub use pencil::Links;
pub use prober::Inner;
