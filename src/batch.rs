//! Many puzzles in one text, solved on threads, with a line of results for each.

use std::io::Write;

use crate::budget::Budget;
use crate::engine::classic::{Board, Kernel};
use crate::error::Result;
use crate::grid::Grid;
use crate::parallel;
use crate::rules::{Rule, Rules};
use crate::solve::{solutions, status};
use crate::text::position::Positions;
use crate::text::read::{Expect, Finding, Scanner};

/// The fewest and the most puzzles that share the kernel's lanes. Fewer would leave lanes idle,
/// and more would leave threads idle.
const CHUNK: (usize, usize) = (48, 1024);

/// A puzzle, and the byte at which it starts.
struct Entry<'t>(usize, Content<'t>);

enum Content<'t> {
    /// Straight from the text, under the standard rules.
    Line(&'t [u8; 81]),
    /// With all its rules.
    Grid(Box<(Grid, Vec<Rule>)>),
    /// Its line of results.
    Unreadable(Box<str>),
}

impl Entry<'_> {
    fn is_classic(&self) -> bool {
        match &self.1 {
            Content::Line(_) => true,
            Content::Grid(puzzle) => puzzle.0.side() == 9 && puzzle.1.is_empty(),
            Content::Unreadable(_) => false,
        }
    }
}

pub struct Batch<'t> {
    pub text: &'t str,
    pub rules: &'t [Rule],
    pub threads: usize,
}

/// The results of a batch as a user browses them.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// Each line that is not `unique` starts with `line N: `.
    pub text: String,
    pub unique: u64,
    pub multiple: u64,
    pub none: u64,
    pub unreadable: u64,
}

impl Batch<'_> {
    /// A line for each puzzle: its status, and its first solution or else itself.
    pub fn solve(&self, budget: &mut Budget) -> Result<Vec<u8>> {
        let mut results = Vec::with_capacity(self.text.len() + self.text.len() / 8);
        self.run(budget, |_, lines| results.extend_from_slice(lines))?;
        Ok(results)
    }

    pub fn report(&self, budget: &mut Budget) -> Result<Report> {
        let (mut report, mut positions) = (Report::default(), Positions::new(self.text));
        self.run(budget, |entries, lines| {
            let lines = String::from_utf8_lossy(lines);
            for (Entry(start, _), line) in entries.iter().zip(lines.split_inclusive('\n')) {
                let (status, rest) = line.split_once(' ').unwrap_or_default();
                let (count, shown) = match status {
                    "unique" => (&mut report.unique, line),
                    "multiple" => (&mut report.multiple, line),
                    "none" => (&mut report.none, line),
                    _ => (&mut report.unreadable, rest),
                };
                *count += 1;
                if matches!(status, "multiple" | "none") {
                    report.text.push_str(&format!("line {}: ", positions.line(*start)));
                }
                report.text.push_str(shown);
            }
        })?;
        Ok(report)
    }

    /// Shows `sink` each chunk of entries, in order, with their lines of results.
    fn run(&self, budget: &mut Budget, mut sink: impl FnMut(&[Entry], &[u8])) -> Result<()> {
        let mut scanner = Scanner::new(self.text, Expect::Collection);
        let (mut positions, mut held, mut done) = (Positions::new(self.text), None, 0);
        let most_puzzles = self.text.len() / 81;
        let share = if self.threads == 1 { CHUNK.1 } else { most_puzzles / self.threads / 16 };
        let size = share.clamp(CHUNK.0, CHUNK.1);
        // A chunk is a run of entries for the kernel, or any other entry by itself.
        let next_chunk = |budget: &mut Budget| {
            let mut chunk: Vec<Entry> = Vec::from_iter(held.take());
            while chunk.len() < size
                && let Some(entry) = self.read(&mut scanner, &mut positions, budget)?
            {
                if chunk.first().is_some_and(|first| !(first.is_classic() && entry.is_classic())) {
                    held = Some(entry);
                    break;
                }
                chunk.push(entry);
            }
            Ok(Some(chunk).filter(|chunk| !chunk.is_empty()))
        };
        let solve = |chunk: Vec<_>, budget: &mut Budget| Ok((solve_chunk(&chunk, budget)?, chunk));
        parallel::stream(self.threads, budget, next_chunk, solve, |(lines, chunk), budget| {
            sink(&chunk, &lines);
            done += chunk.len() as u64;
            budget.report(done);
            budget.poll()
        })
    }

    #[inline]
    fn read<'t>(
        &self,
        scanner: &mut Scanner<'t>,
        positions: &mut Positions,
        budget: &mut Budget,
    ) -> Result<Option<Entry<'t>>> {
        if self.rules.is_empty()
            && let Some((start, line)) = scanner.next_plain_line()
        {
            return Ok(Some(Entry(start, Content::Line(line))));
        }
        let (start, cause) = match scanner.next(budget)? {
            None => return Ok(None),
            Some(Finding::Fault { fault, .. }) => (fault.at, fault.cause),
            Some(Finding::Grid(found)) => {
                let (start, rules) = (found.places[0].start, found.rules(self.rules));
                match Rules::new(found.grid.side(), &rules) {
                    Ok(_) => {
                        return Ok(Some(Entry(
                            start,
                            Content::Grid(Box::new((found.grid, rules))),
                        )));
                    }
                    Err(error) => (start, error.to_string()),
                }
            }
        };
        let line =
            format!("unreadable line {}: {}\n", positions.line(start), cause.replace('\n', " "));
        Ok(Some(Entry(start, Content::Unreadable(line.into()))))
    }
}

fn solve_chunk(chunk: &[Entry], budget: &mut Budget) -> Result<Vec<u8>> {
    match &chunk[0].1 {
        Content::Unreadable(line) => Ok(line.as_bytes().to_vec()),
        Content::Grid(puzzle) if !chunk[0].is_classic() => {
            let (grid, rules) = &**puzzle;
            let rules = Rules::new(grid.side(), rules)?;
            let found = solutions(&rules, grid, 2, budget)?;
            Ok(format!("{} {}\n", status(found.len()), found.first().unwrap_or(grid)).into_bytes())
        }
        _ => solve_classic(chunk, budget),
    }
}

fn solve_classic(chunk: &[Entry], budget: &mut Budget) -> Result<Vec<u8>> {
    let board = |index: usize| match &chunk[index].1 {
        Content::Line(line) => Board::from_line(line),
        Content::Grid(puzzle) => Board::from(&puzzle.0),
        Content::Unreadable(_) => unreachable!("an unreadable entry is a chunk by itself"),
    };
    let verdicts = Kernel::best().solve_each(chunk.len(), board, budget)?;
    let mut lines = Vec::with_capacity(chunk.len() * ("multiple \n".len() + 81));
    for (Entry(_, content), verdict) in chunk.iter().zip(&verdicts) {
        lines.extend_from_slice(status(verdict.solutions.into()).as_bytes());
        lines.push(b' ');
        match content {
            Content::Line(line) if verdict.solutions == 0 => {
                lines.extend(line.map(|symbol| if symbol == b'0' { b'.' } else { symbol }));
            }
            Content::Grid(puzzle) if verdict.solutions == 0 => {
                write!(lines, "{}", puzzle.0).expect("a vector takes any bytes");
            }
            _ => lines.extend(verdict.first.iter().map(|digit| b'0' + digit)),
        }
        lines.push(b'\n');
    }
    Ok(lines)
}
