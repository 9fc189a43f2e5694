//! The centre line of a way through a piece, made of lines and arcs.

use super::pose::Pose;

/// The most by which the chord between two stations strays from a curved edge, in millimetres.
const SAGITTA: f64 = 0.25;

/// A line or an arc, which climbs evenly by `rise`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Segment {
    Line {
        length: f64,
        rise: f64,
    },
    /// It turns left if `degrees` is positive.
    Arc {
        radius: f64,
        degrees: f64,
        rise: f64,
    },
}

impl Segment {
    /// As seen from above.
    pub fn length(self) -> f64 {
        match self {
            Self::Line { length, .. } => length,
            Self::Arc { radius, degrees, .. } => radius * degrees.abs().to_radians(),
        }
    }

    /// How far it turns left.
    pub fn degrees(self) -> f64 {
        if let Self::Arc { degrees, .. } = self { degrees } else { 0.0 }
    }

    /// Where a share of it leads from the origin.
    fn at(self, share: f64) -> Pose {
        match self {
            Self::Line { length, rise } => Pose { x: length * share, z: rise * share, ..Pose::ORIGIN },
            Self::Arc { radius, degrees, rise } => {
                let Pose { cos, sin, .. } = Pose::rotation(degrees.to_radians() * share);
                let radius = radius.copysign(degrees);
                Pose { x: radius * sin, y: radius * (1.0 - cos), z: rise * share, cos, sin }
            }
        }
    }

    /// Into how many chords it must be cut, for the outer edge of the track to follow it.
    fn chord_count(self, width: f64) -> u32 {
        let Self::Arc { radius, degrees, .. } = self else { return 1 };
        // A chord over a small angle θ of a circle of radius r has a sagitta of r θ² / 8.
        let widest_angle = (8.0 * SAGITTA / (radius + width / 2.0)).sqrt();
        libm::ceil(degrees.abs().to_radians() / widest_angle) as u32
    }
}

/// A way through a piece, which trains run in both directions.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Route {
    /// The end at which its path starts.
    pub from: u8,
    /// The same as `from` on a buffer, whose path leads to no end.
    pub to: u8,
    pub path: Vec<Segment>,
    /// Where the route is halfway along, as x, y and degrees, if no earlier route has placed its first end.
    pub middle: Option<[f64; 3]>,
}

impl Route {
    pub fn length(&self) -> f64 {
        self.path.iter().map(|segment| segment.length()).sum()
    }

    /// How far it turns left.
    pub fn degrees(&self) -> f64 {
        self.path.iter().map(|segment| segment.degrees()).sum()
    }

    /// Where a train leaves that comes in by `entry`, if that is one of its ends.
    pub fn exit_for(&self, entry: u8) -> Option<u8> {
        if entry == self.from { Some(self.to) } else { (entry == self.to).then_some(self.from) }
    }

    /// Where a distance along it leads from the origin.
    pub fn at(&self, mut distance: f64) -> Pose {
        let mut pose = Pose::ORIGIN;
        for segment in &self.path {
            let share = (distance / segment.length()).clamp(0.0, 1.0);
            pose = pose.then(segment.at(share));
            distance -= segment.length();
        }
        pose
    }

    /// Poses along it from `start` to its far end, so close that track of this width is nearly straight between them.
    pub fn stations(&self, start: Pose, width: f64) -> Vec<Pose> {
        let mut stations = vec![start];
        for segment in &self.path {
            let segment_start = stations[stations.len() - 1];
            let chords = segment.chord_count(width);
            let shares = (1..=chords).map(|chord| f64::from(chord) / f64::from(chords));
            stations.extend(shares.map(|share| segment_start.then(segment.at(share))));
        }
        stations
    }
}
