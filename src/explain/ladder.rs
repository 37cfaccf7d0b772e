//! The order in which the techniques are tried.

use super::board::Board;
use super::search::Search;
use super::technique::Technique::{self, *};
use super::technique::{CHAINS, Grade};
use super::techniques::chains::{self, Inner, Links};
use super::techniques::prelude::Finder;
use super::techniques::{
    exclusion, fish, forty_five, locked, patterns, rule, singles, strong_links, subsets,
    uniqueness, wings,
};
use crate::error::Result;

pub struct Rung {
    pub grade: Grade,
    finder: Finder,
}

impl Rung {
    pub fn find(&self, board: &Board, search: &mut Search) -> Result<()> {
        (self.finder)(board, search, self.grade)
    }
}

const fn rung(rating: u8, technique: Technique, finder: Finder) -> Rung {
    Rung { grade: Grade { technique, rating }, finder }
}

/// Sukaku Explainer's rating for the first technique that the ladder lacks: a third level of
/// chains.
pub const ABOVE_THE_LADDER: u8 = 110;

/// By rising rating.
pub const LADDER: &[Rung] = &[
    rung(10, LastCell, singles::last_cell),
    rung(12, HiddenSingle, singles::hidden),
    rung(17, DirectPointing, locked::direct),
    rung(20, DirectHiddenPair, subsets::direct_hidden::<2>),
    rung(23, NakedSingle, singles::naked),
    rung(24, Rule, rule::place),
    rung(24, RuleOf45, forty_five::place),
    rung(24, Rule, rule::eliminate),
    rung(25, DirectHiddenTriple, subsets::direct_hidden::<3>),
    rung(26, Pointing, locked::indirect),
    rung(26, Rule, rule::require),
    rung(27, RuleOf45, forty_five::eliminate),
    rung(30, NakedPair, subsets::naked::<2>),
    rung(32, XWing, fish::find::<2>),
    rung(34, HiddenPair, subsets::hidden::<2>),
    rung(36, NakedTriple, subsets::naked::<3>),
    rung(38, Swordfish, fish::find::<3>),
    rung(40, HiddenTriple, subsets::hidden::<3>),
    rung(40, Skyscraper, strong_links::find::<2>),
    rung(42, XyWing, wings::find::<3>),
    rung(45, UniqueRectangle, uniqueness::loops),
    rung(50, NakedQuad, subsets::naked::<4>),
    rung(52, Jellyfish, fish::find::<4>),
    rung(54, HiddenQuad, subsets::hidden::<4>),
    rung(54, ThreeStrongLinks, strong_links::find::<3>),
    rung(55, WxyzWing, wings::find::<4>),
    rung(56, BivalueUniversalGrave, uniqueness::grave),
    rung(58, FourStrongLinks, strong_links::find::<4>),
    rung(62, VwxyzWing, wings::find::<5>),
    rung(62, AlignedPairExclusion, exclusion::find::<2>),
    rung(CHAINS, XCycle, |b, s, grade| chains::linear(b, s, grade, Links::OneDigit)),
    rung(CHAINS, YCycle, |b, s, grade| chains::linear(b, s, grade, Links::BivalueCells)),
    rung(70, BidirectionalCycle, |b, s, grade| chains::linear(b, s, grade, Links::All)),
    rung(75, AlignedTripleExclusion, exclusion::find::<3>),
    rung(75, Nishio, chains::nishio),
    rung(80, CellForcingChain, chains::multiple),
    rung(85, DynamicChain, chains::dynamic),
    rung(90, DynamicChainPlus, chains::dynamic_plus),
    rung(95, NestedChain, |b, s, grade| chains::nested(b, s, grade, Inner::Linear)),
    rung(100, NestedChain, |b, s, grade| chains::nested(b, s, grade, Inner::Multiple)),
    rung(105, NestedChain, |b, s, grade| chains::nested(b, s, grade, Inner::Dynamic)),
];

/// The techniques that are not rated, in the order in which a hint prefers them.
pub const PATTERNS: &[Rung] = &[
    rung(1, FinnedFish, fish::finned),
    rung(1, EmptyRectangle, patterns::paths),
    rung(1, WWing, patterns::paths),
    rung(1, HiddenRectangle, uniqueness::hidden_rectangle),
    rung(1, Colouring, patterns::colouring),
    rung(1, XyChain, patterns::paths),
    rung(1, SueDeCoq, patterns::sue_de_coq),
    rung(1, AlsXz, patterns::als_xz),
    rung(1, AlsXyWing, patterns::als_xy_wing),
    rung(1, GroupedChain, patterns::paths),
];

/// The rungs whose finders can name `technique`.
pub fn rungs_for(technique: Technique) -> impl Iterator<Item = &'static Rung> {
    let heads: &[_] = match technique {
        DirectClaiming => &[DirectPointing],
        CageSum | NonConsecutive => &[Rule],
        Claiming => &[Pointing],
        TwoStringKite | TurbotFish | GroupedTurbotFish => &[Skyscraper],
        XyzWing => &[XyWing],
        UniqueLoop => &[UniqueRectangle],
        XChain => &[XCycle],
        ForcingChain => &[BidirectionalCycle],
        RegionForcingChain => &[CellForcingChain],
        _ => &[],
    };
    LADDER.iter().chain(PATTERNS).filter(move |rung| {
        rung.grade.technique == technique || heads.contains(&rung.grade.technique)
    })
}

/// No step of `technique` is rated lower, though those of its close relatives may be this low.
pub fn lowest_rating(technique: Technique) -> u8 {
    rungs_for(technique).map(|rung| rung.grade.rating).min().unwrap_or_default()
}
