use Personality::*;

use super::*;
use crate::{combat::morale, log::aid::Chief, model::figures::fight_results::Morale};

impl Tabletop {
    fn chart(&self, chief: Chief) -> Personality {
        morale::chart(&self.forces, &self.forces[0], chief, self.now.turn, &self.rules.combat.morale)
    }

    fn test(&mut self, chart: Personality, face: u8) -> Morale {
        self.throw(&[face], |umpire, forces| umpire.morale(forces, 0, chart))
    }
}

fn army(division: &str, chief: &str) -> Tabletop {
    let (division, chief) =
        (format!("d division of=c personality={division}"), format!("top army personality={chief}"));
    let corps = "c corps of=top personality=poltroon";
    tabletop(&["u infantry of=b", "b brigade of=d personality=firebrand", &division, corps, &chief])
}

#[test]
fn a_unit_rolls_on_its_division_commanders_chart() {
    let charts = [Poltroon, Cautious, Aggressive, Firebrand, Exceptional];
    assert_eq!(charts.map(|chart| army(&chart.to_string(), "exceptional").chart(Chief::Away)), charts);
    let results = |face| charts.map(|chart| tabletop(&["u infantry"]).test(chart, face).to_string());
    assert_eq!(results(22), ["withdraw_1", "withdraw_1", "stand", "deploy", "deploy"]);
    assert_eq!(results(72), ["no_effect", "veer_right", "no_effect", "advance", "no_effect"]);
}

#[test]
fn the_two_misprints_are_mended() {
    let result = |chart, face| tabletop(&["u infantry"]).test(chart, face).to_string();
    assert_eq!(
        [19, 20, 24, 25].map(|face| result(Firebrand, face)),
        ["stand", "deploy", "deploy", "half_speed"]
    );
    assert_eq!([91, 92].map(|face| result(Exceptional, face)), ["no_effect", "advance"]);
}

#[test]
fn a_player_lends_his_chart_at_will_and_an_np_chief_only_if_it_is_better() {
    let charts =
        |chief| [Chief::Near, Chief::Lends, Chief::Chooses].map(|how| army("aggressive", chief).chart(how));
    assert_eq!(charts("exceptional"), [Aggressive, Exceptional, Exceptional]);
    assert_eq!(charts("cautious"), [Aggressive, Cautious, Aggressive]);
}

#[test]
fn a_division_with_no_commander_is_a_poltroons_unless_the_chief_is_near() {
    for absence in ["wounded_until=5", "off_map"] {
        let table = army(&format!("exceptional {absence}"), "cautious");
        assert_eq!([Chief::Away, Chief::Near].map(|chief| table.chart(chief)), [Poltroon, Cautious]);
    }
    assert_eq!(army("exceptional off_map", "cautious wounded_until=5").chart(Chief::Lends), Poltroon);
}

#[test]
fn a_successor_brings_his_own_chart() {
    let mut table = army("cautious", "cautious");
    table.throw(&[1], |umpire, forces| umpire.casualty(forces, 2));
    assert_eq!((table.forces[2].name.as_str(), table.chart(Chief::Away)), ("b", Firebrand));
}

#[test]
fn markers_lost_stands_and_gestures_move_the_roll_within_00_to_99() {
    let total = |fields: &str, face| {
        let mut table = tabletop(&[&format!("u infantry {fields}")]);
        let result = table.test(Aggressive, face);
        (table.rolls[0].total, result)
    };
    assert_eq!(total("markers=3", 60), (45, Morale::VeerRight));
    assert_eq!(total("markers=1 stands_lost=2", 60), (35, Morale::Deploy));
    assert_eq!(total("heart=-2 heart_until=1", 60), (50, Morale::VeerLeft));
    assert_eq!(total("stands_lost=200", 60), (0, Morale::Rout));
    assert_eq!(total("heart=2 heart_until=1", 95), (99, Morale::Revenge));
}

#[test]
fn giving_ground_disrupts_a_unit_and_a_rout_routs_it() {
    let state = |face| {
        let mut table = tabletop(&["u infantry"]);
        table.test(Aggressive, face);
        (table.forces[0].troops.routed, table.forces[0].troops.disrupted)
    };
    assert_eq!([4, 5, 19, 20].map(state), [(true, true), (false, true), (false, true), (false, false)]);
}

#[test]
fn with_morale_switched_off_nothing_is_rolled() {
    let mut table = tabletop(&["u infantry stands_lost=10"]);
    table.set(json!({"morale": {"in_use": false}}));
    assert_eq!(table.throw(&[], |umpire, forces| umpire.morale(forces, 0, Poltroon)), Morale::NoEffect);
}
