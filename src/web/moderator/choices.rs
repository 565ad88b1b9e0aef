//! What a preview asks about some files. The answers travel in its address.

use adjutant_rules::model::{map::Terrain, text};
use serde::de::{Deserialize, IntoDeserializer, value};
use strum::IntoEnumIterator;

use crate::{
    scenario::{Choices, File},
    web::page::{Choice, Form},
};

pub fn read(form: &Form) -> Choices {
    let terrain = |(tile, word): (&str, &str)| {
        let terrain: Result<Terrain, value::Error> = Terrain::deserialize(word.into_deserializer());
        Some((tile.to_owned(), terrain.ok()?))
    };
    Choices {
        battle: form.filled("battle"),
        sides: form
            .starting("side-")
            .map(|(nation, side)| (nation.to_owned(), text::one_line(side)))
            .collect(),
        owners: form
            .starting("owner-")
            .filter_map(|(number, nation)| Some((number.parse().ok()?, nation.to_owned())))
            .collect(),
        terrain: form.starting("tile-").filter_map(terrain).collect(),
    }
}

/// The preview's own address, with the answers that the form now holds.
pub fn preview_again(form: &Form, path: &str) -> String {
    let mut query = url::form_urlencoded::Serializer::new(String::new());
    for kept in ["purpose", "battle", "side-", "owner-", "tile-", "name", "date", "time"] {
        query.extend_pairs(form.starting(kept).map(|(rest, value)| (format!("{kept}{rest}"), value)));
    }
    format!("{path}?{}", query.finish())
}

pub fn terrains() -> Vec<Choice> {
    Choice::of(Terrain::iter())
}

/// The chosen files, and pasted rows as one more.
pub fn files(form: &Form) -> Vec<File> {
    // Not trimmed, since a first cell may be empty.
    let pasted = form.all("text").first().filter(|_| form.has("text"));
    let pasted =
        pasted.map(|rows| File { name: "the pasted text".to_owned(), bytes: rows.clone().into_bytes() });
    form.files().iter().cloned().chain(pasted).collect()
}
