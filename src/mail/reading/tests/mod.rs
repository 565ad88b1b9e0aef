mod accounting;
mod contents;
mod doubts;
mod edits;
mod lines;
mod machines;
mod programs;

use adjutant_rules::state::dispatch::Kind;
use proptest::{prelude::*, test_runner::RngSeed};

use super::{
    orders::{Request, Typed},
    *,
};
use crate::report::mails::TOP_LINE;

const ORDER: &str = "Sent 0720\nTo: Gen. Ector\nFrom: Gen. McCown\nAdvance to the lane.";
const QUOTED: &str = "Sent 07:00\nTo: Gen. McCown\nFrom: Gen. Hardee\n\nAttack at once.";

fn mail(kind: &str, body: &str) -> Inbound {
    Inbound::read(
        format!(
            "From: McCown@Example.test\r\nTo: a@b.test\r\nSubject: Re: x\r\nContent-Type: {kind}\r\n\r\n{}",
            body.replace('\n', "\r\n")
        )
        .as_bytes(),
    )
}

#[test]
fn a_mail_within_a_mail_within_a_part_leaves_the_words_above_it() {
    let enclosed = "Content-Type: message/rfc822\n\n".repeat(2);
    let read = mail("multipart/mixed; boundary=b", &format!("--b\n\n{ORDER}\n--b\n{enclosed}R\n\n--b--"));
    assert_eq!(read.written.text, ORDER);
}

/// Each dispatch as "time|to|from|text", and any other request as it prints.
fn read_as(kind: &str, body: &str) -> Vec<String> {
    let shown = |request: Request| match request {
        Request::Dispatch(typed) => {
            let time = typed.time().map(times::TimeOfDay::clock);
            [time, typed.to, typed.from, Some(typed.text)].map(Option::unwrap_or_default).join("|")
        }
        other => format!("{other:?}"),
    };
    mail(kind, body).written.asked.requests.into_iter().map(shown).collect()
}

fn reading(body: &str) -> orders::Reading {
    mail("text/plain; charset=utf-8", body).written.asked
}

fn read(body: &str) -> Vec<String> {
    read_as("text/plain; charset=utf-8", body)
}

/// It gives these requests, and nothing in it is handed back.
#[track_caller]
fn assert_whole(kind: &str, body: &str, requests: &[&str]) {
    assert_eq!(read_as(kind, body), requests, "{body}");
    assert_eq!(mail(kind, body).written.asked.unread, [], "{body}");
}

fn report() -> String {
    format!("-- {TOP_LINE} --\n\nStones River: turn 5\n\n[Order received]\n{QUOTED}\n")
}

fn marked(text: &str) -> String {
    text.lines().map(|line| format!("> {line}\n")).collect()
}

fn as_html(text: &str) -> String {
    let line = |line: &str| match line.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;") {
        blank if blank.is_empty() => "<div><br></div>".to_owned(),
        line => format!("<div>{line}</div>"),
    };
    text.lines().map(line).collect()
}

/// Each line broken at spaces, with `end` before each new line break.
fn wrapped(text: &str, width: usize, end: &str) -> String {
    let mut wrapped = String::new();
    for line in text.lines() {
        let mut column = 0;
        for (place, word) in line.split(' ').enumerate() {
            if place > 0 && column + word.chars().count() > width {
                wrapped.extend([end, "\n"]);
                column = 0;
            } else if place > 0 {
                wrapped.push(' ');
            }
            wrapped += word;
            column += word.chars().count() + 1;
        }
        wrapped.push('\n');
    }
    wrapped
}

const TEXT: &str = "text/plain; charset=utf-8";
const FLOWED: &str = "text/plain; charset=utf-8; format=flowed";
const HTML: &str = "text/html; charset=utf-8";
const READ: [&str; 1] = ["07:20|Gen. Ector|Gen. McCown|Advance to the lane."];

