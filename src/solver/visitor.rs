//! How a search hands over its solutions.

use std::ops::ControlFlow;

use crate::model::Digit;

/// Called with each solution's digits. Returning `Break` ends the search.
pub type Visitor<'a> = &'a mut dyn FnMut(&[Digit]) -> ControlFlow<()>;
