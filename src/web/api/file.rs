//! The message file, and the moderator's own dice.

use adjutant_rules::{
    log::{
        event::{Event, Fate, Happening},
        modifier::Cause,
        roll::RollName,
        ruling::{Overrule, Ruling},
        subject::Subject,
    },
    model::{clock::Turn, dice::Faces},
    state::dispatch::{Dispatch, Origin},
};
use axum::{Json, extract::Path};
use serde::{Deserialize, Serialize};
use utoipa::{
    ToSchema,
    openapi::{OpenApi, RefOr, Schema},
};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    Answer, Web,
    dispatches::{DispatchPath, SentDispatch},
    extract::{Body, Call},
};
use crate::{
    app::{Error, FileEntry, MeantFor},
    report::wording::Worded,
};

pub fn routes() -> OpenApiRouter<Web> {
    OpenApiRouter::new()
        .routes(routes!(get_message_file))
        .routes(routes!(get_file_entry))
        .routes(routes!(put_dice))
        .routes(routes!(get_events))
}

/// The API gives a fight, and the cause of each modifier, in words.
fn in_words(mut event: Event) -> Event {
    if let Happening::Fight { incident } = &event.what {
        let words = incident.words();
        event.what = if incident.is_a_death() {
            Happening::DeathInWords { words }
        } else {
            Happening::FightInWords { words }
        };
    }
    for modifier in event.roll.iter_mut().flat_map(|roll| &mut roll.modifiers.0) {
        modifier.cause = Cause::InWords(modifier.cause.words());
    }
    event
}

/// The description leaves out the one kind of event that [`in_words`] never gives.
pub fn leave_out_incidents(api: &mut OpenApi) {
    let happening = api.components.as_mut().and_then(|parts| parts.schemas.get_mut("Happening"));
    if let Some(RefOr::T(Schema::OneOf(kinds))) = happening {
        kinds.items.retain(|kind| !matches!(kind, RefOr::T(Schema::Object(kind)) if kind.properties.contains_key("incident")));
    }
}

#[derive(Serialize, ToSchema)]
struct Entry {
    #[serde(flatten)]
    dispatch: SentDispatch,
    #[serde(flatten)]
    fate: Fate,
    origin: Origin,
    /// By a second order to the same force in the same turn.
    cancelled: bool,
    /// Why the text may name a hex.
    flag: Option<String>,
    /// All that has happened to it, each roll with its working.
    events: Vec<Event>,
}

impl From<FileEntry> for Entry {
    fn from(entry: FileEntry) -> Self {
        let (fate, origin, flag) =
            (entry.fate(), entry.dispatch.origin, entry.dispatch.flag.as_ref().map(Worded::words));
        let intent = entry.intent();
        Self {
            dispatch: Dispatch { intent, ..entry.dispatch }.into(),
            fate,
            origin,
            cancelled: entry.cancelled,
            flag,
            events: entry.events.into_iter().map(in_words).collect(),
        }
    }
}

#[derive(Serialize, ToSchema)]
struct Entries {
    dispatches: Vec<Entry>,
}

/// The message file, as far as it is rolled, the draft included.
#[utoipa::path(get, path = "/games/{game}/dispatches", params(("game" = String, Path)), responses((status = OK, body = Entries)))]
async fn get_message_file(call: Call, Path(game): Path<String>) -> Answer<Json<Entries>> {
    let file = call.app.moderation.message_file(&call.caller, &game, None).await?;
    Ok(Json(Entries { dispatches: file.entries.into_iter().map(Into::into).collect() }))
}

#[utoipa::path(get, path = "/games/{game}/dispatches/{dispatch}", params(DispatchPath), responses((status = OK, body = Entry)))]
async fn get_file_entry(call: Call, Path(path): Path<DispatchPath>) -> Answer<Json<Entry>> {
    let (_, entry) = call.app.moderation.file_entry(&call.caller, &path.game, &path.dispatch).await?;
    Ok(Json(entry.into()))
}

#[derive(Serialize, ToSchema)]
struct Events {
    events: Vec<Event>,
}

/// All that befell forces in a closed or published turn, in order. A `roll` ruling on an event's `subject` and `step` overrules it.
#[utoipa::path(get, path = "/games/{game}/turns/{turn}/events", params(("game" = String, Path), ("turn" = u32, Path)), responses((status = OK, body = Events)))]
async fn get_events(call: Call, Path((game, turn)): Path<(String, Turn)>) -> Answer<Json<Events>> {
    let file = call.app.moderation.message_file(&call.caller, &game, Some(turn)).await?;
    Ok(Json(Events { events: file.other_events.into_iter().map(in_words).collect() }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct OwnDice {
    /// One list for each courier: two faces, or after a double one, four.
    couriers: Option<Vec<Vec<u8>>>,
    implementation: Option<Faces>,
    execution: Option<Faces>,
    /// Two faces, or after a double one, four.
    reply: Option<Vec<u8>>,
}

impl OwnDice {
    fn by_step(self) -> Result<Vec<(RollName, Faces)>, Error> {
        let mut dice: Vec<(RollName, Option<Faces>)> =
            vec![(RollName::Implementation, self.implementation), (RollName::Execution, self.execution)];
        let couriers = (1..=u8::MAX).map(RollName::Courier).zip(self.couriers.unwrap_or_default());
        for (step, faces) in couriers.chain(self.reply.map(|faces| (RollName::Reply, faces))) {
            let (pairs, odd) = faces.as_chunks::<2>();
            if !odd.is_empty() || !(1..=2).contains(&pairs.len()) {
                return Err(Error::invalid(
                    "A courier takes two dice, or four if the first two are a double one.",
                ));
            }
            for (step, &pair) in [step, step.loss()].into_iter().zip(pairs) {
                dice.push((step, Some(pair.to_vec().into())));
            }
        }
        Ok(dice.into_iter().filter_map(|(step, faces)| Some((step, faces?))).collect())
    }
}

/// Use the moderator's own dice, now or for rolls yet to come.
#[utoipa::path(put, path = "/games/{game}/dispatches/{dispatch}/dice", params(DispatchPath), request_body = OwnDice, responses((status = OK, body = Entry)))]
async fn put_dice(
    call: Call,
    Path(path): Path<DispatchPath>,
    Body(dice): Body<OwnDice>,
) -> Answer<Json<Entry>> {
    let ruling = |(step, faces): (RollName, Faces)| {
        let with = Overrule { dice: Some(faces), ..Overrule::default() };
        Ruling::Roll { subject: Subject::Dispatch(path.dispatch.clone()), step, with }
    };
    let rulings = dice.by_step()?.into_iter().map(ruling).collect();
    call.app.moderation.rule(&call.caller, &path.game, MeantFor::default(), rulings, "").await?;
    get_file_entry(call, Path(path)).await
}
