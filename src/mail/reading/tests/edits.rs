//! A quotation compared with the mail that was sent.

use super::*;

const NEWS: &str =
    "The enemy’s guns are on the knoll beyond the lane, and Rains says that he can hold until noon.";
const WARNING: &str = "The link signs you in, so keep it to yourself.";
const BLANK: &str = "Sent 07:20\nTo: \nFrom: Gen. McCown";
const LINK: &str = "https://example.test/in/0123456789abcdef0123456789abcdef";
const SLOT: &str = "fedcba9876543210fedcba9876543210";
const GMAIL: &str = "On Fri, Dec 25, 2026 at 9:30 PM Adjutant <a@b.test> wrote:\n";
const OUTLOOK: &str = "From: Adjutant <a@b.test>\nSent: Friday, December 25, 2026 9:34 PM\nTo: b@b.test\nSubject: Stones River: report\nfor Gen. McCown\n\n";

fn text(link: &str) -> String {
    format!(
        "{}\n{NEWS}\n\nOpen your desk:\n{link}\n\n{WARNING}\n\nYOUR ORDERS\n\nReply to this mail.\n\n{BLANK}\n",
        report()
    )
}

fn html(link: &str) -> String {
    format!(
        "{}<p>{NEWS}</p><h2>Your map</h2><p><img src=\"cid:map\" alt=\"Your map, with each force\"></p>\
         <p><a href=\"{link}\">Open your desk</a></p><p>{WARNING}</p><h2>Your orders</h2>\
         <p>Reply to this mail. <a href=\"{link}\">Start a reply with them filled in.</a></p>{}",
        as_html(&report()),
        as_html(BLANK)
    )
}

fn handed_back(kind: &str, quotation: &str) -> Vec<Unread> {
    let mut written = mail(kind, &format!("Done\n\n{quotation}")).written;
    written.hand_back_insertions(Some(Answered { text: &text(SLOT), html: &html(SLOT) }), |_| true);
    assert_eq!(written.asked.requests, [Request::Done], "{quotation}");
    written.asked.unread
}

/// With marks, without them, and in HTML.
#[track_caller]
fn assert_found(quoted: &str, words: Option<&str>) {
    let found = Vec::from_iter(words.map(|words| Unread::InQuotation(words.to_owned())));
    let in_html = format!("{}<blockquote>{}</blockquote>", as_html(GMAIL), as_html(quoted));
    for (kind, quotation) in
        [(TEXT, format!("{GMAIL}{}", marked(quoted))), (TEXT, format!("{OUTLOOK}{quoted}")), (HTML, in_html)]
    {
        assert_eq!(handed_back(kind, &quotation), found, "{quotation}");
    }
}

#[test]
fn words_typed_anywhere_in_the_quotation_are_handed_back() {
    let sent = text(LINK);
    for words in ["To: Rains\nFall back.", "Rains to the lane", "Hold", "Да"] {
        for before in ["Stones River", "The enemy"] {
            assert_found(&sent.replace(before, &format!("{words}\n\n{before}")), Some(words));
        }
    }
    assert_found(&format!("To: Rains\n\nFall back.\n\n{sent}"), Some("To: Rains\nFall back."));
    assert_found(&sent.replace("noon.", "noon. - GOOD"), Some(&format!("{NEWS} - GOOD")));
    let edited = html(LINK).replace("noon.", "noon.<br>Let him.");
    assert_eq!(
        handed_back(HTML, &format!("<blockquote>{edited}</blockquote>")),
        [Unread::InQuotation("Let him.".into())]
    );
}

#[test]
fn what_mail_programs_do_to_a_quotation_is_not_his() {
    let sent = text(LINK);
    let from_html = sent
        .replace("Open your desk:\n", "Your map\n\n[image: Your map, with each force]\n\nOpen your desk ")
        .replace(
            "this mail.",
            "this mail. Start a reply with them filled in.<mailto:a@b.test?body=Sent%2007>",
        );
    for width in [30, 50, 72, 1000] {
        assert_found(&wrapped(&sent, width, ""), None);
        assert_found(&wrapped(&from_html, width, ""), None);
    }
    for quoted in [
        sent.replace('’', "â€™"),
        sent.replace("abcdef\n", "\nab12ef\n"),
        sent.replace(NEWS, "[snip]"),
        format!("CAUTION: This email is from outside. Do not follow links.\n\n{sent}"),
        format!("{sent}\n{GMAIL}{}", sent.replace(NEWS, "Older news.\n\nHold the ford.")),
        format!("{}\nBob Smith", report()),
    ] {
        assert_found(&quoted, None);
    }
    for tag in ["div", "blockquote"] {
        assert_eq!(handed_back(HTML, &format!("<{tag}>{}</{tag}>", html(LINK))), []);
    }
}
