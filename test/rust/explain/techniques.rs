//! For each technique, a position in which it is the easiest step.

use sudoku_core::explain::Technique::{self, *};
use sudoku_core::model::{Digits, Grid};

use super::{first_step, rules, sound_steps};

macro_rules! puzzles {
    ($($test:ident: $technique:ident $rating:literal $rules:literal $line:literal,)*) => {
        $(#[test]
        fn $test() {
            let rules = rules(9, $rules);
            let (steps, _) = sound_steps(&rules, &Grid::from_line($line).unwrap(), 1);
            let taken = steps.iter().find(|step| step.technique == $technique);
            assert_eq!(taken.map(|step| step.rating), Some($rating));
        })*

        /// A technique, rules, and a puzzle that needs it.
        pub const PUZZLES: &[(Technique, &str, &str)] = &[$(($technique, $rules, $line)),*];
    };
}

puzzles! {
    takes_last_cell: LastCell 10 ""
        ".3.6.21786.13.7..2.....163429.47.861..4816.....69234.7...2...86..8764.1..6.138.4.",
    takes_hidden_single: HiddenSingle 12 ""
        ".3.....786.13....2......6.429..7......4816.....6.........2.......8.64......13..4.",
    takes_direct_pointing: DirectPointing 17 ""
        "....1....91.....3.435.....1.....82.7..1..63.9..3.5..4...42..6....6795....5...1.2.",
    takes_direct_claiming: DirectClaiming 19 "diagonal"
        "23....51..6.8.2397.9.....42.1..2..3.52..3....34.....2.682..195.95.6..27..7.2.....",
    takes_direct_hidden_pair: DirectHiddenPair 20 ""
        ".3.6..1786.13....2.....163429..7......4816.....6.........2.......8.64......13..4.",
    takes_naked_single: NakedSingle 23 ""
        "126...9...3...1.6...5..41...............78.35.....26...721..3...9.42..7..4..5....",
    takes_direct_hidden_triple: DirectHiddenTriple 25 ""
        "1..4935..7..581..45947628136.98.4...84...7..625..36.489.234568.3.56.84294..2.9...",
    takes_pointing: Pointing 26 ""
        "364.8...55781.4...291.5.48.1..94........6.95.93..7..4.6.9.18.74.......688.......9",
    takes_claiming: Claiming 28 ""
        "23659.7....7....929.12.73....2...95.7.9..5..6.....94...739.621.19.872..362...3.79",
    takes_naked_pair: NakedPair 30 ""
        "...54312.513692784...7813.5.9231465.3.6925..1145876932..71385..95.267.13.314592..",
    takes_x_wing: XWing 32 ""
        "....4312.513692784....813...923146..3.6925..1145876932..71385..95.267.13.314592..",
    takes_hidden_pair: HiddenPair 34 ""
        "41.92.56.6.285.4..5.946......5..4........93.589.2.5746...146...7..3926.1...5782.4",
    takes_naked_triple: NakedTriple 36 ""
        "269..14.55784.91.613456.9.7.25..7814.83.1.579.17..5263391...652742156398856..3741",
    takes_swordfish: Swordfish 38 ""
        ".4659.123..5.639483.9.24576.3145.69.594.36.816.7.19435.5367281...8345.6..6298135.",
    takes_hidden_triple: HiddenTriple 40 ""
        "3...286.5812456937.5693...254..19..8.2834.1.91....2..42...9...6..5..3.91981.647.3",
    takes_skyscraper: Skyscraper 40 ""
        ".876425.1..157862.2563917485.8714..61.396587.67.823.15815437.6.762189.5..3.256187",
    takes_two_string_kite: TwoStringKite 41 ""
        "2..637.94....15.3..6..84....79561.2....493...5..7289...9.84..17..8179......35...9",
    takes_turbot_fish: TurbotFish 42 ""
        "64578...31783.465.329651478751...3....3.1.5474..573..15..137..4837..5..6.14...735",
    takes_xy_wing: XyWing 42 ""
        "1.36.4.2.5.6.39..14.81.536.284597613937.61...651..3...742956138365718294819342756",
    takes_grouped_turbot_fish: GroupedTurbotFish 43 ""
        "6.3.9....54167..9.2.9.15.6.3.4..6.7.7.2...6.4816..7..212576.3.9937.....6468539721",
    takes_xyz_wing: XyzWing 44 ""
        "572689134346127589....4.267...29...5.2..1.6.8..587...2654738921137952846298461753",
    takes_unique_rectangle: UniqueRectangle 45 ""
        "1.9576.23...891.6..7.234.1.721958634...712598895463.7....3.5.4..1.6.735..5.149.86",
    takes_unique_loop: UniqueLoop 46 ""
        "79..61248.1..78596.689.2..3647123985.596.7.32.2...9....3.89.....7.23.85998.71.3.4",
    takes_naked_quad: NakedQuad 50 ""
        ".2..67.9.8..124563....93.27...7....9..591..389..4.....4..37...6.1.64938.63.25....",
    takes_jellyfish: Jellyfish 52 ""
        "7..6..8...4.....6...6.91..7..4..96....3..6..1.6..5..2..58.6...44.1..75.66.......8",
    takes_hidden_quad: HiddenQuad 54 "diagonal"
        "...2.6...2..7.8......9.1......463.5.4.3.8..6.6...2.43.3..8........3...2.7.569.183",
    takes_three_strong_links: ThreeStrongLinks 57 ""
        "..57...81378146592.12...4.75394..876287..3145164875923..32......21.......56..72.4",
    takes_wxyz_wing: WxyzWing 55 ""
        "31689.45.24536....78945....4321.9.659572.61.48615.4...174623598523948.1.698715.4.",
    takes_bivalue_universal_grave: BivalueUniversalGrave 56 ""
        "62387.4.19483.1..71576.48.373426891529.7...4858.4..7.2869132574372546189415987..6",
    takes_four_strong_links: FourStrongLinks 61 ""
        ".91.....623.5.697..6...24.36.....5..9.2.65.......816.2...15..69.596.4...1.6.79345",
    takes_vwxyz_wing: VwxyzWing 64 ""
        "..48.6.23...23..4.23.4..8..961528437372694581..53712..623745..8...183652158962374",
    takes_aligned_pair_exclusion: AlignedPairExclusion 62 ""
        "24..687396..2.41588.....462.6......5.3.7952.6.52..6..1..6....1....6.1.2...7.8.694",
    takes_y_cycle: YCycle 69 ""
        "7....28...98..712.452918637..753.4.253482.71..29174...97.241.68.8679524.24.68397.",
    takes_bidirectional_cycle: BidirectionalCycle 72 ""
        "82.9.46.747..6..9.96.7.83...36.4..29248..9....976.2...6.4...9.3789...2.13.2.9....",
    takes_forcing_chain: ForcingChain 71 ""
        "98..3....37.....8.526.8.1..693528..1718.9.32524537196846..538.78379....415.8476..",
    takes_aligned_triple_exclusion: AlignedTripleExclusion 75 ""
        "....8..........23889...64..18.3.2.4..4...81.33..1948...1854..722.48.....5...21.84",
    takes_nishio: Nishio 79 ""
        "518......2..8...414..2.15.868...2394.253..18.3...8...51.3..78.9..291.4.3......61.",
    takes_cell_forcing_chain: CellForcingChain 83 ""
        "2..637.94....15.3..6..84....79561.2....493...5..7289...9.84..17..8179......35...9",
    takes_region_forcing_chain: RegionForcingChain 83 ""
        "..3125678..6973142712468539231647895....91263.6.3.24176..7.43211...397563...16984",
    takes_dynamic_chain: DynamicChain 88 ""
        "39.6.7....6.9..71..57..8.6.5...61..262.589.7..1..3.6...351964....6.2.5......75.36",
    takes_dynamic_chain_plus: DynamicChainPlus 96 "diagonal"
        "4...9..1.1..54.....9.6.1..4.1....74...4...1...3.418..5.41......2..1.4.....93..4.1",
    takes_nested_chain: NestedChain 104 ""
        "..53.....8......2..7..1.5..4....53...1..7...6..32...8..6.5....9..4....3......97..",
}

