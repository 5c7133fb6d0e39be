//! Small numbers side by side in the words of a state.

/// So many fields of one width. None lies across two words.
#[derive(Clone, Debug)]
pub struct Packing {
    fields: usize,
    bits: u32,
    per_word: usize,
}

impl Packing {
    /// For fields whose values are below `values`.
    pub fn new(fields: usize, values: usize) -> Self {
        let bits = (values.max(2) - 1).ilog2() + 1;
        Self { fields, bits, per_word: (u64::BITS / bits) as usize }
    }

    /// The words in a state.
    #[inline]
    pub fn words(&self) -> usize {
        self.fields.div_ceil(self.per_word).max(1)
    }

    /// The lowest bits of a word, as many as a field has.
    #[inline]
    pub fn mask(&self) -> u64 {
        (1 << self.bits) - 1
    }

    /// The word of a field, and its lowest bit there.
    #[inline]
    pub fn place(&self, field: usize) -> (usize, u32) {
        (field / self.per_word, (field % self.per_word) as u32 * self.bits)
    }

    /// Appends the state that has these values.
    #[inline]
    pub fn pack(&self, values: &[u32], states: &mut Vec<u64>) {
        let word = |values: &[u32]| {
            values.iter().rev().fold(0, |word, &value| word << self.bits | u64::from(value))
        };
        if values.is_empty() {
            states.push(0);
        }
        states.extend(values.chunks(self.per_word).map(word));
    }

    /// The state that has these values.
    pub fn packed(&self, values: &[u32]) -> Vec<u64> {
        let mut state = Vec::new();
        self.pack(values, &mut state);
        state
    }

    /// Reads the fields of a state.
    #[inline]
    pub fn unpack(&self, state: &[u64], values: &mut [u32]) {
        for (values, &word) in values.chunks_mut(self.per_word).zip(state) {
            let mut rest = word;
            for value in values {
                *value = (rest & self.mask()) as u32;
                rest >>= self.bits;
            }
        }
    }

    /// The fields of a state.
    pub fn unpacked(&self, state: &[u64]) -> Vec<u32> {
        let mut values = vec![0; self.fields];
        self.unpack(state, &mut values);
        values
    }
}
