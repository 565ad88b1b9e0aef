//! The battlefield, the objectives and the last turn, and how the battle stands.

use askama::Template;
use axum::extract::Path;

use super::GamePath;
use crate::{
    app::{Amendment, Error, Result, Table},
    game::{clock::State, stakes::Objective, text},
    report::{prospect, stakes::side_name},
    web::page::{Choice, Done, Form, Frame, Page, Posted, Visitor, show},
};

const BLANK_ROWS: usize = 2;

#[derive(Template)]
#[template(path = "moderator/stakes.html")]
struct StakesPage<'a> {
    frame: Frame,
    table: &'a Table,
    path: String,
    rows: Vec<Option<&'a Objective>>,
}

impl Table {
    /// The result, if the battle is over or would be with this draft.
    pub(super) fn verdict(&self) -> Vec<String> {
        let verdict = self.world().operations.score.verdict.as_ref();
        verdict.map(|verdict| prospect::verdict(verdict, &self.start.battle.sides)).unwrap_or_default()
    }

    /// Only the built-in battlefield keeps a score.
    pub(super) fn score(&self) -> Vec<String> {
        let (battle, world) = (&self.start.battle, self.world());
        let tallies = battle.is_built_in().then(|| {
            world.operations.score.reckon(&battle.objectives, &world.forces, &battle.rules.field).tallies
        });
        tallies.iter().flatten().map(|tally| tally.in_words(&battle.sides)).collect()
    }

    pub(super) fn holdings(&self) -> Vec<String> {
        let battle = &self.start.battle;
        let when = if battle.is_built_in() { "held" } else { "held at the start" };
        let holding = |(place, objective): (usize, &Objective)| {
            let holder = self.world().operations.score.holder(place, objective);
            let holder = holder.map_or("neither side".to_owned(), |side| {
                format!("the {} side", side_name(side, &battle.sides))
            });
            format!("{}: {when} by {holder}.", objective.label())
        };
        battle.objectives.iter().enumerate().map(holding).collect()
    }
}

pub async fn show_stakes(visitor: Visitor, Path(game): GamePath) -> Page {
    let table = &visitor.app.table(&visitor.caller, &game).await?;
    let rows = table.start.battle.objectives.iter().map(Some).chain([None; BLANK_ROWS]).collect();
    show(&StakesPage { frame: super::frame(&visitor, table, "Stakes"), table, path: table.path(), rows })
}

fn objectives(form: &Form) -> Result<Vec<Objective>> {
    let mut objectives = Vec::new();
    for row in form.all("row") {
        let [name, hex, points, side] =
            ["name", "hex", "points", "side"].map(|field| format!("{field}-{row}"));
        match (form.parsed(&hex)?, form.number(&points, "Points")?) {
            (Some(hex), Some(points)) => objectives.push(Objective {
                name: form.has(&name).then(|| text::one_line(form.text(&name))),
                hex,
                points,
                side: form.filled(&side),
            }),
            (None, None) if !form.has(&name) => {}
            _ => {
                return Err(Error::invalid(format!(
                    "Objective {row} needs both a hex and points. To remove it, empty its name too."
                )));
            }
        }
    }
    Ok(objectives)
}

pub async fn save_stakes(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    let last_turn = form.number("last_turn", "Last turn")?;
    let amendment = if form.has("battlefield") {
        Amendment::Stakes {
            battlefield: form.choice("battlefield")?,
            objectives: objectives(&form)?,
            last_turn,
        }
    } else {
        Amendment::LastTurn(last_turn)
    };
    visitor.app.amend(&visitor.caller, &game, amendment).await?;
    Ok(Done::back("The stakes are saved."))
}
