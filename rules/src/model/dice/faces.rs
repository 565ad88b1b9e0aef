//! What a throw shows.

use std::{fmt, ops::Deref};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::model::text;

/// The faces that some dice show.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(value_type = Vec<u8>, examples(json!([3, 4])))]
pub struct Faces(Vec<u8>);

impl From<Vec<u8>> for Faces {
    fn from(faces: Vec<u8>) -> Self {
        Self(faces)
    }
}

impl Deref for Faces {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl Faces {
    pub fn sum(&self) -> u8 {
        self.iter().fold(0, |sum, &face| sum.saturating_add(face))
    }
}

impl fmt::Display for Faces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&text::listed(&self.iter().map(u8::to_string).collect::<Vec<_>>()))
    }
}
