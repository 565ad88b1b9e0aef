//! Opening a game from a scenario.

use askama::Template;
use serde_json::json;

use super::new_game_invented;
use crate::{
    app::{Error, Result},
    report::wording::stakes::side_name,
    scenario,
    scenario::{BUNDLED, Battlefield, Bundled, Scenario},
    web::page::{Choice, Done, Form, Frame, Page, Posted, Visitor, show},
};

#[derive(Template)]
#[template(path = "moderator/new_game.html")]
struct NewGame<'a> {
    frame: Frame,
    /// How he has chosen to begin, if he has.
    way: &'a str,
    /// The bundled battle that he has chosen, if he has.
    battle: Option<(&'static Bundled, Scenario)>,
    /// Each as "battle/force".
    seats: Vec<Choice>,
}

pub async fn show_form(visitor: Visitor, query: Form) -> Page {
    visitor.caller.require_creator()?;
    let (way, battle) = (query.text("way"), BUNDLED.iter().find(|battle| battle.id == query.text("battle")));
    let battle = battle.and_then(|battle| Some((battle, scenario::bundled(battle.id)?)));
    let seats = if way == "alone" { seats() } else { Vec::new() };
    show(&NewGame { frame: visitor.frame("Open a new game"), way, battle, seats })
}

fn seats() -> Vec<Choice> {
    let mut seats = Vec::new();
    for battle in BUNDLED {
        let Some(Scenario { forces, sides, .. }) = scenario::bundled(battle.id) else { continue };
        let choices = forces.iter().filter(|force| force.seat && !force.position.off_map).map(|force| {
            let label = format!("{} ({} {})", force.name, side_name(&force.side, &sides), force.level);
            Choice::new(format!("{}/{}", battle.id, force.id), label).under(battle.title)
        });
        // The tutorial is the one to begin with.
        let place = if battle.id == "tutorial" { 0 } else { seats.len() };
        seats.splice(place..place, choices);
    }
    seats
}

pub async fn try_alone(visitor: Visitor, form: Form) -> Posted {
    let Visitor { app, caller, .. } = &visitor;
    let (battle, seat) = form.text("seat").split_once('/').unwrap_or_default();
    let battle = scenario::bundled(battle).ok_or_else(|| Error::invalid("Choose whom to play."))?;
    let wants_mail = form.has("mailed");
    let game = app
        .sealed
        .try_alone(caller, battle, &seat.into(), wants_mail, Some(&form.request_key(caller)))
        .await?;
    Ok(Done::to(
        format!("/games/{game}/forces/{seat}"),
        "Write your orders. The turn is played when you say that you are done.",
    ))
}

fn blank(form: &Form) -> Result<Scenario> {
    let start = format!("{}T{}", form.text("date"), form.text("time")).parse().map_err(Error::invalid)?;
    let size = |name: &str, label: &str| form.number(name, label).map(Option::unwrap_or_default);
    let sides = ["first", "second"].map(|side| form.text(side).to_owned());
    let mut scenario = Scenario::blank(
        String::new(),
        start,
        sides,
        size("width", "Map columns")?,
        size("height", "Map rows")?,
    );
    scenario.rules.extend(form.has("apart").then(|| ("opening".to_owned(), json!({"turns": 3}))));
    Ok(scenario)
}

pub async fn create(visitor: Visitor, form: Form) -> Posted {
    let scenario = match form.text("battle") {
        "blank" => blank(&form)?,
        battle => scenario::bundled(battle).ok_or_else(|| Error::invalid("Choose a battle."))?,
    };
    open(&visitor, named(scenario, &form), &form).await
}

pub(super) fn named(scenario: Scenario, form: &Form) -> Scenario {
    Scenario { name: form.filled("name").unwrap_or(scenario.name), ..scenario }
}

pub(super) fn as_chosen(scenario: Scenario, form: &Form) -> Result<Scenario> {
    let sealed = form.has("sealed");
    let usual = if sealed { Battlefield::BuiltIn } else { scenario.battlefield };
    let battlefield = if form.has("battlefield") { form.choice("battlefield")? } else { usual };
    Ok(Scenario { setup: true, sealed, battlefield, ..scenario }.with_usual_seats())
}

pub(super) fn made(game: &str) -> Done {
    Done::to(format!("/games/{game}"), "The game is made. Nobody is mailed until you start it.")
}

pub(super) async fn open(visitor: &Visitor, scenario: Scenario, form: &Form) -> Posted {
    let Visitor { app, caller, .. } = visitor;
    Ok(made(&app.games.create(caller, as_chosen(scenario, form)?, Some(&form.request_key(caller))).await?))
}
