//! The rules as variants, until their last users have moved to [`Rule::new`].

use super::{Datum, Rule, Square};

impl Rule {
    pub(super) fn stated(&self) -> Self {
        let cells = |squares: &[Square]| -> Vec<_> {
            squares.iter().map(|&(row, column)| Datum::cell(row, column)).collect()
        };
        Self::new(
            self.name(),
            match self {
                Self::Box { rows, columns } => {
                    vec![Datum::integer(*rows), Datum::integer(*columns)]
                }
                Self::Jigsaw(map) => vec![Datum::string(map)],
                Self::Region(squares) => cells(squares),
                Self::Cage { sum, squares } => {
                    [vec![Datum::integer(*sum)], cells(squares)].concat()
                }
                _ => self.arguments().to_vec(),
            },
        )
    }
}

impl Datum {
    pub(super) fn old_rule(&self) -> Result<Rule, String> {
        let this = self.brief();
        let (name, arguments) = match self {
            Self::Atom(name) => (name, &[][..]),
            Self::List(list) => match &list[..] {
                [Self::Atom(name), arguments @ ..] => (name, arguments),
                _ => return Err(format!("Unknown rule {this}")),
            },
            Self::String(_) => return Err(format!("Unknown rule {this}")),
        };
        let squares = |cells: &[Self]| cells.iter().map(Self::old_square).collect::<Result<_, _>>();
        let malformed = |form| Err(format!("The rule {this} should be {form}"));
        match (name.as_str(), arguments) {
            ("diagonal", []) => Ok(Rule::Diagonal),
            ("windows", []) => Ok(Rule::Windows),
            ("disjoint", []) => Ok(Rule::Disjoint),
            ("anti-knight", []) => Ok(Rule::AntiKnight),
            ("anti-king", []) => Ok(Rule::AntiKing),
            ("non-consecutive", []) => Ok(Rule::NonConsecutive),
            ("latin", []) => Ok(Rule::Latin),
            ("box", [rows, columns]) => {
                Ok(Rule::Box { rows: rows.old_integer()?, columns: columns.old_integer()? })
            }
            ("box", _) => malformed("(box ROWS COLUMNS)"),
            ("jigsaw", [Self::String(map) | Self::Atom(map)]) => Ok(Rule::Jigsaw(map.clone())),
            ("jigsaw", _) => malformed("(jigsaw MAP)"),
            ("region", [_, ..]) => Ok(Rule::Region(squares(arguments)?)),
            ("region", _) => malformed("(region CELL...)"),
            ("cage", [sum, cells @ ..]) => {
                Ok(Rule::Cage { sum: sum.old_integer()?, squares: squares(cells)? })
            }
            ("cage", _) => malformed("(cage SUM CELL...)"),
            _ => Err(format!("Unknown rule {this}")),
        }
    }

    fn old_integer(&self) -> Result<i64, String> {
        self.as_integer().ok_or_else(|| {
            format!("A rule has {} where it needs a small whole number", self.brief())
        })
    }

    fn old_square(&self) -> Result<Square, String> {
        self.as_square().ok_or_else(|| {
            format!("A rule has {} where it needs a cell, such as r4c7 or (4 . 7)", self.brief())
        })
    }
}
