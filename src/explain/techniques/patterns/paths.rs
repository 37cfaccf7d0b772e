//! Chains of a given shape through the web: for each candidate, the shortest that eliminates it.

use std::collections::HashSet;

use super::web::{Bond, Node, Web};
use crate::explain::techniques::prelude::*;

/// The most strong links in a chain.
const LONGEST: usize = 20;

/// A strong link, from a false node to a true one.
#[derive(Clone, Copy)]
struct Hop<'a> {
    from: usize,
    to: usize,
    bond: &'a Bond,
    /// The hop before it, in the list of those that were tried.
    after: Option<usize>,
}

/// Finds the empty rectangles, W-wings, XY-chains or grouped chains that `grade` names.
pub fn paths(board: &Board, search: &mut Search, grade: Grade) -> Result<()> {
    let web = Web::new(board, grade.technique == Technique::GroupedChain, search)?;
    let tracer = Tracer { board, web: &web, grade };
    for victim in 0..board.all_candidates().count() {
        let chain = tracer.shortest(victim, search)?;
        search.offer(chain.map(|chain| tracer.step(&chain)));
    }
    Ok(())
}

struct Tracer<'a> {
    board: &'a Board<'a>,
    web: &'a Web,
    grade: Grade,
}

impl<'a> Tracer<'a> {
    /// How many strong links a chain of this shape must have, if that is fixed.
    fn length(&self) -> Option<usize> {
        match self.grade.technique {
            Technique::EmptyRectangle => Some(2),
            Technique::WWing => Some(3),
            _ => None,
        }
    }

    /// Whether `hop` may be the strong link with this number, from 1, after the node `before`.
    fn admits(&self, number: usize, before: usize, hop: &Hop) -> bool {
        let [before, from, to] = [before, hop.from, hop.to].map(|node| &self.web.nodes[node]);
        let is_plain = from.cells.len() + to.cells.len() == 2;
        match (self.grade.technique, hop.bond, number) {
            (Technique::GroupedChain, ..) => true,
            _ if before.digit != from.digit => false,
            (Technique::EmptyRectangle, &Bond::Region(at), 1) => {
                self.board.kind(at) == RegionKind::Box
            }
            (Technique::EmptyRectangle, &Bond::Region(at), _) => {
                let is_outside = |node: &Node| !self.share_a_box(before.cells[0], node.cells[0]);
                self.board.is_line(at) && is_plain && is_outside(from) && is_outside(to)
            }
            (Technique::WWing, Bond::Region(_), 2) => is_plain,
            (Technique::WWing, Bond::Set(_), 1 | 3) | (Technique::XyChain, Bond::Set(_), _) => true,
            _ => false,
        }
    }

    fn share_a_box(&self, one: Cell, other: Cell) -> bool {
        let [ones, others] = [one, other].map(|cell| self.board.rules.regions_of(cell));
        ones.iter().any(|at| self.board.kind(*at) == RegionKind::Box && others.contains(at))
    }

