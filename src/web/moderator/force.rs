//! One force: its particulars, its place in the chain of command, and the fate of its officer.

use askama::Template;
use axum::extract::Path;
use serde_json::{Value, json};
use strum::IntoEnumIterator;

use super::GamePath;
use crate::{
    app::{Error, Result, Table},
    game::{
        clock::GameTime,
        forces::{
            Arm, Changes, CommandState, Deed, Fields, Force, Formation, Level, Personality, Rating,
            succession::Newcomer,
        },
        ids::{self, ForceId},
        map::{Direction, Hex},
        ruling::Ruling,
        text,
    },
    web::page::{Choice, Done, Form, Frame, Page, Posted, Visitor, show},
};

type ForcePath = Path<(String, ForceId)>;

#[derive(Template)]
#[template(path = "moderator/force.html")]
struct ForcePage<'a> {
    frame: Frame,
    table: &'a Table,
    path: String,
    force: &'a Force,
    /// Those who could command it.
    officers: Vec<Choice>,
    /// The troops to which its officer could attach himself.
    troops: Vec<Choice>,
}

pub async fn show_force(visitor: Visitor, Path((game, id)): ForcePath) -> Page {
    let table = &visitor.app.table(&visitor.caller, &game).await?;
    let force = table.world().forces.get(&id).ok_or(Error::NotFound)?;
    let officers =
        table.choices(|other| other.side == force.side && other.id != id && other.level != Level::Unit);
    let forces = &table.world().forces;
    let are_troops = forces.which_are_troops();
    let troops = table.choices(|other| {
        let is_his = (other.id == id || forces.is_under(other, &id))
            && forces.piece(&other.id).is_some_and(|piece| are_troops[piece]);
        is_his || force.rides_with.as_ref() == Some(&other.id)
    });
    show(&ForcePage {
        frame: super::frame(&visitor, table, &force.name),
        table,
        path: table.path(),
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
    let table = app.table(caller, &game).await?;
    let before = table.world().forces.get(&id).ok_or(Error::NotFound)?.fields();

    let mut fields = particulars(&form)?;
    let briefing = form.filled::<String>("text").map(|briefing| text::tidy(&briefing));
    let arrives = form.has("arrives").then(|| form.text("arrives").parse::<GameTime>());
    let arrives = arrives.transpose().map_err(Error::invalid)?;
    if arrives.is_some() {
        // A force that is yet to come cannot also stand on the map.
        fields.insert("off_map".to_owned(), json!(true));
    }
    let more = [
        ("attached_to", json!(form.filled::<String>("attached_to"))),
        ("command_state", json!(form.filled::<String>("command_state"))),
        ("detached", json!(form.has("detached"))),
        ("briefing", json!(briefing)),
        ("facing", json!(form.filled::<String>("facing"))),
        ("formation", json!(form.filled::<String>("formation"))),
        ("personality", json!(form.filled::<String>("personality"))),
        ("exceptional", json!(form.has("exceptional"))),
        ("escort", json!(form.has("escort"))),
        ("arrives", json!(arrives)),
        ("markers", json!(form.number::<u8>("markers", "Markers")?.unwrap_or(0))),
        ("stands_lost", json!(form.number::<u8>("stands_lost", "Stands lost")?.unwrap_or(0))),
        ("influence", json!(form.number::<i8>("influence", "Influence")?.unwrap_or(0))),
        ("rides_with", json!(form.filled::<String>("rides_with"))),
        ("lame", json!(form.has("lame"))),
    ];
    fields.extend(more.map(|(name, value)| (name.to_owned(), value)));
    let tidied =
        |value: &Value| value.as_str().map_or_else(|| value.clone(), |words| text::tidy(words).into());
    fields.retain(|name, value| before.get(name).map(tidied).as_ref() != Some(value));
    if fields.is_empty() {
        return Ok(Done::back("Nothing was changed."));
    }
    app.rule(
        caller,
        &game,
        form.meant()?,
        vec![Ruling::Change { forces: Changes::from([(id, fields)]) }],
        form.text("reason"),
    )
    .await?;
    Ok(Done::back("The changes are entered."))
}

pub async fn reinforce(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    let Visitor { app, caller, .. } = &visitor;
    let table = app.table(caller, &game).await?;
    let forces = &table.world().forces;
    let commander = forces.get(&form.text("commander").into());
    let side = commander.map_or(form.text("side"), |commander| commander.side.as_str());
    let id = ids::from_name(form.text("name"), |id| forces.get(&id.into()).is_some());

    let fields = particulars(&form)?
        .into_iter()
        .chain([("id".to_owned(), json!(id)), ("side".to_owned(), json!(side))]);
    let force: Force = crate::game::values::read(Value::Object(fields.collect())).map_err(Error::invalid)?;
    let notice = format!("{} is added.", force.name);
    app.rule(caller, &game, form.meant()?, vec![Ruling::Reinforce { force: Box::new(force) }], "").await?;
    Ok(Done::back(notice))
}

pub async fn command(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    let deed = match form.text("deed") {
        "move" => {
            Deed::Move { to: form.text("to").parse().map_err(Error::invalid)?, whole: form.has("whole") }
        }
        "wound" => Deed::Wound {
            turns: form
                .number("turns", "Turns")?
                .ok_or_else(|| Error::invalid("Give the number of turns."))?,
        },
        "succeed" if form.has("successor") => Deed::Succeed(Some(Newcomer {
            name: form.text("successor").to_owned(),
            rating: form.choice("rating")?,
        })),
        "succeed" => Deed::Succeed(None),
        _ => return Err(Error::NotFound.into()),
    };
    let changed = visitor
        .app
        .command(&visitor.caller, &game, form.meant()?, &form.text("force").into(), deed, form.text("reason"))
        .await?;
    Ok(Done::back(format!("Changes to {} are entered.", text::count(changed, "force"))))
}
