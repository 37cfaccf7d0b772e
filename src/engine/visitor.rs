//! How a search hands over its solutions.

use std::ops::ControlFlow;

use crate::digits::Digit;

/// Is shown each solution's digits in turn, and says whether it wants more.
pub type Visitor<'a> = &'a mut dyn FnMut(&[Digit]) -> ControlFlow<()>;
