//! Making a puzzle on the board: rules on the selected cells, and what the clues allow.

use std::collections::BTreeSet;

use super::game::{Analysis, Game};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::model::{Cell, Puzzle};
use crate::rules::{Datum, Rule, forms};
use crate::solver::diagnose::diagnose;
use crate::solver::{self, exact_candidates};

/// The parts of a rule's form that the selection gives. The user is asked for the others.
const SELECTED: [&str; 6] = ["CELL", "CELL...", "(CELL...)", "HEAD", "EDGE", "WAY"];

/// A rule that can be added or removed.
pub struct Offer {
    pub name: String,
    pub meaning: String,
    /// The parts of its form that the user must type.
    pub questions: Vec<String>,
    action: Action,
}

enum Action {
    /// The rule's name and the parts of its form.
    Add(Vec<String>),
    Remove(Rule),
}

impl Game {
    pub fn switch_setting(&mut self) {
        (self.is_setting, self.is_noting) = (!self.is_setting, false);
    }

    /// The rules that bear on the chosen cells or on none, and then every kind of rule.
    pub fn offers(&self) -> Vec<Offer> {
        let (rules, chosen) = (&self.rules, BTreeSet::from_iter(self.chosen()));
        let touching = (rules.primitives().iter())
            .filter(|primitive| primitive.cells.iter().any(|cell| chosen.contains(cell)));
        let touching = BTreeSet::from_iter(touching.map(|primitive| primitive.rule));
        let removable = rules.stated().iter().enumerate().filter(|&(index, rule)| {
            rule.shapes_boxes() || rules.shapes(index).is_empty() || touching.contains(&index)
        });
        let removal = |(_, rule): (_, &Rule)| Offer {
            name: format!("remove {rule}"),
            meaning: String::new(),
            questions: Vec::new(),
            action: Action::Remove(rule.clone()),
        };
        let addition = |(form, meaning): (Datum, &str)| {
            let items = form.as_list().map_or(vec![form.clone()], <[_]>::to_vec);
            let written = items.iter().map(Datum::to_string).collect::<Vec<_>>().join("\n");
            let parts = Vec::from_iter(written.replace(" ...", "...").lines().map(String::from));
            let (words, blanks): (Vec<_>, Vec<_>) =
                parts.iter().cloned().partition(|part| part.starts_with(char::is_lowercase));
            Offer {
                name: words.join(" "),
                meaning: meaning.into(),
                questions: blanks.into_iter().filter(|it| !SELECTED.contains(&&**it)).collect(),
                action: Action::Add(parts),
            }
        };
        removable.map(removal).chain(forms().map(addition)).collect()
    }

    /// Takes the offer with this `name`. A rule that is there already is removed.
    pub fn take_offer(&mut self, name: &str, answers: &[String]) -> Result<String> {
        let offer = self.offers().into_iter().find(|offer| offer.name == name);
        let rule =
            match offer.ok_or_else(|| Error::unreadable(format!("Unknown rule {name}")))?.action {
                Action::Remove(rule) => rule,
                Action::Add(parts) => self.fill_in(&parts, answers)?,
            };
        let is_new = !self.position.rules.contains(&rule);
        self.change(|position| {
            position
                .rules
                .retain(|old| *old != rule && !(old.shapes_boxes() && rule.shapes_boxes()));
            position.rules.extend(is_new.then(|| rule.clone()));
        })?;
        self.selection.clear();
        Ok(format!("{} {rule}", if is_new { "Added" } else { "Removed" }))
    }

    fn fill_in(&self, parts: &[String], answers: &[String]) -> Result<Rule> {
        let (chosen, mut answers) = (self.chosen(), answers.iter());
        let mut cells = chosen.iter().map(|&cell| Datum::cell_at(cell, self.side()).to_string());
        let mut take = |count| cells.by_ref().take(count).collect::<Vec<_>>().join(" ");
        let mut fill = |part: &String| {
            Ok(match part.as_str() {
                "CELL" | "HEAD" => take(1),
                "CELL..." => take(usize::MAX),
                "(CELL...)" => format!("({})", take(chosen.len().div_ceil(2))),
                "EDGE" => self.line_of_sight(&chosen)?.0.to_string(),
                "WAY" => self.line_of_sight(&chosen)?.1.into(),
                word if word.starts_with(char::is_lowercase) => word.into(),
                "MAP" => Datum::string(answers.next().map_or("", |it| it)).to_string(),
                list if list.starts_with('(') => {
                    format!("({})", answers.next().map_or("", |it| it))
                }
                _ => answers.next().cloned().unwrap_or_default(),
            })
        };
        let text = parts.iter().map(&mut fill).collect::<Result<Vec<_>>>()?.join(" ");
        let text = if parts.len() > 1 { format!("({text})") } else { text };
        match <[_; 1]>::try_from(Rule::read_all(&text).map_err(Error::unreadable)?) {
            Ok([rule]) => Ok(rule),
            Err(_) => Err(Error::unreadable(format!("{text} is not one rule"))),
        }
    }

    /// The place outside the board from which the first `cells` lead in, and their way.
    fn line_of_sight(&self, cells: &[Cell]) -> Result<(Datum, &'static str)> {
        let side = self.side() as i64;
        let square = |cell: Cell| (cell as i64 / side + 1, cell as i64 % side + 1);
        let inwards = |at: i64| i64::from(at == 1) - i64::from(at == side);
        let (row, column) = square(cells[0]);
        let (down, right) = match cells.get(1).copied().map(square) {
            Some((next_row, next_column)) => {
                ((next_row - row).signum(), (next_column - column).signum())
            }
            None => (inwards(row), inwards(column)),
        };
        if [row - down, column - right].iter().all(|at| (1..=side).contains(at)) {
            let sentence = "Select the first two cells that the clue looks along, from the edge";
            return Err(Error::Impossible(sentence.into()));
        }
        let ways = [["up-left", "up-right"], ["down-left", "down-right"]];
        Ok((
            Datum::cell(row - down, column - right),
            ways[usize::from(down > 0)][usize::from(right > 0)],
        ))
    }

    /// Works out the next part of what a setter is shown. False means that none was left.
    pub fn analyse(&mut self, budget: &mut Budget) -> Result<bool> {
        let (rules, clues) = (&self.rules, &self.position.clues);
        match self.analysis {
            _ if !self.is_setting => return Ok(false),
            Analysis { verdict: None, .. } => {
                self.analysis.verdict = Some(match solver::count(rules, clues, 2, budget)? {
                    0 => {
                        let puzzle = Puzzle::under(clues.clone(), rules.clone());
                        format!("no solution: {}", diagnose(&puzzle, budget)?.cause())
                    }
                    1 => "one solution".into(),
                    _ => "several solutions".into(),
                });
            }
            Analysis { candidates: None, .. } => {
                self.analysis.candidates = Some(exact_candidates(rules, clues, budget)?);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}
