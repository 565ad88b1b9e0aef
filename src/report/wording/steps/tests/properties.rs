use adjutant_rules::{
    model::{
        forces::{Arm, Level},
        ids::ForceId,
        intent::{
            Beside, Care, Condition, Deed, Flank, FlatIntent, FlatStep, Hand, LastOrder, Shape, Verb, Who,
            Wing,
        },
        map::Compass,
    },
    orders::check::Check,
};
use proptest::{
    prelude::*,
    sample::select,
    test_runner::{RngSeed, TestRng},
};
use strum::IntoEnumIterator;

use super::*;

/// Draws the particulars of steps, each seldom enough that many steps make sense.
struct Lot(TestRng);

impl Lot {
    fn is(&mut self, percent: u32) -> bool {
        self.0.next_u32() % 100 < percent
    }

    fn one<T>(&mut self, all: impl IntoIterator<Item = T>) -> T {
        let mut all: Vec<T> = all.into_iter().collect();
        all.swap_remove(self.0.next_u32() as usize % all.len())
    }

    fn maybe<T>(&mut self, percent: u32, draw: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.is(percent).then(|| draw(self))
    }

    fn place(&mut self) -> String {
        self.one(map().names().map(|(name, _)| name.to_owned()))
    }

    fn force(&mut self) -> ForceId {
        self.one(["crittenden", "cruft", "cox", "wood", "smith-2", "thomas"]).into()
    }

    fn compass(&mut self) -> Compass {
        self.one(Compass::iter())
    }

    fn time(&mut self) -> adjutant_rules::model::clock::GameTime {
        let day = self.one(["1862-12-30", "1862-12-31", "1863-01-01"]);
        format!("{day}T{:02}:{:02}", self.one(0..24), self.one(0..60)).parse().unwrap()
    }

    fn condition(&mut self) -> Condition {
        use Condition::*;
        let (place, force) = (self.place(), self.force());
        let all = [
            Time { at: self.time() },
            Minutes { minutes: self.one([1, 20, 60, 90, 180]) },
            Reached { place: place.clone() },
            Carried { place: place.clone() },
            Friend { force: force.clone(), does: self.one(Deed::iter()) },
            FriendReaches { force, place: place.clone() },
            EnemyReaches { place },
        ];
        self.one(all.into_iter().chain([
            Daylight,
            Dark,
            EnemyAppears,
            EnemyAttacks,
            EnemyRetires,
            EnemyTooStrong,
            Pressed,
            Ordered,
        ]))
    }

    fn step(&mut self) -> FlatStep {
        let (verb, wing) = (self.one(Verb::iter()), self.one(Wing::iter()));
        let parts = [
            vec!["cruft".into()],
            vec!["cox".into(), "hazen".into()],
            vec!["hazen".into(), "cruft".into(), "cox".into()],
        ];
        let whos = parts
            .map(Who::Parts)
            .into_iter()
            .chain([Who::Guns, Who::SoMany { count: 2, level: Level::Brigade }]);
        let mut step = FlatStep {
            who: self.maybe(25, |lot| lot.one(whos)),
            at: self.maybe(15, Self::time),
            when: self.maybe(30, Self::condition),
            until: self.maybe(25, Self::condition),
            at_all_costs: self.is(15),
            care: self.maybe(15, |lot| lot.one([Care::AvoidAFight, Care::FeelForward])),
            quick: self.is(10),
            hidden: self.is(10),
            entrench: verb == Verb::Hold && self.is(30),
            refuse: self.maybe(10, |lot| lot.one(Wing::iter())),
            keep_with: self.maybe(10, Self::force),
            not_beyond: self.maybe(10, Self::place),
            ..FlatStep::to(verb)
        };
        (step.standing, step.meanwhile) =
            (step.when.is_some() && self.is(50), step.who.is_some() && self.is(30));
        if matches!(verb, Verb::Support | Verb::Attach | Verb::Follow | Verb::Relieve) {
            step.force = Some(self.force());
        }
        if step.force.is_some() || matches!(verb, Verb::Detach | Verb::Rejoin) {
            return step;
        }
        match self.one(0..11) {
            0 => step.beside = Some(Beside { force: self.force(), side: self.one(Hand::iter()) }),
            1 => {
                (step.hand, step.yards) =
                    (Some(self.one(Hand::iter())), self.maybe(50, |lot| lot.one(0..3000)))
            }
            2 => (step.place, step.to) = (Some(self.place()), Some(self.place())),
            3 => {
                (step.place, step.crossing) =
                    (Some("Nashville Pike".into()), Some(self.one(["Wilkinson Pike", "Stones River"]).into()))
            }
            4 => (step.place, step.across) = (Some("Stones River".into()), true),
            5 => step.enemy = Some(self.one(view().foes).hex),
            6 => step.hex = Some(Hex(self.one(0..80), self.one(0..60))),
            _ => {
                (step.place, step.direction, step.yards) = (
                    self.maybe(60, Self::place),
                    self.maybe(30, Self::compass),
                    self.maybe(20, |lot| lot.one(0..3000)),
                )
            }
        }
        let is_aimed = verb.is_aimed_at_the_enemy();
        FlatStep {
            flank: self
                .maybe(if is_aimed || verb == Verb::Move { 25 } else { 0 }, |lot| lot.one(Flank::iter())),
            arm: self.maybe(if is_aimed { 20 } else { 0 }, |lot| {
                lot.one([Arm::Infantry, Arm::Cavalry, Arm::Artillery, Arm::Wagons])
            }),
            shape: self.maybe(if matches!(verb, Verb::Hold | Verb::Screen) { 50 } else { 0 }, |lot| {
                lot.one([Shape::Along, Shape::Rest(wing), Shape::Pivot(wing), Shape::Extend(wing)])
            }),
            by: self.maybe(15, Self::place),
            road: self.maybe(10, Self::compass),
            from: self.maybe(5, Self::compass),
            facing: self.maybe(15, Self::compass),
            line: self.maybe(10, Self::compass),
            ..step
        }
    }
}

