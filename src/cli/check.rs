//! `adjutant check`

use std::path::Path;

use anyhow::{Context, anyhow, ensure};

use super::print;
use crate::{
    game::text::count,
    scenario::{self, MOST_UPLOAD_BYTES, Scenario},
};

pub fn run(path: &Path, json: bool) -> anyhow::Result<()> {
    let listed = |faults: Vec<String>| {
        anyhow!("{} has {}:\n  {}", path.display(), count(faults.len(), "fault"), faults.join("\n  "))
    };
    let scenario = match path.to_str().filter(|_| !path.exists()).and_then(scenario::bundled) {
        Some(bundled) => bundled,
        None => scenario::from_bytes(&read(path)?).map_err(listed)?,
    };
    let checked = Scenario::check(scenario.clone()).map_err(listed)?;
    if json {
        return print(&serde_json::to_string_pretty(&scenario)?);
    }
    let (map, forces) = (&checked.battle.map, count(scenario.forces.len(), "force"));
    print(&format!(
        "{}: no faults. {forces} on a map of {} by {} hexes.",
        checked.name, map.width, map.height
    ))
}

fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    let cannot_read = || format!("cannot read {}", path.display());
    let size = path.metadata().with_context(cannot_read)?.len();
    ensure!(size <= MOST_UPLOAD_BYTES as u64, "{} is larger than 25 MB", path.display());
    std::fs::read(path).with_context(cannot_read)
}
