//! From an f-puzzles object to a puzzle.

use serde_json::Value;

use super::keys::*;
use crate::formats::decoded::{Decoded, box_rules, groups};
use crate::model::{About, Digit, Digits, Grid, SIDES};
use crate::rules::{Datum, MAX_RULES, Rule};

/// The most characters of a title or a name that are kept.
const MAX_TITLE: usize = 200;

/// The puzzle in `json`, or why it cannot be solved as it was meant. `None` if it is other data.
pub fn read(json: &str) -> Option<Result<Decoded, String>> {
    let puzzle: Value = serde_json::from_str(json).ok()?;
    puzzle["grid"].is_array().then(|| decode(&puzzle))
}

fn decode(puzzle: &Value) -> Result<Decoded, String> {
    let damaged = |key: &str| format!("The link's \"{key}\" is malformed");
    let side = number(&puzzle["size"]).flatten().ok_or_else(|| damaged("size"))? as usize;
    if !SIDES.contains(&side) {
        return Err(format!("The link's side is not from {} to {}", SIDES.start(), SIDES.end()));
    }
    let mut decoded =
        board(items(&puzzle["grid"]).unwrap_or_default(), side).ok_or_else(|| damaged("grid"))?;
    let is_known = |name: &str| {
        PLAIN.contains(&name)
            || DRAWINGS.contains(&name)
            || name == "negative"
            || KEYS.iter().any(|key| key.name == name)
    };
    let lacking = |name: &str| {
        format!("The link has a rule that cannot be solved here: \"{}\"", one_line(name, 40))
    };
    let mut entries = puzzle.as_object().into_iter().flatten();
    if let Some((name, _)) = entries.find(|(name, value)| !is_known(name) && !is_off(value)) {
        return Err(lacking(name));
    }
    let mut rules = decoded.rules;
    for negative in items(&puzzle["negative"]).ok_or_else(|| damaged("negative"))? {
        let known = NEGATIVES.iter().find(|it| negative == it.0);
        rules.push(Rule::new(
            known
                .ok_or_else(|| lacking(&format!("negative {}", negative.as_str().unwrap_or(""))))?
                .1,
            [],
        ));
    }
    for key in KEYS.iter().filter(|key| !is_off(&puzzle[key.name])) {
        add_rules(key, &puzzle[key.name], side, &mut rules).ok_or_else(|| damaged(key.name))?;
    }
    if rules.len() > MAX_RULES {
        return Err(format!("The link has more than {MAX_RULES} rules"));
    }
    let mut drawings = DRAWINGS.iter().filter_map(|name| items(&puzzle[name])).flatten();
    let text =
        |key| puzzle[key].as_str().map(|it| one_line(it, MAX_TITLE)).filter(|it| !it.is_empty());
    if drawings.any(|it| is_off(&it["fromConstraint"])) {
        rules.push(Rule::unread("a drawing"));
    }
    decoded.rules = rules;
    decoded.about = About { title: text("title"), author: text("author"), ..About::default() };
    Ok(decoded)
}

fn board(rows: &[Value], side: usize) -> Option<Decoded> {
    let rows = rows.iter().map(|row| items(row).filter(|row| row.len() == side));
    let cells: Vec<_> = rows.collect::<Option<Vec<_>>>()?.into_iter().flatten().collect();
    if cells.len() != side * side {
        return None;
    }
    let digit = |value: i64| (1..=side as i64).contains(&value).then_some(value as Digit);
    let (mut grid, mut clues, mut regions) = (Grid::empty(side), Grid::empty(side), Vec::new());
    for (cell, said) in cells.into_iter().enumerate() {
        if let Some(value) = number(&said["value"])?.filter(|&value| value != 0) {
            grid.set(cell, digit(value)?);
            clues.set(cell, if is_off(&said["given"]) { 0 } else { digit(value)? });
        }
        if let marks @ [_, ..] = items(&said["givenPencilMarks"])? {
            grid.mark(
                cell,
                marks.iter().map(|it| digit(number(it)??)).collect::<Option<Digits>>()?,
            );
        }
        regions.push(
            said.get("region").map_or(Some(Some(default_region(cell, side) as i64)), number)?,
        );
    }
    let is_default =
        regions.iter().enumerate().all(|(cell, &it)| it == Some(default_region(cell, side) as i64));
    let pieces: Vec<_> = groups(regions).into_iter().map(|group| group.1).collect();
    let rules = if is_default { Vec::new() } else { box_rules(&pieces, side) };
    Some(Decoded::new(grid, rules).with_clues(clues))
}