fn step() -> impl Strategy<Value = FlatStep> {
    Just(()).prop_perturb(|(), dice| Lot(dice).step())
}

fn jumble() -> impl Strategy<Value = String> {
    let words: Vec<&str> = include_str!("orders.txt").split(' ').collect();
    let word = prop_oneof![12 => select(words).prop_map(str::to_owned), 1 => "[0-9½:.,/]{1,12}", 1 => any::<String>()];
    prop::collection::vec(word, 0..24).prop_map(|words| words.join(" "))
}

fn plain_order() -> impl Strategy<Value = String> {
    let lines = include_str!("orders.txt").lines().chain(include_str!("loose.txt").lines());
    let read = lines
        .filter_map(|line| line.split_once(" => "))
        .filter(|(order, steps)| !order.starts_with('@') && !steps.ends_with('?'));
    select(
        read.map(|(order, _)| format!("{}.", order.replace("\\n", "\n").trim_end_matches('.')))
            .collect::<Vec<_>>(),
    )
}

const NEWS: [&str; 9] = [
    "The enemy is moving in force on Wayne's Hill.",
    "Thomas has been ordered to attack the Cowan House at noon.",
    "I hear that the rebels will cross the river and attack McFadden's Ford.",
    "Prisoners say that Bragg is falling back to Murfreesboro.",
    "Our right was driven from the Cedars an hour ago, but has rallied.",
    "I shall move to the Round Forest at seven.",
    "Wood will be advancing on the left.",
    "The roads are bad, and ammunition is short.",
    "What do you see to the south?",
];
const COURTESIES: [&str; 6] = [
    "General:",
    "Dear Sir, good morning.",
    "Well done, and thank you!",
    "With my compliments.",
    "I am, sir, very respectfully, your obedient servant, Gen. Crittenden.",
    "Good luck.",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(1862), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_no_intent_or_one_that_may_be_sent_and_read_back(start in select(vec!["", "Move ", "Attack at ", "Hold ", "If "]), prose in jumble(), in_person: bool) {
        let Proposal { intent, sources, .. } = read("palmer", in_person, &format!("{start}{prose}"));
        if let Some(intent) = intent {
            let view = view();
            let check = Check { view: &view, to: view.addressee(&"palmer".into()).unwrap(), in_person, map: &map() };
            prop_assert_eq!((&check.intent(&intent.flat()), sources.len()), (&Ok(intent.clone()), intent.steps().len()));
            let words = in_words(&intent, &view, &map());
            prop_assert_eq!(read("palmer", in_person, &words).intent, Some(intent), "{}", words);
        }
    }

    #[test]
    fn a_read_back_reads_as_the_same_intent(
        steps in prop::collection::vec(step(), 3..10),
        leave in prop::sample::subsequence(vec!["cruft", "hazen", "cox"], 0..3),
        no_skirmishers: bool,
        last_order in prop::option::weighted(0.2, select(vec![LastOrder::CarryOn, LastOrder::GoAhead])),
        has_landmarks in prop::bool::weighted(0.9),
    ) {
        let (view, map) = (view(), if has_landmarks { map() } else { Map::blank(80, 60) });
        let to = view.addressee(&"palmer".into()).unwrap();
        let check = Check { view: &view, to, in_person: true, map: &map };
        let passes = |step: &FlatStep| check.intent(&FlatIntent { steps: vec![step.clone()], ..FlatIntent::default() }).is_ok();
        let steps: Vec<FlatStep> = steps.into_iter().filter(passes).collect();
        prop_assume!(!steps.is_empty());
        let intent = check.intent(&FlatIntent { steps, no_skirmishers, last_order, leave: leave.into_iter().map(Into::into).collect() }).unwrap();
        let words = in_words(&intent, &view, &map);
        let Proposal { intent: again, doubts, news, .. } = Reader::new(&view, to, true, &map).read(&words);
        let again_in_words = again.as_ref().map(|again| in_words(again, &view, &map));
        prop_assert!(again == Some(intent) && doubts.is_empty() && news.is_empty(), "\n{}\n{:?}\n{:?} {:?}", words, again_in_words, doubts, news);
    }

    #[test]
    fn news_and_courtesies_change_no_step(order in plain_order(), news in prop::collection::vec(select(&NEWS[..]), 2), courtesies in prop::collection::vec(select(&COURTESIES[..]), 2)) {
        let plain = read("palmer", false, &order);
        let polite = read("palmer", false, &format!("{}\n{order} {}", courtesies[0], courtesies[1]));
        prop_assert_eq!((&polite.intent, &polite.doubts, &polite.news), (&plain.intent, &plain.doubts, &plain.news));
        let chatty = read("palmer", false, &format!("{} {}\n\n{order} {} {}", courtesies[0], news[0], news[1], courtesies[1]));
        prop_assert_eq!((chatty.intent, chatty.doubts), (plain.intent, plain.doubts));
    }
}
