//! Single chains and cycles.
//!
//! If denying one candidate leads to another being true, one of the two is true, and whatever
//! clashes with both is false. If the two also clash with each other the chain is a cycle, and the
//! same holds of every clash along it.

use super::claim::Claim;
use super::graph::Graph;
use super::grower::{Grower, Reach};
use super::length::{claims_wanted, grade_for};
use super::pencil::Links;
use super::proof::Proof;
use super::tree::Branch;
use crate::explain::techniques::prelude::*;

/// `cycle` is the grade of a cycle with these links.
pub fn linear(board: &Board, search: &mut Search, cycle: Grade, links: Links) -> Result<()> {
    let open = match links {
        Links::OneDigit => Some(Grade { technique: Technique::XChain, rating: cycle.rating + 1 }),
        // The Explainer rates an open chain of bivalue cells as it does any other.
        Links::BivalueCells => None,
        Links::All => Some(Grade { technique: Technique::ForcingChain, ..cycle }),
    };
    let graph = Graph::new(board, links, search)?;
    let mut grower = Grower::new(board, &graph, Reach::Static);
    // For each denial, the last start that was seen to lead straight to it.
    let mut denied_by: Vec<Option<Claim>> = Claim::table(board);
    for start in board.all_candidates().map(Claim::holding) {
        if graph.after(!start).is_empty() {
            continue;
        }
        graph.after(start).iter().for_each(|(denial, _)| denied_by[denial.index()] = Some(start));
        let start_denies = |denial: Claim| denied_by[denial.index()] == Some(start);
        let tree = grower.grow(!start, claims_wanted(search, cycle), search)?;
        for (index, end) in tree.nodes.iter().enumerate().filter(|(_, node)| node.claim.holds()) {
            let (denials, length) = (graph.after(end.claim), usize::from(end.depth));
            search.tick(denials.len())?;
            if !denials.iter().any(|&(denial, _)| start_denies(denial)) {
                continue;
            }
            let is_cycle =
                length > 2 && start_denies(!end.claim) && start.digit() == end.claim.digit();
            let (grade, claims) = match open {
                _ if is_cycle => (cycle, length),
                Some(open) if end.claim == start => (open, length),
                // The Explainer starts and ends such a chain at the candidate that it eliminates.
                Some(open) => (open, length + 2),
                None => continue,
            };
            let grade = grade_for(grade, claims);
            if search.wants(grade.rating) {
                search.offer(step(board, &graph, tree.branch(&[index]), is_cycle, grade));
            }
        }
    }
    Ok(())
}

fn step(board: &Board, graph: &Graph, chain: Branch, is_cycle: bool, grade: Grade) -> Step {
    let (start, end) = (!chain.0[0].claim, chain.last());
    if start == end {
        return Proof::Contradiction(chain).step(board, grade).placing(start.candidate());
    }
    let mut victims: Vec<_> = clashing_with_both(graph, start, end).collect();
    if is_cycle {
        for clash in chain.0[1..].chunks_exact(2) {
            victims.extend(clashing_with_both(graph, clash[0].claim, !clash[1].claim));
        }
    }
    let proof = if is_cycle { Proof::Cycle(chain) } else { Proof::Chain(chain) };
    proof.step(board, grade).eliminating(victims)
}

fn clashing_with_both(graph: &Graph, one: Claim, other: Claim) -> impl Iterator<Item = Candidate> {
    let denials = move |claim| graph.after(claim).iter().map(|&(denial, _)| denial);
    denials(one).filter(move |&denial| denials(other).any(|it| it == denial)).map(Claim::candidate)
}
