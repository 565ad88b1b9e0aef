//! What officers write unasked, and what their general then knows.

use Compass::{East, North, West};

use super::*;
use crate::{
    model::intent::Wing,
    state::{
        news::{News, Prize},
        strength::Strength,
        view::Returns,
    },
};

impl Stage {
    /// What the reports that are about to leave say of a command.
    fn news_of(&self, name: &str) -> Vec<News> {
        let gists = self.0.operations.field_reports.iter().flat_map(|report| &report.encloses.gists);
        gists.filter(|gist| gist.about.as_str() == name).map(|gist| gist.news.clone()).collect()
    }

    fn known_to(&self, general: &str, force: &str) -> Option<Strength> {
        let rules = Rules::standard();
        Returns::of(&self.0, &View::of(&self.0, self.get(general), &rules), &rules).strength(&force.into())
    }
}

fn all_news(stages: &[Stage], name: &str) -> Vec<News> {
    stages.iter().flat_map(|stage| stage.news_of(name)).collect()
}

fn burke() -> Exercise {
    open_field().brigade("Burke", FARM, East)
}

/// So that he cannot turn.
fn faced() -> Exercise {
    burke().without_fighting().brigade("Tate", Hex(28, 15), West)
}

#[test]
fn a_general_starts_with_the_strength_of_his_own_command_and_of_no_other() {
    let field =
        open_field().division("Dale", FARM).brigade("Burke", FARM, East).battery("Gray", "Burke", FARM);
    let start = field.division("Ewing", Hex(5, 25)).brigade("Cole", Hex(5, 25), East).after(0);
    let known = |general, force| start.known_to(general, force).map(|known| (known.men, known.guns));
    assert_eq!(
        [known("Abbott", "Abbott"), known("Dale", "Burke")],
        [Some((Some(3200), 6)), Some((Some(1600), 6))]
    );
    assert_eq!([known("Dale", "Cole"), known("Dale", "Abbott")], [None, None]);
}

#[test]
fn an_officer_writes_once_of_a_flank_in_the_air_and_not_if_a_friend_covers_it() {
    let overlapped = faced().brigade("Sims", Hex(25, 22), North);
    assert_eq!(all_news(&overlapped.play(1, 6), "Burke"), [News::FlankInTheAir(Wing::Right)]);
    assert_eq!(all_news(&overlapped.brigade("Cole", Hex(22, 19), East).play(1, 6), "Burke"), []);
}

#[test]
fn he_writes_of_a_gap_that_the_enemy_is_near() {
    let gapped = faced().brigade("Cole", Hex(22, 24), East);
    let stages = gapped.clone().brigade("Sims", Hex(25, 22), West).play(1, 1);
    assert_eq!(all_news(&stages, "Burke"), [News::Gap(Wing::Right)], "{:?}", stages[1]);
    assert_eq!(all_news(&gapped.brigade("Sims", Hex(38, 21), West).play(1, 1), "Burke"), []);
}

#[test]
fn both_sides_write_of_a_position_that_changes_hands() {
    let mut field = open_field().without_fighting().brigade("Burke", Hex(18, 15), East).brigade(
        "Sims",
        Hex(34, 15),
        West,
    );
    field.objectives.push(Objective { name: None, hex: FARM, points: 10, side: Some("Zeller".into()) });
    let (stages, prize) =
        (field.order(1, "Burke", "Move to the Farm.").play(1, 4), Prize { name: None, hex: FARM });
    assert!(all_news(&stages, "Burke").contains(&News::Won(prize.clone())));
    assert_eq!(all_news(&stages, "Sims"), [News::Lost(prize)]);
}

#[test]
fn a_poltroon_reports_more_of_the_enemy_than_there_are_and_a_firebrand_fewer() {
    let reported = |temper: &str| {
        let mut field = open_field().without_fighting().brigade("Burke", Hex(18, 15), East).brigade(
            "Sims",
            Hex(34, 15),
            West,
        );
        field
            .forces
            .iter_mut()
            .filter(|force| force["id"] == "Burke")
            .for_each(|force| force["personality"] = json!(temper));
        let stages = field.order(1, "Burke", "Move to the Farm.").play(1, 4);
        let report = stages
            .iter()
            .flat_map(|stage| &stage.0.operations.field_reports)
            .find(|report| report.from.as_str() == "Burke");
        report.unwrap().encloses.sees.iter().filter_map(|sighting| sighting.foe.size).sum::<u32>()
    };
    assert_eq!(["poltroon", "exceptional", "firebrand"].map(reported), [2400, 1600, 1200]);
}

/// Three brigades fall on the one division of McCall's wing, in woods where Abbott cannot see it.
fn a_wing_is_attacked() -> Exercise {
    let field = open_field().ground(|hex| if hex.0 < 6 { 'f' } else { '.' });
    let field = field.force("McCall", Some("Abbott"), Hex(19, 15), json!({"level": "corps"})).seat("McCall");
    let field = field
        .force("Dale", Some("McCall"), Hex(22, 15), json!({"level": "division"}))
        .brigade("Burke", FARM, East);
    let rebels = field.division("Watts", Hex(31, 15)).brigade("Sims", Hex(29, 13), West).brigade(
        "Tate",
        Hex(29, 17),
        West,
    );
    rebels.brigade("Vance", Hex(32, 15), West).order(1, "Watts", "Attack the Farm at all costs.")
}

#[test]
fn a_wings_heavy_fight_reaches_the_army_commander_within_three_turns_with_its_losses() {
    let mut heavy = 0;
    for seed in 1..=10 {
        // The second way, the division has an order of its own, and the wing sums up its reports.
        for field in
            [a_wing_is_attacked(), a_wing_is_attacked().order(1, "McCall", "Dale is to hold the Farm.")]
        {
            let stages = field.play(seed, 12);
            let Some(turn) = stages[..9].iter().position(|stage| stage.lost("McCall") >= 150) else {
                continue;
            };
            let known = stages[turn + 3].known_to("Abbott", "McCall").unwrap();
            let truth = stages[known.as_of.turn as usize - 1].lost("McCall");
            assert!(
                known.as_of.turn as usize > turn && known.men_lost.abs_diff(truth) * 10 <= truth,
                "seed {seed}: {known:?}, {truth}"
            );
            heavy += 1;
        }
    }
    assert!(heavy >= 10, "{heavy}");
}

#[test]
fn one_who_is_overmatched_asks_for_help_and_one_who_is_left_alone_writes_nothing() {
    assert!(all_news(&a_wing_is_attacked().play(1, 8), "McCall").contains(&News::NeedsHelp));
    assert!(burke().brigade("Sims", Hex(36, 15), West).play(1, 8).iter().all(|stage| stage.1.is_empty()));
}
