//! Names for things, typed so that one kind cannot stand in for another.

use std::{fmt, sync::Arc};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema)]
        #[serde(transparent)]
        #[schema(value_type = String)]
        pub struct $name(Arc<str>);

        impl $name {
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl<T: AsRef<str>> From<T> for $name {
            fn from(text: T) -> Self {
                Self(text.as_ref().into())
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.0)
            }
        }
    };
}

id!(
    /// A force's id, as the scenario gives it.
    ForceId
);
id!(
    /// A side's id, as the scenario gives it.
    SideId
);
id!(
    /// The random id of a dispatch or reply.
    DispatchId
);

/// Ids stand in addresses of pages, so they keep to characters that need no escaping.
pub fn is_plain(id: &str) -> bool {
    let plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.');
    id.len() <= 80 && id.chars().all(plain) && id.chars().any(|c| c != '.')
}

/// An id made from a name, with a number added if it is taken.
pub fn from_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let lower: String = name.to_lowercase().chars().take(60).collect();
    let words: Vec<&str> =
        lower.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem = if words.is_empty() { "force".to_owned() } else { words.join("-") };
    let numbered = (2_u32..).map(|number| format!("{stem}-{number}"));
    std::iter::once(stem.clone()).chain(numbered).find(|id| !is_taken(id)).unwrap_or_default()
}
