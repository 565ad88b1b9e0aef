//! The words of a mail, from whichever of its parts hold them.

use mail_parser::{Message, MessagePart, MimeHeaders, PartType};

use super::{html, orders};

/// Some programs start a new part after each picture.
const MOST_PARTS: usize = 100;

pub fn text(message: &Message<'_>) -> String {
    let words = |part: &MessagePart<'_>| match &part.body {
        PartType::Text(text) => {
            let parameter = |name: &str| {
                part.content_type().and_then(|kind| kind.attribute(name)).unwrap_or_default().to_lowercase()
            };
            if parameter("format") == "flowed" {
                unflow(text, parameter("delsp") == "yes")
            } else {
                text.to_string()
            }
        }
        PartType::Html(html) => html::as_text(html),
        _ => String::new(),
    };
    let plain = message.text_bodies().take(MOST_PARTS).map(words).collect::<Vec<_>>().join("\n");
    // Some programs send an empty text part beside the HTML.
    if plain.trim().is_empty() {
        message.html_bodies().take(MOST_PARTS).map(words).collect::<Vec<_>>().join("\n")
    } else {
        plain
    }
}

/// Joins the lines that a `format=flowed` sender broke (RFC 3676).
fn unflow(text: &str, drops_the_space: bool) -> String {
    let mut joined = String::new();
    let mut lines = text.lines().peekable();
    while let Some(line) = lines.next() {
        let line = line.strip_prefix(' ').unwrap_or(line);
        // A space that somebody left after "To:" is no reason to join the next header to it.
        let goes_on = lines.peek().is_some_and(|next| {
            !next.starts_with('>')
                && !next.is_empty()
                && !orders::stands_alone(next)
                && !orders::gives_steps(next)
        });
        match line.strip_suffix(' ') {
            Some(bare)
                if goes_on && line != "-- " && !line.starts_with('>') && !orders::stands_alone(line) =>
            {
                joined += if drops_the_space { bare } else { line };
            }
            _ => joined.extend([line, "\n"]),
        }
    }
    joined
}
