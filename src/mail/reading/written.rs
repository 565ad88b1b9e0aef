//! All that a person put into a mail: its body, the texts attached to it, and whatever else it holds.

use adjutant_rules::model::text;

use super::{
    Answered, armour,
    body::Text,
    inserted::Inserted,
    line::Source,
    orders::{Reading, Request, Unread},
    parts::Parts,
    pictures,
    pictures::Shown,
    quoting,
    quoting::Writer,
    wrapping,
};

#[derive(Clone, Debug, Default)]
pub struct Written {
    /// His own words, without the quotation.
    pub text: String,
    pub asked: Reading,
    /// What he may have typed into the quotation. Only the mail that he quotes can show whether he did.
    pub inserted: Vec<Inserted>,
    /// The name and mailbox in its "From:".
    pub writer: String,
    pub(super) quotation: String,
    shown: Vec<Shown>,
}

impl Written {
    pub(super) fn in_parts(parts: Parts, writer: Writer<'_>) -> Self {
        let mut written = Self::in_text(parts.body, writer);
        // Some programs send an HTML part that is empty, or that only asks for a better mail program.
        if written.asked.requests.is_empty()
            && written.asked.struck.is_empty()
            && let Some(plain) = parts.plain.map(|plain| Self::in_text(plain, writer))
            && (written.text.is_empty() || !plain.asked.requests.is_empty())
        {
            written = plain;
        }
        let has_attached_text = !parts.attached.is_empty();
        for attached in parts.attached {
            let attached = Self::in_text(attached, writer);
            written.text.extend(["\n\n-----\n", &attached.text]);
            written.asked.append(attached.asked);
            written.inserted.extend(attached.inserted);
        }
        written.asked.check_announcements(has_attached_text);
        written.asked.unread.extend(pictures::unread(&parts.pictures, &written.shown, &written.quotation));
        written.asked.unread.extend(parts.unread);
        written.text = text::tidy(&written.text);
        written.writer = format!("{} {}", writer.name, writer.address.split('@').next().unwrap_or_default());
        written
    }

    fn in_text(body: Text, writer: Writer<'_>) -> Self {
        let (words, is_encrypted) = armour::opened(&body.words);
        let mut split = quoting::split(&words, writer);
        let shown = pictures::take_out(&mut split.lines);
        let lines = if body.may_be_wrapped { wrapping::rejoin(split.lines) } else { split.lines };
        let mut asked = Reading::of(&lines);
        asked.struck = body.struck;
        asked.unread.extend(is_encrypted.then_some(Unread::Encrypted));
        // The end of a long quotation is no loss.
        let is_cut = (body.is_cut || split.is_cut) && split.quotation.is_empty();
        asked.unread.extend(is_cut.then_some(Unread::Rest));
        let own: Vec<&str> = lines
            .iter()
            .filter(|line| line.source != Source::Interleaved)
            .map(|line| line.text.as_str())
            .collect();
        Self {
            text: own.join("\n").trim().to_owned(),
            asked,
            inserted: split.inserted,
            quotation: split.quotation,
            shown,
            ..Self::default()
        }
    }

    /// Hands back what he typed into the quotation. Without the mail that he answers, only the plainest of it is found.
    pub fn hand_back_insertions(
        &mut self,
        answered: Option<Answered<'_>>,
        is_from_him: impl Fn(&str) -> bool,
    ) {
        let his = Inserted::his_own(&std::mem::take(&mut self.inserted), answered, is_from_him);
        if !his.is_empty() {
            self.asked.unread.push(Unread::InQuotation(his.join("\n")));
        }
    }

    /// A bounce's copy of the returned mail's headers can look like a dispatch, but one to an address.
    pub(super) fn has_orders(&self) -> bool {
        self.asked.requests.iter().any(|request| match request {
            Request::Dispatch(typed) => typed.to.as_ref().is_some_and(|to| !to.contains('@')),
            _ => true,
        })
    }
}
