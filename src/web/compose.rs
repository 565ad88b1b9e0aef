//! The form on which a dispatch is written, by a player or by the moderator.

use crate::{
    app::{Error, Result, Written},
    game::{
        dispatch::{Dispatch, Kind, writing::Writing},
        ids::{DispatchId, ForceId},
    },
    report::Correspondence,
    web::page::{Form, Visitor},
};

/// What the form starts with: nothing, a reply, or a dispatch of his own to change or copy.
#[derive(Default)]
pub struct Start {
    pub editing: Option<DispatchId>,
    pub to: Option<ForceId>,
    pub kind: Kind,
    pub text: String,
    pub couriers: u8,
    pub receipt: bool,
    pub in_person: bool,
    pub confirms: Option<DispatchId>,
    pub answers: Option<DispatchId>,
    pub as_of: Option<u32>,
}

impl Start {
    pub fn from_query(query: &Form, papers: &Correspondence) -> Self {
        let own = |name: &str| {
            let mut all = papers.sent.iter().chain(&papers.cancelled).chain(&papers.shelved);
            all.find(|dispatch| dispatch.id.as_str() == query.text(name))
        };
        let confirming = |order: &Dispatch| Self {
            confirms: Some(order.id.clone()),
            in_person: false,
            ..Self::copy_of(order)
        };
        let start = own("edit")
            .map(Self::editing)
            .or(own("confirms").map(confirming))
            .or(own("copy").map(Self::copy_of));
        start.unwrap_or_else(|| Self::blank(query))
    }

    pub fn blank(query: &Form) -> Self {
        Self {
            to: query.filled("to"),
            kind: query.choice("kind").unwrap_or_default(),
            couriers: 1,
            in_person: query.has("in_person"),
            answers: query.filled("answers"),
            as_of: query.text("as_of").parse().ok(),
            ..Self::default()
        }
    }

    pub fn editing(dispatch: &Dispatch) -> Self {
        let Dispatch { id, confirms, answers, sent, turn, .. } = dispatch.clone();
        Self {
            editing: Some(id),
            confirms,
            answers,
            as_of: (sent.turn != turn).then_some(sent.turn),
            ..Self::copy_of(dispatch)
        }
    }

    fn copy_of(dispatch: &Dispatch) -> Self {
        let Dispatch { to, kind, text, couriers, receipt, in_person, .. } = dispatch.clone();
        Self { to: Some(to), kind, text, couriers: couriers.max(1), receipt, in_person, ..Self::default() }
    }

    /// Whether it is a new dispatch that may go to several.
    pub fn is_free(&self) -> bool {
        self.editing.is_none() && self.confirms.is_none() && self.answers.is_none() && self.as_of.is_none()
    }
}

/// One dispatch for each addressee.
fn writings(form: &Form, from: &ForceId) -> Result<Vec<Writing>> {
    let mut addressees: Vec<ForceId> = form.each("to");
    addressees
        .extend(form.each("also").into_iter().filter(|also: &ForceId| also.as_str() != form.text("to")));
    if addressees.is_empty() {
        return Err(Error::invalid("Choose whom it is to go to."));
    }
    let writing = |to: ForceId| {
        Ok(Writing {
            turn: form.turn()?,
            from: from.clone(),
            to,
            kind: form.choice("kind")?,
            text: form.text("text").to_owned(),
            couriers: form.number("couriers", "Couriers")?,
            receipt: form.has("receipt"),
            in_person: form.has("in_person"),
            confirms: form.filled("confirms"),
            answers: form.filled("answers"),
            as_of: form.number("as_of", "Turn")?,
            waive: form.has("waive"),
            sighting: form.has("sighting"),
            sees: None,
            intent: None,
        })
    };
    addressees.into_iter().map(writing).collect()
}

pub fn notice_of(all: &[Written]) -> String {
    let Some(Written { dispatch: first, .. }) = all.first() else { return String::new() };
    let names: Vec<&str> = all.iter().map(|written| written.dispatch.to_name.as_str()).collect();
    let state = if first.heard { "has been heard" } else { "is saved" };
    let mut sentences = vec![format!("The {} to {} {state}.", first.kind, names.join(" and "))];
    sentences.extend(all.iter().flat_map(Written::warnings));
    sentences.dedup();
    sentences.join(" ")
}

/// Stores what the form holds, and says what came of it. With `late`, a moderator may write in review.
pub async fn store_dispatches(
    visitor: &Visitor,
    game: &str,
    from: &ForceId,
    form: &Form,
    late: bool,
) -> Result<String> {
    let Visitor { app, caller, .. } = visitor;
    let writings = writings(form, from)?;
    let written = match (form.filled::<DispatchId>("editing"), writings.first()) {
        (Some(id), Some(writing)) => vec![app.rewrite(caller, game, &id, writing, late).await?],
        _ => app.write(caller, game, &writings, late, Some(&form.request_key(caller))).await?,
    };
    Ok(notice_of(&written))
}
