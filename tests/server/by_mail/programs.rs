//! Whole mails as various programs send them, through `adjutant read-mail`.

use std::{fs, path::Path};

use super::*;

const HOLD: &str = "Hold the Round Forest.";

fn read(raw: &[u8]) -> Value {
    serde_json::from_str(&Installation::new().pipe(&["read-mail", "-"], raw).ok()).unwrap()
}

fn sample(name: &str) -> Value {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/server/by_mail/mails");
    read(&fs::read(folder.join(name).with_extension("eml")).unwrap())
}

/// It holds one dispatch with this text, these commands, and nothing that is not acted on.
#[track_caller]
fn assert_reads(name: &str, text: &str, commands: &[&str]) -> Value {
    let mail = sample(name);
    assert_eq!(each(&mail["dispatches"], "text"), [text], "{name}");
    assert_eq!(each(&mail["commands"], "command"), commands, "{name}");
    assert_eq!(mail["not_acted_on"], json!([]), "{name}");
    mail
}

#[test]
fn joined_lines_are_read_as_typed() {
    assert_reads("lines-joined-done", &format!("{HOLD}\nKeep your guns behind the railroad."), &["done"]);
    assert_reads("lines-joined-one-line", HOLD, &["done"]);
    assert_reads("last-line-joined-to-attribution", "Move to the Round Forest.\nHold it at all costs.", &[]);
}

#[test]
fn a_text_attachment_is_read() {
    assert_reads("attached-text-done", HOLD, &["done"]);
}

#[test]
fn wrapped_lines_are_read_as_typed() {
    assert_reads(
        "wrapped-done",
        &format!("{HOLD} Throw up a line of rails, and let me know when it is done."),
        &[],
    );
    let to = assert_reads("wrapped-to", "Hold your ground.", &[])["dispatches"][0]["to"].take();
    assert_has(to.as_str().unwrap(), "Col. Hazen; Col. Grose; Col. Harker");
    assert_eq!(sample("wrapped-route")["commands"][0]["stops"][5], "Gen. Rosecrans");
}

#[test]
fn struck_words_are_left_out() {
    assert_reads("struck-html", HOLD, &[]);
}

#[test]
fn news_that_is_passed_on_stays_in_the_message() {
    let copied =
        "I pass on this from Palmer.\n\nSent 0540\nTo: Crittenden\nFrom: Palmer\n\nThe enemy is at the ford.";
    assert_reads("passed-on-with-heading", copied, &[]);
    let quoted = "General, I hold the Round Forest for the present.\n\nPalmer writes:\n\
                  > Three brigades are crossing below the ford.\n> I cannot hold an hour.";
    assert_reads("passed-on-writes", quoted, &["done"]);
}

#[test]
fn a_programs_own_lines_are_no_part_of_the_order() {
    for name in [
        "attribution-dashes",
        "attribution-polish",
        "separator-german",
        "footer-german",
        "footer-yahoo",
        "logo-placeholder",
        "pgp-inline",
    ] {
        assert_reads(name, HOLD, &[]);
    }
    assert_eq!(each(&sample("header-in-another-language")["dispatches"], "text"), [HOLD]);
}

#[test]
fn a_part_with_no_label_or_a_wrong_one_is_read() {
    assert_reads("windows-1252-unlabelled", "Hold Wayne’s Hill – the “key” to the field. Général.", &[]);
    assert_eq!(assert_reads("bom-labelled-latin1", HOLD, &[])["dispatches"][0]["sent"], "06:00");
}

#[test]
fn what_is_not_read_is_listed_with_its_cause() {
    assert_eq!(each(&sample("sketch")["dispatches"], "text"), ["My line runs as in this sketch."]);
    for (name, kind) in [
        ("sketch", "picture"),
        ("smime-opaque", "signed"),
        ("order-below-unmarked-quotation", "in_quotation"),
    ] {
        assert_eq!(each(&sample(name)["not_acted_on"], "kind"), [kind], "{name}");
    }
}

#[test]
fn done_is_listed_only_if_it_would_count() {
    assert_eq!(read(b"To: Cruft\n\nHold.\n\nDone\n\nGrose too")["commands"], json!([]));
}

#[test]
fn a_reaction_is_a_machines_and_an_order_marked_as_bulk_is_not() {
    let kinds = ["reaction-gmail", "reaction-outlook", "marked-bulk"].map(|name| sample(name)["kind"].take());
    assert_eq!(kinds, ["auto_reply", "auto_reply", "orders"]);
}

#[test]
fn a_bounce_with_no_report_part_is_known() {
    let bounces = [
        "From: post_master@text.example.test\nSubject: Re: Report\n\nError: Invalid user address\n",
        "From: james@example.test\nSubject: Re: Report\n\nMessage details:\n  MAIL FROM: post@example.test\n  RCPT TO: p@example.test\n",
        "From: club-admin@example.test\nX-MLServer: fml 4.0.3\nSubject: You are not member\n\nYou are not a member of this list.\n",
        "From: no-reply@example.test\nSubject: =?UTF-8?B?44Ko44Op44O8?=\n\nCould not be delivered to: <p@example.test>\nAs their mailbox is full.\n",
        "From: gateway@example.test\nSubject: Delivery Status\n\n--- The following addresses had delivery problems ---\n\n<p@example.test> (User unknown)\n",
        "From: root@example.test\nSubject: Report\n\n----- Transcript of session follows -----\n550 <p@example.test>... Host unknown\n",
        "From: sysadmin@pix.example.test\nSubject: Undeliverable Message\n\nMessage could not be delivered to mobile.\n",
        "From: no-reply@sns.example.test\nSubject: AWS Notification Message\n\n{\"notificationType\":\"Bounce\",\"bounce\":{\"bounceType\":\"Permanent\"}}\n",
    ];
    for bounce in bounces {
        assert_eq!(read(bounce.as_bytes())["kind"], "bounce", "{bounce}");
    }
}
