//! The lines that go above a new grid, so that it says all that the old one did.

use std::fmt::Display;

use crate::formats::attributes::KEYWORD;
use crate::formats::read::Found;
use crate::model::Grid;
use crate::rules::Rule;

/// Rules share a line while it stays this short.
const WIDTH: usize = 79;

/// Each line ends with a newline.
#[derive(Default)]
pub struct Heading(pub String);

impl Heading {
    /// What the attribute lines of `found` give to each grid that shares them.
    pub fn shared(found: &Found) -> Self {
        Self::default().rules(&found.attributes.rules).symbols(found)
    }

    /// For a copy of `found`, or its solution, that stands by itself.
    pub fn whole(found: &Found) -> Self {
        Self::default().title(found).rules(&found.rules(&[])).symbols(found)
    }

    /// Adds the title and the author on a fixed-width line of Org. Each is cut too short to be read
    /// as a grid.
    fn title(mut self, found: &Found) -> Self {
        let title = found.about.title.as_ref().map(|title| format!(" \"{title:.60}\""));
        let author = found.about.author.as_ref().map(|author| format!(" by {author:.60}"));
        if title.is_some() || author.is_some() {
            self.0 += &format!(":{}{}\n", title.unwrap_or_default(), author.unwrap_or_default());
        }
        self
    }

    pub fn rules(mut self, rules: &[Rule]) -> Self {
        let mut lines: Vec<String> = Vec::new();
        for rule in rules.iter().map(Rule::to_string) {
            match lines.last_mut() {
                Some(line) if line.len() + rule.len() + 1 < WIDTH => *line += &format!(" {rule}"),
                _ => lines.push(format!("{KEYWORD} :rules ({rule}")),
            }
        }
        self.0.extend(lines.iter().flat_map(|line| [line, ")\n"]));
        self
    }

    pub fn line(mut self, key: &str, value: Option<impl Display>) -> Self {
        self.0.extend(value.map(|value| format!("{KEYWORD} {key} {value}\n")));
        self
    }

    pub fn givens(self, givens: Option<&Grid>) -> Self {
        self.line(":givens", givens)
    }

    pub fn symbols(self, found: &Found) -> Self {
        self.line(":symbols", found.attributes.symbols.map(|(symbols, side)| symbols.range(side)))
    }
}
