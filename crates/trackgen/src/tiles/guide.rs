//! The manual of track on square tiles.
//!
//! | page | covers |
//! |---|---|
//! | [`designing`] | mixes, fixed sets, templates and exits; what to do with each kind of answer; counting |
//! | [`checking`] | loose ends, components, strong connectivity and traps |
//! | [`drawing`] | text pictures, SVG, and driving a train |
//! | [`files`] | the pieces, and the track file |
//! | [`methods`] | how each search works |
//! | [`limits`] | sizes, memory, and how nearly a mix is met |

#[doc = include_str!("../../guide/tiles/designing.md")]
pub mod designing {}

#[doc = include_str!("../../guide/tiles/checking.md")]
pub mod checking {}

#[doc = include_str!("../../guide/tiles/drawing.md")]
#[doc = ""]
#[doc = concat!("<div>", include_str!("../../guide/images/tiles.svg"), "</div>")]
pub mod drawing {}

#[doc = include_str!("../../guide/tiles/files.md")]
pub mod files {}

#[doc = include_str!("../../guide/tiles/methods.md")]
pub mod methods {}

#[doc = include_str!("../../guide/tiles/limits.md")]
pub mod limits {}
