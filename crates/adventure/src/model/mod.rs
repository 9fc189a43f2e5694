//! A validated world, its states, and the rules by which one state follows another. It knows no file and no search.

mod candidates;
pub(crate) mod dialogue;
pub(crate) mod dice;
pub(crate) mod event;
pub(crate) mod ids;
pub(crate) mod logic;
pub(crate) mod machine;
pub(crate) mod messages;
pub(crate) mod mistake;
pub(crate) mod moves;
mod narration;
pub(crate) mod number;
pub(crate) mod parts;
pub(crate) mod plan;
mod queries;
mod sight;
pub(crate) mod slots;
pub(crate) mod state;
pub(crate) mod text;
pub(crate) mod turn;
pub(crate) mod two_words;
pub(crate) mod view;
mod wording;
pub(crate) mod words;
pub(crate) mod world;
mod writing;
