//! A finished layout, and what can be asked of it.

use super::assembly::{Assembly, CLEARANCE, end_of, part_of};
use super::catalogue::{Catalogue, Play};
use super::floor::Floor;
use super::inventory::Inventory;
use super::piece::{Gender, Piece, Step};
use super::pose::{Bounds, EXACT, Pose};
use super::script::{Builder, Instruction};
use super::shape::Contact;
use crate::network::{Network, Port};
use itertools::Itertools;
use std::fmt;

/// How far joined ends are from meeting: the worst of each measure over all joints.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gap {
    /// Across the floor, in millimetres.
    pub distance: f64,
    /// In degrees.
    pub angle: f64,
    /// In millimetres.
    pub height: f64,
}

impl Gap {
    /// Whether a joint with this play takes it up.
    pub fn is_within(self, play: Play) -> bool {
        self.distance < play.stretch() + EXACT && self.angle < play.angle() + EXACT && self.height < EXACT
    }
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1} mm and {:.1}°", self.distance, self.angle)?;
        if self.height < EXACT { Ok(()) } else { write!(f, ", and {:.1} mm in height", self.height) }
    }
}

/// One end of one piece of a layout. It prints as building steps have it: `3b` is end 1 of piece 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct EndId {
    /// The piece's place in [`Layout::pieces`].
    pub piece: usize,
    /// The end's place in [`PlacedPiece::ends`].
    pub end: usize,
}

impl EndId {
    pub(crate) fn of(port: Port) -> Self {
        Self { piece: part_of(port), end: end_of(port).into() }
    }
}

impl fmt::Display for EndId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.piece.saturating_add(1), char::from(b'a'.wrapping_add(self.end as u8)))
    }
}

/// Where an end is, and what it is joined to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct End {
    /// From the left of the layout's floor.
    pub x: f64,
    /// From the bottom of the layout's floor, as it is drawn.
    pub y: f64,
    /// Above the floor.
    pub height: f64,
    /// Out of the piece, from 0 to 360 degrees.
    pub heading: f64,
    /// Its gender, if the system has them.
    pub gender: Option<Gender>,
    /// The end that it meets, unless it is loose.
    pub joins: Option<EndId>,
}

/// A piece in a layout.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlacedPiece<'a> {
    /// Its kind.
    pub piece: &'a Piece,
    /// Whether it is upside down.
    pub is_turned_over: bool,
    /// Its ends, in the catalogue's order.
    pub ends: Vec<End>,
}

/// Pieces joined together, on a floor whose corner is the origin.
///
/// One from a search is closed and has no collision. One that you describe may be neither:
///
/// ```
/// use trackgen::layout::{Catalogue, Layout};
///
/// let eight = Layout::from_steps(&Catalogue::brio(), "6 x E left, A, D, 6 x E right, A, D")?;
/// assert_eq!(eight.gap().to_string(), "62.2 mm and 0.0°");
/// assert!(!eight.collisions().is_empty());
/// # Ok::<(), trackgen::layout::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Layout {
    pub(crate) assembly: Assembly,
    pub(crate) script: Vec<Instruction>,
    /// The direction in which the first piece is entered, in degrees.
    pub(crate) heading: f64,
    gap: Gap,
}

/// Half of the catalogue's directions, since the other half cover the same floor.
fn square_headings(catalogue: &Catalogue) -> impl Iterator<Item = f64> + use<> {
    let directions = catalogue.system.directions;
    (0..directions / 2).map(move |at| 360.0 * f64::from(at) / f64::from(directions))
}

impl Layout {
    /// Spreads the gaps, if the play allows. Otherwise each stays where its loop was closed.
    pub(crate) fn new(Builder { mut assembly, script, .. }: Builder, heading: f64) -> Self {
        assembly.ground();
        let gap = assembly.gap();
        if !gap.is_within(Play::NONE) {
            let mut settled = assembly.clone();
            if settled.settle() {
                assembly = settled;
            }
        }
        let turn = Pose::new([0.0; 2], heading.to_radians());
        let [x, y] = assembly.bounds(turn).low;
        assembly.shift(Pose { x: -x, y: -y, ..turn });
        Self { assembly, script, heading, gap }
    }

    /// The catalogue of its pieces.
    pub fn catalogue(&self) -> &Catalogue {
        &self.assembly.catalogue
    }

