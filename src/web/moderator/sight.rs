//! What the lines of sight and his entries propose, for him to accept.

use adjutant_rules::model::{ids::ForceId, text, text::count};
use askama::Template;
use axum::extract::Path;

use super::GamePath;
use crate::{
    app::{Overview, Ticked},
    web::page::{Choice, Done, Form, Frame, Page, Posted, Visitor, show},
};

#[derive(Template)]
#[template(path = "moderator/sight.html")]
struct SightPage<'a> {
    frame: Frame,
    overview: &'a Overview,
    path: String,
    /// Each list's field, heading and proposals.
    lists: Vec<(&'static str, &'static str, Vec<Choice>)>,
}

impl SightPage<'_> {
    fn all<'a>(&self, choices: &'a [Choice]) -> impl Iterator<Item = &'a String> {
        choices.iter().map(|choice| &choice.value)
    }
}

/// "Gen. Palmer sees 2 friends, and of the enemy: Ector, Rains"
fn sighting(overview: &Overview, player: &ForceId, seen: &[ForceId]) -> String {
    let forces = &overview.world().forces;
    let side = forces.get(player).map(|player| &player.side);
    let (friends, enemies): (Vec<_>, Vec<_>) =
        seen.iter().filter_map(|id| forces.get(id)).partition(|force| Some(&force.side) == side);
    let mut names: Vec<String> = enemies.iter().take(12).map(|enemy| enemy.name.clone()).collect();
    names.extend((enemies.len() > 12).then(|| format!("{} more", enemies.len() - 12)));
    let enemies =
        if names.is_empty() { "no enemy".to_owned() } else { format!("of the enemy: {}", names.join(", ")) };
    format!("{} sees {} farther off, and {enemies}", forces.name(player), count(friends.len(), "friend"))
}

pub async fn show_proposals(visitor: Visitor, Path(game): GamePath) -> Page {
    let overview = &visitor.app.moderation.overview(&visitor.caller, &game).await?;
    let proposals = overview.proposals();
    let seen =
        proposals.seen.iter().map(|(player, seen)| Choice::new(player, sighting(overview, player, seen)));
    let reports = proposals.reports.iter().filter_map(|(by, enemy)| {
        let report = overview.proposed_report(by, enemy).ok()?;
        Some(Choice::new(
            by,
            format!("{} to {}: “{}”", overview.name(by), overview.name(&report.to), report.text.trim()),
        ))
    });
    let drafts = overview.drafted_reports().into_iter().map(|report| {
        Choice::new(
            &report.from,
            format!(
                "{} to {}: “{}”",
                overview.name(&report.from),
                overview.name(&report.to),
                text::one_line(&report.text)
            ),
        )
    });
    let flagged = |sees: bool| overview.choices(|force| proposals.in_sight.get(&force.id) == Some(&sees));
    let mut lists = vec![
        ("seen", "Put on the players' maps", seen.collect()),
        ("reports", "Send by courier", reports.collect()),
        ("drafts", "Report the losses that you have entered", drafts.collect()),
        ("in_sight", "Now have the enemy in sight", flagged(true)),
        ("in_sight", "No longer have the enemy in sight", flagged(false)),
    ];
    lists.retain(|(_, _, choices)| !choices.is_empty());
    show(&SightPage {
        frame: super::frame(&visitor, overview, "Lines of sight"),
        overview,
        path: overview.path(),
        lists,
    })
}

pub async fn accept(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    let ticked = (!form.has("all")).then(|| Ticked {
        in_sight: form.each("in_sight"),
        seen: form.each("seen"),
        reports: form.each("reports"),
        drafts: form.each("drafts"),
    });
    let entered =
        visitor.app.moderation.accept_proposals(&visitor.caller, &game, form.meant()?, ticked).await?;
    Ok(Done::to(format!("/games/{game}"), format!("Accepted: {}.", count(entered, "proposal"))))
}
