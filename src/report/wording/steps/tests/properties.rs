use adjutant_rules::{
    model::{
        intent::{FlatIntent, FlatStep, Verb},
        map::Compass,
    },
    orders::check::Check,
};
use proptest::{option::weighted, prelude::*, sample::select, test_runner::RngSeed};
use strum::IntoEnumIterator;

use super::*;

fn step() -> impl Strategy<Value = FlatStep> {
    let compass = |share| weighted(share, select(Compass::iter().collect::<Vec<_>>()));
    let place =
        |share| weighted(share, select(map().names().map(|(name, _)| name.to_owned()).collect::<Vec<_>>()));
    let hex = weighted(0.1, (0..80, 0..60).prop_map(|(column, row)| Hex(column, row)));
    let enemy = weighted(0.5, select(view().foes.iter().map(|foe| foe.hex).collect::<Vec<_>>()));
    let force = select(vec!["crittenden", "cruft", "cox", "wood", "smith-2", "thomas"]);
    let at = weighted(0.3, (select(vec!["1862-12-30", "1862-12-31", "1863-01-01"]), 0..24, 0..60));
    let goal = (place(0.5), compass(0.4), weighted(0.3, 0..3000_u32), hex, enemy);
    let manner = (place(0.2), compass(0.2), compass(0.2), compass(0.2), any::<bool>());
    (select(Verb::iter().collect::<Vec<_>>()), goal, manner, force, at, any::<bool>()).prop_map(
        |(
            verb,
            (place, direction, yards, hex, enemy),
            (by, road, facing, line, at_all_costs),
            force,
            at,
            more,
        )| {
            let at = at.map(|(day, hour, minute)| format!("{day}T{hour:02}:{minute:02}").parse().unwrap());
            let keep_with = (more && matches!(verb, Verb::Move | Verb::Attack)).then(|| force.into());
            let plain = FlatStep {
                at,
                at_all_costs,
                keep_with,
                entrench: more && verb == Verb::Hold,
                ..FlatStep::to(verb)
            };
            match verb {
                Verb::Support | Verb::Attach => FlatStep { force: Some(force.into()), ..plain },
                Verb::Detach | Verb::Rejoin => plain,
                Verb::Attack if enemy.is_some() => FlatStep { enemy, by, road, facing, line, ..plain },
                _ => FlatStep { place, direction, yards, hex, by, road, facing, line, ..plain },
            }
        },
    )
}

fn jumble() -> impl Strategy<Value = String> {
    let words: Vec<&str> = include_str!("orders.txt").split(' ').collect();
    let word = prop_oneof![8 => select(words).prop_map(str::to_owned), 1 => "[0-9½:.,/]{1,12}", 1 => any::<String>()];
    prop::collection::vec(word, 0..14).prop_map(|words| words.join(" "))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(1862), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_no_intent_or_one_that_may_be_sent(start in select(vec!["", "Move ", "Attack at ", "Hold "]), prose in jumble(), in_person: bool) {
        if let Some(intent) = read("palmer", in_person, &format!("{start}{prose}")).intent {
            let view = view();
            let check = Check { view: &view, to: view.addressee(&"palmer".into()).unwrap(), in_person, map: &map() };
            prop_assert_eq!(check.intent(&intent.flat()), Ok(intent));
        }
    }

    #[test]
    fn a_read_back_reads_as_the_same_intent(
        steps in prop::collection::vec(step(), 1..6),
        leave in prop::sample::subsequence(vec!["cruft", "hazen", "cox"], 0..3),
        no_skirmishers: bool,
        has_landmarks in prop::bool::weighted(0.9),
    ) {
        let (view, map) = (view(), if has_landmarks { map() } else { Map::blank(80, 60) });
        let to = view.addressee(&"palmer".into()).unwrap();
        let check = Check { view: &view, to, in_person: true, map: &map };
        let passes = |step: &FlatStep| check.intent(&FlatIntent { steps: vec![step.clone()], ..FlatIntent::default() }).is_ok();
        let steps: Vec<FlatStep> = steps.into_iter().filter(passes).collect();
        prop_assume!(!steps.is_empty());
        let intent = check.intent(&FlatIntent { steps, no_skirmishers, leave: leave.into_iter().map(Into::into).collect() }).unwrap();
        let words = in_words(&intent, &view, &map);
        prop_assert_eq!(Reader::new(&view, to, true, &map).read(&words), Proposal { intent: Some(intent), doubts: Vec::new() }, "{}", words);
    }
}
