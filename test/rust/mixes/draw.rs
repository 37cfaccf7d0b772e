//! Random puzzles under random mixes of rules, from any bytes.

use sudoku_core::budget::Budget;
use sudoku_core::model::{BLANK, Digits, Grid};
use sudoku_core::rules::{Rule, Rules};
use sudoku_core::solver;

use super::brute::fillings;
use super::predicates::{Filled, Square, boxes};

/// A puzzle keeps enough givens to have at most this many fillings for the oracle to sift.
const MOST_FILLINGS: usize = 600;

/// Rules about the whole board, which a grid drawn without them would seldom obey.
pub const WIDE: &[&str] = &[
    "diagonal",
    "(diagonal down)",
    "(diagonal up)",
    "windows",
    "disjoint",
    "anti-knight",
    "anti-king",
    "non-consecutive",
];

/// The rest, with capitals for what is drawn. A LINE may cross itself, and a PATH does not.
pub const LOCAL: &[&str] = &[
    "(region PATH)",
    "(cage SUM PATH)",
    "(cage SUM PATH)",
    "(cage SUM PATH)",
    "(sum SUM LINE)",
    "(digits (DIGIT DIGIT DIGIT) LINE)",
    "(odd LINE)",
    "(even LINE)",
    "(minimum LINE)",
    "(maximum PATH)",
    "(indexer row PATH)",
    "(indexer column PATH)",
    "(indexer box PATH)",
    "(quadruple CORNER DIGIT DIGIT)",
    "(quadruple CORNER DIGIT DIGIT DIGIT DIGIT)",
    "(clone (TWO) (TWO))",
    "(greater TWO)",
    "(difference SMALL TWO)",
    "(ratio SMALL TWO)",
    "(thermo LINE)",
    "(slow-thermo LINE)",
    "(arrow LONG)",
    "(arrow (TWO) LINE LINE)",
    "(double-arrow LONG)",
    "(renban PATH)",
    "(nabner PATH)",
    "(whisper SMALL LINE)",
    "(palindrome LINE)",
    "(zipper LINE)",
    "(between LONG)",
    "(lockout SMALL LONG)",
    "(region-sum LONG)",
    "(entropic LINE)",
    "(modular SMALL LINE)",
    "(sum-line SUM LINE)",
    "(little-killer SUM SLANT)",
    "(sandwich SUM EDGE)",
    "(x-sum SUM EDGE)",
    "(skyscraper DIGIT EDGE)",
    "(numbered-room DIGIT EDGE)",
    "(allowed ((DIGIT DIGIT) (DIGIT DIGIT) (DIGIT DIGIT) (DIGIT DIGIT)) TWO)",
    "all-differences",
    "all-ratios",
    "all-xv",
];

const JIGSAWS: [&str; 3] = [
    "(jigsaw \"AAAB CABB CCDB CDDD\")",
    "(jigsaw \"aaabb aabbb ccddd cceed ceeed\")",
    "(jigsaw \"AAAABB AACBBB CCCCDB ECDDDD EEEDFF EEFFFF\")",
];

/// The first bytes make the first choices, and so shrink well. Later choices depend on them all.
struct Dice<'a> {
    bytes: std::slice::Iter<'a, u8>,
    state: u64,
    side: i64,
}

impl Dice<'_> {
    fn below(&mut self, count: usize) -> usize {
        let byte = self.bytes.next().copied();
        self.state = (self.state ^ u64::from(byte.unwrap_or(0)))
            .wrapping_mul(0x5851_F42D_4C95_7F2D)
            .wrapping_add(1);
        byte.map_or((self.state >> 33) as usize, usize::from) % count
    }

    fn up_to(&mut self, most: i64) -> i64 {
        1 + self.below(most as usize) as i64
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Cells a king's move apart.
    fn walk(&mut self, length: i64, may_cross: bool) -> String {
        let (side, mut cells) = (self.side, vec![(self.up_to(self.side), self.up_to(self.side))]);
        for _ in 1..length {
            let last = cells[cells.len() - 1];
            let around = (0..9).map(|way| (last.0 + way / 3 - 1, last.1 + way % 3 - 1));
            let is_free = |at: &Square| if may_cross { *at != last } else { !cells.contains(at) };
            let on_board = |at: &Square| at.0.min(at.1) >= 1 && at.0.max(at.1) <= side;
            let next: Vec<_> = around.filter(on_board).filter(is_free).collect();
            cells.extend((!next.is_empty()).then(|| self.pick(&next)));
        }
        cells.into_iter().map(name).collect::<Vec<_>>().join(" ")
    }

    fn word(&mut self, word: &str) -> String {
        let (side, beyond) = (self.side, self.side + 1);
        let (at, length, may_cross) = (self.up_to(side), self.up_to(side), self.below(4) == 0);
        match word {
            "DIGIT" => at.to_string(),
            "SMALL" => self.up_to(3).to_string(),
            "SUM" => self.up_to(side * beyond / 2).to_string(),
            "CORNER" => name((self.up_to(side - 1), self.up_to(side - 1))),
            "TWO" => self.walk(2, false),
            "PATH" => self.walk(length, false),
            "LINE" => self.walk(length.max(2), may_cross),
            "LONG" => self.walk(length.max(2) + 1, may_cross),
            "EDGE" => name(self.pick(&[(0, at), (at, 0), (beyond, at), (at, beyond)])),
            "SLANT" => {
                let (edge, way) = self.pick(&[
                    ((0, at - 1), "down-right"),
                    ((at - 1, beyond), "down-left"),
                    ((beyond, at + 1), "up-left"),
                    ((at + 1, 0), "up-right"),
                ]);
                format!("{} {way}", name(edge))
            }
            _ => word.into(),
        }
    }

    fn rule(&mut self, form: &str) -> Rule {
        let spaced = form.replace('(', "( ").replace(')', " )");
        let words: Vec<_> = spaced.split(' ').map(|word| self.word(word)).collect();
        read(&words.join(" "))
    }
}

