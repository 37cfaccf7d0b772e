//! Many puzzles in one text, solved on threads, with a line of results for each.

use crate::budget::Budget;
use crate::error::Result;
use crate::formats::Text;
use crate::formats::position::Positions;
use crate::formats::read::{Expect, Finding, Scanner};
use crate::memory::exhausted;
use crate::model::Puzzle;
use crate::parallel;
use crate::rules::Rule;
use crate::solver::classic::{ClassicBoard, Kernel};
use crate::solver::{solutions, status};

/// The fewest and the most puzzles that share the kernel's lanes. Fewer would leave lanes idle,
/// and more would leave threads idle.
const CHUNK: (usize, usize) = (48, 1024);

/// A puzzle, and the byte at which it starts.
struct BatchItem<'t>(usize, Content<'t>);

enum Content<'t> {
    /// A plain 9x9 line, borrowed from the text, under the standard rules.
    Line(&'t [u8; 81]),
    Puzzle(Box<Puzzle>),
    /// Its line's number, and the cause.
    Unreadable(Box<str>),
}

impl BatchItem<'_> {
    fn is_classic(&self) -> bool {
        match &self.1 {
            Content::Line(_) => true,
            Content::Puzzle(puzzle) => puzzle.known_rules().is_classic(),
            Content::Unreadable(_) => false,
        }
    }
}

pub struct Batch<'t> {
    pub text: Text<'t>,
    pub rules: &'t [Rule],
    pub threads: usize,
}

/// How many puzzles have each status.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub unique: u64,
    pub multiple: u64,
    pub none: u64,
    pub unreadable: u64,
}

/// The lines of results of a chunk.
#[derive(Default)]
struct Results {
    text: Vec<u8>,
    /// For each line: its puzzle's number of solutions up to 2 (`None` if unreadable), and its end
    /// in `text`.
    lines: Vec<(Option<u8>, usize)>,
}

const UNREADABLE: &str = "unreadable ";

impl Results {
    fn push(&mut self, solutions: Option<u8>, write: impl FnOnce(&mut Vec<u8>)) {
        match solutions {
            Some(count) => {
                self.text.extend_from_slice(status(count.into()).as_bytes());
                self.text.push(b' ');
            }
            None => self.text.extend_from_slice(UNREADABLE.as_bytes()),
        }
        write(&mut self.text);
        self.text.push(b'\n');
        self.lines.push((solutions, self.text.len()));
    }
}

