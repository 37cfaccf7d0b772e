//! Turns the proof of a chain into a step.

use std::sync::Arc;

use super::proof_text::ProofWriter;
use super::*;

/// A picture with more links than this is unreadable, so it shows one path through each chain.
const MAX_LINKS: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ProofKind {
    /// One end of an open chain is true.
    EitherEnd,
    Cycle,
    /// The last literal denies an earlier one.
    Contradiction,
    /// Every case leads to one result. The cases are a cell's candidates (`LastDigit`), a digit's
    /// places (`LastPlace`), or one candidate being true and false (`Assumption`).
    Cases(Cause),
}

pub struct Proof {
    pub kind: ProofKind,
    /// One for each case. Each starts with its assumption.
    pub chains: Vec<Vec<Inference>>,
    /// How variant rules make the eliminations of an open chain or a cycle.
    pub rule_denials: Vec<Inference>,
}

impl Proof {
    pub fn new(kind: ProofKind, chains: Vec<Vec<Inference>>) -> Self {
        Self { kind, chains, rule_denials: Vec::new() }
    }

    pub fn contradiction(chain: Vec<Inference>) -> Self {
        Self::new(ProofKind::Contradiction, vec![chain])
    }

    pub fn step(self, board: &Board, grade: Grade) -> Step {
        let inferences = self.chains.iter().flatten().chain(&self.rule_denials);
        let is_too_large = inferences.clone().map(|it| it.parents.len()).sum::<usize>() > MAX_LINKS;
        let (mut cells, mut links, mut premises) = (Vec::new(), Vec::new(), Vec::new());
        for inference in inferences {
            if !is_too_large {
                links.extend(inference.parents.iter().map(|&it| link(it, inference.literal)));
            }
            if !is_too_large || inference.literal.is_positive() {
                cells.push(inference.literal.cell());
            }
            for inference in inference.inner_chain.iter().chain([inference]) {
                inference.cause.add_premises(inference.literal, board, &mut premises);
            }
        }
        if is_too_large {
            links = self.chains.iter().flat_map(|chain| main_path(chain)).collect();
            links.extend(self.rule_denials.iter().map(|it| link(it.parents[0], it.literal)));
            cells.extend(links.iter().flat_map(|link| [link.from.0, link.to.0]));
        }
        let starts: Vec<_> = self.chains.iter().map(|chain| chain[0].literal).collect();
        match self.kind {
            ProofKind::Cycle => {
                links.extend(self.chains[0].last().map(|it| link(it.literal, starts[0])))
            }
            ProofKind::Cases(split) => split.add_premises(starts[0], board, &mut premises),
            ProofKind::EitherEnd | ProofKind::Contradiction => {}
        }
        let conditions = board.known_conditions();
        let write = Arc::new(move |words: &Wording, step: &Step| {
            ProofWriter::write(words, &conditions, &self, &step.eliminate)
        });
        let write_again = write.clone();
        let mut step =
            Step::new(grade, cells, move |words, step| write(words, step).lines.join("\n"));
        (step.links, step.premises) = (links, premises);
        step.numbering = Some(Arc::new(move |words, step| write_again(words, step).numbered));
        step.labelling("start", starts.iter().map(|start| start.cell()))
    }
}

fn link(from: Literal, to: Literal) -> Link {
    Link { from: from.candidate(), to: to.candidate(), is_strong: to.is_positive() }
}

/// One path from the assumption to the last literal, through the latest parent of each.
fn main_path(chain: &[Inference]) -> Vec<Link> {
    let (mut links, mut child) = (Vec::new(), &chain[chain.len() - 1]);
    for inference in chain.iter().rev() {
        if child.parents.contains(&inference.literal) {
            links.push(link(inference.literal, child.literal));
            child = inference;
        }
    }
    links.reverse();
    links
}

impl Step {
    /// A step with no reason, for a search that will not show it.
    pub(super) fn without_proof(grade: Grade) -> Self {
        Self::new(grade, [], |_, _| String::new())
    }

    pub(super) fn concluding(self, literal: Literal) -> Self {
        let it = literal.candidate();
        if literal.is_positive() { self.placing(it) } else { self.eliminating(vec![it]) }
    }
}
