use crate::harness::*;

fn sealed() -> Value {
    with(built_in_skirmish(), json!({"sealed": true}))
}

#[test]
fn a_sealed_game_ends_early_only_if_no_player_is_against_it() {
    let server = Server::start();
    let game = server.game(&sealed());
    let [palmer, hazen, bragg] = ["palmer", "hazen", "bragg"]
        .map(|name| server.visitor_by(&server.await_mail(name, "invitation").link()));
    let host = super::moderator(&server);
    let page = |visitor: &Visitor| visitor.open(&format!("{}/host", game.path())).ok();
    let propose = |visitor| page(visitor).form("Propose to end it").send(&[("sure", "yes")]);

    propose(&host);
    assert_has(&server.await_mail("bragg", "shall the game end?").text, "proposes to end the game");
    page(&palmer).press("Agree to end it");
    page(&bragg).press("Play on");
    server.await_mail("palmer", "the game goes on");

    propose(&bragg);
    page(&hazen).press("Agree to end it");
    // Palmer's consent went with the first proposal.
    assert_eq!(game.summary()["state"], "open");
    assert_eq!(page(&palmer).press("Agree to end it").text_of(".kicker"), "The whole story");
    let closing = server.await_mail("moderator", "the game has ended");
    assert_eq!(server.visitor().sign_in(&closing.link()).text_of(".kicker"), "The whole story");
}
