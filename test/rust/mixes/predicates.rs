//! What each rule says of a full grid, as docs/rules.md words it. Only the data type of a rule is
//! shared with the code under test.

use sudoku_core::rules::{Datum, Rule};

/// A row and a column, from 1. It may lie off the board.
pub type Square = (i64, i64);

/// A full grid, and the rules that it is to obey.
pub struct Filled<'a> {
    pub side: i64,
    pub digits: &'a [u8],
    pub rules: &'a [Rule],
}

fn number(datum: &Datum) -> i64 {
    datum.as_integer().unwrap()
}

fn numbers(list: &Datum) -> Vec<i64> {
    list.as_list().unwrap().iter().map(number).collect()
}

fn squares(data: &[Datum]) -> Vec<Square> {
    data.iter().map(|datum| datum.as_square().unwrap()).collect()
}

fn total(digits: &[i64]) -> i64 {
    digits.iter().sum()
}

fn every_two<T: Copy>(items: &[T], holds: impl Fn(T, T) -> bool) -> bool {
    (0..items.len()).all(|later| items[..later].iter().all(|&earlier| holds(earlier, items[later])))
}

fn differ(digits: &[i64]) -> bool {
    every_two(digits, |one, other| one != other)
}

/// A label for each cell, equal within a box. `None` if there are no boxes.
pub fn boxes(side: i64, rules: &[Rule]) -> Option<Vec<i64>> {
    let rectangles = |rows: i64, columns: i64| {
        (0..side * side).map(|cell| cell / side / rows * side + cell % side / columns).collect()
    };
    for rule in rules {
        match (rule.name(), rule.arguments()) {
            ("latin", _) => return None,
            ("box", [rows, columns]) => return Some(rectangles(number(rows), number(columns))),
            ("jigsaw", [map]) => {
                let letters = map.text().unwrap().chars().filter(|letter| !letter.is_whitespace());
                return Some(letters.map(|letter| letter as i64).collect());
            }
            _ => {}
        }
    }
    let rows = (2..=side.isqrt()).rfind(|rows| side % rows == 0)?;
    Some(rectangles(rows, side / rows))
}

