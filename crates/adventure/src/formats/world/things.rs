//! Reads rooms, objects, creatures and doors.

use crate::formats::world::loader::Loader;
use crate::formats::world::node::{Fields, Node};
use crate::formats::world::texts::fixed_or_kept;
use crate::formats::world::vehicles::is_vehicle;
use crate::model::ids::{MAX_OF_A_KIND, ObjectId, RoomId};
use crate::model::logic::{CLOSED, Cells, LOCKED, OPEN, Place};
use crate::model::mistake::MistakeKind;
use crate::model::number;
use crate::model::parts::{Exit, Kind, Object, Room, Variable};
use crate::model::words::{self, ALL, PRONOUNS, Word};
use itertools::{Itertools, chain};

const NAMING: [&str; 6] = ["name", "plural", "article", "description", "synonyms", "adjectives"];
const OBJECT: [&str; 13] = [
    "location",
    "portable",
    "scenery",
    "wearable",
    "container",
    "supporter",
    "capacity",
    "light",
    "open",
    "key",
    "locked",
    "lockable",
    "vehicle",
];
const CREATURE: [&str; 12] = [
    "location",
    "light",
    "route",
    "follows",
    "blocks",
    "trades",
    "walks",
    "loops",
    "talks",
    "told",
    "shown",
    "default_reply",
];
const DOOR: [&str; 4] = ["open", "key", "locked", "lockable"];
const MAX_NAME_WORDS: usize = 12;

pub(super) type Thing<'a> = (ObjectId, Fields<'a>);

/// Whether the words can stand as a name in a command, without being taken for a part of its grammar.
fn is_sayable(words: &[Word]) -> bool {
    let special = matches!(words, [word] if chain(PRONOUNS, ALL).any(|special| special == word));
    (1..=MAX_NAME_WORDS).contains(&words.len())
        && !special
        && !words.iter().any(|word| word == "then" || word == "and" && words.last() == Some(word))
}

