//! The whole message file, as a spreadsheet, as text and as a page to print.

use adjutant_rules::{
    log::{event::Event, ruling::Ruling},
    model::{
        clock::{Moment, Turn},
        forces::Roster,
    },
    state::dispatch::Dispatch,
};
use askama::Template;

use crate::report::{
    DispatchCard,
    moderator::{message_file::Line, rulings},
};

pub struct Papers {
    pub game: String,
    /// In the order of their turns.
    pub papers: Vec<Paper>,
}

/// A dispatch, or what befell a force or was ruled apart from any dispatch.
#[derive(Default)]
pub struct Paper {
    pub turn: Turn,
    pub title: String,
    pub sent: String,
    pub to: String,
    pub from: String,
    pub text: String,
    pub remarks: Vec<String>,
    pub lines: Vec<String>,
    /// The moderator's own notes and rulings.
    pub notes: Vec<String>,
}

impl Paper {
    pub fn dispatch(dispatch: &Dispatch, is_cancelled: bool, now: Moment) -> Self {
        let DispatchCard { title, to, from, text, mut remarks, .. } = DispatchCard::sent(dispatch, now);
        remarks
            .extend(is_cancelled.then(|| "Cancelled by the writer's later order. It never left.".to_owned()));
        Self {
            turn: dispatch.turn,
            title,
            sent: dispatch.sent.time.stamp(),
            to,
            from,
            text,
            remarks,
            ..Self::default()
        }
    }

    pub fn apart(turn: Turn) -> Self {
        Self { turn, title: "Other events and rulings".to_owned(), ..Self::default() }
    }

    /// `draft` is the turn that is closed and not yet published, if there is one.
    pub fn add_event(&mut self, event: &Event, forces: &Roster, draft: Option<Turn>) {
        let line = Line::of(event, forces);
        let whose =
            event.subject.force().map(|force| format!("{}, ", forces.name(force))).unwrap_or_default();
        let mut words = format!("{whose}{}: {}", line.label, line.in_words());
        words.extend(line.original.map(|original| format!(" Overruled. The server rolled {original}")));
        words.extend((draft == Some(event.at.turn)).then_some(" (Not yet published.)"));
        self.lines.push(words);
    }

    pub fn add_ruling(&mut self, ruling: &Ruling, reason: Option<&str>, forces: &Roster) {
        let mut words = rulings::in_words(ruling, forces);
        words.extend(reason.map(|reason| format!(" (Reason: {reason})")));
        self.notes.push(words);
    }
}

#[derive(Template)]
#[template(path = "export/messages.html")]
struct Printed<'a> {
    file: &'a Papers,
}

impl Papers {
    fn turns(&self) -> impl Iterator<Item = &[Paper]> {
        self.papers.chunk_by(|one, next| one.turn == next.turn)
    }

    pub fn csv(&self) -> anyhow::Result<String> {
        let headings = [
            "Turn",
            "Sent",
            "Kind",
            "From",
            "To",
            "Text",
            "Remarks",
            "Rolls and results",
            "Moderator's notes",
        ];
        let rows = self.papers.iter().map(|paper| {
            let Paper { turn, title, sent, to, from, text, remarks, lines, notes } = paper;
            let own = [sent, title, from, to, text].map(String::clone);
            let joined = [remarks.join(" "), lines.join("\n"), notes.join("\n")];
            std::iter::once(turn.to_string()).chain(own).chain(joined).collect()
        });
        super::csv(std::iter::once(headings.map(str::to_owned).into()).chain(rows))
    }

    /// A dispatch's words are quoted, so that none can pass for a roll or a note.
    pub fn text(&self) -> String {
        let marked = |mark: &str, words: &str| format!("{mark}{}", words.replace('\n', &format!("\n{mark}")));
        let mut lines = vec![format!("{}: message file", self.game)];
        for turn in self.turns() {
            lines.extend([String::new(), format!("===== Turn {} =====", turn[0].turn)]);
            for paper in turn {
                lines.extend([String::new(), paper.title.clone()]);
                if !paper.sent.is_empty() {
                    lines.push(format!("Sent {}\nTo: {}\nFrom: {}", paper.sent, paper.to, paper.from));
                    lines.extend([marked("> ", &paper.text), paper.remarks.join(" ")]);
                }
                lines.extend(paper.lines.iter().map(|line| format!("  * {}", line.replace('\n', "\n    "))));
                lines.extend(paper.notes.iter().map(|note| marked("  [Moderator] ", note)));
            }
        }
        lines.join("\n") + "\n"
    }

    pub fn html(&self) -> anyhow::Result<String> {
        Ok(Printed { file: self }.render()?)
    }
}
