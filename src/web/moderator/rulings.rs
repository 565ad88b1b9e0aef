//! The small forms by which the moderator overrules things where he reads them.

use axum::extract::Path;

use super::GamePath;
use crate::{
    app::{Error, Result},
    game::{
        dice::Faces,
        ruling::{Overrule, Ruling, Subject},
        text,
    },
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
                        .then(|| Faces::read(form.text("dice"), step))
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
    if form.text("kind") == "intent" {
        let (dispatch, steps, reason) =
            (form.text("dispatch").into(), form.text("text"), form.text("reason"));
        let steps =
            visitor.app.rule_steps(&visitor.caller, &game, form.meant()?, dispatch, steps, reason).await?;
        return Ok(Done::back(format!("Your ruling is entered. The order's steps: {steps}")));
    }
    visitor
        .app
        .rule(&visitor.caller, &game, form.meant()?, vec![ruling(&form)?], form.text("reason"))
        .await?;
    Ok(Done::back("Your ruling is entered."))
}

pub async fn undo(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    visitor.app.undo_ruling(&visitor.caller, &game, form.text("ruling")).await?;
    Ok(Done::back("The ruling is undone."))
}
