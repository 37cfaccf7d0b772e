//! The few operations that the engines need, for each set of instructions.
//!
//! # Safety
//!
//! The vector types are private, so other code meets one only inside [`Task::run`], and only
//! [`Kernel::run`] starts that: at a level that [`Kernel::available`] has detected. This is the
//! contract of every `unsafe` intrinsic here.

use std::ops::{Add, BitAnd, BitOr, Sub};

use once_cell::sync::Lazy;

use crate::rules::primitive::Lanewise;

/// The lanes of the widest vector: 512 bits.
pub const MAX_LANES: usize = 32;

/// One 16-bit word for every lane. Narrower vectors use the start of it.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Words(pub [u16; MAX_LANES]);

/// A set of lanes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LaneSet(pub u32);

impl LaneSet {
    pub fn contains(self, lane: usize) -> bool {
        self.0 >> lane & 1 == 1
    }

    pub fn len(self) -> u64 {
        self.0.count_ones().into()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn each(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let lane = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(lane)
        })
    }
}

/// A 16-bit word in each lane, and the further operations that the engines need.
pub trait Vector: Lanewise {
    const LANES: usize = size_of::<Self>() / 2;
    /// How many vectors, one after another, make up the lanes that are in use.
    const STEPS: usize;

    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn shifted_right(self, bits: u32) -> Self;
    /// Replaces each byte, which must be below 16, with that entry of `table`.
    fn look_up(self, table: &[u8; 16]) -> Self;
    /// A bit for each lane of a mask.
    fn lanes(self) -> u32;
    fn load(words: &Words, step: usize) -> Self;
    fn store(self, words: &mut Words, step: usize);
    /// The word of `lane`, which counts on through the vectors before this one.
    fn word(&mut self, lane: usize) -> &mut u16;
    /// Runs `work` as a function of its own, with this vector's instructions. It must be
    /// `#[inline(always)]`. Small functions compile faster and keep more in registers.
    fn out_of_line<T>(work: impl FnOnce() -> T) -> T;
}

/// Where a vector is kept: at some step of [`Words`], or on its own.
pub trait VectorSlot<V> {
    fn get(&self, step: usize) -> V;
    fn set(&mut self, step: usize, vector: V);
}

impl<V: Vector> VectorSlot<V> for Words {
    #[inline(always)]
    fn get(&self, step: usize) -> V {
        V::load(self, step)
    }

    #[inline(always)]
    fn set(&mut self, step: usize, vector: V) {
        vector.store(self, step);
    }
}

impl<V: Vector> VectorSlot<V> for V {
    #[inline(always)]
    fn get(&self, _: usize) -> V {
        *self
    }

    #[inline(always)]
    fn set(&mut self, _: usize, vector: V) {
        *self = vector;
    }
}

/// Work that can be done on vectors of any width. `run` must be `#[inline(always)]`, like all
/// that it calls, to be compiled with the vector's instructions.
pub trait Task {
    type Output;
    fn run<V: Vector>(self) -> Self::Output;
}

/// Plain code, which the compiler may vectorise with the level's instructions.
pub struct Vectorised<F>(pub F);

impl<T, F: FnOnce() -> T> Task for Vectorised<F> {
    type Output = T;

    #[inline(always)]
    fn run<V: Vector>(self) -> T {
        self.0()
    }
}

