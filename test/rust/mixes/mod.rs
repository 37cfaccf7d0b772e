//! Mixes of rules, checked against brute force.

mod brute;
mod check;
pub mod draw;
pub mod predicates;

use std::collections::HashSet;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// `PROPTEST_CASES` and `PROPTEST_RNG_SEED` ask for more cases, or for others.
fn config() -> ProptestConfig {
    let (given, is_set) = (ProptestConfig::default(), |name| std::env::var(name).is_ok());
    ProptestConfig {
        cases: if is_set("PROPTEST_CASES") { given.cases } else { 400 },
        rng_seed: if is_set("PROPTEST_RNG_SEED") { given.rng_seed } else { RngSeed::Fixed(1) },
        failure_persistence: None,
        max_shrink_iters: 200,
        ..given
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn all_reasoning_agrees_with_brute_force(bytes in vec(any::<u8>(), 24)) {
        let (rules, puzzle) = draw::mix(&bytes);
        check::check(&rules, &puzzle);
    }
}

#[test]
fn the_mixes_draw_every_rule_of_the_manual() {
    let mixes = (0..=u8::MAX).flat_map(|byte| draw::mix(&[byte, 4, byte / 3, byte]).0);
    let drawn: HashSet<_> = mixes.map(|rule| rule.name().to_owned()).collect();
    let manual = include_str!("../../../docs/rules.md").lines();
    let rows = manual.filter_map(|line| line.strip_prefix("| `")?.split(" | ").next());
    let forms = rows.flat_map(|row| row.split('`').step_by(2)).filter(|form| !form.is_empty());
    let name = |form: &str| form.trim_start_matches('(').split(' ').next().unwrap().to_owned();
    assert_eq!(forms.map(name).collect::<HashSet<_>>(), drawn);
}
