//! Everything that follows from one assumption.

use super::claim::{Cause, Claim};

#[derive(Clone, Copy)]
pub struct Node {
    pub claim: Claim,
    pub cause: Cause,
    /// The claims on the longest path here, both ends included. No proof of it has fewer.
    pub depth: u16,
    /// Where its parents end in the tree's list of them.
    parents_end: u32,
}

/// A claim as a proof holds it.
#[derive(Clone)]
pub struct Inference {
    pub claim: Claim,
    pub cause: Cause,
    pub parents: Vec<Claim>,
    /// Of a nested claim, the chain that refutes its opposite.
    pub within: Option<Branch>,
}

impl Inference {
    pub fn claims(&self) -> usize {
        1 + self.within.as_ref().map_or(0, Branch::claims)
    }
}

/// An assumption, and then claims that follow from those before them.
#[derive(Clone)]
pub struct Branch(pub Vec<Inference>);

impl Branch {
    pub fn last(&self) -> Claim {
        self.0[self.0.len() - 1].claim
    }

    pub fn claims(&self) -> usize {
        self.0.iter().map(Inference::claims).sum()
    }
}

/// Nodes go by their index. The assumption is the first, and parents come before their children.
#[derive(Clone, Default)]
pub struct Tree {
    pub nodes: Vec<Node>,
    parents: Vec<u32>,
    /// Two nodes that deny each other.
    pub contradiction: Option<[usize; 2]>,
}

impl Tree {
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.parents.clear();
        self.contradiction = None;
    }

    #[inline]
    pub fn push(&mut self, claim: Claim, cause: Cause, parents: impl IntoIterator<Item = usize>) {
        let mut deepest = 0;
        for parent in parents {
            deepest = deepest.max(self.nodes[parent].depth);
            self.parents.push(parent as u32);
        }
        let (depth, parents_end) = (deepest.saturating_add(1), self.parents.len() as u32);
        self.nodes.push(Node { claim, cause, depth, parents_end });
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
                self.parents(node)
                    .iter()
                    .for_each(|&at| pending[at as usize / 64] |= 1 << (at % 64));
            }
        }
    }

    /// How many claims the proof of `goal` has.
    pub fn proof_size(&self, goal: usize) -> usize {
        let mut size = 0;
        self.trace(&[goal], |_| size += 1);
        size
    }

    /// The claims that lead from the assumption to `goals`, in order.
    pub fn branch(&self, goals: &[usize]) -> Branch {
        let mut inferences = Vec::new();
        self.trace(goals, |node| inferences.push(self.inference(node)));
        inferences.reverse();
        Branch(inferences)
    }

    pub fn inference(&self, node: usize) -> Inference {
        let parents = self.parents(node).iter().map(|&at| self.nodes[at as usize].claim).collect();
        let Node { claim, cause, .. } = self.nodes[node];
        Inference { claim, cause, parents, within: None }
    }
}

/// Finds a tree's nodes by their claims. Entries are checked against the tree when read, so that
/// one index serves tree after tree without being cleared.
pub struct NodeIndex(pub Vec<u32>);

impl NodeIndex {
    pub fn note(&mut self, claim: Claim, node: usize) {
        self.0[claim.index()] = node as u32;
    }

    pub fn note_all(&mut self, tree: &Tree) {
        tree.nodes.iter().enumerate().for_each(|(index, node)| self.note(node.claim, index));
    }

    #[inline]
    pub fn find(&self, tree: &Tree, claim: Claim) -> Option<usize> {
        let index = self.0[claim.index()] as usize;
        tree.nodes.get(index).is_some_and(|node| node.claim == claim).then_some(index)
    }
}
