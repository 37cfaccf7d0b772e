//! Alternating inference chains (AIC) of a given shape: for each candidate, the shortest that
//! eliminates it.

use std::collections::HashSet;

use super::link_graph::{GroupNode, LinkGraph, Through};
use crate::explain::prelude::*;

/// The most strong links in a chain.
const MAX_STRONG_LINKS: usize = 20;

/// A strong link, from a false node to a true one.
#[derive(Clone, Copy)]
struct AicLink<'a> {
    from: usize,
    to: usize,
    through: &'a Through,
    /// The link before it, as an index in the list of those that were tried.
    after: Option<usize>,
}

/// Finds the empty rectangles, W-wings, XY-chains or grouped chains that `grade` names.
pub fn aic(board: &Board, search: &mut StepSearch, grade: Grade) -> Result<()> {
    let graph = LinkGraph::new(board, grade.technique == Technique::GroupedChain, search)?;
    let aics = AicSearch { board, graph: &graph, grade };
    for target in 0..board.all_candidates().count() {
        let chain = aics.shortest(target, search)?;
        search.offer(chain.map(|chain| aics.step(&chain)));
    }
    Ok(())
}

struct AicSearch<'a> {
    board: &'a Board<'a>,
    graph: &'a LinkGraph,
    grade: Grade,
}

impl<'a> AicSearch<'a> {
    /// How many strong links a chain of this shape must have, if that is fixed.
    fn length(&self) -> Option<usize> {
        match self.grade.technique {
            Technique::EmptyRectangle => Some(2),
            Technique::WWing => Some(3),
            _ => None,
        }
    }

    /// Whether `link` may be the strong link with this number, from 1, after the node `before`.
    fn fits_shape(&self, number: usize, before: usize, link: &AicLink) -> bool {
        let [before, from, to] = [before, link.from, link.to].map(|node| &self.graph.nodes[node]);
        let is_plain = from.cells.len() + to.cells.len() == 2;
        match (self.grade.technique, link.through, number) {
            (Technique::GroupedChain, ..) => true,
            _ if before.digit != from.digit => false,
            (Technique::EmptyRectangle, &Through::Region(at), 1) => {
                self.board.kind(at) == RegionKind::Box
            }
            (Technique::EmptyRectangle, &Through::Region(at), _) => {
                let is_outside =
                    |node: &GroupNode| !self.share_a_box(before.cells[0], node.cells[0]);
                self.board.is_line(at) && is_plain && is_outside(from) && is_outside(to)
            }
            (Technique::WWing, Through::Region(_), 2) => is_plain,
            (Technique::WWing, Through::Set(_), 1 | 3)
            | (Technique::XyChain, Through::Set(_), _) => true,
            _ => false,
        }
    }

    fn share_a_box(&self, one: Cell, other: Cell) -> bool {
        let [ones, others] = [one, other].map(|cell| self.board.rules.regions_of(cell));
        ones.iter().any(|at| self.board.kind(*at) == RegionKind::Box && others.contains(at))
    }

