//! Rules, boards, games and their values. It knows no notation and no search.

pub(crate) mod board;
pub(crate) mod book;
pub(crate) mod decision;
pub(crate) mod game;
pub(crate) mod range;
pub(crate) mod reach;
pub(crate) mod review;
pub(crate) mod rules;
pub(crate) mod value;