impl Filled<'_> {
    pub fn is_solution(&self) -> bool {
        let lines =
            (1..=self.side).flat_map(|at| [self.ray((at, 0), (0, 1)), self.ray((0, at), (1, 0))]);
        lines.into_iter().all(|line| differ(&line))
            && self.boxes().iter().all(|cells| differ(&self.read(cells)))
            && self.rules.iter().all(|rule| self.obeys(rule))
    }

    pub fn obeys(&self, rule: &Rule) -> bool {
        let (name, arguments) = (rule.name(), rule.arguments());
        match (name, arguments) {
            ("latin" | "box" | "jigsaw", _) => true,
            ("diagonal", _) => {
                let ways = [("down", (0, 0), (1, 1)), ("up", (self.side + 1, 0), (-1, 1))];
                let mut meant =
                    ways.iter().filter(|way| arguments.iter().all(|it| it.text() == Some(way.0)));
                meant.all(|&(_, corner, step)| differ(&self.ray(corner, step)))
            }
            (_, []) => self.obeys_everywhere(name),
            ("digits", [allowed, cells @ ..]) => {
                self.of(cells).iter().all(|it| numbers(allowed).contains(it))
            }
            ("allowed", [rows, cells @ ..]) => {
                rows.as_list().unwrap().iter().any(|row| numbers(row) == self.of(cells))
            }
            ("clone", [one, other]) => {
                self.of(one.as_list().unwrap()) == self.of(other.as_list().unwrap())
            }
            ("indexer", [kind, cells @ ..]) => {
                squares(cells).into_iter().all(|at| self.indexes(kind.text().unwrap(), at))
            }
            ("minimum", _) => self.stands_out(&squares(arguments), |own, beside| own < beside),
            ("maximum", _) => self.stands_out(&squares(arguments), |own, beside| own > beside),
            ("quadruple", [corner, wanted @ ..]) => {
                let (row, column) = corner.as_square().unwrap();
                let held = self.read(&[
                    (row, column),
                    (row, column + 1),
                    (row + 1, column),
                    (row + 1, column + 1),
                ]);
                let wanted: Vec<_> = wanted.iter().map(number).collect();
                let count = |digits: &[i64], digit| digits.iter().filter(|&it| it == digit).count();
                wanted.iter().all(|digit| count(&held, digit) >= count(&wanted, digit))
            }
            ("arrow", [head, cells @ ..]) => {
                let head = if head.as_square().is_some() {
                    &arguments[..1]
                } else {
                    head.as_list().unwrap()
                };
                self.of(head).iter().fold(0, |value, digit| 10 * value + digit)
                    == total(&self.of(cells))
            }
            ("region-sum", _) => {
                let boxes = self.boxes();
                let box_of = |at| boxes.iter().position(|cells| cells.contains(&at));
                let line = squares(arguments);
                let stretches = line.chunk_by(|&one, &next| box_of(one) == box_of(next));
                let sums: Vec<_> = stretches.map(|cells| total(&self.read(cells))).collect();
                every_two(&sums, |one, other| one == other)
            }
            ("little-killer", [sum, edge, way]) => {
                let way = way.text().unwrap();
                let step = (
                    if way.starts_with("down") { 1 } else { -1 },
                    if way.ends_with("right") { 1 } else { -1 },
                );
                total(&self.ray(edge.as_square().unwrap(), step)) == number(sum)
            }
            ("sandwich" | "x-sum" | "skyscraper" | "numbered-room", [clue, edge]) => {
                let (row, column) = edge.as_square().unwrap();
                let inwards = |at: i64| i64::from(at == 0) - i64::from(at > self.side);
                seen_from_outside(name, &self.ray((row, column), (inwards(row), inwards(column))))
                    == number(clue)
            }
            (_, [first, cells @ ..]) if first.as_integer().is_some() => {
                fits_number(name, number(first), &self.of(cells))
            }
            _ => fits(name, &self.of(arguments), self.side),
        }
    }

    fn obeys_everywhere(&self, name: &str) -> bool {
        let beside = |mark: fn(&Rule) -> bool, holds: fn(i64, i64) -> bool| {
            self.pairs_apart(0, 1).into_iter().all(|[one, other]| {
                let joins = |rule: &Rule| {
                    [[one, other], [other, one]]
                        .iter()
                        .any(|it| squares(&rule.arguments()[1..]) == it)
                };
                holds(self.at(one), self.at(other))
                    || self.rules.iter().any(|rule| mark(rule) && joins(rule))
            })
        };
        let is_dot = |rule: &Rule| matches!(rule.name(), "difference" | "ratio");
        let is_letter =
            |rule: &Rule| rule.name() == "sum" && matches!(number(&rule.arguments()[0]), 5 | 10);
        let differ_at =
            |short, long| self.pairs_apart(short, long).iter().all(|pair| differ(&self.read(pair)));
        match name {
            "anti-knight" => differ_at(1, 2),
            "anti-king" => differ_at(1, 1) && differ_at(0, 1),
            "non-consecutive" => beside(|_| false, |x, y| (x - y).abs() != 1),
            "all-differences" => beside(is_dot, |x, y| (x - y).abs() != 1),
            "all-ratios" => beside(is_dot, |x, y| x.max(y) != 2 * x.min(y)),
            "all-xv" => beside(is_letter, |x, y| x + y != 5 && x + y != 10),
            "disjoint" => (0..self.side as usize).all(|place| {
                differ(&self.boxes().iter().map(|cells| self.at(cells[place])).collect::<Vec<_>>())
            }),
            // Windows are as large as boxes, a cell in from the edge and a cell apart.
            "windows" => {
                let window = |at: i64| {
                    ((at - 1) % (self.side.isqrt() + 1) != 0)
                        .then_some((at - 1) / (self.side.isqrt() + 1))
                };
                let window_of = |(row, column)| window(row).zip(window(column));
                every_two(&self.squares(), |one, other| {
                    window_of(one).is_none()
                        || window_of(one) != window_of(other)
                        || self.at(one) != self.at(other)
                })
            }
            _ => panic!("No predicate for {name}"),
        }
    }

    fn indexes(&self, kind: &str, own @ (row, column): Square) -> bool {
        let value = self.at(own);
        match kind {
            "column" => self.at((row, value)) == column,
            "row" => self.at((value, column)) == row,
            _ => self.boxes().iter().any(|cells| {
                let place = cells.iter().position(|&at| at == own);
                place.is_some_and(|place| self.at(cells[value as usize - 1]) == place as i64 + 1)
            }),
        }
    }

    fn stands_out(&self, listed: &[Square], holds: fn(i64, i64) -> bool) -> bool {
        let pairs = self
            .pairs_apart(0, 1)
            .into_iter()
            .flat_map(|[one, other]| [(one, other), (other, one)]);
        let mut borders =
            pairs.filter(|(own, beside)| listed.contains(own) && !listed.contains(beside));
        borders.all(|(own, beside)| holds(self.at(own), self.at(beside)))
    }

    pub fn at(&self, (row, column): Square) -> i64 {
        self.digits[((row - 1) * self.side + column - 1) as usize].into()
    }

    fn read(&self, squares: &[Square]) -> Vec<i64> {
        squares.iter().map(|&square| self.at(square)).collect()
    }

    fn of(&self, cells: &[Datum]) -> Vec<i64> {
        self.read(&squares(cells))
    }

    fn squares(&self) -> Vec<Square> {
        (0..self.side * self.side)
            .map(|cell| (cell / self.side + 1, cell % self.side + 1))
            .collect()
    }

    fn has(&self, (row, column): Square) -> bool {
        (1..=self.side).contains(&row) && (1..=self.side).contains(&column)
    }

    /// The digits after `start`, a `step` at a time.
    fn ray(&self, start: Square, step: Square) -> Vec<i64> {
        let squares = (1..).map(|steps| (start.0 + steps * step.0, start.1 + steps * step.1));
        squares.take_while(|&at| self.has(at)).map(|at| self.at(at)).collect()
    }

    /// The cells that are `short` apart one way and `long` the other, perhaps twice over.
    pub fn pairs_apart(&self, short: i64, long: i64) -> Vec<[Square; 2]> {
        let moves = [(short, long), (short, -long), (long, short), (long, -short)];
        let from = |at: Square| moves.map(|(down, right)| [at, (at.0 + down, at.1 + right)]);
        self.squares().into_iter().flat_map(from).filter(|pair| self.has(pair[1])).collect()
    }

    /// Each in reading order.
    fn boxes(&self) -> Vec<Vec<Square>> {
        let mut labelled: Vec<_> =
            boxes(self.side, self.rules).into_iter().flatten().zip(self.squares()).collect();
        labelled.sort_unstable();
        labelled
            .chunks(self.side as usize)
            .map(|cells| cells.iter().map(|it| it.1).collect())
            .collect()
    }
}

