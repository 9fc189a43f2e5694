//! A list that grows a chunk at a time. A `Vec` that doubles holds three times its contents for a moment.

const CHUNK_LENGTH: usize = 512;

#[derive(Clone)]
pub(crate) struct Chunks<T> {
    /// All but the last are full.
    chunks: Vec<Vec<T>>,
    length: usize,
}

impl<T> Chunks<T> {
    pub fn new() -> Self {
        Self { chunks: Vec::new(), length: 0 }
    }

    pub fn len(&self) -> usize {
        self.length
    }

    pub fn bytes(&self) -> usize {
        self.length * size_of::<T>()
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        if self.length.is_multiple_of(CHUNK_LENGTH) {
            self.chunks.push(Vec::with_capacity(CHUNK_LENGTH));
        }
        self.chunks[self.length / CHUNK_LENGTH].push(item);
        self.length += 1;
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &T> {
        (0..self.length).map(|index| &self.chunks[index / CHUNK_LENGTH][index % CHUNK_LENGTH])
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.chunks.iter_mut().flatten()
    }
}
