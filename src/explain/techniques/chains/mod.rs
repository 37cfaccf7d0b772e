//! Chains of every kind: assume that a candidate is true or false, and follow what that forces.
//!
//! A `Literal` says that a candidate is true, or false. The `ImplicationGraph` links each literal
//! to those that it implies, and a `TreeBuilder` follows the links from one assumption.
//! `linear` reads a single chain out of one tree. `forcing` looks for a tree that contradicts
//! itself, or for a literal common to the trees of all cases. `nested` extends a tree by
//! `failed_literals`. A `Proof` is the part of the trees that a step needs, and `proof_text`
//! words it.

mod failed_literals;
mod forcing;
mod graph;
mod length;
mod linear;
mod literal;
mod nested;
mod proof;
mod proof_text;
mod remaining;
mod rule_links;
mod tree;
mod tree_builder;

pub use failed_literals::InnerChain;
pub use forcing::forcing;
pub use linear::linear;
pub use nested::nested;

use self::failed_literals::FailedLiterals;
use self::graph::ImplicationGraph;
use self::length::{grade_for, max_wanted_size};
use self::literal::{Cause, Literal};
use self::proof::{Proof, ProofKind};
use self::remaining::{LinkKinds, Remaining};
use self::rule_links::RuleLinks;
use self::tree::{ImplicationTree, Inference, NodeIndex};
use self::tree_builder::{Propagation, TreeBuilder};
use crate::explain::prelude::*;
