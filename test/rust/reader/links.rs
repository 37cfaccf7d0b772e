//! The links of f-puzzles and SudokuPad.

use serde_json::{Value, json};
use sudoku_core::error::Result;
use sudoku_core::formats::write::Format;
use sudoku_core::rules::{Rule, Rules};

use super::{found, one, read, rules_of};
use crate::support::puzzles::{PUZZLE, grid};

/// The payload of an empty 4x4 puzzle with `more` keys.
fn payload(more: Value) -> String {
    let mut puzzle = json!({ "grid": vec![vec![json!({}); 4]; 4] });
    puzzle.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    lz_str::compress_to_base64(&format!("{{\"size\":4,{}", &puzzle.to_string()[1..]))
}

fn link(more: Value) -> String {
    format!("https://f-puzzles.com/?load={}", payload(more))
}

fn written(rules: &str) -> Result<String> {
    Format::Fpuzzles.write(&grid(PUZZLE), None, &*Rules::new(9, &Rule::read_all(rules).unwrap())?)
}

#[test]
fn each_kind_of_key_gives_its_rule() {
    let pair = ["R1C1", "R1C2"];
    for (keys, rules) in [
        (
            json!({ "diagonal+": true, "antiking": false, "negative": ["xv"] }),
            "all-xv (diagonal up)",
        ),
        (
            json!({ "killercage": [{ "cells": pair, "value": "3" }, { "cells": pair, "value": "" }] }),
            "(cage 3 r1c1 r1c2) (region r1c1 r1c2)",
        ),
        (
            json!({ "ratio": [{ "cells": pair }], "xv": [{ "cells": pair, "value": "V" }] }),
            "(ratio 2 r1c1 r1c2) (sum 5 r1c1 r1c2)",
        ),
        (json!({ "odd": [{ "cell": "R1C1" }, { "cell": "R2C2" }] }), "(odd r1c1 r2c2)"),
        (json!({ "whispers": [{ "lines": [pair] }] }), "(whisper 2 r1c1 r1c2)"),
        (
            json!({ "arrow": [{ "cells": pair, "lines": [["R1C2", "R2C2", "R3C2"]] }] }),
            "(arrow (r1c1 r1c2) r2c2 r3c2)",
        ),
        (
            json!({ "quadruple": [{ "cells": ["R2C2", "R1C2", "R1C1", "R2C1"], "values": [1, 4] }] }),
            "(quadruple r1c1 1 4)",
        ),
        (
            json!({ "littlekillersum": [{ "cell": "R0C0", "direction": "DR", "value": 9 }] }),
            "(little-killer 9 r0c0 down-right)",
        ),
        (
            json!({ "sandwichsum": [{ "cell": "R0C1", "value": "0" }, { "cell": "R0C2" }] }),
            "(sandwich 0 r0c1)",
        ),
        (json!({ "grid": vec![vec![json!({ "region": null }); 4]; 4] }), "latin"),
    ] {
        assert_eq!(rules_of(&found(&link(keys))), rules);
    }
}

#[test]
fn a_link_is_read_however_it_was_pasted() {
    let payload = payload(
        json!({ "title": "A ~ \"B\"\n#+CALL: x()", "author": "Ünal ~~~ ???", "antiking": true, "ruleset": "~?>".repeat(40) }),
    );
    assert!(payload.contains('+') && payload.contains('/'));
    for text in [
        format!("See https://www.f-puzzles.com/?load={payload}. It is hard"),
        format!(
            "[[https://sudokupad.app/fpuzzles{}][Monday]]",
            payload.replace('+', "%2B").replace('/', "%2F")
        ),
        format!("https://sudokupad.app/?puzzleid=fpuz{} and more words", payload.replace('+', " ")),
        format!("<https://example.org/?load={payload}&x=1>"),
        payload,
    ] {
        let found = found(&text);
        assert_eq!(rules_of(&found), "anti-king");
        assert_eq!(found.about.title.unwrap(), "A ~ \"B\" #+CALL: x()");
        assert_eq!(found.about.author.unwrap(), "Ünal ~~~ ???");
    }
}

#[test]
fn a_drawing_of_no_known_rule_is_unread() {
    let warns =
        |line| found(&link(json!({ "line": [line] }))).puzzle(&[]).unwrap().rules().is_err();
    assert!(warns(json!({ "lines": [] })) && !warns(json!({ "fromConstraint": "Renban" })));
}

