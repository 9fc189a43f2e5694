//! Which way round a layout lies on the floor.

use super::bounds::Bounds;
use super::catalogue::Catalogue;
use super::floor::Floor;
use super::layout::Layout;
use super::pose::Pose;
use super::script::Builder;
use itertools::Itertools;

/// The headings, in degrees, at which some track runs square to the walls. They span half a turn, since the other
/// half covers the same floors.
fn square_headings(catalogue: &Catalogue) -> impl Iterator<Item = f64> + use<> {
    let directions = catalogue.directions();
    (0..directions / 2).map(move |direction| 360.0 * f64::from(direction) / f64::from(directions))
}

impl Layout {
    /// The same layout turned to fit a floor, if some angle does, to the half degree. It stays square if it can,
    /// and leaves any [room](Self::room) behind.
    ///
    /// ```
    /// use trackgen::layout::{Catalogue, Floor, Layout};
    ///
    /// let oval = Layout::from_steps(&Catalogue::brio(), "4 x E left, D, 4 x E left, D")?;
    /// assert_eq!(oval.floor(), Floor::new(660, 444));
    /// let in_the_hall = oval.turned_to_fit(Floor::new(450, 3000)).ok_or("it does not fit")?;
    /// assert_eq!(in_the_hall.floor(), Floor::new(444, 660));
    /// assert!(oval.turned_to_fit(Floor::new(500, 500)).is_none());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn turned_to_fit(&self, floor: Floor) -> Option<Self> {
        let every_half_degree = (0..360).map(|halves| f64::from(halves) / 2.0);
        let mut headings = square_headings(self.catalogue()).chain([self.heading]).chain(every_half_degree);
        let heading = headings.find(|&heading| {
            let turn = Pose::rotation((heading - self.heading).to_radians());
            floor.holds(self.assembly.bounds(turn))
        })?;
        Some(self.rebuilt(self.catalogue(), heading))
    }

    /// Lays it square and wider than deep, so that its ends cover the least floor.
    pub(crate) fn compact(builder: Builder) -> Self {
        let assembly = &builder.assembly;
        let ends = assembly.ports().map(|port| assembly.pose(port).point()).collect_vec();
        let best = square_headings(&assembly.catalogue).min_by_key(|heading| {
            let turn = Pose::rotation(heading.to_radians());
            let bounds = ends.iter().fold(Bounds::EMPTY, |bounds, &end| bounds.with(turn.apply(end), [0.0; 2]));
            let floor = Floor::around(bounds);
            (floor.width() < floor.depth(), floor.area())
        });
        Self::new(builder, best.unwrap_or(0.0))
    }
}
