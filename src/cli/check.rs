//! `adjutant check`

use std::{io::Read, path::Path};

use adjutant_rules::{model::text::count, state::world::World};
use anyhow::{Context, anyhow, bail, ensure};
use serde_json::{Value, json};

use super::print;
use crate::{
    report::wording::stakes::side_name,
    scenario,
    scenario::{Checked, Choices, File, Known, MOST_UPLOAD_BYTES, Parts},
};

/// A scenario wants a map, and that a tileset or a parent map; nothing real comes near this.
const MOST_FILES: usize = 50;

pub fn run(path: &Path, json: bool) -> anyhow::Result<()> {
    let parts = parts(path)?;
    if json {
        return print(&serde_json::to_string_pretty(&in_scenario_form(&parts))?);
    }
    let name =
        parts.scenario.as_ref().map_or_else(|| path.display().to_string(), |scenario| scenario.name.clone());
    let forces = parts.forces().map(|forces| count(forces.len(), "force"));
    let map = parts.map().map(|map| format!("a map of {} by {} hexes", map.width, map.height));
    let held = forces.into_iter().chain(map).collect::<Vec<_>>().join(" on ");
    print(&format!("{name}: no faults. It has {held}."))?;
    parts.owners.iter().try_for_each(|owner| {
        let side =
            owner.side.as_ref().zip(parts.scenario.as_ref()).map(|(id, all)| side_name(id, &all.sides));
        let (objectives, side) =
            (count(owner.objectives.len(), "objective"), side.unwrap_or("nobody".into()));
        print(&format!("Owner {} has {objectives}, and by who stands nearest is {side}.", owner.number))
    })
}

/// Reads a bundled battle, or a file with those beside it that it names. Warnings go to standard error.
pub fn parts(path: &Path) -> anyhow::Result<Parts> {
    if let Some(bundled) = path.to_str().filter(|_| !path.exists()).and_then(scenario::bundled) {
        return Ok(Parts { scenario: Some(bundled), ..Parts::default() });
    }
    if !path.exists() && path.extension().is_none() {
        let ids = adjutant_rules::model::text::listed(&scenario::BUNDLED.map(|battle| battle.id.to_owned()));
        bail!("cannot read {}: there is no such file. The bundled battles are {ids}.", path.display());
    }
    let listed = |faults: Vec<String>| {
        anyhow!("{} has {}:\n  {}", path.display(), count(faults.len(), "fault"), faults.join("\n  "))
    };
    let files = scenario::unpack(with_those_it_names(path)?).map_err(listed)?;
    let found = scenario::gather(&files, &Choices::default(), &Known::default()).map_err(listed)?;
    if let [first, _, ..] = scenario::battles(&files)[..] {
        eprintln!("warning: there are several battles, and only {} is read", first.name);
    }
    for warning in found.warnings {
        eprintln!("warning: {warning}");
    }
    let planned = found.value.scenario.clone().filter(|scenario| !scenario.plans.is_empty());
    if let Some(Checked { battle, forces, start, .. }) = planned.and_then(|scenario| scenario.check().ok()) {
        for warning in scenario::unread_orders(&battle, &World::at_start(forces, start)) {
            eprintln!("warning: {warning}");
        }
    }
    Ok(found.value)
}

fn in_scenario_form(parts: &Parts) -> Value {
    if let Some(scenario) = &parts.scenario {
        return json!(scenario);
    }
    let muster = parts
        .muster
        .iter()
        .flat_map(|muster| [("sides", json!(muster.sides)), ("forces", json!(muster.forces))]);
    muster.chain(parts.map.as_ref().map(|map| ("map", json!(map)))).collect()
}

/// Names match in any case, as they do on Windows.
fn with_those_it_names(path: &Path) -> anyhow::Result<Vec<File>> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut files = vec![read(path)?];
    for place in 0..MOST_FILES {
        let Some(file) = files.get(place) else { break };
        for name in scenario::wanted(file) {
            let named = folder.join(name.replace('\\', "/"));
            let is_it = |other: &std::ffi::OsStr| {
                named.file_name().is_some_and(|name| name.eq_ignore_ascii_case(other))
            };
            let folders = named.parent().into_iter().chain([folder]);
            let mut entries = folders.filter_map(|folder| folder.read_dir().ok()).flatten().flatten();
            let found = entries.find(|entry| is_it(&entry.file_name()) && entry.path().is_file());
            if let Some(entry) = found.filter(|_| !files.iter().any(|file| is_it(file.name.as_ref()))) {
                files.push(read(&entry.path())?);
            }
        }
    }
    Ok(files)
}

pub fn read(path: &Path) -> anyhow::Result<File> {
    let cannot_read = || format!("cannot read {}", path.display());
    ensure!(
        !path.is_dir(),
        "{} is a folder. Give the scenario, roster or map that is in it.",
        path.display()
    );
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(MOST_UPLOAD_BYTES as u64 + 1).read_to_end(&mut bytes))
        .with_context(cannot_read)?;
    // Before its size, since a backup may well be too large.
    if let Some(why) = scenario::kept_for_another_use(&bytes) {
        bail!("{}: {why}", path.display());
    }
    ensure!(bytes.len() <= MOST_UPLOAD_BYTES, "{} is larger than 25 MB", path.display());
    Ok(File { name: path.file_name().unwrap_or_default().to_string_lossy().into_owned(), bytes })
}
