//! The server is killed again and again while two games are played as fast as their mail allows:
//! one closed and published by hand, and one on the built-in battlefield by its schedule.

mod checks;
mod people;

use std::{
    collections::BTreeMap,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    sync::atomic::{AtomicUsize, Ordering::SeqCst},
    thread,
    time::{Duration, Instant},
};

use people::{Caller, Player};

use super::relay::Relay;
use crate::harness::*;

const GENERALS: [&str; 3] = ["palmer", "wood", "negley"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    Writing,
    Closing,
    PublishingByHand,
    PublishingBySchedule,
    Mailing,
}

const PHASES: [Phase; 5] =
    [Phase::Writing, Phase::Closing, Phase::PublishingByHand, Phase::PublishingBySchedule, Phase::Mailing];

/// How many clients are waiting on each phase.
#[derive(Default)]
struct Underway([AtomicUsize; 5]);

impl Underway {
    fn during<T>(&self, phase: Phase, work: impl FnOnce() -> T) -> T {
        self.0[phase as usize].fetch_add(1, SeqCst);
        let result = work();
        self.0[phase as usize].fetch_sub(1, SeqCst);
        result
    }

    fn has(&self, phase: Phase, relay: &Relay) -> bool {
        let count = if phase == Phase::Mailing { &relay.callers } else { &self.0[phase as usize] };
        count.load(SeqCst) > 0
    }
}

fn battle(fields: Value) -> Value {
    let command = |(place, general): (usize, &str)| {
        [
            json!({"id": general, "level": "division", "hex": [2, 2 + 2 * place], "player": address(general)}),
            json!({"id": format!("{general}-brigade"), "level": "brigade", "commander": general,
                   "hex": [4, 2 + 2 * place], "arm": "infantry", "strength": 400}),
        ]
    };
    let mut forces: Vec<Value> = GENERALS.into_iter().enumerate().flat_map(command).collect();
    forces.push(json!({"id": "polk", "side": "rebel", "level": "corps", "hex": [8, 8]}));
    with(with(scenario(forces.into()), json!({"map": {"width": 9, "height": 9}})), fields)
}

/// Each kill waits for its phase to begin, and then for a random time of up to 65 ms, more often a short one.
fn aim(seed: u64, kill: u32) -> (Phase, Duration) {
    let random = BuildHasherDefault::<DefaultHasher>::default().hash_one((seed, kill));
    (PHASES[kill as usize % PHASES.len()], Duration::from_micros((random >> 8) % (512 << (random % 8))))
}

fn survive(kills: u32, seed: u64) {
    let (relay, installation) = Relay::start();
    let mut server = installation.set("ADJUTANT_REQUESTS_PER_MINUTE", "0").serve(&[]);
    let by_hand = server.game(&battle(json!({"name": "By hand"})));
    let scheduled = server.game(&battle(json!({
        "name": "Scheduled", "battlefield": "built_in", "schedule": {"close_early": true, "then": "publish"},
    })));
    let token = |name| server.run(&["token", &address(name)]).ok().trim().to_owned();
    let (moderator, tokens) = (token("moderator"), GENERALS.map(token));
    let mut players = Vec::new();
    for (game, name) in [(&by_hand, "By hand"), (&scheduled, "Scheduled")] {
        players.extend(
            GENERALS.iter().zip(&tokens).map(|(general, token)| Player::new(game, name, general, token)),
        );
    }

    let mut fell_in: BTreeMap<Phase, u32> = BTreeMap::new();
    for kill in 0..kills {
        let ((phase, delay), underway) = (aim(seed, kill), &Underway::default());
        let (url, relay) = (&server.url.clone(), &*relay);
        let installation = thread::scope(|scope| {
            for player in &mut players {
                scope.spawn(move || player.play(url, relay, underway));
            }
            scope.spawn(|| people::moderate(&Caller::new(url, &by_hand.id, &moderator), underway));
            scope.spawn(|| people::watch(&Caller::new(url, &scheduled.id, &moderator), underway));
            let began = Instant::now();
            while !underway.has(phase, relay) && began.elapsed() < Duration::from_secs(20) {
                thread::sleep(Duration::from_micros(100));
            }
            thread::sleep(delay);
            for phase in PHASES.into_iter().filter(|&phase| underway.has(phase, relay)) {
                *fell_in.entry(phase).or_default() += 1;
            }
            server.kill()
        });
        checks::no_turn_is_half_published(&installation);
        server = installation.serve(&[]);
        let moderator = Api::new(&server.url, &moderator);
        players.iter_mut().for_each(|player| player.check_orders(&moderator));
    }

    let moderator = Api::new(&server.url, &moderator);
    let turns = [by_hand, scheduled]
        .map(|game| checks::all_is_reported_once(&Game::find(&moderator, &game.id), &relay));
    let accepted: u32 = players.iter().map(|player| player.accepted).sum();
    assert!(accepted > 0 && turns.iter().all(|&turn| turn > 1));
    println!("{kills} kills fell in {fell_in:?}");
    println!("{accepted} writes were accepted, and the games reached turns {turns:?}");
    println!("{} of {} mails were repeats", checks::repeats(&relay), relay.all_mail().len());
}

#[test]
fn nothing_is_lost_or_done_twice_over_a_kill_in_each_phase() {
    survive(5, 1862);
}

mod long {
    #[test]
    #[ignore = "takes minutes"]
    fn nothing_is_lost_or_done_twice_over_200_kills() {
        super::survive(200, 1863);
    }
}
