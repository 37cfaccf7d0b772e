//! A path through layered states that spells the cells' digits.

use std::hash::Hash;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::lane::DigitOps;
use crate::error::Result;
use crate::memory::Growth;
use crate::model::{Cell, Digit, Digits};

/// A move to a state of the next layer, on any of some digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Edge {
    pub digits: Digits,
    pub to: u32,
}

/// State 0 is the end, and the last state is the start. Every state lies on a path between them,
/// unless there is none, and no two states have the same paths to the end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Automaton {
    /// For each cell, the states that read it.
    layers: Vec<Range<usize>>,
    edges: Vec<Vec<Edge>>,
}

/// At most this much memory is needed for each move that is tried.
const BYTES_PER_MOVE: usize = 32;

/// States are a few small numbers, so the standard hasher would take most of the time.
type Numbers<T> = FxHashMap<T, u32>;

impl Automaton {
    /// The rows of `length` digits that `step` can follow from `start` to a state that `is_end`.
    /// `step` is given a state, the index of the cell, and its digit. Each call of it uses up one
    /// of `allowance`, and the result is `None` if that runs out.
    pub fn new<S: Copy + Eq + Hash>(
        (length, digit_count): (usize, usize),
        start: S,
        step: impl Fn(S, usize, i64) -> Option<S>,
        is_end: impl Fn(S) -> bool,
        allowance: &mut usize,
    ) -> Result<Option<Self>> {
        let (mut states, mut moves) = (vec![start], Vec::new());
        let mut growth = Growth::default();
        for index in 0..length {
            let tried = states.len() * digit_count;
            let Some(left) = allowance.checked_sub(tried) else { return Ok(None) };
            *allowance = left;
            growth.add(tried * BYTES_PER_MOVE)?;
            let (mut numbers, mut next) = (Numbers::default(), Vec::new());
            let mut layer = Vec::with_capacity(tried);
            for &state in &states {
                layer.extend((1..=digit_count as i64).map(|digit| {
                    step(state, index, digit).map_or(NOWHERE, |reached| {
                        *numbers.entry(reached).or_insert_with(|| {
                            next.push(reached);
                            next.len() as u32 - 1
                        })
                    })
                }));
            }
            moves.push(layer);
            states = next;
        }
        let ends = states.into_iter().map(|state| if is_end(state) { 0 } else { NOWHERE });
        Ok(Some(Self::smallest(&moves, ends.collect(), digit_count)))
    }

    /// The automaton that no `length` digits satisfy.
    pub fn without_paths(length: usize) -> Self {
        Self { layers: vec![1..1; length], edges: vec![Vec::new()] }
    }

    /// Works back from the end, dropping dead states and merging those with the same edges.
    fn smallest(moves: &[Vec<u32>], mut renamed: Vec<u32>, digit_count: usize) -> Self {
        let (mut layers, mut edges) = (Vec::new(), vec![Vec::new()]);
        let mut own: Vec<Edge> = Vec::new();
        for layer in moves.iter().rev() {
            let (first, mut numbers) = (edges.len(), Numbers::<Vec<Edge>>::default());
            let rename = |targets: &[u32]| {
                own.clear();
                for (digit, &target) in (1..).zip(targets) {
                    let (to, digits) = (renamed.get(target as usize), Digits::only(digit as Digit));
                    let Some(&to) = to.filter(|&&to| to != NOWHERE) else { continue };
                    match own.iter_mut().find(|edge| edge.to == to) {
                        Some(edge) => edge.digits |= digits,
                        None => own.push(Edge { digits, to }),
                    }
                }
                if own.is_empty() {
                    return NOWHERE;
                }
                numbers.get(&own).copied().unwrap_or_else(|| {
                    numbers.insert(own.clone(), edges.len() as u32);
                    edges.push(own.clone());
                    edges.len() as u32 - 1
                })
            };
            renamed = layer.chunks(digit_count).map(rename).collect();
            layers.push(first..edges.len());
        }
        layers.reverse();
        Self { layers, edges }
    }

    pub fn layers(&self) -> &[Range<usize>] {
        &self.layers
    }

    pub fn states(&self) -> usize {
        self.edges.len()
    }

    pub fn edges(&self, state: usize) -> &[Edge] {
        &self.edges[state]
    }

    pub fn size(&self) -> usize {
        self.edges.iter().map(Vec::len).sum()
    }

    /// Keeps the digits that lie on some path. `states` is scratch space, with a word for each
    /// state.
    #[inline(always)]
    pub fn narrow<L: DigitOps>(&self, board: &mut [L], cells: &[Cell], states: &mut [L]) {
        // Forwards, a state's word is not zero if the start can reach it.
        let states = &mut states[..self.edges.len()];
        states.fill(L::splat(0));
        states[self.edges.len() - 1] = L::splat(1);
        for (layer, &cell) in self.layers.iter().zip(cells) {
            for state in layer.clone() {
                // The boards of a vector are near in the tree, and so mostly reach the same states.
                if states[state].is_empty_everywhere() {
                    continue;
                }
                let open = board[cell].without(states[state].if_empty());
                for edge in &self.edges[state] {
                    let to = edge.to as usize;
                    states[to] = states[to] | open & L::splat(edge.digits.0);
                }
            }
        }
        // Backwards, it becomes the mask of the boards on which it lies on no path.
        states[0] = L::splat(0);
        for (layer, &cell) in self.layers.iter().zip(cells).rev() {
            let mut kept = L::splat(0);
            for state in layer.clone() {
                let mut onward = L::splat(0);
                if !states[state].is_empty_everywhere() {
                    for edge in &self.edges[state] {
                        onward = onward | L::splat(edge.digits.0).without(states[edge.to as usize]);
                    }
                }
                onward = onward & board[cell].without(states[state].if_empty());
                states[state] = onward.if_empty();
                kept = kept | onward;
            }
            board[cell] = kept;
        }
    }
}

const NOWHERE: u32 = u32::MAX;
