//! The log of what a moderator changes in the rules and the map once play has begun.

use adjutant_rules::{log::tables::Tables, model::clock::State};
use serde_json::Value;

use crate::{
    app::base::{Error, Result},
    format::record::Amended,
    scenario::Battle,
    store::{
        Db,
        games::{self, Game},
        seals,
    },
};

fn in_words(value: &Value) -> String {
    match value {
        Value::Array(rows) => format!("({})", rows.iter().map(in_words).collect::<Vec<_>>().join("; ")),
        Value::Object(_) => format!("{}: {}", in_words(&value["rolls"]), in_words(&value["result"])),
        other => crate::report::moderator::rulings::value(other),
    }
}

fn differences(name: &str, old: &Value, new: &Value, found: &mut Vec<String>) {
    match new {
        _ if old == new => {}
        Value::Object(parts) => {
            for (part, new) in parts {
                differences(format!("{name}.{part}").trim_start_matches('.'), &old[part], new, found);
            }
        }
        _ => found.push(format!("The rule {name} was changed from {} to {}.", in_words(old), in_words(new))),
    }
}

/// Saves a game's changed copy of its battle, and logs what bears on play.
pub async fn save_amended(db: &mut Db, game: &Game, old: &Battle, new: &Battle) -> Result<()> {
    let mut changes = Vec::new();
    let [before, after] =
        [&old.rules, &new.rules].map(|rules| serde_json::to_value(rules).unwrap_or_default());
    differences("", &before, &after, &mut changes);
    if old.last_turn != new.last_turn {
        changes.push(new.last_turn.map_or("The battle was left with no last turn.".to_owned(), |last| {
            format!("The last turn was set to {last}.")
        }));
    }
    if game.state == State::Ended && !changes.is_empty() {
        return Err(Error::conflict("The game has ended, so its rules stay as they are."));
    }
    if game.is_under_way() {
        if old.map != new.map {
            let text = "The map or its landmarks were changed.".to_owned();
            // Every stroke of the editor is a change.
            let logged = seals::amendments(db, &game.id).await?;
            if logged.last().is_none_or(|(last, _)| (last.turn, &last.text) != (game.turn, &text)) {
                changes.push(text);
            }
        }
        let mut replaced = Some(Tables::of(&old.rules)).filter(|tables| *tables != Tables::of(&new.rules));
        for text in changes {
            seals::amend(db, &game.id, &Amended { turn: game.turn, text }, replaced.take().as_ref()).await?;
        }
    }
    Ok(games::save_battle(db, &game.id, new).await?)
}
