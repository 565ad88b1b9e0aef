//! What non-player officers report unasked: in prose, by landmark and direction, with round numbers.

use adjutant_rules::{
    battlefield::field_reports::{News, Situation},
    model::{
        figures::{Rules, fight_results::OfficerFate},
        map::Map,
        text,
    },
    state::knowledge::rounded,
};

use crate::report::wording::sightings::account;

/// Fewer men than this would be rounded up to a hundred.
const FEW_MEN: u32 = 50;

fn pattern<'a>(news: &News, rules: &'a Rules) -> &'a str {
    let wording = &rules.wording;
    match news {
        News::FirstSight => &wording.sighting,
        News::Arrived => &wording.arrived,
        News::InPosition => &wording.in_position,
        News::Finished => &wording.finished,
        News::WayBarred => &wording.way_barred,
        News::FoughtOut => &wording.fought_out,
        News::Nightfall => &wording.nightfall,
        News::NoWay => &wording.no_way,
        News::Engaged(_) => &wording.engaged,
        News::Driving(_) => &wording.driving,
        News::Driven(_) => &wording.driven,
        News::Fallen(_, _, OfficerFate::Killed) => &wording.officer_killed,
        News::Fallen(..) => &wording.officer_wounded,
    }
}

pub fn in_words(situation: &Situation, map: &Map, rules: &Rules) -> String {
    let Situation { news, hex, ordered, successor, sees } = situation;
    let place = map.describe(*hex).unwrap_or_else(|| "far from any landmark".to_owned());
    let time = ordered.map(|written| written.time.clock()).unwrap_or_default();
    let (losses, fallen) = match news {
        News::Engaged(men) | News::Driving(men) | News::Driven(men) if *men >= FEW_MEN => {
            (format!("about {} men", rounded(*men)), "")
        }
        News::Fallen(_, name, _) => (String::new(), name.as_str()),
        _ => ("few men or none".to_owned(), ""),
    };
    let values = [
        ("place", place.as_str()),
        ("time", &time),
        ("losses", &losses),
        ("officer", fallen),
        ("successor", successor.as_deref().unwrap_or_default()),
    ];
    let own = text::fill(pattern(news, rules), &values);
    let foes: Vec<_> = sees.iter().map(|sighting| &sighting.foe).collect();
    match &account(&foes, *hex, map)[..] {
        [] => own,
        bodies => format!("{own} Of the enemy I see {}.", bodies.join("; ")),
    }
}

#[cfg(test)]
mod tests {
    use adjutant_rules::{
        model::{clock::Moment, forces::Force, map::Hex},
        state::knowledge::Sighting,
    };
    use serde_json::json;

    use super::*;

    fn eight_o_clock() -> Moment {
        Moment { turn: 1, time: "1862-12-31T08:00".parse().unwrap() }
    }

    fn written(news: News, hex: Hex, sees: Vec<Sighting>) -> String {
        let mut map = Map::blank(40, 1);
        map.landmarks.push(serde_json::from_value(json!({"name": "Farm 1", "hex": [20, 0]})).unwrap());
        let situation =
            Situation { news, hex, ordered: Some(eight_o_clock()), successor: Some("b".to_owned()), sees };
        in_words(&situation, &map, &Rules::standard())
    }

    #[test]
    fn each_kind_of_news_fills_its_own_pattern() {
        for (news, words) in [
            (
                News::Finished,
                "I have carried out your order of 08:00, and await further orders. I am at Farm 1.",
            ),
            (
                News::NoWay,
                "I can find no way to go where your order of 08:00 directs, and have halted at Farm 1.",
            ),
            (News::Engaged(49), "I am engaged at Farm 1, and have lost few men or none."),
            (News::Driving(160), "I have driven the enemy at Farm 1, with a loss of about 200 men."),
            (
                News::Fallen(0, "d".to_owned(), OfficerFate::Killed),
                "d has been killed. His place is taken by b. I am at Farm 1.",
            ),
        ] {
            assert_eq!(written(news, Hex(20, 0), vec![]), words);
        }
    }

    #[test]
    fn the_enemy_is_reported_in_round_numbers_and_by_landmark() {
        let enemy = json!({"id": "x", "name": "x", "side": "rebel", "level": "unit", "hex": [20, 0], "arm": "infantry", "strength": 1430});
        let enemy: Force = serde_json::from_value(enemy).unwrap();
        let report = written(News::FirstSight, Hex(10, 0), vec![Sighting::of(&enemy, eight_o_clock())]);
        assert!(report.starts_with("The enemy is in sight."), "{report}");
        assert!(
            report.contains("about 1500 infantry") && report.contains("to the east (at Farm 1)"),
            "{report}"
        );
    }
}
