//! Chains within chains. When an assumption forces nothing more, inner chains eliminate the
//! candidates that lead to a contradiction under it, and the outer chain continues.

use super::claim::{Cause, Claim};
use super::graph::Graph;
use super::grower::{Grower, Reach};
use super::length::{claims_wanted, grade_for};
use super::pencil::Links;
use super::prober::{Inner, Prober};
use super::proof::Proof;
use super::tree::Branch;
use crate::explain::techniques::prelude::*;

/// A last resort, like `dynamic_plus`: it runs only if no step has been found.
pub fn nested(board: &Board, search: &mut Search, grade: Grade, inner: Inner) -> Result<()> {
    if search.has_step() {
        return Ok(());
    }
    let graph = Graph::new(board, Links::All, search)?;
    let reach = if inner == Inner::Dynamic { Reach::Singles } else { Reach::Emptying };
    let mut nest = Nest {
        board,
        outer: Grower::new(board, &graph, Reach::Dynamic),
        inner: Grower::new(board, &graph, reach),
        prober: Prober::new(board, &graph, inner),
        rounds: Vec::new(),
    };
    for root in board.all_candidates().map(Claim::holding) {
        if let Some(goals) = nest.grow(root, search)?
            && let Some(branch) = nest.justify(goals, claims_wanted(search, grade), search)?
            && branch.claims() > branch.0.len()
        {
            let grade = grade_for(grade, branch.claims());
            search.offer(Proof::Contradiction(branch).step(board, grade).concluding(!root));
        }
    }
    Ok(())
}

struct Nest<'a> {
    board: &'a Board<'a>,
    outer: Grower<'a>,
    inner: Grower<'a>,
    prober: Prober,
    /// How many nodes the outer tree had each time that the prober was asked.
    rounds: Vec<usize>,
}

impl Nest<'_> {
    /// The two nodes of a contradiction that `root` leads to.
    fn grow(&mut self, root: Claim, search: &mut Search) -> Result<Option<[usize; 2]>> {
        self.rounds.clear();
        self.outer.grow(root, usize::MAX, search)?;
        while self.outer.tree.contradiction.is_none() {
            self.rounds.push(self.outer.tree.nodes.len());
            let refuted = self.prober.refuted(&self.outer.left, search)?;
            if refuted.is_empty() {
                break;
            }
            refuted
                .into_iter()
                .for_each(|it| self.outer.add(!Claim::holding(it), Cause::Nested, []));
            self.outer.follow(usize::MAX, search)?;
        }
        Ok(self.outer.tree.contradiction)
    }

    /// The proof of `goals`, with a chain for each nested claim in it, if it has at most `most`
    /// claims.
    fn justify(
        &mut self,
        goals: [usize; 2],
        most: usize,
        search: &mut Search,
    ) -> Result<Option<Branch>> {
        let mut is_needed = vec![false; self.outer.tree.nodes.len()];
        goals.iter().for_each(|&goal| is_needed[goal] = true);
        let (mut lines, mut claims, mut round) = (Vec::new(), 0, usize::MAX);
        for node in (0..is_needed.len()).rev() {
            if !is_needed[node] {
                continue;
            }
            let mut line = self.outer.tree.inference(node);
            if line.cause == Cause::Nested {
                if node < round {
                    round = self.rounds[self.rounds.partition_point(|&start| start <= node) - 1];
                    self.go_back_to(round, search)?;
                }
                let tree = self.inner.grow(!line.claim, usize::MAX, search)?;
                let Some(goals) = tree.contradiction else { return Ok(None) };
                let within = tree.branch(&goals);
                let rivals = within.0.iter().flat_map(|it| it.cause.rivals(it.claim, self.board));
                let lost = rivals.filter(|&rival| !self.inner.start.has(rival));
                line.parents = lost.map(|rival| !Claim::holding(rival)).collect();
                line.within = Some(within);
            }
            let parents = line.parents.iter().filter_map(|&parent| self.outer.find(parent));
            parents.for_each(|parent| is_needed[parent] = true);
            claims += line.claims();
            if claims > most {
                return Ok(None);
            }
            lines.push(line);
        }
        lines.reverse();
        Ok(Some(Branch(lines)))
    }

    /// Resets the start of inner chains to the position after the outer tree's first `nodes` nodes.
    fn go_back_to(&mut self, nodes: usize, search: &mut Search) -> Result<()> {
        self.inner.start.reset_to(&self.outer.start);
        let denials = self.outer.tree.nodes[..nodes].iter().filter(|node| !node.claim.holds());
        denials.for_each(|node| self.inner.start.strike(node.claim.candidate()));
        search.tick(nodes)
    }
}
