//! When a link may be solved.
//!
//! Most published puzzles state some rules only in prose or drawings. The rules that a decoder took
//! from such a link are its *reading*, and each part that it did not understand is a [`Doubt`].
//! Unless [`confirm`] shows that the doubts do not matter, they become `unread` rules.

use super::decoded::Decoded;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::model::Grid;
use crate::rules::{Rule, Rules};
use crate::solver;

/// A link that needs more work than this is not confirmed.
const MAX_WORK: u64 = 1_000_000;

const MAX_UNREAD_RULES: usize = 40;
const MAX_UNREAD_CHARACTERS: usize = 300;

/// What a part of a link may do to the reading. The user is told of the parts in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Risk {
    /// It may change what the clues mean, so only a stored solution can confirm the reading.
    ChangesClues,
    /// It may add a rule, which cannot matter if the reading has one solution.
    AddsRule,
    /// It shows that the reading is wrong.
    Contradicts,
    /// It seems to state no rule, so it is named only if no other part is.
    Slight,
}

/// A part of a link that was not understood.
pub struct Doubt {
    pub risk: Risk,
    /// The setter's sentence, or our description of the part.
    pub text: String,
}

impl Doubt {
    pub fn new(risk: Risk, text: impl Into<String>) -> Self {
        Self { risk, text: text.into() }
    }
}

/// `reading` as it is if it is confirmed, and otherwise with an `unread` rule for each doubt.
/// Either way its other rules fit its board.
pub fn confirm(
    mut reading: Decoded,
    mut doubts: Vec<Doubt>,
    budget: &mut Budget,
) -> Result<Decoded> {
    doubts.extend(remove_misfits(&mut reading, budget)?);
    let rules = Rules::new(reading.grid.layout(), &reading.rules)?;
    match budget.within(MAX_WORK, |budget| is_confirmed(&reading, &rules, &mut doubts, budget))? {
        Some(true) => return Ok(reading),
        Some(false) => {}
        None => doubts.push(Doubt::new(
            Risk::Contradicts,
            "whether the rules that were read are enough, which takes too long to check",
        )),
    }
    reading.rules.extend(unread_rules(doubts));
    Ok(reading)
}

/// Adds a doubt if the stored solution breaks the reading.
fn is_confirmed(
    reading: &Decoded,
    rules: &Rules,
    doubts: &mut Vec<Doubt>,
    budget: &mut Budget,
) -> Result<bool> {
    let (clues, stored) = (reading.setter_grid(), reading.about.solution.as_ref());
    if let Some(stored) = stored
        && !is_part_of_a_solution(stored, clues, rules, budget)?
    {
        let text = "the stored solution, which breaks the rules that were read";
        doubts.push(Doubt::new(Risk::Contradicts, text));
    }
    if doubts.is_empty() {
        return Ok(true);
    }
    let has = |risk| doubts.iter().any(|doubt| doubt.risk == risk);
    if has(Risk::Contradicts) || has(Risk::ChangesClues) && !stored.is_some_and(Grid::is_full) {
        return Ok(false);
    }
    Ok(solver::count(rules, clues, 2, budget)? == 1)
}

fn is_part_of_a_solution(
    stored: &Grid,
    clues: &Grid,
    rules: &Rules,
    budget: &mut Budget,
) -> Result<bool> {
    let mut both = clues.clone();
    stored.givens().for_each(|(cell, digit)| both.set(cell, digit));
    let keeps_clues = stored.givens().all(|(cell, digit)| clues.allowed(cell).contains(digit));
    Ok(keeps_clues && solver::is_solvable(rules, &both, budget)?)
}

/// Takes out the rules that cannot hold on the board, such as a cage with an impossible total.
fn remove_misfits(reading: &mut Decoded, budget: &mut Budget) -> Result<Vec<Doubt>> {
    let (layout, mut misfits) = (*reading.grid.layout(), Vec::new());
    if !matches!(Rules::new(layout, &reading.rules), Err(Error::Unreadable { .. })) {
        return Ok(misfits);
    }
    let boxes = reading.rules.iter().find(|rule| rule.shapes_boxes()).cloned();
    for rule in std::mem::take(&mut reading.rules) {
        budget.poll()?;
        match Rules::new(layout, &Vec::from_iter(boxes.iter().chain([&rule]).cloned())) {
            Err(Error::Unreadable { cause, .. }) => {
                let text = format!("{}, which does not fit: {cause}", rule.to_datum().brief());
                misfits.push(Doubt::new(Risk::Contradicts, text));
            }
            _ => reading.rules.push(rule),
        }
    }
    Ok(misfits)
}

fn unread_rules(mut doubts: Vec<Doubt>) -> Vec<Rule> {
    if doubts.iter().any(|doubt| doubt.risk != Risk::Slight) {
        doubts.retain(|doubt| doubt.risk != Risk::Slight);
    }
    doubts.sort_by_key(|doubt| doubt.risk);
    if doubts.len() > MAX_UNREAD_RULES {
        let more = doubts.drain(MAX_UNREAD_RULES - 1..).count();
        doubts.push(Doubt::new(Risk::AddsRule, format!("{more} more parts of the link")));
    }
    let unread = |doubt: &Doubt| super::prose::one_line(&doubt.text, MAX_UNREAD_CHARACTERS);
    doubts.iter().map(unread).map(Rule::unread).collect()
}
