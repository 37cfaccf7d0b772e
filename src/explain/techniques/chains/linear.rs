//! Single chains and cycles.
//!
//! If denying one candidate leads to another being true, one of the two is true, and whatever
//! clashes with both is false. If the two also clash with each other the chain is a cycle, and the
//! same holds of every clash along it.

use super::*;

/// Finds the cycles that `cycle` names, and the open chains with the same links.
pub fn linear(board: &Board, search: &mut StepSearch, cycle: Grade) -> Result<()> {
    let named = |technique| Grade { technique, ..cycle };
    let (links, open) = match cycle.technique {
        Technique::XCycle => (LinkKinds::OneDigit, Some(named(Technique::XChain).plus(1))),
        // Sukaku Explainer rates an open chain of bivalue cells as it does any other.
        Technique::YCycle => (LinkKinds::BivalueCells, None),
        _ => (LinkKinds::All, Some(named(Technique::ForcingChain))),
    };
    let graph = ImplicationGraph::new(board, links, search)?;
    let mut builder = TreeBuilder::new(board, &graph, Propagation::Static);
    // For each denial, the last start that was seen to lead straight to it.
    let mut denied_by: Vec<Option<Literal>> = Literal::table(board);
    for start in board.all_candidates().map(Literal::positive) {
        if graph.implied_by(!start).is_empty() {
            continue;
        }
        for (denial, _) in graph.implied_by(start) {
            denied_by[denial.index()] = Some(start);
        }
        let start_denies = |denial: Literal| denied_by[denial.index()] == Some(start);
        let tree = builder.build(!start, max_wanted_size(search, cycle), search)?;
        for (index, end) in tree.nodes.iter().enumerate().filter(|it| it.1.literal.is_positive()) {
            let (denials, length) = (graph.implied_by(end.literal), usize::from(end.depth));
            search.tick(denials.len())?;
            if !denials.iter().any(|&(denial, _)| start_denies(denial)) {
                continue;
            }
            let is_cycle = length > 2
                && start_denies(!end.literal)
                && start.digit() == end.literal.digit()
                && board.geometry.are_peers(start.cell(), end.literal.cell());
            let (grade, size) = match open {
                _ if is_cycle => (cycle, length),
                Some(open) if end.literal == start => (open, length),
                // Sukaku Explainer counts the eliminated candidate at both ends of the chain.
                Some(open) => (open, length + 2),
                None => continue,
            };
            let grade = grade_for(grade, size);
            if search.wants(grade.rating) {
                search.offer(step(board, &graph, tree.chain(&[index]), is_cycle, grade));
            }
        }
    }
    Ok(())
}

fn step(
    board: &Board,
    graph: &ImplicationGraph,
    chain: Vec<Inference>,
    is_cycle: bool,
    grade: Grade,
) -> Step {
    let (start, end) = (!chain[0].literal, chain[chain.len() - 1].literal);
    if start == end {
        return Proof::contradiction(chain).step(board, grade).placing(start.candidate());
    }
    let mut pairs = vec![[start, end]];
    if is_cycle {
        pairs.extend(chain[1..].chunks_exact(2).map(|it| [it[0].literal, !it[1].literal]));
    }
    let (mut targets, mut rule_denials) = (Vec::new(), Vec::new());
    for ends in pairs {
        for &(literal, first) in graph.implied_by(ends[0]) {
            let common = graph.implied_by(ends[1]).iter().find(|it| it.0 == literal);
            let Some(&(_, second)) = common else { continue };
            targets.push(literal.candidate());
            let by_rule = ends.into_iter().zip([first, second]).filter(|it| it.1 != Cause::Clash);
            rule_denials
                .extend(by_rule.map(|(end, cause)| Inference::new(literal, cause, vec![end])));
        }
    }
    let kind = if is_cycle { ProofKind::Cycle } else { ProofKind::EitherEnd };
    Proof { kind, chains: vec![chain], rule_denials }.step(board, grade).eliminating(targets)
}
