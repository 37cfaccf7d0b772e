//! The contestants. Each starts from the puzzles as text.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use anyhow::{Context, Result};
use libloading::Library;
use sudoku::Sudoku;
use sudoku_core::budget::Budget;
use sudoku_core::model::Grid;
use sudoku_core::solver::classic::{ClassicBoard, Kernel};

use crate::timed;

pub type Line = [u8; 81];

/// How many solutions were found, and the first if the solver tells it.
pub type Answer = (u64, Option<Grid>);

/// As tdoku has it: the puzzle, a limit, options, room for a solution, and room for a count.
type PeerFunction = unsafe extern "C" fn(*const u8, usize, u32, *mut u8, *mut usize) -> usize;

pub enum Solver {
    Crate,
    Peer(PeerFunction, #[expect(dead_code, reason = "it keeps the function loaded")] Library),
    Kernel(Kernel),
    Lisp(Child),
}

impl Solver {
    /// The crate first. `PEER` lists shared libraries, each as `FILE` or `FILE:SYMBOL`.
    pub fn all() -> Result<Vec<(String, Self)>> {
        let mut solvers = vec![("crate".into(), Self::Crate)];
        for peer in std::env::var("PEER").unwrap_or_default().split_whitespace() {
            let (file, symbol) = peer.split_once(':').unwrap_or((peer, "TdokuSolverDpllTriadSimd"));
            // SAFETY: whoever sets PEER vouches that it is sound to load and has a `PeerFunction`.
            let solver = unsafe {
                let library = Library::new(file)?;
                Self::Peer(*library.get(symbol.as_bytes())?, library)
            };
            solvers.push((file.rsplit('/').next().unwrap_or(file).into(), solver));
        }
        for kernel in Kernel::available() {
            let mut emacs = crate::emacs("serve");
            emacs
                .env("SUDOKU_CORE_SIMD", kernel.level().name())
                .stdin(Stdio::piped())
                .stdout(Stdio::piped());
            solvers.push((format!("kernel {}", kernel.level().name()), Self::Kernel(kernel)));
            solvers.push((format!("Lisp {}", kernel.level().name()), Self::Lisp(emacs.spawn()?)));
        }
        Ok(solvers)
    }

    /// The answers when looking for `limit` solutions of each puzzle, and the seconds taken.
    pub fn run(&mut self, lines: &[Line], limit: u64) -> Result<(Vec<Answer>, f64)> {
        let grid = |digits: &[u8]| Grid::new(9, digits.to_vec());
        let counts = |(counts, seconds): (Vec<u64>, f64)| {
            (counts.into_iter().map(|count| (count, None)).collect(), seconds)
        };
        let parse = |line: &Line| {
            Sudoku::from_str_line(str::from_utf8(line).expect("ASCII")).expect("a line")
        };
        let budget = &mut Budget::unlimited();
        Ok(match self {
            Self::Crate if limit == 2 => {
                let solve = |line| {
                    let mut room = [[0; 81]; 2];
                    (parse(line).solutions_up_to_buffer(&mut room, 2) as u64, room[0])
                };
                let (found, seconds) = timed(|| lines.iter().map(solve).collect::<Vec<_>>());
                (
                    found
                        .iter()
                        .map(|(count, first)| (*count, (*count > 0).then(|| grid(first))))
                        .collect(),
                    seconds,
                )
            }
            Self::Crate => counts(timed(|| {
                lines
                    .iter()
                    .map(|line| parse(line).solutions_count_up_to(limit as usize) as u64)
                    .collect()
            })),
            Self::Peer(function, _) => {
                let count = |line: &Line| {
                    // A peer may look at the byte after the puzzle.
                    let (mut puzzle, mut room) = ([0; 96], [0; 96]);
                    puzzle[..81].copy_from_slice(line);
                    // SAFETY: both buffers hold over 81 bytes, and the library is still loaded.
                    unsafe {
                        function(puzzle.as_ptr(), limit as usize, 0, room.as_mut_ptr(), &mut 0)
                            as u64
                    }
                };
                counts(timed(|| lines.iter().map(count).collect()))
            }
            Self::Kernel(kernel) if limit == 2 => {
                let (verdicts, seconds) = timed(|| {
                    kernel.solve_each(
                        lines.len(),
                        |index| ClassicBoard::from_line(&lines[index]),
                        budget,
                    )
                });
                let answers = verdicts?
                    .into_iter()
                    .map(|it| (it.solutions.into(), (it.solutions > 0).then(|| grid(&it.first))));
                (answers.collect(), seconds)
            }
            Self::Kernel(kernel) => {
                let count = |line| {
                    kernel.count(&ClassicBoard::from_line(line), limit, budget).expect("no limit")
                };
                counts(timed(|| lines.iter().map(count).collect()))
            }
            Self::Lisp(emacs) => ask_emacs(emacs, lines, limit)?,
        })
    }
}

/// Emacs times its own call, and leaves the answers in the file that held the puzzles.
fn ask_emacs(emacs: &mut Child, lines: &[Line], limit: u64) -> Result<(Vec<Answer>, f64)> {
    let file = std::env::temp_dir().join(format!("sudoku-bench-{}", emacs.id()));
    std::fs::write(&file, lines.join(&b'\n'))?;
    writeln!(emacs.stdin.as_ref().context("a pipe")?, "({file:?} {limit})")?;
    let mut seconds = String::new();
    BufReader::new(emacs.stdout.as_mut().context("a pipe")?).read_line(&mut seconds)?;
    let answer = |line: &str| match line.split_once(' ') {
        Some(("unique", solution)) => Ok((1, Grid::from_line(solution))),
        Some(("multiple", solution)) => Ok((2, Grid::from_line(solution))),
        Some(("none", _)) => Ok((0, None)),
        _ => Ok((line.parse()?, None)),
    };
    let answers = std::fs::read_to_string(&file)?.lines().map(answer).collect::<Result<_>>();
    std::fs::remove_file(file)?;
    Ok((answers?, seconds.trim().parse()?))
}
