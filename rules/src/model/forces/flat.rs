//! A force as one row of fields, which is how scenarios, the API and stored worlds have it.

use std::{borrow::Cow, collections::BTreeMap};

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{RefOr, Schema},
};

use super::{Arm, CommandState, Force, Formation, Level, Personality, Rating, position::STILL_AT_FIRST};
use crate::model::{
    clock::{GameTime, Turn},
    ids::{ForceId, SideId},
    map::{Direction, Hex},
    text,
};

/// Takes each field's name, its type and its place in a [`Force`].
macro_rules! fields {
    ($($(#[$attribute:meta])* $name:ident: $kind:ty = $($place:ident).+,)*) => {
        /// One node of a side's chain of command. It outlives its officer.
        #[derive(Serialize, Deserialize, ToSchema)]
        #[serde(rename = "Force", deny_unknown_fields)]
        struct Row {
            $($(#[$attribute])* $name: $kind,)*
        }

        impl From<Force> for Row {
            fn from(force: Force) -> Self {
                Self { $($name: force.$($place).+,)* }
            }
        }

        impl From<Row> for Force {
            fn from(row: Row) -> Self {
                let mut force = Self::new(ForceId::default(), String::new(), SideId::default(), row.level, row.hex);
                $(force.$($place).+ = row.$name;)*
                force
            }
        }

        /// New values for some of a force's fields.
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct ForceChange {
            $(
                #[serde(deserialize_with = "given", skip_serializing_if = "Option::is_none")]
                pub $name: Option<$kind>,
            )*
        }

        impl ForceChange {
            /// Every field of the force.
            pub fn whole(force: Force) -> Self {
                Self { $($name: Some(force.$($place).+),)* }
            }

            /// The values that it would replace.
            pub(super) fn originals_in(&self, force: &Force) -> Self {
                let force = force.clone();
                Self { $($name: self.$name.is_some().then_some(force.$($place).+),)* }
            }

            /// Without what the force has already.
            pub fn news_to(self, force: &Force) -> Self {
                Self { $($name: self.$name.filter(|new| *new != force.$($place).+),)* }
            }

            pub fn lay_on(self, force: &mut Force) {
                $(if let Some(new) = self.$name {
                    force.$($place).+ = new;
                })*
            }
        }
    };
}

fields! {
    id: ForceId = id,
    #[serde(deserialize_with = "text::read_one_line")]
    name: String = name,
    side: SideId = side,
    level: Level = level,
    hex: Hex = position.hex,
    commander: Option<ForceId> = chain.commander,
    /// The name of the formation.
    title: Option<String> = title,
    #[serde(default)]
    aliases: Vec<String> = aliases,
    #[serde(default)]
    rating: Rating = officer.rating,
    /// Turns since it last changed hex.
    #[serde(default = "neither_moving_nor_still")]
    still_turns: u32 = position.still_turns,
    #[serde(default)]
    disrupted: bool = troops.disrupted,
    #[serde(default)]
    routed: bool = troops.routed,
    #[serde(default)]
    enemy_in_sight: bool = position.enemy_in_sight,
    #[serde(default)]
    fatigue: u16 = troops.fatigue,
    /// Set by hand; null leaves it to the distance from the commander.
    command_state: Option<CommandState> = chain.command_state,
    arm: Option<Arm> = troops.arm,
    strength: Option<u32> = troops.strength,
    personality: Option<Personality> = officer.personality,
    #[serde(default)]
    exceptional: bool = officer.exceptional,
    briefing: Option<String> = briefing,
    /// A command other than its own under which it serves.
    attached_to: Option<ForceId> = chain.attached_to,
    /// Orders to its commander do not move it.
    #[serde(default)]
    detached: bool = chain.detached,
    /// Not yet arrived, or destroyed.
    #[serde(default)]
    off_map: bool = position.off_map,
    /// It has no hex yet, and is off the map until it is given one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    unplaced: bool = position.unplaced,
    /// A reinforcement stays off the map until this time, and then enters at its hex.
    arrives: Option<GameTime> = position.arrives,
    facing: Option<Direction> = position.facing,
    /// Column also stands for mounted and limbered.
    formation: Option<Formation> = troops.formation,
    #[serde(default)]
    skirmishers: bool = troops.skirmishers,
    /// It has cover until it leaves its hex.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    entrenched: bool = troops.entrenched,
    /// It neither moves nor fires, and is easily broken, until it is ordered or roused.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    unready: bool = troops.unready,
    /// It goes with its commander without orders.
    #[serde(default)]
    escort: bool = chain.escort,
    /// Its place in a Tiller order of battle, such as `2.4.3`, by which a saved game names it.
    oob: Option<String> = oob,
    /// The turn in which its wounded officer is back.
    wounded_until: Option<Turn> = officer.wounded_until,
    /// The turn in which he was wounded.
    wounded_in: Option<Turn> = officer.wounded_in,
    /// The turn from which a junior commands, for as long as he is out.
    junior_from: Option<Turn> = officer.junior_from,
    /// The unit to which its officer has attached himself.
    rides_with: Option<ForceId> = officer.rides_with,
    /// What its officer's gestures have added up to.
    #[serde(default)]
    influence: i8 = officer.influence,
    /// For On To Richmond: influence that he has taken as a melee benefit, and as morale passes.
    #[serde(default)]
    melee_benefit: i8 = officer.melee_benefit,
    #[serde(default)]
    morale_passes: i8 = officer.morale_passes,
    /// Its officer has half his movement.
    #[serde(default)]
    lame: bool = officer.lame,
    /// A commander-in-chief has units near him use his morale chart.
    #[serde(default)]
    lends_chart: bool = officer.lends_chart,
    #[serde(default)]
    markers: u8 = troops.markers,
    #[serde(default)]
    stands_lost: u8 = troops.stands_lost,
    /// The morale that gestures have given a unit, and the last turn for which it holds.
    #[serde(default)]
    heart: i8 = troops.heart,
    heart_until: Option<Turn> = troops.heart_until,
    /// The part of that morale which an earlier gesture gave, and which ends a turn sooner.
    #[serde(default)]
    fading_heart: i8 = troops.fading_heart,
    /// Meant for a player.
    #[serde(default)]
    seat: bool = seat,
    /// The player's address. A game keeps this with its seats, apart from the world.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    player: Option<String> = player,
}

/// Some of those fields by name, as a form, a spreadsheet or the API gives them.
pub type Fields = BTreeMap<String, Value>;

fn fields_of(flat: &impl Serialize) -> Fields {
    match serde_json::to_value(flat) {
        Ok(Value::Object(fields)) => fields.into_iter().collect(),
        _ => Fields::new(),
    }
}

impl Force {
    pub fn fields(&self) -> Fields {
        fields_of(self)
    }
}

impl ForceChange {
    pub fn fields(&self) -> Fields {
        fields_of(self)
    }
}

/// A null empties the field, while a field that is left out stays as it is.
fn given<'de, D: Deserializer<'de>, T: Deserialize<'de>>(source: D) -> Result<Option<T>, D::Error> {
    T::deserialize(source).map(Some)
}

fn neither_moving_nor_still() -> u32 {
    STILL_AT_FIRST
}

impl Serialize for Force {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Row::from(self.clone()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Force {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        Row::deserialize(source).map(Self::from)
    }
}

impl PartialSchema for Force {
    fn schema() -> RefOr<Schema> {
        Row::schema()
    }
}

impl ToSchema for Force {
    fn name() -> Cow<'static, str> {
        "Force".into()
    }

    fn schemas(schemas: &mut Vec<(String, RefOr<Schema>)>) {
        Row::schemas(schemas);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_field_of_every_part_is_in_the_row() {
        let mut force = Force::new("a".into(), "A".to_owned(), "a".into(), Level::Unit, Hex(0, 0));
        (force.position.unplaced, force.player) = (true, Some(String::new()));
        (force.troops.entrenched, force.troops.unready) = (true, true);
        let shown = format!("{force:#?}");
        let fields =
            shown.lines().filter(|line| !line.ends_with('{')).filter_map(|line| line.split_once(':'));
        let mut names: Vec<&str> = fields.map(|(name, _)| name.trim()).collect();
        names.sort_unstable();
        assert_eq!(names, force.fields().keys().collect::<Vec<_>>());
    }
}
