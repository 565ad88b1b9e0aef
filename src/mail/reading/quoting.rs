//! Taking the quotation out of a reply. Stock trimmers will not do: they take a dispatch's own
//! "Sent / To: / From:" for a quoted header, and news that he passes on for the quotation.

use std::{ops::Range, sync::LazyLock};

use adjutant_rules::model::text;
use regex::Regex;

use super::{
    MOST_TEXT_BYTES,
    attribution::ADDRESS,
    heading,
    inserted::{self, Inserted},
    lead_in::{self, LeadIn, next_filled, unmarked},
    line::{Line, RULE, Source},
    passed_on::SLIP_TITLE,
    pattern,
};
use crate::{address, report::mails::TOP_LINE};

/// Stands where a quotation was, so that it ends the dispatch above it.
const BREAK: &str = "-----";

static INVISIBLE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"[\x{feff}\x{200b}\x{200e}\x{200f}\x{202a}-\x{202e}\x{2066}-\x{2069}\x{ad}]"));
/// What some programs run into the line before it: a separator, or the report's first line.
static RUN_IN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"(?m)(^[> ]*)?(-{{4,}} ?\p{{L}}[\p{{L}} '’]{{2,40}}-{{4,}}|(?:-- )?{TOP_LINE}(?: --)?)"
    ))
});

/// Who sent the mail, if that is known.
#[derive(Clone, Copy, Default)]
pub struct Writer<'a> {
    pub address: &'a str,
    pub name: &'a str,
}

#[derive(Default)]
pub struct Split {
    /// All that is not surely quotation, whether above, below or between what is.
    pub lines: Vec<Line>,
    pub quotation: String,
    pub inserted: Vec<Inserted>,
    pub is_cut: bool,
}

pub fn split(body: &str, writer: Writer<'_>) -> Split {
    let end = body.floor_char_boundary(MOST_TEXT_BYTES);
    let tidy = text::tidy(&INVISIBLE.replace_all(&body[..end], "").replace(['\u{a0}', '\u{202f}'], " "));
    let apart = RUN_IN.replace_all(&tidy, |found: &regex::Captures<'_>| match found.get(1) {
        Some(marks) => format!("{0}{1}\n{0}", marks.as_str(), &found[2]),
        None => format!("\n{}\n", &found[2]),
    });
    let lines: Vec<&str> = apart.lines().map(str::trim).collect();
    let lead_ins = lead_in::all(&lines);
    let mut splitter = Splitter {
        report: lead_ins.iter().find(|lead_in| lead_in.has_top_line),
        lines: &lines,
        lead_ins: &lead_ins,
        writer,
        is_interleaving: false,
        is_past_report: false,
        split: Split { is_cut: end < body.len(), ..Split::default() },
    };
    let mut at = 0;
    while at < lines.len() {
        at = splitter.take(at);
    }
    let mut split = splitter.split;
    while split.lines.pop_if(|line| line.text.is_empty() || RULE.is_match(&line.text)).is_some() {}
    split
}

struct Splitter<'a> {
    lines: &'a [&'a str],
    /// Those not yet passed.
    lead_ins: &'a [LeadIn],
    /// The first that leads into the server's mail.
    report: Option<&'a LeadIn>,
    writer: Writer<'a>,
    /// A marked quotation has begun, and has not come to the end of the report.
    is_interleaving: bool,
    /// Whatever else is quoted is some older mail.
    is_past_report: bool,
    split: Split,
}

