//! Mail that is meant for another turn.

use super::*;

#[track_caller]
fn assert_held(club: &Club, answer: &Mail, why: &str) {
    assert_refused(answer, why);
    assert_has(&club.tray(), why);
    assert_eq!(club.game.file(), json!([]));
}

#[test]
fn an_answer_to_an_old_report_is_held() {
    let club = Club::new();
    let old = club.report("palmer", 1);
    club.game.play(1);
    assert_held(&club, &club.write(&old, "Cruft", "Advance."), "a mail of turn 1, but the game is at turn 2");
}

#[test]
fn an_answer_to_a_withdrawn_report_is_held_even_when_its_turn_has_come_again() {
    let club = Club::new();
    club.game.play(1);
    let withdrawn = club.report("palmer", 2);
    club.game.api.act("/turns/1/rewind").ok();
    club.game.play(1);
    assert_held(&club, &club.write(&withdrawn, "Cruft", "Advance."), "withdrawn when the game was rewound");
}

#[test]
fn a_dispatch_with_the_wrong_time_is_held() {
    let club = Club::new();
    let reply = club.report("palmer", 1).reply("Sent 12:40\nTo: Cruft\nFrom: Palmer\n\nAdvance.");
    assert_held(&club, &club.exchange(&reply), "“Sent 12:40”, but this turn's time is 12:00");
}

#[test]
fn a_middle_turn_is_accepted_only_in_answer_to_what_came_in_it() {
    let club = Club::of(Installation::new(), &with(skirmish(), json!({"rules": {"opening": {"turns": 3}}})));
    club.game.send(&message(1, "hazen", "palmer", "Ammunition is low."), json!({"couriers": [[2, 2]]}));
    (1..=3).for_each(|turn| club.game.play(turn));
    let report = club.report("palmer", 4);
    let write = |to| {
        club.exchange(&report.reply(&format!("Sent 12:20\nTo: {to}\nFrom: Palmer\n\nSend to the train.")))
    };

    assert_refused(&write("Cruft"), "this turn's time is 13:00");
    assert_understood(&write("Hazen"));
    assert_eq!(each(&club.game.file(), "to"), ["palmer", "hazen"]);
    assert_eq!(club.game.api.view("palmer")["couriers_left"], 3);
}
