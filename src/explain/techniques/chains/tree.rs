//! Everything that follows from one assumption.

use std::ops::Range;

use super::*;

#[derive(Clone, Copy)]
pub struct TreeNode {
    pub literal: Literal,
    pub cause: Cause,
    /// The literals on the longest path here, both ends included. No proof of it has fewer.
    pub depth: u16,
    /// Where its parents end in the tree's list of them.
    parents_end: u32,
}

/// One line of a proof. A *chain* is a list of these, of which the first is the assumption.
#[derive(Clone)]
pub struct Inference {
    pub literal: Literal,
    pub cause: Cause,
    pub parents: Vec<Literal>,
    /// For a failed literal, the chain that refutes it. Otherwise empty.
    pub inner_chain: Vec<Inference>,
}

impl Inference {
    pub fn new(literal: Literal, cause: Cause, parents: Vec<Literal>) -> Self {
        Self { literal, cause, parents, inner_chain: Vec::new() }
    }

    /// How many literals it adds to a proof.
    pub fn size(&self) -> usize {
        1 + self.inner_chain.len()
    }
}

/// A node is known by its index. The assumption is the first, and parents come before their
/// children.
#[derive(Clone, Default)]
pub struct ImplicationTree {
    pub nodes: Vec<TreeNode>,
    parents: Vec<u32>,
    /// Two nodes that deny each other.
    pub contradiction: Option<[usize; 2]>,
}

impl ImplicationTree {
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.parents.clear();
        self.contradiction = None;
    }

    #[inline]
    pub fn push(
        &mut self,
        literal: Literal,
        cause: Cause,
        parents: impl IntoIterator<Item = usize>,
    ) {
        let mut deepest = 0;
        for parent in parents {
            deepest = deepest.max(self.nodes[parent].depth);
            self.parents.push(parent as u32);
        }
        let (depth, parents_end) = (deepest.saturating_add(1), self.parents.len() as u32);
        self.nodes.push(TreeNode { literal, cause, depth, parents_end });
    }

    fn parents(&self, node: usize) -> &[u32] {
        let start = node.checked_sub(1).map_or(0, |before| self.nodes[before].parents_end);
        &self.parents[start as usize..self.nodes[node].parents_end as usize]
    }

    /// Calls `visit` on `goals` and all that they rest on, from the last node to the first.
    fn trace(&self, goals: &[usize], mut visit: impl FnMut(usize)) {
        // Most trees are small, and are traced too often to allocate each time.
        let (mut small, mut large) = ([0u64; 8], Vec::new());
        let words = goals.iter().max().map_or(0, |last| last / 64 + 1);
        let pending = small.get_mut(..words).unwrap_or_else(|| {
            large.resize(words, 0);
            &mut large
        });
        goals.iter().for_each(|&goal| pending[goal / 64] |= 1 << (goal % 64));
        for word in (0..pending.len()).rev() {
            while let Some(bit) = pending[word].checked_ilog2() {
                pending[word] ^= 1 << bit;
                let node = word * 64 + bit as usize;
                visit(node);
                for &parent in self.parents(node) {
                    pending[parent as usize / 64] |= 1 << (parent % 64);
                }
            }
        }
    }

    /// How many literals the proof of `goal` has.
    pub fn proof_size(&self, goal: usize) -> usize {
        let mut size = 0;
        self.trace(&[goal], |_| size += 1);
        size
    }

    /// The literals that lead from the assumption to `goals`, in order.
    pub fn chain(&self, goals: &[usize]) -> Vec<Inference> {
        let mut inferences = Vec::new();
        self.trace(goals, |node| inferences.push(self.inference(node)));
        inferences.reverse();
        inferences
    }

    pub fn inference(&self, node: usize) -> Inference {
        let parents = self.parents(node).iter().map(|&at| self.nodes[at as usize].literal);
        Inference::new(self.nodes[node].literal, self.nodes[node].cause, parents.collect())
    }

    /// The candidates that `nodes` deny.
    pub fn denied(&self, nodes: Range<usize>) -> impl Iterator<Item = Candidate> {
        let literals = self.nodes[nodes].iter().map(|node| node.literal);
        literals.filter(|literal| !literal.is_positive()).map(Literal::candidate)
    }
}

/// Finds a tree's nodes by their literals. Entries are checked against the tree when read, so that
/// one index serves tree after tree without being cleared.
pub struct NodeIndex(pub Vec<u32>);

impl NodeIndex {
    pub fn insert(&mut self, literal: Literal, node: usize) {
        self.0[literal.index()] = node as u32;
    }

    pub fn insert_all(&mut self, tree: &ImplicationTree) {
        tree.nodes.iter().enumerate().for_each(|(index, node)| self.insert(node.literal, index));
    }

    #[inline]
    pub fn find(&self, tree: &ImplicationTree, literal: Literal) -> Option<usize> {
        let index = self.0[literal.index()] as usize;
        tree.nodes.get(index).is_some_and(|node| node.literal == literal).then_some(index)
    }
}