impl Batch<'_> {
    /// A line for each puzzle: its status, and its first solution or else itself.
    pub fn solve(&self, budget: &mut Budget) -> Result<(Vec<u8>, Tally)> {
        let mut text = Vec::with_capacity(self.text.len() + self.text.len() / 8);
        let tally = self.run(budget, |_, results| {
            text.try_reserve(results.text.len()).map_err(|_| exhausted())?;
            text.extend_from_slice(&results.text);
            Ok(())
        })?;
        Ok((text, tally))
    }

    /// The results as a user browses them: each that is not `unique` starts with `line N: `.
    pub fn report(&self, budget: &mut Budget) -> Result<(Vec<u8>, Tally)> {
        let (mut text, mut positions) = (Vec::new(), Positions::new(&self.text));
        let tally = self.run(budget, |entries, results| {
            text.try_reserve(2 * results.text.len()).map_err(|_| exhausted())?;
            let mut start = 0;
            for (&BatchItem(at, _), &(solutions, end)) in entries.iter().zip(&results.lines) {
                match solutions {
                    None => start += UNREADABLE.len(),
                    Some(1) => {}
                    Some(_) => text.extend(format!("line {}: ", positions.line(at)).bytes()),
                }
                text.extend_from_slice(&results.text[start..end]);
                start = end;
            }
            Ok(())
        })?;
        Ok((text, tally))
    }

    /// Calls `sink` with each chunk of entries and its results, in order.
    fn run(
        &self,
        budget: &mut Budget,
        mut sink: impl FnMut(&[BatchItem], &Results) -> Result<()>,
    ) -> Result<Tally> {
        let mut tally = Tally::default();
        let mut scanner = Scanner::new(self.text, Expect::Collection).under(self.rules)?;
        let (mut positions, mut held, mut done) = (Positions::new(&self.text), None, 0);
        let most_puzzles = self.text.len() / 81;
        let share = if self.threads == 1 { CHUNK.1 } else { most_puzzles / self.threads / 16 };
        let size = share.clamp(CHUNK.0, CHUNK.1);
        // A chunk is a run of entries for the kernel, or any other entry by itself.
        let next_chunk = |budget: &mut Budget| {
            let mut chunk: Vec<BatchItem> = Vec::from_iter(held.take());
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
        parallel::stream(self.threads, budget, next_chunk, solve, |(results, chunk), budget| {
            sink(&chunk, &results)?;
            for (solutions, _) in results.lines {
                *match solutions {
                    None => &mut tally.unreadable,
                    Some(0) => &mut tally.none,
                    Some(1) => &mut tally.unique,
                    Some(_) => &mut tally.multiple,
                } += 1;
            }
            done += chunk.len() as u64;
            budget.report(done);
            budget.poll()
        })?;
        Ok(tally)
    }

    #[inline]
    fn read<'t>(
        &self,
        scanner: &mut Scanner<'t>,
        positions: &mut Positions,
        budget: &mut Budget,
    ) -> Result<Option<BatchItem<'t>>> {
        if self.rules.is_empty()
            && let Some((start, line)) = scanner.next_plain_line()
        {
            return Ok(Some(BatchItem(start, Content::Line(line))));
        }
        let (start, cause) = match scanner.next(budget)? {
            None => return Ok(None),
            Some(Finding::Fault { fault, .. }) => (fault.at, fault.cause),
            Some(Finding::Grid(found)) => {
                let start = found.places[0].start;
                match found
                    .puzzle(self.rules)
                    .and_then(|puzzle| puzzle.rules().cloned().map(|_| puzzle))
                {
                    Ok(puzzle) => {
                        return Ok(Some(BatchItem(start, Content::Puzzle(Box::new(puzzle)))));
                    }
                    Err(error) => (start, error.to_string()),
                }
            }
        };
        let line = format!("line {}: {}", positions.line(start), cause.replace('\n', " "));
        Ok(Some(BatchItem(start, Content::Unreadable(line.into()))))
    }
}

fn solve_chunk(chunk: &[BatchItem], budget: &mut Budget) -> Result<Results> {
    let mut results = Results::default();
    match &chunk[0].1 {
        Content::Unreadable(cause) => results.push(None, |text| text.extend(cause.bytes())),
        Content::Puzzle(puzzle) if !chunk[0].is_classic() => {
            let found = solutions(puzzle.rules()?, &puzzle.grid, 2, budget)?;
            let line = found.first().unwrap_or(&puzzle.grid).to_string();
            results.push(Some(found.len() as u8), |text| text.extend(line.bytes()));
        }
        _ => return solve_classic(chunk, budget),
    }
    Ok(results)
}

fn solve_classic(chunk: &[BatchItem], budget: &mut Budget) -> Result<Results> {
    let board = |index: usize| match &chunk[index].1 {
        Content::Line(line) => ClassicBoard::from_line(line),
        Content::Puzzle(puzzle) => ClassicBoard::from(&puzzle.grid),
        Content::Unreadable(_) => unreachable!("an unreadable entry is a chunk by itself"),
    };
    let verdicts = Kernel::best().solve_each(chunk.len(), board, budget)?;
    let mut results = Results {
        text: Vec::with_capacity(chunk.len() * ("multiple \n".len() + 81)),
        lines: Vec::with_capacity(chunk.len()),
    };
    for (BatchItem(_, content), verdict) in chunk.iter().zip(&verdicts) {
        results.push(Some(verdict.solutions), |text| match content {
            Content::Line(line) if verdict.solutions == 0 => {
                text.extend(line.map(|symbol| if symbol == b'0' { b'.' } else { symbol }));
            }
            Content::Puzzle(puzzle) if verdict.solutions == 0 => {
                text.extend(puzzle.grid.to_string().bytes());
            }
            _ => text.extend(verdict.first.iter().map(|digit| b'0' + digit)),
        });
    }
    Ok(results)
}
