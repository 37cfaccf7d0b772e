//! The board that a list of rules declares. A reader needs it before it can read the cells.

use std::ops::RangeInclusive;

use super::base::{BaseRegions, Subgrid, default_box};
use super::datum::{Coordinates, Datum};
use super::form::Form;
use super::rule::Rule;
use crate::error::{Error, Result};
use crate::model::{Layout, MAX_SIDE, MAX_VALUE};

/// The top left cells of a samurai's five grids.
const SAMURAI: [Coordinates; 5] = [(1, 1), (1, 13), (7, 7), (13, 1), (13, 13)];

/// The most grids in a `grids` rule.
const MAX_SUBGRIDS: usize = 32;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Declared {
    /// From `size`, `grids` or `samurai`. Its values are the default ones.
    pub shape: Option<Layout>,
    pub values: Option<RangeInclusive<u8>>,
    /// Empty unless the shape is from `grids` or `samurai`.
    subgrids: Vec<Subgrid>,
}

impl Declared {
    pub fn of(rules: &[Rule]) -> Result<Self> {
        let (mut declared, mut seen) = (Self::default(), Vec::new());
        for rule in rules.iter().filter(|rule| rule.declares_layout()) {
            Form::of(rule)?;
            if seen.contains(&rule) {
                continue;
            }
            let is_values = |rule: &Rule| rule.name() == "values";
            if let Some(rival) = seen.iter().find(|it| is_values(it) == is_values(rule)) {
                return Err(rule.refusal(&format!("contradicts {}", rival.brief())));
            }
            seen.push(rule);
            let numbers = Vec::from_iter(rule.arguments().iter().filter_map(Datum::as_integer));
            let corners = Vec::from_iter(rule.arguments().iter().filter_map(Datum::as_coordinates));
            match rule.name() {
                "values" => declared.values = Some(values(rule, numbers[0], numbers[1])?),
                "size" => declared.shape = Some(rectangle(rule, numbers[0], numbers[1])?),
                "grids" => declared.set_subgrids(rule, numbers[0], &corners)?,
                _ => declared.set_subgrids(rule, 9, &SAMURAI)?,
            }
        }
        Ok(declared)
    }

    pub fn is_empty(&self) -> bool {
        self.shape.is_none() && self.values.is_none()
    }

    /// The declared shape, or else a square with this side, with the declared values.
    pub fn layout(&self, side: usize) -> Layout {
        let shape = self.shape.unwrap_or_else(|| Layout::square(side));
        self.values.clone().map_or(shape, |values| shape.with_values(values))
    }

    fn set_subgrids(&mut self, rule: &Rule, side: i64, corners: &[Coordinates]) -> Result<()> {
        let side = rectangle(rule, side, side)?.rows();
        if corners.len() > MAX_SUBGRIDS {
            return Err(Error::TooLarge(format!("A board has at most {MAX_SUBGRIDS} grids")));
        }
        for &(row, column) in corners {
            // The rectangle from r1c1 to the corner.
            let reach = rectangle(rule, row, column)?;
            let (top, left) = (reach.rows() - 1, reach.columns() - 1);
            let subgrid = Subgrid { top, left, rows: side, columns: side };
            if self.subgrids.contains(&subgrid) {
                return Err(rule.refusal(&format!("names r{row}c{column} twice")));
            }
            self.subgrids.push(subgrid);
        }
        let (row, column) = corners.iter().fold((1, 1), |(r, c), it| (it.0.max(r), it.1.max(c)));
        let whole = rectangle(rule, row + side as i64 - 1, column + side as i64 - 1)?;
        let is_hole = |row, column| !self.subgrids.iter().any(|it| it.contains((row, column)));
        self.shape = Some(whole.with_holes(is_hole).with_values(1..=side as u8));
        Ok(())
    }

    /// The default regions of `layout`. It is an error if that is not the declared board.
    pub(super) fn base_regions(self, layout: &Layout) -> Result<BaseRegions> {
        let (rows, columns) = (layout.rows(), layout.columns());
        let expected = self.layout(columns);
        if expected != *layout {
            let (has, needs) = (describe(layout), describe(&expected));
            let needs = if has == needs { "other holes".into() } else { needs };
            return Err(Error::unreadable(format!(
                "The grid has {has}, but its rules need {needs}"
            )));
        }
        Ok(match self.subgrids.first() {
            Some(&first) => BaseRegions::new(*layout, self.subgrids, default_box(first.rows)),
            None => {
                let box_shape = default_box(columns).filter(|_| self.shape.is_none());
                BaseRegions::new(
                    *layout,
                    vec![Subgrid { top: 0, left: 0, rows, columns }],
                    box_shape,
                )
            }
        })
    }
}

fn values(rule: &Rule, low: i64, high: i64) -> Result<RangeInclusive<u8>> {
    if low < 0 || high < low {
        Err(rule.refusal("must give the lowest digit, from 0 up, and then the highest"))
    } else if high > MAX_VALUE.into() || high - low >= MAX_SIDE as i64 {
        Err(Error::TooLarge(format!(
            "A board has at most {MAX_SIDE} digits, none over {MAX_VALUE}"
        )))
    } else {
        Ok(low as u8..=high as u8)
    }
}

fn rectangle(rule: &Rule, rows: i64, columns: i64) -> Result<Layout> {
    if rows.min(columns) < 1 {
        Err(rule.refusal("must count rows and columns from 1"))
    } else if rows.max(columns) > MAX_SIDE as i64 {
        let rule = rule.brief();
        Err(Error::TooLarge(format!("The rule {rule} needs over {MAX_SIDE} rows or columns")))
    } else {
        Ok(Layout::new(rows as usize, columns as usize))
    }
}

/// "4x7 cells and the digits 1 to 7".
fn describe(layout: &Layout) -> String {
    let holes = if layout.has_holes() { ", some of them holes," } else { "" };
    let (low, high) = layout.values().into_inner();
    format!("{}x{} cells{holes} and the digits {low} to {high}", layout.rows(), layout.columns())
}
