//! An entry of the message file as a page shows it, with the ways in which it can still be overruled.

use adjutant_rules::{
    log::{
        event::{Event, Happening},
        roll::RollName,
        ruling::Ruling,
        subject::Subject,
        test::Test,
    },
    model::{clock::State, dice::Die, figures::Table, forces::Roster, letter_kind::LetterKind},
    state::dispatch::{Dispatch, Kind},
};

use crate::{
    app::{FileEntry, Logged, Overview},
    report,
    report::{
        DispatchCard,
        moderator::{message_file, message_file::Line},
        wording::{Worded, steps},
    },
};

pub struct Entry<'a> {
    pub dispatch: &'a Dispatch,
    pub slip: DispatchCard,
    pub cancelled: bool,
    pub lines: Vec<EventLine<'a>>,
    pub rulings: &'a [Logged],
    /// What it asks of the moderator, and what happens if he does nothing.
    pub question: Option<String>,
    /// It was written for this turn, and can be changed or withdrawn.
    pub is_changeable: bool,
    /// The courier who is still under way with it from an earlier turn.
    pub rider: Option<RollName>,
    /// The lists of mistakes in use, then a blank for a further one; empty if there is no blunder.
    pub lists: Vec<String>,
    /// Its steps in words, on the built-in battlefield.
    pub steps: Option<String>,
    /// It is an order that is still to be carried out, so that he can give it other steps.
    pub takes_steps: bool,
}

pub struct EventLine<'a> {
    pub event: &'a Event,
    /// The force that it is about, unless it is about a dispatch.
    pub whose: Option<String>,
    pub words: Line,
    pub is_exception: bool,
    /// It is of the draft, so that he can still rule on it.
    pub is_open: bool,
}

impl<'a> Entry<'a> {
    pub fn of(entry: &'a FileEntry, overview: &Overview) -> Self {
        let (dispatch, now) = (&entry.dispatch, overview.heading.now);
        let lines: Vec<EventLine<'a>> =
            entry.events.iter().map(|event| EventLine::of(event, overview)).collect();
        let is_new = dispatch.turn == now.turn && overview.heading.state != State::Ended;
        let has_blundered =
            lines.iter().any(|line| line.is_open && matches!(line.event.what, Happening::Blunder { .. }));
        let flag = dispatch
            .flag
            .as_ref()
            .filter(|_| is_new && overview.made_by_draft(&dispatch.id).is_none())
            .map(|flag| format!("{}. It goes as written unless you change it.", flag.words()));
        let blunder = has_blundered.then(|| {
            format!("{} blunders. The mistake below stands unless you change it.", dispatch.to_name)
        });
        let rider = overview.start.world.riding.iter().find(|rider| rider.letter.dispatch == dispatch.id);
        let (world, battle) = (&overview.start.world, &overview.start.battle);
        let is_unclear =
            lines.iter().any(|line| line.is_open && matches!(line.event.what, Happening::Unclear));
        let is_delayed = world
            .orders
            .values()
            .flat_map(|book| &book.delayed)
            .any(|order| order.letter.dispatch == dispatch.id);
        let is_live = is_new
            || is_delayed
            || rider.is_some()
            || lines.iter().any(|line| line.is_open)
            || overview.is_unfinished(&dispatch.id);
        let takes_steps = battle.is_built_in() && dispatch.kind == Kind::Order && is_live && !entry.cancelled;
        let steps = entry.intent().filter(|_| battle.is_built_in()).map(|intent| {
            match takes_steps.then(|| overview.view_for_steps(dispatch)).flatten() {
                Some(view) => steps::in_words(&intent, &view, &battle.map),
                None => steps::for_the_record(&intent, &|id| world.forces.name(id), &battle.map),
            }
        });
        let is_awaited = (is_new || rider.is_some()) && overview.seat(&dispatch.to).is_none();
        let unclear = (takes_steps && steps.is_none() && (is_unclear || is_awaited)).then(|| {
            format!("This order has no steps. Unless you give it some, {} keeps to his last order and asks what is meant.", dispatch.to_name)
        });
        Self {
            dispatch,
            steps,
            takes_steps,
            slip: DispatchCard::sent(dispatch, now),
            cancelled: entry.cancelled,
            lines,
            rulings: &entry.rulings,
            question: blunder.or(unclear).or(flag),
            is_changeable: is_new
                && !entry.cancelled
                && !dispatch.heard
                && overview.made_by_draft(&dispatch.id).is_none(),
            rider: rider.and_then(|rider| rider.copies.iter().min()).map(|&(_, step)| step),
            lists: if has_blundered { lists(entry, overview) } else { Vec::new() },
        }
    }

    pub fn is_exception(&self) -> bool {
        self.lines.iter().any(|line| line.is_open && (line.is_exception || line.has_another_result()))
    }
}

