//! A folded search tree, as a figure or as text.

use super::folding::FoldedNode;
use crate::picture::{Figure, Fragment, Ink, Paint, TextMark};
use crate::rules::Point;
use crate::solver::tree::NodeKind;

/// How far apart the leaves are, where the levels are 1 apart.
const LEAF_DISTANCE: f32 = 1.2;

impl FoldedNode {
    fn sign(&self) -> (&'static str, Ink) {
        match self.kind {
            _ if self.folded.is_some() => ("▲", Ink::Conflict),
            NodeKind::Choice => ("●", Ink::Link),
            NodeKind::Failure => ("■", Ink::Conflict),
            NodeKind::Solution => ("◆", Ink::Placed),
        }
    }
}

/// For each node, its parent and whether it is that one's last child.
fn parents(nodes: &[FoldedNode]) -> Vec<(Option<usize>, bool)> {
    let (mut parents, mut path) = (Vec::<(_, bool)>::new(), Vec::<usize>::new());
    for (index, node) in nodes.iter().enumerate() {
        if let Some(&sibling) = path.get(node.depth) {
            parents[sibling].1 = false;
        }
        path.truncate(node.depth);
        parents.push((path.last().copied(), true));
        path.push(index);
    }
    parents
}

/// What each sign means.
pub fn tree_key() -> Vec<Fragment> {
    let kinds = [
        (NodeKind::Choice, None, " choice  "),
        (NodeKind::Failure, None, " failure  "),
        (NodeKind::Solution, None, " solution  "),
        (NodeKind::Choice, Some(0), " failed subtree\n\n"),
    ];
    let entry = |(kind, folded, name)| {
        let (sign, ink) = FoldedNode { depth: 0, kind, guess: None, folded }.sign();
        [Fragment::new(sign, ink), Fragment::plain(name)]
    };
    kinds.into_iter().flat_map(entry).collect()
}

/// A line for each node.
pub fn tree_text(nodes: &[FoldedNode]) -> Vec<Fragment> {
    let (mut fragments, mut stems) = (Vec::new(), Vec::new());
    for (node, (parent, is_last)) in nodes.iter().zip(parents(nodes)) {
        stems.truncate(node.depth.saturating_sub(1));
        if parent.is_some() {
            fragments.push(Fragment::plain(stems.concat() + if is_last { "└─" } else { "├─" }));
            stems.push(if is_last { "  " } else { "│ " });
        }
        let ((sign, ink), guess) = (node.sign(), node.guess.as_deref().unwrap_or("start"));
        let size = node.folded.map(|count| format!(" ({count} nodes)")).unwrap_or_default();
        fragments.extend([Fragment::new(sign, ink), Fragment::plain(format!(" {guess}{size}\n"))]);
    }
    fragments
}

/// Each leaf has a column, and each parent is centred above its children.
pub fn tree_figure(nodes: &[FoldedNode]) -> Figure {
    let (parents, mut next_x) = (parents(nodes), 0.0);
    let mut places = Vec::from_iter(nodes.iter().enumerate().map(|(index, node)| {
        let is_leaf = parents.get(index + 1).is_none_or(|&(parent, _)| parent != Some(index));
        let x = next_x;
        next_x += if is_leaf { LEAF_DISTANCE } else { 0.0 };
        Point { x, y: node.depth as f32 }
    }));
    // In reverse order a parent comes after its children, and its first child is the last of those.
    let mut right_ends = vec![0.0; nodes.len()];
    for (index, &(parent, is_last)) in parents.iter().enumerate().rev() {
        let Some(parent) = parent else { continue };
        if is_last {
            right_ends[parent] = places[index].x;
        }
        places[parent].x = (places[index].x + right_ends[parent]) / 2.0;
    }
    let depth = nodes.iter().map(|node| node.depth).max().unwrap_or(0) as f32;
    let mut figure =
        Figure::new(Point { x: -0.7, y: -0.35 }, Point { x: next_x - 0.4, y: depth + 0.8 });
    for (&at, &(parent, _)) in places.iter().zip(&parents) {
        if let Some(parent) = parent {
            figure.line([places[parent], at.moved(0.0, -0.5), at], Paint::stroke(Ink::Grid, 0.025));
        }
    }
    nodes.iter().zip(places).for_each(|(node, at)| draw_node(&mut figure, node, at));
    figure
}

fn draw_node(figure: &mut Figure, node: &FoldedNode, at: Point) {
    let paint = Paint::fill(node.sign().1);
    let corners =
        |corners: &[(f32, f32)]| Vec::from_iter(corners.iter().map(|&(x, y)| at.moved(x, y)));
    let label = |words: &str, down| TextMark::new(words, at.moved(0.0, down), 0.22, Ink::Text);
    match (node.folded, node.kind) {
        (Some(count), _) => {
            figure.line(corners(&[(0.0, -0.19), (0.31, 0.35), (-0.31, 0.35)]), paint);
            figure.text(label(&count.to_string(), 0.52));
        }
        (_, NodeKind::Choice) => figure.disc(at, 0.17, paint),
        (_, NodeKind::Failure) => figure.rectangle(at, 0.3, 0.3, paint),
        (_, NodeKind::Solution) => {
            figure.line(corners(&[(0.0, -0.21), (0.21, 0.0), (0.0, 0.21), (-0.21, 0.0)]), paint);
        }
    }
    if let Some(guess) = &node.guess {
        figure.labels([(label(guess, -0.36), Ink::Paper)]);
    }
}
