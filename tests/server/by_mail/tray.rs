//! The moderator's tray, and pasting.

use super::*;

const ORDER: &str = "Sent 12:00\nTo: Cruft\nFrom: Palmer\n\nAdvance.";

fn with_prose_in_the_tray() -> Club {
    let club = Club::new();
    assert_refused(
        &club.exchange(&club.report("palmer", 1).reply("Have Cruft advance.")),
        "The moderator has your mail",
    );
    club
}

#[test]
fn the_moderator_mends_a_mail_in_the_tray_and_acts_on_it() {
    let club = with_prose_in_the_tray();
    club.server.await_mail("moderator", "a mail is in your tray");
    let form = club.server.mail_page(&club.game).form("Act on it");
    assert_eq!((form.value("text").trim(), form.value("force")), ("Have Cruft advance.", "palmer"));
    form.send(&[("text", ORDER)]);

    assert_fields(&club.game.file()[0], json!({"from": "palmer", "to": "cruft", "text": "Advance."}));
    assert_has(&club.server.await_mail("palmer", "understood").text, "Advance.");
    assert_eq!(club.tray(), "");
}

#[test]
fn the_tray_is_hidden_from_players_and_a_dismissed_mail_places_nothing() {
    let club = with_prose_in_the_tray();
    let page = club.server.mail_page(&club.game);
    let (raw, dismiss) =
        (page.attribute("article a[href$='/raw']", "href"), page.form("Take it out of the tray"));
    for player in ["palmer", "bragg"] {
        let visitor = club.server.visitor_by(&club.report(player, 1).link());
        for path in [page.url.path(), &raw, "/admin/mail"] {
            assert!(matches!(visitor.open(path).status, 403 | 404), "{player} opens {path}");
        }
    }
    assert_lacks(&club.server.visitor().open(&raw).text(), "Have Cruft");
    assert_has(&club.server.visitor_by(&club.server.admin_link()).open(&raw).text(), "Have Cruft");

    assert_eq!(dismiss.submit().ok().count("article .flag"), 0);
    assert_eq!(club.game.file(), json!([]));
}

#[test]
fn a_pasted_mail_is_read_as_the_players_own_even_into_a_closed_turn() {
    let club = Club::new();
    club.game.close(1);
    let form = club.server.mail_page(&club.game).form("Read the mail").set("force", "palmer");
    assert_has(
        &form.clone().set("text", &ORDER.replace("Cruft", "Polk")).submit().refusal(),
        "You know of no “Polk”",
    );
    assert_has(&form.send(&[("text", ORDER)]).notice(), "The order to Cruft is taken.");

    assert_fields(&club.game.file()[0], json!({"from": "palmer", "to": "cruft", "sent": 1}));
    assert_eq!(club.answers_so_far(), 1);
}
