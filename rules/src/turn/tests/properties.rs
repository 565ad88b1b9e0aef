use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

const FORCES: [&str; 7] = [
    "*a army 10,10",
    "b corps 10,14 a",
    "*c division 40,14 b",
    "d brigade 41,14 c",
    "e brigade 90,14 c",
    "*!x army 150,80",
    "!y corps 150,85 x",
];

fn with_traffic(pairs: &[(usize, usize)]) -> Game {
    let mut game = game(&FORCES);
    game.fixed_dice = false;
    for &(from, to) in pairs {
        // Some are refused, as to himself or for want of couriers, and those simply do not go.
        let _ = game.try_write(
            &"abcde"[from..=from],
            &"abcde"[to..=to],
            json!({"kind": if from < to { "order" } else { "message" }}),
        );
    }
    game
}

fn dice(outcome: &Outcome) -> BTreeMap<&String, Vec<u8>> {
    outcome.log.iter().flat_map(|event| &event.roll).map(|roll| (&roll.key, roll.dice.to_vec())).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1862), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_two_rolls_share_a_key(pairs in prop::collection::vec((0..5_usize, 0..5_usize), 1..14)) {
        let outcome = with_traffic(&pairs).draft();
        let unreviewed = with_traffic(&pairs).draft_by(crate::turn::play_unreviewed);
        prop_assert_eq!((&unreviewed.next, &unreviewed.log), (&outcome.next, &outcome.log));
        prop_assert_eq!(dice(&outcome).len(), outcome.log.iter().filter(|event| event.roll.is_some()).count());
    }

    #[test]
    fn neither_other_text_nor_the_enemys_orders_nor_review_shift_a_roll(pairs in prop::collection::vec((0..5_usize, 0..5_usize), 1..14)) {
        let quiet = with_traffic(&pairs);
        let mut busy = quiet.clone();
        busy.order("x", "y");
        busy.written.rotate_right(1);
        for dispatch in &mut busy.written {
            (dispatch.id, dispatch.text) = (format!("other-{}", dispatch.id).into(), "Stand fast.".to_owned());
        }
        busy.change("d", json!({"hex": [100, 50], "routed": true}));
        let rolls = |outcome: Outcome| -> Vec<_> {
            let rolls = outcome.log.into_iter().filter_map(|event| event.roll);
            rolls.filter(|roll| !roll.key.contains("/x/y/")).collect()
        };
        prop_assert_eq!(rolls(busy.draft()), rolls(quiet.draft()));
    }

    #[test]
    fn every_courier_is_home_in_the_end(pairs in prop::collection::vec((0..5_usize, 0..5_usize), 1..14)) {
        let mut game = with_traffic(&pairs);
        for _ in 0..20 {
            game.publish();
        }
        prop_assert!(game.world.riding.is_empty() && game.world.orders.values().all(|book| book.delayed.is_none()));
    }
}
