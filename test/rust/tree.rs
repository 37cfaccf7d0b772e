use sudoku_core::budget::Budget;
use sudoku_core::error::Error;
use sudoku_core::model::{BLANK, Grid};
use sudoku_core::rules::Rules;
use sudoku_core::solver::tree::{Effort, Limits, Node, NodeKind, Strategy, explore};

use crate::support::naive;
use crate::support::puzzles::{PUZZLE, SOLUTION, grid, rules_of};

const STRATEGIES: [Strategy; 3] = [Strategy::Cell, Strategy::Digit, Strategy::Both];
const WHOLE_TREE: Limits = Limits { solutions: u64::MAX, nodes: u64::MAX };

const THIRTEEN_SOLUTIONS: &str =
    "...3.....8......2..7..1.5..4....53...1..7...6..32...8..6.5....9..4....3......97..";

/// Made by `harden`.
const BRED_AGAINST_CELL: &str =
    "........83......9.8...3..........3....3.9.....1..539..23...7.1...1..........4...2";

fn tree(
    puzzle: &Grid,
    strategy: Strategy,
    seed: Option<u64>,
    limits: Limits,
) -> (Effort, Vec<Node>) {
    let (rules, mut nodes) = (Rules::new(puzzle.layout(), &[]).unwrap(), Vec::new());
    let budget = &mut Budget::unlimited();
    let effort = explore(&rules, puzzle, strategy, seed, limits, budget, |node| nodes.push(node));
    (effort.unwrap(), nodes)
}

/// The position after all the singles that `strategy` may use, found from their definitions.
fn after_singles(rules: &Rules, position: &Grid, strategy: Strategy) -> Grid {
    let mut position = position.clone();
    while let Some(single) = branches(rules, &position, strategy).iter().find(|b| b.len() == 1) {
        position.set(single[0].0, single[0].1);
    }
    position
}

/// Each set of placements that `strategy` may branch on.
fn branches(rules: &Rules, position: &Grid, strategy: Strategy) -> Vec<Vec<(usize, u8)>> {
    let candidates = rules.candidates(position);
    let is_blank = |cell: &usize| position.digits()[*cell] == BLANK;
    let mut branches: Vec<Vec<_>> = Vec::new();
    if strategy != Strategy::Digit {
        let digits_of = |cell: usize| candidates[cell].iter().map(|digit| (cell, digit)).collect();
        branches.extend(position.layout().cells().filter(is_blank).map(digits_of));
    }
    if strategy != Strategy::Cell {
        for region in rules.regions() {
            for digit in
                (1..=9).filter(|&d| region.cells.iter().all(|&c| position.digits()[c] != d))
            {
                let places = region.cells.iter().filter(|&&cell| candidates[cell].contains(digit));
                branches.push(places.map(|&cell| (cell, digit)).collect());
            }
        }
    }
    branches
}

fn is_dead(rules: &Rules, position: &Grid, strategy: Strategy) -> bool {
    branches(rules, position, strategy).iter().any(Vec::is_empty)
}

#[test]
fn each_choice_is_the_narrowest_that_the_strategy_has_after_its_own_singles() {
    let (rules, puzzle) = (Rules::new(9, &[]).unwrap(), grid(PUZZLE));
    for (strategy, seed) in STRATEGIES.into_iter().flat_map(|s| [(s, None), (s, Some(1))]) {
        let (_, nodes) = tree(&puzzle, strategy, seed, WHOLE_TREE);
        let mut path = vec![puzzle.clone()];
        for (index, node) in nodes.iter().enumerate() {
            path.truncate(node.depth + 1);
            let mut position = path[node.depth].clone();
            node.guess.into_iter().for_each(|(cell, digit)| position.set(cell, digit));
            let position = after_singles(&rules, &position, strategy);
            match node.kind {
                NodeKind::Solution => assert_eq!(position, grid(SOLUTION)),
                NodeKind::Failure => assert!(naive::solutions(&rules, &position, 1).is_empty()),
                NodeKind::Choice => {
                    assert!(!is_dead(&rules, &position, strategy));
                    let below = nodes[index + 1..].iter().take_while(|n| n.depth > node.depth);
                    let children = below.filter(|child| child.depth == node.depth + 1);
                    let mut guesses: Vec<_> = children.filter_map(|child| child.guess).collect();
                    guesses.sort_unstable();
                    let branches = branches(&rules, &position, strategy);
                    assert!(branches.contains(&guesses), "{strategy:?} {guesses:?}");
                    assert!(branches.iter().all(|branch| branch.len() >= guesses.len()));
                }
            }
            path.push(position);
        }
    }
}

