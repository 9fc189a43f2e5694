//! Small random world files. Each uses its own random share of the features, so that every reduction gets its turn.
//! Half of them keep to format 1. The others are smaller, and use some of what format 2 adds.

use itertools::Itertools;
use search_support::random::Rng;

const WAYS: [&str; 6] = ["north", "south", "east", "west", "up", "down"];

/// Something that format 2 adds.
#[derive(Clone, Copy, PartialEq)]
enum Novelty {
    Swap,
    Join,
    Bookmark,
    Exchange,
    Vehicle,
    Score,
    Chance,
    Steps,
    Timing,
    Negation,
    Carrying,
    Beside,
    ClosableDoor,
    SharedScenery,
    StoppingRoute,
    OpenCommand,
    TakesTurn,
}

impl Novelty {
    /// These multiply the states, so a world has at most one.
    const COSTLY: [Self; 6] = [Self::Swap, Self::Join, Self::Bookmark, Self::Exchange, Self::Vehicle, Self::Score];
    const CHEAP: [Self; 11] = [
        Self::Chance,
        Self::Steps,
        Self::Timing,
        Self::Negation,
        Self::Carrying,
        Self::Beside,
        Self::ClosableDoor,
        Self::SharedScenery,
        Self::StoppingRoute,
        Self::OpenCommand,
        Self::TakesTurn,
    ];

    /// None for half of the seeds. They have a generator of their own, so that those worlds do not depend on them.
    fn draw(seed: u64) -> Vec<Self> {
        let mut rng = Rng::for_job(seed, 1);
        if rng.index(2) == 0 {
            return Vec::new();
        }
        let mut novelties = Self::CHEAP.to_vec();
        rng.shuffle(&mut novelties);
        novelties.truncate(1 + rng.index(4));
        novelties.extend(Self::COSTLY.get(rng.index(Self::COSTLY.len() + 2)));
        novelties
    }
}

struct Maker {
    rng: Rng,
    rooms: usize,
    items: usize,
    doors: usize,
    /// The percentage of optional features that are on.
    richness: u64,
    has_box: bool,
    has_cat: bool,
    /// An item that is in the file but can never be in play.
    removed: Option<usize>,
    novelties: Vec<Novelty>,
}

/// The world for a seed. With `removed`, the same world without that item.
pub fn source(seed: u64, removed: Option<usize>) -> String {
    source_with(seed, removed, false)
}

/// As [`source`]. With `marks_dead_end`, the same world also means the game to be lost in one room.
pub fn source_with(seed: u64, removed: Option<usize>, marks_dead_end: bool) -> String {
    let mut rng = Rng::new(seed);
    let (rooms, items, doors) = (2 + rng.index(4), 1 + rng.index(3), rng.index(4));
    let richness = [0, 10, 20, 35, 60][rng.index(5)];
    let novelties = Novelty::draw(seed);
    let mut maker = Maker { rng, rooms, items, doors, richness, has_box: false, has_cat: false, removed, novelties };
    (maker.has_box, maker.has_cat) = (maker.feature(), maker.feature());
    if maker.is_novel() {
        maker.make_room_for_novelties();
    }
    let world = maker.world();
    if marks_dead_end { format!("{world}[[intended_dead_ends]]\nat = {}\n", maker.room()) } else { world }
}

impl Maker {
    fn chance(&mut self, percent: u64) -> bool {
        self.rng.below(100) < percent
    }

    fn feature(&mut self) -> bool {
        self.chance(self.richness)
    }

    fn maybe(&mut self, make: impl FnOnce(&mut Self) -> String) -> String {
        if self.feature() { make(self) + "\n" } else { String::new() }
    }