impl<'a> Loader<'a> {
    /// Gives each thing its id, its cells, and all that refers to nothing else.
    pub(super) fn declare_things(
        &mut self,
        objects: &[Node<'a>],
        creatures: &[Node<'a>],
        doors: &[Node<'a>],
    ) -> Vec<Thing<'a>> {
        let groups =
            [(objects, Kind::Plain, &OBJECT[..]), (creatures, Kind::Creature, &CREATURE), (doors, Kind::Door, &DOOR)];
        let mut things = Vec::new();
        for (nodes, kind, own) in groups {
            for node in nodes {
                let fields = node.fields(&[&NAMING, own].concat());
                let id = self.model.objects.push(object(&fields, kind));
                self.note_names(&fields);
                if kind == Kind::Door && self.items.contains_key(node.key) {
                    node.name().warn(node.key, "is also an object, which is what it means in a command");
                }
                let names = if kind == Kind::Door { &mut self.doors } else { &mut self.items };
                if names.insert(node.key, id).is_some() {
                    node.name().fault(MistakeKind::Duplicate(node.key.into()));
                }
                self.variable(String::new(), 0, Place::Nowhere.value());
                things.push((id, fields));
            }
        }
        self.model.item_count = objects.len() + creatures.len();
        things.iter().for_each(|(id, fields)| self.declare_lid(*id, fields));
        things.iter().for_each(|(id, fields)| self.declare_vehicle(*id, fields));
        self.spell_things(&things);
        self.label_namesakes(&things);
        things
    }

    /// Records the stops in a thing's names, and warns of a synonym that could never be typed.
    fn note_names(&mut self, fields: &Fields<'a>) {
        for name in chain([fields.table.name()], fields.get("name")).filter_map(Node::as_text) {
            self.model.own_stops.note_name(name);
        }
        for node in chain(fields.list("synonyms"), fields.list("adjectives")) {
            let Some(alias) = node.as_text() else { continue };
            self.model.own_stops.note_name(alias);
            if words::split(alias).iter().all(|word| word == "then") {
                node.warn(alias, "has no word that a player can type");
            }
        }
    }

    fn declare_lid(&mut self, id: ObjectId, fields: &Fields<'a>) {
        let (node, kind) = (fields.table, self.model.objects[id].kind);
        let is_locked = fields.boolean("locked").unwrap_or(fields.get("key").is_some() && !fields.is("open"));
        let initial = match fields.boolean("open") {
            _ if is_locked => LOCKED,
            Some(false) => CLOSED,
            _ => OPEN,
        };
        if initial == LOCKED && fields.is("open") {
            fields.ignore("open", "has no effect, as what is locked is closed");
        }
        let lid_field = ["open", "key", "locked"].into_iter().find_map(|key| fields.get(key));
        self.model.objects[id].lid = match (kind, lid_field) {
            (Kind::Door, _) => {
                self.model.variables[id.cell()] = Variable { key: format!("door {}", node.key), max: LOCKED, min: 0 };
                self.model.initial.set(id.cell(), initial);
                Some(id.cell())
            }
            (Kind::Container, Some(_)) => Some(self.variable(format!("lid {}", node.key), LOCKED, initial)),
            (_, Some(field)) => {
                field.name().conflict(field.key, "needs `container = true`");
                None
            }
            _ => None,
        };
        if fields.is("lockable") && fields.get("key").is_none() {
            node.name().conflict(node.key, "is lockable, but has no `key`");
        }
    }

    /// A thing is spelt by its name, or by its id if another has the same name.
    fn spell_things(&mut self, things: &[Thing<'a>]) {
        if self.model.two_words.is_some() {
            // Its commands never name a thing, so a name may be any text.
            for (id, fields) in things {
                self.model.objects[*id].spelling = vec![fields.table.key.into()];
            }
            return;
        }
        let uses = self.model.objects.iter().map(|object| object.spelling.clone()).counts();
        for (id, fields) in things {
            let (object, node) = (&mut self.model.objects[*id], fields.get("name").unwrap_or(fields.table.name()));
            if !is_sayable(&object.spelling) {
                node.fault(MistakeKind::Reserved(object.name.clone()));
            }
            let by_id = words::split(&object.id);
            if uses[&object.spelling] > 1 && is_sayable(&by_id) {
                object.spelling = by_id;
            }
            if self.wordings.nouns.insert(object.spelling.clone(), *id).is_some() {
                node.fault(MistakeKind::Duplicate(object.name.clone()));
            }
        }
    }

    /// Things of one name are told apart by an adjective that they do not all have. Without one, they are identical.
    fn label_namesakes(&mut self, things: &[Thing<'a>]) {
        let adjectives = |fields: &Fields<'a>| {
            fields.list("adjectives").into_iter().filter_map(Node::as_text).map(String::from).unique().collect_vec()
        };
        let by_name = things.iter().into_group_map_by(|(id, _)| self.model.objects[*id].label.clone());
        for namesakes in by_name.into_values() {
            let uses = namesakes.iter().flat_map(|(_, fields)| adjectives(fields)).counts();
            for (id, fields) in namesakes.iter().copied() {
                let rarest = adjectives(fields).into_iter().min_by_key(|adjective| uses[adjective]);
                if let Some(epithet) = rarest.filter(|adjective| uses[adjective] < namesakes.len()) {
                    let object = &mut self.model.objects[*id];
                    object.label = words::split(&format!("{epithet} {}", object.name));
                    object.epithet = Some(epithet);
                }
            }
        }
    }

    /// Reads what refers to other things: keys, light, descriptions and locations.
    pub(super) fn define_things(&mut self, things: &[Thing<'a>], file: &Fields<'a>) {
        for (id, fields) in things {
            self.model.objects[*id].key = fields.get("key").and_then(|key| self.portable(key));
            self.model.objects[*id].light = self.lighting(fields.get("light"));
            if let Some(node) = fields.get("description") {
                let text = self.text(Some(node));
                self.model.objects[*id].description = Some(fixed_or_kept(text, *id, &mut self.model.texts.objects));
            }
            if let Some(node) = fields.get("location") {
                self.locate(*id, node);
            }
        }
        for (id, fields) in things {
            self.check_room_for(Place::Within(*id), fields, "capacity");
        }
        self.check_room_for(Place::Held, file, "carry_limit");
    }

    fn locate(&mut self, id: ObjectId, node: Node<'a>) {
        let places = node.list();
        let &[only] = places.as_slice() else { return self.share(id, node) };
        match self.place(only, id) {
            Some(Place::Within(holder)) if self.model.initial.encloses(id, holder) => {
                node.conflict(&self.model.objects[id].id, "would be inside itself");
            }
            Some(place) => self.model.initial.put(id, place),
            None => {}
        }
    }

    /// Puts scenery in several rooms at once.
    fn share(&mut self, id: ObjectId, node: Node<'a>) {
        let object = &self.model.objects[id];
        if node.list().is_empty() {
            node.fault(MistakeKind::Expected("a place, or a list of rooms".into()));
        } else if object.portable || object.kind != Kind::Plain || self.vehicles.contains_key(object.id.as_str()) {
            node.conflict(
                &object.id,
                "is in several rooms, so it must be fixed, and be no holder, creature or vehicle",
            );
        }
        let rooms = node.list().into_iter().filter_map(|room| self.room(room)).unique().collect_vec();
        if let Some(&first) = rooms.first() {
            self.model.initial.put(id, Place::Room(first));
            // All of them, for a rule may put it back in any one.
            self.model.objects[id].also_in = rooms;
        }
    }

    /// Holds what starts in a place to the limit in a field.
    fn check_room_for(&self, place: Place, fields: &Fields<'a>, key: &str) {
        if let Some((node, limit)) = fields.get(key).zip(fields.count(key))
            && self.model.count_at(&self.model.initial, place) > limit
        {
            node.conflict(key, "is less than the number of objects that start there");
        }
    }

    pub(super) fn define_room(&mut self, id: RoomId, node: Node<'a>) -> Room {
        let fields = node.fields(&["name", "description", "glimpse", "dark", "exits"]);
        let name = fields.text("name").unwrap_or_else(|| node.key.replace('_', " "));
        self.model.own_stops.note(&name);
        let mut exits: Vec<Exit> = Vec::new();
        for node in fields.entries("exits") {
            let Some(exit) = self.exit(node) else { continue };
            if exits.iter().any(|other| other.direction == exit.direction) {
                node.name().fault(MistakeKind::Duplicate(node.key.into()));
            }
            exits.push(exit);
        }
        let description = self.text(fields.get("description"));
        let glimpse = fields.get("glimpse").map_or_else(|| name.clone().into(), |glimpse| self.text(Some(glimpse)));
        Room {
            id: node.key.into(),
            glimpse: fixed_or_kept(glimpse, id, &mut self.model.texts.glimpses),
            name,
            description: fixed_or_kept(description, id, &mut self.model.texts.rooms),
            dark: self.lighting(fields.get("dark")),
            exits,
        }
    }

    fn exit(&mut self, node: Node<'a>) -> Option<Exit> {
        let words = words::split(node.key);
        if !is_sayable(&words) || self.model.directions.len() > MAX_OF_A_KIND {
            node.name().fault(MistakeKind::Reserved(node.key.into()));
            return None;
        }
        self.model.own_stops.note(node.key);
        let name = words::direction(&words);
        let direction =
            self.model.directions.find(|known| *known == name).unwrap_or_else(|| self.model.directions.push(name));
        if !node.is_table() {
            return Some(Exit {
                direction,
                to: self.room(node)?,
                door: None,
                when: Default::default(),
                otherwise: None,
                hidden: None,
            });
        }
        let fields = node.fields(&["to", "door", "when", "otherwise", "hidden"]);
        if fields.get("when").is_none() {
            fields.ignore("otherwise", "is never shown, as there is no `when` to fail");
        }
        Some(Exit {
            direction,
            door: fields.get("door").and_then(|door| door.look_up("door", &self.doors)),
            when: self.condition(fields.get("when")),
            otherwise: self.fixed_text(&fields, "otherwise"),
            hidden: fields.get("hidden").and_then(|hidden| self.switch(hidden)),
            to: self.room(fields.required("to")?)?,
        })
    }
}

fn object(fields: &Fields<'_>, kind: Kind) -> Object {
    let (node, id) = (fields.table.name(), fields.table.key);
    let written = fields.text("name").unwrap_or_else(|| id.replace('_', " "));
    // A name may bring its own article.
    let (own_article, name) = match written.split_once(' ') {
        Some((first @ ("a" | "an" | "the" | "some" | "An" | "The" | "Some"), rest)) => {
            (Some(first.to_lowercase()), rest)
        }
        _ => (None, written.as_str()),
    };
    let vowel = name.to_lowercase().starts_with(['a', 'e', 'i', 'o', 'u']);
    let aliases = chain(fields.list("synonyms"), fields.list("adjectives")).filter_map(Node::text);
    let portable =
        fields.boolean("portable").unwrap_or(kind == Kind::Plain && !fields.is("scenery") && !is_vehicle(fields));
    let kind = match (fields.is("container"), fields.is("supporter")) {
        (false, false) => kind,
        (true, _) => Kind::Container,
        (false, true) => Kind::Supporter,
    };
    let conflicts = [
        (kind == Kind::Container && fields.is("supporter"), "cannot be both a container and a supporter"),
        (portable && fields.is("scenery"), "cannot be both scenery and portable"),
        (portable && is_vehicle(fields), "cannot be both a vehicle and portable"),
        (!portable && fields.is("wearable"), "is wearable, so it must be portable"),
        (kind == Kind::Plain && fields.get("capacity").is_some(), "has a capacity, but is no container or supporter"),
    ];
    conflicts.into_iter().filter(|(found, _)| *found).for_each(|(_, reason)| node.conflict(id, reason));
    let article = fields.text("article").or(own_article).unwrap_or_else(|| if vowel { "an" } else { "a" }.into());
    // What there is `some` of is a mass, or is plural already.
    let regular = || if article == "some" { format!("lots of {name}") } else { number::plural(name) };
    let plural = fields.text("plural").unwrap_or_else(regular);
    Object {
        id: id.into(),
        name: name.into(),
        article,
        description: None,
        spelling: words::split(name),
        label: words::split(name),
        epithet: None,
        plural,
        vocabulary: chain([name, id], aliases).flat_map(words::split).unique().collect(),
        kind,
        portable,
        scenery: fields.is("scenery"),
        wearable: fields.is("wearable"),
        capacity: fields.count("capacity"),
        light: None,
        lid: None,
        key: None,
        lockable: fields.is("lockable"),
        closable: kind == Kind::Container || kind == Kind::Door && fields.get("open").is_some(),
        also_in: Vec::new(),
    }
}
