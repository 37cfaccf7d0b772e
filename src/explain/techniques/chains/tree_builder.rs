//! Following an assumption, breadth first so that proofs are short.

use std::collections::BTreeSet;

use super::*;
use crate::explain::techniques::{fish, locked_candidates, subsets};

/// What [`Propagation::Patterns`] looks for, in order. Pointing's finder does claiming too.
const PATTERNS: [(Technique, FindFn); 4] = [
    (Technique::Pointing, locked_candidates::indirect),
    (Technique::NakedPair, subsets::naked::<2>),
    (Technique::XWing, fish::find::<2>),
    (Technique::HiddenPair, subsets::hidden::<2>),
];

/// How much a literal may draw on the literals before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
pub enum Propagation {
    /// Each follows from one other, by a link of the position as it stands.
    Static,
    /// Like `Static`, but a cell or region that loses all its candidates is a contradiction.
    DeadEnds,
    /// Candidates denied so far are gone, which makes new singles.
    Singles,
    /// Like `Singles`, and the variant rules are applied to the remaining candidates too.
    Dynamic,
    /// Like `Dynamic`, and the simple techniques in `PATTERNS` are applied too.
    Patterns,
}

pub struct TreeBuilder<'a> {
    board: &'a Board<'a>,
    graph: &'a ImplicationGraph<'a>,
    propagation: Propagation,
    /// The position in which assumptions are made: the board's, unless this chain is within
    /// another.
    pub start: Remaining<'a>,
    /// `start` without the candidates that have been denied so far.
    pub left: Remaining<'a>,
    pub tree: ImplicationTree,
    index: NodeIndex,
    /// The first node that has not been followed.
    next: usize,
    /// The first node that `apply_rules` has not yet handled.
    next_for_rules: usize,
    forced: Vec<(Literal, Cause)>,
    parents: Vec<usize>,
}

impl<'a> TreeBuilder<'a> {
    pub fn new(
        board: &'a Board,
        graph: &'a ImplicationGraph<'a>,
        propagation: Propagation,
    ) -> Self {
        let (start, index) = (Remaining::of(board), NodeIndex(Literal::table(board)));
        let (tree, next, next_for_rules, forced, parents) = Default::default();
        Self {
            board,
            graph,
            propagation,
            left: start.clone(),
            start,
            tree,
            index,
            next,
            next_for_rules,
            forced,
            parents,
        }
    }

    /// Goes no deeper than `max_depth`. All but a static tree stop at their first contradiction.
    pub fn build(
        &mut self,
        root: Literal,
        max_depth: usize,
        search: &mut StepSearch,
    ) -> Result<&ImplicationTree> {
        self.tree.clear();
        (self.next, self.next_for_rules) = (0, 0);
        self.add(root, Cause::Assumption, []);
        if self.propagation != Propagation::Static {
            search.tick(self.board.regions().len() / 4)?;
            self.left.reset_to(&self.start);
        }
        self.follow(max_depth, search)?;
        if self.propagation == Propagation::Patterns {
            self.follow_patterns(max_depth, search)?;
        }
        Ok(&self.tree)
    }

    /// Follows the nodes that are new.
    pub fn follow(&mut self, max_depth: usize, search: &mut StepSearch) -> Result<()> {
        self.follow_links(max_depth, search)?;
        let has_rules = self.propagation >= Propagation::Dynamic && !self.graph.rules.is_empty();
        while has_rules
            && self.tree.contradiction.is_none()
            && self.next_for_rules < self.tree.nodes.len()
        {
            self.apply_rules(search)?;
            self.follow_links(max_depth, search)?;
        }
        Ok(())
    }

    /// Adds what is denied by the rules whose cells have lost candidates.
    fn apply_rules(&mut self, search: &mut StepSearch) -> Result<()> {
        let (graph, new) = (self.graph, &self.tree.nodes[self.next_for_rules..]);
        let touched = new.iter().flat_map(|node| &graph.rules_of[node.literal.cell()]);
        let touched: BTreeSet<_> = touched.collect();
        self.next_for_rules = self.tree.nodes.len();
        for rule in touched.into_iter().map(|&at| &graph.rules[at]) {
            let age = |lost| self.find(Literal::negative(lost));
            for (target, lost) in rule.denials(self.board, &self.left.contents, age, search)? {
                self.add_from_denials(Literal::negative(target), Cause::Rule(rule.index), lost);
            }
        }
        Ok(())
    }

