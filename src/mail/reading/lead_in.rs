//! The lines by which a mail program introduces a quotation: an attribution, a separator or a block of headers.
//! They are known by their shape, since no list of languages is ever whole.

use std::sync::LazyLock;

use regex::Regex;

use super::{
    attribution,
    attribution::{ADDRESS, Next},
    commands, heading,
    line::RULE,
    pattern, prose,
};
use crate::report::mails::TOP_LINE;

const MOST_HEADER_LINES: usize = 20;
const MOST_BLANK_LINES: usize = 12;

static SEPARATOR: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^[-_=─—*]{2,}[^-_=─—*][^.!]{0,60}[-_=─—*]{2,}$|(?i)^original message$"));
static ENGLISH_SEPARATOR: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)^(?:-{2,}\s*(?:original|forwarded|reply) message\s*-{2,}|begin forwarded message:)$")
});
/// Outlook's, in any language. A player's own "-----Next order-----" has the same shape.
static TIGHT_SEPARATOR: LazyLock<Regex> = LazyLock::new(|| pattern(r"^-{5}\p{L}+ [\p{L}'’]+-{5}$"));
static HIS_TITLE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)order|dispatch|next|second|another|new|end|for |to "));
static LABEL: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^\*{0,2}(\p{L}[\p{L}\p{M}'’ -]{0,19}?)\s?[:：]\*{0,2}(.*)$"));
static WEEKDAY: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)"));

pub struct LeadIn {
    pub start: usize,
    /// The line after its last.
    pub end: usize,
    /// The writer's own words, to which the program joined its first line.
    pub joined_to: String,
    /// The part that says who wrote what is quoted. The report's first line, with nothing over it, has none.
    pub author: String,
    /// It ends with the first line of the server's mail.
    pub has_top_line: bool,
}

pub fn unmarked(line: &str) -> &str {
    line.trim_start_matches(['>', ' '])
}

/// The place of the first line from `at` on that has anything in it.
pub fn next_filled(lines: &[&str], at: usize) -> Option<usize> {
    (at..lines.len()).take(MOST_BLANK_LINES).find(|&at| !unmarked(lines[at]).is_empty())
}

pub fn all(lines: &[&str]) -> Vec<LeadIn> {
    let (mut found, mut at): (Vec<LeadIn>, _) = (Vec::new(), 0);
    while at < lines.len() {
        let floor = found.last().map_or(0, |last| last.end);
        let Some(mut lead_in) = at_line(lines, at, floor) else {
            at += 1;
            continue;
        };
        at = lead_in.end;
        let is_layout = |at: &usize| unmarked(lines[*at]).is_empty() || RULE.is_match(unmarked(lines[*at]));
        let above = (floor..lead_in.start).rev().find(|at| !is_layout(at));
        match (above, found.last_mut()) {
            (None, Some(last)) if lead_in.joined_to.is_empty() && !last.has_top_line => {
                (last.end, last.has_top_line) = (lead_in.end, lead_in.has_top_line);
                last.author.extend([" ", &lead_in.author]);
            }
            _ => {
                let is_separator = |at: &usize| SEPARATOR.is_match(unmarked(lines[*at]));
                if let Some(above) = above.filter(is_separator).filter(|_| lead_in.joined_to.is_empty()) {
                    lead_in.start = above;
                }
                found.push(lead_in);
            }
        }
    }
    found
}

/// One that starts at this line, or an attribution that ends with it. The lines above `floor` are taken.
fn at_line(lines: &[&str], at: usize, floor: usize) -> Option<LeadIn> {
    let line = unmarked(lines[at]);
    let whole = |end: usize, author: &str| LeadIn {
        start: at,
        end,
        joined_to: String::new(),
        author: author.to_owned(),
        has_top_line: line.contains(TOP_LINE),
    };
    if line.is_empty() {
        return None;
    } else if line.contains(TOP_LINE) {
        return Some(whole(at + 1, ""));
    } else if ENGLISH_SEPARATOR.is_match(line) || TIGHT_SEPARATOR.is_match(line) && !HIS_TITLE.is_match(line)
    {
        return Some(whole(at + 1, line));
    } else if let Some(block) = Headers::at(lines, at) {
        return Some(whole(block.end, block.value("from").unwrap_or(block.fields[0].1)));
    }
    let next = match next_filled(lines, at + 1).map(|next| lines[next]) {
        Some(next) if next.contains(TOP_LINE) => Next::Report,
        _ if !line.ends_with([':', '：', '-']) => return None,
        Some(next) if next.starts_with('>') => Next::Marked,
        _ => Next::Other,
    };
    let is_alike = |above: &usize| {
        !unmarked(lines[*above]).is_empty() && lines[*above].starts_with('>') == lines[at].starts_with('>')
    };
    let first = (floor..=at).rev().take(attribution::MOST_LINES).take_while(is_alike).last()?;
    let text = lines[first..=at].iter().map(|line| unmarked(line)).collect::<Vec<_>>().join("\n");
    let (before, author) = text.split_at(attribution::start_in(&text, next)?);
    Some(LeadIn {
        start: first + before.matches('\n').count(),
        joined_to: before.rsplit('\n').next()?.trim_end_matches(['-', ' ', '\t']).to_owned(),
        ..whole(at + 1, author)
    })
}

/// "From: …", "Sent: …", "Subject: …", as Outlook and others quote.
struct Headers<'a> {
    /// Each label in lower case, with its value.
    fields: Vec<(String, &'a str)>,
    end: usize,
}

impl<'a> Headers<'a> {
    const ENGLISH: [&'static str; 8] =
        ["from", "sent", "to", "cc", "date", "subject", "reply-to", "importance"];

    fn at(lines: &[&'a str], start: usize) -> Option<Self> {
        let field = |at: usize| {
            let parts = LABEL.captures(unmarked(lines.get(at)?))?;
            Some((parts[1].to_lowercase(), parts.get(2)?.as_str().trim()))
        };
        let is_english = Self::ENGLISH.contains(&field(start)?.0.as_str());
        let mut block = Self { fields: Vec::new(), end: start };
        for at in (start..lines.len()).take(MOST_HEADER_LINES) {
            match field(at) {
                Some((label, _)) if block.value(&label).is_some() => break,
                Some((label, _)) if is_english && !Self::ENGLISH.contains(&label.as_str()) => break,
                Some(field) => {
                    block.fields.push(field);
                    block.end = at + 1;
                }
                // Some put a blank line after each, and a long address may be wrapped.
                None if unmarked(lines[at]).is_empty() && (is_english || at == block.end) => {}
                None if at == block.end && ADDRESS.is_match(lines[at]) && !lines[at].ends_with(':') => {}
                None => break,
            }
        }
        let is_over_report = next_filled(lines, block.end).is_some_and(|next| lines[next].contains(TOP_LINE));
        let above = start.checked_sub(1).map_or("", |above| unmarked(lines[above]));
        let is_quoted = if is_english {
            // No mail program writes "Sent 0720", so what is under that is the player's own.
            let is_dispatch = heading::header(above).is_some() && !LABEL.is_match(above);
            !is_dispatch && block.is_quoted_in_english(is_over_report)
        } else {
            let is_set_off = above.is_empty() || RULE.is_match(above) || SEPARATOR.is_match(above);
            !commands::stands_alone(lines[start]) && block.is_quoted(is_over_report, is_set_off)
        };
        (is_quoted && block.fields.len() > 1).then_some(block)
    }

    fn value(&self, label: &str) -> Option<&'a str> {
        self.fields.iter().find(|(other, _)| other == label).map(|(_, value)| *value)
    }

    /// A dispatch's own heading has the same labels, and may have a subject, an address or today's date, but not two of them.
    fn is_quoted_in_english(&self, is_over_report: bool) -> bool {
        let Some(from) = self.value("from") else { return false };
        let time = self.value("date").or(self.value("sent"));
        let signs = [
            ADDRESS.is_match(from) || from == "Adjutant",
            self.value("to").is_some_and(|to| ADDRESS.is_match(to)),
            self.value("subject").is_some(),
            time.is_some_and(|time| {
                attribution::last_year(time).is_some() && time.len() > 4 || WEEKDAY.is_match(time)
            }),
            is_over_report,
        ];
        signs.into_iter().filter(|&sign| sign).count() > 1
    }

    fn is_quoted(&self, is_over_report: bool, is_set_off: bool) -> bool {
        let is_dated = |value: &str| attribution::last_year(value).is_some() && value.len() > 7;
        let count = |is: &dyn Fn(&str) -> bool| self.fields.iter().filter(|(_, value)| is(value)).count();
        let first = self.fields[0].1;
        let names_the_server = first.starts_with("Adjutant");
        let starts_here = ADDRESS.is_match(first)
            || is_dated(first)
            || names_the_server
            || is_set_off && !prose::sounds_like_an_order(first) && !first.ends_with('.');
        let (dates, addresses) = (count(&is_dated), count(&|value| ADDRESS.is_match(value)));
        let signs =
            dates.min(1) + addresses.min(2) + usize::from(names_the_server) + usize::from(is_over_report);
        starts_here && (signs > 1 || dates > 0 && self.fields.len() > 3)
    }
}
