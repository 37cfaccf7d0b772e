//! The puzzles to time, and the check of an answer.

use std::path::Path;

use anyhow::{Context, Result};
use fastrand::Rng;
use sudoku_core::budget::Budget;
use sudoku_core::generate::{Request, generate};
use sudoku_core::model::Grid;
use sudoku_core::rules::Rules;

use crate::isomorph::isomorph;

pub struct Set {
    pub name: String,
    pub puzzles: Vec<Grid>,
    /// What follows each puzzle on its line.
    pub remarks: Vec<String>,
}

impl Set {
    /// The sets in `files`, a puzzle a line, or else one that is made here.
    pub fn all(files: &[String]) -> Result<Vec<Self>> {
        if !files.is_empty() {
            return files.iter().map(|file| Self::read(Path::new(file))).collect();
        }
        let rules = Rules::new(9, &[])?;
        let make = |seed| {
            generate(&rules, &Request { seed, ..Request::default() }, &mut Budget::unlimited())
        };
        let puzzles = (0..2000).map(make).collect::<Result<_, _>>()?;
        Ok(vec![Self { name: "generated".into(), puzzles, remarks: Vec::new() }])
    }

    fn read(file: &Path) -> Result<Self> {
        let text = std::fs::read_to_string(file).with_context(|| file.display().to_string())?;
        let entry = |line: &str| {
            let mut words = line.split_whitespace();
            let puzzle =
                words.by_ref().filter(|word| word.len() >= 81).find_map(Grid::from_line)?;
            Some((puzzle, words.next().unwrap_or("").to_owned()))
        };
        let (puzzles, remarks): (Vec<_>, _) = text.lines().filter_map(entry).unzip();
        anyhow::ensure!(!puzzles.is_empty(), "No puzzles in {}", file.display());
        Ok(Self {
            name: file.file_stem().unwrap_or_default().display().to_string(),
            puzzles,
            remarks,
        })
    }

    /// `count` seeded isomorphs, spread evenly over the set.
    pub fn isomorphs(&self, count: usize) -> Vec<Grid> {
        let seed = std::env::var("SEED").ok().and_then(|seed| seed.parse().ok()).unwrap_or(1);
        let (mut rng, size) = (Rng::with_seed(seed), self.puzzles.len());
        let source = |index: usize| if count < size { index * size / count } else { index % size };
        (0..count).map(|index| isomorph(&self.puzzles[source(index)], &mut rng)).collect()
    }
}

/// Whether `answer` is full, keeps the givens and breaks no rule.
pub fn solves(answer: &Grid, puzzle: &Grid, rules: &Rules) -> bool {
    answer.is_full()
        && puzzle.givens().all(|(cell, digit)| answer.given(cell) == Some(digit))
        && rules.clashes(answer).is_empty()
}