impl Splitter<'_> {
    /// Takes one or more lines, and returns the place of the next.
    fn take(&mut self, at: usize) -> usize {
        self.lead_ins = &self.lead_ins[self.lead_ins.iter().take_while(|passed| passed.start < at).count()..];
        match self.lead_ins {
            [lead_in, later @ ..] if lead_in.start == at => self.take_quotation(lead_in, later.first()),
            later if self.lines[at].starts_with('>') => {
                self.take_marked(at, later.first().map_or(self.lines.len(), |next| next.start))
            }
            _ => self.keep(at..at + 1, Source::Typed),
        }
    }

    fn take_quotation(&mut self, lead_in: &LeadIn, next: Option<&LeadIn>) -> usize {
        let lines = self.lines;
        let first =
            if lead_in.has_top_line { Some(lead_in.end - 1) } else { next_filled(lines, lead_in.end) };
        let marked = first.filter(|&first| lines[first].starts_with('>'));
        let end = marked.map_or(lines.len(), |first| self.end_of_marks(first, lines.len()));
        let is_his = self.is_by_the_writer(lead_in);
        let later_report =
            self.report.filter(|report| report.start > lead_in.start && !report.author.is_empty());
        if let Some(report) = later_report.filter(|_| !is_his && !lead_in.author.contains("Adjutant")) {
            match marked {
                Some(_) if end <= report.start => return self.keep(lead_in.start..end, Source::Typed),
                Some(_) => {}
                None => {
                    let end = next.map_or(report.start, |next| next.start);
                    return self.keep(lead_in.start..end, Source::OtherMail);
                }
            }
        }
        if !lead_in.joined_to.is_empty() {
            self.push(&lead_in.joined_to, Source::Typed);
        }
        // His own earlier mail is full of his dispatches, and none of them is new.
        let servers = self.report.map(|report| report.end).filter(|&top| top <= end && top >= lead_in.end);
        let searched = servers.map_or(if is_his { end } else { lead_in.end }, |after_top| after_top - 1);
        let bare_top = next.filter(|next| next.has_top_line && next.author.is_empty() && next.start < end);
        if let Some(top) = bare_top.filter(|_| !is_his && !lead_in.has_top_line) {
            self.split.inserted.extend(inserted::above(&lines[lead_in.end..top.start]));
        }
        self.quote(lead_in.start..end, searched, marked.is_some())
    }

    /// Marked lines that no mail program introduces.
    fn take_marked(&mut self, at: usize, limit: usize) -> usize {
        let end = self.end_of_marks(at, limit);
        let marked = || self.lines[at..end].iter().map(|line| unmarked(line));
        let is_the_servers =
            marked().any(|line| heading::header(line).is_some() || SLIP_TITLE.is_match(line));
        let has_the_foot = marked().any(inserted::is_at_the_foot);
        let previous = self.split.lines.iter().rev().take(3).find(|line| !line.text.is_empty());
        let is_introduced = previous.is_some_and(|line| line.text.ends_with(':'));
        let goes_on =
            next_filled(self.lines, end).is_some_and(|next| heading::header(self.lines[next]).is_none());
        let source = if has_the_foot {
            return self.quote(at..end, at, true);
        } else if self.split.quotation.is_empty() && self.report.is_some_and(|report| at < report.start) {
            Source::Typed
        } else if is_introduced || goes_on && !is_the_servers && !self.is_interleaving {
            Source::PassedOn
        } else if !self.is_interleaving {
            Source::Cited
        } else if is_the_servers {
            return self.quote(at..end, at, true);
        } else {
            self.split.inserted.extend(inserted::find(&self.lines[at..end], true));
            Source::Interleaved
        };
        self.keep(at..end, source)
    }

    fn end_of_marks(&self, first: usize, limit: usize) -> usize {
        (first..limit).find(|&at| !self.lines[at].starts_with('>')).unwrap_or(limit)
    }

    fn is_by_the_writer(&self, lead_in: &LeadIn) -> bool {
        match ADDRESS.find(&lead_in.author) {
            Some(author) => address::is_same_mailbox(&author.as_str().to_lowercase(), self.writer.address),
            None => !self.writer.name.is_empty() && lead_in.author.contains(self.writer.name),
        }
    }

    fn push(&mut self, line: &str, source: Source) {
        let apart = if source == Source::Typed { heading::set_apart(line) } else { line.to_owned() };
        self.split.lines.extend(apart.split('\n').map(|text| Line { text: text.trim().to_owned(), source }));
    }

    fn keep(&mut self, range: Range<usize>, source: Source) -> usize {
        let lines = self.lines;
        lines[range.clone()].iter().for_each(|line| self.push(line, source));
        range.end
    }

    /// From the line `searched` on, he may have typed into it.
    fn quote(&mut self, range: Range<usize>, searched: usize, is_marked: bool) -> usize {
        let quoted = &self.lines[range.clone()];
        self.is_interleaving = !quoted.iter().any(|line| inserted::is_at_the_foot(unmarked(line)));
        self.split.quotation.extend(quoted.iter().flat_map(|line| [*line, "\n"]));
        let mut found = inserted::find(&self.lines[searched..range.end], is_marked);
        found.retain(|inserted| !(self.is_past_report && inserted.is_doubtful()));
        self.split.inserted.append(&mut found);
        self.is_past_report |= !self.is_interleaving;
        self.push(BREAK, Source::Typed);
        range.end
    }
}
