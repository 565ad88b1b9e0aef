//! Which forces of a roster the game already has.

use std::collections::BTreeMap;

use adjutant_rules::model::{forces::Force, ids::SideId};

use super::{Remarks, names::key, record::Record};

/// The known force that each row is, if any: by its id, or else by its name. Namesakes are told apart by
/// title and commander, and failing that by their order.
pub fn forces<'a>(
    rows: &[(&Record, Option<SideId>)],
    known: &'a [Force],
    remarks: &mut Remarks,
) -> Vec<Option<&'a Force>> {
    let by_id: BTreeMap<&str, &Force> = known.iter().map(|force| (force.id.as_str(), force)).collect();
    let mut free = by_id.clone();
    let mut found: Vec<_> = rows.iter().map(|(record, _)| free.remove(record.get("id")?)).collect();
    // How many of name, title and commander must agree, and whether the side must.
    for (parts, by_side) in [(3, true), (2, true), (1, true), (3, false), (2, false), (1, false)] {
        let marks = |side: Option<&SideId>, all: [Option<&str>; 3]| {
            let keys: Vec<String> = all[..parts].iter().map(|part| key(part.unwrap_or_default())).collect();
            (side.filter(|_| by_side).cloned(), keys)
        };
        let mut groups: BTreeMap<_, (Vec<usize>, Vec<&Force>)> = BTreeMap::new();
        for (place, (record, side)) in rows.iter().enumerate() {
            if !free.is_empty()
                && found[place].is_none()
                && record.get("id").is_none()
                && side.is_some() == by_side
            {
                let above = record.above.and_then(|above| rows[above].0.get("name"));
                let all = [record.get("name"), record.get("title"), record.get("commander").or(above)];
                groups.entry(marks(side.as_ref(), all)).or_default().0.push(place);
            }
        }
        if groups.is_empty() {
            continue;
        }
        for force in known.iter().filter(|force| free.contains_key(force.id.as_str())) {
            let commander = force.chain.commander.as_ref().and_then(|id| by_id.get(id.as_str()));
            let all = [Some(&*force.name), force.title.as_deref(), commander.map(|above| &*above.name)];
            groups.entry(marks(Some(&force.side), all)).and_modify(|(_, forces)| forces.push(force));
        }
        for (places, forces) in groups.into_values().filter(|(_, forces)| !forces.is_empty()) {
            let (line, name) = (rows[places[0]].0.line, &forces[0].name);
            if places.len() == forces.len() {
                if places.len() > 1 {
                    remarks.warn(
                        line,
                        format!("the rows named \"{name}\" are matched to the game's forces in order"),
                    );
                }
                for (place, force) in places.into_iter().zip(forces) {
                    found[place] = free.remove(force.id.as_str());
                }
            } else if parts == 1 {
                let why = format!(
                    "more than one force is named \"{name}\", so this is taken as a new one. An Id column would settle it."
                );
                remarks.warn(line, why);
            }
        }
    }
    found
}
