//! Mailed dispatches, and their withdrawal.

use adjutant_rules::{
    model::{clock::Turn, letter_kind::LetterKind, text},
    orders::writing::Writing,
    state::{
        dispatch::{Dispatch, Kind},
        knowledge::Friend,
    },
};

use super::{
    names::{all_named, is_from, one_named},
    precedence,
    quoting::quoted,
    secretary::Secretary,
};
use crate::{
    app::base::{Error, Result},
    mail::reading::orders::Typed,
    secret,
    store::{Db, inbound::Matter},
};

impl Secretary<'_> {
    pub(super) async fn withdraw(&mut self, db: &mut Db, name: &str) -> Result<()> {
        let to = one_named(&self.desk.view, name)?;
        let matter = Matter::Withdrawal(to.id.clone());
        self.precedence.allow(&matter)?;
        // Even if nothing stands, since the mail that it takes back may still be on its way.
        self.precedence.settle(matter);
        let mut written = self.submission.written(db, &self.desk.view.own.id).await?.clone();
        written.retain(|dispatch| dispatch.to == to.id && !dispatch.heard);
        if written.is_empty() {
            return Err(Error::invalid(format!(
                "You have no dispatch to {} this turn that can be taken back.",
                to.name
            )));
        }
        for dispatch in written {
            self.submission.withdraw(db, &dispatch.id).await?;
            self.answer.understood.push(format!(
                "Your {} to {} is withdrawn: “{}”",
                dispatch.kind,
                to.name,
                text::beginning(&dispatch.text)
            ));
        }
        Ok(())
    }

    /// The middle turn as of which it is written, if it is.
    pub(super) fn check_heading(&mut self, typed: &Typed, to: &Friend) -> Result<Option<Turn>> {
        let view = &self.desk.view;
        if let Some(from) = typed.from.as_ref().filter(|from| !is_from(view, from)) {
            return Err(Error::invalid(format!(
                "It is from “{}”, but this seat writes only as {}.",
                text::beginning(from),
                view.own.name
            )));
        }
        let (Some(sent), now) = (&typed.sent, view.now.time.clock()) else { return Ok(None) };
        let is = |clock: String| typed.time().is_some_and(|time| time.can_mean(&clock));
        if is(now.clone()) {
            return Ok(None);
        }
        let answerable = self
            .inbox
            .iter()
            .filter(|delivery| delivery.paper.from == to.id)
            .filter_map(|delivery| view.may_answer_as_of(delivery));
        if let Some(middle) = answerable.into_iter().find(|middle| is(middle.time.clock())) {
            return Ok(Some(middle.turn));
        }
        let why = format!("It is marked “Sent {}”, but this turn's time is {now}.", text::beginning(sent));
        self.answer.held.get_or_insert(why.clone());
        let fate = if self.visit.game.is_sealed() { "" } else { " It is held for the moderator." };
        Err(Error::Invalid(format!(
            "{why}{fate} If it is meant for this turn, send it again with that time."
        )))
    }

    pub(super) async fn dispatch(&mut self, db: &mut Db, typed: &Typed) -> Result<()> {
        let view = &self.desk.view;
        let to = typed.to.as_deref().ok_or_else(|| Error::invalid("Its \"To:\" line names nobody."))?;
        let addressees = all_named(view, to)?;
        for &friend in &addressees {
            let what = if addressees.len() > 1 {
                format!("The copy for {} was not taken (“{}”)", friend.name, text::beginning(&typed.text))
            } else {
                not_taken(typed)
            };
            let done = self.write(db, typed, friend).await;
            self.note(&what, done)?;
        }
        Ok(())
    }

    async fn write(&mut self, db: &mut Db, typed: &Typed, to: &Friend) -> Result<()> {
        if let ("", steps) = typed.text_and_steps()
            && self.desk.is_built_in
            && !steps.is_empty()
            && !typed.confirms
        {
            self.check_heading(typed, to)?;
            return self.give_steps(db, Some(to), steps).await;
        }
        let matter = precedence::dispatch(typed.kind, &to.id);
        self.precedence.allow(&matter)?;
        let (text, mut read) = self.read(typed, to);
        let query = self.inbox.iter().map(|delivery| &delivery.paper).rfind(|paper| {
            paper.kind == LetterKind::Query && paper.from == to.id && paper.to == self.view().own.id
        });
        let receipt = self.view().receipts_due.iter().find(|(_, sender)| *sender == to.id);
        let mut writing = Writing {
            turn: self.turn,
            from: self.view().own.id.clone(),
            to: to.id.clone(),
            kind: typed.kind,
            text,
            couriers: typed.couriers,
            receipt: typed.receipt,
            in_person: typed.in_person,
            // With nothing to confirm or answer, the blank id draws the usual refusal.
            confirms: typed
                .confirms
                .then(|| query.and_then(|query| query.in_reply_to.clone()).unwrap_or_default()),
            answers: typed.answers.then(|| receipt.map(|(dispatch, _)| dispatch.clone()).unwrap_or_default()),
            as_of: self.check_heading(typed, to)?,
            ..Writing::default()
        };
        if let Some(kept) = self.steps_confirmed(db, typed, &writing, to).await? {
            read = read.map(|read| if read.intent.is_none() { kept } else { read });
        }
        if let Some(read) = &read {
            read.check().map_err(Error::invalid)?;
            writing.intent = read.flat();
        }
        // A mail that was mended and sent again repeats what went through the first time. An order replaces itself.
        let standing = self.submission.written(db, &writing.from).await?;
        let is_repeat = |earlier: &Dispatch| {
            (&earlier.to, earlier.kind, &earlier.text) == (&to.id, typed.kind, &writing.text)
        };
        if standing
            .iter()
            .any(|earlier| is_repeat(earlier) && (earlier.kind == Kind::Message || earlier.heard))
        {
            self.answer.understood.push(format!(
                "The same {} to {} already stands, so it is not sent twice.",
                typed.kind, to.name
            ));
            return Ok(());
        }
        let written = self.submission.write(db, secret::id().into(), &writing).await?;
        self.precedence.settle(matter);
        let warnings = written.warnings().join(" ");
        if !warnings.is_empty() {
            self.answer.understood.push(format!("Your {} to {} is taken. {warnings}", typed.kind, to.name));
        }
        if let Some(read) = &read {
            self.read_back(to, read);
        }
        self.answer.taken.retain(|earlier| !written.cancelled.contains(&earlier.id));
        self.answer.taken.push(written.dispatch);
        Ok(())
    }
}

pub fn not_taken(typed: &Typed) -> String {
    let to = typed.to.as_ref().map_or(String::new(), |to| format!(" to “{}”", text::beginning(to)));
    format!("Your {}{to} ({}) was not taken", typed.kind, quoted(&typed.text))
}
