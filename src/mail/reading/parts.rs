//! Sorting the parts of a mail. Each is read, is another form of one that is read, or is handed back.

use std::{borrow::Cow, collections::BTreeSet};

use adjutant_rules::model::text;
use mail_parser::{Encoding, Message, MessagePart, MimeHeaders, PartType, parsers::MessageStream};

use super::{body::Text, html, orders::Unread, pictures::Picture, wrapping};
use crate::scenario::decode;

/// Some programs start a new part after each picture.
const MOST_PARTS: usize = 200;

impl Text {
    fn of(part: &MessagePart<'_>, message: &Message<'_>) -> Self {
        let words = decoded(part, message);
        let parameter = |name: &str| {
            part.content_type().and_then(|kind| kind.attribute(name)).unwrap_or_default().to_lowercase()
        };
        if media_type(part) == "text/html" {
            html::read(&words)
        } else if parameter("format") == "flowed" {
            Self::plain(wrapping::unflow(&words, parameter("delsp") == "yes"))
        } else {
            Self::plain(words)
        }
    }

    fn followed_by(mut self, next: Self) -> Self {
        self.words.extend(["\n", &next.words]);
        self.struck.extend([" ", &next.struck]);
        self.may_be_wrapped &= next.may_be_wrapped;
        self.is_cut |= next.is_cut;
        self
    }
}

#[derive(Default)]
pub struct Parts {
    /// From the HTML if there is any, since only that has the writer's own line ends and struck words.
    pub body: Text,
    /// The text form of a body that is HTML.
    pub plain: Option<Text>,
    pub attached: Vec<Text>,
    pub pictures: Vec<Picture>,
    pub unread: Vec<Unread>,
}

pub fn sort(message: &Message<'_>) -> Parts {
    let mut parts = Parts::default();
    let ids = |list: &[u32]| list.iter().map(|&id| id as usize).collect::<BTreeSet<_>>();
    let (in_html, in_plain) = (ids(&message.html_body), ids(&message.text_body));
    let alternatives: BTreeSet<usize> = (message.parts.iter())
        .filter(|part| media_type(part) == "multipart/alternative")
        .flat_map(|part| ids(part.sub_parts().unwrap_or_default()))
        .collect();
    let (mut body, mut plain) = (Vec::new(), Vec::new());
    for (id, part) in message.parts.iter().enumerate().take(MOST_PARTS) {
        let (kind, name) = (media_type(part), part.attachment_name().map(text::one_line));
        let is_body = (in_html.contains(&id) || in_plain.contains(&id))
            && kind.starts_with("text/")
            && (name.is_none() || body.is_empty() && plain.is_empty());
        match kind.split_once('/').unwrap_or_default() {
            _ if is_body => {
                body.extend(in_html.contains(&id).then_some(part));
                plain.extend(in_plain.contains(&id).then_some(part));
            }
            // A part of parts whose boundary is never found comes as one text.
            ("multipart", _) if !part.is_text() => {}
            ("text", _) if name.is_none() && kind != "text/plain" && alternatives.contains(&id) => {}
            (_, subtype) if says_who_he_is(subtype) => {}
            (_, "pkcs7-mime" | "x-pkcs7-mime") => parts.unread.push(s_mime(part)),
            (_, "pgp-encrypted") => parts.unread.push(Unread::Encrypted),
            ("image", _) => parts.pictures.push(Picture { name, id: part.content_id().map(str::to_owned) }),
            _ => match is_text_file(&kind, name.as_deref()).then(|| Text::of(part, message)) {
                Some(text) if !text.words.contains('\0') => parts.attached.push(text),
                _ => parts.unread.push(Unread::Attachment(name.unwrap_or(kind))),
            },
        }
    }
    parts.unread.extend((message.parts.len() > MOST_PARTS).then_some(Unread::Rest));
    let joined =
        |some: &[&MessagePart<'_>]| some.iter().map(|part| Text::of(part, message)).reduce(Text::followed_by);
    parts.body = joined(if body.is_empty() { &plain } else { &body }).unwrap_or_default();
    if !parts.body.may_be_wrapped {
        plain.retain(|part| !part.is_text_html());
        parts.plain = joined(&plain);
    }
    parts
}

/// In lower case, such as "text/plain".
pub fn media_type(part: &MessagePart<'_>) -> String {
    match part.content_type() {
        Some(kind) => format!("{}/{}", kind.ctype(), kind.subtype().unwrap_or("plain")).to_lowercase(),
        None if part.is_message() => "message/rfc822".to_owned(),
        None => "text/plain".to_owned(),
    }
}

/// A digital signature, a key or a visiting card.
fn says_who_he_is(subtype: &str) -> bool {
    ["pkcs7-signature", "pgp-signature", "pgp-keys", "vcard"].contains(&subtype.trim_start_matches("x-"))
}

fn is_text_file(kind: &str, name: Option<&str>) -> bool {
    match name.and_then(|name| name.rsplit_once('.')) {
        Some((_, extension)) => ["txt", "text", "md"].contains(&extension.to_lowercase().as_str()),
        None => kind == "text/plain",
    }
}

fn s_mime(part: &MessagePart<'_>) -> Unread {
    match part.content_type().and_then(|kind| kind.attribute("smime-type")) {
        Some(kind) if kind.to_lowercase().contains("enveloped") => Unread::Encrypted,
        _ => Unread::Signed,
    }
}

/// A part's label is believed unless it is missing, or its bytes belie it.
fn decoded(part: &MessagePart<'_>, message: &Message<'_>) -> String {
    let (PartType::Text(labelled) | PartType::Html(labelled)) = &part.body else {
        return decode(part.contents());
    };
    let sent = message.raw_message().get(part.offset_body as usize..part.offset_end as usize);
    let sent = sent.unwrap_or_default();
    let bytes = match part.encoding {
        Encoding::Base64 => MessageStream::new(sent).decode_base64_mime(b"").1,
        Encoding::QuotedPrintable => MessageStream::new(sent).decode_quoted_printable_mime(b"").1,
        Encoding::None => Cow::Borrowed(sent),
    };
    let is_belied = labelled.contains(['\u{fffd}', '\0'])
        || encoding_rs::Encoding::for_bom(&bytes).is_some()
        || !bytes.is_ascii() && str::from_utf8(&bytes).is_ok();
    if is_belied && !bytes.is_empty() { decode(&bytes) } else { labelled.to_string() }
}
