//! How many conflicts a learning search meets before each return to the root.
//!
//! Source: Luby, Sinclair and Zuckerman, *Optimal speedup of Las Vegas algorithms* (1993).

/// A sequence of limits on conflicts. The integer in each is the first limit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Restarts {
    Luby(u64),
    Constant(u64),
    Linear(u64),
    Geometric { first: u64, growth: f64 },
    Never,
}

impl Default for Restarts {
    fn default() -> Self {
        Self::Luby(100)
    }
}

impl Restarts {
    /// The limit of the run that follows `earlier` others. It is at least 1.
    pub fn limit(self, earlier: u64) -> u64 {
        let limit = match self {
            Self::Luby(first) => first.saturating_mul(luby(earlier + 1)),
            Self::Constant(first) => first,
            Self::Linear(first) => first.saturating_mul(earlier + 1),
            Self::Geometric { first, growth } => (first as f64 * power(growth.max(1.0), earlier)) as u64,
            Self::Never => u64::MAX,
        };
        limit.max(1)
    }
}

/// The `index`th term, from 1, of 1 1 2 1 1 2 4 1 ...
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}

/// By squaring, since `powi` may round differently on another platform.
fn power(base: f64, exponent: u64) -> f64 {
    (0..u64::BITS).rev().fold(1.0, |power, bit| power * power * if exponent >> bit & 1 == 1 { base } else { 1.0 })
}

#[cfg(test)]
mod tests {
    use super::Restarts;

    #[test]
    fn each_sequence_is_the_one_that_minizinc_defines() {
        let limits = |restarts: Restarts| [0, 1, 2, 3, 4, 5, 6].map(|earlier| restarts.limit(earlier));
        assert_eq!(limits(Restarts::Luby(10)), [10, 10, 20, 10, 10, 20, 40]);
        assert_eq!(limits(Restarts::Constant(0)), [1; 7]);
        assert_eq!(limits(Restarts::Linear(3)), [3, 6, 9, 12, 15, 18, 21]);
        assert_eq!(limits(Restarts::Geometric { first: 16, growth: 1.5 }), [16, 24, 36, 54, 81, 121, 182]);
        assert_eq!(Restarts::Geometric { first: 2, growth: 2.0 }.limit(5000), u64::MAX);
    }
}
