//! A chain as a numbered list.
//!
//! Each placed digit gets a line. The candidates that it directly rules out get none: a later line
//! that needs them names them, or cites the placement's number.

use std::collections::{BTreeSet, HashMap};

use super::*;
use crate::explain::conditions::Condition;

/// The most statements in one line of an inner chain.
const STATEMENTS_PER_LINE: usize = 5;

#[derive(Default)]
pub struct ProofText {
    pub lines: Vec<String>,
    /// The candidates that lines make true, with those lines' numbers.
    pub numbered: Vec<(Candidate, usize)>,
}

pub struct ProofWriter<'a> {
    words: &'a Wording<'a>,
    conditions: &'a [Condition],
    text: ProofText,
    /// The last line number that was used. Not every line is numbered.
    count: usize,
    /// For each literal of the current chain, the line that states or implies it.
    numbers: HashMap<usize, usize>,
}

impl<'a> ProofWriter<'a> {
    pub fn write(
        words: &'a Wording,
        conditions: &'a [Condition],
        proof: &Proof,
        targets: &[Candidate],
    ) -> ProofText {
        let (text, count, numbers) = Default::default();
        let (mut writer, chain) =
            (Self { words, conditions, text, count, numbers }, &proof.chains[0]);
        match proof.kind {
            ProofKind::EitherEnd => {
                writer.describe(chain, None);
                writer.either([!chain[0].literal, conclusion(chain)]);
            }
            ProofKind::Cycle => writer.cycle(chain, &proof.rule_denials, targets),
            ProofKind::Contradiction => writer.contradiction(chain),
            ProofKind::Cases(split) => writer.cases(split, &proof.chains),
        }
        writer.rule_denials(&proof.rule_denials, targets);
        writer.text
    }

    fn either(&mut self, ends: [Literal; 2]) {
        let [one, other] = ends.map(|literal| self.statement(literal));
        self.text.lines.push(format!("Either {one}, or {other}"));
    }

    /// Describes a cycle, naming only the weak links whose two ends both deny one of `targets`.
    fn cycle(&mut self, chain: &[Inference], rule_denials: &[Inference], targets: &[Candidate]) {
        self.describe(chain, None);
        self.add_line(
            format!("Then {}, which closes the loop", self.statement(chain[0].literal)),
            &[],
        );
        self.text
            .lines
            .push("It holds backwards too, so of each two that clash in it, one is true".into());
        let rules = self.words.rules;
        let denies = |end: Literal, (cell, digit): Candidate| {
            (end.cell() == cell && end.digit() != digit)
                || (end.digit() == digit && rules.are_peers(end.cell(), cell))
                || rule_denials
                    .iter()
                    .any(|it| it.parents == [end] && it.literal.candidate() == (cell, digit))
        };
        let literals: Vec<_> = chain[1..].iter().chain(&chain[..1]).map(|it| it.literal).collect();
        for ends in literals.chunks_exact(2).map(|clash| [clash[0], !clash[1]]) {
            if targets.iter().any(|&target| ends.iter().all(|&end| denies(end, target))) {
                self.either(ends);
            }
        }
    }

    fn contradiction(&mut self, chain: &[Inference]) {
        let (last, first) = (conclusion(chain), &chain[0]);
        let truth = chain.iter().find(|it| it.literal == Literal::positive(last.candidate()));
        let Some(truth) = truth.filter(|_| last != !first.literal) else {
            self.describe(chain, Some(last));
            return self.text.lines.push("That contradicts line 1".into());
        };
        let rest: Vec<_> = chain.iter().filter(|it| it.literal != truth.literal).cloned().collect();
        let is_used = rest.iter().any(|it| it.parents.contains(&truth.literal));
        if is_used {
            self.describe(chain, Some(last));
            let earlier = self.numbers[&(!last).index()];
            return self.text.lines.push(format!("That contradicts line {earlier}"));
        }
        self.describe(&rest, None);
        let parents = [&truth.parents[..], &[!truth.literal]].concat();
        self.add_line(format!("Then {}", self.dead_end(truth)), &parents);
    }

    fn cases(&mut self, split: Cause, chains: &[Vec<Inference>]) {
        let (words, start) = (self.words, chains[0][0].literal);
        let (cell, digit) = (words.cell(start.cell()), words.digit(start.digit()));
        self.text.lines.push(match split {
            Cause::LastPlace(region) => {
                format!("Try each place for {digit} in {}", words.region(region.into()))
            }
            Cause::LastDigit => format!("Try each candidate of {cell}"),
            _ => format!("Try {cell} with and without {digit}"),
        });
        for chain in chains {
            if let [case, result] = &chain[..] {
                let result =
                    self.sentence(std::slice::from_ref(result), false).replacen("Then", "then", 1);
                let line = format!("If {}, {result}", self.statement(case.literal));
                let number = self.add_line(line, &[]);
                self.record(case.literal, number);
            } else {
                self.describe(chain, Some(conclusion(chain)));
            }
        }
        self.text.lines.push("Every case ends the same way".into());
    }

