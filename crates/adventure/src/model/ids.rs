//! Typed indices, and lists that only their own index can address.

use std::marker::PhantomData;
use std::ops::{Deref, Index, IndexMut};

/// The most rooms, things, variables, rules or endings. With this many, every index and value of a state fits 16 bits.
pub(crate) const MAX_OF_A_KIND: usize = 5000;

pub(crate) trait Id: Copy {
    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $visibility:vis $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility struct $name(pub(crate) u16);

        impl Id for $name {
            fn new(index: usize) -> Self {
                Self(index as u16)
            }

            fn index(self) -> usize {
                self.0.into()
            }
        }
    )*};
}

ids! {
    /// A room of one world.
    ///
    /// Look it up with [`World::room`](crate::World::room).
    pub RoomId;
    /// An object, creature or door of one world.
    ///
    /// Look it up with [`World::object`](crate::World::object).
    pub ObjectId;
    /// A direction of one world: a point of the compass, or the author's own.
    ///
    /// Look it up with [`World::direction`](crate::World::direction).
    pub Direction;
    /// One of the author's own commands.
    ///
    /// It comes in a [`Move::Command`](crate::Move::Command), which [`World::spell`](crate::World::spell) gives as
    /// text.
    pub CommandId;
    /// A rule of one world.
    ///
    /// Look it up with [`World::rule`](crate::World::rule).
    pub RuleId;
    /// An ending of one world.
    ///
    /// Look it up with [`World::ending`](crate::World::ending).
    pub EndingId;
    /// A position in a state.
    pub(crate) Cell;
}

#[derive(Clone, Debug)]
pub(crate) struct List<I, T>(Vec<T>, PhantomData<I>);

impl<I: Id, T> List<I, T> {
    pub fn push(&mut self, item: T) -> I {
        self.0.push(item);
        I::new(self.0.len() - 1)
    }

    pub fn ids(&self) -> impl ExactSizeIterator<Item = I> + Clone + use<I, T> {
        (0..self.0.len()).map(I::new)
    }

    pub fn entries(&self) -> impl ExactSizeIterator<Item = (I, &T)> + Clone {
        self.ids().zip(&self.0)
    }

    pub fn find(&self, wanted: impl FnMut(&T) -> bool) -> Option<I> {
        self.0.iter().position(wanted).map(I::new)
    }

    pub fn fill(&mut self, value: T)
    where
        T: Copy,
    {
        self.0.fill(value);
    }

    pub fn copy_from(&mut self, other: &Self)
    where
        T: Copy,
    {
        self.0.copy_from_slice(other);
    }

    pub fn map<U>(&self, mut f: impl FnMut(I, &T) -> U) -> List<I, U> {
        self.entries().map(|(id, item)| f(id, item)).collect()
    }
}

impl<I, T> Default for List<I, T> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<I, T> FromIterator<T> for List<I, T> {
    fn from_iter<S: IntoIterator<Item = T>>(items: S) -> Self {
        Self(items.into_iter().collect(), PhantomData)
    }
}

impl<I, T> Deref for List<I, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<I: Id, T> Index<I> for List<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        &self.0[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for List<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.0[id.index()]
    }
}