fn lists(entry: &FileEntry, overview: &Overview) -> Vec<String> {
    let own = |wanted: u8| {
        entry.rulings.iter().rev().find_map(|logged| match &logged.ruling {
            Ruling::BlunderList { number, list, .. } if *number == wanted => Some(list),
            _ => None,
        })
    };
    let blunders = &overview.start.battle.rules.blunders;
    let errand = blunders.errand_of(&entry.dispatch.text, entry.intent().map(|intent| intent.errand()));
    let first = own(1).unwrap_or(&blunders.of(errand).list);
    std::iter::once(first)
        .chain((2..=u8::MAX).map_while(own))
        .map(Table::as_lines)
        .chain([String::new()])
        .collect()
}

impl<'a> EventLine<'a> {
    pub fn of(event: &'a Event, overview: &Overview) -> Self {
        Self::among(event, overview, &overview.start.world.forces)
    }

    /// With the names that the forces had in its turn.
    pub fn among(event: &'a Event, overview: &Overview, forces: &Roster) -> Self {
        Self {
            event,
            whose: event.subject.force().map(|force| forces.name(force)),
            words: Line::of(event, forces),
            is_exception: message_file::is_exception(&event.what),
            is_open: overview.draft.is_some() && event.at.turn == overview.heading.now.turn,
        }
    }

    /// A ruling has changed what came of the roll. His own dice that give the same result are routine.
    fn has_another_result(&self) -> bool {
        self.event.roll.as_ref().is_some_and(|roll| {
            roll.original_result.as_ref().is_some_and(|original| *original != roll.result)
        })
    }

    pub fn step(&self) -> Option<RollName> {
        self.event.roll.as_ref().map(|roll| roll.step).filter(|_| self.is_open)
    }

    fn test(&self) -> Option<Test> {
        if let RollName::Fight(test, _) = self.step()? { Some(test) } else { None }
    }

    /// A force's roll can be linked to, since it has no slip of its own.
    pub fn anchor(&self) -> Option<String> {
        Some(format!("roll-{}-{}", self.event.subject.force()?, self.step()?))
    }

    /// Where the page opens after a ruling.
    pub fn place(&self) -> String {
        self.anchor().unwrap_or_else(|| self.subject().1.to_owned())
    }

    /// For a result that is typed.
    pub fn result_label(&self) -> &'static str {
        match self.test() {
            None => "What he does",
            Some(Test::Fire | Test::Blows) => "Markers dealt",
            Some(Test::Radius | Test::Ride) => "Inches",
            Some(Test::Wound) => "Turns out",
            Some(Test::Gesture) => "Row of the table, 0 to 99",
            Some(_) => "Result, as a number",
        }
    }

    pub fn dice_label(&self) -> &'static str {
        match self.test() {
            None => "Your dice, as 3 4",
            Some(test) if test.is_a_handful() => "Your d10s, as 4 10 7",
            Some(test) if test.die() == Die::SIX => "Your d6",
            Some(test) if test.die() == Die::TEN => "Your d10",
            Some(_) => "Your d100, 0 to 99",
        }
    }

    /// A handful of dice is read face by face, and has no total to modify.
    pub fn takes_modifiers(&self) -> bool {
        !self.test().is_some_and(Test::is_a_handful)
    }

    pub fn reply(&self) -> Option<(LetterKind, &str)> {
        match &self.event.what {
            Happening::Reply { reply, text, .. } if self.is_open => Some((*reply, text)),
            _ => None,
        }
    }

    pub fn is_displaced(&self) -> bool {
        self.is_open && matches!(self.event.what, Happening::Displaced { .. })
    }

    /// The name and value of the form field that says whose roll this is.
    pub fn subject(&self) -> (&'static str, &str) {
        match &self.event.subject {
            Subject::Dispatch(id) => ("dispatch", id.as_str()),
            Subject::Force(id) => ("force", id.as_str()),
        }
    }
}

impl Logged {
    pub(super) fn in_words(&self, overview: &Overview) -> String {
        self.as_a_march(overview)
            .unwrap_or_else(|| report::moderator::rulings::in_words(&self.ruling, &overview.world().forces))
    }

    fn as_a_march(&self, overview: &Overview) -> Option<String> {
        let (Ruling::Change { forces }, from) = (&self.ruling, self.original.as_ref()?.parse().ok()?) else {
            return None;
        };
        report::moderator::rulings::as_a_march(forces, &overview.world().forces, from)
    }

    /// What stood before, unless its own words say that.
    pub(super) fn was(&self, overview: &Overview) -> Option<&String> {
        self.original.as_ref().filter(|_| self.as_a_march(overview).is_none())
    }

    pub(super) fn can_be_undone(&self, overview: &Overview) -> bool {
        self.undone_at.is_none()
            && self.turn >= overview.heading.now.turn
            && !matches!(self.ruling, Ruling::Waiver { .. })
    }
}