fn name((row, column): Square) -> String {
    format!("r{row}c{column}")
}

fn read(rule: &str) -> Rule {
    Rule::read_all(rule).unwrap().remove(0)
}

/// Rules, and a puzzle under them that mostly has a solution.
pub fn mix(bytes: &[u8]) -> (Vec<Rule>, Grid) {
    let dice = &mut Dice { bytes: bytes.iter(), state: 0, side: 4 };
    let side = 4 + dice.below(3);
    dice.side = side as i64;
    let forms: Vec<_> = (0..dice.pick(&[1, 2, 3, 5, 8])).map(|_| dice.pick(LOCAL)).collect();
    let shapes = ["", "", "", "latin", JIGSAWS[side - 4], if side == 6 { "(box 3 2)" } else { "" }];
    let mut rules = Rule::read_all(dice.pick(&shapes)).unwrap();
    let solution = plant(dice, &mut rules);
    for form in forms {
        let has_boxes = boxes(dice.side, &rules).is_some();
        let is_senseless = form.contains("entropic") && side != 6
            || (form.contains("region-sum") || form.contains("box")) && !has_boxes;
        if !is_senseless {
            add(dice, form, &solution, &mut rules);
        }
    }
    let mut puzzle = Grid::new(side, solution.clone());
    for _ in 0..dice.pick(&[1, 2, 4, 8]) * side * side {
        let cell = dice.below(side * side);
        if puzzle.given(cell).is_some() {
            puzzle.set(cell, BLANK);
            if fillings(side, &rules, puzzle.digits(), MOST_FILLINGS + 1).len() > MOST_FILLINGS {
                puzzle.set(cell, solution[cell]);
            }
        }
    }
    for _ in 0..dice.pick(&[0, 0, 2, 12]) {
        let cell = dice.below(side * side);
        puzzle.mark(cell, Digits(dice.below(64) as u32) | Digits::only(solution[cell]));
    }
    (rules, puzzle)
}

/// A grid to build on, perhaps under one more rule. The solver only proposes it.
fn plant(dice: &mut Dice, rules: &mut Vec<Rule>) -> Vec<u8> {
    let side = dice.side as usize;
    let wide = (dice.below(3) == 0).then(|| read(dice.pick(WIDE)));
    for attempt in 0.. {
        let tried: Vec<_> =
            rules.iter().chain(wide.iter().filter(|_| attempt < 20)).cloned().collect();
        let mut start = Grid::empty(side);
        (0..side - 2).for_each(|_| start.set(dice.below(side * side), dice.up_to(dice.side) as u8));
        let solve =
            |lowered: &Rules| solver::first(lowered, &start, &mut Budget::unlimited()).unwrap();
        if let Some(solution) = Rules::new(side, &tried).ok().and_then(|lowered| solve(&lowered)) {
            *rules = tried;
            return solution.digits().to_vec();
        }
    }
    unreachable!("boxes alone allow a grid")
}

/// Adds a rule of this form: as a rule one that `solution` obeys.
fn add(dice: &mut Dice, form: &str, solution: &[u8], rules: &mut Vec<Rule>) {
    let filled = Filled { side: dice.side, digits: solution, rules: &[] };
    if form.starts_with("all-") {
        for [one, other] in filled.pairs_apart(0, 1) {
            let marks = match form {
                "all-differences" => &["difference 1"][..],
                "all-ratios" => &["ratio 2"],
                _ => &["sum 5", "sum 10"],
            };
            let marks =
                marks.iter().map(|mark| read(&format!("({mark} {} {})", name(one), name(other))));
            rules.extend(marks.filter(|mark| filled.obeys(mark)));
        }
        return rules.push(read(form));
    }
    let is_careless = dice.below(16) == 0;
    let drawn = std::iter::repeat_with(|| dice.rule(form)).take(300).find(|rule| {
        // A cage's total must be one that some digits can make.
        let is_valid = || Rules::new(filled.side as usize, std::slice::from_ref(rule)).is_ok();
        Filled { rules, ..filled }.obeys(rule)
            || is_careless && (rule.name() != "cage" || is_valid())
    });
    rules.extend(drawn);
}
