//! Turns the proof of a chain into a step.

use std::sync::Arc;

use super::claim::Claim;
use super::telling::{Split, Teller};
use super::tree::{Branch, Inference};
use crate::explain::techniques::prelude::*;

/// More links than this cannot be read in a picture, so only the main line of each branch has them.
const MOST_LINKS: usize = 24;

/// A chain or a cycle also holds the inferences by which variant rules make its eliminations.
pub enum Proof {
    Chain(Branch, Vec<Inference>),
    Cycle(Branch, Vec<Inference>),
    /// The last claim denies an earlier one.
    Contradiction(Branch),
    Cases(Split, Vec<Branch>),
}

impl Proof {
    pub fn step(self, board: &Board, grade: Grade) -> Step {
        let inferences = self.branches().iter().flat_map(|branch| &branch.0).chain(self.asides());
        let is_tangled = inferences.clone().map(|it| it.parents.len()).sum::<usize>() > MOST_LINKS;
        let (mut cells, mut links, mut premises) = (Vec::new(), Vec::new(), Vec::new());
        for inference in inferences {
            if !is_tangled {
                links.extend(inference.parents.iter().map(|&it| link(it, inference.claim)));
            }
            if !is_tangled || inference.claim.holds() {
                cells.push(inference.claim.cell());
            }
            for inference in inference.within.iter().flat_map(|branch| &branch.0).chain([inference])
            {
                inference.cause.add_premises(inference.claim, board, &mut premises);
            }
        }
        if is_tangled {
            links = self.branches().iter().flat_map(main_line).collect();
            links.extend(self.asides().iter().map(|it| link(it.parents[0], it.claim)));
            cells.extend(links.iter().flat_map(|link| [link.from.0, link.to.0]));
        }
        let starts: Vec<_> = self.branches().iter().map(|branch| branch.0[0].claim).collect();
        match &self {
            Self::Cycle(branch, _) => {
                let (from, to) = (branch.last().candidate(), starts[0].candidate());
                links.push(Link { from, to, is_strong: false });
            }
            Self::Cases(Split::Of(cause), _) => cause.add_premises(starts[0], board, &mut premises),
            _ => {}
        }
        let told = Arc::new((self, board.known_conditions()));
        let numbered = told.clone();
        let step = Step::new(grade, cells, move |words, step| {
            told.0.tell(Teller::new(words, &told.1), step).into_text()
        });
        let mut step = step.part("start", starts.iter().map(|start| start.cell()));
        (step.links, step.premises) = (links, premises);
        step.numbering = Some(Arc::new(move |words: &Words, step: &Step| {
            numbered.0.tell(Teller::new(words, &numbered.1), step).numbered
        }));
        step
    }

    fn branches(&self) -> &[Branch] {
        match self {
            Self::Chain(branch, _) | Self::Cycle(branch, _) | Self::Contradiction(branch) => {
                std::slice::from_ref(branch)
            }
            Self::Cases(_, branches) => branches,
        }
    }

    fn asides(&self) -> &[Inference] {
        if let Self::Chain(_, asides) | Self::Cycle(_, asides) = self { asides } else { &[] }
    }

    fn tell<'a>(&self, mut teller: Teller<'a>, step: &Step) -> Teller<'a> {
        match self {
            Self::Chain(branch, _) => teller.chain(branch),
            Self::Cycle(branch, asides) => teller.cycle(branch, asides, &step.eliminate),
            Self::Contradiction(branch) => teller.contradiction(branch),
            Self::Cases(split, branches) => teller.cases(*split, branches),
        }
        teller.asides(self.asides(), &step.eliminate);
        teller
    }
}

fn link(from: Claim, to: Claim) -> Link {
    Link { from: from.candidate(), to: to.candidate(), is_strong: to.holds() }
}

/// One path from the assumption to the last claim, through the latest parent of each.
fn main_line(branch: &Branch) -> Vec<Link> {
    let (mut links, mut child) = (Vec::new(), &branch.0[branch.0.len() - 1]);
    for inference in branch.0.iter().rev() {
        if child.parents.contains(&inference.claim) {
            links.push(link(inference.claim, child.claim));
            child = inference;
        }
    }
    links.reverse();
    links
}

impl Step {
    pub(super) fn concluding(self, claim: Claim) -> Self {
        let candidate = claim.candidate();
        if claim.holds() { self.placing(candidate) } else { self.eliminating(vec![candidate]) }
    }
}

/// A step that proves `claim` and does not say how, for a search that will not show it.
pub fn unproved(grade: Grade, claim: Claim) -> Step {
    Step::new(grade, [], |_, _| String::new()).concluding(claim)
}
