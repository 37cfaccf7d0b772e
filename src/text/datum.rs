//! The old place of [`Datum`].

pub use crate::rules::{Datum, MAX_DEPTH};
