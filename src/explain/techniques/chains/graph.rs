//! Which claims lead straight to which.

use super::claim::{Cause, Claim};
use super::pencil::{Links, Pencil};
use crate::error::Error;
use crate::explain::techniques::prelude::*;

/// With more, the search gives up as if its work had run out. Only a large and nearly empty board
/// has so many, and merely freeing its trees would keep a quit waiting.
const MAX_CANDIDATES: usize = 6000;

pub struct Graph {
    pub links: Links,
    spans: Vec<[u32; 2]>,
    edges: Vec<(Claim, Cause)>,
}

impl Graph {
    pub fn new(board: &Board, links: Links, search: &mut Search) -> Result<Self> {
        if board.cells().map(|cell| board.candidates(cell).len()).sum::<usize>() > MAX_CANDIDATES {
            return Err(Error::OverBudget);
        }
        let mut graph = Self { links, spans: Claim::table(board), edges: Vec::new() };
        let pencil = Pencil::of(board);
        for candidate in board.all_candidates() {
            let (claim, start) = (Claim::holding(candidate), graph.edges.len() as u32);
            graph.add_clashes(board, candidate);
            let middle = graph.edges.len() as u32;
            pencil.forced_by_loss(links, candidate, |forced, cause| {
                graph.edges.push((forced, cause))
            });
            let end = graph.edges.len() as u32;
            graph.spans[claim.index()] = [start, middle];
            graph.spans[(!claim).index()] = [middle, end];
            search.tick((end - start) as usize + board.geometry.seats[candidate.0].len())?;
        }
        Ok(graph)
    }

    fn add_clashes(&mut self, board: &Board, (cell, digit): Candidate) {
        let mut deny = |candidate| self.edges.push((!Claim::holding(candidate), Cause::Clash));
        if self.links == Links::All {
            board.among(cell, board.candidates(cell) - Digits::only(digit)).for_each(&mut deny);
            let beside = board.rules.neighbours(cell).iter();
            beside.flat_map(|&next| board.among(next, Digits::next_to(digit))).for_each(&mut deny);
        }
        board.seeing([cell], digit).iter().for_each(|peer| deny((peer, digit)));
    }

    /// What follows from `claim` alone.
    pub fn after(&self, claim: Claim) -> &[(Claim, Cause)] {
        let [start, end] = self.spans[claim.index()];
        &self.edges[start as usize..end as usize]
    }
}
