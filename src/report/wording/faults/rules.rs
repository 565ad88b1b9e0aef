//! Why a change to the rules is refused. Each fault starts with the key of its setting.

use adjutant_rules::model::figures::RulesFault;

use crate::report::wording::Worded;

impl Worded for RulesFault {
    fn words(&self) -> String {
        match self {
            Self::Unreadable(fault) => fault.words(),
            Self::Zero(key) => format!("{key}: it must be 1 or more"),
            Self::TooHigh { key, most } => format!("{key}: it can be at most {most}"),
            Self::LostOnTheLossTable => {
                "courier.loss_table: \"lost\" means to roll on this table, so it cannot stand in it"
                    .to_owned()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use adjutant_rules::model::figures::Rules;
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn a_wrong_override_is_named() {
        let refusal = |overrides| Rules::standard().overridden(&overrides).unwrap_err().words();
        assert!(refusal(json!({"courier": {"speed": 3}})).contains("unknown field `speed`"));
        assert_eq!(
            refusal(json!({"courier": {"hexes_per_turn": 0}})),
            "courier.hexes_per_turn: it must be 1 or more"
        );
        assert_eq!(
            refusal(json!({"execution": {"table": [{"rolls": "2-11", "result": "waver"}]}})),
            "execution.table: the table has no row for a roll of 12"
        );
    }

    #[test]
    fn a_table_with_a_gap_or_an_overlap_is_refused_with_the_rolls_named() {
        let refusal =
            |combat: Value| Rules::standard().overridden(&json!({"combat": combat})).unwrap_err().words();
        let rows =
            |bands: [&str; 2], result: &str| bands.map(|rolls| json!({"rolls": rolls, "result": result}));
        assert_eq!(
            refusal(json!({"morale": {"charts": {"exceptional": rows(["0-94", "92-99"], "advance")}}})),
            "combat.morale.charts.exceptional: the table has more than one row for a roll of 92-94"
        );
        assert_eq!(
            refusal(json!({"gestures": {"table": rows(["1-50", "52-99"], "unhurt, 0, 0: He waves.")}})),
            "combat.gestures.table: the table has no row for a roll of 0, 51"
        );
        assert_eq!(
            refusal(json!({"leaders": {"casualty": rows(["1-5", "5-9"], "unhurt")}})),
            "combat.leaders.casualty: the table has no row for a roll of 10, and more than one row for a roll of 5"
        );
    }
}