/// Makes `$name` a [`Vector`], from an expression for each operation on the raw `$a` and `$b`.
macro_rules! vector {
    ($name:ident($raw:ty), $(feature: $feature:literal,)? steps: $steps:literal,
     |$a:ident, $b:ident|
     splat: $splat:expr, lanes: $lanes:expr, shifted_right: $shifted:expr, look_up: $look_up:expr,
     operators { $($operator:ident $function:ident: $result:expr,)* }
     lanewise { $($shared:ident: $shared_value:expr,)* }
     vector { $($method:ident: $value:expr,)* }) => {
        #[derive(Clone, Copy)]
        struct $name($raw);

        $(impl $operator for $name {
            type Output = Self;
            vector!(@binary $function, $a, $b, $result);
        })*

        #[allow(unused_unsafe, reason = "the portable vector needs none")]
        impl Lanewise for $name {
            $(vector!(@binary $shared, $a, $b, $shared_value);)*

            #[inline(always)]
            fn splat(word: u32) -> Self {
                let $a = word as u16;
                // SAFETY: see the top of the file.
                Self(unsafe { $splat })
            }
        }

        #[allow(unused_unsafe, reason = "the portable vector needs none")]
        impl Vector for $name {
            const STEPS: usize = $steps;

            $(vector!(@binary $method, $a, $b, $value);)*

            #[inline(always)]
            fn lanes(self) -> u32 {
                let $a = self.0;
                // SAFETY: see the top of the file.
                unsafe { $lanes }
            }

            #[inline(always)]
            fn shifted_right(self, $b: u32) -> Self {
                let $a = self.0;
                // SAFETY: see the top of the file.
                Self(unsafe { $shifted })
            }

            #[inline(always)]
            fn look_up(self, $b: &[u8; 16]) -> Self {
                let $a = self.0;
                // SAFETY: see the top of the file. The 16 bytes that are loaded are those of the
                // table.
                Self(unsafe { $look_up })
            }

            #[inline(always)]
            fn word(&mut self, lane: usize) -> &mut u16 {
                // SAFETY: a vector is `LANES` words, a power of two, and any bits are valid in
                // both.
                unsafe { &mut *std::ptr::from_mut(self).cast::<u16>().add(lane & (Self::LANES - 1)) }
            }

            #[inline(always)]
            fn out_of_line<T>(work: impl FnOnce() -> T) -> T {
                #[inline(never)]
                $(#[target_feature(enable = $feature)])?
                fn call<T>(work: impl FnOnce() -> T) -> T {
                    work()
                }
                // SAFETY: see the top of the file.
                unsafe { call(work) }
            }

            #[inline(always)]
            fn load(words: &Words, step: usize) -> Self {
                assert!(step < MAX_LANES / Self::LANES);
                // SAFETY: that is within `Words`, which is aligned for any vector; any bits are
                // valid.
                unsafe { std::ptr::from_ref(words).cast::<Self>().add(step).read() }
            }

            #[inline(always)]
            fn store(self, words: &mut Words, step: usize) {
                assert!(step < MAX_LANES / Self::LANES);
                // SAFETY: as for `load`.
                unsafe { std::ptr::from_mut(words).cast::<Self>().add(step).write(self) }
            }
        }
    };
    (@binary $function:ident, $a:ident, $b:ident, $result:expr) => {
        #[inline(always)]
        #[allow(unused_unsafe, reason = "the portable vector needs none")]
        fn $function(self, other: Self) -> Self {
            let ($a, $b) = (self.0, other.0);
            // SAFETY: see the top of the file.
            Self(unsafe { $result })
        }
    };
}

// One lane at a time, in loops of steps that the compiler vectorises as the processor allows.
vector! {
    Portable(u16), steps: 16, |a, b|
    splat: a,
    lanes: u32::from(a & 1),
    shifted_right: a >> b,
    look_up: u16::from_le_bytes([b[usize::from(a & 15)], b[usize::from(a >> 8 & 15)]]),
    operators {
        BitAnd bitand: a & b,
        BitOr bitor: a | b,
        Add add: a.wrapping_add(b),
        Sub sub: a.wrapping_sub(b),
    }
    lanewise {
        without: a & !b,
        multiplied: a.wrapping_mul(b),
        equals: u16::from(a == b).wrapping_neg(),
    }
    vector {
        min: a.min(b),
        max: a.max(b),
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::*;

    vector! {
        Avx512(__m512i), feature: "avx512bw", steps: 1, |a, b|
        splat: _mm512_set1_epi16(a as i16),
        lanes: _mm512_movepi16_mask(a),
        shifted_right: _mm512_srl_epi16(a, _mm_cvtsi32_si128(b as i32)),
        look_up: _mm512_shuffle_epi8(_mm512_broadcast_i32x4(_mm_loadu_si128(b.as_ptr().cast())), a),
        operators {
            BitAnd bitand: _mm512_and_si512(a, b),
            BitOr bitor: _mm512_or_si512(a, b),
            Add add: _mm512_add_epi16(a, b),
            Sub sub: _mm512_sub_epi16(a, b),
        }
        lanewise {
            without: _mm512_andnot_si512(b, a),
            multiplied: _mm512_mullo_epi16(a, b),
            equals: _mm512_movm_epi16(_mm512_cmpeq_epi16_mask(a, b)),
        }
        vector {
            min: _mm512_min_epu16(a, b),
            max: _mm512_max_epu16(a, b),
        }
    }

    vector! {
        Avx2(__m256i), feature: "avx2", steps: 1, |a, b|
        splat: _mm256_set1_epi16(a as i16),
        lanes: {
            let bytes = _mm_packs_epi16(_mm256_castsi256_si128(a), _mm256_extracti128_si256::<1>(a));
            _mm_movemask_epi8(bytes) as u32
        },
        shifted_right: _mm256_srl_epi16(a, _mm_cvtsi32_si128(b as i32)),
        look_up: _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128(b.as_ptr().cast())), a),
        operators {
            BitAnd bitand: _mm256_and_si256(a, b),
            BitOr bitor: _mm256_or_si256(a, b),
            Add add: _mm256_add_epi16(a, b),
            Sub sub: _mm256_sub_epi16(a, b),
        }
        lanewise {
            without: _mm256_andnot_si256(b, a),
            multiplied: _mm256_mullo_epi16(a, b),
            equals: _mm256_cmpeq_epi16(a, b),
        }
        vector {
            min: _mm256_min_epu16(a, b),
            max: _mm256_max_epu16(a, b),
        }
    }

    #[target_feature(enable = "avx512bw")]
    pub fn avx512<T: Task>(task: T) -> T::Output {
        task.run::<Avx512>()
    }

    #[target_feature(enable = "avx2")]
    pub fn avx2<T: Task>(task: T) -> T::Output {
        task.run::<Avx2>()
    }
}

