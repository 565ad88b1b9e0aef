//! Reading JSON values into the game's types.

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, Error},
};
use serde_json::Value;

/// What serde says of a value. It starts with the path to the value, where there is one.
#[derive(Clone, Debug, PartialEq)]
pub struct BadValue(pub String);

pub fn read<T: DeserializeOwned>(value: Value) -> Result<T, BadValue> {
    serde_path_to_error::deserialize(value).map_err(|why| BadValue(why.to_string()))
}

/// For a field of a tagged enum, inside which serde loses the path to a fault.
pub(crate) fn with_its_path<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    source: D,
) -> Result<T, D::Error> {
    serde_path_to_error::deserialize(source).map_err(D::Error::custom)
}
