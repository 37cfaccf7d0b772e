//! A chain as a numbered list.
//!
//! Each placed digit gets a line. The candidates that it directly rules out get none: a later line
//! that needs them names them, or cites the placement's number.

use std::collections::HashMap;

use super::claim::{Cause, Claim};
use super::tree::{Branch, Inference};
use crate::explain::conditions::Condition;
use crate::explain::techniques::prelude::*;

/// The most statements in one line of an inner chain.
const STATEMENTS_PER_LINE: usize = 5;

/// Why one of several cases must hold.
#[derive(Clone, Copy)]
pub enum Split {
    /// They are a cell's candidates, or a digit's places in a region.
    Of(Cause),
    /// They are one candidate being true and being false.
    Candidate,
}

pub struct Teller<'a> {
    words: &'a Words<'a>,
    conditions: &'a [Condition],
    lines: Vec<String>,
    /// The last line number that was used. Not every line is numbered.
    count: usize,
    /// For each claim of the branch at hand, the line that makes or implies it.
    numbers: HashMap<usize, usize>,
    /// The candidates that lines have made true, with those lines' numbers.
    pub numbered: Vec<(Candidate, usize)>,
}

impl<'a> Teller<'a> {
    pub fn new(words: &'a Words, conditions: &'a [Condition]) -> Self {
        let (lines, count, numbers, numbered) = Default::default();
        Self { words, conditions, lines, count, numbers, numbered }
    }

    pub fn into_text(self) -> String {
        self.lines.join("\n")
    }

    pub fn chain(&mut self, branch: &Branch) {
        self.tell(&branch.0, None);
        self.either([!branch.0[0].claim, branch.last()]);
    }

    fn either(&mut self, claims: [Claim; 2]) {
        let [one, other] = claims.map(|claim| self.state(claim));
        self.lines.push(format!("Either {one}, or {other}"));
    }

    /// Describes a cycle, naming only the weak links whose two ends both deny one of `victims`.
    pub fn cycle(&mut self, branch: &Branch, asides: &[Inference], victims: &[Candidate]) {
        self.tell(&branch.0, None);
        self.say(format!("Then {}, which closes the loop", self.state(branch.0[0].claim)), &[]);
        self.lines
            .push("It holds backwards too, so of each two that clash in it, one is true".into());
        let rules = self.words.rules;
        let denies = |end: Claim, (cell, digit): Candidate| {
            (end.cell() == cell && end.digit() != digit)
                || (end.digit() == digit && rules.are_peers(end.cell(), cell))
                || asides
                    .iter()
                    .any(|it| it.parents == [end] && it.claim.candidate() == (cell, digit))
        };
        let claims: Vec<_> =
            branch.0[1..].iter().chain(&branch.0[..1]).map(|it| it.claim).collect();
        for ends in claims.chunks_exact(2).map(|clash| [clash[0], !clash[1]]) {
            if victims.iter().any(|&victim| ends.iter().all(|&end| denies(end, victim))) {
                self.either(ends);
            }
        }
    }

    pub fn contradiction(&mut self, branch: &Branch) {
        let (last, first) = (branch.last(), &branch.0[0]);
        let truth =
            branch.0.iter().find(|it| it.claim.holds() && it.claim.candidate() == last.candidate());
        let Some(truth) = truth.filter(|_| last != !first.claim) else {
            self.tell(&branch.0, Some(last));
            return self.lines.push("That contradicts line 1".into());
        };
        let rest: Vec<_> = branch.0.iter().filter(|it| it.claim != truth.claim).cloned().collect();
        let is_used = rest.iter().any(|it| it.parents.contains(&truth.claim));
        if is_used {
            self.tell(&branch.0, Some(last));
            let earlier = self.numbers[&(!last).index()];
            return self.lines.push(format!("That contradicts line {earlier}"));
        }
        self.tell(&rest, None);
        let parents = [&truth.parents[..], &[!truth.claim]].concat();
        self.say(format!("Then {}", self.dead_end(truth)), &parents);
    }

    pub fn cases(&mut self, split: Split, branches: &[Branch]) {
        let (words, start) = (self.words, branches[0].0[0].claim);
        let (cell, digit) = (words.cell(start.cell()), words.digit(start.digit()));
        self.lines.push(match split {
            Split::Of(Cause::LastPlace(region)) => {
                format!("Try each place for {digit} in {}", words.region(region.into()))
            }
            Split::Of(_) => format!("Try each candidate of {cell}"),
            Split::Candidate => format!("Try {cell} with and without {digit}"),
        });
        for branch in branches {
            if let [case, result] = &branch.0[..] {
                let result =
                    self.sentence(std::slice::from_ref(result), false).replacen("Then", "then", 1);
                let number = self.say(format!("If {}, {result}", self.state(case.claim)), &[]);
                self.numbered
                    .extend(case.claim.holds().then_some((case.claim.candidate(), number)));
            } else {
                self.tell(&branch.0, Some(branch.last()));
            }
        }
        self.lines.push("Every case ends the same way".into());
    }

    /// Describes how variant rules eliminate `victims`, given the ends of a chain.
    pub fn asides(&mut self, denials: &[Inference], victims: &[Candidate]) {
        let mut groups: Vec<(Claim, u32, Vec<Candidate>)> = Vec::new();
        for denial in denials.iter().filter(|it| victims.contains(&it.claim.candidate())) {
            let Cause::Rule(index) = denial.cause else { continue };
            let (end, victim) = (denial.parents[0], denial.claim.candidate());
            match groups.iter_mut().find(|group| (group.0, group.1) == (end, index)) {
                Some(group) => group.2.push(victim),
                None => groups.push((end, index, vec![victim])),
            }
        }
        for (end, index, mut lost) in groups {
            lost.sort_unstable();
            let (rule, lost) = (
                self.conditions[index as usize].phrase(self.words),
                self.words.outcome(&[], &lost),
            );
            self.lines.push(format!("If {}, then by {rule}, {lost}", self.state(end)));
        }
    }

