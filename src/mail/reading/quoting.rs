//! Taking the quotation out of a reply. Stock trimmers will not do: they take a dispatch's own
//! "Sent / To: / From:" for a quoted header.

use std::sync::LazyLock;

use regex::Regex;

use super::{MOST_TEXT_BYTES, pattern};
use crate::{game::text, report::mails::TOP_LINE};

static SEPARATOR: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)^(?:-{2,}\s*(?:original|forwarded|reply) message\s*-{2,}|begin forwarded message:|\W*\[(?:captured )?\w+ (?:received|taken)\]\W*)$",
    )
});
static LABEL: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\*{0,2}(\p{L}[\p{L}-]{0,14}) ?:\*{0,2}(.*)$"));
static WROTE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)(?:\bwrote|\bwrites|schrieb.*|écrit|escribió|scritto|schreef.*|skrev.*|написал\S*|@.*)\s*:$",
    )
});
/// A date of our own time, which no dispatch of the 1860s has.
static DATE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b20\d\d\b|\b\d{1,2}[/.]\d{1,2}[/.]\d\d\b"));

/// What the writer typed himself, above or below or between what he quoted.
pub fn fresh_text(body: &str) -> String {
    let body = body[..body.floor_char_boundary(MOST_TEXT_BYTES)]
        .replace(['\u{feff}', '\u{200b}'], "")
        .replace(['\u{a0}', '\u{202f}'], " ");
    let body = text::tidy(&body);
    let lines: Vec<&str> = body.lines().map(str::trim).collect();
    let mut fresh: Vec<&str> = Vec::new();
    for (place, &line) in lines.iter().enumerate() {
        let rest = &lines[place + 1..];
        if line.starts_with('>') {
            fresh.push("");
        } else if line.contains(TOP_LINE) || SEPARATOR.is_match(line) || starts_quoted_header(&lines[place..])
        {
            break;
        } else if let Some(earlier) = attribution(&fresh, line, rest) {
            fresh.truncate(fresh.len() - earlier);
            // With no marks to show where the quotation ends, all that follows belongs to it.
            if !is_marked(rest) {
                break;
            }
        } else {
            fresh.push(line);
        }
    }
    fresh.join("\n").trim().to_owned()
}

fn is_marked(lines: &[&str]) -> bool {
    lines.iter().take(8).find(|line| !line.is_empty()).is_some_and(|line| line.starts_with('>'))
}

/// If this line ends an "On … wrote:", how many of the lines before it belong to that.
fn attribution(before: &[&str], line: &str, rest: &[&str]) -> Option<usize> {
    let says_wrote = WROTE.is_match(line);
    if !(says_wrote || line.ends_with(':') && is_marked(rest)) {
        return None;
    }
    let paragraph =
        std::iter::once(&line).chain(before.iter().rev()).take(3).take_while(|line| !line.is_empty());
    let dated = paragraph.into_iter().position(|line| DATE.is_match(line));
    dated.or((says_wrote && (is_marked(rest) || line.contains('@'))).then_some(0))
}

/// A mail program's block has an address or a subject, and a dispatch's has neither.
fn starts_quoted_header(lines: &[&str]) -> bool {
    const HEADERS: [&str; 7] = ["from", "sent", "to", "cc", "date", "subject", "reply-to"];
    fn labelled(line: &str) -> Option<(String, bool)> {
        LABEL.captures(line).map(|parts| (parts[1].to_lowercase(), parts[2].contains('@')))
    }
    let Some((first, has_address)) = labelled(lines[0]) else { return false };
    if !HEADERS.contains(&first.as_str()) {
        // In another language: "Von: a@b", then more labels.
        return has_address && lines.len() > 2 && lines[1..3].iter().all(|line| labelled(line).is_some());
    }
    let mut labels: Vec<String> = Vec::new();
    let mut is_quoted = false;
    for (label, has_address) in
        lines.iter().take(16).filter(|line| !line.is_empty()).map_while(|line| labelled(line))
    {
        if !HEADERS.contains(&label.as_str()) || labels.contains(&label) {
            break;
        }
        is_quoted |= has_address || label == "subject";
        labels.push(label);
    }
    is_quoted && labels.len() > 1
}