#[cfg(target_arch = "aarch64")]
mod arm {
    use std::arch::aarch64::*;

    use super::*;

    vector! {
        Neon(uint16x8_t), feature: "neon", steps: 1, |a, b|
        splat: vdupq_n_u16(a),
        lanes: vaddvq_u16(vandq_u16(a, vld1q_u16([1, 2, 4, 8, 16, 32, 64, 128].as_ptr()))).into(),
        shifted_right: vshlq_u16(a, vdupq_n_s16(-(b as i16))),
        look_up: vreinterpretq_u16_u8(vqtbl1q_u8(vld1q_u8(b.as_ptr()), vreinterpretq_u8_u16(a))),
        operators {
            BitAnd bitand: vandq_u16(a, b),
            BitOr bitor: vorrq_u16(a, b),
            Add add: vaddq_u16(a, b),
            Sub sub: vsubq_u16(a, b),
        }
        lanewise {
            without: vbicq_u16(a, b),
            multiplied: vmulq_u16(a, b),
            equals: vceqq_u16(a, b),
        }
        vector {
            min: vminq_u16(a, b),
            max: vmaxq_u16(a, b),
        }
    }

    #[target_feature(enable = "neon")]
    pub fn neon<T: Task>(task: T) -> T::Output {
        task.run::<Neon>()
    }
}

/// The sets of instructions, the widest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Avx512,
    Avx2,
    Neon,
    Scalar,
}

impl Level {
    const ALL: [Self; 4] = [Self::Avx512, Self::Avx2, Self::Neon, Self::Scalar];

    /// As `SUDOKU_CORE_SIMD` has it.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    fn is_detected(self) -> bool {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => {
                is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw")
            }
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => is_x86_feature_detected!("avx2"),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => std::arch::is_aarch64_feature_detected!("neon"),
            level => level == Self::Scalar,
        }
    }
}

/// The engines at one level. Holding one proves that the processor has its instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernel(Level);

impl Kernel {
    /// Every level that this processor has, the widest first.
    pub fn available() -> Vec<Self> {
        Level::ALL.into_iter().filter(|level| level.is_detected()).map(Self).collect()
    }

    /// The widest level that is no wider than `cap`.
    pub fn capped(cap: Level) -> Self {
        Self::available().into_iter().find(|kernel| kernel.0 >= cap).unwrap_or(Self(Level::Scalar))
    }

    /// The widest level that `SUDOKU_CORE_SIMD` allows. An unknown name caps nothing.
    pub fn best() -> Self {
        static BEST: Lazy<Kernel> = Lazy::new(|| {
            let name = std::env::var("SUDOKU_CORE_SIMD").unwrap_or_default();
            let cap = Level::ALL.into_iter().find(|level| level.name() == name);
            Kernel::capped(cap.unwrap_or(Level::Avx512))
        });
        *BEST
    }

    pub fn level(self) -> Level {
        self.0
    }

    #[inline]
    pub(super) fn run<T: Task>(self, task: T) -> T::Output {
        match self.0 {
            // SAFETY: `available` has detected these instructions.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { x86::avx512(task) },
            // SAFETY: likewise.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { x86::avx2(task) },
            // SAFETY: likewise.
            #[cfg(target_arch = "aarch64")]
            Level::Neon => unsafe { arm::neon(task) },
            _ => task.run::<Portable>(),
        }
    }
}