    /// Its pieces, in the order of building.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = PlacedPiece<'_>> {
        let assembly = &self.assembly;
        let end = move |port| {
            let pose = assembly.pose(port);
            let (heading, joins) = ((pose.radians().to_degrees() + 360.0) % 360.0, assembly.mate(port).map(EndId::of));
            End { x: pose.x, y: pose.y, height: pose.z, heading, gender: assembly.gender(port), joins }
        };
        assembly.parts.iter().enumerate().map(move |(at, part)| PlacedPiece {
            piece: assembly.piece(at),
            is_turned_over: part.is_turned_over,
            ends: assembly.ports_of(at).map(end).collect(),
        })
    }

    /// Its list of parts.
    pub fn inventory(&self) -> Inventory {
        Inventory::of(self.catalogue(), self.assembly.parts.iter().map(|part| part.piece))
    }

    /// The floor that it covers.
    pub fn floor(&self) -> Floor {
        Floor::around(self.assembly.bounds(Pose::ORIGIN))
    }

    /// The same layout turned to fit a floor, if some angle does, to the half degree. It stays square if it can.
    pub fn turned_to_fit(&self, floor: Floor) -> Option<Self> {
        let mut headings =
            square_headings(self.catalogue()).chain([self.heading]).chain((0..360).map(|half| f64::from(half) / 2.0));
        headings
            .find(|&heading| floor.holds(self.assembly.bounds(self.turn_to(heading))))
            .map(|heading| self.turned(heading))
    }

    /// Lays it square and wider than deep, so that its ends cover the least floor.
    pub(crate) fn compact(builder: Builder) -> Self {
        let ends = builder.assembly.ports().map(|port| builder.assembly.pose(port).point()).collect_vec();
        let cost = |&heading: &f64| {
            let turn = Pose::new([0.0; 2], heading.to_radians());
            let floor =
                Floor::around(ends.iter().fold(Bounds::EMPTY, |bounds, &end| bounds.with(turn.apply(end), [0.0; 2])));
            (floor.width() < floor.depth(), floor.area())
        };
        let heading = square_headings(&builder.assembly.catalogue).min_by_key(cost);
        Self::new(builder, heading.unwrap_or(0.0))
    }

    fn turn_to(&self, heading: f64) -> Pose {
        Pose::new([0.0; 2], (heading - self.heading).to_radians())
    }

    fn turned(&self, heading: f64) -> Self {
        self.rebuilt(self.catalogue(), heading)
    }

    /// The same pieces, joined in the same way by joints with other play.
    #[must_use]
    pub fn with_play(&self, play: Play) -> Self {
        self.rebuilt(&self.catalogue().clone().with_play(play), self.heading)
    }

    fn rebuilt(&self, catalogue: &Catalogue, heading: f64) -> Self {
        let mut builder = Builder::new(catalogue);
        self.script.iter().for_each(|&instruction| builder.follow(instruction));
        Self::new(builder, heading)
    }

    /// How far its loops are from closing when no joint gives.
    pub fn gap(&self) -> Gap {
        self.gap
    }

    /// The most that a joint gives once the gaps are spread. If they cannot be, it is the same as the gap.
    pub fn strain(&self) -> Gap {
        self.assembly.gap()
    }

    /// Whether it has no loose end, and every joint is within the catalogue's play.
    pub fn is_closed(&self) -> bool {
        self.loose_ends().next().is_none() && self.open_joints().next().is_none()
    }

    /// The joints whose ends are farther from meeting than the play allows.
    pub fn open_joints(&self) -> impl Iterator<Item = [EndId; 2]> {
        let is_open = |&joint: &[Port; 2]| !self.assembly.gap_at(joint).is_within(self.catalogue().play());
        self.assembly.joints().filter(is_open).map(|joint| joint.map(EndId::of))
    }

    /// The ends that are joined to nothing.
    pub fn loose_ends(&self) -> impl Iterator<Item = EndId> {
        self.assembly.loose_ports().map(EndId::of)
    }

    /// The pairs of pieces that overlap by more than a millimetre with too little headroom, by place in
    /// [`pieces`](Self::pieces). The support under a raised joint counts as part of its pieces.
    pub fn collisions(&self) -> Vec<[usize; 2]> {
        let contacts = self.assembly.contacts(-CLEARANCE);
        contacts.filter(|&(_, contact)| contact == Contact::Collision).map(|(pair, _)| pair).sorted().collect()
    }

    /// Whether it has any of the [`collisions`](Self::collisions), which is quicker to tell than to list them.
    pub(crate) fn has_collision(&self) -> bool {
        self.assembly.contacts(-CLEARANCE).any(|(_, contact)| contact == Contact::Collision)
    }

    /// The number of parts between which no train can pass, such as two loops that only cross.
    pub fn component_count(&self) -> usize {
        self.assembly.component_count()
    }

    /// Whether a train can run every route both ways without reversing.
    pub fn is_strongly_connected(&self) -> bool {
        self.assembly.is_strongly_connected()
    }

    /// How many raised joints need something under them.
    pub fn support_count(&self) -> usize {
        self.assembly.supports().count()
    }

    /// A score for ranking, which grows with changes between left and right, switches, crossings and bridges.
    /// Its scale may change between releases.
    pub fn interest(&self) -> usize {
        let turns = self.steps().map(|step| step.senses()[0]).filter(|&sense| sense != 0);
        let over = self.assembly.contacts(-CLEARANCE).filter(|&(_, contact)| contact == Contact::Over);
        let higher =
            over.map(|([a, b], _)| if self.assembly.parts[a].pose.z > self.assembly.parts[b].pose.z { a } else { b });
        turns.dedup().count().saturating_sub(1) + 3 * (self.inventory().junctions() as usize + higher.unique().count())
    }

    /// For a plain loop of slot-car track, the length of a lap that starts in the left lane, and in the right.
    pub fn lane_lengths(&self) -> Option<[f64; 2]> {
        let is_plain_loop = self.inventory().junctions() == 0 && self.loose_ends().next().is_none();
        let mut offset = self.catalogue().system.lanes.filter(|_| is_plain_loop)? / 2.0;
        let (mut length, mut saving, mut entry) = (0.0, 0.0, super::assembly::port(0, self.steps().next()?.entry));
        for _ in 0..self.assembly.parts.len() {
            let (part, piece) = (part_of(entry), self.assembly.piece(part_of(entry)));
            let way = (end_of(entry), self.assembly.parts[part].is_turned_over);
            let step = piece.steps().find(|step| (step.entry, step.is_turned_over) == way)?;
            length += piece.routes[0].length();
            // A car that changes lanes halfway gains as much as it loses.
            if piece.swaps_lanes {
                offset = -offset;
            } else {
                saving += offset * step.degrees.to_radians();
            }
            entry = self.assembly.mate(super::assembly::port(part, step.exit))?;
        }
        Some([length - saving, length + saving])
    }

    fn steps(&self) -> impl Iterator<Item = &Step> {
        self.script
            .iter()
            .filter_map(|instruction| if let Instruction::Add(step) = instruction { Some(step) } else { None })
    }
}
