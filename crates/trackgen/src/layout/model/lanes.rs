//! The lengths of the two lanes of a slot-car track.
//!
//! A lane that lies `d` to the left of the centre line is shorter than it by `d` for each radian turned to the left.

use super::layout::Layout;
use super::port::{part_of, port};
use crate::network::Network;

impl Layout {
    /// For a plain loop of slot-car track, the length of a lap that starts in the left lane, and in the right.
    ///
    /// It is `None` if the catalogue has no lanes, or the layout has a junction, a buffer or a loose end.
    ///
    /// ```
    /// use trackgen::layout::{Catalogue, Layout};
    ///
    /// let circle = Layout::from_steps(&Catalogue::scalextric(), "8 x C8206 left")?;
    /// let [inner, outer] = circle.lane_lengths().ok_or("no lanes")?;
    /// assert_eq!([inner.round(), outer.round()], [1590.0, 2080.0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn lane_lengths(&self) -> Option<[f64; 2]> {
        let spacing = self.catalogue().system.lanes?;
        if self.inventory().kinds().any(|piece| !piece.is_two_ended()) || self.loose_ends().next().is_some() {
            return None;
        }
        // Follow the car that starts on the left. What it saves, the other loses.
        let mut offset = spacing / 2.0;
        let (mut centre_length, mut saving) = (0.0, 0.0);
        let mut entry = port(0, self.steps().next()?.entry);
        for _ in 0..self.assembly.parts.len() {
            let piece = self.assembly.piece(part_of(entry));
            let step = self.assembly.steps_from(entry).next()?;
            centre_length += piece.routes[0].length();
            if piece.swaps_lanes {
                // A car that changes lanes halfway gains as much as it loses.
                offset = -offset;
            } else {
                saving += offset * step.degrees.to_radians();
            }
            entry = self.assembly.mate(port(part_of(entry), step.exit))?;
        }
        Some([centre_length - saving, centre_length + saving])
    }
}