    /// Describes how variant rules eliminate `targets`, given the ends of a chain.
    fn rule_denials(&mut self, denials: &[Inference], targets: &[Candidate]) {
        let mut groups: Vec<(Literal, u32, Vec<Candidate>)> = Vec::new();
        for denial in denials.iter().filter(|it| targets.contains(&it.literal.candidate())) {
            let Cause::Rule(index) = denial.cause else { continue };
            let (end, target) = (denial.parents[0], denial.literal.candidate());
            match groups.iter_mut().find(|group| (group.0, group.1) == (end, index)) {
                Some(group) => group.2.push(target),
                None => groups.push((end, index, vec![target])),
            }
        }
        for (end, index, mut lost) in groups {
            lost.sort_unstable();
            let rule = self.conditions[index as usize].phrase(self.words);
            let lost = self.words.outcome(&[], &lost);
            self.text.lines.push(format!("If {}, then by {rule}, {lost}", self.statement(end)));
        }
    }

    /// Writes the lines for `inferences`. `goal` gets a line even if it is a mere clash.
    fn describe(&mut self, inferences: &[Inference], goal: Option<Literal>) {
        self.numbers.clear();
        let is_alike = |one: &Inference, next: &Inference| match one.cause {
            Cause::Pattern(_) | Cause::Rule(_) => one.cause == next.cause,
            Cause::Nested => self.refutation(one) == self.refutation(next),
            _ => false,
        };
        for run in inferences.chunk_by(is_alike).collect::<Vec<_>>() {
            let first = &run[0];
            let number = if first.cause == Cause::Clash && Some(first.literal) != goal {
                self.numbers[&first.parents[0].index()]
            } else {
                let is_plain =
                    |it: &Inference| it.cause == Cause::Clash && first.parents == [it.literal];
                let sentence = self.sentence(run, inferences.iter().any(is_plain));
                let parents: Vec<_> = run.iter().flat_map(|it| it.parents.clone()).collect();
                let number = self.add_line(sentence, &parents);
                self.text.lines.extend(self.refutation(first));
                number
            };
            self.record(first.literal, number);
            self.numbers.extend(run.iter().map(|it| (it.literal.index(), number)));
        }
    }

    fn record(&mut self, literal: Literal, number: usize) {
        self.text.numbered.extend(literal.is_positive().then_some((literal.candidate(), number)));
    }

    /// Adds a numbered line that cites the lines of `parents`, unless that is only the previous
    /// line.
    fn add_line(&mut self, sentence: String, parents: &[Literal]) -> usize {
        let cited = parents.iter().filter_map(|parent| self.numbers.get(&parent.index()).copied());
        let cited = Vec::from_iter(cited.collect::<BTreeSet<_>>());
        let by = match cited[..] {
            [] => String::new(),
            [only] if only == self.count => String::new(),
            [only] => format!(" (line {only})"),
            _ => format!(" (lines {})", list(cited.iter().map(usize::to_string), "and")),
        };
        self.count += 1;
        self.text.lines.push(format!("{}. {sentence}{by}", self.count));
        self.count
    }

    /// `is_link` says that the literal follows from one plain denial, which is then worth naming.
    fn sentence(&self, run: &[Inference], is_link: bool) -> String {
        let (words, literal) = (self.words, self.statement(run[0].literal));
        let digit = words.digit(run[0].literal.digit());
        let losses = || {
            let mut lost: Vec<_> = run.iter().map(|it| it.literal.candidate()).collect();
            lost.sort_unstable();
            words.outcome(&[], &lost)
        };
        match run[0].cause {
            Cause::Assumption if self.count == 0 => format!("Suppose {literal}"),
            Cause::Assumption => format!("Or suppose {literal}"),
            Cause::Clash => format!("Then {literal}"),
            Cause::LastDigit if is_link => {
                format!("Then {}, so it is {digit}", self.statement(run[0].parents[0]))
            }
            Cause::LastPlace(region) if is_link => format!(
                "Then {}, so {} has its {digit} in {}",
                self.statement(run[0].parents[0]),
                words.region(region.into()),
                words.cell(run[0].literal.cell())
            ),
            Cause::LastDigit => format!("Then {literal}, its last candidate"),
            Cause::LastPlace(region) => {
                format!("Then {literal}, the last place for it in {}", words.region(region.into()))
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
        let Some(end) = inference.inner_chain.last().map(|it| it.literal) else {
            return Vec::new();
        };
        let placed = inference.inner_chain[1..].iter().filter(|it| it.literal.is_positive());
        let (last, before): (Vec<_>, Vec<_>) =
            placed.partition(|it| it.literal.candidate() == end.candidate());
        let end = last.first().map_or_else(|| self.statement(end), |it| self.dead_end(it));
        let statements: Vec<_> =
            before.iter().map(|it| self.statement(it.literal)).chain([end]).collect();
        let start = |index| if index == 0 { "Otherwise" } else { "And then" };
        let lines =
            statements.chunks(STATEMENTS_PER_LINE).map(|it| list(it.iter().cloned(), "and"));
        lines.enumerate().map(|(index, line)| format!("{} {line}", start(index))).collect()
    }

    /// The contradiction if the single that `truth` places is denied too.
    fn dead_end(&self, truth: &Inference) -> String {
        let (words, (cell, digit)) = (self.words, truth.literal.candidate());
        match truth.cause {
            Cause::LastPlace(region) => {
                format!("{} has no place for {}", words.region(region.into()), words.digit(digit))
            }
            _ => format!("{} has no candidate left", words.cell(cell)),
        }
    }

    fn statement(&self, literal: Literal) -> String {
        let verb = if literal.is_positive() { "is" } else { "is not" };
        format!("{} {verb} {}", self.words.cell(literal.cell()), self.words.digit(literal.digit()))
    }
}

fn conclusion(chain: &[Inference]) -> Literal {
    chain[chain.len() - 1].literal
}
