//! Following an assumption, breadth first so that proofs are short.

use std::collections::BTreeSet;

use super::claim::{Cause, Claim};
use super::graph::Graph;
use super::pencil::Pencil;
use super::tree::{NodeIndex, Tree};
use crate::explain::techniques::prelude::*;
use crate::explain::techniques::{fish, locked, subsets};

/// What [`Reach::Patterns`] looks for, in order. Pointing's finder does claiming too.
const PATTERNS: [(Technique, Finder); 4] = [
    (Technique::Pointing, locked::indirect),
    (Technique::NakedPair, subsets::naked::<2>),
    (Technique::XWing, fish::find::<2>),
    (Technique::HiddenPair, subsets::hidden::<2>),
];

/// How much a claim may draw on the claims before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
pub enum Reach {
    /// Each follows from one other, by a link of the position as it stands.
    Static,
    /// Like `Static`, but a cell or region that loses all its candidates is a contradiction.
    Emptying,
    /// Candidates denied so far are gone, which makes new singles.
    Singles,
    /// Like `Singles`, and the variant rules are applied to the remaining candidates too.
    Dynamic,
    /// Like `Dynamic`, and the simple techniques in `PATTERNS` are applied too.
    Patterns,
}

pub struct Grower<'a> {
    board: &'a Board<'a>,
    graph: &'a Graph<'a>,
    reach: Reach,
    /// The position in which assumptions are made: the board's, unless this chain is within
    /// another.
    pub start: Pencil<'a>,
    /// `start` without the candidates that have been denied so far.
    pub left: Pencil<'a>,
    pub tree: Tree,
    index: NodeIndex,
    /// The first node that has not been followed.
    next: usize,
    /// The first node that `ask_rules` has not yet handled.
    ruled: usize,
    forced: Vec<(Claim, Cause)>,
    parents: Vec<usize>,
}

impl<'a> Grower<'a> {
    pub fn new(board: &'a Board, graph: &'a Graph<'a>, reach: Reach) -> Self {
        let (start, index) = (Pencil::of(board), NodeIndex(Claim::table(board)));
        let (tree, next, ruled, forced, parents) = Default::default();
        Self {
            board,
            graph,
            reach,
            left: start.clone(),
            start,
            tree,
            index,
            next,
            ruled,
            forced,
            parents,
        }
    }

    /// Grows no deeper than `max_depth`. All but a static tree stop at their first contradiction.
    pub fn grow(&mut self, root: Claim, max_depth: usize, search: &mut Search) -> Result<&Tree> {
        self.tree.clear();
        (self.next, self.ruled) = (0, 0);
        self.add(root, Cause::Assumption, []);
        if self.reach != Reach::Static {
            search.tick(self.board.regions().len() / 4)?;
            self.left.reset_to(&self.start);
        }
        self.follow(max_depth, search)?;
        if self.reach == Reach::Patterns {
            self.follow_patterns(max_depth, search)?;
        }
        Ok(&self.tree)
    }

    /// Follows the nodes that are new.
    pub fn follow(&mut self, max_depth: usize, search: &mut Search) -> Result<()> {
        self.follow_links(max_depth, search)?;
        let has_rules = self.reach >= Reach::Dynamic && !self.graph.rulings.is_empty();
        while has_rules && self.tree.contradiction.is_none() && self.ruled < self.tree.nodes.len() {
            self.ask_rules(search)?;
            self.follow_links(max_depth, search)?;
        }
        Ok(())
    }

    /// Adds what is denied by the rules whose cells have lost candidates.
    fn ask_rules(&mut self, search: &mut Search) -> Result<()> {
        let (graph, new) = (self.graph, &self.tree.nodes[self.ruled..]);
        let touched = new.iter().flat_map(|node| graph.rulings_of(node.claim.cell()));
        let touched: BTreeSet<_> = touched.collect();
        self.ruled = self.tree.nodes.len();
        for ruling in touched.into_iter().map(|&at| &graph.rulings[at]) {
            let age = |lost| self.find(!Claim::holding(lost));
            for (victim, lost) in ruling.denials(self.board, &self.left.contents, age, search)? {
                self.add_for_lack_of(
                    !Claim::holding(victim),
                    Cause::Rule(ruling.index),
                    lost.into_iter(),
                );
            }
        }
        Ok(())
    }

