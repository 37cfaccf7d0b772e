//! A search tree cut down to what is worth drawing.

use std::time::{Duration, Instant};

use crate::budget::Budget;
use crate::error::Result;
use crate::model::Puzzle;
use crate::solver::tree::{Effort, Limits, NodeKind, Strategy, explore};

/// A node as it is drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FoldedNode {
    pub depth: usize,
    pub kind: NodeKind,
    /// Such as `r4c7=5`. The root has none.
    pub guess: Option<String>,
    /// How many nodes it stands for, if it is a folded subtree.
    pub folded: Option<usize>,
}

/// The search for one solution.
pub struct FoldedTree {
    pub effort: Effort,
    pub time: Duration,
    /// In depth-first order.
    pub nodes: Vec<FoldedNode>,
}

impl FoldedTree {
    /// Failed subtrees of over `fold` nodes are folded, but never the root.
    pub fn search(
        puzzle: &Puzzle,
        strategy: Strategy,
        max_nodes: u64,
        fold: usize,
        budget: &mut Budget,
    ) -> Result<Self> {
        let (grid, rules, mut all) = (&puzzle.grid, puzzle.rules()?, Vec::new());
        let (limits, start) = (Limits { solutions: 1, nodes: max_nodes }, Instant::now());
        let effort = explore(rules, grid, strategy, None, limits, budget, |node| all.push(node))?;
        let time = start.elapsed();
        let has_failed_throughout = effort.is_complete && effort.solutions == 0;
        let (mut nodes, mut rest) = (Vec::new(), &all[..]);
        while let [node, later @ ..] = rest {
            let below = later.iter().take_while(|other| other.depth > node.depth).count();
            // The search ends at a solution, so a subtree with nodes after it has none.
            let has_failed = below < later.len() || has_failed_throughout;
            let folded =
                (has_failed && node.depth > 0 && below >= fold.max(1)).then_some(1 + below);
            let guess = node.guess.map(|(cell, digit)| {
                format!("{}={}", grid.layout().cell_name(cell), grid.symbols.write(digit))
            });
            nodes.push(FoldedNode { depth: node.depth, kind: node.kind, guess, folded });
            rest = &rest[folded.unwrap_or(1)..];
        }
        Ok(Self { effort, time, nodes })
    }
}
