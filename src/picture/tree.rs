//! The outline of a search, as a figure or as text.

use super::tree_outline::{Outline, Twig};
use crate::picture::{Figure, Ink, Paint, Run, Text};
use crate::rules::Point;
use crate::solver::tree::NodeKind;

/// How far apart the leaves are, where the levels are 1 apart.
const COLUMN: f32 = 1.2;

impl Twig {
    fn look(&self) -> (&'static str, Ink) {
        match self.kind {
            _ if self.folded.is_some() => ("▲", Ink::Conflict),
            NodeKind::Choice => ("●", Ink::Link),
            NodeKind::Failure => ("■", Ink::Conflict),
            NodeKind::Solution => ("◆", Ink::Placed),
        }
    }
}

/// For each twig, its parent and whether it is that one's last child.
fn family(twigs: &[Twig]) -> Vec<(Option<usize>, bool)> {
    let (mut family, mut path) = (Vec::<(_, bool)>::new(), Vec::<usize>::new());
    for (index, twig) in twigs.iter().enumerate() {
        if let Some(&elder) = path.get(twig.depth) {
            family[elder].1 = false;
        }
        path.truncate(twig.depth);
        family.push((path.last().copied(), true));
        path.push(index);
    }
    family
}

/// An Org table that compares some named searches.
pub fn tree_table(outlines: &[(&str, Outline)]) -> String {
    let row = |name: &str, [nodes, failures, time]: [String; 3]| {
        format!("| {name:8} | {nodes:>8} | {failures:>8} | {time:>8} |\n")
    };
    let mut table = row("strategy", ["nodes", "failures", "ms"].map(String::from));
    table += "|----------+----------+----------+----------|\n";
    for (name, Outline { effort, time, .. }) in outlines {
        let nodes = format!("{}{}", effort.nodes, if effort.is_complete { "" } else { "+" });
        let time = format!("{:.2}", 1e3 * time.as_secs_f64());
        table += &row(name, [nodes, effort.failures.to_string(), time]);
    }
    table
}

/// What each sign means.
pub fn tree_key() -> Vec<Run> {
    let kinds = [
        (NodeKind::Choice, None, " choice  "),
        (NodeKind::Failure, None, " failure  "),
        (NodeKind::Solution, None, " solution  "),
        (NodeKind::Choice, Some(0), " failed subtree\n\n"),
    ];
    let entry = |(kind, folded, name)| {
        let (sign, ink) = Twig { depth: 0, kind, guess: None, folded }.look();
        [Run::new(sign, ink), Run::words(name)]
    };
    kinds.into_iter().flat_map(entry).collect()
}

/// A line for each twig.
pub fn tree_text(twigs: &[Twig]) -> Vec<Run> {
    let (mut runs, mut stems) = (Vec::new(), Vec::new());
    for (twig, (parent, is_last)) in twigs.iter().zip(family(twigs)) {
        stems.truncate(twig.depth.saturating_sub(1));
        if parent.is_some() {
            runs.push(Run::words(stems.concat() + if is_last { "└─" } else { "├─" }));
            stems.push(if is_last { "  " } else { "│ " });
        }
        let ((sign, ink), guess) = (twig.look(), twig.guess.as_deref().unwrap_or("start"));
        let size = twig.folded.map(|nodes| format!(" ({nodes} nodes)")).unwrap_or_default();
        runs.extend([Run::new(sign, ink), Run::words(format!(" {guess}{size}\n"))]);
    }
    runs
}

/// Each leaf has a column, and each parent is centred above its children.
pub fn tree_figure(twigs: &[Twig]) -> Figure {
    let (family, mut leaves) = (family(twigs), 0.0);
    let mut places = Vec::from_iter(twigs.iter().enumerate().map(|(index, twig)| {
        let is_leaf = family.get(index + 1).is_none_or(|&(parent, _)| parent != Some(index));
        let x = leaves;
        leaves += if is_leaf { COLUMN } else { 0.0 };
        Point { x, y: twig.depth as f32 }
    }));
    // In reverse order a parent comes after its children, and its first child is the last of those.
    let mut right_ends = vec![0.0; twigs.len()];
    for (index, &(parent, is_last)) in family.iter().enumerate().rev() {
        let Some(parent) = parent else { continue };
        if is_last {
            right_ends[parent] = places[index].x;
        }
        places[parent].x = (places[index].x + right_ends[parent]) / 2.0;
    }
    let depth = twigs.iter().map(|twig| twig.depth).max().unwrap_or(0) as f32;
    let mut figure =
        Figure::new(Point { x: -0.7, y: -0.35 }, Point { x: leaves - 0.4, y: depth + 0.8 });
    for (&at, &(parent, _)) in places.iter().zip(&family) {
        if let Some(parent) = parent {
            figure.line([places[parent], at.moved(0.0, -0.5), at], Paint::stroke(Ink::Grid, 0.025));
        }
    }
    twigs.iter().zip(places).for_each(|(twig, at)| draw_twig(&mut figure, twig, at));
    figure
}

fn draw_twig(figure: &mut Figure, twig: &Twig, at: Point) {
    let paint = Paint::fill(twig.look().1);
    let corners =
        |corners: &[(f32, f32)]| Vec::from_iter(corners.iter().map(|it| at.moved(it.0, it.1)));
    let label = |words: &str, down| Text::new(words, at.moved(0.0, down), 0.22, Ink::Text);
    match (twig.folded, twig.kind) {
        (Some(nodes), _) => {
            figure.line(corners(&[(0.0, -0.19), (0.31, 0.35), (-0.31, 0.35)]), paint);
            figure.text(label(&nodes.to_string(), 0.52));
        }
        (_, NodeKind::Choice) => figure.disc(at, 0.17, paint),
        (_, NodeKind::Failure) => figure.rectangle(at, 0.3, 0.3, paint),
        (_, NodeKind::Solution) => {
            figure.line(corners(&[(0.0, -0.21), (0.21, 0.0), (0.0, 0.21), (-0.21, 0.0)]), paint);
        }
    }
    if let Some(guess) = &twig.guess {
        figure.labels([(label(guess, -0.36), Ink::Paper)]);
    }
}
