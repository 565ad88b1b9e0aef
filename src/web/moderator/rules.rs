//! A game's own tables and figures, with the odds of each result.

use adjutant_rules::model::{side::Side, text};
use askama::Template;
use axum::extract::Path;
use serde_json::json;

use super::{
    GamePath,
    setting::{LABELS, Setting, settings},
};
use crate::{
    app::{Amendment, Error, Overview},
    report::wording::Worded,
    web::page::{Done, Form, Frame, Page, Posted, Visitor, show},
};

#[derive(Template)]
#[template(path = "moderator/rules.html")]
struct RulesPage<'a> {
    frame: Frame,
    overview: &'a Overview,
    path: String,
    sections: Vec<(&'a str, Vec<Setting>)>,
}

pub async fn show_rules(visitor: Visitor, Path(game): GamePath) -> Page {
    let overview = &visitor.app.moderation.overview(&visitor.caller, &game).await?;
    let sections = LABELS
        .sections
        .iter()
        .map(|section| (section.title.as_str(), settings(section, &overview.start.battle.rules)))
        .collect();
    show(&RulesPage {
        frame: super::frame(&visitor, overview, "Rules"),
        overview,
        path: overview.path(),
        sections,
    })
}

pub async fn save_rules(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    let Visitor { app, caller, .. } = &visitor;
    let rules = app.moderation.overview(caller, &game).await?.start.battle.rules.clone();
    let section = LABELS
        .sections
        .iter()
        .find(|section| section.title == form.text("section"))
        .ok_or(Error::NotFound)?;
    let (mut overrides, mut changed) = (json!({}), Vec::new());
    for setting in settings(section, &rules).into_iter().filter(|setting| form.is_edited(&setting.key)) {
        let (mut alone, value) = (json!({}), setting.read(&form)?);
        if value == setting.value {
            continue;
        }
        for all in [&mut overrides, &mut alone] {
            *setting.key.split('.').fold(all, |rules, part| &mut rules[part]) = value.clone();
        }
        // Tried alone, so that a fault is named by the label that he sees and not by a key.
        if let Err(fault) = rules.overridden(&alone) {
            let fault = fault.words();
            return Err(Error::invalid(format!(
                "{}: {}",
                setting.label,
                fault.split_once(": ").map_or(fault.as_str(), |(_, why)| why)
            ))
            .into());
        }
        changed.push(setting.label);
    }
    if changed.is_empty() {
        return Ok(Done::unchanged());
    }
    app.moderation.amend(caller, &game, Amendment::Rules(overrides)).await?;
    Ok(Done::back(format!("The rules are saved. You changed: {}.", changed.join("; "))))
}

pub async fn save_heading(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    let Visitor { app, caller, .. } = &visitor;
    let overview = app.moderation.overview(caller, &game).await?;
    let (old_name, old_sides) = (&overview.heading.name, &overview.start.battle.sides);
    let edited = |name: &str| form.is_edited(name).then(|| text::tidy(form.text(name)));
    let line =
        |name: &str, old: &String| edited(name).map_or_else(|| old.clone(), |new| text::one_line(&new));
    let side = |old: &Side| Side {
        name: line(&format!("name-{}", old.id), &old.name),
        briefing: edited(&format!("text-{}", old.id))
            .map_or_else(|| old.briefing.clone(), |new| Some(new).filter(|new| !new.is_empty())),
        ..old.clone()
    };
    let (name, sides) = (line("name", old_name), old_sides.iter().map(side).collect::<Vec<_>>());
    if name == *old_name && sides == *old_sides {
        return Ok(Done::unchanged());
    }
    app.moderation.amend(caller, &game, Amendment::Heading { name, sides }).await?;
    Ok(Done::back("The names and briefings are saved."))
}
