//! The writer's own lines: courtesies, wrapping, news that he passes on, and what he types into the quotation.

use super::{programs::ATTRIBUTIONS, *};

#[test]
fn plain_courtesies_are_left_out() {
    for greeting in [
        "Hi Jim,",
        "Good morning all!\n\nHere are my orders for turn 5:",
        "Hallo Jürgen,",
        "Sorry for the delay. Orders follow.",
    ] {
        for farewell in [
            "Thanks,\nbob",
            "Mit freundlichen Grüßen,\nBob Smith\nColonel, Army of the Cumberland\nPhone: (615) 555-0142",
            "Thanks for running the game. Merry Christmas! 🎄",
            "-- \nBob Smith\nProud member of the club since 1998\n\n“I propose to move immediately upon your works.”",
            "This e-mail is confidential. If you have received it in error, please\ntell the sender and do not keep it.",
        ] {
            assert_whole(TEXT, &format!("{greeting}\n\n{ORDER}\n\nDone\n\n{farewell}"), &[READ[0], "Done"]);
        }
    }
}

#[test]
fn anything_else_outside_a_dispatch_is_handed_back() {
    for words in [
        "hold the ford",
        "Attack",
        "Wood too",
        "Guns To The Ford",
        "KEEP GUNS NEAR RAILROAD",
        "Same as last turn.",
        "Guns on the hill!",
        "2 couriers",
        "41,44",
        "My orders are attached.",
    ] {
        for body in [
            format!("{words}\n\nDone\n\n{ORDER}"),
            format!("{ORDER}\nDone\n{words}"),
            format!("{ORDER}\nDone\n\nThanks,\nBob\n\n{words}"),
            format!("{ORDER}\n\n-- \nBob\n\n{words}"),
        ] {
            assert_eq!(reading(&body).unread, [Unread::Words(words.to_owned())], "{body}");
        }
    }
    assert_eq!(reading("My orders are below.\nDone").unread, [Unread::Words("My orders are below.".into())]);
}

#[test]
fn words_in_a_heading_are_not_passed_over() {
    assert_eq!(
        read("To: Rains\nOrder (hold if pressed)\nAdvance."),
        ["|Rains||Order (hold if pressed)\nAdvance."]
    );
    assert_eq!(
        reading("Sent: 0720 attack at once\nTo: Rains\nGo.").unread,
        [Unread::Words("0720 attack at once".into())]
    );
}

#[test]
fn wrapped_lines_are_read_as_typed_at_any_width() {
    let text = "Hold the lane with both brigades, throw up a line of rails along the edge of the cedars, and let me know when it is done.";
    let names = "Gen. Ector; Gen. Rains; Gen. Van Cleve; Col. Harper; Col. Vance; Gen. McNair; Gen. Liddell; Gen. Polk";
    let typed = format!("Route: {names}; 41,44\n\nTo: {names}\n\n{text}");
    let whole = read(&typed);
    assert_eq!(whole[1], format!("|{names}||{text}"));
    for width in 40..=100 {
        let whole: Vec<&str> = whole.iter().map(String::as_str).collect();
        assert_whole(TEXT, &wrapped(&typed, width, ""), &whole);
        assert_whole(FLOWED, &wrapped(&typed, width, " "), &whole);
    }
}

#[test]
fn done_after_a_line_with_no_full_stop_still_counts() {
    for (text, done) in [
        ("Stay where you are", "done"),
        ("Hold the lane with both brigades and all the guns that you have", "Done"),
    ] {
        assert_eq!(
            read(&format!("To: Rains\n{text}\n{done}")),
            [format!("|Rains||{text}"), "Done".to_owned()]
        );
    }
}

#[test]
fn news_that_he_passes_on_stays_in_his_message() {
    let heading = "Sent 0720\nTo: Hardee\nFrom: Gen. McCown\nMessage\n\n";
    for news in [
        "Rains writes:\n> Three brigades are crossing.\n> I cannot hold.\n> Send help.\n> Quickly.",
        "I had this just now.\n\n> Sent 0700\n> To: McCown\n> From: Rains\n>\n> They are crossing.",
        "Read this.\n\nSent 0700\nTo: General McCown\nFrom: Gen. Rains\n\nThey are crossing.",
        "I pass on this from Rains:\n\nSent 0700\nTo: Ector\nFrom: Gen. Rains\n\nThey are crossing.",
        "[Message received]\nSent 07:00\nTo: Gen. McCown\nFrom: Gen. Rains\n\nThey are crossing.",
    ] {
        for quotation in [String::new(), format!("{}\n{}", ATTRIBUTIONS[0], marked(&report())), report()] {
            let message = format!("07:20|Hardee|Gen. McCown|{news}");
            assert_whole(TEXT, &format!("{heading}{news}\n\n{quotation}"), &[&message]);
            assert_whole(
                TEXT,
                &format!("{heading}{news}\n\n{ORDER}\n\nDone\n\n{quotation}"),
                &[&message, READ[0], "Done"],
            );
        }
    }
}

#[test]
fn a_misspelt_sender_does_not_put_one_order_into_another() {
    assert_eq!(
        read(&format!("{ORDER}\n\nTo: Rains\nFrom: MacCown\nHold.")),
        [READ[0], "|Rains|MacCown|Hold."]
    );
}

#[test]
fn another_mail_above_the_report_is_carried_or_handed_back_and_his_own_is_quotation() {
    let under = |author: &str, quoted: &str| {
        let own = format!("{ORDER}\n\nOn Dec 23, 2026 at 9:00 AM <{author}@example.test> wrote:\n{quoted}");
        format!("{own}\n\n{}\n{}", ATTRIBUTIONS[0], report())
    };
    assert!(read(&under("rains", "> They are crossing."))[0].ends_with("> They are crossing."));
    let unread = reading(&under("rains", "To: Rains\nThey are crossing.")).unread;
    assert!(
        matches!(&unread[..], [Unread::Words(words)] if words.contains("They are crossing.")),
        "{unread:?}"
    );
    assert_whole(TEXT, &under("mccown", "To: Rains\nHold."), &READ);
}

#[test]
fn what_he_types_below_an_unmarked_quotation_is_handed_back() {
    let sent = format!(
        "{}\nHold until relieved.\n\nThe link signs you in, so keep it to yourself.\n\nYOUR ORDERS\n\nReply to this mail.\n\nSent 07:20\nTo: \nFrom: Gen. McCown\n",
        report()
    );
    let handed_back = |quotation: String| {
        let mut written = mail(TEXT, &format!("Done\n\n{}\n\n{quotation}", ATTRIBUTIONS[0])).written;
        written
            .hand_back_insertions(Some(Answered { text: &sent, html: "" }), |from| from.contains("McCown"));
        assert_eq!(written.asked.requests, [Request::Done]);
        written.asked.unread
    };
    for words in [ORDER, "Route: 41,44", "Have Rains hold the lane.", "Yes, by all means."] {
        assert_eq!(handed_back(format!("{sent}\n{words}")), [Unread::InQuotation(words.to_owned())]);
    }
    for words in ["To: Rains\nHold.", "Withdraw: Rains", "Rains is to fall back."] {
        let between = sent.replace("Hold until", &format!("{words}\n\nHold until"));
        assert_eq!(handed_back(between), [Unread::InQuotation(words.to_owned())]);
    }
    for end in ["", "\nBob Smith\n", "\nThis email has been checked for viruses.\nwww.example.test"] {
        assert_eq!(handed_back(wrapped(&format!("{sent}{end}"), 50, "")), []);
    }
}
