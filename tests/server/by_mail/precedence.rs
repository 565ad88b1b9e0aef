//! Mail that comes in another order than it was written in.

use chrono::{TimeDelta, Utc};

use super::*;

impl Club {
    fn exchange_dated(&self, minutes_ago: i64, reply: &Reply) -> Mail {
        let date = (Utc::now() - TimeDelta::minutes(minutes_ago)).to_rfc2822();
        self.server.take_mail(&format!("Date: {date}\r\n{}", reply.raw()));
        self.server.await_answer(reply)
    }
}

#[test]
fn an_older_mail_leaves_the_newer_order_standing_and_the_rest_of_it_is_acted_on() {
    let club = Club::new();
    let report = club.report("palmer", 1);
    club.exchange_dated(10, &report.reply("To: Cruft\n\nHold."));
    let answer =
        club.exchange_dated(30, &report.reply("To: Cruft\n\nAttack.\n\nTo: Grose\n\nFollow.\n\nDone"));
    for words in ["(“Attack.”) was not taken", "the newer stands", "You are not marked as done"] {
        assert_has(&answer.text, words);
    }
    assert_eq!(club.standing(), ["Hold.", "Follow."]);

    assert_understood(&club.exchange_dated(5, &report.reply("To: Cruft\n\nRetire.")));
    assert_eq!(club.standing(), ["Follow.", "Retire."]);
}

#[test]
fn an_older_mail_undoes_no_newer_route_withdrawal_or_order_from_the_desk() {
    let club = Club::new();
    let report = club.report("palmer", 1);
    club.exchange_dated(10, &report.reply("Route: 41,44\nWithdraw: Grose\nGesture: Cruft"));
    club.game.send(&order(1, "palmer", "cruft", "Hold."), json!({}));
    for older in
        ["Route: none", "To: Grose\n\nAttack.", "Gesture: none", "Withdraw: Cruft", "To: Cruft\n\nAttack."]
    {
        assert_refused(&club.exchange_dated(30, &report.reply(older)), "the newer stands");
    }
    assert_eq!(club.standing(), ["Hold."]);
}

#[test]
fn a_wrong_clock_loses_no_order() {
    let club = Club::new();
    let report = club.report("palmer", 1);
    let order = |text: &str| format!("To: Cruft\n\n{text}");
    club.exchange_dated(-600_000, &report.reply(&order("Wait.")));
    assert_understood(&club.exchange_dated(0, &report.reply(&order("Hold."))));

    let refusal = club.exchange_dated(300, &report.reply(&order("Attack.")));
    assert_refused(&refusal, "send it again as a reply to this answer");
    assert_understood(&club.exchange_dated(299, &refusal.reply(&order("Attack."))));
    assert_eq!(club.standing(), ["Attack."]);
}
