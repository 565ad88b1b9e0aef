//! Reports as they are sent, and as replies quote them.

use super::*;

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
