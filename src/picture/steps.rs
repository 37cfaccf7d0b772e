//! Deductions for a player: a hint by degrees, or all the steps, each on a picture.

use std::collections::BTreeMap;

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::explain::difficulty;
use crate::explain::{self, Lesson, Solver, Step, help, rate};
use crate::formats::plural;
use crate::model::{Cell, Digit, Digits, Puzzle};
use crate::picture::{Ink, Scene};

const COMPLETE: &str = "The grid is complete and correct";

/// How much of a step is given away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Degree {
    Name,
    Place,
    Reason,
}

/// A position, and perhaps a step to show on it.
#[derive(Clone)]
pub struct Exhibit {
    pub puzzle: Puzzle,
    pub lesson: Option<(Lesson, Degree)>,
}

impl Exhibit {
    pub fn scene(&self) -> Scene<'_> {
        let mut scene = Scene { has_labels: true, ..Scene::of(&self.puzzle) };
        self.show_step(&mut scene);
        scene
    }

    pub fn step(&self) -> Option<&Step> {
        self.lesson.as_ref().map(|(lesson, _)| &lesson.step)
    }

    pub fn show_step(&self, scene: &mut Scene) {
        let Some((Lesson { before, step }, degree @ (Degree::Place | Degree::Reason))) =
            &self.lesson
        else {
            return;
        };
        scene.grounds.fill(Ink::Paper);
        scene.tint(step.cells.iter().copied(), Ink::Marked);
        if self.needs_candidates() {
            scene.notes.clone_from(before);
        }
        if *degree == Degree::Place {
            return;
        }
        let pattern = step.cells.iter().flat_map(|&cell| {
            (before[cell] & step.digits).iter().map(move |digit| ((cell, digit), Ink::Link))
        });
        let linked = step.links.iter().flat_map(|link| [link.from, link.to]);
        let numbered = step.numbered(self.puzzle.known_rules());
        let linked = linked.chain(numbered.iter().map(|&(candidate, _)| candidate));
        scene.stressed = (pattern.chain(linked.map(|candidate| (candidate, Ink::Link))))
            .chain(step.eliminate.iter().map(|&candidate| (candidate, Ink::Eliminated)))
            .chain(step.place.iter().map(|&candidate| (candidate, Ink::Placed)))
            .collect();
        for &((cell, digit), _) in &scene.stressed {
            scene.notes[cell] |= Digits::only(digit);
        }
        scene.links = step.links.iter().map(|link| (link.from, link.to, link.is_strong)).collect();
        scene.names = names(step, &numbered);
    }

    /// Whether the picture must show candidates. It need not for a single that follows from the
    /// digits alone, which candidates would give away.
    pub fn needs_candidates(&self) -> bool {
        self.lesson.as_ref().is_some_and(|(Lesson { before, step }, _)| {
            !step.eliminate.is_empty()
                || !step.links.is_empty()
                || *before != self.puzzle.known_rules().candidates(&self.puzzle.grid)
        })
    }

    /// The reason, once it is given away.
    pub fn lines(&self) -> Vec<String> {
        let (grid, rules) = (&self.puzzle.grid, self.puzzle.known_rules());
        match &self.lesson {
            Some((lesson, Degree::Reason)) => lesson.step.lines(rules, grid.symbols),
            _ => Vec::new(),
        }
    }

    pub fn help(&self) -> Option<String> {
        self.step()
            .map(|step| format!("About the {}: {}", step.technique.name(), help(step.technique)))
    }
}

/// The label of each cell of a step: the numbers of the reason's lines that name it, or else the
/// name of its part, such as "pivot".
fn names(step: &Step, numbered: &[((Cell, Digit), usize)]) -> Vec<(Cell, String)> {
    let mut names: BTreeMap<Cell, Vec<String>> = BTreeMap::new();
    for &((cell, _), number) in numbered {
        names.entry(cell).or_default().push(number.to_string());
    }
    for (name, cells) in &step.parts {
        for &cell in cells {
            names.entry(cell).or_insert_with(|| vec![name.to_string()]);
        }
    }
    names.into_iter().map(|(cell, own)| (cell, own.join(", "))).collect()
}

/// The eliminations that lead to the next digit, and then the step that places it, if any does.
#[derive(Clone)]
pub struct Hint {
    puzzle: Puzzle,
    lessons: Vec<Lesson>,
    /// How many times it has been repeated.
    repeats: usize,
}

