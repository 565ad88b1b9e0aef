//! Whatever the SMTP server does, no report is lost.

use std::{
    io,
    net::{Shutdown, TcpListener, TcpStream},
    thread,
};

use super::*;

#[track_caller]
fn assert_each_mail_comes_once(provider: &Provider, game: &Game) {
    let players = ["palmer", "hazen", "bragg"];
    for player in players {
        provider.mailpit.await_mail(player, "invitation");
    }
    game.play(1);
    for player in players {
        provider.mailpit.await_mail(player, "turn 2]");
    }
    assert_eq!(provider.mailpit.all_mail().len(), 6);
}

#[test]
#[ignore = "needs mailpit, dovecot and openssl"]
fn mail_refused_with_451_is_still_sent_after_a_restart() {
    let provider = Provider::start();
    provider.mailpit.refuse_recipients(Some(451));
    let server = provider.installation().serve(&[]);
    let game = server.game(&skirmish());
    await_mail_page(&server, &game, "(451)");
    let installation = server.kill();
    assert!(provider.mailpit.all_mail().is_empty());

    provider.mailpit.refuse_recipients(None);
    let server = installation.serve(&[]);
    assert_each_mail_comes_once(&provider, &Game::find(&server.admin(), &game.id));
}

#[test]
#[ignore = "needs mailpit, dovecot and openssl"]
fn an_address_refused_with_550_holds_up_nobody_and_can_be_mended() {
    let provider = Provider::start();
    let (server, mailpit) = (provider.installation().serve(&[]), &provider.mailpit);
    let mut battle = skirmish();
    battle["forces"][0]["player"] = "palmer@exmaple.test".into();
    let game = server.game(&battle);
    assert_has(&mailpit.await_mail("moderator", "mail to palmer@exmaple.test has failed").text, "550");
    game.play(1);
    mailpit.await_mail("hazen", "turn 2]");
    mailpit.await_mail("bragg", "turn 2]");
    let turn_page = || server.visitor_by(&server.admin_link()).open(&game.path()).ok().text();
    assert_has(&turn_page(), "550");

    await_mail_page(&server, &game, "(550)").form("Send it there").send(&[("email", &address("palmer"))]);
    assert_has(&mailpit.await_mail("palmer", "Palmer").text, "(turn 2)");
    assert_lacks(&turn_page(), "550");
    assert_eq!(mailpit.mail_to("moderator").len(), 1);
}

#[test]
#[ignore = "needs mailpit, dovecot and openssl"]
fn the_same_550_for_every_recipient_fails_nobody() {
    let provider = Provider::start();
    provider.mailpit.refuse_recipients(Some(550));
    let server = provider.installation().serve(&[]);
    let game = server.game(&skirmish());
    await_mail_page(&server, &game, "All mail is being held");

    provider.mailpit.refuse_recipients(None);
    assert_each_mail_comes_once(&provider, &game);
}

/// Says nothing on its first connection, and passes the others through.
fn stalling_once(server: SocketAddr) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || {
        let _stalled = listener.accept();
        for near in listener.incoming().flatten() {
            let far = TcpStream::connect(server).unwrap();
            for (mut from, mut to) in [(near.try_clone().unwrap(), far.try_clone().unwrap()), (far, near)] {
                thread::spawn(move || io::copy(&mut from, &mut to).and(to.shutdown(Shutdown::Write)));
            }
        }
    });
    address
}

#[test]
#[ignore = "needs mailpit, dovecot and openssl"]
fn a_server_that_stalls_is_given_up_on_and_tried_again() {
    let provider = Provider::start();
    let server = provider
        .installation()
        .set("ADJUTANT_SMTP_URL", &smtp_url(PASSWORD, stalling_once(provider.mailpit.smtp)))
        .set("ADJUTANT_MAIL_PATIENCE_SECONDS", "2")
        .serve(&[]);
    let game = server.game(&skirmish());
    await_mail_page(&server, &game, "did not answer in time");
    assert_each_mail_comes_once(&provider, &game);
}

#[test]
#[ignore = "needs mailpit, dovecot and openssl"]
fn a_wrong_password_holds_all_mail_until_a_restart_with_the_right_one() {
    let provider = Provider::start();
    let url = |password| smtp_url(password, provider.mailpit.smtp);
    let server = provider.installation().set("ADJUTANT_SMTP_URL", &url("mistyped")).serve(&[]);
    let game = server.game(&skirmish());
    let page = await_mail_page(&server, &game, "All mail is being held").text();
    assert_has(&page, "535");
    assert_lacks(&page, "mistyped");
    assert!(provider.mailpit.all_mail().is_empty());

    let server = server.kill().set("ADJUTANT_SMTP_URL", &url(PASSWORD)).serve(&[]);
    assert_each_mail_comes_once(&provider, &Game::find(&server.admin(), &game.id));
}
