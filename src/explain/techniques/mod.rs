//! The functions that find steps, with one family of techniques in each file. Each offers its steps
//! to a `StepSearch`, counts its work there, and writes its own explanations. The *targets* of a
//! pattern are the candidates that it eliminates.

pub mod aligned_exclusion;
pub mod chains;
pub mod fish;
pub mod locked_candidates;
mod narrowing;
pub mod patterns;
pub mod rule_of_45;
pub mod singles;
pub mod strong_links;
pub mod subsets;
pub mod uniqueness;
pub mod variant_rule;
pub mod wings;

/// What every finder needs.
pub mod prelude {
    pub use crate::error::Result;
    pub use crate::explain::board::{Board, each_with};
    pub use crate::explain::search::{StepFilter, StepSearch};
    pub use crate::explain::sets::{
        Candidate, CellSet, Choice, bits, choices, has_one_bit, splits,
    };
    pub use crate::explain::step::{Link, Step};
    pub use crate::explain::technique::{Grade, Technique};
    pub use crate::explain::wording::{Wording, capitalise, in_lines, list};
    pub use crate::model::{Cell, Digit, Digits};
    pub use crate::rules::RegionKind;

    pub type FindFn = fn(&Board, &mut StepSearch, Grade) -> Result<()>;
}
