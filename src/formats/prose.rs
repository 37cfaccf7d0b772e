//! A setter's words: titles, and rules written in sentences.

use super::confirm::{Doubt, Risk};

/// The most characters of a setter's rules that are kept.
const MAX_RULES_CHARACTERS: usize = 10_000;

/// Phrases which warn that clues may not mean what they usually do, parted by commas. `*` stands
/// for the rest of a word, `+` joins phrases that must all be in the sentence, and `!` marks one
/// that must not be.
///
/// A phrase too many only leaves a puzzle unsolved, while one too few can give a wrong solution.
const WARNINGS: [&str; 7] = [
    // Clues that lie.
    "lie + !lie between + !lie strictly, lies + !lies between + !lies strictly, lied, liar*, \
     lying, false*, not true, true + clue*, true + given*, truth*, untrue, wrong*, wrogn*, \
     incorrect*, invalid*, fake*, bogus, decoy*, herring*, impost*, mislead*, decei*, decep*, \
     dishonest, honest, faulty, broken + clue*, mistake*, error*, violat*, disobey*, off by, \
     one off, knapp, one more, one less, one higher, one lower, 1 more, 1 less, 1 higher, 1 lower, \
     not correct*, not valid, not satisf*, not be satisf*, not obey*, not follow*, not hold",
    // Cells whose value is not their digit.
    "doubler*, doubled, tripl*, halver*, halved, negator*, negated, nullif*, multiplier*, modif*, \
     count as, counts as, counted, counting as, count double, counts double, count twice, \
     counts twice, worth, treated, act as, acts as, value + its digit, hot + cold, schr*, \
     two digits + one cell, two digits + single cell, negative + digit + value",
    // Clues in a code, or in another place.
    "ciph*, cyph*, encod*, encrypt*, decod*, code, coded, stand for, stands for, substitut*, \
     replac*, swap*, switch*, exchang*, shift*, rotated + clue*, moved, misplac*, displac*, \
     scrambl*, shuffl*, revers* + clue*, revers* + rule*, revers* + role*, invert*, base, binary, \
     modulo + sum*, modulo + total*, mod, rounded, rounding, last digit + sum*, \
     last digit + total*",
    // Other digits.
    "zero*, 0 to, 0 through, 0 8, 0 9, 0 5, 0 3, digit 0, digits 0, from 0, 2 to 10, 2 10, \
     of the digits + determin*, which digits, set of + digits + determin*, empty + remain*, \
     fill some, 1 to n, 1 through n, are empty, be empty, left empty, left blank, blank + remain*, \
     not every cell, not all cells",
    // Rules that are lifted.
    "not apply, t apply, no longer, not normal, not standard, non standard, nonstandard, \
     not usual, not the usual, unusual, almost, except*, instead, rather than, unlike, ignor*, \
     disregard*, decorat*, cosmetic, aesthetic*, meaning*, no box*, no region*, chaos, \
     deconstruct*, ambigu*, twist*",
    // Repeats where the usual rules have none.
    "may repeat + cage*, can repeat + cage*, may be repeated + cage*, repeats + allowed + cage*, \
     may repeat + row*, can repeat + row*, may repeat + box*, can repeat + box*, \
     may repeat + column*, can repeat + column*, may repeat + region*, can repeat + region*",
    // The usual marks with another meaning.
    "product*, multipl* + cage*, multipl* + arrow*, multiple of, divisible, average*, \
     at most + cage*, at least + cage*, less than + cage*, more than + cage*, either + cage*, \
     decreas* + thermo*, slow*, same + thermo*, equal + thermo*, either end + bulb*",
];

/// English about a puzzle is full of these.
const ENGLISH: &str = "the, of, and, to, is, are, must, not, with, by, for, on, at, it, be, this, \
    that, you, each, every, all, have, from, or, can, may, digit*, cell*, rule*, line*, number*, \
    cage*, apply";

/// The words of "Normal sudoku rules apply" and its like.
const STOCK_WORDS: [&str; 8] =
    ["normal", "standard", "classic", "regular", "usual", "sudoku", "rules", "apply"];

