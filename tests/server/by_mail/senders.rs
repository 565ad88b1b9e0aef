//! A player's own mail, from another spelling of his address or marked as a machine's might be.

use super::*;

const ORDER: &str = "To: Cruft\n\nAdvance.";

#[test]
fn another_spelling_of_the_seats_mailbox_is_accepted() {
    for (seat, senders) in [
        ("john.adams@gmail.com", ["johnadams@gmail.com", "John.Adams+war@googlemail.com"]),
        ("me+union@example.test", ["me@example.test", "me+other@example.test"]),
    ] {
        let mut battle = skirmish();
        battle["forces"][0]["player"] = seat.into();
        let club = Club::of(Installation::new(), &battle);
        let report = wait_for("the invitation", || {
            club.server.all_mail().into_iter().find(|mail| mail.recipients == [seat])
        });
        for from in senders {
            let answer = club.exchange(&Reply { from: from.to_owned(), ..report.reply(ORDER) });
            assert_understood(&answer);
            assert_eq!(answer.recipients, [seat]);
        }
    }
}

#[test]
fn the_seat_is_told_once_of_each_other_sender() {
    let club = Club::new();
    let report = club.report("palmer", 1);
    for from in ["pal.mer", "pal.mer", "work"] {
        club.server.take_mail(&Reply { from: address(from), ..report.reply(ORDER) }.raw());
    }
    club.exchange(&report.reply("Help"));
    let mut told = club.server.mail_to("palmer");
    told.retain(|mail| mail.subject.contains("a mail was not acted on"));
    assert_eq!((told.len(), club.game.file()), (2, json!([])));
    assert_has(&told[0].text, "A mail from pal.mer@example.test");
    assert_lacks(&told[0].text, "Advance.");
}

#[test]
fn mail_marked_as_bulk_is_acted_on_or_goes_to_the_tray() {
    let club = Club::new();
    let report = club.report("palmer", 1);
    assert_understood(&club.exchange(&Reply { headers: "Precedence: bulk\n", ..report.reply(ORDER) }));

    let headers = "X-Auto-Response-Suppress: DR, OOF\n";
    assert_refused(
        &club.exchange(&Reply { headers, ..report.reply("Have Grose follow.") }),
        "Have Grose follow.",
    );
    club.server.take_mail(&Reply { headers, body: "Back on Monday.".to_owned(), ..report.reply("") }.raw());
    assert_has(&club.tray(), "may be an automatic reply");
    assert_eq!(club.answers_so_far(), 2);
}
