//! The small forms by which the moderator overrules things where he reads them.

use adjutant_rules::{
    log::{
        ruling::{Overrule, Ruling, dice},
        subject::Subject,
    },
    model::{forces::Changes, text},
};
use axum::extract::Path;

use super::GamePath;
use crate::{
    app::{Error, Overview, Result},
    web::page::{Done, Form, Posted, Visitor},
};

fn ruling(form: &Form) -> Result<Ruling> {
    let (dispatch, force, text) =
        (form.text("dispatch").into(), form.text("force").into(), text::tidy(form.text("text")));
    Ok(match form.text("kind") {
        "roll" => {
            let step = form.text("step").parse().map_err(Error::invalid)?;
            Ruling::Roll {
                subject: if form.has("dispatch") {
                    Subject::Dispatch(dispatch)
                } else {
                    Subject::Force(force)
                },
                step,
                with: Overrule {
                    dice: form
                        .has("dice")
                        .then(|| dice::read(form.text("dice"), step))
                        .transpose()
                        .map_err(Error::invalid)?,
                    modifier: form.number("modifier", "Modifiers")?,
                    result: form.filled("result"),
                    distance: form.number("distance", "Distance")?,
                    arrives: form.number("arrives", "Turn of arrival")?,
                },
            }
        }
        "blunder_list" => {
            let list = text.parse().map_err(Error::invalid)?;
            Ruling::BlunderList { dispatch, number: form.number("number", "List")?.unwrap_or(1), list }
        }
        "reply_wording" => Ruling::ReplyWording { dispatch, reply: form.choice("reply")?, text },
        "precedence" => Ruling::Precedence { dispatch },
        "finished" => Ruling::Finished { dispatch },
        "note" => Ruling::Note { dispatch, text },
        "initiative" => Ruling::Initiative { force, chance: text },
        "dock" => {
            let points = form
                .number("points", "Movement points")?
                .ok_or_else(|| Error::invalid("Give the movement points that are lost."))?;
            Ruling::Dock { force, points, next_turn: form.has("next_turn") }
        }
        "seen" => Ruling::Seen { by: form.each("by"), force, label: form.filled("label") },
        "verdict" => Ruling::Verdict { winner: form.filled("winner"), text },
        "halt" => Ruling::Halt,
        _ => return Err(Error::NotFound),
    })
}

pub async fn rule(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    // These forms start with the words that stand, which a later ruling may have replaced.
    let rewords = ["intent", "reply_wording", "blunder_list"].contains(&form.text("kind"));
    if rewords && form.has("text") && !form.is_edited("text") {
        return Ok(Done::unchanged());
    }
    if form.text("kind") == "intent" {
        let (dispatch, steps, reason) =
            (form.text("dispatch").into(), form.text("text"), form.text("reason"));
        let steps = visitor
            .app
            .moderation
            .rule_steps(&visitor.caller, &game, form.meant()?, dispatch, steps, reason)
            .await?;
        return Ok(Done::back(format!("Your ruling is entered. The order's steps: {steps}")));
    }
    visitor
        .app
        .moderation
        .rule(&visitor.caller, &game, form.meant()?, vec![ruling(&form)?], form.text("reason"))
        .await?;
    Ok(Done::back("Your ruling is entered."))
}

pub async fn undo(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    let Visitor { app, caller, .. } = &visitor;
    let before = app.moderation.overview(caller, &game).await?;
    let of_this_turn = app.moderation.rulings(caller, &game, Some(before.heading.now.turn)).await?;
    let logged = of_this_turn.iter().find(|logged| logged.id == form.text("ruling"));
    if logged.is_some_and(|logged| logged.undone_at.is_some()) {
        return Ok(Done::back("Nothing was changed: that ruling was already undone."));
    }
    app.moderation.undo_ruling(caller, &game, form.text("ruling")).await?;
    let after = app.moderation.overview(caller, &game).await?;
    Ok(Done::back(match logged.map(|logged| &logged.ruling) {
        Some(Ruling::Change { forces }) => what_went_back(forces, &before, &after),
        Some(ruling @ (Ruling::Roll { .. } | Ruling::BlunderList { .. } | Ruling::ReplyWording { .. }))
            if is_still_so(ruling, &before, &after) =>
        {
            "The ruling is struck out, but the draft reads as it did.".to_owned()
        }
        _ => "The ruling is undone.".to_owned(),
    }))
}

/// A later entry may have set the same fields again.
fn what_went_back(undone: &Changes, before: &Overview, after: &Overview) -> String {
    let roster = &after.world().forces;
    let new = before.world().forces.news_in(roster.originals(undone));
    if new.is_empty() {
        "The ruling is struck out, but nobody moves and nothing changes, because of what was entered or played after it."
            .to_owned()
    } else {
        format!("The ruling is undone. {}", super::force::in_brief(&new, roster))
    }
}

/// Whether the draft's line that a ruling replaced is the same without it.
fn is_still_so(ruling: &Ruling, before: &Overview, after: &Overview) -> bool {
    let [old, new] = [before, after]
        .map(|overview| overview.draft.as_ref()?.outcome.log.iter().find(|event| ruling.replaces(event)));
    old.is_some() && old == new
}
