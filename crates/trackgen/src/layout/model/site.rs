//! A layout in its room: whether it fits, and where to start building.

use super::layout::Layout;
use super::port::port;
use super::pose::{Point, Pose, squared_distance};
use super::room::Room;
use itertools::Itertools;
use std::fmt;

/// Track may be this far into a wall or an obstacle, in millimetres, so that track that only touches one fits.
const GRAZE: f64 = 0.01;

/// Where a layout lies.
#[derive(Clone, Debug)]
pub(crate) struct Site {
    pub room: Room,
    /// Where the first piece is entered.
    pub start: Point,
}

/// Where the first piece goes, measured from the nearest corner of the room to the middle of the end at which it is
/// entered. It prints as an instruction, whose directions are those of the plan.
///
/// ```
/// use trackgen::layout::Layout;
///
/// let circle: Layout = r#"
///     format = 2
///     system = "brio"
///     steps = "8 x E left"
///     room = { corners = [[0, 0], [900, 0], [900, 900], [0, 900]], start = [600, 100] }
/// "#
/// .parse()?;
/// let start = circle.start().ok_or("no room")?;
/// assert_eq!(start.to_string(), "300 mm left and 100 mm up from the corner at 900,0, heading 0°");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Start {
    /// The corner, as x and y.
    pub corner: [f64; 2],
    /// Millimetres from it, along x and along y.
    pub offset: [f64; 2],
    /// The direction in which the track sets off, from 0 to 360 degrees anticlockwise from the x axis.
    pub heading: f64,
}

impl Start {
    /// The instruction in two halves, which a plan puts on separate lines.
    pub(crate) fn phrases(&self) -> [String; 2] {
        let ([x, y], [right, up]) = (self.corner, self.offset);
        let (across, along) = (if right < 0.0 { "left" } else { "right" }, if up < 0.0 { "down" } else { "up" });
        let to_half_a_degree = libm::round(2.0 * self.heading) / 2.0 % 360.0;
        [
            format!("{:.0} mm {across} and {:.0} mm {along}", right.abs(), up.abs()),
            format!("from the corner at {x},{y}, heading {to_half_a_degree}°"),
        ]
    }
}

impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.phrases().join(" "))
    }
}

impl Room {
    pub(crate) fn corner_nearest(&self, point: Point) -> Point {
        let by_distance = |a: &Point, b: &Point| squared_distance(*a, point).total_cmp(&squared_distance(*b, point));
        self.corners().iter().copied().min_by(by_distance).expect("a room has corners")
    }
}

impl Layout {
    /// Slides it to its place in a room.
    pub(crate) fn placed(mut self, site: Site) -> Self {
        let first_entry = self.steps().next().map_or(0, |step| step.entry);
        let [x, y] = self.assembly.pose(port(0, first_entry)).point();
        self.assembly.shift(Pose { x: site.start[0] - x, y: site.start[1] - y, ..Pose::ORIGIN });
        self.site = Some(site);
        self
    }

    /// The room that it was designed for, if any. Its ends then have that room's coordinates.
    pub fn room(&self) -> Option<&Room> {
        self.site.as_ref().map(|site| &site.room)
    }

    /// Where to lay the first piece, if it has a [room](Self::room).
    pub fn start(&self) -> Option<Start> {
        let Site { room, start } = self.site.as_ref()?;
        let corner = room.corner_nearest(*start);
        let offset = [start[0] - corner[0], start[1] - corner[1]];
        Some(Start { corner, offset, heading: (self.heading + 360.0) % 360.0 })
    }

    /// The pieces that are not wholly on the free floor of its [room](Self::room), by place in
    /// [`pieces`](Self::pieces). A designed layout has none, and nor has one without a room.
    pub fn pieces_outside_room(&self) -> Vec<usize> {
        let Some(room) = self.room() else { return Vec::new() };
        (0..self.assembly.parts.len()).filter(|&part| !self.is_part_in(part, room)).collect()
    }

    fn is_part_in(&self, part: usize, room: &Room) -> bool {
        let half_width = self.catalogue().width() / 2.0 - GRAZE;
        let (left, right) = ([0.0, half_width], [0.0, -half_width]);
        let pose = self.assembly.parts[part].pose;
        self.assembly.shape(part).lines.iter().all(|line| {
            let mut stretches = line.iter().map(|&station| pose.then(station)).tuple_windows::<(Pose, Pose)>();
            stretches
                .all(|(from, to)| room.holds(&[from.apply(left), to.apply(left), to.apply(right), from.apply(right)]))
        })
    }
}
