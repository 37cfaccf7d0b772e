//! Single chains and cycles.
//!
//! If denying one candidate leads to another being true, one of the two is true, and whatever
//! clashes with both is false. If the two also clash with each other the chain is a cycle, and the
//! same holds of every clash along it.

use super::claim::{Cause, Claim};
use super::graph::Graph;
use super::grower::{Grower, Reach};
use super::length::{claims_wanted, grade_for};
use super::pencil::Links;
use super::proof::Proof;
use super::tree::{Branch, Inference};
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
            let is_cycle = length > 2
                && start_denies(!end.claim)
                && start.digit() == end.claim.digit()
                && board.geometry.are_peers(start.cell(), end.claim.cell());
            let (grade, claims) = match open {
                _ if is_cycle => (cycle, length),
                Some(open) if end.claim == start => (open, length),
                // Sukaku Explainer counts the eliminated candidate at both ends of the chain.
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
    let mut pairs = vec![[start, end]];
    if is_cycle {
        pairs.extend(chain.0[1..].chunks_exact(2).map(|clash| [clash[0].claim, !clash[1].claim]));
    }
    let (mut victims, mut asides) = (Vec::new(), Vec::new());
    for ends in pairs {
        for &(claim, first) in graph.after(ends[0]) {
            let Some(&(_, second)) = graph.after(ends[1]).iter().find(|it| it.0 == claim) else {
                continue;
            };
            victims.push(claim.candidate());
            let by_rule = ends.into_iter().zip([first, second]).filter(|it| it.1 != Cause::Clash);
            asides.extend(by_rule.map(|(end, cause)| Inference {
                claim,
                cause,
                parents: vec![end],
                within: None,
            }));
        }
    }
    let proof = if is_cycle { Proof::Cycle(chain, asides) } else { Proof::Chain(chain, asides) };
    proof.step(board, grade).eliminating(victims)
}