/// A Latin square whose first five rows each allow a 1 in two columns, like steps of a stair.
/// The last step ends in `last_column`. On a smaller board, a fish would make the chain needless.
fn stair(last_column: usize) -> Grid {
    let mut grid = Grid::empty(12);
    for (row, next) in [1, 2, 3, 4, last_column].into_iter().enumerate() {
        for column in (0..12).filter(|&column| column != row && column != next) {
            grid.mark(row * 12 + column, Digits::all(12) - Digits::only(1));
        }
    }
    grid
}

#[test]
fn takes_x_cycle() {
    let step = first_step(&rules(12, "latin"), &stair(0));
    assert_eq!((step.technique, step.rating, step.cells.len()), (XCycle, 67, 10));
    let below_the_stair = (5..12).flat_map(|row| (0..5).map(move |column| (row * 12 + column, 1)));
    assert_eq!(step.eliminate, below_the_stair.collect::<Vec<_>>());
}

#[test]
fn takes_x_chain() {
    let rules = rules(12, "latin (region r1c1 r9c9) (region r5c6 r9c9)");
    let step = first_step(&rules, &stair(5));
    assert_eq!((step.technique, step.rating, step.eliminate), (XChain, 69, vec![(104, 1)]));
}

#[test]
fn takes_cage_sum() {
    let rules = rules(4, "(cage 3 r1c1 r1c2)");
    let step = first_step(&rules, &Grid::empty(4));
    assert_eq!((step.technique, step.eliminate), (CageSum, vec![(0, 3), (0, 4), (1, 3), (1, 4)]));
}

#[test]
fn takes_non_consecutive() {
    let mut grid = Grid::empty(9);
    grid.mark(0, [4, 6].into_iter().collect());
    let step = first_step(&rules(9, "non-consecutive"), &grid);
    assert_eq!((step.technique, step.eliminate), (NonConsecutive, vec![(1, 5), (9, 5)]));
}

#[test]
fn every_technique_is_taken_in_some_test() {
    let mut tested = vec![XCycle, XChain, CageSum, NonConsecutive, Rule, RuleOf45];
    tested.extend(PUZZLES.iter().map(|(technique, ..)| technique));
    assert!(Technique::ALL.iter().all(|it| tested.contains(it) == it.is_rated()));
}