    fn pick<'t>(&mut self, options: &[&'t str]) -> &'t str {
        options[self.rng.index(options.len())]
    }

    fn room(&mut self) -> String {
        format!("'r{}'", self.rng.index(self.rooms))
    }

    fn item(&mut self) -> String {
        format!("o{}", self.rng.index(self.items))
    }

    fn place(&mut self) -> String {
        match self.rng.index(8) {
            0 | 1 if self.has_box => "'box'".into(),
            2 if self.has_cat => "'cat'".into(),
            _ => self.room(),
        }
    }

    fn test(&mut self, allow_dark: bool) -> String {
        if self.is_novel()
            && self.chance(35)
            && let Some(test) = self.novel_test(allow_dark)
        {
            return test;
        }
        let (room, item, place, door) = (self.room(), self.item(), self.place(), self.rng.index(self.doors));
        let not = self.pick(&["", "", "not_"]);
        match self.rng.index(16) {
            0..=2 => format!("{not}at = {room}"),
            3..=5 => format!("{not}holding = '{item}'"),
            6 if self.doors > 0 => format!("{} = 'd{door}'", self.pick(&["unlocked", "unlocked", "locked"])),
            7 => format!("{not}in = {{ {item} = {place} }}"),
            8 => format!("{not}here = '{}'", if self.has_cat { "cat" } else { &item }),
            9 => format!("{} = {{ n = {} }}", self.pick(&["at_least", "at_most", "equals"]), self.rng.index(3)),
            10 if allow_dark => format!("dark = {}", not.is_empty()),
            11 => format!("{not}wearing = '{item}'"),
            12 => format!("any = [{{ at = {room} }}, {{ {} }}]", self.test(allow_dark)),
            13 => format!("{not}in = {{ {item} = 'nowhere' }}"),
            _ => format!("{not}flags = '{}'", self.pick(&["f", "g"])),
        }
    }

    fn table(&mut self, mut entry: impl FnMut(&mut Self) -> String) -> String {
        let entries = (0..=self.rng.index(2)).map(|_| entry(self));
        format!("{{ {} }}", entries.unique_by(|entry| entry.split(' ').next().map(String::from)).join(", "))
    }

    fn when(&mut self, allow_dark: bool) -> String {
        self.table(|maker| maker.test(allow_dark))
    }

    fn then(&mut self) -> String {
        if self.has(Novelty::Steps) && self.chance(60) {
            let (first, when, second) = (self.effects(), self.when(true), self.effects());
            return format!("[{first}, {{ when = {when}, {}]", &second[1..]);
        }
        self.effects()
    }

    fn effects(&mut self) -> String {
        self.table(|maker| {
            if maker.is_novel()
                && maker.chance(25)
                && let Some(effect) = maker.novel_effect()
            {
                return effect;
            }
            let (index, place, door) = (maker.rng.index(maker.items), maker.place(), maker.rng.index(maker.doors));
            let place = maker.pick(&[&place, "'player'", "'here'"]);
            let place = if maker.removed == Some(index) { "'nowhere'" } else { place };
            match maker.rng.index(12) {
                0 => format!("go = {}", maker.room()),
                1 => format!("remove = 'o{index}'"),
                2 | 3 => format!("move = {{ o{index} = {place} }}"),
                4 => format!("add = {{ n = {} }}", maker.pick(&["1", "1", "-1"])),
                5 if maker.doors > 0 => format!("{} = 'd{door}'", maker.pick(&["lock", "unlock"])),
                6 => format!("clear = '{}'", maker.pick(&["f", "g"])),
                7 if maker.has_cat => "remove = 'cat'".into(),
                8 => format!("assign = {{ n = {} }}", maker.rng.index(3)),
                _ => format!("set = '{}'", maker.pick(&["f", "g"])),
            }
        })
    }

    fn exits(&mut self) -> Vec<Vec<String>> {
        let mut exits = vec![Vec::new(); self.rooms];
        let (chutes, extra) = (self.rng.below(3) * 20, self.rng.index(3));
        for index in 1..self.rooms + extra {
            let to = if index < self.rooms { index } else { self.rng.index(self.rooms) };
            let from = self.rng.index(index.min(self.rooms));
            let door = if self.doors > 0 && self.chance(60) {
                format!(", door = 'd{}'", self.rng.index(self.doors))
            } else {
                String::new()
            };
            for (a, b) in [(from, to), (to, from)].into_iter().take(if self.chance(chutes) { 1 } else { 2 }) {
                let when = if self.feature() && self.chance(40) {
                    format!(", when = {}", self.when(true))
                } else {
                    String::new()
                };
                exits[a].push(format!("{{ to = 'r{b}'{door}{when} }}"));
            }
        }
        exits
    }

    fn things(&mut self) -> String {
        let mut text = String::new();
        for door in 0..self.doors {
            text += &format!(
                "[doors.d{door}]\nkey = '{}'\n{}",
                self.item(),
                self.maybe(|it| format!("lockable = {}", it.chance(50)))
            );
            if self.has(Novelty::ClosableDoor) {
                text += self.pick(&["open = true\n", "open = false\n", "open = false\nlocked = false\n"]);
            }
        }
        for index in 0..self.items {
            let place = if index == 0 && self.chance(20) { "'player'".into() } else { self.place() };
            let place = if self.removed == Some(index) { "'nowhere'" } else { &place };
            text +=
                &format!("[objects.o{index}]\nname = '{} key'\nlocation = {place}\n", ["red", "big red", "tin"][index]);
            text += &self.maybe(|it| it.pick(&["wearable = true", "light = true", "light = { flags = 'f' }"]).into());
        }
        if self.has_box {
            let kind = self.pick(&[
                "supporter = true",
                "container = true",
                "container = true\nopen = false",
                "container = true\nkey = 'o0'",
            ]);
            text += &format!("[objects.box]\nlocation = {}\nportable = {}\n{kind}\n", self.room(), self.chance(30));
            text += self.pick(&["", "", "", "capacity = 3\n"]);
        }
        if self.has_cat {
            text += &match self.rng.index(4) {
                _ if self.has(Novelty::StoppingRoute) => self.stopping_route(),
                0 => format!("[creatures.cat]\nlocation = {}\nfollows = {}\n", self.room(), self.when(true)),
                1 => format!("[creatures.cat]\nlocation = {}\n", self.room()),
                _ => format!(
                    "[creatures.cat]\nroute = [{}]\n",
                    (0..2 + self.rng.index(2)).map(|_| self.room()).join(", ")
                ),
            };
            text += &self
                .maybe(|it| format!("blocks = {{ direction = '{}', when = {} }}", it.pick(&WAYS[..3]), it.when(true)));
            text += &self.maybe(|it| format!("trades = {{ wants = '{}', then = {} }}", it.item(), it.then()));
        }
        text
    }

    fn rule(&mut self, id: usize) -> String {
        let (item, way) = (self.item(), self.pick(&WAYS[..3]));
        let command = match self.rng.index(14) {
            0 => format!("take [{item}]"),
            1 => format!("drop [{item}]"),
            2 => format!("go {way}"),
            3 => self.pick(&["*", "go *", "drop *", "take *", "wait", "look"]).into(),
            4 if self.doors > 0 => "unlock [d0]".into(),
            5 if self.has_box => format!("put [{item}] in [box]"),
            6..=9 => format!("rub [{item}]"),
            _ => self.pick(&["sing", "dance"]).into(),
        };
        let manner = self.manner();
        let then = if self.chance(80) { self.then() } else { "{}".into() };
        format!(
            "[[rules]]\nid = '{id}'\ncommand = '{command}'\nwhen = {}\nthen = {then}\nonce = {}{manner}",
            self.when(true),
            self.chance(30)
        )
    }

    fn world(&mut self) -> String {
        let format = if self.is_novel() { 2 } else { 1 };
        let mut text =
            format!("format = {format}\ntitle = 'Random'\nstart = 'r0'\nflags = ['f', 'g']\ncounters.n.max = 2\n");
        text += &self.novel_variables();
        text += self.pick(&["", "carry_limit = 1\n", "carry_limit = 2\n"]);
        for (index, exits) in self.exits().into_iter().enumerate() {
            text += &format!("[rooms.r{index}]\n");
            text += &self.maybe(|it| {
                format!("dark = {}", if it.chance(30) { it.when(false) } else { it.chance(40).to_string() })
            });
            text.extend(WAYS.iter().zip(exits).map(|(way, exit)| format!("exits.{way} = {exit}\n")));
        }
        text += &self.things();
        text += &self.novel_things();
        text += &self.novel_rules();
        text.extend((0..5).map(|id| self.maybe(|it| it.rule(id))));
        if self.chance(50) {
            text += &self.maybe(|it| format!("[[each_turn]]\nwhen = {}\nthen = {}", it.when(true), it.then()));
        }
        text += &self.maybe(|it| format!("[scores.s]\nwhen = {}", it.when(true)));
        text += &self.maybe(|it| {
            format!("[[endings]]\noutcome = 'lose'\nwhen = {{ any = [{}], at = {} }}", it.when(true), it.room())
        });
        text += &self
            .maybe(|it| format!("[[endings]]\noutcome = '{}'\nwhen = {}", it.pick(&["win", "lose"]), it.when(true)));
        for _ in 0..[0, 0, 1, 2][self.rng.index(4)] {
            let (room, item, other) = (self.room(), self.item(), self.item());
            let traps = [
                format!("at = {room}"),
                format!("at = {room}, holding = '{item}'"),
                format!("at = {room}, not_holding = '{item}'"),
                format!("not_at = {room}, holding = ['{item}', '{other}']"),
            ];
            text +=
                &format!("[[endings]]\noutcome = 'lose'\nwhen = {{ {} }}\n", traps[[0, 1, 1, 2, 3][self.rng.index(5)]]);
        }
        let mut goal = vec![format!("at = {}", self.room()), format!("holding = '{}'", self.item())];
        goal.extend((self.doors > 0 && self.chance(50)).then(|| "unlocked = 'd0'".into()));
        goal.extend(self.feature().then(|| self.test(true)));
        let goal = goal.iter().rev().unique_by(|entry| entry.split(' ').next()).join(", ");
        text + &format!("[[endings]]\noutcome = 'win'\nwhen = {{ {goal} }}\n")
    }
}

