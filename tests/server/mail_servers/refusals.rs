//! Whose fault a refusal is.

use super::*;

fn assert_held_until_mended(battle: &Value, step: Step, refusal: &'static str) {
    let provider = Provider::start();
    provider.smtp.refuse(step, move |to| Some(refusal.replace("TO", to)));
    let server = provider.installation().serve(&[]);
    let game = server.game(battle);
    provider.smtp.await_refusals(1);
    let page = await_mail_page(&server, "All mail is being held");
    assert_has(&page, &refusal[..3]);
    game.play(1);

    provider.smtp.mend();
    let database = Database::of(&server);
    database.await_the_mail();
    let seated = database.column("SELECT replace(email, '@example.test', '') FROM seats");
    for player in &seated {
        assert_in_order(&provider.subjects(player), &["invitation", "turn 2]"]);
    }
    assert_eq!(provider.smtp.all_mail().len(), seated.len() * 2);
    assert_eq!(database.count("seats WHERE trouble NOT NULL"), 0);
}

#[test]
fn a_sender_refused_at_the_recipient_is_held() {
    let postfix = "553 5.7.1 <post@example.test>: Sender address rejected: not owned by user games";
    assert_held_until_mended(&skirmish(), Step::Recipient, postfix);
}

#[test]
fn a_sender_refused_after_the_text_is_held() {
    for refusal in ["554 Message rejected: Email address is not verified.", "553 Relaying disallowed"] {
        assert_held_until_mended(&skirmish(), Step::Text, refusal);
    }
}

#[test]
fn the_same_refusal_for_several_recipients_is_about_the_sender_in_any_words() {
    assert_held_until_mended(&skirmish(), Step::Recipient, "550 <TO>: Konto gesperrt");
    let alone =
        scenario(json!([{"id": "palmer", "level": "corps", "hex": [4, 4], "player": address("palmer")}]));
    assert_held_until_mended(&alone, Step::Text, "554 Konto gesperrt");
}

#[test]
fn a_refusal_of_some_recipients_alone_fails_only_them_in_any_words() {
    let cases: [(&[&str], &str); 4] = [
        (&["palmer"], "550 5.7.1 This person takes no mail from that sender"),
        (&["hazen", "bragg"], "550 Nein"),
        (&PLAYERS, "550 5.1.1 no such user"),
        (&PLAYERS, "550 Nein"),
    ];
    for (refused, refusal) in cases {
        let provider = Provider::start();
        let is_refused = move |to: &str| refused.iter().any(|name| address(name) == to);
        provider.smtp.refuse(Step::Recipient, move |to| is_refused(to).then(|| refusal.to_owned()));
        let server = provider.installation().serve(&[]);
        let mut battle = skirmish();
        battle["forces"][5]["player"] = address("polk").into();
        provider.game(&server, &battle);

        provider.smtp.await_mail("polk", "invitation");
        let told = provider.subjects("moderator");
        assert_eq!(told.len(), refused.len(), "{refusal}: {told:?}");
        for name in refused {
            assert!(told.contains(&format!("Skirmish: mail to {} has failed", address(name))), "{told:?}");
        }
        assert_lacks(&await_mail_page(&server, "failed"), "being held");
    }
}

#[test]
fn a_server_that_is_down_for_a_week_fails_nobody() {
    let installation = Installation::new().set("ADJUTANT_SMTP_URL", &format!("smtp://{}", free_address()));
    let server = installation.serve(&[]);
    server.game(&skirmish());
    let database = Database::of(&server);
    wait_for("the first try", || (database.count("outbox_pause") > 0).then_some(()));
    database.run("UPDATE outbox SET queued_at = '2020-01-01T00:00:00+00:00', attempts = 1");
    wait_for("another try", || (database.count("outbox WHERE attempts > 1") > 0).then_some(()));
    assert_eq!(database.count("outbox WHERE state = 'queued' AND seat_id NOT NULL"), 3);
    assert_eq!(database.count("seats WHERE trouble NOT NULL"), 0);
}

#[test]
fn a_link_that_a_refusal_quotes_is_neither_logged_nor_shown() {
    let (provider, token) = (Provider::start(), "0123456789abcdef".repeat(2));
    let refusal = format!("550 5.7.26 https://club.test/link/{token} looks like spam");
    provider.smtp.refuse(Step::Text, move |_| Some(refusal.clone()));
    let server = provider.installation().serve(&[]);
    server.game(&skirmish());
    assert_lacks(&await_mail_page(&server, "looks like spam"), &token);
    assert_has(&server.log(), "looks like spam");
    assert_lacks(&server.log(), &token);
}
