//! Many short lists in one allocation.

use std::convert::Infallible;

/// Lists numbered from 0 that never change.
pub(crate) struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy> Lists<T> {
    /// `count` lists, of entries that each name their list. Order within a list is kept.
    pub fn new(count: usize, entries: &[(u32, T)]) -> Self {
        let Ok(lists) = Self::generated(count, |emit| {
            entries.iter().for_each(|&(list, item)| emit(list as usize, item));
            Ok::<(), Infallible>(())
        });
        lists
    }

    /// As [`new`](Self::new), with no need to hold the entries: `generate` is asked for them twice.
    pub fn generated<E>(
        count: usize,
        mut generate: impl FnMut(&mut dyn FnMut(usize, T)) -> Result<(), E>,
    ) -> Result<Self, E> {
        // `starts[list + 1]` is at first where the list starts, and moves to its end as the list is filled.
        let (mut starts, mut filler) = (vec![0; count + 2], None);
        generate(&mut |list, item| {
            starts[list + 2] += 1;
            filler = Some(item);
        })?;
        (1..=count).for_each(|list| starts[list + 1] += starts[list]);
        let mut items = filler.map_or(Vec::new(), |filler| vec![filler; starts[count + 1] as usize]);
        generate(&mut |list, item| {
            items[starts[list + 1] as usize] = item;
            starts[list + 1] += 1;
        })?;
        Ok(Self { starts, items })
    }

    /// The number of lists.
    pub fn len(&self) -> usize {
        self.starts.len() - 2
    }

    #[inline]
    pub fn get(&self, list: usize) -> &[T] {
        &self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}
