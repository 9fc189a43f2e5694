//! The map as a picture: rooms on a grid, joined by quadratic curves that bend round the rooms in their way.

use crate::model::ids::{Id, RoomId};
use crate::model::logic::Cells;
use crate::model::parts::Exit;
use crate::model::words::COMPASS;
use crate::model::world::{Model, World};
use crate::pictures::grid::{Square, lay_out};
use crate::pictures::passages::{Passage, contents, passages};
use rustc_hash::{FxHashMap, FxHashSet};
use search_support::svg::{self, Element};

#[derive(Clone, Copy, PartialEq)]
struct Point {
    x: f64,
    y: f64,
}

/// Half a room's width and height.
const HALF: Point = Point { x: 84.0, y: 38.0 };
/// The distance between the centres of neighbours.
const PITCH: Point = Point { x: 260.0, y: 140.0 };
const TITLE_HEIGHT: f64 = 30.0;
const LINE_HEIGHT: f64 = 14.0;
/// How far apart the curves are that are tried for a passage.
const BEND_STEP: f64 = 50.0;
const MAX_CHARS: usize = 24;
/// The directions from `north` to `down` are labelled by their abbreviations.
const ABBREVIATED: usize = 10;
const STYLE: &str = "text{font:11px sans-serif;text-anchor:middle;fill:#445}.name{font-size:12px;font-weight:bold;fill:#112}\
.title{font-size:18px;font-weight:bold;fill:#112}.door{fill:#a03c10}.room{fill:#fdf6e3;stroke:#556}.dark{fill:#c4c7d0}\
.start{stroke:#1a7f37;stroke-width:3}.way{fill:none;stroke:#556;stroke-width:1.5}.guarded{stroke-dasharray:5 4}";

impl World {
    /// The map as a picture, laid out by the compass where the exits allow it.
    ///
    /// The start is green, rooms that can be dark are grey, guarded exits are dashed and one-way exits have an arrow.
    /// Hidden exits are dotted.
    /// Lines cross where the exits fit no floor plan; for such a world, give [`to_dot`](Self::to_dot) to Graphviz.
    ///
    /// ```
    /// // `world` is the pantry of the front page.
    /// # let world: adventure::World = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/guide/pantry.toml")).parse()?;
    /// assert!(world.to_svg().contains(">brass key</text>"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_svg(&self) -> String {
        let model = &*self.0;
        let squares = lay_out(model);
        let centres = squares.map(|_, &square| centre(square));
        let page = Page::holding(&squares);

        let (mut ways, mut labels) = (Vec::new(), Vec::new());
        let mut drawn = FxHashMap::<(RoomId, RoomId), u32>::default();
        for passage in passages(model) {
            let (from, to) = (passage.from, passage.exit.to);
            let earlier = drawn.entry((from.min(to), from.max(to))).or_default();
            let curve = page.best_curve(centres[from], centres[to], *earlier);
            *earlier += 1;
            ways.push(way(model, &passage, &curve));
            labels.extend(way_labels(model, &passage, &curve));
        }
        let contents = contents(model);
        let rooms = model.rooms.ids().flat_map(|id| room(model, id, centres[id], &contents[id]));

        svg::document(svg::View::of_size(page.width, page.height))
            .child(Element::new("style").text(STYLE))
            .child(arrowhead())
            .child(Element::new("rect").attr("width", "100%").attr("height", "100%").attr("fill", "#fff"))
            .child(text("title", Point { x: page.width / 2.0, y: TITLE_HEIGHT }, &model.title))
            .children(ways)
            .children(rooms)
            .children(labels)
            .finish()
    }
}

fn centre((column, row): Square) -> Point {
    Point { x: (f64::from(column) + 0.5) * PITCH.x, y: (f64::from(row) + 0.5) * PITCH.y + TITLE_HEIGHT }
}

/// Where the line from a room's centre to a point passes `margin` outside its walls.
fn wall(centre: Point, toward: Point, margin: f64) -> Point {
    let (dx, dy) = (toward.x - centre.x, toward.y - centre.y);
    let share = ((HALF.x + margin) / dx.abs()).min((HALF.y + margin) / dy.abs());
    Point { x: centre.x + share * dx, y: centre.y + share * dy }
}

