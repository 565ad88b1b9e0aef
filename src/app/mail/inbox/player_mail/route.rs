//! A mailed route, with the words that are to be said on it.

use adjutant_rules::{
    orders::{refusal::Refusal, route::MOST_STOPS},
    state::{
        knowledge::Friend,
        route::{FlatStop, Stop},
        view::View,
    },
};

use super::{names::one_named, secretary::Secretary};
use crate::{
    app::base::{Error, Result, route_cache},
    mail::reading::orders::{Request, Typed},
    report,
    report::player::read_back::ReadBack,
    store::{Db, inbound::Matter},
};

impl Secretary<'_> {
    /// Takes out of `requests` the words in person for those whom the route visits.
    pub(super) async fn route(
        &mut self,
        db: &mut Db,
        typed: &[String],
        requests: &mut Vec<Request>,
    ) -> Result<()> {
        let view = &self.desk.view;
        let mut fault = (typed.len() > MOST_STOPS).then(|| Refusal::TooManyStops.into());
        let mut stops: Vec<FlatStop> = Vec::new();
        let mut read_backs = Vec::new();
        for place in typed.iter().take(MOST_STOPS) {
            if let Ok(hex) = place.parse() {
                stops.push(FlatStop { hex: Some(hex), ..FlatStop::default() });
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
            let call = FlatStop { force: Some(friend.id.clone()), ..FlatStop::default() };
            let said = take_words_for(friend, view, requests);
            fault = said.iter().fold(fault, |fault, words| fault.or(self.check_heading(words, friend).err()));
            stops.extend(said.is_empty().then(|| call.clone()));
            // `requests` is kept last first.
            for words in said.iter().rev() {
                let (text, read) = self.read(words, friend);
                fault = fault.or(read.as_ref().and_then(|read| read.check().err()).map(Error::invalid));
                let intent = read.as_ref().and_then(ReadBack::flat);
                stops.push(FlatStop { kind: Some(words.kind), text: Some(text), intent, ..call.clone() });
                read_backs.extend(read.map(|read| (friend, read)));
            }
        }
        self.precedence.allow(&Matter::Route)?;
        fault.map_or(Ok(()), Err)?;
        stops.iter_mut().for_each(|stop| stop.leading = self.is_leading);
        let stops = self.submission.set_route(db, &view.own.id, self.turn, &stops).await?;
        self.precedence.settle(Matter::Route);
        let plan =
            report::player::route::in_words(self.desk, &stops, &route_cache::of(self.desk, &stops).await?);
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

    pub(super) fn check_leading(&self, has_a_route: bool) -> Result<()> {
        match (self.desk.is_built_in, has_a_route) {
            (false, _) => Err(Error::invalid("In this game the moderator moves the troops.")),
            (true, false) => Err(Error::invalid("Give a \"Route:\" line in the same mail.")),
            (true, true) => Ok(()),
        }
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
