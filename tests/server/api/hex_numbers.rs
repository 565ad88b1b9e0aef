//! The ways of writing a hex that a courier will not carry, and the numbers that he will.

use crate::harness::*;

/// Checks what comes of each text as a message by courier: "refused", "flagged" or "sent".
#[track_caller]
fn assert_all(expected: &str, texts: &[&str]) {
    let server = Server::start();
    let game = server.game(&skirmish());
    let fate = |text: &str| {
        let answer = game.api.post("/dispatches", &message(1, "palmer", "cruft", text));
        if answer.status == 422 {
            assert_has(&answer.refused(422), "may not name a hex");
            return "refused";
        }
        let id = answer.id();
        let is_flagged = game.entry(&id)["flag"].is_string();
        assert!(game.api.delete(&format!("/dispatches/{id}")).status < 300);
        if is_flagged { "flagged" } else { "sent" }
    };
    let others: Vec<_> =
        texts.iter().map(|text| (text, fate(text))).filter(|(_, fate)| *fate != expected).collect();
    assert!(others.is_empty(), "{others:#?}");
}

#[test]
fn a_hex_is_refused_however_its_numbers_are_parted() {
    assert_all(
        "refused",
        &[
            "Go to hex 41-44.",
            "Go to hex 41/44.",
            "Go to hex 41 44 at once.",
            "Go to hex 4144.",
            "Go to HEX4144",
            "Go to hex no. 041044.",
            "Go to hex 544.",
            "Go to hex 41 – 44.",
            "Go to hex 41.44.",
            "Go to hex 41:44.",
            "Go to hex 41;44.",
            "Go to hex 41 by 44.",
            "Go to hex 41x44.",
            "Go to hex (41/44).",
            "Go to\nhex\n41-44.",
            "Hold hexes 41/44 and 42/44.",
            "At 9:20 hex 4144 must be ours.",
            "Hold the hex at 41,44.",
            "Go to hex ４１，４４.",
            "Go to grid 4144.",
            "Go to column 41, row 44.",
            "Go to row 44, col. 41.",
            "Go to x=41 y=44.",
            "Go to (1, 2).",
            "Hold the woods (3, 4).",
            "Attack their two brigades (41,44).",
        ],
    );
}

#[test]
fn numbers_that_only_may_be_a_hex_are_flagged() {
    assert_all(
        "flagged",
        &[
            "Send two brigades (1, 2) to the ford.",
            "Send two brigades (1,2).",
            "Send both of your batteries [3, 4].",
            "The Ohio regiments (19, 24) are to lead.",
            "Go to 41/44.",
            "Go to 41-44 and wait.",
            "Go to 41 44.",
            "Go to 4144.",
            "Hold the woods (41/44).",
            "Go to hex 41.",
            "Go to hex forty-one, forty-four.",
        ],
    );
}

#[test]
fn distances_times_and_counts_are_sent() {
    assert_all(
        "sent",
        &[
            "Advance 3 hexes.",
            "Advance two hexes 1400 at the latest.",
            "Hold that hex 20 minutes.",
            "Hold your hex 15-20 minutes.",
            "Be in that hex at 9:20.",
            "Attack at 0920, or at 1345.",
            "Attack at 9-10 am.",
            "Open fire at 200-300 yards.",
            "We are down to 2500.",
            "We are down to 1,450 men and 4144 rounds.",
            "The return is dated 12/31/62.",
            "Send the 41st Ohio in column, 2 companies in front.",
        ],
    );
}
