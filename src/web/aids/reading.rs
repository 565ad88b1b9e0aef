//! An aid's form, read into a use.

use adjutant_rules::{
    log::{
        aid::{Aid, Assault, Crossing, Fighter, Leader, Use},
        ruling::dice,
    },
    model::{distance::Distance, figures::combat::CombatRules, forces::Roster, ids::ForceId},
};

use super::Kind;
use crate::{
    app::{Error, Result},
    web::page::Form,
};

pub const MOST_STOPS: usize = 12;
/// For units that the map has too far off to be listed in a charge.
pub const SPARE_ROWS: usize = 2;

/// With no game nothing is picked, and a field stands for the force of its own name.
pub fn picked(form: &Form, field: &str) -> ForceId {
    form.filled(field).unwrap_or_else(|| field.into())
}

pub fn measure(form: &Form) -> &'static str {
    if form.text("measure") == "hexes" { "hexes" } else { "inches" }
}

struct Reader<'a> {
    form: &'a Form,
    /// Inches in each of his measures.
    scale: u8,
}

impl Reader<'_> {
    fn inches(&self, field: &str) -> Result<Option<Distance>> {
        Ok(self.form.parsed::<Distance>(field)?.map(|typed| typed * self.scale))
    }

    fn fighter(&self, role: &str, has_officers: bool) -> Result<Fighter> {
        let (form, with) = (self.form, format!("{role}-with-"));
        let chief = self.inches(&format!("{role}-chief"))?;
        Ok(Fighter {
            unit: picked(form, role),
            chief: chief
                .map(|inches| form.choice(&format!("{role}-choice")).map(|choice| (inches, choice)))
                .transpose()?,
            officers: has_officers.then(|| form.starting(&with).map(|(id, _)| id.into()).collect()),
            is_in_cover: form.has(&format!("{role}-cover")),
        })
    }

    /// The numbered rows that have a distance.
    fn rows(&self) -> Result<Vec<(ForceId, Distance)>> {
        let mut rows = Vec::new();
        for row in 1..=MOST_STOPS {
            let (stop, inches) = (format!("stop-{row}"), self.inches(&format!("leg-{row}"))?);
            if inches.is_some() && !self.form.all(&stop).is_empty() && !self.form.has(&stop) {
                return Err(Error::invalid("You gave a distance for another unit. Choose the unit too."));
            }
            rows.extend(inches.map(|inches| (picked(self.form, &stop), inches)));
        }
        Ok(rows)
    }

    fn assault(&self) -> Result<Assault> {
        let (form, mut near) = (self.form, self.rows()?);
        for (id, _) in form.starting("near-") {
            near.extend(self.inches(&format!("near-{id}"))?.map(|inches| (id.into(), inches)));
        }
        Ok(Assault {
            attacker: self.fighter("unit", true)?,
            defender: self.fighter("enemy", true)?,
            near,
            is_in_flank: form.has("flank"),
            is_a_surprise: form.has("surprise"),
            is_crossing: form.has("crossing"),
            is_melee_only: form.has("melee-only"),
        })
    }

    fn leader(&self, id: &str) -> Result<Leader> {
        Ok(Leader {
            officer: id.into(),
            attachment: self.form.choice(&format!("post-{id}"))?,
            inches: self.inches(&format!("far-{id}"))?,
            is_in_sight: !self.form.has(&format!("hidden-{id}")),
        })
    }
}

pub fn read(kind: Kind, form: &Form, forces: &Roster, rules: &CombatRules) -> Result<Use> {
    let reader = Reader { form, scale: if measure(form) == "hexes" { rules.inches_to_a_hex } else { 1 } };
    let (unit, officer, junior) = (picked(form, "unit"), picked(form, "officer"), form.has("junior"));
    let aid = match kind {
        Kind::Manoeuvre => {
            let leaders = form.starting("post-").map(|(id, _)| reader.leader(id)).collect::<Result<_>>()?;
            Aid::Manoeuvre { brigade: picked(form, "brigade"), leaders }
        }
        Kind::Fire => {
            let target = reader.fighter("enemy", true)?;
            let is_exposed = form.has("exposed")
                || forces.get(&target.unit).is_some_and(|unit| unit.troops.is_in_column());
            let inches = reader.inches("range")?.ok_or_else(|| Error::invalid("Give the range."))?;
            Aid::Fire { firer: unit, target, inches, is_exposed }
        }
        Kind::Morale => Aid::Morale(reader.fighter("unit", false)?),
        Kind::Charge => Aid::Charge(reader.assault()?),
        Kind::Rally => Aid::Rally { officer, stops: reader.rows()? },
        Kind::Recovery => Aid::Recovery { unit, has_an_officer: form.has("with-officer") },
        Kind::Casualty => Aid::Casualty { officer, junior },
        Kind::Crossing => Aid::Crossing(Crossing {
            unit,
            is_in_column: form.has("column"),
            has_half_its_move: !form.has("short"),
            enemy_inches: reader.inches("range")?,
            fired: form.choice("fired")?,
            forms: form.choice("forms")?,
        }),
        Kind::Gesture => Aid::Gesture {
            officer,
            unit,
            rule_set: form.choice("rules")?,
            taken: form.choice("taken")?,
            junior,
        },
        Kind::Points => Aid::Points { officer, deed: form.choice("deed")? },
    };
    Ok(Use { number: 0, aid, dice: dice::read_for_an_aid(form.text("dice")).map_err(Error::invalid)? })
}
