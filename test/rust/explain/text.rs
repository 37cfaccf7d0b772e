//! What the steps say.

use std::collections::HashSet;

use sudoku_core::explain::Technique::{self, *};
use sudoku_core::explain::{Step, help};
use sudoku_core::model::{Grid, Symbols};

use super::techniques::PUZZLES;
use super::{first_step, rules, sound_steps};

/// The first step with `technique` in its puzzle, and that step's lines.
fn explained(technique: Technique) -> (Step, Vec<String>) {
    let &(_, changes, line) = PUZZLES.iter().find(|it| it.0 == technique).unwrap();
    let rules = rules(9, changes);
    let (steps, _) = sound_steps(&rules, &Grid::from_line(line).unwrap(), 1);
    let step = steps.into_iter().find(|step| step.technique == technique).unwrap();
    let lines = step.lines(&rules, Symbols::From(1));
    (step, lines)
}

#[test]
fn digits_are_written_in_the_puzzles_symbols() {
    let line = ".3.....786.13....2......6.429..7......4816.....6.........2.......8.64......13..4.";
    let (rules, grid) = (rules(9, ""), Grid::from_line(line).unwrap());
    let expected = "There is only one place for F in box 2, so r1c4 is F";
    assert_eq!(first_step(&rules, &grid).text(&rules, Symbols::Letters), expected);
}

#[test]
fn cells_that_lose_the_same_digits_are_named_together() {
    let expected =
        ["So r2c7 and r2c9 cannot be 7, and r3c7 and r3c9 cannot be 2", "And r6c8 cannot be 3"];
    assert_eq!(explained(WxyzWing).1.last_chunk().unwrap(), &expected);
}

#[test]
fn a_wing_names_its_parts() {
    let (step, lines) = explained(XyWing);
    assert_eq!(step.parts, [("pivot", vec![12]), ("wing", vec![4, 10])]);
    let expected = [
        "The pivot r2c4 is 2 or 8",
        "If it is 8, the wing r1c5 is 7",
        "If it is 2, the wing r2c2 is 7",
        "In every case one of the wings is 7",
        "So r1c2 cannot be 7",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn a_chain_is_a_numbered_list_whose_links_alternate() {
    let (step, lines) = explained(ForcingChain);
    let expected = [
        "1. Suppose r1c6 is not 5",
        "2. Then r2c6 is 5, the last place for it in column 6",
        "3. Then r2c6 is not 9, so row 2 has its 9 in r2c9",
        "4. Then r2c9 is not 6, so column 9 has its 6 in r1c9",
        "Either r1c6 is 5, or r1c9 is 6",
        "So r1c6 cannot be 6",
    ];
    assert_eq!(lines, expected);
    let links: Vec<_> =
        step.links.iter().map(|link| (link.from, link.to, link.is_strong)).collect();
    let path = [(5, 5), (14, 5), (14, 9), (17, 9), (17, 6), (8, 6)];
    assert_eq!(links, (0..5).map(|at| (path[at], path[at + 1], at % 2 == 0)).collect::<Vec<_>>());
}

#[test]
fn a_cycle_names_the_pairs_that_its_eliminations_rest_on() {
    for technique in [YCycle, BidirectionalCycle] {
        let (step, lines) = explained(technique);
        let name =
            |(cell, digit): (usize, u8)| format!("r{}c{} is {digit}", cell / 9 + 1, cell % 9 + 1);
        let weak = step.links.iter().filter(|link| !link.is_strong);
        let pairs: Vec<_> =
            weak.map(|it| format!("Either {}, or {}", name(it.from), name(it.to))).collect();
        let named: Vec<_> = lines.iter().filter(|line| line.starts_with("Either")).collect();
        assert!(!named.is_empty() && named.iter().all(|line| pairs.contains(line)), "{lines:#?}");
    }
}

#[test]
fn a_branching_chain_cites_its_lines() {
    let expected = [
        "4. Then r4c4 is 7, the last place for it in column 4 (lines 1 and 2)",
        "5. Then box 4 has no place for 7 (lines 2, 3 and 4)",
        "So r1c8 cannot be 7",
    ];
    assert_eq!(explained(Nishio).1[3..], expected);
}

#[test]
fn a_nested_chain_tells_each_inner_one_below_its_line() {
    let expected = [
        "7. Then r2c3 cannot be 9 (lines 1, 3, 5 and 6)",
        "Otherwise r2c7 is 1, r1c1 is 1, r1c9 is 7, r6c1 is 6 and row 6 has no place for 7",
    ];
    let (_, lines) = explained(NestedChain);
    assert!(lines.windows(2).any(|two| two == expected), "{lines:#?}");
}

#[test]
fn a_long_chain_links_one_path_and_numbers_its_digits() {
    let (step, lines) = explained(NestedChain);
    assert!(step.links.len() > 1 && step.links.windows(2).all(|two| two[0].to == two[1].from));
    let numbered = step.numbered(&rules(9, ""));
    assert_eq!(numbered[0], (step.eliminate[0], 1));
    for ((cell, digit), number) in numbered {
        let line = lines.iter().find(|line| line.starts_with(&format!("{number}. "))).unwrap();
        let cell = format!("r{}c{}", cell / 9 + 1, cell % 9 + 1);
        assert!(line.contains(&cell) && line.contains(&format!(" {digit}")), "{line}");
    }
}

#[test]
fn a_fish_names_its_lines_by_number() {
    let expected = "In the base rows 4 and 9, the digit 8 fits only in columns 1 and 9";
    assert_eq!(explained(XWing).1[0], expected);
}

#[test]
fn a_rectangle_says_what_would_go_wrong() {
    let expected = [
        "Suppose r6c7, r6c9, r7c7 and r7c9 held only 1 and 2",
        "The two digits could be swapped there, but the puzzle has one solution",
        "One of the exits must hold something else: r7c7 or r7c9 is 7 or 9",
        "The other exit is the 1 of row 7, which has no other place",
        "So r7c7 and r7c9 cannot be 2",
    ];
    assert_eq!(explained(UniqueRectangle).1, expected);
}

#[test]
fn a_grave_names_the_candidate_that_averts_it() {
    let expected = "Without the 2 in r2c8, every blank cell would have two candidates";
    assert_eq!(explained(BivalueUniversalGrave).1[0], expected);
}

#[test]
fn each_technique_has_a_few_lines_of_help() {
    for help in Technique::ALL.iter().map(|&technique| help(technique)) {
        assert!((80..400).contains(&help.len()) && help.ends_with('.'), "{help}");
    }
}

#[test]
fn each_technique_has_a_lisp_symbol_of_its_own() {
    let symbols: HashSet<_> = Technique::ALL.iter().map(|technique| technique.symbol()).collect();
    assert_eq!(symbols.len(), Technique::ALL.len());
    assert!(
        symbols.iter().flat_map(|it| it.chars()).all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-'))
    );
}
