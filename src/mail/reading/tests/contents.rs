//! The parts of a mail: HTML, attachments, pictures and encodings.

use base64::{Engine, prelude::BASE64_STANDARD};

use super::*;

fn part(headers: &str, bytes: impl AsRef<[u8]>) -> String {
    format!(
        "--b\nContent-Type: {headers}\nContent-Transfer-Encoding: base64\n\n{}\n",
        BASE64_STANDARD.encode(bytes)
    )
}

fn file(kind: &str, name: &str, bytes: impl AsRef<[u8]>) -> String {
    part(&format!("{kind}\nContent-Disposition: attachment; filename=\"{name}\""), bytes)
}

fn of_parts(kind: &str, parts: &[String]) -> orders::Reading {
    mail(&format!("multipart/{kind}; boundary=b"), &format!("{}--b--\n", parts.concat())).written.asked
}

fn texts(reading: &orders::Reading) -> Vec<&str> {
    let texts = reading.requests.iter().filter_map(|request| match request {
        Request::Dispatch(typed) if typed.sent.is_some() => Some(typed.text.as_str()),
        _ => None,
    });
    texts.collect()
}

#[test]
fn struck_words_are_left_out_however_they_are_struck() {
    for struck in [
        "<s>Attack.</s>",
        "<STRIKE><b>Attack.</b></STRIKE>",
        "<del>Attack.</del>",
        "<span style=\"color:red; text-decoration: line-through\"><span>Attack.</span></span>",
        "<font style='text-decoration-line:underline line-through'>Attack.</font>",
        "<span class=\"a gone\">Attack.</span>",
        "</div><div style=\"text-decoration:line-through\">Attack.</div><div>",
    ] {
        let html = as_html(ORDER).replace("Advance", &format!("{struck} Advance"));
        let html = format!("<style>.gone {{ text-decoration: line-through }}</style>{html}");
        let plain = ORDER.replace("Advance", "Attack. Advance");
        let reading = of_parts("alternative", &[part(TEXT, plain), part(HTML, html)]);
        assert_eq!(
            (texts(&reading), reading.struck.as_str()),
            (vec!["Advance to the lane."], "Attack."),
            "{struck}"
        );
    }
    let all_struck =
        of_parts("alternative", &[part(TEXT, ORDER), part(HTML, format!("<s>{}</s>", as_html(ORDER)))]);
    assert_eq!(all_struck.requests, []);
}

#[test]
fn html_keeps_the_writers_line_ends_in_every_layout() {
    for html in [
        format!("<div style=\"white-space: pre-wrap\">{ORDER}</div>"),
        format!("<pre>{ORDER}</pre>"),
        format!("<blockquote style=\"margin:0 0 0 40px;border:none\">{}</blockquote>", as_html(ORDER)),
        format!("<p>{}", ORDER.replace('\n', "<p>")),
        format!("{}<div class=\"gmail_signature\">Bob Smith</div><!-- <s> -->", as_html(ORDER)),
    ] {
        assert_whole(HTML, &html, &READ);
    }
}

#[test]
fn the_text_part_is_read_if_the_html_has_nothing() {
    for html in ["<br>", "<p>Your program cannot show this mail.</p>"] {
        assert_eq!(
            texts(&of_parts("alternative", &[part(TEXT, ORDER), part(HTML, html)])),
            ["Advance to the lane."]
        );
    }
}

