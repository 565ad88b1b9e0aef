//! The map's editor. Each tool is a form, which a stroke on the map fills in.

use askama::Template;
use axum::extract::Path;
use strum::IntoEnumIterator;

use super::GamePath;
use crate::{
    app::{Error, Result},
    game::{
        map::{
            Landmark, Map, Obstacle, ObstacleKind, Road, RoadKind, Terrain,
            edit::{Edit, HIGHEST, Stroke},
            typed,
        },
        text,
    },
    report::chart::{Chart, Drawing},
    web::page::{Choice, Done, Form, Frame, Page, Posted, Visitor, show},
};

/// Stands among the kinds of road and obstacle.
const ERASE: &str = "erase";

#[derive(Template)]
#[template(path = "moderator/map_editor.html")]
struct EditorPage<'a> {
    frame: Frame,
    path: String,
    map: &'a Map,
    drawing: Drawing<'a>,
}

impl EditorPage<'_> {
    fn terrains(&self) -> Vec<Choice> {
        Choice::of(Terrain::iter())
    }

    fn heights(&self) -> Vec<Choice> {
        Choice::of(0..=HIGHEST)
    }

    fn roads(&self) -> Vec<Choice> {
        [Choice::of(RoadKind::iter()), Choice::of([ERASE])].concat()
    }

    fn obstacles(&self) -> Vec<Choice> {
        [Choice::of(ObstacleKind::iter()), Choice::of([ERASE])].concat()
    }
}

pub async fn show_editor(visitor: Visitor, Path(game): GamePath) -> Page {
    let Visitor { app, caller, .. } = &visitor;
    let table = &app.table(caller, &game).await?;
    let battle = &table.start.battle;
    let chart = Chart::bare(Chart::of_world(table.world(), &battle.sides).focus);
    show(&EditorPage {
        frame: super::frame(&visitor, table, "Edit the map"),
        path: table.path(),
        map: &battle.map,
        drawing: Drawing::whole(&battle.map, &chart).over(app.underlay(caller, &game).await?).for_editing(),
    })
}

pub async fn edit(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    apply(&visitor, &game, read(&form)?).await
}

pub async fn undo(visitor: Visitor, Path(game): GamePath) -> Posted {
    visitor.app.undo_map_edit(&visitor.caller, &game).await?;
    Ok(Done::back("The last edit is undone."))
}

pub(super) async fn apply(visitor: &Visitor, game: &str, edit: Edit) -> Posted {
    let notice = match &edit {
        Edit::Terrain(_, terrain) => format!("Saved: {terrain}."),
        Edit::Height(_, height) => format!("Saved: height {height}."),
        Edit::Road(road) => format!("Saved: {}.", road.kind),
        Edit::Obstacle(obstacle) => format!("Saved: {}.", obstacle.kind),
        Edit::EraseRoads(_) | Edit::EraseObstacles(_) => "Erased.".to_owned(),
        Edit::Landmark(landmark) => format!("{} is in hex {}.", landmark.name, landmark.hex),
        Edit::RemoveLandmark(name) => format!("{name} is removed."),
        Edit::Resize { width, height } => format!("The map is now {width} by {height} hexes."),
    };
    let is_changed = visitor.app.edit_map(&visitor.caller, game, edit).await?;
    Ok(Done::back(if is_changed { &notice } else { "That changed nothing." }))
}

fn read(form: &Form) -> Result<Edit> {
    let blocks = || typed::blocks(form.text("hexes")).map_err(Error::invalid);
    let stroke = || blocks().map(|blocks| Stroke { blocks, is_wide: form.has("wide") });
    let sides = || typed::hexsides(form.text("hexes")).map_err(Error::invalid);
    let name = || form.has("name").then(|| checked_name(form.text("name"))).transpose();
    let erases = form.text("kind") == ERASE;
    Ok(match form.text("form") {
        "terrain" => Edit::Terrain(stroke()?, form.choice("kind")?),
        "height" => Edit::Height(stroke()?, needed(form.number("height", "Height")?, "a height")?),
        "road" if erases => Edit::EraseRoads(stroke()?),
        "road" => {
            let through = blocks()?.iter().flat_map(|block| [block.0, block.1]).collect();
            Edit::Road(Road { name: name()?, aliases: Vec::new(), kind: form.choice("kind")?, through })
        }
        "hexside" if erases => Edit::EraseObstacles(sides()?),
        "hexside" => Edit::Obstacle(Obstacle {
            name: name()?,
            aliases: Vec::new(),
            kind: form.choice("kind")?,
            along: sides()?,
        }),
        "landmark" if form.has("remove") => Edit::RemoveLandmark(text::one_line(form.text("name"))),
        "landmark" => landmark(form)?,
        "size" => Edit::Resize {
            width: needed(form.number("width", "Columns")?, "the number of columns")?,
            height: needed(form.number("height", "Rows")?, "the number of rows")?,
        },
        _ => return Err(Error::invalid("The form names no tool. Open the page again.")),
    })
}

pub(super) fn landmark(form: &Form) -> Result<Edit> {
    let aliases = form.text("aliases").split([',', ';']).filter(|alias| !alias.trim().is_empty());
    Ok(Edit::Landmark(Landmark {
        radius: None,
        name: checked_name(form.text("name"))?,
        hex: needed(form.parsed("hex")?, "the landmark's hex")?,
        aliases: aliases.map(checked_name).collect::<Result<_>>()?,
    }))
}

fn checked_name(typed: &str) -> Result<String> {
    let name = Some(text::one_line(typed)).filter(|name| text::is_name(name));
    needed(name, "a name of at most 200 characters")
}

pub(super) fn needed<T>(value: Option<T>, what: &str) -> Result<T> {
    value.ok_or_else(|| Error::invalid(format!("Give {what}.")))
}