/// What format 2 adds. It draws no random number in a world without novelties, and brings no `o` item into play.
impl Maker {
    fn is_novel(&self) -> bool {
        !self.novelties.is_empty()
    }

    fn has(&self, novelty: Novelty) -> bool {
        self.novelties.contains(&novelty)
    }

    /// Whether it has the objects `p` and `q`, which are swapped or joined.
    fn has_pair(&self) -> bool {
        self.has(Novelty::Swap) || self.has(Novelty::Join)
    }

    fn make_room_for_novelties(&mut self) {
        self.rooms = self.rooms.min(3);
        self.items = self.items.min(if self.has_pair() { 1 } else { 2 });
        self.doors = if self.has(Novelty::ClosableDoor) { 1 } else { self.doors.min(1) };
        self.richness = self.richness.clamp(10, 35);
        self.has_box &= !self.has_pair() && !self.has(Novelty::Vehicle);
        self.has_cat |= self.has(Novelty::StoppingRoute);
    }

    fn novel_test(&mut self, allow_dark: bool) -> Option<String> {
        let novelty = *self.rng.choose(&self.novelties)?;
        let (not, bound) = (self.pick(&["", "not_"]), self.pick(&["at_least", "at_most"]));
        Some(match novelty {
            Novelty::Swap | Novelty::Join => format!("{not}here = '{}'", self.pick(&["p", "q"])),
            Novelty::Exchange => format!("{bound} = {{ m = 1 }}"),
            Novelty::Vehicle => format!("{not}aboard = 'cart'"),
            Novelty::Score => format!("score_{bound} = {}", self.pick(&["-1", "0", "1", "2"])),
            Novelty::Negation if not.is_empty() => {
                format!("all = [{{ {} }}, {{ at = {} }}]", self.test(allow_dark), self.room())
            }
            Novelty::Negation => format!("not = {}", self.when(allow_dark)),
            Novelty::Carrying => format!("carrying_{bound} = {}", self.rng.index(3)),
            Novelty::Beside => format!("{not}in = {{ {} = 'here' }}", self.item()),
            Novelty::ClosableDoor => format!("{} = 'd0'", self.pick(&["open", "closed"])),
            Novelty::SharedScenery => format!("{not}here = 'mist'"),
            Novelty::StoppingRoute => format!("{not}here = 'cat'"),
            _ => return None,
        })
    }

