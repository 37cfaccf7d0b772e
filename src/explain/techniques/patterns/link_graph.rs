//! The strong and weak links between groups of candidates.

use std::collections::HashMap;

use super::als::Als;
use crate::explain::prelude::*;

/// The statement that one of `cells` holds `digit`.
#[derive(Clone)]
pub struct GroupNode {
    pub digit: Digit,
    pub cells: Vec<Cell>,
}

impl GroupNode {
    /// The candidate that stands for it in a picture.
    pub fn first(&self) -> Candidate {
        (self.cells[0], self.digit)
    }

    /// The candidates that clash with it, in order.
    pub fn clashes(&self, board: &Board) -> Vec<Candidate> {
        let mut clashes =
            each_with(&board.seeing(self.cells.iter().copied(), self.digit), self.digit);
        if let [cell] = self.cells[..] {
            clashes.extend(board.among(cell, Digits(!Digits::only(self.digit).0)));
        }
        clashes.sort_unstable();
        clashes
    }
}

/// What a strong link goes through: why one of its two nodes is true.
#[derive(Clone)]
pub enum Through {
    /// They are two digits of these cells, an almost locked set.
    Set(Vec<Cell>),
    /// They are all of a digit's places in this region.
    Region(usize),
}

/// A node is known by its index. The board's candidates come first.
#[derive(Default)]
pub struct LinkGraph {
    pub nodes: Vec<GroupNode>,
    /// For each node, those that are true if it is false.
    pub strong: Vec<Vec<(usize, Through)>>,
    /// For each node, those that are false if it is true.
    pub weak: Vec<Vec<usize>>,
    numbers: HashMap<(Digit, Vec<Cell>), usize>,
}

impl LinkGraph {
    /// The only almost locked sets are bivalue cells, unless `has_large_sets`.
    pub fn new(board: &Board, has_large_sets: bool, search: &mut StepSearch) -> Result<Self> {
        let mut graph = Self::default();
        board.all_candidates().for_each(|(cell, digit)| _ = graph.node(digit, vec![cell]));
        for region in board.full_regions() {
            for (digit, places) in (1..).zip(board.places_by_digit(region)) {
                search.tick(4 * board.digit_count())?;
                for ends in splits(places, &board.geometry.crossings[region]) {
                    let [one, other] =
                        ends.map(|end| graph.node(digit, board.cells_at(region, end).collect()));
                    graph.strong[one].push((other, Through::Region(region)));
                }
            }
        }
        for set in
            Als::all(board, search)?.iter().filter(|set| has_large_sets || set.cells.len() == 1)
        {
            search.tick(8 * set.digits.len().pow(2))?;
            let node_for = |digit| graph.node(digit, set.holding(board, digit).collect());
            let ends: Vec<_> = set.digits.iter().map(node_for).collect();
            for &one in &ends {
                let others = ends.iter().filter(|&&other| other != one);
                graph.strong[one]
                    .extend(others.map(|&other| (other, Through::Set(set.cells.clone()))));
            }
        }
        let mut starting_at: HashMap<Candidate, Vec<usize>> = HashMap::new();
        (0..)
            .zip(&graph.nodes)
            .for_each(|(at, node)| starting_at.entry(node.first()).or_default().push(at));
        for node in &graph.nodes {
            let clashes = node.clashes(board);
            let likely: Vec<_> =
                clashes.iter().flat_map(|clash| &starting_at[clash]).copied().collect();
            search.tick(16 + 2 * likely.len())?;
            let is_denied = |&other: &usize| {
                let GroupNode { digit, cells } = &graph.nodes[other];
                cells.iter().all(|&cell| clashes.binary_search(&(cell, *digit)).is_ok())
            };
            graph.weak.push(likely.into_iter().filter(is_denied).collect());
        }
        Ok(graph)
    }

    /// The index of a node, which is added if it is new.
    fn node(&mut self, digit: Digit, cells: Vec<Cell>) -> usize {
        *self.numbers.entry((digit, cells.clone())).or_insert_with(|| {
            self.nodes.push(GroupNode { digit, cells });
            self.strong.push(Vec::new());
            self.nodes.len() - 1
        })
    }
}
