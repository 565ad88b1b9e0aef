use crate::harness::*;

/// The host plays Palmer, against Bragg.
struct Duel {
    server: Server,
    game: Game,
    host: Visitor,
}

impl Duel {
    fn new(fields: Value) -> Self {
        let server = Server::start();
        let mut battle = with(with(built_in_skirmish(), json!({"sealed": true})), fields);
        battle["forces"][0]["player"] = address("moderator").into();
        battle["forces"][1] = with(battle["forces"][1].take(), json!({"player": null, "seat": true}));
        Self { game: server.game(&battle), host: server.visitor_by(&server.admin_link()), server }
    }

    fn bragg(&self) -> Visitor {
        self.server.visitor_by(&self.server.await_mail("bragg", "invitation").link())
    }

    #[track_caller]
    fn page(&self, visitor: &Visitor) -> Page {
        visitor.open(&format!("{}/host", self.game.path())).ok()
    }

    #[track_caller]
    fn propose(&self) -> Page {
        self.page(&self.host).form("Propose to end it").send(&[("sure", "yes")])
    }

    #[track_caller]
    fn seat_bragg(&self, player: Option<&str>) {
        self.game.api.put("/seats/bragg", &json!({"player": player.map(address)})).ok();
    }

    fn let_a_month_pass(&self) {
        let then = (chrono::Utc::now() - chrono::TimeDelta::days(30)).to_rfc3339();
        Database::of(&self.server).run(&format!("UPDATE end_wishes SET made_at = '{then}'"));
    }
}

#[test]
fn addresses_that_are_typed_are_saved_by_starting_the_game() {
    let duel = Duel::new(json!({"setup": true}));
    let form = duel.page(&duel.host).form("Start the game");
    form.clone().set("email-hazen", "no address").submit().is(422);
    assert_eq!(duel.game.summary()["state"], "setup");
    assert_has(&form.send(&[("email-hazen", &address("ann"))]).notice(), "invitations are on their way");
    duel.server.await_mail("ann", "invitation to play Hazen");
}

#[test]
fn a_refusal_to_end_stands_when_the_host_takes_the_seat_away_and_its_player_reads_the_story() {
    for successor in [None, Some("puppet")] {
        let duel = Duel::new(json!({}));
        let bragg = duel.bragg();
        duel.propose();
        duel.page(&bragg).press("Play on");
        duel.seat_bragg(successor);
        let proposed = duel.propose();
        assert_eq!(duel.game.summary()["state"], "open");
        if let Some(name) = successor {
            duel.page(&duel.server.visitor_by(&duel.server.await_mail(name, "invitation").link()))
                .press("Agree to end it");
        }
        duel.let_a_month_pass();
        proposed.form("Play on").without("refuse").with_added("sure", "yes").submit().ok();
        assert_eq!(duel.game.summary()["state"], "open");
        assert_has(&duel.page(&duel.host).text(), "bragg@example.test refused");

        bragg.open(&format!("{}/forces/bragg", duel.game.path())).is(404);
        assert_eq!(duel.page(&bragg).press("Agree to end it").text_of(".kicker"), "The whole story");
        let closing = duel.server.await_mail("bragg", "the game has ended");
        assert_eq!(duel.server.visitor().sign_in(&closing.link()).text_of(".kicker"), "The whole story");
    }
}

#[test]
fn a_player_whose_seat_was_emptied_beforehand_is_still_asked_and_his_silence_is_consent() {
    let duel = Duel::new(json!({}));
    duel.seat_bragg(None);
    duel.propose();
    assert_eq!(duel.game.summary()["state"], "open");
    let asked = duel.server.await_mail("bragg", "shall the game end?");
    assert_has(&duel.server.visitor().sign_in(&asked.link()).text(), "Agree to end it");
    duel.let_a_month_pass();
    duel.page(&duel.host).press("End it now");
    assert_eq!(duel.game.summary()["state"], "ended");
}

#[test]
fn a_successor_is_asked_afresh_and_speaks_for_the_seat() {
    let duel = Duel::new(json!({}));
    let bragg = duel.bragg();
    duel.propose();
    duel.let_a_month_pass();
    duel.seat_bragg(Some("relief"));
    duel.propose();
    assert_has(&duel.page(&bragg).form("Play on").submit().is(409).refusal(), "speaks for it");
    let relief = duel.server.visitor_by(&duel.server.await_mail("relief", "invitation").link());
    assert_eq!(duel.page(&relief).press("Agree to end it").text_of(".kicker"), "The whole story");
}

#[test]
fn a_host_neither_learns_of_a_seats_orders_nor_withdraws_them() {
    let duel = Duel::new(json!({}));
    duel.server.player(&duel.game, "bragg").write(&message(1, "bragg", "polk", "All quiet."));
    duel.game.api.put("/seats/bragg", &json!({"player": null, "orders": "withdraw"})).refused(422);
    let page = duel.page(&duel.host).form("Save the seats").send(&[("email-bragg", &address("relief"))]);
    assert_eq!(page.notice(), "The seats are saved. Bragg is played by relief@example.test.");
    assert_has(&duel.server.await_mail("relief", "invitation").text, "All quiet.");
}
