//! The lanes, with a share of the work for the SAT solver, until either has every solution.

use std::ops::ControlFlow::{self, Break, Continue};

use super::matching;
use super::visits::Visits;
use crate::budget::Budget;
use crate::error::Result;
use crate::model::{Digit, Digits};
use crate::rules::{Constraint, Primitive, Rules};
use crate::solver::lanes::{LaneSearch, Model};
use crate::solver::sat::SatSearch;
use crate::solver::vector::Kernel;

/// Past its equal share, the SAT solver gets one unit of work for this many of the lanes'.
const LATE_SHARE: u64 = 16;

/// How much work the SAT solver gets. Both numbers count the work that the lanes have done.
#[derive(Clone, Copy)]
struct SatSchedule {
    /// When it next has a turn. The gaps between turns grow by half.
    next_turn: u64,
    /// Up to this, it gets as much work as the lanes.
    equal_share_limit: u64,
}

impl SatSchedule {
    /// Clause learning is poor at sums and automata.
    const ARITHMETIC: Self = Self { next_turn: 200_000, equal_share_limit: 0 };
    /// The lanes seldom stall on a small board with rectangular boxes.
    const SMALL: Self = Self { next_turn: 100_000, equal_share_limit: 20_000 };
    /// They often do on a jigsaw or a Latin square, which learning is good at.
    const SMALL_IRREGULAR: Self = Self { next_turn: 5_000, equal_share_limit: 2_000_000 };
    /// Learning is at its best on a large board.
    const LARGE: Self = Self { next_turn: 30_000, equal_share_limit: u64::MAX };

    /// The most cells of a small board.
    const SMALL_AREA: usize = 81;

    fn for_puzzle(rules: &Rules, primitives: &[Primitive]) -> Self {
        let is_arithmetic = |primitive: &Primitive| match primitive.constraint {
            Constraint::Sum(_) | Constraint::Automaton(_) => true,
            Constraint::Digits(_) | Constraint::Distinct(_) | Constraint::Pair(_) => false,
        };
        if primitives.iter().any(is_arithmetic) {
            Self::ARITHMETIC
        } else if rules.layout().area() > Self::SMALL_AREA {
            Self::LARGE
        } else if rules.box_shape().is_none() {
            Self::SMALL_IRREGULAR
        } else {
            Self::SMALL
        }
    }
}

pub struct Race<'a, 'b> {
    rules: &'a Rules,
    primitives: &'a [Primitive],
    candidates: Vec<Digits>,
    sat: Option<SatSearch<'b>>,
    /// The work that had been done at the start.
    start: u64,
    sat_work: u64,
    schedule: SatSchedule,
}

impl<'a, 'b> Race<'a, 'b> {
    pub fn new(rules: &'a Rules, primitives: &'a [Primitive], candidates: Vec<Digits>) -> Self {
        let schedule = SatSchedule::for_puzzle(rules, primitives);
        Self { rules, primitives, candidates, sat: None, start: 0, sat_work: 0, schedule }
    }

    pub fn run(mut self, wanted: u64, visits: &mut Visits, budget: &mut Budget<'b>) -> Result<()> {
        let model = Model::new(self.rules, self.primitives, budget)?;
        let search = LaneSearch::new(Kernel::best(), &model, &self.candidates, wanted);
        self.start = budget.spent();
        search.run(budget, &mut |solutions, budget| self.follow_turn(solutions, visits, budget))?;
        Ok(())
    }

    /// Offers the solutions from one turn of the lanes, then runs the SAT solver if its turn is
    /// due.
    fn follow_turn(
        &mut self,
        solutions: &[Digit],
        visits: &mut Visits,
        budget: &mut Budget<'b>,
    ) -> Result<ControlFlow<()>> {
        let mut solutions = solutions.chunks(self.candidates.len());
        if solutions.any(|solution| visits.offer_from_lanes(solution, budget).is_break()) {
            return Ok(Break(()));
        }
        let (before, lanes_work) = (budget.spent(), budget.spent() - self.start - self.sat_work);
        if lanes_work < self.schedule.next_turn || !visits.has_room() {
            return Ok(Continue(()));
        }
        self.schedule.next_turn = lanes_work + lanes_work / 2;
        let sat = match &mut self.sat {
            Some(sat) => sat,
            None if !matching::can_be_filled(self.rules, &self.candidates) => return Ok(Break(())),
            none => {
                none.insert(SatSearch::new(self.rules, self.primitives, &self.candidates, budget)?)
            }
        };
        let share = (lanes_work.min(self.schedule.equal_share_limit) + lanes_work / LATE_SHARE)
            .saturating_sub(self.sat_work);
        visits.remembered().iter().for_each(|solution| sat.forbid(solution));
        let outcome = budget.within(share, |budget| {
            while visits.has_room() {
                match sat.solve(budget)? {
                    Some(solution) if visits.offer(&solution, budget).is_continue() => {
                        sat.forbid(&solution)
                    }
                    _ => return Ok(Break(())),
                }
            }
            Ok(Continue(()))
        })?;
        self.sat_work += budget.spent() - before;
        Ok(outcome.unwrap_or(Continue(())))
    }
}
