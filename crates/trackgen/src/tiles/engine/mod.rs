//! Requests for a track, and the searches that meet them: a folder for each kind of search.

mod blocks;
pub(crate) mod constraints;
pub(crate) mod design;
mod fullest;
mod local;
mod metering;
pub(crate) mod obstacle;
mod plan;
mod shortage;
pub(crate) mod snapshot;
mod worklist;
