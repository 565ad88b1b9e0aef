//! Mail that no person wrote, and mail that only looks so.

use super::*;

fn sent(headers: &str, body: &str) -> Inbound {
    Inbound::read(format!("{headers}\n\n{body}").as_bytes())
}

#[test]
fn a_mark_that_peoples_mail_also_bears_does_not_make_it_a_machines() {
    for mark in [
        "Precedence: bulk",
        "Precedence: junk",
        "X-Auto-Response-Suppress: DR, OOF",
        "Auto-Submitted: auto-forwarded",
    ] {
        let headers = format!("{mark}\nFrom: a@b.test\nSubject: Re: x");
        for body in
            [ORDER.to_owned(), format!("I am on vacation, so let Rains decide.\n\n{}", marked(&report()))]
        {
            let mail = sent(&headers, &body);
            assert_eq!((mail.machine, mail.may_be_automatic), (None, false), "{mark}: {body}");
        }
    }
    let bulk = |body: &str| sent("Precedence: bulk\nFrom: a@b.test\nSubject: Re: x", body);
    assert_eq!((bulk("Have Rains hold.").machine, bulk("Have Rains hold.").may_be_automatic), (None, true));
    assert_eq!(bulk("I am out of the office until Monday.").machine, Some(Machine::AutoReply));
}

#[test]
fn a_player_may_be_a_postmaster_or_speak_of_a_bounce() {
    assert_eq!(sent("From: postmaster@b.test\nSubject: Re: x", ORDER).machine, None);
    assert_eq!(sent("From: a@b.test\nSubject: Re: x", "My last mail could not be delivered.").machine, None);
    assert_eq!(
        sent("From: a@b.test\nSubject: x", &format!("{ORDER}\nMy note was not delivered.")).machine,
        None
    );
}

#[test]
fn an_emoji_alone_is_a_reaction_and_with_words_is_not() {
    let quoted = marked(&report());
    for body in [
        "👍".to_owned(),
        "❤️\n\nAlex hat über Gmail reagiert".to_owned(),
        "[heart]\tAlex hat auf Ihre Nachricht reagiert:".to_owned(),
    ] {
        assert_eq!(mail(TEXT, &format!("{body}\n\n{quoted}")).machine, Some(Machine::Reaction), "{body}");
    }
    let outlook =
        "<img alt=\"like\" src=\"https://example.test/like.png\"> Alex reacted to your message:<hr>";
    assert_eq!(mail(HTML, &format!("{outlook}{}", as_html(&report()))).machine, Some(Machine::Reaction));
    for body in ["👍\nDone", "👍\nHave Rains hold.", "👍 But who has the guns?"] {
        assert_eq!(mail(TEXT, &format!("{body}\n\n{quoted}")).machine, None, "{body}");
    }
}

#[test]
fn only_a_bounce_among_amazons_notices_is_a_failure() {
    let notice = |kind: &str| {
        let json = format!(
            r#"{{"Message": "{{\"notificationType\":\"{kind}\",\"diagnosticCode\":\"smtp; 550 gone\"}}"}}"#
        );
        sent("From: notices@b.test\nSubject: AWS Notification Message", &json).machine
    };
    assert_eq!(notice("Bounce"), Some(Machine::Bounce("550 gone".into())));
    assert_eq!(
        [notice("Delivery"), notice("Complaint")],
        [Some(Machine::AutoReply), Some(Machine::AutoReply)]
    );
}