/// The clue that a row or column gives, read from its start.
fn seen_from_outside(name: &str, line: &[i64]) -> i64 {
    let first = line[0] as usize;
    match name {
        "x-sum" => total(&line[..first]),
        "numbered-room" => line[first - 1],
        "skyscraper" => {
            (0..line.len()).filter(|&at| line[..at].iter().all(|&it| it < line[at])).count() as i64
        }
        _ => total(line.split(|&digit| digit == 1 || digit == line.len() as i64).nth(1).unwrap()),
    }
}

/// The rules of the form `(NAME N CELL...)`.
fn fits_number(name: &str, n: i64, line: &[i64]) -> bool {
    let (first, last) = (line[0], line[line.len() - 1]);
    match name {
        "cage" => differ(line) && total(line) == n,
        "sum" => total(line) == n,
        "difference" => (first - last).abs() == n,
        "ratio" => first == n * last || last == n * first,
        "whisper" => line.windows(2).all(|two| (two[0] - two[1]).abs() >= n),
        "modular" => runs_differ(line, n as usize, |digit| digit % n),
        "lockout" => {
            let is_outside = |&digit: &i64| digit < first.min(last) || digit > first.max(last);
            (first - last).abs() >= n && line[1..line.len() - 1].iter().all(is_outside)
        }
        "sum-line" => {
            let so_far: Vec<_> = (1..=line.len()).map(|end| total(&line[..end])).collect();
            total(line) % n == 0
                && (1..=total(line) / n).all(|stretch| so_far.contains(&(stretch * n)))
        }
        _ => panic!("No predicate for {name}"),
    }
}

/// The rules of the form `(NAME CELL...)`.
fn fits(name: &str, line: &[i64], side: i64) -> bool {
    let (first, last) = (line[0], line[line.len() - 1]);
    let inner = || &line[1..line.len() - 1];
    let mirrored = line.iter().zip(line.iter().rev());
    match name {
        "region" => differ(line),
        "odd" => line.iter().all(|digit| digit % 2 == 1),
        "even" => line.iter().all(|digit| digit % 2 == 0),
        "greater" => first > last,
        "thermo" => every_two(line, |earlier, later| earlier < later),
        "slow-thermo" => line.is_sorted(),
        "double-arrow" => first + last == total(inner()),
        "renban" => differ(line) && every_two(line, |x, y| (x - y).abs() < line.len() as i64),
        "nabner" => every_two(line, |x, y| (x - y).abs() > 1),
        "palindrome" => mirrored.into_iter().all(|(x, y)| x == y),
        "between" => {
            inner().iter().all(|&digit| first.min(last) < digit && digit < first.max(last))
        }
        "entropic" => runs_differ(line, 3, |digit| (digit - 1) / (side / 3)),
        "zipper" => {
            let mut sums: Vec<_> = mirrored.take(line.len() / 2).map(|(x, y)| x + y).collect();
            sums.extend((line.len() % 2 == 1).then(|| line[line.len() / 2]));
            every_two(&sums, |one, other| one == other)
        }
        _ => panic!("No predicate for {name}"),
    }
}

/// Whether digits less than `length` apart on the line are of different classes.
fn runs_differ(line: &[i64], length: usize, class: impl Fn(i64) -> i64) -> bool {
    line.windows(length.min(line.len())).all(|run| every_two(run, |x, y| class(x) != class(y)))
}
