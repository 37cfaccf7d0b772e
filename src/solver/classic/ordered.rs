//! One puzzle on all the lanes, with its solutions in depth-first order.

use std::collections::VecDeque;

use super::board::ClassicBoard;
use super::lanes::Lanes;
use crate::budget::Budget;
use crate::error::Result;
use crate::solver::chutes::CELLS;
use crate::solver::vector::Kernel;
use crate::solver::visitor::Visitor;

/// Sweeps without a solution after which the search asks whether it is in a dead subtree.
/// The hardest proper puzzles need a few hundred. The fuzzer should reach that question often.
pub const SWEEPS_BEFORE_STALL: u32 = if cfg!(fuzzing) { 16 } else { 1024 };

const LANES_PER_LEAF: u64 = 2;

/// A subtree that is yet to be visited.
enum Subtree {
    Waiting(Box<ClassicBoard>),
    InLane(usize),
    Solved(Box<ClassicBoard>),
}

impl Kernel {
    /// The lanes work ahead on the subtrees that come next, but a solution is visited only once
    /// all before it is done.
    pub fn search(self, puzzle: &ClassicBoard, budget: &mut Budget, visit: Visitor) -> Result<()> {
        let mut lanes = Lanes::new(self);
        let mut frontier = VecDeque::with_capacity(64);
        lanes.load(0, puzzle);
        frontier.push_back(Subtree::InLane(0));
        let (mut fruitless_sweeps, mut is_solvable) = (0, false);
        // Working ahead pays only in a bushy tree, so each leaf opens further lanes.
        let mut open_lanes = 1;
        while !frontier.is_empty() {
            budget.spend(1)?;
            open_lanes += LANES_PER_LEAF * advance(&mut lanes, &mut frontier);
            while let Some(Subtree::Solved(solution)) = frontier.front() {
                if visit(&solution.digits()).is_break() {
                    return Ok(());
                }
                frontier.pop_front();
                (fruitless_sweeps, is_solvable) = (0, true);
            }
            fruitless_sweeps += 1;
            if fruitless_sweeps > SWEEPS_BEFORE_STALL {
                if !is_solvable && !puzzle.has_solution(budget)? {
                    return Ok(());
                }
                drop_dead_subtrees(&mut lanes, &mut frontier, budget)?;
                (fruitless_sweeps, is_solvable) = (0, true);
            }
            fill_lanes(&mut lanes, open_lanes, &mut frontier);
        }
        Ok(())
    }
}

/// Sweeps once, and puts what became of each lane's subtree in its place. Counts the leaves.
fn advance(lanes: &mut Lanes, frontier: &mut VecDeque<Subtree>) -> u64 {
    let report = lanes.sweep();
    let mut due = report.failed.len() + report.solved.len() + report.stuck.len();
    let mut index = 0;
    while due > 0 {
        match frontier[index] {
            Subtree::InLane(lane) if report.failed.contains(lane) => {
                frontier.remove(index);
                due -= 1;
                continue;
            }
            Subtree::InLane(lane) if report.solved.contains(lane) => {
                frontier[index] = Subtree::Solved(Box::new(lanes.board(lane)));
                due -= 1;
            }
            Subtree::InLane(lane) if report.stuck.contains(lane) => {
                let mut other = Box::new(ClassicBoard([0; CELLS]));
                lanes.split(lane, &mut other);
                frontier.insert(index + 1, Subtree::Waiting(other));
                due -= 1;
            }
            _ => {}
        }
        index += 1;
    }
    report.failed.len() + report.solved.len()
}

fn fill_lanes(lanes: &mut Lanes, open_lanes: u64, frontier: &mut VecDeque<Subtree>) {
    let mut waiting = frontier.iter_mut().filter(|subtree| matches!(subtree, Subtree::Waiting(_)));
    for lane in lanes.idle().each().take_while(|&lane| (lane as u64) < open_lanes) {
        let Some(subtree) = waiting.next() else { break };
        if let Subtree::Waiting(board) = std::mem::replace(subtree, Subtree::InLane(lane)) {
            lanes.load(lane, &board);
        }
    }
}

/// Drops the subtrees before the next solution. It only prunes, so the order stays as it was.
fn drop_dead_subtrees(
    lanes: &mut Lanes,
    frontier: &mut VecDeque<Subtree>,
    budget: &mut Budget,
) -> Result<()> {
    for subtree in frontier.iter_mut() {
        if let Subtree::InLane(lane) = *subtree {
            *subtree = Subtree::Waiting(Box::new(lanes.board(lane)));
        }
    }
    while lanes.unload().is_some() {}
    while let Some(Subtree::Waiting(board)) = frontier.front()
        && !board.has_solution(budget)?
    {
        frontier.pop_front();
    }
    Ok(())
}
