//! The aids with no game, for anybody, and what their pages share with a moderator's.

mod asking;
mod fighting;
mod figures;
mod kind;
mod officers;
mod questions;
mod reading;

use adjutant_rules::{
    combat::aid::Finding,
    log::event::Event,
    model::{figures::Rules, forces::Roster, text},
};
use askama::Template;
use axum::{
    Router,
    extract::Path,
    response::{IntoResponse, Redirect, Response},
    routing::get,
};
use strum::IntoEnumIterator;

pub use self::{
    asking::{Asking, Ground, Group},
    kind::Kind,
    reading::{measure, read},
};
use super::page::{Failed, Form, Frame, Page, Visitor, show};
use crate::{
    app::{Error, Result},
    report::{
        capitalised,
        moderator::{aid_tables::Reference, message_file::Line},
        wording::{Worded, aids::upshot, clerk::Titles},
    },
    secret,
};

pub fn routes() -> Router {
    Router::new().route("/aids", get(show_list)).route("/aids/{aid}", get(show_aid))
}

#[derive(Template)]
#[template(path = "aids/list.html")]
struct ListPage {
    frame: Frame,
    kinds: Vec<Kind>,
    references: Vec<Reference>,
}

async fn show_list(visitor: Visitor) -> Page {
    let rules = Rules::standard().combat;
    let references = Kind::iter().flat_map(|kind| kind.references(&rules)).collect();
    show(&ListPage { frame: visitor.frame("Aids for the table"), kinds: Kind::iter().collect(), references })
}

#[derive(Template)]
#[template(path = "aids/aid.html")]
struct AidPage {
    frame: Frame,
    kind: Kind,
    shown: Option<Shown>,
    refusal: Option<String>,
    groups: Vec<Group>,
    references: Vec<Reference>,
    /// The query that takes an officer's count from one aid to another.
    count: String,
}

struct Shown {
    upshot: String,
    spare: Option<String>,
    /// The working, under the name of each force in turn.
    parts: Vec<(String, Vec<Line>)>,
}

pub fn spare_dice(finding: &Finding) -> Option<String> {
    let faces: Vec<String> = finding.spare.iter().map(u8::to_string).collect();
    (!faces.is_empty()).then(|| format!("Of your dice, no roll needed: {}.", text::listed(&faces)))
}

/// Each run of events about one force, with its name.
pub fn by_force<'a, L>(
    log: &'a [Event],
    forces: &Roster,
    line: impl Fn(&'a Event) -> L,
) -> Vec<(String, Vec<L>)> {
    let part = |events: &'a [Event]| {
        let name = events[0].subject.force().map(|id| forces.name(id)).unwrap_or_default();
        (capitalised(&name), events.iter().map(&line).collect())
    };
    log.chunk_by(|one, next| one.subject == next.subject).map(part).collect()
}

/// Returns the forces as they are left, too.
fn roll(kind: Kind, query: &Form, rules: &Rules) -> Result<(Shown, Roster)> {
    let before = figures::forces(kind, query, &rules.combat)?;
    let (used, mut after) = (read(kind, query, &before, &rules.combat)?, before.clone());
    let refuse = |fault: &str| Error::invalid(format!("{}.", capitalised(fault)));
    let finding = used
        .play_alone(&mut after, rules, query.text("seed"), &Titles)
        .map_err(|fault| refuse(&fault.words()))?;
    if let Some(misfit) = &finding.misfit {
        return Err(refuse(&misfit.words()));
    }
    let line = |event: &Event| {
        let line = Line::of(event, &before);
        Line { result: capitalised(&line.result), ..line }
    };
    let parts = by_force(&finding.log, &before, line);
    Ok((Shown { upshot: capitalised(&upshot(&finding)), spare: spare_dice(&finding), parts }, after))
}

async fn show_aid(
    visitor: Visitor,
    Path(aid): Path<String>,
    query: Form,
) -> std::result::Result<Response, Failed> {
    let kind: Kind = aid.parse().map_err(|_| Error::NotFound)?;
    // Each press gets dice of its own, and they stay in the address, so a phone that reloads the page does not roll again.
    if query.has("roll") && query.all("seed").is_empty() {
        return Ok(Redirect::to(&format!("{}&seed={}", visitor.here, secret::id())).into_response());
    }
    let (rules, frame) = (Rules::standard(), visitor.frame(kind.title()));
    let (shown, carried, refusal) = match query.has("roll").then(|| roll(kind, &query, &rules)) {
        Some(Ok((shown, after))) => (Some(shown), figures::carried(&after), None),
        Some(Err(error)) => (None, Vec::new(), Some(error.to_string())),
        None => (None, Vec::new(), None),
    };
    let forces = figures::forces(kind, &Form::default(), &rules.combat)?;
    let asking = Asking {
        form: frame.form("aid"),
        query: &query,
        carried: &carried,
        forces: &forces,
        rules: &rules.combat,
        ground: None,
    };
    let count = url::form_urlencoded::Serializer::new(String::new()).extend_pairs(&carried).finish();
    let (groups, references) = (asking.groups(kind), kind.references(&rules.combat));
    Ok(show(&AidPage { frame, kind, shown, refusal, groups, references, count })?.into_response())
}
