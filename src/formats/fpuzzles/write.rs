//! From a puzzle to an f-puzzles link.

use serde_json::{Value, json};

use super::keys::*;
use crate::error::{Error, Result};
use crate::model::{Cell, Digit, Digits, Grid};
use crate::rules::{Datum, RegionKind, Rule, Rules};

/// The link to `grid`, in which the digits that are not among `clues` are a player's.
pub fn link(grid: &Grid, clues: Option<&Grid>, rules: &Rules) -> Result<String> {
    let (side, mut grid) = (grid.side(), grid.clone());
    let mut puzzle = json!({ "size": side });
    for rule in rules.stated() {
        add_rule(&mut puzzle, &mut grid, rule, rules).ok_or_else(|| {
            Error::Impossible(format!(
                "An f-puzzles link cannot hold the rule {}",
                rule.to_datum().brief()
            ))
        })?;
    }
    let boxes: Vec<_> = rules.regions().iter().filter(|it| it.kind == RegionKind::Box).collect();
    let describe = |cell: Cell| {
        let (mut said, allowed) = (json!({}), grid.allowed(cell));
        if let Some(digit) = grid.given(cell) {
            said =
                json!({ "value": digit, "given": clues.is_none_or(|it| it.given(cell).is_some()) });
        } else if allowed.is_empty() {
            return Err(Error::Impossible(
                "An f-puzzles link cannot hold a cell that allows no digit".into(),
            ));
        } else if allowed.len() < side {
            said["givenPencilMarks"] = allowed.iter().collect();
        }
        let region = boxes.iter().position(|it| it.cells.contains(&cell));
        if region != Some(default_region(cell, side))
            && rules.stated().iter().any(Rule::shapes_boxes)
        {
            said["region"] = region.into();
        }
        Ok(said)
    };
    let cells = grid.cells().map(describe).collect::<Result<Vec<_>>>()?;
    puzzle["grid"] = cells.chunks(side).collect();
    // Other programs know a payload by its first characters, which spell `{"s`.
    let size = puzzle.as_object_mut().and_then(|puzzle| puzzle.remove("size")).unwrap_or_default();
    let json = format!("{{\"size\":{size},{}", &puzzle.to_string()[1..]);
    Ok(format!("https://f-puzzles.com/?load={}", lz_str::compress_to_base64(json.as_str())))
}

/// Adds `rule` to `puzzle`, or to the marks of `grid`. `None` means that the format lacks it.
fn add_rule(puzzle: &mut Value, grid: &mut Grid, rule: &Rule, rules: &Rules) -> Option<()> {
    let side = grid.side();
    match (rule.name(), rule.arguments()) {
        _ if rule.shapes_boxes() => {}
        ("diagonal", []) => (puzzle["diagonal+"], puzzle["diagonal-"]) = (true.into(), true.into()),
        // In f-puzzles, a dot exempts its two cells from this rule.
        ("non-consecutive", [])
            if !rules.stated().iter().any(|it| ["difference", "ratio"].contains(&it.name())) =>
        {
            puzzle["nonconsecutive"] = true.into();
        }
        ("region", cells) => push(
            &mut puzzle[if cells.len() == side { "extraregion" } else { "killercage" }],
            json!({ "cells": names(cells)? }),
        ),
        ("windows", []) => {
            for window in rules.regions().iter().filter(|it| it.kind == RegionKind::Window) {
                let cells: Vec<_> =
                    window.cells.iter().map(|&cell| Datum::cell_at(cell, side)).collect();
                push(&mut puzzle["extraregion"], json!({ "cells": names(&cells)? }));
            }
        }
        ("digits", [digits, cells @ ..]) => {
            let digits = digits.as_list()?.iter().map(|it| Some(it.as_integer()? as Digit));
            let digits: Digits = digits.collect::<Option<_>>()?;
            for (row, column) in cells.iter().filter_map(Datum::as_square) {
                let cell = (row - 1) as usize * side + (column - 1) as usize;
                grid.given(cell).is_none_or(|digit| digits.contains(digit)).then_some(())?;
                grid.mark(cell, grid.allowed(cell) & digits);
            }
        }
        (name, _) => match NEGATIVES.iter().find(|it| it.1 == name) {
            Some(negative) => push(&mut puzzle["negative"], negative.0.into()),
            None => return KEYS.iter().find_map(|key| add_keyed(puzzle, key, rule, side)),
        },
    }
    Some(())
}

