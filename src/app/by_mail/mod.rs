//! Doing what a player's mail asks, by the same steps as his desk, and telling him what came of it.

mod conduct;
mod names;
mod steps;

use self::names::{all_named, one_named};
use super::{App, Error, Field, Result, access::Visit, desk};
use crate::{
    game::{
        clock::Turn,
        dispatch::{
            Delivery, Dispatch, Kind, LetterKind,
            route::{MOST_STOPS, Stop},
            writing::{Refusal, Writing},
        },
        ids::ForceId,
        knowledge::{Friend, View},
        text,
    },
    mail::reading::{
        Fresh,
        orders::{self, Request, Typed},
    },
    report::{self, Desk, mails::Answer},
    secret,
    store::{Db, deliveries, dispatches},
};

/// A greeting is shorter than this; anything longer may be an order in prose.
const MOST_GREETING_CHARACTERS: usize = 300;
const MOST_REQUESTS: usize = 100;

pub(super) struct Mailed<'a> {
    pub fresh: &'a Fresh,
    /// Why it cannot write for the open turn.
    pub hold: Option<String>,
    pub message_id: Option<String>,
}

/// One mail being worked through.
struct Clerk<'a> {
    app: &'a App,
    visit: &'a Visit,
    desk: &'a Desk,
    field: Field,
    inbox: Vec<Delivery>,
    turn: Turn,
    answer: Answer,
    /// The mail says that his command is to follow him.
    is_leading: bool,
    /// An order was not wholly read into steps, so he should see the answer before the turn can close.
    is_in_doubt: bool,
    /// Steps were read from his prose, and only the answer will show them to him.
    has_unseen_steps: bool,
}

impl App {
    pub(super) async fn act_on_mail(
        &self,
        db: &mut Db,
        visit: &Visit,
        force: &ForceId,
        mailed: Mailed<'_>,
    ) -> Result<Answer> {
        let game = &visit.game;
        let mut clerk = Clerk {
            app: self,
            visit,
            desk: &desk::load(db, game, force).await?,
            field: Field::load(db, &game.id, game.turn).await?,
            inbox: deliveries::told(db, &game.id, force, 0).await?,
            turn: if visit.is_moderator() { game.turn } else { game.shown_turn },
            answer: Answer::default(),
            is_leading: false,
            is_in_doubt: false,
            has_unseen_steps: false,
        };
        clerk.work_through(db, mailed.fresh, mailed.hold).await?;

        let (answer, desk) = (clerk.answer, desk::load(db, game, force).await?);
        let standing = desk::standing(db, &desk).await?;
        self.mail_holder(db, &desk, answer.body(&desk, &standing, mailed.message_id)).await?;
        Ok(answer)
    }
}

