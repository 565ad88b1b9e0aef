//! A player's own part in a fight, by mail.

use super::*;

#[test]
fn each_line_is_read_back_and_changes_only_what_it_names() {
    let club = Club::new();
    let report = club.report("palmer", 1);
    let send = |words: &str| club.exchange(&report.reply(words));
    let chosen = || club.game.api.view("palmer")["conduct"].take();
    let answer = send("Gesture: Cruft\nAttach myself to Grose.");
    assert_understood(&answer);
    assert_has(&answer.text, "A gesture kills one general in ten.");
    assert_fields(&chosen(), json!({"gesture": "cruft", "attach": "grose"}));
    assert_has(&send("Rally").text, "Taken back: “You will attach yourself");
    assert_understood(&send("Gesture: none"));
    assert_fields(&chosen(), json!({"gesture": null, "attach": null, "rally": true}));
    assert_refused(&send("Gesture: Polk"), "You know of no “Polk”");
    assert_refused(&send("Lend my chart"), "Only a commander-in-chief");
    assert_understood(&club.exchange(&club.report("bragg", 1).reply("Lend my chart")));

    let help = send("Help").text;
    assert_has(&help, "Gesture: a unit or brigade of yours");
    assert_lacks(&help, "Lend my chart");
    send("Rally: no");
    club.write(&report, "Cruft", "Fall back to the pike.\nRally");
    assert_eq!(chosen()["rally"], false);
}

#[test]
fn a_fallen_player_goes_on_as_his_successor() {
    let club = Club::new();
    club.exchange(&club.report("palmer", 1).reply("Gesture: Hazen"));
    club.game.fix_roll("palmer", "gesture-1", &[17]);
    club.game.play(1);
    let report = club.report("palmer", 2);
    assert_has(&report.text, "Report for Cruft.");
    assert_has(&report.text, "Palmer no longer commands. You go on as Cruft");
    assert_understood(&club.write(&report, "Grose", "Hold."));
    assert_lacks(&club.report("bragg", 2).text, "Palmer");
}
