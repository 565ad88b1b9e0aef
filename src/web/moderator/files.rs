//! Files into and out of a game that exists.

use adjutant_rules::model::{
    clock::State,
    forces::Force,
    text::{self, count},
};
use askama::Template;
use axum::extract::Path;

use super::{
    GamePath, choices,
    differences::{self, Difference},
};
use crate::{
    app::{Accepted, At, Plan, Purpose, Table},
    report::map::{Chart, Drawing},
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
    changed: Vec<Difference<'a>>,
    drawing: Drawing<'a>,
}

impl PlanPage<'_> {
    fn added(&self) -> Vec<(usize, &Force)> {
        let mut forces = self.plan.world.forces.in_chain_order();
        forces.retain(|(_, force)| self.table.world().forces.get(&force.id).is_none());
        forces
    }
}

pub async fn show_plan(visitor: Visitor, Path((game, upload)): UploadPath, query: Form) -> Page {
    let (table, plan) = &visitor
        .app
        .plan(&visitor.caller, &game, &upload, query.choice("purpose")?, choices::read(&query))
        .await?;
    let chart = Chart::of_world(&plan.world, &plan.battle.sides);
    show(&PlanPage {
        frame: super::frame(&visitor, table, "What would change"),
        table,
        path: table.path(),
        upload: &upload,
        query: &query,
        plan,
        changed: differences::between(table, plan),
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
    let page = format!("/games/{game}");
    if entered.is_empty() {
        return Ok(Done::to(page, "The files change no force, no player and no ground."));
    }
    Ok(Done::to(page, format!("Entered: {}.", entered.join(", "))))
}