    fn follow_links(&mut self, max_depth: usize, search: &mut Search) -> Result<()> {
        while let Some(&node) = self.tree.nodes.get(self.next)
            && self.tree.contradiction.is_none()
        {
            let parent = self.next;
            self.next += 1;
            if usize::from(node.depth) >= max_depth {
                continue;
            }
            let links = self.graph.after(node.claim);
            search.tick(links.len() + 2)?;
            if self.reach != Reach::Static && !node.claim.holds() {
                self.deny(node.claim);
                continue;
            }
            for &(claim, cause) in links {
                if self.start.has(claim.candidate()) {
                    self.add(claim, cause, [parent]);
                }
            }
        }
        Ok(())
    }

    pub fn find(&self, claim: Claim) -> Option<usize> {
        self.index.find(&self.tree, claim)
    }

    #[inline]
    pub fn add(&mut self, claim: Claim, cause: Cause, parents: impl IntoIterator<Item = usize>) {
        if self.find(claim).is_some() {
            return;
        }
        let node = self.tree.nodes.len();
        self.index.note(claim, node);
        self.tree.push(claim, cause, parents);
        if self.reach != Reach::Static
            && let Some(opposite) = self.find(!claim)
        {
            self.tree.contradiction.get_or_insert([opposite, node]);
        }
    }

    /// Adds `claim` as following from the denial of those of `lost` that the tree denies.
    fn add_for_lack_of(
        &mut self,
        claim: Claim,
        cause: Cause,
        lost: impl Iterator<Item = Candidate>,
    ) {
        if self.find(claim).is_none() {
            let mut parents = std::mem::take(&mut self.parents);
            parents.extend(lost.filter_map(|lost| self.find(!Claim::holding(lost))));
            self.add(claim, cause, parents.drain(..));
            self.parents = parents;
        }
    }

    fn deny(&mut self, denial: Claim) {
        let (candidate, links) = (denial.candidate(), self.graph.links);
        self.left.strike(candidate);
        self.left.forced_by_loss(links, candidate, |claim, cause| self.forced.push((claim, cause)));
        if self.reach == Reach::Emptying {
            self.keep_static(denial);
        }
        for index in 0..self.forced.len() {
            let (claim, cause) = self.forced[index];
            self.add_for_lack_of(claim, cause, cause.rivals(claim, self.board));
        }
        self.forced.clear();
    }

    /// Keeps the forced claims that a link gives, and the contradiction if `denial` was the last
    /// candidate of its cell or region.
    fn keep_static(&mut self, denial: Claim) {
        self.forced.retain(|&(claim, cause)| self.start.choices_for(claim, cause) == 2);
        let seats = self.board.geometry.seats[denial.cell()].iter().filter(|seat| seat.is_full);
        let causes =
            seats.map(|seat| Cause::LastPlace(seat.region as u16)).chain([Cause::LastDigit]);
        let emptied = causes.filter(|&cause| self.left.choices_for(denial, cause) == 0);
        self.forced.extend(emptied.map(|cause| (!denial, cause)));
    }

    fn follow_patterns(&mut self, max_depth: usize, search: &mut Search) -> Result<()> {
        let (board, mut struck) = (self.board, 0);
        let mut supposed = board.clone();
        while self.tree.contradiction.is_none() && struck < self.tree.nodes.len() {
            let denials = self.tree.nodes[struck..].iter().filter(|node| !node.claim.holds());
            denials.for_each(|node| supposed.eliminate(node.claim.candidate()));
            struck = self.tree.nodes.len();
            search.tick(board.regions().len())?;
            for (technique, finder) in PATTERNS {
                let find =
                    |search: &mut Search| finder(&supposed, search, Grade { technique, rating: 1 });
                for step in search.aside(Quarry::UpTo(u8::MAX), find)? {
                    for &victim in &step.eliminate {
                        let lost =
                            step.premises.iter().flat_map(|&(at, digits)| board.among(at, digits));
                        let lost = lost
                            .filter(|&(cell, digit)| !supposed.candidates(cell).contains(digit));
                        self.add_for_lack_of(
                            !Claim::holding(victim),
                            Cause::Pattern(step.technique),
                            lost,
                        );
                    }
                }
                if struck < self.tree.nodes.len() {
                    break;
                }
            }
            self.follow(max_depth, search)?;
        }
        Ok(())
    }
}
