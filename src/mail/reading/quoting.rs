//! Taking the quotation out of a reply. Stock trimmers will not do: they take a dispatch's own
//! "Sent / To: / From:" for a quoted header.

use std::sync::LazyLock;

use regex::Regex;

use super::{MOST_TEXT_BYTES, heading, pattern};
use crate::{game::text, report::mails::TOP_LINE};

/// Stands where a quotation was, so that it ends the dispatch above it.
const BREAK: &str = "-----";

static SEPARATOR: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)^(?:-{2,}\s*(?:original|forwarded|reply) message\s*-{2,}|begin forwarded message:|\W*\[(?:captured )?\w+ (?:received|taken)\]\W*)$",
    )
});
static LABEL: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\*{0,2}(\p{L}[\p{L}-]{0,14}) ?:\*{0,2}(.*)$"));
static ADDRESS: LazyLock<Regex> = LazyLock::new(|| pattern(r"[\w.+-]@\w"));
static WROTE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)(?:\bwrote|\bwrites|schrieb.*|écrit|escribió|scritto|schreef.*|skrev.*|написал\S*|\w@[\w.-]+>?)\s*:$",
    )
});
/// The start of an attribution, with a date of our own time: neither "12/31/62" nor "2000 hours".
static DATED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)^(?:(?:on|le|am|el|il|op|den) .*\b20\d\d\b|(?:on )?\d{1,2}[/.]\d{1,2}[/.](?:20\d\d|[0-5]\d)\b|20\d\d[-/]\d|in a message dated)",
    )
});

/// What the writer typed himself, above or below or between what he quoted.
#[derive(Debug, Default)]
pub struct Fresh {
    pub text: String,
    /// He filled in the report's blank order where it stood, inside the quotation.
    pub wrote_in_quotation: bool,
}

pub fn fresh(body: &str) -> Fresh {
    let body = body[..body.floor_char_boundary(MOST_TEXT_BYTES)]
        .replace(['\u{feff}', '\u{200b}'], "")
        .replace(['\u{a0}', '\u{202f}'], " ");
    let body = text::tidy(&body);
    let lines: Vec<&str> = body.lines().map(str::trim).collect();
    let (mut fresh, mut is_quoting, mut place): (Vec<&str>, _, _) = (Vec::new(), false, 0);
    while let Some(&line) = lines.get(place) {
        let rest = &lines[place + 1..];
        if line.starts_with('>') {
            let marked = &lines[place..=place + rest.iter().take_while(|line| line.starts_with('>')).count()];
            place += marked.len() - 1;
            is_quoting |= !is_indented_text(marked, &lines[place + 1..]);
            fresh.extend(if is_quoting { &[BREAK] } else { marked });
        } else if line.contains(TOP_LINE)
            || SEPARATOR.is_match(line)
            || starts_quoted_header(&fresh, &lines[place..])
        {
            break;
        } else if let Some(earlier) = attribution(&fresh, line, rest) {
            fresh.truncate(fresh.len() - earlier);
            is_quoting = true;
            // With no marks to show where the quotation ends, all that follows belongs to it.
            if !is_marked(rest) {
                break;
            }
        } else {
            fresh.push(line);
        }
        place += 1;
    }
    while fresh.pop_if(|line| line.is_empty() || *line == BREAK).is_some() {}
    Fresh { text: fresh.join("\n").trim().to_owned(), wrote_in_quotation: has_filled_blank(&lines) }
}

fn unmarked(line: &str) -> &str {
    line.trim_start_matches(['>', ' '])
}

fn is_marked(lines: &[&str]) -> bool {
    lines.iter().take(8).find(|line| !line.is_empty()).is_some_and(|line| line.starts_with('>'))
}

/// A line or two in the middle of his own words: "> 2 brigades", or what an indent button makes.
fn is_indented_text(marked: &[&str], after: &[&str]) -> bool {
    let is_the_servers = |line: &&str| line.contains(TOP_LINE) || heading::header(unmarked(line)).is_some();
    let goes_on = after
        .iter()
        .take(8)
        .find(|line| !line.is_empty())
        .is_some_and(|line| !line.starts_with('>') && heading::header(line).is_none());
    marked.len() <= 3 && goes_on && !marked.iter().any(is_the_servers)
}

/// If this line ends an "On … wrote:", how many of the lines before it belong to that.
fn attribution(before: &[&str], line: &str, rest: &[&str]) -> Option<usize> {
    let says_wrote = WROTE.is_match(line);
    if !(says_wrote || line.ends_with(':') && is_marked(rest)) {
        return None;
    }
    let mut paragraph =
        std::iter::once(&line).chain(before.iter().rev()).take(3).take_while(|line| !line.is_empty());
    paragraph
        .position(|line| DATED.is_match(line))
        .or((says_wrote && (is_marked(rest) || ADDRESS.is_match(line))).then_some(0))
}

/// A mail program's block has an address or a subject, and a dispatch's has neither.
fn starts_quoted_header(before: &[&str], lines: &[&str]) -> bool {
    const HEADERS: [&str; 7] = ["from", "sent", "to", "cc", "date", "subject", "reply-to"];
    fn labelled(line: &str) -> Option<(String, bool)> {
        LABEL.captures(line).map(|parts| (parts[1].to_lowercase(), ADDRESS.is_match(&parts[2])))
    }
    let Some((first, has_address)) = labelled(lines[0]) else { return false };
    if !HEADERS.contains(&first.as_str()) {
        // In another language: "Von: a@b", then more labels.
        return has_address && lines.len() > 2 && lines[1..3].iter().all(|line| labelled(line).is_some());
    }
    // No mail program writes "Sent 0720", so a subject under that is the player's own.
    let above = before.iter().rev().take(4).find(|line| labelled(line).is_none());
    let is_a_dispatch = above.is_some_and(|line| heading::header(line).is_some());
    let (mut labels, mut is_quoted) = (Vec::new(), false);
    for (label, has_address) in
        lines.iter().take(16).filter(|line| !line.is_empty()).map_while(|line| labelled(line))
    {
        if !HEADERS.contains(&label.as_str()) || labels.contains(&label) {
            break;
        }
        is_quoted |= has_address || label == "subject" && !is_a_dispatch;
        labels.push(label);
    }
    is_quoted && labels.len() > 1
}

fn has_filled_blank(lines: &[&str]) -> bool {
    let words: Vec<&str> = lines
        .iter()
        .map(|line| unmarked(line).trim_matches(['#', '*', ' ']))
        .filter(|line| !line.is_empty())
        .collect();
    let is_filled = |blank: &[&str]| {
        let to = blank.iter().find_map(|line| heading::header(line).filter(|(label, _)| label == "to"));
        // The blank under words spoken to him comes with its name filled in.
        to.is_some_and(|(_, name)| !name.is_empty()) && !blank.contains(&"Message, in person")
    };
    let blanks = (0..words.len()).filter(|&at| words[at].eq_ignore_ascii_case("your orders"));
    words.iter().any(|line| line.contains(TOP_LINE))
        && blanks.into_iter().any(|at| is_filled(&words[at..words.len().min(at + 10)]))
}
