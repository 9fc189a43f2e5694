//! Benchmarks of `adventure`.

use adventure::build::{Condition, Door, Ending, Exit, Object, Room, WorldBuilder};
use adventure::{Game, World};
use criterion::{Criterion, Throughput, criterion_main};
use search_support::random::Rng;
use search_support::test_data;

const SPAMVENTURE: &str = include_str!("../examples/data/spamventure/world.toml");
const WALK: u64 = 10_000;

/// A tree of rooms, half of them behind doors whose keys lie a little earlier. Every door must be opened, with two hands.
fn vault(size: usize) -> World {
    let mut rng = Rng::new(8);
    let mut draft = WorldBuilder::new("Vault", "r0").carry_limit(2);
    let mut goal = Condition::new().at("r0");
    let mut rooms = vec![Room::new(); size];
    for room in 1..size {
        let [parent, hiding_place] = [(); 2].map(|()| room - 1 - rng.index(room.min(3)));
        let [mut onward, mut back] = [room, parent].map(|to| Exit::to(&format!("r{to}")));
        if room % 2 == 1 {
            let (door, key) = (format!("door{room}"), format!("key{room}"));
            draft = draft
                .door(&door, Door::new().key(&key))
                .object(&key, Object::new().location(&format!("r{hiding_place}")));
            (onward, back, goal) = (onward.door(&door), back.door(&door), goal.unlocked(&door));
        }
        rooms[parent] = rooms[parent].clone().exit(&format!("way{room}"), onward);
        rooms[room] = Room::new().exit("back", back);
    }
    let draft = (0..).zip(rooms).fold(draft, |draft, (index, room)| draft.room(&format!("r{index}"), room));
    draft.ending(Ending::win(goal)).build().unwrap()
}

fn play(criterion: &mut Criterion, name: &str, world: &World) {
    let line = world.walkthrough().found().unwrap();
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(line.moves().len() as u64));
    group.bench_function("moves", |b| {
        b.iter(|| {
            let mut state = world.start();
            line.moves().iter().map(|&action| state.play(action).unwrap().len()).sum::<usize>()
        })
    });
    group.bench_function("text in and out", |b| {
        b.iter(|| {
            let mut game = Game::new(world);
            line.commands().iter().map(|command| game.reply(command).len()).sum::<usize>()
        })
    });
    group.throughput(Throughput::Elements(WALK));
    group.bench_function("list moves and play one", |b| {
        b.iter(|| {
            let (mut state, mut rng) = (world.start(), Rng::new(1));
            for _ in 0..WALK {
                match rng.choose(&state.moves()) {
                    Some(&action) => _ = state.play(action),
                    None => state = world.start(),
                }
            }
            state
        })
    });
}

fn benches() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    criterion.bench_function("load/spamventure", |b| b.iter(|| SPAMVENTURE.parse::<World>()));
    let mut worlds = vec![("spamventure", SPAMVENTURE.parse().unwrap()), ("generated-25", vault(25))];
    if test_data::is_available() {
        let read = |name| (name, test_data::read(&format!("corpus/worlds/{name}.toml")).parse().unwrap());
        worlds.extend(["vault-15", "vault-30", "vault-100"].map(read));
    }
    if test_data::is_available() {
        let island: World = test_data::read("corpus/worlds/island-full.toml").parse().unwrap();
        criterion.bench_function("check/island-full", |b| b.iter(|| island.check()));
        criterion.bench_function("hint/island-full", |b| b.iter(|| Game::new(&island).hint()));
    }
    for (name, world) in &worlds {
        criterion.bench_function(&format!("check/{name}"), |b| b.iter(|| world.check()));
        play(&mut criterion, &format!("play/{name}"), world);
    }
}

criterion_main!(benches);