#[test]
fn every_strategy_finds_every_solution_in_any_order() {
    for (strategy, seed) in STRATEGIES.into_iter().flat_map(|s| [(s, None), (s, Some(7))]) {
        let (effort, nodes) = tree(&grid(THIRTEEN_SOLUTIONS), strategy, seed, WHOLE_TREE);
        let count = |kind| nodes.iter().filter(|node| node.kind == kind).count() as u64;
        assert_eq!((effort.solutions, count(NodeKind::Solution)), (13, 13));
        assert_eq!((effort.nodes, effort.failures), (nodes.len() as u64, count(NodeKind::Failure)));
        assert_eq!(tree(&Grid::empty(4), strategy, seed, WHOLE_TREE).0.solutions, 288);
    }
}

#[test]
fn every_strategy_obeys_the_rules() {
    let sets = [
        (4, "(cage 7 r1c1 r2c3 r4c4)"),
        (4, "anti-knight"),
        (5, "non-consecutive"),
        (4, "(thermo r1c1 r2c2 r3c3) (even r4c1)"),
        (4, "(arrow r1c1 r2c2 r3c3) (skyscraper 2 r0c4)"),
    ];
    for (side, changes) in sets {
        let (rules, empty) = (rules_of(side, changes), Grid::empty(side));
        let expected = naive::solutions(&rules, &empty, usize::MAX).len() as u64;
        for strategy in STRATEGIES {
            let budget = &mut Budget::unlimited();
            let effort = explore(&rules, &empty, strategy, Some(1), WHOLE_TREE, budget, |_| {});
            assert_eq!(effort.unwrap().solutions, expected, "{strategy:?} {changes:?}");
        }
    }
}

#[test]
fn a_board_that_stalls_cell_is_easy_for_the_other_two() {
    let median_nodes = |strategy| {
        let limits = Limits { solutions: 1, nodes: 20_000 };
        let nodes = |seed| tree(&grid(BRED_AGAINST_CELL), strategy, Some(seed), limits).0.nodes;
        let mut nodes: Vec<_> = (0..11).map(nodes).collect();
        *nodes.select_nth_unstable(5).1
    };
    let [cell, digit, both] = STRATEGIES.map(median_nodes);
    assert!(cell > 5000 && digit < 50 && both < 50, "{cell} {digit} {both}");
}

#[test]
fn a_full_grid_or_a_clash_is_a_tree_of_one_node() {
    let clash = grid(&format!("{:.<81}", "11"));
    for strategy in STRATEGIES {
        for (puzzle, kind) in [(&grid(SOLUTION), NodeKind::Solution), (&clash, NodeKind::Failure)] {
            let (_, nodes) = tree(puzzle, strategy, None, WHOLE_TREE);
            assert_eq!(nodes, [Node { kind, depth: 0, guess: None }]);
        }
    }
}

#[test]
fn only_the_limit_on_nodes_makes_a_search_incomplete() {
    let search = |limits| tree(&grid(THIRTEEN_SOLUTIONS), Strategy::Both, None, limits).0;
    let whole = search(WHOLE_TREE);
    assert_eq!(search(Limits { nodes: whole.nodes, ..WHOLE_TREE }), whole);
    let cut = search(Limits { nodes: whole.nodes - 1, ..WHOLE_TREE });
    assert_eq!((cut.nodes, cut.is_complete), (whole.nodes - 1, false));
    let first_two = search(Limits { solutions: 2, ..WHOLE_TREE });
    assert_eq!((first_two.solutions, first_two.is_complete), (2, true));
}

#[test]
fn a_seed_fixes_the_order() {
    let nodes = |seed| tree(&grid(PUZZLE), Strategy::Cell, Some(seed), WHOLE_TREE).1;
    assert_eq!(nodes(1), nodes(1));
    assert_ne!(nodes(1), nodes(2));
}

#[test]
fn the_watcher_hears_the_nodes_and_can_stop_the_search() {
    let (rules, budget) = (Rules::new(9, &[]).unwrap(), &mut Budget::watched(&|nodes| nodes < 500));
    let effort = explore(&rules, &Grid::empty(9), Strategy::Both, None, WHOLE_TREE, budget, |_| {});
    assert_eq!(effort, Err(Error::Cancelled));
}