    fn novel_effect(&mut self) -> Option<String> {
        let novelty = *self.rng.choose(&self.novelties)?;
        self.effect_of(novelty)
    }

    fn effect_of(&mut self, novelty: Novelty) -> Option<String> {
        let options: &[&str] = match novelty {
            Novelty::Swap => &["swap = ['p', 'q']"],
            Novelty::Join => &["join = { p = 'q' }", "join = { q = 'p' }"],
            Novelty::Bookmark => &["swap_room = 'mark'"],
            Novelty::Exchange => &["swap = ['n', 'm']"],
            Novelty::ClosableDoor => &["close = 'd0'", "open = 'd0'"],
            Novelty::SharedScenery => &["remove = 'mist'", "move = { mist = 'here' }"],
            _ => return None,
        };
        Some(self.pick(options).into())
    }

    /// Further fields for a rule, each after a line break.
    fn manner(&mut self) -> String {
        let mut fields = String::new();
        if self.has(Novelty::Chance) && self.chance(50) {
            fields += "\nchance = 50";
        }
        if self.has(Novelty::Timing) && self.chance(50) {
            fields += self.pick(&["\ntiming = 'before'", "\ntiming = 'after'"]);
        }
        if self.has(Novelty::TakesTurn) && self.chance(50) {
            fields += "\ntakes_turn = true";
        }
        fields
    }

