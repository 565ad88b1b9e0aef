//! What must hold after a kill.

use std::{collections::BTreeSet, fs};

use super::{GENERALS, Relay};
use crate::harness::*;

/// Looks at a copy, so that the server must recover the files as the kill left them.
pub fn no_turn_is_half_published(installation: &Installation) {
    let copy = tempfile::tempdir().unwrap();
    for name in ["adjutant.db", "adjutant.db-wal"] {
        fs::copy(installation.data().join(name), copy.path().join(name)).unwrap();
    }
    let db = Database::open(&copy.path().join("adjutant.db"));
    db.assert_sound();
    let players = GENERALS.len();
    let rules = [
        "(SELECT max(turn) FROM worlds WHERE game_id = g.id) = turn".to_owned(),
        format!("(SELECT count(*) FROM reports WHERE game_id = g.id) = {players} * turn"),
        format!(
            "(SELECT count(*) FROM outbox WHERE game_id = g.id AND report_turn > 1) = {players} * (turn - 1)"
        ),
        "(SELECT count(DISTINCT turn) FROM events WHERE game_id = g.id) = turn - 1".to_owned(),
        "(SELECT count(*) = count(DISTINCT json_array(turn, dispatch_id, body)) FROM events
          WHERE game_id = g.id AND dispatch_id NOT NULL)"
            .to_owned(),
    ];
    for rule in rules {
        assert_eq!(db.count(&format!("games g WHERE {rule}")), 2, "{rule}");
    }
}

/// Every published order has ridden once, and each player has one report of each turn. Returns the turn.
pub fn all_is_reported_once(game: &Game, relay: &Relay) -> u32 {
    let summary = game.summary();
    let (name, turn) =
        (summary["name"].as_str().unwrap(), u32::try_from(summary["turn"].as_u64().unwrap()).unwrap());
    for entry in game.file().as_array().unwrap() {
        if entry["kind"] == "order" && entry["turn"].as_u64().unwrap() < turn.into() {
            assert_eq!(entry["rides"].as_array().unwrap().len(), 1, "{entry}");
        }
    }
    for general in GENERALS {
        wait_for("the last report", || relay.has_report(general, name, turn).then_some(()));
        let mails = relay.mail_to(general);
        for turn in 2..=turn {
            let reports = mails.iter().filter(|mail| is_report(mail, name, turn));
            // A mail whose sending was cut short comes again with the same id, and a mailbox shows it once.
            let ids: BTreeSet<&String> = reports.map(|mail| &mail.message_id).collect();
            assert_eq!(ids.len(), 1, "{general}, {name}, turn {turn}");
        }
    }
    turn
}

fn is_report(mail: &Mail, game: &str, turn: u32) -> bool {
    mail.subject.contains(game) && mail.subject.contains(&format!("turn {turn}]"))
}

impl Relay {
    pub(super) fn has_report(&self, general: &str, game: &str, turn: u32) -> bool {
        self.has(|mail| mail.recipients == [address(general)] && is_report(mail, game, turn))
    }
}

pub fn repeats(relay: &Relay) -> usize {
    let mails = relay.all_mail();
    mails.len() - mails.iter().map(|mail| &mail.message_id).collect::<BTreeSet<_>>().len()
}
