//! A game's own tables and figures, with the odds of each result.

use askama::Template;
use axum::extract::Path;
use serde_json::json;

use super::{
    GamePath,
    setting::{LABELS, Setting, settings},
};
use crate::{
    app::{Amendment, Error, Table},
    game::text,
    scenario::Side,
    web::page::{Done, Form, Frame, Page, Posted, Visitor, show},
};

#[derive(Template)]
#[template(path = "moderator/rules.html")]
struct RulesPage<'a> {
    frame: Frame,
    table: &'a Table,
    path: String,
    sections: Vec<(&'a str, Vec<Setting>)>,
}

pub async fn show_rules(visitor: Visitor, Path(game): GamePath) -> Page {
    let table = &visitor.app.table(&visitor.caller, &game).await?;
    let sections = LABELS
        .sections
        .iter()
        .map(|section| (section.title.as_str(), settings(section, &table.start.battle.rules)))
        .collect();
    show(&RulesPage { frame: super::frame(&visitor, table, "Rules"), table, path: table.path(), sections })
}

pub async fn save_rules(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    let Visitor { app, caller, .. } = &visitor;
    let rules = app.table(caller, &game).await?.start.battle.rules.clone();
    let section = LABELS
        .sections
        .iter()
        .find(|section| section.title == form.text("section"))
        .ok_or(Error::NotFound)?;
    let mut overrides = json!({});
    for setting in settings(section, &rules) {
        let (mut alone, value) = (json!({}), setting.read(&form)?);
        for all in [&mut overrides, &mut alone] {
            *setting.key.split('.').fold(all, |rules, part| &mut rules[part]) = value.clone();
        }
        // Tried alone, so that a fault is named by the label that he sees and not by a key.
        if let Err(fault) = rules.overridden(&alone) {
            return Err(Error::invalid(format!(
                "{}: {}",
                setting.label,
                fault.split_once(": ").map_or(fault.as_str(), |(_, why)| why)
            ))
            .into());
        }
    }
    app.amend(caller, &game, Amendment::Rules(overrides)).await?;
    Ok(Done::back("The rules are saved."))
}

pub async fn save_heading(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    let side = |id: String| Side {
        name: text::one_line(form.text(&format!("name-{id}"))),
        briefing: form.filled::<String>(&format!("text-{id}")).map(|briefing| text::tidy(&briefing)),
        id: id.into(),
    };
    let sides = form.each("side").into_iter().map(side).collect();
    visitor
        .app
        .amend(&visitor.caller, &game, Amendment::Heading { name: form.text("name").to_owned(), sides })
        .await?;
    Ok(Done::back("The names and briefings are saved."))
}
