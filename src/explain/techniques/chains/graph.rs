//! The graph of direct implications between claims.

use super::claim::{Cause, Claim};
use super::pencil::{Links, Pencil};
use super::ruling::Ruling;
use crate::error::Error;
use crate::explain::techniques::prelude::*;

/// With more candidates, the search gives up as if its work had run out. Only a large and nearly
/// empty board has so many, and merely freeing its trees would delay `C-g`.
const MAX_CANDIDATES: usize = 6000;

pub struct Graph<'a> {
    pub links: Links,
    pub rulings: Vec<Ruling<'a>>,
    /// For each cell, its places in `rulings`. Empty if there are none.
    rulings_of: Vec<Vec<usize>>,
    spans: Vec<[u32; 2]>,
    edges: Vec<(Claim, Cause)>,
}

impl<'a> Graph<'a> {
    pub fn new(board: &'a Board, links: Links, search: &mut Search) -> Result<Self> {
        if board.cells().map(|cell| board.candidates(cell).len()).sum::<usize>() > MAX_CANDIDATES {
            return Err(Error::OverBudget);
        }
        let rulings = if links == Links::All { Ruling::all(board, search)? } else { Vec::new() };
        let mut rulings_of =
            vec![Vec::new(); if rulings.is_empty() { 0 } else { board.cells().len() }];
        for (index, ruling) in rulings.iter().enumerate() {
            ruling.condition.cells.iter().for_each(|&cell| rulings_of[cell].push(index));
        }
        let mut graph =
            Self { links, rulings, rulings_of, spans: Claim::table(board), edges: Vec::new() };
        let pencil = Pencil::of(board);
        for candidate in board.all_candidates() {
            let (claim, start) = (Claim::holding(candidate), graph.edges.len() as u32);
            graph.add_clashes(board, candidate);
            graph.add_rulings(board, candidate, start as usize, search)?;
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
        }
        board.seeing([cell], digit).iter().for_each(|peer| deny((peer, digit)));
    }

    /// Adds an edge for each denial that the rules draw from `candidate`, if new since `start`.
    fn add_rulings(
        &mut self,
        board: &Board,
        candidate: Candidate,
        start: usize,
        search: &mut Search,
    ) -> Result<()> {
        for ruling in
            self.rulings_of.get(candidate.0).into_iter().flatten().map(|&at| &self.rulings[at])
        {
            for denial in
                ruling.clashes(board, candidate, search)?.into_iter().map(|it| !Claim::holding(it))
            {
                search.tick((self.edges.len() - start) / 8)?;
                if self.edges[start..].iter().all(|&(known, _)| known != denial) {
                    self.edges.push((denial, Cause::Rule(ruling.index)));
                }
            }
        }
        Ok(())
    }

    /// The places in [`rulings`](Self::rulings) of those that hold `cell`.
    pub fn rulings_of(&self, cell: Cell) -> &[usize] {
        self.rulings_of.get(cell).map_or(&[], Vec::as_slice)
    }

    /// What follows from `claim` alone.
    pub fn after(&self, claim: Claim) -> &[(Claim, Cause)] {
        let [start, end] = self.spans[claim.index()];
        &self.edges[start as usize..end as usize]
    }
}