#[test]
fn one_order_reads_alike_however_it_is_typed() {
    let bodies = [
        ORDER.to_owned(),
        format!("\u{feff}Hello Rich,\n\nMy orders:\n\n{ORDER}\n\nThanks,\nAlex\n"),
        format!("{ORDER}\n\n-- \nAlex\nPhone: 555\n"),
        format!("{ORDER}\n\nSent from my iPhone"),
        "Sent 0720 by courier\nTo Gen. Ector\nFrom Gen. McCown\nAdvance to the lane.".to_owned(),
        "1. To; Gen. Ector\nFrom: Gen. McCown\nSent: @ 0720\nOrder: Advance to the lane.".to_owned(),
        "from: Gen. McCown\nTO:Gen. Ector\nSent: 7:20 AM\n\nAdvance to the lane.".to_owned(),
        "Sent 720 / To: Gen. Ector / From: Gen. McCown\nAdvance to the lane.".to_owned(),
        "*Sent:* 0720\n\n*To:* Gen.\u{a0}Ector\n\n*From:* Gen. McCown\n-----\nAdvance to the lane."
            .to_owned(),
        format!("{ORDER}\n\nSent 0720\nTo: \nFrom: Gen. McCown\n"),
    ];
    for body in bodies {
        assert_eq!(read(&body), READ, "{body}");
    }
}

#[test]
fn a_dispatch_in_the_quotation_is_never_a_new_one() {
    let marked: String = QUOTED.lines().map(|line| format!("> {line}\n")).collect();
    let quotations = [
        format!("\nOn Mon, Apr 2, 2027 at 6:26 PM, Adjutant <a@b.test>\nwrote:\n\n{marked}"),
        format!("02.04.2027 14:20 пользователь \"a\" <\na@b.test> написал:\n\n{marked}"),
        format!("\nOn Monday, April 2, 2027, 6:26 PM, Adjutant wrote:\n\n{QUOTED}"),
        format!("\n-----Original Message-----\n{QUOTED}"),
        format!(
            "\n________________\nFrom: Adjutant\nSent: Monday 4:22 PM\nTo: Alex\nSubject: Report\n\n{QUOTED}"
        ),
        format!("Sent: Monday\nFrom: \"Adjutant\" <a@b.test>\nTo: Alex\n{QUOTED}"),
        format!("\nVon: Adjutant <a@b.test>\nGesendet: Montag\nAn: Alex\n\n{QUOTED}"),
        format!("\n-- {TOP_LINE} --\n{QUOTED}"),
        format!("\n[Order received]\n{QUOTED}"),
        marked.clone(),
    ];
    for quotation in quotations {
        assert_eq!(read(&format!("{ORDER}\n{quotation}")), READ, "{quotation}");
        assert_eq!(read(&quotation), [""; 0], "{quotation}");
    }
    assert_eq!(read(&format!("On 04/02/2027 06:26 PM, Adjutant wrote:\n{marked}{ORDER}")), READ);
}

#[test]
fn html_is_read_like_text() {
    let lines = |text: &str, open: &str, close: &str| {
        text.lines().map(|line| format!("{open}{line}{close}")).collect::<String>()
    };
    let quoted = lines(QUOTED, "", "<br>");
    let bodies = [
        format!("{}<blockquote>{quoted}</blockquote>", lines(ORDER, "<div>", "</div>")),
        format!(
            "<style>p {{}}</style>{}<p class=MsoNormal><b>From:</b> a@b.test<br><b>Sent:</b> Monday</p>{quoted}",
            lines(ORDER, "<p class=MsoNormal>", "</p>")
        ),
        format!(
            "<table><tr><td>{}</td></tr></table>",
            lines(&ORDER.replace("To:", "<b>To:</b>"), "", "<br>")
        ),
    ];
    for body in bodies {
        assert_eq!(read_as("text/html", &body), READ, "{body}");
    }
}