/// A quadratic Bézier curve from the wall of one room to the wall of another.
struct Curve {
    /// The centres of the rooms.
    from: Point,
    to: Point,
    control: Point,
    /// The points toward which it leaves each room.
    leaving: Point,
    arriving: Point,
}

impl Curve {
    /// The curve that leaves the straight line by `bend`. From a room to itself, it is a loop above the room.
    fn new(from: Point, to: Point, bend: f64) -> Self {
        if from == to {
            let above = |x: f64| Point { x: from.x + x + bend - BEND_STEP, y: from.y - 2.4 * HALF.y };
            return Self { from, to, control: above(0.0), leaving: above(-35.0), arriving: above(35.0) };
        }
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        let length = (dx * dx + dy * dy).sqrt();
        // Rooms are wider than they are tall, so a curve must swing further sideways to clear one.
        let control = Point {
            x: (from.x + to.x) / 2.0 - dy / length * bend * 1.6,
            y: (from.y + to.y) / 2.0 + dx / length * bend,
        };
        Self { from, to, control, leaving: control, arriving: control }
    }

    fn start(&self, margin: f64) -> Point {
        wall(self.from, self.leaving, margin)
    }

    fn end(&self, margin: f64) -> Point {
        wall(self.to, self.arriving, margin)
    }

    fn middle(&self) -> Point {
        let (start, end) = (self.start(0.0), self.end(0.0));
        Point { x: (start.x + end.x + 2.0 * self.control.x) / 4.0, y: (start.y + end.y + 2.0 * self.control.y) / 4.0 }
    }

    /// The point at `t`, from 0 to 1.
    fn at(&self, t: f64) -> Point {
        let (start, end) = (self.start(0.0), self.end(0.0));
        let along = |a: f64, c: f64, b: f64| (1.0 - t) * (1.0 - t) * a + 2.0 * t * (1.0 - t) * c + t * t * b;
        Point { x: along(start.x, self.control.x, end.x), y: along(start.y, self.control.y, end.y) }
    }
}

struct Page {
    width: f64,
    height: f64,
    rooms: FxHashSet<Square>,
}

impl Page {
    fn holding(squares: &[Square]) -> Self {
        let centres = squares.iter().map(|&square| centre(square));
        Self {
            width: centres.clone().map(|centre| centre.x + PITCH.x / 2.0).fold(0.0, f64::max),
            height: centres.map(|centre| centre.y + PITCH.y / 2.0).fold(0.0, f64::max),
            rooms: squares.iter().copied().collect(),
        }
    }

    /// The straightest of the curves that are least hidden. `earlier` passages already join the same rooms.
    fn best_curve(&self, from: Point, to: Point, earlier: u32) -> Curve {
        let offset = f64::from(earlier) * BEND_STEP;
        let bends = (0..10).flat_map(|size: i32| [size, -size]).map(|size| f64::from(size) * BEND_STEP + offset);
        let free = bends.filter(|&bend| earlier == 0 || bend != 0.0);
        let best = free.min_by_key(|&bend| if from == to { 0 } else { self.hidden(&Curve::new(from, to, bend)) });
        Curve::new(from, to, best.unwrap_or_default())
    }

    /// How much of a curve would be behind other rooms, or off the page.
    fn hidden(&self, curve: &Curve) -> usize {
        const SAMPLES: u32 = 64;
        const CLEARANCE: f64 = 6.0;
        let is_hidden = |&Point { x, y }: &Point| {
            let square = ((x / PITCH.x) as i32, ((y - TITLE_HEIGHT) / PITCH.y) as i32);
            let middle = centre(square);
            let is_within_walls =
                (x - middle.x).abs() < HALF.x + CLEARANCE && (y - middle.y).abs() < HALF.y + CLEARANCE;
            let is_behind_room =
                is_within_walls && middle != curve.from && middle != curve.to && self.rooms.contains(&square);
            let is_on_page = (0.0..self.width).contains(&x) && (TITLE_HEIGHT..self.height).contains(&y);
            is_behind_room || !is_on_page
        };
        (1..SAMPLES).map(|sample| curve.at(f64::from(sample) / f64::from(SAMPLES))).filter(is_hidden).count()
    }
}

