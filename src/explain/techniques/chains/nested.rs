//! Chains within chains. When an assumption forces nothing more, inner chains eliminate the
//! candidates that lead to a contradiction under it, and the outer chain continues.

use super::*;

/// This is so slow that it runs only if no other step has been found.
pub fn nested(
    board: &Board,
    search: &mut StepSearch,
    grade: Grade,
    inner: InnerChain,
) -> Result<()> {
    if search.has_step() {
        return Ok(());
    }
    let graph = ImplicationGraph::new(board, LinkKinds::All, search)?;
    let is_dynamic = inner == InnerChain::Dynamic;
    let propagation = if is_dynamic { Propagation::Singles } else { Propagation::DeadEnds };
    let mut nested = NestedSearch {
        board,
        outer: TreeBuilder::new(board, &graph, Propagation::Dynamic),
        inner: TreeBuilder::new(board, &graph, propagation),
        failed_literals: FailedLiterals::new(board, &graph, inner),
        rounds: Vec::new(),
    };
    for root in board.all_candidates().map(Literal::positive) {
        if let Some(goals) = nested.build(root, search)?
            && let Some(chain) = nested.prove(goals, max_wanted_size(search, grade), search)?
            && let size = chain.iter().map(Inference::size).sum()
            && size > chain.len()
        {
            let grade = grade_for(grade, size);
            search.offer(Proof::contradiction(chain).step(board, grade).concluding(!root));
        }
    }
    Ok(())
}

struct NestedSearch<'a> {
    board: &'a Board<'a>,
    outer: TreeBuilder<'a>,
    inner: TreeBuilder<'a>,
    failed_literals: FailedLiterals,
    /// How many nodes the outer tree had each time that failed literals were added.
    rounds: Vec<usize>,
}

impl NestedSearch<'_> {
    /// The two nodes of a contradiction that `root` leads to.
    fn build(&mut self, root: Literal, search: &mut StepSearch) -> Result<Option<[usize; 2]>> {
        self.rounds.clear();
        self.outer.build(root, usize::MAX, search)?;
        while self.outer.tree.contradiction.is_none() {
            self.rounds.push(self.outer.tree.nodes.len());
            let refuted = self.failed_literals.refuted(&self.outer.left, search)?;
            if refuted.is_empty() {
                break;
            }
            for candidate in refuted {
                self.outer.add(Literal::negative(candidate), Cause::Nested, []);
            }
            self.outer.follow(usize::MAX, search)?;
        }
        Ok(self.outer.tree.contradiction)
    }

    /// The proof of `goals`, with an inner chain for each failed literal, unless it is over `most`
    /// literals long.
    fn prove(
        &mut self,
        goals: [usize; 2],
        most: usize,
        search: &mut StepSearch,
    ) -> Result<Option<Vec<Inference>>> {
        let mut is_needed = vec![false; self.outer.tree.nodes.len()];
        goals.iter().for_each(|&goal| is_needed[goal] = true);
        let (mut lines, mut size, mut round) = (Vec::new(), 0, usize::MAX);
        for node in (0..is_needed.len()).rev() {
            if !is_needed[node] {
                continue;
            }
            let mut line = self.outer.tree.inference(node);
            if line.cause == Cause::Nested {
                if node < round {
                    round = self.rounds[self.rounds.partition_point(|&start| start <= node) - 1];
                    self.rewind(round, search)?;
                }
                let tree = self.inner.build(!line.literal, usize::MAX, search)?;
                let Some(goals) = tree.contradiction else { return Ok(None) };
                line.inner_chain = tree.chain(&goals);
                let alternatives = line
                    .inner_chain
                    .iter()
                    .flat_map(|it| it.cause.alternatives(it.literal, self.board));
                let lost = alternatives.filter(|&other| !self.inner.start.has(other));
                line.parents = lost.map(Literal::negative).collect();
            }
            let parents = line.parents.iter().filter_map(|&parent| self.outer.find(parent));
            parents.for_each(|parent| is_needed[parent] = true);
            size += line.size();
            if size > most {
                return Ok(None);
            }
            lines.push(line);
        }
        lines.reverse();
        Ok(Some(lines))
    }

    /// Resets the start of inner chains to the position after the outer tree's first `nodes` nodes.
    fn rewind(&mut self, nodes: usize, search: &mut StepSearch) -> Result<()> {
        self.inner.start.reset_to(&self.outer.start);
        self.outer.tree.denied(0..nodes).for_each(|lost| self.inner.start.eliminate(lost));
        search.tick(nodes)
    }
}