    /// Writes the lines for `inferences`. `goal` gets a line even if it is a mere clash.
    fn tell(&mut self, inferences: &[Inference], goal: Option<Claim>) {
        self.numbers.clear();
        let is_alike = |one: &Inference, next: &Inference| match one.cause {
            Cause::Pattern(_) | Cause::Rule(_) => one.cause == next.cause,
            Cause::Nested => self.refutation(one) == self.refutation(next),
            _ => false,
        };
        for run in inferences.chunk_by(is_alike).collect::<Vec<_>>() {
            let first = &run[0];
            let number = if first.cause == Cause::Clash && Some(first.claim) != goal {
                self.numbers[&first.parents[0].index()]
            } else {
                let is_plain =
                    |it: &Inference| it.cause == Cause::Clash && first.parents == [it.claim];
                let sentence = self.sentence(run, inferences.iter().any(is_plain));
                let parents: Vec<_> = run.iter().flat_map(|it| it.parents.clone()).collect();
                let number = self.say(sentence, &parents);
                self.lines.extend(self.refutation(first));
                number
            };
            self.numbered.extend(first.claim.holds().then_some((first.claim.candidate(), number)));
            self.numbers.extend(run.iter().map(|it| (it.claim.index(), number)));
        }
    }

    /// Adds a line that cites the lines of `parents`, unless that is only the previous line.
    fn say(&mut self, sentence: String, parents: &[Claim]) -> usize {
        let mut cited: Vec<_> = parents
            .iter()
            .filter_map(|parent| self.numbers.get(&parent.index()).copied())
            .collect();
        cited.sort_unstable();
        cited.dedup();
        let by = match cited[..] {
            [] => String::new(),
            [only] if only == self.count => String::new(),
            [only] => format!(" (line {only})"),
            _ => format!(" (lines {})", list(cited.iter().map(usize::to_string), "and")),
        };
        self.count += 1;
        self.lines.push(format!("{}. {sentence}{by}", self.count));
        self.count
    }

    /// `is_link` says that the claim follows from one plain denial, which is then worth naming.
    fn sentence(&self, run: &[Inference], is_link: bool) -> String {
        let (words, claim) = (self.words, self.state(run[0].claim));
        let digit = words.digit(run[0].claim.digit());
        let losses = || {
            let mut lost: Vec<_> = run.iter().map(|it| it.claim.candidate()).collect();
            lost.sort_unstable();
            words.outcome(&[], &lost)
        };
        match run[0].cause {
            Cause::Assumption if self.count == 0 => format!("Suppose {claim}"),
            Cause::Assumption => format!("Or suppose {claim}"),
            Cause::Clash => format!("Then {claim}"),
            Cause::LastDigit if is_link => {
                format!("Then {}, so it is {digit}", self.state(run[0].parents[0]))
            }
            Cause::LastPlace(region) if is_link => format!(
                "Then {}, so {} has its {digit} in {}",
                self.state(run[0].parents[0]),
                words.region(region.into()),
                words.cell(run[0].claim.cell())
            ),
            Cause::LastDigit => format!("Then {claim}, its last candidate"),
            Cause::LastPlace(region) => {
                format!("Then {claim}, the last place for it in {}", words.region(region.into()))
            }
            Cause::Pattern(technique) => format!("Then {}: {}", losses(), technique.name()),
            Cause::Rule(index) => {
                format!("Then by {}, {}", self.conditions[index as usize].phrase(words), losses())
            }
            Cause::Nested => format!("Then {}", losses()),
        }
    }

    /// The lines of any chain within `inference`: the digits that it places, and where it ends.
    fn refutation(&self, inference: &Inference) -> Vec<String> {
        let Some(branch) = &inference.within else { return Vec::new() };
        let end = branch.last().candidate();
        let placed = branch.0[1..].iter().filter(|it| it.claim.holds());
        let (last, before): (Vec<_>, Vec<_>) = placed.partition(|it| it.claim.candidate() == end);
        let end = last.first().map_or_else(|| self.state(branch.last()), |it| self.dead_end(it));
        let statements: Vec<_> =
            before.iter().map(|it| self.state(it.claim)).chain([end]).collect();
        let starts = std::iter::once("Otherwise").chain(std::iter::repeat("And then"));
        let lines = starts.zip(statements.chunks(STATEMENTS_PER_LINE));
        lines
            .map(|(start, line)| format!("{start} {}", list(line.iter().cloned(), "and")))
            .collect()
    }

    /// What is wrong if the last candidate that `truth` places is gone too.
    fn dead_end(&self, truth: &Inference) -> String {
        let (words, (cell, digit)) = (self.words, truth.claim.candidate());
        match truth.cause {
            Cause::LastPlace(region) => {
                format!("{} has no place for {}", words.region(region.into()), words.digit(digit))
            }
            _ => format!("{} has no candidate left", words.cell(cell)),
        }
    }

    fn state(&self, claim: Claim) -> String {
        let verb = if claim.holds() { "is" } else { "is not" };
        format!("{} {verb} {}", self.words.cell(claim.cell()), self.words.digit(claim.digit()))
    }
}
