//! The functions that find steps, with one family of techniques in each file. Each offers its steps
//! to a `Search`, counts its work there, and writes its own explanations.

pub mod chains;
pub mod exclusion;
pub mod fish;
pub mod forty_five;
pub mod locked;
pub mod patterns;
pub mod rule;
pub mod singles;
pub mod strong_links;
pub mod subsets;
pub mod uniqueness;
mod view;
pub mod wings;

/// What every finder needs.
pub mod prelude {
    pub use crate::error::Result;
    pub use crate::explain::board::{Board, each_with};
    pub use crate::explain::search::{Quarry, Search};
    pub use crate::explain::sets::{
        Candidate, CellSet, Choice, bits, choices, has_one_bit, splits,
    };
    pub use crate::explain::step::{Link, Step};
    pub use crate::explain::technique::{Grade, Technique};
    pub use crate::explain::words::{Words, capital, in_lines, list};
    pub use crate::model::{Cell, Digit, Digits};
    pub use crate::rules::RegionKind;

    pub type Finder = fn(&Board, &mut Search, Grade) -> Result<()>;
}
