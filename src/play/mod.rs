//! A game on the board. Lisp binds the keys, and shows what it is given.
//!
//! A [`Position`] is all that is saved, and a [`Game`] adds what lasts only while the board is
//! open. [`moves`] and [`setting`] change it, [`view`] shows it, and [`saving`] keeps it in a text.

mod game;
mod moves;
mod position;
mod saving;
mod setting;
mod view;

pub use game::Game;
pub use position::Position;
pub use saving::{Saved, open, save, table};
pub use setting::Offer;
