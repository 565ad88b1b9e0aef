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

#[test]
fn one_who_has_lost_his_seat_is_led_to_the_proposal_and_then_to_the_story() {
    let duel = Duel::new(json!({}));
    let bragg = duel.bragg();
    let closed_desk = || bragg.open(&format!("{}/forces/bragg", duel.game.path())).is(404);
    duel.seat_bragg(None);
    duel.propose();
    assert_has(&bragg.open("/").follow("The Host page").text(), "Agree to end it");
    closed_desk().follow("The Host page").press("Agree to end it");
    for page in [closed_desk(), bragg.open("/")] {
        assert_eq!(page.follow("Read the whole story").text_of(".kicker"), "The whole story");
    }
}

#[test]
fn with_no_smtp_one_who_has_lost_his_seat_is_still_let_in_to_be_asked() {
    let duel = Duel::new(json!({}));
    duel.seat_bragg(None);
    duel.propose();
    let made =
        duel.host.open("/admin/mail").form_among("form:has([value^=bragg])", "Make him a link").send(&[]);
    assert_has(&duel.server.visitor().sign_in(&links(&made.notice())[0]).text(), "Agree to end it");
}

#[test]
fn a_proposal_to_end_is_shown_at_the_desk_and_in_the_list_while_it_is_open() {
    let duel = Duel::new(json!({}));
    let bragg = duel.bragg();
    let pages = || [bragg.open(&format!("{}/forces/bragg", duel.game.path())).ok(), bragg.open("/").ok()];
    duel.propose();
    for page in pages() {
        assert_has(&page.text_of(".proposed-end"), "Unless a player refuses, it can be ended from");
        assert_has(&page.follow("Answer on the Host page").text(), "Agree to end it");
    }
    duel.page(&bragg).press("Play on");
    assert_eq!(pages().map(|page| page.count(".proposed-end")), [0, 0]);
}

#[test]
fn unsealing_is_mailed_to_one_who_has_lost_his_seat() {
    let duel = Duel::new(json!({}));
    duel.seat_bragg(Some("relief"));
    duel.game.api.post("/unseal", &json!({})).is(204);
    let told = duel.server.await_mail("bragg", "the game is unsealed");
    assert_has(&told.text, "has unsealed the game");
    assert_has(&duel.server.visitor().sign_in(&told.link()).text(), "You no longer have that seat");
}

#[test]
fn the_page_does_not_start_a_sealed_game_with_nobody_in_it() {
    let duel = Duel::new(json!({"setup": true}));
    for force in ["palmer", "bragg"] {
        duel.game.api.put(&format!("/seats/{force}"), &json!({"player": null})).ok();
    }
    assert_has(&duel.page(&duel.host).form("Start the game").submit().is(422).refusal(), "nobody in it");
    assert_eq!(duel.game.summary()["state"], "setup");
    duel.game.api.act("/start").ok();
    assert_lacks(&duel.page(&duel.host).text(), "You are alone");
}

#[test]
fn an_older_tab_is_told_of_a_seat_that_is_gone_in_words_that_fit_any_force() {
    let duel = Duel::new(json!({"setup": true}));
    let older = duel.page(&duel.host).form("Save the seats");
    duel.page(&duel.host)
        .follow("choose the seats")
        .form("Save the choice")
        .untick("seat-hazen")
        .submit()
        .ok();
    let refusal = older.clone().set("email-hazen", &address("ann")).submit().is(409).refusal();
    assert_has(&refusal, "no longer a seat");
    let asking_for = |force: &str| {
        older
            .clone()
            .with_added("other", force)
            .with_added("email", &address("ann"))
            .submit()
            .is(409)
            .refusal()
    };
    assert_eq!(asking_for("polk"), asking_for("nobody"));
}
