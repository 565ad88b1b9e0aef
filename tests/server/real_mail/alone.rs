//! A player who has a game to himself is not quicker than his own mail.

use super::*;

/// The mailbox is fetched only when a turn asks for it.
fn alone(provider: &Provider) -> (Server, Game, Mail) {
    let server = provider.installation().set("ADJUTANT_IMAP_POLL_SECONDS", "300").serve(&[]);
    let mut battle = with(built_in_skirmish(), json!({"sealed": true}));
    for other in [1, 4] {
        battle["forces"][other]["player"] = Value::Null;
    }
    let game = server.game(&battle);
    (server, game, provider.mailpit.await_mail("palmer", "invitation"))
}

#[test]
#[ignore = "needs mailpit, dovecot and openssl"]
fn an_order_mailed_before_he_is_done_is_in_the_turn() {
    let provider = Provider::start();
    let (server, game, report) = alone(&provider);
    let desk = server.visitor().sign_in(&report.link());
    provider.dovecot.deliver(&report.reply(&report.order("Cruft", "Advance.")));
    assert_has(&desk.press("I am done").notice(), "The turn is played.");
    game.api.post("/unseal", &json!({})).is(204);
    assert!(each(&game.file(), "text").contains(&"Advance."));
}

#[test]
#[ignore = "needs mailpit, dovecot and openssl"]
fn his_turn_waits_for_a_mailbox_that_is_down_and_he_is_told_so() {
    let mut provider = Provider::start();
    let (server, game, report) = alone(&provider);
    let desk = server.visitor().sign_in(&report.link());
    provider.dovecot.stop();
    assert_has(&desk.press("I am done").notice(), "cannot read its mailbox");
    assert_fields(&game.summary(), json!({"turn": 1, "state": "open"}));
}
