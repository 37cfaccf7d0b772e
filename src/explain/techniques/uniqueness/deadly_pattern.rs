//! One of a deadly pattern's *exits*, or guardians, must hold an extra candidate. The deductions
//! from that are types 1 to 4 of unique rectangles, and apply to unique loops and BUGs as well.

use crate::explain::prelude::*;

/// The most cells, besides the exits, in a subset that they complete.
const MAX_PARTNERS: usize = 4;

pub struct DeadlyPattern<'a> {
    pub board: &'a Board<'a>,
    pub cells: &'a [Cell],
    /// The two digits of a loop. A BUG has different ones from cell to cell.
    pub pair: Option<Digits>,
    /// The cells that have extra candidates, with those candidates.
    pub exits: &'a [(Cell, Digits)],
    pub grade: Grade,
}

impl DeadlyPattern<'_> {
    pub fn offer_steps(&self, search: &mut StepSearch) -> Result<()> {
        let board = self.board;
        let exits: Vec<_> = self.exits.iter().map(|&(cell, _)| cell).collect();
        match *self.exits {
            [] => return Ok(()),
            [(cell, extras)] => {
                let targets = board.among(cell, Digits(!extras.0)).collect();
                self.offer(search, 0, None, targets, |_| String::new());
                return Ok(());
            }
            _ => {}
        }
        if let Some(digit) = self.extras().single() {
            let targets = each_with(&board.seeing(exits.iter().copied(), digit), digit);
            self.offer(search, 0, None, targets, |_| String::new());
        }
        for member in &board.geometry.memberships[exits[0]] {
            search.tick(board.digit_count())?;
            let Some(positions) = board.geometry.positions(member.region, &exits) else { continue };
            if member.is_full && exits.len() == 2 {
                self.confined_digit(search, member.region, positions);
                self.hidden_subsets(search, member.region, positions)?;
            }
            self.naked_subsets(search, member.region, positions)?;
        }
        Ok(())
    }

    fn extras(&self) -> Digits {
        self.exits.iter().fold(Digits::NONE, |all, &(_, extras)| all | extras)
    }

    /// Type 4: if one of two exits holds a digit of the pattern, the other holds an extra.
    fn confined_digit(&self, search: &mut StepSearch, region: usize, exits: u32) {
        let board = self.board;
        let in_pattern = board.all_digits() - self.extras();
        for digit in in_pattern.iter().filter(|&digit| board.places(region, digit) == exits) {
            let lost = |&(cell, extras): &(Cell, Digits)| {
                board.among(cell, Digits(!extras.0) - Digits::only(digit))
            };
            let targets = self.exits.iter().flat_map(lost).collect();
            self.offer(search, 0, Some(region), targets, move |words| {
                let (region, digit) = (words.region(region), words.digit(digit));
                format!("\nThe other exit is the {digit} of {region}, which has no other place")
            });
        }
    }

    /// Type 3: the exits act as one cell that holds their extra candidates.
    fn naked_subsets(&self, search: &mut StepSearch, region: usize, exits: u32) -> Result<()> {
        let (board, extras) = (self.board, self.extras());
        for partners in 1..=MAX_PARTNERS {
            search.tick(partners * partners * board.digit_count())?;
            let masks = board.candidates_by_position(region).enumerate().map(|(position, mask)| {
                if mask == 0 || exits >> position & 1 != 0 { 0 } else { mask | extras.0 }
            });
            for Choice { chosen, union } in choices(masks, partners, partners + 1) {
                search.tick(board.digit_count())?;
                let targets = board.within(region, !(chosen | exits), Digits(union));
                let cells: Vec<_> = board.cells_at(region, chosen).collect();
                self.offer(search, partners as u8, Some(region), targets, move |words| {
                    let (cells, region) = (words.cells(&cells, "and"), words.region(region));
                    let digits = words.digits(Digits(union), "and");
                    format!("\nThat exit and {cells} then hold the {digits} of {region}")
                });
            }
        }
        Ok(())
    }

    /// Type 3 with a hidden subset: the exits have room for only one of a loop's two digits.
    fn hidden_subsets(&self, search: &mut StepSearch, region: usize, exits: u32) -> Result<()> {
        let (board, Some(pair)) = (self.board, self.pair) else { return Ok(()) };
        let of_pair = pair.iter().fold(0, |all, digit| all | board.places(region, digit)) & !exits;
        for partners in 1..=MAX_PARTNERS {
            search.tick(partners * partners * board.digit_count())?;
            let masks = board.places_by_digit(region).map(|places| {
                if places == 0 || places & exits != 0 { 0 } else { places | of_pair }
            });
            let pair_alone = has_one_bit(of_pair).then_some(Choice { chosen: 0, union: of_pair });
            let subsets: Vec<_> = match partners {
                1 => pair_alone.into_iter().collect(),
                _ => choices(masks, partners - 1, partners).collect(),
            };
            for Choice { chosen, union } in subsets {
                search.tick(board.digit_count())?;
                let digits = pair | Digits(chosen);
                let targets = board.within(region, union, Digits(!digits.0));
                let cells: Vec<_> = board.cells_at(region, union).collect();
                self.offer(search, partners as u8, Some(region), targets, move |words| {
                    let (cells, digits) = (words.cells(&cells, "and"), words.digits(digits, "and"));
                    let (pair, region) = (words.digits(pair, "and"), words.region(region));
                    format!(
                        "\nThe exits hold at most one of {pair}, so {region} needs {cells} for the \
                         rest of {digits}"
                    )
                });
            }
        }
        Ok(())
    }

    /// Offers a step. Its reason says that an exit holds an extra candidate, and `consequence` adds
    /// what that means in `region`.
    fn offer(
        &self,
        search: &mut StepSearch,
        extra_rating: u8,
        region: Option<usize>,
        targets: Vec<Candidate>,
        consequence: impl Fn(&Wording) -> String + Send + Sync + 'static,
    ) {
        let (board, grade) = (self.board, self.grade.plus(extra_rating));
        if targets.is_empty() || !search.wants(grade.rating) {
            return;
        }
        let (pair, exits) = (self.pair, self.exits.to_vec());
        let step = Step::new(grade, self.cells.to_vec(), move |words, Step { cells, .. }| {
            let danger = match pair {
                Some(pair) => {
                    let (cells, pair) = (words.cells(cells, "and"), words.digits(pair, "and"));
                    format!(
                        "Suppose {cells} held only {pair}\n\
                             The two digits could be swapped there, but the puzzle has one solution"
                    )
                }
                None => format!(
                    "Without {}, every blank cell would have two candidates\n\
                         Each would come twice in each region, which gives two solutions or none",
                    describe_extras(words, &exits)
                ),
            };
            let exit = if exits.len() == 1 { "The exit" } else { "One of the exits" };
            let (options, consequence) = (describe_exits(words, &exits), consequence(words));
            format!("{danger}\n{exit} must hold something else: {options}{consequence}")
        });
        let step = match pair {
            Some(pair) => step.marking(pair).relying_on_cells(self.cells.to_vec()),
            None => step.marking(self.extras()).relying_on_cells(board.cells()),
        };
        let around = region.into_iter().flat_map(|at| board.blank_cells(at));
        let step =
            step.relying_on_cells(around).labelling("exit", self.exits.iter().map(|exit| exit.0));
        search.offer(step.eliminating(targets));
    }
}

/// "r1c1 or r1c2 is 5", or "r1c1 is 5, or r1c2 is 6 or 7".
fn describe_exits(words: &Wording, exits: &[(Cell, Digits)]) -> String {
    let clauses = group_by_extras(exits).map(|(cells, extras)| {
        format!("{} is {}", words.cells(&cells, "or"), words.digits(extras, "or"))
    });
    clauses.collect::<Vec<_>>().join(", or ")
}

/// "the 5 in r1c1 and r1c2", or "the 5 in r1c1 and the 6 and 7 in r1c2".
fn describe_extras(words: &Wording, exits: &[(Cell, Digits)]) -> String {
    let phrases = group_by_extras(exits).map(|(cells, extras)| {
        format!("the {} in {}", words.digits(extras, "and"), words.cells(&cells, "and"))
    });
    list(phrases, "and")
}

/// The runs of exits that have the same extra candidates.
fn group_by_extras(exits: &[(Cell, Digits)]) -> impl Iterator<Item = (Vec<Cell>, Digits)> {
    let runs = exits.chunk_by(|one, next| one.1 == next.1);
    runs.map(|run| (run.iter().map(|&(cell, _)| cell).collect(), run[0].1))
}
