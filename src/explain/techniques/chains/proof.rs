//! A chain's argument as a step.

use super::claim::Claim;
use super::telling::{Split, Teller};
use super::tree::{Branch, Inference};
use crate::explain::techniques::prelude::*;

/// A chain or cycle comes with the denials by which a rule takes its victims.
pub enum Proof {
    Chain(Branch, Vec<Inference>),
    Cycle(Branch, Vec<Inference>),
    /// The last claim denies an earlier one.
    Contradiction(Branch),
    Cases(Split, Vec<Branch>),
}

impl Proof {
    pub fn step(self, board: &Board, grade: Grade) -> Step {
        let (mut cells, mut links, mut premises) = (Vec::new(), Vec::new(), Vec::new());
        for inference in self.branches().iter().flat_map(|branch| &branch.0).chain(self.asides()) {
            let (to, is_strong) = (inference.claim.candidate(), inference.claim.holds());
            cells.push(to.0);
            links.extend(inference.parents.iter().map(|it| Link {
                from: it.candidate(),
                to,
                is_strong,
            }));
            for inference in inference.within.iter().flat_map(|branch| &branch.0).chain([inference])
            {
                inference.cause.add_premises(inference.claim, board, &mut premises);
            }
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
        let conditions = board.known_conditions();
        let step = Step::new(grade, cells, move |words, step| {
            self.text(Teller::new(words, &conditions), step)
        });
        let mut step = step.part("start", starts.iter().map(|start| start.cell()));
        (step.links, step.premises) = (links, premises);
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

    fn text(&self, mut teller: Teller, step: &Step) -> String {
        match self {
            Self::Chain(branch, _) => teller.chain(branch),
            Self::Cycle(branch, _) => teller.cycle(branch),
            Self::Contradiction(branch) => teller.contradiction(branch),
            Self::Cases(split, branches) => teller.cases(*split, branches),
        }
        teller.asides(self.asides(), &step.eliminate);
        teller.into_text()
    }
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