/// Adds the rules that `key` holds in `value`. `None` means that it is malformed.
fn add_rules(key: &Key, value: &Value, side: usize, rules: &mut Vec<Rule>) -> Option<()> {
    let mut add = |rule: &str, arguments: Vec<Datum>| {
        let mut words = rule.split(' ');
        let rule = Rule::new(words.next()?, words.map(Datum::symbol).chain(arguments));
        rules.extend((rules.len() <= MAX_RULES).then_some(rule));
        Some(())
    };
    match key.holds {
        Holds::Flag => return add(key.rule, Vec::new()),
        Holds::Marks | Holds::Group => {
            return add(
                key.rule,
                items(value)?.iter().map(|it| cell(&it["cell"])).collect::<Option<_>>()?,
            );
        }
        _ => {}
    }
    for item in items(value)? {
        let stated = match key.number {
            Number::Unused => None,
            Number::Roman if !is_off(&item["value"]) => Some(
                ROMANS
                    .iter()
                    .find(|it| {
                        item["value"].as_str().is_some_and(|said| said.eq_ignore_ascii_case(it.0))
                    })?
                    .1,
            ),
            _ => number(&item["value"])?,
        };
        let (rule, first) = match (key.number, stated) {
            (Number::Total, None | Some(0)) => ("region", None),
            (Number::Clue | Number::Roman, None) => continue,
            (Number::Default(default), None) => (key.rule, Some(default)),
            (Number::HalfSide, None) => (key.rule, Some(side.div_ceil(2) as i64)),
            _ => (key.rule, stated),
        };
        for rest in arguments(key.holds, item)? {
            add(rule, first.map(Datum::integer).into_iter().chain(rest).collect())?;
        }
    }
    Some(())
}

/// The arguments of each rule that `item` makes, after its number.
fn arguments(holds: Holds, item: &Value) -> Option<Vec<Vec<Datum>>> {
    let cells = |list: &Value| list.as_array()?.iter().map(cell).collect::<Option<Vec<_>>>();
    let lines = || item["lines"].as_array()?.iter().map(cells).collect::<Option<Vec<_>>>();
    Some(match holds {
        // The editor leaves a line of one cell behind after a click.
        Holds::Lines => lines()?.into_iter().filter(|line| line.len() > 1).collect(),
        Holds::Arrow => {
            let head = cells(&item["cells"]).filter(|head| head.len() <= *SIDES.end())?;
            let head = if let [only] = &head[..] { only.clone() } else { Datum::List(head) };
            let shafts = lines()?.into_iter().filter(|line| line.len() > 1).take(MAX_RULES + 1);
            shafts.map(|line| [std::slice::from_ref(&head), &line[1..]].concat()).collect()
        }
        Holds::Edge => {
            let way = DIRECTIONS.iter().find(|it| item["direction"] == it.0);
            vec![
                [cell(&item["cell"])?]
                    .into_iter()
                    .chain(way.map(|it| Datum::symbol(it.1)))
                    .collect(),
            ]
        }
        Holds::Quadruple => {
            let corner = cells(&item["cells"])?.into_iter().min_by_key(Datum::as_square);
            let digits = items(&item["values"])?.iter().map(|it| number(it)?.map(Datum::integer));
            let arguments: Vec<_> = [corner].into_iter().chain(digits).collect::<Option<_>>()?;
            Vec::from_iter((arguments.len() > 1).then_some(arguments))
        }
        Holds::Clone => {
            vec![[cells(&item["cells"])?, cells(&item["cloneCells"])?].map(Datum::List).into()]
        }
        Holds::Cells | Holds::Marks | Holds::Group | Holds::Flag => vec![cells(&item["cells"])?],
    })
}

fn cell(name: &Value) -> Option<Datum> {
    Datum::symbol(name.as_str()?).as_square().map(|(row, column)| Datum::cell(row, column))
}

/// A whole number, which may be written as a string or be left out.
fn number(value: &Value) -> Option<Option<i64>> {
    match value {
        Value::String(text) if !text.trim().is_empty() => text.trim().parse().ok().map(Some),
        Value::String(_) | Value::Null => Some(None),
        _ => value.as_i64().map(Some),
    }
}

fn items(value: &Value) -> Option<&[Value]> {
    if is_off(value) { Some(&[]) } else { value.as_array().map(Vec::as_slice) }
}

fn is_off(value: &Value) -> bool {
    value.is_null() || value == false || value == "" || value.as_array().is_some_and(Vec::is_empty)
}

fn one_line(text: &str, most: usize) -> String {
    let words =
        text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|it| !it.is_empty());
    words.collect::<Vec<_>>().join(" ").chars().take(most).collect()
}
