//! Each key of an f-puzzles object, and the rule that it stands for.

/// What a key holds. All but a flag are lists of items.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    Flag,
    /// A rule for each item's `cells`.
    Cells,
    /// One rule for the `cell` of all the items.
    Marks,
    /// Like `Marks`, but two such rules would change their meaning if they were merged.
    Group,
    /// A rule for each of an item's `lines`.
    Lines,
    /// A rule for each item's `cell`, which is an edge, and its `direction` if it has one.
    Edge,
    Quadruple,
    Clone,
    Arrow,
}

/// What an item's `value` is. It comes first among the rule's arguments.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Number {
    Unused,
    Default(i64),
    HalfSide,
    /// Required: an item without a value is skipped.
    Clue,
    /// Without one, the cage is a region.
    Total,
    /// `X` or `V`.
    Roman,
}

pub struct Key {
    pub name: &'static str,
    /// The rule's name, and any arguments that it always starts with.
    pub rule: &'static str,
    pub holds: Holds,
    pub number: Number,
}

const fn key(name: &'static str, rule: &'static str, holds: Holds) -> Key {
    numbered(name, rule, holds, Number::Unused)
}

const fn numbered(name: &'static str, rule: &'static str, holds: Holds, number: Number) -> Key {
    Key { name, rule, holds, number }
}

pub const KEYS: &[Key] = &[
    key("diagonal+", "diagonal up", Holds::Flag),
    key("diagonal-", "diagonal down", Holds::Flag),
    key("antiknight", "anti-knight", Holds::Flag),
    key("antiking", "anti-king", Holds::Flag),
    key("disjointgroups", "disjoint", Holds::Flag),
    key("nonconsecutive", "all-differences", Holds::Flag),
    numbered("killercage", "cage", Holds::Cells, Number::Total),
    numbered("extraregion", "cage", Holds::Cells, Number::Total),
    key("odd", "odd", Holds::Marks),
    key("even", "even", Holds::Marks),
    key("minimum", "minimum", Holds::Group),
    key("maximum", "maximum", Holds::Group),
    key("rowindexer", "indexer row", Holds::Cells),
    key("columnindexer", "indexer column", Holds::Cells),
    key("boxindexer", "indexer box", Holds::Cells),
    numbered("difference", "difference", Holds::Cells, Number::Default(1)),
    numbered("ratio", "ratio", Holds::Cells, Number::Default(2)),
    numbered("xv", "sum", Holds::Cells, Number::Roman),
    key("quadruple", "quadruple", Holds::Quadruple),
    key("clone", "clone", Holds::Clone),
    key("arrow", "arrow", Holds::Arrow),
    key("thermometer", "thermo", Holds::Lines),
    key("slowthermometer", "slow-thermo", Holds::Lines),
    key("palindrome", "palindrome", Holds::Lines),
    key("renban", "renban", Holds::Lines),
    key("nabner", "nabner", Holds::Lines),
    key("regionsumline", "region-sum", Holds::Lines),
    key("betweenline", "between", Holds::Lines),
    key("entropicline", "entropic", Holds::Lines),
    key("modularline", "modular 3", Holds::Lines),
    key("zipperline", "zipper", Holds::Lines),
    key("doublearrow", "double-arrow", Holds::Lines),
    numbered("whispers", "whisper", Holds::Lines, Number::HalfSide),
    numbered("littlekillersum", "little-killer", Holds::Edge, Number::Clue),
    numbered("sandwichsum", "sandwich", Holds::Edge, Number::Clue),
    numbered("xsum", "x-sum", Holds::Edge, Number::Clue),
    numbered("skyscraper", "skyscraper", Holds::Edge, Number::Clue),
];

// Each pair is a name in a link, and its equivalent in a rule.
pub const NEGATIVES: [(&str, &str); 2] = [("ratio", "all-ratios"), ("xv", "all-xv")];
pub const ROMANS: [(&str, i64); 2] = [("X", 10), ("V", 5)];
pub const DIRECTIONS: [(&str, &str); 4] =
    [("UL", "up-left"), ("UR", "up-right"), ("DL", "down-left"), ("DR", "down-right")];

/// Keys that hold no rule, unless the puzzle's text gives them one.
pub const DRAWINGS: [&str; 5] = ["line", "cage", "text", "circle", "rectangle"];

/// The other keys that hold no rule.
#[rustfmt::skip]
pub const PLAIN: [&str; 9] = [
    "size", "title", "author", "ruleset", "grid", "solution", "disabledlogic",
    "truecandidatesoptions", "highlightConflicts",
];

/// The `region` of a cell that states none. On a prime side it is the row.
pub fn default_region(cell: usize, side: usize) -> usize {
    let (rows, columns) = crate::rules::default_box(side).unwrap_or((1, side));
    cell / side / rows * rows + cell % side / columns
}