#[test]
fn flowed_lines_are_joined_but_headers_are_not() {
    assert_eq!(
        read_as(
            "text/plain; format=flowed",
            "Sent 0720 \nTo: Gen. Ector \nFrom: Gen. McCown \nAdvance to \nthe lane.\n"
        ),
        READ
    );
}

#[test]
fn dispatches_follow_one_another_with_or_without_a_rule() {
    let body = format!(
        "{ORDER}\nTo: Rains\nSent two regiments to you.\nBragg wrote:\nWithdraw: now.\n=====\nSent noon\nTo: McNair\nHelp\n\nDone"
    );
    assert_eq!(
        read(&body),
        [
            READ[0],
            "|Rains||Sent two regiments to you.\nBragg wrote:\nWithdraw: now.",
            "12:00|McNair||Help",
            "Done"
        ]
    );
}

#[test]
fn plain_words_give_the_options_and_commands() {
    let reading = reading(
        "Hi!\nWithdraw my order to Rains.\nRoute: hex 41,44, Maney then (40, 44)\nQuestion: is it\nraining?\n---\nTo: Ector\nMessage, two couriers\nReceipt: yes\nIn person\nOrder your men up.",
    );
    let typed = Typed {
        to: Some("Ector".into()),
        text: "Order your men up.".into(),
        kind: Kind::Message,
        couriers: Some(2),
        receipt: true,
        in_person: true,
        ..Typed::default()
    };
    let stops = ["41 44", "Maney", "40 44"].map(String::from).to_vec();
    assert_eq!(
        reading.requests,
        [
            Request::Withdraw("Rains".into()),
            Request::Route(stops),
            Request::Question("is it\nraining?".into()),
            Request::Dispatch(typed)
        ]
    );
    assert_eq!(
        (reading.greeting.concat().as_str(), read("No orders.\n\nHELP")),
        ("Hi!", vec!["Done".to_owned(), "Help".to_owned()])
    );
}

#[test]
fn done_is_obeyed_whatever_signature_follows_it() {
    for end in
        ["Done\n\nBob Smith\nColonel, ACWGC", "Thanks, Bob\n\nDone", "Sent from my iPhone\n\nDone, thanks"]
    {
        assert_eq!(read(&format!("{ORDER}\n\n{end}")), [READ[0], "Done"], "{end}");
    }
    for alone in [
        "Hi Jim, no orders.",
        "No orders for this turn, thanks. Bob",
        "Sent 0720\nTo:\nFrom: Gen. McCown\nDone",
    ] {
        assert_eq!(read(alone), ["Done"], "{alone}");
    }
}

#[test]
fn an_orders_own_lines_are_never_taken_for_a_quotation_or_a_farewell() {
    let texts = [
        "Be at the ford @ 0700 and do as follows:\n1. Cross.",
        "On 12/31/62 at dawn McCook wrote:\nthe enemy is massing.",
        "If the enemy is\n> 2 brigades fall back,\notherwise attack.",
        "Subject: the reserve\nCome up.",
        "Hold.\n\nThanks.\nKeep Negley in reserve.",
        "From the ford, march north until 2000 hours.",
    ];
    for text in texts {
        assert_eq!(
            read(&format!("Sent 0720\nTo: Rains\n{text}\n\n{ORDER}")),
            [&format!("07:20|Rains||{text}"), READ[0]]
        );
    }
}

#[test]
fn words_that_belong_to_no_dispatch_are_handed_back_and_go_to_nobody() {
    let endings = [
        ("\nRegards,\nBob\n\nP.S. Do not cross.", ""),
        ("***\nP.S. Do not cross.", ""),
        ("\n> From: Gen. Rains\n> Shall I?\nP.S. Do not cross.", "> From: Gen. Rains\n> Shall I?\n"),
    ];
    for (ending, cited) in endings {
        let body = format!("{ORDER}\n{ending}");
        assert_eq!(
            (read(&body), reading(&body).unread),
            (READ.map(String::from).to_vec(), vec![Unread::Words(format!("{cited}P.S. Do not cross."))])
        );
    }
}

