//! A rule, a piece of one, or a sum that the rule of 45 gives.

use std::collections::{BTreeMap, HashSet};

use crate::error::Result;
use crate::explain::search::Search;
use crate::explain::words::Words;
use crate::model::{Cell, Digits};
use crate::rules::primitive::Sum;
use crate::rules::{Constraint, ImpliedSum, Primitive, Rules};

/// A rule on more cells than this many rows have is taken a cell at a time.
const MOST_ROWS: usize = 3;

pub enum Source {
    Rule(usize),
    /// What a rule says of one cell.
    Around(usize, Cell),
    Houses(ImpliedSum),
}

pub struct Condition {
    pub source: Source,
    /// Each once.
    pub cells: Vec<Cell>,
    pub primitives: Vec<Primitive>,
}

impl Condition {
    fn new(source: Source, primitives: Vec<Primitive>) -> Self {
        let mut seen = HashSet::new();
        let cells = primitives.iter().flat_map(|primitive| &primitive.cells);
        Self {
            source,
            cells: cells.copied().filter(|&cell| seen.insert(cell)).collect(),
            primitives,
        }
    }

    pub fn stated(rules: &Rules) -> impl Iterator<Item = Self> {
        let by_rule = rules.primitives().chunk_by(|one, other| one.rule == other.rule);
        by_rule.filter(|all| !all.iter().all(is_in_candidates)).flat_map(|primitives| {
            let rule = primitives[0].rule;
            let whole = Self::new(Source::Rule(rule), primitives.to_vec());
            let is_local = whole.cells.len() <= MOST_ROWS * rules.side();
            if is_local || primitives.iter().any(|primitive| primitive.cells.len() > 2) {
                return vec![whole];
            }
            let mut around: BTreeMap<Cell, Vec<_>> = BTreeMap::new();
            for primitive in primitives {
                primitive
                    .cells
                    .iter()
                    .for_each(|&at| around.entry(at).or_default().push(primitive.clone()));
            }
            around
                .into_iter()
                .map(|(cell, own)| Self::new(Source::Around(rule, cell), own))
                .collect()
        })
    }

    pub fn implied(sum: ImpliedSum) -> Self {
        let weights = [vec![1; sum.inside.len()], vec![-1; sum.outside.len()]].concat();
        let constraint = Constraint::Sum(Sum { weights, total: sum.total });
        let cells = [&sum.inside[..], &sum.outside].concat();
        Self::new(Source::Houses(sum), vec![Primitive { rule: 0, cells, constraint }])
    }

    /// The total, if it says that its cells differ and add up to that.
    pub fn cage_total(&self) -> Option<i64> {
        let mut constraints = self.primitives.iter().map(|primitive| &primitive.constraint);
        constraints.clone().find(|it| matches!(it, Constraint::Distinct(_)))?;
        constraints.find_map(|it| match it {
            Constraint::Sum(sum) if sum.is_plain() => Some(sum.total),
            _ => None,
        })
    }

    /// Runs the propagators until they change nothing. False means that it cannot hold.
    pub fn narrow(
        &self,
        rules: &Rules,
        contents: &mut [Digits],
        search: &mut Search,
    ) -> Result<bool> {
        let count =
            |contents: &[Digits]| self.cells.iter().map(|&at| contents[at].len()).sum::<usize>();
        loop {
            let before = count(contents);
            for primitive in &self.primitives {
                search.tick(16 + primitive.cost())?;
                if !rules.narrow(primitive, contents) {
                    return Ok(false);
                }
            }
            if count(contents) == before {
                return Ok(true);
            }
        }
    }

    /// As the subject of a sentence: "the thermometer from r1c1".
    pub fn phrase(&self, words: &Words) -> String {
        match &self.source {
            &Source::Rule(rule) => words.rules.phrase(rule).into(),
            &Source::Around(rule, cell) => {
                format!("{} around {}", words.rules.phrase(rule), words.cell(cell))
            }
            Source::Houses(sum) => format!(
                "the rule of 45 on {} ({})",
                words.regions(&sum.houses),
                equation(words, sum)
            ),
        }
    }
}

/// Whether a board's candidates and peers already say all that `primitive` does.
fn is_in_candidates(primitive: &Primitive) -> bool {
    primitive.only_makes_peers() || matches!(primitive.constraint, Constraint::Digits(_))
}

/// "r1c8 + r1c9 = 12", or "r1c9 = r2c9 + 3".
pub fn equation(words: &Words, sum: &ImpliedSum) -> String {
    let (left, right) = match sum.total {
        _ if sum.inside.is_empty() => (&sum.outside, &sum.inside),
        ..0 => (&sum.outside, &sum.inside),
        _ => (&sum.inside, &sum.outside),
    };
    let terms = |cells: &[Cell]| cells.iter().map(|&cell| words.cell(cell)).collect::<Vec<_>>();
    let mut right = terms(right);
    right.extend((sum.total != 0).then(|| sum.total.abs().to_string()));
    format!("{} = {}", terms(left).join(" + "), right.join(" + "))
}
