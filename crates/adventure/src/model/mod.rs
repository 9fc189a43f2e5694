//! A validated world, its states, and the rules by which one state follows another. It knows no file and no search.

mod candidates;
pub(crate) mod event;
pub(crate) mod ids;
pub(crate) mod logic;
mod machine;
pub(crate) mod messages;
pub(crate) mod mistake;
pub(crate) mod moves;
pub(crate) mod parts;
pub(crate) mod state;
pub(crate) mod view;
mod wording;
pub(crate) mod words;
pub(crate) mod world;
