//! The graph of direct implications between literals.

use super::*;

/// With more candidates, the search gives up as if its work had run out. Only a large and nearly
/// empty board has so many, and merely freeing its trees would delay `C-g`.
const MAX_CANDIDATES: usize = 6000;

pub struct ImplicationGraph<'a> {
    pub links: LinkKinds,
    pub rules: Vec<RuleLinks<'a>>,
    /// For each cell, the indices of the `rules` that it is in.
    pub rules_of: Vec<Vec<usize>>,
    /// For each literal, where its implications start and end in `edges`.
    spans: Vec<[u32; 2]>,
    edges: Vec<(Literal, Cause)>,
}

impl<'a> ImplicationGraph<'a> {
    pub fn new(board: &'a Board, links: LinkKinds, search: &mut StepSearch) -> Result<Self> {
        if board.cells().map(|cell| board.candidates(cell).len()).sum::<usize>() > MAX_CANDIDATES {
            return Err(Error::OverBudget);
        }
        let rules =
            if links == LinkKinds::All { RuleLinks::all(board, search)? } else { Vec::new() };
        let mut rules_of = vec![Vec::new(); board.cells().len()];
        for (index, rule) in rules.iter().enumerate() {
            rule.condition.cells.iter().for_each(|&cell| rules_of[cell].push(index));
        }
        let mut graph =
            Self { links, rules, rules_of, spans: Literal::table(board), edges: Vec::new() };
        let remaining = Remaining::of(board);
        for candidate in board.all_candidates() {
            let (literal, start) = (Literal::positive(candidate), graph.edges.len() as u32);
            graph.add_clashes(board, candidate);
            graph.add_rule_denials(board, candidate, start as usize, search)?;
            let middle = graph.edges.len() as u32;
            remaining.forced_without(links, candidate, |edge| graph.edges.push(edge));
            let end = graph.edges.len() as u32;
            graph.spans[literal.index()] = [start, middle];
            graph.spans[(!literal).index()] = [middle, end];
            search.tick((end - start) as usize + board.geometry.memberships[candidate.0].len())?;
        }
        Ok(graph)
    }

    fn add_clashes(&mut self, board: &Board, (cell, digit): Candidate) {
        let mut deny = |candidate| self.edges.push((Literal::negative(candidate), Cause::Clash));
        if self.links == LinkKinds::All {
            board.among(cell, board.candidates(cell) - Digits::only(digit)).for_each(&mut deny);
        }
        board.seeing([cell], digit).iter().for_each(|peer| deny((peer, digit)));
    }

    /// Adds what the rules deny if `candidate` is true, unless an edge from `start` on has it.
    fn add_rule_denials(
        &mut self,
        board: &Board,
        candidate: Candidate,
        start: usize,
        search: &mut StepSearch,
    ) -> Result<()> {
        for rule in self.rules_of[candidate.0].iter().map(|&at| &self.rules[at]) {
            for denial in rule.clashes(board, candidate, search)?.into_iter().map(Literal::negative)
            {
                search.tick((self.edges.len() - start) / 8)?;
                if self.edges[start..].iter().all(|&(known, _)| known != denial) {
                    self.edges.push((denial, Cause::Rule(rule.index)));
                }
            }
        }
        Ok(())
    }

    /// What follows from `literal` alone.
    pub fn implied_by(&self, literal: Literal) -> &[(Literal, Cause)] {
        let [start, end] = self.spans[literal.index()];
        &self.edges[start as usize..end as usize]
    }
}
