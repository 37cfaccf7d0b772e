//! Links between groups of candidates.

use std::collections::HashMap;

use super::almost::Set;
use crate::explain::geometry::crossings;
use crate::explain::techniques::prelude::*;

/// The claim that one of `cells` holds `digit`.
#[derive(Clone)]
pub struct Node {
    pub digit: Digit,
    pub cells: Vec<Cell>,
}

impl Node {
    /// The candidate that stands for it in a picture.
    pub fn sample(&self) -> Candidate {
        (self.cells[0], self.digit)
    }

    /// The candidates that cannot stand with it, in order.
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

/// Why one of two nodes is true.
#[derive(Clone)]
pub enum Bond {
    /// They are two digits of these cells, an almost locked set.
    Set(Vec<Cell>),
    /// They are all of a digit's places in this region.
    Region(usize),
}

/// Nodes go by their index.
#[derive(Default)]
pub struct Web {
    pub nodes: Vec<Node>,
    /// For each node, those that are true if it is false.
    pub strong: Vec<Vec<(usize, Bond)>>,
    /// For each node, those that are false if it is true.
    pub weak: Vec<Vec<usize>>,
    numbers: HashMap<(Digit, Vec<Cell>), usize>,
}

impl Web {
    /// Builds the web. Its almost locked sets are single cells, unless `has_large_sets`.
    pub fn new(board: &Board, has_large_sets: bool, search: &mut Search) -> Result<Self> {
        let mut web = Self::default();
        board.all_candidates().for_each(|(cell, digit)| _ = web.node(digit, vec![cell]));
        for region in board.full_regions() {
            let crossings = crossings(board.rules, region);
            for (digit, places) in (1..).zip(board.places_by_digit(region)) {
                search.tick(4 * board.side())?;
                for ends in splits(places, &crossings) {
                    let [one, other] =
                        ends.map(|end| web.node(digit, board.cells_at(region, end).collect()));
                    web.strong[one].push((other, Bond::Region(region)));
                }
            }
        }
        for set in
            Set::all(board, search)?.iter().filter(|set| has_large_sets || set.cells.len() == 1)
        {
            search.tick(8 * set.digits.len().pow(2))?;
            let ends: Vec<_> = set
                .digits
                .iter()
                .map(|it| web.node(it, set.holding(board, it).collect()))
                .collect();
            for &one in &ends {
                let others = ends.iter().filter(|&&other| other != one);
                web.strong[one].extend(others.map(|&other| (other, Bond::Set(set.cells.clone()))));
            }
        }
        let mut starting_at: HashMap<Candidate, Vec<usize>> = HashMap::new();
        (0..)
            .zip(&web.nodes)
            .for_each(|(at, node)| starting_at.entry(node.sample()).or_default().push(at));
        for node in &web.nodes {
            let clashes = node.clashes(board);
            let likely: Vec<_> =
                clashes.iter().flat_map(|clash| &starting_at[clash]).copied().collect();
            search.tick(16 + 2 * likely.len())?;
            let is_denied = |&other: &usize| {
                let Node { digit, cells } = &web.nodes[other];
                cells.iter().all(|&cell| clashes.binary_search(&(cell, *digit)).is_ok())
            };
            web.weak.push(likely.into_iter().filter(is_denied).collect());
        }
        Ok(web)
    }

    /// The board's candidates are the first nodes.
    fn node(&mut self, digit: Digit, cells: Vec<Cell>) -> usize {
        *self.numbers.entry((digit, cells.clone())).or_insert_with(|| {
            self.nodes.push(Node { digit, cells });
            self.strong.push(Vec::new());
            self.nodes.len() - 1
        })
    }
}
