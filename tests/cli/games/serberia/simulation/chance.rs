//! Dice and shuffles that a seed repeats on every computer.

use xxhash_rust::xxh3::xxh3_64_with_seed;

pub struct Chance {
    seed: u64,
    drawn: u64,
}

impl Chance {
    pub fn new(seed: u64) -> Self {
        Self { seed, drawn: 0 }
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.drawn += 1;
        (xxh3_64_with_seed(&self.drawn.to_le_bytes(), self.seed) % limit as u64) as usize
    }

    /// Whether two D6 make 7 or more.
    pub fn passes_test(&mut self) -> bool {
        self.below(6) + self.below(6) + 2 >= 7
    }

    pub fn shuffled<T>(&mut self, things: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut things = Vec::from_iter(things);
        for last in (1..things.len()).rev() {
            things.swap(last, self.below(last + 1));
        }
        things
    }
}