    /// A breadth-first search for a chain whose two ends both clash with the node `target`.
    fn shortest(&self, target: usize, search: &mut StepSearch) -> Result<Option<Vec<AicLink<'a>>>> {
        let (graph, mut tried) = (self.graph, Vec::<AicLink>::new());
        let (mut is_false, mut is_true) =
            (vec![false; graph.nodes.len()], vec![false; graph.nodes.len()]);
        let mut true_nodes = vec![(target, None)];
        for number in 1..=self.length().unwrap_or(MAX_STRONG_LINKS) {
            search.tick(graph.nodes.len() / 32)?;
            if !search.wants(self.grade.rating + number as u8) {
                break;
            }
            // In a chain of fixed length, a node seen at an earlier position may be needed at this
            // one.
            if self.length().is_some() {
                is_false.fill(false);
                is_true.fill(false);
            }
            for (before, after) in std::mem::take(&mut true_nodes) {
                search.tick(1 + graph.weak[before].len())?;
                for &from in graph.weak[before].iter().filter(|&&from| from != target) {
                    let links = if is_false[from] { &[][..] } else { &graph.strong[from] };
                    search.tick(links.len())?;
                    for (to, through) in links {
                        let link = AicLink { from, to: *to, through, after };
                        if *to == target || !self.fits_shape(number, before, &link) {
                            continue;
                        }
                        is_false[from] = true;
                        if std::mem::replace(&mut is_true[*to], true) {
                            continue;
                        }
                        true_nodes.push((*to, Some(tried.len())));
                        tried.push(link);
                        let earlier = |link: &AicLink<'a>| link.after.map(|index| tried[index]);
                        if self.is_complete(number, *to, target) {
                            let mut chain: Vec<_> =
                                std::iter::successors(Some(link), earlier).collect();
                            chain.reverse();
                            if is_simple(&chain) {
                                return Ok(Some(chain));
                            }
                        }
                    }
                }
            }
        }
        Ok(None)
    }

    fn is_complete(&self, number: usize, node: usize, target: usize) -> bool {
        let is_free = self.grade.technique == Technique::GroupedChain;
        self.length().map_or(number > 1, |length| number == length)
            && (is_free || self.graph.nodes[node].digit == self.graph.nodes[target].digit)
            && self.graph.weak[node].contains(&target)
    }

    fn step(&self, chain: &[AicLink]) -> Step {
        let (board, node) = (self.board, |index: usize| self.graph.nodes[index].clone());
        let nodes: Vec<_> =
            chain.iter().map(|it| (node(it.from), it.through.clone(), node(it.to))).collect();
        let (start, end) = (node(chain[0].from), node(chain[chain.len() - 1].to));
        let cells = nodes.iter().flat_map(|(from, through, to)| match through {
            Through::Set(cells) => cells.clone(),
            Through::Region(_) => [&from.cells[..], &to.cells].concat(),
        });
        let links = nodes.clone();
        let mut step = Step::new(self.grade.plus(chain.len() as u8), cells, move |words, _| {
            describe(words, &links)
        });
        for (_, through, to) in &nodes {
            step = match through {
                Through::Set(cells) if cells.len() > 1 => {
                    step.relying_on_cells(cells.clone()).labelling("set", cells.clone())
                }
                Through::Set(cells) => step.relying_on_cells(cells.clone()),
                Through::Region(region) => {
                    step.relying_on(Digits::only(to.digit), board.blank_cells(*region))
                }
            };
        }
        let ends = nodes.iter().flat_map(|(from, _, to)| [from, to]);
        step = step.linking(&ends.clone().map(GroupNode::first).collect::<Vec<_>>(), true);
        let mut targets = start.clashes(board);
        let others = end.clashes(board);
        targets.retain(|target| others.contains(target));
        let step = step.marking(ends.map(|node| node.digit).collect());
        step.labelling("end", [start.cells, end.cells].concat()).eliminating(targets)
    }
}

/// A chain that meets a node twice holds a shorter one.
fn is_simple(chain: &[AicLink]) -> bool {
    let nodes: HashSet<_> = chain.iter().flat_map(|link| [link.from, link.to]).collect();
    nodes.len() == 2 * chain.len()
}

fn describe(words: &Wording, links: &[(GroupNode, Through, GroupNode)]) -> String {
    let parts = |node: &GroupNode| (words.cells(&node.cells, "or"), words.digit(node.digit));
    let positive = |node: &GroupNode| match parts(node) {
        (cell, digit) if node.cells.len() == 1 => format!("{cell} is {digit}"),
        (cells, digit) => format!("{digit} is in {cells}"),
    };
    let negative = |node: &GroupNode| match parts(node) {
        (cell, digit) if node.cells.len() == 1 => format!("{cell} is not {digit}"),
        (cells, digit) => format!("{digit} is not in {cells}"),
    };
    let mut text = format!("1. Suppose {}", negative(&links[0].0));
    for (number, (from, through, to)) in (2..).zip(links) {
        let (cells, digit) = parts(to);
        let result = match through {
            Through::Set(set) if set.len() == 1 => format!("it is {digit}"),
            Through::Set(set) => {
                format!("the set {} needs its {digit}, in {cells}", words.cells(set, "and"))
            }
            Through::Region(region) => {
                format!("{} has its {digit} in {cells}", words.region(*region))
            }
        };
        let lost = if number == 2 { String::new() } else { format!("{}, so ", negative(from)) };
        text += &format!("\n{number}. Then {lost}{result}");
    }
    if links.iter().any(|(_, through, _)| matches!(through, Through::Set(set) if set.len() > 1)) {
        text.insert_str(0, "A set has one digit to spare: without one, it needs all its others\n");
    }
    format!("{text}\nEither {}, or {}", positive(&links[0].0), positive(&links[links.len() - 1].2))
}
