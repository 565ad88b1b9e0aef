//! The form on which a dispatch is written, by a player or by the moderator.

use std::sync::Arc;

use adjutant_rules::{
    model::{
        ids::{DispatchId, ForceId},
        intent::Intent,
        map::Map,
        sketch::Sketch,
    },
    orders::writing::Writing,
    state::{
        dispatch::{Dispatch, Kind, Origin},
        view::View,
    },
};

use crate::{
    app::{Error, Result, Wording, Written},
    report::Correspondence,
    web::{
        page::{Fields, Form, Frame, Stored, Visitor},
        steps::{self, Saved, Steps},
    },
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
    intent: Option<Intent>,
    sketch: Option<Arc<Sketch>>,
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
        let Dispatch { id, confirms, answers, .. } = dispatch.clone();
        Self { editing: Some(id), confirms, answers, as_of: dispatch.as_of(), ..Self::copy_of(dispatch) }
    }

    fn copy_of(dispatch: &Dispatch) -> Self {
        let Dispatch { to, kind, text, couriers, receipt, in_person, intent, sketch, .. } = dispatch.clone();
        Self {
            to: Some(to),
            kind,
            text,
            couriers: couriers.max(1),
            receipt,
            in_person,
            intent,
            sketch,
            ..Self::default()
        }
    }

    pub fn steps(&self, view: &View, map: &Map, may_name_hexes: bool) -> Steps {
        let saved = Saved {
            to: self.to.as_ref(),
            kind: Some(self.kind),
            text: &self.text,
            in_person: self.in_person || may_name_hexes,
            intent: self.intent.as_ref(),
            keeps_steps: self.confirms.is_some(),
        };
        Steps::of(&saved, view, map)
    }

    pub fn fields(&self, frame: &Frame) -> Fields {
        let fields = frame.form("write");
        if self.editing.is_some() { fields.editing() } else { fields }
    }

    /// The strokes that the form holds: those that were refused with it, or else those of the dispatch that it began from.
    pub fn sketch(&self, frame: &Frame) -> String {
        let refused = frame.refused().and_then(|refused| refused.form.filled("sketch"));
        refused.or_else(|| serde_json::to_string(self.sketch.as_ref()?).ok()).unwrap_or_default()
    }

    pub fn has_sketch(&self) -> bool {
        self.sketch.is_some()
    }

    /// Whether it is a new dispatch that may go to several.
    pub fn is_free(&self) -> bool {
        self.editing.is_none() && self.confirms.is_none() && self.answers.is_none() && self.as_of.is_none()
    }
}

/// What the steps of an order are read from.
const WORDING: [&str; 6] = ["to", "kind", "text", "in_person", "steps", "alone"];

fn stored(dispatch: &Dispatch) -> Stored {
    Stored::default()
        .value("to", &dispatch.to)
        .value("kind", dispatch.kind)
        .value("text", &dispatch.text)
        .value("couriers", dispatch.couriers.max(1))
        .on("receipt", dispatch.receipt)
        .on("in_person", dispatch.in_person)
        .on("enclose", dispatch.sketch.is_some())
        .on("sighting", dispatch.origin == Origin::Sighting)
}

/// The dispatch that a form changes, as it stands by now.
async fn being_changed(
    visitor: &Visitor,
    game: &str,
    from: &ForceId,
    form: &Form,
    late: bool,
) -> Result<Option<Dispatch>> {
    let Visitor { app, caller, .. } = visitor;
    let Some(id) = form.filled::<DispatchId>("editing") else { return Ok(None) };
    if late {
        return Ok(Some(app.moderation.file_entry(caller, game, &id).await?.1.dispatch));
    }
    let sent = app.play.desk_today(caller, game, from, std::slice::from_ref(&id)).await?.papers.sent;
    Ok(sent.into_iter().find(|dispatch| dispatch.id == id))
}

/// One dispatch for each addressee.
fn writings(form: &Form, from: &ForceId, typed: Option<ForceId>, strokes: &str) -> Result<Vec<Writing>> {
    let mut addressees: Vec<ForceId> = typed.map_or_else(|| form.each("to"), |typed| vec![typed]);
    let also: Vec<ForceId> =
        form.each("also").into_iter().filter(|also| !addressees.contains(also)).collect();
    addressees.extend(also);
    let sketch = match strokes {
        _ if !form.has("enclose") => None,
        "" => Some(Sketch { strokes: Vec::new() }),
        strokes => Some(
            serde_json::from_str(strokes)
                .map_err(|_| Error::invalid("The sketch could not be read. Draw it again."))?,
        ),
    };
    if addressees.is_empty() {
        return Err(Error::invalid("Choose whom it is to go to."));
    }
    let writing = |to: ForceId| {
        Ok(Writing {
            encloses: None,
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
            sketch: sketch.clone(),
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

/// What came of saving the form.
pub struct Filed {
    pub first: Option<DispatchId>,
    pub notice: String,
}

/// Stores what the form holds. With `late`, a moderator may write in review.
pub async fn store_dispatches(
    visitor: &Visitor,
    game: &str,
    from: &ForceId,
    form: &Form,
    late: bool,
) -> Result<Filed> {
    let Visitor { app, caller, .. } = visitor;
    let old = being_changed(visitor, game, from, form, late).await?;
    let typed = match form.text("other") {
        "" => None,
        name => Some(app.play.addressee(caller, game, from, name).await?),
    };
    let merged = old.as_ref().map_or_else(|| form.clone(), |old| form.over(&stored(old)));
    let mut writings = writings(&merged, from, typed, form.text("sketch"))?;
    let same_order = old.filter(|_| !form.has("other") && !WORDING.iter().any(|name| form.is_edited(name)));
    if let Some((old, writing)) = same_order.as_ref().zip(writings.first_mut()) {
        writing.intent = old.intent.as_ref().map(Intent::flat);
    }
    let wording = |order: &Writing| Wording {
        to: order.to.clone(),
        text: order.text.clone(),
        in_person: order.in_person,
        steps: steps::typed(form),
    };
    let orders: Vec<Wording> = writings
        .iter()
        .filter(|writing| writing.kind == Kind::Order && same_order.is_none())
        .map(wording)
        .collect();
    // A force that is not his draws its refusal when the dispatch is written.
    let read = match app.play.read_back(caller, game, from, orders, form.has("waive")).await {
        Err(Error::NotFound) => Vec::new(),
        read => read?,
    };
    for (writing, read) in writings.iter_mut().zip(&read) {
        read.check().map_err(Error::invalid)?;
        writing.intent = read.flat();
    }
    let written = match (form.filled::<DispatchId>("editing"), writings.first()) {
        (Some(id), Some(writing)) => vec![app.play.rewrite(caller, game, &id, writing, late).await?],
        _ => app.play.write(caller, game, &writings, late, Some(&form.request_key(caller))).await?,
    };
    let is_alike = read.windows(2).all(|pair| pair[0].lines() == pair[1].lines());
    let told =
        read.iter().zip(&written).take(if is_alike { 1 } else { read.len() }).map(|(read, written)| {
            let whose = if is_alike { String::new() } else { format!("To {}: ", written.dispatch.to_name) };
            format!(" {whose}{}", read.lines().join(" "))
        });
    let notice = notice_of(&written) + &told.collect::<String>();
    Ok(Filed { first: written.into_iter().next().map(|written| written.dispatch.id), notice })
}