    fn stopping_route(&mut self) -> String {
        let route = (0..3).map(|_| self.room()).join(", ");
        let walks = if self.chance(60) { self.when(true) } else { "true".into() };
        format!("[creatures.cat]\nroute = [{route}]\nwalks = {walks}\nloops = {}\n", self.chance(30))
    }

    fn novel_variables(&mut self) -> String {
        if self.has(Novelty::Bookmark) {
            format!("bookmarks.mark = {}\n", self.room())
        } else if self.has(Novelty::Exchange) {
            format!("counters.m = {{ max = 2, start = {} }}\n", self.rng.index(3))
        } else {
            String::new()
        }
    }

    fn novel_things(&mut self) -> String {
        let mut text = String::new();
        if self.has_pair() {
            let (is_portable, first, second) = (self.chance(50), self.room(), self.room());
            for (id, place) in [("p", first.as_str()), ("q", self.pick(&[&second, "'nowhere'"]))] {
                text += &format!("[objects.{id}]\nlocation = {place}\nportable = {is_portable}\n");
            }
        }
        if self.has(Novelty::Vehicle) {
            let range = if self.chance(50) { "true".into() } else { format!("[{}, {}]", self.room(), self.room()) };
            text += &format!("[objects.cart]\nlocation = {}\nvehicle = {range}\n", self.room());
        }
        if self.has(Novelty::SharedScenery) {
            let (first, second, is_light) = (self.room(), self.room(), self.chance(30));
            text += &format!("[objects.mist]\nscenery = true\nlocation = [{first}, {second}]\nlight = {is_light}\n");
        }
        text
    }

    /// A rule or a score for each novelty, so that it is sure to be used.
    fn novel_rules(&mut self) -> String {
        self.novelties.clone().into_iter().map(|novelty| self.novel_rule(novelty) + "\n").collect()
    }

    fn novel_rule(&mut self, novelty: Novelty) -> String {
        let when = if self.chance(50) { self.when(true) } else { "{}".into() };
        let body = format!("when = {when}\nthen = {}", self.then());
        let (item, way) = (self.item(), self.pick(&WAYS[..3]));
        match novelty {
            Novelty::Swap | Novelty::Join | Novelty::Bookmark | Novelty::Exchange => {
                let effect = self.effect_of(novelty).unwrap_or_default();
                format!("[[rules]]\ncommand = 'chant'\nwhen = {when}\nthen = {{ {effect} }}{}", self.manner())
            }
            Novelty::Score => format!(
                "[scores.gain]\npoints = 2\nwhen = {}\n[scores.loss]\npoints = -1\nwhen = {}",
                self.when(true),
                self.when(true)
            ),
            Novelty::Chance if self.chance(50) => format!("[[each_turn]]\nchance = 50\n{body}"),
            Novelty::Chance => format!("[[rules]]\ncommand = 'dig'\nchance = 50\n{body}"),
            Novelty::Timing => {
                let (take, go) = (format!("take [{item}]"), format!("go {way}"));
                let command = self.pick(&[&take, &go, "go *", "drop *", "*", "look"]);
                format!("[[rules]]\ncommand = '{command}'\ntiming = '{}'\n{body}", self.pick(&["before", "after"]))
            }
            Novelty::SharedScenery => format!("[[rules]]\ncommand = 'rub [mist]'\n{body}"),
            Novelty::OpenCommand => {
                let rule = self.pick(&[
                    "command = 'rub {thing}'\nwhen.holding = '{thing}'\nthen = { remove = '{thing}', set = 'f' }",
                    "command = 'take {thing}'\ntiming = 'after'\nthen.add.n = 1",
                    "command = 'dial {number}'\nthen.assign.n = '{number}'",
                    "command = 'say {topic}'\nthen.set = 'g'",
                ]);
                format!("[[rules]]\n{rule}")
            }
            Novelty::TakesTurn => format!(
                "[[rules]]\ncommand = '{}'\ntakes_turn = true\n[[each_turn]]\n{body}",
                self.pick(&["hum", "look", "go north"])
            ),
            _ => format!("[[rules]]\ncommand = 'pray'\n{body}"),
        }
    }
}
