//! A value together with the text from which it was read.

use std::ops::Deref;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use serde_json::value::{RawValue, to_raw_value};

use super::{
    json, redaction,
    version::{Marked, Versioned},
};

/// It is hashed and written out as its text, which no later change to the type can alter.
#[derive(Clone, Debug)]
pub struct Verbatim<T> {
    value: T,
    text: Box<RawValue>,
}

impl<T: Versioned> Verbatim<T> {
    /// For what is written for the first time.
    pub fn new(value: T) -> Self {
        Self { text: to_raw_value(&Marked(&value)).expect("its maps have text for keys"), value }
    }

    pub fn read(text: &str) -> serde_json::Result<Self> {
        Ok(Self { value: T::from_stored(text)?, text: RawValue::from_string(json::compact(text))? })
    }

    /// With its addresses taken out.
    pub fn redacted(self) -> serde_json::Result<Self> {
        if redaction::is_suspect(self.text()) { Self::read(&redaction::json(self.text())) } else { Ok(self) }
    }

    pub fn text(&self) -> &str {
        self.text.get()
    }
}

impl<T> Deref for Verbatim<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> Serialize for Verbatim<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.text.serialize(serializer)
    }
}

impl<'de, T: Versioned> Deserialize<'de> for Verbatim<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read(Box::<RawValue>::deserialize(deserializer)?.get()).map_err(D::Error::custom)
    }
}
