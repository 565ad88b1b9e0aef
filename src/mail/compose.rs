//! A waiting mail, made into a message.

use anyhow::Context;
use lettre::{
    Message,
    address::Envelope,
    message::{
        Attachment, Mailbox, MultiPart,
        header::{HeaderName, HeaderValue},
    },
};

use crate::{game::text, report::mails::Mail};

/// Short enough that a subject of one long word still fits a header line.
const MOST_SUBJECT_CHARACTERS: usize = 180;

/// A picture that the HTML shows by its id.
pub struct Inline {
    pub id: String,
    pub media_type: String,
    pub bytes: Vec<u8>,
}

fn body(text: String, html: String, pictures: Vec<Inline>) -> anyhow::Result<MultiPart> {
    let words = MultiPart::alternative_plain_html(text, html);
    if pictures.is_empty() {
        return Ok(words);
    }
    let mut whole = MultiPart::related().multipart(words);
    for (number, Inline { id, media_type, bytes }) in (1..).zip(pictures) {
        let name = format!("picture-{number}.{}", media_type.trim_start_matches("image/"));
        whole = whole.singlepart(Attachment::new_inline_with_name(id, name).body(bytes, media_type.parse()?));
    }
    Ok(whole)
}

/// The Message-ID comes from `id`, so that every try of one mail carries the same.
pub fn compose(
    id: &str,
    mail: &Mail,
    from: &Mailbox,
    link: &str,
    pictures: Vec<Inline>,
) -> anyhow::Result<Message> {
    let to: lettre::Address = mail.to.parse().with_context(|| format!("{} is not an address", mail.to))?;
    let header = |name: &'static str, value: &str| {
        HeaderValue::new(HeaderName::new_from_ascii_str(name), value.to_owned())
    };
    let body =
        body(mail.text.replace(&mail.link_slot, link), mail.html.replace(&mail.link_slot, link), pictures)?;
    let message = Message::builder()
        .envelope(Envelope::new(Some(from.email.clone()), vec![to.clone()])?)
        .from(Mailbox::new(from.name.clone().or(Some("Adjutant".to_owned())), from.email.clone()))
        .to(to.into())
        .subject(text::one_line(&mail.subject).chars().take(MOST_SUBJECT_CHARACTERS).collect::<String>())
        .message_id(Some(format!("<{id}@{}>", from.email.domain())))
        .raw_header(header("Auto-Submitted", "auto-generated"))
        .raw_header(header("X-Auto-Response-Suppress", "All"))
        .multipart(body)?;
    Ok(message)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn users_text_adds_no_header_and_no_long_line() {
        let mail = Mail {
            to: "palmer@example.test".into(),
            subject: format!("Shiloh\r\nBcc: spy@example.test {}", "é".repeat(900)),
            text: format!("SLOT {}", "x".repeat(5000)),
            html: "<a href=\"SLOT\">".into(),
            link_slot: "SLOT".into(),
            destination: "/".into(),
            report_turn: None,
            chart: None,
            pictures: vec![],
        };
        let message =
            compose("abc", &mail, &"post@club.test".parse().unwrap(), "https://club.test/link/1", vec![])
                .unwrap();
        assert_eq!(message.envelope().to().len(), 1);
        let raw = String::from_utf8(message.formatted()).unwrap();
        assert!(raw.lines().all(|line| line.len() < 998 && !line.starts_with("Bcc")), "{raw}");
        assert!(
            raw.contains("Message-ID: <abc@club.test>") && raw.contains("Auto-Submitted: auto-generated")
        );
        let read = mail_parser::MessageParser::new().parse(raw.as_bytes()).unwrap();
        assert!(read.body_text(0).unwrap().starts_with("https://club.test/link/1 xxx"));
    }
}