/// `text` on one line, cut to `most` characters.
pub fn one_line(text: &str, most: usize) -> String {
    let words = text.split(|sign: char| sign.is_whitespace() || sign.is_control());
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ").chars().take(most).collect()
}

/// A setter's rules as they are kept, and a doubt for each sentence.
pub fn read_rules(text: &str) -> (Option<String>, Vec<Doubt>) {
    // Some editors store a line break as these two characters.
    let text = text.replace("\\n", "\n");
    let mut signs = text.trim().chars().filter(|&sign| !sign.is_control() || "\n\t".contains(sign));
    let kept: String = signs.by_ref().take(MAX_RULES_CHARACTERS).collect();
    let is_foreign = is_foreign(&words(&kept), 4);
    let doubt =
        |it: String| Doubt::new(if is_foreign { Risk::ChangesClues } else { risk(&it) }, it);
    let mut doubts: Vec<_> = sentences(&kept).map(doubt).collect();
    if signs.next().is_some() {
        doubts.push(Doubt::new(Risk::ChangesClues, "the end of the rules, which are too long"));
    }
    (Some(kept).filter(|kept| !kept.is_empty()), doubts)
}

/// Whether `text` has one of `phrases`, which are written as in [`WARNINGS`].
pub fn mentions(text: &str, phrases: &str) -> bool {
    has_phrase(&words(text), phrases)
}

fn sentences(text: &str) -> impl Iterator<Item = String> {
    let is_last = |word: &&str| {
        word.ends_with(['.', '!', '?']) && !word.ends_with("e.g.") && !word.ends_with("i.e.")
    };
    text.lines().flat_map(move |line| {
        let words: Vec<_> = line.split_whitespace().collect();
        Vec::from_iter(words.split_inclusive(is_last).map(|words| words.join(" ")))
    })
}

fn risk(sentence: &str) -> Risk {
    let words = words(sentence);
    let is_stock = |word: &String| STOCK_WORDS.contains(&&**word) || word.parse::<u8>().is_ok();
    let is_foreign = is_foreign(&words, 10) || words.iter().any(|word| is_in_other_script(word));
    if words.iter().all(is_stock) {
        Risk::Slight
    } else if is_foreign || WARNINGS.iter().any(|phrases| has_phrase(&words, phrases)) {
        Risk::ChangesClues
    } else {
        Risk::AddsRule
    }
}

/// Whether there are at least `enough` words to tell that they are not English. The warnings cannot
/// clear such words.
fn is_foreign(words: &[String], enough: usize) -> bool {
    let english = words.chunks(1).filter(|word| has_phrase(word, ENGLISH)).count();
    words.len() >= enough && 10 * english < words.len()
}

fn is_in_other_script(word: &str) -> bool {
    word.chars().filter(|sign| !sign.is_ascii()).count() > 2
}

/// In lower case, and with Unicode's bold and italic letters as plain ones.
fn words(text: &str) -> Vec<String> {
    let plain = |sign: char| match u32::from(sign) {
        code @ 0x1D400..=0x1D6A3 => char::from(b'a' + ((code - 0x1D400) % 26) as u8),
        code @ 0x1D7CE..=0x1D7FF => char::from(b'0' + ((code - 0x1D7CE) % 10) as u8),
        _ => sign,
    };
    let text = text.chars().map(plain).collect::<String>().to_lowercase();
    let words = text.split(|sign: char| !sign.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

fn has_phrase(words: &[String], phrases: &str) -> bool {
    let is_match = |(pattern, word): (&&str, &String)| match pattern.strip_suffix('*') {
        Some(stem) => word.starts_with(stem),
        None => word == pattern,
    };
    let occurs = |phrase: &str| {
        let patterns: Vec<_> = phrase.split_whitespace().collect();
        words.windows(patterns.len()).any(|run| patterns.iter().zip(run).all(is_match))
    };
    let holds =
        |part: &str| part.trim().strip_prefix('!').map_or_else(|| occurs(part), |it| !occurs(it));
    phrases.split(',').any(|phrase| phrase.split('+').all(holds))
}