    /// A chain from a node that `victim` denies to one that denies it.
    fn shortest(&self, victim: usize, search: &mut Search) -> Result<Option<Vec<Hop<'a>>>> {
        let (web, mut hops) = (self.web, Vec::<Hop>::new());
        let (mut is_false, mut is_true) =
            (vec![false; web.nodes.len()], vec![false; web.nodes.len()]);
        let mut truths = vec![(victim, None)];
        for number in 1..=self.length().unwrap_or(LONGEST) {
            search.tick(web.nodes.len() / 32)?;
            if !search.wants(self.grade.rating + number as u8) {
                break;
            }
            // In a chain of fixed length, a node seen at an earlier position may be needed at this
            // one.
            if self.length().is_some() {
                is_false.fill(false);
                is_true.fill(false);
            }
            for (before, after) in std::mem::take(&mut truths) {
                search.tick(1 + web.weak[before].len())?;
                for &from in web.weak[before].iter().filter(|&&from| from != victim) {
                    let links = if is_false[from] { &[][..] } else { &web.strong[from] };
                    search.tick(links.len())?;
                    for (to, bond) in links {
                        let hop = Hop { from, to: *to, bond, after };
                        if *to == victim || !self.admits(number, before, &hop) {
                            continue;
                        }
                        is_false[from] = true;
                        if std::mem::replace(&mut is_true[*to], true) {
                            continue;
                        }
                        truths.push((*to, Some(hops.len())));
                        hops.push(hop);
                        let earlier = |hop: &Hop<'a>| hop.after.map(|index| hops[index]);
                        if self.ends(number, *to, victim) {
                            let mut chain: Vec<_> =
                                std::iter::successors(Some(hop), earlier).collect();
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

    fn ends(&self, number: usize, truth: usize, victim: usize) -> bool {
        let is_free = self.grade.technique == Technique::GroupedChain;
        self.length().map_or(number > 1, |length| number == length)
            && (is_free || self.web.nodes[truth].digit == self.web.nodes[victim].digit)
            && self.web.weak[truth].contains(&victim)
    }

    fn step(&self, chain: &[Hop]) -> Step {
        let (board, node) = (self.board, |index: usize| self.web.nodes[index].clone());
        let told: Vec<_> =
            chain.iter().map(|hop| (node(hop.from), hop.bond.clone(), node(hop.to))).collect();
        let (start, end) = (node(chain[0].from), node(chain[chain.len() - 1].to));
        let cells = told.iter().flat_map(|(from, bond, to)| match bond {
            Bond::Set(cells) => cells.clone(),
            Bond::Region(_) => [&from.cells[..], &to.cells].concat(),
        });
        let links = told.clone();
        let mut step = Step::new(self.grade.plus(chain.len() as u8), cells, move |words, _| {
            tell(words, &links)
        });
        for (index, (from, bond, to)) in told.iter().enumerate() {
            step = match bond {
                Bond::Set(cells) if cells.len() > 1 => {
                    step.given_cells(cells.clone()).part("set", cells.clone())
                }
                Bond::Set(cells) => step.given_cells(cells.clone()),
                Bond::Region(region) => {
                    step.lacking(Digits::only(to.digit), board.blank_cells(*region))
                }
            };
            step = step.linking(from.sample(), to.sample(), true);
            if let Some((next, ..)) = told.get(index + 1) {
                step = step.linking(to.sample(), next.sample(), false);
            }
        }
        let mut victims = start.clashes(board);
        let others = end.clashes(board);
        victims.retain(|victim| others.contains(victim));
        let digits = told.iter().flat_map(|(from, _, to)| [from.digit, to.digit]).collect();
        step.about(digits).part("end", [start.cells, end.cells].concat()).eliminating(victims)
    }
}

/// A chain that meets a node twice holds a shorter one.
fn is_simple(chain: &[Hop]) -> bool {
    let nodes: HashSet<_> = chain.iter().flat_map(|hop| [hop.from, hop.to]).collect();
    nodes.len() == 2 * chain.len()
}

fn tell(words: &Words, links: &[(Node, Bond, Node)]) -> String {
    let parts = |node: &Node| (words.cells(&node.cells, "or"), words.digit(node.digit));
    let truth = |node: &Node| match parts(node) {
        (cell, digit) if node.cells.len() == 1 => format!("{cell} is {digit}"),
        (cells, digit) => format!("{digit} is in {cells}"),
    };
    let denial = |node: &Node| match parts(node) {
        (cell, digit) if node.cells.len() == 1 => format!("{cell} is not {digit}"),
        (cells, digit) => format!("{digit} is not in {cells}"),
    };
    let mut text = format!("1. Suppose {}", denial(&links[0].0));
    for (number, (from, bond, to)) in (2..).zip(links) {
        let (cells, digit) = parts(to);
        let result = match bond {
            Bond::Set(set) if set.len() == 1 => format!("it is {digit}"),
            Bond::Set(set) => {
                format!("the set {} needs its {digit}, in {cells}", words.cells(set, "and"))
            }
            Bond::Region(region) => format!("{} has its {digit} in {cells}", words.region(*region)),
        };
        let lost = if number == 2 { String::new() } else { format!("{}, so ", denial(from)) };
        text += &format!("\n{number}. Then {lost}{result}");
    }
    if links.iter().any(|(_, bond, _)| matches!(bond, Bond::Set(set) if set.len() > 1)) {
        text.insert_str(0, "A set has one digit to spare: without one, it needs all its others\n");
    }
    format!("{text}\nEither {}, or {}", truth(&links[0].0), truth(&links[links.len() - 1].2))
}