#[test]
fn a_blank_order_filled_in_inside_the_quotation_is_noticed() {
    let noticed = |to: &str| {
        let body =
            format!("Done\n> -- {TOP_LINE} --\n> YOUR ORDERS\n>\n> Sent 07:20\n> To: {to}\n> From: Me");
        let mut written = mail("text/plain", &body).written;
        written.hand_back_insertions(None, |_| true);
        matches!(written.asked.unread[..], [Unread::InQuotation(_)])
    };
    assert_eq!([noticed(""), noticed("Ector")], [false, true]);
}

#[test]
fn a_message_is_known_by_any_likely_wording() {
    for heading in [
        "To: A\nMessage: ",
        "To: A\nMessage - 1 courier\n",
        "To: A\nMessage (it is not an order)\n",
        "Message\nTo: A\n",
    ] {
        let [Request::Dispatch(typed)] = &reading(&format!("{heading}All quiet.")).requests[..] else {
            panic!("{heading}")
        };
        assert_eq!((typed.kind, typed.text.as_str()), (Kind::Message, "All quiet."));
    }
}

#[test]
fn html_nested_without_end_is_still_read() {
    for nest in ["<ul><li>", "<blockquote>", "<table><tr><td>", "<s>", "<ol start=9223372036854775807><li>"] {
        let html = format!("{}<br>-----<br>{}", ORDER.replace('\n', "<br>"), nest.repeat(4000));
        assert_eq!(read_as("text/html", &html), READ);
    }
}

#[test]
fn a_token_is_taken_from_the_address_or_subject_and_never_from_the_quotation() {
    let [address, subject, quoted] = ["a", "B", "c"].map(|digit| digit.repeat(20));
    let inbound = Inbound::read(
        format!("From: P <P@x.test>\nTo: club+{address}@x.test\nSubject: Re: [{subject}] x\n\n> {quoted}")
            .as_bytes(),
    );
    assert_eq!(
        (inbound.tokens, inbound.from),
        (vec![address, subject.to_lowercase()], "p@x.test".to_owned())
    );
}

#[test]
fn only_a_failed_action_is_a_bounce() {
    let report = |action: &str| {
        let head = "From: MAILER-DAEMON@x.test\nContent-Type: multipart/report; boundary=b\n\n--b\nContent-Type: message/delivery-status\n\n";
        Inbound::read(
            format!("{head}Action: {action}\nDiagnostic-Code: smtp; 550 no\n such user\n--b--\n").as_bytes(),
        )
        .machine
    };
    assert_eq!(
        [report("failed"), report("delayed")],
        [Some(Machine::Bounce("550 no such user".into())), Some(Machine::AutoReply)]
    );
    for header in [
        "X-Apple-Action: VACATION",
        "X-Auto-Response-Suppress: All",
        "Auto-Submitted: auto-replied",
        "Return-Path: <>",
    ] {
        assert_eq!(
            Inbound::read(format!("{header}\nFrom: a@b.test\nSubject: Re: x\n\n{ORDER}").as_bytes()).machine,
            Some(Machine::AutoReply)
        );
    }
    assert_eq!(
        Inbound::read(format!("Auto-Submitted: no\nFrom: a@b.test\n\n{ORDER}").as_bytes()).machine,
        None
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(1862), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn whatever_is_typed_a_marked_quotation_adds_nothing_to_it(
        lines in prop::collection::vec("(Sent|To:|From:|Route:|--|Done|wrote:|é@| |1|:|,|<p>|2 couriers){0,5}", 0..12)
    ) {
        let typed = format!("{}\n.\n\n", lines.join("\n"));
        let quoted: String = QUOTED.lines().map(|line| format!("> {line}\n")).collect();
        prop_assert_eq!(read(&format!("{typed}{quoted}")), read(&typed));
        prop_assert!(read_as("text/html", &typed).len() <= lines.len() * 5);
    }
}
