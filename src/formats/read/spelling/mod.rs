//! Finds what a text spells, without asking whether that is a puzzle.
//!
//! A [`declared`] board is read directly. Any other text is read in every way: as a [`block`] of
//! lines, a [`list`], a table in [`markup`] or a [`flat`] sequence, under each way to split a
//! [`row`]. [`trim_rows`], [`labels`] and [`trim_columns`] then try leaving out what may not be
//! cells. Each oddity adds one of the [`penalties`], and the [`chooser`] takes the cheapest.

pub mod block;
pub mod cell;
pub mod chooser;
pub mod counts;
pub mod declared;
pub mod flat;
mod labels;
pub mod list;
pub mod markup;
mod penalties;
pub mod reading;
pub mod row;
pub mod score;
mod selection;
mod spaced;
pub mod stretch;
mod tidy;
mod trim_columns;
pub mod trim_rows;
