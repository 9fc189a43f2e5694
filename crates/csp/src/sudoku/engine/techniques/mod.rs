//! The techniques, each a pure function of the candidates.

mod chains;
mod colouring;
mod dispatch;
mod finder;
mod fish;
mod forcing;
mod singles;
mod subsets;
mod trial;
mod uniqueness;