#[test]
fn a_text_is_read_in_any_encoding_whatever_its_label() {
    let text = "Hold Wayne’s Hill – the “key” to the field. Général.";
    let order = ORDER.replace("Advance to the lane.", text);
    let marked = format!("\u{feff}{order}");
    let encodings = [
        order.clone().into_bytes(),
        marked.clone().into_bytes(),
        encoding_rs::WINDOWS_1252.encode(&order).0.into_owned(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for bytes in encodings {
        for label in
            ["", "; charset=utf-8", "; charset=us-ascii", "; charset=iso-8859-1", "; charset=unknown-8bit"]
        {
            let kind = format!("text/plain{label}");
            let announced = part(TEXT, "My orders are attached.\n\nDone");
            for parts in [
                vec![part(&kind, &bytes)],
                vec![announced.clone(), file(&kind, "orders.txt", &bytes)],
                vec![announced.clone(), file("application/octet-stream", "ORDERS.TXT", &bytes)],
            ] {
                let reading = of_parts("mixed", &parts);
                assert_eq!((texts(&reading), &reading.unread[..]), (vec![text], &[][..]), "{parts:?}");
            }
        }
    }
    let quoted_printable =
        "Content-Transfer-Encoding: quoted-printable\n\nSent 0720\nTo: Rains\nHold Wayne=92s =\nHill.\n";
    assert_eq!(texts(&of_parts("mixed", &[format!("--b\n{quoted_printable}")])), ["Hold Wayne’s Hill."]);
    let russian = ORDER.replace("Advance to the lane.", "Да");
    let labelled = part("text/plain; charset=koi8-r", encoding_rs::KOI8_R.encode(&russian).0);
    assert_eq!(texts(&of_parts("mixed", &[labelled])), ["Да"]);
}

#[test]
fn every_other_attachment_is_named_unless_it_only_says_who_he_is() {
    let unread = |attached: String| of_parts("mixed", &[part(TEXT, ORDER), attached]).unread;
    for (kind, name) in [
        ("application/pdf", "orders.pdf"),
        ("text/rtf", "orders.rtf"),
        ("text/html", "orders.html"),
        ("application/ms-tnef", "winmail.dat"),
    ] {
        assert_eq!(unread(file(kind, name, "x")), [Unread::Attachment(name.to_owned())]);
    }
    assert_eq!(unread(part("audio/mpeg", "x")), [Unread::Attachment("audio/mpeg".to_owned())]);
    assert_eq!(
        unread(file(TEXT, "notes.txt", "Hold the lane.")),
        [Unread::Words("Hold the lane.".to_owned())]
    );
    for (kind, name) in [
        ("application/pkcs7-signature", "smime.p7s"),
        ("application/pgp-signature", "signature.asc"),
        ("text/x-vcard", "bob.vcf"),
    ] {
        assert_eq!(unread(file(kind, name, "x")), []);
    }
    for (kind, cause) in [("signed-data", Unread::Signed), ("enveloped-data", Unread::Encrypted)] {
        assert_eq!(
            mail(&format!("application/pkcs7-mime; smime-type={kind}"), "x").written.asked.unread,
            [cause]
        );
    }
}

#[test]
fn a_picture_leaves_no_placeholder_and_is_named_unless_it_is_a_logo_or_the_reports() {
    let with = |kind: &str, body: String, name: &str| {
        let reading = of_parts(
            "related",
            &[part(kind, &body), part(&format!("image/png; name=\"{name}\"\nContent-ID: <one@x>"), "x")],
        );
        assert_eq!(texts(&reading), ["Advance to the lane."], "{body}");
        reading.unread
    };
    let sketch = [Unread::Picture("image001.png".to_owned())];
    for placeholder in [
        "[image: image001.png]",
        "[cid:one@x]",
        "<image001.png>",
        "[Bild: image001.png]",
        "Inline image",
        "\u{fffc}",
        "",
    ] {
        assert_eq!(with(TEXT, format!("{ORDER}\n{placeholder}"), "image001.png"), sketch);
    }
    let (order, picture) = (as_html(ORDER), "<img src=\"cid:one@x\" alt=\"x\">");
    assert_eq!(with(HTML, format!("{order}{picture}"), "image001.png"), sketch);
    assert_eq!(with(HTML, format!("{order}<p>Regards,<br>Bob</p>{picture}"), "image001.png"), []);
    assert_eq!(
        with(
            HTML,
            format!("{order}<blockquote>{}{picture}</blockquote>", as_html(&report())),
            "image001.png"
        ),
        []
    );
    assert_eq!(with(TEXT, ORDER.to_owned(), "picture-1.png"), []);
    let embedded = format!("{order}<img alt=\"My line\" src=\"data:image/png;base64,AAAA\">");
    assert_eq!(mail(HTML, &embedded).written.asked.unread, [Unread::Picture("My line".to_owned())]);
}

#[test]
fn he_is_told_of_what_lies_beyond_the_limits() {
    let long = format!("{}{}<p>To: Rains</p>", as_html(ORDER), "<b></b>".repeat(10_001));
    assert_eq!(mail(HTML, &long).written.asked.unread, [Unread::Rest]);
}
