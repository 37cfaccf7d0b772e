//! A passage is some TEXT of a buffer and an offset AT in it. Offsets count characters from 0.
//!
//! A span is `(START . END)`. An edit is `(SPAN NEW FILLED TRACKED)`, where FILLED and TRACKED are
//! relative to the string NEW. A fault is `(SENTENCE AT READABLE CULPRITS)`.
//!
//! An answer is a plist. Lisp makes its `:edits`, gives faces to its `:marks`, each of which is
//! `(FACE SPAN...)`, shows its `:exhibit`, and says its `:text`, a string or a fault.

use std::ops::Range;

use emacs::{Result, Value};

use super::arguments;
use super::call::guarded;
use super::lisp::{Lisp, plist};
use super::screen::face;
use crate::budget::Budget;
use crate::edit::Edit;
use crate::error::{Error, Fault};
use crate::formats::position::Positions;
use crate::picture::Ink;

impl Positions<'_> {
    pub(super) fn span(&mut self, span: &Range<usize>) -> Lisp {
        Lisp::Pair(self.offset(span.start), self.offset(span.end))
    }

    pub(super) fn spans(&mut self, spans: &[Range<usize>]) -> Lisp {
        Lisp::list(spans.iter().map(|span| self.span(span)))
    }

    pub(super) fn marks(&mut self, ink: Ink, spans: &[Range<usize>]) -> Lisp {
        Lisp::Cons(Box::new([face(ink).into(), self.spans(spans)]))
    }

    fn edit(&mut self, Edit { span, text, filled, tracked }: Edit) -> Lisp {
        let mut inside = Positions::new(&text);
        let (filled, tracked) = (inside.spans(&filled), tracked.map(|span| inside.span(&span)));
        let text = if text.is_ascii() { Lisp::Bytes(text.into_bytes()) } else { text.into() };
        Lisp::list([self.span(&span), text, filled, tracked.into()])
    }

    pub(super) fn edits(&mut self, edits: Vec<Edit>) -> Lisp {
        Lisp::list(edits.into_iter().map(|edit| self.edit(edit)))
    }

    pub(super) fn fault(&mut self, Fault { at, cause, culprits }: Fault) -> Lisp {
        let (at, is_readable) = (self.offset(at), culprits.is_some());
        let culprits = self.spans(&culprits.unwrap_or_default());
        Lisp::list([cause.into(), at.into(), is_readable.into(), culprits])
    }
}

/// The byte at which the character with this offset starts, or the end of `text`.
pub fn byte(text: &str, offset: usize) -> usize {
    let mut rest = text.chars();
    offset.checked_sub(1).and_then(|last| rest.nth(last));
    text.len() - rest.as_str().len()
}

/// Gives `work` the text and `at` in bytes. A fault in the text is the result `(:fault FAULT)`.
pub fn on_text<'e>(
    text: Value<'e>,
    at: usize,
    work: impl FnOnce(&str, usize, &mut Positions, &mut Budget) -> Result<Lisp>,
) -> Result<Value<'e>> {
    guarded(text.env, |budget| {
        let text = arguments::text(text)?;
        let mut positions = Positions::new(&text);
        work(&text, byte(&text, at), &mut positions, budget).or_else(|error| {
            match error.downcast_ref() {
                Some(Error::InText(fault)) => {
                    Ok(plist![":fault" => positions.fault(fault.clone())])
                }
                _ => Err(error),
            }
        })
    })
}
