//! How much recent guesses have pruned, by cell and by digit. This chooses the next guesses.
//!
//! Floats meet only the four basic operations here, which round alike on every processor.

use crate::model::Cell;

/// After this many guesses all records are halved, so that recent guesses count more.
const GUESSES_PER_FADE: u32 = 16_384;

/// A guess that removes this many candidates is worth half of one that fails.
const HALF_A_FAILURE: f32 = 30.0;

/// The prices of the best cell and of the worst. Either, times 32, fits in 16 bits.
const PRICES: (f32, f32) = (30.0, 2000.0);

#[derive(Clone, Copy)]
struct GuessRecord {
    tries: f32,
    effect: f32,
}

impl GuessRecord {
    fn rate(self) -> f32 {
        self.effect / self.tries
    }
}

#[derive(Clone)]
pub struct Rates {
    cells: Vec<GuessRecord>,
    digits: [GuessRecord; 16],
    /// How much each cell is favoured, whatever its record.
    favours: Vec<f32>,
    guesses: u32,
    /// For each cell, what one of its candidates costs. The cheapest open cell is guessed in.
    pub prices: Vec<u16>,
    /// Each digit as a set, the best first.
    ranking: [u16; 16],
}

impl Rates {
    /// `estimates` says for each cell how much a guess there is likely to prune, from 0 up.
    pub fn new(estimates: &[f32]) -> Self {
        let record =
            |estimate: &f32| GuessRecord { tries: 2.0 + estimate / 2.0, effect: 1.0 + estimate };
        let mut rates = Self {
            cells: estimates.iter().map(record).collect(),
            digits: [record(&0.0); 16],
            favours: estimates.iter().map(|estimate| 1.0 + 1.5 * estimate).collect(),
            guesses: 0,
            prices: vec![0; estimates.len()],
            ranking: std::array::from_fn(|index| 1 << index),
        };
        rates.review();
        rates
    }

    /// Records the guess that left only `digits` in `cell`. `removed` is how many candidates it
    /// removed, or `None` if it failed.
    #[inline]
    pub fn note(&mut self, cell: Cell, digits: u16, removed: Option<u16>) {
        let effect = removed.map(f32::from).map_or(1.0, |count| count / (count + HALF_A_FAILURE));
        let add = |record: &mut GuessRecord| {
            *record = GuessRecord { tries: record.tries + 1.0, effect: record.effect + effect };
        };
        add(&mut self.cells[cell]);
        if digits.is_power_of_two() {
            add(&mut self.digits[digits.trailing_zeros() as usize]);
        }
        self.guesses += 1;
    }

    /// Brings the prices and the ranking up to date.
    pub fn review(&mut self) {
        if self.guesses > GUESSES_PER_FADE {
            self.guesses = 0;
            for record in self.cells.iter_mut().chain(&mut self.digits) {
                *record = GuessRecord {
                    tries: record.tries / 2.0 + 1.0,
                    effect: record.effect / 2.0 + 0.5,
                };
            }
        }
        let rates =
            || self.cells.iter().zip(&self.favours).map(|(record, favour)| record.rate() * favour);
        // Positive floats are in the order of their bits, which vectorises.
        let best = f32::from_bits(rates().map(f32::to_bits).fold(0, u32::max));
        for (price, rate) in self.prices.iter_mut().zip(rates()) {
            *price = (PRICES.0 * (best / rate) * (best / rate)).min(PRICES.1) as u16;
        }
        let rates = self.digits.map(|record| record.rate().to_bits());
        self.ranking.sort_by_key(|digit| !rates[digit.trailing_zeros() as usize % 16]);
    }

    /// The one of `digits` whose guesses have pruned most.
    #[inline]
    pub fn best_of(&self, digits: u16) -> u16 {
        self.ranking.iter().copied().find(|digit| digit & digits != 0).unwrap_or(0)
    }
}
