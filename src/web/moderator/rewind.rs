//! Rewinding, and taking back what a rewind has shelved.

use axum::extract::Path;

use super::GamePath;
use crate::{
    app::{Error, Rewound},
    web::page::{Done, Form, Posted, Visitor},
};

fn entries(count: usize) -> String {
    if count == 1 { "1 entry is".to_owned() } else { format!("{count} entries are") }
}

pub async fn rewind(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    let turn = form.number("to", "Turn")?.ok_or_else(|| Error::invalid("Give the turn to go back to."))?;
    let notice = match visitor.app.rewind(&visitor.caller, &game, turn, form.text("reason")).await? {
        None => format!("Turn {turn} is the open turn, so nothing was changed and nobody was mailed."),
        Some(Rewound { shelved, is_paused }) => {
            let words = [
                Some(format!("Turn {turn} is open again.")),
                (shelved > 0)
                    .then(|| format!("Of what you entered for later turns, {} shelved.", entries(shelved))),
                is_paused.then(|| "The schedule is paused until you resume it.".to_owned()),
            ];
            words.into_iter().flatten().collect::<Vec<_>>().join(" ")
        }
    };
    Ok(Done::to(format!("/games/{game}"), notice))
}

pub async fn shelf(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    let Visitor { app, caller, .. } = &visitor;
    let ids = form.each::<String>("entry");
    Ok(Done::back(if form.has("throw_away") {
        format!("{} thrown away.", entries(app.throw_away(caller, &game, &ids).await?))
    } else {
        format!("{} put back.", entries(app.put_back(caller, &game, form.turn()?, &ids).await?))
    }))
}
