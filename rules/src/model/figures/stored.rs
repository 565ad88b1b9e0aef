//! A game's own rules, as an earlier release may have stored them.

use std::sync::{Arc, LazyLock};

use serde::{
    Deserialize, Deserializer,
    de::{Error, IntoDeserializer, Visitor, value::MapDeserializer},
    forward_to_deserialize_any,
};
use serde_json::{Value, json};

use super::Rules;

impl Rules {
    /// A setting or section that is newer than the game has its standard value. Tables, lists and maps stay as
    /// they were stored, since what they leave out has a meaning: a terrain with no cost is barred.
    pub fn read_stored<'de, D: Deserializer<'de>>(stored: D) -> Result<Arc<Self>, D::Error> {
        static STANDARD: LazyLock<Value> = LazyLock::new(|| json!(Rules::standard()));
        lay_over(Value::deserialize(stored)?, &STANDARD).map(Arc::new).map_err(D::Error::custom)
    }
}

fn lay_over(mut stored: Value, standard: &Value) -> serde_json::Result<Rules> {
    // Troops that gain nothing from roads are written with no such key.
    let movement = stored.get_mut("movement").and_then(Value::as_object_mut);
    for costs in movement.into_iter().flat_map(|all| all.values_mut()).filter_map(Value::as_object_mut) {
        if costs.contains_key("terrain") {
            costs.entry("roads").or_insert(json!({}));
        }
    }
    Rules::deserialize(Layers { stored: &stored, standard })
}

/// In JSON a section and a map look alike. The type that reads one says which it is, by what it asks for.
struct Layers<'a> {
    stored: &'a Value,
    standard: &'a Value,
}

impl<'a> Deserializer<'a> for Layers<'a> {
    type Error = serde_json::Error;

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> serde_json::Result<V::Value> {
        let (Value::Object(own), Value::Object(usual)) = (self.stored, self.standard) else {
            return self.stored.deserialize_struct(name, fields, visitor);
        };
        let newer = usual.iter().filter(|(key, _)| !own.contains_key(*key));
        let all = own.iter().chain(newer);
        visitor.visit_map(MapDeserializer::new(
            all.map(|(key, stored)| (key.as_str(), Self { stored, standard: &self.standard[key] })),
        ))
    }

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> serde_json::Result<V::Value> {
        self.stored.deserialize_any(visitor)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> serde_json::Result<V::Value> {
        self.stored.deserialize_option(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> serde_json::Result<V::Value> {
        self.stored.deserialize_newtype_struct(name, visitor)
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> serde_json::Result<V::Value> {
        self.stored.deserialize_enum(name, variants, visitor)
    }

    forward_to_deserialize_any! {
        <V: Visitor<'a>>
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf
        unit unit_struct seq tuple tuple_struct map identifier ignored_any
    }
}

impl<'a> IntoDeserializer<'a, serde_json::Error> for Layers<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn without(mut rules: Value, paths: &[&str]) -> Value {
        for path in paths {
            let (section, key) = path.rsplit_once('/').unwrap();
            rules.pointer_mut(section).unwrap().as_object_mut().unwrap().remove(key).unwrap();
        }
        rules
    }

    fn read(stored: &Value) -> Value {
        json!(Rules::read_stored(stored).unwrap())
    }

    #[test]
    fn a_setting_that_is_newer_than_the_game_has_its_standard_value() {
        let mut own = json!(Rules::standard());
        own["courier"]["hexes_per_turn"] = json!(7);
        own["courier"]["table"] = json!([{"rolls": "2-12", "result": "on_time"}]);
        let newer = [
            "/sight",
            "/courier/close_at_hand",
            "/courier/loss_table",
            "/command/range/army",
            "/movement/cavalry",
            "/movement/guns/climb",
            "/movement/change",
            "/combat/morale/usual_chart",
        ];
        assert_eq!(read(&without(own.clone(), &newer)), own);
        assert_eq!(read(&json!({})), json!(Rules::standard()));
    }

    #[test]
    fn what_a_map_leaves_out_stays_out() {
        let left_out = [
            "/movement/guns/terrain/forest",
            "/movement/line/obstacles/wall",
            "/movement/column/roads/trail",
            "/movement/cavalry/roads",
            "/movement/change/cavalry",
            "/execution/modifiers/rating/A",
            "/opening/personality/poltroon",
            "/combat/bound/points/artillery",
        ];
        let stored = without(json!(Rules::standard()), &left_out);
        assert_eq!(read(&stored), stored);
    }

    #[test]
    fn a_damaged_setting_is_not_replaced() {
        for (stored, fault) in [
            (json!({"courier": {"speed": 3}}), "unknown field `speed`"),
            (json!({"courier": null}), "invalid type"),
            (json!({"courier": {"table": [{"rolls": "2-11", "result": "on_time"}]}}), "no row"),
        ] {
            assert!(Rules::read_stored(&stored).unwrap_err().to_string().contains(fault), "{stored}");
        }
    }
}
