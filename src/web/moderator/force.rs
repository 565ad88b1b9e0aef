//! One force: its particulars, and its place in the chain of command.

use adjutant_rules::{
    log::ruling::Ruling,
    model::{
        clock::GameTime,
        forces::{Arm, Changes, CommandState, Fields, Force, Formation, Level, Personality, Rating, Roster},
        ids::{self, ForceId},
        map::{Direction, Hex},
        text,
    },
};
use askama::Template;
use axum::extract::Path;
use serde_json::{Value, json};
use strum::IntoEnumIterator;

use super::GamePath;
use crate::{
    app::{Error, Overview, Result},
    report,
    web::page::{Choice, Done, Form, Frame, Page, Posted, Visitor, show},
};

type ForcePath = Path<(String, ForceId)>;

#[derive(Template)]
#[template(path = "moderator/force.html")]
struct ForcePage<'a> {
    frame: Frame,
    overview: &'a Overview,
    path: String,
    force: &'a Force,
    /// Those who could command it.
    officers: Vec<Choice>,
    /// The troops to which its officer could attach himself.
    troops: Vec<Choice>,
}

pub async fn show_force(visitor: Visitor, Path((game, id)): ForcePath) -> Page {
    let overview = &visitor.app.moderation.overview(&visitor.caller, &game).await?;
    let force = overview.world().forces.get(&id).ok_or(Error::NotFound)?;
    let officers =
        overview.choices(|other| other.side == force.side && other.id != id && other.level != Level::Unit);
    let forces = &overview.world().forces;
    let are_troops = forces.which_are_troops();
    let troops = overview.choices(|other| {
        let is_his = (other.id == id || forces.is_under(other, &id))
            && forces.piece(&other.id).is_some_and(|piece| are_troops[piece]);
        is_his || force.officer.rides_with.as_ref() == Some(&other.id)
    });
    show(&ForcePage {
        frame: super::frame(&visitor, overview, &force.name),
        overview,
        path: overview.path(),
        force,
        officers,
        troops,
    })
}

/// The fields that the forms for a new force and an old one both have.
fn particulars(form: &Form) -> Result<Fields> {
    let words = ["name", "title", "level", "rating", "arm", "commander"]
        .map(|name| (name, json!(form.filled::<String>(name))));
    let figures = [
        ("hex", json!(form.text("hex").parse::<Hex>().map_err(Error::invalid)?)),
        ("strength", json!(form.number::<u32>("strength", "Strength")?)),
    ];
    let ticks = [("off_map", json!(form.has("off_map")))];
    if !form.has("name") {
        return Err(Error::invalid("A force needs a name."));
    }
    Ok(words.into_iter().chain(figures).chain(ticks).map(|(name, value)| (name.to_owned(), value)).collect())
}

pub async fn save_force(visitor: Visitor, Path((game, id)): ForcePath, form: Form) -> Posted {
    let Visitor { app, caller, .. } = &visitor;
    let overview = app.moderation.overview(caller, &game).await?;
    let force = overview.world().forces.get(&id).ok_or(Error::NotFound)?;

    let mut fields = particulars(&form)?;
    let briefing = form.filled::<String>("text").map(|briefing| text::tidy(&briefing));
    let arrives = form.has("arrives").then(|| form.text("arrives").parse::<GameTime>());
    let arrives = arrives.transpose().map_err(Error::invalid)?;
    let more = [
        ("attached_to", json!(form.filled::<String>("attached_to"))),
        ("command_state", json!(form.filled::<String>("command_state"))),
        ("detached", json!(form.has("detached"))),
        ("briefing", json!(briefing)),
        ("facing", json!(form.filled::<String>("facing"))),
        ("formation", json!(form.filled::<String>("formation"))),
        ("personality", json!(form.filled::<String>("personality"))),
        ("exceptional", json!(form.has("exceptional"))),
        ("entrenched", json!(form.has("entrenched"))),
        ("unready", json!(form.has("unready"))),
        ("escort", json!(form.has("escort"))),
        ("arrives", json!(arrives)),
        ("markers", json!(form.number::<u8>("markers", "Markers")?.unwrap_or(0))),
        ("stands_lost", json!(form.number::<u8>("stands_lost", "Stands lost")?.unwrap_or(0))),
        ("influence", json!(form.number::<i8>("influence", "Influence")?.unwrap_or(0))),
        ("rides_with", json!(form.filled::<String>("rides_with"))),
        ("lame", json!(form.has("lame"))),
    ];
    fields.extend(more.map(|(name, value)| (name.to_owned(), value)));
    fields.retain(|name, _| form.is_edited(if name == "briefing" { "text" } else { name }));
    let mut change = force.read_change(&fields).map_err(Error::invalid)?;
    // A force that is yet to come cannot also stand on the map, so the one that he changed settles the other.
    if change.arrives.flatten().is_some() {
        change.off_map = Some(true);
    } else if change.off_map == Some(false) {
        change.arrives = Some(None);
    }
    enter_changes(&visitor, &overview, &form, Changes::from([(id, change)])).await
}

/// Enters those of the changes that change something, and says which they were.
pub(super) async fn enter_changes(
    visitor: &Visitor,
    overview: &Overview,
    form: &Form,
    forces: Changes,
) -> Posted {
    let (roster, meant) = (&overview.world().forces, form.meant()?);
    let forces = roster.news_in(forces);
    if forces.is_empty() {
        return Ok(Done::unchanged());
    }
    let notice = format!("The changes are entered. {}", in_brief(&forces, roster));
    let (game, ruling) = (&overview.heading.id, Ruling::Change { forces });
    visitor.app.moderation.rule(&visitor.caller, game, meant, vec![ruling], form.text("reason")).await?;
    Ok(Done::back(notice))
}

/// Each change, if that is short enough for a notice.
pub(super) fn in_brief(forces: &Changes, roster: &Roster) -> String {
    let each = Some(report::moderator::rulings::changes(forces, roster)).filter(|each| each.len() <= 300);
    each.unwrap_or_else(|| format!("That changes {}", text::count(forces.len(), "force"))) + "."
}

pub async fn reinforce(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    let Visitor { app, caller, .. } = &visitor;
    let overview = app.moderation.overview(caller, &game).await?;
    let forces = &overview.world().forces;
    let commander = forces.get(&form.text("commander").into());
    let side = commander.map_or(form.text("side"), |commander| commander.side.as_str());
    let id = ids::from_name(form.text("name"), |id| forces.get(&id.into()).is_some());

    let fields = particulars(&form)?
        .into_iter()
        .chain([("id".to_owned(), json!(id)), ("side".to_owned(), json!(side))]);
    let force: Force =
        adjutant_rules::model::values::read(Value::Object(fields.collect())).map_err(Error::invalid)?;
    let notice = format!("{} is added.", force.name);
    app.moderation
        .rule(caller, &game, form.meant()?, vec![Ruling::Reinforce { force: Box::new(force) }], "")
        .await?;
    Ok(Done::back(notice))
}