impl Hint {
    pub fn new(puzzle: &Puzzle, is_proper: bool, budget: &mut Budget) -> Result<Self> {
        let lessons = explain::hint(puzzle.rules()?, &puzzle.grid, is_proper, budget)?;
        match lessons[..] {
            [] if puzzle.grid.is_full() => Err(Error::Impossible(COMPLETE.into())),
            [] => Err(no_digit(is_proper)),
            _ => Ok(Self { puzzle: puzzle.clone(), lessons, repeats: 0 }),
        }
    }

    /// This hint one degree further, if it is a hint for `puzzle`.
    pub fn repeated(&self, puzzle: &Puzzle) -> Option<Self> {
        let is_same = self.puzzle.grid == puzzle.grid
            && self.puzzle.known_rules().stated() == puzzle.known_rules().stated();
        is_same.then(|| Self { repeats: self.repeats + 1, ..self.clone() })
    }

    fn place(&self) -> (usize, Degree) {
        let degrees = [Degree::Name, Degree::Place, Degree::Reason];
        (self.repeats / 3 % self.lessons.len(), degrees[self.repeats % 3])
    }

    pub fn exhibit(&self) -> Exhibit {
        let (index, degree) = self.place();
        Exhibit { puzzle: self.puzzle.clone(), lesson: Some((self.lessons[index].clone(), degree)) }
    }

    /// What to say at this degree. With `is_shown`, a picture has the reason.
    pub fn sentence(&self, is_shown: bool) -> String {
        let ((index, degree), count) = (self.place(), self.lessons.len());
        let (step, grid, rules) =
            (&self.lessons[index].step, &self.puzzle.grid, self.puzzle.known_rules());
        let number = if count > 1 { format!("Step {} of {count}: ", index + 1) } else { "".into() };
        let name = step.technique.name();
        match degree {
            Degree::Name => format!("{number}Look for: {name} (repeat to see where)"),
            Degree::Place => {
                format!("{number}Look at the marked cells: {name} (repeat to see why)")
            }
            Degree::Reason if is_shown => {
                let more = if index + 1 < count { " (repeat for the next step)" } else { "" };
                format!("{number}{}{more}", step.outcome(rules, grid.symbols))
            }
            Degree::Reason => format!("{number}{}", step.text(rules, grid.symbols)),
        }
    }

    /// The digit that the hint leads to, and why.
    pub fn placement(&self, is_proper: bool) -> Result<((Cell, Digit), String)> {
        let (step, grid, rules) = (
            &self.lessons[self.lessons.len() - 1].step,
            &self.puzzle.grid,
            self.puzzle.known_rules(),
        );
        let &placement = step.place.first().ok_or_else(|| no_digit(is_proper))?;
        Ok((placement, step.text(rules, grid.symbols)))
    }
}

fn no_digit(is_proper: bool) -> Error {
    let cause = why_stuck(is_proper);
    Error::Impossible(format!("No digit can be deduced: {cause}; sudoku-solve-cell reveals one"))
}

/// A summary, and every step on the position before it.
pub fn walk_through(
    puzzle: &Puzzle,
    is_proper: bool,
    budget: &mut Budget,
) -> Result<(String, Vec<Exhibit>)> {
    let (grid, rules) = (&puzzle.grid, puzzle.rules()?);
    if grid.is_full() {
        return Err(Error::Impossible(COMPLETE.into()));
    }
    let mut position = puzzle.clone();
    position.clues = Some(puzzle.setter_grid().clone());
    let (mut solver, mut steps) = (Solver::new(rules, grid, is_proper), Vec::new());
    loop {
        let before = solver.candidates().to_vec();
        let Some(step) = solver.next_step(budget)? else { break };
        let puzzle = position.clone();
        step.place.iter().for_each(|&(cell, digit)| position.grid.set(cell, digit));
        steps.push(Exhibit { puzzle, lesson: Some((Lesson { before, step }, Degree::Reason)) });
    }
    let outcome = if solver.is_solved() {
        difficulty(rate(rules, grid, is_proper, None, budget)?, true)
    } else {
        format!("then {}", why_stuck(is_proper))
    };
    Ok((format!("{}; {outcome}", plural(steps.len(), "step")), steps))
}

fn why_stuck(is_proper: bool) -> &'static str {
    if is_proper {
        "the known techniques run out"
    } else {
        "a guess is needed, as there are several solutions"
    }
}