impl Clerk<'_> {
    async fn work_through(&mut self, db: &mut Db, fresh: &Fresh, hold: Option<String>) -> Result<()> {
        let orders::Reading { mut requests, greeting, signature, stray } = orders::read(&fresh.text);
        let hold = hold.or((requests.len() > MOST_REQUESTS)
            .then(|| format!("It holds more than {MOST_REQUESTS} dispatches.")));
        let needs_the_turn = |request: &Request| !matches!(request, Request::Help | Request::Question(_));
        if let Some(why) = hold.filter(|_| requests.is_empty() || requests.iter().any(needs_the_turn)) {
            requests.retain(|request| !needs_the_turn(request));
            self.hold(format!("No order was placed. {why}"));
        } else if fresh.wrote_in_quotation {
            self.hold("You filled in the blank order inside the quotation, where nothing is read. Copy it to the top of a new reply.".to_owned());
        } else if requests.is_empty() {
            self.answer.wants_help = true;
            self.hold(
                "No dispatch or command was found in it. Write above the quotation, and not inside it."
                    .to_owned(),
            );
        } else {
            self.hand_back(&greeting, &signature, &stray);
        }
        // A route replaces the one before it, even in one mail.
        let mut routes = requests.iter().filter(|request| matches!(request, Request::Route(_))).count();
        if routes > 1 {
            self.answer.refused.push("The mail gives more than one route. Only the last is read.".to_owned());
        }
        requests.retain(|request| {
            !matches!(request, Request::Route(_)) || {
                routes -= 1;
                routes == 0
            }
        });

        self.is_leading = self.desk.is_built_in && requests.contains(&Request::Lead);
        let has_a_route =
            requests.iter().any(|request| matches!(request, Request::Route(stops) if !stops.is_empty()));

        // Withdrawals free couriers for the dispatches, and "done" depends on how the rest went.
        requests.sort_by_key(|request| match request {
            Request::Withdraw(_) => 0,
            Request::Route(_) => 1,
            Request::Done => 3,
            _ => 2,
        });
        requests.truncate(MOST_REQUESTS);
        requests.reverse();
        while let Some(request) = requests.pop() {
            let (what, done) = match request {
                Request::Withdraw(name) => (
                    format!("Nothing to “{}” was withdrawn", text::beginning(&name)),
                    self.withdraw(db, &name).await,
                ),
                Request::Route(stops) => (
                    "Your route, and what you were to say on it, was not taken".to_owned(),
                    self.route(db, &stops, &mut requests).await,
                ),
                Request::Dispatch(typed) => (not_taken(&typed), self.dispatch(db, &typed).await),
                Request::Lead => {
                    ("Your command will not follow you".to_owned(), self.check_leading(has_a_route))
                }
                Request::Steps { to, steps } => {
                    (steps::NOT_TAKEN.to_owned(), self.correct(db, to.as_deref(), &steps).await)
                }
                Request::Conduct(line) => (conduct::NOT_TAKEN.to_owned(), self.conduct(db, line).await),
                Request::Question(text) => {
                    ("Your question was not passed on".to_owned(), self.ask(db, &text).await)
                }
                Request::Done => ("You are not marked as done".to_owned(), self.finish(db).await),
                Request::Help => {
                    self.answer.wants_help = true;
                    continue;
                }
            };
            self.note(&what, done)?;
        }
        Ok(())
    }

    /// No word that he typed is passed over in silence.
    fn hand_back(&mut self, greeting: &str, signature: &str, stray: &str) {
        let is_an_order =
            greeting.chars().count() > MOST_GREETING_CHARACTERS || self.view().is_mentioned_in(greeting);
        let (unsent, left_out) = if is_an_order {
            ([greeting, stray], ["", signature])
        } else {
            (["", stray], [greeting, signature])
        };
        let [unsent, left_out] = [unsent, left_out]
            .map(|parts| text::one_line(&parts.join(" ")).chars().take(600).collect::<String>());
        if !unsent.is_empty() {
            self.hold(format!("These words are under no \"To:\" line, and were sent to nobody: “{unsent}”"));
        }
        self.answer.left_out = Some(left_out).filter(|words| !words.is_empty());
    }

    fn hold(&mut self, why: String) {
        self.answer.refused.push(if self.visit.is_moderator() {
            why.clone()
        } else if self.visit.game.is_sealed() {
            format!("{why} The game is sealed, so no moderator will read your mail.")
        } else {
            format!("{why} The moderator has your mail.")
        });
        self.answer.held.get_or_insert(why);
    }

    /// A refusal goes into the answer, and the rest of the mail is still acted on.
    fn note(&mut self, what: &str, done: Result<()>) -> Result<()> {
        match done {
            Err(fault @ (Error::Internal(_) | Error::Unavailable(_))) => return Err(fault),
            Err(refusal) => self.answer.refused.push(format!("{what}. {refusal}")),
            Ok(()) => {}
        }
        Ok(())
    }

    fn view(&self) -> &View {
        &self.desk.view
    }

    async fn withdraw(&mut self, db: &mut Db, name: &str) -> Result<()> {
        let to = one_named(&self.desk.view, name)?;
        let mut written =
            dispatches::of_turn(db, &self.visit.game.id, self.turn, Some(&self.view().own.id)).await?;
        written.retain(|dispatch| dispatch.to == to.id && !dispatch.heard);
        if written.is_empty() {
            return Err(Error::invalid(format!(
                "You have no dispatch to {} this turn that can be taken back.",
                to.name
            )));
        }
        for dispatch in written {
            self.visit.withdraw(db, &dispatch.id, true).await?;
            self.answer.understood.push(format!(
                "Your {} to {} is withdrawn: “{}”",
                dispatch.kind,
                to.name,
                text::beginning(&dispatch.text)
            ));
        }
        Ok(())
    }

    /// Takes out of `requests` the words in person for those whom the route visits.
    async fn route(&mut self, db: &mut Db, typed: &[String], requests: &mut Vec<Request>) -> Result<()> {
        let view = &self.desk.view;
        let mut fault = (typed.len() > MOST_STOPS).then(|| Refusal::TooManyStops.into());
        let mut stops: Vec<Stop> = Vec::new();
        let mut read_backs = Vec::new();
        for place in typed.iter().take(MOST_STOPS) {
            if let Ok(hex) = place.parse() {
                stops.push(Stop { hex: Some(hex), ..Stop::default() });
                continue;
            }
            let friend = match one_named(view, place) {
                Ok(friend) => friend,
                Err(doubt) => {
                    fault.get_or_insert(doubt);
                    continue;
                }
            };
            // "Gen. Davis, Davis's Division" is one stop.
            if stops.last().is_some_and(|last| last.force.as_ref() == Some(&friend.id)) {
                continue;
            }
            let call = Stop { force: Some(friend.id.clone()), ..Stop::default() };
            let said = take_words_for(friend, view, requests);
            fault = said.iter().fold(fault, |fault, words| fault.or(self.check_heading(words, friend).err()));
            stops.extend(said.is_empty().then(|| call.clone()));
            // `requests` is kept last first.
            for words in said.iter().rev() {
                let (text, read) = self.read(words, friend);
                fault = fault.or(read.as_ref().and_then(|read| read.check().err()).map(Error::invalid));
                let intent = read.as_ref().and_then(|read| read.intent.clone());
                stops.push(Stop { kind: Some(words.kind), text: Some(text), intent, ..call.clone() });
                read_backs.extend(read.map(|read| (friend, read)));
            }
        }
        fault.map_or(Ok(()), Err)?;
        stops.iter_mut().for_each(|stop| stop.leading = self.is_leading);
        let stops = self.visit.set_route(db, &view.own.id, self.turn, stops, true).await?;
        let plan = report::route::in_words(self.desk, &stops, &report::route::legs(self.desk, &stops));
        let said = |(line, stop): (String, &Stop)| {
            stop.text.as_ref().map_or_else(|| line.clone(), |words| format!("{line} You will say: “{words}”"))
        };
        let plan: Vec<String> = plan.into_iter().zip(&stops).map(said).collect();
        self.answer.understood.push(if plan.is_empty() {
            "You stay where you are.".to_owned()
        } else {
            format!("Your route, in place of any before it:\n{}", plan.join("\n"))
        });
        for (friend, read) in read_backs.iter().filter(|(_, read)| !read.doubts.is_empty()) {
            self.read_back(friend, read);
        }
        Ok(())
    }

    /// The middle turn as of which it is written, if it is.
    fn check_heading(&mut self, typed: &Typed, to: &Friend) -> Result<Option<Turn>> {
        let view = &self.desk.view;
        if let Some(from) = typed.from.as_ref().filter(|from| !view.is_his_own(from)) {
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

    async fn dispatch(&mut self, db: &mut Db, typed: &Typed) -> Result<()> {
        let view = &self.desk.view;
        let to = typed.to.as_deref().ok_or_else(|| Error::invalid("Its \"To:\" line names nobody."))?;
        let addressees = all_named(view, to)?;
        for &friend in &addressees {
            let what = if addressees.len() > 1 {
                format!("The copy for {} was not taken", friend.name)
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
            writing.intent = read.intent.clone();
        }
        // A mail that was mended and sent again repeats what went through the first time. An order replaces itself.
        let standing = dispatches::of_turn(db, &self.visit.game.id, self.turn, Some(&writing.from)).await?;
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
        let written =
            self.app.store_writing(db, self.visit, &self.field, secret::id().into(), &writing, true).await?;
        self.answer.understood.extend(
            written
                .warnings()
                .into_iter()
                .map(|warning| format!("The {} to {}: {warning}", typed.kind, to.name)),
        );
        if let Some(read) = &read {
            self.read_back(to, read);
        }
        self.answer.taken.retain(|earlier| !written.cancelled.contains(&earlier.id));
        self.answer.taken.push(written.dispatch);
        Ok(())
    }

    async fn ask(&mut self, db: &mut Db, text: &str) -> Result<()> {
        self.app.store_question(db, self.visit, &self.desk.view.own.id, text).await?;
        self.answer
            .understood
            .push(format!("Your question has gone to the moderator: “{}”", text::beginning(text)));
        Ok(())
    }

    /// Being done could close the turn before he has seen what was refused.
    async fn finish(&mut self, db: &mut Db) -> Result<()> {
        if !self.answer.refused.is_empty() {
            return Err(Error::invalid(
                "Something else in this mail was refused. Mend it, or reply with \"Done\" alone.",
            ));
        }
        if self.is_in_doubt {
            return Err(Error::invalid(
                "Part of an order was not read as a step. Correct it, or reply with \"Done\" alone.",
            ));
        }
        if self.has_unseen_steps && self.visit.game.schedule.close_early {
            return Err(Error::invalid(
                "The turn could close before you had seen how your order was read. If the steps here are right, reply with \"Done\" alone.",
            ));
        }
        if self.desk.heading.is_open() {
            self.visit.set_done(db, &self.desk.view.own.id, self.turn, true).await?;
        }
        self.answer.understood.push(format!("You are done with turn {}.", self.view().now.turn));
        Ok(())
    }
}

/// Takes out the dispatches that are to be said in person to one force.
fn take_words_for(friend: &Friend, view: &View, requests: &mut Vec<Request>) -> Vec<Typed> {
    let names_him = |to: &String| one_named(view, to).is_ok_and(|named| named == friend);
    let mut said = Vec::new();
    requests.retain(|request| match request {
        Request::Dispatch(words) if words.in_person && words.to.as_ref().is_some_and(names_him) => {
            said.push(words.clone());
            false
        }
        _ => true,
    });
    said
}

fn not_taken(typed: &Typed) -> String {
    let to = typed.to.as_ref().map_or(String::new(), |to| format!(" to “{}”", text::beginning(to)));
    format!("Your {}{to} (“{}”) was not taken", typed.kind, text::beginning(&typed.text))
}
