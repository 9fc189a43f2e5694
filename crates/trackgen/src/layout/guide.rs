//! The manual of [`layout`](crate::layout).
//!
//! | page | has |
//! |---|---|
//! | [`tutorial`] | from a box of pieces to a plan, and what to do when nothing closes |
//! | [`rooms`] | real rooms, supports, sidings and round trips |
//! | [`steps`] | the language in which a layout is described |
//! | [`files`] | catalogues, saved layouts and JSON |
//! | [`systems`] | the built-in pieces and shop sets, and where their figures come from |
//! | [`method`] | how layouts are designed and loops are counted |
//! | [`limits`] | what it cannot do, and the bounds on input |

#[doc = include_str!("../../guide/layout/tutorial.md")]
#[doc = concat!("<div style=\"overflow: auto; zoom: 0.4\">", include_str!("../../guide/images/layout.svg"), "</div>")]
pub mod tutorial {}

#[doc = include_str!("../../guide/layout/rooms.md")]
pub mod rooms {}

#[doc = include_str!("../../guide/layout/steps.md")]
pub mod steps {}

#[doc = include_str!("../../guide/layout/files.md")]
pub mod files {}

#[doc = include_str!("../../guide/layout/systems.md")]
pub mod systems {}

#[doc = include_str!("../../guide/layout/method.md")]
pub mod method {}

#[doc = include_str!("../../guide/layout/limits.md")]
pub mod limits {}
