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