#[test]
fn what_cannot_be_solved_as_meant_is_refused() {
    let whole = link(json!({}));
    for (text, cause) in [
        (link(json!({ "fogofwar": ["R1C1"] })), "cannot be solved here: \"fogofwar\""),
        (link(json!({ "negative": ["odd"] })), "cannot be solved here: \"negative odd\""),
        (
            link(json!({ "killercage": [{ "cells": ["R1C1"], "value": "<9" }] })),
            "\"killercage\" is malformed",
        ),
        (link(json!({ "grid": [[]] })), "\"grid\" is malformed"),
        (link(json!({ "size": 1000 })), "side is not from 4 to 32"),
        (link(json!({ "ruleset": "a".repeat(1 << 20) })), "too large"),
        (link(json!({ "ratio": vec![json!({ "cells": [] }); 5000] })), "more than 4096 rules"),
        (whole[..whole.len() - 9].into(), "damaged or cut short"),
        ("https://sudokupad.app/abc123".into(), "A short link only names a puzzle"),
        ("https://f-puzzles.com/?id=abc123".into(), "A short link only names a puzzle"),
        ("https://sudokupad.app/sclN4IgabcD".into(), "SudokuPad's own format"),
    ] {
        let error = one(&text).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_short_link_or_another_programs_payload_does_not_spoil_notes() {
    let other = lz_str::compress_to_base64("{\"source\":\"let a = 1\"}");
    let text =
        format!("From https://sudokupad.app/abc123\n{PUZZLE}\nhttps://example.org/#{other}\n");
    assert_eq!(read(&text), Ok(vec![PUZZLE.into()]));
}

#[test]
fn a_written_link_reads_back_with_its_rules() {
    #[rustfmt::skip]
    let same = [
        "", "(diagonal up)", "anti-knight", "disjoint", "all-ratios all-xv", "latin", "all-differences",
        "(cage 3 r1c1 r1c2) (region r2c2 r3c3)", "(odd r1c1 r1c2) (minimum r5c5)", "(indexer box r1c1)",
        "(difference 2 r1c1 r1c2) (ratio 3 r2c2 r2c3) (sum 10 r4c2 r4c3)", "(quadruple r1c1 1 2)",
        "(clone (r1c1 r1c2) (r5c4 r5c5))", "(arrow r1c1 r2c2 r3c3) (arrow (r5c1 r5c2) r6c2 r7c2)",
        "(thermo r1c1 r1c2) (modular 3 r2c1 r2c2 r2c3) (whisper 4 r3c1 r3c2)", "(digits (1 2) r1c1)",
        "(little-killer 9 r0c3 down-left) (sandwich 0 r0c1) (x-sum 9 r1c0) (skyscraper 2 r10c1)",
    ];
    let jigsaw = "(jigsaw \"AAAABBCCC AAABBBCCC AABBBBCCC DDDEEEFFF DDDEEEFFF DDDEEEFFF GGGHHHIII GGGHHHIII GGGHHHIII\")";
    let others =
        [("diagonal", "(diagonal up) (diagonal down)"), ("non-consecutive", "all-differences")];
    for (rules, back) in same.into_iter().chain([jigsaw]).map(|it| (it, it)).chain(others) {
        let found = found(&written(rules).unwrap());
        assert_eq!((found.grid.to_string().as_str(), rules_of(&found).as_str()), (PUZZLE, back));
    }
    assert_eq!(found(&written("windows").unwrap()).own_rules.len(), 4);
    let position = grid(&PUZZLE.replacen('.', "1", 1));
    let link = Format::Fpuzzles.write(&position, Some(&grid(PUZZLE)), &Rules::new(9, &[]).unwrap());
    let found = found(&link.unwrap());
    assert_eq!((found.grid, found.attributes.clues), (position, Some(grid(PUZZLE))));
}

#[test]
fn a_rule_that_the_format_lacks_is_refused() {
    for rule in ["(greater r1c1 r1c2)", "(sum 7 r1c1 r1c2)", "(modular 2 r1c1 r1c2)"] {
        assert_eq!(
            written(rule).unwrap_err().to_string(),
            format!("An f-puzzles link cannot hold the rule {rule}")
        );
    }
}