fn arrowhead() -> Element {
    Element::new("marker")
        .attr("id", "arrow")
        .attr("markerWidth", 8)
        .attr("markerHeight", 6)
        .attr("refX", 8)
        .attr("refY", 3)
        .attr("orient", "auto")
        .child(svg::path("M0 0L8 3L0 6z").attr("fill", "#556"))
}

fn way(model: &Model, passage: &Passage<'_>, curve: &Curve) -> Element {
    let (start, control, end) = (curve.start(0.0), curve.control, curve.end(0.0));
    let commands =
        format!("M{:.0} {:.0}Q{:.0} {:.0} {:.0} {:.0}", start.x, start.y, control.x, control.y, end.x, end.y);
    Element::new("path")
        .attr("class", if passage.is_guarded(model) && !passage.is_hidden() { "way guarded" } else { "way" })
        .attr("d", commands)
        .optional_attr("stroke-dasharray", passage.is_hidden().then_some("1.5 4"))
        .optional_attr("marker-end", passage.back.is_none().then_some("url(#arrow)"))
}

/// The direction at each end of a passage, and its door in the middle.
fn way_labels(model: &Model, passage: &Passage<'_>, curve: &Curve) -> Vec<Element> {
    const MARGIN: f64 = 11.0;
    let name = |exit: &Exit| match COMPASS[..ABBREVIATED].get(exit.direction.index()) {
        Some(point) => point.short.to_uppercase(),
        None => model.directions[exit.direction].clone(),
    };
    let mut labels = Vec::from(label("", curve.start(MARGIN), &name(passage.exit)));
    if let Some(back) = passage.back {
        labels.extend(label("", curve.end(MARGIN), &name(back)));
    }
    if let Some(door) = passage.exit.door {
        let mut middle = curve.middle();
        // Between rooms side by side, the name would cover the two directions.
        if curve.from.y == curve.to.y {
            middle.y -= 13.0;
        }
        labels.extend(label("door", middle, &model.objects[door].name));
    }
    labels
}

/// A room's walls, its name, and up to three lines for what starts in it.
fn room(model: &Model, id: RoomId, Point { x, y }: Point, contents: &[&str]) -> Vec<Element> {
    let dark = if model.rooms[id].dark.is_some() { " dark" } else { "" };
    let start = if id == model.initial.room() { " start" } else { "" };
    let walls = Element::new("rect")
        .attr("class", format!("room{dark}{start}"))
        .attr("x", x - HALF.x)
        .attr("y", y - HALF.y)
        .attr("width", 2.0 * HALF.x)
        .attr("height", 2.0 * HALF.y)
        .attr("rx", 6);
    let lines: Vec<String> = match contents {
        [first, second, rest @ ..] if rest.len() > 1 => {
            vec![shortened(first), shortened(second), format!("and {} more", rest.len())]
        }
        _ => contents.iter().map(|name| shortened(name)).collect(),
    };
    let mut baseline = y + 4.0 - LINE_HEIGHT / 2.0 * lines.len() as f64;
    let mut elements = vec![walls, text("name", Point { x, y: baseline }, &shortened(&model.rooms[id].name))];
    for line in &lines {
        baseline += LINE_HEIGHT;
        elements.push(text("", Point { x, y: baseline }, line));
    }
    elements
}

/// Text on a white ground, centred on a point.
fn label(class: &str, Point { x, y }: Point, words: &str) -> [Element; 2] {
    let words = shortened(words);
    let width = 6.5 * words.chars().count() as f64 + 2.0;
    let ground = svg::rect(whole(x - width / 2.0), whole(y - 6.0), whole(width), 12).attr("fill", "#fff");
    [ground, text(class, Point { x, y: y + 4.0 }, &words)]
}

fn text(class: &str, Point { x, y }: Point, words: &str) -> Element {
    Element::new("text").attr("class", class).attr("x", whole(x)).attr("y", whole(y)).text(words)
}

fn whole(length: f64) -> String {
    format!("{length:.0}")
}

fn shortened(words: &str) -> String {
    if words.chars().count() > MAX_CHARS {
        words.chars().take(MAX_CHARS - 1).chain(['…']).collect()
    } else {
        words.to_owned()
    }
}
