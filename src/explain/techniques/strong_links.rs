//! Short chains on one digit: skyscrapers, two-string kites, turbot fish and longer ones.
//!
//! A strong link splits a digit's places in a region into two ends, one of which must hold it. If
//! each link's far end sees the next one's near end, one of the two outermost ends holds the digit.

use crate::explain::prelude::*;

const TICKS_PER_FOLLOWER: usize = 32;

#[derive(Clone, Copy)]
struct StrongLink {
    region: usize,
    /// The positions at each end. An end with several is a group.
    near: u32,
    far: u32,
    /// The digit's places outside the region that see all of each end.
    seeing_near: CellSet,
    seeing_far: CellSet,
}

pub fn find<const LINKS: usize>(
    board: &Board,
    search: &mut StepSearch,
    grade: Grade,
) -> Result<()> {
    search.tick(board.geometry.full_regions.len() * board.digit_count())?;
    for digit in board.digits() {
        let mut links = Vec::new();
        for region in board.full_regions() {
            search.tick(board.digit_count())?;
            add_links(board, region, digit, &mut links);
        }
        let followers = followers(board, &links, search)?;
        let chains = StrongLinkChains { board, digit, grade, length: LINKS, links, followers };
        let mut chain = Vec::new();
        (0..chains.links.len()).try_for_each(|first| chains.extend(&mut chain, first, search))?;
    }
    Ok(())
}

/// Adds each of the digit's strong links in `region`, in both directions.
fn add_links(board: &Board, region: usize, digit: Digit, links: &mut Vec<StrongLink>) {
    let places = board.places(region, digit);
    for [one, other] in splits(places, &board.geometry.crossings[region]).into_iter().step_by(2) {
        let inside: CellSet = board.cells_at(region, places).collect();
        let ends = [one, other]
            .map(|end| (end, board.seeing(board.cells_at(region, end), digit) - inside));
        if ends.iter().any(|(_, seeing)| seeing.is_empty()) {
            continue;
        }
        for [(near, seeing_near), (far, seeing_far)] in [ends, [ends[1], ends[0]]] {
            links.push(StrongLink { region, near, far, seeing_near, seeing_far });
        }
    }
}

/// For each link, those whose near end its far end sees.
fn followers(
    board: &Board,
    links: &[StrongLink],
    search: &mut StepSearch,
) -> Result<Vec<Vec<usize>>> {
    let near_end = |link: &StrongLink| board.cells_at(link.region, link.near);
    // Testing one cell of an end is enough to reject most links.
    let samples: Vec<_> = links.iter().flat_map(|link| near_end(link).next()).collect();
    let followers_of = |link: &StrongLink| {
        search.tick(links.len())?;
        let is_seen = |cell| link.seeing_far.contains(cell);
        let likely = (0..links.len()).filter(|&next| is_seen(samples[next]));
        let kept: Vec<_> = likely.filter(|&next| near_end(&links[next]).all(is_seen)).collect();
        // Charging for what is kept bounds the memory when thousands of regions overlap.
        search.tick(TICKS_PER_FOLLOWER * kept.len())?;
        Ok(kept)
    };
    links.iter().map(followers_of).collect()
}

/// One digit's links, and which can follow which.
struct StrongLinkChains<'a> {
    board: &'a Board<'a>,
    digit: Digit,
    grade: Grade,
    length: usize,
    links: Vec<StrongLink>,
    followers: Vec<Vec<usize>>,
}

impl<'a> StrongLinkChains<'a> {
    fn extend(
        &'a self,
        chain: &mut Vec<&'a StrongLink>,
        next: usize,
        search: &mut StepSearch,
    ) -> Result<()> {
        search.tick(2)?;
        let link = &self.links[next];
        if !search.wants(self.grade.rating) || chain.iter().any(|used| used.region == link.region) {
            return Ok(());
        }
        chain.push(link);
        if chain.len() < self.length {
            self.followers[next].iter().try_for_each(|&next| self.extend(chain, next, search))?;
        } else {
            let targets = chain[0].seeing_near & link.seeing_far;
            if !targets.is_empty() && search.wants(self.grade_of(chain).rating) {
                search.offer(self.step(chain).eliminating(each_with(&targets, self.digit)));
            }
        }
        chain.pop();
        Ok(())
    }

    /// Parallel lines are the easiest to see, then crossed lines, then boxes, then groups.
    fn grade_of(&self, chain: &[&StrongLink]) -> Grade {
        let board = self.board;
        let is_grouped = |link: &&StrongLink| !has_one_bit(link.near) || !has_one_bit(link.far);
        let (extra, with_two_links) = if chain.iter().any(is_grouped) {
            (3, Technique::GroupedTurbotFish)
        } else if chain.iter().any(|link| !board.is_line(link.region)) {
            (2, Technique::TurbotFish)
        } else if chain.iter().any(|link| board.kind(link.region) != board.kind(chain[0].region)) {
            (1, Technique::TwoStringKite)
        } else {
            (0, Technique::Skyscraper)
        };
        let technique = if self.length == 2 { with_two_links } else { self.grade.technique };
        Grade { technique, rating: self.grade.rating + extra }
    }

    fn step(&self, chain: &[&StrongLink]) -> Step {
        let (board, digit) = (self.board, self.digit);
        let ends_of = |link: &StrongLink| {
            [link.near, link.far].map(|end| board.cells_at(link.region, end).collect())
        };
        let ends: Vec<Vec<Cell>> = chain.iter().flat_map(|link| ends_of(link)).collect();
        let regions: Vec<_> = chain.iter().map(|link| link.region).collect();
        let path: Vec<_> = ends.iter().map(|end| (end[0], digit)).collect();
        let outermost = [&ends[0][..], &ends[ends.len() - 1]].concat();
        let step = Step::new(self.grade_of(chain), ends.concat(), move |words, step| {
            let (digit, cells) = (words.digit(digit), |end: &[Cell]| words.cells(end, "or"));
            let mut text = format!("1. Suppose {digit} is not in {}", cells(&ends[0]));
            for (number, (&region, ends)) in (2..).zip(regions.iter().zip(ends.chunks(2))) {
                let (region, far) = (words.region(region), cells(&ends[1]));
                let lost = format!("it is not in {}, so ", cells(&ends[0]));
                let lost = if number == 2 { "" } else { &lost };
                text += &format!("\n{number}. Then {lost}{region} has it in {far}");
            }
            format!("{text}\nEither way {digit} is at an end: {}", cells(&step.parts[0].1))
        });
        let blanks = chain.iter().flat_map(|link| board.blank_cells(link.region));
        let step = step.marking(Digits::only(digit)).relying_on(Digits::only(digit), blanks);
        step.linking(&path, true).labelling("end", outermost)
    }
}
