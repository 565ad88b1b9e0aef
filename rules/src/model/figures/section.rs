//! The shape that all sections of the rules share.

/// Every section refuses unknown keys, so that a misspelt override is never passed over.
macro_rules! sections {
    ($($section:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        $section
    )*};
}

pub(super) use sections;
