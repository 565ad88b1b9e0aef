//! Files into and out of a game that exists.

use askama::Template;
use axum::extract::Path;

use super::{GamePath, choices};
use crate::{
    app::{Accepted, At, Plan, Purpose, Table},
    game::{
        clock::State,
        forces::{Fields, Force},
        text::{self, count},
    },
    report::{
        chart::{Chart, Drawing},
        rulings::value,
        spaced,
    },
    web::page::{Done, Form, Frame, Page, Posted, Visitor, show},
};

type UploadPath = Path<(String, String)>;

#[derive(Template)]
#[template(path = "moderator/files.html")]
struct FilesPage<'a> {
    frame: Frame,
    table: &'a Table,
    path: String,
}

pub async fn show_files(visitor: Visitor, Path(game): GamePath) -> Page {
    let table = &visitor.app.table(&visitor.caller, &game).await?;
    show(&FilesPage { frame: super::frame(&visitor, table, "Files"), table, path: table.path() })
}

pub async fn upload(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    let purpose: Purpose = form.choice("purpose")?;
    let upload = visitor.app.bring_into(&visitor.caller, &game, choices::files(&form), purpose).await?;
    Ok(Done::to(format!("/games/{game}/files/{upload}?purpose={purpose}"), ""))
}

#[derive(Template)]
#[template(path = "moderator/plan.html")]
struct PlanPage<'a> {
    frame: Frame,
    table: &'a Table,
    path: String,
    upload: &'a str,
    query: &'a Form,
    plan: &'a Plan,
    /// Each force that would change, with how.
    changed: Vec<(&'a Force, Vec<String>)>,
    drawing: Drawing<'a>,
}

impl PlanPage<'_> {
    fn added(&self) -> Vec<(usize, &Force)> {
        let mut forces = self.plan.world.forces.in_chain_order();
        forces.retain(|(_, force)| self.table.world().forces.get(&force.id).is_none());
        forces
    }
}

/// What the file changes in a force, and what follows from the file for it.
fn differences(before: &Force, table: &Table, plan: &Plan) -> Vec<String> {
    let Some(after) = plan.world.forces.get(&before.id) else { return Vec::new() };
    let mut differences = Vec::new();
    if let Some(changed) = plan.changes.get(&before.id) {
        let old: Fields = before.fields();
        differences.extend(changed.iter().map(|(name, new)| {
            format!(
                "{} {} → {}",
                spaced(name),
                old.get(name).map(value).unwrap_or_default(),
                text::beginning(&value(new))
            )
        }));
    }
    let state = plan.world.forces.command_state(after, &plan.battle.rules.command, plan.world.now.turn);
    differences.extend(
        (state != table.command_state(before) && !after.off_map).then(|| format!("now {}", spaced(state))),
    );
    differences
}

pub async fn show_plan(visitor: Visitor, Path((game, upload)): UploadPath, query: Form) -> Page {
    let (table, plan) = &visitor
        .app
        .plan(&visitor.caller, &game, &upload, query.choice("purpose")?, choices::read(&query))
        .await?;
    let forces = table.sides().into_iter().flat_map(|(_, forces)| forces);
    let changed =
        forces.map(|(_, force)| (force, differences(force, table, plan))).filter(|(_, how)| !how.is_empty());
    let chart = Chart::of_world(&plan.world, &plan.battle.sides);
    show(&PlanPage {
        frame: super::frame(&visitor, table, "What would change"),
        table,
        path: table.path(),
        upload: &upload,
        query: &query,
        plan,
        changed: changed.collect(),
        drawing: Drawing::whole(&plan.battle.map, &chart),
    })
}

pub async fn accept(visitor: Visitor, Path((game, upload)): UploadPath, form: Form) -> Posted {
    if form.has("again") {
        return Ok(Done::to(choices::preview_again(&form, &format!("/games/{game}/files/{upload}")), ""));
    }
    let accepted = Accepted {
        meant: form.meant()?,
        purpose: form.choice("purpose")?,
        choices: choices::read(&form),
        fingerprint: form.text("shown"),
    };
    let plan = visitor.app.accept(&visitor.caller, &game, &upload, accepted).await?;
    let counted = [
        (plan.added.len(), "new force"),
        (plan.changes.len(), "changed force"),
        (plan.players.len(), "player"),
    ];
    let mut entered: Vec<String> =
        counted.iter().filter(|(number, _)| *number > 0).map(|(number, what)| count(number, what)).collect();
    entered.extend(plan.has_new_map.then(|| "the map".to_owned()));
    Ok(Done::to(format!("/games/{game}"), format!("Entered: {}.", entered.join(", "))))
}
