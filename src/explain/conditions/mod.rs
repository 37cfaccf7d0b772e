//! What the rules say beyond their regions, in the pieces that a player thinks about one at a time.

mod condition;
mod ways;

use std::cell::RefCell;
use std::sync::Arc;

pub use condition::{Condition, Source, equation};
pub use ways::Ways;

use super::search::Search;
use crate::error::Result;
use crate::model::Digits;
use crate::rules::Rules;

/// The longest sums of the rule of 45 are dropped if there are more than this for each cell.
const SUMS_PER_CELL: usize = 4;

/// What a condition's cells held when it was last looked at, and the ways to fill them then.
type Memo = (Vec<Digits>, Option<Arc<Ways>>);

/// Conditions go by their index in `all`.
pub struct Conditions {
    /// Those of the stated rules, and then the sums that follow from them, the shortest first.
    pub all: Arc<[Condition]>,
    memos: RefCell<Vec<Memo>>,
}

impl Conditions {
    pub fn of(rules: &Rules, search: &mut Search) -> Result<Self> {
        let implied = rules.implied_sums(search.budget())?.into_iter();
        let implied = implied.take(SUMS_PER_CELL * rules.side().pow(2)).map(Condition::implied);
        let counted = Condition::stated(rules).chain(implied).map(|condition| {
            search
                .tick(8 * (condition.primitives.len() + condition.cells.len()))
                .map(|()| condition)
        });
        let all: Arc<[_]> = counted.collect::<Result<_>>()?;
        Ok(Self { memos: RefCell::new(vec![Memo::default(); all.len()]), all })
    }

    /// The ways to fill a condition's cells from `contents`, unless they are too many to list.
    pub fn ways(
        &self,
        index: usize,
        rules: &Rules,
        contents: &[Digits],
        search: &mut Search,
    ) -> Result<Option<Arc<Ways>>> {
        let (condition, memo) = (&self.all[index], &mut self.memos.borrow_mut()[index]);
        let held = condition.cells.iter().map(|&cell| contents[cell]);
        search.tick(1 + condition.cells.len() / 4)?;
        if !held.clone().eq(memo.0.iter().copied()) {
            *memo = (held.collect(), Ways::list(condition, rules, contents, search)?.map(Arc::new));
        }
        Ok(memo.1.clone())
    }
}