/// Adds `rule` under `key`, if that can hold it.
fn add_keyed(puzzle: &mut Value, key: &Key, rule: &Rule, side: usize) -> Option<()> {
    let mut words = key.rule.split(' ');
    let mut rest = (words.next() == Some(rule.name())).then_some(rule.arguments())?;
    for word in words {
        rest = rest.split_first().filter(|it| it.0.text() == Some(word))?.1;
    }
    let number =
        if key.number == Number::Unused { None } else { rest.split_off_first()?.as_integer() };
    let mut item = match (key.holds, rest) {
        (Holds::Flag, _) => {
            puzzle[key.name] = true.into();
            return Some(());
        }
        (Holds::Group, _) if puzzle.get(key.name).is_some() => return None,
        (Holds::Marks | Holds::Group, _) => {
            names(rest)?
                .iter()
                .for_each(|cell| push(&mut puzzle[key.name], json!({ "cell": cell })));
            return Some(());
        }
        (Holds::Cells, _) => json!({ "cells": names(rest)? }),
        (Holds::Lines, [_, _, ..]) => json!({ "lines": [names(rest)?] }),
        (Holds::Edge, [edge]) => json!({ "cell": name(edge.as_square()?) }),
        (Holds::Edge, [edge, way]) => {
            let ((row, column), way) = (edge.as_square()?, way.text()?);
            let (down, right) = (
                if way.starts_with("up") { -1 } else { 1 },
                if way.ends_with("left") { -1 } else { 1 },
            );
            let diagonal = (1..).map(|step| (row + step * down, column + step * right));
            let on_board = diagonal
                .take_while(|it| [it.0, it.1].iter().all(|it| (1..=side as i64).contains(it)));
            let direction = DIRECTIONS.iter().find(|it| it.1 == way)?.0;
            json!({ "cell": name((row, column)), "direction": direction, "cells": Vec::from_iter(on_board.map(name)) })
        }
        (Holds::Quadruple, [corner, digits @ ..]) => {
            let (row, column) = corner.as_square()?;
            let cells = [0, 1, 2, 3].map(|at| name((row + at / 2, column + at % 2)));
            json!({ "cells": cells, "values": Vec::from_iter(digits.iter().map(Datum::as_integer)) })
        }
        (Holds::Clone, [one, other]) => {
            json!({ "cells": names(one.as_list()?)?, "cloneCells": names(other.as_list()?)? })
        }
        (Holds::Arrow, [head, shaft @ ..]) => {
            let head = if head.as_square().is_some() { &rest[..1] } else { head.as_list()? };
            json!({ "cells": names(head)?, "lines": [names(&[&head[head.len().checked_sub(1)?..], shaft].concat())?] })
        }
        _ => return None,
    };
    if let Some(number) = number {
        item["value"] = match key.number {
            Number::Roman => ROMANS.iter().find(|it| it.1 == number && rest.len() == 2)?.0.into(),
            Number::Total if number == 0 => return None,
            _ => number.to_string().into(),
        };
    }
    push(&mut puzzle[key.name], item);
    Some(())
}

fn push(list: &mut Value, item: Value) {
    match list {
        Value::Array(items) => items.push(item),
        _ => *list = json!([item]),
    }
}

fn name((row, column): (i64, i64)) -> String {
    format!("R{row}C{column}")
}

fn names(cells: &[Datum]) -> Option<Vec<String>> {
    cells.iter().map(|cell| cell.as_square().map(name)).collect()
}
