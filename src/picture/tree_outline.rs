//! A search tree cut down to what is worth drawing.

use std::time::{Duration, Instant};

use crate::budget::Budget;
use crate::error::Result;
use crate::model::{Puzzle, cell_name};
use crate::solver::tree::{Effort, Limits, NodeKind, Strategy, explore};

/// A node as it is drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Twig {
    pub depth: usize,
    pub kind: NodeKind,
    /// Such as `r4c7=5`. The root has none.
    pub guess: Option<String>,
    /// How many nodes it stands for, if it is a folded subtree.
    pub folded: Option<usize>,
}

/// The search for one solution.
pub struct Outline {
    pub effort: Effort,
    pub time: Duration,
    /// In depth-first order.
    pub twigs: Vec<Twig>,
}

/// Failed subtrees of over `fold` nodes are folded, but never the root.
pub fn outline(
    puzzle: &Puzzle,
    strategy: Strategy,
    max_nodes: u64,
    fold: usize,
    budget: &mut Budget,
) -> Result<Outline> {
    let (grid, rules, mut nodes) = (&puzzle.grid, puzzle.rules()?, Vec::new());
    let (limits, start) = (Limits { solutions: 1, nodes: max_nodes }, Instant::now());
    let effort = explore(rules, grid, strategy, None, limits, budget, |node| nodes.push(node))?;
    let time = start.elapsed();
    let has_failed_throughout = effort.is_complete && effort.solutions == 0;
    let (mut twigs, mut rest) = (Vec::new(), &nodes[..]);
    while let [node, later @ ..] = rest {
        let below = later.iter().take_while(|other| other.depth > node.depth).count();
        // The search ends at a solution, so a subtree with nodes after it has none.
        let has_failed = below < later.len() || has_failed_throughout;
        let folded = (has_failed && node.depth > 0 && below >= fold.max(1)).then_some(1 + below);
        let guess = node.guess.map(|(cell, digit)| {
            format!("{}={}", cell_name(cell, grid.side()), grid.symbols.write(digit))
        });
        twigs.push(Twig { depth: node.depth, kind: node.kind, guess, folded });
        rest = &rest[folded.unwrap_or(1)..];
    }
    Ok(Outline { effort, time, twigs })
}
