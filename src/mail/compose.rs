//! A waiting mail, made into a message.

use adjutant_rules::model::text;
use anyhow::Context;
use lettre::{
    Address, Message,
    address::Envelope,
    message::{
        Attachment, Mailbox, MultiPart,
        header::{ContentType, HeaderName, HeaderValue},
    },
};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use crate::report::mails::Mail;

/// Short enough that a subject of one long word still fits a header line.
const MOST_SUBJECT_CHARACTERS: usize = 180;
/// All of Exchange's answers but its bounces.
const SUPPRESSED: &str = "DR, RN, NRN, OOF, AutoReply";

/// A picture that the HTML shows by its id.
pub struct Inline {
    pub id: String,
    pub media_type: String,
    pub bytes: Vec<u8>,
}

/// Where replies are to go, and how their token travels.
#[derive(Clone)]
pub struct Replies {
    pub address: Address,
    /// Without it, the token goes in the subject.
    pub plus_addressing: bool,
}

impl Replies {
    /// The address and subject of a mail that carries this token.
    pub fn carrying(&self, token: &str, subject: &str) -> anyhow::Result<(Address, String)> {
        let Self { address, plus_addressing } = self;
        Ok(if *plus_addressing {
            (Address::new(format!("{}+{token}", address.user()), address.domain())?, subject.to_owned())
        } else {
            (address.clone(), format!("[#{token}] {subject}"))
        })
    }
}

/// What a mail gets only as it is sent.
pub struct Sending<'a> {
    /// It makes the Message-ID, so that every try of one mail carries the same.
    pub id: &'a str,
    pub from: &'a Mailbox,
    pub link: &'a str,
    pub replies: &'a Replies,
    /// For mail to a seat: the seat's id, which threads its mail, and the token of a reply.
    pub seat: Option<(&'a str, &'a str)>,
    pub pictures: Vec<Inline>,
}

pub fn compose(mail: &Mail, sending: Sending<'_>) -> anyhow::Result<Message> {
    let Sending { id, from, link, replies, seat, pictures } = sending;
    let to: Address = mail.to.parse().with_context(|| format!("{} is not an address", mail.to))?;
    let subject: String = text::one_line(&mail.subject).chars().take(MOST_SUBJECT_CHARACTERS).collect();
    let (reply_to, subject) = match seat {
        Some((_, token)) => replies.carrying(token, &subject)?,
        None => (replies.address.clone(), subject),
    };
    let encoded = |text: &str| utf8_percent_encode(text, NON_ALPHANUMERIC).to_string();
    let mailto = format!(
        "mailto:{}@{}?subject={}",
        encoded(reply_to.user()),
        reply_to.domain(),
        encoded(&format!("Re: {subject}"))
    );

    let header = |name: &'static str, value: &str| {
        HeaderValue::new(HeaderName::new_from_ascii_str(name), value.to_owned())
    };
    let named = |address: Address| Mailbox::new(from.name.clone().or(Some("Adjutant".to_owned())), address);
    let mut message = Message::builder()
        .envelope(Envelope::new(Some(from.email.clone()), vec![to.clone()])?)
        .from(named(from.email.clone()))
        .to(to.into())
        .subject(subject)
        .message_id(Some(format!("<{id}@{}>", from.email.domain())))
        .raw_header(header("Auto-Submitted", if mail.is_answer { "auto-replied" } else { "auto-generated" }))
        .raw_header(header("X-Auto-Response-Suppress", SUPPRESSED));
    if let Some((seat, _)) = seat {
        let thread: Vec<String> = [format!("seat.{seat}@{}", from.email.domain())]
            .iter()
            .chain(&mail.in_reply_to)
            .map(|id| format!("<{id}>"))
            .collect();
        message = message
            .reply_to(named(reply_to))
            .references(thread.join(" "))
            .in_reply_to(thread[thread.len() - 1].clone());
    }
    let filled = |words: &str| words.replace(&mail.reply_slot(), &mailto).replace(&mail.link_slot, link);
    Ok(message.multipart(body(mail, filled, pictures)?)?)
}

/// Whether this server wrote a mail. Its Message-ID would not tell, since some relays replace that.
pub fn is_own(raw: &[u8], sender: &Address) -> bool {
    mail_parser::MessageParser::new().parse_headers(raw).is_some_and(|mail| {
        let from = mail.from().and_then(|from| from.first()?.address()).unwrap_or_default();
        let has = |wanted: &str| mail.headers_raw().any(|(name, _)| name.eq_ignore_ascii_case(wanted));
        from.eq_ignore_ascii_case(sender.as_ref()) && has("Auto-Submitted") && has("X-Auto-Response-Suppress")
    })
}

fn body(mail: &Mail, filled: impl Fn(&str) -> String, pictures: Vec<Inline>) -> anyhow::Result<MultiPart> {
    let mut body = MultiPart::alternative_plain_html(filled(&mail.text), filled(&mail.html));
    if !pictures.is_empty() {
        body = MultiPart::related().multipart(body);
    }
    for (number, Inline { id, media_type, bytes }) in (1..).zip(pictures) {
        let name = format!("picture-{number}.{}", media_type.trim_start_matches("image/"));
        body = body.singlepart(Attachment::new_inline_with_name(id, name).body(bytes, media_type.parse()?));
    }
    Ok(match &mail.whole_text {
        Some(whole) => MultiPart::mixed()
            .multipart(body)
            .singlepart(Attachment::new("whole.txt".to_owned()).body(filled(whole), ContentType::TEXT_PLAIN)),
        None => body,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sent(mail: &Mail, plus_addressing: bool) -> String {
        let replies = &Replies { address: "post@club.test".parse().unwrap(), plus_addressing };
        let from = &"post@club.test".parse().unwrap();
        let sending = Sending {
            id: "abc",
            from,
            link: "https://club.test/link/1",
            replies,
            seat: Some(("s", "t0")),
            pictures: vec![],
        };
        let message = compose(mail, sending).unwrap();
        assert_eq!(message.envelope().to().len(), 1);
        String::from_utf8(message.formatted()).unwrap()
    }

    fn mail(subject: &str, text: &str) -> Mail {
        Mail {
            to: "palmer@example.test".into(),
            subject: subject.into(),
            text: text.into(),
            link_slot: "SLOT".into(),
            ..Mail::default()
        }
    }

    #[test]
    fn users_text_adds_no_header_and_no_long_line() {
        let subject = format!("Shiloh\r\nBcc: spy@example.test {}", "é".repeat(900));
        let raw = sent(&mail(&subject, &format!("SLOT é{}", "x".repeat(5000))), true);
        assert!(
            raw.is_ascii() && raw.lines().all(|line| line.len() < 998 && !line.starts_with("Bcc")),
            "{raw}"
        );
        assert!(
            raw.contains("Message-ID: <abc@club.test>") && raw.contains("Auto-Submitted: auto-generated")
        );
        let read = mail_parser::MessageParser::new().parse(raw.as_bytes()).unwrap();
        assert!(read.body_text(0).unwrap().starts_with("https://club.test/link/1 éxxx"));
    }

    #[test]
    fn the_token_goes_in_the_plus_address_or_else_in_the_subject() {
        let (plus, plain) = (sent(&mail("Report", ""), true), sent(&mail("Report", ""), false));
        assert!(
            plus.contains("Reply-To: Adjutant <post+t0@club.test>") && plus.contains("Subject: Report"),
            "{plus}"
        );
        assert!(
            plain.contains("Reply-To: Adjutant <post@club.test>") && plain.contains("Subject: [#t0] Report"),
            "{plain}"
        );
    }
}
