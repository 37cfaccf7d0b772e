//! Plain backtracking, for teaching: one strategy, node by node, with no learning and no restarts.

use fastrand::Rng;

use crate::budget::Budget;
use crate::error::Result;
use crate::model::Grid;
use crate::rules::Rules;
use crate::solver::backtrack::Backtracker;
pub use crate::solver::backtrack::{Node, NodeKind, Strategy};

/// The search ends as soon as it has this many solutions, or this many nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub solutions: u64,
    pub nodes: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    /// Choice points and leaves.
    pub nodes: u64,
    pub failures: u64,
    pub solutions: u64,
    /// False only if [`Limits::nodes`] stopped the search.
    pub is_complete: bool,
}

/// Visits the nodes in depth-first order. A `seed` shuffles the ties and the order of the guesses.
/// Progress is the number of nodes.
pub fn explore(
    rules: &Rules,
    grid: &Grid,
    strategy: Strategy,
    seed: Option<u64>,
    limits: Limits,
    budget: &mut Budget,
    mut visit: impl FnMut(Node),
) -> Result<Effort> {
    let backtracker = Backtracker::new(rules, grid, strategy, seed.map(Rng::with_seed));
    let mut nodes = 0;
    follow(backtracker, limits, budget, |node, budget| {
        nodes += 1;
        budget.report(nodes);
        visit(node);
    })
}

/// Runs `backtracker` to its end or to the limits. The caller reports progress.
pub(crate) fn follow(
    mut backtracker: Backtracker,
    limits: Limits,
    budget: &mut Budget,
    mut visit: impl FnMut(Node, &mut Budget),
) -> Result<Effort> {
    let mut effort = Effort { nodes: 0, failures: 0, solutions: 0, is_complete: true };
    while effort.solutions < limits.solutions
        && let Some(node) = backtracker.next(budget)?
    {
        if effort.nodes == limits.nodes {
            effort.is_complete = false;
            break;
        }
        effort.nodes += 1;
        effort.failures += u64::from(node.kind == NodeKind::Failure);
        effort.solutions += u64::from(node.kind == NodeKind::Solution);
        visit(node, budget);
    }
    Ok(effort)
}
