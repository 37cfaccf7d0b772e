//! Simple colouring: where a digit has two places in a region, paint them in opposite colours, and
//! go on from each. All the cells of one colour hold the digit, and none of the other.

use crate::explain::prelude::*;

const COLOURS: [&str; 2] = ["colour A", "colour B"];

/// Cells that are painted together, and the regions that join them.
#[derive(Default)]
struct Cluster {
    colours: [Vec<Cell>; 2],
    joins: Vec<(Cell, usize, Cell)>,
}

pub fn colouring(board: &Board, search: &mut StepSearch, grade: Grade) -> Result<()> {
    for digit in board.digits() {
        let mut painted = CellSet::EMPTY;
        for start in board.cells_with(digit).iter() {
            if !painted.contains(start) {
                let cluster = Cluster::paint(board, (start, digit), &mut painted, search)?;
                search.offer(cluster.step(board, digit, grade));
            }
        }
    }
    Ok(())
}

impl Cluster {
    fn paint(
        board: &Board,
        (start, digit): Candidate,
        painted: &mut CellSet,
        search: &mut StepSearch,
    ) -> Result<Self> {
        let (mut cluster, mut pending) = (Self::default(), vec![(start, 0)]);
        painted.insert(start);
        while let Some((cell, colour)) = pending.pop() {
            cluster.colours[colour].push(cell);
            search.tick(16 + board.geometry.memberships[cell].len())?;
            for member in board.geometry.memberships[cell].iter().filter(|member| member.is_full) {
                let others = board.places(member.region, digit) & !member.bit;
                if has_one_bit(others) && !painted.contains(board.cell_at(member.region, others)) {
                    let other = board.cell_at(member.region, others);
                    painted.insert(other);
                    pending.push((other, 1 - colour));
                    cluster.joins.push((cell, member.region, other));
                }
            }
        }
        cluster.colours.iter_mut().for_each(|cells| cells.sort_unstable());
        Ok(cluster)
    }

    /// `None` for a single link, which is only pointing or claiming.
    fn step(self, board: &Board, digit: Digit, grade: Grade) -> Option<Step> {
        self.joins.get(1)?;
        let seen = self.colours.each_ref().map(|cells| {
            cells.iter().fold(CellSet::EMPTY, |seen, &cell| seen | board.seeing([cell], digit))
        });
        let wrong =
            (0..2).find(|&colour| self.colours[colour].iter().any(|&at| seen[colour].contains(at)));
        let targets = wrong
            .map_or(seen[0] & seen[1], |colour| self.colours[colour].iter().copied().collect());
        let cells = self.colours.concat();
        let grade = grade.plus(cells.len().min(100) as u8);
        let mut step = Step::new(grade, cells, move |words, step| {
            let [first, second] = [0, 1].map(|colour| words.cells(&step.parts[colour].1, "and"));
            let digit = words.digit(digit);
            let end = match wrong.map(|colour| COLOURS[colour]) {
                Some(name) => format!("Two cells of {name} see each other, so it is not that one"),
                None => format!("A cell that sees both colours sees a {digit} either way"),
            };
            format!(
                "Where {digit} has two places in a region, give them opposite colours\n\
                     Either all of colour A are {digit}: {first}\n\
                     Or all of colour B are {digit}: {second}\n{end}"
            )
        });
        for (from, region, to) in self.joins {
            step = step.relying_on(Digits::only(digit), board.blank_cells(region));
            step = step.linking(&[(from, digit), (to, digit)], true);
        }
        step.parts = COLOURS.into_iter().zip(self.colours).collect();
        Some(step.marking(Digits::only(digit)).eliminating(each_with(&targets, digit)))
    }
}
