//! Reading JSON values into the game's types.

use serde::de::DeserializeOwned;
use serde_json::Value;

/// What serde says of a value. It starts with the path to the value, where there is one.
#[derive(Clone, Debug, PartialEq)]
pub struct BadValue(pub String);

pub fn read<T: DeserializeOwned>(value: Value) -> Result<T, BadValue> {
    serde_path_to_error::deserialize(value).map_err(|why| BadValue(why.to_string()))
}
