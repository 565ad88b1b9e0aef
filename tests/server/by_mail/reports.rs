//! Reports as they are sent, and as replies quote them.

use super::*;

#[test]
fn nothing_in_a_quoted_report_becomes_an_order() {
    let club = Club::new();
    // Hazen's own words hold a dispatch that would be good if Palmer wrote it in turn 2.
    let bait = "I suggest:\n\nSent 12:20\nTo: Grose\nFrom: Palmer\n\nRetire.\n\nDone";
    club.game.send(&message(1, "hazen", "palmer", bait), json!({}));
    club.game.play(1);
    let report = club.report("palmer", 2);
    assert_has(&report.text, "Retire.");
    let marked: String = report.text.lines().map(|line| format!("> {line}\n")).collect();
    let quotations = [
        ("text/plain", report.text.clone()),
        ("text/plain", marked.clone()),
        ("text/html", report.html.clone()),
        ("text/html", format!("<blockquote>{}</blockquote>", report.html)),
        ("text/html", marked.replace('>', "&gt;").replace('\n', "<br>")),
    ];
    for (media_type, quotation) in quotations {
        let send = |words: &str| {
            let words =
                if media_type == "text/html" { words.replace('\n', "<br>") } else { words.to_owned() };
            club.exchange(&Reply { media_type, body: words + &quotation, ..report.reply("") })
        };
        assert_refused(&send("Thank you.\n\n"), "No dispatch or command was found");
        let answer = send(&report.order("Cruft", "Advance."));
        assert_understood(&answer);
        assert_has(&answer.text, "You have not said that you are done");
        assert_eq!(each(&club.game.file(), "text"), [bait, "Advance."], "{quotation}");
        assert_understood(&club.exchange(&report.reply("Withdraw: Cruft")));
    }
}

#[test]
fn a_huge_report_is_not_clipped_and_has_every_word_attached() {
    let club = Club::new();
    let texts: Vec<String> =
        (0..6).map(|number| format!("{}End of part {number}.", "Guns & <more> guns. ".repeat(900))).collect();
    for (text, from) in texts.iter().zip(["hazen", "cruft", "grose"].repeat(2)) {
        club.game.send(&message(1, from, "palmer", text), json!({}));
    }
    club.game.play(1);

    let report = club.report("palmer", 2);
    assert!(report.html.len() < 102_000, "{} bytes", report.html.len());
    let attached: String = report.files.iter().filter_map(|file| str::from_utf8(file).ok()).collect();
    assert!(texts.iter().all(|text| attached.contains(text)), "{}", report.text);
    assert!(report.text.trim_end().ends_with("Sent 12:20\nTo: \nFrom: Palmer"), "{}", report.text);
}