    fn follow_links(&mut self, max_depth: usize, search: &mut StepSearch) -> Result<()> {
        while let Some(&node) = self.tree.nodes.get(self.next)
            && self.tree.contradiction.is_none()
        {
            let parent = self.next;
            self.next += 1;
            if usize::from(node.depth) >= max_depth {
                continue;
            }
            let links = self.graph.implied_by(node.literal);
            search.tick(links.len() + 2)?;
            if self.propagation != Propagation::Static && !node.literal.is_positive() {
                self.deny(node.literal);
                continue;
            }
            for &(literal, cause) in links {
                if self.start.has(literal.candidate()) {
                    self.add(literal, cause, [parent]);
                }
            }
        }
        Ok(())
    }

    pub fn find(&self, literal: Literal) -> Option<usize> {
        self.index.find(&self.tree, literal)
    }

    #[inline]
    pub fn add(
        &mut self,
        literal: Literal,
        cause: Cause,
        parents: impl IntoIterator<Item = usize>,
    ) {
        if self.find(literal).is_some() {
            return;
        }
        let node = self.tree.nodes.len();
        self.index.insert(literal, node);
        self.tree.push(literal, cause, parents);
        if self.propagation != Propagation::Static
            && let Some(opposite) = self.find(!literal)
        {
            self.tree.contradiction.get_or_insert([opposite, node]);
        }
    }

    /// Adds `literal`, with the tree's denials of any of `lost` as its parents.
    fn add_from_denials(
        &mut self,
        literal: Literal,
        cause: Cause,
        lost: impl IntoIterator<Item = Candidate>,
    ) {
        if self.find(literal).is_none() {
            let mut parents = std::mem::take(&mut self.parents);
            parents.extend(lost.into_iter().filter_map(|lost| self.find(Literal::negative(lost))));
            self.add(literal, cause, parents.drain(..));
            self.parents = parents;
        }
    }

    fn deny(&mut self, denial: Literal) {
        let (candidate, links) = (denial.candidate(), self.graph.links);
        self.left.eliminate(candidate);
        self.left.forced_without(links, candidate, |single| self.forced.push(single));
        if self.propagation == Propagation::DeadEnds {
            self.keep_static(denial);
        }
        for index in 0..self.forced.len() {
            let (literal, cause) = self.forced[index];
            self.add_from_denials(literal, cause, cause.alternatives(literal, self.board));
        }
        self.forced.clear();
    }

    /// Keeps only the singles that a strong link gives. Adds a contradiction if `denial` took the
    /// last candidate of a cell or region.
    fn keep_static(&mut self, denial: Literal) {
        self.forced.retain(|&(literal, cause)| self.start.option_count(literal, cause) == 2);
        let full = self.board.geometry.memberships[denial.cell()].iter().filter(|it| it.is_full);
        let causes = full.map(|it| Cause::LastPlace(it.region as u16)).chain([Cause::LastDigit]);
        let emptied = causes.filter(|&cause| self.left.option_count(denial, cause) == 0);
        self.forced.extend(emptied.map(|cause| (!denial, cause)));
    }

    fn follow_patterns(&mut self, max_depth: usize, search: &mut StepSearch) -> Result<()> {
        let (board, mut applied) = (self.board, 0);
        let mut supposed = board.clone();
        while self.tree.contradiction.is_none() && applied < self.tree.nodes.len() {
            self.tree
                .denied(applied..self.tree.nodes.len())
                .for_each(|lost| supposed.eliminate(lost));
            applied = self.tree.nodes.len();
            search.tick(board.regions().len())?;
            for (technique, finder) in PATTERNS {
                let grade = Grade { technique, rating: 1 };
                let find = |search: &mut StepSearch| finder(&supposed, search, grade);
                for step in search.subsearch(StepFilter::UpTo(u8::MAX), find)? {
                    let used =
                        step.premises.iter().flat_map(|&(at, digits)| board.among(at, digits));
                    let lost: Vec<_> = used
                        .filter(|&(at, digit)| !supposed.candidates(at).contains(digit))
                        .collect();
                    for denial in step.eliminate.into_iter().map(Literal::negative) {
                        self.add_from_denials(
                            denial,
                            Cause::Pattern(step.technique),
                            lost.iter().copied(),
                        );
                    }
                }
                if applied < self.tree.nodes.len() {
                    break;
                }
            }
            self.follow(max_depth, search)?;
        }
        Ok(())
    }
}
