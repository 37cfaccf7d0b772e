//! Chains that branch: proofs by contradiction, and proofs by cases.

use super::claim::{Cause, Claim};
use super::graph::Graph;
use super::grower::{Grower, Reach};
use super::length::{claims_wanted, grade_for};
use super::pencil::Links;
use super::proof::{Proof, unproved};
use super::telling::Split;
use super::tree::{NodeIndex, Tree};
use crate::explain::techniques::prelude::*;

const TICKS_PER_NODE_KEPT: usize = 12;

/// A contradiction on one digit.
pub fn nishio(board: &Board, search: &mut Search, grade: Grade) -> Result<()> {
    Forest::grow(board, search, grade, Links::OneDigit, Reach::Dynamic).map(drop)
}

/// A plain chain from each of a cell's candidates, or from each of a digit's places in a region.
pub fn multiple(board: &Board, search: &mut Search, grade: Grade) -> Result<()> {
    Forest::grow(board, search, grade, Links::All, Reach::Static)?.try_splits(search)
}

pub fn dynamic(board: &Board, search: &mut Search, grade: Grade) -> Result<()> {
    Forest::grow(board, search, grade, Links::All, Reach::Dynamic)?.try_splits(search)
}

/// A last resort, as in the Explainer: it costs too much to try in hope of a slightly easier step.
pub fn dynamic_plus(board: &Board, search: &mut Search, grade: Grade) -> Result<()> {
    if search.has_step() {
        return Ok(());
    }
    Forest::grow(board, search, grade, Links::All, Reach::Patterns)?.try_splits(search)
}

/// The trees of all the assumptions.
struct Forest<'a> {
    board: &'a Board<'a>,
    grade: Grade,
    reach: Reach,
    trees: Vec<Tree>,
    /// For each assumption, its place in `trees`.
    planted: Vec<u32>,
}

impl<'a> Forest<'a> {
    /// Grows a tree for each assumption, and offers a step for each that contradicts itself.
    fn grow(
        board: &'a Board,
        search: &mut Search,
        grade: Grade,
        links: Links,
        reach: Reach,
    ) -> Result<Self> {
        let graph = Graph::new(board, links, search)?;
        let mut grower = Grower::new(board, &graph, reach);
        let (mut trees, mut planted) = (Vec::new(), Claim::table(board));
        let claims = board.all_candidates().map(Claim::holding).flat_map(|claim| [claim, !claim]);
        for root in claims.filter(|claim| claim.holds() || reach != Reach::Static) {
            let tree = grower.grow(root, claims_wanted(search, grade), search)?;
            if let Some(goals) = tree.contradiction {
                let claims = goals.iter().map(|&goal| tree.proof_size(goal)).sum();
                let grade = grade_for(grade, claims);
                if search.is_silent() {
                    search.offer(unproved(grade, !root));
                } else if search.wants(grade.rating) {
                    let proof = Proof::Contradiction(tree.branch(&goals));
                    search.offer(proof.step(board, grade).concluding(!root));
                }
            }
            // Charging for what is kept bounds the memory too.
            search.tick(TICKS_PER_NODE_KEPT * tree.nodes.len())?;
            planted[root.index()] = trees.len() as u32;
            trees.push(tree.clone());
        }
        Ok(Self { board, grade, reach, trees, planted })
    }

    fn try_splits(&self, search: &mut Search) -> Result<()> {
        let board = self.board;
        let mut index = NodeIndex(Claim::table(board));
        let mut try_split = |split, cases: &mut dyn Iterator<Item = Claim>| {
            let trees: Vec<_> =
                cases.map(|case| &self.trees[self.planted[case.index()] as usize]).collect();
            self.try_split(split, &trees, &mut index, search)
        };
        for cell in board.cells() {
            let cases = board.among(cell, board.candidates(cell));
            try_split(Split::Of(Cause::LastDigit), &mut cases.map(Claim::holding))?;
        }
        for region in board.full_regions() {
            for digit in board.digits() {
                let places = board.cells_at(region, board.places(region, digit));
                try_split(
                    Split::Of(Cause::LastPlace(region as u16)),
                    &mut places.map(|at| Claim::holding((at, digit))),
                )?;
            }
        }
        if self.reach != Reach::Static {
            for claim in board.all_candidates().map(Claim::holding) {
                try_split(Split::Candidate, &mut [claim, !claim].into_iter())?;
            }
        }
        Ok(())
    }

    /// Offers the claims that are in all of `trees`.
    fn try_split(
        &self,
        split: Split,
        trees: &[&Tree],
        index: &mut NodeIndex,
        search: &mut Search,
    ) -> Result<()> {
        let Some(smallest) = trees.iter().min_by_key(|tree| tree.nodes.len()) else {
            return Ok(());
        };
        let wanted = claims_wanted(search, self.grade);
        let mut common: Vec<_> = smallest.nodes.iter().map(|node| (node.claim, 0)).collect();
        // A node's depth is a cheap lower bound on its proof's size, so filter by depth first.
        let by_depth = |tree: &Tree, node: usize| usize::from(tree.nodes[node].depth);
        for measure in [by_depth, Tree::proof_size] {
            common.iter_mut().for_each(|(_, claims)| *claims = 0);
            for tree in trees {
                if common.is_empty() {
                    return Ok(());
                }
                search.tick(tree.nodes.len() / 4 + 1)?;
                index.note_all(tree);
                for (claim, claims) in &mut common {
                    let size = index.find(tree, *claim).map(|node| measure(tree, node));
                    search.tick(size.map_or(1, |size| 1 + size / 4))?;
                    *claims += size.unwrap_or(wanted + 1);
                }
                common.retain(|&(_, claims)| claims <= wanted);
            }
        }
        let technique = match (self.reach, split) {
            (Reach::Static, Split::Of(Cause::LastPlace(_))) => Technique::RegionForcingChain,
            _ => self.grade.technique,
        };
        common.sort_by_key(|&(_, claims)| claims);
        for (goal, claims) in common {
            let grade = grade_for(Grade { technique, ..self.grade }, claims);
            if search.is_silent() {
                search.offer(unproved(grade, goal));
            } else if search.wants(grade.rating) {
                search.tick(claims)?;
                let branches = trees.iter().filter_map(|tree| {
                    Some(tree.branch(&[tree.nodes.iter().position(|node| node.claim == goal)?]))
                });
                let proof = Proof::Cases(split, branches.collect());
                search.offer(proof.step(self.board, grade).concluding(goal));
            }
        }
        Ok(())
    }
}
